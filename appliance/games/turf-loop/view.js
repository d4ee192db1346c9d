import { CROWN, looks, sprites } from '/joinstick/kit/badges.js';
import { changes } from '/joinstick/kit/dom.js';
import { paintEmblem } from '/joinstick/kit/emblems.js';
import { Sparks } from '/joinstick/kit/sparks.js';
import { HEIGHT, INK, WIDTH, snap, sprite, stamp } from '/joinstick/kit/stage.js';
import { RECHARGE, TRIP_HOME } from './rules.js';

/** @typedef {import('./rules.js').Turf} Turf */
/** @typedef {import('./rules.js').Runner} Runner */

const RADIUS = 21;
/** A claim spreads over a few frames, which looks like paint flowing and keeps each frame short. */
const SQUARES_A_SECOND = 900;

export class TurfView {
  /** @param {import('/joinstick/kit/run.js').Kit<Turf>} kit */
  constructor(kit) {
    this.kit = kit;
    this.ground = kit.stage.layer();
    this.ctx = kit.stage.layer();
    this.sparks = new Sparks();
    this.isNew = changes();
    /** @type {WeakMap<Runner, {looks: string, tile: import('/joinstick/kit/stage.js').Sprite}>} */
    this.tiles = new WeakMap();
    this.size = this.left = this.top = 0;
  }

  /** The middle of a square, on the stage. @param {{x: number, y: number}} point */
  place({ x, y }) {
    return [this.left + (x + 0.5) * this.size, this.top + (y + 0.5) * this.size];
  }

  /** @param {import('/joinstick/kit/types.js').Happening} happening */
  react({ type, player, other, x = 0, y = 0, amount = 0 }) {
    const { sound, stage, buzz } = this.kit;
    const [atX, atY] = this.place({ x, y });
    if (type === 'zoom') sound.play('whoosh');
    if (type === 'claim' && player) {
      sound.play(amount >= 40 ? 'power' : 'pop');
      this.sparks.burst(atX, atY, '#ffffff', Math.min(12, amount));
      if (amount >= 10) this.sparks.say(atX, atY - 34, `+${amount}`, '#ffffff', amount >= 40 ? 48 : 30);
      buzz(player, 30);
    }
    if (type === 'cut' && player) {
      sound.play('smash');
      this.sparks.burst(atX, atY, player.color, 16, 340);
      this.sparks.ring(atX, atY, '#ffffff', 60);
      this.sparks.say(atX, atY - 34, 'SNIP!', '#ff5d8f', 32);
      stage.shake(5);
      buzz(player, 250);
      buzz(other, 50);
    }
  }

  /** @param {Turf} turf @param {number} dt */
  draw(turf, dt) {
    const { ctx } = this;
    this.drawLand(turf, dt);
    ctx.clearRect(0, 0, WIDTH, HEIGHT);
    const spots = turf.runners.map((runner) => this.locate(runner));
    turf.runners.forEach((runner, i) => this.drawLine(runner, spots[i]));
    const [leader, ...tied] = this.kit.match.winners((player) => player.points);
    turf.runners.forEach(({ player, flying, recharge, zoom }, i) => {
      const [x, y] = spots[i];
      const { token, tag } = sprites(player, RADIUS);
      const lift = Math.sin((Math.PI * flying) / TRIP_HOME);
      ctx.globalAlpha = player.away ? 0.4 : 1;
      const scale = 1 + lift + (zoom ? 0.2 : 0);
      const tagX = Math.max(tag.width / 2, Math.min(WIDTH - tag.width / 2, x));
      stamp(ctx, token, x, y, scale);
      stamp(ctx, tag, tagX, y > HEIGHT - 50 ? y - RADIUS - 18 : y + RADIUS + 16);
      ctx.globalAlpha = 1;
      if (player === leader && !tied.length) stamp(ctx, CROWN, x, y - RADIUS - 12, 0.8);
      if (!recharge) return;
      ctx.strokeStyle = '#ff5d8f';
      ctx.lineWidth = 5;
      ctx.beginPath();
      ctx.arc(x, y, RADIUS + 4, -Math.PI / 2, Math.PI * ((2 * recharge) / RECHARGE - 0.5));
      ctx.stroke();
    });
    this.sparks.draw(ctx, dt);
  }

