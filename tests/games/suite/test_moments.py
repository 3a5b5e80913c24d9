"""Every game's pauses for effect and its sounds."""

import re
from random import Random

import pytest

from partynight.engine.moments import MOST_SECONDS
from partynight.evenings.moments import moments_between
from tests.games.suite.random_play import pauses_in, screens_in
from tests.games.suite.test_secrecy import WITH_SECRETS

MOMENT = re.compile(r'<section class="moment .*</section>', re.DOTALL)
SPEAKER = re.compile(r'<div id="speaker">.*', re.DOTALL)


@pytest.fixture(scope="session")
def sounds(evening):
    script = evening.party.host.client.get("/static/js/sounds.js").text
    return set(re.findall(r"^    (\w+)(?:: )?\(audio\)", script, re.MULTILINE))


def cues_in(html):
    return set(re.findall(r'data-(?:sound|ambience)="(\w*)"', html))


def test_a_change_pauses_for_ten_seconds_at_most(game, matches):
    for before, after in (pair for match in matches for pair in match.changes()):
        pauses = moments_between(game, before.state, after.state)
        assert sum(each.seconds for each in pauses) <= MOST_SECONDS, after


def test_a_pause_is_whole_and_the_same_on_the_tv_and_a_phone(evening, matches, sounds):
    for moment, pause in pauses_in(matches):
        screens = [evening.html(moment, each, pause=pause) for each in (None, moment.table.host)]
        on_tv, on_phone = (MOMENT.search(each)[0] for each in screens)
        # The TV fetches stored pictures through its key.
        assert re.sub(r' src="[^"]*"', "", on_tv) == re.sub(r' src="[^"]*"', "", on_phone), pause
        assert "data-say" in on_tv, pause
        assert not re.search("<h1|<i>|&lt;bdi|data-phase", on_tv), pause
        assert cues_in(on_tv) <= sounds, pause
        for screen in screens:
            ids = re.findall(r' id="([^"]+)"', screen)
            assert len(ids) == len(set(ids)), pause


def test_the_hosts_phone_would_play_just_what_the_tv_does(evening, matches, sounds):
    for moment in (moment for moment, viewer in screens_in(matches[:2]) if viewer is None):
        on_tv = SPEAKER.search(evening.html(moment, None))[0]
        on_phone = SPEAKER.search(evening.html(moment, moment.table.host, speaker="phone"))[0]
        assert on_tv.split() == on_phone.split(), moment
        assert cues_in(on_tv) <= sounds, moment


@pytest.mark.parametrize("game", WITH_SECRETS, indirect=True)
def test_no_pause_depends_on_a_secret(game, evening, matches):
    for before, after in (pair for match in matches[:4] for pair in match.changes()):
        twins = [evening.additions.twin(each.state, None, Random(0)) for each in (before, after)]
        assert moments_between(game, *twins) == moments_between(game, before.state, after.state)
