"""Coming back on a new device. The player moves to it; nobody is logged in as someone else.

Call the functions that change a claim inside `writing`.
"""

from flask_babel import gettext as _
from sqlalchemy import or_, select

from partynight.accounts.models import Account
from partynight.core.clock import now
from partynight.core.db import db
from partynight.core.refusal import NotAllowed, Refusal
from partynight.core.settings import settings
from partynight.evenings.models import Evening
from partynight.evenings.seating import open_evenings
from partynight.groups.models import Player
from partynight.play.matches import follow_table, running_match
from partynight.play.models import Claim, ClaimStatus
from partynight.play.table import arrive


def has_password(player: Player) -> bool:
    return bool(player.account and player.account.password_hash)


def require_claimable(player: Player) -> None:
    if has_password(player):
        raise Refusal(_("%(name)s has a password. Log in with it instead.", name=player.name))
    if player.is_owner:
        raise Refusal(
            _(
                "%(name)s owns this group, so nobody can take that name. If it is you, "
                "choose “Use my phone” on the computer that runs partynight.",
                name=player.name,
            )
        )


def claim_player(joining: Evening, player: Player, account: Account) -> None:
    require_claimable(player)
    earlier = latest_claim(account, player.group_id)
    if earlier and earlier.status == "waiting":
        if earlier.player is player and earlier.evening.is_open:
            return
        _settle(earlier, "refused")
    seated_at = _where_seated(player)
    claim = Claim(evening=seated_at or joining, player=player, account=account, status="waiting")
    db.session.add(claim)
    if seated_at is None and not settings().is_public:
        _grant(claim)


def latest_claim(account: Account, group_id: str) -> Claim | None:
    query = select(Claim).join(Player).where(Claim.account == account, Player.group_id == group_id)
    waiting_first = (Claim.status == "waiting").desc()
    return db.session.scalar(query.order_by(waiting_first, Claim.changed_at.desc()).limit(1))


def vouch_for(claim: Claim, voucher: Player) -> None:
    """A seat holds secrets during a match, so the host's word alone is then not enough."""
    if claim.status != "waiting":
        return
    evening = claim.evening
    claim.vouchers = sorted({*claim.vouchers, voucher.id})
    needed = 2 if running_match(evening) else 1
    if evening.host_id in claim.vouchers and len(claim.vouchers) >= needed:
        require_claimable(claim.player)
        _require_no_other_player(claim.account, claim.player)
        _grant(claim)


def refuse_claim(claim: Claim, by: Player) -> None:
    if not (by.is_owner or by in (claim.evening.host, claim.player)):
        raise NotAllowed(_("Only the host or the group's owner can refuse."))
    withdraw_claim(claim)


def withdraw_claim(claim: Claim) -> None:
    if claim.status == "waiting":
        _settle(claim, "refused")


def reverse_claim(claim: Claim) -> None:
    player, previous = claim.player, claim.previous_account
    if claim.status != "granted" or player.account is not claim.account:
        raise Refusal(_("That was already undone, or the name has moved again since."))
    if previous:
        _require_no_other_player(previous, player)
    else:
        _take_phone_away(player)
    player.account = previous
    _settle(claim, "reversed")


def _grant(claim: Claim) -> None:
    player, account = claim.player, claim.account
    claim.previous_account = player.account
    player.account = account
    _settle(claim, "granted")
    rivals = select(Claim).where(
        Claim.status == "waiting", or_(Claim.player == player, Claim.account == account)
    )
    for rival in db.session.scalars(rivals).all():
        _settle(rival, "refused")
    arrive(claim.evening, player)


def _settle(claim: Claim, status: ClaimStatus) -> None:
    claim.status, claim.changed_at = status, now()


def _where_seated(player: Player) -> Evening | None:
    """With two tables, the one where the seat holds secrets decides."""
    seated = [evening for evening in open_evenings(player.group_id) if evening.seat_of(player)]
    return max(seated, key=lambda evening: running_match(evening) is not None, default=None)


def _require_no_other_player(account: Account, player: Player) -> None:
    if any(other.account is account and other is not player for other in player.group.players):
        raise Refusal(_("That phone has since joined under another name."))


def _take_phone_away(player: Player) -> None:
    for evening in open_evenings(player.group_id):
        if evening.host is player:
            raise Refusal(_("The host can't leave. Make someone else the host first."))
        if seat := evening.seat_of(player):
            seat.has_phone = False
            follow_table(evening)
