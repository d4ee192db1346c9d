/**
 * Deals every card once, in random order, before any comes again.
 * @template T
 */
export class Deck {
  /** @param {readonly T[]} cards */
  constructor(cards) {
    this.cards = cards;
    /** @type {T[]} */
    this.left = [];
  }

  /** @param {import('./random.js').Random} random */
  deal(random) {
    if (!this.left.length) this.left = random.shuffled(this.cards);
    return /** @type {T} */ (this.left.pop());
  }
}
