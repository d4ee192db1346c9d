// A joinstick game may name any server, usually localhost:3000. Its room belongs on this one, in the party.
/* global shim */

if (shim.tag) {
  const { tag, root } = shim;
  const { origin } = root.window.location;

  window.WebSocket = new Proxy(WebSocket, {
    construct(Native, [address, ...rest], target) {
      const url = new URL(address, document.baseURI);
      if (!url.pathname.endsWith('/joinstick/ws')) return Reflect.construct(Native, [address, ...rest], target);
      if (!url.searchParams.has('tag')) {
        root.hostsItself = true;
        root.onControls();
      }
      const ours = `${origin.replace(/^http/, 'ws')}/joinstick/ws?tag=${encodeURIComponent(tag)}`;
      const socket = Reflect.construct(Native, [ours, ...rest], target);
      shim.sockets.add(socket);
      return socket;
    },
  });

  // The SDK builds its QR codes' addresses from that server's.
  addEventListener('error', ({ target }) => {
    if (!(target instanceof HTMLImageElement) || target.src.startsWith(`${origin}/`)) return;
    const at = target.src.indexOf('/joinstick/');
    if (at > 0) target.src = origin + target.src.slice(at);
  }, true);

  // Games are written on localhost and published on HTTPS, so they count on this. Plain HTTP hides it.
  if (!crypto.randomUUID) {
    const digit = (/** @type {number} */ bits) => crypto.getRandomValues(new Uint8Array(1))[0] % (1 << bits);
    Object.assign(crypto, {
      randomUUID: () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'
        .replace(/[xy]/g, (kind) => (kind === 'x' ? digit(4) : 8 + digit(2)).toString(16)),
    });
  }

  // Cookies ignore ports, so real ones would be shared with every other game and sent to the launcher.
  const JAR = 'joinstick:cookies';
  /** @returns {[name: string, value: string, expires: number | null][]} */
  const cookies = () => JSON.parse(localStorage.getItem(JAR) || '[]')
    .filter((/** @type {any[]} */ cookie) => cookie[2] === null || cookie[2] > Date.now());
  Object.defineProperty(document, 'cookie', {
    configurable: true,
    get: () => cookies().map(([name, value]) => `${name}=${value}`).join('; '),
    set(text) {
      const [, name, value] = /^\s*([^=;]*?)\s*(?:=\s*([^;]*))?(?:;|$)/.exec(text) || [];
      const age = /;\s*max-age=(-?\d+)/i.exec(text);
      const date = /;\s*expires=([^;]+)/i.exec(text);
      const expires = age ? Date.now() + Number(age[1]) * 1000 : date && Date.parse(date[1]);
      localStorage.setItem(JAR, JSON.stringify([...cookies().filter(([other]) => other !== name), [name, value || '', expires]]));
    },
  });
}
