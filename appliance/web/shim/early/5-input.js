// What the modules need in order to be the game's keyboard, mouse and gamepads.
/* global shim */

if (shim.tag) {
  const { root } = shim;

  // Real gamepads stay hidden: the launcher has made them pads of the party.
  for (const type of ['gamepadconnected', 'gamepaddisconnected']) {
    addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  }

  const listen = EventTarget.prototype.addEventListener;
  /** @param {[string, EventListenerOrEventListenerObject | null, any?]} args */
  EventTarget.prototype.addEventListener = function (...args) {
    if (/^key(down|up|press)$/.test(args[0])) shim.keyListeners.add(this || window);
    if (args[0] === 'gamepadconnected') greetLate(args[1]);
    listen.apply(this, args);
  };

  /** @param {Gamepad} gamepad */
  const eventFor = (gamepad) => Object.assign(new Event(gamepad.connected ? 'gamepadconnected' : 'gamepaddisconnected'), { gamepad });
  shim.announce = (gamepad) => {
    const event = eventFor(gamepad);
    const handler = Reflect.get(window, `on${event.type}`);
    dispatchEvent(event);
    if (handler && !hasHandlerProperties) handler(event);
  };
  const hasHandlerProperties = 'ongamepadconnected' in window;

  /** An engine that takes a while to load starts listening after the pads have come. Each listener hears of a pad once.
   * @param {EventListenerOrEventListenerObject | null} listener */
  const greetLate = (listener) => {
    for (const gamepad of root.gamepads) {
      if (!gamepad || !listener) continue;
      setTimeout(() => {
        if (!gamepad.connected) return;
        if (typeof listener === 'function') listener.call(window, eventFor(gamepad));
        else listener.handleEvent(eventFor(gamepad));
      });
    }
  };

  navigator.getGamepads = () => {
    // Some engines skip a pad whose stamp is old, or has not moved.
    for (const pad of root.gamepads) if (pad) Object.assign(pad, { timestamp: performance.now() });
    return Array.from(root.gamepads);
  };
  // The server writes this where a script knows only `webkitGetGamepads`.
  Object.assign(navigator, {
    joinstickDraftGamepads: () => navigator.getGamepads()
      .map((pad) => (pad ? { ...pad, buttons: pad.buttons.map(({ value }) => value) } : undefined)),
  });

  // Games drop input, or pause, when they think that they have lost the focus.
  document.hasFocus = () => true;
  addEventListener('blur', (event) => event.target === window && event.stopImmediatePropagation(), true);

  // Full screen and pointer lock need a real press. The frame fills the screen anyway.
  for (const name of ['requestFullscreen', 'webkitRequestFullscreen', 'webkitRequestFullScreen']) {
    Object.assign(Element.prototype, { [name]: () => Promise.resolve() });
  }
  /** @param {Element | null} element */
  const lockOn = (element) => Promise.resolve().then(() => {
    Object.defineProperty(document, 'pointerLockElement', { value: element, configurable: true });
    document.dispatchEvent(new Event('pointerlockchange', { bubbles: true }));
  });
  Element.prototype.requestPointerLock = function () {
    return lockOn(this);
  };
  document.exitPointerLock = () => void lockOn(null);
  // It throws unless a real pointer is down.
  for (const name of /** @type {const} */ (['setPointerCapture', 'releasePointerCapture'])) {
    const native = Element.prototype[name];
    Element.prototype[name] = function (id) {
      if (!window.event || window.event.isTrusted) native.call(this, id);
    };
  }
}
