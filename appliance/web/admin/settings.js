// The Settings tab.
import { byId, element } from '../launcher/dom.js';
import { Refusal, ask } from './api.js';
import { GROUPS } from './fields.js';
import { button, card, confirmed, make, toast } from './parts.js';

/** @param {string} key */
const input = (key) => /** @type {HTMLInputElement} */ (byId(key));

/** @param {import('./fields.js').Field} field @param {string} value */
function draw({ key, label, help, choices, empty = '' }, value) {
  const control = /** @type {HTMLInputElement} */ (choices
    ? element('select', { id: key }, ...choices.map(([choice, text]) => element('option', { value: choice }, text)))
    : element('input', { id: key, placeholder: empty, autocomplete: 'off', autocapitalize: 'none', autocorrect: 'off', spellcheck: 'false' }));
  control.value = value;
  const node = make('div', '', element('label', { for: key }, label), control, make('p', 'error'), make('small', '', help || ''));
  return { key, node, control, error: /** @type {HTMLElement} */ (node.querySelector('.error')) };
}

/** What to do once the Wi-Fi has started again. */
function wayBack() {
  if (input('mode').value === 'home') return 'Then join your home network, and open http://joinstick.local/admin.';
  const name = input('wifi_name').value.trim();
  return `Then join ${name ? `“${name}”` : 'the Wi-Fi that the box shows'} again, and open http://10.77.0.1/admin.`;
}

/** @type {import('./main.js').View} */
export const settings = {
  title: 'Settings',
  async open({ isAppliance }) {
    const { values, inUse } = await ask('GET', 'settings');
    const first = (/** @type {string} */ key) => values[key] || inUse[key] || '';
    const groups = GROUPS.filter((group) => isAppliance || group.anywhere).map(({ title, fields }) => ({ title, drawn: fields.map((field) => draw(field, first(field.key))) }));
    const fields = /** @type {ReturnType<typeof draw>[]} */ ([]).concat(...groups.map((group) => group.drawn));
    const saved = new Map(fields.map(({ key, control }) => [key, control.value]));
    const changed = () => fields.filter(({ key, control }) => control.value !== saved.get(key));

    function update() {
      const mode = fields.find(({ key }) => key === 'mode');
      for (const { key, node, control } of fields) {
        node.hidden = key.startsWith('home_') && mode !== undefined && mode.control.value !== 'home' && !control.value;
      }
      bar.hidden = !changed().length;
    }

    async function save() {
      for (const { control, error } of fields) {
        control.removeAttribute('aria-invalid');
        error.textContent = '';
      }
      const edits = changed();
      if (!edits.length) return;
      const dropsWifi = edits.some(({ key }) => GROUPS[0].fields.some((field) => field.key === key));
      if (dropsWifi && !(await confirmed('Restart the Wi-Fi?', `Everyone is disconnected for a moment. ${wayBack()}`, 'Save and restart'))) return;
      try {
        await ask('PUT', 'settings', Object.assign({}, ...edits.map(({ key, control }) => ({ [key]: control.value }))));
      } catch (refusal) {
        const field = fields.find(({ key }) => refusal instanceof Refusal && key === refusal.key);
        if (!field) throw refusal;
        field.error.textContent = /** @type {Refusal} */ (refusal).message.replace(/_/g, ' ');
        field.control.setAttribute('aria-invalid', 'true');
        field.node.scrollIntoView({ block: 'center' });
        return field.control.focus();
      }
      input('admin_password').value = '';
      for (const { key, control } of fields) saved.set(key, control.value);
      update();
      toast('Saved.');
    }

    const saver = button('Save', save, 'primary');
    saver.type = 'submit'; // so that Enter presses it
    const bar = make('div', 'save', make('span', '', 'You have changes to save.'), saver);
    const form = make('form', '', ...groups.map(({ title, drawn }) => card(title, make('div', 'fields', ...drawn.map(({ node }) => node)))), bar);
    form.oninput = update;
    form.onsubmit = (event) => event.preventDefault();
    update();
    return [form];
  },
};
