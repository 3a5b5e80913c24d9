from tests.scores.club import add_history
from tests.scores.steps import link, send, texts


def test_a_werewolf_play_is_corrected_in_the_words_of_its_cards(party):
    add_history(party, plays=20, players=7)
    game = party.host.get(link(party.host.get(f"{party.group}/games"), "Werewolf"))
    page = party.host.get(game.select_one(".entries a")["href"] + "/edit")
    wolf = page.select_one(".sheet-row:has(select)")
    name = wolf.select_one(".name").text
    assert texts(wolf, "option[selected]") == ["The Werewolves", "Werewolf"]

    saved = send(party.host, page, role={name: "minion"})
    assert texts(saved, "#changes li:first-child p:not(.hint)") == [
        f"Role of {name} changed from Werewolf to Minion."
    ]
