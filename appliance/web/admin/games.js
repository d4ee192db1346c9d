// The Games tab.
import { playerCount } from '../launcher/catalog.js';
import { element } from '../launcher/dom.js';
import { openRemap } from '../launcher/remap.js';
import { ask, authorization, onMainOrigin } from './api.js';
import { button, buttons, bytes, card, choose, confirmed, dialog, explain, make, region } from './parts.js';
import { fromDrop, fromFile, fromFolder, gathered, upload, useOf } from './upload.js';

/**
 * @typedef {{ id: string, title: string, place: keyof typeof PLACES, players: { min: number, max: number },
 *   hidden: boolean, hasControls: boolean, problem: string | null, notes: string[], goesWith: string[] }} Game
 * @typedef {{ games: Game[], files: string[], space: { free: number, total: number } | null }} Shelf
 */

const PLACES = { upload: 'Uploaded', card: 'From a games folder', bundled: 'Built in' };
/** @type {Map<string, import('../launcher/types.js').Action>} */
const REMAP_KEYS = new Map([['ArrowUp', 'up'], ['ArrowDown', 'down'], ['ArrowLeft', 'left'], ['ArrowRight', 'right'], ['Enter', 'ok'], ['Escape', 'back']]);

const space = region((/** @type {Shelf['space']} */ room) => (room ? [
  element('progress', { max: String(room.total), value: String(room.total - room.free), 'aria-label': 'Space in use' }),
  make('small', '', `${bytes(room.free)} free of ${bytes(room.total)}`),
] : []));

const list = region((/** @type {Omit<Shelf, 'space'>} */ { games, files }) => [
  card(`On the box (${games.length})`, ...games.map((game) => gameRow(game, games))),
  files.length > 0 && card('Other files', make('small', '', 'Uploads that are not games. A game may read them, as a quiz does its questions.'), ...files.map(fileRow)),
]);

async function refresh() {
  /** @type {Shelf} */
  const shelf = await ask('GET', 'games');
  space.show(shelf.space);
  list.show({ games: shelf.games, files: shelf.files });
}

/** @param {import('./upload.js').Parcel[]} parcels @param {string | null} replace */
async function add(parcels, replace = null) {
  for (const parcel of await gathered(parcels)) upload(parcel, replace).then(refresh).catch(explain);
}

/** @param {string | null} replace @param {() => void} [chosen] */
function choosers(replace, chosen = () => {}) {
  /** @type {(label: string, attributes: Record<string, string>, pack: (files: File[]) => import('./upload.js').Parcel[], className?: string) => HTMLElement} */
  const chooser = (label, attributes, pack, className) => button(label, () => choose(attributes, (files) => {
    chosen();
    add(pack(files), replace);
  }), className);
  return [
    chooser('Choose file', replace ? {} : { multiple: '' }, (files) => files.map(fromFile), 'primary'),
    chooser('Choose folder', { webkitdirectory: '' }, (files) => [fromFolder(files)]),
  ];
}

/** Refuses while it is being played. @param {Game} game */
const checkIdle = (game) => ask('GET', `games/${game.id}/idle`);

/** @param {Game} game */
async function replace(game) {
  await checkIdle(game);
  const close = () => node.close();
  /** @type {HTMLDialogElement} */
  const node = dialog(
    '',
    make('h3', '', `Replace ${game.title}`),
    make('p', '', 'Choose its new version. Saves and controls are kept.'),
    buttons(button('Cancel', close), ...choosers(game.id, close)),
  );
}

/** @param {Game} game */
async function remap(game) {
  const editor = make('div', '');
  const node = dialog('wide pointing', make('h3', '', game.title), make('small', '', 'Press a control to choose its key. Changes are saved at once.'), editor);
  const { nav, closed } = openRemap(editor, { gameId: game.id, headers: authorization() });
  closed.then(() => node.close());
  node.onkeydown = (event) => {
    const action = REMAP_KEYS.get(event.key);
    if (!action) return;
    event.preventDefault();
    node.classList.remove('pointing');
    nav(action);
  };
  await new Promise((resolve) => node.addEventListener('close', resolve));
  await refresh();
}

/** @param {string} name @param {string} path @param {string} after */
async function remove(name, path, after) {
  if (await confirmed(`Remove ${name}?`, after, 'Remove')) await ask('DELETE', path).then(refresh);
}

/** @param {Game} game @param {Game[]} all */
function gameRow(game, all) {
  const hasTwin = all.some((other) => other !== game && other.title === game.title);
  const facts = [PLACES[game.place], !game.problem && playerCount(game), hasTwin && game.id];
  const after = game.goesWith.length ? `These were uploaded with it, and go too: ${game.goesWith.join(', ')}.` : 'Its saves stay, in case you add it again.';
  return make(
    'div',
    game.hidden ? 'row dimmed' : 'row',
    element('img', { class: 'cover', alt: '', loading: 'lazy', src: onMainOrigin(`/api/games/${game.id}/cover?${encodeURIComponent(game.title)}`) }),
    make(
      'div',
      'text',
      make('b', '', game.title),
      game.hidden && make('span', 'badge', 'Hidden'),
      make('small', '', facts.filter(Boolean).join(' · ')),
      game.problem && make('small', 'bad', game.problem),
      ...game.notes.map((note) => make('small', 'fair note', note)),
    ),
    buttons(
      game.hasControls && button('Controls', () => remap(game)),
      game.place !== 'bundled' && button('Replace', () => replace(game)),
      game.place === 'upload' && button('Remove', () => checkIdle(game).then(() => remove(game.title, `games/${game.id}`, after)), 'danger'),
      button(game.hidden ? 'Show' : 'Hide', () => ask('PUT', `games/${game.id}/hidden`, { hidden: !game.hidden }).then(refresh)),
    ),
  );
}

/** @param {string} name */
function fileRow(name) {
  const path = `files?name=${encodeURIComponent(name)}`;
  return make('div', 'row', make('div', 'text', make('b', '', name), make('small', '', useOf(name))), buttons(button('Remove', () => remove(name, path, 'This cannot be undone.'), 'danger')));
}

/** The whole page takes a drop, since the browser would otherwise leave it to show the file. */
export function acceptDrops() {
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dragging');
    if (event.dataTransfer) {
      fromDrop(event.dataTransfer).then(add, () => confirmed('That did not work', 'Some of those files cannot be read.', null));
    }
  });
}

// Asking for the list scans the card, so it is asked for only after a change, or on coming back to the page.
let shownStamp = '';
document.addEventListener('visibilitychange', () => (shownStamp = ''));

/** @param {import('./main.js').Status} status */
async function follow({ shelfStamp }) {
  if (shelfStamp === shownStamp) return;
  await refresh();
  shownStamp = shelfStamp;
}

/** @type {import('./main.js').View} */
export const games = {
  title: 'Games',
  poll: follow,
  async open({ shelfStamp }) {
    await refresh();
    shownStamp = shelfStamp;
    return [
      make('section', 'card drop', make('h3', '', 'Add a game'), make('p', 'muted', 'A zip, a folder or an HTML file. ', make('span', 'with-mouse', 'Drop it anywhere on this page.')), buttons(...choosers(null)), space.node),
      list.node,
    ];
  },
};
