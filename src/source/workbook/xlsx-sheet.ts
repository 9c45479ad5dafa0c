import { format as formatted } from 'numfmt';
import { LIMITS } from '../../diagnostics/limits.ts';
import {
  booleanCell,
  dateCell,
  type Font,
  keptDigits,
  numberCell,
  PLAIN_FONT,
  struckIf,
  textCell,
  uncalculatedCell,
} from './cells.ts';
import type { Merge, StoredCell, StoredRow, StoredSheet } from './stored.ts';
import { type Attributes, visitXml } from './xml.ts';
import { WorkbookFault } from './zip.ts';

export interface CellStyle {
  readonly format?: { readonly code: string; readonly isDate: boolean };
  readonly font: Font;
}

/** A run with no font of its own has its cell's. */
export type RichString = readonly { readonly text: string; readonly font?: Font }[];

/** What a workbook's sheets share. */
interface Shared {
  readonly strings: readonly RichString[];
  readonly styles: readonly CellStyle[];
  readonly isFrom1904: boolean;
  /** Scripts save 0 for each formula, and ask the program that opens the file to work them out. */
  readonly asksForCalculation: boolean;
}

/** A `<c>` element as it is read. */
interface OpenCell {
  readonly column: number;
  readonly attributes: Attributes;
  hasFormula: boolean;
  /** The text of its `<v>`, if it has one. */
  saved?: string;
}

const PLAIN_STYLE: CellStyle = { font: PLAIN_FONT };
const FONT_FLAGS = new Map<string, keyof Font>([
  ['b', 'isBold'],
  ['i', 'isItalic'],
  ['strike', 'isStruck'],
]);
const DAYS_FROM_1900_TO_1904 = 1_462;

/** A worksheet's cells, each formula giving the result that was saved with it. */
export function readXlsxSheet(part: Uint8Array | undefined, shared: Shared): StoredSheet {
  if (!part) throw new WorkbookFault('damaged');
  const rows: (StoredRow & { cells: StoredCell[] })[] = [];
  const merges: Merge[] = [];
  const hiddenColumns = new Set<number>();
  const inline = new RichStringReader();
  const zeros: { cells: StoredCell[]; index: number }[] = [];
  let [line, column, characters, hasResults] = [0, 0, 0, false];
  let open: OpenCell | undefined;

  function closeCell(closed: OpenCell, cells: StoredCell[]): void {
    const string = stringOf(closed, inline.take(), shared);
    // One shared string can stand in a million cells.
    for (const { text } of string) characters += text.length + 1;
    if (characters > LIMITS.unpackedBytes.most) throw new WorkbookFault('unpackedBytes');
    const cell = cellOf(closed, string, shared);
    if (!cell || cells.length > LIMITS.columns.most) return;
    if (closed.hasFormula && !cell.fault) {
      if (Number(closed.saved) === 0) zeros.push({ cells, index: cells.length });
      else hasResults = true;
    }
    cells.push(cell);
  }

  visitXml(part, {
    open(name, attributes, path): void {
      if (open) {
        if (name === 'f') open.hasFormula = true;
        else if (name === 'v') open.saved = '';
        else inline.open(name, attributes, path);
      } else if (name === 'c') {
        column = placeOf(attributes.r)?.column ?? column + 1;
        open = { column, attributes, hasFormula: false };
      } else if (name === 'row' && path.at(-1) === 'sheetData') {
        [line, column] = [/^[1-9]\d{0,8}$/.test(attributes.r ?? '') ? Number(attributes.r) : line + 1, 0];
        if (rows.at(-1)?.cells.length === 0) rows.pop();
        rows.push({ line, cells: [], isHidden: isOn(attributes.hidden) });
      } else if (name === 'col' && (isOn(attributes.hidden) || Number(attributes.width) === 0)) {
        const last = Math.min(Number(attributes.max), LIMITS.columns.most);
        for (let hidden = Math.max(1, Number(attributes.min)); hidden <= last; hidden++) hiddenColumns.add(hidden);
      } else if (name === 'mergeCell') {
        const [first, last] = (attributes.ref ?? '').split(':').map(placeOf);
        if (first && last) merges.push({ ...first, lastLine: last.line, lastColumn: last.column });
      }
    },
    text(text, path): void {
      if (open && path.at(-1) === 'v') open.saved += text;
      else if (open) inline.text(text, path);
    },
    close(name): void {
      if (name !== 'c' || !open) return;
      closeCell(open, rows.at(-1)?.cells ?? []);
      open = undefined;
    },
  });
  for (const { cells, index } of shared.asksForCalculation ? zeros : []) {
    const cell = cells[index];
    // Where other formulas have results, the script did work them out, and this one may really give 0.
    if (cell) cells[index] = { ...cell, fault: hasResults ? 'doubtful-zero' : 'uncalculated' };
  }
  for (const { cells } of rows) cells.sort((a, b) => a.column - b.column);
  return { rows: rows.sort((a, b) => a.line - b.line), merges, hiddenColumns };
}

