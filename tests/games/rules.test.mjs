import assert from 'node:assert/strict';
import test from 'node:test';
import { MOST_NUMBERS } from '../../appliance/games/copycat/ink.js';
import { pageFor } from '../../appliance/games/copycat/phones.js';
import { rules as copycat } from '../../appliance/games/copycat/rules.js';
import { quizRules } from '../../appliance/games/quick-wits/rules.js';
import { CENTRE } from '../../appliance/games/shove-off/floe.js';
import { rules as shove } from '../../appliance/games/shove-off/rules.js';
import { rules as turf } from '../../appliance/games/turf-loop/rules.js';
import { Room } from './room.mjs';

const bodyOf = (bodies, player) => bodies.find((body) => body.player === player);

/** One player dashes into another, who stands at the brink. */
function shoveAtBrink(room, hitter, victim) {
  const { skaters } = room.match.round;
  skaters.forEach((skater, i) => Object.assign(skater, { x: CENTRE.x - 100 + 70 * i, y: CENTRE.y - 120, shield: 0 }));
  Object.assign(bodyOf(skaters, room.player(hitter)), { x: CENTRE.x + 160, y: CENTRE.y, heading: 0 });
  Object.assign(bodyOf(skaters, room.player(victim)), { x: CENTRE.x + 270, y: CENTRE.y });
  room.press(hitter);
  room.wait(1.5);
  return skaters.filter(({ swim }) => swim).map(({ player }) => player.slot);
}

test('a shove scores one, the crown two, and the hitter stays dry', () => {
  const room = new Room(shove, 4);
  const brawl = room.start();
  assert.deepEqual(shoveAtBrink(room, 1, 2), [2]);
  assert.equal(brawl.crowned, room.player(1));
  room.wait(2);
  assert.deepEqual(shoveAtBrink(room, 3, 1), [1]);
  assert.deepEqual([1, 2, 3].map((slot) => room.player(slot).points), [1, 0, 2]);
});

test('sinking a teammate scores nothing', () => {
  const room = new Room(shove, 4);
  room.press(1, 'select');
  room.start();
  assert.deepEqual(shoveAtBrink(room, 1, 3), [3]);
  assert.deepEqual(room.match.teamScores(), [0, 0]);
  room.wait(2);
  shoveAtBrink(room, 1, 2);
  assert.deepEqual(room.match.winners().map(({ slot }) => slot), [1, 3]);
});

test('there is somewhere safe to land all round long', () => {
  for (let seed = 0; seed < 30; seed++) {
    const { floe } = new Room(shove, 4, seed).start();
    for (floe.time = 0; floe.time <= 60; floe.time += 5) assert.ok(floe.safeTiles().length > 0);
  }
});

/** Runs a path, given as steps and counts, and lets go. */
function walk(room, runner, ...legs) {
  for (const [x, y, squares] of legs) {
    const [toX, toY] = [runner.x + x * squares, runner.y + y * squares];
    room.hold(runner.player.slot, x, y);
    room.until(() => runner.step && runner.x + x === toX && runner.y + y === toY);
    room.hold(runner.player.slot, 0, 0);
    room.until(() => !runner.step);
  }
}

test('a loop claims its line and its inside', () => {
  const room = new Room(turf, 4);
  const [runner] = room.start().runners;
  walk(room, runner, [1, 0, 5], [0, 1, 5], [-1, 0, 5], [0, -1, 5]);
  assert.equal(runner.player.points, 6 * 6 - 4); // four of those squares were home already
});

test('crossing a line wipes it out and sends its runner home', () => {
  const room = new Room(turf, 4);
  const { runners, land } = room.start();
  const [victim, rival] = runners;
  walk(room, victim, [1, 0, 6]);
  Object.assign(rival, { x: victim.x - 2, y: victim.y + 2 });
  walk(room, rival, [0, -1, 2]);
  assert.deepEqual([victim.x, victim.y, victim.line.length], [victim.home.x, victim.home.y, 0]);
  assert.ok(!land.lines.includes(victim));
});

test('the bots of both action games score', () => {
  for (const rules of [shove, turf]) {
    const room = new Room(rules, 1);
    room.start();
    room.reach('podium');
    assert.ok(room.match.players.every(({ bot, total }) => !bot || total > 0));
  }
});

function gallery() {
  const room = new Room(copycat, 4);
  const round = room.start();
  return { room, round, cat: round.copycat, honest: room.match.players.filter((player) => player !== round.copycat) };
}

test('the Copycat is told the hint and not the word', () => {
  const { room, round, cat, honest } = gallery();
  assert.equal(pageFor(room.match, honest[0]).title, `Draw: ${round.word}`);
  assert.deepEqual(pageFor(room.match, cat), { show: 'draw', title: 'You’re the Copycat!', text: `${round.hint}. Copy the others!`, done: false });
});

for (const [spotters, guesses, points] of [[3, false, [0, 3, 3, 3]], [1, true, [5, 2, 0, 0]], [2, true, [5, 2, 2, 0]]]) {
  test(`Copycat's points with ${spotters} spotters and a ${guesses ? 'right' : 'wrong'} guess`, () => {
    const { room, round, cat, honest } = gallery();
    room.until(() => round.part === 'vote');
    honest.forEach((player, i) => round.receive(player, { vote: (i < spotters ? cat : honest[0]).id }));
    round.receive(cat, { vote: honest[0].id });
    room.until(() => round.part === 'guess');
    round.receive(honest[0], { guess: round.word });
    round.receive(cat, { guess: round.choices.find((word) => (word === round.word) === guesses) });
    room.reach('scores');
    assert.deepEqual([cat, ...honest].map((player) => player.points), points);
  });
}

test('a phone cannot send what is not ink, too much of it, or a vote for itself', () => {
  const { room, round, cat } = gallery();
  for (const ink of ['abc', [1, 2], [1, 2, 99], [1, 256, 0], [0.5, 1, 0], [[1], 2, 0]]) round.receive(cat, { ink });
  assert.deepEqual(round.artist(cat).dots, []);
  for (let i = 0; i < 100; i++) round.receive(cat, { ink: new Array(1200).fill(1) });
  assert.equal(round.artist(cat).dots.length, MOST_NUMBERS);
  room.until(() => round.part === 'vote');
  round.receive(cat, { vote: cat.id });
  assert.equal(round.artist(cat).vote, null);
});

test('the quiz pays for speed, takes first presses only, and keeps quiet until the reveal', () => {
  const question = { topic: '', text: 'Q?', right: 'yes', wrong: ['no'], fixedOrder: ['no', 'yes'] };
  const room = new Room(quizRules({ names: ['all'], sizes: new Map(), deal: () => question }), 3);
  const quiz = room.start();
  const points = () => [1, 2, 3].map((slot) => room.player(slot).points);
  room.press(1, 'a'); // before the answers are shown
  room.until(() => quiz.part === 'answer');
  room.press(1, 'b');
  room.press(2, 'a');
  room.press(2, 'b');
  room.press(3, 'y'); // there is no answer D
  room.wait(7.5);
  assert.deepEqual(points(), [0, 0, 0]);
  room.press(3, 'b');
  assert.deepEqual(points(), [100, 0, 75]);
});
