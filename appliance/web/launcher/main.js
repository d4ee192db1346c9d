// Starts the launcher: finds this screen a party, connects to it, and shows it.
import { host } from '../sdk/host.js';
import { claim, isKiosk, offerPad, reclaim, rememberSecret } from './claim.js';
import { watchCover } from './covered.js';
import { dialog, tell } from './dialog.js';
import { joinGamepads } from './gamepads.js';
import { SEATS } from './invite.js';
import { listenToKeys } from './keys.js';
import { Screen } from './screen.js';
import { askForPress } from './unlock.js';

/** @typedef {import('./types.js').Room} Room */
/** @typedef {import('./types.js').Party} Party */

const RETRY_MS = 2000;
/** @type {import('../sdk/host.js').Layout} */
const LAYOUT = { stick: 'dpad', buttons: [{ id: 'a', label: 'OK', size: 'large', color: '#ffc93c' }] };

const query = new URLSearchParams(location.search);
const wantedGame = /^\/play\/([^/]+)/.exec(location.pathname);
/** @type {Screen | null} */
let screen = null;

/** @returns {Promise<[Room, import('./types.js').Claim]>} */
async function connect() {
  for (;;) {
    try {
      const mine = await claim();
      return [await host({ tag: mine.key, slots: SEATS, layout: LAYOUT }), mine];
    } catch {
      tell('Looking for the box…', 'Check that it is switched on, and that this screen is on its network.');
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * Does what the address asked for, once the party's state is known.
 * @param {Room} room
 * @param {Party} party
 */
function obeyAddress(room, { game }) {
  if (game && game.id === query.get('froze')) room.command('fail', { reason: `${game.title} froze, so it was closed.` });
  if (wantedGame && !(game && game.id === wantedGame[1])) room.command('start', { game: wantedGame[1] });
}

/**
 * Many TV browsers keep the remote's Back key for their history. While a game runs, one spare entry
 * turns that step back into the menu.
 * @param {Room} room
 */
function catchHistoryBack(room) {
  const addSpare = () => room.party && room.party.game && !history.state && history.pushState('playing', '');
  room.on('party', addSpare);
  window.addEventListener('popstate', () => {
    if (screen) screen.act('back');
    addSpare();
  });
}

/** @param {Room} room */
function survivePartyLoss(room) {
  room.on('error', async ({ code }) => {
    if (code !== 'replaced' && code !== 'room-closed') return;
    screen = null;
    if (code === 'replaced' && !isKiosk()) await reclaim();
    location.reload();
  });
}

async function main() {
  rememberSecret(query.get('secret'));
  // The secret must not stay on show, and a reload must not start the game again.
  history.replaceState(null, '', '/');
  document.body.classList.toggle('kiosk', isKiosk());
  listenToKeys(
    (action) => (screen ? screen.act(action) : dialog.nav(action)),
    (letter) => screen && screen.type(letter),
  );
  await offerPad();
  if (!isKiosk()) askForPress();

  const [room, mine] = await connect();
  screen = new Screen(room, mine);
  const once = room.on('party', (party) => {
    once();
    obeyAddress(room, party);
  });
  joinGamepads(room.code);
  if (isKiosk()) watchCover(room);
  catchHistoryBack(room);
  survivePartyLoss(room);
}

main();