export function isOn(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}

/** A font as an element such as `<b/>` or `<strike val="0"/>` leaves it. */
export function withFlag(font: Font, name: string, { val = '1' }: Attributes): Font {
  const flag = FONT_FLAGS.get(name);
  return flag ? { ...font, [flag]: isOn(val) } : font;
}

/** Gathers the runs of a shared or inline string, without the pronunciation guide beside them. */
export class RichStringReader {
  #runs: { text: string; font?: Font }[] = [];

  open(name: string, attributes: Attributes, path: readonly string[]): void {
    if (path.includes('rPh')) return;
    const [parent, run] = [path.at(-1), this.#runs.at(-1)];
    if (name === 'r' || (name === 't' && parent !== 'r')) this.#runs.push({ text: '' });
    else if (run && parent === 'rPr') run.font = withFlag(run.font ?? PLAIN_FONT, name, attributes);
  }

  text(text: string, path: readonly string[]): void {
    const run = this.#runs.at(-1);
    if (run && path.at(-1) === 't' && !path.includes('rPh')) run.text += text;
  }

  take(): RichString {
    const runs = this.#runs;
    this.#runs = [];
    for (const run of runs) run.text = unescaped(run.text);
    return runs;
  }
}

/** Workbooks spell control characters as `_x000D_`. A line end in the XML itself is one line feed. */
function unescaped(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function placeOf(reference: string | undefined): { line: number; column: number } | undefined {
  const [, letters, line] = /^\$?([A-Z]{1,3})\$?(\d*)/.exec(reference ?? '') ?? [];
  if (!letters) return undefined;
  return { line: Number(line), column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) };
}

function stringOf({ attributes, saved = '' }: OpenCell, inline: RichString, shared: Shared): RichString {
  if (inline.length > 0) return inline;
  if (attributes.t !== 's' || saved === '') return [{ text: unescaped(saved) }];
  const string = shared.strings[Number(saved)];
  if (!string) throw new WorkbookFault('damaged');
  return string;
}

function cellOf(open: OpenCell, string: RichString, shared: Shared): StoredCell | undefined {
  const { column, attributes, hasFormula, saved } = open;
  const { format, font } = shared.styles[Number(attributes.s ?? 0)] ?? PLAIN_STYLE;
  const type = attributes.t ?? 'n';
  const text = string[0]?.text.trim() ?? '';
  if (text === '' && string.length <= 1) {
    // Only a formula that gives text can give nothing.
    return hasFormula && (type !== 'str' || saved === undefined) ? struckIf(font, uncalculatedCell(column)) : undefined;
  }
  if (type === 'e') return struckIf(font, { column, text, value: text, fault: 'error' });
  if (type === 'b') return struckIf(font, booleanCell(isOn(text), column));
  if (type === 'd') return struckIf(font, isoDateCell(text, format, column));
  if (type === 'n' && Number.isFinite(Number(text))) {
    return struckIf(font, storedNumberCell(keptDigits(Number(text)), format, column, shared.isFrom1904));
  }
  const isWorded = format && string.length === 1 && format.code.includes('@');
  const runs = string.map((run) => ({
    text: isWorded ? formatted(format.code, text) : run.text,
    font: run.font ?? font,
  }));
  return textCell(runs, column);
}

function storedNumberCell(value: number, format: CellStyle['format'], column: number, isFrom1904: boolean): StoredCell {
  if (!format?.isDate) return numberCell(value, format && formatted(format.code, value), column);
  const hasDay = /[dy]|mmm/i.test(format.code.replace(/"[^"]*"|\\.|\[[^\]]*\]/g, ''));
  const days = hasDay && isFrom1904 ? value + DAYS_FROM_1900_TO_1904 : value;
  return dateCell(formatted(hasDay ? 'yyyy-mm-dd' : '[hh]:mm', days), formatted(format.code, days), column);
}

/** Strict workbooks spell their dates out. */
function isoDateCell(iso: string, format: CellStyle['format'], column: number): StoredCell {
  const time = Date.parse(`${/^\d\d:/.test(iso) ? '1899-12-30T' : ''}${iso.replace(/Z$/, '')}Z`);
  if (Number.isNaN(time) || !format?.isDate) return dateCell(iso.replace(/T00:00.*/, ''), undefined, column);
  return storedNumberCell((time - Date.UTC(1899, 11, 30)) / 86_400_000, format, column, false);
}
