"""Teams in a play's form."""

import re

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.merging.merges import merge_games
from partynight.scores.models import Result, ResultChange
from partynight.scores.results import play_of, write_play
from partynight.scores.shelf import games_of
from tests.backups.archives.steps import download, open_archive
from tests.scores.steps import edit, errors, open_game, points, record, send, texts

SIDES = {"Ana": "Red", "Ben": "Red", "Cy": "Blue", "Di": "Blue"}
UNEVEN = {"Ana": 10, "Ben": 10, "Cy": 15, "Di": 1}
SWAP = {"Ben": "Blue", "Cy": "Red"}
AS_A_SCRIPT = {"can_ask": None, "team_scores": None}


@pytest.fixture
def four(party):
    party.seat_without_phone("Ben", "Cy", "Di")
    return party


def winners(party):
    return sorted(name for name, each in points(party).items() if each == 10)


def tichu(party, **facts):
    return record(party, "Tichu", "teams", side=SIDES, **facts)


@pytest.mark.parametrize("answer", [{"team_scores": "per_player"}, {}, AS_A_SCRIPT])
def test_ten_and_ten_beat_fifteen_and_one(four, answer):
    play = tichu(four, score=UNEVEN, **answer)
    assert winners(four) == ["Ana", "Ben"]
    assert texts(play, ".team-total") == ["Team Red has 20 in all.", "Team Blue has 16 in all."]


def test_teammates_who_differ_cannot_be_saved_as_having_one_score(four):
    form = open_game(four, "Tichu", "teams")
    page = send(four.host, form, side=SIDES, score=UNEVEN, team_scores="per_team")
    assert "Teammates have different scores" in errors(page)
    assert points(four) == {}


@pytest.mark.parametrize(
    ("answer", "won"),
    [
        ({"team_scores": "per_player"}, ["Ana", "Ben"]),
        ({"team_scores": "per_team"}, ["Cy", "Di"]),
        (AS_A_SCRIPT, ["Cy", "Di"]),
    ],
)
def test_the_form_insists_on_an_answer_that_would_change_the_result(four, answer, won):
    scores = {"Ana": 10, "Ben": 10, "Cy": 15}
    page = send(four.host, open_game(four, "Tichu", "teams"), side=SIDES, score=scores)
    assert "Choose whether the scores are" in errors(page)
    send(four.host, page, **answer)
    assert winners(four) == won


def test_a_players_own_score_is_corrected_alone(four):
    edit(four.host, tichu(four, score=UNEVEN), score={"Ana": 7})
    assert winners(four) == ["Ana", "Ben"]


@pytest.fixture
def old_play(four):
    """15 and 1 beat 10 and 10, with a change on record, as 0.1.0 stored them."""
    play = tichu(four, score=UNEVEN, won={"Cy": "y"})
    with four.app.app_context(), writing():
        result = db.session.scalar(select(Result))
        write_play(result, replace(play_of(result), scores_per_player=False))
    play = edit(four.host, play, note="Close")
    with four.app.app_context(), writing():
        change = db.session.scalar(select(ResultChange))
        change.before, change.after = (
            {name: value for name, value in side.items() if name != "scores_per_player"}
            for side in (change.before, change.after)
        )
    return play


@pytest.mark.both_engines
def test_an_old_result_keeps_its_winners_through_an_undo_and_an_unrelated_edit(four, old_play):
    four.host.submit(old_play.form("Undo"))
    assert winners(four) == ["Cy", "Di"]
    for sender in ({}, AS_A_SCRIPT):
        page = edit(four.host, old_play, note=f"Sent with {sender}", **sender)
        assert (page.status, winners(four)) == (200, ["Cy", "Di"])
    assert not page.select("#overruled")


def test_old_and_new_results_keep_their_points_through_a_merge_and_an_archive(
    four, old_play, outsider
):
    added_up = record(four, "Tichu 2", "teams", side=SIDES, score=UNEVEN)
    edit(four.host, added_up, note="Added up")
    with four.app.app_context(), writing():
        merge_games(*games_of(four.group.split("/")[-1]))
    group = re.search(r"/groups/\w+", str(open_archive(outsider, download(four))))[0]
    plays = [each["href"] for each in outsider.get(f"{group}/plays").select(".entries a")]
    for url, won in zip(plays, (["Ana", "Ben"], ["Cy", "Di"]), strict=True):
        outsider.tap("Undo", on=url)
        page = edit(outsider, outsider.get(url), note="Moved")
        assert texts(page, ".finishes li:has(.is-win) .name") == won


def test_an_old_result_is_added_up_when_asked(four, old_play):
    assert "by its best score" in four.host.get(f"{old_play.path}/edit").words
    page = edit(four.host, old_play, team_scores="per_player")
    assert winners(four) == ["Ana", "Ben"]
    assert "Each team's scores are now added up." in texts(page, "#changes li")[0]
    four.host.submit(page.form("Undo"))
    assert winners(four) == ["Cy", "Di"]


@pytest.mark.parametrize("sender", [{}, AS_A_SCRIPT])
@pytest.mark.parametrize(
    ("outcome", "won"),
    [
        ({"won": {"Ana": "y"}}, ["Ana", "Cy"]),
        ({"score": {"Ana": 50, "Cy": 30}}, ["Ana", "Cy"]),
        ({"score": {"Ana": 1, "Ben": 9, "Cy": 2, "Di": 3}}, ["Ben", "Di"]),
    ],
)
def test_players_who_swap_teams_get_their_new_teams_result(four, outcome, won, sender):
    edit(four.host, tichu(four, **outcome), side=SWAP, **sender)
    assert winners(four) == won


def test_a_swap_and_a_new_winner_in_one_edit(four):
    edit(four.host, tichu(four, won={"Ana": "y"}), side=SWAP, won={"Ana": None, "Di": "y"})
    assert winners(four) == ["Ben", "Di"]


def test_renamed_teams_keep_their_crowns(four):
    sides = {"Ana": "Blue", "Ben": "Blue", "Cy": "Red", "Di": "Red"}
    edit(four.host, tichu(four, won={"Ana": "y"}), side=sides)
    assert winners(four) == ["Ana", "Ben"]


def test_wholly_new_teams_with_mixed_crowns_are_asked_about(four):
    sides = {"Ana": "X", "Ben": "Y", "Cy": "X", "Di": "Y"}
    page = edit(four.host, tichu(four, won={"Ana": "y"}), side=sides)
    assert "Only some of team X have a crown" in errors(page)
    send(four.host, page, won={"Ben": None, "Cy": "y"})
    assert winners(four) == ["Ana", "Cy"]


def test_a_forgotten_teammate_shares_the_win(four):
    play = tichu(four, won={"Ana": "y"})
    edit(four.host, play, name={"new-0": "Ed"}, side={"new-0": "red"})
    assert winners(four) == ["Ana", "Ben", "Ed"]
