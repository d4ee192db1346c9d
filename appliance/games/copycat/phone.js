/** The page on each phone: the secret, the sketch pad and the ballot. */
import { join } from '/joinstick/client.js';
import { avatar, nameTag } from '/joinstick/kit/badges.js';
import { el, fill, setText } from '/joinstick/kit/dom.js';
import { MOST_NUMBERS, NUMBERS_A_MESSAGE, ONWARD, PENS, Paper, SIDE } from './ink.js';

const SEND_EVERY_MS = 70;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {HTMLElement} button @param {boolean} on */
const light = (button, on) => button.setAttribute('aria-pressed', String(on));

class Easel {
  /** @param {import('../../web/sdk/client.js').Pad} pad */
  constructor(pad) {
    this.pad = pad;
    this.paper = new Paper(765);
    /** @type {number[]} */
    this.dots = [];
    this.sent = 0;
    this.pen = 0;
    /** The one finger that draws; a palm or a second finger is ignored. @type {number | null} */
    this.finger = null;
    const { canvas } = this.paper;
    canvas.onpointerdown = (event) => {
      if (this.finger !== null) return;
      canvas.setPointerCapture((this.finger = event.pointerId));
      this.mark(event, this.pen);
    };
    canvas.onpointermove = (event) => event.pointerId === this.finger && this.mark(event, ONWARD);
    canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => {
      if (pointerId === this.finger) this.finger = null;
    };
    const pens = PENS.map(({ name, color }, pen) => {
      const button = el('button');
      button.style.background = color;
      button.setAttribute('aria-label', name);
      light(button, pen === this.pen);
      button.onclick = () => {
        this.pen = pen;
        for (const other of pens) light(other, other === button);
      };
      return button;
    });
    find('#pens').append(...pens);
    find('#easel').append(canvas);
    find('#clear').onclick = () => {
      this.load([]);
      pad.send({ clear: true });
    };
    setInterval(() => this.flush(), SEND_EVERY_MS);
  }

  /** @param {PointerEvent} event @param {number} pen */
  mark({ clientX, clientY }, pen) {
    const { dots } = this;
    const box = this.paper.canvas.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top].map((offset) =>
      Math.max(0, Math.min(SIDE, Math.round((offset / box.width) * SIDE))),
    );
    const tooClose = pen === ONWARD && Math.hypot(x - dots[dots.length - 3], y - dots[dots.length - 2]) < 2;
    if (tooClose || dots.length >= MOST_NUMBERS) return;
    dots.push(x, y, pen);
    this.paper.show(dots);
  }

  flush() {
    const ink = this.dots.slice(this.sent, this.sent + NUMBERS_A_MESSAGE);
    this.sent += ink.length;
    if (ink.length) this.pad.send({ ink });
  }

  /** Shows dots that the TV has already. @param {number[]} dots */
  load(dots) {
    this.dots = dots;
    this.sent = dots.length;
    this.finger = null;
    this.paper.show(dots);
  }
}

join().then((pad) => {
  const easel = new Easel(pad);

  /** @param {(Node | string)[]} label @param {object} message @param {boolean} chosen */
  function choice(label, message, chosen) {
    const button = el('button', ...label);
    light(button, chosen);
    button.onclick = () => pad.send(message);
    return button;
  }

  /** @param {import('./phones.js').Page} page */
  function show({ show, title, text = '', done = false, suspects = [], choices = [], chosen }) {
    if (show !== 'draw') easel.load([]);
    document.body.dataset.show = show;
    setText(find('h1'), title);
    setText(find('header p'), text);
    setText(find('#done'), done ? 'Not yet!' : 'Done');
    find('#done').onclick = () => {
      easel.flush();
      pad.send({ done: !done });
    };
    fill(
      find('#choices'),
      ...suspects.map((suspect) => choice([avatar(suspect), nameTag(suspect)], { vote: suspect.id }, suspect.id === chosen)),
      ...choices.map((word) => choice([word], { guess: word }, false)),
    );
  }

  find('#ready').onclick = () => {
    pad.setInput({ buttons: { a: true } });
    pad.setInput({});
  };
  pad.on('message', (message) => {
    if (message.who) pad.send({ hello: true });
    if (message.page) show(message.page);
    if (message.clear) easel.load([]);
    if (message.ink) easel.load(easel.dots.concat(message.ink));
  });
  pad.send({ hello: true });
});
