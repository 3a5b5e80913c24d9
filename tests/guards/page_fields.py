"""The fields and query arguments that the real pages offer for each route, with their values."""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from urllib.parse import parse_qsl, urlsplit

from bs4 import BeautifulSoup, SoupStrainer
from werkzeug.exceptions import HTTPException

from partynight.games.werewolf.rules.upgrade import POWERS
from partynight.scores.imports.guesses import SHAPES
from tests.games.listed import GAMES
from tests.guards.who_may import someone_allowed

# Scripts and redirects add these, so no page in the world has them.
UNLINKED = {
    "accounts.login": ["next"],
    "decks.editor.deck": ["q", "page", "plain"],
    "decks.editor.suggestions": ["text"],
    "decks.cards.draw": ["artist"],
    "decks.photos.name": ["batch"],
    "decks.photos.name_next": ["artist"],
    "decks.exports.sheets": ["page"],
    "scores.plays.history": ["page", "when"],
    "scores.shelf": ["q", "show", "page"],
    "scores.plays.deleted": ["page"],
    "join.by_code": ["code"],
    "stage.poll": ["seen"],
    "tv.poll": ["seen"],
}
# Release 0.1.0's pages posted these. No page does now, but the routes still read them, as
# test_inventing.py and test_questions.py check.
STILL_READ = {
    ("custom_roles.edit", "power"): list(POWERS),
    ("score_imports.preview", "shape"): list(SHAPES),
}


@cache
def fields_by_route(world):
    """By method and endpoint, and then as `mutated` takes them."""
    page_fields = defaultdict(lambda: defaultdict(list))
    urls = world.app.url_map.bind("localhost")
    for path, page in _pages(world):
        for element in page.find_all(["form", "a"]):
            method = element.get("method", "GET").upper()
            target = urlsplit(element.get("action") or element.get("href") or path)
            with suppress(HTTPException):
                found = page_fields[method, urls.match(target.path or path, method)[0]]
                for name, value in parse_qsl(target.query):
                    found["query", name].append(value)
                for place, values in fields_in(element).items():
                    found[place] += values
    for endpoint, names in UNLINKED.items():
        for method in ("GET", "POST"):
            page_fields[method, endpoint].update({("query", name): [] for name in names})
    for (endpoint, name), values in STILL_READ.items():
        page_fields["POST", endpoint]["fields", name] += values
    return page_fields


def fields_in(form):
    part = "fields" if form.get("method", "").upper() == "POST" else "query"
    page_fields = defaultdict(list)
    for field in form.find_all(attrs={"name": True}):
        if field["name"] != "csrf_token":
            choices = field.find_all("option") or [field]
            page_fields[part, field["name"]] += [choice.get("value", "") for choice in choices]
    return page_fields


def _pages(world):
    for rule in world.rules("GET"):
        world.rewind()
        world.prepare(rule)
        phone = world.visitor(someone_allowed("GET", rule))
        for changes in [{"game": key} for key in GAMES] if "game" in rule.arguments else [{}]:
            answer = phone.client.get(world.url(rule, **changes), follow_redirects=True)
            if answer.mimetype == "text/html":
                only = SoupStrainer(["form", "a"])
                yield (
                    answer.request.path,
                    BeautifulSoup(answer.text, "html.parser", parse_only=only),
                )
