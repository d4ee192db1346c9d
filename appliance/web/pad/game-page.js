// A game's own phone page, in a frame. Its client.js speaks the protocol to us, and we pass on
// what a controller may say, so the page has the player's seat but neither token nor party rights.

import { byId, el } from './phone.js';

/** @import { Pad } from '../sdk/client.js' */

const MAX_EARLY = 100;

/** @param {Pad} pad */
export function gamePage(pad) {
  /** @type {HTMLIFrameElement | null} */
  let frame = null;
  let address = '';
  let joined = false;
  /** @type {object[]} what the game sent before its page had loaded */
  let early = [];

  /** @param {object} message */
  function post(message) {
    if (joined && frame && frame.contentWindow) frame.contentWindow.postMessage({ joinstick: 'pad', message }, new URL(address).origin);
  }

  function seat() {
    const { room, slot, layout, state, view, page, party, profile } = pad;
    if (!page) return;
    post({ t: 'joined', room, slot, layout, pad: state, view, page });
    if (party) post({ ...party, t: 'party' });
    if (profile) post({ ...profile, t: 'profile' });
    if (joined) early.splice(0).forEach(post);
  }

  function update() {
    const { page } = pad;
    const origin = page && page.port ? `${location.protocol}//${location.hostname}:${page.port}` : location.origin;
    const underMenu = pad.view === 'menu';
    const next = page ? new URL(page.path, origin).href : underMenu ? address : '';
    if (pad.status === 'closed' || next !== address) {
      if (frame) {
        frame.remove();
        pad.setInput({});
      }
      frame = null;
      joined = false;
      early = [];
      address = pad.status === 'closed' ? '' : next;
    }
    if (address && !frame) {
      frame = el('iframe', { id: 'page', name: 'joinstick-pad', title: 'The game’s own controls', src: address });
      // Above all, it may not navigate the pad page away.
      frame.setAttribute('sandbox', 'allow-scripts allow-same-origin allow-forms allow-modals');
      byId('panel').before(frame);
    }
    if (frame) frame.style.visibility = underMenu ? 'hidden' : '';
  }

  window.addEventListener('message', ({ source, data }) => {
    if (!frame || source !== frame.contentWindow || !data || data.joinstick !== 'pad') return;
    const { message } = data;
    if (message.t === 'join') {
      joined = true;
      seat();
    }
    if (!pad.page) return;
    if (message.t === 'input') pad.setInput({ ...message, buttons: message.b });
    else if (message.t === 'msg') pad.send(message.data);
    else if (message.t === 'pointer') pad.pointer(message.dx, message.dy, message.down);
    else if (message.t === 'text') pad.text(message.text);
  });
  pad.on('layout', () => {
    update();
    seat();
  });
  pad.on('status', (status) => {
    post({ t: 'status', status });
    update();
  });
  pad.on('pad', (_, patch) => pad.page && post({ t: 'pad', patch }));
  pad.on('party', (party) => post({ ...party, t: 'party' }));
  pad.on('profile', (profile) => post({ ...profile, t: 'profile' }));

  /** @param {unknown} data */
  function deliver(data) {
    if (joined) post({ t: 'message', data });
    else if (early.push({ t: 'message', data }) > MAX_EARLY) early.shift();
  }

  return { update, deliver };
}
