"""Every kind of screen of every listed game, at a table of twelve."""

import re
from functools import cache, partial
from itertools import cycle

import pytest

from tests.browser.steps import (
    TV,
    assert_accessible,
    assert_big_targets,
    assert_fits,
    assert_holds_when_cramped,
    assert_no_sideways_scroll,
    settle,
)
from tests.games.listed import GAMES
from tests.games.suite.additions import additions_of
from tests.games.suite.evening import SampleEvening
from tests.games.suite.random_play import pauses_in, screens_in
from tests.games.suite.twelve import LONG, TWELVE, seat_twelve
from tests.games.whoami.rounds import play_game
from tests.guards.fuzzing import is_long
from tests.long_runs import with_long
from tests.phones import Party

LONG_PAGE = 50_000
# German has the longest words. Each language takes one colour scheme.
SCHEMES = {"en": "light", "de": "dark"}
# A hidden page doesn't poll, so it keeps whatever the test paints.
HIDE = "Object.defineProperty(document, 'hidden', { value: true })"
# As on a fresh page, it has the styles of this stage's game and of no other.
PAINT = """async ([html, language]) => {
  document.documentElement.lang = language;
  document.getElementById("stage").innerHTML = html;
  const wanted = document.getElementById("game-files").dataset.files.match(/\\S+\\.css\\S*/g) ?? [];
  const links = [...document.querySelectorAll("link.painted")];
  const isStyled = links.map((link) => link.getAttribute("href")).join() === wanted.join();
  if (!isStyled) for (const link of links) link.remove();
  if (!isStyled) await Promise.all(wanted.map((href) => new Promise((onload) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload });
    link.className = "painted";
    document.querySelector("script[src*=game-files]").before(link);
  })));
  await document.fonts.ready;
}"""
# axe gives up on the contrast of any text that these lie over or under.
CLEAR_SKY = "document.querySelectorAll('.skyline, .confetti').forEach((each) => each.remove())"
MAIN_ACTIONS_OUT_OF_VIEW = """() =>
  [...document.querySelectorAll("#scene :is(.primary, button.tile, .is-dealt)")]
    .filter((each) => !each.closest("[data-phase=lobby]"))
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().bottom > innerHeight)
    .map((each) => each.textContent.trim())"""
LINES_OFF_THE_SCREEN = """() =>
  [...document.querySelectorAll(".moment [data-say]")].filter((each) => {
    const { top, bottom, left, right } = each.getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
  }).map((each) => each.textContent)"""
OPEN_ALL = """() => {
  for (const each of document.querySelectorAll("details")) {
    each.removeAttribute("name");
    each.open = true;
  }
}"""


def assert_main_action_in_view(page):
    """A browser's bars leave less of the screen."""
    size = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 664})
    assert page.evaluate(MAIN_ACTIONS_OUT_OF_VIEW) == []
    page.set_viewport_size(size)


def check(page, draw, is_tv, axe_languages):
    for language, scheme in SCHEMES.items():
        page.evaluate(PAINT, [draw(language), language])
        settle(page)
        # On a phone, the lobby's shelf is the one thing that runs on below the screen.
        runs_on = not is_tv and page.locator(".game-shelf").count()
        (assert_no_sideways_scroll if runs_on else assert_fits)(page)
        page.evaluate(CLEAR_SKY)
        if language in axe_languages:
            assert_accessible(page, [scheme])
    if not is_tv:
        assert_main_action_in_view(page)
        assert_holds_when_cramped(page)
        page.evaluate(OPEN_ALL)
        settle(page)
        assert_big_targets(page)


