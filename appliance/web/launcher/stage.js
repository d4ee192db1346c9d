// The frame that a game runs in.
import { byId, element, fill } from './dom.js';
import { watchdog } from './watchdog.js';

/** @typedef {import('./types.js').Party} Party */

const NO_PAGE_MS = 45000; // nothing at all has arrived
const NO_SHIM_MS = 5000; // something has loaded, but it is the browser's error page
const MIN_ZOOM = 0.4;
const MAX_ZOOM = 4;

export class Stage {
  /** @param {{changed: () => void, menu: () => void, fail: (reason: string) => void}} events */
  constructor(events) {
    this.events = events;
    /** @type {HTMLIFrameElement | null} */
    this.frame = null;
    this.gameId = '';
    this.tag = '';
    this.remaps = 0;
    this.greeted = false;
    this.loaded = false;
    this.faulty = false; // a script threw while the page was loading
    this.paused = false;
    this.deadline = 0;
    window.addEventListener('message', ({ source, data }) => {
      if (this.frame && source === this.frame.contentWindow && data) this.hear(data);
    });
    // A click on the launcher's own banner must not leave the game without its keys.
    window.addEventListener('click', () => this.focus());
  }

  /** @param {Party} party */
  follow({ game, launch, menu }) {
    // After a restart of the server the launch is missing for a moment, and the game plays on.
    if (!game || game.id !== this.gameId || (launch && launch.tag !== this.tag)) this.clear();
    if (game && launch && !launch.native && !this.frame) this.load(game, launch);
    if (launch && launch.remaps !== this.remaps) {
      this.remaps = launch.remaps;
      this.tell('controls');
    }
    if (this.paused === Boolean(menu)) return;
    this.paused = Boolean(menu);
    this.sendPause();
    this.focus();
  }

  clear() {
    clearTimeout(this.deadline);
    if (!this.frame) return;
    fill(byId('stage'));
    this.frame = null;
    this.greeted = this.loaded = this.faulty = false;
    window.focus();
  }

  /**
   * @param {NonNullable<Party['game']>} game
   * @param {NonNullable<Party['launch']>} launch
   */
  load(game, { tag, port, path }) {
    const origin = port === null ? location.origin : `${location.protocol}//${location.hostname}:${port}`;
    this.gameId = game.id;
    this.tag = tag;
    this.frame = /** @type {HTMLIFrameElement} */ (element('iframe', {
      id: 'game',
      title: game.title,
      name: `joinstick:${JSON.stringify({ tag })}`,
      allow: 'autoplay; fullscreen; gamepad; cross-origin-isolated',
      sandbox: 'allow-scripts allow-same-origin allow-forms allow-pointer-lock',
      src: origin + path,
    }));
    const reason = `${game.title} did not load from ${origin}. A firewall may be blocking that port.`;
    /** @param {number} ms */
    const giveUpIn = (ms) => {
      clearTimeout(this.deadline);
      this.deadline = setTimeout(this.events.fail, ms, reason);
    };
    giveUpIn(NO_PAGE_MS);
    this.frame.onload = () => {
      this.loaded = true;
      if (!this.greeted) giveUpIn(NO_SHIM_MS);
      this.events.changed();
      this.focus();
    };
    const ownProcess = window.isSecureContext && port !== null;
    fill(byId('stage'), this.frame, ...(ownProcess ? [] : [watchdog(game.id)]));
  }

  /** @param {{joinstick?: unknown, zoom?: unknown}} message */
  hear({ joinstick: word, zoom }) {
    if (word === 'zoom') this.zoom(Math.min(Math.max(Number(zoom) || 1, MIN_ZOOM), MAX_ZOOM));
    if (word === 'menu') this.events.menu();
    if (word === 'fault' && !this.faulty) {
      this.faulty = true;
      this.events.changed();
    }
    if (word !== 'ready') return;
    this.greeted = true;
    clearTimeout(this.deadline);
    this.sendPause();
    this.focus();
    this.events.changed();
  }

  /**
   * Makes a small game fill the screen, or a tall one fit it.
   * @param {number} factor
   */
  zoom(factor) {
    const size = `${100 / factor}%`;
    if (this.frame) Object.assign(this.frame.style, { width: size, height: size, transform: `scale(${factor})` });
  }

  sendPause() {
    this.tell(this.paused ? 'pause' : 'resume');
  }

  /** @param {'pause' | 'resume' | 'controls'} order */
  tell(order) {
    const game = this.frame && this.frame.contentWindow;
    if (game) game.postMessage({ joinstick: order }, '*');
  }

  /** Gives the keyboard to the game, or to the menu while that is open. */
  focus() {
    if (!this.frame) return;
    if (!this.paused) return this.frame.focus();
    this.frame.blur();
    window.focus();
  }
}
