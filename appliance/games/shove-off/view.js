import { CROWN, sprites } from '/joinstick/kit/badges.js';
import { changes } from '/joinstick/kit/dom.js';
import { colors } from '/joinstick/kit/emblems.js';
import { Sparks } from '/joinstick/kit/sparks.js';
import { HEIGHT, INK, WIDTH, sprite, stamp, surface } from '/joinstick/kit/stage.js';
import { CRACKED, FOAM, GIFTS, ICE, paintSea } from './art.js';
import { WARNING } from './floe.js';
import { BLAST_REACH, SWIM } from './rules.js';

/** @typedef {import('./rules.js').Brawl} Brawl */
/** @typedef {import('./rules.js').Skater} Skater */

const SINKING = 0.5;

/** Shows where a dash would go, and by being there, that one is charged. */
const POINTER = sprite(26, 30, (ctx) => {
  const arrow = new Path2D('M-6-10L8 0-6 10z');
  ctx.lineWidth = 6;
  ctx.strokeStyle = INK;
  ctx.stroke(arrow);
  ctx.fillStyle = '#ffc93c';
  ctx.fill(arrow);
});

export class BrawlView {
  /** @param {import('/joinstick/kit/run.js').Kit<Brawl>} kit */
  constructor(kit) {
    this.kit = kit;
    this.sea = surface(WIDTH, HEIGHT);
    paintSea(this.sea);
    this.ground = kit.stage.layer();
    this.ctx = kit.stage.layer();
    this.sparks = new Sparks();
    this.iceChanged = changes();
    this.time = 0;
  }

  /** @param {import('/joinstick/kit/types.js').Happening} happening @param {Brawl | null} brawl */
  react({ type, player, other, x = 0, y = 0, amount = 0 }, brawl) {
    const { sparks } = this;
    const { sound, stage, buzz } = this.kit;
    if (type === 'dash') sound.play('whoosh');
    if (type === 'land' && player) sparks.ring(x, y, colors(player).color, 80);
    if (type === 'bump') {
      sound.play('bump');
      sparks.burst(x, y, '#7cc4ee', 3);
    }
    if (type === 'smash') {
      sound.play('smash');
      sparks.burst(x, y, '#ffb020', 9, 380);
      sparks.ring(x, y, '#ffb020', 50);
      stage.shake(5);
      buzz(player, 40);
      buzz(other, 40);
    }
    if (type === 'splash') {
      sound.play('fall');
      sparks.burst(x, y, '#bfe8ff', 14);
      sparks.ring(x, y, '#ffffff', 75);
      buzz(player, 250);
      const scorer = brawl && brawl.skaters.find((skater) => skater.player === other);
      if (scorer) sparks.say(scorer.x, scorer.y - 45, `+${amount}`, '#ffc93c', 34 + 8 * amount);
    }
    if (type === 'giant' || type === 'turbo' || type === 'blast') {
      sound.play(type === 'blast' ? 'boom' : 'power');
      sparks.say(x, y - 50, `${type.toUpperCase()}!`, '#ffffff');
      buzz(player, 90);
    }
    if (type === 'blast') {
      sparks.ring(x, y, '#ff5d8f', BLAST_REACH);
      sparks.burst(x, y, '#ff5d8f', 24, 600);
      stage.shake(14);
    }
  }

  /** @param {Brawl} brawl @param {number} dt */
  draw(brawl, dt) {
    const { ctx } = this;
    this.time += dt;
    ctx.clearRect(0, 0, WIDTH, HEIGHT);
    this.drawIce(brawl.floe);
    for (const { x, y, kind } of brawl.gifts) stamp(ctx, GIFTS[kind], x, y + 4 * Math.sin(this.time * 5));
    const skaters = brawl.skaters.slice().sort((a, b) => a.y - b.y);
    // Names go underneath, so that in a scrum nobody loses sight of themselves.
    for (const { player, x, y, radius, swim } of skaters) if (!swim) stamp(ctx, sprites(player, radius).tag, x, y + radius + 17);
    for (const skater of skaters) {
      this.drawSkater(skater);
      if (skater.player === brawl.crowned && !skater.swim) stamp(ctx, CROWN, skater.x, skater.y - skater.radius - 16);
    }
    this.sparks.draw(ctx, dt);
  }

  /** Sound ice is painted on the ground once for each wave of cracks; only cracked ice moves. @param {import('./floe.js').Floe} floe */
  drawIce(floe) {
    const firm = floe.tiles.filter((tile) => tile.sinksAt - WARNING > floe.time);
    if (this.iceChanged(floe, firm.length)) {
      this.ground.drawImage(this.sea.canvas, 0, 0, WIDTH, HEIGHT);
      for (const { x, y } of firm) stamp(this.ground, FOAM, x, y);
      for (const { x, y, depth } of firm) stamp(this.ground, ICE[Math.floor(Math.abs(depth) * 997) % ICE.length], x, y);
      if (floe.time) this.kit.sound.play('boom');
    }
    for (const { x, y, sinksAt } of floe.tiles) {
      const left = sinksAt - floe.time;
      if (left > WARNING || left < -SINKING) continue;
      if (left > 0) stamp(this.ctx, CRACKED, x + 2 * Math.sin(this.time * 40 + y + x), y);
      else stamp(this.ctx, CRACKED, x, y - left * 40, 1 + left / SINKING);
    }
  }

  /** @param {Skater} skater */
  drawSkater(skater) {
    const { ctx } = this;
    const { player, x, y, vx, vy, radius } = skater;
    const { token } = sprites(player, radius);
    if (skater.swim) {
      const sunk = (SWIM - skater.swim) / 0.6;
      if (sunk < 1) stamp(ctx, token, x + vx * sunk * 0.12, y + vy * sunk * 0.12 + 20 * sunk, 1 - sunk);
      return;
    }
    const speed = Math.hypot(vx, vy);
    if (speed > 300 || skater.turbo) {
      ctx.globalAlpha = 0.45;
      ctx.strokeStyle = colors(player).color;
      ctx.lineWidth = radius * 1.5;
      ctx.beginPath();
      ctx.moveTo(x, y);
      ctx.lineTo(x - vx * 0.14, y - vy * 0.14);
      ctx.stroke();
    }
    ctx.globalAlpha = player.away ? 0.35 : skater.shield && this.kit.match.phase !== 'intro' ? 0.65 : 1;
    const wobble = skater.dazed * 0.5 * Math.sin(this.time * 40);
    stamp(ctx, token, x, y, 1 + wobble, 1 - wobble);
    ctx.globalAlpha = 1;
    if (skater.recharge) return;
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(skater.heading);
    stamp(ctx, POINTER, radius + 12, 0);
    ctx.restore();
  }
}
