from playwright.sync_api import expect

from tests.browser.steps import expect_phase, tap


def owl_on(page):
    """The owl's name, as any phone shows it."""
    expect_phase(page, "asking")
    named = page.locator("h1 bdi")
    return named.inner_text() if named.count() else page.locator(".me .name").inner_text()


def play_whoami(phones, winner):
    """From the deal to the finish. Everyone but the winner loses a die. Return the words seen."""
    words = []
    for number in range(1, len(phones) + 1):
        for page in phones.values():
            expect(page.get_by_text(f"Round {number} of {len(phones)}")).to_be_visible()
        owl = owl_on(phones[winner])
        referee = next(page for name, page in phones.items() if name != owl)
        expect(phones[owl].locator(".big-card")).to_have_count(0)
        words.append(referee.locator(".big-card").inner_text().strip())
        if owl != winner:
            tap(referee, "No")
            expect(referee.locator("[data-dice='9']")).to_be_visible()
        tap(referee, "Got it")
        own_card = phones[owl].locator(".big-card, .score-totals li").filter(has_text=words[-1])
        expect(own_card).to_have_count(1)
        if number < len(phones):
            tap(phones[owl], "Next round")
    for page in phones.values():
        expect(page.get_by_role("heading", level=1)).to_have_text(f"{winner} wins!")
    return words
