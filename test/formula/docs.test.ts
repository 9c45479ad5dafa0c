import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { formatValue } from '../../src/formula/format.ts';
import { runFormula } from '../../src/formula/formula.ts';
import { BUILTINS } from '../../src/formula/functions/call.ts';
import { examplesIn } from '../support/docs.ts';
import { gameFrom } from '../support/games.ts';
import { typed } from './office.ts';

const page = readFileSync(new URL('../../docs/formulas.md', import.meta.url), 'utf8');
const examples = [...page.matchAll(/^\| `([^`]+)` \| `([^`]+)` \|/gm)].map(([, formula, result]) => [formula, result]);

it('gives the results that the page states', async () => {
  const source = examplesIn('docs/formulas.md').find(({ title }) => title === 'game.yaml')?.text ?? '';
  const { game, problems } = await gameFrom({ 'game.yaml': source });
  const results = examples.map(([formula]) => [
    formula,
    formatValue(runFormula(typed(formula), game.scope, problems) ?? null),
  ]);
  expect(problems.list).toEqual([]);
  expect(results).toEqual(examples);
});

it('shows every function', () => {
  expect([...BUILTINS.keys()].filter((name) => !examples.some(([formula]) => formula.includes(`${name}(`)))).toEqual(
    [],
  );
});
