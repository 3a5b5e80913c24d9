"""Random evenings, with arrivals, departures, undos and timeouts."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from partynight.engine.protocol import IllegalMove
from partynight.games.whoami import rules as whoami
from partynight.games.whoami.rules import MatchCard
from tests.games.whoami.rules.table import Game
from tests.long_runs import repeats

NAMES = ["ana", "ben", "cy", "di", "eve"]
WORDS = [f"word{n}" for n in range(30)]

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=repeats(30, long=60))
seeds = given(seed=st.integers(0, 2**32))


def random_start(rng):
    names = NAMES[: rng.randint(2, 4)]
    turns = rng.randint(1, 2)
    size = len(names) * turns + rng.choice([0, 1, 3, 20])
    game = Game(
        " ".join(names),
        no_phone=" ".join(name for name in names[1:] if rng.random() < 0.3),
        cards=[
            MatchCard(word, word, artist_seat=rng.choice(NAMES), times_seen=rng.randint(0, 1))
            for word in WORDS[:size]
        ],
        seed=rng.random(),
        turns=turns,
        dice=rng.randint(1, 3),
        extra_dice={"ben": rng.randint(0, 2)},
        seconds=rng.choice([None, 30]),
        first_owl=None,
        headband=rng.random() < 0.3,
        headband_seat=rng.choice([None, *names]),
        back_to_tv=rng.random() < 0.3,
        party_pile=rng.random() < 0.4,
    )
    if game.phase == "pile":
        game.write(**{name: " ".join(rng.sample(WORDS, turns + 1)) for name in names})
    return game


def change_the_table(game, rng):
    name = rng.choice(NAMES)
    match rng.choice(["seat", "seat", "leave", "reorder", "host"]):
        case "seat":
            has_phone = name == game.host or rng.random() < 0.7
            game.seat(name, playing=rng.random() < 0.8, has_phone=has_phone)
        case "leave" if name in game.seats and len(game.seats) > 1:
            game.leave(name)
        case "reorder":
            game.reorder(" ".join(rng.sample(list(game.seats), len(game.seats))))
        case "host" if name in game.table.phones:
            game.make_host(name)


def phones(game):
    return game.table.phones or (game.host,)


def tap_anything(game, rng):
    views = {seat: game.view(seat) for seat in phones(game)}
    offers = [(seat, each) for seat, view in views.items() for each in view.moves + view.controls]
    if offers:
        seat, offer = rng.choice(offers)
        if offer.name == "add_card":
            game.add_card(seat, rng.choice(WORDS))
        else:
            game.tap(seat, offer.name, *map(rng.choice, offer.choices))


def evening(seed):
    """Yield one game again and again, after each random thing that happens to it."""
    rng = Random(seed)
    game = random_start(rng)
    yield game
    for _ in range(50):
        chance = rng.random()
        if chance < 0.2:
            change_the_table(game, rng)
        elif chance < 0.25:
            game.wait(rng.choice([10, 40]))
        elif chance < 0.5 and game.phase == "pile":
            with suppress(IllegalMove):
                game.write(**{rng.choice(NAMES): rng.choice(WORDS)})
        else:
            tap_anything(game, rng)
        yield game


@seeded
@seeds
def test_no_game_is_ever_stuck(seed):
    for game in evening(seed):
        if game.phase not in ("pile", "finished"):
            onward = {"pass": "ready", "asking": "right", "reveal": "next"}[game.phase]
            assert any(onward in game.moves(seat) for seat in phones(game))
        assert game.phase == "asking" or not whoami.deadline(game.state)
    if game.phase != "pile":
        game.play_out()
        assert bool(game.winners) == bool(game.result)


@seeded
@seeds
def test_dice_and_points_stay_in_range(seed):
    for game in evening(seed):
        options, view = game.state.options, game.view()
        for each in view.played:
            assert 0 <= each.score <= each.dice_left <= each.dice
        if view.phase in ("pass", "asking"):
            assert 1 <= view.round.dice_left <= view.round.dice
            assert view.round.owl in game.table.players
        for line in view.scores:
            most = options.turns * (options.dice + options.extra_dice.get(line.seat, 0))
            assert 0 <= line.score <= most


@seeded
@seeds
def test_no_card_comes_twice_and_none_that_was_drawn_is_forgotten(seed):
    before = ()
    for game in evening(seed):
        drawn = game.state.drawn
        played = [each.card for each in game.state.rounds]
        assert drawn[: len(before)] == before
        assert len({card.key for card in drawn}) == len(drawn)
        assert len(set(played)) == len(played)
        assert set(played) <= set(drawn)
        before = drawn


@seeded
@seeds
def test_nobody_gets_their_own_card_from_a_party_pile(seed):
    for game in evening(seed):
        made = {(each.seat, each.card.key) for each in game.state.pile.contributions}
        assert not any((each.owl, each.card.key) in made for each in game.state.rounds)


@seeded
@seeds
def test_a_step_never_stands_for_two_questions(seed):
    questions = {}
    for game in evening(seed):
        view = game.view()
        question = (
            view.phase,
            view.round and replace(view.round, card=None),
            game.state.drawn,
        )
        assert questions.setdefault(view.step, question) == question
        assert view.step == list(questions)[-1]
