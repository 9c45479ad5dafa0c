import { fieldName } from '../field-name.ts';
import type { SourceNode } from '../node.ts';
import { type Branch, isListBranch } from '../sheet/columns.ts';
import { BLANK, type Draft, type DraftScalar, draftScalar, isBlankDraft, isSame } from './draft.ts';

type Fields = Branch['children'];

/** A value as a sheet can hold it: trimmed, with no empty lists or records, and a list in one column joined. */
export function asInSheet(draft: Draft, fields: Fields | undefined): Draft {
  if (draft.kind === 'scalar') {
    const text = draft.text.replace(/\r\n?/g, '\n').trim();
    return text === '' ? BLANK : { kind: 'scalar', text, value: typeof draft.value === 'string' ? text : draft.value };
  }
  if (draft.kind === 'list') {
    const items = draft.items.map((item) => asInSheet(item, undefined)).filter((item) => !isBlankDraft(item));
    const words = items.flatMap((item) => (item.kind === 'scalar' && !/[,;\n]/.test(item.text) ? [item.text] : []));
    if (items.length === 0) return BLANK;
    return fields?.size === 0 && words.length === items.length
      ? draftScalar(words.join(', '))
      : { kind: 'list', items };
  }
  const entries = draft.entries.map(({ key, value }) => ({
    key: fieldName(key),
    value: asInSheet(value, fields?.get(fieldName(key))?.children),
  }));
  return entries.every(({ value }) => isBlankDraft(value)) ? BLANK : { kind: 'map', entries };
}

/** A sheet does not tell the text `3` from the number, and may write a number with a decimal comma. */
export function isSameInSheet(a: Draft, b: Draft): boolean {
  const isNumber = ({ value, text }: DraftScalar): boolean => typeof value === 'number' && !text.includes(',');
  return isSame(a, b, (x, y) => x.text === y.text || (x.value === y.value && !(isNumber(x) && isNumber(y))));
}

/** Finds the columns for a row's values, and makes up new ones at the right for those that have none. */
export class SheetLayout {
  /** By column. */
  readonly newHeaders = new Map<number, DraftScalar>();
  readonly #newColumns = new Map<string, number>();

  constructor(
    private readonly fields: Fields,
    public width: number,
  ) {}

  /** The cells, by column, in which `wanted` differs from the row as it is. */
  changedCells(row: SourceNode | undefined, wanted: Draft): Map<number, DraftScalar> {
    const before = new Map<number, DraftScalar>();
    if (row) collect(row, before);
    const after = new Map([...before.keys()].map((column) => [column, BLANK]));
    this.#place(asInSheet(wanted, this.fields), row, { children: this.fields }, [], after);
    return new Map([...after].filter(([column, cell]) => !isSameInSheet(cell, before.get(column) ?? BLANK)));
  }

  #place(
    draft: Draft,
    old: SourceNode | undefined,
    branch: Partial<Branch> | undefined,
    header: readonly (string | number)[],
    cells: Map<number, DraftScalar>,
  ): void {
    if (draft.kind === 'map') {
      for (const { key, value } of draft.entries) {
        const inner = old?.kind === 'map' ? old.entries.find((entry) => entry.key === key)?.value : undefined;
        this.#place(value, inner, branch?.children?.get(key), [...header, key], cells);
      }
    } else if (draft.kind === 'list') {
      const oldItems = old?.kind === 'list' ? old.items : [];
      const numbers = itemNumbers(branch?.children, oldItems, draft.items.length);
      for (const [index, item] of draft.items.entries()) {
        const number = numbers[index] ?? index + 1;
        this.#place(item, oldItems[index], branch?.children?.get(number), [...header, number], cells);
      }
    } else if (!isBlankDraft(draft)) {
      cells.set(
        branch?.header && branch.children?.size === 0 ? branch.header.column : this.#newColumn(header.join('.')),
        draft,
      );
    }
  }

  #newColumn(header: string): number {
    const column = this.#newColumns.get(header) ?? ++this.width;
    this.#newColumns.set(header, column);
    this.newHeaders.set(column, draftScalar(header));
    return column;
  }
}

/** The numbers in the headers of a list's items. A list of unchanged length stays where it is, gaps and all. */
function itemNumbers(children: Fields | undefined, oldItems: readonly SourceNode[], count: number): number[] {
  const numbered = children && isListBranch({ children }) ? [...children] : [];
  const isUsed = ({ header }: Branch): boolean => oldItems.some(({ span }) => span.column === header.column);
  const chosen = oldItems.length === count ? numbered.filter(([, branch]) => isUsed(branch)) : numbered;
  const numbers = chosen.map(([number]) => Number(number)).sort((a, b) => a - b);
  while (numbers.length < count) numbers.push((numbers.at(-1) ?? 0) + 1);
  return numbers;
}

function collect(node: SourceNode, cells: Map<number, DraftScalar>): void {
  if (node.kind === 'list') for (const item of node.items) collect(item, cells);
  else if (node.kind === 'map') for (const { value } of node.entries) collect(value, cells);
  else if (node.value !== null) cells.set(node.span.column, node);
}
