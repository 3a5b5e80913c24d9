"""For every route, a request that goes through if the right person sends it."""

import json
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import urlencode

from tests.files.files import swatch
from tests.games.draw_guess import easel
from tests.games.score_pad import pads
from tests.games.whoami.rounds import play_round
from tests.phones import HTMX, fields_of
from tests.scores.imports.steps import AZUL, HEADER


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class SampleRequest:
    method: str
    url: str
    query: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)

    def send(self, phone, htmx=False, **options):
        request = {"headers": HTMX if htmx else {}, "query_string": _urlencoded(self.query)}
        if self.method == "POST":
            request |= _body({"csrf_token": phone.csrf, **self.fields})
        return phone.client.open(self.url, method=self.method, **request, **options)

    def but(self, **changes):
        return replace(self, **changes)


# As a browser writes them in a part's header.
ESCAPES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})
PICTURE = File("moon.png", swatch("silver"))
CUTS = json.dumps({"turn": 1, "boxes": [{"left": 0, "top": 0, "right": 0.5, "bottom": 1}]})
PLAY = {"game_id": "{game_id}", "date": "2026-03-14", "score-{player_id}": "7", "token": "a"}
SEEN = {"seen_text": "Boat", "seen_artist": "Di", "seen_picture": "{picture_id}"}
TABLE = {"season": "{season_id}", "game": "{game_id}", "evening": "{evening_id}"}

# Braces name the world's path values.
FIELDS = {
    "accounts.login": {"username": "Di", "password": "a long password"},
    "accounts.account": {"username": "someone", "password": "a long password"},
    "accounts.choose_language": {"language": "de"},
    "groups.new": {"name": "Chess club"},
    "groups.people": {"name": "Flo"},
    "groups.settings": {"name": "Fridays", "time_zone": "Europe/Berlin"},
    "groups.edit_player": {"name": "Diana", "picture": "fox", "colour": "1"},
    "groups.welcome": {"group": "{group_id}"},
    "decks.new": {"name": "Animals"},
    "decks.rename": {"name": "Animals"},
    "decks.editor.add_word": {"text": "Cat", "illustrate": "y"},
    "decks.editor.delete": {"card": "{card_id}"},
    "decks.editor.illustrate": {"card": "{word_card_id}"},
    "decks.editor.move": {"card": "{card_id}", "target": "{word_deck_id}"},
    "decks.editor.copy": {"all_from": "{card_id}", "target": "{word_deck_id}"},
    "decks.exports.print_selection": {"all_from": "{card_id}", "except": "{word_card_id}"},
    "decks.cards.draw": {"text": "Moon", "picture": PICTURE},
    "decks.cards.edit": {**SEEN, "text": "Ship", "picture": PICTURE},
    "decks.photos.upload": {"photos": PICTURE},
    "decks.photos.name": {**SEEN, "text": "Ship"},
    "decks.photos.upload_sheet": {"sheet": PICTURE},
    "decks.photos.cut_sheet": {"cuts": CUTS},
    "decks.photos.cut_card": {"cuts": CUTS, "seen_picture": "{picture_id}"},
    "decks.imports.bring": {"words": "Cat\nYeti"},
    "decks.imports.preview": {"deck": "{deck_id}", "confirm": ""},
    "role_sets.save": {"edition": "1", "name": "Fair", "count-{role_id}": "2"},
    "role_sets.delete": {"edition": "1"},
    "role_sets.undo_delete": {"edition": "2"},
    "custom_roles.edit": {"edition": "1", "name": "Miller", "power": "", "picture": PICTURE},
    "custom_roles.delete": {"edition": "1"},
    "custom_roles.undo_delete": {"edition": "2"},
    "scores.plays.pick_game": {"name": "Go", "scoring": "winner"},
    "scores.plays.record": PLAY,
    "scores.plays.edit": PLAY,
    "scores.plays.again": {"token": "rematch"},
    "scores.plays.just_for_fun": {"just_for_fun": "yes"},
    "scores.plays.undo": {"change": "1"},
    "scores.pictures.photo": {"picture": PICTURE},
    "scores.pictures.picture": {"picture": PICTURE},
    "scores.add_game": {"name": "Go", "scoring": "winner"},
    "scores.edit_game": {"name": "Tiles", "scoring": "lowest"},
    "scores.seasons.edit": {
        "name": "Summer",
        "first_day": "2026-06-01",
        "last_day": "2026-08-31",
        "game_ids": "{game_id}",
    },
    "score_imports.bring": {"file": File("plays.csv", (HEADER + AZUL).encode())},
    "score_imports.preview": {"player:Ben": "{player_id}", "confirm": ""},
    "scores.ratings.switch": {"rated": "no"},
    "sharing.revoke": {"key": "{share_key}"},
    "members.retire": {"retired": "yes"},
    "members.delete": {"name": "Ana’s game night"},
    "merging.players": {"keep": "{player_id}", "phone": "{player_id}"},
    "merging.games": {"keep": "{game_id}"},
    "home.start": {"name": "Flo"},
    "join.join": {"player": "{twin_player_id}"},
    "games.start": {"game": "whoami", "deck": "{deck_id}", "first_owl": "{player_id}"},
    "games.abandon": {"match": "2"},
    "games.wish": {"game": "whoami"},
    "sound.choose": {"speaker": "phone"},
    "games.show": {"show": "result"},
    "seats.table": {"player": "{twin_player_id}", "name": "Flo"},
    "seats.playing": {"playing": "no"},
    "seats.level": {"level": "1"},
    "seats.place": {"place": "0"},
    "hosting.hand_over": {"player": "{player_id}"},
    "seats.hand_over_and_leave": {"player": "{player_id}"},
    "archives.open_group": {"name": "Flo"},
    "pile.make": {"text": "Moon", "picture": PICTURE},
}
QUERIES = {
    "decks.photos.name_next": {"after": "{card_id}", "batch": "{batch}"},
    "decks.imports.preview": {"deck": "{deck_id}"},
    "role_sets.build": {"copy": "{set_id}"},
    "scores.scores": TABLE,
    "scores.charts": TABLE,
    "scores.standings_csv": TABLE,
    "sharing.poster": TABLE,
    "scores.plays.history": {**TABLE, "player": "{player_id}"},
    "scores.plays.pick_game": {"evening": "{evening_id}"},
    "scores.plays.record": {"evening": "{evening_id}"},
    "games.options": {"deck": "{deck_id}"},
    "pile.make": {"seat": "{phoneless_seat_id}"},
}
# Who has to have done what first.
UNDOES = {
    "decks.restore": ("owner", "decks.delete"),
    "role_sets.undo_delete": ("owner", "role_sets.delete"),
    "custom_roles.undo_delete": ("owner", "custom_roles.delete"),
    "sharing.link": ("owner", "sharing.revoke"),
    "hosting.keep_host": ("di", "hosting.ask"),
    "hosting.reopen": ("host", "hosting.close"),
    "games.abandon": ("host", "games.start"),
}


