// Key events as a real keyboard would make them, on the one element where the game listens.

import { KEYS, keyFor } from './keys.js';
import { Switch, settled } from './switch.js';
import { isShown, selected } from './targets.js';

/** @import { Key } from './keys.js' */

const shim = window.joinstickShim;
const FIELD = 'textarea, input:not([type=button]):not([type=submit]):not([type=checkbox]):not([type=radio]):not([type=range])';

/** @type {Map<string, Switch>} */
const switches = new Map();
let typing = Promise.resolve();

export const keyboard = {
  /** @type {string | null} game.ini's `key_target` */
  selector: null,

  /** @param {string} code @param {string} holder @param {boolean} down */
  set(code, holder, down) {
    const key = KEYS.get(code);
    if (!key) return;
    const one = switches.get(code) || new Switch((isDown) => (isDown ? press(key, target()) : fire('keyup', key, target())));
    switches.set(code, one);
    one.set(holder, down);
  },

  /** @param {string} code */
  repeat(code) {
    const [key, one] = [KEYS.get(code), switches.get(code)];
    if (key && one && one.down) press(key, target(), true);
  },

  releaseAll() {
    for (const one of switches.values()) one.reset();
  },

  /** From the leader's keyboard: into a text field if there is one, else to the game. @param {string[]} keys */
  type(keys) {
    for (const key of keys.map(keyFor)) {
      typing = typing.then(async () => {
        const field = textField();
        if (press(key, field || target()) && field) edit(field, key.key);
        if (!field) await settled();
        fire('keyup', key, field || target());
        if (!field) await settled();
      });
    }
  },
};

/** The innermost of the game's pages that listens for keys. */
function page() {
  const listens = (/** @type {Shim} */ { keyListeners, window }) => keyListeners.size > 0
    || [window, window.document, window.document.body].some((node) => node && (node.onkeydown || node.onkeyup));
  const showing = Array.from(shim.pages).filter((each) => each === shim || isShown(each.window.frameElement));
  return showing.filter(listens).pop() || shim;
}

/** Some engines listen only on their canvas, and others refuse any target but the body. @returns {Element} */
function target() {
  const { window: { document }, keyListeners } = page();
  const body = document.body || document.documentElement;
  const withHandlers = Array.from(document.querySelectorAll('canvas, [tabindex]'))
    .filter((element) => /** @type {HTMLElement} */ (element).onkeydown);
  const listening = /** @type {Element[]} */ ([...keyListeners, ...withHandlers]).filter((node) => node.nodeType === 1
    && !node.contains(body) && !node.matches('input, textarea, select, button, a') && isShown(node));
  return selected(document, keyboard.selector)
    || listening.find((element) => element === document.activeElement)
    || listening.find((element) => element.localName === 'canvas')
    || listening[0]
    || body;
}

function textField() {
  const { document } = page().window;
  const fields = /** @type {HTMLInputElement[]} */ (Array.from(document.querySelectorAll(FIELD)))
    .filter((field) => isShown(field) && !field.readOnly && !field.disabled);
  return fields.find((field) => field === document.activeElement) || (fields.length === 1 ? fields[0] : undefined);
}

/** @param {Key} key @param {Element} element @returns {boolean} whether the game let it through */
function press(key, element, repeat = false) {
  if (!fire('keydown', key, element, { repeat })) return false;
  const character = key.key === 'Enter' ? 13 : key.key.length === 1 ? key.key.charCodeAt(0) : 0;
  if (character && !fire('keypress', { ...key, keyCode: character }, element, { repeat, charCode: character })) return false;
  const focused = /** @type {HTMLElement | null} */ (element.ownerDocument.activeElement);
  if (key.key === 'Enter' && focused && focused.matches('button, a[href]') && isShown(focused)) focused.click();
  return true;
}

/** @param {string} type @param {Key} key @param {Element} element @param {object} [more] */
function fire(type, key, element, more) {
  const view = element.ownerDocument.defaultView || window;
  // A modifier marks only its own events: games ignore keys that come with Ctrl, and another player may hold it.
  const own = type === 'keydown' ? key.key : '';
  const event = new view.KeyboardEvent(type, {
    ...key, ...more, view, bubbles: true, cancelable: true, composed: true,
    shiftKey: own === 'Shift' || /^[A-Z]$/.test(key.key), ctrlKey: own === 'Control', altKey: own === 'Alt',
  });
  for (const name of ['keyCode', 'which']) Object.defineProperty(event, name, { value: key.keyCode });
  Object.defineProperty(event, 'timeStamp', { value: view.performance.now() }); // the game's clock skips pauses
  return element.dispatchEvent(event);
}

/** Made-up key events type nothing. @param {HTMLInputElement} field @param {string} key */
function edit(field, key) {
  const view = field.ownerDocument.defaultView || window;
  field.focus();
  if (key === 'Enter') {
    field.dispatchEvent(new view.Event('change', { bubbles: true }));
    const submit = field.form && field.form.querySelector('button:not([type=button]), input[type=submit]');
    if (submit) /** @type {HTMLElement} */ (submit).click();
    else if (field.form) field.form.dispatchEvent(new view.Event('submit', { bubbles: true, cancelable: true }));
  } else if (key === 'Backspace' || Array.from(key).length === 1) {
    // As typing does, this keeps to the caret and `maxlength`, and fires `input`.
    field.ownerDocument.execCommand(key === 'Backspace' ? 'delete' : 'insertText', false, key);
  }
}
