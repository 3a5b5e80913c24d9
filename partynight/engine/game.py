"""What a game has to provide beside its rules, and what it may."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from babel.lists import format_list
from flask import Blueprint
from flask_babel import LazyString, get_locale, ngettext
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from werkzeug.datastructures import MultiDict

from partynight.common.refusal import Refusal
from partynight.decks.faces import Face
from partynight.engine.archive_rows import GameTableRow
from partynight.engine.moments import Moment
from partynight.engine.protocol import (
    DealImpossible,
    IllegalMove,
    MatchCard,
    PhonesMissing,
    Rules,
    SeatId,
    Table,
    TooFewPlayers,
    TooManyPlayers,
    View,
)
from partynight.evenings.models import Evening
from partynight.scores.models import Result
from partynight.scores.points import Finish
from partynight.scores.results import record_result
from partynight.web.forms import PageForm
from partynight.web.rewording import Rewording

State = TypeVar("State")
OptionsForm = TypeVar("OptionsForm", bound="GameOptionsForm")
Posted = MultiDict[str, str]
# A game's options as its form posted them, so that a rematch can post them again.
Fields = dict[str, list[str]]

REFRESH_SECONDS = 5
# What a stage needs for the macros in parts/sketch.html.
PAD_STYLES = ("css/pad.css", "css/sketch.css")
PAD_SCRIPTS = ("js/flood-fill.js", "js/sketch.js", "js/pad.js", "js/stage-pad.js")


def as_posted(fields: Fields) -> Posted:
    return MultiDict((name, value) for name, values in fields.items() for value in values)


class GameOptionsForm(PageForm):
    """A game's options. It turns an evening's rows into the plain values that its rules take."""

    class Meta:
        csrf = False  # Already checked, and the token is not an option to keep.

    def __init__(self, evening: Evening, posted: Posted) -> None:
        """A field that wasn't posted falls back to the printed rules."""
        super().__init__(posted)
        self.evening = evening

    def options(self, table: Table) -> msgspec.Struct:
        """What the valid form says, for the rules' `start`."""
        raise NotImplementedError

    def cards(self, table: Table) -> list[MatchCard]:
        """The cards to deal from, in a game that has decks. Call it inside `writing`."""
        return []

    def remembered(self) -> Fields:
        """What a rematch posts again."""
        return {field.name: list(field.raw_data) for field in self if field.raw_data}


class CannotDeal(Refusal):
    """The game can't start with these people and options. The options page shows why."""


class _StoredVersion(msgspec.Struct):
    version: int


