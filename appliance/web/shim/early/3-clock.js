// Under the menu the game's time stands still: no frames, no timers, and no jump in the clock afterwards.
/* global shim */

if (shim.tag) {
  const real = {
    setTimeout: setTimeout.bind(window),
    clearTimeout: clearTimeout.bind(window),
    setInterval: setInterval.bind(window),
    requestAnimationFrame: requestAnimationFrame.bind(window),
    cancelAnimationFrame: cancelAnimationFrame.bind(window),
    now: performance.now.bind(performance),
  };
  shim.real = real;

  let pausedAt = 0;
  let lost = 0;
  const behind = () => lost + (shim.paused ? real.now() - pausedAt : 0);
  const now = () => (shim.paused ? pausedAt : real.now()) - lost;
  performance.now = now;
  const dateNow = Date.now;
  Date.now = () => Math.round(dateNow() - behind());
  window.Date = new Proxy(Date, {
    construct: (Native, args, target) => Reflect.construct(Native, args.length ? args : [Native.now()], target),
  });

  /** @typedef {{ run: () => void, due: number, every: number | null, handle: number }} Timer */
  /** @type {Map<number, Timer>} by the handle that the game was given */
  const timers = new Map();

  /** @param {boolean} repeats @returns {any} */
  const holdable = (repeats) => (/** @type {Function | string} */ action, delay = 0, /** @type {any[]} */ ...args) => {
    const start = repeats ? real.setInterval : real.setTimeout;
    const call = () => (typeof action === 'function' ? action.apply(window, args) : (0, eval)(String(action)));
    // The SDK sets its reconnect timers in its socket's events, and the room must outlive the menu.
    const { event } = window;
    const fromSocket = event && event.target && shim.sockets.has(event.target);
    if (fromSocket && event.type !== 'message' && !repeats) return start(call, delay);

    const wait = Number(delay) || 0;
    const run = () => {
      if (repeats) timer.due = now() + wait;
      else timers.delete(id);
      call();
    };
    const id = start(run, wait);
    /** @type {Timer} */
    const timer = { run, due: now() + wait, every: repeats ? wait : null, handle: id };
    timers.set(id, timer);
    if (shim.paused) real.clearTimeout(id);
    return id;
  };
  window.setTimeout = holdable(false);
  window.setInterval = holdable(true);
  window.clearTimeout = window.clearInterval = (id) => {
    const timer = timers.get(Number(id));
    timers.delete(Number(id));
    real.clearTimeout(timer ? timer.handle : id);
  };

  /** @type {Map<number, { run: FrameRequestCallback, handle: number }>} */
  const heldFrames = new Map();
  window.requestAnimationFrame = (callback) => {
    /** @type {FrameRequestCallback} */
    const run = (time) => {
      if (shim.paused) return void heldFrames.set(id, { run, handle: 0 });
      heldFrames.delete(id);
      callback(time - lost);
    };
    const id = real.requestAnimationFrame(run);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    const held = heldFrames.get(id);
    heldFrames.delete(id);
    real.cancelAnimationFrame(held ? held.handle : id);
  };
  Object.assign(window, {
    webkitRequestAnimationFrame: window.requestAnimationFrame,
    webkitCancelAnimationFrame: window.cancelAnimationFrame,
  });

  shim.onPause.push((paused) => {
    if (paused) {
      pausedAt = real.now();
      for (const timer of timers.values()) real.clearTimeout(timer.handle);
      for (const frame of heldFrames.values()) real.cancelAnimationFrame(frame.handle);
      return;
    }
    lost += real.now() - pausedAt;
    for (const frame of heldFrames.values()) frame.handle = real.requestAnimationFrame(frame.run);
    for (const timer of timers.values()) {
      timer.handle = real.setTimeout(() => {
        if (timer.every !== null) timer.handle = real.setInterval(timer.run, timer.every);
        timer.run();
      }, timer.due - now());
    }
  });
}
