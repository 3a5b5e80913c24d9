"""An installation with a past, and with a match of every game in progress."""

from urllib.parse import urlsplit

from tests.decks.maker import DeckPage
from tests.files.files import swatch
from tests.games.draw_guess import easel
from tests.games.listed import GAMES
from tests.games.suite.by_phone import play_on, start_as_usual
from tests.games.werewolf.roles.making import build_set, invent_role, photo
from tests.phones import Party
from tests.scores import steps as scores
from tests.scores.imports import steps as imports
from tests.scores.whole_record import add_picture, game_page

DRAWINGS = {"Boat": "blue", "Frog": "green", "Plum": "purple"}
DAY_RULES = {"talk_minutes": "1", "verdict": "most_votes", "tie": "sheriff", "has_sheriff": "y"}


class SampleInstallation:
    """Ana's group: drawings, role sets, a finished match of each game, and corrected results."""

    def __init__(self, app, clock):
        self.app, self.clock = app, clock
        self.party = party = Party(app).fill(3)
        self.deck = DeckPage.new(party, "Doodles")
        for word, colour in DRAWINGS.items():
            self.deck.draw(word, swatch(colour), artist="Cy")
        self.deck.type("Cat", "Größe 🎈")
        # A replaced picture leaves a card that points at another card.
        self.deck.phone.submit(self.deck.editor("Boat"), picture=photo("navy"))
        role = invent_role(party, "Baker", text="Smells of bread.", picture=photo())
        fair = build_set(party, "Village fair", counts={role: 1, "werewolf": 1, "mystic": 0})
        self._play("whoami", deck=self.deck.id)
        self._play("deal_only", role_set=fair)
        for key in GAMES:
            if key not in ("whoami", "deal_only"):
                self._play(key)
        _club_set(party)
        self._keep_scores()
        self._keep_details()

    def tables(self):
        """By game, a party in the middle of it. Ana's is playing Who Am I? with her drawings."""
        self.party.next_evening()
        self.party["Ben"].post(self.party.join_url)
        self.party.start("whoami", deck=self.deck.id)
        parties = {"whoami": self.party}
        for key, game in GAMES.items():
            if key not in parties:
                parties[key] = Party(self.app).fill(2)
                start_as_usual(parties[key], game)
        for party in parties.values():
            assert play_on(party.phones, self.clock, moves=1) == "running"
        assert easel.draw(easel.pick(parties["draw_guess"]), easel.BOX) < 300
        return parties | {"werewolf on a shared phone": self._shared_phone()}

    def links(self):
        """What opens with no log-in: a game's table, and the TV that is paired with the group."""
        game = game_page(self.party, "Azul").path.split("/")[-1]
        page = self.party.host.tap("Make a link", on=f"{self.party.group}/scores/share?game={game}")
        return {"table": urlsplit(page.select_one("#link")["value"]).path, "tv": self.party.tv_url}

    def _shared_phone(self):
        """The Narrator's first night, with the host's phone lent to someone who has none."""
        party = Party(self.app).fill(2)
        party.seat_without_phone("Cy", "Di", "Ed")
        party.start("werewolf", moderator="narrator", role_set=_club_set(party))
        party.host.move("start_night")
        party.host.move("start_turn")
        return party

    def _play(self, key, **options):
        start_as_usual(self.party, GAMES[key], **options)
        assert play_on(self.party.phones, self.clock) == "finished"

    def _keep_scores(self):
        party = self.party
        play = scores.record(party, score={"Ana": 61, "Ben": 48.5}, note="A close one.\nAgain!")
        scores.edit(party.host, play, score={"Ben": 62})
        party.host.post(f"{scores.win(party, 'Di').path}/delete")
        imports.import_file(party, imports.HEADER + imports.UNO + "2026-03-02,Uno,Zoë,7\n")
        form = party.host.get(f"{party.group}/seasons/new").select_one("main form")
        party.host.submit(form, name="Spring", game_ids=form.select_one("[name=game_ids]")["value"])
        party.host.post(f"{party.group}/scores/link")

    def _keep_details(self):
        party, host = self.party, self.party.host
        details = {"location": "Café Élan", "minutes": "45", "expansions": "Crystal Mosaic"}
        first = party.player_id("Ben")
        add_picture(
            host, scores.record(party, score={"Ana": 7, "Ben": 9}, started=first, **details)
        )
        add_picture(host, game_page(party, "Azul"), "navy")
        host.post(f"{party.group}/games/new", name="Patience", scoring="lowest")

        sheet = {"name": "Castles", "categories": "Roads, Towers", "target": "50"}
        pad = host.tap("Start", on=f"{party.url}/games/score_pad", **sheet)
        cell = pad.find("input", {"aria-label": "Ana, Roads"})["name"]
        host.submit(pad.moves("write")[0], htmx=True, **{cell: "12"})
        host.move("finish")

        # The group says once that a file's Chris is its Christopher.
        host.post(party.group, name="Christopher")
        page = imports.preview(party, imports.HEADER + imports.AZUL.replace("Ben", "Chris"))
        yes = page.select_one(".likely button")
        imports.confirm(party, imports.change(party, page, **{yes["name"]: yes["value"]}))


def _club_set(party):
    """It has rules for the day, and an invented role with two abilities."""
    role = invent_role(party, "Herbalist", text="Knows a cure.", ability=["heal", "protect"])
    return build_set(party, "Club night", counts={role: 1, "werewolf": 1}, **DAY_RULES)
