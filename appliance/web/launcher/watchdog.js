// Rescues the screen from a game that never returns, where both run in one browser process.
//
// Chromium honours Origin-Agent-Cluster only in a secure context, so on plain HTTP an endless loop
// in a game stops the launcher too. It does give a sandboxed frame a process of its own. From there
// the watchdog leads the tab to a blank page, which makes the browser end the stuck process, and
// then back. Going straight back would reuse that process and hang.
import { element } from './dom.js';

const PATIENCE_SECONDS = 12; // a large game can keep the page busy for several while it loads

/**
 * Runs inside the watchdog's frame, so it can use nothing else from this file.
 * @param {string} returnTo
 * @param {number} patience
 */
function watch(returnTo, patience) {
  // Counting questions, not time, keeps a sleeping laptop or a hidden tab from looking stuck.
  let unanswered = 0;
  onmessage = () => (unanswered = 0);
  setInterval(() => {
    parent.postMessage('awake?', '*');
    if (++unanswered !== patience) return;
    const page = `<meta http-equiv="refresh" content="2;url=${returnTo}"><body bgcolor="#12102a">`;
    /** @type {Window} */ (top).location.replace(URL.createObjectURL(new Blob([page], { type: 'text/html' })));
  }, 1000);
}

window.addEventListener('message', ({ data, source }) => {
  if (data === 'awake?' && source) /** @type {Window} */ (source).postMessage('awake', '*');
});

/**
 * An unseen frame that, while it is in the page, reloads a frozen launcher with `?froze=ID`.
 * @param {string} gameId
 */
export function watchdog(gameId) {
  const returnTo = `${location.origin}/?froze=${encodeURIComponent(gameId)}`;
  const srcdoc = `<script>(${watch})(${JSON.stringify(returnTo)}, ${PATIENCE_SECONDS})</script>`;
  return element('iframe', { hidden: '', sandbox: 'allow-scripts allow-top-navigation', srcdoc });
}
