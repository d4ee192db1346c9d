/** Joins a game's rules and view to the room, the screen and the speakers. */
import { host } from '/joinstick/host.js';
import { changes, el } from './dom.js';
import { INTRO, MODE_BUTTON, MOST_ROUNDS, Match } from './match.js';
import { Random } from './random.js';
import { TEAMS } from './roster.js';
import { Screens } from './screens.js';
import { HURRY, Sidebar } from './sidebar.js';
import { Sound } from './sound.js';
import { Stage } from './stage.js';

/** @typedef {import('../../web/sdk/host.js').Room} Room */
/** @typedef {import('../../web/sdk/host.js').Layout} Layout */
/** @typedef {import('./types.js').Player} Player */

/**
 * What a view may use.
 * @template {import('./types.js').Round} R
 * @typedef {{room: Room, match: Match<R>, stage: Stage, sound: Sound, buzz: (player: Player | undefined, ms: number) => void}} Kit
 */

/**
 * @template {import('./types.js').Round} R
 * @typedef {object} Game
 * @property {string} title
 * @property {string} goal one line, shown before each round
 * @property {string[]} howTo three short steps
 * @property {Layout} layout
 * @property {string} readyLabel what to press in the lobby
 * @property {string} [modeLabel] the mode button's label
 * @property {{key: number, beat: number}} tune
 * @property {import('./types.js').Rules<R>} rules
 * @property {(kit: Kit<R>) => import('./types.js').View<R>} view
 */

/** After a stall the game runs late instead of leaping ahead. */
const LONGEST_FRAME = 0.25;
const SLOTS = 16;

/** Answers `host()`'s failure on the screen. @param {Layout} layout */
export async function openRoom(layout) {
  try {
    return await host({ slots: SLOTS, layout });
  } catch (error) {
    document.body.append(el('p.failure', `The game could not start. ${/** @type {Error} */ (error).message}`));
    throw error;
  }
}

/** Calls `frame(seconds since the last)` for ever. @param {(dt: number) => void} frame */
export function everyFrame(frame) {
  let last = Infinity;
  requestAnimationFrame(function tick(now) {
    requestAnimationFrame(tick);
    frame(Math.max(0, Math.min(LONGEST_FRAME, (now - last) / 1000)));
    last = now;
  });
}

/** Everyone with a pad, and their input. Call once a frame. @param {Room} room */
export function readPads(room) {
  const present = [];
  for (let slot = 1; slot <= room.slots; slot++) {
    const input = room.input(slot);
    const profile = room.connected(slot) && room.player(slot);
    if (!profile) continue;
    const { id, name, color, face } = profile;
    const seated = room.party && room.party.seats.find(({ player }) => player.id === id);
    present.push({ id, slot, seat: seated ? seated.seat : slot, name, color, face, input });
  }
  return present;
}

/** Offers the settings on the leader's phone; gives a function that keeps them current. @param {Kit<any>} kit @param {import('./types.js').View<any>} view */
function offerOptions({ room, match, sound }, view) {
  const changed = changes();
  room.on('option', ({ key, value }) => {
    if (key === 'music') sound.music = Boolean(value);
    if (key === 'mode') match.setMode(String(value));
    if (key === 'rounds') match.setRounds(Number(value));
    if (view.setOption) view.setOption(key, value);
    changed(); // a refused value must be taken back on the phone
  });
  return () => {
    if (!changed(match.mode, match.rounds, match.open, sound.music)) return;
    /** @type {import('../../web/sdk/host.js').GameOption[]} */
    const options = [
      { key: 'rounds', label: 'Rounds', kind: 'number', value: match.rounds, min: 1, max: MOST_ROUNDS },
      { key: 'music', label: 'Music', kind: 'toggle', value: sound.music },
    ];
    const { modes = [] } = match.rules;
    if (match.open && modes.length > 1) {
      options.unshift({ key: 'mode', label: 'Play', kind: 'choice', value: match.mode, choices: modes });
    }
    room.setOptions(options.concat(view.options ? view.options() : []));
  };
}

/** The sounds and buzzes that every game has. @param {Kit<any>} kit @param {import('./types.js').Happening} happening */
function announce({ match, sound, buzz }, { type }) {
  if (type === 'join' || type === 'ready') {
    sound.wake();
    sound.play(type);
  }
  if (type === 'scores') sound.play('whistle');
  if (type === 'play') {
    sound.play('go');
    for (const player of match.players) buzz(player, 80);
  }
  if (type === 'podium') {
    sound.play('fanfare');
    for (const player of match.winners()) buzz(player, 600);
  }
}

/** @template {import('./types.js').Round} R @param {Game<R>} game */
export async function run(game) {
  const buttons = (game.layout.buttons || []).slice();
  if (game.modeLabel) buttons.push({ id: MODE_BUTTON, label: game.modeLabel, system: true });
  const room = await openRoom({ ...game.layout, buttons });
  const match = new Match(game.rules, new Random(Math.random() * 2 ** 32));
  const stage = new Stage();
  const sound = new Sound(game.tune);
  /** @type {Kit<R>} */
  const kit = {
    room,
    match,
    stage,
    sound,
    buzz(player, ms) {
      if (player && !player.bot && !player.away) room.pad(player.slot, { vibrate: ms });
    },
  };
  const view = game.view(kit);
  const sidebar = new Sidebar(match);
  const screens = new Screens(game, match, room);
  stage.root.append(sidebar.root, screens.root);
  const updateOptions = offerOptions(kit, view);
  const ticked = changes();
  /** @type {string[]} */
  const titles = [];

  everyFrame((dt) => {
    match.advance(readPads(room).filter(({ slot }) => !view.admits || view.admits(slot)), dt);
    const { round, phase } = match;
    for (const happening of match.happenings.splice(0)) {
      announce(kit, happening);
      view.react(happening, round);
    }
    if (round) view.draw(round, dt);
    if (view.update) view.update();
    stage.draw(dt);
    sidebar.draw();
    screens.draw();
    updateOptions();

    for (const { slot, team, away } of match.roster.people) {
      const title = team === null ? game.title : `Team ${TEAMS[team].name}`;
      if (!away && titles[slot] !== title) room.pad(slot, { title: (titles[slot] = title) });
    }
    const playing = round && phase === 'play';
    const second = Math.ceil(playing ? round.timeLeft : phase === 'intro' ? INTRO - match.time : 0);
    if (ticked(second) && second > 0 && second <= HURRY) sound.play('tick');
    if (playing) sound.playTune(second > 0 && second <= HURRY);
  });
  return kit;
}
