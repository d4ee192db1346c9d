/**
 * Deals every card once, in random order, before any comes again. Then the cards seen longest ago come first.
 * @template T
 */
export class Deck {
  /** @param {readonly T[]} cards */
  constructor(cards) {
    this.cards = cards;
    /** @type {T[]} */
    this.left = [];
    /** @type {T[]} */
    this.dealt = [];
  }

  /** @param {import('./random.js').Random} random */
  deal(random) {
    if (!this.left.length) {
      const recent = this.dealt.splice(Math.ceil(this.dealt.length / 2));
      this.left = random.shuffled(recent).concat(random.shuffled(this.dealt.length ? this.dealt : this.cards));
      this.dealt = [];
    }
    const card = /** @type {T} */ (this.left.pop());
    this.dealt.push(card);
    return card;
  }
}
