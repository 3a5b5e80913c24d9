"""One group with one of everything, made through its pages, and a valid URL for every route.

For a real server, call `make_world(folder)`, start it there, and give a browser `cookie_of`.
"""

from io import BytesIO

from sqlalchemy import select

from partynight.accounts.links import issue_link
from partynight.app import create_app
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.match_models import Claim
from partynight.scores.models import Import
from tests.decks.maker import DeckPage
from tests.files.files import swatch
from tests.games.score_pad import pads
from tests.games.werewolf.roles.making import build_set, invent_role, photo
from tests.phones import Party, Phone, fields_of
from tests.scores import steps as scores
from tests.scores.imports import steps as imports

PEOPLE = ("stranger", "outsider", "member", "host", "owner")

# Which of the world's path values a route's variable stands for, where its name doesn't say.
ALIASES = {
    "accounts.link": {"token": "login_token"},
    "groups.welcome": {"token": "welcome_token"},
    "pictures.bundled": {"name": "art"},
    "decks.editor.illustrate": {"deck_id": "word_deck_id"},
    "custom_roles.delete": {"role_id": "unused_role_id"},
    "custom_roles.undo_delete": {"role_id": "unused_role_id"},
    "decks.photos.": {"upload_id": "sheet_upload_id"},
    "decks.imports.": {"upload_id": "deck_upload_id"},
    "score_imports.bring_back": {"import_id": "undone_import_id"},
    "score_imports.": {"upload_id": "score_upload_id"},
    "scores.remove_game": {"game_id": "unplayed_game_id"},
    "sharing.": {"key": "share_key"},
    "tv.": {"key": "tv_key", "picture_id": "shown_picture_id"},
    "merging.preview_players": {"one_id": "player_id", "other_id": "twin_player_id"},
    "merging.players": {"one_id": "player_id", "other_id": "twin_player_id"},
    "merging.preview_games": {"one_id": "game_id", "other_id": "twin_game_id"},
    "merging.games": {"one_id": "game_id", "other_id": "twin_game_id"},
    "claims.reverse": {"claim_id": "granted_claim_id"},
    "claims.disown": {"claim_id": "granted_claim_id"},
}


def make_world(data_dir):
    """A world on the wall clock, so that a server finds its evening open and its links live."""
    return World(create_app(data_dir=data_dir, hold=0))


def cookie_of(phone):
    """Name and value, as a browser's `add_cookies` takes them. None if the phone has none."""
    name = phone.client.application.config["SESSION_COOKIE_NAME"]
    cookie = phone.client.get_cookie(name)
    return cookie and {"name": name, "value": cookie.value}


