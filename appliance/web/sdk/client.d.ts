/** Types for client.js, the controller's side of Joinstick. */

import type { Layout, PadPatch, Party, Player, Status } from './host.js';

export type { Layout, PadPatch, Party, Player, Status };

/** The whole state: what is left out is at rest. */
export interface PadInput {
  x?: number;
  /** -1 is up. */
  y?: number;
  rx?: number;
  ry?: number;
  /** 0 to 1. */
  lt?: number;
  rt?: number;
  /** At most 16. */
  buttons?: Record<string, boolean>;
}

export type PadState = Omit<PadPatch, 'vibrate'>;

export interface Art {
  /** At most 15 of `#rrggbb`. */
  palette: string[];
  /** 48×48 hex digits, row by row: 0 is clear, n is `palette[n - 1]`. */
  pixels: string;
}

export interface Prefs {
  leftHanded: boolean;
  /** 0.7 to 1.3. */
  size: number;
  keepAwake: boolean;
}

export interface Profile {
  player: Player;
  art: Art;
  prefs: Prefs;
}

export interface ProfilePatch {
  name?: string;
  color?: string;
  skin?: string;
  art?: Art;
  prefs?: Partial<Prefs>;
  /** Generates a new face. */
  shuffle?: true;
}

export interface PadError extends Error {
  code: string;
  /** With `slot-taken`: the free slots. */
  free?: number[];
  /** With `slot-taken` from a party. */
  reason?: 'full' | 'locked';
}

export interface PadEvents {
  message: (data: any) => void;
  pad: (state: PadState, patch: PadPatch) => void;
  /** The pad was seated afresh: `slot`, `layout`, `view` and `page` may all have changed. */
  layout: (layout: Layout) => void;
  /** When the error ends the pad, `status` turns to `closed` right after. */
  error: (error: PadError) => void;
  status: (status: Status) => void;
  /** A round trip was measured, in ms. */
  latency: (ms: number) => void;
  party: (party: Party) => void;
  profile: (profile: Profile) => void;
}

export interface Pad {
  readonly room: string;
  readonly slot: number;
  readonly layout: Layout;
  readonly state: PadState;
  readonly status: Status;
  readonly transport: 'websocket' | 'http' | 'frame';
  /** Where this pad's input goes. Null outside a party, as are `party` and `profile`. */
  readonly view: 'shelf' | 'menu' | 'game' | 'waiting' | null;
  /** The game's own phone page, if it has one. A null port means this origin. */
  readonly page: { port: number | null; path: string } | null;
  readonly party: Party | null;
  readonly profile: Profile | null;
  /** Sent at once, and again after a reconnect. All else is dropped during an outage. */
  setInput(input: PadInput): void;
  send(data: unknown): void;
  pointer(dx: number, dy: number, down: boolean): void;
  /** A finished entry of at most 200 characters. */
  text(text: string): void;
  /** One `KeyboardEvent.key`. */
  key(key: string): void;
  /** Both edges of the party's Back button. */
  back(down: boolean): void;
  command(action: string, fields?: Record<string, unknown>): void;
  editProfile(patch: ProfilePatch): void;
  /** Returns a function that unsubscribes. */
  on<E extends keyof PadEvents>(event: E, listener: PadEvents[E]): () => void;
  /** With `keepSeat` the game sees `disconnected` and not `left`, and a party holds the seat. */
  leave(options?: { keepSeat?: boolean }): void;
}

export interface JoinOptions {
  /** Needed everywhere but in a game's phone page. */
  room?: string;
  /** By default the slot that this browser had, else the first free one. */
  slot?: number | null;
  name?: string;
  /** The server's URL; by default the origin that client.js came from. */
  server?: string;
  /** An unused socket to `/joinstick/ws`, opened while the page's scripts were loading. */
  socket?: WebSocket;
  /** Where tokens are kept; `localStorage` by default. */
  storage?: { getItem(key: string): string | null; setItem(key: string, value: string): void };
}

/**
 * Rejects with a PadError whose `code` is `room-not-found`, `slot-taken`, `bad-slot`,
 * `bad-message`, `rate-limited`, `version` or `unreachable`.
 */
export function join(options?: JoinOptions): Promise<Pad>;
