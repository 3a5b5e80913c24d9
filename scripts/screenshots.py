"""Play an evening and save the README's and the manual's pictures: python -m scripts.screenshots"""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

from flask import Flask
from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright
from werkzeug.serving import make_server

from partynight.app import create_app
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.decks.builtin import DEFAULT_DECK
from partynight.demo.history import make_up_history
from partynight.engine.doodles import doodle
from partynight.groups.models import Group
from tests.browser.conftest import SHORTEN_PAUSES, SKIP_RESTS, find_chromium
from tests.browser.steps import TV, settle
from tests.conftest import Clock, close
from tests.decks.maker import DeckPage
from tests.games.draw_guess import easel
from tests.games.listed import GAMES
from tests.games.score_pad import pads
from tests.games.suite.by_phone import start_as_usual
from tests.games.werewolf.village import narrated
from tests.games.whoami.rounds import play_game, referee_of
from tests.phones import Party, Phone
from tests.scores.imports import steps as imports
from tests.world import cookie_of

DOCS = Path(__file__).parent.parent / "docs"
# The browser finds this name on loopback, so no picture shows the machine's own address.
NAME = "laptop.local"
ADDRESS = f"http://{NAME}:8000"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
WORDS = "Dragon Unicorn Castle Crown Mermaid Ghost Frog Swan Rose"
HISTORY = """Date,Game,Ana,Ben,Cy
2026-01-17,Dominoes,104,88,61
2026-01-24,Rummy,215,340,180
2026-02-07,Dominoes,72,95,110
"""
BEZEL, GAP = 14, 36

Shots = Iterator[tuple[str, Image.Image]]


class Camera:
    """One phone and one TV in a browser, for an evening that is played over HTTP."""

    def __init__(self, browser: Browser) -> None:
        self.phone = browser.new_page(base_url=ADDRESS, reduced_motion="reduce", **PHONE)
        self.phone.add_init_script(SHORTEN_PAUSES + SKIP_RESTS)
        self.tv = browser.new_page(base_url=ADDRESS, reduced_motion="reduce", **TV)

    def of(self, phone: Phone, path: str = "", opening: str = "") -> Image.Image:
        """`opening` selects a menu or a cover to show open."""
        self.phone.context.clear_cookies()
        if cookie := cookie_of(phone):
            self.phone.context.add_cookies([cookie | {"url": ADDRESS}])
        self.phone.goto(path or phone.evening)
        if opening:
            self.phone.locator(opening).first.evaluate("(each) => { each.open = true }")
        return self._shoot(self.phone)

    def of_tv(self, path: str) -> Image.Image:
        self.tv.goto(path)
        # Any key answers "Tap for sound".
        self.tv.keyboard.press("Shift+A")
        return self._shoot(self.tv)

    def _shoot(self, page: Page) -> Image.Image:
        page.evaluate("document.fonts.ready")
        # A pad fetches its strokes after the page has loaded.
        page.wait_for_timeout(1500 if page.locator("canvas").count() else 200)
        settle(page)
        shot = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
        page.goto("about:blank")
        return shot


@contextmanager
def studio(clock: Clock) -> Iterator[tuple[Flask, Camera]]:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        url = f"sqlite:///{folder}/partynight.sqlite3"
        app = create_app(clock=clock, data_dir=folder, database_url=url, no_cdn=True, hold=1)
        app.config["MOMENTS"] = False
        server = make_server("127.0.0.1", 0, app, threaded=True)
        Thread(target=server.serve_forever, daemon=True).start()
        rules = f"MAP {NAME} 127.0.0.1:{server.port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=find_chromium(),
            args=[f"--host-resolver-rules={rules}", "--disable-gpu"],
        )
        yield app, Camera(browser)
        browser.close()
        server.shutdown()
        close(app)


def whoever_may(party: Party, move: str) -> Phone:
    return next(phone for phone in party if phone.stage().moves(move))


def abandon(party: Party) -> None:
    party.host.submit(party.host.stage().select_one("form[action$='/abandon']"))


def doodle_on(phone: Phone) -> None:
    """Trace the picture on this artist's card."""
    address = phone.stage().select_one(".card img, #pass-prompt img")["src"]
    easel.draw(phone, doodle(f"bundled:{Path(address.partition('?')[0]).stem}", Random(1)))


def before_the_games(party: Party, camera: Camera) -> Shots:
    party.host.tap("On the TV")
    yield "lobby", camera.of(party.host)
    yield "tv-lobby", camera.of_tv(party.tv_url)
    deck = DeckPage.new(party, "Fairy tales")
    deck.type(*WORDS.split(), illustrate="y")
    yield "deck", camera.of(party.host, deck.url)
    yield "import", camera.of(party.host, imports.preview(party, HISTORY).path)


