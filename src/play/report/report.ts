// What a playtest finds. It is plain data: `playtest --json` prints it as it is.
import type { BotName } from '../../game/schema/play-schema.ts';
import type { LogLine } from '../table/table.ts';

/** A share from 0 to 1, with its 95% interval. */
export interface Wins {
  readonly wins: number;
  readonly low: number;
  readonly high: number;
}

export interface Spread {
  readonly min: number;
  readonly p10: number;
  readonly median: number;
  readonly p90: number;
  readonly max: number;
  readonly mean: number;
  /** In order of value. Values are rounded to two decimals. */
  readonly counts: readonly { readonly value: number; readonly games: number }[];
}

export interface SeatReport extends Wins {
  readonly seat: number;
  readonly bot: BotName;
  /** At the end of finished games, where the game has a score. */
  readonly score?: Spread;
}

export interface CardReport {
  /** `COMPONENT/ID`. */
  readonly id: string;
  readonly name: string;
  /** The mean number of plays in a game. */
  readonly played: number;
  /** The share of games in which it was played. */
  readonly games: number;
  /** How players fared in the finished games in which they played it, and in those in which they did not. */
  readonly withIt?: Wins;
  readonly withoutIt?: Wins;
}

export interface ActionReport {
  readonly name: string;
  readonly kind: 'action' | 'reaction';
  /** The mean number of times in a game. */
  readonly taken: number;
}

export interface SupplyReport {
  readonly id: string;
  readonly name: string;
  /** A zone that setup stocks, pieces asked for from the box, or the tokens of counters. */
  readonly kind: 'zone' | 'box' | 'tokens';
  /** The share of games in which it ran out, and the seed of the first. */
  readonly ranOut: number;
  readonly seed?: number;
  /** Of tokens: what the printed ones add up to, and the most that any game had in use. */
  readonly printed?: number;
  readonly needed?: number;
}

export interface PieceOnTable {
  /** `COMPONENT/ID`. */
  readonly id: string;
  readonly name: string;
  /** Quarter turns clockwise. */
  readonly facing: number;
  /** Those that are not at their start, as text. */
  readonly counters: Readonly<Record<string, string>>;
}

export interface SpaceOnTable {
  readonly name: string;
  /** From 1, at the bottom left. */
  readonly column: number;
  readonly row: number;
  readonly pieces: readonly PieceOnTable[];
  /** The players' markers that stand here, as `COMPONENT/ID`. */
  readonly markers: readonly string[];
  readonly counters: Readonly<Record<string, string>>;
}

export interface ZoneOnTable {
  readonly key: string;
  /** Of its owner, from 1. */
  readonly seat?: number;
  readonly seen: 'everyone' | 'owner' | 'nobody';
  /** Top first. Empty where it has spaces. */
  readonly pieces: readonly PieceOnTable[];
  readonly layout?: {
    readonly columns: number;
    readonly rows: number;
    readonly isGrid: boolean;
    /** The key of the component whose grid it is. */
    readonly board?: string;
    readonly spaces: readonly SpaceOnTable[];
  };
}

/** Where everything is. */
export interface TableView {
  readonly zones: readonly ZoneOnTable[];
  readonly counters: Readonly<Record<string, string>>;
  readonly players: readonly { readonly seat: number; readonly counters: Readonly<Record<string, string>> }[];
}

/** One game, which `--seed SEED --games 1` plays again. */
export interface GameRecord {
  readonly seed: number;
  readonly outcome: 'finished' | 'stuck' | 'unfinished';
  readonly turns: number;
  /** Seats, from 1. */
  readonly winners: readonly number[];
  readonly stuckSeat?: number;
  readonly log: readonly LogLine[];
  /** As the game ended. */
  readonly table: TableView;
}

/** The figures of one run. */
export interface Findings {
  readonly games: number;
  readonly finished: number;
  readonly stuck: number;
  readonly unfinished: number;
  /** Finished games that nobody won. */
  readonly draws: number;
  /** Of finished games, or of all where none finished. */
  readonly turns: Spread;
  readonly rounds: Spread;
  /** `wins` is a share of finished games. A shared win is split, unless everyone shares it. */
  readonly seats: readonly SeatReport[];
  readonly cards: readonly CardReport[];
  readonly actions: readonly ActionReport[];
  readonly supplies: readonly SupplyReport[];
  readonly measures: readonly (Spread & { readonly name: string })[];
}

export interface ExpectationReport {
  readonly rule: string;
  readonly message?: string;
  readonly result: 'met' | 'failed' | 'skipped';
}

export interface PlaytestReport extends Findings {
  readonly game: string;
  readonly players: number;
  readonly seed: number;
  /** One name, or one for each seat with commas between. */
  readonly bots: string;
  readonly turnLimit: number;
  /** The custom deck's name. */
  readonly deck?: string;
  /** What `set` changed. */
  readonly changed?: Readonly<Record<string, string>>;
  /** With `set` or `deck`: the same seeds, played without the change. */
  readonly before?: Findings;
  readonly expectations: readonly ExpectationReport[];
  /** The rules that were not played, in words. */
  readonly leftOut: readonly string[];
  /** What bots cannot judge, in words. */
  readonly caveat: string;
  /** The shortest stuck game, and the first unfinished one. With `log`, the run's first game comes before them. */
  readonly records: readonly GameRecord[];
}

export const CAVEAT =
  'Bots do not bluff, bargain, learn or enjoy themselves. These figures say what the rules allow, and not whether the game is fun, clear or fair among skilled people.';
