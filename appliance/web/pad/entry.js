// /j without a code: the parties on this box, and a field for a code.

import { byId, el, fill } from './phone.js';
import { styled } from './sheet.js';

const REFRESH_MS = 3000;

/** @param {string} code */
const linkTo = (code) => `/j/${code}${location.search}`;

export async function showEntry() {
  const parties = el('div', { id: 'parties' });
  const problem = el('p', { role: 'alert' });
  const input = el('input', { id: 'code', placeholder: 'CODE', autocomplete: 'off', autocapitalize: 'characters', spellcheck: false, 'aria-label': 'Room code' });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const code = input.value.replace(/[\s-]/g, '').toUpperCase();
    if (/^[BCDFGHJKLMNPQRSTVWXZ]{4}$/.test(code)) location.assign(linkTo(code));
    else fill(problem, 'A code is four letters, with no vowels or digits.');
  }
  const form = el('form', { id: 'entry', onsubmit }, input, el('button', { className: 'action main' }, 'Join'));

  await styled;
  byId('joining').replaceWith(el('h1', {}, 'Join the game'), parties, el('p', {}, 'Type the code on the screen.'), form, problem);
  let shown = '';
  for (;;) {
    const box = await fetch('/api/box').then((response) => response.json()).catch(() => ({}));
    const live = JSON.stringify(box.parties || []);
    if (live !== shown) fill(parties, ...(box.parties || []).map(partyLink));
    shown = live;
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  }
}

/** @param {{ code: string, players: number, game: string | null }} party */
function partyLink({ code, players, game }) {
  const who = players ? `${players} playing` : 'Be the first';
  const words = el('span', { className: 'words' }, el('b', {}, code), el('small', { className: 'cut' }, game ? `${who} · ${game}` : who));
  return el('a', { className: 'party-link', href: linkTo(code) }, words, el('span', { className: 'action main' }, 'Join'));
}
