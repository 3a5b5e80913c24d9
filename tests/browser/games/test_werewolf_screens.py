"""Werewolf in Chromium, on a clock that the test advances, so that no tap races a timer."""

from playwright.sync_api import expect

from tests.browser.steps import TV, assert_accessible, assert_fits, expect_phase, tap
from tests.browser.werewolf_steps import choose, holding, see_cards, tile
from tests.games.werewolf.roles.making import build_set, invent_role, photo
from tests.games.werewolf.village import classic, narrated


def hold(page, cover):
    page.locator(f"#{cover} > summary").hover()
    page.mouse.down()
    expect(page.locator(f"#{cover} .under")).to_be_visible()
    return page.locator(f"#{cover} .under")


def looks_of(page, cover):
    """Screenshots of the screen, covered and then held open with its words and signs left out."""
    shot = {"animations": "disabled", "mask": [page.locator(".timer")]}
    covered = page.screenshot(**shot)
    under = hold(page, cover)
    words = under.inner_text()
    under.evaluate("(slip) => [...slip.children].forEach((line) => (line.style.opacity = 0))")
    held = page.screenshot(**shot)
    page.mouse.up()
    expect(under).to_be_hidden()
    page.mouse.move(0, 0)
    return words, (covered, held)


def test_the_task_and_the_note_look_the_same_for_every_role(party, clock, new_phone, screen_of):
    game = narrated(party, clock, people=5)
    game.move("Ana", "start_night")
    night, dusk = game.state, clock.time
    page = new_phone()
    for cover, seconds, different_texts in (("task", 0, 3), ("note", 30, 2)):
        seen = []
        # A picture is drawn a shade differently when it first arrives, so one look is a rehearsal.
        for role in ("villager", "werewolf", "mystic", "villager"):
            game.state, clock.time = night, dusk
            game.stack_deck(Cy=role)
            # Nobody can be their own victim, so every dawn brings the same news.
            game.move("Cy", "pick", "Ed" if role == "mystic" and seconds else "Cy")
            game.wait(seconds)
            seen.append(looks_of(screen_of(game["Cy"], page), cover))
        texts, screenshots = map(set, zip(*seen[1:], strict=True))
        assert (len(texts), len(screenshots)) == (different_texts, 1)


def test_every_role_fetches_the_same_pictures_and_lifting_fetches_none(
    party, clock, new_phone, screen_of
):
    game = narrated(party, clock, people=5)

    def pictures_fetched_as(role):
        game.stack_deck(Cy=role)
        page, urls = new_phone(), []
        page.on("request", lambda sent: sent.resource_type == "image" and urls.append(sent.url))
        screen_of(game["Cy"], page)
        loaded = sorted(urls)
        expect(hold(page, "my-card")).to_contain_text(role.title())
        assert sorted(urls) == loaded
        return loaded

    assert pictures_fetched_as("werewolf") == pictures_fetched_as("mystic")


def test_a_day_of_twelve_fits_and_works_without_javascript(party, clock, screen_of):
    game = classic(party, clock, people=13)
    game.moderate("start_night")
    game.moderated_night(victim="Ed", looked_at="Ben")

    plain = screen_of(game["Di"], java_script_enabled=False)
    plain.locator("#my-card > summary").click()
    expect(plain.get_by_text("Ben is a Werewolf.")).to_be_visible()
    plain.locator("#my-card > summary").click()
    tile(plain, "Ben").press("Enter")

    moderator = screen_of(game["Ana"])
    expect(tile(moderator, "Ben")).to_contain_text("1 vote")
    moderator.get_by_text("Enter a vote").click()
    moderator.get_by_role("radio", name="Cy").check()
    game.move("Ben", "vote", "Cy")
    expect(tile(moderator, "Cy")).to_contain_text("1 vote")
    moderator.get_by_role("group", name="the player they vote for").get_by_text("Ben").click()
    expect(tile(moderator, "Cy")).to_contain_text("→ Ben")
    assert_fits(moderator)


def test_five_phones_and_the_tv_play_with_the_narrator_and_a_custom_role(
    party, clock, new_phone, screen_of
):
    owl = invent_role(party, "Night Owl", power="look", picture=photo())
    role_set = build_set(party, "Owls", counts={"werewolf": 1, "mystic": 0, owl: 1})
    phones = {phone.name: screen_of(phone) for phone in party.fill(5)}
    tv = new_phone(**TV)
    tv.goto(party.tv_url)
    party.start("werewolf", moderator="narrator", role_set=role_set)

    roles = see_cards(phones)
    [werewolf], [seer] = holding(roles, "werewolf"), holding(roles, owl)
    victim = holding(roles, "villager")[0]
    expect_phase(tv, "night")
    choose(phones[werewolf], victim)
    choose(phones[seer], werewolf)
    assert_accessible(phones[werewolf])
    clock.advance(seconds=30)

    expect(hold(phones[seer], "note")).to_have_text(f"{werewolf} is a Werewolf.")
    phones[seer].mouse.up()
    for name in phones.keys() - {victim, werewolf}:
        expect_phase(phones[name], "day")
        choose(phones[name], werewolf)
    tap(phones[werewolf], "Nobody")
    expect(tv.locator(".ballot-status")).to_contain_text("Last chance to vote!")
    assert_fits(tv)
    clock.advance(seconds=10)

    expect(tv.locator("h1")).to_have_text("The town wins!")
    house = tv.locator(".house").filter(has=tv.get_by_text(seer, exact=True))
    expect(house).to_contain_text("Night Owl")
    picture = house.locator(".turned-up image").get_attribute("href")
    assert party.new_phone().client.get(picture).mimetype == "image/webp"
    expect(phones[victim].get_by_text("You get 10 points")).to_be_visible()


def test_suggested_sets_follow_the_choice_of_moderator(party, screen_of):
    page = screen_of(party.fill(7).host)
    page.goto(f"{party.url}/games/werewolf")
    page.get_by_label("Sheep's clothing").check()
    page.get_by_label("Who runs the game?").select_option("dealt")
    expect(page.get_by_text("Suggested for 6 players:")).to_be_visible()
    expect(page.get_by_label("Sheep's clothing")).to_be_checked()
