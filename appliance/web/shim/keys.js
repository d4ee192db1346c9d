// The keys of a US keyboard, by `KeyboardEvent.code`.

/** Not a key: a click on the game's start button, or under the pointer. */
export const CLICK = 'Click';

/** @typedef {{ code: string, key: string, keyCode: number, location: number }} Key */

/** @type {Map<string, Key>} */
export const KEYS = new Map();

/** @param {string} code @param {string} key @param {number} keyCode */
function add(code, key, keyCode, location = 0) {
  KEYS.set(code, { code, key, keyCode, location });
}

for (const [code, keyCode] of Object.entries({
  ArrowUp: 38, ArrowDown: 40, ArrowLeft: 37, ArrowRight: 39, Enter: 13, Escape: 27, Tab: 9, Backspace: 8,
  CapsLock: 20, PageUp: 33, PageDown: 34, End: 35, Home: 36, Insert: 45, Delete: 46,
})) add(code, code, keyCode);
add('Space', ' ', 32);
for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ') add(`Key${letter}`, letter.toLowerCase(), letter.charCodeAt(0));
for (let n = 0; n <= 9; n++) add(`Digit${n}`, String(n), 48 + n);
['Shift', 'Control', 'Alt'].forEach((key, n) => {
  add(`${key}Left`, key, 16 + n, 1);
  add(`${key}Right`, key, 16 + n, 2);
});
['Semicolon', 'Equal', 'Comma', 'Minus', 'Period', 'Slash', 'Backquote'].forEach((code, n) => add(code, ';=,-./`'[n], 186 + n));
['BracketLeft', 'Backslash', 'BracketRight', 'Quote'].forEach((code, n) => add(code, "[\\]'"[n], 219 + n));
for (let n = 0; n <= 9; n++) add(`Numpad${n}`, String(n), 96 + n, 3);
add('NumpadEnter', 'Enter', 13, 3);
add('NumpadMultiply', '*', 106, 3);
['Add', 'Separator', 'Subtract', 'Decimal', 'Divide'].forEach((name, n) => add(`Numpad${name}`, '+,-./'[n], 107 + n, 3));
KEYS.delete('NumpadSeparator');
for (let n = 1; n <= 12; n++) add(`F${n}`, `F${n}`, 111 + n);

/** The key that types `key` (a `KeyboardEvent.key`). @param {string} key @returns {Key} */
export function keyFor(key) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  const known = Array.from(KEYS.values()).find((other) => other.key === plain);
  return { code: '', keyCode: 0, location: 0, ...known, key };
}

/** @type {Record<string, string>} */
const SHORT = {
  ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Space: 'Space', Escape: 'Esc', Backspace: 'Bksp',
  ControlLeft: 'Ctrl', ControlRight: 'R Ctrl', ShiftRight: 'R Shift', AltRight: 'R Alt', NumpadEnter: 'Num ⏎',
};

/** As on the key's cap, in at most 8 letters. @param {string} code */
export function capOf(code) {
  const key = KEYS.get(code);
  if (!key || SHORT[code]) return SHORT[code] || code;
  if (key.location === 3) return `Num ${key.key}`;
  return key.key.length === 1 ? key.key.toUpperCase() : key.key;
}
