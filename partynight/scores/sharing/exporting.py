"""A group's history as the records that the file writers take. It holds finished plays only."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from sqlalchemy import select

from partynight.db.base import db
from partynight.db.jobs import run_large_job, take_turn
from partynight.groups.models import Group, Player
from partynight.scores.files import records
from partynight.scores.files.exports import write_group_json, write_plays_csv
from partynight.scores.files.names import ANONYMOUS
from partynight.scores.history import Scope
from partynight.scores.models import GameAlias, Result, ResultLine, Season, ShelvedGame
from partynight.scores.results import PLAY_KEY
from partynight.scores.seasons import seasons_of
from partynight.scores.shelf import games_of

ROWS_AT_ONCE = 5_000

# Columns rather than objects, which would take several times as long.
_ROWS = (
    select(PLAY_KEY.label("key"), Result.date, Result.game_id, Result.note, Result.scoring)
    .add_columns(Result.just_for_fun, Result.decided, Result.moderator_id, ResultLine.player_id)
    .add_columns(ResultLine.score, ResultLine.place, ResultLine.won)
    .add_columns(ResultLine.side, ResultLine.role, Result.scores_per_player)
    .add_columns(Result.location, Result.minutes, Result.expansions, ResultLine.started)
    .join_from(Result, ResultLine)
    .order_by(Result.date, Result.number, ResultLine.position)
    .execution_options(yield_per=ROWS_AT_ONCE)
)


def as_csv(group: Group) -> bytes:
    take_turn()
    return run_large_job(write_plays_csv, list(_plays(group)))


def as_json(group: Group) -> bytes:
    take_turn()
    extras = extras_of(group.id, group.players, games_of(group.id), seasons_of(group.id))
    return run_large_job(write_group_json, extras, list(_plays(group)))


def extras_of(
    group_id: str,
    players: Iterable[Player],
    games: Iterable[ShelvedGame],
    seasons: Iterable[Season],
) -> records.ImportedGroup:
    profiles = (records.ImportedProfile(p.name, p.colour, p.picture, p.retired) for p in players)
    return records.ImportedGroup(
        tuple(profiles), tuple(_games(group_id, games)), tuple(map(_season, seasons))
    )


def _plays(group: Group) -> Iterator[records.ImportedPlay]:
    names = {player.id: player.name for player in group.players}
    games = {game.id: game.name for game in games_of(group.id)}
    rows = db.session.execute(_ROWS.where(Scope(group.id).played))
    for key, run in groupby(rows, attrgetter("key")):
        lines = list(run)
        result = lines[0]
        yield records.ImportedPlay(
            key=key,
            date=result.date,
            game=games[result.game_id],
            players=tuple(
                records.ImportedPlayer(
                    names.get(line.player_id, ANONYMOUS),
                    anonymous=line.player_id is None,
                    score=line.score,
                    place=line.place,
                    won=line.won,
                    side=line.side,
                    role=line.role,
                    started=line.started,
                )
                for line in lines
            ),
            note=result.note,
            for_fun=result.just_for_fun,
            lowest_wins=result.scoring == "lowest",
            cooperative=result.scoring == "cooperative",
            scores_per_player=result.scores_per_player,
            moderator=names.get(result.moderator_id, ""),
            location=result.location,
            minutes=result.minutes,
            expansions=tuple(result.expansions.splitlines()),
            scoring=result.scoring,
            undecided=not result.decided,
        )


def _games(group_id: str, games: Iterable[ShelvedGame]) -> Iterator[records.ImportedGame]:
    run_as = defaultdict(list)
    query = select(GameAlias).filter_by(group_id=group_id).order_by(GameAlias.name_key)
    for alias in db.session.scalars(query):
        run_as[alias.game_id].append(alias.name_key)
    for game in games:
        settings = {name: getattr(game, name) for name in records.GAME_SETTINGS}
        yield records.ImportedGame(game.name, game.scoring, tuple(run_as[game.id]), **settings)


def _season(season: Season) -> records.ImportedSeason:
    games = tuple(game.name for game in season.games)
    return records.ImportedSeason(
        season.name, season.first_day, season.last_day, games, season.ranking, season.least_plays
    )
