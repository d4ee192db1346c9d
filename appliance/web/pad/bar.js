// The top bar: who this is, how good the link is, Back and Leave, and short messages under it.

import { BAR, BAR_SIDE } from './geometry.js';
import { byId, el, fill, paint, tick } from './phone.js';

/** @import { Pad } from '../sdk/client.js' */

const HOLD_MS = 800;
const TOAST_MS = 3500;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  fill(byId('toast'), text).hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), TOAST_MS);
}

/** This pad's seat in its party. @param {Pad} pad */
export function mySeat({ party, profile }) {
  return party && profile ? party.seats.find((seat) => seat.player.id === profile.player.id) : undefined;
}

/** @param {Pad} pad */
export function leads(pad) {
  const seat = mySeat(pad);
  return Boolean(seat && pad.party && pad.party.leader === seat.seat);
}

/**
 * Reports both edges of a press, also while other fingers are down, which a click does not.
 * @param {HTMLElement} button @param {(down: boolean) => void} report
 * @returns {(down: boolean) => void} presses or releases it
 */
function onEdges(button, report) {
  /** @param {boolean} down */
  const set = (down) => down !== button.classList.contains('down') && report(button.classList.toggle('down'));
  button.onpointerdown = () => set(true);
  button.onpointerup = button.onpointercancel = button.onpointerleave = button.onblur = button.onkeyup = () => set(false);
  button.onkeydown = ({ key }) => void ((key === 'Enter' || key === ' ') && set(true));
  button.onmousedown = (event) => event.preventDefault(); // or it would keep Space and Enter from the game
  return set;
}

/** @param {HTMLElement} button @param {() => void} leave */
export function holdToLeave(button, leave) {
  let timer = 0;
  onEdges(button, (down) => {
    clearTimeout(timer);
    if (down) timer = setTimeout(leave, HOLD_MS);
    else toast('Hold the button to leave');
  });
}

/** @param {Pad} pad */
export function setUpBar(pad) {
  byId('stage').style.setProperty('--side', `${BAR_SIDE - 6}px`);
  holdToLeave(byId('leave'), pad.leave);
  const back = onEdges(byId('back'), (down) => {
    pad.back(down);
    if (down) tick(10);
  });
  window.addEventListener('keydown', (event) => event.key === 'Escape' && pad.view && !event.repeat && !document.querySelector('.sheet') && back(true));
  window.addEventListener('keyup', (event) => event.key === 'Escape' && back(false));
  window.addEventListener('blur', () => back(false));

  let trips = [0, 0, 0, 0, 0];
  const showLink = () => {
    const typical = trips.slice().sort((a, b) => a - b)[2];
    const bars = pad.status !== 'connected' ? 0 : typical < 60 ? 3 : typical < 150 ? 2 : 1;
    const link = byId('link');
    if (link.dataset.bars === String(bars)) return;
    link.dataset.bars = String(bars);
    link.setAttribute('aria-label', `Link: ${['lost', 'poor', 'fair', 'good'][bars]}`);
  };
  pad.on('latency', (ms) => {
    trips = [...trips.slice(1), ms];
    showLink();
  });
  pad.on('status', showLink);
  showLink();
}

/** @param {Pad} pad @param {string | undefined} givenName */
export function drawBar(pad, givenName) {
  const player = pad.profile && pad.profile.player;
  const name = player ? player.name : (givenName || '').slice(0, 20) || `Player ${pad.slot}`;
  const root = document.documentElement;
  for (const color of ['#ffc93c', player ? player.color : undefined, pad.state.color]) paint(root, color, '--accent', '--on-accent');

  const badge = byId('badge');
  const face = player && player.face;
  if (badge.dataset.shows !== String(face || pad.slot)) fill(badge, face ? el('img', { src: face, alt: '' }) : !pad.view && String(pad.slot));
  badge.dataset.shows = String(face || pad.slot);
  const title = (pad.view !== 'waiting' && pad.state.title) || name;
  fill(byId('title'), title);
  fill(byId('subtitle'), title !== name ? name : pad.view === 'game' ? `Player ${pad.slot}` : pad.room);

  byId('leave').hidden = Boolean(pad.view);
  byId('back').hidden = byId('party').hidden = !pad.view;
  byId('party').classList.toggle('leader', leads(pad));
  byId('tools').hidden = !(pad.layout.tools && leads(pad));
  const crowded = (pad.layout.buttons || []).some((button) => button.system) || pad.layout.text;
  fill(byId('hint'), ...(crowded ? [] : hint(pad)));
}

/** Lets the name grow up to whatever is in the middle of the bar. @param {import('./geometry.js').Place[]} places */
export function fitName(places) {
  const hinted = byId('hint').textContent && byId('stage').classList.contains('wide');
  const middle = Math.min(hinted ? BAR_SIDE + 6 : 360, ...places.filter(({ y }) => y < BAR).map(({ x }) => x));
  byId('me').style.maxWidth = `${middle - 12}px`;
}

/** What is going on, while the pad is not a game's. @param {Pad} pad */
function hint(pad) {
  const { party, view } = pad;
  if (!party) return [];
  if (view === 'menu') return ['Paused. Back resumes.'];
  if (view !== 'shelf') return [];
  const leader = party.seats.find(({ seat }) => seat === party.leader);
  return leads(pad) ? ['You lead. Pick a game!'] : leader ? [el('bdi', {}, leader.player.name), ' picks the game'] : [];
}
