/** A match: lobby, then rounds with a scoreboard after each, then the podium and a rematch. No I/O. */
import { Roster, TEAMS } from './roster.js';

/** @typedef {import('./types.js').Player} Player */
/** @typedef {'lobby' | 'intro' | 'play' | 'scores' | 'podium'} Phase */

export const MODE_BUTTON = 'select';
export const MOST_ROUNDS = 9;
export const INTRO = 3;
/** Thumbs are still mashing when a match ends; this long passes before a press asks for a rematch. */
export const PODIUM_DEAF = 3;
const SCORES = 6;
const WAIT_ALL_READY = 2;
const WAIT_HALF_READY = 15;
const LONGEST_STEP = 1 / 55;

/** @param {Player} player */
export const score = (player) => player.total + player.points;

/** @template {import('./types.js').Round} [R=import('./types.js').Round] */
export class Match {
  /** @param {import('./types.js').Rules<R>} rules @param {import('./random.js').Random} random */
  constructor(rules, random) {
    this.rules = rules;
    this.random = random;
    this.mode = rules.modes ? rules.modes[0] : '';
    this.rounds = this.usualRounds();
    /** @type {Phase} */
    this.phase = 'lobby';
    /** Seconds since the phase began. */
    this.time = 0;
    this.played = 0;
    this.startsIn = Infinity;
    /** @type {import('./types.js').Happening[]} */
    this.happenings = [];
    /** @type {R | null} */
    this.round = null;
    this.roster = new Roster(
      (player) => {
        if (this.round && this.phase !== 'scores') this.round.add(player);
        if (!player.bot) this.emit({ type: 'join', player });
      },
      (player) => this.round && this.phase !== 'scores' && this.round.remove(player),
    );
    this.enter('lobby');
  }

  get players() {
    return this.roster.players;
  }

  /** How many more people it takes to play. */
  get missing() {
    return Math.max(0, this.rules.min - this.roster.people.length);
  }

  /** True between matches, when the mode may change. */
  get open() {
    return this.phase === 'lobby' || this.phase === 'podium';
  }

  /** Best first. Old browsers' sort is not stable, hence the emblem as a last resort. */
  standings(measure = score) {
    return this.players.slice().sort((a, b) => measure(b) - measure(a) || a.mark - b.mark);
  }

  /** Those who have left still count for their team. */
  teamScores(measure = score) {
    const sums = TEAMS.map(() => 0);
    for (const player of this.roster.known.values()) {
      if (player.team !== null) sums[player.team] += measure(player);
    }
    return sums;
  }

  /** All who share the best score, or the better team; nobody if none scored or the teams are level. */
  winners(measure = score) {
    if (this.roster.teams) {
      const sums = this.teamScores(measure);
      return this.standings(measure).filter(({ team }) => team !== null && sums[team] > sums[1 - team]);
    }
    const best = Math.max(1, ...this.players.map(measure));
    return this.players.filter((player) => measure(player) === best);
  }

  /** @param {import('./types.js').Happening} happening */
  emit(happening) {
    this.happenings.push(happening);
  }

  usualRounds() {
    const { rules } = this;
    return Math.min(MOST_ROUNDS, (rules.roundsFor && rules.roundsFor(this.mode)) || rules.rounds);
  }

  /** A round under way is always finished. @param {number} rounds */
  setRounds(rounds) {
    this.rounds = Math.max(this.open ? 1 : this.played + 1, Math.min(MOST_ROUNDS, Math.round(rounds) || 1));
  }

  /** @param {string} mode */
  setMode(mode) {
    if (!this.open || !(this.rules.modes || []).includes(mode)) return;
    const before = this.usualRounds();
    this.mode = mode;
    if (this.usualRounds() !== before) this.rounds = this.usualRounds();
    this.reset();
    this.enter('lobby');
  }

  reset() {
    this.played = 0;
    this.roster.clearScores();
    this.roster.split(this.mode === this.rules.teamMode);
  }

  /** @param {Phase} phase */
  enter(phase) {
    this.phase = phase;
    this.time = 0;
    this.startsIn = Infinity;
    for (const player of this.players) player.ready = false;
    if (phase === 'podium') this.round = null;
    if (phase === 'intro' || phase === 'lobby') {
      for (const player of this.roster.known.values()) player.points = 0;
      this.round = phase === 'intro' || this.rules.fillTo ? this.rules.begin(this) : null;
      for (const player of this.random.shuffled(this.players)) if (this.round) this.round.add(player);
    }
    this.emit({ type: phase });
  }

  /** Moves on by `dt` seconds, in steps short enough for the physics. @param {import('./types.js').Person[]} present @param {number} dt */
  advance(present, dt) {
    this.roster.update(present, this.rules.fillTo || 0, dt);
    const steps = Math.max(1, Math.ceil(dt / LONGEST_STEP));
    for (let i = 0; i < steps; i++) {
      this.step(dt / steps);
      for (const player of this.players) player.input.pressed = {};
    }
  }

  /** @param {number} dt */
  step(dt) {
    const { round, phase } = this;
    if (!this.open) {
      // The scores stay, and the round is played again once there are enough people.
      if (this.missing && phase !== 'scores') return this.enter('lobby');
      if (phase !== 'scores' && this.roster.people.every((player) => player.away)) return;
    }
    this.time += dt;
    if (round && (phase === 'play' || phase === 'lobby')) round.step(dt);

    if (phase === 'lobby' && round && round.over) this.warmUpAgain();
    else if (phase === 'lobby' || (phase === 'podium' && this.time > PODIUM_DEAF)) this.gather(dt);
    else if (phase === 'intro' && this.time >= INTRO) this.enter('play');
    else if (phase === 'play' && round && round.over) this.enter('scores');
    else if (phase === 'scores' && this.time >= SCORES) this.closeRound();
  }

  warmUpAgain() {
    const round = (this.round = this.rules.begin(this));
    for (const player of this.players) round.add(player);
  }

  closeRound() {
    for (const player of this.roster.known.values()) {
      player.total += player.points;
      player.points = 0;
    }
    this.played += 1;
    this.enter(this.played < this.rounds ? 'intro' : 'podium');
  }

  /** Starts soon when all are ready, and a little later when half are: one idle phone holds nobody up. @param {number} dt */
  gather(dt) {
    const here = this.roster.people.filter((player) => !player.away);
    for (const player of here) {
      const { modes } = this.rules;
      if (player.input.pressed[MODE_BUTTON] && modes) {
        return this.setMode(modes[(modes.indexOf(this.mode) + 1) % modes.length]);
      }
      if (!player.ready && Object.values(player.input.pressed).some(Boolean)) {
        player.ready = true;
        this.emit({ type: 'ready', player });
      }
    }
    const ready = here.filter((player) => player.ready).length;
    if (here.length < this.rules.min || ready * 2 < here.length) {
      this.startsIn = Infinity;
      return;
    }
    this.startsIn = Math.min(this.startsIn, ready === here.length ? WAIT_ALL_READY : WAIT_HALF_READY) - dt;
    if (this.startsIn > 0) return;
    if (this.phase === 'podium' || this.played >= this.rounds) this.reset();
    this.enter('intro');
  }
}
