// One phone's input, as keys, clicks and a gamepad.

import { VirtualGamepad } from './gamepad.js';
import { keyboard } from './keyboard.js';
import { CLICK } from './keys.js';
import { DIRECTIONS, layoutOf, withButtonsOf } from './layout.js';
import { pointer } from './pointer.js';

/** @import { Room, RoomEvents } from '../sdk/host.js' */

const { real } = window.joinstickShim;

const PUSHED = 0.4;
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 40;

export class Seat {
  /** @param {Room} room @param {number} slot @param {KeyMap} map @param {boolean} isGamepad */
  constructor(room, slot, map, isGamepad) {
    this.room = room;
    this.slot = slot;
    this.own = map;
    this.map = map;
    this.gamepad = isGamepad ? new VirtualGamepad(slot - 1, (vibrate) => room.pad(slot, { vibrate })) : null;
    /** @type {Set<string>} */
    this.down = new Set();
    /** @type {string[]} buttons that were down before the game could see them go down */
    this.stale = [];
    /** @type {Seat[]} empty seats whose keys this one presses too */
    this.borrowed = [];
    this.repeatTimer = 0;
  }

  /** @param {boolean} connected */
  plug(connected) {
    if (!connected) this.release();
    if (this.gamepad) this.gamepad.plug(connected);
  }

  /** @param {Seat[]} others */
  borrow(others) {
    if (others.length === this.borrowed.length) return;
    const { down } = this;
    const map = withButtonsOf([this.own, ...others.map((seat) => seat.own)]);
    this.hold(new Set([...down].filter((id) => !DIRECTIONS.includes(id) && id in map.keys)));
    this.borrowed = others;
    this.map = map;
    this.hold(down);
    this.showLayout();
  }

  showLayout() {
    this.room.setLayout(layoutOf(this.gamepad ? 'gamepad' : 'keyboard', this.map), this.slot);
  }

  /** @param {RoomEvents['input']} input */
  update(input) {
    const buttons = Object.keys(input.buttons).filter((id) => input.buttons[id]);
    this.stale = buttons.filter((id) => !this.down.has(id) && (input.held || this.stale.includes(id)));
    const pushed = { up: -input.y, down: input.y, left: -input.x, right: input.x, lt: input.lt, rt: input.rt };
    this.hold(new Set([
      ...Object.entries(pushed).filter(([, far]) => far >= PUSHED).map(([id]) => id),
      ...buttons.filter((id) => !this.stale.includes(id)),
    ]));
    if (this.gamepad) this.gamepad.update(new Set([...this.down].filter((id) => !this.codes(id).length)), input);
    else if (this.map.second_stick) pointer.glide(input.rx, input.ry);
  }

  release() {
    this.hold(new Set());
    pointer.set(`${this.slot}`, false);
    if (this.gamepad) this.gamepad.releaseAll();
    else if (this.map.second_stick) pointer.glide(0, 0);
  }

  /** @param {string} id */
  codes(id) {
    const lenders = DIRECTIONS.includes(id) ? this.borrowed : [];
    return (this.map.keys[id] || []).concat(...lenders.map((seat) => seat.map.keys[id] || []));
  }

  /** @param {Set<string>} next */
  hold(next) {
    const before = this.down;
    this.down = next;
    // Releases first: many games stop at any direction's keyup.
    for (const id of before) if (!next.has(id)) this.send(id, false);
    for (const id of next) if (!before.has(id)) this.send(id, true);
  }

  /** @param {string} id @param {boolean} down */
  send(id, down) {
    const holder = `${this.slot} ${id}`;
    for (const code of this.codes(id)) {
      if (code !== CLICK) {
        keyboard.set(code, holder, down);
        continue;
      }
      const { room } = this;
      if (down) pointer.aim(Array.from({ length: room.slots }).filter((_, n) => room.connected(n + 1)).length);
      pointer.set(holder, down);
    }
    if (DIRECTIONS.includes(id)) this.repeatIn(REPEAT_AFTER_MS);
  }

  /** Games that step once a keydown need repeats. Only directions get them: a repeated Pause would flicker.
   * @param {number} ms */
  repeatIn(ms) {
    real.clearTimeout(this.repeatTimer);
    const codes = DIRECTIONS.filter((id) => this.down.has(id)).map((id) => this.codes(id));
    if (!codes.some((some) => some.length)) return;
    this.repeatTimer = real.setTimeout(() => {
      for (const some of codes) some.forEach(keyboard.repeat);
      this.repeatIn(REPEAT_EVERY_MS);
    }, ms);
  }
}
