// A look's sound picks the instrument, its mood the tune, and its variant the key.

/** @type {{ wave: OscillatorType, hertz: number, seconds: number, bend: number, level: number }[]} */
const INSTRUMENTS = [
  { wave: "sine", hertz: 660, seconds: 0.6, bend: 1, level: 0.25 },
  { wave: "triangle", hertz: 330, seconds: 0.22, bend: 1, level: 0.35 },
  { wave: "sine", hertz: 260, seconds: 0.14, bend: 2.4, level: 0.35 },
  { wave: "square", hertz: 196, seconds: 0.16, bend: 0.94, level: 0.07 },
  { wave: "sine", hertz: 1500, seconds: 0.1, bend: 1.35, level: 0.14 },
];

/** In semitones: happy, surprised, sleepy and cross. */
const TUNES = [
  [0, 4, 7, 12],
  [0, 12],
  [7, 3, 0],
  [1, 0, 1, -5],
];
const KEYS = [0, 2, 5, 7];

export class Speaker {
  /** @type {AudioContext | undefined} */
  #audio;

  constructor() {
    // A browser allows sound only once the player has done something.
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(gesture, () => {
        this.#audio ??= new AudioContext();
        this.#audio.resume();
      });
    }
  }

  /** @param {import("./effects.js").Cue} cue */
  play({ look, volume, pan }) {
    const audio = this.#audio;
    if (!audio) return;
    const { wave, hertz, seconds, bend, level } = INSTRUMENTS[look.sound];
    const out = new StereoPannerNode(audio, { pan });
    out.connect(audio.destination);
    for (const [beat, semitones] of TUNES[look.mood].entries()) {
      const start = audio.currentTime + 0.12 * beat;
      const pitch = hertz * 2 ** ((semitones + KEYS[look.variant]) / 12);
      const note = new OscillatorNode(audio, { type: wave });
      note.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch * bend, start + seconds);
      const envelope = new GainNode(audio, { gain: 0 });
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(level * volume, start + 0.01)
        .setTargetAtTime(0, start + 0.01, seconds / 4);
      note.connect(envelope).connect(out);
      note.start(start);
      note.stop(start + 2 * seconds);
    }
  }
}
