// A table's structure: which rows and columns each cell takes, and whose border wins where they collapse.
import { colorIn } from '../css/box-style.ts';
import type { GridArea } from '../css/readers.ts';
import type { LayoutBox } from './boxes.ts';
import { borderOf, NO_SIDES, SIDE_NAMES, type Sides } from './used-style.ts';

export interface GridCell extends GridArea {
  readonly box: LayoutBox;
}

export interface Table {
  readonly captions: readonly LayoutBox[];
  /** The head first and the foot last. */
  readonly groups: readonly LayoutBox[];
  readonly rows: readonly LayoutBox[];
  readonly cells: readonly GridCell[];
  readonly columnCount: number;
  /** Where borders collapse, the halves of the outermost ones, which are the table's own. */
  readonly border?: Sides;
}

interface BorderLine {
  readonly width: number;
  readonly style: string;
  readonly color: string;
}
/** Weakest first. */
const STRENGTHS = ['none', 'inset', 'groove', 'outset', 'ridge', 'dotted', 'dashed', 'solid', 'double'];

const tables = new WeakMap<readonly LayoutBox[], Table>();

export function tableOf(box: LayoutBox): Table {
  const table = tables.get(box.children) ?? read(box);
  tables.set(box.children, table);
  return table;
}

/** A table whose borders collapse has no padding, and half of its outermost cells' borders. */
export function withCollapsedBorders(box: LayoutBox): LayoutBox {
  const { border } = tableOf(box);
  if (!border) return box;
  const style = { ...box.style, ...Object.fromEntries(SIDE_NAMES.map((side) => [`border${side}Style`, 'none'])) };
  return { ...box, style, geometry: { ...box.geometry, border, padding: NO_SIDES } };
}

function read(box: LayoutBox): Table {
  const rankOf = ({ style: { display } }: LayoutBox): number =>
    Number(display === 'table-footer-group') - Number(display === 'table-header-group');
  const groups = box.children.filter(({ kind }) => kind === 'rows').sort((a, b) => rankOf(a) - rankOf(b));
  const rows = groups.flatMap(({ children }) => children);
  const slots: GridCell[][] = rows.map(() => []);
  const cells: GridCell[] = [];
  const groupAt = groups.flatMap((group) => group.children.map(() => group));
  for (const [row, { children }] of rows.entries()) {
    let column = 0;
    for (const child of children) {
      const spanOf = (name: string): number =>
        child.isAnonymous ? 1 : Number(child.styled.element.attributes.get(name) ?? 1);
      while (slots[row]?.[column]) column++;
      const last = Math.min(row + spanOf('rowspan'), groupAt.lastIndexOf(groupAt[row] as LayoutBox) + 1);
      const cell: GridCell = { box: child, rows: [row, last], columns: [column, column + spanOf('colspan')] };
      for (const line of slots.slice(row, last)) for (let at = column; at < cell.columns[1]; at++) line[at] = cell;
      cells.push(cell);
    }
  }
  // A span that runs past every other cell adds no columns.
  const columnCount = Math.max(0, ...cells.map(({ columns }) => columns[0] + 1));
  const captions = box.children.filter(({ kind }) => kind !== 'rows');
  const table = {
    captions,
    groups,
    rows,
    columnCount,
    cells: cells.map(
      (cell): GridCell => ({ ...cell, columns: [cell.columns[0], Math.min(columnCount, cell.columns[1])] }),
    ),
  };
  if (box.style.borderCollapse !== 'collapse') return table;

  /** What claims one side of a cell, strongest first: it and its neighbour, their rows, their groups, and the table. */
  function lineAt({ box: own, rows: [top, bottom], columns: [left, right] }: GridCell, side: number): BorderLine {
    const logical = box.style.direction === 'rtl' && side % 2 === 1 ? 4 - side : side;
    const row = logical === 2 ? bottom - 1 : top;
    const [beyondRow = 0, beyondColumn = 0] =
      [
        [top - 1, left],
        [top, right],
        [bottom, left],
        [top, left - 1],
      ][logical] ?? [];
    const isOuter = beyondRow < 0 || beyondRow >= rows.length || beyondColumn < 0 || beyondColumn >= columnCount;
    const facing = (inner: LayoutBox | undefined, outer: LayoutBox | undefined): BorderLine[] => {
      if (inner === outer && !isOuter) return [];
      const pair = [lineOf(inner, side), lineOf(isOuter ? undefined : outer, (side + 2) % 4)].flat();
      return logical === 0 || logical === 3 ? pair.reverse() : pair;
    };
    const claims = [
      ...facing(own, slots[beyondRow]?.[beyondColumn]?.box),
      ...facing(rows[row], rows[beyondRow]),
      ...facing(groupAt[row], groupAt[beyondRow]),
      ...facing(box, box),
    ];
    const hidden = claims.find(({ style }) => style === 'hidden');
    return (
      hidden ??
      (claims.sort(
        (a, b) => b.width - a.width || STRENGTHS.indexOf(b.style) - STRENGTHS.indexOf(a.style),
      )[0] as BorderLine)
    );
  }

  const border: [number, number, number, number] = [0, 0, 0, 0];
  const shared = table.cells.map((cell): GridCell => {
    const lines = SIDE_NAMES.map((_, side) => lineAt(cell, side));
    const halves = lines.map(({ width }) => width / 2) as unknown as Sides;
    const [isFirst, isLast] = [cell.columns[0] === 0, cell.columns[1] === columnCount];
    const [isLeft, isRight] = box.style.direction === 'rtl' ? [isLast, isFirst] : [isFirst, isLast];
    for (const [side, isOuter] of [cell.rows[0] === 0, isRight, cell.rows[1] === rows.length, isLeft].entries())
      if (isOuter) border[side] = Math.max(border[side] ?? 0, halves[side] ?? 0);
    const won = lines.flatMap(({ width, style, color }, side) =>
      Object.entries({ Width: width, Style: style, Color: color }).map(([aspect, value]) => [
        `border${SIDE_NAMES[side]}${aspect}`,
        value,
      ]),
    );
    const style = { ...cell.box.style, ...Object.fromEntries(won) };
    return {
      ...cell,
      box: { ...cell.box, style, geometry: { ...cell.box.geometry, border: halves }, sharesBorders: true },
    };
  });
  return { ...table, cells: shared, border };
}

function lineOf(box: LayoutBox | undefined, side: number): BorderLine[] {
  const name = SIDE_NAMES[side];
  if (!box || !name) return [];
  const { style } = box;
  return [
    {
      width: borderOf(style)[side] ?? 0,
      style: style[`border${name}Style`],
      color: colorIn(style, style[`border${name}Color`]),
    },
  ];
}
