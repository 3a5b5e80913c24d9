"""A real evening that deals any game, and draws the screens of any moment in it."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

import msgspec
from flask import render_template
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings import matches
from partynight.evenings.models import Evening
from partynight.evenings.moments import Schedule, read_schedule
from partynight.evenings.offers import offer
from partynight.evenings.room import ShownSeat
from partynight.evenings.saving import save_state
from partynight.evenings.snapshot_cache import current_snapshot
from partynight.evenings.stage import member_stage, tv_stage
from tests.games.suite.additions import additions_of
from tests.games.suite.choosing import options_form, random_options
from tests.games.suite.random_play import Moment, RandomMatch, moves_never_made
from tests.phones import CSRF


class SampleEvening:
    """Matches are dealt through the options page, and then played against the rules alone."""

    def __init__(self, party, game):
        self.party, self.app, self.game = party, party.app, game
        self.additions = additions_of(game)
        self.additions.prepare(party)
        self.id, self.tv_url = party.url.rpartition("/")[2], party.tv_url
        self._form = options_form(party, game)
        with self._evening() as evening:
            self.everyone = matches.table_of(evening)
            self.names = {seat.id: seat.player.name for seat in evening.seats}
        self._snapshot = self._rematch = None
        self.tried = set()

    def matches(self, count, *, spare=0, full_table=False):
        """Played to their end. In every third, people come and go. Spare ones are played while
        a move that was on offer is yet to be made."""
        played = []
        for seed in range(count + spare):
            if seed >= count and not moves_never_made(played):
                break
            rng = Random(seed)
            overrides = self.additions.options[seed % len(self.additions.options)]
            first = self._deal_somehow(rng, overrides, full_table)
            played.append(RandomMatch(self, first, rng, unrest=0.06 if seed % 3 == 2 else 0))
        return played

    def _deal_somehow(self, rng, overrides, full_table):
        for _ in range(100):
            seats = self.everyone.seats
            seats = seats if full_table else seats[: rng.randint(1, len(seats))]
            phoneless, watching = rng.choice((0, 0, 0.3, 1)), rng.choice((0, 0, 0.2))
            seats = [
                replace(
                    seat,
                    has_phone=seat.id == self.everyone.host or rng.random() >= phoneless,
                    playing=rng.random() >= watching,
                )
                for seat in seats
            ]
            table = replace(self.everyone, seats=tuple(seats))
            if first := self.deal(table, random_options(self._form, rng) | overrides, rng):
                return first
        raise AssertionError(f"{self.game.key} starts at no table, with no options")

    def deal(self, table, options, rng):
        """The first moment of a match that replaces the last, or None if the start is refused."""
        with self._evening() as evening:
            if match := matches.running_match(evening):
                db.session.delete(match)
        self.seat(table)
        with patch.object(matches, "rng", rng):
            answer = self.party.host.post(f"{self.party.url}/games", htmx=True, **options)
        if answer.status == 422:
            return None
        assert answer.status == 200, answer.words
        with self.app.test_request_context():
            self._snapshot = current_snapshot(self.id)
            self._rematch = offer(
                db.session.get(Evening, self.id), self.game, MultiDict(options).to_dict(flat=False)
            )
        now = self.app.config["CLOCK"]()
        return Moment(self.game, self._snapshot.match.state, table, now, options=options)

    def seat(self, table):
        """Change the evening's rows to this table, without telling the match."""
        at_table = {seat.id: seat for seat in table.seats}
        with self._evening() as evening:
            for seat in evening.all_seats:
                seat.gone = seat.id not in at_table
                if wanted := at_table.get(seat.id):
                    seat.playing, seat.has_phone = wanted.playing, wanted.has_phone

    def store(self, state):
        """Put this state in the running match's row."""
        with self._evening() as evening:
            match = matches.running_match(evening)
            save_state(match, self.game.decode(match.state), state)

    def html(self, moment, viewer, language="en", pause=None, speaker=None):
        """The stage as a poll would send it, less its CSRF tokens. The viewer None is the TV."""
        snapshot = self._snapshot_of(moment, pause, speaker)
        path = f"{self.party.url if viewer else self.tv_url}/stage"
        with self.app.test_request_context(path, headers={"Accept-Language": language}):
            if viewer is None:
                stage = tv_stage(snapshot, snapshot.tv_key)
                return render_template("evenings/_tv_stage.html", stage=stage)
            me = snapshot.room.people[viewer]
            stage = member_stage(replace(snapshot, members={"me": me}), "me")
            return CSRF.sub("", render_template("evenings/_stage.html", stage=stage))

    def _snapshot_of(self, moment, pause, speaker):
        snapshot, table = self._snapshot, moment.table
        # A seat that was taken on coming back has the first one's id, and a mark after it.
        people = {seat: snapshot.room.people[seat.partition("_")[0]] for seat in moment.seats_ever}
        people |= snapshot.room.people
        seats = (ShownSeat(s.id, people[s.id], s.playing, s.has_phone) for s in table.seats)
        room = replace(snapshot.room, seats=tuple(seats), people=people, host=people[table.host])
        placings = self.game.rules.outcome(moment.state)
        if placings is not None:
            room = replace(room, offers={self.game.key: self._rematch}, last_status="finished")
        points = {people[each.seat].id: 10 * each.won for each in placings or ()}
        match = replace(snapshot.match, state=moment.state, points=points)
        if pause:
            with self.app.app_context():
                stored = msgspec.json.encode(Schedule().adding([pause], first_take=0))
            match = replace(match, schedule=read_schedule(stored))
        return replace(snapshot, room=replace(room, speaker=speaker), match=match, stages={})

    @contextmanager
    def _evening(self):
        with self.app.app_context(), writing(self.party.group.rpartition("/")[2]):
            yield db.session.get(Evening, self.id)
