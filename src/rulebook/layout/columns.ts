// Fills the columns that stand side by side across a page, and evens out those that the text does not fill.
import { columnWidthOf } from '../theme.ts';
import { atStart, emOf, type Layout } from './context.ts';
import { type Chunk, fillColumn, isForced, stackOf } from './paginate.ts';
import { type Column, type Columns, heightOf, overlaid, type Strip, stacked, strip } from './strip.ts';

/** The first of some columns, in which their text is set. */
export interface ColumnGrid {
  readonly column: Column;
  readonly columns: Columns;
}

/** In ems. */
const NARROWEST_COLUMN = 7;
/** A break that is to be avoided counts as columns that are taller by this share of the page. */
const AVOIDED_BREAK = 0.07;
/** The spaces of a full column may grow by this share, to bring its foot level with the others. */
const GAP_STRETCH = 0.6;
const SHORT_COLUMN = 0.6;
const ROUNDING = 0.01;

/** As many of the columns as there is room for. `undefined` if that is one. */
export function gridOf(wanted: number, whole: Column, layout: Layout): ColumnGrid | undefined {
  const gap = layout.part.length('columnGap', whole.width) ?? 0;
  const count = Math.min(wanted, Math.floor((whole.width + gap) / (emOf(layout) * NARROWEST_COLUMN + gap)));
  if (count < 2) return undefined;
  const width = columnWidthOf(whole.width, count, gap);
  const part = layout.part.child('div.column-rule');
  const thickness = part.edges(0).across;
  const x = atStart(whole, layout, width + (gap - thickness) / 2, thickness).x;
  const columns: Columns = {
    count,
    pitch: (width + gap) * (layout.direction === 'rtl' ? -1 : 1),
    rule: (top, bottom) => part.ground({ x, y: top, width: thickness, height: bottom - top }),
  };
  return { column: atStart(whole, layout, 0, width), columns };
}

/** Columns inside a box or a list, which no page break may cut. Text that is too long for that stays in one column. */
export function inPlace(count: number, whole: Column, layout: Layout, set: (column: Column) => Strip[]): Strip[] {
  const grid = gridOf(count, whole, layout);
  const { height } = layout.theme.body;
  const even = grid && balanced(stackOf(set(grid.column)).reverse(), grid.columns.count, height * 0.8, height);
  return even ? [sideBySide(even, grid.columns)] : set(whole);
}

/** Takes what the columns should hold, in `space` on a page whose text is `height` high. */
export function fillColumns(
  waiting: Chunk[],
  { count }: Columns,
  space: number,
  height: number,
  need: 'must' | 'may',
): Strip[][] {
  const end = Math.max(
    0,
    waiting.findLastIndex((chunk) => chunk.at(-1)?.breakAfter === 'always'),
  );
  const even = balanced(waiting.slice(end).reverse(), count, space, height);
  if (even) {
    waiting.length = end;
    return even;
  }
  const filled: Strip[][] = [];
  while (filled.length < count && waiting.length > 0 && filled.at(-1)?.at(-1)?.breakAfter !== 'always') {
    const column = fillColumn(waiting, space, height, filled.length === 0 ? need : space < height ? 'should' : 'must');
    if (column.length === 0) break;
    filled.push(column);
  }
  // Where the next thing is too tall for what is left, the columns share the shortfall.
  const isShort = filled.length < count || heightOf(filled.at(-1) ?? []) < space * SHORT_COLUMN;
  const repeats = new Set(filled.flat().flatMap((each) => each.repeated ?? []));
  const taken = stackOf(filled.flat().filter((each) => !repeats.has(each))).reverse();
  const columns = (isShort && balanced(taken, count, space, height)) || filled;
  return waiting.length > 0 ? columns.map((column) => flushed(column, space)) : columns;
}

/** The chunks in columns of which the tallest is as short as can be. `undefined` if it would be taller than `space`. */
function balanced(chunks: readonly Chunk[], count: number, space: number, height: number): Strip[][] | undefined {
  const feet = [0];
  for (const chunk of chunks) feet.push((feet.at(-1) ?? 0) + (chunk[0]?.gap ?? 0) + heightOf(chunk));
  if ((feet.at(-1) ?? 0) > space * count * 1.2 + height * 0.2) return undefined;
  const headerOf = (start: number): readonly Strip[] => chunks[start]?.[0]?.repeated ?? [];

  type Plan = { readonly tallest: number; readonly penalty: number; readonly ends: readonly number[] };
  function best(start: number, left: number): Plan | undefined {
    const top = (feet[start] ?? 0) + (chunks[start]?.[0]?.gap ?? 0) - heightOf(headerOf(start));
    let found: Plan | undefined;
    for (let end = start + 1; end <= chunks.length; end++) {
      const own = (feet[end] ?? 0) - top;
      if (own > space + ROUNDING) break;
      const rule = chunks[end - 1]?.at(-1)?.breakAfter;
      const isLast = end === chunks.length;
      const rest = isLast ? { tallest: 0, penalty: 0, ends: [] } : left > 1 ? best(end, left - 1) : undefined;
      if (rest) {
        const penalty = rest.penalty + (rule === 'avoid' && !isLast ? height * AVOIDED_BREAK : 0);
        // Of two plans that are nearly alike, the one whose earlier columns are the longer wins.
        const tallest = Math.max(own, rest.tallest * 1.02);
        if (!found || tallest + penalty <= found.tallest + found.penalty)
          found = { tallest, penalty, ends: [end, ...rest.ends] };
      }
      if (isForced(rule)) break;
    }
    return found;
  }
  return best(0, count)?.ends.map((end, index, ends) => {
    const start = ends[index - 1] ?? 0;
    return [...headerOf(start), ...chunks.slice(start, end).flat()];
  });
}

/** A column that falls a little short, with more space between its blocks. */
function flushed(column: readonly Strip[], space: number): Strip[] {
  const mayGrow = (each: Strip, index: number): boolean =>
    index > 0 && each.startsBlock === true && column[index - 1]?.breakAfter !== 'never';
  const gaps = column.reduce((sum, each, index) => sum + (mayGrow(each, index) ? each.gap : 0), 0);
  const share = (space - heightOf(column)) / gaps;
  if (!(share > 0 && share <= GAP_STRETCH) || isForced(column.at(-1)?.breakAfter)) return [...column];
  return column.map((each, index) => (mayGrow(each, index) ? { ...each, gap: each.gap * (1 + share) } : each));
}

export function sideBySide(filled: readonly (readonly Strip[])[], { pitch, rule }: Columns): Strip {
  const whole = overlaid(filled.map((column, index) => stacked(column, index * pitch)));
  const rules = filled.slice(1).map((_, index) => stacked([strip(0, rule(0, whole.height))], index * pitch));
  return overlaid([...rules, whole]);
}
