// Which errors are the fault of a single row, so that a draft or a partial build may go on past them.
import type { Diagnostic, Span } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import type { SourceNode } from '../../source/node.ts';
import type { Row } from '../game.ts';
import { GameRow } from './row.ts';

type Point = Pick<Span, 'line' | 'column'>;

/** These may lie in a row, but put other rows in doubt. */
const BEYOND_A_ROW = /^(?:yaml-|csv-|data-|sheet-|limit-|id-repeated|file-encoding)/;

/** The errors that lie in each of these rows. An error in no row is left out. */
export function errorsByRow(rows: readonly Row[], errors: readonly Diagnostic[]): Map<Row, Diagnostic[]> {
  const found = new Map<Row, Diagnostic[]>();
  if (errors.length === 0) return found;
  const own = rows.filter((row) => row instanceof GameRow);
  const byFile = groupBy(
    own.toSorted((a, b) => order(a.span, b.span)),
    ({ span }) => fileOf(span),
  );
  // Generated rows share their start. A default or an anchor gives many rows one value.
  const byStart = groupBy(own, ({ span }) => placeOf(span));
  const byValue = groupBy(
    own.filter(({ broken }) => broken).flatMap((row) => row.faultySpans().map((span) => ({ row, span }))),
    ({ span }) => placeOf(span),
  );
  function ownersOf(error: Diagnostic): readonly Row[] {
    const { line = 0, column = 0, code, message } = error;
    const before = lastUpTo(byFile.get(fileOf(error)) ?? [], { line, column });
    const isInside = before && (code === 'field-unknown' || line <= lastLineOf(before));
    const sharers = byValue.get(placeOf(error))?.map(({ row }) => row);
    const among = sharers ?? (isInside ? byStart.get(placeOf(before.span)) : undefined) ?? [];
    const named = among.filter(({ name }) => message.includes(`\`${name}\``));
    const broken = among.filter((row) => row.broken);
    return [named, broken].find(({ length }) => length > 0 && !sharers) ?? among;
  }
  for (const error of errors.filter(({ code }) => !BEYOND_A_ROW.test(code))) {
    for (const row of ownersOf(error)) found.set(row, [...(found.get(row) ?? []), error]);
  }
  return found;
}

/** Lets later phases use a broken row: `picture` stands for each picture that it lacks, and other faulty values stay unknown. */
export function patchUp(row: Row, picture: string): void {
  if (!(row instanceof GameRow) || !row.broken) return;
  for (const record of row.state.records) record.fillPictures(picture);
  row.broken = false;
}

/** Such as the path of a picture that is missing. */
export function typedIfFaulty(row: Row, field: string): string | undefined {
  return row instanceof GameRow ? row.faultyText(field) : undefined;
}

function fileOf({ file, sheet }: Partial<Span>): string {
  return `${file}\0${sheet}`;
}

function placeOf(span: Partial<Span>): string {
  return `${fileOf(span)}\0${span.line}:${span.column}`;
}

function order(a: Point, b: Point): number {
  return a.line - b.line || a.column - b.column;
}

/** The last of some sorted rows that starts at or before a point. */
function lastUpTo(rows: readonly GameRow[], point: Point): GameRow | undefined {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (order((rows[middle] as GameRow).span, point) <= 0) low = middle + 1;
    else high = middle;
  }
  return rows[low - 1];
}

function lastLineOf({ nodes, span }: GameRow): number {
  function lastOf(node: SourceNode): number {
    if (node.span.file !== span.file) return 0;
    if (node.kind === 'scalar') return node.spanAt(Math.max(0, node.text.length - 1)).line;
    const parts = node.kind === 'list' ? node.items : node.entries.map(({ value }) => value);
    return parts.reduce((last, part) => Math.max(last, lastOf(part)), node.span.line);
  }
  return [...nodes.values()].reduce((last, node) => Math.max(last, lastOf(node)), span.line);
}
