/** The sea, the ice and the gifts. */
import { HEIGHT, INK, WIDTH, sprite } from '/joinstick/kit/stage.js';
import { CENTRE, TILE } from './floe.js';

/** @param {number} radius @param {number} dy */
function hexagon(radius, dy) {
  const path = new Path2D();
  for (let i = 0; i < 6; i++) path.lineTo(radius * Math.sin((i * Math.PI) / 3), dy + radius * Math.cos((i * Math.PI) / 3));
  path.closePath();
  return path;
}

/** @param {CanvasRenderingContext2D} ctx @param {Path2D} path @param {string} color @param {number} rounding */
function solid(ctx, path, color, rounding) {
  ctx.fillStyle = ctx.strokeStyle = color;
  ctx.lineWidth = rounding;
  ctx.fill(path);
  ctx.stroke(path);
}

/** @param {string} top @param {string} marks an SVG path of glints or cracks @param {string} ink */
const tile = (top, marks, ink) =>
  sprite(TILE * 2, TILE * 3, (ctx) => {
    solid(ctx, hexagon(TILE - 2, 15), '#4f9fd8', 4);
    solid(ctx, hexagon(TILE - 2, 0), '#a5d8f3', 4);
    solid(ctx, hexagon(TILE - 6, 0), top, 7);
    ctx.strokeStyle = ink;
    ctx.lineWidth = 3;
    ctx.stroke(new Path2D(marks));
  });

export const ICE = [
  tile('#e6f6ff', '', '#fff'),
  tile('#d8f0fd', 'M-16-4l12-12M-13 5L5-13', '#fff'),
  tile('#eefaff', '', '#fff'),
  tile('#ddf2fe', '', '#fff'),
  tile('#cfebfb', 'M4 16L18 2', '#fff'),
];
export const CRACKED = tile('#ffc2cf', 'M-4-32L3-12-6 0 6 12 0 32M-6 0l-22-8M3-12l22-5M6 12l20 5', '#a32b56');
export const FOAM = sprite(TILE * 4, TILE * 4, (ctx) => solid(ctx, hexagon(TILE, 12), '#2f83cf', 26));

/** @param {string} color @param {string} icon */
const gift = (color, icon) =>
  sprite(60, 60, (ctx) => {
    const box = new Path2D('M-16-16h32v32h-32z');
    solid(ctx, box, INK, 20);
    solid(ctx, box, color, 13);
    solid(ctx, new Path2D(icon), INK, 2);
  });

export const GIFTS = {
  giant: gift('#3ddc97', 'M0-15L14 1H6v13H-6V1h-8z'),
  turbo: gift('#ffc93c', 'M4-16L-10 3h8l-2 13L10-4H2z'),
  blast: gift('#ff5d8f', 'M0-16l4 9 10-5-5 10 8 5-10 2 2 11-9-7-8 7 1-11-10-3 9-4-4-10 9 5z'),
};

/** @param {CanvasRenderingContext2D} ctx */
export function paintSea(ctx) {
  const water = ctx.createRadialGradient(CENTRE.x, CENTRE.y, 150, CENTRE.x, CENTRE.y, 660);
  water.addColorStop(0, '#1c6dc4');
  water.addColorStop(1, '#14276b');
  ctx.fillStyle = water;
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  ctx.strokeStyle = 'rgba(160, 215, 255, 0.25)';
  ctx.lineWidth = 4;
  for (let i = 0; i < 80; i++) {
    ctx.stroke(new Path2D(`M${((i * 0.7549) % 1) * WIDTH - 18} ${((i * 0.5698) % 1) * HEIGHT}q9 9 18 0q9 9 18 0`));
  }
}
