// What is written into a file follows that file's habits: the order of its keys, and its words for yes and no.
import type { Collection } from '../../game/game.ts';
import { type Draft, type DraftScalar, valueAt } from '../../source/edit/draft.ts';
import type { FieldChange } from '../../source/edit/row-edit.ts';
import { fieldName } from '../../source/field-name.ts';

const SAMPLED_ROWS = 200;
const YES_AND_NO = [
  ['true', 'false'],
  ['yes', 'no'],
  ['y', 'n'],
  ['1', '0'],
  ['x', 'no'],
] as const;

export function inStyleOf(
  allRows: readonly Draft[],
  { columns }: Collection,
  changes: readonly FieldChange[],
): FieldChange[] {
  const rows = allRows.slice(0, SAMPLED_ROWS);
  const flags = [...columns].flatMap(([key, { type }]) => (type === 'boolean' ? under(rows, key) : []));
  return changes.map(({ path, value }) => ({ path, value: styled(value, path.reduce(under, rows), flags) }));
}

/** For a new row. */
export function inOrderOf(rows: readonly Draft[], changes: readonly FieldChange[]): FieldChange[] {
  const rankOf = ranksIn(rows.slice(0, SAMPLED_ROWS));
  return changes.toSorted((a, b) => rankOf(String(a.path[0])) - rankOf(String(b.path[0])));
}

/** What the samples hold at a key or, for an index, in any item. */
function under(samples: readonly Draft[], step: string | number): Draft[] {
  if (typeof step === 'string') return samples.map((sample) => valueAt(sample, [step]));
  return samples.flatMap((sample) => (sample.kind === 'list' ? sample.items : [sample]));
}

function styled(draft: Draft, samples: readonly Draft[], flags: readonly Draft[]): Draft {
  if (draft.kind === 'scalar') return respelt(draft, [...samples, ...flags]);
  const items = under(samples, 0);
  if (draft.kind === 'list') return { ...draft, items: draft.items.map((item) => styled(item, items, flags)) };
  const rankOf = ranksIn(items);
  const entries = draft.entries.map(({ key, value }) => ({ key, value: styled(value, under(items, key), flags) }));
  return { kind: 'map', entries: entries.sort((a, b) => rankOf(a.key) - rankOf(b.key)) };
}

/** A key that only some samples have stands after the one that it follows there. An unknown key comes last. */
function ranksIn(samples: readonly Draft[]): (key: string) => number {
  const order: string[] = [];
  for (const sample of samples) {
    let next = 0;
    for (const { key } of sample.kind === 'map' ? sample.entries : []) {
      if (!order.includes(fieldName(key))) order.splice(next, 0, fieldName(key));
      next = order.indexOf(fieldName(key)) + 1;
    }
  }
  return (key) => (order.includes(fieldName(key)) ? order.indexOf(fieldName(key)) : order.length);
}

function respelt(scalar: DraftScalar, samples: readonly Draft[]): DraftScalar {
  const { text: typed, value } = scalar;
  if (typeof value !== 'boolean' || typed !== String(value)) return scalar;
  for (const sample of samples) {
    const model = sample.kind === 'scalar' ? sample.text : '';
    const word = YES_AND_NO.find((pair) => pair.some((each) => each === model.toLowerCase()))?.[value ? 0 : 1];
    if (word === undefined) continue;
    const capitals = /^\p{Lu}+$/u.test(model) ? word.length : Number(/^\p{Lu}/u.test(model));
    return { ...scalar, text: word.slice(0, capitals).toUpperCase() + word.slice(capitals), keepsText: true };
  }
  return scalar;
}
