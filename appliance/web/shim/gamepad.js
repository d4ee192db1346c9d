// One seat as a standard gamepad.

import { Switch } from './switch.js';

const shim = window.joinstickShim;

const STANDARD = ['a', 'b', 'x', 'y', 'lb', 'rb', 'lt', 'rt', 'select', 'start', 'ls', 'rs', 'up', 'down', 'left', 'right', 'home'];
const AT_REST = { x: 0, y: 0, rx: 0, ry: 0, lt: 0, rt: 0 };
const MAX_RUMBLE_MS = 2000;
const RUMBLE_GAP_MS = 50; // some games ask again at every frame

export class VirtualGamepad {
  /** @param {number} index @param {(ms: number) => void} vibrate */
  constructor(index, vibrate) {
    this.analog = AT_REST;
    this.switches = new Map(STANDARD.map((id) => [id, new Switch(() => this.publish())]));

    let rumbledAt = -Infinity;
    /** @param {number} strength @param {number} duration */
    const rumble = (strength, duration) => {
      const ms = strength > 0 ? Math.max(0, Math.min(Math.round(duration) || 0, MAX_RUMBLE_MS)) : 0;
      if (shim.real.now() - rumbledAt >= RUMBLE_GAP_MS && (ms || rumbledAt > -Infinity)) {
        rumbledAt = ms ? shim.real.now() : -Infinity;
        vibrate(ms);
      }
      return new Promise((resolve) => setTimeout(resolve, ms, 'complete'));
    };
    /** @type {any} one object for good, as some engines keep it */
    this.pad = {
      id: 'Joinstick (STANDARD GAMEPAD)', index, mapping: 'standard', connected: false, timestamp: 0,
      vibrationActuator: {
        type: 'dual-rumble',
        effects: ['dual-rumble'],
        playEffect: (/** @type {string} */ _type, { duration = 0, strongMagnitude = 0, weakMagnitude = 0 } = {}) =>
          rumble(strongMagnitude + weakMagnitude, duration),
        reset: () => rumble(0, 0),
      },
      hapticActuators: [{ type: 'vibration', pulse: rumble }],
    };
    this.publish();
  }

  /** @param {boolean} connected */
  plug(connected) {
    if (this.pad.connected === connected) return;
    this.pad.connected = connected;
    while (shim.gamepads.length <= this.pad.index) shim.gamepads.push(null);
    shim.gamepads[this.pad.index] = connected ? this.pad : null;
    for (const page of shim.pages) page.announce(this.pad);
  }

  /** @param {Set<string>} down @param {typeof AT_REST} analog */
  update(down, analog = AT_REST) {
    this.analog = analog;
    for (const [id, one] of this.switches) one.set('', down.has(id));
    this.publish();
  }

  releaseAll() {
    this.analog = AT_REST;
    for (const one of this.switches.values()) one.reset();
    this.publish();
  }

  /** New arrays each time, so that a game's copy of the old ones still shows an edge. */
  publish() {
    const { x, y, rx, ry, lt, rt } = this.analog;
    const held = (/** @type {string} */ id) => Number(/** @type {Switch} */ (this.switches.get(id)).down);
    this.pad.axes = [x || held('right') - held('left'), y || held('down') - held('up'), rx, ry];
    this.pad.buttons = STANDARD.map((id) => {
      const value = (id === 'lt' && lt) || (id === 'rt' && rt) || held(id);
      return { pressed: held(id) === 1, touched: value > 0, value };
    });
  }
}
