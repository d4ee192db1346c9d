// The Box tab: health, backup, power.
import { element, fill } from '../launcher/dom.js';
import { Refusal, ask, session } from './api.js';
import { button, buttons, bytes, card, choose, confirmed, explain, make, region, toast } from './parts.js';
import { transfer } from './transfer.js';

/** @typedef {import('./main.js').Status} Status */
/** @typedef {{ name: string, verdict: keyof typeof MARKS, found: string, advice: string | null }} Check */

const FIRST_ENTRY = 'joinstick-backup.json';
const MARKS = { ok: ['✓', 'good', 'Good'], warn: ['!', 'fair', 'Warning'], fail: ['✕', 'bad', 'Fault'], skip: ['–', 'muted', 'Not checked'] };

/** @param {string} name @param {string} value */
const tile = (name, value, mood = '') => make('div', 'card', make('small', '', name), make('b', mood, value));

const tiles = region((/** @type {Status} */ { temperature, tooHot, lowVoltage, free, phones, capacity }) => [
  tile('Gamepads', String(phones)),
  capacity !== null && tile('The Wi-Fi takes', `${capacity} devices`),
  temperature !== null && tile('Temperature', `${Math.round(temperature)} °C`, temperature < tooHot ? 'good' : 'bad'),
  lowVoltage !== null && tile('Power', lowVoltage ? 'Too weak' : 'Good', lowVoltage ? 'bad' : 'good'),
  free !== null && tile('Free space', bytes(free)),
], 'tiles');

/** The checks put commands between backticks. @param {string} text */
const withCode = (text) => text.split('`').map((part, index) => (index % 2 ? make('code', '', part) : part));

/** @param {HTMLElement} list */
async function runChecks(list) {
  fill(list, make('p', 'muted', 'Checking…'));
  /** @type {Check[]} */
  const checks = await ask('GET', 'checks').finally(() => fill(list));
  fill(list, ...checks.map(({ name, verdict, found, advice }) => {
    const [mark, mood, word] = MARKS[verdict];
    const text = make('div', 'text', make('b', '', name), make('small', '', ...withCode(found)), advice && make('small', mood, ...withCode(advice)));
    return make('div', 'row', element('span', { class: `mark ${mood}`, role: 'img', 'aria-label': word }, mark), text);
  }));
}

/** @param {string} href @param {string} name */
const download = (href, name) => element('a', { href, download: name }).click();

async function saveDiagnostics() {
  const text = JSON.stringify(await ask('GET', 'diagnostics'), null, 2);
  download(URL.createObjectURL(new Blob([text], { type: 'application/json' })), 'joinstick-diagnostics.json');
}

/** @param {boolean} isAppliance */
async function backUp(isAppliance) {
  const pause = 'The TV on the HDMI port goes dark for a moment while its saves are copied, and its game starts again.';
  if (isAppliance && !(await confirmed('Make a backup?', pause, 'Download'))) return;
  download((await ask('POST', 'backup')).url, 'joinstick-backup.tar');
  toast('Your browser is downloading the backup.');
}

/** @param {File} file @param {boolean} isAppliance */
async function restore(file, isAppliance) {
  // The box would say so too, but a browser hears no answer until it has sent everything.
  if (await new Response(file.slice(0, FIRST_ENTRY.length)).text() !== FIRST_ENTRY) {
    throw new Refusal(400, { error: `${file.name} is not a Joinstick backup. Nothing was changed.` });
  }
  await ask('POST', 'restore/check', { size: file.size });
  const effect = 'The players, saves, controls and settings on this box are replaced by the backup’s, passwords included. '
    + 'Its games are added to those that are here, and replace any of the same name. The party starts afresh.';
  if (!(await confirmed(`Restore ${file.name}?`, effect, 'Restore'))) return;
  await transfer('Restoring', '/api/restore', file);
  session.token = '';
  const wifi = isAppliance ? 'The Wi-Fi now has the backup’s name and password: join it again if you have to. ' : '';
  await confirmed('Restored', `${wifi}Sign in with the admin password that you had chosen. If you never chose one, this box keeps its own.`, null);
  session.onEnd();
}

/** @param {string} action @param {string} label @param {string} after */
function power(action, label, after) {
  return button(label, async () => {
    if (!(await confirmed(`${label}?`, `Any game ends. ${after}`, label))) return;
    await ask('POST', `power/${action}`);
    toast(after);
  }, 'danger');
}

/** @type {import('./main.js').View} */
export const box = {
  title: 'Box',
  poll: async (status) => tiles.show(status),
  async open(status) {
    tiles.show(status);
    const checks = make('div', 'checks');
    return [
      tiles.node,
      card(
        'Backup',
        make('p', 'muted', 'One file with your games, players, saves and settings. Make one before you flash the card again. It holds your passwords, so keep it to yourself.'),
        buttons(
          button('Download backup', () => backUp(status.isAppliance), 'primary'),
          button('Restore…', () => choose({}, ([file]) => restore(file, status.isAppliance).catch(explain))),
        ),
      ),
      card(
        'Something wrong?',
        make('p', 'muted', 'The checks look at the radio, screen, power and card, and say what to do. The report is for asking others for help: it holds no passwords or players’ names.'),
        buttons(button('Run checks', () => runChecks(checks)), button('Download report', saveDiagnostics)),
        checks,
      ),
      card(`Joinstick ${status.version}`, buttons(
        button('Sign out', () => ask('POST', 'sign-out').then(() => session.onEnd())),
        status.isAppliance && power('reboot', 'Restart', 'The box is back in a minute or so.'),
        status.isAppliance && power('poweroff', 'Power off', 'To start it again, unplug it and plug it back in.'),
      )),
    ];
  },
};
