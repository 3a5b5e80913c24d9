"""Safari brings a sent form back just as it was, with a token that has been spent."""

from sqlalchemy import select

from partynight.db.base import db
from partynight.decks.models import Deck
from tests.scores.steps import open_game, points


def log_in(tab, party):
    tab.goto("/login")
    name = party.app.config["SESSION_COOKIE_NAME"]
    tab.browser.delete_all_cookies()
    tab.browser.add_cookie({"name": name, "value": party.host.client.get_cookie(name).value})


def test_a_rematch_and_a_second_deck_are_saved_after_going_back(webkit, party):
    log_in(webkit, party.fill(2))
    form = open_game(party, "Chess", "winner").response.request
    webkit.goto(form.full_path)
    webkit.awake("[aria-label='Ana won']").click()
    webkit.tap("Save")
    webkit.find(".finishes")
    webkit.browser.back()
    webkit.read("Your play is saved.")
    for name in ("Ana", "Ben"):
        tick = webkit.awake(f"[aria-label='{name} won']")
        if tick.is_selected() != (name == "Ben"):
            tick.click()
    webkit.tap("Save")
    webkit.find(".finishes")
    assert points(party) == {"Ana": 10, "Ben": 10}

    webkit.goto(f"{party.group}/decks/new")
    webkit.fill("[name=name]", "Pets")
    webkit.tap("Make the deck")
    webkit.until("document.querySelector('h1').innerText === 'Pets'")
    webkit.browser.back()
    webkit.read("You already made a deck on this page.")
    webkit.fill("[name=name]", "Cars")
    webkit.tap("Make the deck")
    webkit.until("document.querySelector('h1').innerText === 'Cars'")
    with party.app.app_context():
        assert sorted(db.session.scalars(select(Deck.name))) == ["Cars", "Pets"]
