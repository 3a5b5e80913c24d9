"""A match's life: the deal, its moves, and its end. Call these inside `writing`."""

from collections.abc import Mapping
from datetime import timedelta
from secrets import SystemRandom

from flask_babel import gettext as _
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from partynight.common.clock import now
from partynight.common.levels import ADULT
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.engine.game import AnyGame, GameOptionsForm
from partynight.engine.protocol import (
    DealImpossible,
    IllegalMove,
    Move,
    SeatId,
    StaleMove,
    Table,
    TableSeat,
)
from partynight.engine.registry import games_by_key
from partynight.evenings.match_models import Match
from partynight.evenings.models import Evening, Seat
from partynight.evenings.moments import (
    carry_takes,
    end_moments,
    has_own_pause,
    read_schedule,
    start_break,
    start_moments,
)
from partynight.evenings.saving import retire_match, save_state
from partynight.files.pictures import Converted
from partynight.groups.models import Player
from partynight.pictures.store import store_drawing, store_picture

# Later than this, nobody was watching the clock, and players get their time again.
GRACE = timedelta(seconds=30)
# The step that a moment's Skip button posts, so that it can't be taken for a game's own move.
SKIP_STEP = "moment"

rng = SystemRandom()

_LATEST = (
    select(Match)
    .where(Match.evening_id == bindparam("evening_id"))
    .order_by(Match.number.desc())
    .limit(1)
)
_NAME_AT_SEAT = select(Player.name).join(Seat).where(Seat.id == bindparam("id"))


