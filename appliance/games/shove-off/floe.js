/** The arena: hexagons of ice that crack and sink, from the edge inwards. */

export const CENTRE = { x: 520, y: 362 };
/** From a tile's middle to its corner. */
export const TILE = 38;
const PITCH_X = TILE * Math.sqrt(3);
const PITCH_Y = TILE * 1.5;
/** Seconds from the first crack in a tile until it sinks. */
export const WARNING = 2.2;
const FIRST_SINKS = 12;
const LAST_SINKS = 54;
const SHARE_THAT_SINKS = 0.55;

/** @typedef {{x: number, y: number, depth: number, sinksAt: number}} Tile depth: 0 in the middle, about 1 at the edge */

/** @param {number} column @param {number} row */
const key = (column, row) => row * 100 + column;

export class Floe {
  /** @param {number} players @param {import('/joinstick/kit/random.js').Random} random */
  constructor(players, random) {
    const crowd = Math.min(1, Math.max(0, (players - 4) / 8));
    this.radiusX = 370 + 90 * crowd;
    this.radiusY = 268 + 44 * crowd;
    this.time = 0;
    /** @type {Map<number, Tile>} */
    this.grid = new Map();
    for (let row = -6; row <= 6; row++) {
      for (let column = -8; column <= 8; column++) {
        const dx = (column + (row & 1) / 2) * PITCH_X;
        const dy = row * PITCH_Y;
        const distance = Math.hypot(dx / this.radiusX, dy / this.radiusY);
        if (distance > 1) continue;
        const depth = distance + random.between(-0.14, 0.14);
        this.grid.set(key(column, row), { x: CENTRE.x + dx, y: CENTRE.y + dy, depth, sinksAt: Infinity });
      }
    }
    /** Top row first, which is the order to paint them in. */
    this.tiles = Array.from(this.grid.values());
    const doomed = this.tiles.slice().sort((a, b) => b.depth - a.depth);
    doomed.length = Math.floor(doomed.length * SHARE_THAT_SINKS);
    // In waves, so that the crack is an event that the whole room notices.
    const waves = 6;
    doomed.forEach((tile, i) => {
      const wave = Math.floor((i * waves) / doomed.length);
      tile.sinksAt = FIRST_SINKS + (wave * (LAST_SINKS - FIRST_SINKS)) / (waves - 1);
    });
  }

  /** Whether there is ice under a point, `ahead` seconds from now. @param {number} x @param {number} y */
  holds(x, y, ahead = 0) {
    const above = Math.floor((y - CENTRE.y) / PITCH_Y);
    for (let row = above; row <= above + 1; row++) {
      const tile = this.grid.get(key(Math.round((x - CENTRE.x) / PITCH_X - (row & 1) / 2), row));
      // The circle around a hexagon is a little generous, which feels fair at the brink.
      if (tile && tile.sinksAt > this.time + ahead && Math.hypot(tile.x - x, tile.y - y) <= TILE + 2) return true;
    }
    return false;
  }

  /** Tiles that are away from the edge and will last a while. */
  safeTiles() {
    return this.tiles.filter(({ x, y }) =>
      [[0, 0], [70, 0], [-70, 0], [0, 70], [0, -70]].every(([dx, dy]) => this.holds(x + dx, y + dy, 2 * WARNING)),
    );
  }
}
