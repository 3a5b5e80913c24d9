"""Seating the computer players, and making their moves with the checks that people's get."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Any, NamedTuple, cast

from flask import Flask, abort, current_app
from flask_login import login_user

from partynight.accounts.login import load_account
from partynight.common.clock import now
from partynight.common.refusal import Refusal
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.engine.bots import BRISK, Act, Line, Sight, load_bot
from partynight.engine.protocol import Move, SeatId
from partynight.engine.registry import games_by_key
from partynight.evenings.access import changing_evening, hosting, moving
from partynight.evenings.matches import make_move, running_match
from partynight.evenings.models import Evening
from partynight.evenings.room import Room
from partynight.evenings.seating import open_evenings
from partynight.evenings.sketches import add_strokes, handed_in, strokes_of
from partynight.evenings.snapshot import Snapshot
from partynight.evenings.snapshot_cache import current_snapshot
from partynight.evenings.stage import Stage, member_stage
from partynight.evenings.table import arrive, make_host
from partynight.groups.models import Player
from partynight.realtime.revisions import revision_of

TICK_SECONDS = 0.1


class Talk:
    """All that was said in one evening's current match, and what each seat could hear of it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._match = 0
        self._lines: tuple[Line, ...] = ()
        self.count = 0

    def say(self, match: int, line: Line) -> None:
        with self._lock:
            if match >= self._match:
                self._lines = (*self._lines, line) if match == self._match else (line,)
                self._match = match
                self.count += 1

    def heard_by(self, match: int, seat: SeatId) -> tuple[Line, ...]:
        with self._lock:
            lines = self._lines if match == self._match else ()
        return tuple(each for each in lines if each.to is None or seat in (each.by, *each.to))


class Plan(NamedTuple):
    due: datetime
    carry_out: Callable[[], None]


