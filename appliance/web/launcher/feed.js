// What the launcher asks the box for again and again.

const EVERY_MS = 3000;

/**
 * Polls `path` while `wanted()`, and reports each new answer. Returns a function that asks at once.
 * @param {string} path
 * @param {() => boolean} wanted
 * @param {(value: any) => void} changed
 */
export function follow(path, wanted, changed) {
  let last = '';
  let asking = false;

  async function ask() {
    if (asking) return;
    asking = true;
    // A box that is out of reach shows as a lost socket, so the last answer may simply stand.
    const text = await fetch(path, { cache: 'no-cache' })
      .then((response) => (response.ok ? response.text() : last))
      .catch(() => last);
    asking = false;
    if (text === last) return;
    last = text;
    changed(JSON.parse(text));
  }

  setInterval(() => wanted() && ask(), EVERY_MS);
  ask();
  return ask;
}
