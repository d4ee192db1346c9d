// A touchpad: one finger moves the pointer, a tap clicks, and a second finger holds the button for a drag.

import { fill, tick } from './phone.js';

/** @import { Pad } from '../sdk/client.js' */

const TAP_MS = 300;
const TAP_DISTANCE = 10;
const ENDS = /** @type {const} */ (['pointerup', 'pointercancel']);

/**
 * @param {HTMLElement} node
 * @param {Pad} pad
 * @param {(event: PointerEvent) => { x: number, y: number }} locate a pointer's place, as the player sees it
 */
export function touchpad(node, pad, locate) {
  /** @type {Map<number, { x: number, y: number }>} */
  const fingers = new Map();
  let down = false;
  let since = 0;
  let travelled = 0;

  /** @param {boolean} next */
  function setButton(next) {
    if (next === down) return;
    down = next;
    pad.pointer(0, 0, down);
    node.classList.toggle('down', down);
    if (down && pad.layout.haptics !== false) tick(10);
  }

  fill(node, 'Slide to point, tap to click, two fingers to drag');
  node.addEventListener('touchstart', (event) => event.preventDefault(), { passive: false });
  node.onpointerdown = (event) => {
    node.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, locate(event));
    since = event.timeStamp;
    travelled = fingers.size > 1 ? Infinity : 0;
    setButton(fingers.size > 1);
    for (const type of ENDS) window.addEventListener(type, lift);
  };
  node.onpointermove = (event) => {
    const from = fingers.get(event.pointerId);
    if (!from) return;
    const to = locate(event);
    fingers.set(event.pointerId, to);
    const [dx, dy] = [to.x - from.x, to.y - from.y].map((step) => Math.round(step * 10) / 10);
    travelled += Math.hypot(dx, dy);
    if (dx || dy) pad.pointer(dx, dy, down);
  };

  /** Listens on the window, so that the button is let go even if the touchpad has left the page. @param {PointerEvent} event */
  function lift(event) {
    if (!fingers.delete(event.pointerId)) return;
    if (event.type === 'pointerup' && travelled < TAP_DISTANCE && event.timeStamp - since < TAP_MS) setButton(true);
    setButton(fingers.size > 1);
    if (!fingers.size) for (const type of ENDS) window.removeEventListener(type, lift);
  }
}
