/**
 * Runs in a bundled game's frame. Players join through client.js and act through their pads alone;
 * they read the game's state where a person would look at the TV.
 */
import { join } from '/joinstick/client.js';

const realFrame = window.requestAnimationFrame.bind(window);
const clock = { now: 0, step: 1 / 30, fast: false, stopWhen: null, stopped: false };
const pads = [];
let kit;
let strategy;
let frames = 0;

/** Every frame lasts `clock.step` game seconds, however long it really takes. */
function takeOverClock() {
  window.requestAnimationFrame = (callback) => {
    const frame = () => {
      clock.stopped = clock.stopped || Boolean(clock.stopWhen && clock.stopWhen(kit.match, kit.match.round));
      if (!clock.stopped) {
        clock.now += 1000 * clock.step;
        act();
      }
      callback(clock.now);
    };
    return clock.fast && !clock.stopped ? setTimeout(frame) : realFrame(frame);
  };
}

function act() {
  const { match } = kit;
  frames += 1;
  for (const pad of pads) {
    const player = match.players.find(({ slot }) => slot === pad.slot);
    if (!player) continue;
    if (match.open) pad.setInput({ buttons: { a: pad.willing && !player.ready && frames % 2 === 0 } });
    else if (match.phase === 'play' && !pad.idle) strategy(pad, player, match.round);
    else pad.setInput({});
  }
}

/** A bot's brain, steering a stand-in whose input is then sent through the pad. */
function borrowed(pad, body) {
  if (Object.getPrototypeOf(pad.standIn || {}) !== body) pad.standIn = Object.create(body);
  pad.standIn.player = pad.standIn.player === body.player ? { ...body.player } : pad.standIn.player;
  return pad.standIn;
}

function scribble(seed, doodle) {
  const dots = [];
  const wobble = (i) => 3 * Math.sin(seed * 7 + i * 0.9);
  const size = 0.8 + 0.25 * Math.abs(Math.sin(seed * 3));
  doodle.forEach((stroke, s) => {
    const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
    path.setAttribute('d', stroke);
    for (let at = 0; at <= path.getTotalLength() + 8; at += 8) {
      const { x, y } = path.getPointAtLength(at);
      const across = 128 + (x - 128) * size * (seed % 2 ? 1 : -1) + wobble(at / 20);
      const down = 128 + (y - 128) * size + wobble(at / 24 + 2);
      dots.push(...[across, down].map((v) => Math.max(0, Math.min(255, Math.round(v)))), at ? -1 : (seed + (s > 1)) % 5);
    }
  });
  return dots;
}

const DOODLES = [
  ['M25 140Q30 60 120 80T200 120L235 75 232 150 200 150Q120 215 25 140', 'M65 120l2 2', 'M95 70V35M95 45q-20-25-35-5', 'M95 45q20-25 35-5'],
  ['M30 150Q60 70 150 110L225 70 205 160Q110 220 30 150', 'M70 140l2 2', 'M15 215q25-25 45 0t45 0 45 0 45 0 45 0'],
  ['M35 175V115Q40 65 130 85T190 140L205 90 235 110Q225 190 130 185z', 'M40 155h55', 'M80 120l2 2', 'M90 70L75 25M90 70l25-42'],
];
const BLUFF = ['M45 130a80 55 0 1 0 160 0 80 55 0 1 0-160 0', 'M85 115l2 2', 'M95 182v42M160 182v42'];

const STRATEGIES = {
  async 'shove-off'() {
    const { steer } = await import(new URL('bots.js', location.href));
    return (pad, player, brawl) => {
      const body = brawl.skaters.find((skater) => skater.player === player);
      const standIn = borrowed(pad, body);
      steer(standIn, { ...brawl, skaters: brawl.skaters.filter((skater) => skater !== body) }, clock.step);
      const { x, y, pressed } = standIn.player.input;
      pad.setInput({ x, y, buttons: { a: pressed.a } });
    };
  },
  async 'turf-loop'() {
    const { steer } = await import(new URL('bots.js', location.href));
    return (pad, player, turf) => {
      const body = turf.runners.find((runner) => runner.player === player);
      const step = body.step || { x: 0, y: 0 };
      const standIn = Object.assign(borrowed(pad, body), { x: body.x + step.x, y: body.y + step.y });
      const mine = (grid) => grid.map((owner) => (owner === body ? standIn : owner));
      const land = Object.assign(Object.create(turf.land), { owners: mine(turf.land.owners), lines: mine(turf.land.lines) });
      steer(standIn, { ...turf, land });
      pad.setInput(standIn.player.input);
    };
  },
  async copycat() {
    return (pad, player, gallery) => {
      const page = pad.shown;
      if (!page || pad.answered === page.show + kit.match.played) return;
      pad.answered = page.show + kit.match.played;
      if (page.show === 'draw') {
        pad.send({ ink: scribble(pad.slot, player === gallery.copycat ? BLUFF : DOODLES[pad.slot % 3]), done: !pad.dawdles });
      }
      const sharp = page.suspects && pad.slot % 3 && page.suspects.find(({ id }) => id === gallery.copycat.id);
      if (page.show === 'vote') pad.send({ vote: (sharp || page.suspects[pad.slot % page.suspects.length]).id });
      if (page.show === 'guess') pad.send({ guess: page.choices[0] });
    };
  },
  async 'quick-wits'() {
    return (pad, player, quiz) => {
      const choice = (pad.slot + quiz.number) % 3 ? quiz.question.right : pad.slot % 4;
      const due = quiz.part === 'answer' && quiz.timeLeft < 15 - ((pad.slot * 7 + quiz.number) % 5) * 0.5;
      pad.setInput({ buttons: { ['abxy'[choice]]: due && frames % 2 === 0 } });
    };
  },
};

export async function setUp(game) {
  kit = await (await import(new URL('main.js', location.href))).running;
  strategy = STRATEGIES[game] && (await STRATEGIES[game]());
  if (strategy) takeOverClock();
  Object.assign(window, { kit, match: kit.match, clock, pads, addPlayers });
}

async function addPlayers(count, traits) {
  for (let i = 0; i < count; i++) {
    const pad = await join({ room: kit.room.code, storage: { getItem: () => null, setItem() {} } });
    pad.on('message', (message) => {
      if (message.who) pad.send({ hello: true });
      if (message.page) pad.shown = message.page;
      if (message.joinstick === 'echo') pad.send(message);
    });
    pad.on('pad', (_, patch) => (pad.buzzed = pad.buzzed || patch.vibrate > 0));
    pad.send({ hello: true });
    pads.push(Object.assign(pad, traits));
  }
}
