/** One player's pad. In a gamepad's map, a control with no keys is the standard gamepad's own. */
interface KeyMap {
  keys: Record<string, string[]>;
  labels: Record<string, string>;
  /** In a keyboard's map, it moves the pointer. */
  second_stick: boolean;
}

interface GameControls {
  kind: 'keyboard' | 'gamepad' | 'joinstick';
  maps: KeyMap[];
  /** The keys are unknown, so a player who is alone has the others' keys too. */
  either_stick: boolean;
  launch_button: string | null;
  key_target: string | null;
  click_target: string | null;
}

/** What the files in early/ share, one for each of the game's pages. The modules find it as `window.joinstickShim`. */
interface Shim {
  /** Null where the page was not opened by the launcher; the shim then does nothing. */
  tag: string | null;
  window: Window & typeof globalThis;
  /** The shim of the game's outermost page. */
  root: Shim;
  /** On the root: its own and those of the pages framed in it. */
  pages: Set<Shim>;
  paused: boolean;
  onPause: ((paused: boolean) => void)[];
  /** On the root: the launcher has changed the controls, or the game has opened a room itself. */
  onControls: () => void;
  /** On the root: a message to the launcher. */
  tell(message: object): void;
  hostsItself: boolean;
  sockets: WeakSet<EventTarget>;
  keyListeners: Set<EventTarget>;
  gamepads: (Gamepad | null)[];
  /** Tells this page that a gamepad has come or gone. */
  announce(pad: Gamepad): void;
  /** The browser's own, which go on while the game is paused. */
  real: Pick<Window, 'setTimeout' | 'clearTimeout' | 'requestAnimationFrame'> & { now(): number };
}

declare const shim: Shim;

interface Window {
  joinstickShim: Shim;
}
