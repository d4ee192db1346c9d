/** What is shown around the rounds: the lobby, the countdown, the scoreboard and the podium. */
import { avatar, nameTag } from './badges.js';
import { changes, el, fill, picture, setText } from './dom.js';
import { colors } from './emblems.js';
import { INTRO, PODIUM_DEAF, score } from './match.js';
import { TEAMS } from './roster.js';

/** @typedef {import('./types.js').Player} Player */
/** @typedef {import('./match.js').Match<any>} Match */

const CONFETTI = ['#ffc93c', '#ff5d8f', '#3ddc97', '#4dc9ff'];

/** @param {Player[]} winners @param {string} prize such as " the round" */
function verdict(winners, prize) {
  if (!winners.length) return el('h2', 'It’s a draw!');
  const { team, name } = winners[0];
  if (team !== null) return el('h2', `The ${TEAMS[team].name} win${prize}!`);
  if (winners.length === 2) return el('h2', el('bdi', name), ' and ', el('bdi', winners[1].name), ' tie!');
  if (winners.length > 2) return el('h2', `${winners.length} players share${prize || ' the win'}!`);
  return el('h2', el('bdi', name), ` wins${prize}!`);
}

/** @param {Match} match */
function scoreboard(match) {
  const best = Math.max(1, ...match.players.map(score));
  const lines = match.standings().map((player) => {
    const bar = el('i');
    bar.style.width = `${(100 * score(player)) / best}%`;
    bar.style.background = colors(player).color;
    const gain = el('span.gain', player.points ? `+${player.points}` : '');
    return el('div.line', avatar(player), nameTag(player), el('span.bar', bar), gain, el('b', String(score(player))));
  });
  const winners = match.winners((player) => player.points);
  return [verdict(winners, ' the round'), el(lines.length > 8 ? 'div.lines.two' : 'div.lines', ...lines)];
}

/** @param {Match} match */
function podium(match) {
  const winners = match.winners();
  const order = match.roster.teams && winners.length ? winners : match.standings();
  const steps = order.slice(0, 3).map((player) => {
    const place = 1 + order.filter((other) => score(other) > score(player)).length;
    const block = el('div.block', el('b', String(place)), `${score(player)} ${score(player) === 1 ? 'point' : 'points'}`);
    return el(`div.step.place${place}`, avatar(player), nameTag(player), block);
  });
  if (steps.length > 1) steps.unshift(...steps.splice(1, 1));
  const confetti = Array.from({ length: 28 }, (_, i) => {
    const piece = el('i.confetti');
    piece.style.cssText = `left: ${(i * 37) % 100}%; background: ${CONFETTI[i % 4]};
      animation-delay: ${-Math.random() * 5}s; animation-duration: ${3 + Math.random() * 2}s`;
    return piece;
  });
  return [...confetti, verdict(winners, ''), el('div.steps', ...steps)];
}

export class Screens {
  /** @param {import('./run.js').Game<any>} game @param {Match} match @param {import('./run.js').Room} room */
  constructor(game, match, room) {
    this.game = game;
    this.match = match;
    this.prompt = el('div.prompt');
    this.mode = el('div.mode');
    this.overlay = el('div.overlay');
    this.count = el('div.count');
    this.changed = changes();
    const address = room.joinUrl().replace(/^\w+:\/\//, '');
    this.lobby = el(
      'div.lobby',
      el('h1', game.title),
      el('ol', ...game.howTo.map((text) => el('li', text))),
      el('div.invite', picture(room.qr(), 'qr'), el('div', 'Scan to join', el('b', room.code), el('small', address))),
      match.rules.fillTo ? el('div.hint', 'Warm-up: try it now!') : picture('cover.svg', 'poster'),
    );
    this.root = el('div', this.lobby, this.overlay, this.count, el('div.call', this.prompt, this.mode));
  }

  draw() {
    const { match, game } = this;
    const { phase } = match;
    if (this.changed(phase, match.played)) {
      document.body.dataset.phase = phase;
      if (phase === 'scores') fill(this.overlay, ...scoreboard(match));
      else if (phase === 'podium') fill(this.overlay, ...podium(match));
      else if (phase === 'intro') fill(this.overlay, el('h2', this.roundName()), el('p', game.goal));
      else fill(this.overlay);
    }
    setText(this.count, phase === 'intro' ? String(Math.ceil(INTRO - match.time)) : '');
    setText(this.prompt, this.call());
    const { modes = [] } = match.rules;
    setText(this.mode, match.open && modes.length > 1 ? `${match.mode} · press ${game.modeLabel} to change` : '');
  }

  roundName() {
    const { played, rounds } = this.match;
    return played + 1 === rounds && rounds > 1 ? 'Final round' : `Round ${played + 1}`;
  }

  /** What the room should do next. */
  call() {
    const { match } = this;
    const { missing, phase } = match;
    if (!match.open) return match.roster.people.every((player) => player.away) ? 'Waiting for a phone to come back' : '';
    if (missing && !match.roster.people.length && missing === 1) return 'Scan the code to play';
    if (missing) return `Needs ${missing} more ${missing === 1 ? 'player' : 'players'} with a phone`;
    if (match.startsIn < Infinity) return `Starting in ${Math.ceil(match.startsIn)}…`;
    if (phase === 'lobby') return `Ready? Press ${this.game.readyLabel}`;
    return match.time > PODIUM_DEAF ? `Press ${this.game.readyLabel} for a rematch` : '';
  }
}
