// A sheet over the pad, and the few widgets that sheets are made of.

import { byId, el, paint } from './phone.js';

/** @import { Pad, Player } from '../sdk/client.js' */

/** Resolves once the styles of everything beyond the bare pad are in. */
export const styled = new Promise((resolve) => {
  document.head.append(el('link', { rel: 'stylesheet', href: '/joinstick/pad/sheets.css', onload: resolve, onerror: resolve }));
});

let closeCurrent = () => {};

/**
 * @param {Pad} pad
 * @param {string} title
 * @param {{ typing?: boolean }} [options] a sheet for typing is not turned with the stage, since the keyboard is not
 * @returns {{ body: HTMLElement, dismiss: HTMLElement, close(): void, onClose(cleanup: () => void): void }}
 */
export function openSheet(pad, title, { typing = false } = {}) {
  closeCurrent();
  const body = el('div', { className: 'body' });
  const done = el('button', { className: 'action main', onclick: close }, 'Done');
  const node = el('div', { className: 'sheet', role: 'dialog', 'aria-label': title }, el('header', {}, el('h2', { className: 'cut' }, title), done), body);
  /** @param {KeyboardEvent} event */
  const onKey = ({ key }) => key === 'Escape' && close();
  const cleanups = [pad.on('status', (status) => status === 'closed' && close()), () => window.removeEventListener('keyup', onKey)];

  function close() {
    for (const cleanup of cleanups.splice(0)) cleanup();
    node.remove();
  }

  closeCurrent = close;
  window.addEventListener('keyup', onKey);
  byId(typing ? 'safe' : 'stage').append(node);
  return { body, dismiss: done, close, onClose: (cleanup) => void cleanups.push(cleanup) };
}

/** @param {string} label @param {() => void} onclick */
export const action = (label, onclick, look = '') => el('button', { className: `action ${look}`, type: 'button', onclick }, label);

/** @param {string} title @param {(Node | false | null | undefined)[]} children */
export const group = (title, ...children) => el('section', { className: 'group' }, el('h3', { className: 'cut' }, title), ...children);

/** @param {string} label @param {string | undefined} detail @param {HTMLElement} control */
export function setting(label, detail, control) {
  control.setAttribute('aria-label', label);
  const words = el('span', { className: 'words' }, label, detail && el('small', {}, detail));
  return el(control instanceof HTMLDivElement ? 'div' : 'label', { className: 'setting' }, words, control);
}

/** @param {boolean} checked @param {(checked: boolean) => void} change */
export function toggle(checked, change) {
  const input = el('input', { type: 'checkbox', className: 'toggle', role: 'switch', checked, onchange: () => change(input.checked) });
  return input;
}

/** @param {Player} player */
export function avatar({ color, face }) {
  const node = el('span', { className: 'avatar' }, face && el('img', { src: face, alt: '' }));
  paint(node, color, '--fill', '--ink');
  return node;
}
