"""Pauses for effect and sound, as the platform runs them. Who Am I? stands in for any game."""

import pytest

from tests.phones import HTMX, fields_of


@pytest.fixture
def app(make_app):
    return make_app(moments=True)


@pytest.fixture
def party(party):
    """Ben has just guessed his card, in a game with a minute for each round."""
    party.join("Ben")
    party.join("Cy")
    party.start("whoami", first_owl=party.player_id("Ben"), seconds=60, turns=2)
    party.host.move("right")
    return party


def tv(party):
    return party.new_phone().get(f"{party.tv_url}/stage", headers=HTMX)


def showing(page):
    moment = page.select_one(".moment")
    return moment and moment["data-moment"]


def skip_form(party):
    return party.host.stage().form("Skip")


def time_left(party):
    return party.host.stage().select_one("#scene .timer").text


def test_every_screen_shows_it_over_the_phase_that_follows_until_it_ends_by_itself(party, clock):
    def screens():
        return {(showing(each), each.phase) for each in (tv(party), *(p.stage() for p in party))}

    assert screens() == {("round.guessed", "reveal")}
    clock.advance(seconds=10)
    assert screens() == {(None, "reveal")}


@pytest.mark.both_engines
def test_it_survives_a_restart_with_its_place_in_time(party, make_app, clock):
    before = tv(party).select_one(".moment")
    clock.advance(seconds=2)
    party.restart(make_app(moments=True))
    assert tv(party).select_one(".moment") == before


def test_a_move_is_accepted_and_neither_ends_it_nor_loses_time_to_it(party, clock):
    party.host.move("next")
    assert (showing(tv(party)), tv(party).phase) == ("round.guessed", "asking")
    clock.advance(seconds=5)
    assert (showing(tv(party)), time_left(party)) == (None, "1:00")


def test_a_skip_gains_no_time(party, clock):
    party.host.move("next")
    clock.advance(seconds=1)
    party.host.submit(skip_form(party), htmx=True)
    assert (showing(tv(party)), time_left(party)) == (None, "1:00")


def test_only_the_host_can_skip(party):
    assert party["Cy"].stage().form("Skip") is None
    party["Cy"].post(f"{party.url}/moves", htmx=True, **fields_of(skip_form(party)))
    assert showing(tv(party))
    assert party.host.post(f"{party.url}/moves", htmx=True, move="continue").status == 200
    assert not showing(tv(party))


def test_a_late_skip_is_no_error_and_is_never_taken_for_the_games_own_continue(party, clock):
    skip = skip_form(party)
    party.seat_without_phone("Di")
    while not party.host.stage().select("#scene [name=move][value=continue]"):
        clock.advance(seconds=10)
        party.host.move("skip" if party.host.stage().phase == "asking" else "next")
    before = party.host.stage().token
    assert party.host.submit(skip, htmx=True).status == 200
    assert party.host.stage().token == before


def test_an_undo_ends_it_and_starts_none(party):
    party.host.move("undo")
    assert (showing(tv(party)), tv(party).phase, time_left(party)) == (None, "asking", "1:00")


def test_moments_never_pile_up_past_ten_seconds(party, clock):
    while party.host.stage().phase != "finished":
        party.host.move("next")
        next(each for each in party if each.stage().moves("right")).move("right")
    assert showing(tv(party)) == "round.guessed"
    clock.advance(seconds=5)
    assert showing(tv(party)) == "win"
    clock.advance(seconds=5)
    assert not showing(tv(party))


def test_no_line_repeats_until_all_are_used_even_in_the_next_match(party, clock):
    lines = [tv(party).select_one(".moment-remark").text]
    for number in range(2, 7):
        party.host.post(f"{party.url}/abandon", match=number - 1)
        party.start("whoami", first_owl=party.player_id("Ben"))
        party.host.move("right")
        lines.append(tv(party).select_one(".moment-remark").text)
    assert len(set(lines[:5])) == 5
    assert lines[5] == lines[0]


def test_a_page_without_scripts_reloads_as_it_ends(party, clock):
    clock.advance(seconds=3)
    assert party.host.get(party.url).select_one("[http-equiv=refresh]")["content"].startswith("2;")


@pytest.mark.parametrize(
    ("choice", "speakers"), [("On the TV", ["TV"]), ("On this device", ["Ana"]), ("No sound", [])]
)
def test_the_host_is_asked_once_where_the_sound_plays(party, choice, speakers):
    party.host.post(f"{party.url}/abandon", match=1)
    assert party["Ben"].stage().form(choice) is None
    party.host.tap(choice)
    screens = {"TV": tv(party), **{each.name: each.stage() for each in party}}
    assert [name for name, page in screens.items() if page.select("#speaker")] == speakers
    party.next_evening()
    assert party.host.stage().form(choice) is None


def test_only_the_browser_that_was_chosen_plays(party):
    laptop, phone = party.host, party.host.copy()
    with phone.client.session_transaction() as session:
        session["csrf_token"] = "another browser's"
    for chosen, other in ((laptop, phone), (phone, laptop)):
        chosen.tap("On this device")
        assert [bool(each.stage().select("#speaker")) for each in (chosen, other)] == [True, False]
        assert "another of your devices" in other.stage().words


def test_the_tv_plays_until_a_new_host_has_chosen_a_device_of_their_own(party):
    party.host.tap("On this device")
    party.host.tap("Hand over and leave")
    assert [bool(each.select("#speaker")) for each in (tv(party), party["Ben"].stage())] == [
        True,
        False,
    ]


def test_it_does_not_come_back_when_the_clock_is_set_back(party, clock):
    clock.advance(seconds=10)
    clock.advance(hours=-1)
    assert not showing(tv(party))
