"""An evening of simulated phones, which plays Who Am I? and Classic Werewolf in turn."""

import asyncio
import re
import secrets
import time
from io import BytesIO
from itertools import cycle
from random import Random
from typing import NamedTuple

import aiohttp

from benchmarks.load.phones import LOST, Log, Phone, describe

GAMES = ("whoami", "werewolf")
ANSWERS = ("yes", "yes", "yes", "no", "no", "right")
# Of the moves on offer, the table makes the first that is listed here.
MOVES = ("seen", "start_night", "vote", "close_ballot", "point", "spare_everyone", "next")


class Tap(NamedTuple):
    phone: Phone
    route: str
    fields: dict[str, str]


class Evening:
    def __init__(self, url: str, size: int, number: int, log: Log) -> None:
        self.log, self.random = log, Random(number)
        self.phones = [Phone(url, log) for _ in range(size)]
        self.host = self.phones[0]
        self.games = cycle(GAMES[number % 2 :] + GAMES[: number % 2])

    async def gather(self) -> None:
        await self.host.enter("/", "/start", "Host")
        self.group = re.search(r"/groups/\w+", self.host.stage)[0]
        join = "/join/" + re.search(r'data-code="(\w+)"', self.host.stage)[1]
        for number, phone in enumerate(self.phones[1:], 1):
            await phone.enter(join, join, f"Guest {number}")

    async def skip_ahead(self, moves: int) -> None:
        """So that the evenings are spread over every phase, as real ones would be."""
        for _ in range(moves):
            await self.catch_up()
            await self.tap(self.next_tap())
        await self.catch_up()

    async def catch_up(self) -> None:
        for phone in self.phones:
            await phone.catch_up()

    async def play(self, until: float) -> None:
        """Tap every 2 s or so, but never on a screen that is behind."""
        due = time.time() + self.random.uniform(0, 2)
        while due < until:
            await asyncio.sleep(due - time.time())
            due = time.time() + self.random.uniform(1.5, 2.5)
            try:
                await self._timed(self.next_tap())
            except LOST as error:
                self.log.errors[f"move: {describe(error)}"] += 1

    def next_tap(self) -> Tap:
        # A pause for effect hides every button but the host's Skip.
        if 'id="moment"' in self.host.stage:
            return Tap(self.host, "moves", self.host.forms("continue")[-1])
        if self.host.phase in ("lobby", "finished"):
            return Tap(self.host, "games", {"game": next(self.games)})
        phones = self.random.sample(self.phones, len(self.phones))
        for move in (self.random.choice(ANSWERS), *MOVES):
            for phone in phones:
                # Changing a vote is a secret move, which would leave nothing to time.
                if phone.offers(move) and not (move == "vote" and "is-chosen" in phone.stage):
                    return Tap(phone, "moves", self._choose(phone.forms(move), move))
        raise RuntimeError(f"No phone has a move in the phase {self.host.phase}.")

    async def tap(self, tap: Tap) -> None:
        async with tap.phone.post(f"{self.host.evening}/{tap.route}", tap.fields):
            self.log.moves += 1
            self.log.games += tap.route == "games"

    async def make_deck(self) -> None:
        fields = {"name": "Photos"}
        async with self.host.post(f"{self.group}/decks/new", fields, htmx=False) as answer:
            self.deck = answer.url.path

    async def upload(self, name: str, photo: BytesIO) -> None:
        form = aiohttp.FormData({"csrf_token": self.host.csrf})
        form.add_field("photos", photo, filename=f"{name}.jpg")
        url = f"{self.deck}/photos/{secrets.token_hex(8)}"
        async with self.host.http.post(url, data=form, headers={"HX-Request": "true"}):
            self.log.photos += 1

    async def close(self) -> None:
        for phone in self.phones:
            await phone.close()

    def _choose(self, forms: list[dict[str, str]], move: str) -> dict[str, str]:
        """Voters mostly agree, so that games end."""
        return forms[0] if move == "vote" else self.random.choice(forms)

    async def _timed(self, tap: Tap) -> None:
        """A night's moves show on the Moderator's phone alone, and a pause may end by itself
        before its Skip. So those are load but no sample."""
        is_sample = self.host.phase != "night" and tap.fields.get("move") != "continue"
        others = [phone for phone in self.phones if is_sample and phone is not tap.phone]
        seen, tapped = tap.phone.seen, time.time()
        for phone in others:
            phone.awaited.append(tapped)
        await self.tap(tap)
        while tap.phone.seen == seen or any(self._is_behind(p, tap.phone) for p in self.phones):
            if time.time() - tapped > 10:
                self.log.errors["a phone never showed a move"] += 1
                break
            await asyncio.sleep(0.25)
        for phone in others:
            phone.awaited.clear()

    def _is_behind(self, phone: Phone, tapper: Phone) -> bool:
        """The night's last move isn't timed, but the next must wait for the day to show."""
        return bool(phone.awaited) or phone.phase != tapper.phase
