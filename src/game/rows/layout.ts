import { describeSpan } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../../source/field-name.ts';
import type { SourceEntry } from '../../source/node.ts';
import { SPECIAL_FIELDS } from '../fields/special.ts';
import type { Field } from '../game.ts';
import { faultyNode } from '../nodes.ts';
import type { Batch, Draft } from './items.ts';
import { fieldFor } from './record.ts';

const COPIES_SPELLINGS = new Set(['copies', 'qty', 'quantity', 'count', '@count']);

/** Whether a key of a component's row gives its copies. `declared` are the component's own fields, if any. */
export function meansCopies(key: string, declared: ReadonlyMap<string, Field> | undefined): boolean {
  return key === 'copies' || (COPIES_SPELLINGS.has(key) && !(declared && fieldFor(key, declared)));
}

/** Renames `qty` and its like to `copies` in a component's rows. Only a column's name counts, never its place. */
export function withCopiesNamed(
  drafts: readonly Draft[],
  declared: ReadonlyMap<string, Field> | undefined,
  problems: Problems,
): readonly Draft[] {
  const columnsOf = new Map<Batch, readonly string[]>();
  return drafts.map((draft) => {
    const columns = columnsOf.get(draft.batch) ?? copiesColumns(draft, declared, problems);
    columnsOf.set(draft.batch, columns);
    if (columns.every((key) => key === 'copies')) return draft;
    const isCopies = ({ key }: SourceEntry): boolean => columns.includes(key) || columns.includes(fieldName(key));
    const given = draft.node.entries.find(isCopies);
    if (!given) return draft;
    const value = columns.length === 1 ? given.value : faultyNode(given.value.span);
    const entries = [...draft.node.entries.filter((entry) => !isCopies(entry)), { ...given, key: 'copies', value }];
    return { ...draft, node: { ...draft.node, entries } };
  });
}

function copiesColumns(
  { batch, variables }: Draft,
  declared: ReadonlyMap<string, Field> | undefined,
  problems: Problems,
): string[] {
  const columns = batch.columns.filter(({ key }) => meansCopies(key, declared) && !variables?.includes(key));
  const [first, second] = columns;
  if (first && second) {
    problems.error(
      'copies-ambiguous',
      second.span,
      `both \`${first.key}\` and \`${second.key}\` give the number of copies`,
      {
        notes: [`\`${first.key}\` is at ${describeSpan(first.span)}`],
        hint: 'remove or rename one of them, or declare it under `fields` to make it an ordinary field',
      },
    );
  } else if (first?.key === 'count') {
    problems.note('copies-from-count', first.span, '`count` is read as the number of copies', {
      hint: 'call it `copies` to say so; if it means something else, rename it or declare it under `fields`',
    });
  }
  return columns.map(({ key }) => key);
}

/** The field that names a batch's rows: `name`, else `title`, else its first text column. */
export function namingField(
  { columns }: Batch,
  fields: ReadonlyMap<string, Field>,
  passOver?: string,
): string | undefined {
  const names = columns.flatMap(({ key }) => fieldFor(key, fields) ?? []);
  const isText = (name: string): boolean =>
    !SPECIAL_FIELDS.has(name) && name !== passOver && fields.get(name)?.type === 'text';
  const isPlain = (name: string): boolean => !['list', 'record'].includes(fields.get(name)?.type ?? '');
  return (
    names.find((name) => name === 'name') ??
    names.find((name) => fieldName(name) === 'title' && isPlain(name)) ??
    names.find(isText)
  );
}