  /** @param {Runner} runner */
  locate({ x, y, step, progress, flying, cutAt }) {
    if (step) return this.place({ x: x + step.x * progress, y: y + step.y * progress });
    const away = (flying / TRIP_HOME) ** 2;
    return this.place({ x: x + (cutAt.x - x) * away, y: y + (cutAt.y - y) * away });
  }

  /** @param {Runner} runner @param {number[]} head */
  drawLine({ line, player }, head) {
    if (!line.length) return;
    const { ctx } = this;
    const corners = line
      .filter((point, i) => {
        const [before, after] = [line[i - 1], line[i + 1]];
        return !before || !after || before.x + after.x !== 2 * point.x || before.y + after.y !== 2 * point.y;
      })
      .map((point) => this.place(point));
    corners.push(head);
    // Rectangles, since they cost a fraction of a stroked path.
    for (const [color, share] of /** @type {const} */ ([[INK, 0.4], [player.color, 0.28], ['#ffffff', 0.06]])) {
      const half = snap(this.size * share);
      ctx.fillStyle = color;
      for (let i = 1; i < corners.length; i++) {
        const [[x1, y1], [x2, y2]] = [corners[i - 1], corners[i]];
        const [left, top] = [snap(Math.min(x1, x2)), snap(Math.min(y1, y2))];
        ctx.fillRect(left - half, top - half, snap(Math.abs(x2 - x1)) + 2 * half, snap(Math.abs(y2 - y1)) + 2 * half);
      }
    }
  }

  /** Repaints only the squares that changed hands. @param {Turf} turf @param {number} dt */
  drawLand({ land, runners }, dt) {
    let budget = Math.ceil(SQUARES_A_SECOND * dt);
    if (this.isNew(land)) {
      this.size = snap(Math.floor((WIDTH - 16) / land.columns));
      this.left = snap((WIDTH - this.size * land.columns) / 2);
      this.top = snap((HEIGHT - this.size * land.rows) / 2);
      this.ground.fillStyle = '#3a3478';
      this.ground.fillRect(0, 0, WIDTH, HEIGHT);
      land.owners.forEach((_, square) => land.changed.add(square));
      budget = Infinity;
    }
    for (const runner of runners) {
      const old = this.tiles.get(runner);
      if (old && old.looks === looks(runner.player)) continue;
      this.tiles.set(runner, { looks: looks(runner.player), tile: this.paintTile(runner.player) });
      land.owners.forEach((owner, square) => owner === runner && land.changed.add(square));
    }
    for (const square of land.changed) {
      if (budget-- <= 0) break;
      land.changed.delete(square);
      const point = { x: square % land.columns, y: Math.floor(square / land.columns) };
      const [x, y] = this.place(point);
      const owner = land.owners[square];
      const painted = owner && this.tiles.get(owner);
      this.ground.fillStyle = (point.x + point.y) % 2 ? '#1b1840' : '#211d4b';
      this.ground.fillRect(x - this.size / 2, y - this.size / 2, this.size, this.size);
      if (painted) stamp(this.ground, painted.tile, x, y);
      if (!land.homes[square]) continue;
      this.ground.fillStyle = 'rgba(18, 16, 42, 0.3)';
      this.ground.fillRect(x - this.size / 2, y - this.size / 2, this.size, this.size);
    }
  }

  /** Turf carries its owner's emblem, so that it can be told apart without colour. @param {import('/joinstick/kit/types.js').Player} player */
  paintTile({ color, mark }) {
    const { size } = this;
    return sprite(size, size, (ctx) => {
      ctx.fillStyle = color;
      ctx.fillRect(-size / 2, -size / 2, size, size);
      ctx.fillStyle = 'rgba(18, 16, 42, 0.1)';
      ctx.fillRect(-size / 2, size / 2 - 2, size, 2);
      ctx.fillStyle = 'rgba(18, 16, 42, 0.3)';
      paintEmblem(ctx, mark, 0, -1, size * 0.56);
    });
  }
}
