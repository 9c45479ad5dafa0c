import { tagged, unread } from '../../drawing/structure.ts';
import { clamp, sum } from '../../units/numbers.ts';
import type { BookTable, BookText, TableRow } from '../book.ts';
import { atStart, bodyStyle, displayStyle, type Layout, type TypeStyle, taggedAs, withRoomFor } from './context.ts';
import { pictureStrip } from './pictures.ts';
import {
  abreast,
  beside,
  between,
  type Column,
  endingWith,
  filled,
  framed,
  heightOf,
  keptWithNext,
  ruled,
  type Strip,
  strip,
  together,
  withAnchor,
  withGap,
} from './strip.ts';
import { extentOf, setText } from './text.ts';

/** The type sizes tried in turn, until no word has to be cut. */
const SCALES = [0.9, 0.82, 0.74];
const SIDE_PADDING = 0.45;

interface TablePlan {
  readonly table: BookTable;
  readonly style: TypeStyle;
  readonly whole: Column;
  readonly picture: Column;
  /** The table's columns that are shown, with the room for their text. */
  readonly cells: readonly (Column & { readonly index: number })[];
}

export function setTable(table: BookTable, column: Column, layout: Layout): Strip[] {
  const { size } = layout.theme;
  const widestPicture = table.rows.reduce((most, row) => Math.max(most, row.picture?.drawing.width ?? 0), 0);
  const picture = atStart(column, layout, size * 0.4, Math.min(widestPicture, column.width / 4));
  const indent = widestPicture > 0 ? picture.width + size * 0.4 : 0;
  const room = column.width - indent;
  const { style, demands } = chooseType(table, room, layout);
  const padding = style.size * SIDE_PADDING;

  const parts = columnGroups(demands, room).flatMap((indexes, part) => {
    const shown = indexes.flatMap((index) => demands[index] ?? []);
    const widths = columnWidths(shown, room);
    const cells = indexes.map((index, place) => ({
      index,
      ...atStart(column, layout, indent + sum(widths.slice(0, place)) + padding, (widths[place] ?? 0) - 2 * padding),
    }));
    return withGap(
      setRows({ table, style, whole: column, picture, cells }, taggedAs(layout, 'Table')),
      size * (part > 0 ? 0.8 : 0.3),
    );
  });
  const caption = setText(table.caption ?? [], displayStyle(layout, 1), column, taggedAs(layout, 'P'));
  return [...keptWithNext(caption), ...parts];
}

function chooseType(table: BookTable, room: number, layout: Layout): { style: TypeStyle; demands: Demand[] } {
  const largest = bodyStyle(layout, SCALES[0]);
  const measured = table.header.map((_, index) => demandOf(table, index, largest, room, layout));
  const least = sum(measured.map((demand) => demand.least));
  const shareOf = (scale: number): number => (layout.theme.size * scale) / largest.size;
  // Where even the smallest type is too wide, the table is split, and so can have a larger one.
  const scale = SCALES.find((each) => least * shareOf(each) <= room) ?? SCALES[1] ?? 1;
  const share = shareOf(scale);
  return {
    style: bodyStyle(layout, scale),
    demands: measured.map(({ least, most, usual }) => ({ least: least * share, most: most * share, usual })),
  };
}

function demandOf(table: BookTable, index: number, style: TypeStyle, room: number, layout: Layout): Demand {
  const padding = 2 * style.size * SIDE_PADDING;
  const header = extentOf(table.header[index] ?? [], { ...style, weight: 700 }, layout);
  const cellStyle = index === 0 && table.hasRowHeaders ? { ...style, weight: 700 } : style;
  const cells = table.rows.map((row) => extentOf(row.cells[index] ?? [], cellStyle, layout));
  const longestWord = cells.reduce((widest, cell) => Math.max(widest, cell.least), header.least);
  return {
    // A huge word is cut, rather than starve the other columns.
    least: Math.min(Math.max(longestWord, style.size), room * 0.4) + padding,
    most: cells.reduce((widest, cell) => Math.max(widest, cell.most), Math.max(header.most, style.size)) + padding,
    usual: Math.max(1, sum(cells.map((cell) => cell.most)) / Math.max(1, cells.length)),
  };
}

function setRows(plan: TablePlan, layout: Layout): Strip[] {
  const { rows } = plan.table;
  const { height } = layout.theme.body;
  const header = setHeader(plan, layout);
  const repeated =
    heightOf(header) < height / 4 ? header.map((each) => ({ ...each, nodes: unread(each.nodes) })) : undefined;
  const body = rows.flatMap((row, index) => {
    const strips = setRow(row, index, plan, taggedAs(layout, 'TR')).map((each) => ({ ...each, repeated }));
    const isShort = heightOf(strips) < height / 8;
    const isByAnEnd = index < rows.length - 1 && (index === 0 || index === rows.length - 2);
    return isShort ? endingWith(together(strips, 'never'), isByAnEnd ? 'never' : 'free') : strips;
  });
  const whole = endingWith([...header, ...body], 'free');
  if (heightOf(whole) < height * 0.25) return together(whole, 'never');
  return heightOf(whole) < height * 0.45 ? together(whole, 'avoid') : whole;
}

