"""A set that words death gently, for children."""

import re

import pytest

from partynight.games.werewolf.gentle import GENTLE, PICTURES
from partynight.settings import RESOURCES
from partynight.web.rewording import PLACEHOLDER
from scripts.translations import source_messages
from tests.games.werewolf.roles.making import build_set
from tests.games.werewolf.village import Village

HARSH = re.compile(
    r"\b(die[sd]?|dying|dead\w*|deaths?|kill\w*|murder\w*|victims?|shoot\w*|shots?|poison\w*"
    r"|wound\w*|alive|blood\w*|graves?|corpses?|ghosts?|devour\w*|eaten)\b",
    re.IGNORECASE,
)
GRIM = re.compile(r"""["']((?:game-icons:)?[a-z-]*(?:ghost|skull|coffin|stone|grave)[a-z-]*)["']""")


def test_no_sentence_of_the_game_stays_harsh():
    """If this fails, add a phrase to gentle.py."""
    sentences = {
        sentence
        for message in source_messages()
        if any("/werewolf/" in path for path, _ in message.locations)
        for sentence in (message.id if message.pluralizable else [message.id])
    }
    gentle = {GENTLE.sentence(sentence) for sentence in sentences}
    harsh = [each for each in gentle if HARSH.search(re.sub(PLACEHOLDER, "", each))]
    assert not harsh, "\n".join(harsh)
    assert "Nobody got caught in the night." in sentences, "translators get the gentle ones too"


def test_no_picture_of_the_game_stays_grim():
    templates = (RESOURCES / "templates/games/werewolf").rglob("*.html")
    named = {name for file in templates for name in GRIM.findall(file.read_text("utf-8"))}
    assert named
    assert named <= PICTURES.keys()


@pytest.mark.parametrize(
    ("plain", "gentle"),
    [
        ("The dead may watch.", "Those who are out may watch."),
        ("%(name)s picks %(victim)s.", "%(name)s picks %(victim)s."),
        ("A skill takes a diet.", "A skill takes a diet."),
    ],
)
def test_only_whole_words_are_swapped(plain, gentle):
    assert GENTLE.sentence(plain) == gentle


def test_phones_the_rules_and_the_history_are_gentle_only_for_a_gentle_set(party, clock):
    party.fill(5)
    for name, gentle, news, picture in (
        ("Young", "y", "Cy got caught in the night.", "waving-hand"),
        ("Old", [], "Cy died in the night.", "ghost"),
    ):
        set_id = build_set(party, name, gentle=gentle, counts={"werewolf": 1})
        cards = party.host.get(f"{party.group}/role-sets/{set_id}")
        game = Village(party, clock, {"moderator": "narrator", "role_set": set_id}, Ben="werewolf")
        game.move("Ana", "start_night")
        game.narrated_night(Ben="Cy")
        page = game["Cy"].stage()
        rules = game["Cy"].get(page.select_one("a[href*='how-to-play']")["href"])
        assert news in page.words
        assert [bool(HARSH.search(each.words)) for each in (page, rules, cards)] == [not gentle] * 3
        game.move("Ana", "show_of_hands", "Ben")
        assert game["Cy"].stage().select(f".story img[src*='{picture}']")
        assert news in party.host.get(f"{party.url}/history").words


def test_options_make_a_ready_made_set_gentle(party, clock):
    options = {"moderator": "narrator", "role_set": "sheeps_clothing", "gentle": "yes"}
    game = Village(party.fill(6), clock, options, Ben="hidden_wolf", Cy="mystic")
    game.move("Ana", "start_night")
    game.narrated_night(Ben="Cy")
    assert "Cy got caught in the night." in game["Di"].stage().words
