"""Phones without a browser: they read the real pages and post the real forms."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from threading import Barrier

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

HTMX = {"HX-Request": "true"}
CSRF = re.compile(r'name="csrf_token"[^>]* value="([^"]+)"')
FORM = re.compile("<form.*?</form>", re.DOTALL)
PHASE = re.compile(r'data-phase="([^"]*)"')
TOKEN = re.compile(r'name="seen" value="([^"]*)"')
MOVE_ROUTES = re.compile("/(moves|controls)$")
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu")


class Page:
    """An answer that reads as a BeautifulSoup. Many are never read, so parsing waits until then."""

    def __init__(self, response, part=None):
        self.response, self.status = response, response.status_code
        self.path = response.request.path
        whole = response.text if response.mimetype == "text/html" else ""
        self._html = whole if part is None else part

    @cached_property
    def soup(self):
        soup = BeautifulSoup(self._html, "html.parser")
        soup.path = self.path
        return soup

    def __getattr__(self, name):
        return getattr(self.soup, name)

    def __str__(self):
        return str(self.soup)

    def __eq__(self, other):
        return self.soup == getattr(other, "soup", other)

    def __repr__(self):
        return f"<Page {self.status} at {self.path}>"

    @property
    def words(self):
        return " ".join(self.get_text().split())

    @property
    def phase(self):
        return PHASE.search(self._html)[1]

    @property
    def token(self):
        return TOKEN.search(self._html)[1]

    def only_forms(self, containing=""):
        """Quicker to parse than the whole page."""
        forms = [form for form in FORM.findall(self._html) if containing in form]
        return Page(self.response, "".join(forms))

    def form(self, label):
        """The form whose button reads `label`, or None."""
        for form in self.find_all("form"):
            for button in form.find_all("button"):
                if label in (button.get("aria-label"), " ".join(button.get_text().split())):
                    return form
        return None

    def moves(self, name=None):
        forms = self.find_all("form", action=MOVE_ROUTES)
        return [form for form in forms if name in (None, fields_of(form)["move"])]


def fields_of(form):
    """What a browser would send if nothing were touched."""
    fields = MultiDict()
    for field in form.find_all("input", {"name": True}):
        kind = field.get("type")
        if kind != "file" and (kind not in ("checkbox", "radio") or field.has_attr("checked")):
            fields.add(field["name"], field.get("value", ""))
    for select in form.find_all("select", {"name": True}):
        if option := select.select_one("option[selected]") or select.select_one("option"):
            fields.add(select["name"], option["value"])
    return fields


def at_once(act, items):
    """Call `act` on every item in the same instant, and return the answers."""
    items = list(items)
    start = Barrier(len(items))

    def when_all_are_ready(item):
        start.wait()
        return act(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(when_all_are_ready, items))


class Phone:
    def __init__(self, app, evening=None, name=None):
        self.client = app.test_client()
        self.evening, self.name = evening, name
        self._csrf = None

    def copy(self, app=None):
        """The same cookie in another client: a second tab, or the same phone after a restart."""
        twin = Phone(app or self.client.application, self.evening, self.name)
        twin.login = self.login
        return twin

    @property
    def login(self):
        """Its CSRF token and its cookie."""
        name = self.client.application.config["SESSION_COOKIE_NAME"]
        return self.csrf, self.client.get_cookie(name).value

    @login.setter
    def login(self, login):
        self._csrf, cookie = login
        self.client.set_cookie(self.client.application.config["SESSION_COOKIE_NAME"], cookie)

    def get(self, url, **options):
        return Page(self.client.get(url, follow_redirects=True, **options))

    def post(self, url, htmx=False, **fields):
        return self._post(url, {"csrf_token": self.csrf, **fields}, htmx)

    def submit(self, form, htmx=False, **changes):
        fields = fields_of(form).to_dict(flat=False) | changes
        return self._post(
            form.get("action") or form.find_parent(BeautifulSoup.ROOT_TAG_NAME).path, fields, htmx
        )

    def tap(self, label, on=None, **changes):
        """Press a button on the evening's page, or on the page at `on`."""
        page = self.get(on or self.evening)
        form = page.only_forms().form(label)
        assert form, f"no button {label!r} in: {page.words}"
        return self.submit(form, **changes)

    def stage(self, seen=""):
        return self.get(f"{self.evening}/stage", query_string={"seen": seen}, headers=HTMX)

    def move(self, name, *targets):
        """Make a move that the stage offers, and expect it to be accepted."""
        stage = self.stage()
        forms = stage.only_forms(f'value="{name}"').moves(name)
        assert forms, f"{self.name} has no move {name!r} in: {stage.words}"
        answer = self.submit(forms[0], htmx=True, **({"target": list(targets)} if targets else {}))
        assert answer.status == 200, answer.words

    @property
    def csrf(self):
        self._csrf = self._csrf or CSRF.search(self.client.get("/login").text)[1]
        return self._csrf

    def _post(self, url, data, htmx):
        if url == "/logout":
            self._csrf = None
        headers = HTMX if htmx else {}
        return Page(self.client.post(url, data=data, headers=headers, follow_redirects=True))


