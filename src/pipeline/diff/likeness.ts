import type { Json } from '../../game/json.ts';
import { shownValue } from './change.ts';

export type JsonRecord = { readonly [key: string]: Json };

export type Match<T> = [old: T | undefined, now: T | undefined];

export function isJsonRecord(value: unknown): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Blank where a record lacks it, even if it is called `constructor`. */
export function entryOf(record: JsonRecord, key: string): Json {
  return (Object.hasOwn(record, key) && record[key] !== undefined ? record[key] : null) as Json;
}

/** The same for equal values, in whatever order their keys are. A blank, an empty text and an empty list are equal. */
export function canonical(value: Json | undefined): string {
  if (value === null || value === undefined || value === '') return '';
  if (typeof value !== 'object') return JSON.stringify(value);
  const parts = Array.isArray(value)
    ? value.map(canonical)
    : Object.entries(value)
        .map(([key, inner]) => [key, canonical(inner)])
        .flatMap(([key, text]) => (text === '' ? [] : `${key}=${text}`))
        .sort();
  return parts.length === 0 ? '' : `[${parts}]`;
}

/** Scores pairs of things by the marks that they share, from 0 to 1. Each thing's marks are worked out once. */
export function sharing<T>(marksOf: (item: T) => Iterable<string>): (a: T, b: T) => number {
  const known = new Map<T, ReadonlySet<string>>();
  const marks = (item: T): ReadonlySet<string> => {
    if (!known.has(item)) known.set(item, new Set(marksOf(item)));
    return known.get(item) as ReadonlySet<string>;
  };
  return (a, b) => {
    const [first, second] = [marks(a), marks(b)];
    let shared = 0;
    for (const mark of first) if (second.has(mark)) shared += 1;
    return shared === 0 ? 0 : (2 * shared) / (first.size + second.size);
  };
}

export function wordsOfValue(value: Json | undefined): string[] {
  return (
    shownValue(value)
      .toLowerCase()
      .match(/\p{sc=Han}|[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** Each two letters that follow one another, by which `Stoker` is like `Stokers`. */
export function letterPairs(name: string): string[] {
  const letters = [...name.toLowerCase()];
  return letters.slice(1).map((letter, index) => letters[index] + letter);
}

export function atLeast(least: number, score: number): number {
  return score >= least ? score : 0;
}

/** What a pairing made of two lists: each new item with its old one, if any, and then the old ones that are gone. */
export function matchesOf<T>(olds: readonly T[], news: readonly T[], pairs: ReadonlyMap<number, number>): Match<T>[] {
  const origins = new Map([...pairs].map(([old, now]) => [now, olds[old]]));
  return [
    ...news.map((now, index): [T | undefined, T] => [origins.get(index), now]),
    ...olds.flatMap((old, index): [T, undefined][] => (pairs.has(index) ? [] : [[old, undefined]])),
  ];
}