def routes(world):
    for rule in world.rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield method, rule


def sample_request(world, method, rule):
    """Sets the scene for it too."""
    world.prepare(rule)
    from_scene = _set_scene(world, rule.endpoint) if method == "POST" else {}
    sample = bare_request(world, method, rule)
    return sample.but(fields=sample.fields | from_scene)


def bare_request(world, method, rule):
    fields = _filled(FIELDS.get(rule.endpoint, {}), world) if method == "POST" else {}
    return SampleRequest(
        method, world.url(rule), _filled(QUERIES.get(rule.endpoint, {}), world), fields
    )


def _set_scene(world, endpoint):
    """Returns the fields that only the scene can tell."""
    party = world.party
    if endpoint in UNDOES:
        who, first = UNDOES[endpoint]
        _do(world, party["Di"] if who == "di" else getattr(world, who), first)
    match endpoint:
        case "accounts.login":
            party["Di"].copy().post("/account", **FIELDS[endpoint])
        case "decks.editor.undo":
            page = world.owner.get(_do(world, world.owner, "decks.editor.delete").location)
            return _fields(page.select_one("form[action$='/undo']"))
        case "join.withdraw":
            world.visitor("outsider").post(
                party.join_url, player=world.path_values["phoneless_player_id"]
            )
        case "seats.sit_down":
            party.host.post(f"{party.url}/seats/{party.seat_id('Cy')}/remove")
        case "stage.move":
            world.start("score_pad", name="Rummy")
            stage = world.host.stage()
            return _fields(stage.moves("write")[0]) | {pads.field(stage, "Di", 1)["name"]: "7"}
        case "sketches.add":
            world.start("draw_guess")
            while not world.host.stage().moves("ready"):
                world.host.move("skip")
                world.host.move("next")
            easel.pick([world.host])
            return easel.pad_fields(world.host) | {"after": "0", "strokes": easel.BOX.decode()}
        case "stage.control":
            world.start("whoami")
            return _fields(world.host.stage().moves("skip")[0])
        case "pile.remove":
            page = world.member.post(f"{party.url}/pile", text="Moon")
            return _fields(page.select_one("form[action$='/remove']"))
        case "pile.resume":
            world.member.post(f"{party.url}/pile", done="yes")
        case "history.save_cards":
            _play_the_pile(party)
    return {}


def _play_the_pile(party):
    for number, phone in enumerate([*party, party.host]):
        phone.post(f"{party.url}/pile", text=f"Card {number}")
    party.host.move("begin")
    while party.host.stage().phase != "finished":
        play_round(party)


def _do(world, phone, endpoint):
    rule = next(world.app.url_map.iter_rules(endpoint))
    return sample_request(world, "POST", rule).send(phone.copy())


def _fields(form):
    return {name: value for name, value in fields_of(form).items() if name != "csrf_token"}


def _filled(fields, world):
    def fill(value):
        return (
            value.format_map(world.path_values)
            if isinstance(value, str) and value != CUTS
            else value
        )

    return {fill(name): fill(value) for name, value in fields.items()}


def as_bytes(text):
    """Werkzeug's client refuses to send a lone surrogate, but any other program can."""
    return text.encode(errors="surrogatepass")


def _pairs(fields):
    for name, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            yield name, value


def _urlencoded(fields):
    texts = ((name, value) for name, value in _pairs(fields) if isinstance(value, str))
    return urlencode([(as_bytes(name), as_bytes(value)) for name, value in texts])


def _body(fields):
    if not any(isinstance(value, File) for _, value in _pairs(fields)):
        return {"data": _urlencoded(fields), "content_type": "application/x-www-form-urlencoded"}
    parts = []
    for name, value in _pairs(fields):
        head = f'--edge\r\nContent-Disposition: form-data; name="{name.translate(ESCAPES)}"'
        if isinstance(value, File):
            head += f'; filename="{value.name.translate(ESCAPES)}"'
        content = value.data if isinstance(value, File) else as_bytes(value)
        parts.append(as_bytes(head) + b"\r\n\r\n" + content + b"\r\n")
    data = b"".join(parts) + b"--edge--\r\n"
    return {"data": data, "content_type": "multipart/form-data; boundary=edge"}
