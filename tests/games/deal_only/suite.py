"""What Deal only adds to the suite for all games."""

from msgspec.structs import replace

from tests.games.suite.additions import Additions
from tests.games.suite.twelve import ARABIC, LONG


def twin(state, viewer, rng):
    """Until the cards go up, a phone knows its own card and the one that it has been handed."""
    if state.phase != "deal":
        return state
    known = (viewer, state.looking if viewer == state.host else None)
    places = range(len(state.role_set.cards))
    others = {seat: rng.choice(places) for seat in state.cards if seat not in known}
    return replace(state, cards=state.cards | others)


def passing_the_phone(party, clock):
    party.host.post(f"{party.url}/seats/{party.seat_id(LONG)}/no-phone")
    party.start("deal_only")
    yield "card", party["Ben"]
    yield "pass around", party.host
    yield "deal", None
    party.host.move("hand_over", party.seat_id(LONG))
    yield "handed", party.host
    party.host.move("seen")
    party.host.move("seen")
    party.host.move("hand_over", party.seat_id(LONG))
    party.host.move("seen")
    yield "pass back", party.host
    party.host.move("take_back")
    party.host.move("turn_up")
    for name in (LONG, ARABIC):
        party.host.move("mark", party.seat_id(name))
    yield "marking", party.host
    party.host.move("record")
    yield "end", party.host
    yield "end", None


ADDITIONS = Additions(twin=twin, tours=(passing_the_phone,))
