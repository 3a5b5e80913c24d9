"""All that one screen shows. Stage templates get this and nothing else."""

from functools import cached_property
from math import ceil
from typing import NamedTuple, cast

import msgspec
from flask import abort, current_app, url_for
from msgspec.structs import replace

from partynight.accounts.login import browser_id
from partynight.common.clock import now
from partynight.common.remembering import remember_last
from partynight.engine.game import REFRESH_SECONDS, AnyGame
from partynight.engine.protocol import View
from partynight.engine.registry import games_by_key
from partynight.evenings.finale import Finale
from partynight.evenings.matches import SKIP_STEP, stage_step
from partynight.evenings.moments import TimedMoment, has_own_pause
from partynight.evenings.news import News
from partynight.evenings.room import Room, ShownSeat
from partynight.evenings.snapshot import OtherEvening, Present, Snapshot
from partynight.groups.looks import Person
from partynight.scores.corrections import Amendment
from partynight.web.address import reachable_url
from partynight.web.fragment_cache import LEFT_OUT, Keyed, digest
from partynight.web.languages import current_language

MATCH_FILES = ("css/match.css", "css/menu.css", "js/cover.js", "js/menu.js", "js/stay-awake.js")
MOMENT_FILES = ("css/moment.css", "js/moment.js")
# Any phone in a match can read aloud, but only one device needs the sounds themselves.
SOUND_FILES = ("css/sound.css", "js/sound.js")
SPEAKER_FILES = ("js/sounds.js",)
PILE_FILES = ("js/lent-phone.js",)
FINALE_FILES = ("css/match.css", "css/finale.css")
SHELF_FILES = ("css/shelf.css",)
# Fields of a stage that a game's own templates have no use for.
BESIDE_THE_SCENE = ("token", "moment", "takes", "heard")
TIMER_CONTROLS = ("pause", "resume", "set_seconds")


class Stage(msgspec.Struct, frozen=True, dict=True):
    room: Room
    is_open: bool
    # Once this evening is over, those of the group's that aren't.
    next_evenings: tuple[OtherEvening, ...]
    # Where phones reach the server.
    address: str
    language: str
    news: tuple[News, ...]
    # None on the TV.
    me: Person | None
    seat: ShownSeat | None
    # None in the lobby.
    game: str | None
    view: View | None
    # What the finished match added to the table, by player id.
    points: dict[str, int]
    # Set once the finished match's result has been corrected or deleted.
    amendment: Amendment | None
    # Once the host has ended the evening. The TV has it only for a while.
    finale: Finale | None = None
    moment: TimedMoment | None = None
    # For each name of a moment, the number by which its latest one picked a line.
    takes: dict[str, int] = {}
    # The public view, on the device that plays the sound, so that no sound can depend on a secret.
    heard: View | None = None
    # Changes only with what this screen shows. It is keyed, so it can't be used to guess.
    token: str = ""

    @property
    def phase(self) -> str:
        if not self.is_open:
            return "closed"
        return self.view.phase if self.view else "lobby"

    @property
    def step(self) -> str:
        return stage_step(self.room.matches_played, self.view.step if self.view else "lobby")

    @property
    def skip_step(self) -> str:
        return SKIP_STEP

    @property
    def offers_break(self) -> bool:
        """The host can pause any game, even where it has no clock of its own to stop."""
        is_running = self.room.last_status == "running"
        return bool(self.is_host and is_running and self.view and not has_own_pause(self.view))

    @property
    def has_menu_items(self) -> bool:
        """Whether the match may give this viewer something to do in the menu."""
        if not (self.view and (adapter := self.adapter)):
            return False
        has_timer = any(each.name in TIMER_CONTROLS for each in self.view.controls)
        return self.is_host or has_timer or adapter.adds_to_menu(self.view)

    @property
    def plays_sound(self) -> bool:
        """Until a host has chosen, the TV does."""
        return (
            self.is_host
            if self.room.speaker == "phone"
            else not self.me and self.room.speaker != "none"
        )

    @property
    def own_sketch(self) -> str | None:
        """The name of the sketch on the viewer's pad. Like a step, it fits no other match."""
        offer = self.view and self.view.drawing
        return stage_step(self.room.matches_played, offer.sketch) if offer else None

    @property
    def live_sketch(self) -> str | None:
        key = self.view and self.view.live_sketch
        return stage_step(self.room.matches_played, key) if key else None

    @property
    def join_url(self) -> str:
        return self.address + url_for("join.join", code=self.room.code)

    @cached_property
    def adapter(self) -> AnyGame | None:
        return games_by_key()[self.game] if self.game else None

    @property
    def shows_shelf(self) -> bool:
        """A guest asks for it, so that joining costs the same however many games there are."""
        return self.phase == "lobby" and (self.is_host or not self.seat or self.seat.sees_shelf)

    @property
    def files(self) -> tuple[str, ...]:
        """The styles and scripts that it needs, beside those of every stage."""
        sound_files = (*SPEAKER_FILES, *SOUND_FILES) if self.plays_sound else SOUND_FILES
        if self.adapter:
            pile_files = PILE_FILES if self.adapter.plays_decks else ()
            own_files = (*self.adapter.style_sheets, *self.adapter.scripts)
            return (*MATCH_FILES, *MOMENT_FILES, *sound_files, *pile_files, *own_files)
        files = FINALE_FILES if self.finale else SHELF_FILES if self.shows_shelf else ()
        return (*files, *sound_files) if self.is_host or self.plays_sound else files

    @property
    def has_news(self) -> bool:
        is_at_the_table = self.seat is not None and self.seat.has_phone
        return self.is_open and bool(self.news or self.room.successor or not is_at_the_table)

    @property
    def is_host(self) -> bool:
        return self.me is not None and self.me.id == self.room.host.id

    @property
    def is_owner(self) -> bool:
        return self.me is not None and self.me.id == self.room.owner_id

    @property
    def refresh_seconds(self) -> int | None:
        if self.moment and not self.moment.is_break:
            return max(ceil((self.moment.ends - now()).total_seconds()), 1)
        if self.adapter and self.view:
            return self.adapter.refresh_seconds(self.view)
        return REFRESH_SECONDS

    def route_of(self, move: str) -> str | None:
        """Where the move is posted, if it is on offer."""
        if self.view and (offer := self.view.offer(move)):
            return "stage.control" if offer in self.view.controls else "stage.move"
        return None

    @cached_property
    def steady(self) -> Keyed:
        """For a cached macro whose drawing outlasts the others' votes."""
        return self.without(*(self.adapter.progress_fields if self.adapter else ()))

    def without(self, *names: str) -> Keyed:
        """For cached macros: less these fields, or its view's, so that a drawing serves more."""
        of_view = dict.fromkeys(BESIDE_THE_SCENE + names, LEFT_OUT)
        own = {name: of_view.pop(name) for name in of_view.keys() & self.__struct_fields__}
        view = replace(self.view, **of_view) if self.view and of_view else self.view
        rest = replace(self, view=view, **own)
        return Keyed(rest, _digest(rest))

    def shows(self, picture_id: str) -> bool:
        shown = msgspec.json.encode((self.view, self.moment, self.finale))
        return msgspec.json.encode({"picture": picture_id})[1:-1] in shown


