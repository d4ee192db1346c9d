// A game that polls would miss a tap shorter than its step, so edges are queued and each is given time.

const { real } = window.joinstickShim;

const HOLD_MS = 50; // many games step at 30 Hz
const HOLD_FRAMES = 2;
const NO_FRAMES_MS = 1000; // a hidden tab has none
const MAX_QUEUED = 40;

/** One key or button, which several holders may share. The first edge after a rest is passed on at once. */
export class Switch {
  /** @param {(down: boolean) => void} onEdge */
  constructor(onEdge) {
    this.onEdge = onEdge;
    /** @type {Set<string>} */
    this.holders = new Set();
    this.down = false;
    this.queued = 0; // edges alternate, so a count is the whole queue
    this.settling = false;
  }

  /** @param {string} holder @param {boolean} down */
  set(holder, down) {
    const before = this.holders.size > 0;
    if (down) this.holders.add(holder);
    else this.holders.delete(holder);
    if (this.holders.size > 0 === before) return;
    this.queued += this.queued < MAX_QUEUED ? 1 : -1;
    this.advance();
  }

  /** Lets go now, and forgets what was queued. */
  reset() {
    this.holders.clear();
    this.queued = 0;
    if (this.down) this.onEdge((this.down = false));
  }

  advance() {
    if (this.settling || !this.queued) return;
    this.queued--;
    this.settling = true;
    this.onEdge((this.down = !this.down)); // first, since asking for a frame wakes other threads
    settled().then(() => {
      this.settling = false;
      this.advance();
    });
  }
}

/** Resolves once the game has had the chance to see an edge. @returns {Promise<void>} */
export function settled() {
  return new Promise((resolve) => {
    const since = real.now();
    let frames = 0;
    const fallback = real.setTimeout(resolve, NO_FRAMES_MS);
    real.requestAnimationFrame(function onFrame() {
      if (++frames < HOLD_FRAMES || real.now() - since < HOLD_MS) return void real.requestAnimationFrame(onFrame);
      real.clearTimeout(fallback);
      real.setTimeout(resolve); // after the game's own callbacks for this frame
    });
  });
}
