// Answers the Balance view's question about a hand, with the formulas that checks and rulebooks use.
import { Problems } from '../../diagnostics/problems.ts';
import { meanOf } from '../../formula/dice.ts';
import { formatValue } from '../../formula/format.ts';
import { compileFormula, evaluate } from '../../formula/formula.ts';
import { ratio } from '../../formula/numbers.ts';
import { isDice } from '../../formula/value.ts';
import type { Odds } from '../api.ts';
import type { Edited } from './changes.ts';

export function oddsOf({ game }: Edited, text: string): Odds {
  const problems = new Problems();
  const source = { value: text, span: { file: '', line: 1, column: 1 } };
  const formula = game && compileFormula(source, game.scope, problems);
  const value = game && formula && evaluate(formula, game.scope, problems);
  if (!formula || value === undefined) return { problems: problems.list };
  if (!isDice(value) || value.hand) return { problems: [], text: formatValue(value) };
  const total = [...value.ways.values()].reduce((sum, ways) => sum + ways, 0n);
  const results = [...value.ways].map(([result, ways]) => ({ result, chance: ratio(ways, total) }));
  const isNumeric = results.every(({ result }) => typeof result === 'number');
  return { problems: [], results, mean: isNumeric ? meanOf(value, formula.term.node) : undefined };
}
