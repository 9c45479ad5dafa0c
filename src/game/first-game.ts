// What `first_game:` says that a first game needs, at each number of players.
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { counted } from '../diagnostics/wording.ts';
import { formatValue } from '../formula/format.ts';
import { compileFormula, evaluate, rowScope, rowTypeScope, withNames } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { NUMBER, type Value } from '../formula/value.ts';
import type { SourceNode } from '../source/node.ts';
import { isRow } from './collections.ts';
import { pieceCount, printedCopies } from './dice.ts';
import type { Component, FirstGame, Game, Row } from './game.ts';
import { asScalar, entriesOf, quoted, scalarAt } from './nodes.ts';

/** Each number of players is one bit of a mask. */
const MOST_PLAYER_COUNTS = 30;

/** The copies of each row at one number of players. Absent where a fault is reported. */
type Need = (scope: Scope, players?: number) => Map<Row, number> | undefined;

export function readFirstGame(
  node: SourceNode | undefined,
  { components, players: range, scope }: Pick<Game, 'components' | 'players' | 'scope'>,
  problems: Problems,
): FirstGame | undefined {
  if (node?.kind !== 'map') return undefined;
  const length = range ? Math.min(MOST_PLAYER_COUNTS, range.max - range.min + 1) : 1;
  const players = Array.from({ length }, (_, index) => range && range.min + index);
  const scopeFor = (value: number | undefined): Scope =>
    value === undefined ? scope : withNames(new Map([['players', { type: NUMBER, value }]]), scope);
  const copies = new Map<Row, number[]>();
  for (const { key, keySpan, value } of entriesOf(node)) {
    const component = components.find((each) => each.key === key);
    if (!component) {
      const hint = didYouMean(
        key,
        components.map((each) => each.key),
      );
      problems.error('component-unknown', keySpan, `there is no component ${quoted(key)}`, { hint });
      continue;
    }
    const need = needOf(component, value, scopeFor(players[0]), problems);
    if (!need || component.incomplete || component.rows.some(({ broken }) => broken)) continue;
    for (const row of component.rows) copies.set(row, []);
    for (const count of players) {
      const needed = need(scopeFor(count), count);
      if (!needed) break;
      for (const row of component.rows) copies.get(row)?.push(needed.get(row) ?? 0);
    }
  }
  return { players, copies };
}

/** A bit for each number of players at which a first game needs this copy of a row, counted from 0. */
export function needsOfCopy({ players, copies }: FirstGame, row: Row, copy: number): number {
  const counts = copies.get(row);
  return players.reduce<number>(
    (mask, _, index) => (!counts || copy < (counts[index] ?? 0) ? mask | (1 << index) : mask),
    0,
  );
}

function needOf(component: Component, node: SourceNode, scope: Scope, problems: Problems): Need | undefined {
  const [typedRows, typedCopies] = [asScalar(node) ?? scalarAt(node, 'rows'), scalarAt(node, 'copies')];
  const rows = typedRows && compileFormula(typedRows, scope, problems);
  const copies = typedCopies && compileFormula(typedCopies, rowTypeScope(component.rowType, scope), problems, NUMBER);
  if ((typedRows && !rows) || (typedCopies && !copies)) return undefined;
  return (inner, players) => {
    const game = players === undefined ? 'a first game' : `a first game for ${players}`;
    const checked = (value: Value | undefined, most: number, what: string, span: Span): number | undefined => {
      if (value === undefined) return undefined;
      const count = value ?? 0;
      if (typeof count !== 'number' || !Number.isInteger(count) || count < 0) {
        return problems.error(
          'first-game-invalid',
          span,
          `${game} cannot need ${quoted(formatValue(value))} of ${what}`,
          {
            hint: `give a whole number, or rows of \`${component.key}\``,
          },
        );
      }
      if (count <= most) return count;
      return problems.error(
        'first-game-short',
        span,
        `${game} needs ${counted(count, 'piece')} of ${what}, but there are ${most}`,
        {
          hint: 'add copies, or ask for fewer',
        },
      );
    };
    const given = rows ? evaluate(rows, inner, problems) : true;
    if (given === undefined) return undefined;
    const items = given === true ? component.rows : given === false ? [] : [given].flat(Number.POSITIVE_INFINITY as 1);
    const chosen = items.filter(isRow).filter(({ collection }) => collection === component.key);
    if (chosen.length < items.length) {
      const count = checked(given, pieceCount(component), `\`${component.key}\``, node.span);
      return count === undefined ? undefined : firstPieces(component, count);
    }
    const needed = new Map<Row, number>();
    // A die is needed whole or not at all.
    for (const row of component.die && chosen.length > 0 ? component.rows : chosen) {
      const most = printedCopies(component, row);
      const count = copies
        ? checked(evaluate(copies, rowScope(row, inner), problems), most, quoted(row.name), copies.span)
        : most;
      if (count === undefined) return undefined;
      needed.set(row, count);
    }
    return needed;
  };
}

function firstPieces({ rows, die }: Component, count: number): Map<Row, number> {
  if (die) return new Map(rows.map((row) => [row, row.copies * count]));
  let left = count;
  return new Map(
    rows.map((row) => {
      const taken = Math.min(left, row.copies);
      left -= taken;
      return [row, taken];
    }),
  );
}
