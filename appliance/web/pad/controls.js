// The sticks and buttons: draws a layout, and turns thumbs, a mouse and keys into the pad's input.

import { ARROWS, arrange, arrowsOf, direction, distance } from './geometry.js';
import { byId, el, fill, handheld, onStage, paint, tick } from './phone.js';

/** @import { Layout, Pad, Prefs } from '../sdk/client.js' */
/** @import { Place } from './geometry.js' */
/** @typedef {{ x: number, y: number }} Point */

const TICK_MS = 10;
const SLIDE_MARGIN = 8; // how much nearer another button must be before a thumb rolls onto it
const BUTTON_KEYS = 'ZXCVBNMQERTFGHYU';
/** Keys for left, right, up and down. */
const STICK_KEYS = {
  ':left': [['ArrowLeft', 'KeyA'], ['ArrowRight', 'KeyD'], ['ArrowUp', 'KeyW'], ['ArrowDown', 'KeyS']],
  ':right': [['KeyJ'], ['KeyL'], ['KeyI'], ['KeyK']],
};
const DPAD = `<svg viewBox="-50 -50 100 100"><path class="cross" d="${
  'M-15-38q0-6 6-6h18q6 0 6 6v20q0 3 3 3h20q6 0 6 6v18q0 6-6 6h-20q-3 0-3 3v20q0 6-6 6h-18q-6 0-6-6v-20q0-3-3-3h-20q-6 0-6-6v-18q0-6 6-6h20q3 0 3-3z'
}"/><circle r="7" fill="#0004"/>${[270, 90, 0, 180].map((degrees) =>
  `<g transform="rotate(${degrees})"><path class="arm" d="M-15-38q0-6 6-6h18q6 0 6 6v22L0-5l-15-11z"/><path class="arrow" d="M0-34l5 7h-10z"/></g>`).join('')}</svg>`;

/** The codes of the keys that a layout's sticks have. @param {Layout} layout @returns {string[]} */
function stickKeys({ stick }) {
  const sides = stick === 'none' || stick === 'touchpad' ? [] : stick === 'dual' ? Object.values(STICK_KEYS) : [STICK_KEYS[':left']];
  return sides.join().split(',');
}

/** Each button's key: its label, if that is one letter or digit that nothing else has, or else a spare one. @param {Layout} layout */
function buttonKeys(layout) {
  const taken = stickKeys(layout).map((code) => code.replace('Key', ''));
  /** @param {string} key */
  const take = (key) => /^[A-Z\d]$/.test(key) && !taken.includes(key) && taken.push(key) > 0;
  const own = (layout.buttons || []).map(({ id, label = id }) => take(label.toUpperCase()) && label.toUpperCase());
  return own.map((key) => key || Array.from(BUTTON_KEYS).find(take) || '');
}

const ruler = /** @type {CanvasRenderingContext2D} */ (el('canvas').getContext('2d'));
ruler.font = '800 100px system-ui, sans-serif';

export class Controls {
  /** @param {Pad} pad @param {() => void} onText called when the text field is tapped */
  constructor(pad, onText) {
    this.pad = pad;
    this.onText = onText;
    this.surface = byId('controls');
    /** @type {Layout} */
    this.layout = { stick: 'none' };
    /** @type {Map<string, HTMLElement>} */
    this.nodes = new Map();
    /** @type {Place[]} */
    this.places = [];
    /** @type {Map<number, { key: string, point: Point }>} by pointer */
    this.thumbs = new Map();
    /** @type {Map<string, string>} each held key's letter or digit, by code */
    this.keys = new Map();
    /** @type {string[]} */
    this.buttonKeys = [];
    /** @type {Record<string, boolean>} */
    this.held = {};
    this.heading = '0,0';
    this.listen();
  }

  get buttons() {
    return this.layout.buttons || [];
  }

  /** A button, or its arm of the d-pad. @param {string} id */
  nodeOf(id) {
    return /** @type {Element} */ (this.nodes.get(id) || this.surface.querySelector(`[data-button=${id}]`));
  }

  /** @param {string} key */
  isDisabled(key) {
    return (this.pad.state.disabled || []).includes(key);
  }

  /** @param {Layout} layout */
  show(layout) {
    if (JSON.stringify(layout) === JSON.stringify(this.layout)) return;
    // A thumb keeps its stick, but must not land on whatever button appears under it.
    for (const [id, { key }] of this.thumbs) if (!(key in STICK_KEYS) || layout.stick !== this.layout.stick) this.thumbs.delete(id);
    this.keys.clear();
    this.layout = layout;
    this.places = [];
    this.buttonKeys = buttonKeys(layout);
    this.nodes = draw(layout, this.buttonKeys, this.pad, this.onText);
    fill(this.surface, ...this.nodes.values());
  }