class Game(ABC, Generic[State, OptionsForm]):
    """One game's link to the app. Its templates are in templates/games/<key>/."""

    key: str
    title: LazyString
    # What its box in the lobby shows. The pitch is one short line, and the picture a bundled one.
    tagline: LazyString
    picture: str
    from_age: int
    # How long a match usually takes, from and to. None if that is up to the table.
    minutes: tuple[int, int] | None
    # The button on its options page.
    start_label: LazyString = _l("Deal")
    # The menu and the Table page say so before anyone leaves a running match.
    on_leaving: LazyString = _l(
        "Anyone who leaves gets no result in this game, unless they come back."
    )
    # True if an option has no default, so that the lobby leads to the options page.
    asks_first = False
    # For each option that picks a game, set or deck, the options that go with that pick. A new
    # pick drops them. In the options page, the first radio button or choice of each is its default.
    belongs_to: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # The options that the lobby and the options page start from, until it has been played tonight.
    first_options: ClassVar[Fields] = {}
    # What `check_table` asks for.
    fewest_players = 1
    needs_phone_each = False
    # The key of a similar game, which the lobby offers to a table that can't play this one.
    instead: str | None = None
    rules: Rules[State]
    state_type: type[State]
    # For each earlier `version` of its state, what turns that state's JSON into the next one's.
    upgrades: ClassVar[Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]] = {}
    form: type[OptionsForm]
    # Its own routes, if it has pages beside the stage.
    blueprints: tuple[Blueprint, ...] = ()
    # Its tabs on a group's pages: the `tab` that the page sets, its endpoint and its label.
    group_tabs: tuple[tuple[str, str, LazyString], ...] = ()
    # A kind of row for each table of its own, parents first, so that a group's archive has them.
    archive_rows: tuple[type[GameTableRow], ...] = ()
    # True if its option `deck` takes a deck's id, so that a deck's page can lead to it.
    plays_decks = False
    # What the deck is called that its `made_cards` are saved as.
    made_deck_name: LazyString = _l("Party pile")
    # The moves and controls that its `_menu.html` adds to the menu.
    in_menu: tuple[str, ...] = ()
    # The fields of its view that change while the rest of a screen, and the menu, stay as they are.
    progress_fields: tuple[str, ...] = ()
    # Other words and pictures that a match may be shown in.
    rewordings: tuple[Rewording, ...] = ()
    # Files in its static/ folder that its stage needs.
    style_sheets: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    # What the scoreboard calls the keys in its placings. All games share one set of keys.
    sides: ClassVar[Mapping[str, LazyString]] = {}
    roles: ClassVar[Mapping[str, LazyString]] = {}
    # The label of the average score on each player's page, by the name that it is recorded as.
    averages: ClassVar[Mapping[str, LazyString]] = {}
    # False for hidden roles or a shared goal, where a rating would not measure skill.
    is_rated = True

    @abstractmethod
    def recorded_as(self, state: State) -> str:
        """The game's name on the scoreboard. It is stored, so it is not translated."""

    def record(
        self, evening: Evening, state: State, finishes: Sequence[Finish], moderator_id: str | None
    ) -> Result:
        """Put a finished match on the scoreboard."""
        return record_result(evening, self.recorded_as(state), finishes, moderator_id)

    def check_table(self, table: Table, form: OptionsForm) -> None:
        """Raise DealImpossible if this table can't start from this valid form. The lobby asks at
        every arrival, so it must not deal or read cards."""
        table.require_players(self.fewest_players)
        if self.needs_phone_each:
            table.require_phone_each()

    def other_ways(self, table: Table) -> Sequence[Fields]:
        """Changes to the options, the nearest first, for a table that fails `check_table`. The
        lobby offers the first that passes."""
        return ()

    def explain_deal(self, table: Table, form: OptionsForm, why: DealImpossible) -> CannotDeal:
        """Why the rules refused to start. A game adds words for any reasons of its own."""
        if isinstance(why, PhonesMissing):
            names = [seat.player.name for seat in form.evening.seats if seat.id in why.seats]
            return CannotDeal(
                ngettext(
                    "Everyone needs a phone, and %(names)s has none.",
                    "Everyone needs a phone, and %(names)s have none.",
                    len(names),
                    names=format_list(names, locale=get_locale()),
                )
            )
        if isinstance(why, TooManyPlayers):
            return CannotDeal(
                _(
                    "%(game)s is for at most %(most)d players. On the Table page, choose who sits"
                    " out.",
                    game=self.title,
                    most=why.most,
                )
            )
        if not isinstance(why, TooFewPlayers):
            raise why
        return CannotDeal(
            _(
                "%(game)s needs at least %(needed)d players. Let someone scan the code, or add a "
                "player with no phone on the Table page.",
                game=self.title,
                needed=why.needed,
            )
        )

    def explain_move(self, evening: Evening, error: IllegalMove) -> str | None:
        """Why the rules refused a move, where there is more to say than that it wasn't open."""
        return None

    def moderator(self, state: State) -> SeatId | None:
        """Who ran the match without playing in it, for the scoreboard."""
        return None

    def summary(self, table: Table, form: OptionsForm) -> msgspec.Struct | None:
        """What a start from this valid form would play. The game's `_summary.html` words it,
        beside every button that starts the game. All phones share it, so it holds no secret and
        no translated text."""
        return None

    def advice(self, table: Table, form: OptionsForm) -> msgspec.Struct | None:
        """What the lobby should mention before a start from this valid form. It is public."""
        return None

    def changed(self, evening: Evening, before: State | None, after: State) -> None:
        """Keep the game's own records, in the transaction that saves `after`."""
        return

    def moments(self, before: Any, after: Any) -> Iterable[Moment]:
        """The pauses for effect that a change calls for, given the public view before and after."""
        return ()

    def back_to_tv(self, state: State) -> SeatId | None:
        """Whoever must not see what the TV is showing."""
        return None

    def pictures(self, state: State) -> set[str]:
        """Every picture that the match might still show."""
        return set()

    def story_pictures(self, state: State) -> set[str]:
        """The pictures that the evening's history shows of a finished match."""
        return self.pictures(state)

    def made_cards(self, state: State) -> list[Face]:
        """The cards that players made in it. However it ends, they can be saved as a deck."""
        return []

    def rewording(self, view: Any) -> Rewording | None:
        """Which of its `rewordings` this match's screens and story are in."""
        return None

    def adds_to_menu(self, view: View) -> bool:
        """Whether its `_menu.html` has anything for this viewer."""
        return any(each.name in self.in_menu for each in view.moves + view.controls)

    def refresh_seconds(self, view: View) -> int | None:
        """How often a page without htmx reloads itself, if ever. A reload drops a chosen photo."""
        return None if view.drawing else REFRESH_SECONDS

    def decode(self, stored: bytes) -> State:
        """Read a stored state, upgrading it if an earlier release wrote it."""
        try:
            return msgspec.json.decode(stored, type=self.state_type)
        except msgspec.ValidationError:
            version = msgspec.json.decode(stored, type=_StoredVersion).version
            if version not in self.upgrades:
                raise
        upgraded = self.upgrades[version](msgspec.json.decode(stored)) | {"version": version + 1}
        return self.decode(msgspec.json.encode(upgraded))


AnyGame = Game[Any, Any]
