/** Shove Off!: a point for each rival that you knock into the sea, two for the one with the crown. */
import { score } from '/joinstick/kit/match.js';
import { steer } from './bots.js';
import { CENTRE, Floe } from './floe.js';

/** @typedef {import('/joinstick/kit/types.js').Player} Player */
/** @typedef {'giant' | 'turbo' | 'blast'} Gift */

const SECONDS = 60;
const THRUST = 900;
const GRIP = 3.6;
const DAZED_GRIP = 2;
const DASH_SPEED = 600;
const DASH_TIME = 0.24;
const DASH_KNOCK = 200;
export const RECHARGE = 1.1;
/** A fall counts for whoever touched the victim within this many seconds. */
const BLAME = 3;
export const SWIM = 1.8;
export const BLAST_REACH = 240;
/** @type {Gift[]} */
const GIFTS = ['giant', 'turbo', 'blast'];
const TIMERS = /** @type {const} */ (['dash', 'recharge', 'dazed', 'shield', 'giant', 'turbo', 'blame']);

export class Skater {
  /** @param {Player} player @param {number} radius */
  constructor(player, radius) {
    this.player = player;
    this.radius = radius;
    this.x = this.y = this.vx = this.vy = this.heading = 0;
    // Seconds left of each state.
    this.dash = this.recharge = this.dazed = this.shield = this.giant = this.turbo = this.blame = this.swim = 0;
    /** @type {Skater | null} */
    this.shovedBy = null;
  }

  get solid() {
    return !this.swim && !this.shield && !this.player.away;
  }

  get mass() {
    return (this.giant ? 4 : 1) * (this.dash ? 2 : 1);
  }

  /** @param {Skater} by @param {number} nx @param {number} ny @param {number} speed */
  knock(by, nx, ny, speed) {
    this.vx += (nx * speed) / this.mass;
    this.vy += (ny * speed) / this.mass;
    if (speed > 200 && !this.giant) this.dazed = 0.35;
    if (this.player.team !== null && this.player.team === by.player.team) return;
    this.shovedBy = by;
    this.blame = BLAME;
  }
}

export class Brawl {
  /** @param {import('/joinstick/kit/match.js').Match<Brawl>} match */
  constructor(match) {
    this.match = match;
    // The warm-up must have room for everyone who is yet to come.
    this.floe = new Floe(match.phase === 'lobby' ? 16 : match.players.length, match.random);
    this.radius = match.players.length > 10 ? 26 : 31;
    this.timeLeft = SECONDS;
    this.over = false;
    /** @type {Skater[]} */
    this.skaters = [];
    /** @type {{x: number, y: number, kind: Gift}[]} */
    this.gifts = [];
    this.nextGift = 5;
    /** @type {Player | null} */
    this.crowned = null;
  }

  /** @param {Player} player */
  add(player) {
    const skater = new Skater(player, this.radius);
    this.land(skater);
    this.skaters.push(skater);
    this.crown();
  }

  /** @param {Player} player */
  remove(player) {
    this.skaters = this.skaters.filter((skater) => skater.player !== player);
  }

  /** Puts a skater on the safe tile with the most elbow room. @param {Skater} skater */
  land(skater) {
    const others = this.skaters.filter((other) => other !== skater && !other.swim);
    let best = { room: -1, ...CENTRE };
    for (const { x, y } of this.floe.safeTiles()) {
      let room = 250;
      for (const other of others) room = Math.min(room, Math.hypot(other.x - x, other.y - y));
      room += this.match.random.next();
      if (room > best.room) best = { room, x, y };
    }
    const heading = Math.atan2(CENTRE.y - best.y, CENTRE.x - best.x);
    Object.assign(skater, new Skater(skater.player, this.radius), { x: best.x, y: best.y, heading, shield: 1.2 });
    this.match.emit({ type: 'land', player: skater.player, x: best.x, y: best.y });
  }

  /** @param {number} dt */
  step(dt) {
    // The warm-up's ice stays whole.
    if (this.match.phase === 'play') {
      this.floe.time += dt;
      this.timeLeft = Math.max(0, SECONDS - this.floe.time);
      this.over = !this.timeLeft;
    }
    for (const skater of this.skaters) {
      if (skater.swim) {
        skater.swim = Math.max(0, skater.swim - dt);
        if (!skater.swim) this.land(skater);
      } else if (!skater.player.away) {
        if (skater.player.bot) steer(skater, this, dt);
        this.skate(skater, dt);
      }
    }
    const solid = this.skaters.filter((skater) => skater.solid);
    for (let i = 0; i < solid.length; i++) for (let j = 0; j < i; j++) this.collide(solid[i], solid[j]);
    this.handOutGifts(solid, dt);
  }

