"""The party pile: cards that the players make in secret, in place of a deck."""

from collections import Counter
from datetime import datetime
from random import Random

from msgspec.structs import replace

from partynight.games.protocol import IllegalMove, SeatId
from partynight.games.whoami import dealing, rounds
from partynight.games.whoami.cards import Card, distinct
from partynight.games.whoami.state import Contribution, State
from partynight.games.whoami.turns import turns_due

# Far more than anyone needs. It only keeps the state small.
MOST_CARDS_PER_TURN = 20


class PileClosed(IllegalMove):
    """No party pile is taking cards from this seat."""


class TooManyCards(IllegalMove):
    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit


def add_card(state: State, seat: SeatId, card: Card) -> State:
    """Add a card. The step stays the same, so the host's "begin" doesn't go stale."""
    _require_open_pile(state, seat)
    if any(each.key == card.key for each in own_cards(state, seat)):
        return state
    limit = MOST_CARDS_PER_TURN * state.options.turns
    if counts(state)[seat] >= limit:
        raise TooManyCards(limit)
    # All of a pile is one tier, so that its history never forces a card on its maker.
    card = replace(card, artist_seat=seat, times_seen=0)
    added = Contribution(seat, card, sealed=seat not in state.table.phones)
    return replace(state, pile=(*state.pile, added), shortfall=max(state.shortfall - 1, 0))


def remove_card(state: State, seat: SeatId, key: str) -> State:
    """Take back one of the cards that `seat` is shown. Any other key changes nothing."""
    _require_open_pile(state, seat)
    kept = (each for each in state.pile if each.sealed or (each.seat, each.card.key) != (seat, key))
    return replace(state, pile=tuple(kept))


def _require_open_pile(state: State, seat: SeatId) -> None:
    if state.phase != "pile" or seat not in state.seated:
        raise PileClosed


def own_cards(state: State, seat: SeatId | None) -> list[Card]:
    return [each.card for each in state.pile if each.seat == seat and not each.sealed]


def counts(state: State) -> Counter[SeatId]:
    return Counter(each.seat for each in state.pile)


def cards_needed(state: State) -> int:
    """The fewest further cards that could serve every turn, judged by the counts alone.

    Looking at the cards themselves would give them away: if adding "Cat" didn't bring this
    number down, someone else wrote "Cat". So only `begin` finds out about duplicates.
    """
    turns, made, total = state.options.turns, counts(state), len(state.pile)
    overall = turns * len(state.circle) - total
    from_others = (turns - (total - made[seat]) for seat in state.circle)
    return max(state.shortfall, overall, *from_others)


def can_begin(state: State) -> bool:
    return state.has_quorum and cards_needed(state) == 0


def begin(state: State, now: datetime, rng: Random) -> State:
    """Start the first round if every turn can have a card, and otherwise ask for more."""
    cards = distinct(each.card for each in state.pile)
    stocked = replace(state, stock=tuple(rng.sample(cards, len(cards))))
    if shortfall := len(turns_due(stocked)) - len(dealing.next_owls(stocked)):
        return replace(state, shortfall=shortfall)
    return rounds.start_round(stocked, now)


def follow_table(state: State, players_before: tuple[SeatId, ...]) -> State:
    """Whoever goes before the start takes their cards along: nobody else could remove them."""
    pile = tuple(each for each in state.pile if each.seat in state.seated)
    same_players = set(players_before) == set(state.circle)
    return replace(state, pile=pile, shortfall=state.shortfall if same_players else 0)


def party_cards(state: State) -> tuple[Card, ...]:
    """The whole pile, to be saved as a deck. It is secret, so empty, until the game is over."""
    if state.phase != "finished":
        return ()
    return tuple(distinct(each.card for each in state.pile))
