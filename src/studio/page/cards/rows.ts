import type { CollectionInfo, FieldInfo } from '../../api.ts';
import { summaryOf, valueAt } from '../../values.ts';
import type { ViewRow } from '../state/edits.ts';

export interface Order {
  readonly field: string;
  readonly isDescending: boolean;
}

const COLLATOR = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/** The rows that hold every word, in any field. */
export function matching(rows: readonly ViewRow[], search: string): readonly ViewRow[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter(({ name, shown }) => {
    const text = [name, ...Object.values(shown).map(summaryOf)].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** What is worked out; but what is typed for a value with an error, and for records, whose defaults would crowd it. */
export function cellOf({ shown, values }: Pick<ViewRow, 'shown' | 'values'>, field: string): string {
  const [worked, typed] = [valueAt(shown, [field]), valueAt(values, [field])];
  const [first, second] = typeof worked === 'string' ? [worked, typed] : [typed, worked];
  return (summaryOf(first) || summaryOf(second)).replaceAll('**', '');
}

/** Blanks come last, either way. */
export function sorted(rows: readonly ViewRow[], order: Order | undefined): readonly ViewRow[] {
  if (!order) return rows;
  const compare = (a: string, b: string): number => {
    if (a === '' || b === '') return Number(a === '') - Number(b === '');
    const difference = Number(a) - Number(b);
    return (Number.isNaN(difference) ? COLLATOR.compare(a, b) : difference) * (order.isDescending ? -1 : 1);
  };
  return rows
    .map((row) => ({ row, cell: cellOf(row, order.field) }))
    .sort((a, b) => compare(a.cell, b.cell))
    .map(({ row }) => row);
}

export const RARELY_USED = ['id', 'aliases', 'provenance'];

/** The table's columns, from left to right. */
export function columnsOf({ fields, namedBy }: CollectionInfo): FieldInfo[] {
  const others = fields.filter(({ key }) => key !== namedBy && !RARELY_USED.includes(key));
  return [...fields.filter(({ key }) => key === namedBy), ...others];
}
