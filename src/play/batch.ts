import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { attempt } from '../formula/fault.ts';
import type { BotName } from '../game/schema/play-schema.ts';
import { BOT_OF, playMatch, seedOf } from './match.ts';
import { emptyTally, type Tally, tallyGame } from './report/tally.ts';
import type { Rules } from './rules.ts';

/** Some of the games of a run. */
export interface Batch {
  readonly bots: readonly BotName[];
  readonly seed: number;
  readonly from: number;
  readonly count: number;
}

export interface PlayedBatch {
  readonly tally: Tally;
  /** The game that met a fault in the rules. None after it was played. */
  readonly fault?: { readonly index: number; readonly diagnostics: readonly Diagnostic[] };
}

export function playBatch(rules: Rules, { bots, seed, from, count }: Batch): PlayedBatch {
  const [tally, problems] = [emptyTally(rules), new Problems()];
  const seats = bots.map((name) => BOT_OF[name]);
  let index = from;
  const isSound = attempt(() => {
    for (; index < from + count; index++) {
      playMatch(rules, seats, seedOf(seed, index));
      tallyGame(tally, rules, index);
    }
    return true;
  }, problems);
  if (isSound) return { tally };
  const note = `it happened in turn ${rules.table.number(rules.clock.turn)} of the game with seed ${seedOf(seed, index)}`;
  return {
    tally,
    fault: { index, diagnostics: problems.list.map((found) => ({ ...found, notes: [...(found.notes ?? []), note] })) },
  };
}
