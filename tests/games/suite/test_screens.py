"""Whatever a listed game comes to, there is a screen for it. The browser's checks of the same
screens are in tests/browser/games/test_every_screen.py."""

import re

from tests.backups.archives.steps import download, open_archive
from tests.games.suite.by_phone import play_on, start_as_usual
from tests.games.suite.random_play import open_names, screens_in


def test_every_screen_is_whole_and_has_a_form_for_each_open_move(evening, matches):
    additions = evening.additions
    for moment, viewer in screens_in(matches):
        html, view = evening.html(moment, viewer), moment.view(viewer)
        forms = set(re.findall(r'name="move" value="(\w+)"', html))
        offered = open_names(view)
        # The host can pause any running game, even where its rules have no pause.
        is_running = evening.game.rules.outcome(moment.state) is None
        if viewer == moment.table.host and is_running and "resume" not in offered:
            offered |= {"pause"}
        assert offered - additions.without_forms <= forms <= offered, moment
        assert html.count("<h1") == 1, moment
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids)), moment
        assert "<i>" not in html, moment
        assert "&lt;bdi" not in html, moment
        if viewer:
            additions.check_screen(html, view)
        else:
            assert (html.count("<form"), html.count("<details")) == (0, 0), moment


def test_a_game_played_on_phones_reaches_the_scoreboard_the_history_and_an_archive(
    game, party, clock
):
    before = party.host.get(f"{party.url}/history").select("main h2")
    start_as_usual(party, game)
    assert play_on(party.phones, clock) == "finished"
    assert {phone.stage().phase for phone in party} == {"finished"}
    assert len(party.host.get(f"{party.url}/history").select("main h2")) > len(before)
    assert "Ana" in party.host.client.get(f"{party.group}/plays.csv").text
    opened = open_archive(party.host, download(party))
    assert (opened.status, opened.select(".error")) == (200, [])


def test_how_to_play_is_open_to_anyone(game, evening):
    page = evening.party.new_phone().get(f"/how-to-play/{game.key}")
    assert page.h1.text.strip() == f"How to play {game.title}"
