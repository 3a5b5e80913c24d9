"""People leave in mid-evening, the host among them."""

import pytest

from tests.games.werewolf.village import classic


def test_a_guest_leaves_a_running_game_from_behind_a_warning(party, clock):
    game = classic(party, clock, people=9)
    form = game["Ben"].get(f"{party.url}/table").form("Leave the table")
    fold = form.find_parent("details")
    assert not fold.has_attr("open")
    assert "for good" in fold.text
    assert game["Cy"].submit(form, csrf_token=game["Cy"].csrf).status == 403

    game["Ben"].submit(form)
    after = game["Ben"].submit(form)
    assert after.form("Take a seat")
    assert not after.select("#my-card")
    assert game.state.gone == (game.seats["Ben"],)


def test_the_host_cannot_leave_without_handing_over(party):
    answer = party.fill(2).host.post(f"{party.url}/seats/{party.seat_id('Ana')}/remove")
    assert "Make someone else the host first" in answer.words
    assert party.seated() == ["Ana", "Ben"]


def test_every_screen_names_a_new_host_for_two_minutes(party, clock, stranger):
    party.fill(3)
    assert "the host now" not in party.host.stage().words
    tv_url = party.tv_url
    party.host.tap("Make them the host", on=f"{party.url}/table", player=party.player_id("Ben"))
    told = party["Ben"].stage()
    assert "You are the host now." in told.words
    assert "Ben is the host now." in party["Cy"].stage().words
    assert "Ben is the host now." in stranger.get(tv_url).words
    clock.advance(minutes=2)
    later = party["Ben"].stage(seen=told.token)
    assert (later.phase, "the host now" in later.words) == ("lobby", False)


@pytest.mark.parametrize(
    ("game", "warning"),
    [
        ("werewolf", "card is shown"),
        ("deal_only", "marks them as a winner"),
        ("whoami", "come back"),
    ],
)
def test_the_warning_says_what_leaving_means_in_this_game(party, game, warning):
    party.fill(8).start(game)
    assert warning in party["Ben"].get(f"{party.url}/table").select_one("#going-home").text
