import pytest
from msgspec.structs import replace

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.scores.models import Result
from partynight.scores.points import Finish
from partynight.scores.results import play_of, write_play
from tests.games.werewolf.village import classic
from tests.games.whoami.rounds import play_game
from tests.scores.steps import edit, errors, link, open_game, points, record, send, texts, win


@pytest.fixture
def trio(party):
    return party.fill(3)


@pytest.fixture
def play(trio):
    return record(trio, score={"Ana": "9", "Ben": "7.125", "Cy": "4"}, note="First\nSecond")


def facts(party, play):
    with party.app.app_context():
        return play_of(db.session.get(Result, play.path.split("/")[-1]))


def latest_play(party):
    return party.host.get(party.host.get(f"{party.group}/plays").select_one(".entries a")["href"])


def test_a_corrected_score_moves_the_win_is_on_record_and_can_be_undone(trio, play):
    before = facts(trio, play)
    page = edit(trio["Ben"], play, score={"Cy": "40"})
    assert points(trio) == {"Cy": 10, "Ana": 5, "Ben": 0}
    assert texts(page, "#changes li")[0] == (
        "Ben , 3/14/26, 7:00 PM Ana is no longer a winner. "
        "Score of Cy changed from 4 to 40. Cy is now a winner. Undo"
    )
    trio["Ben"].submit(page.form("Undo"))
    assert "nothing was undone" in errors(trio["Ben"].submit(page.form("Undo")))
    assert facts(trio, play) == before


def test_saving_an_untouched_form_is_no_change(trio, play):
    assert len(edit(trio.host, play).select("#changes li")) == 1


def test_two_people_edit_different_fields_at_once(trio, play):
    forms = {name: trio[name].get(f"{play.path}/edit") for name in ("Ben", "Cy")}
    send(trio["Ben"], forms["Ben"], score={"Ben": "12"}, note="Recounted")
    page = send(trio["Cy"], forms["Cy"], score={"Cy": "10"}, played={"Ana": None})
    assert texts(page, ".finishes li") == ["1 Ben Won Score 12 10 points", "2 Cy Score 10 0 points"]
    assert texts(page, ".jotting") == ["Recounted"]


def test_two_people_who_each_name_another_winner_make_one(trio):
    play = win(trio, "Ana")
    forms = {name: trio[name].get(f"{play.path}/edit") for name in ("Ben", "Cy")}
    send(trio["Ben"], forms["Ben"], won={"Ana": None, "Ben": "y"})
    warned = send(trio["Cy"], forms["Cy"], won={"Ana": None, "Cy": "y"})
    assert "Someone changed this" in errors(warned)
    assert points(trio) == {"Ben": 10, "Ana": 0, "Cy": 0}
    send(trio["Cy"], warned)
    assert points(trio) == {"Cy": 10, "Ana": 0, "Ben": 0}


def scores_in(party, play):
    return sorted(finish.score for finish in facts(party, play).finishes)


def test_the_second_to_change_a_score_is_told_and_replaces_only_that(trio, play):
    form = trio["Cy"].get(f"{play.path}/edit")
    edit(trio["Ben"], play, score={"Ben": "12", "Cy": "5"})
    warned = send(trio["Cy"], form, score={"Cy": "6"})
    assert "Someone changed this" in errors(warned)
    assert warned.select_one("main a[target]")["href"] == play.path
    assert scores_in(trio, play) == [5, 9, 12]
    edit(trio["Ben"], play, score={"Cy": "3"})
    warned = send(trio["Cy"], warned)
    assert "Someone changed this" in errors(warned)
    send(trio["Cy"], warned)
    assert scores_in(trio, play) == [6, 9, 12]


def test_two_people_who_make_the_same_change_are_not_warned(trio, play):
    form = trio["Cy"].get(f"{play.path}/edit")
    edit(trio["Ben"], play, score={"Cy": "5"})
    assert send(trio["Cy"], form, score={"Cy": "5"}).path == play.path


def test_a_post_with_no_version_acts_at_once(trio, play):
    form = trio["Cy"].get(f"{play.path}/edit")
    form.select_one("[name=version]").decompose()
    edit(trio["Ben"], play, score={"Cy": "5"})
    send(trio["Cy"], form, score={"Cy": "6"})
    assert scores_in(trio, play) == [6, 7.125, 9]


def test_an_edit_keeps_a_tie_break_and_anonymous_players(trio, play):
    tied = (
        Finish(None, score=9.0),
        Finish(trio.player_id("Ben"), True, 9.0),
        Finish(None, score=1.0),
    )
    before = replace(facts(trio, play), finishes=tied)
    with trio.app.app_context(), writing():
        write_play(db.session.get(Result, play.path.split("/")[-1]), before)
    page = edit(trio.host, play, note="Changed")
    assert facts(trio, play) == replace(before, note="Changed")
    assert texts(page, ".finishes .name") == ["Ben", "Anonymous", "Anonymous"]
    assert points(trio) == {"Ben": 10}


def test_correcting_one_teammates_score_keeps_the_others(trio):
    sides, scores = {"Ana": "A", "Ben": "A", "Cy": "B"}, {"Ana": "1", "Ben": "2", "Cy": "9"}
    play = edit(
        trio.host, record(trio, "Tichu", "teams", side=sides, score=scores), score={"Ana": "3"}
    )
    assert [finish.score for finish in facts(trio, play).finishes] == [3, 2, 9]


def test_another_date_takes_a_play_out_of_its_evening_and_an_undo_puts_it_back(trio, play):
    page = edit(trio.host, play, date="2025-01-01")
    assert "Azul" not in trio.host.get(f"{trio.url}/history").words
    trio.host.submit(page.form("Undo"))
    assert "Azul" in trio.host.get(f"{trio.url}/history").words


