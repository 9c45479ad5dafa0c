import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { fieldName } from '../field-name.ts';
import { type Cell, columnLetters, type Grid, type GridRow } from './grid.ts';

/** The columns of a field. `perks.1.price` and `perks.1.text` are two leaves under `perks`, then `1`. */
export interface Branch {
  /** The first header under it. */
  readonly header: Cell;
  /** By field name, or by the number in the header for a list. Empty for a single column. */
  readonly children: Map<string | number, Branch>;
}

/** `Q.ty` and `Q.tà` are one word each. */
const SHORT_QUANTITY = /^q\.t[yaàeé]$/i;

/** The steps that a header spells. A dot at an end or beside a space, as in `No.` or `Max. players`, is just a dot. */
export function headerPath(header: string): (string | number)[] {
  const parts = header.replace(/\[(\d{1,6})\]/g, '.$1').split('.');
  const isNested = parts.every((part) => part === part.trim() && /[\p{L}\p{N}_]/u.test(part));
  if (!isNested || /^\d+$/.test(parts[0] ?? '') || SHORT_QUANTITY.test(header)) return [fieldName(header)];
  return parts.map((part) => (/^\d{1,6}$/.test(part) ? Number(part) : fieldName(part)));
}

export function isListBranch({ children }: Pick<Branch, 'children'>): boolean {
  return typeof children.keys().next().value === 'number';
}

/** The top-level fields of a header row. */
export function fieldsOf(grid: Grid, { line, cells }: GridRow, problems: Problems): Branch['children'] | undefined {
  const fields: Branch['children'] = new Map();
  const errorsBefore = problems.errorCount;
  for (const header of cells) {
    const path = headerPath(header.text);
    const span = grid.span(line, header.column);
    if (path.length > LIMITS.nesting.most)
      return reportLimit(problems, 'nesting', span, 'this header', 'use fewer dots');
    const rival = place(fields, path, header);
    if (!rival) continue;
    const [first, second] = [rival, header].map(({ column }) => columnLetters(column));
    const isSame = headerPath(rival.text).join('.') === path.join('.');
    const spellings = rival.text === header.text ? '' : ` (as \`${rival.text}\`)`;
    const message = isSame
      ? `the header \`${header.text}\` in column ${second} is repeated from column ${first}${spellings}`
      : `the headers \`${rival.text}\` and \`${header.text}\` give \`${path[0]}\` two different shapes`;
    const hint = isSame
      ? `rename or delete one of the two; for a list, number them: \`${path.join('.')}.1\`, \`${path.join('.')}.2\``
      : `rename or delete column ${first} or ${second}`;
    problems.error('header-repeated', span, message, { hint });
  }
  return problems.errorCount === errorsBefore ? fields : undefined;
}

/** Adds a column to the tree, or gives the header that is in its way. */
function place(fields: Branch['children'], path: readonly (string | number)[], header: Cell): Cell | undefined {
  let level = fields;
  for (const [index, step] of path.entries()) {
    const [sibling] = level;
    if (sibling && typeof sibling[0] !== typeof step) return sibling[1].header;
    const existing = level.get(step);
    if (existing && (index === path.length - 1 || existing.children.size === 0)) return existing.header;
    const branch = existing ?? { header, children: new Map() };
    level.set(step, branch);
    level = branch.children;
  }
  return undefined;
}
