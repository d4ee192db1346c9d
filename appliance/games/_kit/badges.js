/** How a player looks: face, colour, emblem and name, as elements and as sprites. */
import { el, picture } from './dom.js';
import { colors, emblem, inkOn, paintEmblem } from './emblems.js';
import { FONT, INK, disc, sprite } from './stage.js';

/** @typedef {Pick<import('./types.js').Player, 'name' | 'color' | 'face' | 'bot' | 'mark' | 'team'>} Looks */

const ROBOT = new URL('robot.svg', import.meta.url).href;
const SMILEY = new URL('smiley.svg', import.meta.url).href;

/** @param {Looks} player */
const faceOf = (player) => player.face || (player.bot ? ROBOT : SMILEY);

/** Differs whenever the player must be drawn again. @param {Looks} player */
export const looks = (player) => [player.name, player.color, player.face, player.mark, player.team].join('\n');

/** The face on a disc, 1em across. @param {Looks} player */
export function avatar(player) {
  const node = el('span.avatar', picture(faceOf(player)));
  node.style.background = colors(player).color;
  return node;
}

/** Emblem and name on the player's colour. @param {Looks} player */
export function nameTag(player) {
  const { color, mark } = colors(player);
  const node = el('span.tag', emblem(mark), el('bdi', player.name));
  node.style.background = color;
  node.style.color = inkOn(color);
  return node;
}

/** The white rim sets a token off from ground of its own colour. @param {Looks} player @param {HTMLImageElement} face @param {number} radius */
function paintToken(player, face, radius) {
  return sprite(radius * 2.5 + 6, radius * 3, (ctx) => {
    disc(ctx, 1, radius * 0.25, radius + 3, 'rgba(18, 30, 90, 0.3)');
    disc(ctx, 0, 0, radius + 4, '#ffffff');
    disc(ctx, 0, 0, radius + 1.5, INK);
    disc(ctx, 0, 0, radius - 1, colors(player).color);
    // A face's head is centred at (24, 28) of 48; hair and hats may stand out over the disc.
    const size = radius * 2.5;
    if (face.complete && face.naturalWidth) ctx.drawImage(face, -size / 2, (-size * 28) / 48, size, size);
  });
}

/** @param {Looks} player */
function paintTag(player) {
  const { color, mark } = colors(player);
  const letters = Array.from(player.name);
  const name = letters.length > 11 ? `${letters.slice(0, 10).join('')}…` : player.name;
  const font = `800 17px ${FONT}`;
  let width = 0;
  sprite(1, 1, (ctx) => {
    ctx.font = font;
    width = Math.min(110, ctx.measureText(name).width);
  });
  return sprite(width + 44, 28, (ctx) => {
    const half = width / 2 + 7;
    const pill = new Path2D(`M${-half} 0H${half}`);
    ctx.strokeStyle = INK;
    ctx.lineWidth = 27;
    ctx.stroke(pill);
    ctx.strokeStyle = color;
    ctx.lineWidth = 23;
    ctx.stroke(pill);
    ctx.fillStyle = inkOn(color);
    paintEmblem(ctx, mark, -half + 3, 0, 15);
    ctx.font = font;
    ctx.textBaseline = 'middle';
    ctx.fillText(name, -half + 14, 1, width || 1);
  });
}

/** @typedef {import('./stage.js').Sprite} Sprite */
/** @type {WeakMap<Looks, {looks: string, face: HTMLImageElement, tag: Sprite, tokens: Map<number, Sprite>}>} */
const painted = new WeakMap();

/** The player's token and name tag, painted again only when their profile changes. @param {Looks} player @param {number} radius */
export function sprites(player, radius) {
  let kept = painted.get(player);
  if (!kept || kept.looks !== looks(player)) {
    const tokens = new Map();
    kept = { looks: looks(player), face: picture(faceOf(player)), tag: paintTag(player), tokens };
    kept.face.onload = () => tokens.clear();
    painted.set(player, kept);
  }
  const token = kept.tokens.get(radius) || paintToken(player, kept.face, radius);
  kept.tokens.set(radius, token);
  return { token, tag: kept.tag };
}

export const CROWN = sprite(44, 36, (ctx) => {
  const outline = new Path2D('M-15 12L-18-9l10 8L0-14 8-1l10-8-3 21z');
  ctx.strokeStyle = INK;
  ctx.lineWidth = 6;
  ctx.stroke(outline);
  ctx.fillStyle = '#ffc93c';
  ctx.fill(outline);
  disc(ctx, 0, 5, 3, '#ff5d8f');
});
