/** What a workbook's cell shows. */
import type { TextRun } from '../node.ts';
import { cellFromText } from '../sheet/cell.ts';
import type { StoredCell } from './stored.ts';

export interface Font {
  readonly isBold: boolean;
  readonly isItalic: boolean;
  readonly isStruck: boolean;
}

export const PLAIN_FONT: Font = { isBold: false, isItalic: false, isStruck: false };

export interface StoredRun {
  readonly text: string;
  readonly font: Font;
}

/** Spreadsheets keep 15 digits. More are the noise of binary fractions, as in 0.30000000000000004. */
export function keptDigits(stored: number): number {
  return Number(stored.toPrecision(15));
}

/** `shown` is what its format makes of the number, if it has one. */
export function numberCell(value: number, shown: string | undefined, column: number): StoredCell {
  const plain = String(value);
  const text = shown === undefined ? plain : withoutPadding(shown);
  return text === plain ? { column, text, value } : { column, text, value, isFormatted: true };
}

/** `date` is `2026-02-06`, or a time such as `03:01`. */
export function dateCell(date: string, shown: string | undefined, column: number): StoredCell {
  const text = withoutPadding(shown ?? '') || date;
  return { column, text, value: text, date };
}

export function booleanCell(value: boolean, column: number): StoredCell {
  return { column, text: value ? 'TRUE' : 'FALSE', value };
}

export function uncalculatedCell(column: number): StoredCell {
  return { column, text: '=…', value: '=…', fault: 'uncalculated' };
}

/** Formats line up a column's digits with spaces. */
function withoutPadding(shown: string): string {
  return shown.replace(/ {2,}/g, ' ').trim();
}

export function struckIf(font: Font, cell: StoredCell): StoredCell {
  return font.isStruck ? { ...cell, isStruck: true } : cell;
}

/** Struck words are dropped, and words that stand out from the rest are kept as runs. `undefined` if it is blank. */
export function textCell(stored: readonly StoredRun[], column: number): StoredCell | undefined {
  const isStruck = stored.every(({ text, font }) => font.isStruck || text.trim() === '');
  const kept = isStruck ? stored : withoutStruck(stored);
  const cell = cellFromText(kept.map(({ text }) => text).join(''), column, false);
  if (!cell) return undefined;
  if (isStruck) return { ...cell, isStruck };
  const runs = kept.length > 1 && typeof cell.value === 'string' ? emphasisIn(kept, cell.text) : undefined;
  return runs ? { ...cell, isText: true, runs } : { ...cell, isText: true };
}

/** Closes each gap as a writer would, so that `Deal 3 2 damage` without its 3 has no double space. */
function withoutStruck(runs: readonly StoredRun[]): readonly StoredRun[] {
  const kept: StoredRun[] = [];
  let isAfterGap = false;
  for (const run of runs) {
    const last = kept.at(-1);
    if (run.font.isStruck) isAfterGap = true;
    else if (isAfterGap && last?.text.endsWith('\n')) {
      kept.push({ ...run, text: run.text.replace(/^ *(?:\r?\n)?/, '') });
    } else if (isAfterGap && last?.text.endsWith(' ') && /^[\s.,;:!?)]/.test(run.text)) {
      kept.splice(-1, 1, { ...last, text: last.text.slice(0, -1) }, run);
    } else kept.push(run);
    isAfterGap &&= run.font.isStruck;
  }
  return kept;
}

/** The runs that make up `text`, where some are bold or italic. What the whole cell shares is only its styling. */
function emphasisIn(stored: readonly StoredRun[], text: string): TextRun[] | undefined {
  const words = stored.filter((run) => run.text.trim() !== '');
  const varies = (key: keyof Font): boolean => words.some(({ font }) => font[key] !== words[0]?.font[key]);
  const [hasBold, hasItalic] = [varies('isBold'), varies('isItalic')];
  if (!hasBold && !hasItalic) return undefined;
  const pieces = stored.map((run) => run.text.replace(/\r\n?/g, '\n'));
  let end = -pieces.join('').indexOf(text);
  return stored.map(({ font }, index) => {
    const start = Math.max(0, end);
    end += pieces[index]?.length ?? 0;
    const own = text.slice(start, Math.max(0, end));
    return { text: own, isBold: hasBold && font.isBold, isItalic: hasItalic && font.isItalic };
  });
}
