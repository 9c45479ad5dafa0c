import { tagged, unread } from '../../drawing/structure.ts';
import { clamp, sum } from '../../units/numbers.ts';
import type { BookTable, BookText, TableRow } from '../book.ts';
import type { Part } from '../design/part.ts';
import { setPart } from './boxes.ts';
import { atStart, emOf, gapBetween, type Layout, taggedAs, within } from './context.ts';
import { pictureStrip } from './pictures.ts';
import {
  abreast,
  beside,
  between,
  type Column,
  endingWith,
  framed,
  heightOf,
  keptWithNext,
  overlaid,
  type Strip,
  stacked,
  strip,
  together,
  withAnchor,
  withGap,
} from './strip.ts';
import { extentOf, leadingOf, setText } from './text.ts';

/** The shares of the table's own type size that are tried in turn, until no word has to be cut. */
const SCALES = [1, 0.82 / 0.9, 0.74 / 0.9];
/** In ems of the table's type: beside a row's picture, and between the parts of a table that is split. */
const PICTURE_MARGIN = 0.4 / 0.9;
const PART_GAP = 0.8 / 0.9;
/** In the same ems, with the cell's padding. */
const NARROWEST_PROSE = 10;

/** It is settled once for each table, so that none moves in and out of its column from pass to pass. */
const tooWide = new WeakMap<Part, boolean>();

interface RowParts {
  readonly row: Part;
  readonly cells: readonly Part[];
}

interface TablePlan {
  readonly table: BookTable;
  readonly whole: Column;
  readonly picture: Column;
  /** The table's columns that are shown, each with its padding. */
  readonly cells: readonly (Column & { readonly index: number })[];
}

export function setTable(table: BookTable, column: Column, layout: Layout): Strip[] {
  const { picture, indent } = pictureRoomOf(table, column, layout);
  const room = column.width - indent;
  const measured = demandsOf(table, room, layout);
  const least = sum(measured.map((demand) => demand.least));
  // Where even the smallest type is too wide, the table is split, and so can have a larger one.
  const scale = SCALES.find((each) => least * each <= room) ?? SCALES[1] ?? 1;
  const demands = measured.map(({ least, most, usual }) => ({ least: least * scale, most: most * scale, usual }));
  const inCaption = within(layout, 'caption', 'P');

  const parts = columnGroups(demands, room).flatMap((indexes, part) => {
    const shown = indexes.flatMap((index) => demands[index] ?? []);
    const widths = columnWidths(shown, room);
    const cells = indexes.map((index, place) => ({
      index,
      ...atStart(column, layout, indent + sum(widths.slice(0, place)), widths[place]),
    }));
    const rows = setRows({ table, whole: column, picture, cells }, within(layout, layout.part.scaled(scale), 'Table'));
    return withGap(rows, part > 0 ? emOf(layout) * PART_GAP : gapBetween(inCaption.part, undefined, column));
  });
  const caption = setPart(table.caption ?? [], column, inCaption);
  return [...keptWithNext(caption), ...parts];
}

/** Whether a column would have to split the table, set it in the smallest type, or starve its sentences. */
export function isTooWideFor(table: BookTable, column: Column, layout: Layout): boolean {
  const known = tooWide.get(layout.part);
  if (known !== undefined) return known;
  const room = column.width - pictureRoomOf(table, column, layout).indent;
  const demands = demandsOf(table, room, layout);
  // Prose in a column one word wide is no better than a word that is cut.
  const wanted = demands.map(({ least, most }) =>
    Math.max(least * (most > least * 3 ? 1 : (SCALES[1] ?? 1)), Math.min(most / 2.4, emOf(layout) * NARROWEST_PROSE)),
  );
  const isTooWide = sum(wanted) > room;
  tooWide.set(layout.part, isTooWide);
  return isTooWide;
}

