"""An evening's awards, so that others besides the winner get a mention."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from flask_babel import lazy_gettext as _l
from flask_babel import ngettext
from msgspec import Struct

from partynight.groups.looks import Person
from partynight.scores.models import Result
from partynight.scores.results import placed_lines

# A title that more people share is no distinction.
MOST_SHARING = 2

Tally = Counter[Person]
Kind = Literal["streak", "variety", "runner_up", "moderator", "no_win"]

_LOOKS = {
    "streak": ("fire", _l("On fire")),
    "variety": ("glowing-star", _l("All-rounder")),
    "runner_up": ("pinching-hand", _l("So close")),
    "moderator": ("open-book", _l("Storyteller")),
    "no_win": ("sunflower", _l("Good sport")),
}


class Award(Struct, frozen=True):
    """It is worded when it is shown, so that screens in any language can share it."""

    kind: Kind
    count: int
    players: list[Person]

    @property
    def picture(self) -> str:
        return _LOOKS[self.kind][0]

    @property
    def title(self) -> str:
        return str(_LOOKS[self.kind][1])

    @property
    def reason(self) -> str:
        match self.kind:
            case "streak":
                return ngettext("%(num)d win in a row", "%(num)d wins in a row", self.count)
            case "variety":
                return ngettext("Won %(num)d game", "Won %(num)d different games", self.count)
            case "runner_up":
                return ngettext("%(num)d second place", "%(num)d second places", self.count)
            case "moderator":
                return ngettext("Moderated %(num)d game", "Moderated %(num)d games", self.count)
            case "no_win":
                return ngettext(
                    "Played %(num)d game for the fun of it",
                    "Played %(num)d games for the fun of it",
                    self.count,
                )


class Appearance(Struct, frozen=True):
    player: Person
    game_id: str
    won: bool
    is_runner_up: bool


def awards_for(results: Sequence[Result]) -> list[Award]:
    """The awards for an evening's results, which must be in the order of play."""
    appearances = [each for result in results for each in _appearances(result)]
    games_won = {(each.player, each.game_id) for each in appearances if each.won}
    awards = (
        _award("streak", _streaks(appearances), least=2),
        _award("variety", Counter(player for player, _game in games_won), least=2),
        _award("runner_up", Counter(each.player for each in appearances if each.is_runner_up)),
        _award(
            "moderator", Counter(Person.of(each.moderator) for each in results if each.moderator)
        ),
        _award("no_win", _without_a_win(appearances), least=2),
    )
    return [award for award in awards if award]


def _award(kind: Kind, tally: Tally, least: int = 1) -> Award | None:
    most = max(tally.values(), default=0)
    players = sorted((each for each in tally if tally[each] == most), key=lambda each: each.name)
    if most < least or len(players) > MOST_SHARING:
        return None
    return Award(kind, most, players)


def _appearances(result: Result) -> list[Appearance]:
    if not (result.counts and result.decided):
        return []
    # Second place with no points is last place, so it doesn't count as close.
    return [
        Appearance(Person.of(line.player), result.game_id, line.won, place == 2 and line.points > 0)
        for place, line in placed_lines(result)
        if line.player
    ]


def _streaks(appearances: list[Appearance]) -> Tally:
    def longest(player: Person) -> int:
        wins = (each.won for each in appearances if each.player == player)
        return max(sum(run) for _won, run in groupby(wins))

    return Counter({player: longest(player) for player in {each.player for each in appearances}})


def _without_a_win(appearances: list[Appearance]) -> Tally:
    winners = {each.player for each in appearances if each.won}
    return Counter(each.player for each in appearances if each.player not in winners)
