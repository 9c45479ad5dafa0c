// Rows that join a game after it has loaded: a deck's home-made cards, and a row that is being typed in the studio.
import type { Problems } from '../../diagnostics/problems.ts';
import { compileFormula, type Formula, rowTypeScope, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { BOOLEAN, listOf, type RecordValue, type Type } from '../../formula/value.ts';
import { Budget } from '../budget.ts';
import { runCheck } from '../checks.ts';
import { collectionsOf, isRow } from '../collections.ts';
import type { Context } from '../context.ts';
import type { Component, Game, Row } from '../game.ts';

/** What building more rows needs, from a game that is already loaded. */
export function contextOf(game: Game, problems: Problems): Context {
  const { files, icons, isLoneFile, scope } = game;
  const collections = new Map(collectionsOf(game).map((collection) => [collection.key, collection]));
  return {
    files,
    icons,
    isLoneFile,
    isPlayable: game.play.length > 0,
    scope,
    problems,
    open: [],
    values: new Budget('cells', problems),
    formulas: new Map(),
    rowTypes: (key) => collections.get(key)?.rowType,
    rowsOf: (key) => collections.get(key) ?? { key, rows: [], incomplete: true },
  };
}

/** A compiled formula remembers the game's own rows, so each check is compiled anew, with these in their place. */
export function runEachChecks(
  game: Game,
  { key, rowType, rows }: Component,
  isChecked: (row: Row) => boolean,
  problems: Problems,
): void {
  const scope = withNames(new Map([[key, { type: listOf(rowType), value: rows }]]), game.scope);
  const options = { budget: new Budget('cells', problems), only: (row: RecordValue) => isRow(row) && isChecked(row) };
  const again = ({ text, span }: Formula, within: Scope, expected?: Type): Formula | undefined =>
    compileFormula({ value: text, span }, within, problems, expected);
  for (const check of game.checks) {
    const type = check.each?.type;
    if (!check.each || type?.kind !== 'list' || type.of.kind !== 'record' || type.of.collection !== key) continue;
    const [each, rule] = [again(check.each, scope), again(check.rule, rowTypeScope(rowType, scope), BOOLEAN)];
    if (each && rule) runCheck({ ...check, each, rule }, scope, problems, options);
  }
}
