// One change between two states of a game, and how it is shown: in the terminal, in the studio and on paper.
import { diffArrays } from 'diff';
import type { Json } from '../../game/json.ts';

export interface GameChange {
  readonly kind: 'added' | 'removed' | 'changed' | 'renamed';
  /** Such as `staff/intern.cost`, `values.hand_size` or `rules#setup`. What was renamed goes by its new name. */
  readonly path: string;
  /** `null` where there is none. For a rename, the two names. */
  readonly before: Json;
  readonly after: Json;
}

/** What a change is about, for the page that playtesters get. */
export type Topic =
  | { readonly kind: 'row'; readonly home: string; readonly id: string; readonly name: string }
  | { readonly kind: 'section'; readonly book: string; readonly name: string }
  | { readonly kind: 'value' | 'other'; readonly name: string };

export interface PlacedChange extends GameChange {
  readonly topic: Topic;
  /** Within the topic, such as `['perks', 1, 'text']`. */
  readonly field?: readonly (string | number)[];
}

export type DiffStretch = { readonly text: string; readonly isChanged: boolean };

/** A place where two texts differ, with a few words around it. One side may be empty. */
interface Passage {
  readonly before: readonly DiffStretch[];
  readonly after: readonly DiffStretch[];
}

/** With the space before it. Chinese and Japanese have none, so each character counts as a word. */
const WORD = /\s*(?:[^\s\u3000-\u9fff]+|\S)/gu;
const WORDS_AROUND = 8;
/** Texts that differ by more are shown whole. */
const MOST_EDITS = 400;

export function withoutTopic({ kind, path, before, after }: GameChange): GameChange {
  return { kind, path, before, after };
}

/** A value in words. A record's blanks are left out, and so is a row's id, which its path gives. */
export function shownValue(value: Json | undefined): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return String(value).trim();
  if (Array.isArray(value)) return value.map(shownValue).join('; ');
  const entries = Object.entries(value).map(([key, inner]) => [key, key === 'id' ? '' : shownValue(inner)]);
  return entries.flatMap(([key, text]) => (text === '' ? [] : `${key}: ${text}`)).join(', ');
}

/** The lines that differ, each paired with the line that took its place. */
export function passagesOf(before: string, after: string): Passage[] {
  const [olds, news] = [before, after].map((text) => text.split('\n').filter(Boolean)) as [string[], string[]];
  const passages: Passage[] = [];
  let [gone, come]: [string[], string[]] = [[], []];
  const [wasThere, isThere] = [new Set(olds), new Set(news)];
  const settle = (): void => {
    // A line that is in both texts may only have moved, so it is not taken for the new wording of another.
    const hasMoved = (line: string): boolean => gone.length !== come.length && wasThere.has(line) && isThere.has(line);
    const [from, to] = [gone.filter((line) => !hasMoved(line)), come.filter((line) => !hasMoved(line))];
    for (let at = 0; at < Math.max(from.length, to.length); at++) passages.push(passageOf(from[at], to[at]));
    for (const line of gone.filter(hasMoved)) passages.push(passageOf(line));
    for (const line of come.filter(hasMoved)) passages.push(passageOf('', line));
    [gone, come] = [[], []];
  };
  for (const { value, added, removed } of partsOf(olds, news)) {
    if (removed) gone = value;
    else if (added) come = value;
    else settle();
  }
  settle();
  return passages;
}

export function wordsIn(stretches: readonly DiffStretch[]): string {
  return stretches
    .map(({ text }) => text)
    .join('')
    .trim();
}

function partsOf(olds: string[], news: string[]): { value: string[]; added?: boolean; removed?: boolean }[] {
  const whole = [
    { value: olds, removed: true },
    { value: news, added: true },
  ];
  return diffArrays(olds, news, { maxEditLength: MOST_EDITS }) ?? whole;
}

function passageOf(before = '', after = ''): Passage {
  const wordsOf = (line: string): string[] => ` ${line}`.match(WORD) ?? [];
  const parts = partsOf(wordsOf(before), wordsOf(after));
  const stretches = parts.map(({ value, added, removed }, index) => {
    const isChanged = Boolean(added || removed);
    const [head, tail] = [index === 0 ? 0 : WORDS_AROUND, index === parts.length - 1 ? 0 : WORDS_AROUND];
    const isLong = !isChanged && value.length > head + tail + WORDS_AROUND;
    const words = isLong ? [...value.slice(0, head), ' …', ...value.slice(value.length - tail)] : value;
    return { added, removed, stretch: { text: words.join(''), isChanged } };
  });
  return {
    before: stretches.flatMap(({ added, stretch }) => (added ? [] : stretch)),
    after: stretches.flatMap(({ removed, stretch }) => (removed ? [] : stretch)),
  };
}
