/** The screen: 1280×720 units scaled to fit, of which the game's field is the left 1040. */
import { el } from './dom.js';

export const WIDTH = 1040;
export const HEIGHT = 720;
export const FONT = 'system-ui, sans-serif';
export const INK = '#12102a';

const fit = () => Math.min(innerWidth / 1280, innerHeight / HEIGHT);

/** Canvas pixels per unit. It stops at 1080p: a 4K canvas is more than a TV can fill 60 times a second. */
const DENSITY = Math.min(1.5, Math.max(0.5, (fit() || 1) * devicePixelRatio));

/** @param {number} units */
export const snap = (units) => Math.round(units * DENSITY) / DENSITY;

/** A canvas that is drawn on in stage units. @param {number} width @param {number} height */
export function surface(width, height) {
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(width * DENSITY);
  canvas.height = Math.ceil(height * DENSITY);
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  ctx.scale(DENSITY, DENSITY);
  ctx.lineCap = ctx.lineJoin = 'round';
  return ctx;
}

/** @typedef {{canvas: HTMLCanvasElement, width: number, height: number}} Sprite */

/**
 * Paints once, around (0, 0), what is then stamped in every frame.
 * @param {number} width @param {number} height @param {(ctx: CanvasRenderingContext2D) => void} paint
 * @returns {Sprite}
 */
export function sprite(width, height, paint) {
  const ctx = surface(width, height);
  ctx.translate(width / 2, height / 2);
  paint(ctx);
  return { canvas: ctx.canvas, width: ctx.canvas.width / DENSITY, height: ctx.canvas.height / DENSITY };
}

/** @param {CanvasRenderingContext2D} ctx @param {Sprite} image @param {number} x @param {number} y */
export function stamp(ctx, image, x, y, scaleX = 1, scaleY = scaleX) {
  const width = image.width * scaleX;
  const height = image.height * scaleY;
  // On whole pixels an unscaled sprite is a plain copy: sharper, and much cheaper on a screen without a GPU.
  ctx.drawImage(image.canvas, snap(x - width / 2), snap(y - height / 2), width, height);
}

/** @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y @param {number} radius @param {string} color */
export function disc(ctx, x, y, radius, color) {
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

export class Stage {
  constructor() {
    this.field = el('div.field');
    this.root = el('div.stage', el('div.window', this.field));
    this.shaking = 0;
    this.calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
    document.body.append(this.root);
    const resize = () => (this.root.style.transform = `translate(-50%, -50%) scale(${fit()})`);
    addEventListener('resize', resize);
    resize();
  }

  /** Adds a canvas as large as the field, over those before it. */
  layer() {
    const ctx = surface(WIDTH, HEIGHT);
    ctx.canvas.className = 'layer';
    this.field.append(ctx.canvas);
    return ctx;
  }

  /** @param {number} units */
  shake(units) {
    if (!this.calm) this.shaking = Math.max(this.shaking, units);
  }

  /** @param {number} dt */
  draw(dt) {
    if (!this.shaking) return;
    this.shaking = Math.max(0, this.shaking - 45 * dt);
    const jolt = () => (Math.random() * 2 - 1) * this.shaking;
    this.field.style.transform = `translate(${jolt()}px, ${jolt()}px)`;
  }
}
