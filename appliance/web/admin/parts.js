// The pieces that the views are built from.
import { byId, element, fill } from '../launcher/dom.js';
import { CANCELLED, Refusal } from './api.js';

/** @typedef {Node | string | false | null} Child */

/** @param {string} tag @param {string} className @param {...Child} children */
export function make(tag, className, ...children) {
  return element(tag, className ? { class: className } : {}, .../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) => make('section', 'card', make('h3', '', title), ...children);

/** @param {...Child} children */
export const buttons = (...children) => make('div', 'buttons', ...children);

/** @param {number} count */
export function bytes(count) {
  if (count >= 1e9) return `${(count / 1e9).toFixed(1)} GB`;
  return count >= 1e6 ? `${Math.round(count / 1e6)} MB` : `${Math.ceil(count / 1e3)} KB`;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const node = byId('toast');
  node.textContent = text;
  node.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (node.hidden = true), 5000);
}

/** Opens a dialog, which leaves the page when it closes. @param {string} className @param {...Child} children */
export function dialog(className, ...children) {
  const node = /** @type {HTMLDialogElement} */ (make('dialog', className, ...children));
  document.body.append(node);
  node.addEventListener('close', () => node.remove());
  node.showModal();
  return node;
}

/**
 * @param {string} title
 * @param {Node | string} body
 * @param {string | null} yes the label of the button that agrees, or null if there is nothing to decide
 * @param {string} [other] the label of another way to go on
 * @returns {Promise<string>} the label of the one that was pressed, or nothing
 */
export function confirmed(title, body, yes, other) {
  const no = element('button', { type: 'button' }, yes ? 'Cancel' : 'OK');
  const form = make('form', '', make('h3', '', title), make('p', '', body), buttons(no, other ? button(other, () => node.close(other)) : null, yes && make('button', 'primary', yes)));
  /** @type {HTMLDialogElement} */
  const node = dialog('', form);
  no.onclick = () => node.close();
  form.onsubmit = (event) => {
    event.preventDefault();
    node.close(yes || '');
  };
  return new Promise((resolve) => node.addEventListener('close', () => resolve(node.returnValue)));
}

/** The text that was typed, or nothing. @param {string} title @param {string} value @param {string} yes */
export async function prompted(title, value, yes) {
  const input = /** @type {HTMLInputElement} */ (element('input', { value, required: '', 'aria-label': 'Name' }));
  const agreed = confirmed(title, input, yes);
  input.select();
  return (await agreed) ? input.value.trim() : '';
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.status === CANCELLED) toast(error.message);
  else if (error.status !== 401) confirmed('That did not work', error.message, null);
}

/** It is disabled while its action runs, and a refusal is shown. @param {string} label @param {() => unknown} action */
export function button(label, action, className = '') {
  const node = /** @type {HTMLButtonElement} */ (element('button', { type: 'button', class: className }, label));
  node.onclick = async () => {
    node.disabled = true;
    try {
      await action();
    } catch (error) {
      explain(error);
    } finally {
      node.disabled = false;
    }
  };
  return node;
}

/** Opens the file chooser. @param {Record<string, string>} attributes @param {(files: File[]) => unknown} use */
export function choose(attributes, use) {
  const input = /** @type {HTMLInputElement} */ (element('input', { type: 'file', id: 'chooser', hidden: '', ...attributes }));
  input.onchange = () => input.files && input.files.length && use(Array.from(input.files));
  const earlier = document.getElementById('chooser');
  if (earlier) earlier.remove();
  document.body.append(input); // Safari forgets one that is not in the page
  input.click();
}

/**
 * A part of a view that is drawn again only when its data changes, so that a press on it is not lost.
 * @template T
 * @param {(data: T) => Child[]} draw
 */
export function region(draw, className = '') {
  const node = make('div', className);
  let shown = '';
  return {
    node,
    /** @param {T} data */
    show(data) {
      if (shown !== (shown = JSON.stringify(data))) fill(node, .../** @type {Node[]} */ (draw(data).filter(Boolean)));
    },
  };
}