function pictureRoomOf({ rows }: BookTable, column: Column, layout: Layout): { picture: Column; indent: number } {
  const widest = rows.reduce((most, row) => Math.max(most, row.picture?.drawing.width ?? 0), 0);
  const margin = emOf(layout) * PICTURE_MARGIN;
  const picture = atStart(column, layout, margin, Math.min(widest, column.width / 4));
  return { picture, indent: widest > 0 ? picture.width + margin : 0 };
}

function partsOf({ header, rows, hasRowHeaders }: BookTable, table: Part): { head: RowParts; body: RowParts[] } {
  const withCells = (row: Part, isHead: boolean): RowParts => ({
    row,
    cells: row.children(header, (_, index) => (isHead || (index === 0 && hasRowHeaders) ? 'th' : 'td')),
  });
  const nameOf = (_: TableRow, index: number): string =>
    `tr.${index % 2 === 0 ? 'odd' : 'even'}${index === rows.length - 1 ? '.last' : ''}`;
  const body = table.child('tbody').children(rows, nameOf);
  return { head: withCells(table.child('thead').child('tr'), true), body: body.map((row) => withCells(row, false)) };
}

function demandsOf(table: BookTable, room: number, layout: Layout): Demand[] {
  const { head, body } = partsOf(table, layout.part);
  const size = emOf(layout);
  return table.header.map((heading, index) => {
    const measure = (text: BookText | undefined, parts: RowParts | undefined): Demand => {
      const part = parts?.cells[index] ?? layout.part;
      const { least, most } = extentOf(text ?? [], within(layout, part));
      const { padding } = part.edges(room);
      // A huge word is cut, rather than starve the other columns.
      const [word, sides] = [Math.min(Math.max(least, size), room * 0.4), padding[1] + padding[3]];
      return { least: word + sides, most: Math.max(most, size) + sides, usual: most };
    };
    const cells = table.rows.map((row, at) => measure(row.cells[index], body[at]));
    const widest = (key: 'least' | 'most'): number =>
      cells.reduce((most, cell) => Math.max(most, cell[key]), measure(heading, head)[key]);
    const usual = Math.max(1, sum(cells.map((cell) => cell.usual)) / Math.max(1, cells.length));
    return { least: widest('least'), most: widest('most'), usual };
  });
}

function setRows(plan: TablePlan, layout: Layout): Strip[] {
  const { rows } = plan.table;
  const { height } = layout.theme.body;
  const parts = partsOf(plan.table, layout.part);
  const header = setHeader(plan, parts.head, layout);
  const repeated =
    heightOf(header) < height / 4
      ? header.map((each) => ({ ...each, nodes: unread(each.nodes), marks: [] }))
      : undefined;
  const body = rows.flatMap((row, index) => {
    const own = parts.body[index];
    if (!own || own.row.isHidden) return [];
    const strips = setRow(row, own, plan, taggedAs(layout, 'TR')).map((each) => ({ ...each, repeated }));
    const isShort = heightOf(strips) < height / 8;
    const isByAnEnd = index < rows.length - 1 && (index === 0 || index === rows.length - 2);
    return isShort ? endingWith(together(strips, 'never'), isByAnEnd ? 'never' : 'free') : strips;
  });
  const whole = endingWith([...header, ...body], 'free');
  if (heightOf(whole) < height * 0.25) return together(whole, 'never');
  return heightOf(whole) < height * 0.45 ? together(whole, 'avoid') : whole;
}