def card_games(party: Party, camera: Camera) -> Shots:
    party.start("whoami", deck=DEFAULT_DECK)
    referee = referee_of(party)
    for answer in ("no", "yes", "no"):
        referee.move(answer)
    yield "whoami", camera.of(referee)
    yield "menu", camera.of(party.host, opening="#menu")
    abandon(party)

    party.start("charades", deck=DEFAULT_DECK)
    party.host.move("keep_teams")
    performer = whoever_may(party, "start")
    performer.move("start")
    yield "charades", camera.of(whoever_may(party, "got_it"))
    abandon(party)

    party.start("impostor", deck=DEFAULT_DECK)
    yield "impostor", camera.of(party["Ben"], opening="#scene .cover")
    abandon(party)

    party.start("draw_guess", deck=DEFAULT_DECK)
    artist = whoever_may(party, "pick")
    artist.move("pick", "0")
    doodle_on(artist)
    yield "draw_guess", camera.of(artist)
    abandon(party)

    party.start("draw_pass", deck=DEFAULT_DECK)
    for phone in party:
        if phone.stage().moves("pick"):
            phone.move("pick", "0")
    doodle_on(party["Ben"])
    yield "draw_pass", camera.of(party["Ben"])
    abandon(party)


def other_games(party: Party, camera: Camera) -> Shots:
    party.start("score_pad", name="Rummy")
    for number, row in enumerate(((25, 40, 15, 30), (60, 10, 45, 20), (35, 55, 20, 50)), start=1):
        pads.save(party.host, number, **dict(zip(party.phones, map(str, row), strict=True)))
    yield "score_pad", camera.of(party.host)
    party.host.move("finish")
    play_game(party, misses=[1, 4, 2, 6])

    party.fill(8)
    for key in ("quick_werewolf", "deal_only"):
        start_as_usual(party, GAMES[key])
        yield key, camera.of(party["Ben"], opening="#scene .cover")
        abandon(party)


def werewolf(party: Party, camera: Camera, clock: Clock) -> Shots:
    game = narrated(party, clock, people=8, safe_first_night="no")
    game.stack_deck(Ben="werewolf", Gus="werewolf", Di="mystic")
    yield "card", camera.of(party["Ben"], opening="#my-card")
    game.move("Ana", "start_night")
    game.narrated_night(Ben="Ed", Gus="Ed", Di="Ben")
    for voter, suspect in {"Di": "Ben", "Cy": "Ben", "Ben": "Flo", "Hal": "Ben"}.items():
        game.move(voter, "vote", suspect)
    yield "werewolf", camera.of(party["Cy"])
    yield "village", camera.of_tv(party.tv_url)
    game.move("Ana", "show_of_hands", "Ben")
    game.narrated_night(Gus="Hal", Di="Gus")
    game.move("Ana", "show_of_hands", "Gus")


def evening(app: Flask, camera: Camera, clock: Clock) -> Shots:
    yield "start", camera.of(Phone(app), "/")
    party = Party(app).fill(4)
    yield from before_the_games(party, camera)
    yield from card_games(party, camera)
    yield from other_games(party, camera)
    yield from werewolf(party, camera, clock)
    tv = party.tv_url
    party.host.post(f"{party.url}/close")
    yield "finale", camera.of_tv(tv)
    group_id = party.group.rpartition("/")[2]
    with app.test_request_context(), writing(group_id):
        make_up_history(db.session.get_one(Group, group_id), Random(1))
    yield "scores", camera.of(party.host, f"{party.group}/scores")


def in_a_row(shots: list[Image.Image]) -> Image.Image:
    """Each in a dark frame, standing on one line, with nothing behind them."""
    height = max(shot.height for shot in shots) + 2 * BEZEL
    sheet = Image.new("RGBA", (sum(each.width + 2 * BEZEL + GAP for each in shots) - GAP, height))
    left = 0
    for shot in shots:
        top, right = height - shot.height - 2 * BEZEL, left + shot.width + 2 * BEZEL
        radius = 8 if shot.width > shot.height else 24
        frame = (left, top, right - 1, height - 1)
        ImageDraw.Draw(sheet).rounded_rectangle(frame, radius + BEZEL, "#2b2622")
        glass = Image.new("L", shot.size)
        ImageDraw.Draw(glass).rounded_rectangle((0, 0, *shot.size), radius, 255)
        sheet.paste(shot, (left + BEZEL, top + BEZEL), glass)
        left = right + GAP
    return sheet


def main() -> None:
    clock, shots = Clock(), {}
    (DOCS / "pictures").mkdir(exist_ok=True)
    with studio(clock) as (app, camera):
        for name, shot in evening(app, camera, clock):
            shots[name] = shot
            if name not in ("card", "village"):
                small = shot.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
                small.save(DOCS / "pictures" / f"{name}.png", optimize=True)
    cover = in_a_row([shots[name] for name in ("card", "village", "whoami")])
    cover.save(DOCS / "screens.png", optimize=True)


if __name__ == "__main__":
    main()
