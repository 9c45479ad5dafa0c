import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { type Draft, type Path, spelt, withValue } from './draft.ts';

export interface FieldChange {
  readonly path: Path;
  /** A blank clears the field. */
  readonly value: Draft;
}

/**
 * One edit of a file. `row` is a `RowAddress.path`, and `list` is one without its last step. All the edits of a batch
 * name rows as they stand before any of them.
 */
export type RowEdit =
  | { readonly action: 'set' | 'duplicate'; readonly row: Path; readonly changes: readonly FieldChange[] }
  | { readonly action: 'add'; readonly list: Path; readonly changes: readonly FieldChange[] }
  | { readonly action: 'remove'; readonly row: Path };

/** What a batch of edits does to one list of rows, by each row's index before it. */
export interface ListPlan {
  readonly changed: Map<number, Draft>;
  readonly removed: Set<number>;
  /** Each follows the row that it was copied from. */
  readonly copies: Map<number, Draft[]>;
  readonly added: Draft[];
}

export const NO_FIELDS: Draft = { kind: 'map', entries: [] };

/** `indexOf` gives the place in `rows` that the last step of an edit's `row` stands for. */
export function planList(
  rows: readonly (Draft & { readonly span: Span })[],
  edits: readonly RowEdit[],
  context: { readonly span: Span; indexOf(step: number): number },
  problems: Problems,
): ListPlan | undefined {
  const plan: ListPlan = { changed: new Map(), removed: new Set(), copies: new Map(), added: [] };
  for (const edit of edits) {
    if (edit.action === 'add') {
      const added = changedRow(NO_FIELDS, edit.changes, context.span, problems);
      if (!added) return undefined;
      plan.added.push(added);
      continue;
    }
    const index = context.indexOf(Number(edit.row.at(-1)));
    const row = rows[index];
    if (row?.kind !== 'map')
      return problems.error('edit-invalid', context.span, 'this file has no such row', { hint: 'read the game again' });
    if (edit.action === 'remove') {
      plan.removed.add(index);
      continue;
    }
    const changed = changedRow(plan.changed.get(index) ?? row, edit.changes, row.span, problems);
    if (!changed) return undefined;
    if (edit.action === 'set') plan.changed.set(index, changed);
    else plan.copies.set(index, [...(plan.copies.get(index) ?? []), changed]);
  }
  return plan;
}

/** The rows that the file must hold afterwards. */
export function plannedRows(rows: readonly Draft[], { changed, removed, copies, added }: ListPlan): Draft[] {
  const kept = rows.flatMap((row, index) => [
    ...(removed.has(index) ? [] : [changed.get(index) ?? row]),
    ...(copies.get(index) ?? []),
  ]);
  return [...kept, ...added];
}

function changedRow(row: Draft, changes: readonly FieldChange[], span: Span, problems: Problems): Draft | undefined {
  let changed: Draft | undefined = row;
  for (const { path, value } of changes) {
    changed = path.length > 0 ? withValue(changed, path, value) : undefined;
    if (!changed) {
      return problems.error('edit-invalid', span, `this row has no place \`${spelt(path)}\``, {
        hint: 'count a list’s items from 1, and add a new one right after the last',
      });
    }
  }
  return changed;
}

export function reportUnsafe(span: Span, problems: Problems): undefined {
  return problems.error('edit-unsafe', span, `\`${span.file}\` would not read back as meant after this edit`, {
    hint: 'make this change in a text editor or a spreadsheet',
  });
}
