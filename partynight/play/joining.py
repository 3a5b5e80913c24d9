"""Getting a guest from the join page to a seat."""

from partynight.accounts.login import account_for, log_in
from partynight.core.writes import writing
from partynight.evenings.models import Evening
from partynight.groups.models import Player
from partynight.groups.players import add_player
from partynight.play.access import require_open
from partynight.play.claims import claim_player
from partynight.play.table import arrive


def join_evening(evening: Evening, name: str, claimed: Player | None = None) -> None:
    """Seat the visitor as the player they already are, else the one they claim, else a new one."""
    with writing(evening.group_id):
        require_open(evening)
        account = account_for(name)
        players = evening.group.players
        if me := next((player for player in players if player.account is account), None):
            arrive(evening, me)
        elif claimed:
            claim_player(evening, claimed, account)
        else:
            arrive(evening, add_player(evening.group, name, account))
    log_in(account)
