"""Quick Werewolf's computer player. The town's tell the truth, and the others lie low."""

from flask_babel import gettext as _
from msgspec import Struct

from partynight.engine.bots import BRISK, LONG_WAIT, READING, Act, Bot, Line, Panel, Sight
from partynight.engine.game import Posted
from partynight.engine.protocol import SeatId
from partynight.games.quick_werewolf.rules import View
from partynight.games.quick_werewolf.rules.roles import MIDDLE, ROLES, SIDES
from partynight.games.quick_werewolf.rules.state import SLEEP, Deed

SCENE = "day"


class Claim(Line, frozen=True, kw_only=True):
    """What someone says that they did in the night."""

    deed: Deed


class ClaimPanel(Panel, frozen=True):
    may_claim: bool = False


class _Suspicion(Struct, order=True):
    was_seen_as_werewolf: bool
    claims_too_common_a_role: bool
    has_no_story: bool


def decide(sight: Sight[View]) -> Act | None:
    view, secret = sight.view, sight.view.secret
    if secret and view.offer("pick"):
        return Act(BRISK, "pick", (_pick(sight, secret),))
    if secret and view.phase == "day" and not _has_spoken(sight):
        is_honest = all(SIDES[role] == "town" for role in (secret.role, _own_card(secret)))
        return Act(READING, say=(_claim(sight, secret, is_honest),))
    if view.offer("open_vote"):
        return Act(LONG_WAIT if sight.people else READING, "open_vote")
    if secret and view.offer("vote") and not view.my_vote:
        return Act(BRISK, "vote", (_vote(sight, secret),))
    return Act(READING, "count_votes") if view.offer("count_votes") else None


def panel(sight: Sight[View]) -> ClaimPanel:
    if sight.view.phase not in ("day", "vote"):
        return ClaimPanel()
    may_claim = sight.view.secret is not None and not _has_spoken(sight)
    hint = _("The computer players can't hear you, so pick what to say.") if may_claim else ""
    return ClaimPanel(tuple(sight.lines(Claim)), hint, may_claim)


def read_line(sight: Sight[View], posted: Posted) -> Line | None:
    if sight.view.secret and panel(sight).may_claim:
        return _claim(sight, sight.view.secret, is_honest=posted.get("claim") == "truth")
    return None


def _pick(sight: Sight[View], secret: Deed) -> str:
    places = [each for each in sight.choices("pick")[0] if each != SLEEP]
    wants_middle = secret.role in ("werewolf", "sleepwalker")
    return sight.rng.choice([each for each in places if (each in MIDDLE) == wants_middle])


def _claim(sight: Sight[View], secret: Deed, is_honest: bool) -> Claim:
    return Claim(by=sight.me, scene=SCENE, deed=secret if is_honest else Deed(sight.me, "villager"))


def _vote(sight: Sight[View], secret: Deed) -> SeatId:
    """Follow the likeliest Werewolf's card through the swaps that it has heard of."""
    stories = {each.by: each.deed for each in sight.lines(Claim)} | {sight.me: secret}
    claimed = [deed.role for deed in stories.values()]
    seen = {card.place for deed in stories.values() for card in deed.saw if card.role == "werewolf"}

    def suspicion(seat: SeatId) -> _Suspicion:
        role = stories[seat].role if seat in stories else "villager"
        is_too_common = claimed.count(role) > sight.view.roles.count(role)
        return _Suspicion(seat in seen, is_too_common, role == "villager")

    others = sight.prefer(sight.choices("vote")[0], (card.place for card in secret.allies))
    suspect = max(sight.rng.sample(others, len(others)), key=suspicion)
    for deed in sorted(stories.values(), key=lambda deed: ROLES.index(deed.role)):
        if suspect in deed.swapped:
            [suspect] = set(deed.swapped) - {suspect}
    return suspect if suspect in others else sight.rng.choice(others)


def _own_card(secret: Deed) -> str:
    return next((card.role for card in secret.saw if card.place == secret.seat), secret.role)


def _has_spoken(sight: Sight[View]) -> bool:
    return any(each.by == sight.me for each in sight.lines(Claim))


BOT = Bot(decide, panel=panel, read_line=read_line)
