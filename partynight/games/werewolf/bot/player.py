"""Playing Werewolf with a card."""

from collections import Counter
from functools import partial

from partynight.engine.bots import AT_ONCE, BRISK, READING, Act, Sight
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.bot import day, moderator, shared_phone
from partynight.games.werewolf.bot.moderator import scene_of
from partynight.games.werewolf.bot.talk import Accusation, LastCall, Nudge, Revelation
from partynight.games.werewolf.rules import View
from partynight.games.werewolf.rules.abilities import effect_of
from partynight.games.werewolf.rules.own_secrets import OwnCard, Task
from partynight.games.werewolf.rules.state import KEPT, NO, NOBODY, OPEN, YES, without

# What one vote, or the Mystic's word, weighs with those who are making up their minds.
A_BOTS_VOTE = 2
A_PERSONS_VOTE = 5
THE_MYSTICS_WORD = 30


def decide(sight: Sight[View]) -> Act | None:
    view, card = sight.view, sight.view.card
    if view.sharing and view.sharing.user and card:
        return _for_holder(sight, card)
    if duty := shared_phone.hand_on(sight) or moderator.run_the_table(sight):
        return duty
    if card is None or sight.me == view.moderator:
        return None
    if view.offer("seen"):
        return Act(AT_ONCE, "seen")
    if view.offer("shoot"):
        return Act(READING, "shoot", (_suspect(sight, card, sight.choices("shoot")[0]),))
    if act := _use_card(sight, card):
        return act
    if act := day.take_part(sight, _friends(card), partial(_suspect, sight, card)):
        return act
    if view.offer("vote") and view.day_part in ("election", "judgement"):
        return _nudge(sight)
    if view.offer("vote"):
        return _reveal(sight) or _vote(sight, card) or _nudge(sight)
    if view.task and view.offer("pick"):
        return _pick(sight, card, view.task)
    return _point(sight, card)


def _for_holder(sight: Sight[View], card: OwnCard) -> Act | None:
    """A turn on the shared phone. The holder has no voice in the table's talk."""
    view = sight.view
    if view.task:
        return _pick(sight, card, view.task)
    for name in ("shoot", "vote"):
        if view.offer(name):
            among = without(sight.choices(name)[0], NOBODY)
            return Act(BRISK, name, (_suspect(sight, card, among) if among else NOBODY,))
    return Act(AT_ONCE, "seen") if view.offer("seen") else None


def _point(sight: Sight[View], card: OwnCard) -> Act | None:
    """Answer the Moderator in silence, going along with the pack."""
    gesture, points = moderator.open_gesture(sight)
    if gesture is None or any(each.by == sight.me for each in points):
        return None
    if points:
        return Act(AT_ONCE, say=(gesture.answer(sight.me, points[0].targets),))
    targets = _use_ability(sight, card, gesture.call.act, gesture.choices[0])
    return Act(BRISK, say=(gesture.answer(sight.me, targets),))


def _pick(sight: Sight[View], card: OwnCard, task: Task) -> Act | None:
    """The Narrator's night. The pack follows a person, or else whoever picked first."""
    choices = sight.choices("pick")
    picked = list(task.picked) or [_decoy(sight, among) for among in choices]
    for question in task.questions:
        lead = max(question.pack_picks, key=lambda pick: pick.by in sight.people, default=None)
        if lead and (lead.by in sight.people or not task.picked):
            picked[question.slots[0]] = lead.target
        elif not task.picked:
            wanted = _use_ability(sight, card, question.act, question.counts)
            for slot, target in zip(question.slots, (*wanted, NOBODY, NOBODY), strict=False):
                answer = (NO if target == NOBODY else YES) if YES in choices[slot] else target
                picked[slot] = answer if answer in choices[slot] else picked[slot]
    return None if tuple(picked) == task.picked else Act(AT_ONCE, "pick", tuple(picked))


def _decoy(sight: Sight[View], among: tuple[str, ...]) -> str:
    return sight.rng.choice(without(among, KEPT, OPEN))


def _use_ability(
    sight: Sight[View], card: OwnCard, act: str, among: tuple[SeatId, ...]
) -> tuple[SeatId, ...]:
    """Whom to aim it at, from what kind of thing it does. Nothing is a pass."""
    effect, ability, rng = effect_of(act), card.role.ability(act), sight.rng
    mystics = [each.by for each in sight.lines(Revelation) if each.by in among]
    if not among:
        return ()
    if effect.aim == "foe" and ability and ability.uses:
        # A rare weapon waits for a Werewolf who has been found out.
        return tuple(seat for seat in among if seat in _exposed(sight, card))[:1]
    if effect.aim == "foe" and card.role.hunts:
        prey = sight.prefer(among, _friends(card), _spared(sight))
        return (rng.choice([seat for seat in prey if seat in mystics] or prey),)
    if effect.aim == "foe":
        return (_suspect(sight, card, among),)
    if effect.aim == "friend":
        return (rng.choice(mystics or among),)
    asked = (seat for finding in card.findings if finding.kind == act for seat in finding.about)
    fresh = sight.prefer(among, asked)
    pool = fresh if len(fresh) >= effect.picks else among
    return tuple(rng.sample(pool, effect.picks) if len(pool) > 1 else [*pool] * effect.picks)


