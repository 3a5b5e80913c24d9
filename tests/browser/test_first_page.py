import pytest

from partynight.common.clock import wall_clock
from partynight.groups.looks import PICTURES
from tests.browser.steps import expect_phase
from tests.games.listed import GAMES
from tests.phones import Party
from tests.servers import Server

MOST_BYTES = 150_000
MOST_BYTES_TO_THE_LOBBY = 120_000
# A phone fetches these for its home screen, though a headless browser doesn't.
HOME_SCREEN_FILES = """Promise.all(
  [...document.querySelectorAll("[rel=manifest], [rel=apple-touch-icon]")]
    .map((link) => fetch(link.href).then((answer) => answer.blob())))"""


@pytest.fixture
def server(app, data_dir):
    """The real one, whose headers are part of the weight."""
    with Server(data_dir, "--no-browser", "--no-cdn") as running:
        yield running


def bytes_of(requests):
    sizes = [request.sizes() for request in requests]
    return sum(each["responseHeadersSize"] + each["responseBodySize"] for each in sizes)


def test_a_guests_first_page_is_light_even_with_every_players_picture(new_phone, app, clock):
    clock.time = wall_clock()
    party = Party(app)
    for number in range(len(PICTURES)):
        party.host.post(party.group, name=f"Guest {number}")
    page, requests = new_phone(), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(party.join_url, wait_until="networkidle")

    assert len(requests) > len(PICTURES)
    assert bytes_of(requests) < MOST_BYTES


def requests_to_the_lobby(page, party):
    requests = {}
    # The second page's requests for the same files are answered from the browser's cache.
    page.on("requestfinished", lambda request: requests.setdefault(request.url, request))
    page.goto(party.join_url, wait_until="networkidle")
    page.locator("#name").fill("Hal")
    page.locator("#name").press("Enter")
    expect_phase(page, "lobby")
    page.wait_for_function("() => window.htmx")
    page.evaluate(HOME_SCREEN_FILES)
    return requests


def test_the_eighth_guest_reaches_the_lobby_with_no_file_of_any_game(new_phone, app, clock):
    clock.time = wall_clock()
    own = [(*game.style_sheets, *game.scripts, f"/{game.picture}.svg") for game in GAMES.values()]
    # Arabic is the heaviest, with its longer text and a style sheet of its own.
    for locale in ("en", "ar"):
        page = new_phone(locale=locale)
        requests = requests_to_the_lobby(page, Party(app).fill(7))
        assert page.locator("html").get_attribute("lang")[:2] == locale[:2]
        assert [url for url in requests if any(file in url for file in sum(own, ()))] == []
        assert 100_000 < bytes_of(requests.values()) < MOST_BYTES_TO_THE_LOBBY, locale
        page.close()
