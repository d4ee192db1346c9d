/** A CSV file, as any country's spreadsheet saves it, as rows of cells. */

/**
 * @typedef {{line: number, cells: string[], unclosed: boolean, loose: number[], spaced: number[]}} Row
 * `loose` has the unquoted cells that follow a comma, which may be the rest of the cell before; `spaced`, those that start with a space.
 */

const SEPARATORS = ['\t', ';', '|', ','];
/** This many characters decide which of them a file uses. */
const SAMPLE = 20000;
export const MOST_COLUMNS = 50;

/** What Excel's plain "CSV" is written in, by the language of the computer. The file itself does not say. */
export const CODE_PAGES = {
  'Western European': 'windows-1252',
  'Central European': 'windows-1250',
  Cyrillic: 'windows-1251',
  Greek: 'windows-1253',
  Turkish: 'windows-1254',
  Hebrew: 'windows-1255',
  Arabic: 'windows-1256',
  Baltic: 'windows-1257',
  Vietnamese: 'windows-1258',
  Thai: 'windows-874',
  Japanese: 'shift_jis',
  'Chinese, simplified': 'gbk',
  'Chinese, traditional': 'big5',
  Korean: 'euc-kr',
  'Older Mac': 'macintosh',
};

/** @param {Uint8Array} bytes @param {string} codePage @returns {{text: string, unicode: boolean}} */
export function decode(bytes, codePage) {
  const encoding = { 'ff,fe': 'utf-16le', 'fe,ff': 'utf-16be' }[Array.from(bytes.slice(0, 2), (byte) => byte.toString(16)).join()];
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), unicode: true };
  } catch {
    return { text: new TextDecoder(codePage).decode(bytes), unicode: false };
  }
}

/** @param {string} cell */
const tidy = (cell) => cell && cell.replace(/[\u200b\ufeff]/g, '').replace(/\s+/g, ' ').trim().normalize('NFC');

/** @param {string | undefined} cell */
export const asks = (cell) => /[?？]$/.test(cell || '');

/** In `Who is taller, Al or Bo?,Al,Bo` the spaces tell the question's own commas from the separators. @param {Row} row @returns {Row} */
function mendQuestion(row) {
  const { cells, loose, spaced } = row;
  const last = cells.findIndex(asks);
  let first = last;
  while (spaced.includes(first) && /[^\d.]/.test(cells[first - 1])) first--;
  if (first === last || !cells[last + 1] || spaced.includes(last + 1)) return row;
  const moved = (/** @type {number[]} */ places) => places.filter((i) => i <= first || i > last).map((i) => (i > last ? i - last + first : i));
  const joined = cells.slice(0, first).concat(cells.slice(first, last + 1).join(', '), cells.slice(last + 1));
  return { ...row, cells: joined, loose: moved(loose), spaced: moved(spaced) };
}

/** @param {string} text with `\n` for line ends @param {string} separator @returns {Row[]} */
function split(text, separator) {
  // A quoted cell may hold separators and line ends. Anything else runs to the next of either.
  const cell = new RegExp(` *"([^"]*(?:""[^"]*)*)" *([${separator}\n])|([^${separator}\n]*)([${separator}\n])`, 'y');
  const rows = [];
  /** @type {Row} */
  let row = { line: 1, cells: [], unclosed: false, loose: [], spaced: [] };
  let line = 1;
  let afterBareCell = false;
  for (let found = cell.exec(text); found; found = cell.exec(text)) {
    const [whole, quoted, afterQuoted, bare, afterBare] = found;
    if (separator === ',' && afterBareCell && bare && bare.trim() && row.cells.length < MOST_COLUMNS) {
      row.loose.push(row.cells.length);
      if (bare[0] === ' ') row.spaced.push(row.cells.length);
    }
    afterBareCell = afterBare === separator && Boolean(bare.trim());
    row.cells.push(tidy(quoted === undefined ? bare : quoted.replace(/""/g, '"')));
    if (bare && /^ *"[^"]*$/.test(bare)) row.unclosed = true;
    line += whole.split('\n').length - 1;
    if ((afterQuoted || afterBare) !== '\n') continue;
    if (row.cells.some(Boolean)) rows.push(mendQuestion(row));
    row = { line, cells: [], unclosed: false, loose: [], spaced: [] };
  }
  return rows;
}

/**
 * The rows that are not empty. The separator is the one that gives the most rows a question's worth of cells;
 * the comma comes last, as commas also turn up in sentences and numbers.
 * @param {string} text
 */
export function readTable(text) {
  const plain = `${text.replace(/\r*\n|\r/g, '\n').replace('\x1a', '')}\n`;
  const full = (/** @type {Row[]} */ rows) => rows.filter(({ cells, unclosed }) => !unclosed && cells.length >= 3).length;
  const sample = plain.slice(0, plain.indexOf('\n', Math.min(SAMPLE, plain.length - 1)) + 1);
  const counts = SEPARATORS.map((separator) => full(split(sample, separator)));
  return split(plain, SEPARATORS[counts.indexOf(Math.max(...counts))]);
}
