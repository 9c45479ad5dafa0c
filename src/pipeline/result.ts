import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { inReadingOrder, withRepeatsFolded } from '../diagnostics/group.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { excerptAt } from '../source/excerpt.ts';
import type { Files } from '../source/files.ts';
import type { BackMode } from '../units/print-settings.ts';
import type { GameChange } from './diff/change.ts';

/** What every function of the library returns. Faults in content or options are diagnostics; only bugs throw. */
export interface Result {
  /** No diagnostic is an error. */
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/** Sorts and groups what a run found, and adds each source line from `files`. */
export function resultOf(problems: Problems, files?: Files): Result {
  const diagnostics = withRepeatsFolded(inReadingOrder(problems.list)).map((diagnostic) => {
    const { file, sheet, line, column, length } = diagnostic;
    if (!files || file === undefined || line === undefined || column === undefined) return diagnostic;
    return { ...diagnostic, excerpt: diagnostic.excerpt ?? excerptAt(files, { file, sheet, line, column, length }) };
  });
  return { ok: !problems.hasErrors, diagnostics };
}

/** Part of the result of a function that writes files. */
export interface Written {
  /** The paths written. Empty after an error. */
  readonly files: readonly string[];
}

/** How one of `discards` ends where a piece differs in no more than `@number` or `@total`. Those come last. */
export const RENUMBERED = 'only its numbering has changed';

/** What a build made. */
export interface KitSummary extends Written {
  /** How many pieces are on the sheets, counting copies. A die is one. */
  readonly pieces: number;
  /** The pages of sheets.pdf. 0 where there was nothing to print. */
  readonly pages: number;
  /** What the sheets were laid out for, such as `Letter` and `fold`. Absent where there are none. */
  readonly paper?: string;
  readonly backs?: BackMode;
  /** Where the game declares a `first_game`: its pages of sheets.pdf, for each number of players. */
  readonly firstGames?: readonly {
    readonly players?: number;
    readonly pages: readonly number[];
    readonly sheets: number;
  }[];
  /** After `changedSince`: the pieces printed earlier that are now out of date, in words. */
  readonly discards: readonly string[];
  /** After `changedSince`: as `diff` gives them. */
  readonly changes?: readonly GameChange[];
  readonly renumbered?: readonly string[];
  /** After `changedSince`: the keys of the rulebooks that were out of date, and are written anew. */
  readonly staleBooks?: readonly string[];
  /** In a draft: the pieces that carry a fault, as `COMPONENT/ID`. */
  readonly marked?: readonly string[];
}
