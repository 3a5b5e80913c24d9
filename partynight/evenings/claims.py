"""Coming back on a new device. The player moves to it; nobody is logged in as someone else.

Call the functions that change a claim inside `writing`.
"""

from flask_babel import gettext as _
from sqlalchemy import or_, select

from partynight.accounts.models import Account
from partynight.common.clock import now
from partynight.common.refusal import NotAllowed, Refusal
from partynight.db.base import db
from partynight.evenings.match_models import Claim, ClaimStatus, Match
from partynight.evenings.matches import abandon_match, running_match
from partynight.evenings.models import Evening, Seat
from partynight.evenings.seating import open_evenings
from partynight.evenings.table import arrive, leave
from partynight.groups.models import Player
from partynight.groups.players import removed_player, update_account_name
from partynight.settings import settings


def has_password(player: Player) -> bool:
    return bool(player.account and player.account.password_hash)


def was_removed(claim: Claim) -> bool:
    """Whether the owner has removed either the player or the phone that asks."""
    return claim.player.is_removed or bool(removed_player(claim.player.group_id, claim.account))


def require_claimable(player: Player, forgot_password: bool) -> None:
    if has_password(player) and not forgot_password:
        raise Refusal(_("%(name)s has a password. Sign in with it instead.", name=player.name))
    if player.is_owner:
        raise Refusal(
            _(
                "%(name)s owns this group, so nobody can take that name. If it is you, "
                "choose “Use my phone” on the computer that runs partynight.",
                name=player.name,
            )
        )


def seated_at(player: Player) -> list[Evening]:
    return [evening for evening in open_evenings(player.group_id) if evening.seat_of(player)]


def playing_at(player: Player) -> list[Evening]:
    return [evening for evening in seated_at(player) if running_match(evening)]


def awaited_players(claim: Claim) -> set[str]:
    """The players whose word would bring the claim closer. With none, it can be granted.

    A seat holds secrets during a match, so the host's word is not enough then.
    Asked afresh each time, since the player may have been dealt in elsewhere meanwhile.
    """
    tables = playing_at(claim.player) or [claim.evening]
    players = {player_id for table in tables for player_id in _awaited_at(table, claim)}
    if claim.forgot_password:
        players |= {claim.player.group.owner.id} - set(claim.vouchers)
    return players


def _awaited_at(table: Evening, claim: Claim) -> set[str]:
    phones = {seat.player_id for seat in table.seats if seat.has_phone}
    given = phones & set(claim.vouchers)
    # The host's own phone may be the flat one. The owner, or two others, then stand in.
    for_the_host = claim.player is table.host
    host_agrees = table.host_id in given or (for_the_host and table.group.owner.id in given)
    needs_two = running_match(table) is not None or (for_the_host and not host_agrees)
    # At a table with no second phone, one word has to do.
    needed = 2 if needs_two and len(phones - {claim.player_id}) > 1 else 1

    if host_agrees or for_the_host:
        return phones - given if len(given) < needed else set()
    return phones if needed == 2 and not given else {table.host_id}


def claim_player(joining: Evening, player: Player, account: Account, forgot_password: bool) -> None:
    """Ask for the player to move to this account, and grant that if nobody has to agree.

    Only this group's player moves, so whoever agrees opens no way into the account's others.
    """
    require_claimable(player, forgot_password)
    forgot_password = has_password(player)
    earlier = latest_claim(account, player.group_id)
    if earlier and earlier.status == "waiting":
        if earlier.player is player and earlier.evening.is_open:
            earlier.forgot_password = forgot_password
            return
        _settle(earlier, "refused")
    tables = playing_at(player) or seated_at(player)
    evening = joining if joining in tables or not tables else tables[0]
    claim = Claim(evening=evening, player=player, account=account, status="waiting")
    claim.forgot_password = forgot_password
    db.session.add(claim)
    if not (tables or settings().is_public or forgot_password or was_removed(claim)):
        _grant(claim)


