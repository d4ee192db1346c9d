// The pad page: joins the room in the address, and wires the pad to the screen.
// What a first touch does not need is imported when it is.

import { join } from '/joinstick/client.js';
import { drawBar, fitName, leads, setUpBar, toast } from './bar.js';
import { Controls } from './controls.js';
import { actLikeAConsole, byId, el, fill, fitStage, storage, vibrate } from './phone.js';

/** @import { Layout, Pad, PadError, Prefs } from '../sdk/client.js' */
/** @typedef {{ get(): Prefs, set(patch: Partial<Prefs>): void }} PrefsStore */

const PREFS_KEY = 'joinstick:prefs';
const HIGHLIGHT_MS = 60;
/** @type {Layout} */
const NO_CONTROLS = { stick: 'none' };

const [, , code, slot] = location.pathname.split('/');
const name = new URLSearchParams(location.search).get('name') || undefined;

function start() {
  const socket = /** @type {any} */ (window).earlySocket;
  join({ room: code, slot: slot ? Number(slot) || 0 : null, name, storage, socket }).then(play, (error) => showTrouble(error, start));
}

/** @param {Partial<PadError>} error @param {() => void} retry */
function showTrouble({ code: cause, free = [], reason, message = '' }, retry) {
  const sections = Array.from(byId('screen').querySelectorAll('section'));
  const wanted = cause === 'slot-taken' && !free.length ? reason || 'full' : cause;
  const shown = sections.find((section) => section.dataset.error === wanted) || sections[sections.length - 1];
  for (const section of sections) section.hidden = section !== shown;
  fill(byId('why'), message);
  /** @param {string} path @param {string} label */
  const link = (path, label, look = 'main') => el('a', { className: `action ${look}`, href: path + location.search }, label);
  const again = { replaced: 'Play here', left: 'Join again', kicked: 'Join again', version: 'Reload' }[String(cause)] || 'Try again';
  const ways = free.map((n) => link(`/j/${code}/${n}`, `Player ${n}`));
  if (cause === 'bad-slot') ways.push(link(`/j/${code}`, 'Any free place'));
  const button = el('button', { className: 'action main', onclick: cause === 'version' ? () => location.reload() : retry }, again);
  fill(byId('choices'), ...(ways.length ? ways : [button]), link('/j', 'Enter a code', ''));
  byId('joining').hidden = byId('safe').hidden = true;
  byId('screen').hidden = false;
}

/** Settings live in the party's profile or, in a plain room, on the phone. @param {Pad} pad @param {() => void} changed @returns {PrefsStore} */
function prefsStore(pad, changed) {
  /** @type {Prefs} */
  let prefs = { leftHanded: false, size: 1, keepAwake: true, ...JSON.parse(storage.getItem(PREFS_KEY) || '{}') };
  pad.on('profile', (profile) => (prefs = profile.prefs));
  return {
    get: () => prefs,
    set(patch) {
      prefs = { ...prefs, ...patch };
      storage.setItem(PREFS_KEY, JSON.stringify(prefs));
      if (pad.view) pad.editProfile({ prefs: patch });
      changed();
    },
  };
}

/** @param {Pad} pad */
function play(pad) {
  const prefs = prefsStore(pad, render);
  // A browser remembers a failed import, so only a reload, which keeps the seat, can try it again.
  let broken = false;
  /** @template M @param {Promise<M>} module @param {(module: M) => unknown} use */
  const load = (module, use) => module.then(use, () => (broken = true));
  /** @type {typeof import('./typing.js') | undefined} */
  let typing; // loaded ahead of the tap, since iOS shows its keyboard only during one
  const controls = new Controls(pad, () => typing && typing.openText(pad));
  /** @type {Promise<{ update(): void, deliver(data: unknown): void }> | undefined} */
  let gamePage;
  let notice = '';
  let orientation = 'any';

  function render() {
    const ownPage = Boolean(pad.page);
    const bare = ownPage || pad.view === 'waiting';
    if (bare && controls.nodes.size) pad.setInput({});
    controls.show(bare ? NO_CONTROLS : pad.layout);
    // A guest who has just scanned holds the phone upright. The menu leaves it as it is held for the game.
    if (pad.view !== 'menu') orientation = pad.layout.orientation || (bare || pad.view === 'shelf' ? 'any' : 'landscape');
    controls.place(fitStage(orientation), prefs.get());
    drawBar(pad, name);
    fitName(controls.places);
    document.body.dataset.view = pad.view || 'room';
    byId('panel').hidden = pad.view !== 'waiting';
    if (pad.view === 'waiting') load(import('./waiting.js'), (m) => m.drawWaiting(pad));
    if (pad.layout.text) load(import('./typing.js'), (m) => (typing = m));
    if (ownPage && !gamePage) gamePage = import('./game-page.js').then((m) => m.gamePage(pad));
    if (gamePage) load(gamePage, (page) => page.update());
  }

  function onParty() {
    render();
    if (!pad.party) return;
    if (pad.party.notice && pad.party.notice !== notice) toast(pad.party.notice);
    notice = pad.party.notice || '';
    if ((pad.party.takeover && leads(pad)) || byId('takeover')) load(import('./party.js'), (m) => m.askTakeover(pad));
  }

  /** @type {Partial<PadError>} */
  let ending = { code: 'left' };
  function onStatus() {
    document.body.dataset.status = pad.status;
    byId('lost').hidden = pad.status !== 'reconnecting';
    if (pad.status === 'connected' && broken) location.reload();
    if (pad.status === 'closed') showTrouble(ending, () => location.reload());
  }

  pad.on('layout', render);
  pad.on('message', (data) => gamePage && load(gamePage, (page) => page.deliver(data)));
  pad.on('message', (data) => data && data.joinstick === 'echo' && pad.send(data)); // lets a game time the round trip
  pad.on('profile', onParty);
  pad.on('party', onParty);
  pad.on('status', onStatus);
  pad.on('error', (error) => {
    if (error.code === 'not-allowed' || error.code === 'bad-message') toast(error.message);
    else ending = error;
  });
  /** @type {string[]} */
  let glowing = [];
  pad.on('pad', (state, patch) => {
    controls.restyle();
    drawBar(pad, name);
    const lit = (state.highlight || []).filter((id) => !controls.isDisabled(id));
    if (patch.vibrate !== undefined) vibrate(patch.vibrate);
    else if (lit.some((id) => !glowing.includes(id))) vibrate(HIGHLIGHT_MS);
    glowing = lit;
  });

  /** @template M @param {string} id @param {() => Promise<M>} module @param {(module: M) => unknown} open */
  const opens = (id, module, open) => byId(id).addEventListener('click', () => {
    byId(id).blur();
    controls.release();
    load(module(), open);
  });
  opens('me', () => import('./profile.js'), (m) => m.openProfile(pad, prefs));
  opens('party', () => import('./party.js'), (m) => m.openParty(pad));
  opens('tools', () => import('./typing.js'), (m) => m.openTools(pad));

  byId('screen').hidden = true;
  byId('safe').hidden = false;
  setUpBar(pad);
  actLikeAConsole();
  new ResizeObserver(render).observe(byId('safe'));
  render();
  onStatus();
  load(import('./awake.js'), (m) => m.keepAwake(() => prefs.get().keepAwake && pad.status !== 'closed'));
}

if (code) start();
else import('./entry.js').then(({ showEntry }) => showEntry());
