/** Turf Loop: a point for each square that is yours when the time is up. */
import { steer } from './bots.js';
import { Land } from './land.js';

/** @typedef {import('/joinstick/kit/types.js').Player} Player */
/** @typedef {{x: number, y: number}} Point */

const SECONDS = 60;
/** Squares a second. */
const SPEED = 6.5;
const ZOOM_TIME = 1;
export const RECHARGE = 4;
export const TRIP_HOME = 1.1;

export class Runner {
  /** @param {Player} player @param {Point} home */
  constructor(player, home) {
    this.player = player;
    this.home = home;
    this.x = home.x;
    this.y = home.y;
    /** The step under way from (x, y), and how much of it is done. @type {Point | null} */
    this.step = null;
    this.progress = 0;
    this.wish = { x: 0, y: 0 };
    this.held = { x: 0, y: 0 };
    /** Where the unfinished line has been, from the last square of own turf. @type {Point[]} */
    this.line = [];
    // Seconds left of each state.
    this.zoom = this.recharge = this.flying = 0;
    this.cutAt = home;
  }

  /** One of four ways. Of a diagonal, the half that was pressed last counts: that is the turn the thumb is rolling into. */
  readPad() {
    const { input } = this.player;
    const [x, y] = [input.x, input.y].map((tilt) => (Math.abs(tilt) > 0.4 ? Math.sign(tilt) : 0));
    if (!x || !y) this.wish = { x, y };
    else if (x !== this.held.x) this.wish = { x, y: 0 };
    else if (y !== this.held.y) this.wish = { x: 0, y };
    this.held = { x, y };
  }
}

export class Turf {
  /** @param {import('/joinstick/kit/match.js').Match<Turf>} match */
  constructor(match) {
    this.match = match;
    /** @type {Land<Runner>} */
    this.land = match.players.length > 6 ? new Land(42, 29) : new Land(34, 23);
    /** @type {Runner[]} */
    this.runners = [];
    this.timeLeft = SECONDS;
    this.over = false;
  }

  /** A newcomer gets the one of sixteen homes that is farthest from the others. @param {Player} player */
  add(player) {
    const spread = (/** @type {number} */ i, /** @type {number} */ size) => Math.round(3 + (i * (size - 7)) / 3);
    let best = { room: -Infinity, x: 0, y: 0 };
    for (let i = 0; i < 16; i++) {
      const [x, y] = [spread(i % 4, this.land.columns), spread(i >> 2, this.land.rows)];
      const room = Math.min(999, ...this.runners.map(({ home }) => Math.hypot(home.x - x, home.y - y)));
      if (room > best.room) best = { room, x, y };
    }
    const runner = new Runner(player, best);
    this.runners.push(runner);
    this.land.settle(best.x, best.y, runner);
    this.count();
  }

  /** @param {Player} player */
  remove(player) {
    for (const runner of this.runners.filter((each) => each.player === player)) {
      this.wipeLine(runner);
      this.land.vacate(runner);
    }
    this.runners = this.runners.filter((runner) => runner.player !== player);
    player.points = 0;
  }

  /** @param {number} dt */
  step(dt) {
    this.timeLeft = Math.max(0, this.timeLeft - dt);
    this.over = !this.timeLeft;
    for (const runner of this.runners) {
      runner.zoom = Math.max(0, runner.zoom - dt);
      runner.recharge = Math.max(0, runner.recharge - dt);
      runner.flying = Math.max(0, runner.flying - dt);
      if (!runner.flying) this.move(runner, dt);
    }
  }

  /** @param {Runner} runner @param {number} dt */
  move(runner, dt) {
    const { player } = runner;
    if (player.input.pressed.a && !runner.recharge) {
      runner.zoom = ZOOM_TIME;
      runner.recharge = RECHARGE;
      this.match.emit({ type: 'zoom', player });
    }
    if (runner.step) {
      runner.progress += SPEED * (runner.zoom ? 1.9 : player.bot ? 0.8 : 1) * dt;
      if (runner.progress >= 1) this.arrive(runner, runner.step);
    }
    if (player.bot && !runner.step) steer(runner, this);
    runner.readPad();
    if (runner.step) return;
    const { x, y } = runner.wish;
    if ((x || y) && this.land.square(runner.x + x, runner.y + y) >= 0) runner.step = runner.wish;
    else runner.progress = 0;
  }

  /** @param {Runner} runner @param {Point} step */
  arrive(runner, step) {
    const { land } = this;
    const from = { x: runner.x, y: runner.y };
    const [x, y] = [(runner.x += step.x), (runner.y += step.y)];
    runner.progress -= 1;
    runner.step = null;
    const square = land.square(x, y);
    const crossed = land.lines[square];
    if (crossed && crossed !== runner) this.cut(crossed, runner);
    if (land.owners[square] !== runner) {
      if (!runner.line.length) runner.line.push(from);
      runner.line.push({ x, y });
      land.lines[square] = runner;
    } else if (runner.line.length) {
      const amount = land.enclose(runner);
      this.wipeLine(runner);
      this.count();
      if (amount) this.match.emit({ type: 'claim', player: runner.player, x, y, amount });
    }
  }

  /** @param {Runner} victim @param {Runner} by */
  cut(victim, by) {
    this.match.emit({ type: 'cut', player: victim.player, other: by.player, x: by.x, y: by.y });
    this.wipeLine(victim);
    victim.cutAt = { x: victim.x, y: victim.y };
    Object.assign(victim, { x: victim.home.x, y: victim.home.y, step: null, progress: 0, zoom: 0, flying: TRIP_HOME });
  }

  /** @param {Runner} runner */
  wipeLine(runner) {
    const { land } = this;
    for (const { x, y } of runner.line) if (land.lines[land.square(x, y)] === runner) land.lines[land.square(x, y)] = null;
    runner.line = [];
  }

  count() {
    for (const { player } of this.runners) player.points = 0;
    this.land.owners.forEach((owner, square) => {
      if (owner && !this.land.homes[square]) owner.player.points += 1;
    });
  }
}

/** @type {import('/joinstick/kit/types.js').Rules<Turf>} */
export const rules = { rounds: 3, min: 1, fillTo: 4, begin: (match) => new Turf(match) };
