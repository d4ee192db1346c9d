// The settings that a game offers: all of them to the leader, and each player's own to everybody.

import { leads } from './bar.js';
import { el } from './phone.js';
import { action, setting, toggle } from './sheet.js';

/** @import { Pad, Party } from '../sdk/client.js' */
/** @import { GameOption, OptionValue } from '../sdk/host.js' */

/** @param {Pad} pad @param {Party} party */
export function optionRows(pad, party) {
  const me = pad.profile ? pad.profile.player.id : '';
  return party.options
    .filter((option) => option.scope === 'player' || leads(pad))
    .map((option) => {
      const values = option.values || {};
      const value = me in values ? values[me] : option.value;
      const detail = [option.scope === 'player' && 'Only for you', option.description].filter(Boolean).join(' · ');
      return setting(option.label, detail, control(option, value, (next) => pad.command('option', { key: option.key, value: next })));
    });
}

/** @param {GameOption} option @param {OptionValue} value @param {(value: OptionValue) => void} change */
function control({ kind, choices, min, max }, value, change) {
  if (kind === 'toggle') return toggle(Boolean(value), change);
  if (kind === 'choice') {
    const list = (choices || []).map((choice) => el('option', { value: choice, selected: choice === value }, choice));
    const select = el('select', { onchange: () => change(select.value) }, ...list);
    return select;
  }
  const input = el('input', { type: 'number', value, onchange: () => set(Math.round(input.valueAsNumber)) });
  /** @param {number} wanted */
  function set(wanted) {
    const next = Number.isNaN(wanted) ? Number(value) : Math.max(min == null ? -Infinity : min, Math.min(max == null ? Infinity : max, wanted));
    input.value = String(next);
    change(next);
  }
  return el('div', { className: 'stepper' }, action('−', () => set(input.valueAsNumber - 1)), input, action('+', () => set(input.valueAsNumber + 1)));
}