def _use_card(sight: Sight[View], card: OwnCard) -> Act | None:
    """By day, shoot a Werewolf who has been found out, or from day 2 take a second vote."""
    if not sight.view.offer("use_card"):
        return None
    if card.role.ability("shoot", "day") and "shoot" in card.unspent:
        found = [seat for seat in sight.choices("use_card")[0] if seat in _exposed(sight, card)]
        if found:
            return Act(READING, "use_card", (found[0],))
    is_hidden = not any(each.role for each in sight.view.players if each.seat == sight.me)
    if card.role.ability("double_vote") and is_hidden and sight.view.number > 1:
        return Act(READING, "use_card", (NOBODY,))
    return None


def untold_werewolves(sight: Sight[View]) -> list[SeatId]:
    """By day, those whom this seat has found with its looks, and could name."""
    card, choices = sight.view.card, sight.choices("vote")
    if card is None or not choices:
        return []
    told = {each.target for each in sight.lines(Revelation)}
    found = dict.fromkeys(look.about[0] for look in card.looks if look.answer)
    return [seat for seat in found if seat in choices[0] and seat not in (*told, card.lover)]


def _reveal(sight: Sight[View]) -> Act | None:
    if not (found := untold_werewolves(sight)):
        return None
    return Act(BRISK, say=(Revelation(by=sight.me, scene=scene_of(sight.view), target=found[0]),))


def _nudge(sight: Sight[View]) -> Act | None:
    view = sight.view
    nudged = {each.target for each in sight.lines(Nudge) if each.step == view.step}
    for seat in view.ballot.yet_to_vote if view.ballot else ():
        if seat in sight.people - nudged:
            line = Nudge(by=sight.me, scene=scene_of(view), step=view.step, target=seat)
            return Act(2 * READING, say=(line,))
    return None


def _vote(sight: Sight[View], card: OwnCard) -> Act | None:
    view, ballot = sight.view, sight.view.ballot
    among = [seat for seat in sight.choices("vote")[0] if seat != NOBODY]
    if ballot is None or not among:
        return None
    votes = moderator.known_votes(sight)
    if ballot.my_vote is None:
        target, wording = _suspect(sight, card, tuple(among)), len(sight.lines(Accusation))
        # The first two are quoted, so there is time to read them. The rest fall in.
        after = 1.5 * BRISK if len(votes) < 2 else AT_ONCE
    else:
        # Once the people have had their say, the table rallies, so that a day ends in a verdict.
        is_last_call = any(each.step == view.step for each in sight.lines(LastCall))
        if sight.people & set(ballot.yet_to_vote) and not is_last_call:
            return None
        if sight.bots & set(ballot.yet_to_vote) or moderator.has_majority(sight):
            return None
        weights = _weights(sight)
        weights.update(dict.fromkeys(_exposed(sight, card) & {*among}, THE_MYSTICS_WORD))
        target = max((each.seat for each in view.players), key=weights.__getitem__)
        if target == ballot.my_vote or target not in among or target in _friends(card):
            return None
        wording, after = None, AT_ONCE
    said = Accusation(
        by=sight.me, scene=scene_of(view), step=view.step, target=target, wording=wording
    )
    return Act(after, "vote", (target,), say=(said,))


def _suspect(sight: Sight[View], card: OwnCard, among: tuple[SeatId, ...]) -> SeatId:
    exposed, weights = _exposed(sight, card), _weights(sight)
    mystics = () if card.role.side == "werewolves" else [e.by for e in sight.lines(Revelation)]
    left = sight.prefer(among, _friends(card), _spared(sight) - exposed, mystics)
    odds = [1 + weights[seat] + THE_MYSTICS_WORD * (seat in exposed) for seat in left]
    return sight.rng.choices(left, odds)[0]


def _weights(sight: Sight[View]) -> Counter[str]:
    weights: Counter[str] = Counter()
    for voter, target in moderator.known_votes(sight).items():
        if target != NOBODY:
            weights[target] += A_BOTS_VOTE if voter in sight.bots else A_PERSONS_VOTE
    return weights


def _exposed(sight: Sight[View], card: OwnCard) -> set[SeatId]:
    return {each.target for each in sight.lines(Revelation)} - _friends(card)


def _friends(card: OwnCard) -> set[SeatId]:
    cleared = (look.about[0] for look in card.looks if not look.answer)
    return {card.seat, *card.pack, *card.kin, *cleared, *filter(None, [card.lover])}


def _spared(sight: Sight[View]) -> frozenset[SeatId]:
    """The people, on the first day and night: nobody wants to be out of a demo at once."""
    return sight.people if sight.view.number <= 1 else frozenset()
