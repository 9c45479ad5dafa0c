// The three-way merge behind every edit, undo and change on disk. It knows only text, lists and records, so anything
// that can be written as those can be edited. Whole files, in which every space counts, are in text.ts.

import { Pairing } from '../../pipeline/diff/pairing.ts';
import { isItems, isValues, leavesOf, spellingOf, type Value, valueAt } from '../values.ts';

/** Whose value stands where both sides have changed the same one. */
export type Winner = 'mine' | 'theirs';

/** `null` is a thing that does not exist. */
export function merged<T extends Value>(base: T | null, mine: T | null, theirs: T | null, winner: Winner): T | null {
  if (isAlike(base, mine) && (base === null || spelling(base) === spelling(mine))) return theirs;
  if (isAlike(base, theirs) || isAlike(mine, theirs)) return mine;
  if (mine !== null && theirs !== null) {
    const sides = [base ?? '', mine, theirs] as const;
    if (sides.every((side) => side === '' || isValues(side))) return mergedRecord(...sides, winner) as T;
    if (sides.every((side) => side === '' || isItems(side))) return mergedList(...sides, winner) as T;
  }
  return winner === 'mine' ? mine : theirs;
}

function spelling(value: Value | null): string | null {
  return value === null ? null : spellingOf(value);
}

/** A file may drop the spaces round a text, and that is nobody's edit. */
function isAlike(a: Value | null, b: Value | null): boolean {
  return typeof a === 'string' && typeof b === 'string' ? a.trim() === b.trim() : spelling(a) === spelling(b);
}

function mergedRecord(base: Value, mine: Value, theirs: Value, winner: Winner): Value {
  const keys = new Set([...Object.keys(theirs), ...Object.keys(mine)]);
  const entries = [...keys].map((key) => [
    key,
    merged(valueAt(base, [key]), valueAt(mine, [key]), valueAt(theirs, [key]), winner),
  ]);
  return Object.fromEntries(entries);
}

/** An item of the result. `old` is its index in the base, if it was there. */
interface Item {
  readonly old?: number;
  readonly value: Value;
}

function mergedList(base: Value, mine: Value, theirs: Value, winner: Winner): Value {
  const olds = isItems(base) ? base : [];
  const [own, other] = [traced(olds, mine), traced(olds, theirs)];
  const byOld = (items: readonly Item[]): Map<number | undefined, Value> =>
    new Map(items.map(({ old, value }) => [old, value]));
  const [owns, others] = [byOld(own), byOld(other)];
  const results = olds.map((old, index) => merged(old, owns.get(index) ?? null, others.get(index) ?? null, winner));
  const settled = (items: readonly Item[]): Item[] =>
    items.flatMap((item) => {
      const value = item.old === undefined ? item.value : (results[item.old] ?? null);
      return value === null ? [] : [{ ...item, value }];
    });
  const [leader, follower] = isReordered(own) ? [own, other] : [other, own];
  return interleaved(settled(leader), settled(follower));
}

/** Each item, with the one of `olds` that it came from. */
function traced(olds: readonly Value[], list: Value): Item[] {
  const items = isItems(list) ? list : [];
  const { pairs } = new Pairing(olds, items).same(spellingOf).alike(sharedLeaves).inPlace();
  const origins = new Map([...pairs].map(([old, found]) => [found, old]));
  return items.map((value, index) => ({ old: origins.get(index), value }));
}

/** A word in common says more than a number does. */
function sharedLeaves(a: Value, b: Value): number {
  const leaves = new Set(leavesOf(a));
  return leavesOf(b).filter((leaf) => leaves.has(leaf) && /=.*\p{L}/su.test(leaf)).length;
}

function isReordered(items: readonly Item[]): boolean {
  const olds = items.flatMap(({ old }) => old ?? []);
  return olds.some((old, index) => old < (olds[index - 1] ?? -1));
}

/** The leader's order, with what only the follower has put before the item that it precedes there. */
function interleaved(leader: readonly Item[], follower: readonly Item[]): Value[] {
  const present = new Set(leader.map(({ old }) => old));
  const extras = new Map<number | undefined, Value[]>();
  let run: Value[] = [];
  for (const { old, value } of follower) {
    if (old === undefined || !present.has(old)) run.push(value);
    else {
      extras.set(old, run);
      run = [];
    }
  }
  extras.set(undefined, run);

  const result: Value[] = [];
  let added: string[] = [];
  const addExtras = (old: number | undefined): void => {
    const values = extras.get(old) ?? [];
    // What both sides have added in one place is added once.
    if (!values.every((value) => added.includes(spellingOf(value)))) result.push(...values);
    added = [];
  };
  for (const { old, value } of leader) {
    if (old === undefined) added.push(spellingOf(value));
    else addExtras(old);
    result.push(value);
  }
  addExtras(undefined);
  return result;
}
