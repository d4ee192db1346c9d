// What Back opens over a game.
import { Choices } from './choices.js';
import { byId, element, fill } from './dom.js';
import { portrait } from './roster.js';

/** @typedef {import('./types.js').Action} Action */
/** @typedef {import('./types.js').Party} Party */
/** @typedef {import('./choices.js').Choice} Choice */

export class Menu {
  /**
   * @param {import('./types.js').Room} room
   * @param {string} key this screen's key
   * @param {import('./stage.js').Stage} stage
   */
  constructor(room, key, stage) {
    this.room = room;
    this.key = key;
    this.stage = stage;
    this.choices = new Choices(byId('menu-body'));
    /** @type {'closed' | 'main' | 'swap' | 'remap'} */
    this.page = 'closed';
    /** @type {number | null} the first of the two seats to swap */
    this.picked = null;
    /** @type {{nav: (action: Action) => void, closed: Promise<void>} | null} */
    this.remap = null;
    /** @type {string[]} the main page's labels, as last drawn */
    this.labels = [];
  }

  /** @param {Party} party */
  follow(party) {
    if (!party.menu) this.turnTo('closed');
    else if (this.page === 'closed') this.turnTo('main');
    else this.draw();
  }

  /** @param {Action} action */
  nav(action) {
    if (this.remap) this.remap.nav(action);
    else if (action !== 'back') this.choices.nav(action);
    else if (this.page === 'main') this.room.command('resume');
    else this.turnTo('main');
  }

  /** @param {Menu['page']} page */
  turnTo(page) {
    this.page = page;
    this.picked = this.remap = null;
    this.choices.show([]);
    this.choices.select(0);
    this.labels = [];
    this.draw();
  }

  draw() {
    const { party } = this.room;
    if (!party || !party.game) return;
    if (this.page === 'main') this.drawMain(party, party.game);
    if (this.page === 'swap') this.drawSwap(party);
  }

  /**
   * @param {Party} party
   * @param {NonNullable<Party['game']>} game
   */
  drawMain({ seats }, game) {
    /** @type {Choice[]} */
    const items = [];
    /** @type {(label: string, run: () => void) => void} */
    const offer = (label, run) => items.push({ label, run });
    /** @param {...string} commands */
    const send = (...commands) => () => commands.forEach((command) => this.room.command(command));
    offer('Resume', send('resume'));
    offer('Restart', send('restart'));
    if (seats.some((seat) => seat.here && seat.queue)) offer('Next players', send('rotate', 'resume'));
    if (game.running && seats.length > 1) offer('Swap players', () => this.turnTo('swap'));
    if (game.kind === 'keyboard' || game.kind === 'gamepad') offer('Fix controls', () => this.fixControls(game.id));
    offer('Quit to the shelf', send('quit'));

    // Items come and go as players do, and the highlight stays on its own.
    const current = this.labels[this.choices.index];
    this.labels = items.map((item) => String(item.label));
    this.choices.show(items, { index: Math.max(this.labels.indexOf(current), 0) });
    this.head(game.title, 'Paused');
  }

  /** @param {Party} party */
  drawSwap(party) {
    if (!party.seats.some((seat) => seat.seat === this.picked)) this.picked = null;
    /** @type {Choice[]} */
    const items = party.seats.map((seat) => ({
      label: portrait(seat, party, 'span'),
      marked: seat.seat === this.picked,
      run: () => this.pick(seat.seat),
    }));
    items.push({ label: 'Done', run: () => this.turnTo('main') });
    this.choices.show(items, { columns: items.length > 12 ? 4 : 3, index: this.choices.index });
    this.head('Swap players', this.picked === null ? 'Choose two players to trade places' : 'Now choose the other one');
  }

  /** @param {number} seat */
  pick(seat) {
    if (this.picked !== null && this.picked !== seat) this.room.command('swap', { a: this.picked, b: seat });
    this.picked = this.picked === null ? seat : null;
    this.draw();
  }

  /** @param {string} gameId */
  async fixControls(gameId) {
    const { openRemap } = await import('./remap.js');
    if (this.page !== 'main' || !this.stage.frame) return;
    this.turnTo('remap');
    const container = element('div', { id: 'remap' });
    fill(byId('menu-body'), container);
    this.head('', '');
    const { party } = this.room;
    const opener = party && party.seats.find(({ seat }) => party.menu && seat === party.menu.by);
    const remap = (this.remap = openRemap(container, { gameId, key: this.key, slot: (opener && opener.slot) || 1 }));
    await remap.closed;
    if (this.remap === remap) this.turnTo('main');
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  head(title, text) {
    byId('menu-title').textContent = title;
    byId('menu-text').textContent = text;
  }
}
