"""What each game's button would start at this table, or what is missing, in the shelf's order."""

from flask import current_app
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from partynight.common.levels import CANNOT_READ, FROM_FIVE, FROM_NINE
from partynight.db.base import db
from partynight.engine.game import AnyGame, Fields, GameOptionsForm, as_posted
from partynight.engine.parts.cards import TooFewCards
from partynight.engine.protocol import (
    DealImpossible,
    PhonesMissing,
    Table,
    TooFewPlayers,
    TooManyPlayers,
)
from partynight.engine.registry import games_by_key
from partynight.evenings.match_models import Match
from partynight.evenings.matches import table_of
from partynight.evenings.models import Evening

AGE_AT_LEVEL = {CANNOT_READ: 5, FROM_FIVE: 5, FROM_NINE: 9}


class Missing(Struct, frozen=True):
    """Why a game can't start. With no field set, its options no longer fit."""

    needed: int = 0
    present: int = 0
    # The names of those who would need a phone.
    phoneless: tuple[str, ...] = ()
    cards: bool = False
    # The most that can play, if more are present.
    most: int = 0


class GameOnOffer(Struct, frozen=True):
    """A game with the options that it last had tonight."""

    options: Fields
    summary: Struct | None = None
    advice: Struct | None = None
    missing: Missing | None = None
    # If something is missing, the nearest options that can start.
    other_way: "GameOnOffer | None" = None

    @property
    def playable(self) -> "GameOnOffer | None":
        return self.other_way if self.missing else self


def last_options(evening: Evening) -> dict[str, Fields]:
    """By game, the options of its last match tonight, or else its first options."""
    query = select(Match.game, Match.options).filter_by(evening_id=evening.id)
    first = {key: game.first_options for key, game in games_by_key().items()}
    first |= current_app.config.get("FIRST_OPTIONS", {})
    return first | dict(db.session.execute(query.order_by(Match.number)).all())


def with_picks(game: AnyGame, remembered: Fields, picks: Fields) -> Fields:
    """Lay new picks over the remembered options, less those that went with the last pick."""
    dropped = {name for pick in picks for name in game.belongs_to.get(pick, ())}
    return {name: values for name, values in remembered.items() if name not in dropped} | picks


def offer(evening: Evening, game: AnyGame, options: Fields) -> GameOnOffer:
    return _offer(evening, table_of(evening), game, options)


def promised_options(evening: Evening, game: AnyGame) -> Fields:
    """What the game's box would start: its last options, or else the nearest that can."""
    offered = _on_shelf(evening, table_of(evening), game, last_options(evening)[game.key])
    return (offered.playable or offered).options


def shelf_offers(evening: Evening) -> dict[str, GameOnOffer]:
    """Every game by its key, those that suit the table first."""
    table, last, games = table_of(evening), last_options(evening), games_by_key()
    offers = {key: _on_shelf(evening, table, games[key], last[key]) for key in games}
    return dict(sorted(offers.items(), key=lambda each: _misfit(table, games[each[0]], each[1])))


def _offer(evening: Evening, table: Table, game: AnyGame, options: Fields) -> GameOnOffer:
    form = game.form(evening, as_posted(options))
    if not form.validate():
        return GameOnOffer(options, missing=None if game.asks_first else Missing())
    summary, advice = game.summary(table, form), game.advice(table, form)
    return GameOnOffer(options, summary, advice, _missing(table, game, form))


def _missing(table: Table, game: AnyGame, form: GameOptionsForm) -> Missing | None:
    try:
        game.check_table(table, form)
    except TooFewPlayers as few:
        return Missing(few.needed, few.present)
    except TooManyPlayers as many:
        return Missing(present=many.present, most=many.most)
    except PhonesMissing as why:
        names = (seat.player.name for seat in form.evening.seats if seat.id in why.seats)
        return Missing(phoneless=tuple(names))
    except TooFewCards:
        return Missing(cards=True)
    except DealImpossible:
        return Missing()
    return None


def _on_shelf(evening: Evening, table: Table, game: AnyGame, options: Fields) -> GameOnOffer:
    usual = _offer(evening, table, game, options)
    if not usual.missing:
        return usual
    ways = [with_picks(game, options, picks) for picks in game.other_ways(table)]
    if options != game.first_options:
        ways.append(game.first_options)
    tried = usual
    for way in ways:
        tried = _offer(evening, table, game, way)
        if not tried.missing:
            return replace(usual, other_way=tried)
    # If the first options fail too, the last ones aren't to blame.
    return replace(usual, missing=tried.missing) if usual.missing == Missing() else usual


def _misfit(table: Table, game: AnyGame, offered: GameOnOffer) -> tuple[int, ...]:
    """What can't start goes last, by how many must come. A young child or too few phones set a
    game back. Otherwise the list's own order holds."""
    missing, is_stuck = offered.missing or Missing(), offered.playable is None
    is_too_old = game.from_age > AGE_AT_LEVEL.get(table.lowest_level, game.from_age)
    return is_stuck, missing.needed if is_stuck else 0, is_too_old, bool(missing.phoneless)
