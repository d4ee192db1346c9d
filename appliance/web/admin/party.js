// The Party tab: who is here, how well they are connected, and the sheet to print.
import { byId, element, fill } from '../launcher/dom.js';
import { ask, onMainOrigin } from './api.js';
import { button, buttons, card, confirmed, make, prompted, region } from './parts.js';

/**
 * @typedef {{ id: string, name: string, face: string }} Player
 * @typedef {{ player: Player, here: boolean, leads: boolean, isHeir: boolean, signal?: number | null, latency?: number | null }} Seat
 * @typedef {{ code: string, game: string | null, hasScreen: boolean, locked: boolean, seats: Seat[] }} Party
 */

/** @type {Map<string, HTMLElement>} by party and player. These change too often to draw their rows again. */
const links = new Map();

const live = region((/** @type {Party[]} */ parties) => {
  links.clear();
  return parties.map(partyCard);
});
const known = region((/** @type {Player[]} */ players) => [
  players.length > 0 && make('details', 'card', make('summary', '', `Everyone the box remembers (${players.length})`), ...players.map((player) => playerRow(player, []))),
]);

/** @param {Seat} seat */
function linkOf({ here, signal, latency }) {
  if (!here) return ['Away'];
  const parts = [];
  if (signal) {
    const [word, mood] = signal >= -60 ? ['Strong', 'good'] : signal >= -72 ? ['Fair', 'fair'] : ['Weak', 'bad'];
    parts.push(make('span', mood, `${word} signal (${signal} dBm)`), ' · ');
  }
  return [...parts, latency ? make('span', latency < 40 ? 'good' : latency < 100 ? 'fair' : 'bad', `${latency} ms delay`) : 'Connected'];
}

async function refresh() {
  /** @type {Party[]} */
  const parties = await ask('GET', 'parties');
  live.show(parties.map((party) => ({ ...party, seats: party.seats.map(({ player, here, leads, isHeir }) => ({ player, here, leads, isHeir })) })));
  for (const { code, seats } of parties) {
    for (const seat of seats) fill(/** @type {HTMLElement} */ (links.get(code + seat.player.id)), ...linkOf(seat));
  }
}

async function refreshAll() {
  await refresh();
  known.show(await ask('GET', 'players'));
}

/** @param {Player} player */
async function rename(player) {
  const name = await prompted(`Rename ${player.name}`, player.name, 'Rename');
  if (name) await ask('PUT', `players/${player.id}`, { name }).then(refreshAll);
}

/** @param {Player} player */
async function forget(player) {
  const after = 'They leave the party, and their name and face are erased. They can join again as someone new.';
  if (await confirmed(`Forget ${player.name}?`, after, 'Forget')) await ask('DELETE', `players/${player.id}`).then(refreshAll);
}

/** @param {Player} player @param {import('./parts.js').Child[]} details @param {import('./parts.js').Child} [first] */
function playerRow(player, details, first = null) {
  return make(
    'div',
    'row',
    element('img', { alt: '', loading: 'lazy', src: onMainOrigin(player.face) }),
    make('div', 'text', make('b', '', player.name), ...details),
    buttons(first, button('Rename', () => rename(player)), button('Forget', () => forget(player), 'danger')),
  );
}

/** @param {string} code @param {string} game */
async function endGame(code, game) {
  const after = 'The party goes back to the shelf. What the game has not saved is lost.';
  if (await confirmed(`End ${game}?`, after, 'End game')) await ask('DELETE', `parties/${code}/game`).then(refresh);
}

/** @param {Party} party */
function partyCard({ code, game, hasScreen, locked, seats }) {
  const doing = game ? `Playing ${game}${hasScreen ? '' : ', with no screen'}.` : hasScreen ? 'Choosing a game.' : 'No screen shows it yet.';
  return card(
    `Party ${code}`,
    make('p', 'muted', `${doing} ${seats.length ? 'The leader’s phone picks the games. To take the lead, press “Make leader” beside your own name.' : 'Nobody has joined.'}`),
    game && make('p', '', button('End game', () => endGame(code, game), 'danger')),
    locked && make('p', 'notice', 'It is locked, so nobody new can join. ', button('Unlock', () => ask('PUT', `parties/${code}/locked`, { locked: false }).then(refresh))),
    ...seats.map(({ player, here, leads, isHeir }) => {
      const link = make('small', '');
      links.set(code + player.id, link);
      const lead = () => ask('PUT', `parties/${code}/leader`, { player: player.id }).then(refresh);
      const badge = (leads || isHeir) && make('span', 'badge', isHeir ? 'Leads on return' : 'Leader');
      return playerRow(player, [badge, link], !isHeir && !(leads && here) && button('Make leader', lead));
    }),
  );
}

async function printSheet() {
  const { wifi, join, screen } = await ask('GET', 'sheet');
  /** @type {(title: string, qr: string, ...lines: string[]) => HTMLElement} */
  const step = (title, qr, ...lines) => make('section', '', make('h3', '', title), element('img', { alt: '', src: `data:image/svg+xml;base64,${qr}` }), ...lines.map((line) => make('p', '', line)));
  fill(
    byId('sheet'),
    make('h2', '', 'Your phone is the gamepad'),
    make(
      'div',
      'steps',
      wifi && step('1. Join the Wi-Fi', wifi.qr, `Name: ${wifi.name}`, `Password: ${wifi.password}`),
      step(wifi ? '2. Join the party' : 'Join the party', join.qr, join.url),
    ),
    make('p', '', `For the big screen: ${wifi ? 'join the same Wi-Fi with a TV or laptop, and' : 'on a TV or laptop,'} open `, make('b', '', screen)),
  );
  await Promise.all(Array.from(byId('sheet').querySelectorAll('img'), (image) => image.decode()));
  print();
}

/** @type {import('./main.js').View} */
export const party = {
  title: 'Party',
  poll: refresh,
  async open() {
    await refreshAll();
    const about = 'A page with the QR codes that guests scan, for a box with no screen. It stays valid until you change the Wi-Fi.';
    return [live.node, known.node, card('Sheet for guests', make('p', 'muted', about), buttons(button('Print the sheet', printSheet)))];
  },
};
