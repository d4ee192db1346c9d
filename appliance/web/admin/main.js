// Signing in, and the tabs.
import { byId, fill } from '../launcher/dom.js';
import { Refusal, ask, onMainOrigin, session } from './api.js';
import { box } from './box.js';
import { acceptDrops, games } from './games.js';
import { explain, make, region } from './parts.js';
import { party } from './party.js';
import { settings } from './settings.js';

/**
 * @typedef {{ version: string, isAppliance: boolean, port: number, publicUrl: string | null, temperature: number | null, tooHot: number,
 *   lowVoltage: boolean | null, free: number | null, phones: number, capacity: number | null, notices: string[], shelfStamp: string }} Status
 * @typedef {{ title: string, open: (status: Status) => Promise<Node[]>, poll?: (status: Status) => Promise<void> }} View
 */

const POLL_EVERY = 2000;
const VIEWS = new Map([['#games', games], ['#party', party], ['#settings', settings], ['#box', box]]);
const password = /** @type {HTMLInputElement} */ (byId('password'));
const notices = region((/** @type {string[]} */ texts) => texts.map((text) => make('p', 'notice', text)));
const tab = () => (VIEWS.has(location.hash) ? location.hash : '#games');
const view = () => /** @type {View} */ (VIEWS.get(tab()));

async function readStatus() {
  /** @type {Status} */
  const status = await ask('GET', 'status');
  session.mainOrigin = status.publicUrl || `http://${location.hostname}:${status.port}`;
  byId('reconnect').setAttribute('href', status.publicUrl ? '/' : onMainOrigin('/admin'));
  byId('offline').hidden = true;
  notices.show(status.notices);
  return status;
}

async function show() {
  byId('app').hidden = !session.token;
  byId('sign-in').hidden = Boolean(session.token);
  if (!session.token) return password.focus();
  const wanted = view();
  byId('toast').hidden = true;
  for (const link of document.querySelectorAll('nav a')) {
    if (link.getAttribute('href') === tab()) link.setAttribute('aria-current', 'page');
    else link.removeAttribute('aria-current');
  }
  fill(byId('view'), make('h2', '', wanted.title), make('p', 'muted', 'Loading…'));
  try {
    const parts = await wanted.open(await readStatus());
    if (wanted === view()) fill(byId('view'), make('h2', '', wanted.title), ...parts);
  } catch (error) {
    explain(error);
  }
}

async function poll() {
  try {
    if (session.token && !document.hidden) {
      const status = await readStatus();
      const { poll: refresh } = view();
      if (refresh) await refresh(status);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId('offline').hidden = error.status !== 0;
  } finally {
    setTimeout(poll, POLL_EVERY);
  }
}

byId('sign-in').onsubmit = async (event) => {
  event.preventDefault();
  try {
    session.token = (await ask('POST', 'sign-in', { password: password.value })).token;
    password.value = byId('sign-in-error').textContent = '';
    show();
  } catch (error) {
    byId('sign-in-error').textContent = /** @type {Refusal} */ (error).message;
    password.select();
  }
};

session.onEnd = () => {
  session.token = '';
  show();
};
byId('notices').append(notices.node);
addEventListener('hashchange', show);
acceptDrops();
show();
setTimeout(poll, POLL_EVERY);
