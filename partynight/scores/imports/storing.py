"""Storing an import: all of it is planned, ids included, before the write lock is taken."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import cycle
from typing import TypeVar

import msgspec
from flask_babel import gettext as _
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import select

from partynight.common.clock import now
from partynight.common.limits import GAME_NAME_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.text import fold, fold_case, free_name
from partynight.db.base import db, new_id
from partynight.db.jobs import run_large_job
from partynight.groups.looks import COLOURS, PICTURES
from partynight.groups.models import Group, Player
from partynight.groups.players import require_room_for_players
from partynight.scores.files.records import GAME_SETTINGS, ImportedPlay, Scoring
from partynight.scores.imports.aliases import remember
from partynight.scores.imports.batches import pack_plays, record_import
from partynight.scores.imports.details import add_details
from partynight.scores.imports.matching import Matching, check_distinct, check_room, known_keys
from partynight.scores.imports.past import forget_expired, game_key, season_keys
from partynight.scores.models import GameAlias, Import, Overlap, Season, ShelvedGame
from partynight.scores.points import Finish, Play
from partynight.scores.results import scoring_of
from partynight.scores.seasons import seasons_of

Look = TypeVar("Look")

# Folding can triple a name. PostgreSQL could not index one much longer.
LONGEST_KEY = 3 * GAME_NAME_LENGTH


class ImportPlan(Struct, frozen=True):
    import_id: str
    group_id: str
    matching: Matching
    new_players: list[Player]
    new_games: list[ShelvedGame]
    # For new and existing ones alike, by the file's names.
    player_ids: dict[str, str]
    game_ids: dict[str, str]
    # The keys of the new plays, and their rows.
    plays: list[str]
    batches: list[bytes]
    # Of the file's plays and seasons that the group has already. None if 0.1.0 made the import.
    known_keys: list[str] | None
    # An import that is brought back keeps its date.
    made_at: datetime | None = None


def plan_import(group: Group, matching: Matching) -> ImportPlan:
    check_room(group.id, matching)
    check_distinct(matching)
    players, games = _new_players(group, matching), _new_games(group, matching)
    player_ids = {name: old or players[name].id for name, old in matching.player_ids.items()}
    game_ids = {name: old or games[fold(name)].id for name, old in matching.game_ids.items()}
    keys = [play.key for play in matching.new]
    facts = (_facts(play, game_ids[play.game], player_ids) for play in matching.new)
    seasons = [key for season in matching.extras.seasons for key in season_keys(season)]
    return ImportPlan(
        import_id=new_id(),
        group_id=group.id,
        matching=matching,
        new_players=[*players.values()],
        new_games=[*games.values()],
        player_ids=player_ids,
        game_ids=game_ids,
        plays=keys,
        batches=run_large_job(pack_plays, keys, facts),
        known_keys=[*matching.known, *seasons, *map(game_key, matching.unplayed)],
    )


def _facts(play: ImportedPlay, game_id: str, player_ids: Mapping[str, str]) -> Play:
    finishes = tuple(
        Finish(
            None if player.anonymous else player_ids[player.name],
            won=player.won,
            score=player.score,
            place=player.place,
            side=player.side,
            role=player.role,
            started=player.started,
        )
        for player in play.players
    )
    could_lose_together = play.cooperative and not play.undecided
    return Play(
        game_id=game_id,
        date=play.date,
        finishes=finishes,
        scoring=_scoring_in(play),
        scores_per_player=play.scores_per_player,
        # The reader has named every winner, so the scores must not name others.
        nobody_won=not (could_lose_together or any(finish.won for finish in finishes)),
        just_for_fun=play.for_fun,
        note=play.note,
        moderator_id=player_ids.get(play.moderator),
        location=play.location,
        minutes=play.minutes,
        expansions="\n".join(play.expansions),
    )


def _new_players(group: Group, matching: Matching) -> dict[str, Player]:
    """The players to add, by the file's names."""
    profiles = {fold_case(profile.name): profile for profile in matching.extras.players}
    colours = _least_used_first(list(COLOURS), [player.colour for player in group.players])
    pictures = _least_used_first(list(PICTURES), [player.picture for player in group.players])
    taken = {player.name_key for player in group.players}
    players = {}
    for name in (name for name, player_id in matching.player_ids.items() if player_id is None):
        player = players[name] = Player(id=new_id(), group_id=group.id, name=free_name(name, taken))
        taken.add(player.name_key)
        player.colour, player.picture = next(colours), next(pictures)
        if profile := profiles.get(fold_case(name)):
            player.retired = profile.retired
            if profile.colour in COLOURS and profile.picture in PICTURES:
                player.colour, player.picture = profile.colour, profile.picture
    return players