function setHeader({ table, style, whole, cells }: TablePlan, layout: Layout): Strip[] {
  const { colors } = layout.theme;
  if (table.header.every((cell) => cell.length === 0))
    return [strip(0, [ruled(whole, 0, colors.heading, 0.9)], 'never')];
  const headerStyle = { ...style, weight: 700, color: colors.headingText, isOneColor: true, isHyphenated: false };
  const others = cells.length > 1 ? cells.slice(1) : cells;
  const left = Math.min(...others.map(({ x }) => x));
  const spanned = { x: left, width: Math.max(...others.map(({ x, width }) => x + width)) - left };
  const over = setText(
    table.overHeader ?? [],
    { ...headerStyle, align: 'center' },
    spanned,
    taggedAs(taggedAs(layout, 'TR'), 'TH', { scope: 'Column', columnSpan: cells.length }),
  );
  const lines = setCells(table.header, () => headerStyle, { table, cells }, taggedAs(layout, 'TR'));
  const padding = strip(style.size * 0.32);
  const strips = keptWithNext([padding, ...over, ...lines, padding]);
  return framed(strips, (top, bottom) => [
    filled(between(whole, top, bottom), colors.tableHeader),
    ruled(whole, bottom - 0.45, colors.heading, 0.9),
  ]);
}

function setRow(row: TableRow, index: number, plan: TablePlan, layout: Layout): Strip[] {
  const { table, style, whole } = plan;
  const { colors, body } = layout.theme;
  const styleOf = (column: number): TypeStyle =>
    column === 0 && table.hasRowHeaders ? { ...style, weight: 700 } : style;
  let lines = setCells(row.cells, styleOf, plan, { ...layout, span: row.span ?? layout.span });
  if (row.picture) {
    const image = pictureStrip(row.picture, plan.picture, body.height / 4, taggedAs(layout, 'TD'));
    lines = beside(image, [strip(Math.max(0, (image.height - heightOf(lines)) / 2), [], 'never'), ...lines]);
  }
  const padding = style.size * 0.26;
  const strips = [strip(padding, [], 'never'), ...endingWith(lines, 'never'), strip(padding)];
  const isLast = index === table.rows.length - 1;
  return framed(withAnchor(strips, row.anchor), (top, bottom) => [
    ...(index % 2 === 1 ? [filled(between(whole, top, bottom), colors.stripe)] : []),
    ruled(whole, bottom - 0.2, isLast ? colors.heading : colors.rule, isLast ? 0.7 : 0.35),
  ]);
}

function setCells(
  texts: readonly BookText[],
  styleOf: (column: number) => TypeStyle,
  { table, cells }: Pick<TablePlan, 'table' | 'cells'>,
  layout: Layout,
): Strip[] {
  // The cells of a row share their baselines, so ruby in one opens the lines of all.
  const inRow = (index: number): TypeStyle =>
    withRoomFor(texts.flat(), { ...styleOf(index), align: table.align?.[index] });
  return abreast(
    cells.map((cell) => {
      const scope = texts === table.header ? 'Column' : cell.index === 0 && table.hasRowHeaders ? 'Row' : undefined;
      const inCell = taggedAs(layout, scope ? 'TH' : 'TD', { scope });
      const lines = setText(texts[cell.index] ?? [], inRow(cell.index), cell, inCell);
      // An empty cell still has its place in the row.
      return lines.length > 0 ? lines : [strip(styleOf(0).leading, tagged(inCell.tag, []))];
    }),
  );
}

export interface Demand {
  /** The longest word. */
  readonly least: number;
  /** The longest cell, unwrapped. */
  readonly most: number;
  /** The average cell, unwrapped. */
  readonly usual: number;
}

/** Widths that add up to `width`. Short columns stay unwrapped, and the rest goes where there is most text. */
export function columnWidths(demands: readonly Demand[], width: number): number[] {
  const most = sum(demands.map((demand) => demand.most));
  if (most <= width) {
    const spare = width - most;
    return demands.map((demand) => demand.most + (spare / demands.length + (spare * demand.most) / most) / 2);
  }
  const least = sum(demands.map((demand) => demand.least));
  if (least >= width) return demands.map((demand) => (demand.least * width) / least);

  // Sharing by the square root of the text's length is what makes the rows shortest.
  const widthsAt = (level: number): number[] =>
    demands.map((demand) => clamp(level * Math.sqrt(demand.usual), demand.least, demand.most));
  let [low, high] = [0, width];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (sum(widthsAt(middle)) > width) high = middle;
    else low = middle;
  }
  return widthsAt(low);
}

/** The columns in groups that each fit the width. Every group starts with the first column, which names the rows. */
export function columnGroups(demands: readonly Demand[], width: number): number[][] {
  const first = demands[0]?.least ?? 0;
  const groups = [[0]];
  let used = first;
  for (const [index, { least }] of demands.entries()) {
    if (index === 0) continue;
    if (used + least > width && used > first) {
      groups.push([0]);
      used = first;
    }
    groups.at(-1)?.push(index);
    used += least;
  }
  return groups;
}
