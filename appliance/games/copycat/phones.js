/** What each phone is told. The word reaches the Copycat's phone only as one of the choices, and at the end. */
import { PODIUM_DEAF } from '/joinstick/kit/match.js';
import { NUMBERS_A_MESSAGE } from './ink.js';

/** @typedef {import('./rules.js').Gallery} Gallery */
/** @typedef {import('/joinstick/kit/types.js').Player} Player */
/** @typedef {Pick<Player, 'id' | 'name' | 'color' | 'face' | 'mark' | 'team' | 'bot'>} Suspect */
/**
 * @typedef {object} Page
 * @property {'wait' | 'ready' | 'draw' | 'vote' | 'guess'} show
 * @property {string} title
 * @property {string} [text]
 * @property {boolean} [done]
 * @property {Suspect[]} [suspects]
 * @property {string[]} [choices]
 * @property {string | null} [chosen]
 */

/** @param {import('/joinstick/kit/match.js').Match<Gallery>} match @param {Player} player @returns {Page} */
export function pageFor(match, player) {
  const { phase, round: gallery } = match;
  if (phase === 'lobby' || (phase === 'podium' && match.time > PODIUM_DEAF)) {
    const text = match.missing ? `Needs ${match.missing} more to play.` : 'Keep your screen to yourself!';
    if (player.ready) return { show: 'wait', title: 'You’re ready', text };
    return { show: 'ready', title: phase === 'lobby' ? 'Copycat' : 'Rematch?', text };
  }
  if (!gallery || phase === 'scores' || phase === 'podium') return { show: 'wait', title: 'Look at the TV' };
  const artist = gallery.artist(player);
  if (!artist) return { show: 'wait', title: 'You’re in!', text: 'You draw in the next round.' };
  const isCat = player === gallery.copycat;
  if (gallery.part === 'draw') {
    const title = isCat ? 'You’re the Copycat!' : `Draw: ${gallery.word}`;
    const text = isCat ? `${gallery.hint}. Copy the others!` : 'Don’t make it too easy to copy.';
    return { show: phase === 'intro' ? 'wait' : 'draw', title, text, done: artist.done };
  }
  if (gallery.part === 'vote') {
    const suspects = gallery.artists
      .filter((other) => other !== artist)
      .map(({ player: { id, name, color, face, mark } }) => ({ id, name, color, face, mark, team: null, bot: false }));
    const title = isCat ? 'Blame somebody!' : 'Who is the Copycat?';
    return { show: 'vote', title, suspects, chosen: artist.vote && artist.vote.player.id };
  }
  if (gallery.part === 'guess' && isCat) return { show: 'guess', title: 'What was the word?', choices: gallery.choices };
  return { show: 'wait', title: 'Look at the TV', text: gallery.part === 'reveal' ? '' : 'Don’t say the word yet!' };
}

export class Phones {
  /** @param {import('/joinstick/kit/run.js').Kit<Gallery>} kit */
  constructor({ room, match }) {
    this.room = room;
    this.match = match;
    /** The page last sent to each slot that has answered. USB gamepads never do, and cannot draw. @type {Map<number, string>} */
    this.sent = new Map();
    this.stale = true;
    this.sentAt = 0;
    const ask = { who: true };
    room.on('join', ({ slot }) => room.send(slot, ask));
    room.on('leave', ({ slot }) => this.sent.delete(slot));
    room.on('message', ({ slot, data }) => data && this.receive(slot, data));
    room.broadcast(ask);
  }

  /** @param {number} slot @param {any} message */
  receive(slot, message) {
    if (message.hello) this.sent.set(slot, '');
    if (!message.ink) this.stale = true;
    const player = this.match.players.find((each) => each.slot === slot && !each.away);
    if (player && this.match.round) this.match.round.receive(player, message);
  }

  /** Sends what changed: at once after an event, else a few times a second. */
  update() {
    const { match, room } = this;
    if (!this.stale && Math.abs(match.time - this.sentAt) < 0.5) return;
    this.stale = false;
    this.sentAt = match.time;
    for (const player of match.players) {
      if (player.away) continue;
      const page = pageFor(match, player);
      const text = JSON.stringify(page);
      const before = this.sent.get(player.slot);
      if (before === text) continue;
      this.sent.set(player.slot, text);
      room.send(player.slot, { page });
      // A phone that has just come back gets its picture again.
      const artist = !before && page.show === 'draw' && match.round && match.round.artist(player);
      if (!artist) continue;
      room.send(player.slot, { clear: true });
      for (let i = 0; i < artist.dots.length; i += NUMBERS_A_MESSAGE) {
        room.send(player.slot, { ink: artist.dots.slice(i, i + NUMBERS_A_MESSAGE) });
      }
    }
  }
}
