/** Types for host.js, the game's side of Joinstick. Slots count from 1. */

export interface Button {
  /** 1-16 of `A-Z a-z 0-9 _ -`; the key in `buttons` and `pressed`. */
  id: string;
  /** At most 8 characters. Defaults to the id. */
  label?: string;
  /** Hex, such as `#e5484d`. */
  color?: string;
  size?: 'large' | 'wide';
  /** Length of the tap feedback, 0-100 ms. */
  haptic?: number;
  /** A small pill in the top bar, away from the thumbs. */
  system?: boolean;
}

export interface Layout {
  stick?: 'dpad' | 'analog' | 'dual' | 'touchpad' | 'none';
  orientation?: 'landscape' | 'portrait' | 'any';
  arrangement?: 'grid' | 'diamond' | 'arc';
  haptics?: boolean;
  /** At most 16. */
  buttons?: Button[];
  /** A text field; each finished entry is a `text` event. `max` is at most 200. */
  text?: { label?: string; max?: number };
  /** The game's own phone page, relative to its entry page. */
  page?: string;
  /** Offers the party's leader a touchpad and a keyboard as well. */
  tools?: boolean;
}

export interface Input {
  /** -1 (left) to 1. */
  x: number;
  /** -1 (up) to 1. */
  y: number;
  /** Second stick and triggers: present with `stick: 'dual'`, or once the pad has sent one. */
  rx?: number;
  ry?: number;
  lt?: number;
  rt?: number;
  /** What is held now. */
  buttons: Record<string, boolean>;
  /** What went down since the previous `input()` of this slot. */
  pressed: Record<string, boolean>;
}

export interface PadPatch {
  title?: string;
  color?: string;
  highlight?: string[];
  disabled?: string[];
  /** One buzz, 0-2000 ms. Android only. */
  vibrate?: number;
}

export interface Player {
  id: string;
  name: string;
  color: string;
  skin: string;
  /** URL of a 48×48 SVG. Null outside a party. */
  face: string | null;
}

/** Numbers are whole. */
export type OptionValue = boolean | number | string;

export interface GameOption {
  key: string;
  label: string;
  kind: 'toggle' | 'number' | 'choice';
  value: OptionValue;
  min?: number;
  max?: number;
  choices?: string[];
  description?: string;
  /** Each player sets their own; `values` holds them by player id. */
  scope?: 'player';
  values?: Record<string, OptionValue>;
}

export interface Seat {
  seat: number;
  player: Player;
  here: boolean;
  slot: number | null;
  /** Place in the queue for the running game. */
  queue: number | null;
  /** By the running game. A slot that comes free passes this player by. */
  kicked: boolean;
}

export interface Party {
  code: string;
  /** The leader's seat. */
  leader: number | null;
  locked: boolean;
  menu: { by: number | null } | null;
  game: { id: string; title: string; kind: string; running: boolean; slots: number } | null;
  seats: Seat[];
  options: GameOption[];
  /** Another screen is asking for this party. */
  takeover: boolean;
  notice: string | null;
  /** Only the party's screen gets this. */
  launch?: { tag: string; port: number | null; path: string; native: boolean; remaps: number } | null;
}

export type Status = 'connecting' | 'connected' | 'reconnecting' | 'closed';

export interface RoomEvents {
  join: { slot: number; name: string; rejoin: boolean };
  leave: { slot: number; reason: 'left' | 'disconnected' | 'timeout' | 'kicked' };
  message: { slot: number; data: any };
  status: Status;
  error: { code: string; message: string };
  player: { slot: number; player: Player };
  /** Movement in the phone's CSS pixels, and whether its button is down. */
  pointer: { slot: number; dx: number; dy: number; down: boolean };
  text: { slot: number; text: string };
  /** One `KeyboardEvent.key` from the leader's keyboard. */
  key: { slot: number; key: string };
  option: { key: string; value: OptionValue; player: string };
  party: Party;
  /** For adapters that turn input into other events. Games poll `input()`. `held`: no button in it is a new press. */
  input: Required<Omit<Input, 'pressed'>> & { slot: number; held: boolean };
}

export interface Room {
  readonly code: string;
  readonly slots: number;
  readonly status: Status;
  /** The layout for all slots. */
  readonly layout: Layout;
  /** Null outside a party. */
  readonly party: Party | null;
  /** Call once per frame per slot: it clears `pressed`. */
  input(slot: number): Input;
  connected(slot: number): boolean;
  /** Who holds the slot, or null. */
  player(slot: number): Player | null;
  /** URL of an SVG QR code for one slot or, with none, for everybody. */
  qr(slot?: number): string;
  joinUrl(slot?: number): string;
  pad(slot: number, patch: PadPatch): void;
  /** Changes one slot's layout or, with none, every slot's. */
  setLayout(layout: Layout, slot?: number | null): void;
  /** Settings to show on the phones of a party; at most 32. */
  setOptions(options: GameOption[]): void;
  /** A party command, such as `menu`. */
  command(action: string, fields?: Record<string, unknown>): void;
  kick(slot: number): void;
  send(slot: number, data: unknown): void;
  broadcast(data: unknown): void;
  /** Returns a function that unsubscribes. */
  on<E extends keyof RoomEvents>(event: E, listener: (value: RoomEvents[E]) => void): () => void;
  /** Leaves and forgets the room. */
  close(): void;
}

export interface HostOptions {
  /** 1-16; 2 by default. */
  slots?: number;
  layout?: Layout;
  /** The server's URL; by default the origin that host.js came from. */
  server?: string;
  /** A screen's key or a launch's tag. Games need none. */
  tag?: string;
}

/** Rejects with an Error whose `code` is `bad-message`, `server-full`, `version` or `unreachable`. */
export function host(options?: HostOptions): Promise<Room>;
