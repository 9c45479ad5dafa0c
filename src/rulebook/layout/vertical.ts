import type { BookBlock } from '../book.ts';
import { emOf, type Layout } from './context.ts';
import { paginate } from './paginate.ts';
import { type Column, heightOf, type Strip, stacked, strip } from './strip.ts';

/** In ems. */
const SHORTEST_LINE = 4;
const USUAL_LINES = [14, 17, 20];
/** Two tiers of this share of its height fit a page. */
const HALF_PAGE = 0.47;

/** Lines that run down the page, from right to left. Those that do not fit the width go on in a tier below. */
export function setVertical(block: Extract<BookBlock, { kind: 'vertical' }>, column: Column, layout: Layout): Strip[] {
  const { body } = layout.theme;
  const size = emOf(layout);
  const linesOf = (length: number): Strip[] =>
    layout.flow(block.blocks, { x: 0, width: length }, { ...layout, isNested: true, isVertical: true });
  const usual = USUAL_LINES.map((ems) => ems * size).filter((length) => length < body.height * HALF_PAGE);
  const wanted = block.height ?? usual.find((length) => heightOf(linesOf(length)) <= column.width);
  const height = Math.min(Math.max(wanted ?? body.height * HALF_PAGE, size * SHORTEST_LINE), body.height);
  const right = column.x + column.width;
  return paginate(linesOf(height), column.width).map((lines) => {
    const { nodes, marks } = stacked(lines);
    return {
      ...strip(height, [{ kind: 'group', transform: [0, 1, -1, 0, right, 0], children: nodes }]),
      gap: size * 1.5,
      marks: marks.map(({ box, ...mark }) => ({
        ...mark,
        box: { x: right - box.y - box.height, y: box.x, width: box.height, height: box.width },
      })),
    };
  });
}
