/** Quick Wits: five questions a round. A right answer scores 50 to 100, by speed; the final round counts double. */

/** @typedef {import('/joinstick/kit/types.js').Player} Player */
/** @typedef {import('./questions.js').Question} Question */

/** The ids are a gamepad's face buttons. */
export const BUTTONS = [
  { id: 'a', label: 'A', color: '#ff5d8f' },
  { id: 'b', label: 'B', color: '#4dc9ff' },
  { id: 'x', label: 'C', color: '#ffc93c' },
  { id: 'y', label: 'D', color: '#3ddc97' },
];
const QUESTIONS = 5;
export const ANSWER_TIME = 15;
const REVEAL_TIME = 4;
const POINTS = 100;

export class Quiz {
  /** @param {import('/joinstick/kit/match.js').Match<Quiz>} match @param {() => Question} deal @param {number} length */
  constructor(match, deal, length) {
    this.length = length;
    this.match = match;
    this.deal = deal;
    this.factor = match.rounds > 1 && match.played + 1 === match.rounds ? 2 : 1;
    this.over = false;
    this.number = 0;
    /** @type {'read' | 'answer' | 'reveal'} */
    this.part = 'read';
    this.partLeft = 0;
    this.question = { topic: '', text: '', answers: [''], right: 0 };
    /** @type {Map<Player, {choice: number, points: number}>} */
    this.picks = new Map();
    this.ask();
  }

  get timeLeft() {
    return this.part === 'answer' ? this.partLeft : 0;
  }

  add() {}

  remove() {}

  ask() {
    const { topic, text, right, wrong, fixedOrder } = this.deal();
    const answers = fixedOrder || this.match.random.shuffled([right, ...wrong]);
    this.question = { topic, text, answers, right: answers.indexOf(right) };
    this.picks = new Map();
    this.number += 1;
    this.part = 'read';
    // The answers wait until a slow reader has finished the question.
    this.partLeft = 1.5 + text.length / 30;
  }

  /** @param {number} dt */
  step(dt) {
    this.partLeft = Math.max(0, this.partLeft - dt);
    if (this.part === 'answer') this.listen();
    if (this.partLeft) return;
    if (this.part === 'read') {
      this.part = 'answer';
      this.partLeft = ANSWER_TIME;
    } else if (this.part === 'answer') {
      this.part = 'reveal';
      this.partLeft = REVEAL_TIME;
      for (const [player, { points }] of this.picks) player.points += points;
    } else if (this.number < this.length) {
      this.ask();
    } else {
      this.over = true;
      return;
    }
    this.match.emit({ type: this.part });
  }

  listen() {
    const { players } = this.match;
    for (const player of players) {
      const choice = this.question.answers.findIndex((_, i) => player.input.pressed[BUTTONS[i].id]);
      if (choice < 0 || this.picks.has(player)) continue;
      const worth = Math.round((POINTS / 2) * (1 + this.partLeft / ANSWER_TIME)) * this.factor;
      this.picks.set(player, { choice, points: choice === this.question.right ? worth : 0 });
      this.match.emit({ type: 'pick', player });
    }
    if (players.every((player) => player.away || this.picks.has(player))) this.partLeft = 0;
  }
}

/** @param {Pick<import('./packs.js').Packs, 'names' | 'deal' | 'sizes'>} packs @returns {import('/joinstick/kit/types.js').Rules<Quiz>} */
export const quizRules = (packs) => ({
  rounds: 3,
  min: 1,
  get modes() {
    return packs.names;
  },
  // A pack from a file is played through once, however many questions it has.
  roundsFor: (mode) => Math.ceil((packs.sizes.get(mode) || 0) / QUESTIONS),
  begin(match) {
    const size = packs.sizes.get(match.mode) || Infinity;
    const left = size - match.played * QUESTIONS;
    return new Quiz(match, () => packs.deal(match.mode, match.random), Math.min(QUESTIONS, left > 0 ? left : size));
  },
});
