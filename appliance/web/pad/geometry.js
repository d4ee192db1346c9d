// Where each control goes. Plain functions from a layout and a screen to boxes, in pixels of the stage.

/** @import { Button, Layout } from '../sdk/host.js' */

/**
 * @typedef {{ x: number, y: number, w: number, h: number }} Box
 * @typedef {Box & { key: string }} Place the key is a button's id, or `:left`, `:right`, `:arrows` or `:text`
 * @typedef {{ w: number, h: number, places: Place[] }} Cluster in units of one plain button
 */

export const BAR_SIDE = 158; // what the bar keeps for itself at each end
export const BAR = 52;
const TARGET = 44;
const EDGE = 10;
const GAP = 0.14;
const LARGE = 1.3;
const MIN_STICK = 104;
const CROSS = 2.8; // the side of a d-pad among the buttons
const STEPS = 20; // of an analog axis; finer ones would fill the Wi-Fi with the tremor of sixteen thumbs
const DIAMOND = [[0, 1], [-1, 0], [1, 0], [0, -1]];
const ARC = [[1.81, 180], [1.81, 135], [1.81, 90], [1.81, 45], [2.9, 180], [2.9, 150], [2.9, 120], [2.9, 90], [2.9, 60]]
  .map(([radius, degrees]) => [radius * Math.cos((degrees * Math.PI) / 180), -radius * Math.sin((degrees * Math.PI) / 180)]);

/** The ids and labels of the buttons that can be a d-pad. */
export const ARROWS = { left: '◀', right: '▶', up: '▲', down: '▼' };

/** Beside two sticks, a full set of arrows is drawn as one d-pad. @param {Layout} layout @returns {Button[]} those four, or none */
export function arrowsOf({ stick, buttons = [] }) {
  const arrows = buttons.filter((b) => !b.system && Object.entries(ARROWS).some(([id, label]) => b.id === id && b.label === label));
  return stick === 'dual' && arrows.length === 4 ? arrows : [];
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: Math.max(1, count) }, (_, index) => index + 1);
/** @param {Button} button */
const sizeOf = (button) => (button.size === 'large' ? LARGE : 1);
/** @param {Button} button @param {number} x @param {number} y @returns {Place} */
const around = (button, x, y, size = sizeOf(button)) => ({ key: button.id, x: x - size / 2, y: y - size / 2, w: size, h: size });

/** How many columns an item is from the middle of its row; a short last row is centred too. @param {number} index @param {number} count @param {number} columns */
const offCentre = (index, count, columns) => (index % columns) - (Math.min(columns, count - index + (index % columns)) - 1) / 2;

/** Moves places so that their bounds start at zero. @param {Place[]} places @returns {Cluster} */
function cluster(places) {
  const left = Math.min(...places.map((p) => p.x));
  const top = Math.min(...places.map((p) => p.y));
  const moved = places.map((p) => ({ ...p, x: p.x - left, y: p.y - top }));
  return { w: Math.max(0, ...moved.map((p) => p.x + p.w)), h: Math.max(0, ...moved.map((p) => p.y + p.h)), places: moved };
}

/** Puts a d-pad on the left. @param {Cluster} others */
const withCross = ({ h, places }) => cluster([...places, { key: ':arrows', x: -2 * GAP - CROSS, y: (h - CROSS) / 2, w: CROSS, h: CROSS }]);

/**
 * The round buttons, with `lines` columns (a grid, or over a d-pad) or rows (beside a shape).
 * @param {Button[]} buttons @param {string} arrangement @param {number} lines @param {boolean} cross whether there is a d-pad
 */
function roundButtons(buttons, arrangement, lines, cross) {
  const cell = Math.max(...buttons.slice(arrangement === 'arc' ? 1 : 0).map(sizeOf), 1);
  const step = cell + GAP;
  if (arrangement === 'grid') {
    const grid = cluster(buttons.map((b, i) => around(b, offCentre(i, buttons.length, lines) * step, Math.floor(i / lines) * step)));
    return cross ? withCross(grid) : grid;
  }
  const spots = arrangement === 'arc' ? [[0, 0], ...ARC] : DIAMOND;
  const shape = cluster(buttons.slice(0, spots.length).map((b, i) => {
    const size = arrangement === 'arc' && i === 0 ? 1.55 * cell : sizeOf(b);
    return around(b, spots[i][0] * cell, spots[i][1] * cell, size);
  }));
  const rest = buttons.slice(spots.length);
  if (cross) {
    // The rest are the shoulders of a gamepad.
    const { w, places } = withCross(shape);
    const spread = Math.max(step, w / Math.min(lines, rest.length));
    return cluster([...places, ...rest.map((b, i) => around(b, w / 2 + offCentre(i, rest.length, lines) * spread, -cell / 2 - Math.floor(i / lines) * step))]);
  }
  const top = (shape.h - (Math.min(lines, rest.length) - 1) * step) / 2;
  const beside = rest.map((b, i) => around(b, -GAP - cell / 2 - Math.floor(i / lines) * step, top + (i % lines) * step));
  return cluster([...shape.places, ...beside]);
}

