// Breaks a paragraph as a whole, after Knuth and Plass, so that its justified lines are about equally loose.
import { BREAK } from './breaks.ts';
import { type Line, lineOf, nextLine } from './lines.ts';
import type { Paragraph } from './paragraph.ts';
import { STRETCHES } from './place.ts';

/** In ems: how far a space may widen before it shows, how far it may narrow, and about what a hyphen takes. */
const STRETCH = 0.14;
const SHRINK = 0.045;
const HYPHEN_WIDTH = 0.33;
const SHORT_LAST_LINE = 2.4;
const COST = { line: 10, hyphen: 2_500, secondHyphen: 12_000, lastHyphen: 20_000, shortLastLine: 9_000 };

/** The best way found to reach a break. */
interface Way {
  readonly end: number;
  readonly cost: number;
  readonly lines: number;
  readonly isHyphenated: boolean;
  readonly from?: Way;
}

/** `widthOf` gives the room of each line, from 0. `size` is that of the type. */
export function breakEvenly<Tag>(paragraph: Paragraph<Tag>, widthOf: (line: number) => number, size: number): Line[] {
  const { text, positions, breaks } = paragraph;
  const gaps = new Uint32Array(text.length + 1);
  const spaces = new Uint32Array(text.length + 1);
  for (let at = 0; at < text.length; at++) {
    const isSpace = text[at] === ' ';
    gaps[at + 1] = (gaps[at] ?? 0) + Number(isSpace || (text.charCodeAt(at) > 127 && STRETCHES.test(text.charAt(at))));
    spaces[at + 1] = (spaces[at] ?? 0) + Number(isSpace);
  }
  const ways = new Map<number, Way>([[0, { end: 0, cost: 0, lines: 0, isHyphenated: false }]]);
  function offer(from: Way, end: number, cost: number, isHyphenated: boolean): void {
    if (from.cost + cost >= (ways.get(end)?.cost ?? Number.POSITIVE_INFINITY)) return;
    ways.set(end, { end, cost: from.cost + cost, lines: from.lines + 1, isHyphenated, from });
  }

  for (let start = 0; start < text.length; start++) {
    const from = ways.get(start);
    if (!from) continue;
    const room = widthOf(from.lines);
    let isStuck = true;
    for (let end = start + 1; end <= text.length; end++) {
      const kind = breaks[end];
      let printedEnd = end;
      while (printedEnd > start && (text[printedEnd - 1] === ' ' || text[printedEnd - 1] === '\n')) printedEnd--;
      const isHyphenated = kind === BREAK.softHyphen || kind === BREAK.syllable;
      const bare = (positions[printedEnd] ?? 0) - (positions[start] ?? 0);
      const shrink = ((spaces[printedEnd] ?? 0) - (spaces[start] ?? 0)) * SHRINK * size;
      if (bare - shrink > room) break;
      const spare = room - bare - (isHyphenated ? HYPHEN_WIDTH * size : 0);
      if (kind === BREAK.none || kind === BREAK.lastResort || spare < -shrink) continue;
      const isLast = kind === BREAK.forced;
      const stretch = Math.max(0.5, (gaps[printedEnd] ?? 0) - (gaps[start] ?? 0)) * STRETCH * size;
      const strain = spare < 0 ? -spare / shrink : isLast ? 0 : spare / stretch;
      let cost = (COST.line + 100 * strain ** 3) ** 2;
      if (isHyphenated) cost += from.isHyphenated ? COST.secondHyphen : COST.hyphen;
      if (isLast && from.isHyphenated) cost += COST.lastHyphen;
      if (isLast && bare < SHORT_LAST_LINE * size) cost += COST.shortLastLine;
      offer(from, end, cost, isHyphenated);
      isStuck = false;
      if (isLast) break;
    }
    // A word that is longer than the line is cut as it would be in any text.
    if (isStuck) offer(from, nextLine(paragraph, start, room).end, COST.lastHyphen, false);
  }

  const lines: Line[] = [];
  for (let way = ways.get(text.length); way?.from; way = way.from) {
    const line = lineOf(paragraph, way.from.end, way.end);
    lines.push(line.width > widthOf(way.from.lines) ? { ...line, isTight: true } : line);
  }
  return lines.reverse();
}
