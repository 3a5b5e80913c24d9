"""Counting votes. A state keeps them as a dict, and its game says what a result leads to."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from partynight.engine.protocol import SeatId

# Each voter's choice: a seat, or any other word that the game offers.
Votes = dict[SeatId, str]


class Tally(Struct, frozen=True):
    choice: str
    voters: tuple[SeatId, ...]


def leaders(votes: Votes, places: int) -> set[str]:
    """The choices in the top `places`, and any tied with them. They go to a runoff."""
    counts = Counter(votes.values())
    fewest = min((count for _, count in counts.most_common(places)), default=0)
    return {choice for choice, count in counts.items() if count >= fewest}


def elected(votes: Votes, places: int) -> set[str]:
    """The choices that are in the top `places` however a tie is broken."""
    top = leaders(votes, places)
    if len(top) <= places:
        return top
    counts = Counter(votes.values())
    tied_at = min(counts[choice] for choice in top)
    return {choice for choice in top if counts[choice] > tied_at}


def without_leavers(votes: Votes, gone: set[SeatId]) -> Votes:
    """Void the votes by and for those who have gone."""
    return {voter: choice for voter, choice in votes.items() if gone.isdisjoint((voter, choice))}


def tallies(votes: Votes, shown: Sequence[SeatId], choices: Sequence[str]) -> tuple[Tally, ...]:
    """Who chose what, among the `shown` voters. Its order tells nothing of who voted first."""
    voters: dict[str, list[SeatId]] = {choice: [] for choice in choices}
    for voter in shown:
        voters[votes[voter]].append(voter)
    return tuple(Tally(choice, tuple(by)) for choice, by in voters.items() if by)
