from typing import ClassVar

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import lazy_pgettext

from partynight.engine.game import CannotDeal, Fields, Game
from partynight.engine.protocol import DealImpossible, IllegalMove, SeatId, Table, View
from partynight.evenings.models import Evening
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf import show
from partynight.games.werewolf.advice import Advice, DealRefused, Summary, advice_for, summary_of
from partynight.games.werewolf.forms import OptionsForm
from partynight.games.werewolf.gentle import GENTLE, rewording_for
from partynight.games.werewolf.player_tiles import tiles
from partynight.games.werewolf.roles import guide_views, role_views, set_views
from partynight.games.werewolf.roles.models import CustomRoleRow, RoleSetRow
from partynight.games.werewolf.roles.wording import BUILT_IN_NAMES, SIDE_NAMES
from partynight.games.werewolf.rules import DEALT, NARRATOR, State, deal
from partynight.games.werewolf.rules.play import NotTwoPlayers, VoteForSelf
from partynight.web.rewording import Rewording


class Werewolf(Game[State, OptionsForm]):
    key = "werewolf"
    title = lazy_pgettext("game", "Werewolf")
    tagline = _l("Find the Werewolves among you.")
    on_leaving = _l(
        "A living player who leaves is out for good, with no result. Their card is shown as if "
        "they had died, which can end the game. A player who is already dead keeps their result."
    )
    picture = "wolf"
    from_age = 8
    is_rated = False
    minutes = (20, 45)
    fewest_players = deal.PEOPLE_FOR_NARRATOR
    instead = "quick_werewolf"
    belongs_to: ClassVar = {
        "role_set": (
            "roles",
            "werewolves",
            "safe_first_night",
            "remedy",
            "night_seconds",
            "day_seconds",
        )
    }
    rules = werewolf
    state_type = State
    upgrades: ClassVar = {1: werewolf.upgrade_from_1}
    form = OptionsForm
    progress_fields = ("ballot", "yet_to_look")
    style_sheets = (
        "css/scenery.css",
        "css/roles.css",
        "css/werewolf.css",
        "css/werewolf-covers.css",
        "css/werewolf-day.css",
        "css/werewolf-faces.css",
        "css/werewolf-sharing.css",
        "css/werewolf-show.css",
        "css/werewolf-tv.css",
    )
    scripts = ("js/werewolf-replay.js",)
    blueprints = (set_views.blueprint, role_views.blueprint, guide_views.blueprint, show.blueprint)
    group_tabs = (("roles", "role_sets.index", _l("Roles")),)
    archive_rows = (CustomRoleRow, RoleSetRow)
    rewordings = (GENTLE,)
    sides = SIDE_NAMES
    roles = BUILT_IN_NAMES
    tiles = staticmethod(tiles)
    moments = staticmethod(show.moments.moments)

    def check_table(self, table: Table, form: OptionsForm) -> None:
        try:
            deal.lineup(table, form.options(table))
        except DealImpossible:
            # A very small table is told the fewest that any way takes, and not Classic's eight.
            super().check_table(table, form)
            raise

    def other_ways(self, table: Table) -> list[Fields]:
        """Another moderator before other roles."""
        if len(table.players) < self.fewest_players:
            return []
        moderators = (DEALT, NARRATOR)
        return [
            *({"moderator": [each]} for each in moderators),
            *({"moderator": [each], "role_set": [""], "roles": [""]} for each in moderators),
        ]

    def explain_deal(self, table: Table, form: OptionsForm, why: DealImpossible) -> CannotDeal:
        return DealRefused(why, table, form)

    def explain_move(self, evening: Evening, error: IllegalMove) -> str | None:
        if isinstance(error, NotTwoPlayers):
            return _("Choose exactly two faces. Hold “who is who” to see anyone they can't pick.")
        if isinstance(error, VoteForSelf):
            return _("Nobody can vote for themselves. Tap another face, or Nobody.")
        return None

    def adds_to_menu(self, view: View) -> bool:
        return True

    def recorded_as(self, state: State) -> str:
        return "Werewolf"

    def moderator(self, state: State) -> SeatId | None:
        return state.moderator

    def summary(self, table: Table, form: OptionsForm) -> Summary | None:
        return summary_of(table, form, form.options(table))

    def advice(self, table: Table, form: OptionsForm) -> Advice | None:
        return advice_for(table, form)

    def rewording(self, view: werewolf.View) -> Rewording | None:
        return rewording_for(view.role_set)

    def pictures(self, state: State) -> set[str]:
        return state.role_set.pictures

    def refresh_seconds(self, view: View) -> int | None:
        """Slower for whoever runs the game, since a reload empties forms and shuts covers."""
        is_busy = any(map(view.offer, ("enter_vote", "point", "next", "take_back", "appoint")))
        return 15 if is_busy else super().refresh_seconds(view)
