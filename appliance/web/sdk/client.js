// Joinstick's SDK for controllers: `const pad = await join({ room: 'KQZX' })`. Reference: /llms.txt.
// One file with no imports, so that it can be copied. Runs on Chromium 68 and under Node.
// From the top: three kinds of link, the Connection that keeps one of them up, a Journal, and the pad.

/** @import { JoinOptions, Pad, PadError, Status } from './client.js' */

/**
 * @typedef {{ kind: Pad['transport'], send(text: string): void, close(code: number): void }} Link
 * @typedef {{ open(link: Link): void, message(link: Link, message: any): void, closed(link: Link): void }} LinkEvents
 * @typedef {{ open(): void, message(message: any): void, status(status: Status): void }} ConnectionEvents
 */

const MAX_MESSAGE_BYTES = 8192;
const DISCONNECTED = 4001; // any close code but 1000 tells the game that we mean to come back
const BEAT_MS = 100;
const DOUBT_MS = 800; // a question unanswered for this long starts the search for a better link
const SILENCE_MS = 5000;
const PROBE_MS = 200;
const STEADY_MS = 10000; // a socket that ends younger than this was cut
const MAX_CUTS = 3;
const UNSENT = Infinity;
const JOIN_MS = 10000;
const MAX_ROOM_RETRIES = 11; // spread over a minute, and below the server's limit on failed joins
const FINAL_ERRORS = ['replaced', 'kicked', 'room-closed', 'version', 'server-full', 'rate-limited'];
const JOIN_ERRORS = ['room-not-found', 'slot-taken', 'bad-slot'];

const inBrowser = typeof document !== 'undefined';
const now = () => performance.now();
/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} server @param {LinkEvents} events @param {WebSocket} [socket] one that is already on its way @returns {Link} */
function socketLink(server, events, socket) {
  /** @type {Link} */
  const link = { kind: 'websocket', send: (text) => socket && socket.send(text), close: (code) => socket && socket.close(code) };
  try {
    if (!socket || socket.readyState > WebSocket.OPEN) socket = new WebSocket(`${server.replace(/^http/, 'ws')}/joinstick/ws`);
    socket.onopen = () => events.open(link);
    if (socket.readyState === WebSocket.OPEN) Promise.resolve(link).then(events.open);
    socket.onmessage = (event) => events.message(link, JSON.parse(event.data));
    socket.onclose = socket.onerror = () => events.closed(link);
  } catch {
    setTimeout(() => events.closed(link)); // some sign-in windows forbid sockets outright
  }
  return link;
}

/**
 * The same messages over plain requests. Both directions count them, so a retry never loses or repeats one.
 * @param {string} server @param {LinkEvents} events @returns {Link}
 */
function httpLink(server, events) {
  const stop = new AbortController();
  const { signal } = stop;
  /** @type {string[]} */
  const outbox = [];
  let url = '';
  let sent = 0;
  let posting = Promise.resolve();

  /** @param {string} query @param {RequestInit} init @returns {Promise<any>} */
  async function request(query, init) {
    for (;;) {
      try {
        const response = await fetch(url + query, { ...init, signal, cache: 'no-store' });
        if (!response.ok) break;
        return response.status === 204 ? null : await response.json();
      } catch {
        if (signal.aborted || !query) break;
        await sleep(BEAT_MS);
      }
    }
    throw new Error('The link is gone');
  }

  async function post() {
    if (!outbox.length) return;
    const batch = outbox.splice(0);
    await request(`?from=${sent}`, { method: 'POST', body: batch.join('\n') });
    sent += batch.length;
  }

  async function listen() {
    url = `${server}/joinstick/http`;
    url += `/${(await request('', { method: 'POST' })).id}`;
    events.open(link);
    for (let received = 0; ; ) {
      const { messages, closed } = await request(`?from=${received}`, {});
      received += messages.length;
      for (const message of messages) events.message(link, message);
      if (closed !== undefined) return;
    }
  }

  const closed = () => events.closed(link);
  /** @type {Link} */
  const link = {
    kind: 'http',
    send(text) {
      outbox.push(text);
      // A refused POST ends the link, but listen() first gets time for a last word, such as `kicked`.
      posting = posting.then(post).catch(() => (signal.aborted ? undefined : sleep(DOUBT_MS).then(closed)));
    },
    close(code) {
      const finish = () => {
        stop.abort();
        if (!url.endsWith('/http')) fetch(`${url}/close?code=${code}`, { method: 'POST', keepalive: true }).catch(() => {});
      };
      // As on a socket, what was sent before a deliberate goodbye still arrives.
      if (code === 1000) Promise.race([posting, sleep(DOUBT_MS)]).then(finish);
      else finish();
    },
  };
  listen().then(closed, closed);
  return link;
}

