// Who is here: a face for each seat.
import { byId, element, fill, playOnce } from './dom.js';

/** @typedef {import('./types.js').Party} Party */
/** @typedef {import('./types.js').Seat} Seat */

const CROWD = 9; // from here on the faces shrink

/** @param {Seat} seat */
function place({ here, slot, queue }) {
  if (!here) return 'away';
  if (slot) return `P${slot}`;
  return queue === 1 ? 'next' : queue ? `#${queue}` : '';
}

/**
 * @param {Seat} seat
 * @param {Party} party
 * @param {string} tag
 */
export function portrait(seat, party, tag = 'li') {
  const { name, color, face } = seat.player;
  const head = element('span', { class: 'face' }, element('img', { src: String(face), alt: '' }));
  head.style.setProperty('--color', color);
  if (place(seat)) head.append(element('span', { class: seat.here && seat.slot ? 'place playing' : 'place' }, place(seat)));
  const node = element(tag, { class: 'player', 'data-seat': String(seat.seat) }, head, element('span', { class: 'name', dir: 'auto' }, name));
  node.classList.toggle('leader', seat.seat === party.leader);
  node.classList.toggle('away', !seat.here);
  return node;
}

function welcome() {
  const words = element('p', {}, 'Your phone is the gamepad', element('small', {}, 'Point its camera at the code. No app, no account.'));
  return element('li', { class: 'welcome' }, element('i', {}), element('i', {}), element('i', {}), words);
}

/** @param {Party} party */
export function showRoster(party) {
  const roster = byId('roster');
  roster.classList.toggle('crowd', party.seats.length >= CROWD);
  fill(roster, ...(party.seats.length > 0 ? party.seats.map((seat) => portrait(seat, party)) : [welcome()]));
}

/**
 * Makes a face jump, so that everyone can find their own.
 * @param {number} seat
 */
export function hop(seat) {
  const node = /** @type {HTMLElement | null} */ (byId('roster').querySelector(`[data-seat="${seat}"]`));
  if (node) playOnce(node, 'hop');
}

/**
 * Says who steers the screen now.
 * @param {Party} party
 */
export function showDriver(party) {
  const seat = party.menu && party.menu.by ? party.menu.by : party.leader;
  const driver = party.seats.find((each) => each.seat === seat);
  const name = driver && element('bdi', {}, driver.player.name);
  if (party.takeover) fill(byId('driver'), 'Another screen wants this party: see the leader’s phone');
  else if (party.menu) fill(byId('driver'), ...(name && party.menu.by ? [name, ' paused the game'] : []));
  else fill(byId('driver'), ...(name ? [name, ' picks the game'] : ['The first to join picks the game']));
}
