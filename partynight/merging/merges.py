"""Making one player, or one game, of two. Call these inside `writing`."""

from collections.abc import Iterable
from typing import Any

import msgspec
from flask_babel import gettext as _
from msgspec.structs import replace
from sqlalchemy import delete, select, update
from sqlalchemy.orm import InstrumentedAttribute

from partynight.common.refusal import Refusal
from partynight.common.text import fold
from partynight.db.base import db
from partynight.evenings.match_models import Claim, Match
from partynight.evenings.matches import latest_match
from partynight.evenings.models import Evening, Seat
from partynight.evenings.saving import retire_match
from partynight.groups.models import Player
from partynight.groups.players import update_account_name
from partynight.merging.pairs import PlayerPair
from partynight.pictures.store import free_unused_pictures
from partynight.scores.corrections import play_in
from partynight.scores.imports.past import undone_in
from partynight.scores.models import (
    GameAlias,
    Import,
    PlayerAlias,
    Result,
    ResultChange,
    ResultLine,
    ShelvedGame,
    TableLink,
)
from partynight.scores.seasons import seasons_of
from partynight.scores.shelf import rename_expansion

# The foreign keys that a merge moves.
PLAYER_COLUMNS = (
    ResultChange.player_id,
    Evening.host_id,
    Evening.successor_id,
    Import.player_id,
    PlayerAlias.player_id,
    Result.moderator_id,
    Result.recorded_by_id,
    ResultLine.player_id,
    Seat.player_id,
)
GAME_COLUMNS = (Result.game_id, GameAlias.game_id, TableLink.game_id, TableLink.rated_game_id)


def merge_players(kept: Player, dropped: Player, phone: Player | None) -> None:
    """Make one player with `kept`'s name, colour and picture, and `phone`'s account."""
    pair = PlayerPair(kept, dropped)
    phone_fits = phone in pair.phones if phone else not pair.phones
    if pair.shared_plays or pair.blocking_evening or not phone_fits:
        raise Refusal(_("Something has changed since the preview, so nothing was merged."))
    _remove_from_deleted_plays(pair, dropped)
    _drop_claims(kept, dropped)
    for evening in pair.evenings:
        # Undoing a finish would resume a match whose seats have changed hands.
        both_sat = {kept, dropped} <= {seat.player for seat in evening.all_seats}
        if both_sat and (match := latest_match(evening)) and match.status == "finished":
            retire_match(match)
        _merge_seats(evening, kept, dropped)
    _move_references(kept.group_id, PLAYER_COLUMNS, kept.id, dropped.id)
    _merge_rows(kept, dropped, phone)


def merge_games(kept: ShelvedGame, dropped: ShelvedGame) -> None:
    """Move all of `dropped`'s plays to `kept`, and delete it.

    Its name becomes an alias, through which a running match still finds its game.
    """
    group_id = kept.group_id
    for season in seasons_of(group_id):
        season.games = list({kept if game is dropped else game for game in season.games})
    if db.session.get(GameAlias, (group_id, dropped.name_key)) is None:
        db.session.add(GameAlias(group_id=group_id, name_key=dropped.name_key, game=kept))
    kept.categories = kept.categories or dropped.categories or kept.categories
    kept.target = kept.target or dropped.target
    kept.team_count = kept.team_count or dropped.team_count
    kept.picture_id = kept.picture_id or dropped.picture_id
    kept.wants_rating = dropped.wants_rating if kept.wants_rating is None else kept.wants_rating
    kept.is_expansion = kept.is_expansion and dropped.is_expansion
    kept.imported_as = kept.imported_as or dropped.imported_as
    rename_expansion(group_id, dropped.name, kept.name)
    _move_references(group_id, GAME_COLUMNS, kept.id, dropped.id)
    freed_key = dropped.name_key
    db.session.delete(dropped)
    free_unused_pictures(group_id)
    if freed_key == fold(kept.name):
        db.session.flush()
        kept.name_key = freed_key


def _remove_from_deleted_plays(pair: PlayerPair, dropped: Player) -> None:
    """Take `dropped` out of the deleted plays that have both players.

    Such a play can be restored, and must not then have one player in it twice.
    """
    for result in pair.shared_deleted_plays:
        if result.moderator_id == dropped.id:
            result.moderator_id = None
        for line in result.lines:
            if line.player_id == dropped.id:
                line.player_id = None


