// The whole-screen message that stands in for the shelf until this screen has a party.
import { Choices } from './choices.js';
import { byId } from './dom.js';

export const dialog = new Choices(byId('dialog-body'));

/**
 * Shows a message, and resolves with the key of the answer that was chosen.
 * @template {string} Answer
 * @param {string} title
 * @param {string} text
 * @param {[Answer, string][]} answers each a key and a label
 * @returns {Promise<Answer>}
 */
export function ask(title, text, answers) {
  document.body.dataset.view = 'start';
  byId('dialog-title').textContent = title;
  byId('dialog-text').textContent = text;
  return new Promise((resolve) => dialog.show(answers.map(([key, label]) => ({ label, run: () => resolve(key) }))));
}

/**
 * @param {string} title
 * @param {string} text
 */
export function tell(title, text) {
  ask(title, text, []);
}
