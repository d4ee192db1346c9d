/** The grid: who owns each square, and whose unfinished line crosses it. Squares are numbered row by row. */

/** @template Owner */
export class Land {
  /** @param {number} columns @param {number} rows */
  constructor(columns, rows) {
    this.columns = columns;
    this.rows = rows;
    /** @type {(Owner | null)[]} */
    this.owners = new Array(columns * rows).fill(null);
    /** @type {(Owner | null)[]} */
    this.lines = new Array(columns * rows).fill(null);
    /** Homes cannot be taken, so that nobody is ever wiped out. */
    this.homes = new Uint8Array(columns * rows);
    /** Squares whose owner changed; the view empties it. @type {Set<number>} */
    this.changed = new Set();
  }

  /** The square's number, or -1 off the edge. @param {number} x @param {number} y */
  square(x, y) {
    return x < 0 || y < 0 || x >= this.columns || y >= this.rows ? -1 : y * this.columns + x;
  }

  /** @param {number} square @param {Owner | null} owner */
  give(square, owner) {
    this.owners[square] = owner;
    this.changed.add(square);
  }

  /** @param {number} x @param {number} y @param {Owner} owner */
  settle(x, y, owner) {
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        this.give(this.square(x + dx, y + dy), owner);
        this.homes[this.square(x + dx, y + dy)] = 1;
      }
    }
  }

  /** @param {Owner} owner */
  vacate(owner) {
    this.owners.forEach((held, square) => {
      if (held !== owner) return;
      this.give(square, null);
      this.homes[square] = 0;
    });
  }

  /** Gives `owner` their line and all that their land now surrounds; returns how many squares. @param {Owner} owner */
  enclose(owner) {
    const { columns, rows, owners, lines } = this;
    const outside = new Uint8Array(owners.length);
    /** @type {number[]} */
    const frontier = [];
    const flood = (/** @type {number} */ square) => {
      if (outside[square] || owners[square] === owner || lines[square] === owner) return;
      outside[square] = 1;
      frontier.push(square);
    };
    for (let x = 0; x < columns; x++) [x, owners.length - 1 - x].forEach(flood);
    for (let y = 0; y < rows; y++) [y * columns, y * columns + columns - 1].forEach(flood);
    for (let i = 0; i < frontier.length; i++) {
      const square = frontier[i];
      if (square % columns > 0) flood(square - 1);
      if (square % columns < columns - 1) flood(square + 1);
      if (square >= columns) flood(square - columns);
      if (square < owners.length - columns) flood(square + columns);
    }
    let won = 0;
    for (let square = 0; square < owners.length; square++) {
      if (outside[square] || owners[square] === owner || this.homes[square]) continue;
      this.give(square, owner);
      won += 1;
    }
    return won;
  }
}
