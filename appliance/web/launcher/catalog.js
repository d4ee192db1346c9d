// How each game suits the people who are here, and the order that follows from it.

/** @typedef {import('./types.js').Game} Game */
/** @typedef {'fits' | 'turns' | 'short' | 'broken'} Fit */
/** @typedef {{game: Game, fit: Fit, remark: string}} Entry */

const BEST_FIRST = ['fits', 'turns', 'short', 'broken'];
const byTitle = new Intl.Collator(undefined, { numeric: true }).compare;

/** @param {Pick<Game, 'players'>} game */
export function playerCount({ players: { min, max } }) {
  return `${min === max ? max : `${min}–${max}`} ${max === 1 ? 'player' : 'players'}`;
}

/**
 * @param {Game} game
 * @param {number} present
 * @param {boolean} local
 * @returns {Entry}
 */
function judge(game, present, local) {
  const { min, max } = game.players;
  if (game.problem) return { game, fit: 'broken', remark: game.problem };
  if (game.needsLocal && !local) {
    return { game, fit: 'broken', remark: 'Runs only on the box’s own screen. Plug a TV into its HDMI port.' };
  }
  if (present === 0) return { game, fit: 'fits', remark: '' };
  if (present < min) return { game, fit: 'short', remark: `Needs ${min - present} more` };
  if (present > max) return { game, fit: 'turns', remark: `Take turns, ${max} at a time` };
  return { game, fit: 'fits', remark: present > 1 ? `All ${present} of you play` : 'Ready to play' };
}

/**
 * @param {Game[]} games
 * @param {number} present how many players are here
 * @param {boolean} local whether this is the box's own screen
 */
export function arrange(games, present, local) {
  /** @param {Entry} entry */
  const waiting = (entry) => (entry.fit === 'turns' ? present - entry.game.players.max : 0);
  return games
    .map((game) => judge(game, present, local))
    .sort((a, b) =>
      BEST_FIRST.indexOf(a.fit) - BEST_FIRST.indexOf(b.fit) ||
      waiting(a) - waiting(b) ||
      byTitle(a.game.title, b.game.title) ||
      byTitle(a.game.id, b.game.id)); // sort() is not stable on old TVs
}
