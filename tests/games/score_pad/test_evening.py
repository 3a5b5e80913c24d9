import pytest
from sqlalchemy import select

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.scores.models import Result, ShelvedGame
from partynight.scores.shelf import game_run_as, shelve, shelve_for_app
from tests.games.score_pad.pads import field, play, points, save, totals
from tests.phones import at_once


@pytest.fixture
def rummy(party):
    party.fill(2).seat_without_phone("Cy")
    party.start("score_pad", name="Rummy")
    return party


def recorded(app):
    with app.app_context():
        results = db.session.scalars(select(Result).order_by(Result.number))
        return [(r.game.name, r.scoring, [line.score for line in r.lines]) for r in results]


def test_the_lobby_leads_to_naming_the_game(party):
    options = party.host.stage().find("a", {"aria-label": "Start Score pad"})["href"]
    assert "This can't be empty" in party.host.tap("Start", on=options).words
    assert party.host.tap("Start", on=options, name="<b>Uno</b>").h1.text == "<b>Uno</b>"


def test_everyone_saves_at_once_and_all_count(party):
    party.fill(6).start("score_pad", name="Uno")
    pages = {phone: phone.stage() for phone in party}
    at_once(lambda phone: save(phone, page=pages[phone], **{phone.name: "-1,5"}), party)
    assert set(totals(party.host).values()) == {"−1.5"}
    assert "Round 2." in party.host.stage().words


def test_the_second_writer_of_a_cell_is_told_and_can_insist(rummy):
    behind = rummy["Ben"].stage()
    save(rummy.host, Cy="5")
    assert "Ana has just put 5 for Cy in round 1" in save(rummy["Ben"], page=behind, Cy="7").words
    save(rummy["Ben"], Cy="7")
    assert "Ben changed Cy's score in round 1 from 5 to 7." in rummy.host.stage().words


def test_a_resent_save_does_not_undo_a_correction(rummy):
    page = rummy.host.stage()
    save(rummy.host, page=page, Cy="5")
    assert save(rummy.host, page=page, Cy="5").status == 200
    save(rummy["Ben"], Cy="7")
    save(rummy.host, page=page, Cy="5")
    assert totals(rummy.host)["Cy"] == "7"


def test_without_javascript_a_refusal_keeps_what_was_typed(rummy):
    page = save(rummy.host, htmx=False, Ana="12", Ben='"ten"')
    assert page.status == 422
    assert "Ben's score in round 1 isn't a number" in page.words
    assert [field(page, name, 1)["value"] for name in ("Ana", "Ben")] == ["12", '"ten"']
    assert field(save(rummy.host, page=page, htmx=False, Ben="10"), "Ana", 1)["value"] == ""
    assert totals(rummy.host) == {"Ana": "12", "Ben": "10", "Cy": "0"}


def test_only_pages_with_nothing_to_type_refresh_themselves(rummy, stranger):
    assert not rummy.host.get(rummy.url).select("[http-equiv=refresh]")
    assert stranger.get(rummy.tv_url).select("[http-equiv=refresh]")


@pytest.mark.parametrize("typed", [{"typed-9-nobody": "1"}, {"typed-edition": "x" * 5000}])
def test_a_form_that_makes_no_sense_is_refused(rummy, typed):
    assert rummy.host.submit(rummy.host.stage().moves("write")[0], htmx=True, **typed).status == 409


def test_an_outsider_cannot_write(rummy, outsider):
    form = rummy.host.stage().moves("write")[0]
    assert outsider.submit(form, htmx=True, csrf_token=outsider.csrf).status == 404


def test_finishing_records_once_and_can_be_undone(app, party):
    party.fill(3).start("score_pad", name="Hearts", wins="lowest")
    save(party.host, Ana="13", Ben="-0,5", Cy="4")
    finish = party.host.stage().moves("finish")[0]
    for _ in range(2):
        party.host.submit(finish, htmx=True)
    assert recorded(app) == [("Hearts", "lowest", [13, -0.5, 4])]
    assert points(party) == {"Ben": 10, "Cy": 5, "Ana": 0}
    assert "−0.5" in party.host.get(f"{party.url}/history").select_one(".pad-sheet").text
    party.host.move("undo")
    assert recorded(app) == []
    assert totals(party["Cy"])["Ben"] == "−0.5"


def test_a_game_on_the_shelf_keeps_its_row_and_its_way_of_winning(app, party):
    party.fill(2).start("score_pad", name="Hearts", wins="lowest")
    save(party.host, Ana="1")
    party.host.move("finish")
    play(party, "HEARTS", Ben="2")
    assert [each[:2] for each in recorded(app)] == [("Hearts", "lowest")] * 2


def test_the_apps_own_games_are_not_offered(app, party):
    play(party, "Uno", Ana="1")
    with app.app_context(), writing():
        group_id = db.session.scalar(select(ShelvedGame.group_id))
        shelve(group_id, "Who Am I?", "highest")
        shelve_for_app(group_id, "Werewolf", "teams").name = "Wolves"
    page = party.host.get(f"{party.url}/games/score_pad")
    assert [each["value"] for each in page.select("#shelf option")] == ["Uno"]


def test_a_rematch_follows_a_renamed_game(app, party):
    play(party, "Unoo", Ana="1")
    with app.app_context(), writing():
        db.session.scalar(select(ShelvedGame)).name = "Uno"
    assert party.host.tap("Play again").h1.text == "Uno"


def test_people_come_and_go_and_their_scores_wait_for_them(rummy):
    save(rummy.host, Cy="8")
    rummy.host.post(f"{rummy.url}/seats/{rummy.seat_id('Cy')}/remove")
    rummy.join("Di")
    assert totals(rummy.host) == {"Ana": "0", "Ben": "0", "Di": ""}
    rummy.seat_without_phone("Cy")
    assert totals(rummy.host)["Cy"] == "8"


def test_typing_a_known_games_name_keeps_its_rule(party):
    party.host.post(f"{party.group}/plays/new", name="Golf", scoring="lowest")
    page = party.host.tap("Start", on=f"{party.url}/games/score_pad", name="golf")
    assert "lowest" in page.select_one("[data-phase]").text.lower()


def test_a_pad_for_a_namesake_leaves_the_apps_own_game_where_it_is(app, party):
    group_id = party.group.split("/")[-1]
    with app.app_context(), writing(group_id):
        shelve_for_app(group_id, "Werewolf", "highest").name = "Wolves"
        db.session.flush()
        shelve(group_id, "Werewolf", "highest")
    play(party, "Werewolf", Ana="1")
    assert recorded(app) == [("Werewolf", "highest", [1])]
    with app.app_context():
        assert game_run_as(group_id, "Werewolf").name == "Wolves"