/** Every way to set out the buttons, with the wide ones as bars underneath. @param {Button[]} buttons @param {string} arrangement @param {boolean} cross */
function clusters(buttons, arrangement, cross) {
  const wide = buttons.filter((b) => b.size === 'wide');
  const round = buttons.filter((b) => b.size !== 'wide');
  /** @type {Cluster[]} */
  const ways = [];
  for (const lines of upTo(Math.min(round.length, 8)).reverse()) {
    const above = roundButtons(round, arrangement, lines, cross);
    for (const columns of upTo(Math.min(wide.length, 4))) {
      const w = Math.max(2.2, (above.w + GAP) / columns - GAP);
      const x = (above.w + GAP - columns * (w + GAP)) / 2;
      const bars = wide.map((b, i) => ({ key: b.id, x: x + (i % columns) * (w + GAP), y: above.h + GAP + Math.floor(i / columns) * (1 + GAP), w, h: 1 }));
      ways.push(cluster([...above.places, ...bars]));
    }
  }
  return ways;
}

/** System buttons go in the middle of the bar or, if they don't fit there, in rows under it. @param {Button[]} buttons @param {number} width */
function pills(buttons, width) {
  const middle = width - 2 * BAR_SIDE - 16;
  const inBar = buttons.length * 56 <= middle;
  const room = inBar ? middle : width - 2 * EDGE;
  const rows = Math.ceil(buttons.length / Math.floor(room / 48));
  const columns = Math.ceil(buttons.length / rows);
  const step = Math.min(88, room / columns);
  const places = buttons.map((b, i) => {
    const x = width / 2 + (offCentre(i, buttons.length, columns) - 0.5) * step + 2;
    return { key: b.id, x, y: (inBar ? 4 : BAR) + Math.floor(i / columns) * TARGET, w: step - 4, h: TARGET };
  });
  return { places, bottom: Math.max(BAR, ...places.map((p) => p.y + p.h)) };
}

/**
 * Of all clusters, stick sizes, and side by side or stacked, finds what comes closest to the ideal sizes.
 * @param {Cluster[]} ways @param {number} sticks @param {Box} area @param {{ unit: number, stick: number }} ideal
 */
function bestFit(ways, sticks, area, ideal) {
  let best = { score: -Infinity, way: ways[0], unit: 0, stick: 0, stacked: false };
  for (const way of ways) {
    for (const stacked of sticks ? [false, true] : [false]) {
      const most = Math.min(ideal.stick, area.h, (area.w + EDGE) / Math.max(1, sticks) - EDGE);
      for (let stick = most; stick >= Math.min(most, MIN_STICK); stick -= 8) {
        const w = stacked ? area.w : area.w - sticks * (stick + EDGE);
        const h = stacked ? area.h - stick - EDGE : area.h;
        const unit = way.w ? Math.min(ideal.unit, w / way.w, h / way.h) : ideal.unit;
        // Thumbs reach side-by-side controls and compact clusters best.
        const comfort = (stacked ? 0.85 : 1) * (1 - 0.004 * (way.w + 1.1 * way.h + Math.abs(way.w - way.h)));
        const score = unit < TARGET ? unit - TARGET : unit * stick ** 0.7 * comfort;
        if (score > best.score) best = { score, way, unit, stick, stacked };
      }
    }
  }
  return best;
}

/**
 * @param {Layout} layout
 * @param {{ width: number, height: number }} stage
 * @param {{ leftHanded: boolean, size: number }} prefs
 * @returns {Place[]}
 */
