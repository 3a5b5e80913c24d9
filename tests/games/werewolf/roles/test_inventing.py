"""Putting a role together from abilities."""

from collections import Counter
from random import Random

import msgspec
import pytest
from werkzeug.datastructures import MultiDict

from benchmarks.werewolf_games import RandomGame, check_ending, random_role_set
from partynight.engine.protocol import Table, TableSeat
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.roles.models import CustomRoleRow
from partynight.games.werewolf.roles.phrases import ABILITY_NAMES
from partynight.games.werewolf.roles.role_form import AbilityForm, RoleForm
from partynight.games.werewolf.rules.abilities import WINS, Ability
from partynight.games.werewolf.rules.role_sets import flaws
from partynight.games.werewolf.rules.roles import BUILT_IN
from partynight.games.werewolf.rules.upgrade import POWERS
from tests.backups.archives.steps import download, open_archive
from tests.games.werewolf.roles.making import build_set, invent_role, page_of, roles, save
from tests.long_runs import repeats

NURSE = {
    "ability": ["protect", "prompt"],
    "protect-whom": "other",
    "protect-uses": "2",
    "prompt-when": "first_night",
    "prompt-text": "Hum a tune.",
}
NURSE_IN_WORDS = (
    "Wins with the town. Each night: protects a player from the pack. 2 uses in a game. "
    "On the first night: is woken, and told: “Hum a tune.”"
)


def test_role_with_several_abilities_is_told_in_words_before_and_after_saving(party):
    query = "&".join(f"{name}={value}" for name, value in MultiDict(NURSE).items(multi=True))
    draft = party.host.get(f"{party.group}/roles/preview?{query}")
    saved = page_of(party, invent_role(party, "Nurse", **NURSE))
    assert {page.select_one("#role-summary").text.strip() for page in (draft, saved)} == {
        NURSE_IN_WORDS
    }
    save(party.host, saved, name="Matron")
    assert roles(party)[0].abilities == (
        Ability("protect", "each_night", "other", uses=2),
        Ability("prompt", "first_night", text="Hum a tune."),
    )


def test_archive_carries_a_roles_abilities(party):
    invent_role(party, "Nurse", **NURSE)
    group = open_archive(party.host, download(party)).path
    link = party.host.get(f"{group}/role-sets").select_one(".role-rack a")["href"]
    assert not link.startswith(party.group)
    assert party.host.get(link).select_one("#role-summary").text.strip() == NURSE_IN_WORDS


def test_abilities_are_added_and_removed_without_a_script_and_nothing_is_saved(party):
    page = party.host.get(f"{party.group}/roles/new")
    page = save(party.host, page, name="Owl", add="look", adjust="")
    page = save(party.host, page, add="poison", adjust="")
    page = save(party.host, page, remove="look")
    assert (page.status, roles(party)) == (200, [])
    save(party.host, page)
    assert roles(party)[0].abilities == (Ability("poison", "each_night", "other", uses=1),)


@pytest.mark.parametrize("power", POWERS)
def test_field_of_the_first_release_still_gives_its_abilities(party, power):
    key = invent_role(party, "Detective", power=power, side=POWERS[power].side)
    save(party.host, page_of(party, key), text="Edited.")
    assert roles(party)[0].abilities == POWERS[power].abilities


WOLF = {"side": "werewolves", "hunts": "y"}
NONSENSE = [
    ({"power": "martyr"}, "Choose both, or neither"),
    ({"ability": "prompt"}, "Type the words"),
    ({"ability": "choose"}, "does nothing by itself"),
    ({"ability": "inherit"}, "also has to choose one"),
    ({"ability": "convert"}, "Only a role that hunts"),
    ({"ability": "recruit"}, "wins with the Cult"),
    ({"ability": "lose_vote"}, "first has to live through"),
    ({"ability": "turn", **WOLF}, "no use to a role that hunts"),
    ({"ability": ["turn", "survive"]}, "either live or join"),
    ({"ability": "shoot", "shoot-when": "day", "shoot-uses": "0"}, "Choose a number of uses"),
    ({"side": "alone", "goal": "all_charmed"}, "needs the ability to charm"),
    (
        {"side": "alone", "goal": "voted_out", "ability": "survive", "survive-when": "voted_out"},
        "can't also live through that",
    ),
    ({"ability": ["look", "seek", "kill", "block", "swap"]}, "room for 4 abilities"),
    ({"ability": "look", "look-when": "dawn"}, "Not a valid choice"),
    ({"ability": "attack"}, "valid choice"),
]


