import { run } from '/joinstick/kit/run.js';
import { rules } from './rules.js';
import { BrawlView } from './view.js';

export const running = run({
  title: 'Shove Off!',
  goal: 'Knock the others into the sea. The crown is worth double!',
  howTo: ['Skate with the stick.', 'DASH into the others to knock them into the sea.', 'Every splash scores. Mind the cracking ice!'],
  layout: { stick: 'analog', buttons: [{ id: 'a', label: 'DASH', size: 'large', color: '#ff5d8f' }] },
  readyLabel: 'DASH',
  modeLabel: 'TEAMS',
  tune: { key: 110, beat: 0.19 },
  rules,
  view: (kit) => new BrawlView(kit),
});