export function arrange(layout, { width, height }, { leftHanded, size }) {
  const all = layout.buttons || [];
  const arrows = arrowsOf(layout);
  const cross = arrows.length > 0;
  const buttons = all.filter((b) => !b.system && !arrows.includes(b));
  const kind = layout.stick || 'dpad';
  const sticks = kind === 'none' ? 0 : kind === 'dual' ? 2 : 1;
  const { places, bottom } = pills(all.filter((b) => b.system), width);
  const area = { x: EDGE, y: bottom + 4, w: width - 2 * EDGE, h: height - bottom - 4 - EDGE };
  if (layout.text) {
    const alone = !sticks && !buttons.length;
    const w = Math.min(area.w, 480);
    const h = alone ? 72 : TARGET;
    places.push({ key: ':text', x: (width - w) / 2, y: area.y + (alone ? (area.h - h) / 2 : 0), w, h });
    area.y += TARGET + 4;
    area.h -= TARGET + 4;
  }

  const scale = Math.max(1, size) * (Math.min(width, height) >= 600 ? 1.25 : 1);
  const ideal = { unit: scale * (!sticks ? 150 : buttons.length <= 2 ? 104 : 84), stick: scale * (sticks > 1 ? 170 : 208) };
  let fit = bestFit(clusters(buttons, layout.arrangement || 'grid', cross), sticks, area, ideal);
  // A crowded small screen gives up first the buttons' sizes and then their shape, but never the size of a thumb.
  for (const arrangement of [layout.arrangement || 'grid', 'grid']) {
    if (fit.score < 0) fit = bestFit(clusters(buttons.map(({ id }) => ({ id })), arrangement, cross), sticks, area, ideal);
  }
  const shrink = Math.min(1, size);
  const unit = Math.max(Math.min(TARGET, fit.unit), fit.unit * shrink);
  const stick = Math.max(Math.min(MIN_STICK, fit.stick), fit.stick * shrink);
  const play = position(fit.way, kind, area, { unit, stick, sticks, stacked: fit.stacked });

  // A mirrored diamond or grid would swap buttons that games name by position, so only an arc is mirrored within.
  const keepOrder = layout.arrangement !== 'arc';
  const bounds = play.buttons;
  for (const place of play.places) {
    if (leftHanded && keepOrder && place.key !== ':left' && place.key !== ':right') place.x += width - 2 * bounds.x - bounds.w;
    else if (leftHanded) place.x = width - place.x - place.w;
  }
  return [...places, ...play.places];
}

/**
 * Sticks go to the sides and buttons to the right, low, where thumbs rest.
 * @param {Cluster} way @param {string} kind @param {Box} area
 * @param {{ unit: number, stick: number, sticks: number, stacked: boolean }} fit
 */
function position(way, kind, area, { unit, stick, sticks, stacked }) {
  const w = way.w * unit;
  const h = way.h * unit;
  const spare = area.w - (stacked ? Math.max(w, sticks * (stick + EDGE)) : w + sticks * (stick + EDGE));
  const touchpad = kind === 'touchpad';
  const inset = Math.max(0, Math.min(touchpad ? 0 : 36, spare / 4));
  const right = area.x + area.w - inset;
  const tall = stacked ? h + EDGE + stick : Math.max(h, sticks ? stick : 0);
  const top = area.y + area.h - tall - Math.min((area.h - tall) / 2, touchpad && stacked ? 0 : 96);

  const buttons = { x: right - w, y: stacked ? top : top + (tall - h) / 2, w, h };
  if (!sticks || (stacked && (sticks > 1 || touchpad))) buttons.x = area.x + (area.w - w) / 2;
  else if (sticks > 1) buttons.x -= stick + EDGE + inset / 2;
  /** @type {Place} */
  const left = { key: ':left', x: area.x + inset, y: stacked ? top + tall - stick : top + (tall - stick) / 2, w: stick, h: stick };
  if (touchpad && stacked) {
    buttons.y = area.y + area.h - h;
    Object.assign(left, area, { h: area.h - h - EDGE });
  } else if (touchpad) {
    Object.assign(left, area, { w: w ? area.w - w - EDGE : area.w });
  }

  const places = way.places.map((p) => ({ key: p.key, x: buttons.x + p.x * unit, y: buttons.y + p.y * unit, w: p.w * unit, h: p.h * unit }));
  if (sticks) places.push(left);
  if (sticks > 1) places.push({ ...left, key: ':right', x: right - stick });
  return { places, buttons };
}

/** How far a point is from a control's rounded edge; negative inside. @param {Box} box @param {{ x: number, y: number }} point */
export function distance({ x, y, w, h }, point, radius = Math.min(w, h) / 2) {
  const dx = Math.max(0, Math.abs(point.x - x - w / 2) - (w / 2 - radius));
  const dy = Math.max(0, Math.abs(point.y - y - h / 2) - (h / 2 - radius));
  return Math.hypot(dx, dy) - radius;
}

/**
 * What a thumb on a stick means. A d-pad needs 30° off an axis for a diagonal, so a resting thumb does not jump.
 * @param {Box} box @param {{ x: number, y: number }} point @param {boolean} digital
 */
export function direction(box, point, digital) {
  const dx = (point.x - box.x) / (box.w / 2) - 1;
  const dy = (point.y - box.y) / (box.h / 2) - 1;
  const length = Math.hypot(dx, dy);
  const deadZone = digital ? 0.16 : 0.08;
  if (length < deadZone) return { x: 0, y: 0 };
  const strength = Math.min(1, (length - deadZone) / 0.6);
  /** @param {number} share the sine of the angle from the other axis */
  const along = (share) => (digital ? (Math.abs(share) >= 0.5 ? Math.sign(share) : 0) : Math.round(share * strength * STEPS) / STEPS);
  return { x: along(dx / length), y: along(dy / length) };
}
