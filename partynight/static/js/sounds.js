// Every sound, made from oscillators and noise. Each takes an audio context and starts at once.
// One that goes on, for `ambience`, returns the function that stops it.
window.partySounds = (() => {
  const outputs = new WeakMap();
  const pitch = (semitones) => 261.63 * 2 ** (semitones / 12);
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  function noiseBuffer(audio, seconds, shape = () => 1) {
    const buffer = audio.createBuffer(1, seconds * audio.sampleRate, audio.sampleRate);
    const { length } = buffer;
    buffer.copyToChannel(Float32Array.from({ length }, (_, at) => (Math.random() * 2 - 1) * shape(at / length)), 0);
    return buffer;
  }

  // Everything goes through one room and one limiter, so that sounds which meet don't clip.
  function outputOf(audio) {
    if (!outputs.has(audio)) {
      const dry = new DynamicsCompressorNode(audio, { threshold: -9, knee: 3, ratio: 12, attack: 0.002 });
      const room = new ConvolverNode(audio, { buffer: noiseBuffer(audio, 1.8, (part) => (1 - part) ** 4) });
      room.connect(new BiquadFilterNode(audio, { frequency: 3500 })).connect(dry).connect(audio.destination);
      outputs.set(audio, { dry, room, noise: noiseBuffer(audio, 3) });
    }
    return outputs.get(audio);
  }

  // A number, or [seconds, value] pairs to glide through.
  function shape(parameter, points, start) {
    if (!Array.isArray(points)) return (parameter.value = points);
    parameter.setValueAtTime(points[0][1], start);
    for (const [at, value] of points.slice(1)) parameter.exponentialRampToValueAtTime(value, start + at);
  }

  // One note. It dies away from its attack on, unless it is held until `hold`.
  function note(audio, { at = 0, wave = "sine", hz, seconds, level = 0.3, attack = 0.004, hold = attack, filters = [], wobble, echo = 0.15 }) {
    const { dry, room, noise } = outputOf(audio);
    const start = audio.currentTime + at;
    const source = wave === "noise"
      ? new AudioBufferSourceNode(audio, { buffer: noise, loop: true, loopStart: Math.random() })
      : new OscillatorNode(audio, { type: wave });
    if (hz) shape(source.frequency, hz, start);
    if (wobble) {
      const vibrato = new OscillatorNode(audio, { frequency: wobble[0] });
      vibrato.connect(new GainNode(audio, { gain: wobble[1] })).connect(source.detune);
      vibrato.start(start);
      vibrato.stop(start + seconds);
    }
    const volume = new GainNode(audio, { gain: 0 });
    shape(volume.gain, [[0, level / 50], [attack, level], [hold + 0.001, level], [seconds, level / 500]], start);
    filters.reduce((node, [type, frequency, Q = 0.7, gain = 0]) => {
      const filter = new BiquadFilterNode(audio, { type, Q, gain });
      shape(filter.frequency, frequency, start);
      return node.connect(filter);
    }, source).connect(volume).connect(dry);
    volume.connect(new GainNode(audio, { gain: echo })).connect(room);
    source.start(start, ...(hz ? [] : [Math.random() * 2]));
    source.stop(start + seconds);
  }

  // Struck metal or wood: partials as [ratio, level, share of the time].
  const strike = (audio, at, hz, seconds, partials, echo) =>
    partials.forEach(([ratio, level, lasts]) => note(audio, { at, hz: hz * ratio, level, seconds: seconds * lasts, attack: 0.002, echo }));
  const chime = (audio, at, hz) => strike(audio, at, hz, 1.1, [[1, 0.25, 1], [2, 0.08, 0.6], [4.2, 0.05, 0.2]], 0.3);
  const knock = (audio, at, hz, level) => {
    strike(audio, at, hz, 0.09, [[1, level, 1], [2.6, level / 2, 0.5]], 0.1);
    note(audio, { at, wave: "noise", seconds: 0.03, level, attack: 0.001, filters: [["bandpass", hz * 2.5, 1.5]] });
  };
  const drum = (audio, at, level = 0.6) => note(audio, { at, wave: "triangle", hz: [[0, 190], [0.18, 55]], seconds: 0.9, level, echo: 0.4 });
  const cymbal = (audio, at) => note(audio, { at, wave: "noise", seconds: 2, level: 0.16, filters: [["highpass", 4500]], echo: 0.4 });
  // Brass opens up as it is blown, and two players are never quite in tune.
  const brass = (audio, at, hz, seconds, level = 0.09) => [0.997, 1.003].forEach((off) => note(audio, {
    at, wave: "sawtooth", hz: hz * off, seconds: seconds + 0.25, level, attack: 0.03, hold: seconds * 0.8, wobble: [5.5, 7], echo: 0.35,
    filters: [["lowpass", [[0, hz * 1.5], [0.06, hz * 7], [seconds + 0.25, hz * 3]], 1.2]],
  }));

  function wolf(audio, at, hz, level) {
    const glide = [[0, 0.62], [0.35, 0.95], [0.6, 1.12], [1.7, 1.08], [2.2, 0.94], [3.1, 0.66]].map(([time, ratio]) => [time, hz * ratio]);
    note(audio, {
      at, wave: "sawtooth", hz: glide, seconds: 3.4, level, attack: 0.35, hold: 2.2, wobble: [4.6, 14], echo: 0.9,
      filters: [["lowpass", [[0, 450], [0.7, 950], [3, 420]], 2], ["lowpass", 1500]],
    });
  }

  // Repeats `make` until it is stopped. Its notes overlap and die away by themselves.
  function repeat(seconds, make) {
    make();
    const interval = setInterval(make, seconds * 1000);
    return () => clearInterval(interval);
  }

  return {
    tick: (audio) => knock(audio, 0, 900, 0.3),
    tock: (audio) => [knock(audio, 0, 1250, 0.45), note(audio, { hz: 1250, seconds: 0.3, level: 0.2 })],
    pop: (audio) => [note(audio, { hz: [[0, 320], [0.08, 950]], seconds: 0.2, level: 0.4 }), chime(audio, 0.08, pitch(19))],
    ding: (audio) => [chime(audio, 0, pitch(19)), chime(audio, 0.09, pitch(24))],
    whoosh: (audio) => note(audio, { wave: "noise", seconds: 0.7, level: 0.7, attack: 0.25, filters: [["bandpass", [[0, 350], [0.35, 2600], [0.7, 1200]], 2]] }),
    // It bounces ever faster across the table, and drops off the edge.
    die(audio) {
      [0, 0.15, 0.26, 0.34, 0.4, 0.44].forEach((at, bounce) => knock(audio, at, 1150 + 260 * (bounce % 3), 0.45 * 0.8 ** bounce));
      note(audio, { at: 0.5, wave: "triangle", hz: [[0, 620], [0.35, 170]], seconds: 0.55, hold: 0.2, level: 0.18 });
    },
    // A church bell's partials, with the minor third that makes it sound like one.
    bell: (audio) => strike(audio, 0, 392, 5, [[0.5, 0.16, 1], [1, 0.2, 0.8], [1.004, 0.08, 0.8], [1.19, 0.16, 0.6], [1.5, 0.06, 0.4], [2, 0.2, 0.5], [2.51, 0.06, 0.2], [3.01, 0.08, 0.2], [4.17, 0.06, 0.1], [5.43, 0.04, 0.06]], 0.5),
    // Two seconds, to end on a moment's turn.
    drumroll: (audio) => times(44, (hit) => {
      const [at, level] = [hit * 0.043 + Math.random() * 0.006, (0.07 + 0.3 * (hit / 44) ** 2) * (hit % 2 ? 0.75 : 1)];
      note(audio, { at, wave: "noise", seconds: 0.2, level, filters: [["bandpass", 2400, 0.5]] });
      note(audio, { at, wave: "triangle", hz: [[0, 230], [0.05, 180]], seconds: 0.12, level: level * 0.7 });
    }),
    heartbeat: (audio) => [0, 0.22, 0.75, 0.97, 1.4, 1.6].forEach((at, beat) =>
      note(audio, { at, wave: "triangle", hz: [[0, 210], [0.1, 75]], seconds: 0.35, level: beat % 2 ? 0.5 : 0.8 })),
    cheer(audio) {
      [12, 16, 19, 24, 28].forEach((step, index) => chime(audio, index * 0.06, pitch(step)));
      [0, 4, 7, 12].forEach((step) => [brass(audio, 0, pitch(step), 0.09, 0.05), brass(audio, 0.16, pitch(step), 0.55, 0.05)]);
      cymbal(audio, 0.16);
    },
    fanfare(audio) {
      [[0, 7], [0.12, 7], [0.24, 7], [0.36, 12], [0.66, 11], [0.78, 14]].forEach(([at, step]) => brass(audio, at, pitch(step), at === 0.36 ? 0.24 : 0.07, 0.12));
      [-12, 0, 7, 12, 16].forEach((step) => brass(audio, 0.92, pitch(step), 1.1, 0.055));
      [0, 0.36, 0.92].forEach((at) => drum(audio, at, 0.4));
      cymbal(audio, 0.92);
    },
    // A muted trombone, going down.
    flop: (audio) => [-2, -3, -4, -5].forEach((step, index) => {
      const seconds = index < 3 ? 0.36 : 1.3;
      note(audio, {
        at: index * 0.32, wave: "sawtooth", hz: pitch(step), seconds, level: 0.2, attack: 0.04, hold: seconds * 0.65, wobble: [6, index < 3 ? 5 : 45],
        filters: [["lowpass", [[0, 380], [0.13, 1500], [seconds, 450]], 5]],
      });
    }),
    sting(audio) {
      [[0, -5, 0.12], [0.24, -4, 0.12], [0.5, -6, 1.2]].forEach(([at, step, seconds]) => {
        [-12, 0, 3, 6].forEach((above) => brass(audio, at, pitch(step + above), seconds, 0.06));
        drum(audio, at, 0.45);
      });
    },
    thud: (audio) => [drum(audio, 0, 0.8), note(audio, { wave: "noise", seconds: 0.6, level: 0.6, filters: [["lowpass", [[0, 3000], [0.3, 200]]]], echo: 0.6 })],
    howl: (audio) => [wolf(audio, 0, 470, 0.3), wolf(audio, 1.1, 590, 0.07)],
    // Four syllables through a beak: a rough tone, and two resonances.
    rooster: (audio) => [
      [0, 0.17, [[0, 480], [0.05, 640], [0.17, 590]]],
      [0.2, 0.15, [[0, 600], [0.04, 760], [0.15, 720]]],
      [0.38, 0.26, [[0, 640], [0.06, 860], [0.26, 780]]],
      [0.66, 1.15, [[0, 700], [0.1, 930], [0.6, 900], [0.9, 800], [1.15, 520]]],
    ].forEach(([at, seconds, hz]) => note(audio, {
      at, wave: "sawtooth", hz, seconds: seconds + 0.06, level: 0.13, attack: 0.025, hold: seconds * 0.75, wobble: [68, 55], echo: 0.4,
      filters: [["highpass", 600], ["peaking", 1650, 3, 12], ["peaking", 2900, 4, 9], ["lowpass", 4500]],
    })),
    // Gusts of wind, and crickets.
    night: (audio) => repeat(2, () => {
      note(audio, { wave: "noise", seconds: 5, level: 0.16, attack: 1.2, hold: 2.4, filters: [["bandpass", [[0, 300], [2, 380 + Math.random() * 350], [5, 280]], 1.5]] });
      times(12, (chirp) => note(audio, { at: Math.floor(chirp / 4) * 0.66 + (chirp % 4) * 0.04, hz: 4300, seconds: 0.05, hold: 0.015, level: 0.02, echo: 0.5 }));
    }),
  };
})();