class World:
    """Ana owns the group, Ben hosts its evening, and Cy is a member. The evening is in its lobby.

    Di has a phone too. Ed has none, and a new phone is asking for his name.
    """

    def __init__(self, app):
        self.app = app
        self.party = Party(app)
        self.owner = self.party.host
        self.host = self.party.join("Ben")
        self.outsider = Party(app, host="Oz").host
        self.stranger = Phone(app)
        self.path_values = {
            "group_id": _last(self.party.group),
            "evening_id": _last(self.party.url),
            "code": _last(self.party.join_url),
            "tv_key": _last(self.party.tv_url),
            "game": "whoami",
            "art": "wolf",
            "filename": "css/base.css",
        }
        self._seat_people()
        self._make_deck()
        self._make_roles()
        self._record_results()
        self._issue_links()
        self.host_id = self.party.player_id("Ben")
        _ok(self.owner.post(f"{self.party.url}/host", player=self.host_id))
        self.party.host = self.host

    @property
    def phones(self):
        return {who: getattr(self, who) for who in PEOPLE}

    def rules(self, method=None):
        rules = self.app.url_map.iter_rules()
        return [rule for rule in rules if method is None or method in rule.methods]

    def values(self, rule):
        """What stands for each variable in the route's path."""
        names = {name: name for name in rule.arguments}
        for prefix, aliases in ALIASES.items():
            if rule.endpoint.startswith(prefix):
                names |= {name: alias for name, alias in aliases.items() if name in names}
        missing = set(names.values()) - set(self.path_values)
        assert not missing, f"{rule.endpoint} needs {missing}: add it to tests/world.py"
        return {name: self.path_values[alias] for name, alias in names.items()}

    def url(self, rule, **changes):
        """A few pages exist only during a game, so call `prepare` first."""
        return self.app.url_map.bind("localhost").build(rule.endpoint, self.values(rule) | changes)

    def prepare(self, rule):
        """Start the game that the route needs, if it needs one."""
        if "/pile" in rule.rule:
            self.start("whoami", party_pile="y")
        elif rule.endpoint == "tv.picture":
            # An owl with no phone would first be asked to look away.
            owl = self.host_id
            self.start("whoami", deck=self.path_values["deck_id"], back_to_tv="y", first_owl=owl)
            tv = self.stranger.get(f"/tv/{self.path_values['tv_key']}")
            shown = tv.select_one(".big-card img")["src"]
            self.path_values["shown_picture_id"] = _last(shown).removesuffix(".webp")

    def start(self, game, **options):
        """In place of whatever game is running."""
        pages = self.host.get(self.party.url), self.host.get(f"{self.party.url}/table")
        forms = [form for page in pages for form in page.select("form[action$='/abandon']")]
        if forms:
            _ok(self.host.submit(forms[0]))
        self.party.start(game, **options)

    def _seat_people(self):
        party = self.party
        party.join("Di")
        party.seat_without_phone("Cy", "Ed")
        self.member = party.phones["Cy"] = party.new_phone("Cy")
        granted = self._claim(self.member, "Cy")
        _ok(self.owner.post(f"{party.url}/claims/{granted}/approve"))
        _ok(self.owner.post(party.group, name="Eddie"))
        self.path_values |= {
            "granted_claim_id": granted,
            "claim_id": self._claim(party.new_phone(), "Ed"),
            "seat_id": party.seat_id("Di"),
            "phoneless_seat_id": party.seat_id("Ed"),
            "phoneless_player_id": party.player_id("Ed"),
            "player_id": party.player_id("Di"),
            "twin_player_id": party.player_id("Eddie"),
        }

    def _claim(self, phone, name):
        player_id = self.party.player_id(name)
        _ok(phone.post(self.party.join_url, player=player_id))
        return self._find(select(Claim.id).filter_by(player_id=player_id))

    def _make_deck(self):
        deck = DeckPage.new(self.party)
        drawings = {"Boat": "blue", "Frog": "green", "Plum": "purple", "Sun": "gold", "Fox": "red"}
        for word, colour in drawings.items():
            _ok(deck.draw(word, swatch(colour), artist="Di"))
        words = DeckPage.new(self.party, "Words")
        _ok(words.type("Cat"))
        batch = "0123456789abcdef"
        unnamed = BytesIO(swatch("pink")), "IMG_0001.png"
        _ok(self.owner.post(f"{deck.url}/photos/{batch}", photos=unnamed))
        sheet = _ok(self.owner.post(f"{deck.url}/sheets", sheet=photo()))
        self.path_values |= {
            "deck_id": deck.id,
            "card_id": deck.tile("Boat").input["value"],
            "word_card_id": words.tile("Cat").input["value"],
            "word_deck_id": words.id,
            "picture_id": _last(deck.picture_address("Boat")).removesuffix(".webp"),
            "batch": batch,
            "sheet_upload_id": _last(sheet.path),
            "deck_upload_id": _last(_ok(deck.preview("word,artist\nCat,Di\nYeti,Ed")).path),
        }
        self.path_values["shown_picture_id"] = self.path_values["picture_id"]

    def _make_roles(self):
        role_id = invent_role(
            self.party, "Baker", text="Smells of bread.", picture=photo(), ability="heal"
        )
        set_id = build_set(self.party, "Village fair", counts={role_id: 1})
        unused = invent_role(self.party, "Piper")
        self.path_values |= {"role_id": role_id, "set_id": set_id, "unused_role_id": unused}

    def _record_results(self):
        party = self.party
        pads.play(party, "Rummy", Ana="12", Ben="7", Cy="30", Di="4", Ed="9")
        _ok(self.owner.post(f"{party.url}/show", show="lobby"))
        play = scores.record(party, score={"Ana": 61, "Ben": 48, "Cy": 48}, note="A close one.")
        _ok(scores.edit(self.owner, play, score={"Cy": 50}))
        _ok(self.owner.post(f"{scores.win(party, 'Di').path}/delete"))
        _ok(imports.import_file(party, imports.HEADER + imports.UNO.replace("03-02", "02-02")))
        undone = _ok(imports.undo(party)).form("Bring back history.csv")["action"].split("/")[-2]
        _ok(imports.import_file(party, imports.HEADER + imports.UNO))
        pending = _ok(imports.preview(party, imports.HEADER + imports.AZUL, "more.csv"))
        form = self.owner.get(f"{party.group}/seasons/new").select_one("main form")
        season = _ok(self.owner.submit(form, name="Spring"))
        shared = _ok(self.owner.post(f"{party.group}/scores/link"))
        self.path_values |= {
            "result_id": _last(play.path),
            "game_id": self._game_id("Azul"),
            "twin_game_id": self._game_id("Uno"),
            "unplayed_game_id": self._game_id("Patience"),
            "season_id": season.response.request.args["season"],
            "import_id": self._find(
                select(Import.id).filter_by(group_id=self.path_values["group_id"])
            ),
            "undone_import_id": undone,
            "score_upload_id": _last(pending.path),
            "share_key": fields_of(shared.select_one("form[action$='/revoke']"))["key"],
        }

    def _game_id(self, name):
        return scores.open_game(self.party, name).path.split("/")[-2]

    def _issue_links(self):
        page = _ok(self.owner.post("/account/phone"))
        self.path_values["login_token"] = str(page).split("/link/")[1][:22]
        with self.app.app_context(), writing():
            self.path_values["welcome_token"] = issue_link(None)

    def _find(self, query):
        with self.app.app_context():
            return db.session.scalars(query).one()


def _last(path):
    return path.rsplit("/", 1)[-1]


def _ok(page):
    assert page.status == 200, page.words
    assert not scores.errors(page)
    return page
