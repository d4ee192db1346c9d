// Gets this screen a party: its own again, the box's, or a new one.
import { ask, tell } from './dialog.js';
import { thisBrowser, thisTab } from './storage.js';

/** @typedef {import('./types.js').Claim} Claim */
/** @typedef {'new' | 'takeover'} Want */

const KEY = 'joinstick:screen';
const SECRET = 'joinstick:kiosk';
const LEFT_SECONDS = 20;

/** @type {Record<string, string>} */
const REFUSALS = {
  'has-screen': 'Move it here with its players, or start another with a code of its own.',
  refused: 'Its leader did not agree to move it here.',
  'server-full': 'The box cannot hold another party now.',
};

/** @param {string | null} secret the kiosk's proof that it is the box's own screen */
export function rememberSecret(secret) {
  if (secret) thisTab.setItem(SECRET, secret);
}

export const isKiosk = () => thisTab.getItem(SECRET) !== null;

// The tab's own key comes first, so two tabs can each keep a party. The shared one outlives a crash.
const storedKey = () => thisTab.getItem(KEY) || thisBrowser.getItem(KEY) || undefined;

/** @returns {Promise<import('./types.js').Box>} */
const readBox = async () => (await fetch('/api/box')).json();

/** A phone that opens the box's address most likely wants to play. Returns only if it wants to be a screen. */
export async function offerPad() {
  const handheld = navigator.maxTouchPoints > 0 && matchMedia('(pointer: coarse)').matches;
  if (!handheld || isKiosk() || thisTab.getItem(KEY)) return;
  const answer = await ask('Here to play?', 'This device can be your gamepad, or the screen that everybody watches.', [
    ['pad', 'Be a gamepad'],
    ['screen', 'Be the screen'],
  ]);
  if (answer === 'screen') return;
  const { parties } = await readBox();
  location.assign(parties.length === 1 ? `/j/${parties[0].code}` : '/j');
  await new Promise(() => {}); // the page is on its way out
}

/**
 * @param {Want} [want]
 * @returns {Promise<Claim>}
 */
export async function claim(want) {
  const response = await fetch('/api/screen', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ key: want ? undefined : storedKey(), secret: thisTab.getItem(SECRET) || undefined, want }),
  });
  const reply = await response.json();
  if (response.ok) {
    for (const storage of [thisTab, thisBrowser]) storage.setItem(KEY, reply.key);
    return reply;
  }
  if (!(reply.error in REFUSALS)) throw new Error(`the box answered ${response.status}`);
  return claim(await choose(REFUSALS[reply.error]));
}

/**
 * @param {string} text
 * @returns {Promise<Want | undefined>}
 */
async function choose(text) {
  const explained = isKiosk() ? `${text} With no keyboard here, close the other screen and wait a moment.` : text;
  const question = ask('A party is on another screen', explained, [
    ['takeover', 'Move the party here'],
    ['new', 'Start another party'],
  ]);
  const want = await (isKiosk() ? Promise.race([question, homeIsLeft(question)]) : question);
  if (want === 'takeover') tell('Asking the leader', 'The question is on the leader’s phone.');
  return want;
}

/**
 * Resolves when the home party has been without a screen for longer than a hiccup.
 * @param {Promise<unknown>} until
 * @returns {Promise<undefined>}
 */
function homeIsLeft(until) {
  return new Promise((resolve) => {
    let seconds = 0;
    const timer = setInterval(async () => {
      const [home] = (await readBox()).parties;
      seconds = home.hasScreen ? 0 : seconds + 2;
      if (seconds < LEFT_SECONDS) return;
      clearInterval(timer);
      resolve(undefined);
    }, 2000);
    until.then(() => clearInterval(timer));
  });
}

/** For a screen that has just lost its party to another screen, or another tab. */
export async function reclaim() {
  const answer = await ask('The party is on another screen', 'This one is no longer showing it.', [
    ['back', 'Bring it back here'],
    ['new', 'Start another party'],
  ]);
  if (answer === 'new') await claim('new');
}
