import type { Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { isBlank } from '../plain.ts';
import { wrapperOf } from '../yaml/shapes.ts';
import type { Syntax } from '../yaml/syntax.ts';
import { parseDocument, type YamlDocument } from '../yaml.ts';
import { type Draft, isSame, type Path, withValue } from './draft.ts';
import { type ListPlan, planList, plannedRows, type RowEdit, reportUnsafe } from './row-edit.ts';
import { insertion, lineBreakNear, type Splice, spliced } from './splice.ts';
import { Rewriter, type ValueSlot } from './yaml-rewrite.ts';
import { YamlText } from './yaml-text.ts';

/** Edits the rows of a YAML or JSON text, and reads the result back to prove that nothing else changed. */
export function editYaml(
  text: string,
  file: string,
  edits: readonly RowEdit[],
  problems: Problems,
): string | undefined {
  const start = { file, line: 1, column: 1 };
  const faults = new Problems();
  const document = parseDocument(text, start, faults);
  if (!document) {
    for (const diagnostic of faults.list) problems.add(diagnostic);
    return undefined;
  }
  const rewriter = new Rewriter(document.lines, text, new YamlText(/\.json$/i.test(file)));
  let expected: Draft | undefined = document.root;
  let splices: Splice[] = [];
  let firstSpan: Span | undefined;
  for (const [list, group] of byList(edits)) {
    const wrapper = list.length === 0 ? wrapperOf(document.root) : undefined;
    const path = wrapper ? [wrapper.key] : list;
    const slot = slotAt(document, path, rewriter, problems);
    if (!slot) return undefined;
    const rows = slot.node.kind === 'list' ? slot.node.items : [];
    // A data file's rows are numbered without its blank items.
    const indexes = [...rows.keys()].filter((index) => list.length > 0 || rows[index]?.kind === 'map');
    const plan = planList(rows, group, { span: slot.node.span, indexOf: (step) => indexes[step] ?? -1 }, problems);
    if (!plan) return undefined;
    const wanted = plannedRows(rows, plan);
    const [touched = -1] = [...plan.changed.keys(), ...plan.removed, ...plan.copies.keys()];
    firstSpan ??= rows[touched]?.span;
    expected &&= withValue(expected, path, { kind: 'list', items: wanted });
    splices = [...splices, ...listSplices(slot, plan, wanted, rewriter)];
  }
  const edited = spliced(text, splices);
  const newFaults = new Problems();
  const reread = parseDocument(edited, start, newFaults);
  if (reread && expected && isSame(reread.root, expected) && newFaults.errorCount <= faults.errorCount) return edited;
  const anchor = anchorsIn(document.syntax).findLast((node) => splices.some((splice) => touches(splice, node)));
  if (!anchor) return reportUnsafe(firstSpan ?? start, problems);
  return reportShared(document.lines.span(anchor.start), anchor.anchor ?? '', problems);
}

function byList(edits: readonly RowEdit[]): Iterable<[Path, RowEdit[]]> {
  const groups = new Map<string, [Path, RowEdit[]]>();
  for (const edit of edits) {
    const list = edit.action === 'add' ? edit.list : edit.row.slice(0, -1);
    const group = groups.get(JSON.stringify(list)) ?? [list, []];
    groups.set(JSON.stringify(list), group);
    group[1].push(edit);
  }
  return groups.values();
}

function slotAt(document: YamlDocument, path: Path, rewriter: Rewriter, problems: Problems): ValueSlot | undefined {
  let slot: ValueSlot = { syntax: document.syntax, node: document.root, after: 0, inFlow: false };
  for (const step of path) {
    const { syntax, node } = slot;
    if (syntax.kind === 'alias') break;
    const inner = syntax.kind === 'map' && node.kind === 'map' ? rewriter.field(syntax, node, String(step)) : undefined;
    if (!inner) return reportUnsafe(node.span, problems);
    slot = inner;
  }
  if (slot.syntax.kind === 'alias')
    return reportShared(document.lines.span(slot.syntax.start), slot.syntax.name, problems);
  return slot.node.kind === 'list' || isBlank(slot.node) ? slot : reportUnsafe(slot.node.span, problems);
}

function listSplices(slot: ValueSlot, plan: ListPlan, wanted: readonly Draft[], rewriter: Rewriter): Splice[] {
  const { syntax: list, node } = slot;
  if (wanted.length === 0) return rewriter.rewrite(slot, { kind: 'list', items: [] });
  if (list.kind !== 'list' || node.kind !== 'list' || list.items.length === 0) return firstRows(slot, wanted, rewriter);
  const entries = rewriter.entries(list);
  const rewritten = (index: number, row: Draft): Splice[] => {
    const item = rewriter.item(list, node, entries, index);
    return item ? rewriter.rewrite(item, row) : [];
  };
  const copied = (index: number, row: Draft): string => {
    const [item, extent] = [list.items[index], entries.extents[index]];
    // A second anchor of the same name would capture the aliases below it.
    if (!item || !extent || anchorsIn(item).length > 0) return rewriter.newItem(list, entries, row);
    return spliced(
      rewriter.typed,
      rewritten(index, row),
      extent.start,
      list.isFlow ? extent.end : entries.endOfBlock(extent),
    );
  };
  const inserted = new Map([...plan.copies].map(([index, rows]) => [index, rows.map((row) => copied(index, row))]));
  const last = list.items.length - 1;
  const added = plan.added.map((row) => rewriter.newItem(list, entries, row));
  inserted.set(last, [...(inserted.get(last) ?? []), ...added]);
  const changes = [...plan.changed].flatMap(([index, row]) => (plan.removed.has(index) ? [] : rewritten(index, row)));
  return [...changes, ...entries.splices({ removed: plan.removed, inserted })];
}

/** Rows for a list that has none to take its style from. */
function firstRows(slot: ValueSlot, rows: readonly Draft[], rewriter: Rewriter): Splice[] {
  const { lines, typed, style } = rewriter;
  const { syntax, after, inFlow } = slot;
  const isEmptyFile = after === 0 && isBlank(slot.node);
  const lineBreak = lineBreakNear(typed, after);
  const indent = after === 0 ? 0 : lines.text.slice(lines.startOfLine(after), after).search(/[^ -]/) + 2;
  const newLine = lineBreak + ' '.repeat(indent);
  const written = style.isJson
    ? `[${rows.map((row) => `${newLine}  ${style.inline(row, true)}`).join(',')}${newLine}]`
    : rows.map((row) => `- ${style.block(row, `${newLine}  `)}`).join(newLine);
  if (isEmptyFile)
    return [insertion(typed.length, (/(?:^|[\r\n])$/.test(typed) ? '' : lineBreak) + written + lineBreak)];
  if (after === 0) return [{ start: syntax.start, end: syntax.end, text: written }];
  if (inFlow) return rewriter.rewrite(slot, { kind: 'list', items: rows });
  return [{ start: after, end: syntax.end, text: '' }, insertion(lines.endOfLine(syntax.end), newLine + written)];
}

function anchorsIn(syntax: Syntax): Syntax[] {
  const own = syntax.anchor === undefined ? [] : [syntax];
  if (syntax.kind === 'list') return [...own, ...syntax.items.flatMap(anchorsIn)];
  return syntax.kind === 'map'
    ? [...own, ...syntax.pairs.flatMap(({ value }) => (value ? anchorsIn(value) : []))]
    : own;
}

/** A field added at the end of a map goes after the comment on its last line, hence the slack. */
function touches(splice: Splice, { start, end, kind }: Syntax): boolean {
  const isReal = splice.text !== '' || splice.end > splice.start;
  return isReal && splice.end >= start && splice.start <= end + (kind === 'scalar' ? 0 : 200);
}

function reportShared(span: Span, anchor: string, problems: Problems): undefined {
  return problems.error(
    'edit-shared',
    span,
    `this is shared through \`&${anchor}\`, so the edit would alter other rows too`,
    {
      hint: `to change them all, edit the file by hand; to change one, first give the others their own values in place of \`*${anchor}\``,
    },
  );
}
