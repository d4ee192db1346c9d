/**
 * Questions from a table. A row is a question, its right answer and one to three wrong ones,
 * unless a row of headings says which column is which.
 */
import { MOST_COLUMNS, asks, readTable } from './table.js';

/** @typedef {import('./table.js').Row} Row */
/** @typedef {{topic: string, text: string, right: string, wrong: string[], fixedOrder?: string[]}} Question */
/** @typedef {{question: number, right: number, others: number[], topic: number, key: boolean}} Columns key: the right column points at one of the others */

const LONGEST_QUESTION = 200;
const LONGEST_ANSWER = 70;

/** @param {string} words */
const heading = (words) => new RegExp(`^(?:${words.replace(/ /g, '|')})`, 'i');
const QUESTION = heading('question frage pregunta pergunta questão domanda vraag fråga spørsmål spørgsmål kysymys pytanie otázka kérdés întrebare soru pertanyaan câu.hỏi вопрос питання ερώτηση שאלה سؤال السؤال प्रश्न คำถาม 問題 質問 问题 题目 질문 문제');
const RIGHT = heading('right correct solution key$ answer$ richtig lösung antwort$ bonne réponse$ réponse.correcte respuesta$ respuesta.correcta resposta$ resposta.cor risposta$ risposta.(corretta|esatta) corret juist goed rätt poprawn správn doğru правильн верн ответ$ 正解 正确 答案$ 정답');
const WRONG = heading('wrong incorrect false distractor falsch fau mauvais errad sbagliat fout неверн неправильн');
const TOPIC = heading('topic categor catégor kategor subject theme thème thema tema тема категор');
const IGNORED = heading('(#|no\\.?|nr\\.?|n°|id|number)$ note remark comment explanation source difficulty points time');

/** Whether a row holds headings: a short word for "question", and no question mark. @param {Row} row */
const isHeader = ({ cells }) =>
  cells.filter(Boolean).length >= 3 &&
  cells.slice(0, 3).concat(cells.filter((cell) => !/\s/.test(cell))).some((cell) => QUESTION.test(cell) && /^\D{1,14}$/.test(cell)) &&
  !cells.some((cell) => /[?？]/.test(cell));

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);

/** The place that a cell such as `B` or `2` names, or -1. @param {string} cell */
const placeOf = (cell) => (/^[a-d1-4]$/i.test(cell) ? 'a1b2c3d4'.indexOf(cell.toLowerCase()) >> 1 : -1);

/**
 * Where no heading says so, the right answer is the first, unless the last column is all letters that point at one.
 * @param {number} question @param {number[]} answers @param {number} topic @param {Row[]} body @returns {Columns}
 */
function inOrder(question, answers, topic, body) {
  const used = answers.filter((i) => body.some(({ cells }) => cells[i]));
  const lettered = (/** @type {number} */ i) => body.filter(({ cells }) => /^[a-d]$/i.test(cells[i] || '')).length * 2 > body.length;
  const last = used[used.length - 1];
  if (used.length > 2 && lettered(last) && !lettered(used[0])) return { question, right: last, others: used.slice(0, -1), topic, key: true };
  return { question, right: used[0], others: used.slice(1), topic, key: false };
}

/** @param {Row} header @param {Row[]} body @returns {Columns} */
function namedColumns({ cells }, body) {
  const question = cells.findIndex((cell) => QUESTION.test(cell));
  const topic = cells.findIndex((cell) => TOPIC.test(cell));
  const answers = range(0, cells.length).filter((i) => i !== question && i !== topic && (cells[i] ? !IGNORED.test(cells[i]) : i > question));
  const [right = answers[0]] = answers.filter((i) => RIGHT.test(cells[i]));
  const wrong = answers.filter((i) => i !== right && WRONG.test(cells[i]));
  // Where several columns are headed as wrong answers, any further ones are something else.
  const others = answers.filter((i) => i !== right && (wrong.length < 2 || wrong.includes(i) || !cells[i]));
  if (!RIGHT.test(cells[right] || '')) return inOrder(question, [right, ...others], topic, body);
  const pointing = body.filter((row) => placeOf(row.cells[right] || '') >= 0 || others.some((i) => row.cells[i] === row.cells[right]));
  return { question, right, others, topic, key: !wrong.length && pointing.length * 2 > body.length && others.length >= 2 };
}

