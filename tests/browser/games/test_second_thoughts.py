"""Picking again, cancelling and correcting, on what a browser's bars leave of a phone."""

from playwright.sync_api import expect

from tests.browser.steps import expect_phase, tap
from tests.games.deal_only.test_evening import finish, standings
from tests.games.werewolf.village import classic

SHORT = {"viewport": {"width": 390, "height": 664}}


def summary(page, words):
    return page.locator("summary").filter(has=page.get_by_text(words, exact=True))


def test_picking_a_set_clears_the_last_ones_number_and_says_what_is_dealt(party, screen_of):
    party.fill(9).start("werewolf", werewolves=1)
    party.host.post(f"{party.url}/abandon", match=1)
    page = screen_of(party.host, **SHORT)
    page.goto(f"{party.url}/games/werewolf")
    stated, number = page.locator(".will-play"), page.get_by_label("Werewolves", exact=True)
    expect(stated).to_contain_text("Werewolf, Mystic, Villager ×6.")

    page.get_by_text("More ready-made sets").click()
    page.get_by_label("House calls").check()
    expect(number).to_have_value("")
    expect(stated).to_contain_text("House calls: Werewolf ×2, Mystic, Doctor, Hunter, Villager ×3.")
    number.fill("1")
    page.get_by_label("Love and poison").check()
    expect(stated).to_contain_text("Love and poison: Werewolf ×2")
    number.fill("3")
    expect(stated).to_contain_text("Werewolf ×3")
    expect(stated).to_be_in_viewport(ratio=1)
    tap(page, "Deal")
    expect(page.locator(".roles-in-play")).to_contain_text("Werewolf ×3")


def test_ticking_a_deck_drops_the_party_pile_but_unticking_one_does_not(party, screen_of):
    page = screen_of(party.fill(2).host, **SHORT)
    page.goto(f"{party.url}/games/whoami?deck=easy")
    pile, deck = page.get_by_label("Party pile"), page.get_by_label("First words")
    pile.check()
    deck.uncheck()
    expect(pile).to_be_checked()
    deck.check()
    expect(pile).not_to_be_checked()
    mix = page.get_by_label("A mix for everyone here")
    mix.check()
    expect(deck).not_to_be_checked()
    deck.check()
    expect(mix).not_to_be_checked()


def test_the_moderator_of_twenty_sees_the_button_and_can_cancel_the_end(party, clock, screen_of):
    game = classic(party, clock, people=20)
    game.moderate("start_night")
    game.moderated_night(victim="Ed", looked_at="Cy")
    game.leave("Ben")
    game.all_vote_for("Cy")
    page = screen_of(game["Ana"], **SHORT)
    close = summary(page, "End the vote")
    expect(close).to_be_in_viewport(ratio=1)
    close.click()
    expect(page.get_by_text("Vote Cy out?")).to_be_in_viewport(ratio=1)
    close.click()
    expect(page.get_by_text("Vote Cy out?")).to_be_hidden()
    assert game.state.phase == "day"
    close.click()
    tap(page, "Yes, go ahead")
    expect_phase(page, "finished")
    expect(page.get_by_role("button", name="Play again")).to_be_in_viewport(ratio=1)


def test_changing_the_winners_can_be_cancelled(party, screen_of):
    party.fill(12).start("deal_only")
    finish(party, "Ben")
    page = screen_of(party.host, **SHORT)
    expect(page.get_by_role("button", name="Play again")).to_be_in_viewport(ratio=1)
    change = summary(page, "Change the winners")
    change.click()
    page.get_by_role("checkbox", name="Cy").check()
    expect(page.get_by_text("Play again")).to_be_hidden()
    change.click()
    expect(page.get_by_text("Play again")).to_be_visible()
    assert standings(party)["Ben"] == 10
    change.click()
    expect(page.get_by_role("checkbox", name="Cy")).not_to_be_checked()
    page.get_by_role("checkbox", name="Cy").check()
    page.get_by_role("checkbox", name="Ben").uncheck()
    tap(page, "Save the winners")
    expect(page.locator("h1")).to_have_text("Cy wins!")
