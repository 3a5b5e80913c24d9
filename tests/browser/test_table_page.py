from playwright.sync_api import expect

from tests.browser.steps import start_evening, tap


def test_the_table_follows_the_room_and_keeps_what_is_being_typed(new_phone):
    host, ben, bens_other = new_phone(), new_phone(), new_phone()
    path = start_evening(host)
    tap(host, "Scores")
    tap(host, "People")
    host.get_by_label("Their name").fill("Ben, Cy")
    tap(host, "Add")
    tap(host, "Play")
    tap(host, "Add players")
    host.get_by_role("checkbox", name="Cy").check()
    typed = host.get_by_label("Someone new")
    typed.fill("Dan, E")

    ben.goto(path)
    tap(ben, "Ben")
    expect(host.locator(".seat-row .name")).to_have_text(["Ana", "Ben"])
    bens_other.goto(path)
    tap(bens_other, "Ben")
    expect(host.get_by_role("button", name="That's right")).to_be_in_viewport()
    expect(typed).to_be_focused()
    host.keyboard.type("ve")
    tap(host, "Refuse")
    expect(host.get_by_role("button", name="That's right")).to_be_hidden()
    tap(host, "Add them")
    expect(host.locator(".seat-row .name")).to_have_text(["Ana", "Ben", "Cy", "Dan", "Eve"])
