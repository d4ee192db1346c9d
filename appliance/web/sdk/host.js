// Joinstick's SDK for games: `const room = await host({ slots: 2 })`. Reference: /llms.txt.
// One file with no imports, so that it can be copied into a game. Runs on Chromium 68.

/** @import { GameOption, HostOptions, Input, Layout, PadPatch, Party, Player, Room, Status } from './host.js' */

const STORAGE_KEY = 'joinstick:host';
const MAX_MESSAGE_BYTES = 8192;
const SILENCE_MS = 5000;
const FINAL_ERRORS = ['replaced', 'room-closed', 'version'];
const EXTRA_AXES = /** @type {const} */ (['rx', 'ry', 'lt', 'rt']);
const SLOT_COLORS = [
  '#ff5d5d', '#4da3ff', '#3ddc97', '#ffc93c', '#b983ff', '#ff9440', '#35d6e6', '#ff7ac6',
  '#b4e04a', '#7d85ff', '#d9a066', '#e6e6f0', '#1fa88c', '#d94fd0', '#9fc7ff', '#ffb3a1',
];

/** What the game knows of one slot, and what it has asked of that slot's pad. */
class Slot {
  /** @param {number} number */
  constructor(number) {
    this.number = number;
    /** @type {Player | null} */
    this.player = null;
    /** @type {Layout | null} */
    this.layout = null;
    /** @type {PadPatch} */
    this.look = {};
    /** @type {any} the last `input` message; null until the baseline has come */
    this.last = null;
    /** @type {Record<string, boolean>} */
    this.pressed = {};
    this.extraAxes = false;
  }

  /** @param {Player | null} player */
  seat(player) {
    this.player = player;
    this.last = null;
    this.pressed = {};
    this.extraAxes = false;
  }

  /** @param {any} input @param {boolean} held whether its buttons were down before, and so are no presses */
  update(input, held) {
    input.b = input.b || {};
    if (!held) {
      for (const id in input.b) if (input.b[id] && !this.last.b[id]) this.pressed[id] = true;
    }
    this.extraAxes = this.extraAxes || EXTRA_AXES.some((axis) => axis in input);
    this.last = input;
  }

  /** @param {Layout} shared @returns {Input} */
  read(shared) {
    const layout = this.layout || shared;
    const last = this.last || {};
    /** @type {Input} */
    const input = { x: last.x || 0, y: last.y || 0, buttons: {}, pressed: this.pressed };
    for (const button of layout.buttons || []) input.buttons[button.id] = false;
    Object.assign(input.buttons, last.b);
    if (this.extraAxes || layout.stick === 'dual') for (const axis of EXTRA_AXES) input[axis] = last[axis] || 0;
    this.pressed = {};
    return input;
  }
}

/** Keeps the room for a reload of this tab. Where storage throws, a reload makes a new room. */
const saved = {
  /** @returns {any} */
  read() {
    try {
      return JSON.parse(sessionStorage.getItem(STORAGE_KEY) || '{}');
    } catch {
      return {};
    }
  },
  /** @param {object | null} value */
  write(value) {
    try {
      if (value) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(value));
      else sessionStorage.removeItem(STORAGE_KEY);
    } catch {
      // See above.
    }
  },
};

/**
 * Opens a room, or resumes the one that this tab had.
 * @param {HostOptions} [options]
 * @returns {Promise<Room>}
 */
export function host(options = {}) {
  return new Promise((resolve, reject) => openRoom(options, resolve, reject));
}

/**
 * @param {HostOptions} options
 * @param {(room: Room) => void} resolve
 * @param {(error: Error) => void} reject
 */
