import { Match } from '/joinstick/kit/match.js';
import { Random } from '/joinstick/kit/random.js';

/** A match, and people whose pads the test works. */
export class Room {
  constructor(rules, people, seed = 1) {
    this.match = new Match(rules, new Random(seed));
    this.present = [];
    for (let slot = 1; slot <= people; slot++) this.join(slot);
  }

  join(slot, id = `p${slot}`, seat = slot) {
    this.present.push({ id, slot, seat, name: id, color: '#ffffff', face: null, input: { x: 0, y: 0, buttons: {}, pressed: {} } });
    this.match.advance(this.present, 0);
  }

  leave(slot) {
    this.present = this.present.filter((person) => person.slot !== slot);
  }

  player(slot) {
    return this.match.players.find((player) => player.slot === slot);
  }

  hold(slot, x, y) {
    Object.assign(this.player(slot).input, { x, y });
  }

  press(slot, button = 'a') {
    this.player(slot).input.pressed[button] = true;
    this.match.advance(this.present, 0);
  }

  wait(seconds) {
    for (let frame = 0; frame < seconds * 60; frame++) this.match.advance(this.present, 1 / 60);
  }

  until(condition) {
    for (let frame = 0; !condition(); frame++) {
      if (frame > 60 * 900) throw new Error(`never happened: ${condition}`);
      this.match.advance(this.present, 1 / 60);
    }
  }

  reach(phase) {
    this.until(() => this.match.phase === phase);
    return this.match.round;
  }

  start() {
    for (const { slot } of this.present) this.press(slot);
    return this.reach('play');
  }
}