/** Without headings, empty columns and a column of row numbers on the left are passed over. @param {Row[]} body @returns {Columns} */
function plainColumns(body) {
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const [question = 0] = range(0, width).filter((i) => body.some(({ cells }) => !/^\d*\.?$/.test(cells[i] || '')));
  return inOrder(question, range(question + 1, width), -1, body);
}

/** Whether a comma that was taken for a separator looks like part of a question or an answer. @param {Row} row @param {number} question its column */
function hasStrayComma({ cells, loose, spaced }, question) {
  const end = cells.findIndex(asks);
  const endsLate = end > question && loose.includes(end) && !/[.:!]$/.test(cells[question]);
  if (endsLate && cells.filter(asks).length === 1 && cells.slice(end + 1).filter(Boolean).length >= 2) return true;
  // Some write a space after every separator, but then there is none without.
  return spaced.length < loose.length && spaced.some((i) => i > question && !asks(cells[i - 1]));
}

/** @param {Row} row @param {Columns} columns @param {string} topic @returns {Question | string} the question, or what is wrong with it */
function readRow(row, columns, topic) {
  const { cells, unclosed } = row;
  if (unclosed) return 'a quotation mark is not closed';
  if (hasStrayComma(row, columns.question)) return 'a comma seems to split a question or an answer; put that in quotation marks';
  const [text, given] = [cells[columns.question], cells[columns.right]];
  const listed = columns.others.map((i) => cells[i]);
  const others = listed.filter(Boolean);
  if (!text) return 'the question is missing';
  if (!given) return 'the right answer is missing';
  let right = given;
  if (columns.key) {
    const named = listed[placeOf(given)];
    if (named && named !== given && others.includes(given)) return `“${given}” could be an answer or its place; use the letters A to D`;
    right = named || given;
    if (!others.includes(right)) return `“${given.slice(0, 20)}” is not one of the answers`;
  }
  const answers = columns.key ? others : [right, ...others];
  if (answers.length < 2) return 'there is no wrong answer';
  if (answers.length > 4) return 'there are more than four answers';
  if (new Set(answers).size < answers.length) return 'two answers are the same';
  if (text.length > LONGEST_QUESTION) return `the question is longer than ${LONGEST_QUESTION} characters`;
  if (answers.some((answer) => answer.length > LONGEST_ANSWER)) return `an answer is longer than ${LONGEST_ANSWER} characters`;
  const question = { topic: cells[columns.topic] || topic, text, right, wrong: answers.filter((answer) => answer !== right) };
  // Lettered answers may refer to each other, as in "both A and B".
  return columns.key ? { ...question, fixedOrder: answers } : question;
}

/** @param {string} text @param {string} topic for rows that name none @returns {{questions: Question[], problems: string[]}} */
export function readQuestions(text, topic) {
  if (text.includes('\0')) return { questions: [], problems: ['this is not a CSV file; save it as “CSV UTF-8”'] };
  const rows = readTable(text);
  const wide = rows.find(({ cells }) => cells.slice(MOST_COLUMNS).some(Boolean));
  if (wide) return { questions: [], problems: [`line ${wide.line}: there are more than ${MOST_COLUMNS} columns`] };
  for (const row of rows) row.cells.splice(MOST_COLUMNS);
  const filled = (/** @type {Row} */ row) => row.cells.filter(Boolean).length;
  const header = rows.slice(0, 10).find(isHeader);
  // Titles and notes above the table are passed over.
  const start = header ? rows.indexOf(header) + 1 : rows.findIndex((row) => filled(row) >= 3 || row.unclosed || /[?？]/.test(row.cells.join()));
  const body = start < 0 ? [] : rows.slice(start).filter((row) => !header || row.cells.join() !== header.cells.join());
  const columns = header ? namedColumns(header, body) : plainColumns(body);
  if (!header && body.filter(({ cells }) => !asks(cells[columns.question]) && cells.some(asks)).length * 2 > body.length) {
    return { questions: [], problems: ['the questions are not in the first column; move them there, or add headings such as Question, Right, Wrong'] };
  }
  const width = header ? header.cells.length : Infinity;
  const questions = [];
  const problems = [];
  for (const row of body) {
    const spills = row.cells.slice(width).some(Boolean) && !row.unclosed;
    const result = spills ? 'there are more cells than headings' : readRow(row, columns, topic);
    if (typeof result === 'string') problems.push(`line ${row.line}: ${result}`);
    else questions.push(result);
  }
  if (!body.length) problems.push('no questions found; a row is a question, its right answer, then up to three wrong ones');
  return { questions, problems };
}
