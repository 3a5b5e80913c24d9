"""What a view tells its viewer, in a few words for each fact.

The records hold these words and nothing of a state. When a view changes shape, change this file
so that the words stay the same.
"""

from partynight.engine.parts.pile import PILE_MOVES


def words(*parts):
    """Join the parts that aren't empty. Lists are flattened."""
    flat = (words(*each) if isinstance(each, list | tuple) else each for each in parts)
    return " ".join(str(each) for each in flat if each not in (None, "") and each is not False)


def listed(items):
    return ", ".join(filter(None, items))


def labelled(label, *parts):
    return words(*parts) and words(label, *parts)


def time_of(moment):
    return moment and f"{moment:%M:%S}"


def buttons(view):
    """The open moves, less those of the party pile's own page, and guesses that change no game."""
    aside = (*PILE_MOVES, "predict")
    return [offer for offer in view.moves + view.controls if offer.name not in aside]


def common(view):
    names = dict.fromkeys(offer.name for offer in buttons(view))
    return {"phase": view.phase, "may": words(*names)}


def werewolf(view):
    return {
        "phase": words(view.phase, view.number or None, view.paused and "paused"),
        "moderator": "vacant" if view.needs_moderator else view.moderator,
        "card": view.card and _card(view.card),
        "handed": view.handed_card and words(view.handed_card.seat, view.handed_card.role.key),
        **{player.seat: _player(player) for player in view.players},
        "call": view.call and _call(view.call),
        "task": view.task and _task(view.task),
        "note": view.note and listed(map(_look, view.note.findings)),
        "hunter": view.hunter,
        "ballot": view.ballot and _ballot(view.ballot),
        "timer": view.timer and words(time_of(view.timer.ends), view.timer.seconds_left),
        "news": listed(map(_line, view.news)),
        **(_secrets(view.secrets) if view.secrets else {}),
        **(_ending(view.ending) if view.ending else {}),
    }


def _card(card):
    return words(
        card.role.key,
        labelled("pack", card.pack),
        labelled("kin", card.kin),
        labelled("loves", card.lover),
        labelled("saw", listed(map(_look, card.looks))),
        labelled("potions", card.unspent),
    )


def _look(look):
    return words(look.about, "wolf" if look.answer else "no wolf")


def _player(player):
    shown = player.role.key if player.role else player.side
    return words(player.status != "alive" and player.status, shown)


def _call(call):
    return words(
        call.act,
        call.role and call.role.key,
        labelled("awake", call.awake),
        labelled("about", call.about),
        {True: "yes", False: "no"}.get(call.nod),
        call.counts and "counts",
    )


def _task(task):
    last, heal = task.questions[-1] if task.questions else None, task.question("heal")
    pack_picks = last.pack_picks if last else ()
    return words(
        "potions" if heal else last.act if last else "decoy",
        labelled("among", last and last.counts),
        labelled("picked", task.picked),
        labelled("pack", [f"{pick.by}>{pick.target}" for pick in pack_picks]),
        labelled("victim", task.victims),
        heal and bool(heal.counts) and "may heal",
    )


def _ballot(ballot):
    return words(
        f"needs {ballot.needed}",
        labelled("runoff", ballot.runoff),
        [f"{'+'.join(tally.voters)}>{tally.choice}" for tally in ballot.tallies],
        ballot.last_call and "last call",
    )


def _line(line):
    answer = {True: "wolf", False: "no wolf"}.get(line.answer)
    return words("+".join(line.actors), line.kind, "+".join(line.targets), answer)


def _secrets(secrets):
    return {
        "roles": listed(words(seat, role.key) for seat, role in secrets.roles.items()),
        "lovers": words(secrets.lovers),
        "tonight": listed(map(_line, secrets.night)),
    }


def _ending(ending):
    story = {
        f"story of {chapter.phase} {chapter.number}": listed(map(_line, chapter.lines))
        for chapter in ending.story
    }
    winner = "tanner" if ending.winner == "martyr" else ending.winner
    return {"winner": words(winner, labelled("star-crossed", ending.star_crossed)), **story}


def whoami(view):
    now = view.round
    return {
        "part": words(view.part, view.is_headband and "headband"),
        "round": now and words(now.number, "of", view.total_rounds, "owl", now.owl, now.ending),
        "card": now and now.card and words(now.card.text, labelled("by", now.card.artist)),
        "dice": now and words(now.dice_left, "of", now.dice),
        "timer": view.timer and time_of(view.timer.ends),
        "hidden until": time_of(view.hidden_until),
        "my pile": view.pile and words([card.text for card in view.pile.mine]),
        "pile": view.pile and listed(words(each.seat, each.cards) for each in view.pile.counts),
        "scores": listed(words(each.seat, each.score) for each in view.scores),
    }


def charades(view):
    turn = view.turn
    guessed = turn.guessed if turn else ()
    return {
        "teams": listed(words(team.members, team.score) for team in view.teams),
        "turn": turn
        and words(view.turn_number, "of", view.total_turns, turn.performer, turn.ending),
        "card": view.card and view.card.text,
        "guessed": listed(words(each.card.text, each.struck and "struck") for each in guessed),
        "timer": view.timer and words(time_of(view.timer.ends), view.timer.seconds_left),
    }


def draw_guess(view):
    turn = view.turn
    return {
        "turn": words(view.number, turn.artist, labelled("on", turn.phone), turn.ending),
        "hand": words([card.text for card in view.hand]),
        "card": turn.card and turn.card.text,
        "guessed by": turn.guesser,
        "timer": view.timer and words(time_of(view.timer.ends), view.timer.seconds_left),
        "scores": listed(words(each.seat, each.score) for each in view.scores),
    }


def impostor(view):
    now, secret = view.round, view.secret
    return {
        "round": now and words(now.number, "order", now.order),
        "card": secret and words(secret.seat, secret.card.text if secret.card else "none"),
        "speaker": now and now.speaker,
        "done": now and words(now.done),
        "turned up": now and words([each.seat for each in now.accused]),
        "impostors": listed(words(i.seat, i.fate) for each in view.played for i in each.impostors),
        "scores": listed(words(each.seat, each.score) for each in view.scores),
    }


def quick_werewolf(view):
    ending = view.ending
    return {
        "card": view.secret and _deed(view.secret),
        "picks": words(view.picks),
        "done": words(view.done),
        "vote": view.my_vote,
        "replay": ending and listed(_deed(each.deed) for each in ending.replay),
        "morning": ending and listed(map(words, ending.morning.items())),
        "out": ending and words(ending.verdict.voted_out, ending.verdict.shot),
    }


def _deed(deed):
    seen = [words(card.place, card.role) for card in deed.allies + deed.saw]
    return words(deed.seat, deed.role, labelled("swapped", deed.swapped), labelled("saw", seen))


def deal_only(view):
    return {
        "card": view.card and view.card.role.key,
        "handed": view.handed_card and words(view.handed_card.seat, view.handed_card.role.key),
        "spare cards": view.spare_cards,
        **{
            each.seat: words(
                each.seen and "looked",
                each.role and each.role.key,
                each.won and "won",
                each.gone and "gone",
            )
            for each in view.players
        },
    }


def score_pad(view):
    return {
        "round": view.round,
        "wins": view.wins,
        **{
            line.seat: words(
                ["_" if box.score is None else box.score for box in line.boxes],
                labelled("total", line.total),
                labelled("place", line.place),
            )
            for line in view.lines
        },
    }
