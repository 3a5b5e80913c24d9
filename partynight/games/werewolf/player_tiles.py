"""What each player's tile shows. A vote changes two of them, and the rest aren't drawn again."""

from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct

from partynight.engine.protocol import OpenMove, SeatId
from partynight.games.werewolf.rules.visibility import ShownPlayer, View
from partynight.groups.looks import Person

Progress = Literal["yet_to_look", "ready", "yet_to_vote", "voted", "has_no_vote"]


class PlayerTile(Struct, frozen=True):
    player: ShownPlayer
    person: Person
    can_be_tapped: bool
    is_chosen: bool
    progress: Progress | None
    # Where the viewer may see this player's vote: a person, or "nobody".
    voted_for: Person | str | None
    votes: int
    has_majority: bool
    is_sheriff: bool
    has_won: bool


def tiles(
    view: View,
    people: dict[SeatId, Person],
    offer: OpenMove | None,
    chosen: Collection[str | None],
) -> Iterator[PlayerTile]:
    tallies = view.ballot.tallies if view.ballot else ()
    voted_for = {
        by: people.get(tally.choice, tally.choice) for tally in tallies for by in tally.voters
    }
    votes = dict(view.ballot.totals if view.ballot else ())
    for player in view.players:
        seat = player.seat
        yield PlayerTile(
            player=player,
            person=people[seat],
            can_be_tapped=offer is not None and seat in offer.choices[-1],
            is_chosen=seat in chosen,
            progress=_progress(view, seat),
            voted_for=voted_for.get(seat),
            votes=votes.get(seat, 0),
            has_majority=view.ballot is not None and votes.get(seat, 0) >= view.ballot.needed,
            is_sheriff=seat == view.sheriff,
            has_won=view.ending is not None and seat in view.ending.winners,
        )


def _progress(view: View, seat: SeatId) -> Progress | None:
    if view.phase == "deal":
        return "yet_to_look" if seat in view.yet_to_look else "ready"
    if view.ballot:
        if seat not in view.ballot.voters:
            return "has_no_vote"
        return "yet_to_vote" if seat in view.ballot.yet_to_vote else "voted"
    return None
