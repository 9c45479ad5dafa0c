import { runFormula } from '../../formula/formula.ts';
import { BOOLEAN, isRecord, type RecordValue, type Value } from '../../formula/value.ts';
import { isRow } from '../../game/collections.ts';
import { readable } from '../../game/names.ts';
import { printedLabel } from '../../game/translation/printed.ts';
import type { ColumnAlignment } from '../../markup/tree.ts';
import { type BookTable, type BookText, plain, type TableRow, wordsOf } from '../book.ts';
import type { Context } from '../compile/context.ts';
import { contextsOf, formulaItemsOf, reportEmpty } from '../compile/items.ts';
import { choiceOf, invalid, type Options, optionScalar, textOf, wordOf } from '../compile/options.ts';
import { pictureOf, spriteOf } from '../compile/sprites.ts';
import type { DirectiveCall, DirectiveKind } from './directive.ts';
import { fieldsNamed, fieldText, isEmpty, readableFields } from './fields.ts';
import { rangeOf, type TableRange } from './ranges.ts';

type Body = Pick<BookTable, 'header' | 'rows' | 'overHeader' | 'hasRowHeaders'>;

interface Column {
  readonly heading: BookText;
  cell(context: Context, item: Value): BookText;
}

const ALIGNMENTS = ['left', 'center', 'right'] as const;
/** A figure, with at most a sign, unit or range about it. */
const FIGURE = /^[^\p{L}]{0,12}[%×x]?$/u;
/** As a share of the text's width. */
const PICTURE_WIDTH = 0.1;

export const table: DirectiveKind = {
  options: ['columns', 'caption', 'pictures', 'width', 'align', 'down', 'across', 'cell', 'when'],
  label: 'optional',
  body: 'options',
  run(call, context) {
    const { label, options } = call;
    const hasRange = options.node('down') ?? options.node('across');
    const caption = options.text('caption');
    if (Boolean(label) === Boolean(hasRange)) {
      const hint = 'write `::table[NAME]` with a component or table, or give ranges as `down:` and `across:`';
      context.problems.error('directive-invalid', options.span, '`::table` needs either rows or a range', { hint });
      return [];
    }
    const body = label ? fromRows(call, context) : fromRanges(options, context);
    return body && body.header.length > 0
      ? [{ kind: 'table', ...body, caption, align: alignmentsOf(body, options) }]
      : [];
  },
};

function fromRows({ label, options }: DirectiveCall, context: Context): Body | undefined {
  refuse(options, ['cell'], 'a table of rows', 'say what each column holds under `columns`');
  const items = label && formulaItemsOf(label, context);
  if (!items) return undefined;
  if (items.values.length === 0) reportEmpty(items.span, context);
  const values = items.values.filter((value) => !isRow(value) || !value.broken);
  if (values.length === 0) return undefined;
  const columns = columnsOf(options, values.filter(isRecord), context);
  if (!context.allowance.spend(values.length * columns.length, items.span, context.problems)) return undefined;
  const width = options.length('width');
  const hasPictures = options.flag('pictures');
  const rows = contextsOf({ ...items, values }, context).flatMap((inner, index): TableRow[] => {
    const item = values[index] ?? null;
    if (!holds(options, inner)) return [];
    const cells = columns.map((column) => column.cell(inner, item));
    if (!isRow(item)) return [{ cells }];
    const sprite = hasPictures ? spriteOf(item, 'front', options.span, context) : undefined;
    const usual = context.theme.body.width * PICTURE_WIDTH * (sprite?.outline ? 1 : 0.6);
    return [{ cells, picture: pictureOf(sprite, width ?? usual), anchor: context.targets.show(item, 'table') }];
  });
  return { header: columns.map((column) => column.heading), rows, hasRowHeaders: true };
}

