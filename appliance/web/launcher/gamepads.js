// Gamepads on the computer that shows the launcher join its party with a press, like phones.
import { join } from '../sdk/client.js';
import { DIRECTIONS, assign, isBack, read, steering, toInput } from './gamepad-input.js';
import { thisBrowser } from './storage.js';

/** @typedef {import('../sdk/client.js').Pad} Pad */

const POLL_MS = 8;
const RETRY_MS = 5000; // the server shuts out whoever keeps asking for a seat in a locked party
const POINTER_SPEED = 4; // of a phone's CSS pixels each poll, with the stick at its end
const GREETING_MS = 150;

/** Each gamepad is a device of its own, also after a reload. @param {string} identity */
function tokenOf(identity) {
  const key = `joinstick:gamepad:${identity}`;
  const token = thisBrowser.getItem(key) || Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => (2 ** 32 + n).toString(16)).join('');
  thisBrowser.setItem(key, token);
  return token;
}

class Player {
  /** @param {string} code @param {string} identity @param {Gamepad} gamepad */
  constructor(code, identity, gamepad) {
    this.code = code;
    this.identity = identity;
    this.gamepad = gamepad;
    /** @type {Pad | null} */
    this.pad = null;
    this.retryAt = 0;
    this.plugged = true;
    this.back = this.touching = false;
    /** @type {Pad['view']} */
    this.view = null;
    /** @type {string[]} */
    this.hidden = [];
  }

  /** @param {Gamepad} gamepad */
  update(gamepad) {
    this.gamepad = gamepad;
    if (this.pad && this.pad.status !== 'closed') this.send(this.pad);
    else if (performance.now() >= this.retryAt && read(gamepad).buttons.size) this.join();
  }

  async join() {
    this.retryAt = Infinity;
    const token = tokenOf(this.identity);
    try {
      const pad = await join({ room: this.code, storage: { getItem: () => token, setItem() {} } });
      this.pad = pad;
      this.view = null;
      if (!this.plugged) return this.unplug();
      pad.on('pad', (_, { vibrate }) => vibrate !== undefined && this.rumble(vibrate));
      this.rumble(GREETING_MS);
    } catch {
      // The party is full or locked, and its screen says so.
    }
    this.retryAt = performance.now() + RETRY_MS;
  }

  /** @param {Pad} pad */
  send(pad) {
    const held = read(this.gamepad);
    if (pad.view !== this.view) {
      // The press that joined, or chose Resume, must not also be a jump under another id.
      this.view = pad.view;
      this.hidden = Array.from(held.buttons).filter((button) => !DIRECTIONS.includes(button));
    }
    this.hidden = this.hidden.filter((button) => held.buttons.delete(button));
    const sources = assign(pad.layout);
    pad.setInput(toInput(held, pad.layout, sources, pad.state.disabled));
    if (isBack(held, sources) !== this.back) pad.back((this.back = !this.back));
    if (pad.layout.stick !== 'touchpad') return;
    const [x, y] = steering(held, pad.layout, sources);
    const touching = held.buttons.has('a');
    if (x || y || touching !== this.touching) pad.pointer(x * POINTER_SPEED, y * POINTER_SPEED, touching);
    this.touching = touching;
  }

  /** @param {number} duration */
  rumble(duration) {
    const motors = this.gamepad.vibrationActuator;
    if (motors) motors.playEffect('dual-rumble', { duration, strongMagnitude: 0.6, weakMagnitude: 0.6 }).catch(() => {});
  }

  unplug() {
    this.plugged = false;
    if (this.pad) this.pad.leave({ keepSeat: true });
  }
}

/** @param {string} code */
export async function joinGamepads(code) {
  if (!navigator.getGamepads) return;
  /** @type {Map<number, Player>} by the browser's index */
  const players = new Map();
  let timer = 0;

  /** Browsers tell no serial numbers, so a pad takes the first place that is empty among its model's. @param {Gamepad} gamepad */
  function identityOf({ id }) {
    const taken = Array.from(players.values(), (player) => player.identity);
    let number = 0;
    while (taken.includes(`${number} ${id}`)) number++;
    return `${number} ${id}`;
  }

  function poll() {
    const gamepads = navigator.getGamepads();
    players.forEach((player, index) => {
      const gamepad = gamepads[index];
      if (gamepad && gamepad.id === player.gamepad.id) return;
      player.unplug();
      players.delete(index);
    });
    for (const gamepad of Array.from(gamepads)) {
      if (!gamepad) continue;
      const player = players.get(gamepad.index) || new Player(code, identityOf(gamepad), gamepad);
      players.set(gamepad.index, player);
      player.update(gamepad);
    }
    clearTimeout(timer);
    if (players.size) timer = setTimeout(poll, POLL_MS);
  }

  const serverHasThem = await fetch('/api/usb-pads').then((response) => response.json(), () => false);
  if (serverHasThem) return;
  window.addEventListener('gamepadconnected', poll);
  poll();
}