/** A game's phone page talks through the pad page around it, which holds the seat and minds the link. */
class FrameConnection {
  /** @param {ConnectionEvents} events */
  constructor(events) {
    /** @type {Pad['transport']} */
    this.kind = 'frame';
    this.busy = this.stalled = false;
    /** @param {MessageEvent} event */
    this.listener = ({ source, data }) => {
      if (source !== window.parent || !data || data.joinstick !== 'pad') return;
      if (data.message.t === 'status') events.status(data.message.status);
      else events.message(data.message);
    };
    window.addEventListener('message', this.listener);
    Promise.resolve().then(events.open);
  }

  /** @param {string} text */
  send(text) {
    window.parent.postMessage({ joinstick: 'pad', message: JSON.parse(text) }, '*');
    return 0;
  }

  restart() {}

  close() {
    this.send('{"t":"input","x":0,"y":0}');
    window.removeEventListener('message', this.listener);
  }
}

/** Keeps a link to the server up: a socket where that works, plain HTTP where not. */
class Connection {
  /** @param {string} server @param {ConnectionEvents} events @param {WebSocket} [socket] */
  constructor(server, events, socket) {
    this.server = server;
    this.events = events;
    /** @type {Pad['transport']} */
    this.kind = 'websocket';
    /** Set while input is held, when the server expects a sign of life at every beat. */
    this.busy = false;
    /** @type {Link | null} */
    this.link = null;
    /** @type {Link[]} links that are racing to open */
    this.opening = [];
    /** @type {object | null} the search for the server, while one runs */
    this.search = null;
    this.everOpen = false;
    this.answered = false;
    /** Whether the last link was given up while the network was fine, so that what it swallowed is still wanted. */
    this.stalled = false;
    this.sent = this.openedAt = this.askedAt = this.cuts = this.beats = this.timer = 0;

    this.ticker = setInterval(() => this.beat(), BEAT_MS);
    /** @param {Event} event */
    this.onVisibility = (event) => {
      if (!this.everOpen) return;
      if (document.hidden || event.type === 'pagehide') {
        this.stalled = false;
        this.hangUp(DISCONNECTED);
        events.status('reconnecting');
      } else if (!this.link && !this.opening.length) {
        this.dial();
      }
    };
    this.watchPage('addEventListener');
    this.dial(socket);
  }

  /** @param {'addEventListener' | 'removeEventListener'} method */
  watchPage(method) {
    if (!inBrowser) return;
    document[method]('visibilitychange', this.onVisibility);
    for (const type of ['pagehide', 'pageshow']) window[method](type, this.onVisibility);
  }

  /** Opens a socket, and HTTP beside it if that fails or takes long. The first to open is used. @param {WebSocket} [socket] */
  dial(socket) {
    this.hangUp(DISCONNECTED);
    let httpTried = false;
    const tryHttp = () => {
      if (!httpTried) this.opening.push(httpLink(this.server, events));
      httpTried = true;
    };
    /** @type {LinkEvents} */
    const events = {
      open: (link) => this.opening.includes(link) && this.adopt(link),
      message: (link, message) => link === this.link && this.hear(message),
      closed: (link) => {
        if (link === this.link) return this.recover();
        if (!this.opening.includes(link)) return;
        this.opening = this.opening.filter((other) => other !== link);
        tryHttp();
        if (this.opening.length) return;
        this.cuts = 0;
        if (this.everOpen) this.restart(PROBE_MS);
        else this.events.status('closed');
      },
    };
    this.openedAt = now();
    if (this.cuts >= MAX_CUTS) return tryHttp();
    this.opening.push(socketLink(this.server, events, socket));
    this.timer = setTimeout(tryHttp, this.kind === 'http' ? BEAT_MS : DOUBT_MS);
  }

  /** @param {Link} link */
  adopt(link) {
    this.opening = this.opening.filter((other) => other !== link);
    this.hangUp(DISCONNECTED);
    this.link = link;
    this.kind = link.kind;
    this.everOpen = true;
    this.answered = false;
    this.sent = 0;
    this.openedAt = this.askedAt = now();
    this.events.open();
  }

  /** @param {any} message */
  hear(message) {
    this.askedAt = 0;
    this.answered = true;
    this.search = null;
    this.events.message(message);
  }