class _Occasion(NamedTuple):
    """What a stage depends on besides its snapshot and its viewer."""

    present: Present
    address: str
    language: str
    sounds_elsewhere: bool


def member_stage(snapshot: Snapshot, login_key: str) -> Stage:
    return _stage(snapshot, snapshot.members.get(login_key) or abort(404))


def tv_stage(snapshot: Snapshot, key: str) -> Stage:
    present = snapshot.present
    is_in_use = snapshot.tv_is_paired or present.is_open or present.is_just_over
    if key != snapshot.tv_key or not is_in_use:
        abort(404)
    return _stage(snapshot, None)


def _stage(snapshot: Snapshot, me: Person | None) -> Stage:
    """Most polls find the viewer's stage as the last one left it."""
    elsewhere = _sounds_elsewhere(snapshot.room, me)
    occasion = _Occasion(snapshot.present, reachable_url(""), current_language(), elsewhere)
    key = me.id if me else None
    made_for, stage = snapshot.stages.get(key, (None, None))
    if made_for != occasion:
        stage = _new_stage(snapshot, me, occasion)
        stage = replace(stage, token=_digest(stage, current_app.secret_key).hex())
        snapshot.stages[key] = occasion, stage
    return cast(Stage, stage)


def _new_stage(snapshot: Snapshot, me: Person | None, occasion: _Occasion) -> Stage:
    room, present = snapshot.room, occasion.present
    seat = next((seat for seat in room.seats if me and seat.player.id == me.id), None)
    viewer = seat.id if seat else None
    match = snapshot.match if present.is_open else None
    view = games_by_key()[match.game].rules.view(match.state, viewer) if match else None
    if view and room.last_status == "past":
        view = replace(view, moves=(), controls=())
    stage = Stage(
        room=replace(room, speaker="elsewhere") if occasion.sounds_elsewhere else room,
        is_open=present.is_open,
        next_evenings=present.next_evenings,
        address=occasion.address,
        language=occasion.language,
        news=present.news,
        me=me,
        seat=seat,
        game=match.game if match else None,
        view=view,
        points=match.points if match else {},
        amendment=match.amendment if match else None,
        finale=snapshot.finale if me or present.is_just_over else None,
        moment=present.moment,
        takes=match.schedule.takes if match else {},
    )
    if match and stage.plays_sound:
        heard = games_by_key()[match.game].rules.view(match.state, None) if viewer else view
        return replace(stage, heard=heard)
    return stage


def _sounds_elsewhere(room: Room, me: Person | None) -> bool:
    """A host may have the evening open on both the laptop and a phone."""
    is_host = me is not None and me.id == room.host.id
    return is_host and room.speaker == "phone" and room.speaker_browser not in (None, browser_id())


def _digest(stage: Stage, secret: object = None) -> bytes:
    return digest((secret, replace(stage, room=stage.room.key, view=_view_digest(stage.view))))


# A view can be large, and is wanted for the stage's token and then for its cached macros.
_view_digest = remember_last(digest)