def latest_claim(account: Account, group_id: str) -> Claim | None:
    query = select(Claim).join(Player).where(Claim.account == account, Player.group_id == group_id)
    waiting_first = (Claim.status == "waiting").desc()
    return db.session.scalar(query.order_by(waiting_first, Claim.changed_at.desc()).limit(1))


def vouch_for(claim: Claim, voucher: Player) -> None:
    if claim.status != "waiting" or not claim.evening.is_open:
        return
    claim.vouchers = sorted({*claim.vouchers, voucher.id})
    if not awaited_players(claim):
        require_claimable(claim.player, claim.forgot_password)
        _require_no_other_player(claim.account, claim.player)
        _grant(claim)


def refuse_claim(claim: Claim, by: Player) -> None:
    hosts = [evening.host for evening in (claim.evening, *seated_at(claim.player))]
    if not (by.is_owner or by in (*hosts, claim.player)):
        raise NotAllowed(_("Only the host or the group's owner can refuse."))
    withdraw_claim(claim)


def withdraw_claim(claim: Claim) -> None:
    if claim.status == "waiting":
        _settle(claim, "refused")


def reverse_claim(claim: Claim) -> None:
    player, previous = claim.player, claim.previous_account
    if claim.status != "granted" or player.account is not claim.account:
        raise Refusal(
            _("Nothing changed. That was already undone, or the player has changed phones again.")
        )
    # Only a phone that has already held this match's secrets may have them back.
    matches = filter(None, map(running_match, seated_at(player)))
    if any(previous is None or claim.changed_at < match.started_at for match in matches):
        raise Refusal(
            _(
                "%(name)s is in a game. You can move them back to their old phone when it ends.",
                name=player.name,
            )
        )
    if previous:
        _require_no_other_player(previous, player)
    else:
        _take_phone_away(player)
    _move(player, previous)
    _settle(claim, "reversed")


def disown_claim(claim: Claim) -> None:
    """Undo a claim for a claimant who tapped the wrong name. A seat that it made goes too."""
    seat = claim.evening.seat_of(claim.player)
    if seat and claim.status == "granted" and not claim.vouchers:
        leave(claim.evening, seat)
    reverse_claim(claim)
    claim.status = "disowned"


def _grant(claim: Claim) -> None:
    player, account = claim.player, claim.account
    claim.previous_account = player.account
    if removed := removed_player(player.group_id, account):
        removed.removed_account_id = None
    _move(player, account)
    _settle(claim, "granted")
    rivals = select(Claim).where(
        Claim.status == "waiting", or_(Claim.player == player, Claim.account == account)
    )
    for rival in db.session.scalars(rivals).all():
        _settle(rival, "refused")
    arrive(claim.evening, player)


def _settle(claim: Claim, status: ClaimStatus) -> None:
    claim.status, claim.changed_at = status, now()


def _move(player: Player, account: Account | None) -> None:
    """Give the player to the account, and abandon any match of theirs in a closed evening.

    Nobody vouches for such a match, so it must not be reopened for its secrets.
    """
    previous, player.account = player.account, account
    for each in (previous, account):
        update_account_name(each)
    sat_in = select(Seat.evening_id).filter_by(player_id=player.id, gone=False)
    running = select(Match).where(Match.status == "running", Match.evening_id.in_(sat_in))
    for match in db.session.scalars(running).all():
        if not match.evening.is_open:
            abandon_match(match.evening, match.number)


def _require_no_other_player(account: Account, player: Player) -> None:
    present = select(Player).filter_by(group_id=player.group_id, account_id=account.id)
    if db.session.scalar(present) not in (None, player):
        raise Refusal(_("That phone has since joined under another name."))


def _take_phone_away(player: Player) -> None:
    for evening in seated_at(player):
        if evening.host is player:
            raise Refusal(_("The host can't leave. Make someone else the host first."))
        if seat := evening.seat_of(player):
            seat.has_phone = False
