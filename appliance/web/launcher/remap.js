// "Fix controls" in the Back menu. Each change is saved at once, since Back may close the menu at any time.
import { CLICK, capOf } from '../shim/keys.js';
import { DIRECTIONS, FACE_BUTTONS, SYSTEM_BUTTONS } from '../shim/layout.js';
import { element, fill } from './dom.js';

/** @typedef {import('./types.js').Action} Action */
/** @typedef {{ name?: string, text: string, marked?: boolean, run: () => void }} Cell */

const MAX_PLAYERS = 8;
/** @type {Record<string, string[]>} up, down, left, right */
const STICKS = {
  Arrows: ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'],
  WASD: ['KeyW', 'KeyS', 'KeyA', 'KeyD'],
  IJKL: ['KeyI', 'KeyK', 'KeyJ', 'KeyL'],
  Numpad: ['Numpad8', 'Numpad5', 'Numpad4', 'Numpad6'],
};
/** @type {(prefix: string, ends: string) => string[]} */
const run = (prefix, ends) => Array.from(ends, (end) => prefix + end);
const KEYBOARD = [
  ['', CLICK, 'Space', 'Enter', ...STICKS.Arrows, 'ShiftRight', 'ControlRight'],
  ['Escape', ...run('Digit', '1234567890'), 'Minus', 'Equal'],
  ['Tab', ...run('Key', 'QWERTYUIOP'), 'BracketLeft', 'BracketRight'],
  ['ShiftLeft', ...run('Key', 'ASDFGHJKL'), 'Semicolon', 'Quote', 'Backslash'],
  ['ControlLeft', 'AltLeft', ...run('Key', 'ZXCVBNM'), 'Comma', 'Period', 'Slash', 'Backspace'],
  ['NumpadEnter', ...run('Numpad', '0123456789')],
];

/** @param {string[]} ids @param {string[]} codes @returns {KeyMap['keys']} */
function bind(ids, codes = []) {
  return Object.assign({}, ...ids.map((id, n) => ({ [id]: codes[n] ? [codes[n]] : [] })));
}

/** @param {string} kind @param {KeyMap[]} others @returns {KeyMap} */
function newMap(kind, others) {
  if (kind === 'gamepad') {
    const keys = { ...bind([...DIRECTIONS, ...FACE_BUTTONS, 'start', 'select']), ls: [CLICK] };
    return others[0] || { keys, labels: {}, second_stick: true };
  }
  const stick = Object.keys(STICKS).find((name) => !others.some((map) => stickOf(map) === name));
  const buttons = others.length ? {} : bind(['a', 'start', 'select'], ['Space', 'Enter', CLICK]);
  return { keys: { ...(stick && bind(DIRECTIONS, STICKS[stick])), ...buttons }, labels: {}, second_stick: false };
}

/** @param {KeyMap} map */
function stickOf(map) {
  return Object.keys(STICKS).find((name) => DIRECTIONS.every((id, n) => String(map.keys[id]) === STICKS[name][n]));
}

/**
 * @param {HTMLElement} container
 * @param {{ gameId: string, key?: string, headers?: Record<string, string>, slot?: number }} game
 * @returns {{ nav: (action: Action) => void, closed: Promise<void> }}
 */
