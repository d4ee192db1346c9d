// Drawing a face: 48×48 pixels over the head, which takes its colour from the profile's skin.

import { el } from './phone.js';
import { action, openSheet } from './sheet.js';

/** @import { Art, Pad } from '../sdk/client.js' */

const SIZE = 48;
const ZOOM = 10;
const MAX_COLORS = 15;
const INKS = ['#12102a', '#ffffff', '#6b4226', '#ff5d5d', '#ff9440', '#ffc93c', '#3ddc97', '#4da3ff', '#b983ff', '#ff7ac6'];
const ERASER = '';

/** @param {Art} art @returns {string[]} a colour for each pixel */
const unpack = ({ palette, pixels }) => Array.from(pixels, (digit) => palette[parseInt(digit, 16) - 1] || ERASER);

/** @param {string[]} colors */
const paletteOf = (colors) => Array.from(new Set(colors)).filter(Boolean);

/** @param {string[]} colors @returns {Art} */
function pack(colors) {
  const palette = paletteOf(colors);
  return { palette, pixels: colors.map((color) => (palette.indexOf(color) + 1).toString(16)).join('') };
}

/** @param {Pad} pad @param {() => void} back */
export function openFaceEditor(pad, back) {
  if (!pad.profile) return;
  const { player, art } = pad.profile;
  const sheet = openSheet(pad, 'Draw your face', { typing: true });
  const canvas = el('canvas', { width: SIZE * ZOOM, height: SIZE * ZOOM, 'aria-label': 'Your face' });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  let colors = unpack(art);
  /** @type {string[][]} */
  const undo = [];
  let ink = INKS[0];
  let brush = 2;
  /** @type {{ id: number, x: number, y: number } | null} */
  let pen = null;

  function draw() {
    context.fillStyle = player.color;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = player.skin;
    context.beginPath();
    context.arc(24 * ZOOM, 28 * ZOOM, 12 * ZOOM, 0, 2 * Math.PI);
    context.fill();
    colors.forEach((color, at) => {
      if (!color) return;
      context.fillStyle = color;
      context.fillRect((at % SIZE) * ZOOM, Math.floor(at / SIZE) * ZOOM, ZOOM, ZOOM);
    });
  }

  /** @param {string[]} next */
  function save(next) {
    colors = next;
    draw();
    pad.editProfile({ art: pack(colors) });
  }

  /** @param {PointerEvent} event */
  function stroke(event) {
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * SIZE - brush / 2;
    const y = ((event.clientY - box.top) / box.height) * SIZE - brush / 2;
    const from = pen || { x, y };
    const steps = Math.ceil(Math.hypot(x - from.x, y - from.y)) || 1;
    for (let step = 0; step <= steps; step++) {
      for (let dot = 0; dot < brush * brush; dot++) {
        const column = Math.round(from.x + ((x - from.x) * step) / steps) + (dot % brush);
        const row = Math.round(from.y + ((y - from.y) * step) / steps) + Math.floor(dot / brush);
        if (column >= 0 && column < SIZE && row >= 0 && row < SIZE) colors[row * SIZE + column] = ink;
      }
    }
    pen = { id: event.pointerId, x, y };
    draw();
  }

  const note = el('small', { role: 'alert' });
  canvas.onpointerdown = (event) => {
    const full = paletteOf([...colors, ink]).length > MAX_COLORS;
    note.textContent = full ? `A face holds ${MAX_COLORS} colours. Erase one first.` : '';
    if (pen || full) return;
    canvas.setPointerCapture(event.pointerId);
    undo.push(colors.slice());
    stroke(event);
  };
  canvas.onpointermove = (event) => pen && pen.id === event.pointerId && stroke(event);
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pen || pen.id !== event.pointerId) return;
    pen = null;
    save(colors);
  };

  const inks = [...INKS, ERASER].map((color) => {
    const button = el('button', { className: 'swatch', value: color, 'aria-label': color || 'Eraser', onclick: () => choose(color) }, !color && '⌫');
    button.style.background = color;
    return button;
  });
  /** @param {string} color */
  function choose(color) {
    ink = color;
    for (const button of inks) button.setAttribute('aria-pressed', String(button.value === ink));
  }
  const width = action('Medium pen', () => {
    brush = brush === 4 ? 1 : brush * 2;
    width.textContent = `${brush === 1 ? 'Thin' : brush === 2 ? 'Medium' : 'Thick'} pen`;
  });
  const clear = () => {
    undo.push(colors);
    save(colors.map(() => ERASER));
  };

  sheet.dismiss.onclick = back;
  sheet.body.classList.add('drawing');
  const tools = el('div', { className: 'actions' }, width, action('Undo', () => save(undo.pop() || colors)), action('Clear', clear));
  sheet.body.append(canvas, el('div', {}, el('div', { className: 'swatches' }, ...inks), tools, note));
  choose(ink);
  draw();
}
