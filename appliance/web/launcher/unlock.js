// Browsers give sound and full screen only after a real press, which no phone can make for them.
import { byId } from './dom.js';
import { thisTab } from './storage.js';

const ASKED = 'joinstick:asked-for-press';

function enterFullScreen() {
  const root = /** @type {HTMLElement & {webkitRequestFullscreen?: () => void}} */ (document.documentElement);
  // eslint-disable-next-line tv/api -- old TVs and iPads have the prefixed one
  const request = root.requestFullscreen || root.webkitRequestFullscreen;
  if (request) Promise.resolve(request.call(root)).catch(() => {}); // a refusal costs only the full screen
}

async function soundIsBlocked() {
  const audio = new AudioContext();
  await Promise.race([audio.resume(), new Promise((resolve) => setTimeout(resolve, 500))]);
  const blocked = audio.state !== 'running';
  audio.close();
  return blocked;
}

/** Asks for one press. After a reload it asks again only if the browser has taken the sound away. */
export async function askForPress() {
  const first = thisTab.getItem(ASKED) === null;
  if (!first && !(await soundIsBlocked())) return;
  const banner = byId('unlock');
  /** @param {Event} event */
  const pressed = (event) => {
    const key = event instanceof KeyboardEvent ? event : null;
    if (!event.isTrusted || (key && (key.key === 'Escape' || key.ctrlKey || key.altKey || key.metaKey))) return;
    // The OK that answers this must not also start a game.
    if (key && (key.key === 'Enter' || key.key === ' ')) event.stopPropagation();
    window.removeEventListener('keydown', pressed, true);
    window.removeEventListener('click', pressed, true);
    thisTab.setItem(ASKED, 'yes');
    banner.hidden = true;
    enterFullScreen();
  };
  window.addEventListener('keydown', pressed, true);
  window.addEventListener('click', pressed, true);
  banner.hidden = false;
}