function openRoom({ slots: count = 2, layout: firstLayout, server: serverUrl, tag }, resolve, reject) {
  const server = new URL(serverUrl || import.meta.url, import.meta.url).origin.replace(/^ws/, 'http');
  const socketUrl = `${server.replace(/^http/, 'ws')}/joinstick/ws${tag ? `?tag=${encodeURIComponent(tag)}` : ''}`;
  const before = tag ? {} : saved.read();
  /** @type {{ room?: string, hostToken?: string }} */
  let identity = before.server === server && before.slots === count ? before.identity : {};

  /** @type {Slot[]} */
  let slots = [];
  /** @type {Status} */
  let status = 'connecting';
  /** @type {Layout} */
  let layout = {};
  let layoutChanged = false;
  /** @type {GameOption[] | null} */
  let gameOptions = null;
  /** @type {Party | null} */
  let party = null;
  let joinBase = server;
  /** @type {Map<string, Set<(value: any) => void>>} */
  const listeners = new Map();

  /** @type {WebSocket | null} */
  let socket = null;
  let heardAt = 0;
  let failures = 0;
  let timer = 0;

  /** @param {string} event @param {unknown} value */
  function emit(event, value) {
    for (const listener of Array.from(listeners.get(event) || [])) {
      try {
        listener(value);
      } catch (error) {
        console.error(error); // one faulty listener must not cost the others their event
      }
    }
  }

  /** @param {Status} next */
  function setStatus(next) {
    if (status === next) return;
    status = next;
    emit('status', next);
  }

  /** @param {object} message */
  function send(message) {
    if (!socket || socket.readyState !== WebSocket.OPEN) return;
    const text = JSON.stringify(message);
    // The server would close the socket, and every player would drop out.
    if (new TextEncoder().encode(text).length > MAX_MESSAGE_BYTES) onError('bad-message', 'A message may be 8 KB at most');
    else socket.send(text);
  }

  function connect() {
    socket = new WebSocket(socketUrl);
    socket.onopen = () => {
      const resetPads = status === 'connecting';
      send({ t: 'create', v: 1, slots: count, layout: firstLayout, ...identity, resetPads, extras: true });
    };
    socket.onmessage = (event) => {
      heardAt = performance.now();
      receive(JSON.parse(event.data));
    };
    socket.onclose = socket.onerror = onLost;
    heardAt = performance.now();
    watch();
  }

  function watch() {
    const left = heardAt + SILENCE_MS - performance.now();
    if (left > 0) timer = setTimeout(watch, left);
    else onLost();
  }

  /** @param {number} code */
  function hangUp(code) {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close(code);
    socket = null;
  }

  function onLost() {
    if (status === 'connecting') return onError('unreachable', `Cannot reach the Joinstick server at ${server}`);
    hangUp(4001);
    timer = setTimeout(connect, Math.min(100 * 2 ** failures++, 1000));
    setStatus('reconnecting');
    for (const slot of slots) if (slot.player) onLeave(slot, 'disconnected');
  }

  function end() {
    hangUp(1000);
    for (const slot of slots) slot.seat(null);
    setStatus('closed');
  }

  /** @param {string} code @param {string} message */
  function onError(code, message) {
    if (status === 'connecting') {
      end();
      reject(Object.assign(new Error(message), { code }));
      return;
    }
    emit('error', { code, message });
    if (FINAL_ERRORS.includes(code)) end();
  }

  /** @param {Slot} slot @param {string} reason */
  function onLeave(slot, reason) {
    slot.seat(null);
    emit('leave', { slot: slot.number, reason });
  }

  /** @param {{ slot: number, name?: string, player?: Player }} entry @returns {Player} */
  function playerOf({ slot, name, player }) {
    if (player) return { ...player, face: player.face && new URL(player.face, server).href };
    const color = SLOT_COLORS[slot - 1];
    return { id: `slot-${slot}`, name: name || `Player ${slot}`, color, skin: color, face: null };
  }

  /** @param {any} created */
  function onCreated(created) {
    const first = status === 'connecting';
    failures = 0;
    identity = { room: created.room, hostToken: created.hostToken };
    joinBase = created.joinBase;
    if (!tag) saved.write({ server, slots: count, identity });
    if (first) {
      layout = created.layout;
      slots = created.slots.map((/** @type {any} */ entry) => new Slot(entry.slot));
    } else {
      replay();
    }
    const present = created.slots.filter((/** @type {any} */ entry) => entry.connected);
    for (const entry of present) slots[entry.slot - 1].seat(playerOf(entry));
    setStatus('connected');
    if (first) resolve(room);
    else for (const { slot, name } of present) emit('join', { slot, name, rejoin: true });
  }

  /** A restarted server has forgotten all this, and one that was out of reach has missed some. */
  function replay() {
    if (layoutChanged) send({ t: 'layout', slot: null, layout });
    if (gameOptions) send({ t: 'options', options: gameOptions });
    for (const slot of slots) {
      if (slot.layout) send({ t: 'layout', slot: slot.number, layout: slot.layout });
      // Field by field, so that one the server refuses does not take the rest with it.
      for (const [field, value] of Object.entries(slot.look)) send({ t: 'pad', slot: slot.number, patch: { [field]: value } });
    }
  }

  /** @param {Slot} slot @param {any} message */
  function onInput(slot, message) {
    const held = !slot.last || Boolean(message.held);
    slot.update(message, held);
    if (!listeners.has('input')) return;
    const { x, y, rx = 0, ry = 0, lt = 0, rt = 0, b } = message;
    emit('input', { slot: slot.number, x, y, rx, ry, lt, rt, buttons: { ...b }, held });
  }

  /** @param {any} message */
  function receive(message) {
    const slot = slots[message.slot - 1];
    if (message.t === 'input') return onInput(slot, message);
    const { t, ...fields } = message;
    switch (t) {
      case 'ping':
        return send({ t: 'pong' });
      case 'created':
        return onCreated(message);
      case 'join':
        slot.seat(playerOf(message));
        return emit('join', { slot: slot.number, name: message.name, rejoin: message.rejoin });
      case 'leave':
        return onLeave(slot, message.reason);
      case 'player':
        if (!slot.player) return;
        slot.player = playerOf(message);
        return emit('player', { slot: slot.number, player: slot.player });
      case 'party':
        party = fields;
        return emit('party', party);
      case 'error':
        return onError(message.code, message.message || message.code);
      default:
        return emit(t, fields);
    }
  }

  /** @param {number} n */
  function slotAt(n) {
    if (!Number.isInteger(n) || n < 1 || n > slots.length) throw new RangeError(`Slot ${n} is not in 1..${slots.length}`);
    return slots[n - 1];
  }

  /** @type {Room} */
  const room = {
    get code() { return identity.room || ''; },
    get slots() { return slots.length; },
    get status() { return status; },
    get layout() { return layout; },
    get party() { return party; },
    input: (n) => slotAt(n).read(layout),
    connected: (n) => room.player(n) !== null,
    player: (n) => (slots[n - 1] ? slots[n - 1].player : null),
    qr: (n) => `${server}/joinstick/qr.svg?room=${room.code}${n == null ? '' : `&slot=${slotAt(n).number}`}`,
    joinUrl: (n) => `${joinBase}/j/${room.code}${n == null ? '' : `/${slotAt(n).number}`}`,
    pad(n, patch) {
      const { look } = slotAt(n);
      Object.assign(look, JSON.parse(JSON.stringify(patch)));
      delete look.vibrate;
      send({ t: 'pad', slot: n, patch });
    },
    setLayout(next, n = null) {
      if (n === null) {
        layout = next;
        layoutChanged = true;
        for (const slot of slots) slot.layout = null;
      } else {
        slotAt(n).layout = next;
      }
      send({ t: 'layout', slot: n, layout: next });
    },
    setOptions(list) {
      gameOptions = list;
      send({ t: 'options', options: list });
    },
    command: (action, fields) => send({ ...fields, t: 'party', do: action }),
    kick: (n) => send({ t: 'kick', slot: slotAt(n).number }),
    send: (n, data = null) => send({ t: 'send', slot: slotAt(n).number, data }),
    broadcast: (data = null) => send({ t: 'send', slot: null, data }),
    on(event, listener) {
      const set = listeners.get(event) || new Set();
      listeners.set(event, set.add(listener));
      return () => void set.delete(listener);
    },
    close() {
      if (!tag) saved.write(null);
      end();
    },
  };

  connect();
}
