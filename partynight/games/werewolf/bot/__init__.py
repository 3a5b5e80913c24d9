"""Werewolf's computer player, and how a person joins in its table talk."""

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l

from partynight.common.refusal import Refusal
from partynight.engine.bots import HOST, Bot, Line, Panel, QuickStart, Sight
from partynight.engine.game import Posted
from partynight.engine.protocol import SeatId
from partynight.games.werewolf.bot import moderator, player, talk
from partynight.games.werewolf.rules import NARRATOR, View

MOST_LINES = 2


class VillagePanel(Panel, frozen=True):
    # The Moderator is waiting for this person to point.
    gesture: talk.Gesture | None = None
    # This person is the Mystic, and could name these Werewolves.
    found: tuple[SeatId, ...] = ()


def panel(sight: Sight[View]) -> VillagePanel:
    lines = sight.lines(Line, moderator.scene_of(sight.view))
    scripts = [each for each in lines if isinstance(each, talk.Script)]
    if not scripts or sight.view.narrated:
        # The Mystic's word stays up all day.
        kept = [each for each in lines if isinstance(each, talk.Revelation | talk.LastCall)][-1:]
        # The votes after the first few come too fast to read, so only a change of mind is quoted.
        said = [each for each in lines if isinstance(each, talk.Accusation)]
        unquoted = [each for each in said[MOST_LINES:] if each.wording is not None]
        latest = [
            e for e in lines if isinstance(e, talk.Accusation | talk.Nudge) and e not in unquoted
        ]
        found = tuple(player.untold_werewolves(sight))
        return VillagePanel((*kept, *latest[len(kept) - MOST_LINES :]), found=found)
    lines = lines[lines.index(scripts[-1]) :]
    if sight.me == sight.view.moderator:
        return VillagePanel(tuple(each for each in lines if isinstance(each, talk.Point)))
    gesture, points = moderator.open_gesture(sight)
    has_pointed = any(each.by == sight.me for each in points)
    return VillagePanel(tuple(lines), gesture=None if has_pointed else gesture)


def read_line(sight: Sight[View], posted: Posted) -> Line | None:
    shown = panel(sight)
    if (found := posted.get("werewolf", "")) in shown.found:
        return talk.Revelation(by=sight.me, scene=moderator.scene_of(sight.view), target=found)
    gesture, targets = shown.gesture, tuple(posted.getlist("target"))
    if gesture is None or posted.get("step") != gesture.step:
        return None
    is_whole = len(targets) == len(gesture.choices)
    is_whole &= len(set(targets)) == min(len(targets), len(gesture.choices[0]))
    if targets and not (is_whole and set(targets) <= set(gesture.choices[0])):
        raise Refusal(_("You can't do that right now, so nothing changed."))
    return gesture.answer(sight.me, targets)


SHORT_NIGHTS = {"moderator": NARRATOR, "night_seconds": "8", "day_seconds": "60"}
BOT = Bot(
    player.decide,
    moderator.help_a_person,
    panel,
    read_line,
    quick_starts=(
        QuickStart("player", _l("Play Werewolf"), SHORT_NIGHTS),
        QuickStart("moderator", _l("Be the Moderator"), {"moderator": HOST}),
    ),
)
