/** How a player looks: face, colour, emblem and name, as elements and as sprites. */
import { el, picture } from './dom.js';
import { colors, emblem, inkOn, paintEmblem } from './emblems.js';
import { FONT, INK, disc, sprite } from './stage.js';

/** @typedef {Pick<import('./types.js').Player, 'name' | 'color' | 'face' | 'bot' | 'mark' | 'team'>} Looks */

const ROBOT = new URL('robot.svg', import.meta.url).href;
const SMILEY = new URL('smiley.svg', import.meta.url).href;
/** The radius at which a token's sprite is painted. */
export const TOKEN = 44;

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

/** @param {Looks} player @param {HTMLImageElement | null} face */
function paintToken(player, face) {
  return sprite(TOKEN * 3, TOKEN * 3, (ctx) => {
    disc(ctx, 0, 4, TOKEN + 3, INK);
    disc(ctx, 0, 0, TOKEN + 3, INK);
    disc(ctx, 0, 0, TOKEN - 1, colors(player).color);
    ctx.strokeStyle = 'rgba(255, 255, 255, 0.5)';
    ctx.lineWidth = 4;
    ctx.beginPath();
    ctx.arc(0, 0, TOKEN - 7, 3.3, 4.3);
    ctx.stroke();
    // A face's head is centred at (24, 28) of 48; hair and hats may stand out over the disc.
    const size = TOKEN * 2.5;
    if (face) ctx.drawImage(face, -size / 2, (-size * 28) / 48, size, size);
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

/** @type {WeakMap<Looks, {looks: string, token: import('./stage.js').Sprite, tag: import('./stage.js').Sprite}>} */
const painted = new WeakMap();

/** The player's token and name tag, painted again only when their profile changes. @param {Looks} player */
export function sprites(player) {
  const old = painted.get(player);
  if (old && old.looks === looks(player)) return old;
  const fresh = { looks: looks(player), token: paintToken(player, null), tag: paintTag(player) };
  const face = picture(faceOf(player));
  face.onload = () => (fresh.token = paintToken(player, face));
  painted.set(player, fresh);
  return fresh;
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
