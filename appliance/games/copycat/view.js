import { avatar, looks, nameTag } from '/joinstick/kit/badges.js';
import { changes, el, fill, picture } from '/joinstick/kit/dom.js';
import { Paper } from './ink.js';
import { Phones } from './phones.js';

/** @typedef {import('./rules.js').Gallery} Gallery */
/** @typedef {import('./rules.js').Artist} Artist */

const WALL = { width: 1010, height: 606 };
const CAPTION = 44;
const GAP = 14;
/** The votes are on show for this long before the Copycat is. */
const SUSPENSE_UNTIL = 3;

/** The widest frame of which `count` fit on the wall. @param {number} count */
function frameWidth(count) {
  const widths = [1, 2, 3].map((rows) => Math.min(WALL.width / Math.ceil(count / rows), WALL.height / rows - CAPTION + GAP));
  return Math.floor(Math.max(...widths)) - GAP;
}

/** @param {Gallery} gallery @param {boolean} unmasked @returns {(string | Node)[][]} the headline and the line under it */
function headline(gallery, unmasked) {
  const cat = el('bdi', gallery.copycat.name);
  if (gallery.part === 'draw') return [[`Draw! ${gallery.hint}`], ['One of you doesn’t know the word…']];
  if (gallery.part === 'vote') return [['Who is the Copycat?'], ['Talk it over, but don’t say the word. Vote on your phone.']];
  if (!unmasked) return [['The Copycat is…'], []];
  if (gallery.part === 'unmask') return [[cat, gallery.caught ? ' is caught!' : ' fooled you!'], []];
  if (gallery.part === 'guess') return [['Can ', cat, ' guess the word?'], [gallery.choices.join(' · ')]];
  const verdict = gallery.guess === gallery.word ? ' guessed it!' : gallery.guess ? ` said “${gallery.guess}”.` : ' had no idea.';
  return [[`It was “${gallery.word}”!`], [cat, verdict]];
}

export class GalleryView {
  /** @param {import('/joinstick/kit/run.js').Kit<Gallery>} kit */
  constructor(kit) {
    this.kit = kit;
    this.phones = new Phones(kit);
    this.title = el('h2');
    this.subtitle = el('p');
    this.wall = el('div.wall');
    kit.stage.field.append(el('div.gallery', this.title, this.subtitle, this.wall));
    /** @type {Map<Artist, {node: HTMLElement, paper: Paper, notes: HTMLElement, changed: ReturnType<typeof changes>}>} */
    this.frames = new Map();
    this.rehung = changes();
    this.retitled = changes();
  }

  /** @param {number} slot */
  admits(slot) {
    return this.phones.sent.has(slot);
  }

  update() {
    this.phones.update();
  }

  /** @param {import('/joinstick/kit/types.js').Happening} happening @param {Gallery | null} gallery */
  react({ type }, gallery) {
    const { sound, buzz, match } = this.kit;
    this.phones.stale = true;
    if (!gallery) return;
    if (type === 'chose') sound.play('pop');
    if (type === 'unmask') sound.play('drumroll');
    if (type === 'guess') buzz(gallery.copycat, 200);
    if (type === 'reveal') sound.play(gallery.guess === gallery.word ? 'power' : 'good');
    if (type !== 'vote') return;
    sound.play('go');
    for (const player of match.players) buzz(player, 150);
  }

  /** @param {Gallery} gallery */
  draw(gallery) {
    const { part, artists } = gallery;
    const voting = part === 'draw' || part === 'vote';
    const unmasked = !voting && (part !== 'unmask' || gallery.partLeft < SUSPENSE_UNTIL);
    if (this.retitled(gallery, part, unmasked)) {
      const [title, subtitle] = headline(gallery, unmasked);
      fill(this.title, ...title);
      fill(this.subtitle, ...subtitle);
      if (part === 'unmask' && unmasked) {
        this.kit.sound.play(gallery.caught ? 'good' : 'bad');
        this.kit.stage.shake(12);
      }
    }
    if (this.rehung(...artists)) this.hang(artists);
    for (const [artist, frame] of this.frames) {
      const { player } = artist;
      frame.paper.show(artist.dots);
      const ticked = voting && Boolean(part === 'draw' ? artist.done : artist.vote);
      if (!frame.changed(looks(player), ticked, voting, unmasked)) continue;
      const voters = voting ? [] : gallery.votersFor(artist).map((voter) => avatar(voter.player));
      const isCat = unmasked && player === gallery.copycat;
      fill(frame.notes, el('figcaption', avatar(player), nameTag(player)), el('div.votes', ...voters));
      if (ticked) frame.notes.append(el('span.tick', part === 'draw' ? 'Done' : 'Voted'));
      if (isCat) frame.notes.append(picture('cat.svg', 'mask'));
      frame.node.classList.toggle('cat', isCat);
    }
  }

  /** @param {Artist[]} artists */
  hang(artists) {
    const width = frameWidth(artists.length);
    this.frames = new Map();
    for (const artist of artists) {
      const paper = new Paper(Math.round(width * 1.5));
      const notes = el('div');
      const node = el('figure', paper.canvas, notes);
      node.style.width = `${width}px`;
      this.frames.set(artist, { node, paper, notes, changed: changes() });
    }
    fill(this.wall, ...Array.from(this.frames.values(), ({ node }) => node));
  }
}
