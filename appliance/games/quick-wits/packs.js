/** The questions on offer: our own, by topic, and a pack for each CSV file in the games folders. */
import { Deck } from '/joinstick/kit/deck.js';
import { readQuestions } from './questions.js';
import { CODE_PAGES, decode } from './table.js';

/** @typedef {import('./questions.js').Question} Question */
/** @typedef {{name: string, bytes: Uint8Array | null}} File bytes is null for one that could not be had */
/** @typedef {keyof typeof CODE_PAGES} Alphabet */

const MOST_BYTES = 1024 * 1024;
const MOST_FILES = 20;
const MIXED = 'A bit of everything';

/** @param {string} name @param {string} url @returns {Promise<File>} */
async function fetchFile(name, url) {
  const response = await fetch(url);
  const usable = response.ok && Number(response.headers.get('Content-Length')) <= MOST_BYTES;
  return { name, bytes: usable ? new Uint8Array(await response.arrayBuffer()) : null };
}

export class Packs {
  static async load() {
    const listing = await fetch('_shared/');
    /** @type {string[]} */
    const names = listing.ok ? await listing.json() : [];
    const theirs = names.slice(0, MOST_FILES).map((name) => fetchFile(name, `_shared/${encodeURIComponent(name)}`));
    const [ours, files] = await Promise.all([fetch('questions.csv').then((response) => response.text()), Promise.all(theirs)]);
    return new Packs(readQuestions(ours, '').questions, files, names.length - files.length);
  }

  /** @param {Question[]} ours @param {File[]} files @param {number} skipped */
  constructor(ours, files, skipped) {
    this.ours = ours;
    this.files = files;
    this.skipped = skipped;
    /** @type {Map<string, Deck<Question>>} */
    this.decks = new Map();
    /** How many questions each pack from a file has. @type {Map<string, number>} */
    this.sizes = new Map();
    /** What the host should know about the files. @type {string[]} */
    this.notes = [];
    /** Whether some file's letters depend on the alphabet that is chosen. */
    this.needsAlphabet = false;
    /** @type {Alphabet} */
    this.alphabet = 'Western European';
    this.read();
  }

  get names() {
    return Array.from(this.decks.keys());
  }

  /** @param {string} name @param {import('/joinstick/kit/random.js').Random} random */
  deal(name, random) {
    return /** @type {Deck<Question>} */ (this.decks.get(name) || this.decks.get(MIXED)).deal(random);
  }

  /** @param {unknown} alphabet of the files that are not Unicode */
  setAlphabet(alphabet) {
    if (!Object.keys(CODE_PAGES).includes(String(alphabet))) return;
    this.alphabet = /** @type {Alphabet} */ (alphabet);
    this.read();
  }

  read() {
    this.decks = new Map();
    this.notes = this.skipped ? [`Only the first ${MOST_FILES} question files are read.`] : [];
    // Whoever put a file there wants to play it, so theirs come first.
    for (const file of this.files) this.readFile(file);
    this.decks.set(MIXED, new Deck(this.ours));
    for (const topic of new Set(this.ours.map((question) => question.topic))) {
      this.decks.set(topic, new Deck(this.ours.filter((question) => question.topic === topic)));
    }
  }

  /** @param {File} file */
  readFile({ name, bytes }) {
    if (!bytes) {
      this.notes.push(`${name}: it cannot be read, or is larger than 1 MB`);
      return;
    }
    const { text, unicode } = decode(bytes, CODE_PAGES[this.alphabet]);
    const { questions, problems } = readQuestions(text, name.replace(/\.\w+$/, ''));
    const label = name.length > 40 ? `${name.slice(0, 19)}…${name.slice(-20)}` : name;
    if (questions.length) this.decks.set(label, new Deck(questions));
    this.sizes.set(label, questions.length);
    if (!unicode && questions.length) {
      this.needsAlphabet = true;
      const [sample] = /[^\s,;"]{0,12}[\u0080-\uffff][^\s,;"]{0,12}/.exec(text) || [''];
      this.notes.push(`${name}: if “${sample}” looks wrong, change Alphabet in the leader’s game settings`);
    }
    this.notes = this.notes.concat(problems.map((problem) => `${name}: ${problem}`));
  }
}
