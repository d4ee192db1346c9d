// The mouse: the leader's touchpad, a second stick, and the pads' Click button.

import { Switch } from './switch.js';
import { hit, largestCanvas, middleOf, selected, startButton } from './targets.js';

const { real } = window.joinstickShim;

const PHONE_SWIPE = 600; // this many of the phone's pixels cross the screen
const CROSSING_MS = 900; // and a stick at its rim takes this long
const SHOWN_MS = 5000;

const cursor = document.createElement('joinstick-cursor');
cursor.style.cssText = `position: fixed; z-index: 2147483647; width: 3vh; height: 3vh; box-sizing: border-box;
  border: 0.4vh solid #12102a; border-radius: 0 50% 50%; background: #ffc93c; box-shadow: 0 0 0 0.2vh #fff;
  pointer-events: none`;

/** @type {{ x: number, y: number } | null} */
let at = null;
let steered = false;
let hideTimer = 0;
let velocity = { x: 0, y: 0 };
let gliding = false;
/** @type {Element | null} */
let over = null;
/** @type {Element | null} */
let pressedOn = null;

const button = new Switch((down) => {
  if (down) {
    pressedOn = fire(['pointerdown', 'mousedown']);
    const focusable = /** @type {HTMLElement | null} */ (pressedOn.closest('input, textarea, [tabindex]'));
    if (focusable) focusable.focus();
    return;
  }
  const element = fire(['pointerup', 'mouseup']);
  if (pressedOn && (element.contains(pressedOn) || pressedOn.contains(element))) fire(['click']);
  if (element.localName === 'select') chooseNext(/** @type {HTMLSelectElement} */ (element));
});

export const pointer = {
  /** @type {string | null} game.ini's `click_target` */
  selector: null,

  /** @param {number} dx @param {number} dy in the phone's pixels */
  steer(dx, dy) {
    const from = at || middleOf(largestCanvas() || document.documentElement);
    const scale = innerWidth / PHONE_SWIPE;
    const [x, y] = [from.x + dx * scale, from.y + dy * scale];
    const to = { x: Math.max(0, Math.min(x, innerWidth - 1)), y: Math.max(0, Math.min(y, innerHeight - 1)) };
    scrollBy(x - to.x, y - to.y);
    steered = true;
    moveTo(to, { movementX: Math.round(dx * scale), movementY: Math.round(dy * scale) });
    Object.assign(cursor.style, { left: `${to.x}px`, top: `${to.y}px` });
    if (!cursor.isConnected) document.documentElement.append(cursor);
    real.clearTimeout(hideTimer);
    hideTimer = real.setTimeout(() => cursor.remove(), SHOWN_MS);
  },

  /** Keeps moving at a stick's tilt; a small tilt is much slower, for fine aim. @param {number} x @param {number} y */
  async glide(x, y) {
    const speed = (Math.hypot(x, y) * PHONE_SWIPE) / CROSSING_MS;
    velocity = { x: x * speed, y: y * speed };
    if (gliding) return;
    gliding = true;
    for (let last = real.now(); velocity.x || velocity.y;) {
      await new Promise(real.requestAnimationFrame);
      const ms = real.now() - last;
      last += ms;
      pointer.steer(velocity.x * ms, velocity.y * ms);
    }
    gliding = false;
  },

  /** Moves to what most likely starts the game, unless the leader is pointing. @param {number} players */
  aim(players) {
    if (cursor.isConnected || button.down) return;
    const start = selected(document, pointer.selector) || startButton(players);
    if (start) start.scrollIntoView({ block: 'nearest' });
    const canvas = largestCanvas();
    if (start) moveTo(middleOf(start));
    else if (!steered) moveTo(canvas ? middleOf(canvas) : { x: innerWidth / 2, y: innerHeight / 2 });
  },

  /** @param {string} holder @param {boolean} down */
  set: (holder, down) => button.set(holder, down),
  releaseAll() {
    pressedOn = null;
    button.reset();
  },
};

/** @param {{ x: number, y: number }} to @param {MouseEventInit} [movement] */
function moveTo(to, movement) {
  at = to;
  const { element } = hit(document, to.x, to.y);
  if (element !== over) {
    if (over) fire(['pointerout', 'pointerleave', 'mouseout', 'mouseleave'], {}, over);
    fire(['pointerover', 'pointerenter', 'mouseover', 'mouseenter']);
    over = element;
  }
  fire(['pointermove', 'mousemove'], movement);
}

/** @param {string[]} types @param {MouseEventInit} [more] @param {Element} [on] */
function fire(types, more, on) {
  const { element, x, y } = hit(document, at ? at.x : 0, at ? at.y : 0);
  const target = on || element.ownerDocument.pointerLockElement || element;
  const view = target.ownerDocument.defaultView || window;
  for (const type of types) {
    const isPointer = type.startsWith('pointer');
    const isEdge = /down|up|click/.test(type);
    const event = new (isPointer ? view.PointerEvent : view.MouseEvent)(type, {
      ...more, view, clientX: x, clientY: y, screenX: x, screenY: y,
      bubbles: !/enter|leave/.test(type), cancelable: true, composed: true,
      button: isPointer && !isEdge ? -1 : 0, buttons: Number(button.down), detail: Number(isEdge && !isPointer),
      pointerId: 1, pointerType: 'mouse', isPrimary: true, pressure: button.down ? 0.5 : 0,
    });
    Object.defineProperty(event, 'timeStamp', { value: view.performance.now() });
    target.dispatchEvent(event);
  }
  return target;
}

/** A list does not open for a made-up click, so each click picks its next entry. @param {HTMLSelectElement} list */
function chooseNext(list) {
  list.selectedIndex = (list.selectedIndex + 1) % list.length;
  for (const type of ['input', 'change']) list.dispatchEvent(new Event(type, { bubbles: true }));
}