  /** @param {{ width: number, height: number }} stage @param {Prefs} prefs */
  place(stage, prefs) {
    this.places = arrange(this.layout, stage, prefs);
    for (const { key, x, y, w, h } of this.places) {
      const { style, firstChild, classList } = /** @type {HTMLElement} */ (this.nodes.get(key));
      Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
      if (key[0] === ':' || !firstChild) continue;
      const fitting = (78 * w) / ruler.measureText(firstChild.textContent || '').width;
      style.fontSize = `${Math.min(classList.contains('system') ? 12 : 0.38 * h, fitting)}px`;
    }
    this.restyle();
  }

  /** Follows the game's `highlight` and `disabled`. */
  restyle() {
    for (const [id, { key }] of this.thumbs) if (this.isDisabled(key)) this.thumbs.delete(id);
    for (const { id } of this.buttons) {
      const { classList } = this.nodeOf(id);
      classList.toggle('disabled', this.isDisabled(id));
      classList.toggle('glow', !this.isDisabled(id) && (this.pad.state.highlight || []).includes(id));
    }
    this.update();
  }

  release() {
    this.thumbs.clear();
    this.keys.clear();
    this.update();
  }

  listen() {
    const { surface } = this;
    surface.addEventListener('pointerdown', (event) => this.onDown(event));
    // pointermove waits for the next frame; pointerrawupdate, where a browser has it, does not.
    for (const type of ['pointerrawupdate', 'pointermove']) surface.addEventListener(type, (event) => this.onMove(/** @type {PointerEvent} */ (event)));
    for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
      window.addEventListener(type, (event) => this.thumbs.delete(event.pointerId) && this.update());
    }
    // Safari can lose a pointerup among many fingers, but knows when the last one has gone.
    window.addEventListener('touchend', (event) => event.touches.length || !this.thumbs.size || this.release());
    window.addEventListener('blur', () => this.release());
    document.addEventListener('visibilitychange', () => this.release());
    window.addEventListener('keyup', (event) => this.keys.delete(event.code) && this.update());
    window.addEventListener('keydown', (event) => {
      const forThePage = event.ctrlKey || event.metaKey || event.altKey || document.querySelector('.sheet');
      if (forThePage || !/^(Key|Digit|Numpad\d|Arrow|Space|Enter)/.test(event.code)) return;
      if (event.target !== document.body && /Space|Enter/.test(event.code)) return;
      event.preventDefault();
      if (event.repeat) return;
      // Sticks go by where a key is; buttons by what is printed on it, which differs on a French keyboard.
      const printed = event.key.toUpperCase();
      const isPrinted = this.buttonKeys.includes(printed) && !stickKeys(this.layout).includes(event.code);
      this.keys.set(event.code, isPrinted ? printed : event.code.replace(/Key|Digit|Numpad/, ''));
      this.update();
    });
  }

  /** Gaps belong to the nearest control. System buttons need a hit. @param {Point} point @param {Place[]} places */
  nearest(point, places) {
    const reach = places
      .map((place) => ({ place, away: distance(place, point, this.isSystem(place.key) ? 0 : undefined) }))
      .filter(({ place, away }) => (this.isSystem(place.key) ? away <= 3 : point.y > 52));
    return reach.sort((a, b) => a.away - b.away).map(({ place }) => place)[0];
  }

  /** @param {string} key */
  isSystem(key) {
    return this.buttons.some((button) => button.id === key && button.system);
  }

  /** @param {PointerEvent} event */
  onDown(event) {
    if (event.button || /** @type {Element} */ (event.target).closest('.text, .touchpad')) return;
    const point = onStage(event);
    const place = this.nearest(point, this.places.filter(({ key }) => !(/** @type {Element} */ (this.nodes.get(key)).matches('.text, .touchpad'))));
    if (!place || this.isDisabled(place.key)) return;
    this.thumbs.set(event.pointerId, { key: place.key, point });
    this.update();
    this.surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    const thumb = this.thumbs.get(event.pointerId);
    if (!thumb) return;
    thumb.point = onStage(event);
    const playable = this.places.filter(({ key }) => key[0] !== ':' && !this.isSystem(key));
    const current = playable.find(({ key }) => key === thumb.key);
    const next = current && this.nearest(thumb.point, playable);
    if (current && next && distance(next, thumb.point) + SLIDE_MARGIN < distance(current, thumb.point)) thumb.key = next.key;
    this.update();
  }

  /** @param {':left' | ':right' | ':arrows'} key @returns {Point} */
  stick(key) {
    const place = this.places.find((p) => p.key === key);
    if (!place || this.layout.stick === 'touchpad') return { x: 0, y: 0 };
    const digital = key === ':arrows' || (this.layout.stick || 'dpad') === 'dpad';
    const thumb = Array.from(this.thumbs.values()).filter((t) => t.key === key).pop();
    if (thumb) return direction(place, thumb.point, digital);
    if (key === ':arrows') return { x: 0, y: 0 }; // its keys are those of its buttons
    const [left, right, up, down] = STICK_KEYS[key].map((codes) => Number(codes.some((code) => this.keys.has(code))));
    const scale = !digital && left !== right && up !== down ? 0.71 : 1;
    return { x: (right - left) * scale, y: (down - up) * scale };
  }

  /** Sends the whole state first, and only then shows it. */
  update() {
    if (!this.nodes.size) return; // a game's own page may be driving the pad
    const touched = Array.from(this.thumbs.values(), ({ key }) => key);
    const arms = armsOf(this.stick(':arrows'));
    touched.push(...Object.keys(ARROWS).filter((_, index) => arms[index]));
    const first = this.buttons.find((button) => !button.system);
    if (first && (this.keys.has('Space') || this.keys.has('Enter'))) touched.push(first.id);
    /** @type {Record<string, boolean>} */
    const held = {};
    const typed = Array.from(this.keys.values());
    this.buttons.forEach(({ id }, index) => {
      held[id] = (touched.includes(id) || typed.includes(this.buttonKeys[index])) && !this.isDisabled(id);
    });
    const left = this.stick(':left');
    const right = this.stick(':right');
    this.pad.setInput({ ...left, rx: right.x, ry: right.y, buttons: held });

    const haptics = this.layout.haptics !== false;
    for (const { id, haptic = TICK_MS } of this.buttons) {
      if (haptics && held[id] && !this.held[id]) tick(haptic);
      this.nodeOf(id).classList.toggle('down', held[id]);
    }
    this.held = held;
    const heading = `${left.x},${left.y}`;
    if (haptics && heading !== this.heading && heading !== '0,0' && (this.layout.stick || 'dpad') === 'dpad') tick(TICK_MS);
    this.heading = heading;
    tilt(this.nodes.get(':left'), left);
    tilt(this.nodes.get(':right'), right);
  }
}

