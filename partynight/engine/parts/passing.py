"""Passing one phone to people who have none, so that each can look at a secret."""

from collections.abc import Collection, Iterator, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from partynight.engine.protocol import Move, OpenMove, SeatId, Table


def sharing_order(table: Table, players: Collection[SeatId]) -> tuple[SeatId, ...]:
    """Those of the players who use the host's phone, round the table from the host's seat.

    If anyone does, the host does too, and last, so that the phone ends with its owner.
    """
    seats = [seat.id for seat in table.seats]
    after_host = seats.index(table.host) + 1 if table.host in seats else 0
    in_turn = [seat for seat in seats[after_host:] + seats[:after_host] if seat in players]
    borrowers = tuple(seat for seat in in_turn if seat not in table.phones)
    return (*borrowers, table.host) if borrowers and table.host in players else borrowers


class PassesPhone(Struct, frozen=True, kw_only=True):
    """The base of a state in which a phone is lent. Its moves are all made on that phone."""

    # Counts the steps that only the lent phone follows. It belongs in that phone's `step`.
    cue: int = 0
    holder: SeatId | None = None
    # The holder has looked, and the phone is on its way back.
    passing_back: bool = False
    # Former lenders whose phone has yet to come back. It offers only "take_back".
    still_lent: tuple[SeatId, ...] = ()

    @property
    def looking(self) -> SeatId | None:
        """Whose secret the phone shows. While it has a holder, it must show no other."""
        return None if self.passing_back else self.holder

    def passing_moves(self, borrowers: tuple[SeatId, ...]) -> Iterator[OpenMove]:
        """What the lender's phone offers. The game handles "seen", and then calls `pass_on`."""
        if self.looking:
            yield OpenMove("seen")
        if self.holder:
            yield OpenMove("take_back", takes_text=True)
        elif borrowers:
            yield OpenMove("hand_over", (borrowers,))

    def pass_phone(self, lender: SeatId, move: Move) -> Self:
        """Make "hand_over" or "take_back". The borrower's own "Not now" is marked "lent"."""
        if lender in self.still_lent:
            return replace(self, still_lent=tuple(s for s in self.still_lent if s != lender))
        if move.name == "hand_over":
            return self.handed_to(move.targets[0])
        return self.put_down(lender) if "lent" in move.typed else self.handed_to(None)

    def next_holder(self, waiting: Sequence[SeatId]) -> SeatId | None:
        """Who gets the phone after its holder, of those who have yet to have their turn."""
        return next((seat for seat in waiting if seat != self.holder), None)

    def pass_on(self, lender: SeatId, waiting: Sequence[SeatId]) -> Self:
        """End the holder's turn. The next one's cover comes at once, with no screen between."""
        following = self.next_holder(waiting)
        return self.handed_to(following) if following else self.put_down(lender)

    def with_new_lender(self, former: SeatId) -> Self:
        """A phone that is out when its owner stops lending shows nothing until it is back."""
        lent = () if self.holder in (None, former) else (former,)
        return replace(self.handed_to(None), still_lent=(*self.still_lent, *lent))

    def put_down(self, lender: SeatId | None) -> Self:
        """Hide the secret. The phone shows nothing else until the lender has it again."""
        if self.holder == lender:
            return self.handed_to(None)
        return replace(self.next_cue(), passing_back=True)

    def handed_to(self, holder: SeatId | None) -> Self:
        return replace(self.next_cue(), holder=holder, passing_back=False)

    def next_cue(self) -> Self:
        return replace(self, cue=self.cue + 1)
