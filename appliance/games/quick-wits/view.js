import { avatar } from '/joinstick/kit/badges.js';
import { changes, el, fill } from '/joinstick/kit/dom.js';
import { ANSWER_TIME, BUTTONS } from './rules.js';
import { CODE_PAGES } from './table.js';

/** @typedef {import('./rules.js').Quiz} Quiz */

const MOST_NOTES = 6;
const REMEMBERED = 'quick-wits:alphabet';

/** @param {string} spec @param {string} text @param {number} long the length from which it is set smaller */
function words(spec, text, long) {
  const node = el(text.length > long ? `${spec}.long` : spec, text);
  node.dir = 'auto';
  return node;
}

export class QuizView {
  /** @param {import('/joinstick/kit/run.js').Kit<Quiz>} kit @param {import('./packs.js').Packs} packs */
  constructor(kit, packs) {
    this.kit = kit;
    this.packs = packs;
    this.root = el('div.quiz');
    this.fuse = el('i');
    this.answered = el('div.answered');
    this.notes = el('div.notes');
    this.changed = changes();
    kit.stage.field.append(this.root);
    kit.stage.root.append(this.notes);
    if (packs.needsAlphabet) packs.setAlphabet(localStorage.getItem(REMEMBERED));
    this.showNotes();
    kit.room.on('join', ({ slot }) => kit.room.pad(slot, { highlight: [], disabled: [] }));
  }

  showNotes() {
    const { notes } = this.packs;
    const shown = notes.length > MOST_NOTES ? [...notes.slice(0, MOST_NOTES - 1), `…and ${notes.length - MOST_NOTES + 1} more`] : notes;
    fill(this.notes, ...shown.map((note) => el('p', note)));
  }

  /** @returns {import('../../web/sdk/host.js').GameOption[]} */
  options() {
    if (!this.packs.needsAlphabet) return [];
    const description = 'For question files that were not saved as CSV UTF-8.';
    return [{ key: 'alphabet', label: 'Alphabet', kind: 'choice', value: this.packs.alphabet, choices: Object.keys(CODE_PAGES), description }];
  }

  /** @param {string} key @param {unknown} value */
  setOption(key, value) {
    if (key !== 'alphabet') return;
    this.packs.setAlphabet(value);
    localStorage.setItem(REMEMBERED, this.packs.alphabet);
    this.showNotes();
  }

  /** Greys out the buttons that would do nothing. @param {import('/joinstick/kit/types.js').Player} player @param {(place: number) => boolean} live */
  offer({ slot, away }, live) {
    if (!away) this.kit.room.pad(slot, { disabled: BUTTONS.filter((_, i) => !live(i)).map(({ id }) => id) });
  }

  /** @param {import('/joinstick/kit/types.js').Happening} happening @param {Quiz | null} quiz */
  react({ type, player }, quiz) {
    const { sound, match, buzz } = this.kit;
    if (type === 'read' || type === 'scores' || type === 'lobby') for (const each of match.players) this.offer(each, () => true);
    if (!quiz) return;
    const pick = player && quiz.picks.get(player);
    if (type === 'read') sound.play('whoosh');
    if (type === 'answer') {
      sound.play('go');
      for (const each of match.players) this.offer(each, (i) => i < quiz.question.answers.length);
    }
    if (type === 'pick' && player && pick) {
      sound.play('pop');
      this.offer(player, (i) => i === pick.choice);
      this.answered.append(avatar(player));
    }
    if (type === 'reveal') {
      const scorers = Array.from(quiz.picks).filter(([, { points }]) => points);
      sound.play(scorers.length ? 'good' : 'bad');
      for (const [scorer] of scorers) buzz(scorer, 200);
    }
  }

  /** @param {Quiz} quiz */
  draw(quiz) {
    const started = this.kit.match.phase !== 'intro';
    if (this.changed(quiz.question, quiz.part, started)) {
      if (quiz.part !== 'answer') fill(this.answered);
      this.root.dataset.part = quiz.part;
      fill(this.root, ...(started ? this.board(quiz) : []));
    }
    this.fuse.style.transform = `scaleX(${quiz.part === 'read' ? 1 : quiz.timeLeft / ANSWER_TIME})`;
  }

  /** @param {Quiz} quiz */
  board({ question, number, length, part, picks, factor }) {
    const tiles = question.answers.map((answer, i) => {
      const pickers = part === 'reveal' ? Array.from(picks).filter(([, { choice }]) => choice === i) : [];
      const crowd = pickers.map(([player, { points }]) => el('span', avatar(player), el('small', points ? `+${points}` : '')));
      const verdict = part !== 'reveal' ? '' : i === question.right ? '.right' : '.wrong';
      const face = el('div.face', el('b', BUTTONS[i].label), words('span', part === 'read' ? '' : answer, 22));
      face.style.background = BUTTONS[i].color;
      return el(`div.answer${verdict}`, face, el(crowd.length > 8 ? 'div.crowd.packed' : 'div.crowd', ...crowd));
    });
    const strap = [el('bdi', question.topic), ` · ${number} of ${length}${factor > 1 ? ' · Double points!' : ''}`];
    return [
      el('p.topic', ...strap),
      el('div.question', words('h2', question.text, 90)),
      el('div.fuse', this.fuse),
      el('div.answers', ...tiles),
      this.answered,
    ];
  }
}
