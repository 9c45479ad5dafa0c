import { fieldName } from '../field-name.ts';
import type { SourceScalar } from '../node.ts';
import { headerPath } from '../sheet/columns.ts';

/** A value on its way into a file. Every `SourceNode` is one, so what an edit leaves alone keeps its spelling. */
export type Draft = DraftScalar | DraftList | DraftMap;

export type DraftScalar = Pick<SourceScalar, 'kind' | 'text' | 'value' | 'look'> & {
  /** A yes or no in its file's own words, which YAML reads back as text. */
  readonly keepsText?: boolean;
};

export interface DraftList {
  readonly kind: 'list';
  readonly items: readonly Draft[];
}

export interface DraftMap {
  readonly kind: 'map';
  readonly entries: readonly { readonly key: string; readonly value: Draft }[];
}

/** Field names, and list indexes from 0. */
export type Path = readonly (string | number)[];

export function draftScalar(value: SourceScalar['value']): DraftScalar {
  return { kind: 'scalar', text: value === null ? '' : String(value), value };
}

export const BLANK = draftScalar(null);

export function isBlankDraft(draft: Draft): boolean {
  return draft.kind === 'scalar' && draft.value === null;
}

/** The entry with this key, else with this key in another case or spacing. */
export function entryOf<Entry extends { readonly key: string }>(
  entries: readonly Entry[],
  key: string,
): Entry | undefined {
  const exact = entries.find((entry) => entry.key === key);
  if (exact) return exact;
  const name = fieldName(key);
  return entries.find((entry) => fieldName(entry.key) === name);
}

/** Blank where there is no such place. */
export function valueAt(draft: Draft, [step, ...rest]: Path): Draft {
  if (step === undefined) return draft;
  if (draft.kind === 'list' && typeof step === 'number') return valueAt(draft.items[step] ?? BLANK, rest);
  return draft.kind === 'map' ? valueAt(entryOf(draft.entries, String(step))?.value ?? BLANK, rest) : BLANK;
}

/**
 * A copy with one place changed. A blank removes an item from its list, and the index after the last adds one.
 * `undefined` where the path leads through a value of another shape, or leaves a gap in a list.
 */
export function withValue(draft: Draft, [step, ...rest]: Path, value: Draft): Draft | undefined {
  if (step === undefined) return value;
  if (isBlankDraft(draft)) {
    if (isBlankDraft(value)) return draft;
    const empty: Draft = typeof step === 'number' ? { kind: 'list', items: [] } : { kind: 'map', entries: [] };
    return withValue(empty, [step, ...rest], value);
  }
  if (draft.kind === 'list' && typeof step === 'number') {
    const item =
      step >= 0 && step <= draft.items.length ? withValue(draft.items[step] ?? BLANK, rest, value) : undefined;
    return item && { kind: 'list', items: draft.items.toSpliced(step, 1, ...(isBlankDraft(item) ? [] : [item])) };
  }
  if (draft.kind !== 'map') return undefined;
  if (typeof step === 'number') {
    // A list of one record may be typed without its brackets, and stays so while it has one.
    const list = withValue({ kind: 'list', items: [draft] }, [step, ...rest], value);
    return list?.kind === 'list' && list.items.length === 1 ? list.items[0] : list;
  }
  const old = entryOf(draft.entries, step);
  const inner = withValue(old?.value ?? BLANK, rest, value);
  if (!inner) return undefined;
  if (!old)
    return isBlankDraft(inner) ? draft : { kind: 'map', entries: [...draft.entries, { key: step, value: inner }] };
  return {
    kind: 'map',
    entries: draft.entries.map((entry) => (entry === old ? { key: old.key, value: inner } : entry)),
  };
}

function isSameScalar(a: DraftScalar, b: DraftScalar): boolean {
  return a.value === b.value || (Boolean(a.keepsText || b.keepsText) && a.text === b.text);
}

/** The order of fields does not count, and a blank field is the same as none. */
export function isSame(a: Draft, b: Draft, sameScalar = isSameScalar): boolean {
  if (a === b) return true;
  if (a.kind === 'scalar') return b.kind === 'scalar' && sameScalar(a, b);
  if (a.kind === 'list') {
    const matches = (item: Draft, index: number): boolean => isSame(item, a.items[index] ?? BLANK, sameScalar);
    return b.kind === 'list' && a.items.length === b.items.length && b.items.every(matches);
  }
  if (b.kind !== 'map') return false;
  const given = ({ entries }: DraftMap): DraftMap['entries'] => entries.filter(({ value }) => !isBlankDraft(value));
  const others = new Map(given(b).map(({ key, value }) => [key, value]));
  const own = given(a);
  return (
    own.length === others.size && own.every(({ key, value }) => isSame(value, others.get(key) ?? BLANK, sameScalar))
  );
}

/** A path as a column's header spells it, with items counted from 1: `perks.1.price`. */
export function spelt(path: Path): string {
  return path.map((step) => (typeof step === 'number' ? step + 1 : step)).join('.');
}

/** The path that a header such as `perks.1.price` spells. */
export function pathOf(header: string): Path {
  return headerPath(header).map((step) => (typeof step === 'number' ? step - 1 : step));
}

/** Each value that is not blank, with its path. */
export function leavesOf(draft: Draft, path: Path = []): [Path, DraftScalar][] {
  if (draft.kind === 'list') return draft.items.flatMap((item, index) => leavesOf(item, [...path, index]));
  if (draft.kind === 'map') return draft.entries.flatMap(({ key, value }) => leavesOf(value, [...path, key]));
  return draft.value === null ? [] : [[path, draft]];
}
