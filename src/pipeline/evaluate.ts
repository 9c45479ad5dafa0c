import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { formatValue } from '../formula/format.ts';
import { runFormula } from '../formula/formula.ts';
import { type GameOptions, withGame } from './open.ts';
import type { Result } from './result.ts';

export interface EvaluateResult extends Result {
  /** The value as a rulebook would print it. Absent after an error. */
  readonly text?: string;
}

/** Stands for the file in diagnostics about the formula itself. */
const FORMULA_FILE = '(formula)';

export async function evaluate(
  path: string | undefined,
  formula: string,
  options: GameOptions,
): Promise<EvaluateResult> {
  const result = await withGame(path, options, (game, problems) => {
    const source = { value: formula, span: { file: FORMULA_FILE, line: 1, column: 1 } };
    const value = runFormula(source, game.scope, problems);
    return value === undefined || problems.hasErrors ? undefined : { text: formatValue(value) };
  });
  const withExcerpt = (diagnostic: Diagnostic): Diagnostic => {
    const { file, line = 1, column = 1, length = 1 } = diagnostic;
    if (file !== FORMULA_FILE) return diagnostic;
    return { ...diagnostic, excerpt: { text: formula.split('\n')[line - 1] ?? '', start: column - 1, length } };
  };
  // The game's standing warnings and notes belong to `check`, and would bury the answer.
  const isRelevant = ({ severity, file }: Diagnostic): boolean => severity === 'error' || file === FORMULA_FILE;
  return { ...result, diagnostics: result.diagnostics.filter(isRelevant).map(withExcerpt) };
}
