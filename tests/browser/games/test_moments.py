"""A pause for effect and its sound, in a browser. The server's clock moves only when told to."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import TV, assert_accessible

LISTEN = """
window.heard = [];
speechSynthesis.speak = (line) => heard.push(line.text);
// An ambience returns a function that stops it.
const record = (name) => () => heard.push(name) && (() => {});
const sounds = new Proxy({}, { get: (_, name) => record(name) });
Object.defineProperty(window, "partySounds", { get: () => sounds, set() {} });
"""
# For each sound, its loudest sample.
RENDER = """async () => Promise.all(Object.keys(partySounds).map(async (name) => {
  const audio = new OfflineAudioContext(1, 24000, 12000);
  const stop = partySounds[name](audio);
  if (stop instanceof Function) stop();
  const samples = (await audio.startRendering()).getChannelData(0);
  return [name, samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0)];
}))"""


@pytest.fixture
def app(make_app):
    return make_app(moments=True, no_cdn=True, hold=0.3)


@pytest.fixture
def served_app(app):
    return app


@pytest.fixture
def party(party):
    party.join("Ben")
    party.start("whoami", seconds=60, first_owl=party.player_id("Ben"))
    return party


def test_a_reload_resumes_at_the_same_beat_and_a_skip_brings_the_scene_back(
    party, screen_of, clock
):
    party.host.move("right")
    clock.advance(seconds=4)
    phone = screen_of(party.host, reduced_motion="no-preference")
    assert (
        phone.evaluate(
            "document.querySelector('.flood').getAnimations({ subtree: true })[0].currentTime"
        )
        >= 4000
    )
    expect(phone.get_by_role("button", name="Next round")).to_be_hidden()
    assert_accessible(phone)
    phone.get_by_role("button", name="Skip").click()
    expect(phone.get_by_role("button", name="Next round")).to_be_visible()


def test_the_tv_plays_each_cue_once_and_a_still_picture_has_no_motion(party, new_phone):
    tv = new_phone(**TV)
    tv.add_init_script(LISTEN)
    party.host.move("no")
    tv.goto(party.tv_url)
    tv.keyboard.press("Enter")
    expect(tv.get_by_text("Tap for sound")).to_be_hidden()
    party.host.move("yes")
    tv.wait_for_function("() => heard.length")
    party.host.move("right")
    expect(tv.locator(".turn-face")).to_be_visible()
    assert tv.evaluate("document.querySelector('.moment').getAnimations({ subtree: true })") == []
    tv.wait_for_function("() => heard.length >= 4")
    assert tv.evaluate("heard")[:4] == ["ding", "whoosh", "cheer", "Ben got it, with 9 dice left!"]


def test_every_sound_can_be_heard_and_none_clips(party, new_phone):
    tv = new_phone(**TV)
    tv.goto(party.tv_url)
    peaks = dict(tv.evaluate(RENDER))
    assert {name: peak for name, peak in peaks.items() if not 0.02 < peak < 1} == {}


def test_a_timers_last_seconds_turn_red_and_each_is_heard_once(party, new_phone, clock):
    clock.advance(seconds=48)
    tv = new_phone(**TV)
    tv.add_init_script(LISTEN)
    tv.clock.set_fixed_time(0)
    tv.goto(party.tv_url)
    tv.keyboard.press("Enter")
    expect(tv.get_by_text("Tap for sound")).to_be_hidden()
    for waited, text, is_red in ((1, "0:11", False), (2, "0:10", True), (9, "0:03", True)):
        tv.clock.set_fixed_time(waited)
        expect(tv.locator(".timer")).to_have_text(text)
        assert bool(tv.locator(".timer.is-ending").count()) == is_red
    assert tv.evaluate("heard") == ["tick", "tock"]
