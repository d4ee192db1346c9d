// The pads' input, as actions. A held direction repeats, faster and faster, to cross a long shelf.

/** @typedef {import('./types.js').Action} Action */

const PUSHED = 0.5;
const FIRST_REPEAT_MS = 450;
const SLOWEST_MS = 160;
const FASTEST_MS = 40;

/**
 * @param {number} x
 * @param {number} y
 * @param {Action | null} before
 * @returns {Action | null}
 */
function direction(x, y, before) {
  /** @type {Record<string, number>} */
  const push = { up: -y, down: y, left: -x, right: x };
  // A thumb that rolls on to a diagonal still means what it meant.
  if (before && push[before] > PUSHED) return before;
  const strongest = Object.keys(push).reduce((a, b) => (push[b] > push[a] ? b : a));
  return push[strongest] > PUSHED ? /** @type {Action} */ (strongest) : null;
}

/**
 * @param {import('./types.js').Room} room
 * @param {(seat: number, action: Action, repeated: boolean) => void} act
 */
export function listenToPads(room, act) {
  /** @type {Map<number, {way: Action | null, ok: boolean, timer: number}>} */
  const thumbs = new Map();

  /** @param {number} seat */
  function forget(seat) {
    const thumb = thumbs.get(seat);
    if (thumb) clearTimeout(thumb.timer);
    thumbs.delete(seat);
  }

  room.on('leave', ({ slot }) => forget(slot));
  room.on('input', ({ slot, x, y, buttons, held }) => {
    const thumb = thumbs.get(slot) || { way: null, ok: false, timer: 0 };
    thumbs.set(slot, thumb);
    const way = direction(x, y, thumb.way);
    const turned = way !== thumb.way;
    const pressed = buttons.a && !thumb.ok;
    thumb.way = way;
    thumb.ok = Boolean(buttons.a);
    if (turned) clearTimeout(thumb.timer);
    if (held) return;
    if (turned && way) {
      /** @param {number} pause */
      const repeat = (pause) => {
        thumb.timer = setTimeout(repeat, pause, Math.max(pause * 0.92, FASTEST_MS));
        act(slot, way, true);
      };
      thumb.timer = setTimeout(repeat, FIRST_REPEAT_MS, SLOWEST_MS);
      act(slot, way, false);
    }
    if (pressed) act(slot, 'ok', false);
  });
}
