"""Cards that were dealt from a real pack. The Moderator says who has each, one card at a time.

Whoever is left has a Villager. The app's own deal stands until the Moderator confirms.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.werewolf.rules import changes, seating
from partynight.games.werewolf.rules.abilities import Role
from partynight.games.werewolf.rules.roles import VILLAGER
from partynight.games.werewolf.rules.state import NOBODY, State, without


class Progress(Struct, frozen=True):
    entered: tuple[tuple[str, Role], ...]  # each with its holder, or NOBODY for a spare card
    asking: Role | None
    total: int


def progress(state: State) -> Progress:
    answers = state.real_cards or ()
    roles = [state.role_set.cards[place].role for place in _to_enter(state)]
    is_done = len(answers) == len(roles) or not without(state.players, *answers)
    entered = tuple(zip(answers, roles, strict=False))
    return Progress(entered, None if is_done else roles[len(answers)], len(roles))


def moves(state: State) -> Iterator[OpenMove]:
    answers, asking = state.real_cards or (), progress(state).asking
    if asking is None:
        yield OpenMove("confirm_cards")
        return
    spares = answers.count(NOBODY)
    # A Werewolf is always dealt, and the pack's cards are asked for first.
    is_last_werewolf = len(answers) == spares == state.role_set.werewolves - 1
    may_be_spare = spares < state.role_set.spare_cards and not is_last_werewolf
    holders = without(state.players, *answers)
    yield OpenMove("has_card", ((*holders, NOBODY) if may_be_spare else holders,))


def begin(state: State) -> State:
    return replace(state.next_scene(), real_cards=())


def enter(state: State, holder: SeatId) -> State:
    return replace(state.next_cue(), real_cards=(*(state.real_cards or ()), holder))


def confirm(state: State, now: datetime) -> State:
    """Replace the app's deal, and all that it told anyone."""
    places = range(len(state.role_set.cards))
    villager = next((place for place in places if _is_filler(state, place)), 0)
    entered = dict(zip(state.real_cards or (), _to_enter(state), strict=False))
    cards = {seat: entered.get(seat, villager) for seat in state.players}
    deck = Counter((*state.cards.values(), *state.spare))
    state = replace(
        state.next_scene(),
        cards=cards,
        spare=tuple((deck - Counter(cards.values())).elements()),
        real_cards=None,
        seen=state.players,
        facts=(),
        checkpoints=(),
    )
    return seating.check_again(changes.introduce(state.with_event("real_pack")), now)


def _to_enter(state: State) -> list[int]:
    """Each card's position in the set, but for the Villagers."""
    cards = sorted(enumerate(state.role_set.cards), key=lambda each: not each[1].role.hunts)
    return [at for at, each in cards for _ in range(each.count) if not _is_filler(state, at)]


def _is_filler(state: State, place: int) -> bool:
    return state.role_set.cards[place].role == VILLAGER
