import type { Problems } from '../diagnostics/problems.ts';
import type { Formula } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import type { Budget } from './budget.ts';
import type { RowTypes } from './fields/types.ts';
import type { Field, Game } from './game.ts';
import type { Workings } from './lazy.ts';
import type { RowSet } from './references.ts';

/** What reading a row needs from the game around it, which may itself still be being read. */
export interface Context extends Pick<Game, 'files' | 'isLoneFile' | 'icons'>, Workings {
  readonly problems: Problems;
  readonly scope: Scope;
  /** The game has rules that run, so a row's `play` is its effect, unless that is a declared field. */
  readonly isPlayable?: boolean;
  readonly values: Budget;
  readonly rowTypes: RowTypes;
  rowsOf(key: string): RowSet;
  /** Each field's formula, compiled once for all rows; `undefined` if it is faulty. */
  readonly formulas: Map<Field, Formula | undefined>;
}
