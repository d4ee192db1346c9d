/** The strip on the right: the round, the clock and the live standings. In the lobby, who is ready. */
import { avatar, looks, nameTag } from './badges.js';
import { changes, el, fill, setText } from './dom.js';
import { score } from './match.js';
import { TEAMS } from './roster.js';

export const HURRY = 5;

export class Sidebar {
  /** @param {import('./match.js').Match<any>} match */
  constructor(match) {
    this.match = match;
    this.label = el('div.label');
    this.clock = el('div.clock');
    this.list = el('div.standings');
    this.root = el('aside.sidebar', this.label, this.clock, this.list);
    /** @type {Map<import('./types.js').Player, {node: HTMLElement, value: HTMLElement, restyled: ReturnType<typeof changes>, moved: ReturnType<typeof changes>}>} */
    this.rows = new Map();
  }

  draw() {
    const { match } = this;
    const timed = match.phase === 'play' || match.phase === 'intro';
    const seconds = timed ? Math.ceil(match.round.timeLeft) : 0;
    setText(this.label, this.heading());
    setText(this.clock, match.phase === 'lobby' ? String(match.roster.people.length) : String(seconds || ''));
    this.clock.classList.toggle('hurry', seconds > 0 && seconds <= HURRY);

    const order = match.phase === 'lobby' ? match.standings((player) => Number(!player.bot)) : match.standings();
    for (const [player, row] of this.rows) {
      if (order.includes(player)) continue;
      row.node.remove();
      this.rows.delete(player);
    }
    const height = Math.min(58, Math.floor(608 / order.length));
    order.forEach((player, place) => this.drawRow(player, place, height));
  }

  heading() {
    const { match } = this;
    if (match.phase === 'lobby') return 'Players';
    if (match.roster.teams) return match.teamScores().map((sum, i) => `${TEAMS[i].name} ${sum}`).join(' · ');
    return match.phase === 'podium' ? 'Final scores' : `Round ${match.played + 1} of ${match.rounds}`;
  }

  /** @param {import('./types.js').Player} player @param {number} place @param {number} height */
  drawRow(player, place, height) {
    let row = this.rows.get(player);
    if (!row) {
      row = { node: el('div.row'), value: el('b'), restyled: changes(), moved: changes() };
      this.rows.set(player, row);
      this.list.append(row.node);
    }
    if (row.restyled(looks(player))) fill(row.node, avatar(player), nameTag(player), row.value);
    if (row.moved(place, height, player.away, player.ready)) {
      row.node.style.transform = `translateY(${place * height}px)`;
      row.node.classList.toggle('away', player.away);
      row.node.classList.toggle('ready', player.ready);
    }
    setText(row.value, player.ready || this.match.phase === 'lobby' ? '' : String(score(player)));
  }
}
