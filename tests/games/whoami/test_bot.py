from random import Random

import pytest

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.decks.builtin import DEFAULT_DECK, ids_by_picture
from partynight.evenings.models import Evening
from partynight.evenings.snapshot_cache import current_snapshot
from partynight.games.whoami import rules as whoami
from partynight.games.whoami.bot.traits import traits
from tests.demo.bot_games import START, play_out, table_of
from tests.phones import Phone


def test_owls_find_most_of_the_first_words():
    rng, table = Random(1), table_of(4)
    first_words = ids_by_picture(DEFAULT_DECK).items()
    cards = [whoami.MatchCard(word, word, f"bundled:{name}") for name, word in first_words]
    state = whoami.start(table, whoami.Options(turns=4), cards, START, rng)
    rounds = play_out("whoami", state, table, rng).rounds
    assert sum(each.ending == "guessed" for each in rounds) >= 12


@pytest.mark.parametrize("headband", [False, True])
def test_cards_that_they_dont_know_cost_them_their_dice(headband):
    rng, table = Random(1), table_of(3)
    cards = [whoami.MatchCard(word, word, None) for word in ("Our aunt", "Our boat", "Our street")]
    state = whoami.start(table, whoami.Options(headband=headband), cards, START, rng)
    rounds = play_out("whoami", state, table, rng).rounds
    assert [each.ending for each in rounds] == ["out_of_dice"] * 3


def test_every_trait_is_about_built_in_cards():
    assert set().union(*traits().values()) - ids_by_picture().keys() == set()


def test_a_visiting_owl_gets_true_answers(small_visit):
    visit = small_visit
    visit.phone.tap("Be the wise owl")
    assert {each["value"] for each in visit.talk().select("[name=trait]")} == traits().keys()
    with visit.app.app_context():
        card = current_snapshot(visit.demo.club.evening).match.state.round.card
    for said in ({"trait": "animal"}, {"guess": "Nobody"}, {"guess": "<b>Nothing</b>"}):
        visit.phone.post(f"{visit.url}/talk", **said)
        visit.wait(patience=2)
    heard = visit.talk().select_one("#said").text
    assert "<b>Nothing</b>" in heard
    assert f"it begins with {card.text[0]}." in heard
    assert card.text not in heard
    visit.phone.post(f"{visit.url}/talk", guess=card.text.upper())
    visit.wait(patience=2)
    with visit.app.app_context():
        answers = current_snapshot(visit.demo.club.evening).match.state.rounds[0].answers
    is_animal = card.picture.removeprefix("bundled:") in traits()["animal"]
    assert answers == ("yes" if is_animal else "no", "wrong", "wrong", "right")


def test_computer_players_let_a_pause_for_effect_play_to_its_end(small_visit):
    visit = small_visit
    visit.app.config["MOMENTS"] = True
    visit.phone.tap("Be the wise owl")
    with visit.app.app_context():
        card = current_snapshot(visit.demo.club.evening).match.state.round.card
    visit.phone.post(f"{visit.url}/talk", guess=card.text)
    page = visit.wait(patience=5)
    assert (page.phase, len(page.select(".moment"))) == ("reveal", 1)
    assert visit.wait().phase == "asking"


def test_the_owls_quick_start_has_two_rounds_and_then_all_play_again(small_visit):
    visit = small_visit
    visit.phone.tap("Be the wise owl")
    visit.phone.move("skip")
    assert visit.wait().moves("right")
    visit.phone.move("right")
    assert len(visit.wait().select(".score-totals li")) == 2
    visit.phone.tap("Another game")
    assert not visit.wait().select(".chips .is-out")


def test_they_fill_a_party_pile_and_then_wait(small_visit):
    small_visit.start("whoami", party_pile="y")
    assert small_visit.wait().moves("begin")


def test_those_who_sit_a_party_pile_out_make_no_cards(small_visit):
    visit = small_visit
    Phone(visit.app, visit.url).post(
        "/join/" + visit.lobby.select_one("[data-code]")["data-code"], name="Ana"
    )
    with visit.app.app_context(), writing(visit.demo.club.group):
        visit.demo.table.limit_bots(db.session.get(Evening, visit.demo.club.evening), 0)
    visit.start("whoami", party_pile="y")
    assert visit.wait().phase == "pile"
    with visit.app.app_context():
        pile = current_snapshot(visit.demo.club.evening).match.state.pile
    assert pile.counts.total() == 0
