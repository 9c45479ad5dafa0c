import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { counted, joined } from '../diagnostics/wording.ts';
import { runFormula } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { NUMBER } from '../formula/value.ts';
import type { SourceNode } from '../source/node.ts';
import { totalCopies } from './count.ts';
import type { Collection, Component, DieShape, Row } from './game.ts';
import { scalarAt } from './nodes.ts';
import { SOLID_SIDES } from './solids.ts';

/** A row for each side of one die, in order. A row with several copies comes as often. */
export function sidesOfDie({ rows }: Pick<Component, 'rows'>): Row[] {
  return rows.flatMap((row) => Array.from({ length: row.copies }, () => row));
}

/** How many times a row's face is printed: a die's side once for each die. */
export function printedCopies({ die }: Pick<Component, 'die'>, { copies }: Pick<Row, 'copies'>): number {
  return copies * (die?.count ?? 1);
}

/** How many things a component is, as its box would list them. */
export function pieceCount({ die, rows }: Component): number {
  return die?.count ?? totalCopies(rows);
}

/** Absent where it has a fault, which is reported. */
export function readDie(
  collection: Collection,
  node: SourceNode,
  scope: Scope,
  problems: Problems,
): DieShape | undefined {
  const { key, rows, span, incomplete } = collection;
  const style = scalarAt(node, 'style')?.text === 'net' ? 'net' : 'stickers';
  const typed = scalarAt(node, 'count');
  const count = !typed ? 1 : typeof typed.value === 'number' ? typed.value : runFormula(typed, scope, problems, NUMBER);
  if (count === undefined) return undefined;
  if (typeof count !== 'number' || !Number.isInteger(count) || count < 0) {
    const hint = 'give the number of such dice, as in `count: 2`';
    return problems.error('value-invalid', typed?.span, '`count` must be a whole number', { hint });
  }
  const sides = totalCopies(rows);
  if (sides > LIMITS.dieSides.most)
    return reportLimit(
      problems,
      'dieSides',
      span,
      `\`${key}\``,
      '`copies` is how many sides show a row; `count` is the number of dice',
    );
  if (incomplete || rows.some(({ broken }) => broken)) return { count, style };
  if (style === 'net' ? SOLID_SIDES.includes(sides) : sides >= 2) return { count, style };
  const needed =
    style === 'net' ? `a paper die has ${joined(SOLID_SIDES.map(String), 'or')}` : 'a die needs at least 2';
  return problems.error('die-sides', span, `\`${key}\` has ${counted(sides, 'side')}, but ${needed}`, {
    notes: ['each row is a side, and its `copies` say how many sides show it'],
    hint: `add or remove rows, or repeat one with \`copies\`${style === 'net' ? ', or use `style: stickers`' : ''}`,
  });
}
