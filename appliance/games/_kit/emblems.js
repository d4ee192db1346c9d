/** Sixteen shapes, one for each player, so that nobody has to tell colours apart. Paths in a 24×24 box. */
import { TEAMS } from './roster.js';

const EMBLEMS = [
  'M12 1l3.2 7.2 7.8.8-5.9 5.2 1.7 7.8-6.8-4-6.8 4 1.7-7.8L1 9l7.8-.8z', // star
  'M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2z', // moon
  'M12 2l11 19H1z', // triangle
  'M3 3h18v18H3z', // square
  'M12 22L3 12a5.6 5.6 0 0 1 9-6.6A5.6 5.6 0 0 1 21 12z', // heart
  'M9 2h6v7h7v6h-7v7H9v-7H2V9h7z', // plus
  'M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm0 5a5 5 0 1 1 0 10 5 5 0 0 1 0-10z', // ring
  'M15 0L3 14h7l-2 10L21 9h-8z', // bolt
  'M12 0l9 12-9 12-9-12z', // diamond
  'M2 4h20v6H2zm0 10h20v6H2z', // bars
  'M3 2h18l-7 10 7 10H3l7-10z', // hourglass
  'M12 1l7 11a8 8 0 1 1-14 0z', // drop
  'M2 2h10v20h10V12H2z', // checks
  'M3 2h9l10 10-10 10H3l9-10z', // chevron
  'M2 22V12a10 10 0 0 1 20 0v10h-6V12a4 4 0 0 0-8 0v10z', // arch
  'M17 1l6 6L7 23l-6-6z', // slash
];

/** A player's colour and emblem, or their team's. @param {{color: string, mark: number, team: number | null}} player */
export const colors = (player) => (player.team === null ? player : TEAMS[player.team]);

/** Dark or white, whichever shows better on a `#rrggbb` colour. @param {string} color */
export function inkOn(color) {
  const rgb = parseInt(color.slice(1, 7), 16);
  return 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255) > 125 ? '#12102a' : '#ffffff';
}

/** @param {CanvasRenderingContext2D} ctx @param {number} mark @param {number} x @param {number} y @param {number} size */
export function paintEmblem(ctx, mark, x, y, size) {
  ctx.save();
  ctx.translate(x - size / 2, y - size / 2);
  ctx.scale(size / 24, size / 24);
  ctx.fill(new Path2D(EMBLEMS[mark]));
  ctx.restore();
}

/** The emblem as an element in the colour of the text around it. @param {number} mark */
export function emblem(mark) {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('class', 'emblem');
  path.setAttribute('d', EMBLEMS[mark]);
  svg.append(path);
  return svg;
}
