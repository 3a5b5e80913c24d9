"""What needs a browser in the menu, the TV's welcome and the finale."""

from typing import get_args

from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from partynight.decks.faces import face
from partynight.evenings import snapshot
from partynight.evenings.finale import MOST_DRAWINGS, load_finale
from partynight.scores.awards import Award, Kind
from tests.browser.steps import TV, assert_accessible, assert_fits, settle, tap
from tests.games.whoami.rounds import play_game

CUT_TEXT = """(parts) => parts
  .filter((each) => getComputedStyle(each).overflowX !== "visible")
  .filter((each) =>
    each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 4)
  .map((each) => each.textContent)"""


def test_the_menu_stays_open_while_the_game_goes_on(party, screen_of):
    party.fill(2).start("whoami", seconds=60, first_owl=party.player_id("Ana"))
    phone = screen_of(party.host)
    phone.locator("#menu > summary").click()
    party["Ben"].move("no")
    expect(phone.locator("[data-dice]")).to_have_attribute("data-dice", "9")
    tap(phone, "Pause")
    expect(phone.get_by_role("button", name="Carry on")).to_be_visible()
    expect(phone.locator("#menu-items")).to_be_hidden()


def test_one_tv_page_welcomes_ends_the_evening_and_starts_the_next(party, new_phone, screen_of):
    tv = new_phone(**TV)
    tv.goto(party.tv_url)
    party.join("Ben")
    expect(tv.locator("#tv-welcome")).to_have_text("Welcome, Ben!")
    play_game(party, misses=[0, 1])
    party.host.post(f"{party.url}/close")
    expect(tv.locator(".place-1")).to_contain_text("Ana")
    settle(tv)
    assert_fits(tv)
    assert_accessible(tv, ["light"])

    phone = screen_of(party["Ben"])
    tap(phone, "Share tonight's picture")
    with phone.expect_download() as saved:
        tap(phone, "Save the picture")
    with Image.open(saved.value.path()) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(1 << 20)}
    gold_step = (255, 203, 82)
    assert gold_step in colours

    party.next_evening()
    expect(tv.locator("[data-code]")).to_have_text(party.join_url[-6:])


def test_the_fullest_finale_cuts_no_words_on_the_tv(party, new_phone, monkeypatch):
    def fullest(evening):
        finale = load_finale(evening)
        awards = [Award(kind, 12, finale.company[1:]) for kind in get_args(Kind)]
        drawing = face("Tomaten auf den Augen", "bundled:tomato", "Maximilian")
        return replace(finale, awards=awards, drawings=[drawing] * MOST_DRAWINGS)

    monkeypatch.setattr(snapshot, "load_finale", fullest)
    party.join("Oma Hannelore")
    party.join("Maximilian")
    play_game(party, misses=[0, 1, 2])
    address = party.tv_url
    party.host.post(f"{party.url}/close")
    tv = new_phone(**TV, locale="de")
    tv.goto(address)
    expect(tv.locator(".finale-awards li")).to_have_count(5)
    settle(tv)
    assert tv.locator(".finale *").evaluate_all(CUT_TEXT) == []
    assert_fits(tv)
