// No phone can dismiss a dialog or come back from a link, so the first become captions and the second do nothing.
/* global shim */

if (shim.tag) {
  const SHOWN_MS = 4000;
  const CARRIED = 'joinstick:caption'; // "Game over" is often followed by a reload
  const caption = document.createElement('joinstick-caption');
  caption.style.cssText = `position: fixed; z-index: 2147483647; left: 20%; right: 20%; top: 6%; padding: 2vh;
    border-radius: 2vh; background: #1f1c42; color: #f7f5ff; font: bold 4vh system-ui, sans-serif;
    text-align: center; white-space: pre-line; pointer-events: none`;
  let timer = 0;

  /** @param {unknown} message */
  const show = (message = '') => {
    caption.textContent = String(message).slice(0, 400);
    document.documentElement.append(caption);
    shim.real.clearTimeout(timer);
    timer = shim.real.setTimeout(() => caption.remove(), SHOWN_MS);
  };
  window.alert = show;
  window.confirm = (message) => {
    show(message);
    return true;
  };
  window.prompt = (_message, suggestion) => String(suggestion || 'Player');
  window.open = () => null;
  // A browser waits for a `beforeunload` listener without end, so one in a game that hangs would trap the
  // screen. `pagehide` comes at the same moments, and also when the launcher removes the frame.
  for (const method of /** @type {const} */ (['addEventListener', 'removeEventListener'])) {
    /** @type {(type: string, ...rest: [any, any]) => void} */
    const redirected = (type, ...rest) => EventTarget.prototype[method].call(window, type === 'beforeunload' ? 'pagehide' : type, ...rest);
    Object.assign(window, { [method]: redirected });
  }
  Object.defineProperty(window, 'onbeforeunload', { configurable: true, writable: true, value: null });
  addEventListener('pagehide', (event) => window.onbeforeunload && window.onbeforeunload(/** @type {any} */ (event)));

  addEventListener('pagehide', () => caption.isConnected && sessionStorage.setItem(CARRIED, caption.textContent || ''));
  addEventListener('DOMContentLoaded', () => {
    const carried = sessionStorage.getItem(CARRIED);
    sessionStorage.removeItem(CARRIED);
    if (carried) show(carried);
  });

  addEventListener('click', ({ target }) => {
    const link = target instanceof Element && target.closest('a');
    if (link && /^https?:/.test(link.href) && link.origin !== location.origin) link.removeAttribute('href');
    else if (link && /^_(blank|top|parent)$/.test(link.target)) link.target = shim === shim.root ? '_self' : link.target;
  }, true);
  // A script may send the page away too, as a game does that is locked to its maker's site. Chromium 102 and later.
  const navigation = window.navigation; // eslint-disable-line tv/api -- checked below
  if (navigation) {
    navigation.addEventListener('navigate', (event) => {
      const to = new URL(event.destination.url);
      if (/^https?:/.test(to.protocol) && to.origin !== shim.root.window.location.origin) event.preventDefault();
    });
  }
}