class BotTable:
    """The computer players, by log-in key. They sit at their group's newest open evening."""

    def __init__(self, app: Flask, group_id: str, keys: Sequence[str], rng: Random) -> None:
        self.app, self.group_id, self.login_keys, self.rng = app, group_id, tuple(keys), rng
        with app.app_context():
            self.bots = {key: load_bot(game) for key, game in games_by_key().items()}
        self.talks: defaultdict[str, Talk] = defaultdict(Talk)
        self.plan: Plan | None = None
        # The seats of those who sit out to keep a quick start short.
        self.resting: set[str] = set()
        self._planned_at: object = None
        self._settled_room: Room | None = None
        app.extensions["demo_table"] = self

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Play in a thread, which stops before the block ends and the folder is removed."""
        stop = threading.Event()

        def play() -> None:
            while not stop.wait(TICK_SECONDS):
                try:
                    self.tick()
                except Exception:
                    self.app.logger.exception("A computer player failed")
                    stop.wait(BRISK)

        thread = threading.Thread(target=play, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def tick(self) -> None:
        """Carry out the plan if it is due, and make a new one if anything has happened."""
        with self.app.test_request_context():
            if self.plan and self.plan.due <= now() and self._planned_at == self._table_version():
                plan, self.plan, self._planned_at = self.plan, None, None
                # Someone else's tap may still get in first.
                with suppress(Refusal):
                    plan.carry_out()
                db.session.close()
            if self._planned_at != (version := self._table_version()):
                self.plan, self._planned_at = self._next_plan(), version

    def sight(self, snapshot: Snapshot, stage: Stage) -> Sight[Any] | None:
        """What the stage's viewer can see and hear, or None if they have no seat in a match."""
        if stage.seat is None or stage.view is None:
            return None
        room = stage.room
        players = {
            snapshot.members[each].id for each in self.login_keys if each in snapshot.members
        }
        bots = frozenset(seat.id for seat in room.seats if seat.player.id in players)
        people = frozenset(seat.id for seat in room.seats if seat.has_phone) - bots
        heard = self.talks[room.evening_id].heard_by(room.matches_played, stage.seat.id)
        return Sight(stage.seat.id, stage.view, heard, bots, people, self.rng)

    def limit_bots(self, evening: Evening, most_bots: int | None) -> None:
        """Have all but `most_bots` watch until the lobby is back. Call it inside `writing`."""
        bots = [
            seat
            for seat in evening.seats
            if seat.player.account and seat.player.account.login_key in self.login_keys
            if seat.playing or seat.id in self.resting
        ]
        for seat in bots:
            seat.playing = seat in bots[:most_bots]
        self.resting = {seat.id for seat in bots if not seat.playing}

    def _table_version(self) -> object:
        return revision_of(self.group_id), sum(talk.count for talk in list(self.talks.values()))

    def _next_plan(self) -> Plan | None:
        evenings = open_evenings(self.group_id)
        if not evenings:
            return None
        snapshot = current_snapshot(evenings[-1].id)
        if self.resting and snapshot.match is None:
            return _plan_in(0, partial(self._bring_back_resting, snapshot.room.evening_id))
        if snapshot.room != self._settled_room:
            if plan := self._seating_plan(db.get_or_404(Evening, snapshot.room.evening_id)):
                return plan
            self._settled_room = snapshot.room
        if snapshot.match is None:
            return None
        bot, acts = self.bots[snapshot.match.game], []
        for login_key in snapshot.members:
            stage = member_stage(snapshot, login_key)
            decide = bot.decide if login_key in self.login_keys else bot.assist
            if (sight := self.sight(snapshot, stage)) and (act := decide(sight)):
                acts.append((act, login_key, stage))
        if not acts:
            return None
        self.rng.shuffle(acts)
        act, login_key, stage = min(acts, key=lambda each: each[0].after)
        # They watch any moment to its end, like everyone else.
        watching = (snapshot.match.schedule.game_time - now()).total_seconds()
        return _plan_in(watching + act.after, lambda: self._act(act, login_key, stage))

    def _seating_plan(self, evening: Evening) -> Plan | None:
        """A plan to sit down at a new evening, or to hand the hosting to a person."""
        accounts = ((player, player.account) for player in evening.group.players)
        keys = {player: account.login_key for player, account in accounts if account}
        bots = {player: key for player, key in keys.items() if key in self.login_keys}
        been_here = {seat.player for seat in evening.all_seats}
        phoneless = {seat.player for seat in evening.seats if not seat.has_phone}
        for player, key in bots.items():
            if player in phoneless or not (player in been_here or player.retired):
                return _plan_in(0, partial(_sit_down, evening.id, key))
        people = [each for each in evening.seats if each.has_phone and each.player not in bots]
        if evening.host in bots and people:
            hand_over = partial(_hand_over, evening.id, bots[evening.host], people[0].player_id)
            return _plan_in(BRISK, hand_over)
        return None

    def _bring_back_resting(self, evening_id: str) -> None:
        with writing(self.group_id):
            evening = db.get_or_404(Evening, evening_id)
            if not running_match(evening):
                self.limit_bots(evening, None)

    def _act(self, act: Act, login_key: str, stage: Stage) -> None:
        room, view = stage.room, stage.view
        if act.strokes and (sketch := stage.own_sketch):
            _log_in(login_key)
            after = len(strokes_of(current_snapshot(room.evening_id), sketch))
            with moving(room.group_id, room.evening_id) as (match, seat_id):
                add_strokes(match, seat_id, sketch, after, act.strokes)
        if act.move and view:
            _log_in(login_key)
            # A deadline that has passed comes first, as it does for a phone.
            picture = handed_in(current_snapshot(room.evening_id), stage, act.move)
            move = Move(act.move, stage.step, act.targets, act.typed)
            is_control = view.offer(act.move) in view.controls
            with moving(room.group_id, room.evening_id) as (match, seat_id):
                make_move(match, seat_id, move, is_control=is_control, picture=picture)
        for line in act.say:
            self.talks[room.evening_id].say(room.matches_played, line)


def demo_table() -> BotTable:
    return cast(BotTable, current_app.extensions["demo_table"])


def _plan_in(seconds: float, carry_out: Callable[[], None]) -> Plan:
    return Plan(now() + timedelta(seconds=seconds), carry_out)


def _sit_down(evening_id: str, login_key: str) -> None:
    _log_in(login_key)
    with changing_evening(evening_id) as (evening, me):
        arrive(evening, me)


def _hand_over(evening_id: str, login_key: str, player_id: str) -> None:
    _log_in(login_key)
    with hosting(evening_id) as evening:
        make_host(evening, db.get_or_404(Player, player_id))


def _log_in(login_key: str) -> None:
    login_user(load_account(login_key) or abort(404))
