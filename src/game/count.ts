import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { counted, grouped } from '../diagnostics/wording.ts';
import { formatValue } from '../formula/format.ts';
import { runFormula } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import { NUMBER } from '../formula/value.ts';
import type { SourceScalar } from '../source/node.ts';
import type { Component, Row } from './game.ts';

export function totalCopies(rows: readonly Pick<Row, 'copies'>[]): number {
  return rows.reduce((sum, row) => sum + row.copies, 0);
}

/** Checks what the box says against the rows. An expansion's box may count what it adds to `inBase`, or the whole. */
export function checkCount(
  { key, rows, incomplete }: Component,
  count: SourceScalar,
  scope: Scope,
  problems: Problems,
  inBase?: Component,
): void {
  const stated = typeof count.value === 'number' ? count.value : runFormula(count, scope, problems, NUMBER);
  if (stated === undefined || incomplete || rows.some((row) => row.get('copies') === undefined)) return;
  const whole = totalCopies(rows);
  const total = whole - totalCopies(inBase?.rows ?? []);
  if (stated === total || stated === whole) return;
  const gap = Number(stated) - total;
  const message = `\`count\` is ${formatValue(stated)}, but \`${key}\` ${inBase ? 'gains' : 'has'} ${counted(total, 'piece')}`;
  problems.error('count-mismatch', count.span, message, {
    notes: [
      inBase
        ? `with the base’s, it has ${grouped(whole)}`
        : `that is the sum of \`copies\` over ${counted(rows.length, 'row')}`,
    ],
    hint: `${gap > 0 ? 'add' : 'remove'} ${counted(Math.abs(gap), 'copy', 'copies')}, or change \`count\` to ${grouped(total)}`,
  });
}

/** Whether the game prints few enough pieces. Reports the row that takes it over the limit. */
export function withinCopiesLimit(components: readonly Component[], problems: Problems): boolean {
  let total = 0;
  const printed = components.flatMap(({ kind, rows, die }) =>
    kind === 'supply' ? [] : rows.map((row) => ({ row, die })),
  );
  for (const { row, die } of printed) {
    total += row.copies * (die?.count ?? 1);
    if (total <= LIMITS.copies.most) continue;
    const hint = 'lower `copies`; pieces that are only counted, such as cubes, can be `kind: supply`';
    reportLimit(problems, 'copies', row.spanOf(['copies']), 'the number of pieces', hint);
    return false;
  }
  return true;
}