function columnsOf(options: Options, records: readonly RecordValue[], context: Context): Column[] {
  const [first] = records;
  if (!first) return options.required('columns', '{ Value: = this }') ? wordedColumns(options) : [];
  if (options.node('columns')?.kind === 'map') return wordedColumns(options);
  const chosen = options.list('columns');
  const filled = readableFields(first, context).filter((name) => records.some((record) => !isEmpty(record.get(name))));
  const roll = filled.filter((name) => name === 'roll');
  const usual = [...roll, ...(isRow(first) ? ['name'] : []), ...filled.filter((name) => name !== 'roll')];
  return (chosen ? fieldsNamed(chosen, first, context) : usual).map((name) => ({
    heading: plain(printedLabel(context.game, readable(name), context.problems)),
    cell: (inner, item) => (isRecord(item) ? fieldText(item, name, inner) : []),
  }));
}

function wordedColumns(options: Options): Column[] {
  return options.entries('columns', 'Price: = 2 * power').map(({ key, keySpan, value }) => ({
    heading: textOf(optionScalar({ value: key, span: keySpan }), options.context) ?? [],
    cell: (inner) => textOf(value, inner) ?? [],
  }));
}

function fromRanges(options: Options, context: Context): Body | undefined {
  refuse(options, ['pictures', 'width'], 'a table of a formula', 'remove it');
  const [down, across] = [rangeOf(options, 'down'), rangeOf(options, 'across')];
  if (options.node('down') && options.node('across'))
    return down && across && fromTwoRanges(down, across, options, context);
  refuse(options, ['cell'], 'a table with one range', 'give `columns`, each a heading with its formula');
  const range = down ?? across;
  const columns =
    options.node('cell') || options.required('columns', '{ Price: = 2 * power }') ? wordedColumns(options) : [];
  if (!range || !context.allowance.spend(range.steps.length * columns.length, options.span, context.problems))
    return undefined;
  const headings = [plain(range.heading), ...columns.map((column) => column.heading)];
  const lines = range.steps
    .filter((step) => holds(options, step.within(context)))
    .map((step) => [step.label, ...columns.map((column) => column.cell(step.within(context), null))]);
  const turned = headings.map((heading, index) => [heading, ...lines.map((line) => line[index] ?? [])]);
  const [header = [], ...rows] = down ? [headings, ...lines] : turned;
  return { header, rows: rows.map((cells) => ({ cells })), hasRowHeaders: true };
}

function fromTwoRanges(down: TableRange, across: TableRange, options: Options, context: Context): Body | undefined {
  refuse(options, ['columns'], 'a table with two ranges', 'give `cell`, the formula that fills it');
  const cell = options.required('cell', '= rank * price');
  if (!cell || !context.allowance.spend(down.steps.length * across.steps.length, options.span, context.problems))
    return undefined;
  const rows = down.steps.map((row) => {
    const cells = across.steps.map((column) => {
      const inner = column.within(row.within(context));
      return (holds(options, inner) && textOf(cell, inner)) || [];
    });
    return { cells: [row.label, ...cells] };
  });
  const header = [plain(down.heading), ...across.steps.map((step) => step.label)];
  return { header, overHeader: plain(across.heading), rows, hasRowHeaders: true };
}

function holds(options: Options, context: Context): boolean {
  const when = options.scalar('when');
  return !when || runFormula(when, context.scope, context.problems, BOOLEAN) === true;
}

function refuse(options: Options, keys: readonly string[], kind: string, hint: string): void {
  for (const key of keys) {
    const node = options.node(key);
    if (node) invalid(node.span, `${kind} has no use for \`${key}\``, hint, options.context);
  }
}

function alignmentsOf({ header, rows }: Body, options: Options): (ColumnAlignment | undefined)[] {
  const chosen = options.list('align')?.map((node) => {
    const word = wordOf(node, options.context);
    return word && choiceOf(word, 'align', ALIGNMENTS, options.context);
  });
  const isFigure = (cell: BookText = []): boolean => FIGURE.test(wordsOf(cell.filter(({ kind }) => kind !== 'icon')));
  return header.map(
    (_, index) => chosen?.[index] ?? (rows.every(({ cells }) => isFigure(cells[index])) ? 'center' : undefined),
  );
}
