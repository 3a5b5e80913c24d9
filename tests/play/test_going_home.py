"""People leave in mid-evening, the host among them."""

from tests.play.werewolf.village import classic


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
