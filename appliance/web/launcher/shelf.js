// The grid of covers. Only the rows near the view exist in the page, however many games there are.
import { playerCount } from './catalog.js';
import { step } from './choices.js';
import { byId, element, fill, playOnce } from './dom.js';

/** @typedef {import('./catalog.js').Entry} Entry */

const KINDS = { joinstick: '', gamepad: 'Gamepad game', keyboard: 'Keyboard game', gamenight: 'GameNight game' };
const FEW_GAMES = 6; // so few that they get larger covers

/** @param {Entry[]} entries */
const cardsOf = (entries) => JSON.stringify(entries.map(({ game, fit }) => [game, fit === 'broken']));

/** There is room for one of a file's mistakes. @param {string[]} notes */
function noteOf([first, ...more]) {
  if (!first) return [];
  const shown = element('span', { class: 'note' }, first);
  return more.length ? [element('span', { class: 'note' }, 'Several mistakes: see the admin page'), element('br', {}), shown] : [shown];
}

export class Shelf {
  /** @param {(id: string) => void} start */
  constructor(start) {
    this.start = start;
    this.scroller = byId('scroller');
    this.grid = byId('cards');
    /** @type {Entry[]} */
    this.entries = [];
    /** @type {Map<number, HTMLElement>} */
    this.cards = new Map();
    this.index = 0;
    this.touched = false;
    this.columns = 1;
    this.rowHeight = 1;
    this.rowsInView = 1;
    this.scroller.addEventListener('scroll', () => this.drawRows());
    new ResizeObserver(() => this.layOut()).observe(this.scroller); // also when it comes into view
  }

  /** @param {Entry[]} entries */
  show(entries) {
    const sameCards = cardsOf(entries) === cardsOf(this.entries);
    // Once somebody is choosing, a new order must not slip another game under their thumb.
    const chosen = this.touched && this.entries[this.index];
    const found = chosen ? entries.findIndex((entry) => entry.game.id === chosen.game.id) : 0;
    this.index = found >= 0 ? found : Math.max(Math.min(this.index, entries.length - 1), 0);
    this.entries = entries;
    if (!sameCards) this.layOut();
    this.describe();
  }

  layOut() {
    if (this.grid.clientWidth === 0) return;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const width = this.grid.clientWidth;
    this.columns = Math.floor(width / rem / (this.entries.length <= FEW_GAMES ? 22 : 17));
    this.rowHeight = ((width / this.columns - 2 * rem) * 9) / 16 + 3.7 * rem;
    this.grid.style.setProperty('--columns', String(this.columns));
    this.grid.style.setProperty('--row', `${this.rowHeight}px`);
    const { clientHeight } = this.scroller;
    this.rowsInView = Math.max(Math.floor(clientHeight / this.rowHeight + 0.1), 1); // a row ends in some margin
    // Tall enough that the end of the shelf, too, has a whole row at the top.
    const rowsBeyond = Math.max(Math.ceil(this.entries.length / this.columns) - this.rowsInView, 0);
    this.grid.style.height = `${clientHeight + rowsBeyond * this.rowHeight}px`;
    this.cards.clear();
    fill(this.grid);
    this.reveal(false);
    this.drawRows();
  }

  /** @param {import('./types.js').Action} action */
  nav(action) {
    if (this.entries.length === 0) return;
    if (action === 'ok') this.play(this.index);
    else this.goTo(action === 'back' ? 0 : step(this.index, action, this.entries.length, this.columns));
  }

  /**
   * Goes to the next game whose title starts with `letter`.
   * @param {string} letter
   */
  seek(letter) {
    const count = this.entries.length;
    for (let ahead = 1; ahead <= count; ahead++) {
      const index = (this.index + ahead) % count;
      if (this.entries[index].game.title.toLowerCase().startsWith(letter.toLowerCase())) return this.goTo(index);
    }
  }

  /** @param {number} index */
  goTo(index) {
    this.select(index);
    this.reveal(true);
  }

  /** @param {number} index */
  play(index) {
    this.select(index);
    const card = this.cards.get(index);
    if (this.entries[index].fit !== 'broken') this.start(this.entries[index].game.id);
    else if (card) playOnce(card, 'refused');
  }

  /** @param {number} index */
  select(index) {
    this.touched = true;
    if (index === this.index) return;
    this.index = index;
    this.cards.forEach((card, n) => card.setAttribute('aria-selected', String(n === index)));
    this.describe();
  }

  /** @param {boolean} glide */
  reveal(glide) {
    const { scrollTop } = this.scroller;
    const row = Math.floor(this.index / this.columns);
    const firstRow = Math.min(Math.max(Math.round(scrollTop / this.rowHeight), row - this.rowsInView + 1), row);
    const top = firstRow * this.rowHeight;
    // A glide would fall behind a held arrow, so anything further than the next row is a jump.
    const near = Math.abs(top - scrollTop) < 1.5 * this.rowHeight;
    this.scroller.scrollTo({ top, behavior: glide && near ? 'smooth' : 'auto' });
  }

  drawRows() {
    const { clientHeight, scrollTop } = this.scroller;
    const first = Math.max(Math.floor(scrollTop / this.rowHeight) - 1, 0) * this.columns;
    const endRow = Math.ceil((scrollTop + clientHeight) / this.rowHeight) + 1;
    const end = Math.min(endRow * this.columns, this.entries.length);
    this.cards.forEach((card, index) => {
      if (index >= first && index < end) return;
      card.remove();
      this.cards.delete(index);
    });
    for (let index = first; index < end; index++) {
      if (!this.cards.has(index)) this.cards.set(index, this.grid.appendChild(this.card(index)));
    }
  }

  /** @param {number} index */
  card(index) {
    const { game, fit } = this.entries[index];
    const image = element('img', { src: game.cover, alt: '', decoding: 'async', draggable: 'false' });
    image.onerror = () => image.remove();
    const badge = element('b', {}, fit === 'broken' ? 'Cannot run' : playerCount(game));
    const card = element(
      'div',
      { class: fit === 'broken' ? 'card broken' : 'card', role: 'option', 'aria-selected': String(index === this.index) },
      element('div', { class: 'cover' }, image, badge),
      element('p', { dir: 'auto' }, game.title),
    );
    card.style.left = `${((index % this.columns) * 100) / this.columns}%`;
    card.style.top = `${Math.floor(index / this.columns) * this.rowHeight}px`;
    // Browsers also report a move when the cards scroll under a resting pointer.
    card.onmousemove = (event) => (event.movementX || event.movementY) && this.select(index);
    card.onclick = () => this.play(index);
    return card;
  }

  describe() {
    byId('hero-place').textContent = this.entries.length > FEW_GAMES ? `${this.index + 1} of ${this.entries.length}` : '';
    if (this.entries.length === 0) {
      byId('hero-title').textContent = 'No games yet';
      fill(byId('hero-facts'), 'Copy a game’s folder or zip into the games folder, or plug in a USB stick that has one.');
      return;
    }
    const { game, fit, remark } = this.entries[this.index];
    const facts = [
      fit !== 'broken' && element('b', {}, playerCount(game)),
      remark && element('span', { class: fit }, remark),
      fit !== 'broken' && !game.notes.length && KINDS[game.kind] && element('span', {}, KINDS[game.kind]),
      ...noteOf(game.notes),
    ];
    byId('hero-title').textContent = game.title;
    fill(byId('hero-facts'), .../** @type {HTMLElement[]} */ (facts.filter(Boolean)));
  }
}
