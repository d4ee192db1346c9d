/** Who is playing: people who come and go, the bots that make up the numbers, and their teams. */

/** @typedef {import('./types.js').Player} Player */
/** @typedef {import('./types.js').Person} Person */

/** A phone that locks or drops keeps its place in the round for this many seconds. */
export const GRACE = 12;

const MARKS = 16;

export const TEAMS = [
  { name: 'Stars', color: '#ffc93c', mark: 0 },
  { name: 'Moons', color: '#4d7cff', mark: 1 },
];

const BOTS = [
  { name: 'Bolt', color: '#8fa3bf' },
  { name: 'Gizmo', color: '#c79a6b' },
  { name: 'Widget', color: '#7fb8a4' },
  { name: 'Sprocket', color: '#b48fc9' },
];

/** @returns {import('./types.js').Input} */
const neutral = () => ({ x: 0, y: 0, buttons: {}, pressed: {} });

export class Roster {
  /** @param {(player: Player) => void} onAdd @param {(player: Player) => void} onRemove */
  constructor(onAdd, onRemove) {
    this.onAdd = onAdd;
    this.onRemove = onRemove;
    /** @type {Player[]} */
    this.players = [];
    /** Everyone seen in this match, so that a score waits for its owner. @type {Map<string, Player>} */
    this.known = new Map();
    this.teams = false;
  }

  get people() {
    return this.players.filter((player) => !player.bot);
  }

  /** @param {Person[]} present @param {number} fillTo @param {number} dt */
  update(present, fillTo, dt) {
    for (const player of this.people) {
      const person = present.find(({ id }) => id === player.id);
      if (person) {
        Object.assign(player, person, { away: false, awayFor: 0 });
        continue;
      }
      Object.assign(player, { away: true, awayFor: player.awayFor + dt, input: neutral() });
      if (player.awayFor > GRACE || present.some(({ slot }) => slot === player.slot)) this.remove(player);
    }
    const newcomers = present.filter(({ id }) => !this.players.some((player) => player.id === id));
    const people = this.people.length + newcomers.length;
    let wanted = Math.max(0, fillTo - people);
    if (this.teams && (people + wanted) % 2) wanted += 1;

    const bots = this.players.filter((player) => player.bot);
    for (const bot of bots.slice(wanted)) this.remove(bot);
    for (const person of newcomers) this.add(person, false);
    for (const bot of BOTS.slice(bots.length, wanted)) {
      this.add({ ...bot, id: `bot:${bot.name}`, slot: 0, seat: 0, face: null, input: neutral() }, true);
    }
    this.dealMarks();
  }

  /** A person's emblem is that of their seat, so it is the same in every game. A bot gives way. */
  dealMarks() {
    const { people } = this;
    for (const player of people) player.mark = player.seat - 1;
    for (const player of this.players) {
      if (player.bot && people.some(({ mark }) => mark === player.mark)) player.mark = this.spareMark();
    }
  }

  /** That of the last free seat. */
  spareMark() {
    let mark = MARKS - 1;
    while (mark > 0 && this.players.some((player) => player.mark === mark)) mark--;
    return mark;
  }

  /** @param {Person} person @param {boolean} bot */
  add(person, bot) {
    const mark = bot ? this.spareMark() : person.seat - 1;
    const before = this.known.get(person.id);
    const team = before && !bot ? before.team : this.smallerTeam();
    const state = { bot, mark, team, ready: false, away: false, awayFor: 0 };
    const player = Object.assign(before || { points: 0, total: 0 }, person, state);
    this.known.set(player.id, player);
    this.players.push(player);
    this.onAdd(player);
  }

  /** @param {Player} player */
  remove(player) {
    this.players.splice(this.players.indexOf(player), 1);
    this.onRemove(player);
  }

  smallerTeam() {
    if (!this.teams) return null;
    const size = (/** @type {number} */ team) => this.players.filter((p) => p.team === team).length;
    return size(1) < size(0) ? 1 : 0;
  }

  /** Deals the teams afresh, people first so that they are spread evenly. @param {boolean} teams */
  split(teams) {
    this.teams = teams;
    [...this.people, ...this.players.filter((player) => player.bot)].forEach((player, i) => {
      player.team = teams ? i % 2 : null;
    });
  }

  clearScores() {
    this.known = new Map(this.players.map((player) => [player.id, player]));
    for (const player of this.players) player.points = player.total = 0;
  }
}
