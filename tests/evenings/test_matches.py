import pytest

from tests.games.whoami.rounds import owl_of, play_game, play_round, referee_of
from tests.phones import at_once


def plays(party):
    rows = party.host.get(f"{party.group}/standings.csv").response.text.splitlines()[1:]
    return [int(row.split(",")[3]) for row in rows]


def dice(phone):
    return int(phone.stage().select_one("[data-dice]")["data-dice"])


def test_two_starts_at_once_make_one_deal(party):
    host = party.fill(3).host
    answers = at_once(
        lambda phone: phone.post(f"{party.url}/games", htmx=True, game="whoami").status,
        [host, host.copy()],
    )
    assert sorted(answers) == [200, 409]


def test_a_start_form_resent_after_its_game_deals_nothing(party):
    form = party.fill(2).host.stage().form("Play Who Am I?")
    party.host.submit(form)
    play_round(party)
    play_round(party)
    assert party.host.submit(form).phase == "finished"


def test_only_the_host_starts_a_game(party):
    assert party.fill(2)["Ben"].post(f"{party.url}/games", game="whoami").status == 403


def test_an_unknown_game_is_refused(party):
    assert "doesn't know that game" in party.host.post(f"{party.url}/games", game="chess").words


def test_referees_who_tap_together_give_one_answer(party):
    party.fill(6).start("whoami")
    taps = [(phone, form) for phone in party for form in phone.stage().moves("no")]
    answers = at_once(lambda tap: tap[0].submit(tap[1], htmx=True).status, taps)
    assert sorted(answers) == [200, 409, 409, 409, 409]
    assert dice(party.host) == 9


def test_two_last_moves_make_one_result(party):
    party.fill(3).start("whoami")
    play_round(party)
    play_round(party)
    party.host.move("next")
    taps = [(phone, form) for phone in party for form in phone.stage().moves("right")]
    answers = at_once(lambda tap: tap[0].submit(tap[1], htmx=True).status, taps)
    assert sorted(answers) == [200, 409]
    assert plays(party) == [1, 1, 1]


def test_a_page_from_the_last_match_does_not_fit_the_next(party):
    owl = party.fill(2).player_id("Ana")
    party.start("whoami", first_owl=owl)
    stale = party["Ben"].stage().moves("no")[0]
    party.host.post(f"{party.url}/abandon", match=1)
    party.start("whoami", first_owl=owl)
    assert "already moved on" in party["Ben"].submit(stale, htmx=True).words
    assert dice(party.host) == 10


def test_without_javascript_a_move_posts_and_redirects(party):
    party.fill(2).start("whoami")
    page = referee_of(party).tap("No")
    assert (page.path, page.select_one("[data-dice]")["data-dice"]) == (party.url, "9")


def test_the_owl_cannot_answer_their_own_question(party):
    party.fill(2).start("whoami")
    form, owl = referee_of(party).stage().moves("right")[0], owl_of(party)
    assert "can't do that right now" in owl.submit(form, htmx=True, csrf_token=owl.csrf).words


def test_undoing_the_finish_withdraws_the_result(party):
    play_game(party.fill(2), misses=[0, 0])
    party.host.move("undo")
    assert plays(party) == []
    play_round(party, misses=1)
    assert plays(party) == [1, 1]


def test_the_next_match_ends_the_chance_to_undo(party):
    play_game(party.fill(2), misses=[0, 0])
    undo = party.host.stage().moves("undo")[0]
    party.host.tap("Play again")
    assert party.host.submit(undo, htmx=True).status == 409
    assert plays(party) == [1, 1]


def test_an_abandoned_game_scores_nothing(party):
    party.fill(2).start("whoami")
    play_round(party)
    party.host.tap("Abandon this game, with no scores", on=f"{party.url}/table")
    assert party["Ben"].stage().phase == "lobby"
    assert plays(party) == []


def test_a_rematch_keeps_the_options_and_changing_one_keeps_the_rest(party):
    play_game(party.fill(2), misses=[0, 0], dice=4)
    party.host.tap("Deal", on=f"{party.url}/games/whoami", seconds=60)
    assert dice(party.host) == 4
    play_round(party)
    play_round(party)
    page = party.host.tap("Play again")
    assert (dice(party.host), page.select_one(".timer").text) == (4, "1:00")


@pytest.mark.parametrize(("late", "phase"), [(30, "reveal"), (31, "asking")])
def test_a_deadline_long_past_restarts_the_timer(party, clock, late, phase):
    party.fill(2).start("whoami", seconds=60)
    clock.advance(seconds=60 + late)
    assert party.host.stage().phase == phase


def test_a_move_after_the_deadline_comes_too_late(party, clock):
    party.fill(2).start("whoami", seconds=60)
    referee = referee_of(party)
    form = referee.stage().moves("right")[0]
    clock.advance(seconds=61)
    assert referee.submit(form, htmx=True).status == 409
    assert "ran out of time" in referee.stage().words
