// Hosts the room for a game that knows only keyboards or gamepads.

import { host } from '/joinstick/host.js';
import { keyboard } from './keyboard.js';
import { layoutOf } from './layout.js';
import { pointer } from './pointer.js';
import { Seat } from './seat.js';
import { largestCanvas } from './targets.js';

const shim = window.joinstickShim;
const tag = shim.tag || '';
const RETRY_MS = 1000;

/** @type {import('../sdk/host.js').Room | null} */
let room = null;
/** @type {Seat[]} */
let seats = [];
let changing = Promise.resolve();

function releaseAll() {
  for (const seat of seats) seat.release();
  keyboard.releaseAll();
  pointer.releaseAll();
}

/** @param {GameControls} controls */
async function open(controls) {
  const opened = await host({ slots: controls.maps.length, layout: layoutOf(controls.kind, controls.maps[0]), tag });
  /** @template {{ slot: number }} T @param {(seat: Seat, event: T) => void} act @returns {(event: T) => void} */
  const forSeat = (act) => (event) => seats[event.slot - 1] && act(seats[event.slot - 1], event);
  opened.on('join', forSeat((seat) => seat.plug(true)));
  opened.on('leave', forSeat((seat) => seat.plug(false)));
  opened.on('input', forSeat((seat, input) => seat.update(input)));
  opened.on('key', ({ key }) => keyboard.type([key]));
  opened.on('text', ({ text }) => keyboard.type([...text, 'Enter']));
  opened.on('pointer', ({ slot, dx, dy, down }) => {
    pointer.steer(dx, dy);
    pointer.set(`${slot}`, down);
  });
  return opened;
}

async function apply() {
  const response = await fetch(`${location.origin}/joinstick/controls?tag=${encodeURIComponent(tag)}`);
  if (!response.ok) return; // the launch is over
  /** @type {GameControls} */
  const controls = await response.json();
  const wanted = controls.kind !== 'joinstick' && !shim.hostsItself;
  for (const seat of seats) seat.plug(false);
  seats = [];
  if (room && (!wanted || room.slots !== controls.maps.length)) {
    room.close();
    room = null;
  }
  if (!wanted) return;

  keyboard.selector = controls.key_target;
  pointer.selector = controls.click_target;
  const current = room || (room = await open(controls));
  seats = controls.maps.map((map, index) => new Seat(current, index + 1, map, controls.kind === 'gamepad'));
  for (const seat of seats) {
    current.setLayout(layoutOf(controls.kind, seat.map), seat.slot);
    seat.plug(current.connected(seat.slot));
  }
  // A page made for a desk may have its game below the fold.
  const canvas = largestCanvas();
  if (canvas) canvas.scrollIntoView({ block: 'nearest' });
}

shim.onControls = () => {
  changing = changing.then(apply).catch((error) => {
    console.warn('joinstick: cannot host this game yet:', error);
    shim.real.setTimeout(shim.onControls, RETRY_MS);
  });
};
shim.onPause.push((paused) => paused && releaseAll());
shim.onControls();
