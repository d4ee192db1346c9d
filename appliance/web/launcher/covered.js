// A native game must hide its window when the menu opens. The kiosk has no other way to get past one that does not.

const LOOK_EVERY_MS = 500;
const LOOKS = 10;

/**
 * Stops a game that keeps the menu covered. For the kiosk only: its compositor gives the focus to
 * whichever window is on top, while on a desktop the focus may be anywhere.
 * @param {import('./types.js').Room} room
 */
export function watchCover(room) {
  let focusWorks = false;
  let covered = 0;
  setInterval(() => {
    const { party } = room;
    focusWorks = focusWorks || document.hasFocus();
    if (!party || !party.game || !party.menu || !party.launch || !party.launch.native || document.hasFocus()) {
      covered = 0;
    } else if (focusWorks && ++covered === LOOKS) {
      room.command('fail', { reason: `${party.game.title} kept covering the menu, so it was stopped.` });
    }
  }, LOOK_EVERY_MS);
}
