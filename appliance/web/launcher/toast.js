// One line over everything else.
import { byId } from './dom.js';

const BRIEFLY_MS = 5000;
let standing = '';
let passing = '';
let timer = 0;

function draw() {
  byId('toast').textContent = passing || standing;
  byId('toast').hidden = !(passing || standing);
}

/** @param {string} text shown for a few seconds */
export function toast(text, ms = BRIEFLY_MS) {
  passing = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(toast, ms, '');
  draw();
}

/** @param {string} text shown until it is replaced, or cleared with '' */
export function standingToast(text) {
  standing = text;
  draw();
}
