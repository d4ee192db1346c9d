// The party on the phone: the game, its options and who is here, with the leader's powers over them.
// Everything here goes to the server and not through the screen, so it works while the screen is frozen.

import { holdToLeave, leads, mySeat } from './bar.js';
import { optionRows } from './options.js';
import { byId, el, fill } from './phone.js';
import { action, avatar, group, openSheet, setting, styled, toggle } from './sheet.js';

/** @import { Pad, Party } from '../sdk/client.js' */
/** @import { Seat } from '../sdk/host.js' */

/** @param {Pad} pad */
export async function openParty(pad) {
  await styled;
  const sheet = openSheet(pad, `Party ${pad.room}`);
  const leave = el('button', { className: 'action hold' }, 'Hold to leave the party');
  holdToLeave(leave, pad.leave);
  const parts = [el('div'), el('div'), el('div')];
  const aboutGame = el('div', {}, parts[0], parts[1]);
  sheet.body.append(aboutGame, el('div', {}, parts[2], leave));
  /** @type {number | null} the seat whose actions are unfolded */
  let chosen = null;
  /** @type {string[]} */
  const drawn = [];

  function draw() {
    const { party } = pad;
    if (!party) return;
    const rows = optionRows(pad, party);
    /** @param {number | null} seat */
    const choose = (seat) => {
      chosen = seat === chosen ? null : seat;
      draw();
    };
    const contents = [gameGroup(pad, party, sheet.close), rows.length > 0 && group('Game options', ...rows), playersGroup(pad, party, chosen, choose)];
    // A part is replaced only when it changed, so that a latecomer does not close a list under the leader's finger.
    const states = [[party.game, party.menu, party.seats.some((seat) => seat.queue)], party.options, [party.seats, party.locked, chosen]];
    parts.forEach((part, index) => {
      const state = JSON.stringify([party.leader, states[index]]);
      if (state !== drawn[index]) fill(part, contents[index]);
      drawn[index] = state;
    });
    aboutGame.hidden = !contents[0] && !contents[1];
  }

  sheet.onClose(pad.on('party', draw));
  draw();
}

/** @param {Pad} pad @param {Party} party @param {() => void} close */
function gameGroup(pad, { game, menu, seats }, close) {
  const me = mySeat(pad);
  if (!game || !(leads(pad) || (me && menu && menu.by === me.seat))) return null;
  /** @param {string} label @param {string} command */
  const button = (label, command, look = '') => action(label, () => {
    pad.command(command);
    close();
  }, look);
  return group(game.title, el('div', { className: 'actions' },
    menu && button('Resume', 'resume'),
    button('Restart', 'restart'),
    seats.some((seat) => seat.queue) && button('Next players', 'rotate'),
    button('Quit game', 'quit', 'danger')));
}

/** @param {Pad} pad @param {Party} party @param {number | null} chosen @param {(seat: number | null) => void} choose */
function playersGroup(pad, party, chosen, choose) {
  const me = mySeat(pad);
  /** @param {Seat} seat */
  function row(seat) {
    const facts = [
      seat === me && 'You',
      seat.seat === party.leader && 'Leader',
      !seat.here ? 'Away' : seat.queue ? `Number ${seat.queue} in line` : party.game && seat.slot && `Player ${seat.slot}`,
    ];
    const managed = leads(pad) && seat !== me;
    const words = el('span', { className: 'words' }, el('bdi', { className: 'cut' }, seat.player.name), el('small', {}, facts.filter(Boolean).join(' · ')));
    const line = el(managed ? 'button' : 'div', { className: `setting${seat.here ? '' : ' away'}` }, avatar(seat.player), words, managed && '•••');
    if (managed) line.onclick = () => choose(seat.seat);
    /** @param {string} label @param {string} command */
    const button = (label, command, look = '') => action(label, () => {
      pad.command(command, { seat: seat.seat });
      choose(null);
    }, look);
    const actions = managed && chosen === seat.seat && el('div', { className: 'actions' }, seat.here && button('Make leader', 'lead'), button('Remove', 'remove', 'danger'));
    return el('div', { 'data-seat': seat.seat }, line, actions);
  }
  const lock = leads(pad) && setting('Lock the party', 'Nobody new can join', toggle(party.locked, (locked) => pad.command('lock', { locked })));
  return group('Players', lock, ...party.seats.map(row));
}

/** Shows or removes the leader's question about another screen, without covering the whole pad. @param {Pad} pad */
export async function askTakeover(pad) {
  await styled;
  const asking = Boolean(pad.party && pad.party.takeover) && leads(pad);
  const shown = document.getElementById('takeover');
  if (shown && !asking) shown.remove();
  if (shown || !asking) return;
  /** @param {boolean} accept */
  const answer = (accept) => () => pad.command('answer', { accept });
  const choices = el('div', { className: 'actions' }, action('Stay here', answer(false)), action('Move there', answer(true), 'main'));
  byId('stage').append(el('div', { id: 'takeover', role: 'alertdialog' }, 'Another screen wants this party', choices));
}
