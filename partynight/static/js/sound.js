// Plays the cues of templates/parts/sound.html, on the one device whose stage has #speaker.
// The game never waits for a sound.
(() => {
  const CUES = "[data-sound], [data-speak]";
  // A cue that is later than this, in milliseconds, has missed its beat.
  const TOO_LATE = 700;
  // Devices mark their better voices only in the name. Apple's jokes and robots go last.
  // Listed under Chinese, but another spoken language than the Mandarin of its screens.
  const CANTONESE = /^zh.(HK|MO)/i;
  const GOOD_VOICE = /natural|neural|premium|enhanced|siri|google/i;
  const POOR_VOICE = /espeak|eloquence|speech\.synthesis\.voice/i;
  const stage = document.getElementById("stage");
  const root = document.documentElement;
  const speech = window.speechSynthesis;
  let audio = null;
  let ambience = null;
  let moment = null;
  let timeouts = [];
  let lastTick = null;
  // Whatever is there when the page loads has been heard already.
  let heard = new Set(stageCues().map(keyOf));
  let wasSpeaker = isSpeaker();

  function isSpeaker() {
    return Boolean(document.getElementById("speaker"));
  }

  function stageCues() {
    return [...(document.getElementById("speaker")?.querySelectorAll(CUES) ?? [])];
  }

  function keyOf(cue) {
    return `${cue.dataset.sound ?? cue.textContent} ${cue.dataset.key}`;
  }

  function bestVoice(mayBeOnline = navigator.onLine) {
    const language = (tag) => tag.toLowerCase().split(/[-_]/)[0];
    const merit = (voice) =>
      4 * GOOD_VOICE.test(voice.name + voice.voiceURI) - 8 * POOR_VOICE.test(voice.voiceURI) - 16 * CANTONESE.test(voice.lang) +
      2 * [root.dataset.voice, navigator.language].includes(voice.lang.replace("_", "-")) + voice.default;
    const usable = speech.getVoices().filter((voice) => voice.localService || mayBeOnline);
    return usable.filter((voice) => language(voice.lang) === language(root.lang)).sort((a, b) => merit(b) - merit(a))[0];
  }

  function speak(words, voice = speech && bestVoice()) {
    if (!speech) return;
    const utterance = Object.assign(new SpeechSynthesisUtterance(words.trim().replace(/\s+/g, " ")), { lang: root.dataset.voice });
    if (voice) utterance.voice = voice;
    // The best voices need the internet, which a party's Wi-Fi may lack.
    utterance.onerror = ({ error }) => voice && !voice.localService && /network|synthesis/.test(error) && speak(words, null);
    speech.speak(utterance);
  }

  const play = (name) => isSpeaker() && audio?.state === "running" && partySounds[name](audio);
  const perform = (cue) => (cue.dataset.sound ? play(cue.dataset.sound) : isSpeaker() && speak(cue.textContent));

  function followMoment(showing) {
    if (showing?.id === moment?.id) return;
    timeouts.forEach(clearTimeout);
    moment = showing;
    timeouts = [...(moment?.querySelectorAll(CUES) ?? [])].map((cue) => {
      const wait = moment.began + 1000 * (cue.closest("[data-at]")?.dataset.at ?? 0) - performance.now();
      return wait > -TOO_LATE && setTimeout(perform, wait, cue);
    });
  }

  function followCues() {
    const cues = stageCues();
    const fresh = cues.filter((cue) => !heard.has(keyOf(cue)));
    heard = new Set(cues.map(keyOf));
    // Three dice that go at once make one sound.
    new Map(fresh.map((cue) => [cue.dataset.sound ?? cue, cue])).forEach((cue) =>
      cue.dataset.after ? setTimeout(() => cue.isConnected && perform(cue), 1000 * cue.dataset.after) : perform(cue));
  }

  function followAmbience() {
    const name = stage.querySelector(moment ? "#moment:has(~ #speaker) [data-ambience]" : "#speaker [data-ambience]")?.dataset.ambience;
    if (name === ambience?.name) return;
    ambience?.stop();
    ambience = name && audio ? { name, stop: partySounds[name](audio) } : null;
  }

  function follow() {
    if (isSpeaker() && !audio && window.partySounds) {
      audio = new AudioContext();
      audio.onstatechange = follow;
    }
    root.classList.toggle("needs-tap", isSpeaker() && audio?.state !== "running");
    if (isSpeaker() !== wasSpeaker) {
      wasSpeaker = isSpeaker();
      heard = new Set(stageCues().map(keyOf));
      speech?.cancel();
      if (navigator.audioSession) navigator.audioSession.type = wasSpeaker ? "playback" : "ambient";
      const hint = document.getElementById("stay-awake-notice");
      if (wasSpeaker && hint) document.getElementById("notices").replaceChildren(hint.content.cloneNode(true));
    }
    followMoment(stage.querySelector(".moment"));
    // The scene's cues wait for the scene.
    if (!moment) followCues();
    followAmbience();
  }

  function tick() {
    const left = !moment && stage.querySelector("#scene .timer.is-ending")?.textContent;
    if (left && left !== lastTick && left !== "0:00") play(left > "0:03" ? "tick" : "tock");
    lastTick = left;
  }

  // Browsers allow sound only after a tap, and an iPhone asks again after a call or a lock.
  function wake() {
    if (!isSpeaker() || !audio) return;
    // An iPhone on silent plays only "playback", which also pauses its music.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    if (audio.state !== "running") audio.resume();
    // Its first speech must come from a tap too, even where the tap before has let the audio start.
    if (navigator.vendor.startsWith("Apple") && !speech.speaking) speak("");
  }

  for (const name of ["click", "touchend", "keydown"]) document.addEventListener(name, wake, true);
  stage.addEventListener("click", ({ target }) => {
    const words = target.closest("[data-read-aloud]")?.dataset.readAloud;
    if (!words) return;
    speech.cancel();
    // A secret is not sent to a voice on the internet.
    speak(words, bestVoice(false) ?? speech.getVoices().find((voice) => voice.localService) ?? null);
  });
  // After moment.js, whichever was loaded first.
  document.addEventListener("htmx:after:swap", follow);
  stage.addEventListener("tick", tick);
  root.classList.toggle("can-speak", Boolean(speech));
  // Asking starts the list loading.
  speech?.getVoices();
  follow();
})();
