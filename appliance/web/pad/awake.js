// Keeps the screen on. The wake lock needs HTTPS, so on a hotspot a silent video plays instead.
// iOS sleeps through a video that is muted, hidden, looping or without a sound track. awake.mp4 is made by:
//   ffmpeg -f lavfi -i color=0x12102a:s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 10 -pix_fmt yuv420p \
//     -profile:v baseline -bsf:v filter_units=remove_types=6 -fflags +bitexact -movflags +faststart awake.mp4

import { el } from './phone.js';

/** @param {() => boolean} wanted asked at each tap, since only a tap may start a video with sound */
export function keepAwake(wanted) {
  const keeper = 'wakeLock' in navigator ? wakeLock() : video();
  const apply = () => keeper(wanted() && !document.hidden);
  for (const type of ['pointerup', 'touchend', 'change']) window.addEventListener(type, apply);
  document.addEventListener('visibilitychange', apply);
  new MutationObserver(() => wanted() || keeper(false)).observe(document.body, { attributeFilter: ['data-status'] });
}

function wakeLock() {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let held = null;
  return (/** @type {boolean} */ on) => {
    // eslint-disable-next-line tv/api -- tested for above
    if (on) held = held || navigator.wakeLock.request('screen').catch(() => (held = null));
    else if (held) held.then((lock) => lock && lock.release());
    if (!on) held = null;
  };
}

function video() {
  const node = el('video', { id: 'awake', preload: 'none', playsInline: true, disableRemotePlayback: true, src: '/joinstick/pad/awake.mp4' });
  node.style.cssText = 'position: fixed; left: 0; bottom: 0; width: 2px; height: 2px; pointer-events: none';
  node.ontimeupdate = () => {
    if (node.currentTime > 5) node.currentTime = 0;
  };
  document.body.append(node);
  return (/** @type {boolean} */ on) => {
    if (!on) node.pause();
    else if (node.paused) node.play().catch(() => {}); // the next tap tries again
  };
}
