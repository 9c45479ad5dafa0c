import type { Excerpt, Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Files } from './files.ts';
import { PICTURE_FILE } from './picture-names.ts';
import { cellName, type Grid, type GridRow } from './sheet/grid.ts';

const WIDEST = 120;
const WIDEST_NEIGHBOUR = 24;
const CELL_BORDER = ' | ';

/** What has been split into lines or cells, by file, so that many diagnostics in one file cost little. */
interface Seen {
  readonly lines: Map<string, readonly string[] | undefined>;
  readonly sheets: Map<string, ReadonlyMap<number, GridRow>>;
}

const seen = new WeakMap<Files, Seen>();

function seenIn(files: Files): Seen {
  const known = seen.get(files) ?? { lines: new Map(), sheets: new Map() };
  seen.set(files, known);
  return known;
}

function sheetKey({ file, sheet }: Pick<Span, 'file' | 'sheet'>): string {
  return `${file}\0${sheet ?? ''}`;
}

/** Marks a file as a sheet, whose spans are rows and columns. */
export function rememberGrid(files: Files, grid: Grid): void {
  seenIn(files).sheets.set(sheetKey(grid), new Map([...grid.struck, ...grid.rows].map((row) => [row.line, row])));
}

/** The source line of a span, or its row's cells, for a code frame. */
export function excerptAt(files: Files, span: Span): Excerpt | undefined {
  const { lines, sheets } = seenIn(files);
  const rows = sheets.get(sheetKey(span));
  if (rows) return rowExcerpt(rows.get(span.line), span);
  if (/\.(?:[ct]sv|xls[xm]?|f?ods|numbers)$/i.test(span.file)) return undefined;
  if (PICTURE_FILE.test(span.file) && !/\.svg$/i.test(span.file)) return undefined;
  if (!lines.has(span.file)) lines.set(span.file, files.text(span.file, undefined, new Problems())?.split(/\r\n?|\n/));
  const text = lines.get(span.file)?.[span.line - 1];
  return text === undefined ? undefined : cutAround(text, span.column - 1, span.length ?? 1);
}

function rowExcerpt(row: GridRow | undefined, { line, column, sheet }: Span): Excerpt {
  const texts = new Map(row?.cells.map((cell) => [cell.column, cell.text]));
  const first = Math.min(column, row?.cells[0]?.column ?? column);
  const last = Math.max(column, row?.cells.at(-1)?.column ?? column);
  const shown = Array.from({ length: last - first + 1 }, (_, index) => {
    const most = first + index === column ? WIDEST : WIDEST_NEIGHBOUR;
    const text = texts.get(first + index) ?? ' ';
    return (text.length > most ? `${text.slice(0, most - 1)}…` : text).replaceAll('\n', '↵');
  });
  const start = shown.slice(0, column - first).reduce((sum, text) => sum + text.length + CELL_BORDER.length, 0);
  const cell = sheet === undefined ? cellName(line, column) : `${sheet}!${cellName(line, column)}`;
  return { ...cutAround(shown.join(CELL_BORDER), start, shown[column - first]?.length ?? 1), cell };
}

function cutAround(line: string, offset: number, length: number): Excerpt {
  const start = Math.max(0, Math.min(offset, line.length));
  const from = wholeCharacter(line, Math.max(0, Math.min(start - WIDEST / 3, line.length - WIDEST)));
  const to = wholeCharacter(line, Math.min(line.length, from + WIDEST));
  const [before, after] = [from > 0 ? '…' : '', to < line.length ? '…' : ''];
  // A stranger's file must not send escape codes to the terminal.
  const text = line.slice(from, to).replace(/\p{Cc}/gu, (control) => (control === '\t' ? ' ' : '\uFFFD'));
  return {
    text: before + text + after,
    start: start - from + before.length,
    length: Math.max(1, Math.min(length, to - start)),
  };
}

function wholeCharacter(line: string, offset: number): number {
  return /[\uDC00-\uDFFF]/.test(line.charAt(offset)) ? offset + 1 : offset;
}
