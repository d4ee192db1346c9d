// Hosts the room for a game that knows only keyboards or gamepads.

import { host } from '../sdk/host.js';
import { fitToScreen } from './fit.js';
import { keyboard } from './keyboard.js';
import { layoutOf } from './layout.js';
import { pointer } from './pointer.js';
import { Seat } from './seat.js';
import { selected } from './targets.js';

const shim = window.joinstickShim;
const tag = shim.tag || '';
const RETRY_MS = 1000;
const LOOK_AGAIN_MS = 250;

/** @type {import('../sdk/host.js').Room | null} */
let room = null;
/** @type {Seat[]} */
let seats = [];
let eitherStick = false;
/** @type {Promise<void> | null} */
let fitting = null;
let changing = Promise.resolve();

function releaseAll() {
  for (const seat of seats) seat.release();
  keyboard.releaseAll();
  pointer.releaseAll();
}

function seatPlayers() {
  const here = seats.filter((seat) => seat.room.connected(seat.slot));
  for (const seat of seats) {
    seat.plug(here.includes(seat));
    seat.borrow(eitherStick && here.length === 1 ? seats.filter((other) => other !== seat) : []);
  }
}

/** @param {GameControls} controls */
async function open(controls) {
  const opened = await host({ slots: controls.maps.length, layout: layoutOf(controls.kind, controls.maps[0]), tag });
  opened.on('join', seatPlayers);
  opened.on('leave', seatPlayers);
  opened.on('input', (input) => seats[input.slot - 1] && seats[input.slot - 1].update(input));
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

  eitherStick = controls.either_stick;
  keyboard.selector = controls.key_target;
  pointer.selector = controls.click_target;
  const isFirst = !room;
  const current = room || (room = await open(controls));
  seats = controls.maps.map((map, index) => new Seat(current, index + 1, map, controls.kind === 'gamepad'));
  for (const seat of seats) seat.showLayout();
  seatPlayers();
  if (isFirst) showGame(controls.launch_button);
}

/** @param {string | null} launchButton what the engine's page wants clicked before it loads the game */
async function showGame(launchButton) {
  if (document.readyState !== 'complete') await new Promise((resolve) => addEventListener('load', resolve));
  if (!fitting) fitting = fitToScreen();
  while (launchButton) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
    const button = selected(document, launchButton);
    if (button) return /** @type {HTMLElement} */ (button).click();
  }
}

shim.onControls = () => {
  changing = changing.then(apply).catch((error) => {
    console.warn('joinstick: cannot host this game yet:', error);
    shim.real.setTimeout(shim.onControls, RETRY_MS);
  });
};
shim.onPause.push((paused) => paused && releaseAll());
shim.onControls();
