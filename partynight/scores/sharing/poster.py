"""A table as a picture and as text, for a group chat."""

from flask_babel import format_decimal, ngettext
from flask_babel import gettext as _
from msgspec import Struct

from partynight.scores.ratings.ladders import Ladder, RatedPlayer
from partynight.scores.standings import Standing
from partynight.scores.tables import StandingsTable
from partynight.web.direction import isolated

# A chat shrinks a taller picture until nobody can read it. The text has everyone.
POSTER_ROWS = 12


class Poster(Struct, frozen=True):
    """A table, arranged for a group chat."""

    group_name: str
    table: StandingsTable | Ladder

    @property
    def by_average(self) -> bool:
        return isinstance(self.table, StandingsTable) and self.table.by_average

    @property
    def rows(self) -> list[Standing] | list[RatedPlayer]:
        return self.table.ranked[:POSTER_ROWS]

    @property
    def left_out(self) -> int:
        return len(self.table.ranked[POSTER_ROWS:])

    @property
    def text(self) -> str:
        lines = map(self._line, self.table.ranked)
        return "\n".join((self.group_name, self.table.title, "", *lines))

    def merit(self, row: Standing | RatedPlayer) -> str:
        """The figure that the ranks follow from."""
        if isinstance(row, RatedPlayer):
            return _("rating %(rating)d", rating=row.rating)
        if self.by_average:
            return _("%(average)s per play", average=format_decimal(row.points_per_play, "0.0"))
        return ngettext("%(num)d point", "%(num)d points", row.points)

    def _line(self, row: Standing | RatedPlayer) -> str:
        figures = _(
            "%(name)s: %(points)s, %(wins)s",
            name=isolated(row.player.name),
            points=self.merit(row),
            wins=ngettext("%(num)d win", "%(num)d wins", row.wins),
        )
        # As a placeholder, the rank would be isolated in Arabic, with its dot on the wrong side.
        return f"{row.rank}. {figures}" if row.rank else f"– {figures}"