export function openRemap(container, { gameId, key = '', headers = { 'X-Screen-Key': key }, slot = 1 }) {
  if (!document.getElementById('remap-style')) {
    document.head.append(element('link', { id: 'remap-style', rel: 'stylesheet', href: '/joinstick/launcher/remap.css' }));
  }
  let close = () => {};
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => (close = resolve));
  /** @type {GameControls | null} */
  let controls = null;
  let player = slot - 1;
  /** @type {{ id: string, from: typeof at } | null} the control whose key is being chosen */
  let choosing = null;
  let at = { row: 0, column: 0 };
  let trouble = '';
  let requests = Promise.resolve();

  /** @param {'GET' | 'PUT' | 'DELETE'} method */
  function ask(method) {
    const body = method === 'PUT' ? JSON.stringify(controls) : undefined;
    requests = requests.then(async () => {
      const response = await fetch(`/api/games/${gameId}/controls`, { method, body, headers });
      if (!response.ok) throw new Error(await response.text());
      if (method !== 'PUT') controls = await response.json();
      if (method === 'GET') at.column = player;
      trouble = '';
    }).catch((error) => {
      trouble = `${method === 'GET' ? 'Cannot read the controls' : 'Not saved'}: ${error.message}`;
    }).then(draw);
  }

  /** @param {() => void} edit */
  const saving = (edit) => () => {
    edit();
    ask('PUT');
  };

  /** @param {GameControls} current @returns {Cell[][]} */
  function overview(current) {
    const { kind, maps } = current;
    const map = maps[(player = Math.min(player, maps.length - 1))];
    /** @type {(id: string, name: string) => Cell} */
    const control = (id, name) => ({
      name: map.labels[id] || name,
      text: id in map.keys ? map.keys[id].map(capOf).join(' + ') || id.toUpperCase() : '–',
      run() {
        choosing = { id, from: at };
        at = { row: 0, column: 0 };
      },
    });
    const sticks = Object.keys(STICKS);
    const nextStick = STICKS[sticks[(sticks.indexOf(stickOf(map) || '') + 1) % sticks.length]];
    const other = kind === 'keyboard' ? 'gamepad' : 'keyboard';
    /** @type {(cells: (Cell | false)[]) => Cell[]} */
    const offered = (cells) => /** @type {Cell[]} */ (cells.filter(Boolean));
    return [
      offered([
        ...maps.map((_, n) => ({ text: `P${n + 1}`, marked: n === player, run: () => (player = n) })),
        maps.length < MAX_PLAYERS && { text: 'Add', run: saving(() => (player = maps.push(JSON.parse(JSON.stringify(newMap(kind, maps)))) - 1)) },
        maps.length > 1 && { text: 'Remove', run: saving(() => maps.splice(player, 1)) },
      ]),
      offered([
        {
          name: 'The game reads',
          text: kind === 'keyboard' ? 'a keyboard' : 'gamepads',
          run: saving(() => {
            current.kind = other;
            current.maps = maps.reduce((made) => [...made, JSON.parse(JSON.stringify(newMap(other, made)))], /** @type {KeyMap[]} */ ([]));
          }),
        },
        kind === 'keyboard' && { name: 'D-pad', text: stickOf(map) || 'Other', run: saving(() => Object.assign(map.keys, bind(DIRECTIONS, nextStick))) },
      ]),
      DIRECTIONS.map((id) => control(id, id)),
      FACE_BUTTONS.map((id, n) => control(id, `Button ${n + 1}`)),
      SYSTEM_BUTTONS.map((id, n) => control(id, `Top ${n + 1}`)),
      [{ text: 'Done', run: () => close() }, { text: 'Undo all changes', run: () => ask('DELETE') }],
    ];
  }

  /** @param {GameControls} current @param {string} id @returns {Cell[][]} */
  function keyPicker({ kind, maps }, id) {
    const map = maps[player];
    return KEYBOARD.map((row) => row.map((code) => ({
      text: code ? capOf(code) : kind === 'gamepad' ? id.toUpperCase() : 'None',
      marked: (map.keys[id] || []).includes(code),
      run: saving(() => {
        if (!code && kind !== 'gamepad') delete map.labels[id];
        if (code || kind === 'gamepad') Object.assign(map.keys, bind([id], [code]));
        else delete map.keys[id];
        goBack();
      }),
    })));
  }

  function rows() {
    if (!controls) return [[{ text: 'Done', run: () => close() }]];
    return choosing ? keyPicker(controls, choosing.id) : overview(controls);
  }

  function goBack() {
    if (!choosing) return close();
    at = choosing.from;
    choosing = null;
  }

  function draw() {
    const all = rows();
    at.column = Math.min(at.column, all[at.row].length - 1);
    const heading = choosing ? `Which key for player ${player + 1}?` : `Controls of player ${player + 1}`;
    fill(container, element('h2', {}, trouble || heading), ...all.map((cells, row) => element(
      'div',
      { class: choosing ? 'remap-row keys' : 'remap-row' },
      ...cells.map((cell, column) => {
        const states = `${row === at.row && column === at.column ? ' current' : ''}${cell.marked ? ' marked' : ''}`;
        const node = element('div', { class: `remap-cell${states}`, role: 'button' }, element('small', {}, cell.name || ''), cell.text);
        node.onclick = () => {
          at = { row, column };
          nav('ok');
        };
        return node;
      }),
    )));
  }

  /** @param {Action} action */
  function nav(action) {
    const all = rows();
    const width = all[at.row].length;
    if (action === 'ok') all[at.row][at.column].run();
    else if (action === 'back') goBack();
    else if (action === 'left' || action === 'right') at.column = (at.column + (action === 'left' ? width - 1 : 1)) % width;
    else {
      const row = (at.row + (action === 'up' ? all.length - 1 : 1)) % all.length;
      at = { row, column: Math.floor(((at.column + 0.49) / width) * all[row].length) };
    }
    draw();
  }

  ask('GET');
  return { nav, closed };
}