def test_just_for_fun_stays_in_the_history_and_out_of_the_standings(trio, play):
    for _ in range(2):
        page = trio.host.submit(play.form("Just for fun"))
    assert points(trio) == {}
    assert "Ana won Just for fun" in trio.host.get(f"{trio.group}/plays").words
    trio.host.submit(page.form("Count it for points"))
    assert points(trio) == {"Ana": 10, "Ben": 5, "Cy": 0}


def test_a_deleted_play_counts_for_nothing_until_it_is_brought_back(trio, play):
    open_form = trio["Ben"].get(f"{play.path}/edit")
    for _ in range(2):
        trio.host.submit(play.form("Delete"))
    assert "has been deleted" in errors(send(trio["Ben"], open_form, note="Late"))
    assert points(trio) == {}
    assert "Azul" not in trio.host.get(f"{trio.group}/plays").words
    found = link(trio["Cy"].get(f"{trio.group}/plays/deleted"), "Azul")
    page = trio["Cy"].tap("Bring it back", on=found)
    assert points(trio) == {"Ana": 10, "Ben": 5, "Cy": 0}
    assert len(page.select("#changes li")) == 3


def test_a_corrected_match_can_still_be_undone_and_finished_again(trio):
    play_game(trio, misses=[0, 1, 2])
    play = edit(trio["Ben"], latest_play(trio), score={"Cy": "11"})
    assert points(trio)["Cy"] == 10
    trio.host.move("undo")
    assert points(trio) == {}
    assert trio.host.get(play.path).status == 404
    trio.host.move("right")
    assert points(trio) == {"Ana": 10, "Ben": 5, "Cy": 0}


def test_werewolf_keeps_its_roles_and_moderator_and_its_secrets_until_the_end(party, clock):
    def pages():
        paths = ("scores", "plays", "games", "evenings", f"players/{party.player_id('Ben')}")
        urls = [f"{party.url}/history", *(f"{party.group}/{path}" for path in paths)]
        return [party["Ed"].get(url).response.data for url in urls]

    village = classic(party, clock)
    dealt = pages()
    village.leave("Ben")
    assert pages() == dealt
    village.leave("Cy")

    play = latest_play(party)
    before = facts(party, play)
    edit(party["Di"], play, note="Short!")
    assert facts(party, play) == replace(before, note="Short!")
    assert "Ana" not in points(party)
    ana, di = (party.host.get(f"{party.group}/players/{party.player_id(n)}") for n in ("Ana", "Di"))
    assert texts(ana, ".figures div") == ["Games moderated 1"]
    assert texts(di, ".by-role tbody tr") == ["Mystic 1 1 100%"]


def test_the_app_keeps_recording_under_a_renamed_game(party):
    play_game(party.fill(2), misses=[0, 3])
    game = link(latest_play(party), "Who Am I?")
    open_game(party, "Azul")
    assert "already has a game" in errors(party.host.tap("Save", on=f"{game}/edit", name="AZUL"))
    party.host.tap("Save", on=f"{game}/edit", name="Wer bin ich?")
    play_game(party, misses=[1, 0])
    shelf = party.host.get(f"{party.group}/games")
    assert texts(shelf, ".entries :is(.name, .tag)") == [
        "Wer bin ich?",
        "2 plays",
        "Azul",
        "Never played",
    ]
    ana = party.host.get(f"{party.group}/players/{party.player_id('Ana')}")
    assert "Average score in Who Am I? 9.5" in texts(ana, ".figures div")


def test_going_back_and_saving_the_old_score_again_restores_it(party):
    play = record(party.fill(2), score={"Ana": 5, "Ben": 3})
    form = party.host.get(f"{play.path}/edit")
    send(party.host, form, score={"Ana": 1})
    send(party.host, form, score={"Ana": 5})
    assert points(party) == {"Ana": 10, "Ben": 0}


def test_a_resent_edit_does_not_overwrite_a_later_one(party):
    play = record(party.fill(2), score={"Ana": 5, "Ben": 3})
    form = party.host.get(f"{play.path}/edit")
    send(party.host, form, score={"Ana": 6})
    edit(party["Ben"], play, score={"Ana": 1})
    send(party.host, form, score={"Ana": 6})
    assert points(party) == {"Ben": 10, "Ana": 0}


def test_two_edits_that_leave_no_winner_together_are_refused(party):
    play = win(party.fill(3), "Ana")
    form = party["Ben"].get(f"{play.path}/edit")
    edit(party.host, play, played={"Cy": None})
    assert "Nobody has won yet" in errors(send(party["Ben"], form, won={"Ana": None, "Cy": "y"}))
    assert points(party) == {"Ana": 10, "Ben": 0}


def test_correcting_a_teams_score_corrects_it_for_the_whole_team(party):
    sides = {"Ana": "red", "Ben": "red", "Cy": "blue"}
    play = record(party.fill(3), "Tichu", "teams", side=sides, score={"Ana": 50, "Cy": 30})
    edit(party.host, play, score={"Ana": 5})
    assert points(party) == {"Cy": 10, "Ana": 0, "Ben": 0}


def test_moving_a_teams_crown_moves_the_win(party):
    sides = {"Ana": "red", "Ben": "red", "Cy": "blue", "Di": "blue"}
    play = record(party.fill(4), "Tichu", "teams", side=sides, won={"Ana": "y"})
    edit(party.host, play, won={"Ana": None, "Cy": "y"})
    assert points(party) == {"Cy": 10, "Di": 10, "Ana": 0, "Ben": 0}
