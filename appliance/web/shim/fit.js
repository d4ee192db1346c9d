// A page made for a desk may be a stamp in the TV's corner, or too tall for it. The launcher scales the
// whole frame, which leaves the game's own coordinates as they were.

import { isShown, largestCanvas } from './targets.js';

const shim = window.joinstickShim;

const LOOK_EVERY_MS = 700;
const LEAST = 0.5;
const MOST = 4;
const DESK_HEIGHT = 1080; // a long page is shrunk until it shows as much as on a desk
const MARGIN = 16;
const MAX_ELEMENTS = 3000;
const STORED = 'joinstick:zoom'; // the launcher keeps the zoom when the game reloads itself

/** Everything that shows, in the page's coordinates. */
function contentBox() {
  const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  const text = document.createRange();
  for (const element of Array.from(document.body.querySelectorAll('*')).slice(0, MAX_ELEMENTS)) {
    if (!isShown(element)) continue;
    const style = getComputedStyle(element);
    const isPainted = style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none';
    const isSolid = isPainted || element.matches('canvas, img, svg, video, iframe, button, input');
    if (!isSolid && element.firstElementChild) continue;
    text.selectNodeContents(element);
    const { left, top, right, bottom, width, height } = (isSolid ? element : text).getBoundingClientRect();
    if (!width || !height || style.visibility === 'hidden' || right + scrollX < 0 || bottom + scrollY < 0) continue;
    Object.assign(box, {
      left: Math.min(box.left, left + scrollX),
      top: Math.min(box.top, top + scrollY),
      right: Math.max(box.right, right + scrollX),
      bottom: Math.max(box.bottom, bottom + scrollY),
    });
  }
  return box;
}

/** How much larger the page could be drawn, or must be drawn smaller. @param {Element | undefined} canvas */
function room(canvas) {
  const { left, top, right, bottom } = contentBox();
  if (!right) return 1;
  // Space on both sides comes of centring, and gives way.
  /** @type {(start: number, end: number, whole: number) => number} */
  const needed = (start, end, whole) => (Math.abs(start - (whole - end)) < whole / 10 ? end - start : end) + MARGIN;
  const forAll = Math.min(innerWidth / needed(left, right, innerWidth), innerHeight / needed(top, bottom, innerHeight));
  if (forAll >= 1) return forAll;
  // Instructions below a canvas may stay out of sight, and a page that cannot scroll overflows on purpose.
  if (canvas) {
    const { width, height } = canvas.getBoundingClientRect();
    return Math.min(1, innerWidth / width, innerHeight / height);
  }
  return document.documentElement.scrollHeight > innerHeight ? Math.max(forAll, Math.min(1, innerHeight / DESK_HEIGHT)) : 1;
}

const wait = () => new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));

/** Looks again whenever the canvas changes its size, as many do once they have loaded. */
export async function fitToScreen() {
  let zoom = Number(sessionStorage.getItem(`${STORED}:${shim.tag}`)) || 1;
  /** @param {number} next */
  const setZoom = (next) => {
    zoom = Math.max(LEAST, Math.min(next, MOST));
    sessionStorage.setItem(`${STORED}:${shim.tag}`, String(zoom));
    shim.tell({ joinstick: 'zoom', zoom });
    return wait();
  };
  const look = () => {
    const canvas = largestCanvas();
    const { scrollWidth, scrollHeight } = document.documentElement;
    return String([canvas && [canvas.clientWidth, canvas.clientHeight], scrollWidth - innerWidth, scrollHeight - innerHeight]);
  };
  for (let seen = ''; ; await wait()) {
    if (seen === look() || !document.body) continue;
    const [before, factor] = [zoom, room(largestCanvas())];
    if (factor > 1.15 || factor < 0.97) {
      await setZoom(zoom * factor);
      // A page that follows the window's size gains nothing by it.
      if (Math.abs(Math.log(room(largestCanvas()))) > Math.abs(Math.log(factor)) * 0.9) await setZoom(before);
    }
    const canvas = largestCanvas();
    if (canvas) canvas.scrollIntoView({ block: 'nearest' });
    seen = look();
  }
}
