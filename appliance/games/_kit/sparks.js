/** Particles, rings and floating words. Only for show: the rules never see them. */
import { FONT, INK, sprite, stamp } from './stage.js';

const MOST_BITS = 140;

export class Sparks {
  constructor() {
    /** @type {{x: number, y: number, vx: number, vy: number, life: number, color: string}[]} */
    this.bits = [];
    /** @type {{x: number, y: number, radius: number, life: number, color: string}[]} */
    this.rings = [];
    /** @type {{x: number, y: number, life: number, image: import('./stage.js').Sprite}[]} */
    this.words = [];
  }

  /** @param {number} x @param {number} y @param {string} color @param {number} count */
  burst(x, y, color, count, speed = 260) {
    for (let i = 0; i < count && this.bits.length < MOST_BITS; i++) {
      const angle = Math.random() * 2 * Math.PI;
      const pace = speed * (0.35 + Math.random());
      const life = 0.3 + Math.random() * 0.35;
      this.bits.push({ x, y, vx: Math.cos(angle) * pace, vy: Math.sin(angle) * pace, life, color });
    }
  }

  /** @param {number} x @param {number} y @param {string} color @param {number} radius */
  ring(x, y, color, radius) {
    this.rings.push({ x, y, color, radius, life: 1 });
  }

  /** @param {number} x @param {number} y @param {string} text @param {string} color */
  say(x, y, text, color, size = 36) {
    const image = sprite(size * (text.length * 0.8 + 0.6), size * 1.5, (ctx) => {
      ctx.font = `900 ${size}px ${FONT}`;
      ctx.textAlign = 'center';
      ctx.textBaseline = 'middle';
      ctx.lineWidth = size / 4;
      ctx.strokeStyle = INK;
      ctx.strokeText(text, 0, 0);
      ctx.fillStyle = color;
      ctx.fillText(text, 0, 0);
    });
    this.words.push({ x, y: Math.max(y, 70), life: 1, image });
  }

  /** @param {CanvasRenderingContext2D} ctx @param {number} dt */
  draw(ctx, dt) {
    const drag = Math.exp(-3 * dt);
    for (const bit of this.bits) {
      bit.x += (bit.vx *= drag) * dt;
      bit.y += (bit.vy *= drag) * dt;
      const size = Math.min(10, bit.life * 30);
      ctx.fillStyle = bit.color;
      ctx.fillRect(bit.x - size / 2, bit.y - size / 2, size, size);
      bit.life -= dt;
    }
    for (const ring of this.rings) {
      ctx.strokeStyle = ring.color;
      ctx.lineWidth = 12 * ring.life;
      ctx.beginPath();
      ctx.arc(ring.x, ring.y, ring.radius * (1 - 0.9 * ring.life ** 2), 0, 2 * Math.PI);
      ctx.stroke();
      ring.life -= 2.2 * dt;
    }
    for (const word of this.words) {
      const age = 1 - word.life;
      stamp(ctx, word.image, word.x, word.y - 45 * age, Math.min(1, 0.5 + age * 8, word.life * 6));
      word.life -= 0.9 * dt;
    }
    this.bits = this.bits.filter(({ life }) => life > 0);
    this.rings = this.rings.filter(({ life }) => life > 0);
    this.words = this.words.filter(({ life }) => life > 0);
  }
}
