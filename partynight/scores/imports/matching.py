"""Sorting a file's plays into new and known, and its names into the group's players and games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from flask_babel import gettext as _
from msgspec import Struct, field
from sqlalchemy import ColumnElement, select

from partynight.common.refusal import Refusal
from partynight.common.text import fold, fold_case
from partynight.db.base import db
from partynight.db.bulk import BATCH
from partynight.groups.models import Group
from partynight.groups.players import require_room_for_players
from partynight.scores.files.readings import ScoreReading
from partynight.scores.files.records import ImportedGame, ImportedGroup, ImportedPlay, Scoring
from partynight.scores.imports.aliases import remembered
from partynight.scores.imports.details import Details, missing_details
from partynight.scores.models import GameAlias, Result, ResultLine
from partynight.scores.results import PLAY_KEY
from partynight.scores.shelf import games_of

Outcome = tuple[float | None, int | None, bool]


class Matching(Struct, frozen=True):
    new: list[ImportedPlay]
    known: dict[str, ImportedPlay]
    # What the file has besides plays.
    extras: ImportedGroup
    # By the file's names, those with the most new plays first. None is a new player or game.
    player_ids: dict[str, str | None]
    game_ids: dict[str, str | None]
    appearances: Counter[str] = field(default_factory=Counter)
    game_scorings: dict[str, Scoring] = {}
    # What the file adds to known plays.
    details: Details = {}
    # The file's names for the games in none of its plays.
    unplayed: list[str] = []

    @property
    def has_news(self) -> bool:
        return bool(self.new or self.details or self.new_game_names)

    @property
    def new_game_names(self) -> list[str]:
        return [name for name, game_id in self.game_ids.items() if game_id is None]


def match(group: Group, reading: ScoreReading) -> Matching:
    keys = known_keys(group.id)
    new = [play for play in reading.plays if play.key not in keys]
    known = {play.key: play for play in reading.plays if play.key in keys}
    extras = reading.group or ImportedGroup()
    appearances = Counter(name for play in new for name in _names_in(play))
    details = missing_details(group.id, known, lambda names: players_named(group, names, known))
    unplayed = _unplayed(extras, reading.plays)
    if not new:
        # Such a file can add only details, and games that it has no plays of.
        extras = ImportedGroup(games=unplayed)
    names = [name for name, _count in appearances.most_common()]
    names += _without_plays(extras, reading.plays)
    games = [*(play.game for play in new), *(game.name for game in extras.games)]
    games += [name for season in extras.seasons for name in season.games]
    past = known if new else {}
    player_ids = players_named(group, names, past)
    game_ids = games_named(group, games, past) | _imported_earlier(group, unplayed)
    # partynight's own exports have the players' own names.
    if reading.source != "partynight" and "key" not in reading.used.columns.values():
        player_ids = remembered(group.id, player_ids)
    scorings, idle = reading.game_scorings, [game.name for game in unplayed]
    return Matching(new, known, extras, player_ids, game_ids, appearances, scorings, details, idle)


def _unplayed(extras: ImportedGroup, plays: Iterable[ImportedPlay]) -> tuple[ImportedGame, ...]:
    played = set(map(fold, {play.game for play in plays}))
    return tuple(game for game in extras.games if fold(game.name) not in played)


def _imported_earlier(group: Group, games: Sequence[ImportedGame]) -> dict[str, str]:
    """The ids of those that an earlier file brought, and that have another name by now."""
    shelf = games_of(group.id) if games else []
    ids = {game.imported_as: game.id for game in shelf}
    taken = {game.name_key for game in shelf}
    return {g.name: ids[g.name] for g in games if g.name in ids and fold(g.name) not in taken}


def _names_in(play: ImportedPlay) -> list[str]:
    names = [player.name for player in play.players if not player.anonymous]
    return [*names, play.moderator] if play.moderator and play.moderator not in names else names


def id_for(name: str, ids_by_key: Mapping[str, str]) -> str | None:
    """Look a name up, exactly first: a 0.1.0 group can have it with each kind of apostrophe."""
    return ids_by_key.get(fold_case(name)) or ids_by_key.get(fold(name))


def check_room(group_id: str, matching: Matching) -> None:
    require_room_for_players(group_id, list(matching.player_ids.values()).count(None))


def check_distinct(matching: Matching) -> None:
    for play in matching.new:
        seated: dict[str, str] = {}
        for name in _names_in(play):
            player_id = matching.player_ids[name]
            if player_id and seated.setdefault(player_id, name) != name:
                raise Refusal(
                    _(
                        "%(one)s and %(other)s are both in a play of %(game)s, so they can't be "
                        "the same player. Match one of them to someone else in the preview.",
                        one=seated[player_id],
                        other=name,
                        game=play.game,
                    )
                )


def _without_plays(extras: ImportedGroup, plays: Iterable[ImportedPlay]) -> list[str]:
    playing = set(map(fold_case, {name for play in plays for name in _names_in(play)}))
    return [profile.name for profile in extras.players if fold_case(profile.name) not in playing]


def players_named(
    group: Group, names: Iterable[str], known: Mapping[str, ImportedPlay]
) -> dict[str, str | None]:
    """Each name's player: who it was in known plays if that is clear, or else its namesake."""
    by_name = {player.name_key: player.id for player in group.players}
    past = _past_moderators(group.id, known) | _past_players(group.id, known) if known else {}
    # People who always tied can't be told apart by their plays, but may still have their names.
    unchanged = {
        id_for(name, by_name) for name, ids in past.items() if id_for(name, by_name) in ids
    }

    def player_id(name: str) -> str | None:
        namesake, ids = id_for(name, by_name), past.get(name, set())
        candidates = ids - unchanged if len(ids) > 1 else ids
        if namesake in ids or len(candidates) != 1:
            return namesake
        (only,) = candidates
        return only

    return {name: player_id(name) for name in names}


