import { run } from '/joinstick/kit/run.js';
import { Packs } from './packs.js';
import { BUTTONS, quizRules } from './rules.js';
import { QuizView } from './view.js';

export const running = Packs.load().then((packs) =>
  run({
    title: 'Quick Wits',
    goal: 'Right answers score. Quick ones score more.',
    howTo: ['Read the question on the TV.', 'Press A, B, C or D. Your first press counts.', 'The quicker you are, the more you score!'],
    layout: { stick: 'none', orientation: 'any', arrangement: 'grid', buttons: BUTTONS },
    readyLabel: 'any letter',
    modeLabel: 'TOPIC',
    tune: { key: 147, beat: 0.24 },
    rules: quizRules(packs),
    view: (kit) => new QuizView(kit, packs),
  }),
);
