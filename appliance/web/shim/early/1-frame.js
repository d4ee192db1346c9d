// The files in this folder must run before the game's first script, so they cannot be modules. The
// server joins them, in order, into one function with `shim` as its argument: /joinstick/shim.js.
/* global shim */

{
  const PREFIX = 'joinstick:';
  /** @type {Shim | undefined} */
  let outer;
  try {
    if (window.parent !== window) outer = window.parent.joinstickShim;
  } catch {
    // The parent is the launcher, on another origin.
  }
  // The server writes this where a script says `window.top`, which cannot be replaced and is out of its reach.
  Object.assign(window, { joinstickTop: outer ? outer.root.window : window });
  const named = window.name.startsWith(PREFIX);
  Object.assign(shim, {
    tag: outer ? outer.tag : named ? JSON.parse(window.name.slice(PREFIX.length)).tag : null,
    window,
    root: outer ? outer.root : shim,
    pages: new Set(),
    paused: false,
    onPause: [],
    onControls() {},
    hostsItself: false,
    sockets: new WeakSet(),
    keyListeners: new Set(),
    gamepads: [null, null, null, null],
  });
}

if (shim.tag) {
  const { root } = shim;
  const launcher = window.parent;
  const BACK_KEYS = ['Escape', 'GoBack', 'BrowserBack'];
  const TV_BACK_CODES = [461, 10009, 4]; // LG, Samsung, Android

  Object.defineProperty(window, 'joinstickShim', { value: shim, configurable: true });
  root.pages.add(shim);
  addEventListener('pagehide', () => root.pages.delete(shim));

  // A script's global `name` is the frame's name, which has to outlive a reload.
  let name = '';
  Object.defineProperty(window, 'name', { get: () => name, set(to) { name = String(to); }, configurable: true });

  addEventListener('keydown', (event) => {
    if (!event.isTrusted || !(BACK_KEYS.includes(event.key) || TV_BACK_CODES.includes(event.keyCode))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) root.tell({ joinstick: 'menu' });
  }, true);

  // A script that dies while loading may leave a blank screen. A refused sound or download is no such death.
  const FIRST_FRAMES_MS = 1000;
  const wait = setTimeout.bind(window); // the real one, which a pause does not stop
  let starting = true;
  addEventListener('load', () => wait(() => (starting = false), FIRST_FRAMES_MS));
  addEventListener('error', ({ error }) => starting && error && root.tell({ joinstick: 'fault' }));
  addEventListener('unhandledrejection', ({ reason }) => {
    const isBug = reason instanceof Error && !(reason instanceof DOMException) && !/fetch|load failed/i.test(reason.message);
    if (starting && isBug) root.tell({ joinstick: 'fault' });
  });

  if (shim === root) {
    shim.tell = (message) => launcher.postMessage(message, '*');
    Object.assign(window, { parent: window });
    addEventListener('message', (event) => {
      const order = event.source === launcher && event.data && event.data.joinstick;
      if (!order) return;
      event.stopImmediatePropagation();
      if (order === 'controls') shim.onControls();
      if (order !== 'pause' && order !== 'resume') return;
      for (const page of shim.pages) {
        if (page.paused === (order === 'pause')) continue;
        page.paused = !page.paused;
        for (const listener of page.onPause) listener(page.paused);
      }
    });
    shim.tell({ joinstick: 'ready' });
    // Absolute, as the page may have a <base>.
    import(`${location.origin}/joinstick/in-game/shim/main.js`);
  }
}
