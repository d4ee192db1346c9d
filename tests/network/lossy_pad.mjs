// A pad on the real client.js. It leans its stick by its own number and taps A, with each tap's
// number on the other axis. It plays from the first line on stdin to the second, and logs JSON lines.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

import { join } from '../../appliance/web/sdk/client.js';

const [room, number] = process.argv.slice(2);
const log = (entry) => console.log(JSON.stringify({ at: Date.now() / 1000, ...entry }));
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

const pad = await join({ room, server: 'http://10.77.0.1' });
log({ slot: pad.slot });
pad.on('layout', () => log({ slot: pad.slot }));
pad.on('status', (status) => log({ status }));

await lines.next();
let playing = true;
lines.next().then(() => (playing = false));
const y = Number(number) / 100;
for (let tap = 1; playing; tap++) {
  log({ tap });
  pad.setInput({ x: tap / 1000, y, buttons: { a: true } });
  await sleep(40 + ((tap * 37) % 80));
  pad.setInput({ y });
  await sleep(100 + ((tap * 53) % 150));
}
pad.setInput({});
pad.on('latency', () => pad.send('finished'));
