export type { Party, Room, Seat } from '../sdk/host.js';

/** What a pad, a keyboard or a remote can ask of the view in front. */
export type Action = 'up' | 'down' | 'left' | 'right' | 'ok' | 'back';

/** One entry of `GET /api/games`. */
export interface Game {
  id: string;
  title: string;
  kind: 'joinstick' | 'gamepad' | 'keyboard' | 'gamenight';
  players: { min: number; max: number };
  cover: string;
  problem: string | null;
  /** What its owner should know: one thing, or each mistake in its manifest. */
  notes: string[];
  needsLocal: boolean;
}

/** `GET /api/box`. */
export interface Box {
  address: string;
  wifi: { name: string; password: string } | null;
  notices: { id: string; text: string }[];
  parties: { code: string; players: number; game: string | null; hasScreen: boolean }[];
}

/** This screen's hold on a party, from `POST /api/screen`. */
export interface Claim {
  key: string;
  code: string;
  local: boolean;
}