class Party:
    """An evening and the phones in it, by name: `party["Ben"]`."""

    def __init__(self, app, host="Ana"):
        self.app, self.url = app, None
        self.host = Phone(app, name=host)
        self.phones = {host: self.host}
        self._open()

    def __getitem__(self, name):
        return self.phones[name]

    def __iter__(self):
        return iter(self.phones.values())

    def join(self, name):
        phone = self.phones[name] = self.new_phone(name)
        # Most tests seat a table, so the lobby that this leads to isn't drawn and parsed.
        answer = phone.client.post(self.join_url, data={"csrf_token": phone.csrf, "name": name})
        assert answer.location == self.url
        return phone

    def fill(self, people):
        """Let guests join until this many phones are here."""
        for number in range(len(self.phones), people):
            self.join(NAMES[number] if number < len(NAMES) else f"Guest {number}")
        return self

    def new_phone(self, name=None):
        return Phone(self.app, self.url, name)

    def seat_without_phone(self, *names):
        for name in names:
            fields = {"csrf_token": self.host.csrf, "name": name}
            answer = self.host.client.post(f"{self.url}/table", data=fields)
            assert answer.location == f"{self.url}/table"

    def start(self, game, **options):
        answer = self.host.post(f"{self.url}/games", htmx=True, game=game, **options)
        assert answer.status == 200, answer.words

    def next_evening(self):
        self.host.post(f"{self.url}/close")
        self._enter(self.host.post(f"{self.group}/evenings"))

    def restart(self, app):
        self.app = app
        self.phones = {name: phone.copy(app) for name, phone in self.phones.items()}
        self.host = self.phones[self.host.name]

    @property
    def tv_url(self):
        return "/tv/" + self.host.get(f"{self.url}/table").find(id="tv-link")["href"][-6:]

    def seat_id(self, name):
        rows = self.host.get(f"{self.url}/table").select(".seat-row")
        return next(row["id"] for row in rows if row.select_one(".name").text == name)[5:]

    def player_id(self, name):
        rows = self.host.get(self.group).select(".rows li")
        row = next(row for row in rows if row.select_one(".name").text == name)
        return row.select_one("a[href$='/edit']")["href"].split("/")[-2]

    def seated(self):
        return [name.text for name in self.host.get(f"{self.url}/table").select(".seat-row .name")]

    def _open(self):
        self._enter(self.host.post("/start", name=self.host.name, time_zone="UTC"))

    def _enter(self, lobby):
        self.url = lobby.path
        self.join_url = "/join/" + re.search(r'data-code="([^"]+)"', lobby.response.text)[1]
        self.group = re.search(r"/groups/\w+", lobby.response.text)[0]
        for phone in self:
            phone.evening = self.url
