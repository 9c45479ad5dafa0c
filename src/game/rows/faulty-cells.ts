import type { Diagnostic, Span } from '../../diagnostics/diagnostic.ts';
import type { SourceMap, SourceNode } from '../../source/node.ts';
import { faultyNode } from '../nodes.ts';

/** Blanks out the cells that the sheet's reader has reported, such as `#REF!`, so that nothing reports them again. */
export function withoutFaultyCells(rows: readonly SourceMap[], errors: readonly Diagnostic[]): readonly SourceMap[] {
  const cells = new Set(
    errors.filter(({ code }) => code.startsWith('cell-')).map(({ line, column }) => `${line}:${column}`),
  );
  // A row with too many cells has slipped sideways, so only its first is to be trusted.
  const slipped = new Set(errors.filter(({ code }) => code === 'header-missing').map(({ line }) => line));
  if (cells.size === 0 && slipped.size === 0) return rows;
  return rows.map((row) => {
    const isAtFault = ({ line, column }: Span): boolean =>
      cells.has(`${line}:${column}`) || (slipped.has(line) && column > row.span.column);
    return cleanedMap(row, isAtFault);
  });
}

function cleanedMap(node: SourceMap, isAtFault: (span: Span) => boolean): SourceMap {
  return { ...node, entries: node.entries.map((entry) => ({ ...entry, value: cleaned(entry.value, isAtFault) })) };
}

function cleaned(node: SourceNode, isAtFault: (span: Span) => boolean): SourceNode {
  if (node.kind === 'map') return cleanedMap(node, isAtFault);
  if (node.kind === 'list') return { ...node, items: node.items.map((item) => cleaned(item, isAtFault)) };
  return isAtFault(node.span) ? faultyNode(node.span) : node;
}
