import pytest

from partynight.decks.builtin import built_in_decks, words_in
from tests.browser.steps import start_evening, tap
from tests.long_runs import with_long

# Brings other pages' cards into this one, without pictures: far quicker than visiting each.
GATHER = """async ([addresses, holder]) => {
  const pages = await Promise.all(addresses.map(async (address) => (await fetch(address)).text()));
  const holders = pages.flatMap((html) =>
    [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(holder)]);
  for (const each of holders) each.querySelectorAll("img").forEach((img) => img.remove());
  document.querySelector(holder).after(...holders);
}"""
# A word that is on two lines has two rectangles, and one that isn't laid out has none.
BROKEN_WORDS = """() => [...document.querySelectorAll(".card .word")]
  .flatMap(({ firstChild: text }) =>
  [...text.data.matchAll(/[^\\s-]+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length !== 1;
  }).map(([word]) => word))"""
WHOLE_NAMES = """(names) => names
  .filter((name) => name.scrollWidth <= name.clientWidth)
  .filter((name) => name.scrollHeight < name.clientHeight + 4)
  .map((name) => name.textContent)"""


@pytest.mark.parametrize("language", with_long(["en", "de"], "en"))
def test_no_built_in_card_breaks_a_word_on_screen_or_in_print(new_phone, language):
    page = new_phone(viewport={"width": 320, "height": 664})
    start_evening(page)
    group = page.get_by_role("link", name="Scores").get_attribute("href").removesuffix("/scores")
    token = page.locator("[name=csrf_token]").first.input_value()
    page.evaluate(
        "(fields) => fetch('/language', { method: 'POST', body: new URLSearchParams(fields) })",
        {"language": language, "csrf_token": token},
    )
    decks = [f"{group}/decks/{deck_id}" for deck_id in built_in_decks()]
    for suffix, holder, media in (("", ".tile", "screen"), ("/print", ".sheet", "print")):
        first, *others = (deck + suffix for deck in decks)
        page.emulate_media(media=media)
        page.goto(first)
        page.evaluate(GATHER, [others, holder])
        page.evaluate("document.fonts.ready")
        shown = page.locator(".card .word").all_text_contents()
        assert page.get_attribute("html", "lang") == language
        assert set(shown) == set(words_in(language).values())
        assert page.evaluate(BROKEN_WORDS) == []


def test_names_that_begin_alike_are_shown_whole(new_phone):
    names = ["Christopher A", "Christopher B", "Christina", "Christine"]
    page = new_phone()
    start_evening(page, names[0])
    lobby = page.url
    tap(page, "Add players")
    for name in names[1:]:
        page.locator("#no-phone input[name=name]").fill(name)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    page.goto(lobby)
    page.evaluate("document.fonts.ready")
    assert page.locator(".chips .name").evaluate_all(WHOLE_NAMES) == names
