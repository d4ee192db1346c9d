import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { Random } from '/joinstick/kit/random.js';
import { Packs } from '../../appliance/games/quick-wits/packs.js';
import { readQuestions } from '../../appliance/games/quick-wits/questions.js';
import { quizRules } from '../../appliance/games/quick-wits/rules.js';
import { Room } from './room.mjs';

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const ours = readQuestions(file('appliance/games/quick-wits/questions.csv'), '');
const brief = ({ questions, problems }) => [...questions.map(({ text, right, wrong }) => [text, right, ...wrong]), ...problems];
const read = (text) => brief(readQuestions(text, 'pack'));

test('our own 150 questions are well formed and all different', () => {
  assert.deepEqual(ours.problems, []);
  assert.equal(new Set(ours.questions.map(({ text }) => text)).size, 150);
  assert.ok(ours.questions.every(({ wrong, topic }) => wrong.length === 3 && topic));
});

test('no question comes twice before all have come', () => {
  const [packs, random] = [new Packs(ours.questions, [], 0), new Random(1)];
  assert.equal(new Set(ours.questions.map(() => packs.deal(packs.names[0], random))).size, 150);
});

test('a pack from a file is played through once a match', () => {
  const asked = Array.from({ length: 7 }, (_, i) => `Question ${i}?`);
  const bytes = Buffer.from(asked.map((text) => `${text},yes,no`).join('\n'));
  const room = new Room(quizRules(new Packs(ours.questions, [{ name: 'q.csv', bytes }], 0)), 1);
  for (let match = 0; match < 2; match++) {
    const seen = new Set();
    room.start();
    room.until(() => !room.match.round || !seen.add(room.match.round.question));
    assert.deepEqual(Array.from(seen, ({ text }) => text).sort(), asked);
    room.wait(4);
  }
});

test('the manual’s samples mean what it says', () => {
  const samples = Array.from(file('docs/bundled-games.md').matchAll(/```csv\n(.*?)```/gs), (found) => read(found[1]));
  assert.deepEqual(samples, [
    [['What is our dog called?', 'Biscuit', 'Rex', 'Luna', 'Socks'], ['Who is older, Mia or Tom?', 'Mia', 'Tom']],
    [['What is half of 3?', '1,5', '1', '2', '6']],
  ]);
});

const CLEAN = [['Half of 3, exactly?', '1,5', '2', '1'], ['Who said "hi"?', 'Zoë', 'Max', 'Al']];
const COMMAS = '"Half of 3, exactly?","1,5",2,1\n"Who said ""hi""?",Zoë,Max,Al\n';
const SEMICOLONS = 'Half of 3, exactly?;1,5;2;1\r\n"Who said ""hi""?";Zoë;Max;Al';
const FORMS = {
  commas: COMMAS,
  semicolons: SEMICOLONS,
  tabs: SEMICOLONS.replaceAll(';', '\t'),
  'old Mac line ends': COMMAS.replaceAll('\n', '\r'),
  'Excel’s separator line': `sep=;\n${SEMICOLONS}`,
  'a title and empty rows': `Year 4, spring;;;\n;;;\n\n${SEMICOLONS}\n;;;\n`,
  'a title that asks something': `How clever are you?;;;\nFrage;Richtig;Falsch;Falsch\n${SEMICOLONS}`,
  'Russian headings': `Вопрос;Правильный ответ;Неверный;Неверный\n${SEMICOLONS}`,
  'row numbers': SEMICOLONS.replace(/^(?=.)/gm, '7;'),
  'an empty first column': SEMICOLONS.replace(/^(?=.)/gm, ';'),
  'a line break in a cell': COMMAS.replace('3, exactly', '3,\nexactly'),
  'spaces and decomposed letters': ' Half of 3, exactly? ; 1,5 ; 2 ; 1\n Who said "hi"?\u00a0; Zoe\u0308; Max; Al',
  'columns in another order': 'Wrong;Notes;Right answer;Question;Wrong\n2;easy;1,5;Half of 3, exactly?;1\nMax;;Zoë;Who said "hi"?;Al',
  'the right answer as a letter': 'Question;A;B;C;Answer\nHalf of 3, exactly?;2;1,5;1;b\nWho said "hi"?;Max;Al;Zoë;C',
  'letters and no headings': 'Half of 3, exactly?;2;1,5;1;B\nWho said "hi"?;Max;Al;Zoë;C',
  'letters under an unknown heading': 'Kysymys;A;B;C;Oikea\nHalf of 3, exactly?;2;1,5;1;B\nWho said "hi"?;Max;Al;Zoë;C',
  'a column of something else': `Question;Right;Wrong;Wrong;Author\n${SEMICOLONS.replace(/$/m, ';Kim')}`,
  'the right answer repeated': 'Question;A;B;C;Correct\nHalf of 3, exactly?;2;1,5;1;1,5\nWho said "hi"?;Max;Al;Zoë;Zoë',
  'the right answer as a number': 'Question;Answer 1;Answer 2;Answer 3;Correct\nHalf of 3, exactly?;2;1,5;1;B\nWho said "hi"?;Max;Al;Zoë;3',
};
for (const [name, text] of Object.entries(FORMS)) test(`a file with ${name}`, () => assert.deepEqual(read(text), CLEAN));

