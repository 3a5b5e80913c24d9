import re

import pytest

from tests.phones import Party
from tests.scores.club import add_history, counting_queries, pages_of
from tests.scores.steps import record, texts, win


def statuses(phone, urls):
    return {phone.client.get(url).status_code for url in urls}


def test_every_page_opens_for_a_member_and_for_nobody_else(party, outsider, stranger):
    add_history(party, plays=30, players=8)
    urls = pages_of(party).values()
    assert statuses(party.join("Zed"), urls) == {200}
    assert statuses(outsider, urls) == statuses(stranger, urls) == {404}


def test_nothing_of_one_group_is_reached_through_another(app, party):
    add_history(party, plays=30, players=3)
    pages, other = pages_of(party), Party(app, host="Oz")
    play, season = pages["play"], pages["edit season"].removesuffix("/edit")
    posts = [f"{play}/{action}" for action in ("edit", "delete", "undo", "just-for-fun")]
    posts += [pages["record"], pages["edit game"], f"{season}/edit", f"{season}/delete"]
    gets = [pages[name] for name in ("season", "one game", "play", "player", "game", "record")]
    gets.append(f"{party.group}/plays?player={party.player_id('Ana')}")
    gets.append(f"{party.group}/plays/new?evening={party.url.split('/')[-1]}")

    def through_their_own(urls):
        return [url.replace(party.group, other.group) for url in urls]

    assert statuses(other.host, through_their_own(gets)) == {404}
    assert {other.host.post(url).status for url in posts + through_their_own(posts)} == {404}


def test_no_page_makes_more_queries_as_the_history_grows(app):
    def queries_with(plays, players):
        party = Party(app)
        add_history(party, plays, players)
        counts = {}
        for name, url in pages_of(party).items():
            with counting_queries(app) as queries:
                party.host.client.get(url)
            counts[name] = len(queries)
        return counts

    few, many = queries_with(120, 8), queries_with(1200, 40)
    assert {name for name in few if many[name] > few[name]} == set()


@pytest.mark.both_engines
def test_the_history_is_paged_with_each_play_once(party):
    add_history(party, plays=45, players=3)
    page, seen = party.host.get(f"{party.group}/plays"), []
    while True:
        seen += [each["href"] for each in page.select(".entries a")]
        if not (older := page.select_one("[rel=next]")):
            break
        page = party.host.get(older["href"])
    assert "Page 3 of 3" in page.words
    assert len(seen) == len(set(seen)) == 45


def test_odd_addresses_are_never_errors(party):
    nowhere = ("when=0000", "when=soon", "when=2026-02-30", "season=x%00", "game=x")
    assert statuses(party.host, (f"{party.group}/scores?{each}" for each in nowhere)) == {404}
    pages = ("page=-1", "page=x", f"page={'9' * 40}", "when=9999")
    assert statuses(party.host, (f"{party.group}/plays?{each}" for each in pages)) == {200}


def test_peoples_text_stays_text(party):
    party.seat_without_phone("<i>Ben", "Cy")
    play = record(party, "<i>Azul", "teams", side={"Ana": "<i>"}, won={"<i>Ben": "y"}, note="<i>")
    win(party, "<i>Ben", "<i>Chess")
    party.host.tap("Save", on=f"{party.group}/seasons/new", name="<i>Spring")
    party.host.tap("Save", on=f"{play.path}/edit", note="<i>changed")
    hub = party.host.get(f"{party.group}/scores")
    links = {each["href"] for page in (hub, play) for each in page.select("main a")}
    for url in {play.path, *(each for each in links if not re.search("sort=|csv", each))}:
        assert not party.host.get(url).select("main i"), url
    assert "<i>Spring" in texts(hub, ".pills a")
