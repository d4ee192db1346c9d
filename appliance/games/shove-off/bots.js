/** Bots chase the nearest rival and shy away from the edge. They think slowly, so a child can beat them. */
import { CENTRE } from './floe.js';

/** Seconds until each bot next looks around. @type {WeakMap<object, number>} */
const waits = new WeakMap();

/** Sets the skater's input. @param {import('./rules.js').Skater} skater @param {import('./rules.js').Brawl} brawl @param {number} dt */
export function steer(skater, brawl, dt) {
  const { random, phase } = brawl.match;
  const wait = (waits.get(skater) || 0) - dt;
  waits.set(skater, wait > 0 ? wait : random.between(0.15, 0.35));
  if (wait > 0) return;

  const { player } = skater;
  const distanceTo = (/** @type {{x: number, y: number}} */ { x, y }) => Math.hypot(x - skater.x, y - skater.y);
  // In the warm-up they leave people in peace to find their thumbs.
  const rivals = brawl.skaters.filter(
    (other) =>
      other !== skater &&
      other.solid &&
      (player.team === null || other.player.team !== player.team) &&
      (phase === 'play' || other.player.bot),
  );
  const inDanger = !brawl.floe.holds(skater.x + skater.vx * 0.45, skater.y + skater.vy * 0.45, 1.2);
  const nearest = [...rivals, ...brawl.gifts].sort((a, b) => distanceTo(a) - distanceTo(b))[0];
  const target = inDanger || !nearest ? CENTRE : nearest;
  const angle = Math.atan2(target.y - skater.y, target.x - skater.x) + random.between(-0.35, 0.35);
  const pace = inDanger ? 1 : phase === 'play' ? 0.8 : 0.4;
  const dash = 'player' in target && distanceTo(target) < 150 && random.next() < 0.3;
  player.input = { x: Math.cos(angle) * pace, y: Math.sin(angle) * pace, buttons: {}, pressed: { a: dash } };
}
