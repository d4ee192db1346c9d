// Arranges seeded random layouts, and prints those with a control that is lost, small, cut off or overlapping.
import { ARROWS, arrange } from './geometry.mjs';

// The last two are a small phone's screen less its browser's bars.
const SCREENS = [[320, 568], [568, 320], [390, 844], [844, 390], [820, 1180], [1180, 820], [375, 553], [667, 331]];
let seed = 1;
const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];

const faults = [];
let tried = 0;
for (; tried < 3000; tried++) {
  const kinds = pick([[{}], [{}, {}, {}, { size: 'large' }, { size: 'wide' }, { system: true }], [{ size: 'wide' }, { system: true }], [{ size: 'wide' }], [{ system: true }]]);
  const buttons = Array.from({ length: pick([0, 1, 2, 3, 4, 5, 6, 8, 11, 13, 16]) }, (_, n) => ({ id: `b${n}`, ...pick(kinds) }));
  const stick = pick(['dpad', 'analog', 'dual', 'touchpad', 'none']);
  const arrows = stick === 'dual' && buttons.length <= 12 ? pick([[], Object.entries(ARROWS).map(([id, label]) => ({ id, label }))]) : [];
  const layout = { stick, buttons: [...buttons, ...arrows], arrangement: pick(['grid', 'diamond', 'arc']), text: pick([undefined, undefined, {}]) };
  const [width, height] = pick(SCREENS);
  const prefs = { leftHanded: pick([false, true]), size: pick([0.7, 1, 1.3]) };
  const places = arrange(layout, { width, height }, prefs);

  const overlap = (a, b) => Math.min(a.x + a.w - b.x, b.x + b.w - a.x, a.y + a.h - b.y, b.y + b.h - a.y) > 0.01;
  const fits = (a) => Math.min(a.w, a.h) >= 43.99 && a.x >= 0 && a.y >= 0 && a.x + a.w <= width && a.y + a.h <= height;
  const wanted = buttons.length + arrows.length / 4 + (stick === 'none' ? 0 : stick === 'dual' ? 2 : 1) + (layout.text ? 1 : 0);
  const bad = places.filter((a) => !fits(a) || places.some((b) => a !== b && overlap(a, b)));
  if (bad.length || places.length !== wanted) faults.push({ layout, width, height, prefs, bad: bad[0] });
}
console.log(JSON.stringify({ tried, faults: faults.slice(0, 5) }));
