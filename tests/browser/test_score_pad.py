from playwright.sync_api import expect

from tests.browser.steps import (
    TV,
    assert_accessible,
    assert_fits,
    expect_phase,
    gather,
    seat_without_phone,
    tap,
)


def cell(phone, name, number):
    return phone.get_by_label(f"{name}, round {number}")


def expect_totals(phone, *totals):
    expect(phone.locator(".score-pad strong")).to_have_text(list(totals))


def test_two_phones_keep_the_score_and_the_tv_shows_it(new_phone, console_errors):
    ana, ben = gather(new_phone, 2).values()
    seat_without_phone(ana, "Cy")
    tap(ana, "Table")
    tv = new_phone(**TV)
    tv.goto("/tv/" + ana.locator("#tv-link").get_attribute("href")[-6:])
    tap(ana, "Done")
    tap(ana, "Start Score pad")
    ana.get_by_label("What are you playing?").fill("Rummy")
    tap(ana, "Start")

    # What Ben is typing, and his keyboard, outlast Ana's save and the round that it begins.
    cell(ben, "Ben", 1).fill("2,5")
    for name, score in {"Ana": "10", "Ben": "3", "Cy": "7"}.items():
        cell(ana, name, 1).fill(score)
    tap(ana, "Save scores")
    expect_totals(ben, "Ana 10", "Ben 3", "Cy 7")
    expect(cell(ana, "Ana", 1)).to_have_value("")
    ben.get_by_role("button", name="Plus or minus").tap()
    expect(cell(ben, "Ben", 1)).to_have_value("-2,5")
    expect(cell(ben, "Ben", 1)).to_be_focused()
    expect(cell(ben, "Ben", 2)).to_have_attribute("inputmode", "decimal")

    cell(ben, "Cy", 2).fill("1,000")
    tap(ben, "Save scores")
    expect(ben.locator("#notices")).to_contain_text("Cy's score in round 2")
    assert "409" in console_errors.pop()
    cell(ben, "Cy", 2).fill("1000")
    tap(ben, "Save scores")
    expect_totals(ana, "Ana 10", "Ben −2.5", "Cy 1,007")
    expect(ana.locator("mark")).to_have_text("Ben changed Ben's score in round 1 from 3 to −2.5.")
    expect(tv.locator(".total")).to_have_text(["1,007", "10", "−2.5"])
    expect(ana.get_by_role("link", name="Refresh")).to_be_hidden()
    assert_fits(ana)
    assert_accessible(ana)

    cell(ben, "Ben", 2).fill("4")
    ana.get_by_text("Finish", exact=True).click()
    expect(ana.get_by_text("Round 2 has no score yet for Ana and Ben")).to_be_visible()
    tap(ana, "Finish anyway")
    for screen in (ben, tv):
        expect(screen.get_by_role("heading", level=1)).to_have_text("Cy wins!")
    expect(ben.get_by_text("ended before you saved")).to_be_visible()
    expect(ana.get_by_text("ended before you saved")).to_be_hidden()
    tap(ana, "Go back to the game")
    expect_phase(tv, "scoring")
    expect(cell(ben, "Ben", 2)).to_have_value("4")

    # A correction far back ends at the current round.
    for number in range(2, 6):
        for name in ("Ana", "Ben", "Cy"):
            cell(ana, name, number).fill("1000")
        tap(ana, "Save scores")
        expect(cell(ana, "Ana", number)).to_have_value("")
    cell(ana, "Ana", 1).fill("11")
    expect(cell(ana, "Ana", 6)).not_to_be_in_viewport()
    tap(ana, "Save scores")
    expect(cell(ana, "Ana", 6)).to_be_in_viewport()


def test_tapping_a_game_keeps_who_was_ticked_and_the_host_can_take_one_out(new_phone):
    ana = gather(new_phone, 1)["Ana"]
    seat_without_phone(ana, "Ben", "Cy")
    evening = ana.url
    ana.goto(ana.locator("a[href*='/groups/']").first.get_attribute("href")[:24] + "/games/new")
    ana.locator("[name=name]").fill("Rummy")
    ana.locator("main button.primary").click()
    ana.goto(f"{evening}/games/score_pad")
    for name in ("Ben", "Cy"):
        ana.get_by_role("checkbox", name=name).check()
    tap(ana, "Rummy")
    expect(ana.locator("[name=name]")).to_have_value("Rummy")
    tap(ana, "Start")
    expect_totals(ana, "Ben 0", "Cy 0")
    ana.get_by_text("More", exact=True).click()
    ana.get_by_label("Who isn't playing?").select_option(label="Ben")
    tap(ana, "Take out of the game")
    expect_totals(ana, "Cy 0")
