"""What a first-time Moderator, or the Narrator's host, is told and can tap."""

from msgspec.structs import replace

from tests.games.werewolf.village import Village, classic, first_day, narrated
from tests.phones import fields_of


def words(element):
    return " ".join(element.get_text().split())


def with_roles(party, clock, roles, moderator=None, **cards):
    options = {"moderator": moderator or party.fill(9).player_id("Ana"), "roles": roles}
    game = Village(party, clock, options, Ben="werewolf", **cards)
    game.move("Ana", "start_night")
    return game


def undo_label(game):
    return words(game["Ana"].stage().moves("undo")[0])


def test_undo_names_each_step_that_it_would_take_back(party, clock):
    game, labels = classic(party, clock), []
    steps = [("start_night",), ("point", "Ed"), ("point", "Ben"), ("next",), ("next",)]
    for step in [*steps, ("kill", "Flo"), ("show_of_hands", "nobody")]:
        game.moderate(*step)
        labels.append(undo_label(game))
    assert labels == [
        "Undo starting the night",
        "Undo: back to “Werewolves”",
        "Undo: back to “Mystic”",
        "Undo: back to “Mystic”",
        "Undo starting the day",
        "Undo killing Flo",
        "Undo the show of hands",
    ]


def test_the_script_says_why_it_has_gone_back_until_the_step_is_answered(party, clock):
    game = classic(party, clock)
    game.moderate("start_night")
    game.moderate("point", "Ed")
    game.leave("Flo")
    assert not game["Ana"].stage().select("#asked-again")
    game.leave("Ed")
    assert "Ed is out of the game, so this step is asked again." in game["Ana"].stage().words
    game.moderate("point", "Gus")
    assert not game["Ana"].stage().select("#asked-again")


def test_the_dawns_news_and_the_verdict_are_among_the_words_to_say_aloud(party, clock):
    game = first_day(party, clock)
    assert "Ed died in the night." in words(game["Ana"].stage().select_one(".line"))
    assert not game["Di"].stage().select(".line")
    game.moderate("show_of_hands", "Ben")
    line = words(game["Ana"].stage().select_one(".line"))
    assert line.startswith("Say aloud Ben was voted out. Ben's card: Werewolf. Night falls")


def test_the_moderators_cover_says_whom_a_role_may_not_pick_and_why(party, clock):
    game = with_roles(party, clock, "werewolf,jailer", Di="jailer")
    for step in (("point", "Ed"), ("no_victim",), ("next",), ("spare_everyone",)):
        game.moderate(*step)
    reasons = words(game["Ana"].stage().select_one("#secrets #ruled-out"))
    assert reasons == "Can't be picked: Di can't pick themselves. Ed was picked last night."


def test_a_pair_starts_empty_and_one_face_is_refused_with_the_reason(party, clock):
    game = with_roles(party, clock, "werewolf,cupid")
    [form] = game["Ana"].stage().moves("point")
    assert (len(form.select("[type=checkbox]")), "target" in fields_of(form)) == (8, False)
    refused = game["Ana"].submit(form, target=game.seats["Ed"])
    assert "Choose exactly two faces." in refused.words


def test_by_day_nobody_is_chosen_beforehand_and_no_name_is_in_a_drop_down(party, clock):
    party.seat_without_phone("Bo")
    page = first_day(party, clock)["Ana"].stage()
    assert not any(
        form.select("select, .pick-face:not(:only-of-type) [checked]") for form in page.moves()
    )
    for move in ("enter_vote", "show_of_hands"):
        assert words(page.moves(move)[0].select(".pick-face")[-1]) == "Nobody"


def test_an_entered_vote_for_the_voter_is_refused_with_the_reason(party, clock):
    game = first_day(party, clock)
    [form] = game["Ana"].stage().moves("enter_vote")
    refused = game["Ana"].submit(form, target=[game.seats["Di"]] * 2)
    assert "Nobody can vote for themselves." in refused.words


def test_the_story_tells_what_was_done_by_hand(party, clock):
    game = first_day(party, clock)
    game.moderate("revive", "Ed")
    game.moderate("change_role", "Ben", "villager")
    game.moderate("kill", "Cy")
    game["Ana"].tap("End the game")
    assert (
        "The Moderator brought Ed back into the game. The Moderator gave Ben a new card: Villager. "
        "The Moderator took Cy out of the game."
    ) in words(game["Di"].stage().select_one(".story"))


def test_a_players_cover_says_why_their_pick_is_a_pass(party, clock):
    game = with_roles(party.fill(6), clock, "werewolf,werewolf", "narrator", Cy="werewolf")
    for name, reason in (("Cy", "Cy is in the pack."), ("Ben", "You can't pick yourself.")):
        game.move("Ben", "pick", name)
        task = words(game["Ben"].stage().select_one("#task .under"))
        assert f"{reason} With that pick, you do nothing tonight." in task


def test_a_witch_who_taps_yes_and_the_victims_name_heals_and_keeps_her_poison(party, clock):
    game = with_roles(party.fill(6), clock, "werewolf,witch", "narrator", Di="witch")
    game.narrated_night(Ben="Ed")
    game.move("Di", "pick", "yes", "Ed")
    assert "You asked to heal Ed, so your poison is not used on them." in game["Di"].stage().words
    game.wait(30)
    assert (game.state.dead, game.state.spent) == ({}, {game.seats["Di"]: ("heal",)})


def test_nobody_without_a_pick_is_told_to_tap(party, clock):
    game = narrated(party, clock)
    game.move("Ana", "start_night")
    game.state = replace(game.state, dead={game.seats["Ana"]: 0})
    page = game["Ana"].stage().words
    assert ("The living are making their picks." in page, "tap a name" in page) == (True, False)


def test_the_menu_has_the_roles_the_pause_and_the_narrators_timer(party, clock):
    game = narrated(party, clock)
    game.move("Ana", "start_night")
    assert "Mystic" in words(game["Cy"].stage().select_one("#menu .role-list"))
    assert [
        form.find_parent(id="menu") is not None for form in game["Ana"].stage().moves("pause")
    ] == [True]
    game.move("Ana", "set_seconds", "10")
    game.wait(10)
    assert (game.state.phase, game.state.role_set.night_seconds) == ("day", 10)


def test_where_the_pack_can_have_two_victims_the_script_says_to_tap_the_healed_one(party, clock):
    game = with_roles(party, clock, "werewolf,wolf_cub,witch", Cy="wolf_cub", Di="witch")
    game.moderate("point", "Ed")
    while "Witch" not in game["Ana"].stage().select_one("h1").text:
        game.moderate("pass")
    assert "If they say yes, tap that victim." in game["Ana"].stage().words
