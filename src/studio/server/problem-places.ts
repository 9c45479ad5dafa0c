import type { Diagnostic, Span } from '../../diagnostics/diagnostic.ts';
import { inReadingOrder } from '../../diagnostics/group.ts';
import type { Collection } from '../../game/game.ts';
import { fieldFor } from '../../game/rows/keys.ts';
import { columnKey } from '../../pipeline/edit/plan.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { excerptAt } from '../../source/excerpt.ts';
import type { SourceNode } from '../../source/node.ts';
import type { Problem } from '../api.ts';
import type { Path } from '../values.ts';
import type { Edited, RowInCollection } from './changes.ts';

/** One fault in every row of a large game would swamp the page. */
const MOST_PROBLEMS = 500;

type Point = Pick<Span, 'line' | 'column'>;

/** Gives each diagnostic the row and the field that it is about, where it is about one. */
export async function placeProblems({ game, files, rows }: Edited, found: readonly Diagnostic[]): Promise<Problem[]> {
  const typedRows = game && new TypedRows(game);
  const problems: Problem[] = [];
  for (const diagnostic of inReadingOrder(found).slice(0, MOST_PROBLEMS)) {
    const { file, sheet, line = 0, column = 0 } = diagnostic;
    const point = { line, column };
    const [key, located] = rowBefore(rows, { ...point, file, sheet }) ?? [];
    const list = located && (await typedRows?.listOf(located.row));
    const node = list?.rows[Number(located?.row.address?.path.at(-1))];
    if ('row' in diagnostic) problems.push(diagnostic as Problem);
    else if (game && located && node && line <= lastLineOf(node)) {
      const [first, ...rest] = pathOf(diagnostic, node, located.collection);
      const path = first === undefined ? [] : [columnKey(game, located.collection, String(first)), ...rest];
      problems.push({ ...diagnostic, row: key, path });
    } else {
      const excerpt = files && file && line ? excerptAt(files, { ...diagnostic, file, ...point }) : undefined;
      problems.push({ ...diagnostic, excerpt });
    }
  }
  return problems;
}

/** The last typed row that starts at or before a point of its file. */
function rowBefore(rows: Edited['rows'], point: Point & Partial<Span>): [string, RowInCollection] | undefined {
  let nearest: [string, RowInCollection] | undefined;
  for (const [key, found] of rows) {
    const { span, address } = found.row;
    if (!address || span.file !== point.file || span.sheet !== point.sheet || isBefore(point, span)) continue;
    if (!nearest || isBefore(nearest[1].row.span, span)) nearest = [key, found];
  }
  return nearest;
}

/** The field of a row's node that a diagnostic points at, or failing that, the first one that it names. */
export function pathOf(diagnostic: Diagnostic, row: SourceNode, { columns }: Collection): Path {
  const { code, message, notes = [], line = 0, column = 0 } = diagnostic;
  const isAtStart = line === row.span.line && column === row.span.column;
  const isOfWholeRow = isAtStart && (code.startsWith('check-') || code === 'field-missing');
  const [first, ...rest] = isOfWholeRow ? [] : pathWithin(row, { line, column });
  const path = first === undefined ? [] : [fieldFor(String(first), columns) ?? first, ...rest];
  if (code === 'field-missing') return withMissingField(path, row, diagnostic);
  if (!isOfWholeRow) return path;
  const named = [...notes, message].flatMap((text) => text.match(/[\p{L}\p{N}_]+/gu) ?? []);
  return named.filter((word) => columns.has(word)).slice(0, 1);
}

/** A missing field is reported at the start of its record, which may also be where another field is. */
function withMissingField(path: Path, row: SourceNode, { message, line, column }: Diagnostic): Path {
  const name = /`([^`]+)`/.exec(message)?.[1];
  if (name === undefined || path.at(-1) === name) return path;
  const isAtRow = line === row.span.line && column === row.span.column;
  return isAtRow ? [name] : [...path, name];
}

/** The innermost value that starts at or before a point. A field that merges in from an anchor stands elsewhere. */
function pathWithin(node: SourceNode, point: Point): Path {
  if (node.kind === 'scalar') return [];
  const parts: [string | number, SourceNode][] =
    node.kind === 'list' ? [...node.items.entries()] : node.entries.map(({ key, value }) => [key, value]);
  const [nearest] = parts
    .filter(([, { span }]) => !isBefore(point, span) && !isBefore(span, node.span))
    .sort(([, a], [, b]) => b.span.line - a.span.line || b.span.column - a.span.column);
  return nearest ? [nearest[0], ...pathWithin(nearest[1], point)] : [];
}

function lastLineOf(node: SourceNode): number {
  if (node.kind === 'scalar') return node.spanAt(Math.max(0, node.text.length - 1)).line;
  const parts = node.kind === 'list' ? node.items : node.entries.map(({ value }) => value);
  return parts.reduce((last, part) => Math.max(last, lastLineOf(part)), node.span.line);
}

function isBefore(a: Point, b: Point): boolean {
  return a.line < b.line || (a.line === b.line && a.column < b.column);
}