  beat() {
    if (!this.link) {
      if (this.everOpen && this.opening.length && now() - this.openedAt > SILENCE_MS) this.restart(0);
      return;
    }
    const waited = this.askedAt && now() - this.askedAt;
    if (waited > DOUBT_MS) this.findServer();
    if (waited > DOUBT_MS + PROBE_MS) this.events.status('reconnecting');
    if (waited > SILENCE_MS) return this.dropLink(DISCONNECTED);
    if (!this.answered) return;
    if (this.beats++ % 3 === 0) {
      this.askedAt = this.askedAt || now();
      this.send(`{"t":"ping","n":${Math.round(now())}}`);
    } else if (this.busy) {
      this.send('{"t":"pong"}');
    }
  }

  recover() {
    this.dropLink(DISCONNECTED);
    this.findServer();
    this.events.status('reconnecting');
  }

  /**
   * Asks for the server five times a second, and dials when it answers. TCP's own retries slow down
   * through an outage, and browsers hold back sockets after failed ones, so plain requests do the asking.
   */
  async findServer() {
    if (this.search) return;
    const search = (this.search = {});
    const lived = now() - this.openedAt;
    /** @param {number} attempt */
    const found = async (attempt) => {
      if (this.link) await sleep(BEAT_MS); // a link that was only slow gets the chance to speak
      if (this.search !== search) return;
      // If the server was there at once, the fault lay with the socket and not with the network.
      if (attempt > 0 || lived > STEADY_MS) this.cuts = 0;
      else if (this.kind === 'websocket') this.cuts += this.answered ? 1 : MAX_CUTS;
      this.stalled = Boolean(this.link) && attempt < 4;
      this.dial();
      this.events.status('reconnecting');
    };
    for (let attempt = 0; this.search === search; attempt++) {
      const probe = new AbortController();
      const pause = attempt < 300 ? PROBE_MS : 5 * PROBE_MS; // after a minute, spare the battery
      fetch(`${this.server}/joinstick/client.js`, { method: 'HEAD', mode: 'no-cors', cache: 'no-store', signal: probe.signal })
        .then(() => found(attempt), () => {});
      setTimeout(() => probe.abort(), 5 * pause);
      await sleep(pause);
    }
  }

  /** Lets go of the link, and looks for the server again after a pause. @param {number} ms */
  restart(ms) {
    this.hangUp(DISCONNECTED);
    this.openedAt = -STEADY_MS; // no fault of the socket's
    this.timer = setTimeout(() => this.findServer(), ms);
  }

  /** @param {number} code */
  dropLink(code) {
    const { link } = this;
    this.link = null;
    if (link) link.close(code);
  }

  /** @param {number} code */
  hangUp(code) {
    clearTimeout(this.timer);
    this.search = null;
    for (const link of this.opening.splice(0)) link.close(code);
    this.dropLink(code);
  }

  /** @param {string} text @returns {number} its number on this link, from 1 */
  send(text) {
    if (!this.link) return UNSENT;
    this.link.send(text);
    return ++this.sent;
  }

  /** @param {number} code */
  close(code) {
    clearInterval(this.ticker);
    this.watchPage('removeEventListener');
    this.hangUp(code);
  }
}

/** The last few seconds of what a pad has said, for when a link stalls with some of it inside. */
class Journal {
  constructor() {
    /** @type {{ text: string, number: number, at: number }[]} */
    this.entries = [];
    this.inputBefore = '';
  }

  /** @param {string} text @param {number} number */
  add(text, number) {
    this.entries.push({ text, number, at: now() });
    this.forget(0);
  }

  /** Drops what is old, and what had a number up to this one. @param {number} received */
  forget(received) {
    const { entries } = this;
    while (entries.length && (entries[0].number <= received || now() - entries[0].at > SILENCE_MS)) {
      const [{ text }] = entries.splice(0, 1);
      if (text.startsWith('{"t":"input"')) this.inputBefore = text;
    }
  }

  /** What the server missed, after the input that it last had, which is the game's baseline. @param {number} received */
  missed(received) {
    this.forget(received);
    return [this.inputBefore, ...this.entries.map(({ text }) => text)].filter(Boolean);
  }
}

/** @type {Map<Pad, string>} this page's live pads, and their tokens */
const live = new Map();

function newToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * Reads a key, after writing it if a value is given. Without storage a pad still plays, as a newcomer.
 * @param {JoinOptions} options @param {string} key @param {string} [value]
 */
