// Sends something large, with a progress bar that stays in sight on every tab.
import { byId, element } from '../launcher/dom.js';
import { send } from './api.js';
import { button, bytes, make } from './parts.js';

/** @param {BeforeUnloadEvent} event */
const keepOpen = (event) => event.preventDefault();

/** @param {string} title @param {string} path @param {Blob} body @param {Record<string, string>} headers */
export async function transfer(title, path, body, headers = {}) {
  const bar = /** @type {HTMLProgressElement} */ (element('progress', { max: String(body.size), value: '0', 'aria-label': title }));
  const detail = make('small', '', 'Starting…');
  let abort = () => {};
  const cancel = button('Cancel', () => abort());
  const node = make('div', 'card', make('div', 'row', make('div', 'text', make('b', '', title), bar, detail), cancel));
  byId('transfers').append(node);
  scrollTo(0, 0);
  addEventListener('beforeunload', keepOpen);
  const began = performance.now();
  try {
    return await send('POST', path, body, (request) => {
      for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
      abort = () => request.abort();
      request.upload.onprogress = ({ loaded }) => {
        const minutes = (((performance.now() - began) / loaded) * (body.size - loaded)) / 60000;
        bar.value = loaded;
        detail.textContent = `${bytes(loaded)} of ${bytes(body.size)}${minutes > 1 ? `, about ${Math.ceil(minutes)} minutes left` : ''}. Keep this page open.`;
      };
      request.upload.onload = () => {
        cancel.hidden = true; // too late to promise that nothing changes
        detail.textContent = 'Checking it…';
      };
    });
  } finally {
    node.remove();
    removeEventListener('beforeunload', keepOpen);
  }
}
