import { counted } from '../../diagnostics/wording.ts';
import type { BookBlock } from '../book.ts';
import { boxed } from './boxes.ts';
import { atStart, emOf, gapBetween, type Layout, within } from './context.ts';
import { setHeading } from './headings.ts';
import { inTwoColumns } from './paginate.ts';
import { type Column, endingWith, heightOf, type Strip, together, withGap } from './strip.ts';
import { leadingOf } from './text.ts';

const SMALLEST_TYPE = 7.5;
const SMALLEST_IN_ONE_COLUMN = 0.84;

type Summary = Extract<BookBlock, { kind: 'summary' }>;

export function setSummary(block: Summary, column: Column, layout: Layout): Strip[] {
  return boxed(column, layout, (inner) => fitted(block, inner, layout));
}

/** The largest type that fits the page, in one column while that reads well, then in two. */
function fitted(block: Summary, column: Column, layout: Layout): Strip[] {
  const { part, theme } = layout;
  const size = emOf(layout);
  const inTitle = within(layout, 'h1');
  const heading = setHeading(block.title, 1, column, inTitle);
  const gap = gapBetween(inTitle.part, undefined, column);
  const room = theme.body.height - part.edges(column.width).down - heightOf(heading) - gap;
  const half = atStart(column, layout, 0, (column.width - (part.length('columnGap', column.width) ?? 0)) / 2);
  const smallest = Math.min(1, SMALLEST_TYPE / size);
  const scales = [1, 0.96, 0.92, 0.88, 0.84, 0.8, 0.76].filter((scale) => scale > smallest).concat(smallest);
  const page = (strips: readonly Strip[], rule: 'avoid' | 'never'): Strip[] =>
    endingWith(together([...heading, ...withGap(strips, gap)], rule), 'always');

  const inType = (scale: number, inner: Column): Strip[] =>
    layout.flow(block.blocks, inner, { ...layout, part: part.scaled(scale), isNested: true });
  const inOne = (scale: number): Strip[] | undefined => {
    const strips = inType(scale, column);
    return heightOf(strips) <= room ? strips : undefined;
  };
  const inTwo = (scale: number): Strip[] | undefined => inTwoColumns(inType(scale, half), half, column, room);
  const attempts = [
    ...scales
      .filter((scale) => scale >= SMALLEST_IN_ONE_COLUMN && theme.columns === 1)
      .map((scale) => () => inOne(scale)),
    ...scales.map((scale) => () => inTwo(scale) ?? inOne(scale)),
  ];
  for (const attempt of attempts) {
    const strips = attempt();
    if (strips) return page(strips, 'never');
  }

  const single = inType(smallest, column);
  const lines = Math.ceil((heightOf(single) - room) / leadingOf([], part.scaled(smallest)));
  const message = `this summary is about ${counted(lines, 'line')} too long for one page`;
  layout.problems.error('summary-overflow', block.span, message, {
    hint: 'shorten it, make its pictures smaller, or give the book a larger `page`',
  });
  return page(single, 'avoid');
}
