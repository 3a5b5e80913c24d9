"""What every screen in an evening announces: requests for a name, and a new host."""

from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct
from sqlalchemy import or_, select

from partynight.common.clock import now
from partynight.db.base import db
from partynight.evenings.claims import awaited_players, was_removed
from partynight.evenings.match_models import Claim, ClaimStatus
from partynight.evenings.models import Evening
from partynight.groups.looks import Person

NEWS_LASTS = timedelta(minutes=2)


class News(Struct, frozen=True):
    """Someone takes a name on a new phone, or takes over as the host."""

    id: str
    player: Person
    status: ClaimStatus | Literal["hosting"]
    changed_at: datetime
    # Whose word it is waiting for, by player id.
    awaited: tuple[str, ...] = ()
    forgot_password: bool = False
    was_removed: bool = False

    def is_fresh(self, time: datetime) -> bool:
        return self.status == "waiting" or time < self.changed_at + NEWS_LASTS


def load_news(evening: Evening) -> tuple[News, ...]:
    """Recent claims, and any change of host. A claim is news wherever its player sits."""
    seated = [seat.player_id for seat in evening.seats]
    query = select(Claim).where(
        or_(Claim.evening == evening, Claim.player_id.in_(seated)),
        or_(Claim.status == "waiting", Claim.changed_at > now() - NEWS_LASTS),
        Claim.status != "refused",
        # A wrong tap that took the name from no phone is nobody else's business.
        or_(Claim.status != "disowned", Claim.previous_account_id.is_not(None)),
    )
    claims = db.session.scalars(query.order_by(Claim.changed_at, Claim.id))
    news = [_of_claim(each) for each in claims if each.status != "waiting" or each.evening.is_open]
    if (changed_at := evening.host_changed_at) and changed_at > now() - NEWS_LASTS:
        news.append(News(evening.id, Person.of(evening.host), "hosting", changed_at))
    return tuple(news)


def _of_claim(claim: Claim) -> News:
    player = Person.of(claim.player)
    if claim.status != "waiting":
        status = "reversed" if claim.status == "disowned" else claim.status
        return News(claim.id, player, status, claim.changed_at)
    return News(
        claim.id,
        player,
        claim.status,
        claim.changed_at,
        # If the table has changed so that enough have already agreed, the host says it once more.
        awaited=tuple(sorted(awaited_players(claim) or {claim.evening.host_id})),
        forgot_password=claim.forgot_password,
        was_removed=was_removed(claim),
    )