/** Whether left, right, up and down are pushed. @param {Point} to */
const armsOf = ({ x, y }) => [x < 0, x > 0, y < 0, y > 0];

/** @param {HTMLElement | undefined} stick @param {Point} to */
function tilt(stick, { x, y }) {
  if (!stick) return;
  stick.querySelectorAll('g').forEach((arm, index) => arm.classList.toggle('down', armsOf({ x, y })[index]));
  const knob = stick.querySelector('div');
  if (knob) knob.style.transform = `translate(${x * 50}%, ${y * 50}%)`;
}

/** Chrome holds moves back until the next frame, unless the touch began on a low-latency canvas. */
function unbuffered() {
  const canvas = el('canvas', { width: 1, height: 1 });
  canvas.getContext('2d', { desynchronized: true });
  return canvas;
}

/** @param {Layout} layout @param {string[]} keys @param {Pad} pad @param {() => void} onText */
function draw(layout, keys, pad, onText) {
  const { stick = 'dpad', buttons = [], text } = layout;
  /** @type {Map<string, HTMLElement>} */
  const nodes = new Map();
  /** @param {string} words */
  const hint = (words) => (handheld ? '' : el('kbd', {}, words));
  for (const side of stick === 'none' ? [] : stick === 'dual' ? ['left', 'right'] : ['left']) {
    const node = el('div', { className: `control ${stick === 'touchpad' ? stick : `stick ${stick}`}`, 'data-stick': side });
    if (stick === 'touchpad') import('./touchpad.js').then(({ touchpad }) => touchpad(node, pad, onStage));
    else if (stick === 'dpad') node.innerHTML = DPAD;
    else node.append(el('div', { className: 'knob' }));
    if (stick !== 'touchpad') node.append(hint(side === 'left' ? 'Arrows or WASD' : 'IJKL'), unbuffered());
    nodes.set(`:${side}`, node);
  }
  const arrows = arrowsOf(layout);
  if (arrows.length) {
    const node = el('div', { className: 'control stick dpad', 'data-stick': 'arrows' });
    node.innerHTML = DPAD;
    node.querySelectorAll('g').forEach((arm, index) => (arm.dataset.button = Object.keys(ARROWS)[index]));
    node.append(hint(arrows.map((arrow) => arrow.label + keys[buttons.indexOf(arrow)]).join(' ')), unbuffered());
    nodes.set(':arrows', node);
  }
  buttons.forEach(({ id, label = id, color, system }, index) => {
    if (arrows.includes(buttons[index])) return;
    const node = el('div', { className: 'control button', role: 'button', 'data-button': id }, el('bdi', {}, label), hint(keys[index]));
    node.classList.toggle('plain', !paint(node, color, '--fill', '--ink'));
    node.classList.toggle('system', Boolean(system));
    nodes.set(id, node);
  });
  if (text) nodes.set(':text', el('button', { className: 'control text cut', onclick: onText }, `${text.label || 'Tap to type'} ✎`));
  return nodes;
}
