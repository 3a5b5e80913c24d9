"""The pad's options: which game, who plays, and whatever differs from the game's usual sheet."""

from functools import cached_property
from typing import cast

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from sqlalchemy import select
from wtforms import (
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    TextAreaField,
    ValidationError,
)

from partynight.common.limits import CATEGORIES, GAME_NAME_LENGTH, NAME_LENGTH, TARGET_SCORE
from partynight.db.base import db
from partynight.engine.game import Fields, GameOptionsForm
from partynight.engine.parts.teams import TEAM_KEYS, TeamKey
from partynight.engine.protocol import SeatId, Table
from partynight.games.score_pad.ready_sheets import ready_categories, split_categories
from partynight.games.score_pad.rules import Options, Wins
from partynight.scores.models import Result, ShelvedGame
from partynight.scores.pickers import IS_PLAYED, latest_games
from partynight.scores.shelf import BY_SCORE, game_named, game_run_as, lowest_wins
from partynight.web.forms import CountField, LineField, SwitchField

AS_USUAL = "usual"
SCORED_BY_THE_APP = ("Werewolf", "Who Am I?")


class OptionsForm(GameOptionsForm):
    name = LineField(_l("What are you playing?"), GAME_NAME_LENGTH)
    # Players' ids. A rematch may name someone who has gone home.
    players = SelectMultipleField(_l("Who plays?"), validate_choice=False, default=())
    categories = TextAreaField(_l("Categories"))
    in_rounds = SwitchField(_l("No categories: use numbered rounds"))
    target = CountField(_l("Target score"), 0, TARGET_SCORE)
    teams = SelectField(
        _l("Teams"),
        default=AS_USUAL,
        choices=[
            SelectChoice(AS_USUAL, _l("As usual for this game")),
            SelectChoice("0", _l("No teams")),
            SelectChoice("2", _l("Two teams")),
            SelectChoice("3", _l("Three teams")),
            SelectChoice("4", _l("Four teams")),
        ],
    )
    wins = RadioField(
        _l("Who wins?"),
        default=AS_USUAL,
        choices=[
            SelectChoice(AS_USUAL, _l("As usual for this game (highest total, if it is new)")),
            SelectChoice("highest", _l("Highest total wins")),
            SelectChoice("lowest", _l("Lowest total wins")),
        ],
    )

    def validate_categories(self, field: TextAreaField) -> None:
        names = split_categories(field.data or "")
        if len(names) > CATEGORIES or any(len(name) > NAME_LENGTH for name in names):
            raise ValidationError(
                _(
                    "Use at most %(count)d categories of up to %(length)d characters, "
                    "with commas between them.",
                    count=CATEGORIES,
                    length=NAME_LENGTH,
                )
            )

    @cached_property
    def game(self) -> ShelvedGame | None:
        """The shelf's game of that name. An old name still finds it, as a rematch needs."""
        return self._known_as(self.name.data)

    @property
    def shelf(self) -> dict[str, tuple[str, ...]]:
        """Games' categories by name: the latest played first, and of those, the ones with scores.

        The app's own games need no pad.
        """
        own = [self._known_as(name) for name in SCORED_BY_THE_APP]
        rows = latest_games(self.evening.group_id, IS_PLAYED | ~ShelvedGame.is_expansion)
        rows.sort(key=lambda row: (not row.plays, row.game.scoring not in BY_SCORE))
        games = [row.game for row in rows if row.game not in own]
        return {game.name: _usual_categories(game, game.name) for game in games}

    def options(self, table: Table) -> Options:
        game, is_chosen = self.game, self.wins.data != AS_USUAL
        usual = "lowest" if game and lowest_wins(game) else "highest"
        wins = cast(Wins, self.wins.data if is_chosen else usual)
        target = game.target if game and self.target.data is None else self.target.data
        usual_teams = (game and game.team_count) or 0
        team_count = usual_teams if self.teams.data == AS_USUAL else int(self.teams.data)
        ticked = self.players.data or ()
        chosen = (seat.id for seat in self.evening.seats if seat.player_id in ticked)
        return Options(
            game.name if game else self.name.data,
            wins,
            game.id if game else None,
            # The first pad sets a new game's way, which then changes only if another is picked.
            is_chosen=game is None or (is_chosen and wins != game.scoring),
            categories=self._categories(),
            target=target or None,
            team_count=team_count,
            last_teams=self._last_teams(game) if game and team_count else {},
            chosen=tuple(seat for seat in chosen if seat in table.players),
        )

    def remembered(self) -> Fields:
        """All but `wins`. The shelved game keeps that, and a rematch must not undo a change.

        The categories are spelt out, so that the options page shows them for editing.
        """
        fields = {name: values for name, values in super().remembered().items() if name != "wins"}
        fields.pop("in_rounds", None)
        fields.pop("categories", None)
        categories = self._categories()
        return fields | ({"categories": [", ".join(categories)]} if categories else {})

    def _categories(self) -> tuple[str, ...]:
        if self.in_rounds.data:
            return ()
        # A script that knows nothing of sheets expects rounds, whatever the game is called.
        name = self.name.data if self.categories.raw_data or self.teams.raw_data else ""
        return split_categories(self.categories.data or "") or _usual_categories(self.game, name)

    def _last_teams(self, game: ShelvedGame) -> dict[SeatId, TeamKey]:
        query = select(Result).filter_by(game_id=game.id, deleted_at=None)
        last = db.session.scalar(query.order_by(Result.number.desc()).limit(1))
        sides = {line.player_id: line.side for line in last.lines} if last else {}
        seats = self.evening.seats
        return {s.id: key for s in seats for key in TEAM_KEYS if sides.get(s.player_id) == key}

    def _known_as(self, name: str) -> ShelvedGame | None:
        return game_named(self.evening.group_id, name) or game_run_as(self.evening.group_id, name)


def _usual_categories(game: ShelvedGame | None, name: str) -> tuple[str, ...]:
    if game and game.categories is not None:
        return tuple(game.categories)
    return ready_categories(name)