class Screens:
    """A phone and a TV that check whatever they are given, and remember what it was made of."""

    def __init__(self, party, new_phone, screen_of):
        self.phone, self.tv, self.seen = new_phone(), new_phone(**TV), set()
        for page in (self.phone, self.tv):
            page.add_init_script(HIDE)
        screen_of(party.host, self.phone)
        self.tv.goto(party.tv_url)
        self.turns = {self.phone: cycle(SCHEMES), self.tv: cycle(SCHEMES)}

    def check(self, name, draw, is_tv):
        """`draw` gives the stage's HTML in a language. axe is slow, so outside a long run it
        takes the languages in turn, and only screens that have something new."""
        page, draw = self.tv if is_tv else self.phone, cache(draw)
        new = parts_of(draw("en"), is_tv) - self.seen
        self.seen |= new
        in_turn = [next(self.turns[page])] if new else []
        try:
            check(page, draw, is_tv, SCHEMES if is_long() else in_turn)
        except AssertionError as error:
            error.add_note(f"On the screen {name!r}, {'on the TV' if is_tv else 'on a phone'}")
            raise

    def check_pause(self, evening, moment, pause):
        for page, viewer in ((self.tv, None), (self.phone, moment.table.host)):
            page.evaluate(PAINT, [evening.html(moment, viewer, "de", pause), "de"])
            assert page.evaluate(LINES_OFF_THE_SCREEN) == [], pause

    def follow(self, tour, party, clock):
        tv, tv_url = party.new_phone(), party.tv_url
        for name, phone in tour(seat_twelve(party), clock):
            draw = partial(stage_at, phone or tv, party.url if phone else tv_url)
            self.check(name, draw, is_tv=phone is None)


def stage_at(phone, url, language):
    return phone.client.get(f"{url}/stage", headers={"Accept-Language": language}).text


def parts_of(html, is_tv):
    """Its phase, its moves and its classes. Those with a number are players' colours and such."""
    names = " ".join(re.findall(r'(?:class|data-phase|name="move" value)="([^"]*)"', html))
    return {(is_tv, name) for name in names.split() if not re.search(r"\d", name)}


@pytest.fixture
def screens(party, new_phone, screen_of):
    return Screens(party, new_phone, screen_of)


def lobby(party, clock):
    yield "host", party.host
    yield "guest", party[LONG]
    for phone in party:
        phone.post(f"{party.url}/wish", htmx=True, game=next(iter(GAMES)))
    yield "wishing", party[LONG]
    for name in TWELVE[8:]:
        party.host.post(f"{party.url}/seats/{party.seat_id(name)}/playing", playing="no")
    yield "advice", party.host
    yield "lobby", None
    party.host.post(f"{party.url}/close")
    yield "closed", party.host


def test_the_lobby_fits_and_is_accessible(screens, party, clock):
    screens.follow(lobby, party, clock)


def test_a_small_tables_larger_cards_fit_the_tv(party, new_phone):
    play_game(party.fill(4), misses=[0, 0, 0, 1])
    tv = new_phone(**TV)
    tv.goto(party.tv_url)
    assert_fits(tv)


@pytest.mark.parametrize(
    "key", with_long(GAMES, "charades", "deal_only", "draw_guess", "score_pad")
)
def test_every_screen_of_a_game_fits_and_is_accessible(key, screens, app, party, clock):
    """After the game's own tours, the screens of random matches that have anything new in them."""
    for tour in additions_of(GAMES[key]).tours:
        screens.follow(tour, Party(app), clock)
    evening = SampleEvening(seat_twelve(party), GAMES[key])
    found, matches = [], evening.matches(6, full_table=True)
    for moment, pause in {each[1].name: each for each in pauses_in(matches)}.values():
        screens.check_pause(evening, moment, pause)
    for moment, viewer in screens_in(matches):
        html = evening.html(moment, viewer)
        found.append((parts_of(html, viewer is None), len(html), moment, viewer))

    def worth(screen):
        """The most that is new, and then the fullest, short of what would take axe long."""
        parts, length, *_ = screen
        return length < LONG_PAGE, len(parts - screens.seen), length

    while found := [each for each in found if each[0] - screens.seen]:
        *_, moment, viewer = max(found, key=worth)
        screens.check(moment, partial(evening.html, moment, viewer), is_tv=viewer is None)
