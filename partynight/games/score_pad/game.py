"""The score pad in an evening: its words for refusals, and what the scoreboard keeps of it."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from flask_babel import format_decimal
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from msgspec import Struct

from partynight.db.base import db
from partynight.engine.game import CannotDeal, Game
from partynight.engine.moments import Moment, win
from partynight.engine.protocol import DealImpossible, IllegalMove, Table, View
from partynight.engine.team_names import TEAM_NAMES
from partynight.evenings.models import Evening
from partynight.games.score_pad import rules as score_pad
from partynight.games.score_pad.form import OptionsForm
from partynight.games.score_pad.rules import CellConflict, NotAScore, State, Wins
from partynight.scores.models import GameAlias, Result, ShelvedGame
from partynight.scores.points import Finish, Play
from partynight.scores.results import record_play
from partynight.scores.shelf import game_run_as, shelve_for_app


class Summary(Struct, frozen=True):
    game_name: str
    wins: Wins
    categories: tuple[str, ...]
    target: int | None
    # Names, by team. Players who are on their own are listed only if they were chosen.
    teams: tuple[tuple[str, ...], ...]
    chosen: tuple[str, ...]
    too_few_for_teams: bool


class ScorePad(Game[State, OptionsForm]):
    key = "score_pad"
    title = _l("Score pad")
    tagline = _l("Keep score in any game that you own.")
    picture = "memo"
    from_age = 6
    minutes = None
    start_label = _l("Start")
    asks_first = True
    belongs_to: ClassVar = {"name": ("wins", "categories", "in_rounds", "target", "teams")}
    rules = score_pad
    state_type = State
    form = OptionsForm
    style_sheets = ("css/scenery.css", "css/score_pad.css", "css/teams.css")
    scripts = ("js/score-pad.js",)
    sides = TEAM_NAMES

    def summary(self, table: Table, form: OptionsForm) -> Summary:
        options = form.options(table)
        names = {seat.id: seat.player.name for seat in form.evening.seats}
        teams = options.teams_at(table)
        members = teams.members.values() if teams else ()
        return Summary(
            options.game_name,
            options.wins,
            options.categories,
            options.target,
            teams=tuple(tuple(names[seat] for seat in seats) for seats in members),
            chosen=tuple(names[seat] for seat in options.chosen),
            too_few_for_teams=bool(options.team_count and not teams),
        )

    def explain_deal(self, table: Table, form: OptionsForm, why: DealImpossible) -> CannotDeal:
        return CannotDeal(
            _(
                "Everyone is watching, so nobody is left to play. On the Table page, choose who "
                "joins in."
            )
        )

    def explain_move(self, evening: Evening, error: IllegalMove) -> str | None:
        names = TEAM_NAMES | {seat.id: seat.player.name for seat in evening.all_seats}
        if isinstance(error, NotAScore) and error.category:
            return _(
                "Nothing was saved: %(name)s's score for %(category)s isn't a number like "
                "1200, -3 or 4.25. The limit is nine digits and two decimals.",
                name=names[error.cell.seat],
                category=error.category,
            )
        if isinstance(error, NotAScore):
            return _(
                "Nothing was saved: %(name)s's score in round %(round)d isn't a number like "
                "1200, -3 or 4.25. The limit is nine digits and two decimals.",
                name=names[error.cell.seat],
                round=error.cell.round,
            )
        if not isinstance(error, CellConflict):
            return None
        score = error.entry.score
        facts = {
            "writer": names[error.entry.by],
            "score": "–" if score is None else format_decimal(float(score)),
            "name": names[error.cell.seat],
        }
        if error.category:
            return _(
                "Nothing was saved: %(writer)s has just put %(score)s for %(name)s under "
                "%(category)s. Save again to replace it, or delete yours to keep it.",
                category=error.category,
                **facts,
            )
        return _(
            "Nothing was saved: %(writer)s has just put %(score)s for %(name)s in round "
            "%(round)d. Save again to replace it, or delete yours to keep it.",
            round=error.cell.round,
            **facts,
        )

    def changed(self, evening: Evening, before: State | None, after: State) -> None:
        """At the start, a shelved game remembers its sheet, and gets the alias by which a rematch
        finds it after a rename, unless the name already leads to another."""
        if before is None and after.shelf_id:
            game = db.session.get_one(ShelvedGame, after.shelf_id)
            _remember_sheet(game, after)
            if game_run_as(game.group_id, game.name) is None:
                db.session.add(GameAlias(group_id=game.group_id, name_key=game.name_key, game=game))

    def recorded_as(self, state: State) -> str:
        return state.game_name

    def record(
        self, evening: Evening, state: State, finishes: Sequence[Finish], moderator_id: str | None
    ) -> Result:
        """Record the play. A new name is shelved only now, so an abandoned typo leaves nothing."""
        game = db.session.get(ShelvedGame, state.shelf_id) if state.shelf_id else None
        game = game or shelve_for_app(evening.group_id, self.recorded_as(state), state.wins)
        if state.shelf_id is None and game.categories is None:
            _remember_sheet(game, state)
        # The way that it ended, since the host may have taken the choice back.
        if state.chosen_wins:
            game.scoring = state.wins
        play = Play(
            game_id=game.id,
            date=evening.date,
            finishes=tuple(finishes),
            scoring=state.wins,
            evening_id=evening.id,
        )
        return record_play(evening.group_id, play)

    def moments(self, before: score_pad.View, after: score_pad.View) -> Iterator[Moment]:
        if after.phase == "finished" != before.phase:
            yield win(line.seat for line in after.leaders)

    def refresh_seconds(self, view: View) -> int | None:
        """Never while the pad is open, since a reload would wipe what is being typed."""
        return None if view.offer("write") else super().refresh_seconds(view)


def _remember_sheet(game: ShelvedGame, state: State) -> None:
    game.categories, game.target = list(state.categories), state.target
    game.team_count = state.team_count
