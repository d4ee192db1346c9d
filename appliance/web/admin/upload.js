// From dropped or chosen files to uploads, one after another.
import { ask } from './api.js';
import { confirmed, explain, prompted, toast } from './parts.js';
import { transfer } from './transfer.js';

/** @typedef {{ name: string, files: [string, File][] }} Parcel a lone file has the path '' */

/** @param {File} file @returns {Parcel} */
export const fromFile = (file) => ({ name: file.name, files: [['', file]] });

/** @param {File[]} files as a folder chooser gives them @returns {Parcel} */
export function fromFolder(files) {
  const name = files[0].webkitRelativePath.split('/')[0];
  return { name, files: files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]) };
}

/** @param {FileSystemEntry} entry @param {string} path @param {Parcel['files']} found */
async function collect(entry, path, found) {
  if (entry.isFile) {
    found.push([path, await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} a hundred at a time */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return;
    for (const child of batch) await collect(child, path ? `${path}/${child.name}` : child.name, found);
  }
}

/**
 * A page that comes with other things than pages and zips is the inside of one game's folder, and needs a name.
 * @param {Parcel[]} parcels
 * @returns {Promise<Parcel[]>}
 */
export async function gathered(parcels) {
  const names = parcels.map(({ name }) => name.toLowerCase());
  if (!names.includes('index.html') || names.every((name) => /\.(html?|zip)$/.test(name))) return parcels;
  const name = await prompted('What is this game called?', '', 'Upload');
  if (!name) return [];
  /** @type {Parcel} */
  const whole = { name: name.replace(/\//g, '-'), files: [] };
  for (const part of parcels) {
    for (const [path, file] of part.files) whole.files.push([path ? `${part.name}/${path}` : part.name, file]);
  }
  return [whole];
}

/** @param {DataTransfer} dropped @returns {Promise<Parcel[]>} */
export function fromDrop(dropped) {
  const entries = Array.from(dropped.items, (item) => item.webkitGetAsEntry());
  return Promise.all(/** @type {FileSystemEntry[]} */ (entries.filter(Boolean)).map(async (entry) => {
    /** @type {Parcel} */
    const parcel = { name: entry.name, files: [] };
    await collect(entry, '', parcel.files);
    return parcel;
  }));
}

const WORKBOOK = /\.(xls[xmb]?|f?ods|numbers)$/i;
const AS_CSV = 'Quick Wits cannot read a workbook. In your spreadsheet program, save it as “CSV UTF-8”, and upload that.';
const QUESTIONS = /\.[ct]sv$/i;

/** What a file that is not a game is good for. @param {string} name */
export const useOf = (name) => (QUESTIONS.test(name) ? 'Questions for Quick Wits' : WORKBOOK.test(name) ? AS_CSV : '');

/** @param {Parcel} parcel @param {string | null} replace */
async function uploadOne({ name, files: all }, replace) {
  const files = all.filter(([path]) => !/(^|\/)\./.test(path)); // such as .git, which is never served
  const announcement = { name, files: files.map(([path, file]) => [path, file.size]), replace };
  const { namesake, freeName } = await ask('POST', 'uploads/check', announcement);
  if (namesake) {
    const choice = `${namesake.title} came under the same name. Replace it if this is its new version: its saves and controls are kept. If this is another game, keep both.`;
    const answer = await confirmed(`Replace ${namesake.title}?`, choice, 'Replace', 'Keep both');
    if (!answer) return;
    if (answer === 'Replace') announcement.replace = namesake.id;
    else announcement.name = freeName;
    await ask('POST', 'uploads/check', announcement);
  }
  const head = new Blob([JSON.stringify(announcement)]);
  const body = new Blob([head, ...files.map(([, file]) => file)]);
  const { titles, hidden, flawed } = await transfer(`Uploading ${name}`, '/api/uploads', body, { 'X-Announcement-Length': String(head.size) });
  const where = hidden ? 'uploaded, but still hidden until you press Show' : 'on the shelf';
  const flaws = flawed ? ' It has mistakes or missing files: see the list of games.' : '';
  if (titles.length) toast(`${titles.join(', ')} ${titles.length > 1 ? 'are' : 'is'} ${where}.${flaws}`);
  else if (QUESTIONS.test(name)) toast(`${name} is in Quick Wits. Its lobby names any row that it cannot use.`);
  else if (WORKBOOK.test(name)) confirmed(`Save ${name} as CSV`, AS_CSV, null);
  else toast(`${name} is not a game. It is kept under “Other files”.`);
}

let queue = Promise.resolve();

/** @param {Parcel} parcel @param {string | null} replace the id of the game that it replaces */
export function upload(parcel, replace = null) {
  return (queue = queue.then(() => uploadOne(parcel, replace)).catch(explain));
}