  /** @param {Skater} skater @param {number} dt */
  skate(skater, dt) {
    const { player } = skater;
    const { x, y, pressed } = player.input;
    for (const timer of TIMERS) skater[timer] = Math.max(0, skater[timer] - dt);
    skater.radius = this.radius * (skater.giant ? 1.7 : 1);
    const tilt = Math.hypot(x, y);
    if (tilt > 0.15) skater.heading = Math.atan2(y, x);
    if (pressed.a && !skater.recharge && !skater.dazed) {
      skater.vx = Math.cos(skater.heading) * DASH_SPEED;
      skater.vy = Math.sin(skater.heading) * DASH_SPEED;
      skater.dash = DASH_TIME;
      skater.recharge = skater.turbo ? 0.3 : RECHARGE;
      skater.shield = 0;
      this.match.emit({ type: 'dash', player, x: skater.x, y: skater.y });
    }
    const thrust = (THRUST * (skater.dazed ? 0.2 : skater.turbo ? 1.3 : 1)) / Math.max(1, tilt);
    const grip = skater.dazed ? DAZED_GRIP : GRIP;
    skater.vx += (x * thrust - skater.vx * grip) * dt;
    skater.vy += (y * thrust - skater.vy * grip) * dt;
    skater.x += skater.vx * dt;
    skater.y += skater.vy * dt;
    if (!this.floe.holds(skater.x, skater.y)) this.splash(skater);
  }

  /** @param {Skater} skater */
  splash(skater) {
    const by = skater.blame && skater.shovedBy ? skater.shovedBy.player : undefined;
    const amount = skater.player === this.crowned ? 2 : 1;
    skater.swim = SWIM;
    this.match.emit({ type: 'splash', player: skater.player, other: by, x: skater.x, y: skater.y, amount });
    if (!by) return;
    by.points += amount;
    this.crown();
  }

  crown() {
    const [first, second] = this.match.standings();
    this.crowned = second && score(first) > score(second) ? first : null;
  }

  /** @param {Skater} a @param {Skater} b */
  collide(a, b) {
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const reach = a.radius + b.radius;
    if (dx * dx + dy * dy >= reach * reach) return;
    const distance = Math.hypot(dx, dy);
    const [nx, ny] = distance ? [dx / distance, dy / distance] : [1, 0];
    const share = b.mass / (a.mass + b.mass);
    const overlap = reach - distance;
    a.x -= nx * overlap * share;
    a.y -= ny * overlap * share;
    b.x += nx * overlap * (1 - share);
    b.y += ny * overlap * (1 - share);
    const closing = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny;
    if (closing <= 0) return;
    const bounce = Math.max(90, closing * 1.15 * a.mass * share);
    const punch = (/** @type {Skater} */ skater) => (skater.dash || skater.giant ? DASH_KNOCK : 0);
    const smash = punch(a) + punch(b) > 0;
    const [onA, onB] = [bounce + punch(b), bounce + punch(a)];
    a.knock(b, -nx, -ny, onA);
    b.knock(a, nx, ny, onB);
    // A dash that lands stops dead, so that a good hit at the brink is not also your own end.
    for (const [hitter, victim] of [[a, b], [b, a]]) {
      if (hitter.dash && !victim.dash && !victim.giant) hitter.vx = hitter.vy = hitter.dazed = 0;
    }
    a.dash = b.dash = 0;
    const [x, y] = [a.x + nx * a.radius, a.y + ny * a.radius];
    if (smash || closing > 120) this.match.emit({ type: smash ? 'smash' : 'bump', player: a.player, other: b.player, x, y });
  }

  /** @param {Skater[]} solid @param {number} dt */
  handOutGifts(solid, dt) {
    const { random } = this.match;
    this.nextGift -= dt;
    if (this.nextGift <= 0 && this.gifts.length < 2) {
      const { x, y } = random.pick(this.floe.safeTiles()) || CENTRE;
      this.gifts.push({ x, y, kind: random.pick(GIFTS) });
      this.nextGift = random.between(5, 8);
    }
    this.gifts = this.gifts.filter(({ x, y, kind }) => {
      const taker = solid.find((skater) => Math.hypot(skater.x - x, skater.y - y) < skater.radius + 20);
      if (!taker) return this.floe.holds(x, y);
      this.match.emit({ type: kind, player: taker.player, x, y });
      if (kind === 'blast') this.blast(taker, solid);
      else taker[kind] = 6;
      return false;
    });
  }

  /** @param {Skater} source @param {Skater[]} solid */
  blast(source, solid) {
    for (const skater of solid) {
      const [dx, dy] = [skater.x - source.x, skater.y - source.y];
      const distance = Math.hypot(dx, dy);
      if (distance && distance < BLAST_REACH) skater.knock(source, dx / distance, dy / distance, 850 - distance * 1.5);
    }
  }
}

/** @type {import('/joinstick/kit/types.js').Rules<Brawl>} */
export const rules = {
  rounds: 3,
  min: 1,
  fillTo: 4,
  modes: ['Free for all', 'Two teams'],
  teamMode: 'Two teams',
  begin: (match) => new Brawl(match),
};
