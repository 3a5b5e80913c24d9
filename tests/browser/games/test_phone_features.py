"""Staying lit, sounding on silent, and screen readers, with stand-ins for what a phone adds."""

from playwright.sync_api import expect

from tests.browser.steps import TV, expect_phase, settle
from tests.games.werewolf.village import narrated

WAKE_LOCK = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  const lock = { released: false, async release() { lock.released = true; } };
  return locks[locks.push(lock) - 1];
} } });"""
IPHONE = """Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } });"""
IS_PLAYING = """() => {
  const video = document.querySelector("video");
  return video?.videoWidth > 0 && !video.paused;
}"""
ACT_OUT = """(target, [pointer, detail]) => {
  const send = (kind, name, options) =>
    target.dispatchEvent(new kind(name, { bubbles: true, cancelable: true, ...options }));
  send(PointerEvent, "pointerdown", pointer);
  send(PointerEvent, "pointerup", pointer);
  send(MouseEvent, "click", { detail });
}"""
VOICEOVER = {"pointerType": "touch", "width": 0.333, "height": 0.333, "pressure": 0, "buttons": 1}
TALKBACK = {"pointerType": "mouse", "width": 1, "height": 1, "pressure": 0, "buttons": 0}


def with_script(new_phone, script):
    page = new_phone()
    page.add_init_script(script)
    return page


def test_on_plain_http_a_muted_video_plays_for_as_long_as_the_game(party, screen_of):
    page = screen_of(party.fill(2)["Ben"])
    expect(page.locator("video")).to_have_count(0)
    party.start("score_pad", name="Rummy")
    page.wait_for_function(IS_PLAYING)
    page.locator("h1").tap()
    sound = "(video) => [video.muted, video.srcObject.getAudioTracks().length]"
    assert page.locator("video").evaluate(sound) == [True, 0]
    party.host.tap("Abandon this game, with no scores", on=f"{party.url}/table")
    expect_phase(page, "lobby")
    page.wait_for_function("() => document.querySelector('video').paused")


def test_a_wake_lock_takes_the_place_of_the_video_and_the_hint(party, new_phone):
    plain, secure = new_phone(**TV), new_phone(**TV)
    secure.add_init_script(WAKE_LOCK)
    for tv in (plain, secure):
        tv.goto(party.tv_url)
    plain.wait_for_function(IS_PLAYING)
    expect(plain.get_by_text("turn off its auto-lock")).to_be_in_viewport()
    expect(secure.get_by_text("turn off its auto-lock")).to_be_hidden()
    party.join("Ben")
    expect(secure.locator(".tv-cast").get_by_text("Ben")).to_be_visible()
    assert secure.evaluate("locks.map((lock) => lock.released)") == [False]
    expect(secure.locator("video")).to_have_count(0)


def test_an_iphone_mixes_with_music_until_it_speaks(party, clock, new_phone, screen_of):
    narrated(party, clock)
    page = screen_of(party.host, with_script(new_phone, IPHONE))
    page.wait_for_function(IS_PLAYING)
    page.locator("h1").tap()
    assert page.evaluate("navigator.audioSession.type") == "ambient"
    assert page.evaluate("document.querySelector('video').muted") is False
    party.host.post(f"{party.url}/sound", speaker="phone")
    page.wait_for_function("() => window.partySounds")
    page.locator("h1").tap()
    assert page.evaluate("navigator.audioSession.type") == "playback"
    expect(page.get_by_text("turn off its auto-lock")).to_be_visible()
    party.host.post(f"{party.url}/sound", speaker="none")
    page.wait_for_function("() => navigator.audioSession.type === 'ambient'")


def test_a_screen_readers_tap_opens_a_card_and_a_fingers_does_not(party, screen_of):
    party.fill(5).start("deal_only")
    page = screen_of(party["Ben"])
    settle(page)
    back, face = page.locator(".cover > summary"), page.locator(".cover > .under")
    for pointer in (VOICEOVER, TALKBACK):
        for clicks_counted in (0, 1):
            back.evaluate(ACT_OUT, [pointer, clicks_counted])
            assert face.is_visible()
            back.evaluate(ACT_OUT, [pointer, clicks_counted])
            assert face.is_hidden()
    for real in (back.tap, back.click):
        real()
        assert face.is_hidden()

    page.clock.install()
    back.evaluate(ACT_OUT, [VOICEOVER, 0])
    page.clock.fast_forward(7000)
    assert face.is_visible()
    page.clock.fast_forward(1000)
    assert face.is_hidden()


def test_a_tap_frees_an_iphones_voice_even_if_its_audio_runs_already(party, new_phone, screen_of):
    party.host.post(f"{party.url}/sound", speaker="phone")
    running = """Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
    speechSynthesis.speak = () => (window.hasSpoken = true);"""
    page = screen_of(party.host, with_script(new_phone, IPHONE + running))
    page.locator("h1").tap()
    assert page.evaluate("[window.hasSpoken, navigator.audioSession.type]") == [True, "playback"]