def test_role_that_makes_no_sense_is_refused_with_the_reason(party):
    blank = party.host.get(f"{party.group}/roles/new")
    for parts, reason in NONSENSE:
        page = save(party.host, blank, name="Oddity", **parts)
        assert page.status == 422
        assert reason in page.select_one(".is-error").text
    assert roles(party) == []


def test_set_cannot_hold_two_roles_that_answer_to_one_name(party):
    key = invent_role(party, "Fox")
    build_set(party, "Ours", counts={key: 1})
    builder = party.host.get(f"{party.group}/role-sets/new")
    page = save(party.host, builder, name="Both", counts={key: 1, "fox": 1})
    assert "Two of these roles are called Fox" in page.words


@pytest.mark.parametrize(
    "ability",
    [
        {"what": "fly", "when": "dawn"},
        {"what": "attack", "when": "each_night"},
        {"what": "look", "when": "each_night", "uses": 10**9},
        {"what": "prompt", "when": "each_night", "text": "\0"},
    ],
)
def test_archive_with_an_ability_that_no_card_can_have_is_refused(ability):
    row = {"id": "0" * 16, "name": "X", "text": "", "side": "town"}
    row |= {"hunts": False, "looks_like_werewolf": False}
    assert msgspec.convert(row | {"abilities": []}, CustomRoleRow)
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(row | {"abilities": [ability]}, CustomRoleRow)


def random_fields(rng):
    """Whatever someone might choose on the form, with a built-in role's abilities as a start."""
    like = rng.choice(list(BUILT_IN.values()))
    whats = [each.what for each in like.abilities if each.what in ABILITY_NAMES]
    whats += rng.sample(list(ABILITY_NAMES), rng.randint(0, 3))
    fields = {"name": "Oddity", "side": like.side, "goal": rng.choice(WINS), "ability": whats}
    fields |= {"hunts": "y" * like.hunts, "looks_like_werewolf": rng.choice(("", "y"))}
    for part in (part for what in whats for part in AbilityForm(what, None)):
        choices = [each.value for each in getattr(part, "choices", ())]
        fields[part.name] = rng.choice(choices or ("", "y"))
    return MultiDict(fields)


def play_with(role, moderator, rng):
    in_play = rng.randint(5, 9)
    role_set = random_role_set(in_play - 1, rng).with_count(role, rng.choice((1, 1, 2)))
    if flaws(role_set, in_play):
        return False
    game = RandomGame(rng.randrange(10**6))
    people = in_play + (moderator != werewolf.NARRATOR)
    game.table = Table(tuple(TableSeat(f"s{n}", has_phone=True) for n in range(people)), host="s0")
    options = werewolf.Options(moderator, role_set)
    game.state = werewolf.start(game.table, options, (), game.now, rng)
    for step, state in enumerate(game.states()):
        if step % 7 == 0:
            werewolf.view(state, state.moderator or rng.choice(state.players))
    check_ending(game.state)
    return True


def test_any_role_that_the_form_accepts_is_played_to_a_legal_end_by_both_moderators(app):
    rng, played, wanted = Random(0), Counter(), {*ABILITY_NAMES, "win"}
    with app.test_request_context():
        app.config["WTF_CSRF_ENABLED"] = False
        for tries in range(300):
            if tries >= repeats(100, long=300) and played.keys() == wanted:
                break
            form = RoleForm(random_fields(rng))
            for moderator in (werewolf.NARRATOR, werewolf.DEALT) if form.validate() else ():
                assert any(play_with(form.role, moderator, rng) for _ in range(50)), form.role
                played.update(each.what for each in form.role.abilities)
    assert played.keys() == wanted
