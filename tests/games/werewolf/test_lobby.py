from tests.games.werewolf.village import role_on


def deal(party, **options):
    return party.host.post(f"{party.url}/games", game="werewolf", **options)


def cards(party):
    return sorted(role_on(phone.stage()) for phone in party)


def test_the_game_alone_deals_classic(party):
    party.fill(8).start("werewolf")
    assert cards(party) == ["moderator", "mystic", *["villager"] * 4, "werewolf", "werewolf"]


def test_seven_are_refused_classic_and_offered_the_narrator(party):
    assert deal(party.fill(7), role_set="classic").status == 422
    refused = deal(party)
    assert refused.status == 422
    assert "needs 8 people, counting the Moderator, and you have 7" in refused.words

    party.host.submit(refused.form("Deal with the Narrator"), moderator=["narrator", "dealt"])
    assert cards(party) == ["mystic", *["villager"] * 5, "werewolf"]


def test_the_narrator_is_not_offered_to_four(party):
    refused = deal(party.fill(4))
    assert "With the Narrator, 5 are enough" in refused.words
    assert refused.form("Deal with the Narrator") is None


def test_the_lobby_offers_the_narrator_to_five(party):
    party.fill(5).host.tap("Play Werewolf")
    assert cards(party) == ["mystic", *["villager"] * 3, "werewolf"]


def test_an_impossible_set_is_refused_with_the_numbers(party):
    refused = deal(party.fill(5), moderator="narrator", role_set="house_calls")
    assert "at least 6 players, not counting a Moderator. You have 5 players" in refused.words
    assert refused.select_one("[name=role_set][checked]")["value"] == "house_calls"


def test_options_open_on_what_the_lobby_promised(party):
    page = party.fill(6).host.get(f"{party.url}/games/werewolf")
    assert page.select_one("[name=moderator] [selected]")["value"] == "narrator"
    party.host.submit(page.form("Deal"), role_set="house_calls")
    assert cards(party) == ["doctor", "hunter", "mystic", "villager", "werewolf", "werewolf"]


def test_a_set_that_is_too_large_in_two_ways_is_refused_once_with_the_greater_need(party):
    refused = deal(party.fill(6), roles="werewolf,werewolf,mystic,witch,cupid,hunter,doctor")
    reason = refused.select_one(".is-error p").text
    assert (reason.count("at least"), "at least 7 players" in reason) == (1, True)


def test_a_bad_option_is_refused_with_its_reason(party):
    party.fill(5)
    for options, reason in (
        ({"werewolves": "9" * 30}, "from 0 to 29"),
        ({"werewolves": "0"}, "There is no Werewolf"),
        ({"night_seconds": "0"}, "from 5 to 600"),
        ({"day_seconds": "soon"}, "from 10 to 3600"),
        ({"role_set": "lost"}, "That role set has been deleted"),
        ({"moderator": "nobody"}, "The Moderator has to be here"),
    ):
        refused = deal(party, **{"moderator": "narrator", **options})
        assert refused.status == 422
        assert reason in refused.words


def test_the_lobby_says_when_one_wrong_vote_loses_and_only_then(party):
    assert "one wrong vote loses" in party.fill(8).host.stage().words
    assert "one wrong vote loses" not in party.fill(9).host.stage().words


def test_one_remedy_is_fewer_werewolves(party):
    party.fill(8).host.tap("Deal one Werewolf fewer")
    assert cards(party).count("werewolf") == 1


def test_the_other_remedy_is_a_first_night_without_a_victim(party):
    party.fill(8).host.tap("Deal a safe first night")
    moderator = next(phone for phone in party if role_on(phone.stage()) == "moderator")
    moderator.move("start_night")
    assert "There is no victim tonight" in moderator.stage().words
    assert not moderator.stage().moves("point")


def on_its_box(party):
    return " ".join(party.host.stage().select_one("#box-werewolf .box-label").get_text().split())


def test_four_are_told_the_fewest_that_any_way_takes(party):
    assert party.fill(4).host.stage().form("Play Werewolf") is None
    assert on_its_box(party).startswith("This game needs 5 players, and you have 4.")


def test_five_with_one_phone_get_the_narrator_in_the_lobby_and_in_options(party):
    party.seat_without_phone("Kim", "Lee", "Max", "Nia")
    assert "The app moderates, as the Narrator." in on_its_box(party)
    options = party.host.get(party.host.stage().select_one("#box-werewolf a[href*=games]")["href"])
    assert options.select_one("[name=moderator] [selected]")["value"] == "narrator"
    assert party.host.tap("Play Werewolf").form("Pass to Kim")


def test_a_phoneless_arrival_keeps_the_narrator(party):
    party.fill(8).start("werewolf", moderator="narrator", role_set="house_calls")
    party.host.post(f"{party.url}/abandon", match=1)
    party.seat_without_phone("Kim")
    assert "The app moderates, as the Narrator." in on_its_box(party)
    assert party.host.tap("Play Werewolf").phase == "deal"


def test_a_set_that_has_become_too_large_gives_way_to_the_usual_one(party):
    party.fill(6).start("werewolf", moderator="narrator", role_set="house_calls")
    party.host.post(f"{party.url}/abandon", match=1)
    party["Flo"].post(f"{party.url}/seats/{party.seat_id('Flo')}/playing", playing="no")
    assert "before you start. You can play it this way: Werewolf, Mystic," in on_its_box(party)