class MovedOn(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The game had already moved on, so that tap changed nothing."))


def latest_match(evening: Evening) -> Match | None:
    match: Match | None = db.session.scalar(_LATEST, {"evening_id": evening.id})
    return match


def running_match(evening: Evening) -> Match | None:
    match = latest_match(evening)
    return match if match and match.status == "running" else None


def may_watch_tv(evening: Evening, player: Player) -> bool:
    match, seat = running_match(evening), evening.seat_of(player)
    if match is None or seat is None:
        return True
    game = games_by_key()[match.game]
    return game.back_to_tv(game.decode(match.state)) != seat.id


def table_of(evening: Evening) -> Table:
    seats = evening.seats
    return Table(
        seats=tuple(_at_table(evening, seat) for seat in seats),
        host=next(seat.id for seat in seats if seat.player is evening.host),
    )


def require_free_table(evening: Evening, after: int | None) -> None:
    """`after` is how many matches the host's page knew of, which stops a resent form."""
    latest = latest_match(evening)
    if latest and latest.status == "running":
        raise Refusal(_("A game is already running. Finish or abandon it first."))
    if after is not None and after != (latest.number if latest else 0):
        raise MovedOn


def start_match(evening: Evening, game: AnyGame, form: GameOptionsForm) -> None:
    """Deal from a valid form, or raise CannotDeal."""
    table = table_of(evening)
    try:
        state = game.rules.start(table, form.options(table), form.cards(table), now(), rng)
    except DealImpossible as why:
        raise game.explain_deal(table, form, why) from why
    previous = latest_match(evening)
    match = Match(
        evening=evening,
        number=previous.number + 1 if previous else 1,
        game=game.key,
        options=form.remembered(),
    )
    save_state(match, None, state)
    if previous:
        carry_takes(previous, match)
        retire_match(previous)
    for seat in evening.seats:
        if seat.wish == game.key:
            seat.wish = None


def stage_step(match_number: int, step: str) -> str:
    """Each match counts its steps afresh, so a page left from the last one must not fit."""
    return f"{match_number}-{step}"


def make_move(
    match: Match,
    seat_id: SeatId,
    posted: Move,
    *,
    is_control: bool = False,
    picture: Converted | None = None,
) -> None:
    """Apply a move and save the state. The rules get a reference to any `picture`."""
    if match.status not in ("running", "finished"):
        raise MovedOn
    game = games_by_key()[match.game]
    if posted.name == "continue" and _skip_moments(match, seat_id, posted.step):
        return
    before = game.decode(match.state)
    if posted.name == "undo":
        before = end_moments(match, before)
    time = read_schedule(match.moments).game_time
    number, _dash, step = posted.step.partition("-")
    if number != str(match.number):
        raise MovedOn
    if posted.name == "pause" and _may_take_break(match, seat_id, before):
        save_state(match, before, start_break(match, before))
        return
    move = replace(posted, step=step, is_control=is_control)
    offer = game.rules.view(before, seat_id).offer(move.name) if picture else None
    if picture:
        store = store_drawing if offer and offer.sketch else store_picture
        move = replace(move, picture=store(match.evening.group_id, picture).id)
    if picture or move.typed:
        signer = (offer and offer.artist) or seat_id
        move = replace(move, artist=db.session.scalars(_NAME_AT_SEAT, {"id": signer}).one())
    try:
        after = game.rules.apply(before, seat_id, move, time, rng)
    except StaleMove as error:
        raise MovedOn from error
    except IllegalMove as error:
        not_open = _("You can't do that right now, so nothing changed.")
        raise Refusal(game.explain_move(match.evening, error) or not_open) from error
    if match.status == "finished" and game.rules.outcome(after) is None:
        # An undo has brought the match back, and the table may have changed since its end.
        after = game.rules.reseat(after, table_of(match.evening), time, rng)
    if posted.name != "undo":
        after = start_moments(match, game, before, after)
    save_state(match, before, after)


def _may_take_break(match: Match, seat_id: SeatId, state: object) -> bool:
    view = games_by_key()[match.game].rules.view(state, seat_id)
    is_host = seat_id == table_of(match.evening).host
    return is_host and match.status == "running" and not has_own_pause(view)


def _skip_moments(match: Match, seat_id: SeatId, step: str) -> bool:
    """Let the host's `continue` end any moments. False if it is also, or only, the game's move."""
    game = games_by_key()[match.game]
    showing = read_schedule(match.moments).current
    # Anyone may end a break, or a host whose phone has gone flat would hold up the table.
    if not (showing and (showing.is_break or seat_id == table_of(match.evening).host)):
        # A Skip that comes just too late has got what it asked for.
        return step == SKIP_STEP
    before = game.decode(match.state)
    save_state(match, before, end_moments(match, before))
    view = game.rules.view(before, seat_id)
    return not (view.offer("continue") and step == stage_step(match.number, view.step))


def follow_table(evening: Evening, leaver: SeatId | None = None) -> None:
    """Tell a running match about a change of seats, phones or host."""
    if match := running_match(evening):
        game = games_by_key()[match.game]
        before = game.decode(match.state)
        table = replace(table_of(evening), leaver=leaver)
        after = game.rules.reseat(before, table, read_schedule(match.moments).game_time, rng)
        if after != before:
            save_state(match, before, start_moments(match, game, before, after))


def apply_deadline(evening: Evening, drawings: Mapping[str, Converted]) -> None:
    """`drawings` are what is on the pads, by the sketches' names. They are handed in first."""
    match = running_match(evening)
    if match is None:
        return
    game = games_by_key()[match.game]
    before = game.decode(match.state)
    deadline = game.rules.deadline(before)
    if deadline is None or now() < deadline:
        return
    if now() - deadline > GRACE:
        save_state(match, before, game.rules.restart_timer(before, now()))
        return
    if drawings:
        _hand_in(match, drawings)
        before = game.decode(match.state)
        deadline = game.rules.deadline(before)
    if deadline is not None and deadline <= now():
        after = game.rules.expire(before, now(), rng)
        save_state(match, before, start_moments(match, game, before, after))


def _hand_in(match: Match, drawings: Mapping[str, Converted]) -> None:
    game = games_by_key()[match.game]
    for seat in match.evening.seats:
        view = game.rules.view(game.decode(match.state), seat.id)
        offer = view.drawing
        if offer and (picture := drawings.get(stage_step(match.number, offer.sketch))):
            move = Move(offer.name, stage_step(match.number, view.step))
            make_move(match, seat.id, move, picture=picture)


def abandon_match(evening: Evening, number: int | None) -> None:
    match = running_match(evening)
    if match is None or match.number != number:
        raise MovedOn
    match.status = "abandoned"
    retire_match(match)


def _at_table(evening: Evening, seat: Seat) -> TableSeat:
    earlier = (old.id for old in evening.all_seats if old.gone and old.player is seat.player)
    level = ADULT if seat.player.level is None else seat.player.level
    return TableSeat(seat.id, seat.playing, seat.has_phone, tuple(earlier), level=level)
