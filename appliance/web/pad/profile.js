// The profile editor. Each change is sent by itself as it is made, and the game goes on meanwhile.

import { openFaceEditor } from './face.js';
import { el, fill } from './phone.js';
import { action, avatar, group, openSheet, setting, styled, toggle } from './sheet.js';

/** @import { Pad, Player } from '../sdk/client.js' */
/** @import { PrefsStore } from './main.js' */

const COLORS = {
  Red: '#ff5a5f', Orange: '#ff9f1c', Yellow: '#ffd23f', Lime: '#b5e853', Green: '#3ddc97', Cyan: '#4de1e8',
  Blue: '#3aa0ff', Indigo: '#7c83ff', Purple: '#b388ff', Pink: '#ff8fd0', White: '#f4f1ff',
};
const SKINS = { Pale: '#ffe0c2', Fair: '#f6c89f', Tan: '#e0a370', Brown: '#9a5f33', Dark: '#74452a' };

/** @param {Pad} pad @param {PrefsStore} prefs */
export async function openProfile(pad, prefs) {
  await styled;
  const sheet = openSheet(pad, pad.profile ? 'You' : 'Your pad', { typing: true });
  const { leftHanded, size, keepAwake } = prefs.get();
  const slider = el('input', { type: 'range', min: 0.7, max: 1.3, step: 0.1, value: size, onchange: () => prefs.set({ size: slider.valueAsNumber }) });
  const settings = group(
    'Pad',
    setting('Left-handed', 'Buttons on the left', toggle(leftHanded, (on) => prefs.set({ leftHanded: on }))),
    setting('Size', '', slider),
    setting('Keep the screen on', 'May pause this phone’s music', toggle(keepAwake, (on) => prefs.set({ keepAwake: on }))),
  );
  if (!pad.profile) return sheet.body.append(settings);

  const face = el('div', { className: 'portrait' });
  const name = el('input', { className: 'field', dir: 'auto', maxLength: 20, value: pad.profile.player.name, autocomplete: 'off', 'aria-label': 'Name' });
  let savedName = name.value;
  const saveName = () => {
    if (name.value.trim() && name.value !== savedName) pad.editProfile({ name: (savedName = name.value) });
  };
  name.onchange = saveName;
  name.onfocus = () => name.select();
  name.onkeydown = ({ key }) => void (key === 'Enter' && name.blur());
  sheet.onClose(saveName);
  const colors = swatches(COLORS, 'Another colour', (color) => pad.editProfile({ color }));
  const skins = swatches(SKINS, 'Another skin colour', (skin) => pad.editProfile({ skin }));
  const faceActions = el('div', { className: 'actions' },
    action('Shuffle', () => pad.editProfile({ shuffle: true })),
    action('Draw', () => openFaceEditor(pad, () => openProfile(pad, prefs))));

  const [sameName, sameColor] = [0, 1].map(() => el('small', { className: 'clash', role: 'status' }));

  function show() {
    if (!pad.profile) return;
    const { player } = pad.profile;
    const others = (pad.party ? pad.party.seats : []).map((seat) => seat.player).filter(({ id }) => id !== player.id);
    const twin = others.find(({ color }) => color === player.color);
    fill(face, avatar(player));
    fill(sameName, others.some((other) => other.name.toLowerCase() === name.value.trim().toLowerCase()) && 'Another player has this name');
    fill(sameColor, twin && el('bdi', {}, twin.name), twin && ' has this colour too');
    colors.mark(player.color, others);
    skins.mark(player.skin, []);
  }
  name.oninput = show;
  sheet.body.append(
    el('div', {}, el('div', { className: 'line' }, face, el('div', { className: 'words' }, name, sameName, faceActions)), group('Colour', colors.node, sameColor)),
    el('div', {}, group('Skin', skins.node), settings),
  );
  sheet.onClose(pad.on('profile', show));
  sheet.onClose(pad.on('party', show));
  show();
}

/** @param {Record<string, string>} colors @param {string} otherLabel @param {(color: string) => void} pick */
function swatches(colors, otherLabel, pick) {
  const buttons = Object.entries(colors).map(([label, color]) => {
    const button = el('button', { className: 'swatch', value: color, 'aria-label': label, onclick: () => pick(color) });
    button.style.background = color;
    return button;
  });
  const other = el('input', { type: 'color', 'aria-label': otherLabel, onchange: () => pick(other.value) });
  const custom = el('label', { className: 'swatch other' }, other);
  return {
    node: el('div', { className: 'swatches' }, ...buttons, custom),
    /** @param {string} color @param {Player[]} others each is shown on the colour that they have */
    mark(color, others) {
      if (document.activeElement !== other) other.value = color;
      custom.classList.toggle('chosen', !Object.values(colors).includes(color));
      Object.keys(colors).forEach((label, index) => {
        const button = buttons[index];
        const owner = others.find((player) => player.color === button.value);
        button.setAttribute('aria-pressed', String(button.value === color));
        button.setAttribute('aria-label', owner ? `${label}, which ${owner.name} has` : label);
        fill(button, owner && owner.face && el('img', { src: owner.face, alt: '' }));
      });
    },
  };
}
