/** Shows what each seat's pad is sending, and how long a message takes to get there and back. */
import { avatar, looks, nameTag } from '/joinstick/kit/badges.js';
import { changes, el, fill, picture, setText } from '/joinstick/kit/dom.js';
import { everyFrame, openRoom, readPads } from '/joinstick/kit/run.js';
import { Stage } from '/joinstick/kit/stage.js';

const BUTTONS = ['a', 'b', 'x', 'y', 'lb', 'rb'].map((id) => ({ id, label: id.toUpperCase() }));
/** A diamond is filled bottom, left, right, top, and a gamepad has X on the left. */
const ON_THE_PAD = [0, 2, 1, 3, 4, 5].map((i) => BUTTONS[i]);
/** A tap shorter than a frame stays lit for this many seconds. */
const GLOW = 0.12;
const ECHO_EVERY_MS = 500;

class Card {
  constructor() {
    this.who = el('div.who');
    this.delay = el('b.delay');
    this.knobs = [el('i'), el('i')];
    this.lamps = BUTTONS.map(({ label }) => el('span', label));
    this.glow = BUTTONS.map(() => 0);
    const sticks = this.knobs.map((knob) => el('div.stick', knob));
    this.root = el('div.card', this.who, el('div.controls', ...sticks, el('div.lamps', ...this.lamps)), this.delay);
    this.changed = changes();
  }

  /** @param {ReturnType<typeof readPads>[number] | undefined} person @param {number} slot @param {number} dt */
  draw(person, slot, dt) {
    const player = person && { ...person, mark: person.seat - 1, team: null, bot: false };
    if (this.changed(player && looks(player))) {
      this.root.classList.toggle('empty', !player);
      fill(this.who, ...(player ? [avatar(player), nameTag(player)] : [`Seat ${slot}`]));
      setText(this.delay, '');
    }
    if (!person) return;
    const { x, y, rx = 0, ry = 0, buttons, pressed } = person.input;
    this.knobs[0].style.transform = `translate(${x * 22}px, ${y * 22}px)`;
    this.knobs[1].style.transform = `translate(${rx * 22}px, ${ry * 22}px)`;
    BUTTONS.forEach(({ id }, i) => {
      this.glow[i] = pressed[id] ? GLOW : this.glow[i] - dt;
      this.lamps[i].classList.toggle('on', buttons[id] || this.glow[i] > 0);
    });
  }

  /** @param {number} ms */
  showDelay(ms) {
    const grade = ms < 50 ? 'good' : ms < 120 ? 'fair' : 'slow';
    this.delay.dataset.grade = grade;
    setText(this.delay, `${Math.round(ms)} ms · ${grade}`);
  }
}

export const running = openRoom({ stick: 'dual', arrangement: 'diamond', buttons: ON_THE_PAD }).then((room) => {
  const cards = Array.from({ length: room.slots }, () => new Card());
  const help = el('p', 'Move the sticks and press the buttons. A makes an Android phone buzz.');
  const header = el('header', el('div', el('h1', 'Wi-Fi and Pad Test'), help), el('b', room.code), picture(room.qr()));
  new Stage().root.append(header, el('main', ...cards.map((card) => card.root)));
  room.on('message', ({ slot, data }) => {
    if (data && data.joinstick === 'echo') cards[slot - 1].showDelay(performance.now() - data.n);
  });
  setInterval(() => room.broadcast({ joinstick: 'echo', n: performance.now() }), ECHO_EVERY_MS);
  everyFrame((dt) => {
    const present = readPads(room);
    cards.forEach((card, i) => card.draw(present.find(({ slot }) => slot === i + 1), i + 1, dt));
    for (const { slot, input } of present) if (input.pressed.a) room.pad(slot, { vibrate: 100 });
  });
  return { room };
});
