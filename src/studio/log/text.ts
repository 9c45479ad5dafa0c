// A text file as a subject of the log. Its values are `{ text }`, in which every space counts.
import { diffArrays } from 'diff';
import type { TextFile } from '../api.ts';
import { textAt, type Values } from '../values.ts';
import type { LoggedEdit, Subject } from './log.ts';
import type { Winner } from './merge.ts';

const CONTEXT_LINES = 2;
/** Texts that differ in more lines or words than this are taken to differ throughout. */
const MOST_DIFFERENCES = 2_000;

/** `name` is the file's path from the game's folder, with `/`. */
function fileSubject(name: string): Subject {
  return { kind: 'file', key: `file ${name}`, home: name };
}

/** From `undefined`, it makes a new file. */
export function fileEdit(name: string, from: string | undefined, to: string): LoggedEdit {
  return { ...fileSubject(name), from: from === undefined ? null : { text: from }, to: { text: to } };
}

export function savedTexts(texts: readonly TextFile[]): [key: string, values: Values][] {
  return texts.map(({ name, text }) => [fileSubject(name).key, { text }]);
}

export function textIn(values: Values): string {
  return textAt(values, ['text']);
}

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}\p{M}.#%-]+|\s+|./gsu) ?? [];
}

/** Merges line by line, and word by word where both sides have changed a line. `base` may be an excerpt. */
export function mergedText(base: string, mine: string, theirs: string, winner: Winner): string {
  if (base === mine || mine === theirs) return theirs;
  if (base === theirs) return mine;
  const at = onlyPlaceOf(base, theirs);
  if (at !== undefined) return theirs.slice(0, at) + mine + theirs.slice(at + base.length);
  const choose = (_: string, own: string, other: string): string => (winner === 'mine' ? own : other);
  return mergedBy(linesOf, [base, mine, theirs], (...sides) => {
    let isContested = false;
    const text = mergedBy(wordsOf, sides, () => {
      isContested = true;
      return '';
    });
    return isContested ? choose(...sides) : text;
  });
}

/** Where some whole lines stand in a text, if they stand there just once. */
function onlyPlaceOf(part: string, text: string): number | undefined {
  const at = `\n${text}`.indexOf(`\n${part}`);
  const isWhole = part.endsWith('\n') || at + part.length === text.length;
  return part !== '' && at >= 0 && isWhole && !text.includes(`\n${part}`, at) ? at : undefined;
}

type Sides = [base: string, mine: string, theirs: string];

/** The base's parts from `start` up to `end` have become `text`. */
export interface Hunk {
  readonly start: number;
  end: number;
  text: string;
}

export function hunksOf(olds: string[], news: string[]): Hunk[] {
  const runs = diffArrays(olds, news, { maxEditLength: MOST_DIFFERENCES });
  if (!runs) return [{ start: 0, end: olds.length, text: news.join('') }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of runs) {
    if ((added || removed) && hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, text: '' });
    const hunk = hunks.at(-1);
    if (!added) at += value.length;
    if (hunk && added) hunk.text += value.join('');
    if (hunk && removed) hunk.end = at;
  }
  return hunks;
}

function mergedBy(split: (text: string) => string[], sides: Sides, settle: (...sides: Sides) => string): string {
  const olds = split(sides[0]);
  const waiting = [sides[1], sides[2]]
    .flatMap((text, side) => hunksOf(olds, split(text)).map((hunk) => ({ ...hunk, side })))
    .sort((a, b) => a.start - b.start || a.end - b.end || b.side - a.side);
  const between = (start: number, end?: number): string => olds.slice(start, end).join('');
  let [result, done] = ['', 0];
  for (let first = waiting.shift(); first; first = waiting.shift()) {
    const [{ start }, group] = [first, [first]];
    let { end } = first;
    const meets = (next: Hunk): boolean => next.start < end || (next.end === start && end === start);
    for (let next = waiting[0]; next && meets(next); next = waiting[0]) {
      group.push(...waiting.splice(0, 1));
      end = Math.max(end, next.end);
    }
    const [base = '', mine = '', theirs = ''] = [-1, 0, 1].map((side) => {
      const own = group.filter((hunk) => hunk.side === side);
      const made = own.map((hunk, index) => between(own[index - 1]?.end ?? start, hunk.start) + hunk.text);
      return made.join('') + between(own.at(-1)?.end ?? start, end);
    });
    const isBothNew = base === '' && split === linesOf;
    const agreed = base === mine || mine === theirs ? theirs : base === theirs ? mine : undefined;
    result += between(done, start) + (agreed ?? (isBothNew ? bothOf(theirs, mine) : settle(base, mine, theirs)));
    done = end;
  }
  return result + between(done);
}

function bothOf(first: string, second: string): string {
  return first.endsWith('\n') ? first + second : `${first}\n${second}`;
}

/** The lines that differ, with enough of those round them to be found again. A long file then costs a step little. */
export function excerpts(from: string, to: string): [string, string] {
  const [olds, news] = [linesOf(from), linesOf(to)];
  const shorter = Math.min(olds.length, news.length);
  let [head, tail] = [0, 0];
  while (head < shorter && olds[head] === news[head]) head++;
  while (head + tail < shorter && olds.at(-1 - tail) === news.at(-1 - tail)) tail++;
  for (let context = CONTEXT_LINES; context < Math.max(head, tail); context *= 2) {
    const cut = (lines: string[]): string =>
      lines.slice(Math.max(0, head - context), lines.length - Math.max(0, tail - context)).join('');
    const [a, b] = [cut(olds), cut(news)];
    if (onlyPlaceOf(a, from) !== undefined && onlyPlaceOf(b, to) !== undefined) return [a, b];
  }
  return [from, to];
}
