// The phone under the page: its DOM, storage, motor and orientation, and the gestures that a pad must not have.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Makes an element. Children that are strings stay text, whatever they hold.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, unknown>} [props] properties; names with a dash, and `role`, are attributes
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function el(tag, props = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (name.includes('-') || name === 'role') node.setAttribute(name, String(value));
    else Object.assign(node, { [name]: value });
  }
  return fill(node, ...children);
}

/**
 * @template {Element} E
 * @param {E} node
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function fill(node, ...children) {
  node.textContent = '';
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * Sets a colour, and a text colour that reads on it, as two CSS variables.
 * The protocol admits five and seven hex digits, which CSS does not.
 * @param {HTMLElement} node @param {string | undefined} color @param {string} name @param {string} inkName
 */
export function paint(node, color, name, inkName) {
  if (!color || !CSS.supports('color', color)) return false;
  const hex = color.length < 7 ? color.replace(/\w/g, '$&$&') : color;
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  node.style.setProperty(name, hex.slice(0, 7));
  node.style.setProperty(inkName, 0.3 * r + 0.59 * g + 0.11 * b > 135 ? '#12102a' : '#fff');
  return true;
}

/** localStorage or, where that throws, this history entry, which at least outlives a reload. */
export const storage = {
  /** @param {string} key @returns {string | null} */
  getItem(key) {
    const spare = history.state && history.state[key];
    try {
      return spare || localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {string} value */
  setItem(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      history.replaceState({ ...history.state, [key]: value }, '');
    }
  },
};

/** @param {number} ms */
export function vibrate(ms) {
  if (navigator.vibrate && tapped) navigator.vibrate(ms); // before a tap, Chrome refuses and logs an error
}

// iOS has no vibrate(), but from version 18 it ticks when a switch is flipped through its label.
const iosSwitch = el('label', { hidden: true }, el('input', { type: 'checkbox' }));
iosSwitch.children[0].setAttribute('switch', '');
document.head.append(iosSwitch);

/** Feedback for the player's own touch. @param {number} ms */
export function tick(ms) {
  if (!ms) return;
  if ('vibrate' in navigator) vibrate(ms);
  else iosSwitch.click();
}

export const handheld = matchMedia('(pointer: coarse)').matches;
let tapped = false;
let wantsFullscreen = handheld && /Android/.test(navigator.userAgent) && 'requestFullscreen' in document.body;
let orientation = 'any';
let turn = 0;
let box = new DOMRect();

/**
 * Fills the safe area with the stage, turned a quarter if the phone is held the other way.
 * @param {string} wanted 'landscape', 'portrait' or 'any'
 */
export function fitStage(wanted) {
  if (wanted !== orientation) {
    orientation = wanted;
    lockOrientation();
  }
  box = byId('safe').getBoundingClientRect();
  const upright = box.height > box.width;
  turn = !handheld ? 0 : wanted === 'landscape' && upright ? 90 : wanted === 'portrait' && !upright ? -90 : 0;
  const [width, height] = turn ? [box.height, box.width] : [box.width, box.height];
  const transform = turn ? `rotate(${turn}deg) translate${turn > 0 ? 'Y' : 'X'}(-100%)` : '';
  Object.assign(byId('stage').style, { width: `${width}px`, height: `${height}px`, transform });
  byId('stage').classList.toggle('wide', width >= 520);
  return { width, height };
}

/** Where a pointer is on the stage. @param {PointerEvent} event */
export function onStage({ clientX, clientY }) {
  const x = clientX - box.left;
  const y = clientY - box.top;
  return turn > 0 ? { x: y, y: box.width - x } : turn < 0 ? { x: box.height - y, y: x } : { x, y };
}

/** Works in full screen only; elsewhere the turned stage does the job. */
function lockOrientation() {
  const { orientation: api } = /** @type {any} */ (screen);
  if (api && api.lock) api.lock(orientation).catch(() => {});
}

/** Stops zoom, scroll, selection and menus, and takes the whole screen at the first tap where it can. */
export function actLikeAConsole() {
  /** @param {Event} event */
  const prevent = (event) => event.preventDefault();
  for (const type of ['contextmenu', 'dragstart', 'gesturestart', 'dblclick']) {
    document.addEventListener(type, (event) => event.target instanceof HTMLInputElement || prevent(event));
  }
  // iOS zooms on fast taps and shows its magnifier on long ones, whatever the CSS says.
  byId('controls').addEventListener('touchstart', (event) => event.target instanceof HTMLButtonElement || prevent(event), { passive: false });

  const armed = wantsFullscreen;
  document.addEventListener('visibilitychange', () => (wantsFullscreen = armed));
  window.addEventListener('pointerup', (event) => {
    tapped = true;
    if (!wantsFullscreen || !byId('controls').contains(/** @type {Node} */ (event.target))) return;
    wantsFullscreen = false;
    // eslint-disable-next-line tv/api -- `armed` tests for it
    document.documentElement.requestFullscreen({ navigationUI: 'hide' }).then(lockOrientation, () => {});
  }, true);

  // Android's sign-in window reloads on a downward swipe, but only while the page is scrolled to its top.
  if (/; wv\)/.test(navigator.userAgent)) {
    document.body.style.height = 'calc(100% + 4px)';
    window.scrollTo(0, 2);
  }
}