function stored(options, key, value) {
  try {
    const storage = options.storage || window.localStorage;
    if (value) storage.setItem(key, value);
    return storage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {number | undefined} value @param {number} min */
const axis = (value, min) => Math.max(min, Math.min(1, Number(value) || 0));

/**
 * Takes a slot in a room, or a seat in a party, and keeps it through locks, outages and restarts.
 * @param {JoinOptions} [options]
 * @returns {Promise<Pad>}
 */
export function join(options = {}) {
  return new Promise((resolve, reject) => openPad(options, resolve, reject));
}

/**
 * @param {JoinOptions} options
 * @param {(pad: Pad) => void} resolve
 * @param {(error: PadError) => void} reject
 */
function openPad(options, resolve, reject) {
  const framed = inBrowser && window.name === 'joinstick-pad' && window.parent !== window;
  const server = new URL(options.server || import.meta.url, import.meta.url).origin.replace(/^ws/, 'http');
  const code = String(options.room || '').trim().toUpperCase();
  const anySlot = options.slot == null;
  let wanted = options.slot;

  // A script may make several pads in one page. Only the first is this device, and none takes another's token.
  const roomKey = `joinstick:${code}`;
  const known = stored(options, anySlot ? roomKey : `${roomKey}:${wanted}`);
  const taken = Array.from(live).some(([other, token]) => token === known && other.slot !== wanted);
  const token = known && !taken ? known : newToken();
  const first = live.size === 0;
  const device = first && !framed ? stored(options, 'joinstick:device') || stored(options, 'joinstick:device', newToken()) : null;

  /** @type {Map<string, Set<(...values: any[]) => void>>} */
  const listeners = new Map();
  let seated = false;
  let joinsInDoubt = 0;
  let roomRetries = 0;
  let journal = new Journal();
  let joinsSinceSeated = 0;
  /** How many messages of the last link the server has had. Unless it says, all of them. */
  let received = Number.MAX_SAFE_INTEGER;
  let input = '{"t":"input","x":0,"y":0,"b":{}}';
  let inputSent = '';
  /** @type {object[] | null} what comes on the heels of the first `joined`, before join()'s caller can have subscribed */
  let backlog = null;

  /** @param {string} event @param {unknown[]} values */
  function emit(event, ...values) {
    for (const listener of Array.from(listeners.get(event) || [])) {
      try {
        listener(...values);
      } catch (error) {
        console.error(error); // one faulty listener must not cost the others their event
      }
    }
  }

  /** @param {Status} status */
  function setStatus(status) {
    if (pad.status === status || pad.status === 'closed') return;
    pad.status = status;
    emit('status', status);
  }

  /** @param {string} text */
  const transmit = (text) => journal.add(text, seated ? connection.send(text) : UNSENT);

  /** @param {object} message */
  function send(message) {
    const text = JSON.stringify(message);
    // The server would drop the link.
    if (new TextEncoder().encode(text).length > MAX_MESSAGE_BYTES) report({ code: 'bad-message', message: 'A message may be 8 KB at most' });
    else transmit(text);
  }

  function sendInput() {
    if (input === inputSent) return;
    inputSent = input;
    transmit(input);
  }

  function sendJoin() {
    seated = false;
    joinsInDoubt++;
    joinsSinceSeated++;
    pad.transport = connection.kind;
    // The server cuts a name shorter still, but would not read a message with a huge one.
    const name = options.name == null ? undefined : String(options.name).slice(0, 200);
    const request = { t: 'join', v: 1, room: code, slot: wanted, token, device: device || undefined, name, extras: true, beat: true };
    connection.send(JSON.stringify(request));
  }

  /** @param {any} joined */
  function onJoined(joined) {
    const { room, slot, layout, pad: state = {}, view = null, page = null } = joined;
    if (!seated) {
      const missed = connection.stalled && view === pad.view ? journal.missed(received) : [];
      seated = true;
      joinsInDoubt--;
      joinsSinceSeated = roomRetries = 0;
      received = Number.MAX_SAFE_INTEGER;
      journal = new Journal();
      missed.forEach(transmit);
    }
    wanted = slot;
    inputSent = '';
    Object.assign(pad, { room, slot, layout, state, view, page });
    if (pad.status === 'connecting') {
      clearTimeout(deadline);
      if (!framed) stored(options, `${roomKey}:${slot}`, token);
      if (!framed && first) stored(options, roomKey, token);
      resolve(pad);
      backlog = Object.keys(state).length ? [{ t: 'pad', patch: state }] : [];
      setTimeout(() => {
        const early = backlog || [];
        backlog = null;
        early.forEach(receive);
      });
    }
    emit('layout', layout);
    emit('pad', state, state);
    sendInput();
    setStatus('connected');
  }

  /** @param {{ code: string, message?: string }} fields */
  function report({ message, ...fields }) {
    const error = Object.assign(new Error(message || fields.code), fields);
    if (pad.status === 'connecting') reject(error);
    else emit('error', error);
  }

  /** @param {any} error */
  function onError(error) {
    const refused = JOIN_ERRORS.includes(error.code);
    const returning = pad.status !== 'connecting';
    if (refused) joinsInDoubt--;
    if (returning && error.code === 'room-not-found' && roomRetries < MAX_ROOM_RETRIES) {
      // After a restart of the server, the game needs a moment to make its room again.
      connection.restart(250 * 1.55 ** roomRetries++);
    } else if (returning && refused && error.code !== 'room-not-found' && anySlot && wanted != null) {
      wanted = null;
      sendJoin();
    } else if (error.code === 'replaced' && joinsInDoubt > 0) {
      joinsInDoubt = 0; // by our own ghost: a join that was stuck in a link that we gave up on
      seated = false;
      connection.restart(0);
      setStatus('reconnecting');
    } else {
      report(error);
      if (refused || !returning || FINAL_ERRORS.includes(error.code)) pad.leave();
    }
  }

  /** @param {any} message */
  function receive(message) {
    if (pad.status === 'closed') return;
    if (backlog) return backlog.push(message);
    const { t, ...fields } = message;
    switch (t) {
      case 'ping':
        return connection.send('{"t":"pong"}');
      case 'pong':
        if (seated) setStatus('connected');
        return emit('latency', Math.max(0, now() - fields.n));
      case 'resumed':
        if (joinsSinceSeated === 1) received = fields.received; // else it counts a link that only ever joined
        return;
      case 'joined':
        return onJoined(fields);
      case 'pad':
        pad.state = { ...pad.state, ...fields.patch };
        delete (/** @type {any} */ (pad.state).vibrate);
        return emit('pad', pad.state, fields.patch);
      case 'message':
        return emit('message', fields.data);
      case 'party':
      case 'profile':
        Object.assign(pad, { [t]: fields });
        return emit(t, fields);
      case 'error':
        return onError(fields);
    }
  }

  const unreachable = () => onError({ code: 'unreachable', message: `Cannot reach the Joinstick server at ${server}` });

  /** @type {{ -readonly [K in keyof Pad]: Pad[K] }} */
  const pad = {
    room: code,
    slot: 0,
    layout: {},
    state: {},
    status: 'connecting',
    transport: 'websocket',
    view: null,
    page: null,
    party: null,
    profile: null,
    setInput({ x, y, rx, ry, lt, rt, buttons } = {}) {
      /** @type {Record<string, boolean>} */
      const b = {};
      for (const [id, down] of Object.entries(buttons || {})) b[id] = Boolean(down);
      const sticks = { x: axis(x, -1), y: axis(y, -1) };
      const extra = { rx: axis(rx, -1) || undefined, ry: axis(ry, -1) || undefined, lt: axis(lt, 0) || undefined, rt: axis(rt, 0) || undefined };
      input = JSON.stringify({ t: 'input', ...sticks, ...extra, b });
      sendInput();
      connection.busy = [sticks, extra, b].some((group) => Object.values(group).some(Boolean));
    },
    send: (data = null) => send({ t: 'msg', data }),
    pointer: (dx, dy, down) => send({ t: 'pointer', dx, dy, down: Boolean(down) }),
    text: (text) => send({ t: 'text', text }),
    key: (key) => send({ t: 'key', key }),
    back: (down) => send({ t: 'back', down }),
    command: (action, fields) => send({ ...fields, t: 'party', do: action }),
    editProfile: (patch) => send({ ...patch, t: 'profile' }),
    on(event, listener) {
      const set = listeners.get(event) || new Set();
      listeners.set(event, set.add(listener));
      return () => void set.delete(listener);
    },
    leave({ keepSeat = false } = {}) {
      seated = false;
      clearTimeout(deadline);
      live.delete(pad);
      connection.close(keepSeat ? DISCONNECTED : 1000);
      setStatus('closed');
    },
  };

  /** @type {ConnectionEvents} */
  const events = {
    open: sendJoin,
    message: receive,
    status(status) {
      if (pad.status !== 'connecting') setStatus(status);
      else if (status === 'closed') unreachable();
    },
  };
  live.set(pad, token);
  const deadline = setTimeout(unreachable, JOIN_MS);
  const connection = framed ? new FrameConnection(events) : new Connection(server, events, options.socket);
}
