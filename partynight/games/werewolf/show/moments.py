"""Which pauses for effect a change calls for.

News comes as two moments: the suspense, which is the same whatever follows, and then the reveal.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from partynight.engine.moments import MOST_SECONDS, Moment
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules.state import DEATHS, Event
from partynight.games.werewolf.rules.visibility import ShownPlayer, View

SUSPENSE_SECONDS = 2.5
REVEAL_SECONDS = 5.5
CLOSING_SECONDS = 3.5

VERDICTS = ("voted_out", "blamed", "pardoned", "spared", "acquitted", "elected")
UNDECIDED = ("no_majority", "tied")
TOLD = (*DEATHS, *VERDICTS, "tried")


class Reveal(Struct, frozen=True):
    occasion: str  # "dawn", "verdict" or "shot"
    lines: tuple[Event, ...]
    players: tuple[ShownPlayer, ...]  # whom the lines are about
    narrated: bool


def stored_reveal(facts: dict[str, Any]) -> Reveal:
    """A moment's facts have been through JSON, and the macros for cards and news need structs."""
    return msgspec.json.decode(facts["reveal"], type=Reveal)


def moments(before: View, after: View) -> Iterator[Moment]:
    news = _fresh_news(before, after)
    closing = list(_closing(before, after))
    if lines := _lines(before, after, news):
        occasion = {"died": "dawn", "shot": "shot"}.get(lines[0].kind, "verdict")
        seconds = MOST_SECONDS - SUSPENSE_SECONDS - CLOSING_SECONDS if closing else REVEAL_SECONDS
        if lines[0].kind not in ("tried", "struck"):
            yield _suspense(occasion, before, news)
        reveal = Reveal(occasion, lines, _subjects(after, lines), after.narrated)
        name = _outcome(reveal)
        seconds = seconds if reveal.players or occasion == "dawn" else CLOSING_SECONDS
        yield Moment(f"reveal.{name}", seconds, {"reveal": msgspec.json.encode(reveal).decode()})
    yield from closing


def _fresh_news(before: View, after: View) -> list[Event]:
    since = before.news[-1].turn if before.news else 0
    recent = Counter(event for event in after.news if event.turn >= since)
    return list((recent - Counter(before.news)).elements())


def _lines(before: View, after: View, news: list[Event]) -> tuple[Event, ...]:
    """What the reveal tells. Last words come between a verdict and its card, so each has one."""
    if after.day_part == "last_words" != before.day_part:
        return (Event("voted_out", 2 * after.number, targets=after.accused),)
    told = [event for event in news if event.kind in TOLD]
    # An acquittal that ends the day says all that "nobody was voted out" would.
    if told and told[0].kind == "acquitted":
        return (told[0], *(event for event in told[1:] if event.targets))
    return tuple(told or [event for event in news if event.kind in UNDECIDED])


def _subjects(view: View, lines: tuple[Event, ...]) -> tuple[ShownPlayer, ...]:
    players = {player.seat: player for player in view.players}
    seats = (
        seat
        for line in lines
        for seat in (line.actors if line.kind in ("acquitted", "elected") else line.targets)
    )
    return tuple(players[seat] for seat in dict.fromkeys(seats))


def _suspense(occasion: str, before: View, news: list[Event]) -> Moment:
    facts: dict[str, Any] = {"occasion": occasion, "narrated": before.narrated}
    if occasion == "shot":
        facts["shooter"] = next(event.actors[0] for event in news if event.kind == "shot")
    elif votes := _votes(before, news):
        facts |= {"seats": before.living, "votes": votes}
    elif before.day_part == "last_words":
        occasion = facts["occasion"] = "card"
    return Moment(f"suspense.{occasion}", SUSPENSE_SECONDS, facts)


def _votes(before: View, news: list[Event]) -> list[tuple[SeatId, SeatId]]:
    living = before.living
    return [
        (voter, target)
        for event in news
        if event.kind in ("voted", "backed")
        for voter in event.actors
        for target in event.targets
        if voter in living and target in living
    ]


def _outcome(reveal: Reveal) -> str:
    """It picks the list of lines, and the sound. It goes by no more than the cards that show."""
    kind = reveal.lines[0].kind
    if kind in UNDECIDED:
        return "undecided"
    if kind in ("pardoned", "acquitted", "elected", "tried"):
        return kind
    if not reveal.players:
        return {"dawn": "quiet", "shot": "held_fire", "verdict": "nobody"}[reveal.occasion]
    if reveal.occasion == "dawn":
        return "taken"
    first = reveal.players[0]
    side = first.side if first.status != "alive" else None
    return "caught" if side == "werewolves" else "innocent" if side == "town" else "out"


def _closing(before: View, after: View) -> Iterator[Moment]:
    facts: dict[str, Any] = {"narrated": after.narrated}
    if after.ending and not before.ending:
        winner = after.ending.winner
        name = winner if winner in ("town", "werewolves", "draw") else "other"
        facts |= {"winner": winner, "winners": after.ending.winners}
        yield Moment(f"victory.{name}", CLOSING_SECONDS, facts)
    elif after.phase == "night" and after.number > before.number:
        yield Moment("nightfall", CLOSING_SECONDS, facts | {"number": after.number})
