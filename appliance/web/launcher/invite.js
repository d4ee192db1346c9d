// The way in (Wi-Fi, QR, address, room code), and what the box has to tell its host.
import { byId, element, fill, setImage } from './dom.js';

export const SEATS = 16;
const ONE_LINE = 18; // characters of a Wi-Fi name or password; more need smaller type

/**
 * @param {import('./types.js').Box} box
 * @param {import('./types.js').Party} party
 */
export function showInvite({ address, wifi, notices }, party) {
  const full = party.seats.filter((seat) => seat.here).length === SEATS;
  byId('join').classList.toggle('two-steps', wifi !== null);
  byId('join').classList.toggle('long', wifi !== null && Math.max(wifi.name.length, wifi.password.length) > ONE_LINE);
  byId('join').classList.toggle('closed', party.locked);
  byId('invite-title').textContent = party.locked ? 'Party locked' : full ? 'Party full' : 'Scan to play';
  byId('address').textContent = `${address.replace(/^http:\/\//, '')}/j`;
  byId('code').textContent = party.code;
  // The server ignores `at` and `name`. They make a picture load again when what it encodes changes.
  setImage('join-qr', `/joinstick/qr.svg?room=${party.code}&at=${encodeURIComponent(address)}`);

  byId('wifi').hidden = wifi === null;
  if (wifi) {
    byId('wifi-name').textContent = wifi.name;
    byId('wifi-password').textContent = wifi.password;
    setImage('wifi-qr', `/api/wifi.svg?name=${encodeURIComponent(wifi.name)}`);
  }

  const texts = [party.notice, ...notices.map((notice) => notice.text)].filter(Boolean);
  fill(byId('notices'), ...texts.map((text) => element('li', {}, String(text))));
}
