"""Two games that differ only in what a viewer may not know give that viewer the same bytes."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import pytest
from msgspec.structs import replace

from partynight.evenings.snapshot import Snapshot
from partynight.games.werewolf import rules as werewolf
from tests.games.werewolf.village import classic, narrated
from tests.phones import HTMX, Party

CSRF_TOKEN = re.compile(rb'name="csrf_token"[^>]*>')


def fetched(phone, paths):
    answers = {}
    for path in paths:
        response = phone.client.get(path, headers=HTMX if path.endswith("/stage") else {})
        assert response.status_code == 200, path
        headers = [header for header in response.headers if header[0] != "Date"]
        answers[phone.name, path] = (headers, CSRF_TOKEN.sub(b"", response.data))
    return answers


def records(party):
    group = party.group
    return [f"{party.url}/history", f"{group}/scores", f"{group}/standings.csv"]


def all_shown_to(party, viewers):
    """Every page of the evening for each viewer, and the TV's."""
    pages = ["/", party.group, party.url, f"{party.url}/stage", f"{party.url}/table"]
    tv = party.tv_url
    shown = fetched(party.new_phone("TV"), [tv, f"{tv}/stage"])
    for name in viewers:
        shown |= fetched(party[name], pages + records(party))
    return shown


def differences(game, viewers, one_way, another):
    """Play on from here in two ways, and list the pages that tell them apart."""
    state, time, shown = game.state, game.clock.time, []
    for play in (one_way, another):
        game.state, game.clock.time = state, time
        play()
        shown.append(all_shown_to(game.party, viewers))
    return [page for page in shown[0] if shown[0][page] != shown[1][page]]


def swap_cards(game, one, other):
    state, one, other = game.state, game.seats[one], game.seats[other]
    cards = state.cards | {one: state.cards[other], other: state.cards[one]}
    game.state = replace(state, cards=cards)


def after_a_swap(game, viewers, one, other):
    return differences(game, viewers, lambda: None, lambda: swap_cards(game, one, other))


def test_nobody_can_tell_who_holds_the_other_cards(party, clock):
    game = classic(party, clock)
    party.join("Zed")
    assert after_a_swap(game, ["Ed", "Zed"], "Ben", "Hal") == []
    game.moderate("start_night")
    assert after_a_swap(game, ["Ben"], "Di", "Hal") == []
    game.moderated_night(victim="Ed", looked_at="Gus")
    assert after_a_swap(game, ["Di", "Ed"], "Ben", "Hal") == []


def test_nobody_can_tell_how_far_the_script_has_got(party, clock):
    game = classic(party, clock)
    game.moderate("start_night")

    def point_twice_and_undo():
        game.moderate("point", "Ed")
        game.moderate("point", "Ben")
        game.moderate("undo")

    assert differences(game, ["Ben", "Di", "Ed"], lambda: None, point_twice_and_undo) == []


def test_the_host_cannot_tell_who_has_picked_or_whom(party, clock):
    game = narrated(party, clock)
    game.move("Ana", "start_night")

    def others_pick():
        game.move("Ben", "pick", "Ana")
        game.move("Di", "pick", "Ben")

    assert differences(game, ["Ana"], lambda: None, others_pick) == []


def test_nobody_can_tell_a_rescue_from_a_pack_that_stayed_home(party, clock):
    game = narrated(party, clock, people=8, role_set="house_calls")
    game.stack_deck(Ana="villager", Ben="werewolf", Cy="doctor", Di="mystic")
    game.move("Ana", "start_night")

    def rescue():
        game.narrated_night(Ben="Ana", Cy="Ana")

    assert differences(game, ["Ana", "Di"], game.narrated_night, rescue) == []


def test_a_hidden_ballot_shows_who_has_voted_but_not_for_whom(party, clock):
    game = narrated(party, clock)
    game.state = replace(game.state, role_set=replace(game.state.role_set, open_votes=False))
    game.move("Ana", "start_night")
    game.narrated_night()
    votes = (lambda: game.move("Cy", "vote", "Ben"), lambda: game.move("Cy", "vote", "Ana"))
    assert differences(game, ["Ana"], *votes) == []


def test_the_comparison_catches_a_planted_leak(party, clock, monkeypatch):
    game = narrated(party, clock)
    honest_view = werewolf.view

    def werewolves_first(state, viewer):
        view = honest_view(state, viewer)
        players = sorted(view.players, key=lambda player: player.seat not in state.pack)
        return replace(view, players=tuple(players))

    monkeypatch.setattr(werewolf, "view", werewolves_first)
    leaks = after_a_swap(game, ["Ana"], "Ben", "Cy")
    assert {("Ana", f"{party.url}/stage"), ("TV", party.tv_url)} <= set(leaks)


def test_scores_history_and_csv_stand_still_between_the_deal_and_the_end(party, clock):
    game = narrated(party, clock)
    at_the_deal = fetched(party.host, records(party))
    game.move("Ana", "start_night")
    game.narrated_night(Ben="Ed", Di="Ben")
    game.all_vote_for("Ben")
    assert fetched(party.host, records(party)) == at_the_deal
    game.wait(10)
    assert not any(
        at_the_deal[page] == now for page, now in fetched(party.host, records(party)).items()
    )


@pytest.mark.parametrize("viewer", ["Cy", "TV"])
def test_a_secret_move_ends_nobody_elses_held_poll(make_app, clock, monkeypatch, viewer):
    party = Party(make_app(hold=60))
    game = narrated(party, clock)
    game.move("Ana", "start_night")
    phone = party.new_phone() if viewer == "TV" else party[viewer]
    poll = f"{party.tv_url if viewer == 'TV' else party.url}/stage"
    seen = phone.get(poll).token

    # A held poll asks when to wake only once it has found that nothing changed.
    settled, next_change = Semaphore(0), Snapshot.next_change
    monkeypatch.setattr(
        Snapshot, "next_change", lambda *args: settled.release() or next_change(*args)
    )

    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(phone.get, f"{poll}?seen={seen}")
        assert settled.acquire(timeout=20)
        game.move("Ben", "pick", "Cy")
        assert settled.acquire(timeout=20)
        assert not held.done()
        game.move("Ana", "pause")
        assert "The game is paused" in held.result().words
