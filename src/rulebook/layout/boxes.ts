import type { BookBlock, BookText } from '../book.ts';
import { BLEED } from '../theme.ts';
import { gapBetween, type Layout, narrowed, within } from './context.ts';
import {
  between,
  type Column,
  clearOf,
  endingWith,
  framed,
  heightOf,
  keptWithNext,
  lowered,
  type Strip,
  strip,
  withGap,
} from './strip.ts';
import { setText } from './text.ts';

const TOUCHING = 0.5;

/** What `fill` sets, inside the side margins, border and padding of `layout.part`, and on its ground. */
export function boxed(column: Column, layout: Layout, fill: (inner: Column) => Strip[]): Strip[] {
  const { part } = layout;
  if (part.isHidden) return [];
  const { margin, border, padding, across, down } = part.edges(column.width);
  if (!part.hasGround && across + down === 0 && margin[1] === 0 && margin[3] === 0) return fill(column);
  const outer = narrowed(column, layout, margin[3], margin[1]);
  const inner = narrowed(outer, layout, border[3] + padding[3], border[1] + padding[1]);
  const content = fill({ ...inner, notch: column.notch });
  if (content.length === 0 || (!part.hasGround && down === 0)) return content;
  const { breakAfter } = content.at(-1) as Strip;
  const strips = [
    strip(border[0] + padding[0], [], 'never'),
    ...withGap(endingWith(content, 'never'), 0),
    strip(border[2] + padding[2], [], breakAfter),
  ];
  const ground = part.hasGround && (margin[1] < 0 || margin[3] < 0) ? intoBleed(outer, layout) : outer;
  return framed(strips, (top, bottom) => part.ground(between(ground, top, bottom)));
}

/** A ground that reaches the side of the page goes on beyond it, on whichever side of the spread it falls. */
function intoBleed({ x, width }: Column, { theme, design }: Layout): Column {
  const reach = BLEED + Math.abs(design.bodyOn('left').x - theme.body.x);
  const left = x <= TOUCHING ? Math.min(x, -reach) : x;
  const right = x + width >= theme.page.width - TOUCHING ? Math.max(x + width, theme.page.width + reach) : x + width;
  design.painter.reachesEdge ||= x <= TOUCHING || x + width >= theme.page.width - TOUCHING;
  return { x: left, width: right - left };
}

/** A part that holds only text, such as a caption, with the space above it. */
export function setPart(text: BookText, column: Column, layout: Layout): Strip[] {
  const lines = boxed(column, layout, (inner) => setText(text, inner, layout));
  return withGap(lines, gapBetween(undefined, layout.part, column));
}

/** A part that holds nothing, such as a rule. */
export function setEmpty(column: Column, layout: Layout): Strip[] {
  return boxed(column, layout, () => [strip(0)]);
}

/** The inside of a box, a side note or an entry: its blocks, under its title if it has one. */
export function setTitled(
  title: BookText | undefined,
  blocks: readonly BookBlock[],
  column: Column,
  inTitle: Layout,
  layout: Layout,
): Strip[] {
  const head = keptWithNext(setPart(title ?? [], clearOf(column), inTitle));
  const gap = head.length > 0 ? gapBetween(inTitle.part, undefined, column) : 0;
  const body = layout.flow(blocks, lowered(column, heightOf(head) + gap), { ...layout, isNested: true });
  return [...head, ...withGap(body, gap)];
}

export function setBox(
  { title, blocks }: Extract<BookBlock, { kind: 'box' | 'side-note' }>,
  column: Column,
  layout: Layout,
): Strip[] {
  return boxed(column, layout, (inner) => {
    const content = setTitled(title, blocks, inner, within(layout, 'div.title', 'P'), layout);
    return content.length > 0 ? endingWith(content, 'free') : [strip(0)];
  });
}
