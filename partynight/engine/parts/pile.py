"""The party pile: cards that the players make in secret, in place of a deck.

A game keeps a `Pile` in its state, and is in the phase "pile" while that is open. The app draws
that phase's screens from the view's `pile`.

Its moves don't change a game's `step`, so that nobody's tap goes stale while others make cards.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from partynight.common.limits import CARD_TEXT_LENGTH
from partynight.common.spelling import as_spoken, unmarked
from partynight.common.text import card_key, tidy
from partynight.engine.parts.cards import ANY_TABLE, Credit, assign, credited, distinct
from partynight.engine.protocol import IllegalMove, MatchCard, Move, OpenMove, SeatId, Table

# Far more than anyone needs. It only keeps the state small.
MOST_CARDS_PER_TURN = 20
# The game passes these to `Pile.after`. It handles "begin" itself, with `Pile.close`.
PILE_MOVES = ("add_card", "remove_card", "done", "not_done")


class NotACard(IllegalMove):
    """It has neither a word nor a drawing, or its text is too long."""


class OwnWord(IllegalMove):
    """This seat has already put the word on the pile."""


@dataclass
class TooManyCards(IllegalMove):
    limit: int


class Contribution(Struct, frozen=True):
    """A card that someone put on the pile."""

    seat: SeatId
    card: MatchCard
    # Made on a borrowed phone, so never shown again before play.
    sealed: bool


class MadeCard(Struct, frozen=True):
    """A card as its maker is shown it."""

    key: str
    text: str
    picture: str | None


class CardCount(Struct, frozen=True):
    seat: SeatId
    cards: int
    done: bool


class Need(Struct, frozen=True, kw_only=True):
    """What a game needs before it can begin."""

    players: int = 1
    # In all, `cards` and `per_player` more for each player.
    cards: int = 0
    per_player: int = 0
    # How many cards each player must be able to get that they didn't make.
    from_others: int = 0

    def total(self, table: Table) -> int:
        return self.cards + max(self.per_player, self.from_others) * len(table.players)

    @property
    def most_each(self) -> int:
        return max(MOST_CARDS_PER_TURN * max(self.per_player, self.from_others, 1), self.cards)


class PileView(Struct, frozen=True, kw_only=True):
    mine: tuple[MadeCard, ...]
    counts: tuple[CardCount, ...]
    needed: int
    # The host tried to begin, and duplicates left the pile short.
    fell_short: bool
    enough_players: bool
    can_begin: bool
    never_own: bool


class Pile(Struct, frozen=True, omit_defaults=True):
    """`Pile()` is no pile at all: it has no cards, no view and no moves."""

    need: Need | None = None
    table: Table = ANY_TABLE
    is_open: bool = False
    contributions: tuple[Contribution, ...] = ()
    # Who has said that they have made all their cards.
    done: tuple[SeatId, ...] = ()
    # Kept but not played, since they came after the start or their maker left.
    set_aside: tuple[MatchCard, ...] = ()
    # How many more cards the game asked for when the host last tried to begin.
    shortfall: int = 0

    @classmethod
    def opened(cls, table: Table, need: Need) -> Self:
        return cls(need=need, table=table, is_open=True)

    @property
    def counts(self) -> Counter[SeatId]:
        return Counter(each.seat for each in self.contributions)

    @property
    def credits(self) -> set[Credit]:
        return {(each.seat, each.card.key) for each in self.contributions}

    @property
    def cards(self) -> tuple[MatchCard, ...]:
        return (*(each.card for each in self.contributions), *self.set_aside)

    def view(self, viewer: SeatId | None) -> PileView | None:
        """Their own cards, and how many the others have made. None unless the pile is open."""
        if not self.is_open:
            return None
        counts, needed = self.counts, self._cards_needed()
        makers = (seat.id for seat in self.table.seats if seat.playing or counts[seat.id])
        enough_players = len(self.table.players) >= self._need.players
        return PileView(
            mine=self._shown_to(viewer),
            counts=tuple(CardCount(seat, counts[seat], seat in self.done) for seat in makers),
            needed=needed,
            fell_short=self.shortfall > 0,
            enough_players=enough_players,
            can_begin=enough_players and not needed,
            never_own=self._need.from_others > 0,
        )

    def moves(self, seat: SeatId | None) -> tuple[OpenMove, ...]:
        """A closed pile still takes a card, so that a drawing that the start overtook is kept."""
        return tuple(self._moves(seat)) if seat in self._seated else ()

    def after(self, seat: SeatId, move: Move) -> Self:
        """Make one of `PILE_MOVES`, which `moves` has offered."""
        if not self.is_open:
            return self._with_late_card(seat, _card_in(move, seat))
        if move.name == "add_card":
            sealed = seat not in self.table.phones
            return self._with_card(Contribution(seat, _card_in(move, seat), sealed))
        if move.name == "remove_card":
            taken = (seat, move.targets[0], False)
            kept = (c for c in self.contributions if (c.seat, c.card.key, c.sealed) != taken)
            return replace(self, contributions=tuple(kept))
        return self._with_done(seat, move.name == "done")

    def reseated(self, table: Table) -> Self:
        """Follow a change at the table. Those who come back are still their cards' makers."""
        if self.need is None:
            return self
        returned = table.returned
        contributions = (
            replace(
                each, seat=returned.get(each.seat, each.seat), card=credited(each.card, returned)
            )
            for each in self.contributions
        )
        shortfall = self.shortfall if set(table.players) == set(self.table.players) else 0
        pile = replace(self, table=table, contributions=tuple(contributions), shortfall=shortfall)
        return pile._without_leavers() if self.is_open else pile

    def close(self) -> tuple[Self, list[MatchCard]]:
        """The closed pile and its cards. If repeats leave too few, it stays open and gives none.

        Each word becomes one card, and a drawing beats a bare word. All who wrote a word are then
        its makers, so none of them gets it.
        """
        keys = {_as_spoken(each.card): each.card.key for each in self.contributions}
        merged = tuple(
            replace(each, card=replace(each.card, key=keys[_as_spoken(each.card)]))
            for each in self.contributions
        )
        closed = replace(self, contributions=merged, is_open=False)
        cards = distinct(sorted((each.card for each in merged), key=lambda card: not card.picture))
        turns = self.table.players * self._need.from_others
        unserved = len(turns) - len(assign(turns, cards, closed.credits))
        if shortfall := max(self._need.total(self.table) - len(cards), unserved):
            return replace(self, shortfall=shortfall), []
        return closed, cards

    def as_deck(self) -> tuple[MatchCard, ...]:
        """Every drawing, and once each word that has none."""
        illustrated = {_subject(card) for card in self.cards if card.picture}
        first_copies: dict[tuple[str, str | None], MatchCard] = {}
        for card in self.cards:
            if card.picture or _subject(card) not in illustrated:
                first_copies.setdefault((_subject(card), card.picture), card)
        return tuple(first_copies.values())

    @property
    def _need(self) -> Need:
        return self.need or Need()

    @property
    def _seated(self) -> set[SeatId]:
        return {seat.id for seat in self.table.seats}

    def _shown_to(self, seat: SeatId | None) -> tuple[MadeCard, ...]:
        own = (each.card for each in self.contributions if each.seat == seat and not each.sealed)
        return tuple(MadeCard(card.key, card.text, card.picture) for card in own)

    def _moves(self, seat: SeatId | None) -> Iterator[OpenMove]:
        view = self.view(seat)
        if view and view.can_begin and seat == self.table.host:
            yield OpenMove("begin")
        yield OpenMove("add_card", takes_text=True, takes_picture=True)
        if view and view.mine:
            yield OpenMove("remove_card", (tuple(card.key for card in view.mine),))
        if view:
            yield OpenMove("not_done" if seat in self.done else "done")

    def _cards_needed(self) -> int:
        """The fewest further cards that could be enough, judged by the counts alone.

        Looking at the cards themselves would give them away: if adding "Cat" didn't bring this
        number down, someone else wrote "Cat". So only `close` finds out about duplicates.
        """
        need, made = self._need, self.counts
        from_others = (need.from_others - made.total() + made[seat] for seat in self.table.players)
        return max(self.shortfall, need.total(self.table) - made.total(), *from_others)

    def _without_leavers(self) -> Self:
        """Set aside the cards of those who go before the start: nobody else could remove them."""
        seated = self._seated
        left_behind = (each.card for each in self.contributions if each.seat not in seated)
        return replace(
            self,
            contributions=tuple(each for each in self.contributions if each.seat in seated),
            set_aside=(*self.set_aside, *left_behind),
        )

    def _with_late_card(self, seat: SeatId, card: MatchCard) -> Self:
        if card in self.set_aside:
            return self
        self._require_room(seat)
        return replace(self, set_aside=(*self.set_aside, card))

    def _with_card(self, added: Contribution) -> Self:
        """Add a card. A repeat is refused only if its maker sees it, or that would give it away."""
        own = self._shown_to(added.seat)
        if any(card.key == added.card.key for card in own):
            return self
        if _subject(added.card) in map(_subject, own):
            raise OwnWord
        self._require_room(added.seat)
        return replace(
            self._with_done(added.seat, False),
            contributions=(*self.contributions, added),
            shortfall=max(self.shortfall - 1, 0),
        )

    def _with_done(self, seat: SeatId, is_done: bool) -> Self:
        others = tuple(each for each in self.done if each != seat)
        return replace(self, done=(*others, seat) if is_done else others)

    def _require_room(self, seat: SeatId) -> None:
        limit = self._need.most_each
        if self.counts[seat] + sum(card.artist_seat == seat for card in self.set_aside) >= limit:
            raise TooManyCards(limit)


def _card_in(move: Move, seat: SeatId) -> MatchCard:
    """The move's card. It counts as unseen, so a group's history never forces it on its maker."""
    text = tidy(move.typed.get("text", ""))
    if not (text or move.picture) or len(text) > CARD_TEXT_LENGTH:
        raise NotACard
    return MatchCard(card_key(text, move.picture), text, move.picture, move.artist, seat)


def _subject(card: MatchCard | MadeCard) -> str:
    """What has to be guessed: the word, with or without a drawing."""
    return unmarked(card.text) or card.key


def _as_spoken(card: MatchCard) -> str:
    return as_spoken(card.text) or card.key