def _drop_claims(kept: Player, dropped: Player) -> None:
    """Delete the claims on either player, since granting one would now hand over both."""
    db.session.execute(delete(Claim).where(Claim.player_id.in_([kept.id, dropped.id])))
    claims = select(Claim).join(Player).where(Player.group_id == kept.group_id)
    for claim in db.session.scalars(claims):
        claim.vouchers = sorted(set(_swapped(claim.vouchers, kept.id, dropped.id)))


def _merge_seats(evening: Evening, kept: Player, dropped: Player) -> None:
    """Keep one seat of the two. The other is marked as gone, since past matches name it."""
    both = {kept, dropped}
    seats = [seat for seat in evening.seats if seat.player in both]
    if len(seats) == len(both):
        staying, going = sorted(seats, key=lambda seat: not seat.playing)
        staying.has_phone = staying.has_phone or going.has_phone
        going.gone = True
    if {evening.host, evening.successor} == both:
        evening.drop_succession()
    # A rematch posts its options again, and they can name a moderator.
    for match in db.session.scalars(select(Match).filter_by(evening_id=evening.id)):
        options = match.options.items()
        match.options = {name: _swapped(values, kept.id, dropped.id) for name, values in options}


def _merge_rows(kept: Player, dropped: Player, phone: Player | None) -> None:
    accounts, account = (kept.account, dropped.account), phone.account if phone else None
    kept.removed_account_id = kept.removed_account_id or dropped.removed_account_id
    kept.is_owner = kept.is_owner or dropped.is_owner
    kept.retired = kept.retired and dropped.retired
    kept.level = dropped.level if kept.level is None else kept.level
    db.session.delete(dropped)
    db.session.flush()  # An account has one player in a group.
    kept.account = account
    if dropped.name_key == fold(kept.name):
        kept.name_key = dropped.name_key
    for each in accounts:
        update_account_name(each)


def _swapped(ids: list[str], kept_id: str, dropped_id: str) -> list[str]:
    return [kept_id if each == dropped_id else each for each in ids]


def _move_references(
    group_id: str, foreign_keys: Iterable[InstrumentedAttribute[Any]], kept_id: str, dropped_id: str
) -> None:
    """Replace a player's or game's id wherever it is stored, and expire the loaded rows."""
    for source in db.session.scalars(select(Import).filter_by(group_id=group_id)):
        source.new_player_ids = _still_removable(source.new_player_ids, kept_id, dropped_id)
        source.new_game_ids = _still_removable(source.new_game_ids, kept_id, dropped_id)
    # The plays of an undone import are packed away, and get their new ids when they come back.
    for undone in undone_in(group_id):
        earlier = {old: kept_id if new == dropped_id else new for old, new in undone.merged.items()}
        undone.merged = earlier | {dropped_id: kept_id}
    # Undoing a correction would otherwise bring the old id back.
    changes = select(ResultChange).join(Result).where(Result.group_id == group_id)
    for change in db.session.scalars(changes).all():
        change.before = _with_id_replaced(change.before, kept_id, dropped_id)
        change.after = _with_id_replaced(change.after, kept_id, dropped_id)
    db.session.flush()
    for column in foreign_keys:
        statement = update(column.class_).where(column == dropped_id).values({column: kept_id})
        db.session.execute(statement, execution_options={"synchronize_session": False})
    db.session.expire_all()


def _still_removable(new_ids: list[str], kept_id: str, dropped_id: str) -> list[str]:
    """The ids that undoing an import may delete: the merged one only if it brought both."""
    leaving = dropped_id if dropped_id in new_ids else kept_id
    return [each for each in new_ids if each != leaving]


def _with_id_replaced(stored: dict[str, Any] | None, kept_id: str, dropped_id: str) -> Any:
    """The stored play with `kept` for `dropped`, or with someone anonymous if it has both."""
    if (play := play_in(stored)) is None:
        return None
    new_id = None if kept_id in play.player_ids else kept_id
    finishes = tuple(
        replace(each, player_id=new_id) if each.player_id == dropped_id else each
        for each in play.finishes
    )
    moderator_id = new_id if play.moderator_id == dropped_id else play.moderator_id
    game_id = kept_id if play.game_id == dropped_id else play.game_id
    return msgspec.to_builtins(
        replace(play, game_id=game_id, finishes=finishes, moderator_id=moderator_id)
    )
