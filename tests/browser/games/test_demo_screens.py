from playwright.sync_api import expect


def test_the_owl_is_not_told_to_ask_computer_players_aloud(small_visit, screen_of):
    small_visit.start("whoami")
    small_visit.wait()
    page = screen_of(small_visit.phone)
    expect(page.get_by_text("can't hear you")).to_be_visible()
    expect(page.get_by_text("lose one of your dice")).to_be_visible()
    expect(page.get_by_text("questions aloud")).to_be_hidden()
