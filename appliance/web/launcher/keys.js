// A keyboard or a TV remote, as the six actions that every view understands.

/** @typedef {import('./types.js').Action} Action */

/** @type {Record<string, Action>} */
const BY_NAME = {
  ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right',
  Enter: 'ok', ' ': 'ok', Select: 'ok',
  Escape: 'back', Backspace: 'back', GoBack: 'back', BrowserBack: 'back',
};
/** @type {Record<number, Action>} Remotes often leave `key` unidentified. Back is 461 on LG, 10009 on Samsung, 4 on Android. */
const BY_CODE = { 38: 'up', 40: 'down', 37: 'left', 39: 'right', 13: 'ok', 461: 'back', 10009: 'back', 4: 'back' };

/**
 * @param {(action: Action) => void} act
 * @param {(letter: string) => void} type
 */
export function listenToKeys(act, type) {
  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const action = BY_NAME[event.key] || BY_CODE[event.keyCode];
    if (!action) return void (event.key.length === 1 && type(event.key));
    event.preventDefault();
    if (!event.repeat || (action !== 'ok' && action !== 'back')) act(action);
  });
}
