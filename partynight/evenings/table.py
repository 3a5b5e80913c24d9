"""Changes at the table, which a running match follows. Call these inside `writing`."""

from datetime import timedelta

from flask_babel import gettext as _

from partynight.common.clock import now
from partynight.common.refusal import NotAllowed, Refusal
from partynight.evenings.codes import pair_tv, replace_expired_tv_key
from partynight.evenings.matches import follow_table, latest_match, running_match
from partynight.evenings.models import Evening, Seat
from partynight.evenings.saving import retire_match
from partynight.evenings.seating import take_seat
from partynight.groups.models import Player
from partynight.groups.players import add_player, player_named

SUCCESSION_WAIT = timedelta(minutes=2)


def arrive(evening: Evening, player: Player, *, has_phone: bool = True) -> None:
    take_seat(evening, player, has_phone=has_phone)
    player.retired = False
    evening.keep_open()
    follow_table(evening)


def seat_without_phones(evening: Evening, ticked: list[Player], names: list[str]) -> None:
    for player in ticked + [_player_to_seat(evening, name) for name in names]:
        arrive(evening, player, has_phone=False)


def _player_to_seat(evening: Evening, name: str) -> Player:
    """A typed name that the group knows is that player coming back."""
    known = player_named(evening.group_id, name)
    if known and evening.seat_of(known):
        raise Refusal(
            _(
                "%(name)s is already at the table. For someone else, add an initial or a nickname.",
                name=known.name,
            )
        )
    return known or add_player(evening.group, name)


def put_phone_away(evening: Evening, seat: Seat) -> None:
    """Mark a seat as having no phone. In a game, that would move its secrets to another phone."""
    if running_match(evening):
        raise Refusal(
            _(
                "A game is running, so that can't change now. To play as this person, scan the "
                "code on another phone and tap their name."
            )
        )
    if seat.player is evening.host:
        raise Refusal(_("The host must be someone who is here and has a phone."))
    seat.has_phone = False


def leave(evening: Evening, seat: Seat, *, by_choice: bool = False) -> None:
    if seat.player is evening.host and not seat.gone:
        raise Refusal(_("The host can't leave. Make someone else the host first."))
    seat.gone = True
    if evening.successor is seat.player:
        evening.drop_succession()
    follow_table(evening, leaver=seat.id if by_choice else None)


def set_playing(evening: Evening, seat: Seat, playing: bool) -> None:
    if seat.playing and not playing and running_match(evening):
        raise Refusal(_("A game is running. To drop out of it, tap Menu, then “Going home?”."))
    seat.playing = playing
    follow_table(evening)


def make_host(evening: Evening, player: Player) -> None:
    seat = evening.seat_of(player)
    if seat is None or not seat.has_phone:
        raise Refusal(_("The host must be someone who is here and has a phone."))
    if player is not evening.host:
        evening.host, evening.host_changed_at = player, now()
    evening.drop_succession()
    follow_table(evening)


def go_home(evening: Evening, heir: Player) -> None:
    """The host hands over, and is marked as gone."""
    seat = evening.seat_of(evening.host)
    make_host(evening, heir)
    if seat:
        leave(evening, seat, by_choice=True)


def ask_to_host(evening: Evening, player: Player) -> None:
    """Make the owner the host at once. Anyone else waits, so that the host can say no."""
    if player in (evening.host, evening.successor):
        return
    arrive(evening, player)
    if player.is_owner:
        make_host(evening, player)
    elif evening.successor:
        raise Refusal(_("%(name)s has already asked to host.", name=evening.successor.name))
    else:
        evening.successor, evening.succession_at = player, now() + SUCCESSION_WAIT


def refuse_successor(evening: Evening, by: Player) -> None:
    if not (by.is_owner or by in (evening.host, evening.successor)):
        raise NotAllowed(_("Only the host or the group's owner can refuse."))
    evening.drop_succession()


def apply_succession(evening: Evening) -> None:
    if evening.succession_at and evening.succession_at <= now():
        successor = evening.successor
        evening.drop_succession()
        if successor and (seat := evening.seat_of(successor)) and seat.has_phone:
            make_host(evening, successor)


def close_evening(evening: Evening) -> None:
    """End the evening. A running match is kept, and carries on if the evening is reopened."""
    evening.closes_at, evening.ended = now(), True
    evening.drop_succession()
    match = latest_match(evening)
    if match and match.status == "finished":
        retire_match(match)


def reopen_evening(evening: Evening, by: Player) -> None:
    if not (by.is_owner or by is evening.host):
        raise NotAllowed(_("Only the host or the group's owner can reopen an evening."))
    replace_expired_tv_key(evening)
    evening.keep_open()
    pair_tv(evening)
