"""Tables for a chat, and the read-only link."""

from urllib.parse import urlsplit

import pytest

from tests.phones import Party
from tests.scores.imports.steps import AZUL, HEADER, UNO, import_file
from tests.scores.steps import link as href
from tests.scores.steps import texts, win


@pytest.fixture
def page(party):
    import_file(party, HEADER + AZUL + UNO.replace("Ben", "</textarea>"))
    return f"{party.group}/scores/export"


def make_link(party, page):
    return urlsplit(party.host.tap("Make a link", on=page).select_one("#link")["value"]).path


def test_any_table_can_be_shared_as_text(party, page):
    share = f"{party.group}/scores/share"
    assert party.host.get(share).textarea.text.splitlines() == [
        "Ana's game night",
        "All time",
        "",
        "1. </textarea>: 10 points, 1 win",
        "1. Ana: 10 points, 1 win",
        "3. Ben: 0 points, 0 wins",
    ]
    assert "</textarea>" not in party.host.get(f"{share}?when=2026-03-01").textarea.text
    assert "No plays count" in party.host.get(f"{share}?when=2020").words


def test_in_arabic_a_ranks_dot_runs_with_its_line(party, page):
    party.host.post("/language", language="ar")
    line = party.host.get(f"{party.group}/scores/share").textarea.text.splitlines()[-1]
    assert line.startswith("3. \N{RIGHT-TO-LEFT MARK}\N{FIRST STRONG ISOLATE}Ben")


def test_an_evening_leads_to_its_podium(party):
    party.seat_without_phone("אבי")
    win(party, "אבי")
    import_file(party, HEADER + AZUL.replace("03-01", "03-14"))
    link = party.host.get(f"{party.url}/history").find("a", string="Share the results")
    shared = party.host.get(link["href"])
    assert shared.select_one("#poster .podium strong").text.strip() == "אבי"
    assert "1. \u2068אבי\u2069: 10 points" in shared.textarea.text


def test_a_long_table_is_cut_in_the_picture_and_whole_in_the_text(party):
    import_file(party, HEADER + "".join(f"2026-03-01,Azul,Guest {n},{n}\n" for n in range(20)))
    shared = party.host.get(f"{party.group}/scores/share")
    assert len(shared.select(".poster-rows li")) == 12
    assert "8 more players follow." in shared.words
    assert shared.textarea.text.count("Guest") == 20


def test_the_link_shows_everyone_the_same_standings_and_nothing_else(party, page, stranger):
    link = make_link(party, page)
    answer = stranger.client.get(link)
    assert "Ben" in answer.text
    assert party.host.client.get(link).data == answer.data
    assert "Set-Cookie" not in answer.headers
    for private in (party.group, party.player_id("Ben"), party.url, party.join_url, "Azul"):
        assert private.split("/")[-1] not in answer.text


def test_a_revoked_link_stays_dead_and_resent_forms_change_nothing(party, page, stranger):
    make = party.host.get(page).form("Make a link")
    first = make_link(party, page)
    revoke = party.host.submit(make).form("Switch off the link")
    assert stranger.get(first).status == 200
    party.host.submit(revoke)
    second = make_link(party, page)
    party.host.submit(revoke)
    assert [stranger.get(link).status for link in (first, second)] == [404, 200]


def test_only_the_owner_makes_and_revokes_it(party, outsider):
    for phone, status in ((party.join("Ben"), 403), (outsider, 404)):
        for action in ("link", "link/revoke"):
            assert phone.post(f"{party.group}/scores/{action}").status == status


def test_a_dead_link_says_so_and_whom_to_ask(party, page, stranger):
    link = make_link(party, page)
    party.host.tap("Switch off the link", on=page)
    for answer in (stranger.get(link), stranger.get("/standings/mistyped")):
        assert "was switched off, or it isn't quite right. Ask whoever sent it" in answer.words
        assert "code" not in answer.select_one("main").text


def linked_names(stranger, link):
    return texts(stranger.get(link), "tbody .name")


@pytest.mark.both_engines
def test_each_table_has_its_own_link_which_shows_only_that_table(party, page, stranger):
    party.seat_without_phone("Cy")
    play = win(party, "Cy")
    game = href(play, "Chess").split("/")[-1]
    season = party.host.tap(
        "Save",
        on=f"{party.group}/seasons/new",
        name="Spring",
        first_day="2026-03-02",
        last_day="2026-03-02",
    ).response.request.args["season"]
    tables = {
        "when=all": {"Ana", "Ben", "Cy", "</textarea>"},
        "when=2026-03-01": {"Ana", "Ben"},
        "when=2025": set(),
        f"season={season}": {"Ana", "</textarea>"},
        f"evening={party.url.split('/')[-1]}": {"Ana", "Cy"},
        f"when=2026&game={game}": {"Ana", "Cy"},
        f"ratings={game}": {"Ana", "Cy"},
    }
    links = {each: make_link(party, f"{party.group}/scores/share?{each}") for each in tables}
    for arguments, link in links.items():
        assert set(linked_names(stranger, f"{link}?when=all&game=")) == tables[arguments]
        assert not stranger.get(link).select("main a")
    assert len(party.host.get(page).select("#links form")) == len(tables) - 1

    party.host.tap("Switch off the link", on=f"{party.group}/scores/share?ratings={game}")
    party.host.post(f"{party.group}/seasons/{season}/delete")
    dead = {each for each, link in links.items() if stranger.get(link).status == 404}
    assert dead == {f"ratings={game}", f"season={season}"}


def test_tonights_link_stays_with_its_night(party, stranger):
    party.seat_without_phone("Ben")
    win(party, "Ben")
    share = f"{party.group}/scores/share?when="
    link = make_link(party, f"{share}tonight")
    assert texts(stranger.get(link), "h2") == ["March 14, 2026"]
    assert party.host.get(f"{share}2026-03-14").select_one("#link")["value"].endswith(link)


def test_another_groups_owner_can_neither_link_nor_revoke_a_table(app, party, stranger):
    party.seat_without_phone("Ben")
    game = href(win(party, "Ben"), "Chess").split("/")[-1]
    link = make_link(party, f"{party.group}/scores/share?ratings={game}")
    other = Party(app, host="Oz")
    assert other.host.post(f"{other.group}/scores/link?ratings={game}").status == 404
    other.host.post(f"{other.group}/scores/link/revoke", key=link.split("/")[-1])
    assert stranger.get(link).status == 200
