import { sum } from '../../units/numbers.ts';
import type { BookTable, BookText, TableRow } from '../book.ts';
import { columnGroups, columnWidths, type Demand } from './column-widths.ts';
import { bodyStyle, displayStyle, type Layout, type TextStyle } from './context.ts';
import { extentOf, setText } from './lines.ts';
import { pictureStrip } from './pictures.ts';
import { between, filled, ruled } from './shapes.ts';
import {
  abreast,
  beside,
  type Column,
  endingWith,
  framed,
  heightOf,
  keptWithNext,
  type Strip,
  strip,
  together,
  withAnchor,
  withGap,
} from './strip.ts';

/** The type sizes tried in turn, until no word has to be cut. */
const SCALES = [0.9, 0.82, 0.74];
const SIDE_PADDING = 0.45;

interface Grid {
  readonly table: BookTable;
  readonly style: TextStyle;
  readonly whole: Column;
  readonly picture: Column;
  /** The table's columns that are shown, with the room for their text. */
  readonly cells: readonly (Column & { readonly index: number })[];
}

export function setTable(table: BookTable, column: Column, layout: Layout): Strip[] {
  const { size } = layout.theme;
  const widestPicture = table.rows.reduce((most, row) => Math.max(most, row.picture?.drawing.width ?? 0), 0);
  const picture = { x: column.x + size * 0.4, width: Math.min(widestPicture, column.width / 4) };
  const indent = widestPicture > 0 ? picture.width + size * 0.4 : 0;
  const room = column.width - indent;
  const { style, demands } = chooseType(table, room, layout);
  const padding = style.size * SIDE_PADDING;

  const parts = columnGroups(demands, room).flatMap((indexes, part) => {
    const shown = indexes.flatMap((index) => demands[index] ?? []);
    const widths = columnWidths(shown, room);
    const cells = indexes.map((index, place) => ({
      index,
      x: column.x + indent + sum(widths.slice(0, place)) + padding,
      width: (widths[place] ?? 0) - 2 * padding,
    }));
    return withGap(setGrid({ table, style, whole: column, picture, cells }, layout), size * (part > 0 ? 0.8 : 0.3));
  });
  const caption = setText(table.caption ?? [], displayStyle(layout, 1), column, layout);
  return [...keptWithNext(caption), ...parts];
}

function chooseType(table: BookTable, room: number, layout: Layout): { style: TextStyle; demands: Demand[] } {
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

function demandOf(table: BookTable, index: number, style: TextStyle, room: number, layout: Layout): Demand {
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

function setGrid(grid: Grid, layout: Layout): Strip[] {
  const { rows } = grid.table;
  const { height } = layout.theme.body;
  const header = setHeader(grid, layout);
  const repeated = heightOf(header) < height / 4 ? header : undefined;
  const body = rows.flatMap((row, index) => {
    const strips = setRow(row, index, grid, layout).map((each) => ({ ...each, repeated }));
    const isShort = heightOf(strips) < height / 8;
    const isByAnEnd = index < rows.length - 1 && (index === 0 || index === rows.length - 2);
    return isShort ? endingWith(together(strips, 'never'), isByAnEnd ? 'never' : 'free') : strips;
  });
  const whole = endingWith([...header, ...body], 'free');
  if (heightOf(whole) < height * 0.25) return together(whole, 'never');
  return heightOf(whole) < height * 0.45 ? together(whole, 'avoid') : whole;
}

function setHeader({ table, style, whole, cells }: Grid, layout: Layout): Strip[] {
  const { colors } = layout.theme;
  if (table.header.every((cell) => cell.length === 0))
    return [strip(0, [ruled(whole, 0, colors.heading, 0.9)], 'never')];
  const headerStyle = { ...style, weight: 700, color: colors.headingText, isOneColor: true };
  const left = cells[1]?.x ?? whole.x;
  const spanned = { x: left, width: whole.x + whole.width - left - style.size * SIDE_PADDING };
  const over = setText(table.overHeader ?? [], { ...headerStyle, align: 'center' }, spanned, layout);
  const lines = setCells(table.header, () => headerStyle, { table, cells }, layout);
  const padding = strip(style.size * 0.32);
  const strips = keptWithNext([padding, ...over, ...lines, padding]);
  return framed(strips, (top, bottom) => [
    filled(between(whole, top, bottom), colors.tableHeader),
    ruled(whole, bottom - 0.45, colors.heading, 0.9),
  ]);
}

function setRow(row: TableRow, index: number, grid: Grid, layout: Layout): Strip[] {
  const { table, style, whole } = grid;
  const { colors, body } = layout.theme;
  const styleOf = (column: number): TextStyle =>
    column === 0 && table.hasRowHeaders ? { ...style, weight: 700 } : style;
  let lines = setCells(row.cells, styleOf, grid, layout);
  if (row.picture) {
    const image = pictureStrip(row.picture.drawing, grid.picture, body.height / 4);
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
  styleOf: (column: number) => TextStyle,
  { table, cells }: Pick<Grid, 'table' | 'cells'>,
  layout: Layout,
): Strip[] {
  const lines = abreast(
    cells.map((cell) =>
      setText(texts[cell.index] ?? [], { ...styleOf(cell.index), align: table.align?.[cell.index] }, cell, layout),
    ),
  );
  return lines.length > 0 ? lines : [strip(styleOf(0).leading)];
}
