// A list or grid of large buttons, for arrows and for a pointer.
import { element, fill } from './dom.js';

/** @typedef {import('./types.js').Action} Action */
/** @typedef {{label: Node | string, run: () => void, marked?: boolean}} Choice */

/**
 * Where an arrow leads in a grid. Sideways moves run on into the next row.
 * @param {number} index
 * @param {Action} action
 * @param {number} count
 * @param {number} columns
 */
export function step(index, action, count, columns) {
  const last = count - 1;
  if (action === 'left') return Math.max(index - 1, 0);
  if (action === 'right') return Math.min(index + 1, last);
  if (action === 'up' && index >= columns) return index - columns;
  if (action === 'down' && index - (index % columns) + columns <= last) return Math.min(index + columns, last);
  return index;
}

export class Choices {
  /** @param {HTMLElement} container */
  constructor(container) {
    this.container = container;
    /** @type {Choice[]} */
    this.choices = [];
    /** @type {HTMLElement[]} */
    this.buttons = [];
    this.columns = 1;
    this.index = 0;
  }

  /**
   * @param {Choice[]} choices
   * @param {{columns?: number, index?: number}} [options]
   */
  show(choices, { columns = 1, index = 0 } = {}) {
    this.choices = choices;
    this.columns = columns;
    this.buttons = choices.map((choice, n) => {
      const button = element('button', { class: choice.marked ? 'choice marked' : 'choice' }, choice.label);
      button.onmousemove = button.onfocus = () => this.select(n);
      button.onclick = choice.run;
      return button;
    });
    const layout = { class: columns > 1 ? 'choices several' : 'choices', style: `--columns: ${columns}` };
    fill(this.container, element('div', layout, ...this.buttons));
    this.select(Math.min(index, choices.length - 1));
  }

  /** @param {number} index */
  select(index) {
    this.index = index;
    this.buttons.forEach((button, n) => button.classList.toggle('current', n === index));
  }

  /** @param {Action} action */
  nav(action) {
    const count = this.choices.length;
    if (count === 0) return;
    if (action === 'ok') this.choices[this.index].run();
    else if (action === 'up' && this.index === 0) this.select(count - 1); // the way out is last
    else this.select(step(this.index, action, count, this.columns));
  }
}
