import { run } from '/joinstick/kit/run.js';
import { rules } from './rules.js';
import { GalleryView } from './view.js';

export const running = run({
  title: 'Copycat',
  goal: 'Your secret is on your phone. Don’t let anyone see it!',
  howTo: ['Everyone draws the secret word on their phone.', 'The Copycat doesn’t know it, and copies from the TV.', 'Vote: who was faking?'],
  layout: { stick: 'none', orientation: 'any', buttons: [{ id: 'a', label: 'GO' }], page: 'phone.html' },
  readyLabel: 'GO',
  tune: { key: 98, beat: 0.3 },
  rules,
  view: (kit) => new GalleryView(kit),
});
