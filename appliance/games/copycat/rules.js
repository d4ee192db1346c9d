/** Copycat: all draw the secret word but one, who must copy, escape the vote and guess the word. */
import { Deck } from '/joinstick/kit/deck.js';
import { MOST_NUMBERS, isInk } from './ink.js';
import { SECRETS } from './words.js';

/** @typedef {import('/joinstick/kit/types.js').Player} Player */
/** @typedef {keyof typeof SECONDS} Part */
/** @typedef {{player: Player, dots: number[], done: boolean, vote: Artist | null}} Artist */

const SECONDS = { draw: 45, vote: 30, unmask: 5, guess: 15, reveal: 5 };
export const POINTS = { spotted: 2, escaped: 3, guessed: 2, keptSecret: 1 };
const CHOICES = 6;
const secrets = new Deck(SECRETS);

export class Gallery {
  /** @param {import('/joinstick/kit/match.js').Match<Gallery>} match @param {Map<string, number>} turns how often each has been the Copycat */
  constructor(match, turns) {
    this.match = match;
    const { random } = match;
    const { hint, word, family } = secrets.deal(random);
    this.hint = hint;
    this.word = word;
    const decoys = random.shuffled(family.filter((other) => other !== word)).slice(0, CHOICES - 1);
    this.choices = random.shuffled([word, ...decoys]);
    // Those who have had fewer turns are likelier, but never certain: that would give them away.
    const here = match.players.filter((player) => !player.away);
    const lots = (here.length ? here : match.players).map((player) => ({ player, lot: random.next() * (1 + (turns.get(player.id) || 0)) }));
    this.copycat = lots.sort((a, b) => a.lot - b.lot)[0].player;
    turns.set(this.copycat.id, (turns.get(this.copycat.id) || 0) + 1);
    /** @type {Artist[]} */
    this.artists = [];
    /** @type {Part} */
    this.part = 'draw';
    this.partLeft = SECONDS.draw;
    this.over = false;
    /** @type {string | null} */
    this.guess = null;
  }

  get timeLeft() {
    return this.part === 'unmask' || this.part === 'reveal' ? 0 : this.partLeft;
  }

  /** Pictures stay up when their artist leaves, and are theirs again if they return. @param {Player} player */
  add(player) {
    if (this.part !== 'draw' || this.artist(player)) return;
    if (this.artists.length >= 16) this.artists = this.artists.filter((artist) => this.matters(artist));
    this.artists.push({ player, dots: [], done: false, vote: null });
  }

  remove() {}

  /** @param {Artist} artist */
  matters({ player }) {
    return player === this.copycat || this.match.players.includes(player);
  }

  /** @param {Player} player */
  artist(player) {
    return this.artists.find((artist) => artist.player === player);
  }

  /** @param {Artist} artist */
  votersFor(artist) {
    return this.artists.filter(({ vote }) => vote === artist);
  }

  /** A message from a player's phone, which may hold anything. @param {Player} player @param {any} message */
  receive(player, message) {
    const artist = this.artist(player);
    if (!artist || this.match.phase !== 'play') return;
    if (this.part === 'draw') {
      if (message.clear) artist.dots = [];
      if (isInk(message.ink) && artist.dots.length + message.ink.length <= MOST_NUMBERS) artist.dots.push(...message.ink);
      if (typeof message.done === 'boolean') artist.done = message.done;
      if (message.done) this.match.emit({ type: 'chose', player });
    } else if (this.part === 'vote') {
      const suspect = this.artists.find((other) => other !== artist && other.player.id === message.vote);
      if (!suspect) return;
      artist.vote = suspect;
      this.match.emit({ type: 'chose', player });
    } else if (this.part === 'guess' && player === this.copycat && this.choices.includes(message.guess)) {
      this.guess = message.guess;
    }
  }

  /** @param {number} dt */
  step(dt) {
    const here = this.artists.filter(({ player }) => !player.away);
    const finished = {
      draw: here.every(({ done }) => done),
      vote: here.every(({ vote }) => vote),
      unmask: false,
      guess: this.guess !== null || !this.match.players.includes(this.copycat),
      reveal: false,
    };
    this.partLeft = Math.max(0, this.partLeft - dt);
    if (this.partLeft && !finished[this.part]) return;
    const parts = /** @type {Part[]} */ (Object.keys(SECONDS));
    const next = parts[parts.indexOf(this.part) + 1];
    this.over = !next;
    if (!next) return;
    if (next === 'guess') this.scoreVotes(); // no sooner, or the standings would spoil the unmasking
    if (next === 'reveal') this.judgeGuess();
    this.part = next;
    this.partLeft = SECONDS[next];
    this.match.emit({ type: next });
  }

  get spotters() {
    return this.artists.filter(({ vote }) => vote && vote.player === this.copycat);
  }

  /** The Copycat is caught by more votes than anybody else has. */
  get caught() {
    return this.artists.every((other) => other.player === this.copycat || this.votersFor(other).length < this.spotters.length);
  }

  scoreVotes() {
    for (const { player } of this.spotters) player.points += POINTS.spotted;
    if (!this.caught) this.copycat.points += POINTS.escaped;
  }

  judgeGuess() {
    if (this.guess === this.word) this.copycat.points += POINTS.guessed;
    else for (const { player } of this.artists) if (player !== this.copycat) player.points += POINTS.keptSecret;
  }
}

/** @type {Map<string, number>} */
const turns = new Map();

/** @type {import('/joinstick/kit/types.js').Rules<Gallery>} */
export const rules = { rounds: 4, min: 3, begin: (match) => new Gallery(match, turns) };
