import type { GameOption } from '../../web/sdk/host.js';
import type { Match } from './match.js';

export interface Input {
  x: number;
  y: number;
  buttons: Record<string, boolean>;
  pressed: Record<string, boolean>;
}

/** Somebody holding a pad right now. */
export interface Person {
  id: string;
  slot: number;
  /** In the party, where it lasts all evening; outside one, the slot. */
  seat: number;
  name: string;
  color: string;
  face: string | null;
  input: Input;
}

export interface Player extends Person {
  bot: boolean;
  /** Which of the 16 emblems is theirs. */
  mark: number;
  /** 0 or 1 in a team match, else null. */
  team: number | null;
  ready: boolean;
  /** Their pad is gone, and they are kept in the round for a while in case it returns. */
  away: boolean;
  awayFor: number;
  /** Scored in this round. */
  points: number;
  /** Scored in earlier rounds. */
  total: number;
}

/** Something that the rules want seen, heard or felt. */
export interface Happening {
  type: string;
  player?: Player;
  other?: Player;
  x?: number;
  y?: number;
  amount?: number;
}

/** One round's rules. They touch neither the page nor the clock. */
export interface Round {
  over: boolean;
  /** Seconds to show on the clock. */
  timeLeft: number;
  add(player: Player): void;
  remove(player: Player): void;
  step(dt: number): void;
}

export interface Rules<R extends Round = Round> {
  rounds: number;
  /** Overrides `rounds` for some modes. */
  roundsFor?(mode: string): number | undefined;
  /** The fewest people that it takes. */
  min: number;
  /** Bots make up this number. Games with bots are also playable in the lobby, as a warm-up. */
  fillTo?: number;
  /** What the pads' mode button steps through. */
  modes?: string[];
  /** The mode that splits the players into two teams. */
  teamMode?: string;
  begin(match: Match<R>): R;
}

export interface View<R extends Round = Round> {
  draw(round: R, dt: number): void;
  /** `round` is null in a lobby that has no warm-up. */
  react(happening: Happening, round: R | null): void;
  /** Called in every frame, with or without a round. */
  update?(): void;
  /** Whether that slot's pad can play this game; by default all can. */
  admits?(slot: number): boolean;
  /** Settings of the game's own, for the leader's phone. */
  options?(): GameOption[];
  setOption?(key: string, value: unknown): void;
}
