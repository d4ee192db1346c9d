// What a player sees while the game has no place for them.

import { mySeat } from './bar.js';
import { byId, el, fill } from './phone.js';
import { action, avatar, styled } from './sheet.js';

/** @import { Pad } from '../sdk/client.js' */

/** @param {Pad} pad */
export async function drawWaiting(pad) {
  await styled;
  const me = mySeat(pad);
  const { party } = pad;
  if (!party || !me) return;
  const queue = party.seats.filter((seat) => seat.queue).sort((a, b) => Number(a.queue) - Number(b.queue));
  const { game } = party;
  if (me.kicked && game) {
    const again = action('Join again', () => location.reload(), 'main');
    fill(byId('panel'), el('h1', {}, 'Removed'), el('p', {}, el('bdi', {}, game.title), ' has freed your place.'), again);
    return;
  }
  const headline = !me.queue ? 'Get ready…' : me.queue === 1 ? 'You’re up next' : `You’re number ${me.queue} in line`;
  const detail = me.queue ? ' has no free place. To change turns, press Back and pick “Next players”.' : ' is starting.';
  fill(
    byId('panel'),
    el('h1', {}, headline),
    game && el('p', {}, el('bdi', {}, game.title), detail),
    el('ol', { className: 'queue' }, ...queue.map((seat) => el('li', { className: seat === me ? 'mine' : '', title: seat.player.name }, avatar(seat.player)))),
  );
}