def games_named(
    group: Group, names: Iterable[str], known: Mapping[str, ImportedPlay]
) -> dict[str, str | None]:
    aliases = select(GameAlias.name_key, GameAlias.game_id).filter_by(group_id=group.id)
    by_name = dict(db.session.execute(aliases).all())
    by_name |= {game.name_key: game.id for game in games_of(group.id)}
    past = _past_games(group.id, known) if known else {}
    by_name |= {fold_case(name): game_id for name, game_id in past.items()}
    return {name: id_for(name, by_name) for name in dict.fromkeys(names)}


def known_keys(group_id: str) -> set[str]:
    """The keys of the group's plays, deleted ones too, so that no import brings those back."""
    return set(db.session.scalars(select(PLAY_KEY).where(Result.group_id == group_id)))


def _past_games(group_id: str, known: Mapping[str, ImportedPlay]) -> dict[str, str]:
    """The id of the game that each name became, however it has been renamed or merged since."""
    query = select(PLAY_KEY, Result.game_id).where(*_unedited(group_id)).order_by(Result.number)
    return {known[key].game: game_id for key, game_id in db.session.execute(query) if key in known}


def _past_players(group_id: str, known: Mapping[str, ImportedPlay]) -> dict[str, set[str]]:
    """For each name, the ids of those who have its score, place and win in all its known plays."""
    candidates: dict[str, set[str]] = {}
    for play, stored in _stored_lines(group_id, known):
        read = [(player.score, player.place, player.won) for player in play.players]
        # Read another way this time, a name could have what was somebody else's score or win.
        if Counter(read) != Counter(outcome for _id, outcome in stored):
            continue
        for player, own in zip(play.players, read, strict=True):
            ids = {id_ for id_, outcome in stored if id_ and outcome == own}
            if ids and not player.anonymous:
                candidates[player.name] = candidates.get(player.name, ids) & ids
    return candidates


def _past_moderators(group_id: str, known: Mapping[str, ImportedPlay]) -> dict[str, set[str]]:
    """Like `_past_players`, for those who may never have played."""
    query = select(PLAY_KEY, Result.moderator_id).where(*_unedited(group_id))
    rows = db.session.execute(query.where(Result.moderator_id.is_not(None)))
    return {known[key].moderator: {id_} for key, id_ in rows if id_ and key in known}


def _stored_lines(
    group_id: str, known: Mapping[str, ImportedPlay]
) -> Iterator[tuple[ImportedPlay, list[tuple[str | None, Outcome]]]]:
    """Each known play with its stored lines, a few at a time, since there may be a million."""
    facts = ResultLine.player_id, ResultLine.score, ResultLine.place, ResultLine.won
    query = select(PLAY_KEY, *facts).join_from(Result, ResultLine).where(*_unedited(group_id))
    rows = db.session.execute(query.order_by(Result.number).execution_options(yield_per=BATCH))
    for key, lines in groupby(rows, itemgetter(0)):
        if key in known:
            yield known[key], [(id_, (score, place, won)) for _, id_, score, place, won in lines]


def _unedited(group_id: str) -> tuple[ColumnElement[bool], ...]:
    """Conditions for the group's unedited results. An edit may have swapped a player or game."""
    return Result.group_id == group_id, ~Result.changes.any()
