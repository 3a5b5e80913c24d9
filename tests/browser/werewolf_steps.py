"""Playing Werewolf on real screens. `phones` is a dict of pages, by name."""

from playwright.sync_api import expect

from tests.browser.steps import expect_phase, tap


def roles_of(phones):
    return {
        name: page.locator("#my-card").get_attribute("data-role") for name, page in phones.items()
    }


def holding(roles, role):
    return [name for name in roles if roles[name] == role]


def tile(page, name):
    named = page.locator(".name").get_by_text(name, exact=True)
    return page.locator(".village .tile").filter(has=named)


def tap_player(page, name):
    tile(page, name).and_(page.locator("button")).click()


def choose(page, name):
    """A vote or a night pick, which stays on the screen."""
    tap_player(page, name)
    expect(tile(page, name)).to_contain_text("Your choice")


def see_cards(phones):
    """Return everyone's role, once all but the Moderator have said that they saw it."""
    for page in phones.values():
        expect_phase(page, "deal")
    roles = roles_of(phones)
    for name, page in phones.items():
        if roles[name] != "moderator":
            tap(page, "I have seen my card")
    return roles


def tap_and_confirm(moderator, label):
    """A step that might end the game asks first."""
    words = moderator.get_by_text(label, exact=True)
    expect(words).to_be_visible()
    asks = moderator.locator("summary").filter(has=words).count()
    words.click()
    if asks:
        tap(moderator, "Yes, go ahead")


def moderate_night(moderator, victim, looked_at):
    expect(moderator.locator("h1")).to_contain_text("Werewolves")
    tap_player(moderator, victim)
    expect(moderator.locator("h1")).to_contain_text("Mystic")
    tap_player(moderator, looked_at)
    tap(moderator, "Next")
    tap_and_confirm(moderator, "Start the day")
    expect_phase(moderator, "day")


def vote_out(moderator, voters, name):
    for page in voters:
        expect_phase(page, "day")
        choose(page, name)
    expect(tile(moderator, name)).to_contain_text(f"{len(voters)} votes")
    tap_and_confirm(moderator, "End the vote")


def play_classic(phones):
    """From the lobby to the finish, which the town wins in two days. Return the winners' names."""
    tap(next(iter(phones.values())), "Play Werewolf")
    roles = see_cards(phones)
    moderator = phones[holding(roles, "moderator")[0]]
    living = holding(roles, "villager") + holding(roles, "mystic")
    expect(moderator.get_by_text("Everyone has seen their card.")).to_be_visible()
    tap(moderator, "Start the night")
    for werewolf in holding(roles, "werewolf"):
        moderate_night(moderator, victim=living.pop(0), looked_at=werewolf)
        vote_out(moderator, [phones[name] for name in living], werewolf)
    for page in phones.values():
        expect(page.locator("h1")).to_have_text("The town wins!")
    return moderator.locator(".is-winner .name").all_inner_texts()