def _new_games(group: Group, matching: Matching) -> dict[str, ShelvedGame]:
    """The games to add, by folded name, scored as the file says or else as most often played."""
    plays = Counter((play.game, _scoring_in(play)) for play in reversed(matching.new))
    scorings = {fold(name): scoring for (name, scoring), _count in reversed(plays.most_common())}
    scorings |= {fold(name): scoring for name, scoring in matching.game_scorings.items()}
    scorings |= {fold(game.name): game.scoring for game in matching.extras.games}
    settings = {
        fold(game.name): {name: getattr(game, name) for name in GAME_SETTINGS}
        for game in matching.extras.games
    }
    names = {fold(name): name for name in matching.new_game_names}
    return {
        key: ShelvedGame(
            id=new_id(),
            group_id=group.id,
            name=name,
            scoring=scorings.get(key, "winner"),
            imported_as=name,
            **settings.get(key, {}),
        )
        for key, name in names.items()
    }


def _scoring_in(play: ImportedPlay) -> Scoring:
    if play.cooperative:
        return "cooperative"
    if play.lowest_wins:
        return "lowest"
    return play.scoring or scoring_of(play.players)


def _least_used_first(looks: list[Look], taken: Sequence[Look]) -> Iterator[Look]:
    return cycle(sorted(looks, key=taken.count))


def store_import(plan: ImportPlan, file_name: str, by: Player | None = None) -> Import:
    """Write the plan. Call inside `writing`, which makes it all or nothing."""
    if not _still_fits(plan):
        raise Refusal(_("The group changed in the meantime, so nothing was imported. Try again."))
    require_room_for_players(plan.group_id, len(plan.new_players))
    db.session.add_all(plan.new_players)
    # There is no limit on games, and the session would take seconds over 100,000.
    db.session.bulk_save_objects(plan.new_games)
    db.session.flush()
    remember(plan.group_id, {name: plan.player_ids[name] for name in plan.matching.appearances})
    seasons = list(_new_seasons(plan))
    db.session.add_all([*seasons, *_new_aliases(plan)])
    source = Import(
        id=plan.import_id,
        made_at=plan.made_at or now(),
        group_id=plan.group_id,
        player=by,
        file_name=file_name,
        new_player_ids=[player.id for player in plan.new_players],
        new_game_ids=[game.id for game in plan.new_games],
        new_season_ids=[season.id for season in seasons],
    )
    record_import(source, plan.batches)
    add_details(plan.group_id, plan.matching.details)
    if plan.known_keys is not None:
        added = msgspec.to_builtins(plan.matching.details) or None
        db.session.add(
            Overlap(import_id=source.id, known_keys=plan.known_keys, added_details=added)
        )
    forget_expired(plan.group_id)
    return source


def _still_fits(plan: ImportPlan) -> bool:
    """False if someone has joined, merged or imported the same file since the plan was made."""
    matched = {Player: plan.matching.player_ids, ShelvedGame: plan.matching.game_ids}
    for model, new in ((Player, plan.new_players), (ShelvedGame, plan.new_games)):
        query = select(model.name_key, model.id).filter_by(group_id=plan.group_id)
        present = dict(db.session.execute(query).all())
        gone = set(matched[model].values()) - {None, *present.values()}
        if gone or any(each.name_key in present for each in new):
            return False
    return known_keys(plan.group_id).isdisjoint(plan.plays)


def _new_seasons(plan: ImportPlan) -> Iterator[Season]:
    present = {key for season in seasons_of(plan.group_id) for key in season_keys(season)}
    for season in plan.matching.extras.seasons:
        if present.isdisjoint(season_keys(season)):
            game_ids = {plan.game_ids[name] for name in season.games}
            games = [db.session.get_one(ShelvedGame, game_id) for game_id in game_ids]
            yield Season(id=new_id(), group_id=plan.group_id, **dict(asdict(season), games=games))


def _new_aliases(plan: ImportPlan) -> list[GameAlias]:
    taken = set(db.session.scalars(select(GameAlias.name_key).filter_by(group_id=plan.group_id)))
    games = plan.matching.extras.games
    wanted = {fold(name): plan.game_ids[game.name] for game in games for name in game.run_as}
    return [
        GameAlias(group_id=plan.group_id, name_key=name_key, game_id=game_id)
        for name_key, game_id in wanted.items()
        if name_key not in taken and len(name_key) <= LONGEST_KEY
    ]
