// From a standard gamepad to the layout that a game asked for.
// usb_pads/mapping.py does the same in the server; one table of cases tests both.

/** @typedef {import('../sdk/host.js').Layout} Layout */
/** @typedef {{ buttons: Set<string>, x: number, y: number, rx: number, ry: number, lt: number, rt: number }} Held */
/** @typedef {Map<string, string>} Sources the gamepad's button for each of the layout's */

export const DIRECTIONS = ['up', 'down', 'left', 'right'];
const PLAY = ['a', 'b', 'x', 'y', 'lb', 'rb', 'lt', 'rt', 'ls', 'rs'];
const SYSTEM = ['start', 'select'];
const STANDARD_ORDER = ['a', 'b', 'x', 'y', 'lb', 'rb', 'lt', 'rt', 'select', 'start', 'ls', 'rs', ...DIRECTIONS, 'home'];
const DEAD_ZONE = 0.15;
const PUSHED = 0.5;

/** @param {Gamepad} gamepad @returns {Held} */
export function read({ buttons, axes, mapping }) {
  // On a pad that the browser does not know, a third axis may be a trigger that rests at one end.
  const [x = 0, y = 0, rx = 0, ry = 0] = mapping === 'standard' ? axes : axes.slice(0, 2);
  const [lt = 0, rt = 0] = buttons.slice(6, 8).map((button) => button.value);
  const down = STANDARD_ORDER.filter((_, index) => buttons[index] && buttons[index].value > PUSHED);
  return { buttons: new Set(down), x, y, rx, ry, lt, rt };
}

/** @param {Sources} sources @param {string} button */
const uses = (sources, button) => Array.from(sources.values()).includes(button);

/** By id, else the next that is spare. @param {Layout} layout @returns {Sources} */
export function assign({ buttons = [] }) {
  /** @type {Sources} */
  const sources = new Map();
  for (const { id } of buttons) {
    if ([...PLAY, ...SYSTEM, ...DIRECTIONS].includes(id.toLowerCase())) sources.set(id, id.toLowerCase());
  }
  for (const { id, system } of buttons) {
    const spare = (system ? [...SYSTEM, ...PLAY] : [...PLAY, ...SYSTEM]).find((button) => !uses(sources, button));
    if (spare && !sources.has(id)) sources.set(id, spare);
  }
  return sources;
}

/**
 * Home; Select if the game has no use for it; and Select with Start, for pads with no Home.
 * @param {Held} held @param {Sources} sources
 */
export function isBack({ buttons }, sources) {
  return buttons.has('home') || (buttons.has('select') && (buttons.has('start') || !uses(sources, 'select')));
}

/** @param {number} value */
const rounded = (value) => Math.round(value * 100) / 100;

/** @param {number} x @param {number} y */
function analog(x, y) {
  const length = Math.hypot(x, y);
  if (length <= DEAD_ZONE) return [0, 0];
  const scale = (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
  return [rounded(x * scale), rounded(y * scale)];
}

/** As on the phone's d-pad, an axis counts once the stick is 30° off the other. @param {number} x @param {number} y */
function eightWay(x, y) {
  const length = Math.hypot(x, y);
  return [x, y].map((part) => (length > PUSHED && Math.abs(part) > length / 2 ? Math.sign(part) : 0));
}

/**
 * The d-pad steers as well as the stick, unless the game has made buttons of it.
 * @param {Held} held @param {Layout} layout @param {Sources} sources
 */
export function steering(held, { stick = 'dpad' }, sources) {
  const [up, down, left, right] = DIRECTIONS.map((way) => Number(held.buttons.has(way) && !uses(sources, way)));
  const [x, y] = right - left || down - up ? [right - left, down - up] : [held.x, held.y];
  return stick === 'dpad' ? eightWay(x, y) : analog(x, y);
}

/**
 * @param {Held} held @param {Layout} layout @param {Sources} sources @param {string[]} disabled
 * @returns {import('../sdk/client.js').PadInput}
 */
export function toInput(held, layout, sources, disabled = []) {
  const down = new Set(held.buttons);
  if (down.has('select') && isBack(held, sources)) SYSTEM.forEach((button) => down.delete(button));
  if (layout.stick === 'none') {
    const [x, y] = eightWay(held.x, held.y);
    [y < 0, y > 0, x < 0, x > 0].forEach((isOn, way) => isOn && down.add(DIRECTIONS[way]));
  }
  /** @type {Record<string, boolean>} */
  const buttons = {};
  sources.forEach((source, id) => (buttons[id] = down.has(source) && !disabled.includes(id)));
  const [x, y] = layout.stick === 'none' || layout.stick === 'touchpad' ? [0, 0] : steering(held, layout, sources);
  if (layout.stick !== 'dual') return { x, y, buttons };
  const [rx, ry] = analog(held.rx, held.ry);
  return { x, y, rx, ry, lt: rounded(held.lt), rt: rounded(held.rt), buttons };
}
