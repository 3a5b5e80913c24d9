"""One table, many languages."""

import pytest
from flask import session

from partynight.decks.builtin import words_in
from partynight.decks.faces import face
from partynight.decks.illustrations import picture_for, suggestions_for
from partynight.web.languages import LANGUAGE_KEY
from tests.decks.maker import upload
from tests.games.werewolf.village import Village, classic
from tests.games.whoami.rounds import card_on
from tests.games.whoami.test_cards import make_deck

# A player for each language, and what they call a Werewolf.
TABLE = {
    "en": ("Ana", "Werewolf"),
    "ar": ("فاطمة", "المستذئب"),
    "zh_Hans": ("张伟", "狼人"),
    "de": ("Jo", "Werwolf"),
    "es": ("Bo", "Lobo"),
    "fr": ("Cy", "Loup-Garou"),
    "it": ("Di", "Lupo"),
    "pt_BR": ("Ed", "Lobisomem"),
}


def speak(phone, language):
    phone.post("/language", language=language)
    return phone


def test_each_player_reads_werewolf_in_their_own_language(party, clock):
    game = classic(party, clock)
    ana, ben, cy = speak(game["Ana"], "es"), speak(game["Ben"], "de"), game["Cy"]
    assert "Werwolf" in ben.stage().select_one("#my-card").text
    assert "Werewolf" in cy.stage().select_one("#my-card").text

    game.moderate("start_night")
    assert "Los Lobos abren los ojos" in ana.stage().words
    game.moderated_night(victim="Ed", looked_at="Ben")
    assert "Ed murió por la noche." in ana.stage().words
    assert "Ed died in the night." in cy.stage().words


def test_eight_languages_play_werewolf_and_a_card_game_at_one_table(party, clock):
    phones = {"en": party.host}
    phones |= {code: speak(party.join(TABLE[code][0]), code) for code in TABLE if code != "en"}
    for code, phone in phones.items():
        page = phone.get(party.url).html
        assert page["lang"] == code.replace("_", "-")
        assert (page.get("dir") == "rtl") == (code == "ar")

    options = {"moderator": "narrator", "safe_first_night": "no"}
    game = Village(party, clock, options, Jo="werewolf", Bo="werewolf")
    game.move("Ana", "start_night")
    game.narrated_night(Jo="Di", Bo="Di")
    game.move("Ana", "show_of_hands", "Jo")
    game.narrated_night(Bo="Ed")
    game.move("Ana", "show_of_hands", "Bo")
    endings = {code: phone.stage() for code, phone in phones.items()}
    assert {page.phase for page in endings.values()} == {"finished"}
    assert len({page.h1.text.strip() for page in endings.values()}) == len(TABLE)
    for code, (_, werewolf) in TABLE.items():
        assert werewolf.lower() in endings[code].words.lower()

    party.start("whoami", first_owl=party.player_id("Ana"))
    party["Jo"].move("right")
    cards = {code: card_on(phone.stage()) for code, phone in phones.items()}
    others = [code for code in TABLE if code != "en"]
    in_each = [[words_in(code).get(card) for code in others] for card in words_in("ar")]
    assert [cards[code] for code in others] in in_each


def test_built_in_cards_are_translated_and_a_groups_own_stay_as_typed(party):
    party.fill(3)
    ana, ben, cy = speak(party["Ana"], "es"), speak(party["Ben"], "de"), party["Cy"]
    # The very word and picture of a built-in card.
    deck = make_deck(party, face("Lion", "bundled:lion"))
    party.start("whoami", deck=deck, top_up="y", first_owl=party.player_id("Ana"))
    for round_number in range(3):
        if round_number:
            revealed = [card_on(phone.stage()) for phone in (cy, ana, ben)]
            ana.move("next")
        next(phone for phone in party if phone.stage().moves("right")).move("right")

    def cards_played(phone):
        return [card.text for card in phone.get(f"{party.url}/history").select(".played .word")]

    ana.post(f"{party.url}/close")
    english, spanish, german = map(cards_played, (cy, ana, ben))
    assert len(english) == 3
    assert "Lion" in english
    for language, words in (("es", spanish), ("de", german)):
        assert words == [w if w == "Lion" else words_in(language)[w] for w in english]
    assert revealed == [english[1], spanish[1], german[1]]
    assert "¿Quién soy?" in ana.get(f"{party.url}/history").words


def test_a_refusal_is_in_its_readers_language(party):
    ben = speak(party.join("Ben"), "es")
    answer = ben.post(f"{party.url}/games", htmx=True, game="whoami")
    assert answer.words == "Solo puede hacerlo Ana, que hace de anfitrión."


def test_a_files_refusal_groups_digits_as_its_reader_does(party):
    words = "\n".join(f"word{number}" for number in range(10_001)).encode()
    page = speak(party.host, "es").post(f"{party.group}/decks/import", files=upload(words, "a.txt"))
    assert "En un mazo caben 10.000 cartas" in page.words


def test_the_form_librarys_own_errors_are_translated(party):
    url = f"{party.group}/settings"
    page = speak(party.host, "es").post(url, name="Club", time_zone="Nowhere")
    assert "inválida" in page.select_one(".error").text


def test_csv_headings_stay_english(party):
    english = party.host.client.get(f"{party.group}/standings.csv").data
    assert b"player" in english
    assert speak(party.host, "de").client.get(f"{party.group}/standings.csv").data == english


@pytest.mark.parametrize(("word", "picture"), [("Búho", "owl"), ("microscopio", "microscope")])
def test_pictures_are_found_in_the_chosen_language(app, word, picture):
    with app.test_request_context(headers={"Accept-Language": "en"}):
        session[LANGUAGE_KEY] = "es"
        assert picture_for(word) == f"bundled:{picture}"


def test_a_word_without_its_accent_is_offered_but_not_assumed(app):
    with app.test_request_context(headers={"Accept-Language": "es"}):
        assert "lion" in suggestions_for("leon")
        assert picture_for("leon") is None
