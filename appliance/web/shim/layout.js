// From a player's key map to what their phone shows.

import { capOf } from './keys.js';

export const DIRECTIONS = ['up', 'down', 'left', 'right'];
export const FACE_BUTTONS = ['a', 'b', 'x', 'y', 'lb', 'rb', 'lt', 'rt'];
export const SYSTEM_BUTTONS = ['start', 'select', 'ls', 'rs'];

/** @param {GameControls['kind']} kind @param {KeyMap} map @returns {import('../sdk/host.js').Layout} */
export function layoutOf(kind, map) {
  /** @param {string} id */
  const has = (id) => id in map.keys;
  /** @param {string} id */
  const button = (id) => ({ id, label: map.labels[id] || (map.keys[id].length ? capOf(map.keys[id][0]) : id.toUpperCase()) });
  const isGamepad = kind === 'gamepad';
  // A diamond is filled bottom, left, right, top.
  const isDiamond = isGamepad && FACE_BUTTONS.slice(0, 4).every(has);
  const face = (isDiamond ? ['a', 'x', 'b', ...FACE_BUTTONS.slice(3)] : FACE_BUTTONS).filter(has);
  return {
    stick: isGamepad ? (map.second_stick ? 'dual' : 'analog') : DIRECTIONS.some(has) ? 'dpad' : 'none',
    arrangement: isDiamond ? 'diamond' : face.length > 5 ? 'grid' : 'arc',
    buttons: [...face.map(button), ...SYSTEM_BUTTONS.filter(has).map((id) => ({ ...button(id), system: true }))],
    tools: true,
  };
}