test('mistakes are named by line, and cost only their own row', () => {
  const rows = ['"Two\nlines?",a,b', 'Lonely?,a', ',a,b', 'Same?,a,a', 'Many?,a,b,c,d,e', 'Blank?,,b', `${'x'.repeat(201)},a,b`, '"Open?,a,b', 'Fine?,a,b'];
  assert.deepEqual(read(rows.join('\n')), [
    ['Two lines?', 'a', 'b'],
    ['Fine?', 'a', 'b'],
    'line 3: there is no wrong answer',
    'line 4: the question is missing',
    'line 5: two answers are the same',
    'line 6: there are more than four answers',
    'line 7: the right answer is missing',
    'line 8: the question is longer than 200 characters',
    'line 9: a quotation mark is not closed',
  ]);
});

test('a number that could be an answer or its place is not guessed at', () => {
  assert.deepEqual(read('Question,A,B,C,Correct\n1+1?,2,3,4,2'), ['line 2: “2” could be an answer or its place; use the letters A to D']);
});

test('questions in a later column, with no headings, are not taken for answers', () => {
  assert.match(read('Animals,Which barks?,Dog,Cat')[0], /not in the first column/);
});

test('a workbook with the wrong ending, and an empty file, say so', () => {
  assert.match(read('PK\x03\x04\0\0')[0], /not a CSV file/);
  assert.match(read('')[0], /no questions found/);
});

test('Unicode files need no setting; others say how they were read, and follow the alphabet', () => {
  const first = (packs) => packs.deal('q.csv', new Random(1)).text;
  const open = (bytes) => new Packs(ours.questions, [{ name: 'q.csv', bytes }], 0);
  const text = '\ufeffГде?;a;b';
  for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    assert.deepEqual([first(open(bytes)), open(bytes).notes], ['Где?', []]);
  }
  assert.equal(first(open(Buffer.from('Größe?;a;b', 'latin1'))), 'Größe?');
  const packs = open(Buffer.from('\xc3\xe4\xe5?;a;b', 'latin1'));
  assert.match(packs.notes[0], /q.csv: if “Ãäå\?” looks wrong, change Alphabet/);
  packs.setAlphabet('Cyrillic');
  assert.equal(first(packs), 'Где?');
});

test('a large file of anything gives questions or a reason', () => {
  for (const unit of ['"', ' ', ',', '"a\n', ' "a" x,', 'Q?,a,b\n', '1,']) {
    const { questions, problems } = readQuestions(unit.repeat(50000), 'pack');
    assert.ok(questions.length + problems.length > 0);
  }
});

test('a comma without quotation marks is read rightly, or named', () => {
  const doubt = 'line 2: a comma seems to split a question or an answer; put that in quotation marks';
  for (const [row, expected] of [
    ['Who is taller, Al or Bo?,Al,Bo', ['Who is taller, Al or Bo?', 'Al', 'Bo']],
    ['Red, green, or blue?,Red,Green,Blue,None', ['Red, green, or blue?', 'Red', 'Green', 'Blue', 'None']],
    ['Who barks?, Dog, Cat', ['Who barks?', 'Dog', 'Cat']],
    ['Who barks?, Dog,Cat', ['Who barks?', 'Dog', 'Cat']],
    ['Translate “Wo”,Where?,Who?,Why?', ['Translate “Wo”', 'Where?', 'Who?', 'Why?']],
    ['Who is taller, Al or Bo?, Al, Bo', doubt],
    ['Is 1,000 even?,Yes,No', doubt],
    ['In 1969, he walked on the moon,Armstrong,Gagarin', doubt],
    ['The capital?,Washington, DC,New York', doubt],
  ]) {
    assert.deepEqual(read(`Question,Right,Wrong 1,Wrong 2,Wrong 3\n${row}`), [expected], row);
  }
  assert.deepEqual(read('Who is taller, Al or Bo?,Al,Bo'), [['Who is taller, Al or Bo?', 'Al', 'Bo']]);
});
