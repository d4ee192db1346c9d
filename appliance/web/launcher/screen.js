// Shows a party. The server holds the state; each `party` message is drawn as it stands.
import { arrange } from './catalog.js';
import { byId, setImage } from './dom.js';
import { follow } from './feed.js';
import { showInvite } from './invite.js';
import { Menu } from './menu.js';
import { listenToPads } from './pads.js';
import { hop, showDriver, showRoster } from './roster.js';
import { Shelf } from './shelf.js';
import { Stage } from './stage.js';
import { standingToast, toast } from './toast.js';

/** @typedef {import('./types.js').Action} Action */
/** @typedef {import('./types.js').Party} Party */

const SLOW_MS = 8000;
const FAULT_MS = 12000;

export class Screen {
  /**
   * @param {import('./types.js').Room} room
   * @param {import('./types.js').Claim} claim
   */
  constructor(room, { key, local }) {
    this.room = room;
    this.local = local;
    /** @type {import('./types.js').Game[] | null} */
    this.games = null;
    /** @type {import('./types.js').Box | null} */
    this.box = null;
    /** @type {'start' | 'shelf' | 'loading' | 'game' | 'menu'} */
    this.view = 'start';
    this.slow = false; // the game has been starting for suspiciously long
    this.slowTimer = 0;
    /** @type {string | null} */
    this.awaited = null;
    this.toldOfFault = false;

    this.shelf = new Shelf((game) => room.command('start', { game }));
    this.stage = new Stage({
      changed: () => this.draw(),
      menu: () => room.command('menu'),
      fail: (reason) => room.command('fail', { reason }),
    });
    this.menu = new Menu(room, key, this.stage);
    this.askForGames = follow('/api/games', () => this.view === 'shelf', (games) => {
      this.games = games;
      this.draw();
    });
    this.askForBox = follow('/api/box', () => this.view === 'shelf' || this.view === 'menu', (box) => {
      this.box = box;
      this.draw();
    });

    listenToPads(room, (seat, action, repeated) => this.fromPad(seat, action, repeated));
    room.on('party', () => this.draw());
    room.on('status', () => this.draw());
    room.on('error', ({ code, message }) => code === 'not-allowed' && toast(`Not now: ${message}.`));
    this.draw();
  }

  /** @param {Action} action */
  act(action) {
    if (this.view === 'shelf') this.shelf.nav(action);
    else if (this.view === 'menu') this.menu.nav(action);
    else if (action === 'back') this.room.command('menu');
  }

  /** @param {string} letter */
  type(letter) {
    if (this.view === 'shelf') this.shelf.seek(letter);
  }

  /**
   * @param {number} seat
   * @param {Action} action
   * @param {boolean} repeated
   */
  fromPad(seat, action, repeated) {
    const { party } = this.room;
    if (party && (seat === party.leader || (party.menu && seat === party.menu.by))) this.act(action);
    else if (!repeated) hop(seat);
  }

  draw() {
    const { party, status } = this.room;
    if (status === 'closed') return this.end();
    if (!party) return;
    this.stage.follow(party);
    this.menu.follow(party);
    this.timeStart(party);
    const view = this.viewOf(party);
    const entered = view !== this.view;
    if (entered && this.view === 'game' && this.toldOfFault) toast('');
    document.body.dataset.view = this.view = view;
    this.tellOfFault();

    if (view === 'loading' && party.game) this.drawSplash(party.game, party);
    if (view === 'shelf' || view === 'menu') {
      showRoster(party);
      showDriver(party);
      if (this.box) showInvite(this.box, party);
      if (entered) this.askForBox();
    }
    if (view === 'shelf') {
      if (this.games) this.shelf.show(arrange(this.games, party.seats.filter((seat) => seat.here).length, this.local));
      if (entered) this.askForGames();
    }
    const unplayable = view === 'game' && this.slow && 'This game has not taken the pads yet. Back opens the menu.';
    standingToast(status === 'reconnecting' ? 'Looking for the box…' : unplayable || '');
  }

  /** Once a launch, and in passing, since many games that work throw harmless errors. */
  tellOfFault() {
    if (!this.stage.faulty) this.toldOfFault = false;
    else if (this.view === 'game' && !this.toldOfFault) {
      this.toldOfFault = true;
      toast('This game hit an error while loading. Back opens the menu.', FAULT_MS);
    }
  }

  /**
   * @param {Party} party
   * @returns {Screen['view']}
   */
  viewOf({ game, menu }) {
    if (!game) return 'shelf';
    if (menu) return 'menu';
    // A native game has no frame: its own window covers the splash.
    const { greeted, loaded } = this.stage;
    return greeted && (loaded || game.running || this.slow) ? 'game' : 'loading';
  }

  /** @param {Party} party */
  timeStart({ game, launch }) {
    const awaited = game && !game.running ? game.id + (launch ? launch.tag : '') : null;
    if (awaited === this.awaited) return;
    this.awaited = awaited;
    this.slow = false;
    clearTimeout(this.slowTimer);
    if (awaited === null) return;
    this.slowTimer = setTimeout(() => {
      this.slow = true;
      this.draw();
    }, SLOW_MS);
  }

  /**
   * @param {NonNullable<Party['game']>} game
   * @param {Party} party
   */
  drawSplash({ id, title, running }, { launch }) {
    const known = (this.games || []).find((game) => game.id === id);
    const elsewhere = running && launch && launch.native;
    byId('splash-cover').hidden = !known;
    if (known) setImage('splash-cover', known.cover);
    byId('splash-title').textContent = title;
    byId('splash-text').textContent = elsewhere
      ? 'Playing in a window of its own. Back opens the menu.'
      : this.slow ? 'This is taking a while. Back opens the menu.' : 'Starting…';
    byId('splash').classList.toggle('idle', Boolean(elsewhere));
  }

  /** The party has gone to another screen, so its game must stop here. */
  end() {
    this.view = 'start';
    this.stage.clear();
    standingToast('');
  }
}
