import { run } from '/joinstick/kit/run.js';
import { rules } from './rules.js';
import { TurfView } from './view.js';

export const running = run({
  title: 'Turf Loop',
  goal: 'Loop back to your turf to claim the most squares.',
  howTo: ['Run out of your turf to draw a line.', 'Loop back in: all that you circled is yours.', 'Cross a rival’s line to send them home!'],
  layout: { stick: 'dpad', buttons: [{ id: 'a', label: 'ZOOM', size: 'large', color: '#3ddc97' }] },
  readyLabel: 'ZOOM',
  tune: { key: 131, beat: 0.17 },
  rules,
  view: (kit) => new TurfView(kit),
});
