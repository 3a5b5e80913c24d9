"""A page that follows a game by edits shows just what a fresh page would."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import TV
from tests.games.listed import GAMES
from tests.games.suite.by_phone import play_on, start_as_usual
from tests.long_runs import with_long

# Both without what scripts keep up to date, and without the time that they were drawn at.
SHOWN_AND_FRESH = """async () => {
  const stage = document.getElementById("stage");
  const fresh = document.createElement("template");
  fresh.innerHTML = await (await fetch(stage.getAttribute("hx-get"))).text();
  const token = (root) => root.querySelector("[name=seen]").value;
  for (let tries = 1000; tries && token(stage) !== token(fresh.content); tries--) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const SCRIPTS_OWN = /^(data-htmx-powered|data-now|tabindex|inputmode|hidden|aria-pressed)$/;
  const outline = (root) => [...root.querySelectorAll("*")]
    .filter((each) => !each.closest("[hx-morph-skip], .timer, [name=csrf_token]"))
    .map((each) => [
      each.tagName,
      ...[...each.classList].filter((name) => !name.startsWith("htmx-")),
      ...each.getAttributeNames().filter((name) => name !== "class" && !SCRIPTS_OWN.test(name))
        .sort().map((name) => `${name}=${each.getAttribute(name)}`),
      ...[...each.childNodes].map((node) => node.data?.trim()).filter(Boolean),
    ].join(" "));
  return [outline(stage), outline(fresh.content)];
}"""
FORMS_THAT_HTMX_MISSED = "#stage form[hx-post]:not([data-htmx-powered])"


@pytest.mark.parametrize(
    "game", with_long(GAMES, "charades", "deal_only", "draw_guess", "draw_pass", "impostor")
)
def test_a_phone_and_the_tv_keep_up_by_edits(game, party, clock, screen_of, new_phone):
    party.fill(4)
    tv = new_phone(**TV)
    tv.goto(party.tv_url)
    phone = screen_of(party.host)
    answers = []
    tv.on("response", lambda answer: "/stage?" in answer.url and answers.append(answer))
    start_as_usual(party, GAMES[game])
    for _ in range(12):
        status = play_on(party.phones, clock, moves=1)
        for page in (phone, tv):
            shown, fresh = page.evaluate(SHOWN_AND_FRESH)
            assert shown == fresh
            assert not page.locator(FORMS_THAT_HTMX_MISSED).count()
        if status != "running":
            break
    assert any("<@" in answer.text() for answer in answers)


def test_a_cell_changes_only_its_own_part_of_the_page(party, screen_of):
    party.fill(3).start("score_pad", name="Rummy")
    form = party.host.stage().moves("write")[0]
    ana, ben, _cy = (field["name"] for field in form.select(".cell input"))
    party.host.submit(form, htmx=True, **{ana: 9})
    page = screen_of(party["Cy"])
    expect(page.locator("#stage")).to_have_attribute("data-htmx-powered", "true")
    page.evaluate("""() => {
      window.touched = new Set();
      const partOf = (node) => node.parentElement.closest(".cell, .totals, .places")?.id;
      const note = ({ target }) => target instanceof Comment || touched.add(partOf(target));
      const all = { subtree: true, childList: true, characterData: true };
      const pad = document.getElementById("score-pad");
      new MutationObserver((changes) => changes.forEach(note)).observe(pad, all);
    }""")
    party.host.submit(form, htmx=True, **{ben: 4})
    expect(page.locator(f"#{ben.replace('typed', 'saved')}")).to_have_text("4")
    expected = {ben.replace("typed", "cell"), "pad-totals", "pad-places"}
    assert set(page.evaluate("[...touched]")) == expected
