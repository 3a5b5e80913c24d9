"""What holds for every role, built in or invented, because it is made of abilities."""

from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.werewolf_games import random_role_set
from partynight.games.werewolf.roles.phrases import PHRASES, WHEN
from partynight.games.werewolf.rules import KEPT, NOBODY, changes
from partynight.games.werewolf.rules.abilities import EFFECTS, Ability, Role
from partynight.games.werewolf.rules.roles import BUILT_IN
from tests.games.werewolf.rules import table

PICKS = [
    (key, ability.what)
    for key, role in BUILT_IN.items()
    for ability in role.abilities
    if EFFECTS[ability.what].part and ability.whom in ("other", "anyone", "outsider")
]


def test_there_are_fifty_roles_and_each_could_have_been_invented():
    assert [role.flaw for role in BUILT_IN.values()] == [None] * 50


@pytest.mark.parametrize("what", EFFECTS)
def test_every_part_has_the_words_that_it_needs(what):
    effect, words = EFFECTS[what], PHRASES[what]
    assert set(effect.whens) <= set(WHEN)
    assert bool(words.does) == bool(effect.whens)
    assert not (effect.part and effect.whens) or (words.call and words.task and words.told)
    assert effect.aim != "stranger" or words.yes


def test_only_the_doctor_cupid_fox_and_magician_may_pick_themselves(deal):
    def picks_self(key, act):
        return "ben" in deal(ana="werewolf", ben=key, villagers=3).may_pick("ben", act)

    assert {key for key, act in PICKS if picks_self(key, act)} == {
        "doctor",
        "cupid",
        "fox",
        "magician",
    }


def test_any_pick_may_be_passed(deal):
    for key in BUILT_IN.keys() - {"thief"}:
        game = deal(ana="werewolf", ben=key, villagers=3)
        game.night()
        assert (game.phase, game.dead) == ("day", set()), key


def test_choice_with_too_few_legal_targets_is_skipped():
    pair = Role("pair", abilities=(Ability("compare", "each_night", "other", not_twice=True),))
    game = table.deal(ana="werewolf", ben=pair, villagers=2)
    game.night(compare="ana vic")
    game.quiet_day()
    assert game.may_pick("ben", "compare") == ()
    game.night()
    assert game.phase == "day"


def test_invented_role_plays_each_of_its_abilities(deal):
    nurse = Role(
        "nurse",
        abilities=(
            Ability("look", "first_night", "other"),
            Ability("protect", "each_night", "other", uses=1),
            Ability("shoot", "dying", "other"),
        ),
    )
    game = deal(ana="werewolf", ben=nurse, villagers=3)
    game.night(look="ana", protect="vic", wolves="vic")
    assert (game.dead, game.answers("ben")) == (set(), [True])
    game.quiet_day()
    assert not game.may_pick("ben", "protect")
    game.night(wolves="ben")
    game.shoot("ben", "ana")
    assert game.winner == "town"


def test_role_can_be_just_a_prompt_that_is_read_at_night():
    baker = Role("baker", abilities=(Ability("prompt", "each_night", text="Knead."),))
    game = table.deal(ana="werewolf", ben=baker, villagers=3)
    game.run_to("prompt")
    assert (game.call.role, game.call.awake, game.call.picks) == (baker, ("ben",), 0)
    game = table.deal(ana="werewolf", ben=baker, villagers=3, narrated=True)
    game.dusk()
    assert [game.view(seat).task.prompt for seat in ("ana", "ben")] == ["", "Knead."]


def test_everyone_gets_as_many_picks_as_the_busiest_role_and_the_spare_ones_are_decoys():
    game = table.deal(ana="wolf_mystic", ben="doctor", villagers=3, narrated=True)
    game.dusk()
    assert game.view().slots == ("name", "name")
    game.do("ana", "pick", "vic", KEPT)
    game.do("ana", "pick", KEPT, "ben")
    game.do("ben", "pick", NOBODY, "vic")
    game.wait()
    assert game.dead == {"vic"}


def public_night(game):
    """All that anyone sees or hears of the first night, if every pick is passed."""
    game.dusk()
    steps = []
    while game.phase == "night":
        if game.state.narrated:
            (moves,) = {game.view(seat).moves for seat in game.state.living}
            steps.append((game.view().night_part, moves, game.deadline))
            game.wait()
        else:
            steps.append((game.call.aloud, game.offers(game.leader)))
            game.answer_call()
    return steps


@pytest.mark.parametrize("seed", range(12))
def test_night_is_the_same_whatever_was_dealt_or_left_over_and_whoever_is_dead(deal, seed):
    rng = Random(seed)
    role_set = random_role_set(12, rng).with_count(BUILT_IN["thief"], 1)
    role_set = replace(role_set.filled(16), reveal="nothing")
    deck = [place for place, cards in enumerate(role_set.cards) for _ in range(cards.count)]
    nights = []
    for _ in range(3):
        game = deal(**{f"seat{n}": "villager" for n in range(len(deck) - 2)})
        rng.shuffle(deck)
        cards = dict(zip(game.state.players, deck[2:], strict=True))
        if role_set.cards[cards["seat1"]].role.ability("shoot", "dying"):
            continue  # A dead Hunter is turned up, for all to see.
        dealt = {"role_set": role_set, "cards": cards, "spare": tuple(deck[:2])}
        game.state = replace(game.state, **dealt, seed=rng.randint(1, 99))
        game.state = changes.introduce(replace(game.state, dead={"seat1": 0}))
        nights.append(public_night(game))
    assert nights[1:] == nights[:-1] != []
