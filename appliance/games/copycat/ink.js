/**
 * A drawing is a flat list of dots, three numbers each: x and y from 0 to SIDE, then the pen.
 * The pen is an index into PENS for a dot that starts a stroke, and ONWARD for one that continues it.
 */
export const SIDE = 255;
export const ONWARD = -1;
export const PENS = [
  { name: 'Black', color: '#221d3d' },
  { name: 'Red', color: '#e5384f' },
  { name: 'Yellow', color: '#f5a800' },
  { name: 'Green', color: '#1ba566' },
  { name: 'Blue', color: '#2673ec' },
];
/** More than a finger can make in a round, at 120 dots a second. */
export const MOST_NUMBERS = 3 * 6000;
/** Keeps a message well under the protocol's 8 KB. */
export const NUMBERS_A_MESSAGE = 3 * 400;

/** @param {unknown} dots @returns {dots is number[]} */
export function isInk(dots) {
  const fits = (/** @type {number} */ value, /** @type {number} */ i) =>
    Number.isInteger(value) && (i % 3 === 2 ? value >= ONWARD && value < PENS.length : value >= 0 && value <= SIDE);
  return Array.isArray(dots) && dots.length % 3 === 0 && dots.every(fits);
}

/** A square canvas that keeps up with a drawing by painting only its new dots. */
export class Paper {
  /** @param {number} pixels */
  constructor(pixels) {
    this.canvas = Object.assign(document.createElement('canvas'), { width: pixels, height: pixels });
    this.ctx = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    this.ctx.scale(pixels / SIDE, pixels / SIDE);
    this.ctx.lineCap = this.ctx.lineJoin = 'round';
    this.ctx.lineWidth = 7;
    /** @type {number[]} */
    this.dots = [];
    this.painted = 0;
  }

  /** A different list than last time starts the picture again. @param {number[]} dots */
  show(dots) {
    const { ctx } = this;
    if (dots !== this.dots) {
      ctx.clearRect(0, 0, SIDE, SIDE);
      this.dots = dots;
      this.painted = 0;
    }
    for (let i = this.painted; i < dots.length; i += 3) {
      const onward = dots[i + 2] === ONWARD;
      const from = onward && i ? i - 3 : i;
      if (!onward) ctx.strokeStyle = PENS[dots[i + 2]].color;
      ctx.beginPath();
      ctx.moveTo(dots[from], dots[from + 1]);
      ctx.lineTo(dots[i] + 0.01, dots[i + 1]);
      ctx.stroke();
    }
    this.painted = dots.length;
  }
}
