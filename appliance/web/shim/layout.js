// From a player's key map to what their phone shows.

import { capOf } from './keys.js';

export const DIRECTIONS = ['up', 'down', 'left', 'right'];
export const FACE_BUTTONS = ['a', 'b', 'x', 'y', 'lb', 'rb', 'lt', 'rt'];
export const SYSTEM_BUTTONS = ['start', 'select', 'ls', 'rs'];

/** The first map, with the others' keys on its spare buttons. @param {KeyMap[]} maps @returns {KeyMap} */
export function withButtonsOf([own, ...others]) {
  const keys = { ...own.keys };
  const labels = { ...own.labels };
  for (const other of others) {
    for (const id of FACE_BUTTONS.filter((each) => each in other.keys)) {
      const spare = FACE_BUTTONS.find((each) => !(each in keys));
      if (!spare || FACE_BUTTONS.some((each) => String(keys[each]) === String(other.keys[id]))) continue;
      keys[spare] = other.keys[id];
      labels[spare] = other.labels[id];
    }
  }
  return { ...own, keys, labels };
}

/** @param {GameControls['kind']} kind @param {KeyMap} map @returns {import('../sdk/host.js').Layout} */
export function layoutOf(kind, map) {
  /** @param {string} id */
  const has = (id) => id in map.keys;
  /** @param {string} id */
  const button = (id) => ({ id, label: map.labels[id] || (map.keys[id].length ? capOf(map.keys[id][0]) : id.toUpperCase()) });
  const isGamepad = kind === 'gamepad';
  // A diamond is filled bottom, left, right, top.
  const isDiamond = isGamepad && FACE_BUTTONS.slice(0, 4).every(has);
  const aims = FACE_BUTTONS.slice(0, 4).map((id) => map.labels[id]).join('') === '↓←→↑';
  const face = (isDiamond ? ['a', 'x', 'b', ...FACE_BUTTONS.slice(3)] : FACE_BUTTONS).filter(has);
  return {
    stick: map.second_stick ? 'dual' : isGamepad ? 'analog' : DIRECTIONS.some(has) ? 'dpad' : 'none',
    arrangement: isDiamond || aims ? 'diamond' : face.length > 5 ? 'grid' : 'arc',
    buttons: [...face.map(button), ...SYSTEM_BUTTONS.filter(has).map((id) => ({ ...button(id), system: true }))],
    tools: true,
  };
}
