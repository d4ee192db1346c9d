// The two sheets with a keyboard: a game's text field, and the leader's touchpad and keys.

import { leads } from './bar.js';
import { el } from './phone.js';
import { action, openSheet, styled } from './sheet.js';
import { touchpad } from './touchpad.js';

/** @import { Pad } from '../sdk/client.js' */

const KEYS = { Esc: 'Escape', Tab: 'Tab', Space: ' ', '⌫': 'Backspace', Enter: 'Enter', '←': 'ArrowLeft', '↑': 'ArrowUp', '↓': 'ArrowDown', '→': 'ArrowRight' };
let draft = '';

/** @param {Pad} pad */
export function openText(pad) {
  const { label = '', max = 200 } = pad.layout.text || {};
  const sheet = openSheet(pad, label || 'Type', { typing: true });
  const input = el('input', { className: 'field', dir: 'auto', maxLength: max, value: draft, autocomplete: 'off', enterKeyHint: 'send', 'aria-label': label || 'Text' });
  const problem = el('small', { role: 'alert' });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (pad.status !== 'connected') {
      problem.textContent = 'Not sent: the link is down. Try again in a moment.';
      return;
    }
    if (input.value) pad.text(input.value);
    input.value = '';
    sheet.close();
  }
  sheet.body.classList.add('single');
  sheet.body.append(el('form', { className: 'line', onsubmit }, input, el('button', { className: 'action main' }, 'Send')), problem);
  sheet.dismiss.textContent = 'Cancel';
  sheet.dismiss.classList.remove('main');
  sheet.onClose(() => (draft = pad.view === 'menu' || pad.layout.text ? input.value : '')); // a pause costs nobody their answer
  sheet.onClose(pad.on('layout', (layout) => layout.text || sheet.close()));
  input.focus();
}

/** @param {Pad} pad */
export async function openTools(pad) {
  await styled;
  const sheet = openSheet(pad, 'Mouse and keys', { typing: true });
  const surface = el('div', { className: 'touchpad' });
  touchpad(surface, pad, (event) => ({ x: event.clientX, y: event.clientY }));

  // Phone keyboards report few keys and rewrite whole words, so the keys are worked out from how the text changed.
  const input = el('input', { className: 'field', placeholder: 'Type here', autocomplete: 'off', autocapitalize: 'off', spellcheck: false, 'aria-label': 'Keyboard' });
  /** @type {string[]} */
  let typed = [];
  input.oninput = () => {
    const next = Array.from(input.value);
    while (typed.some((character, index) => character !== next[index])) {
      typed.pop();
      pad.key('Backspace');
    }
    for (const character of next.slice(typed.length)) pad.key(character);
    typed = next;
  };
  /** @param {string} key */
  function press(key) {
    pad.key(key);
    input.value = '';
    typed = [];
  }
  input.onkeydown = ({ key }) => void ((key === 'Enter' || (key === 'Backspace' && !input.value)) && press(key));

  const keys = el('div', { className: 'keys' }, ...Object.entries(KEYS).map(([label, key]) => action(label, () => press(key))));
  sheet.body.classList.add('tools');
  sheet.body.append(el('div', {}, input, keys), surface);
  const closeIfGone = () => (pad.layout.tools && leads(pad)) || sheet.close();
  sheet.onClose(pad.on('layout', closeIfGone));
  sheet.onClose(pad.on('party', closeIfGone));
}
