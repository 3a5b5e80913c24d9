"""Awards for a finished game, from its story. A tie is shared, and an award may go to nobody."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from partynight.engine.protocol import SeatId
from partynight.games.werewolf.rules.abilities import QUESTIONS
from partynight.games.werewolf.rules.state import DEATHS, NOBODY, Event
from partynight.games.werewolf.rules.visibility import View

Key = Literal["liar", "guess", "rescue", "shot", "suspected"]
# The figures that each candidate is ranked by, the highest first.
Scores = dict[SeatId, tuple[int, ...]]


class Award(Struct, frozen=True):
    key: Key
    seats: tuple[SeatId, ...]
    figures: tuple[int, ...]


class Pack:
    """Who was a Werewolf when. Some join during the game, and weren't lying before."""

    def __init__(self, view: View) -> None:
        joinings = [
            event
            for event in _events(view)
            if event.kind == "turn"
            or (event.kind in ("take", "inherit") and event.role and event.role.hunts)
        ]
        self._joined = {
            player.seat: next((e.turn for e in joinings if player.seat in e.actors), 0)
            for player in view.players
            if (player.role and player.role.hunts)
            or (player.changed_sides and player.side == "werewolves")
        }

    def on(self, turn: int) -> list[SeatId]:
        return [seat for seat, joined in self._joined.items() if joined < turn]


def werewolf_awards(view: View) -> list[Award]:
    """The first two are always announced, if only to say that nobody earned them."""
    events, pack = _events(view), Pack(view)
    awards = [
        _best("liar", view, _liars(events, pack)),
        _best("guess", view, _guessers(view, events, pack)),
        _best("rescue", view, _rescuers(events)),
        _best("shot", view, _shots(events, pack)),
        _best("suspected", view, _suspected(view, events)),
    ]
    return [each for each in awards if each.seats or each.key in ("liar", "guess")]


def _events(view: View) -> list[Event]:
    story = view.ending.story if view.ending else ()
    return [event for chapter in story for event in chapter.lines]


def _best(key: Key, view: View, scores: Scores) -> Award:
    best = max(scores.values(), default=())
    return Award(key, tuple(p.seat for p in view.players if scores.get(p.seat) == best), best)


def _votes_against(events: list[Event]) -> Counter[SeatId]:
    return Counter(e.targets[0] for e in events if e.kind == "voted" for _ in e.actors)


def _liars(events: list[Event], pack: Pack) -> Scores:
    """The most verdicts lived through as a Werewolf, and then the fewest votes on record."""
    out = {s: e.turn for e in reversed(events) if e.kind in (*DEATHS, "left") for s in e.targets}
    verdicts = {e.turn for e in events if e.kind in ("voted_out", "blamed", "pardoned", "spared")}
    days = Counter(s for turn in verdicts for s in pack.on(turn) if out.get(s, turn + 1) > turn)
    votes = _votes_against(events)
    return {seat: (count, -votes[seat]) if votes else (count,) for seat, count in days.items()}


def _guessers(view: View, events: list[Event], pack: Pack) -> Scores:
    """Right less wrong, and then right, in votes and night guesses. Knowing isn't guessing."""
    allies = {p.seat for p in view.players if p.side == "werewolves" and not p.changed_sides}
    asked: set[tuple[SeatId, SeatId]] = set()
    right: Counter[SeatId] = Counter()
    wrong: Counter[SeatId] = Counter()
    for event in events:
        pairs = [(by, at) for by in event.actors for at in event.targets if at != NOBODY]
        if event.kind in QUESTIONS and not event.blocked:
            asked.update(pairs)
        elif event.kind in ("voted", "suspect"):
            werewolves = pack.on(event.turn)
            for by, at in pairs:
                if by not in (*werewolves, *allies) and (by, at) not in asked:
                    (right if at in werewolves else wrong)[by] += 1
    return {
        s: (hits - wrong[s], hits, hits + wrong[s]) for s, hits in right.items() if hits >= wrong[s]
    }


def _rescuers(events: list[Event]) -> Scores:
    """Nights on which they shielded or healed the pack's one victim, who lived."""
    saves: Counter[SeatId] = Counter()
    for turn in {event.turn for event in events if event.kind == "attack"}:
        night = [event for event in events if event.turn == turn and not event.blocked]
        attacked = {seat for event in night if event.kind == "attack" for seat in event.targets}
        elsewhere = {s for e in night if e.kind in ("swap", "died") for s in e.targets}
        elsewhere |= {s for e in night if e.kind in ("visit", "turn") for s in e.actors}
        if len(attacked) == 1 and attacked.isdisjoint(elsewhere):
            helps = (e for e in night if e.kind in ("protect", "guard", "heal"))
            saves.update({seat for e in helps if attacked <= {*e.targets} for seat in e.actors})
    return {seat: (count,) for seat, count in saves.items()}


def _shots(events: list[Event], pack: Pack) -> Scores:
    hits = Counter(
        event.actors[0]
        for event in events
        if event.kind == "shot" and event.actors[0] not in (werewolves := pack.on(event.turn))
        for target in event.targets
        if target in werewolves
    )
    return {seat: (count,) for seat, count in hits.items()}


def _suspected(view: View, events: list[Event]) -> Scores:
    votes = _votes_against(events)
    return {
        p.seat: (votes[p.seat],) for p in view.players if p.side == "town" and votes[p.seat] > 1
    }
