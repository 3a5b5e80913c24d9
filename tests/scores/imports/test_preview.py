"""From a chosen file to its plays, through the preview."""

import pytest

from partynight.common.limits import LIST_BYTES
from tests.phones import at_once
from tests.scores.imports.steps import (
    AZUL,
    HEADER,
    UNO,
    change,
    confirm,
    exported,
    import_file,
    preview,
    table,
)


def test_a_preview_shows_plays_and_skipped_lines_and_stores_nothing(party):
    page = preview(party, HEADER + AZUL + "soon,<i>Uno</i>,Cy,3\n", name="<b>.csv")
    assert page.h1.text.strip() == "1 new play"
    assert page.select_one("#new .has-won").text.split() == ["Ana", "61"]
    assert "Line 4 soon, <i>Uno</i>, Cy, 3 “soon” is not a date" in page.words
    assert not page.select("main i, main p > b")
    assert table(party) == []
    assert "1 play was imported." in confirm(party, page).words
    assert table(party) == ["Ana,10,1,1", "Ben,0,0,1"]


def test_open_questions_are_asked_and_answered(party):
    page = preview(party, "When,Player,Score\n03/04/2026,Ana,61\n03/04/2026,Ben,48\n")
    assert "could have the day or the month first" in page.words
    assert "no game column" in page.words
    assert confirm(party, page).status == 422
    confirm(party, change(party, page, date_order="mdy", game="Azul"))
    [play] = exported(party)["plays"]
    assert (play["date"], play["game"]) == ("2026-03-04", "Azul")


def test_columns_with_no_headings_can_be_named(party):
    page = preview(party, "Azul,Ana,61\nAzul,Ben,48\n")
    assert page.select_one("#columns").has_attr("open")
    columns = {"column-0": "game", "column-1": "player", "column-2": "score"}
    confirm(party, change(party, page, date="2026-01-02", **columns))
    assert table(party) == ["Ana,10,1,1", "Ben,0,0,1"]


def test_the_lowest_score_can_win_in_one_game_and_scores_keep_their_sign(party):
    import_file(party, HEADER + AZUL + UNO + "2026-03-02,Uno,Cy,9\n", lowest_wins_in="Uno")
    assert table(party) == ["Ana,20,2,2", "Cy,5,0,1", "Ben,0,0,2"]
    assert [player["score"] for player in exported(party)["plays"][1]["players"]] == [5, 30, 9]


@pytest.mark.parametrize("tick", [{"lowest_wins": "true"}, {"lowest_wins_in": "Uno"}])
def test_what_was_previewed_is_what_is_imported(party, tick):
    confirm(party, change(party, preview(party, HEADER + UNO), **tick))
    assert table(party) == ["Ana,10,1,1", "Ben,0,0,1"]


@pytest.mark.parametrize(("derive", "points"), [("", 0), ("true", 10)])
def test_scores_name_no_winner_unless_asked_to(party, derive, points):
    sheet = "Date,Game,Ana,Ben,Winner\n2026-03-01,Azul,61,48,\n"
    page = preview(party, sheet)
    assert page.select("[name=derive_winners]")
    confirm(party, page, derive_winners=derive)
    assert table(party)[0].startswith(f"Ana,{points},")


@pytest.mark.parametrize(
    "fields",
    [
        {"date": "soon"},
        {"game": "x" * 201},
        {"encoding": "utf-16"},
        {"encoding": "rot13"},
        {"separator": ";"},
        {"header": "9" * 30},
        {"shape": "round"},
        {"column-x": "date"},
    ],
)
def test_a_choice_that_does_not_fit_is_explained_and_kept(party, fields):
    page = preview(party, "Player,Score\nAna,61\nBen,48\n")
    answer = confirm(party, page, **{"game": "Azul", "date": "2026-03-01"} | fields)
    assert answer.status == 422
    assert answer.select("[role=alert], #questions .lead")
    assert answer.select_one("[name=game]")["value"] == fields.get("game", "Azul")


def test_names_are_matched_whatever_their_case_and_can_be_changed(party):
    party.seat_without_phone("Benjamin")
    page = preview(party, HEADER + AZUL.replace("Ana", "ANA"))
    assert [option.text for option in page.select("#names [selected]")] == ["Ana", "New player"]
    assert page.select_one("[name='player:ANA'] [value=new]").text == "New: ANA (2)"
    confirm(party, page, **{"player:ANA": "new", "player:Ben": party.player_id("Benjamin")})
    assert table(party) == ["ANA (2),10,1,1", "Benjamin,0,0,1"]


def test_a_name_matched_to_someone_who_has_gone_is_not_guessed_at(party):
    answer = import_file(party, HEADER + AZUL, **{"player:Ben": "0123456789abcdef"})
    assert (answer.status, table(party)) == (422, [])
    assert "no longer in the group" in answer.words


def test_two_names_of_one_play_cannot_become_one_player(party):
    answer = import_file(party, HEADER + AZUL, **{"player:Ben": party.player_id("Ana")})
    assert answer.status == 422
    assert "Ana and Ben are both in a play of Azul" in answer.words
    assert [option.text for option in answer.select("#names [selected]")] == ["Ana", "Ana"]
    assert exported(party)["games"] == []


def test_anonymous_players_are_opponents_with_no_row(party):
    rows = "".join(f"2026-03-01,Uno,{each}\n" for each in ("X,9,yes", "Ana,5,", "X,1,yes"))
    import_file(party, "Date,Game,Player,Score,Anonymous\n" + rows)
    assert table(party) == ["Ana,5,0,1"]
    assert [player["name"] for player in exported(party)["players"]] == ["Ana"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"%PDF-1.7", "no plays in this kind of file"),
        (b"", "it is empty"),
        (HEADER, "only a header"),
    ],
)
def test_a_file_with_no_plays_says_why(party, content, why):
    assert why in preview(party, content).words


def test_no_file_and_a_huge_one_are_refused(party):
    assert "Choose a file first." in party.host.post(f"{party.group}/scores/imports").words
    assert "50 MB" in preview(party, b"a" * (LIST_BYTES + 1)).words


@pytest.mark.both_engines
def test_taps_at_once_and_a_resent_form_import_once(party):
    form = preview(party, HEADER + AZUL).select_one("#preview")
    tabs = [party.host.copy() for _ in range(3)]
    answers = at_once(lambda tab: tab.submit(form, confirm=""), tabs)
    answers.append(party.host.submit(form, confirm=""))
    assert {answer.path for answer in answers} == {f"{party.group}/scores"}
    assert table(party) == ["Ana,10,1,1", "Ben,0,0,1"]


def test_an_expired_upload_leads_back_to_the_file_picker(party, clock):
    page = preview(party, HEADER + AZUL)
    clock.advance(hours=2)
    answer = confirm(party, page)
    assert "Choose the file again." in answer.words
    assert answer.select("[type=file]")


def test_a_deck_and_a_history_are_not_taken_for_each_other(party):
    upload_id = preview(party, HEADER + AZUL).path.split("/")[-1]
    assert "has expired" in party.host.get(f"{party.group}/decks/import/{upload_id}").words


def test_only_the_owner_imports(party, outsider):
    paths = (f"{party.group}/scores/imports", preview(party, HEADER + AZUL).path)
    for phone, status in ((party.join("Ben"), 403), (outsider, 404)):
        assert [phone.get(path).status for path in paths] == [status] * 2
        posts = (*paths, f"{paths[0]}/any/undo")
        assert [phone.post(path, confirm="").status for path in posts] == [status] * 3