function setHeader(plan: TablePlan, parts: RowParts, layout: Layout): Strip[] {
  const { table, whole, cells } = plan;
  const head = layout.part.child('thead');
  if (head.isHidden) return [];
  if (table.header.every((cell) => cell.length === 0)) {
    const height = head.edges(whole.width).border[2];
    return [strip(0, head.ground({ ...whole, y: -height / 2, height }), 'never')];
  }
  const others = cells.length > 1 ? cells.slice(1) : cells;
  const left = Math.min(...others.map(({ x }) => x));
  const spanned = { x: left, width: Math.max(...others.map(({ x, width }) => x + width)) - left };
  const inOver = taggedAs(taggedAs(within(layout, parts.row.child('th')), 'TR'), 'TH', {
    scope: 'Column',
    columnSpan: cells.length,
  });
  const over = setText(table.overHeader ?? [], insideOf(spanned, inOver.part), inOver, { align: 'center' });
  const lines = setCells(table.header, parts, plan, taggedAs(layout, 'TR'));
  const strips = keptWithNext(padded([...over, ...lines], parts, plan));
  return framed(strips, (top, bottom) => head.ground(between(whole, top, bottom)));
}

function setRow(row: TableRow, parts: RowParts, plan: TablePlan, layout: Layout): Strip[] {
  const image =
    row.picture && pictureStrip(row.picture, plan.picture, layout.theme.body.height / 4, taggedAs(layout, 'TD'));
  let lines = setCells(row.cells, parts, plan, { ...layout, span: row.span ?? layout.span });
  if (image) lines = beside(image, [strip(Math.max(0, (image.height - heightOf(lines)) / 2), [], 'never'), ...lines]);
  return withAnchor(padded(lines, parts, plan), row.anchor);
}

/** A row's lines with the padding and the grounds of its cells. Their borders take no room. */
function padded(lines: readonly Strip[], { row, cells: parts }: RowParts, { whole, cells }: TablePlan): Strip[] {
  const most = (side: 0 | 2): number =>
    parts.reduce((deepest, part) => Math.max(deepest, part.edges(whole.width).padding[side]), 0);
  const strips = [strip(most(0), [], 'never'), ...endingWith(lines, 'never'), strip(most(2))];
  return framed(strips, (top, bottom) => [
    ...row.ground(between(whole, top, bottom)),
    ...cells.flatMap((cell) => parts[cell.index]?.ground(between(cell, top, bottom)) ?? []),
  ]);
}

function insideOf({ x, width }: Column, cell: Part): Column {
  const { padding } = cell.edges(width);
  return { x: x + padding[3], width: Math.max(1, width - padding[1] - padding[3]) };
}

function setCells(texts: readonly BookText[], parts: RowParts, { table, cells }: TablePlan, layout: Layout): Strip[] {
  const columns = cells.map((cell) => {
    const part = parts.cells[cell.index] ?? parts.row;
    const scope = texts === table.header ? 'Column' : cell.index === 0 && table.hasRowHeaders ? 'Row' : undefined;
    const inCell = taggedAs(within(layout, part), scope ? 'TH' : 'TD', { scope });
    // The cells of a row share their baselines, so ruby in one opens the lines of all.
    const leading = leadingOf(texts.flat(), part);
    const lines = setText(texts[cell.index] ?? [], insideOf(cell, part), inCell, {
      leading,
      align: table.align?.[cell.index],
    });
    // An empty cell still has its place in the row.
    return lines.length > 0 ? lines : [strip(leadingOf([], part), tagged(inCell.tag, []))];
  });
  const hasPicture = texts.some((text) => text.some((inline) => inline.kind === 'picture' && !inline.isLetterHigh));
  const tallest = Math.max(...columns.map(heightOf));
  // Beside a picture, words stand level with its middle.
  if (!hasPicture || tallest > layout.theme.body.height / 3) return abreast(columns);
  return [overlaid(columns.map((lines) => stacked(lines, 0, (tallest - heightOf(lines)) / 2)))];
}

interface Demand {
  /** The longest word. */
  readonly least: number;
  /** The longest cell, unwrapped. */
  readonly most: number;
  /** The average cell, unwrapped. */
  readonly usual: number;
}

/** Widths that add up to `width`. Short columns stay unwrapped, and the rest goes where there is most text. */
function columnWidths(demands: readonly Demand[], width: number): number[] {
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
function columnGroups(demands: readonly Demand[], width: number): number[][] {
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
