/** Effects and a backing tune, all made by oscillators. */

/** @typedef {[wave: OscillatorType, from: number, to: number, seconds: number, delay?: number]} Tone pitches in Hz */

/** @param {OscillatorType} wave @param {number[]} pitches @param {number} gap @returns {Tone[]} */
const run = (wave, pitches, gap) => pitches.map((hz, i) => [wave, hz, hz, gap * 2, i * gap]);

/** @satisfies {Record<string, Tone[]>} */
const EFFECTS = {
  join: run('triangle', [392, 587], 0.07),
  ready: run('triangle', [659, 988], 0.06),
  tick: [['square', 660, 660, 0.07]],
  go: run('square', [880, 1319], 0.12),
  pop: [['sine', 420, 900, 0.09]],
  whoosh: [['sawtooth', 160, 520, 0.14]],
  bump: [['triangle', 240, 90, 0.1]],
  smash: [['square', 190, 45, 0.2], ['triangle', 900, 200, 0.08]],
  boom: [['sawtooth', 130, 25, 0.55], ['square', 80, 30, 0.4]],
  fall: [['sine', 1100, 160, 0.45], ['triangle', 140, 50, 0.2, 0.4]],
  power: run('square', [523, 659, 784, 1047], 0.05),
  good: run('triangle', [659, 784, 1047], 0.08),
  bad: [['sawtooth', 233, 220, 0.2], ['sawtooth', 175, 147, 0.4, 0.2]],
  drumroll: run('triangle', Array.from({ length: 24 }, (_, i) => 110 + i * 4), 0.07),
  whistle: run('square', [784, 659, 784, 1047], 0.1),
  fanfare: run('square', [523, 523, 523, 659, 784, 784, 659, 784, 1047, 1047], 0.13),
};

/** Each bar's root, in semitones above the tune's key, and the steps that the lead plays over it. */
const BARS = [0, 0, 5, 7, 0, -4, 5, 7];
const LEAD = [12, null, 19, 24, null, 19, 14, 19];

export class Sound {
  /** @param {{key: number, beat: number}} tune its root in Hz, and the seconds from one note to the next */
  constructor(tune) {
    this.tune = tune;
    this.music = true;
    this.audio = new AudioContext();
    this.out = this.audio.createDynamicsCompressor();
    this.out.connect(this.audio.destination);
    /** @type {Map<string, number>} */
    this.lastPlayed = new Map();
    this.note = 0;
    this.nextNoteAt = 0;
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => this.wake());
  }

  /** Browsers keep a page silent until somebody has pressed something on it, or on the launcher. */
  wake() {
    if (this.audio.state === 'suspended') this.audio.resume();
  }

  /** @param {Tone} tone @param {number} volume */
  tone([wave, from, to, seconds, delay = 0], volume) {
    const start = this.audio.currentTime + delay;
    const oscillator = this.audio.createOscillator();
    const gain = this.audio.createGain();
    oscillator.type = wave;
    oscillator.frequency.setValueAtTime(from, start);
    oscillator.frequency.exponentialRampToValueAtTime(to, start + seconds);
    gain.gain.setValueAtTime(wave === 'square' || wave === 'sawtooth' ? volume * 0.4 : volume, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    oscillator.connect(gain).connect(this.out);
    oscillator.start(start);
    oscillator.stop(start + seconds);
  }

  /** Sixteen players doing the same thing at once make one sound. @param {keyof typeof EFFECTS} name */
  play(name) {
    const now = this.audio.currentTime;
    if (this.audio.state !== 'running' || now - (this.lastPlayed.get(name) || -1) < 0.09) return;
    this.lastPlayed.set(name, now);
    for (const tone of EFFECTS[name]) this.tone(tone, 0.35);
  }

  /** Call in every frame in which the tune should go on. @param {boolean} hurry */
  playTune(hurry) {
    const now = this.audio.currentTime;
    if (!this.music || this.audio.state !== 'running' || this.nextNoteAt > now + 0.1) return;
    const delay = Math.max(0, this.nextNoteAt - now);
    const root = this.tune.key * 2 ** (BARS[Math.floor(this.note / LEAD.length) % BARS.length] / 12);
    const step = LEAD[this.note % LEAD.length];
    if (this.note % 2 === 0) this.tone(['triangle', root, root, 0.25, delay], 0.22);
    if (step !== null) {
      const pitch = root * 2 ** (step / 12);
      this.tone(['sine', pitch, pitch, 0.18, delay], 0.08);
    }
    this.note += 1;
    this.nextNoteAt = now + delay + this.tune.beat * (hurry ? 0.75 : 1);
  }
}
