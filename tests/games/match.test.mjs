import assert from 'node:assert/strict';
import test from 'node:test';
import { Random } from '/joinstick/kit/random.js';
import { GRACE } from '/joinstick/kit/roster.js';
import { rules as copycat } from '../../appliance/games/copycat/rules.js';
import { quizRules } from '../../appliance/games/quick-wits/rules.js';
import { rules as shove } from '../../appliance/games/shove-off/rules.js';
import { rules as turf } from '../../appliance/games/turf-loop/rules.js';
import { Room } from './room.mjs';

const quiz = quizRules({ names: ['all'], sizes: new Map(), deal: () => ({ topic: '', text: 'Q?', right: 'yes', wrong: ['no'] }) });

test('an idle phone delays the start, and fewer than half cannot force it', () => {
  const room = new Room(quiz, 3);
  room.press(1);
  room.wait(60);
  assert.equal(room.match.phase, 'lobby');
  room.press(2);
  room.wait(14);
  assert.equal(room.match.phase, 'lobby');
  room.wait(2);
  assert.equal(room.match.phase, 'intro');
});

test('too few people wait in the lobby, and keep their scores', () => {
  const room = new Room(copycat, 3);
  room.start();
  room.reach('intro');
  const totals = [1, 2].map((slot) => room.player(slot).total);
  assert.ok(totals.every(Boolean));
  room.leave(3);
  room.reach('lobby');
  assert.equal(room.match.missing, 1);
  room.join(3, 'somebody else');
  room.start();
  assert.deepEqual([room.match.played, room.player(1).total, room.player(2).total], [1, ...totals]);
});

test('a score follows its player to another slot, and is not left to a stranger', () => {
  const room = new Room(quiz, 2);
  room.start();
  room.player(2).points = 70;
  room.leave(2);
  room.wait(GRACE + 1);
  room.join(2, 'stranger');
  room.join(5, 'p2');
  assert.deepEqual([room.player(2).points, room.player(5).points], [0, 70]);
});

test('the clock stops while the only phone is locked', () => {
  const room = new Room(shove, 1);
  const round = room.start();
  room.leave(1);
  room.wait(5);
  assert.equal(round.timeLeft, 60);
  room.join(1);
  room.wait(1);
  assert.equal(Math.round(round.timeLeft), 59);
});

test('bots give way to people, and even out the teams', () => {
  const room = new Room(shove, 1);
  const bots = () => room.match.players.filter((player) => player.bot).length;
  assert.equal(bots(), 3);
  for (const slot of [2, 3, 4, 5]) room.join(slot);
  assert.equal(bots(), 0);
  room.press(1, 'select');
  room.wait(0.1);
  assert.deepEqual(room.match.players.map(({ team }) => team).sort(), [0, 0, 0, 1, 1, 1]);
});

test('the podium ignores mashing and latecomers, and a rematch starts from nothing', () => {
  const room = new Room(turf, 1);
  room.start();
  room.reach('podium');
  room.press(1);
  assert.equal(room.player(1).ready, false);
  room.join(2);
  assert.ok(room.match.players.every(({ points }) => points === 0));
  assert.ok(room.match.players.some(({ total }) => total > 0));
  room.wait(4);
  room.start();
  assert.deepEqual([room.match.played, ...room.match.players.map(({ total }) => total)], [0, 0, 0, 0, 0]);
});

for (const [name, rules] of Object.entries({ shove, turf, copycat, quiz })) {
  test(`${name} reaches its podium while people come, go and mash`, () => {
    for (const seed of [1, 2]) {
      const random = new Random(seed);
      const room = new Room(rules, 16, seed);
      room.until(() => {
        const slot = 1 + Math.floor(random.next() * 16);
        const here = room.present.some((person) => person.slot === slot);
        if (random.next() < 0.01) {
          if (here) room.leave(slot);
          else room.join(slot, `p${slot}-${random.pick([1, 2, 3])}`);
        } else if (here) {
          room.hold(slot, random.between(-1, 1), random.between(-1, 1));
          room.player(slot).input.pressed[random.pick(['a', 'b'])] = true;
        }
        const { players, happenings } = room.match;
        happenings.length = 0;
        assert.equal(new Set(players.map(({ mark }) => mark)).size, players.length);
        assert.ok(players.every(({ mark, points }) => mark < 16 && points >= 0));
        return room.match.phase === 'podium';
      });
      assert.equal(room.match.played, rules.rounds);
    }
  });
}

test('a shape goes with the seat, whoever came first, and bots give way', () => {
  const room = new Room(turf, 0);
  room.join(1, 'early', 3);
  room.join(2, 'late', 16);
  assert.deepEqual([room.player(1).mark, room.player(2).mark], [2, 15]);
  const marks = room.match.players.map(({ mark }) => mark);
  assert.ok(marks.length > 2 && new Set(marks).size === marks.length);
});
