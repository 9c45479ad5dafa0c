// Pictures and notes that keep to one side, while the text runs down the other.
import type { BookBlock, FloatSide } from '../book.ts';
import { setBox } from './boxes.ts';
import { emOf, type Layout, taggedAs, within } from './context.ts';
import { inFull, setFigure, widthIn } from './pictures.ts';
import { AT_TOP, type Column, clearOf, type Notch, type Strip, stacked, strip, withAnchor } from './strip.ts';

export interface Floated {
  /** It has no height, and its nodes hang down beside the strips that follow. */
  readonly hung: Strip;
  /** Absent for a note in the margin. */
  readonly notch?: Notch;
}

/** All in ems of the book's type. */
const NARROWEST_TEXT = 8;
/** A side note that was not told where to go leaves more. */
const NARROWEST_BY_NOTE = 14;
const NARROWEST_BOX = 17;
const NARROWEST_NOTE = 7;
export const FLOAT_GAP = 1;
const SPACE_BELOW = 0.35;
/** What a note in the margin leaves between itself and the edge of the page. */
const RIM = 1.8;
/** The same as a share of the page's width, which keeps it clear of a look's stripe or frame. */
const RIM_SHARE = 0.05;
/** A share of the page's height. */
const TALLEST = 0.7;

/** `undefined` for a block that does not float, or that would leave too little room for the text. */
export function floatOf(block: BookBlock, column: Column, layout: Layout): Floated | undefined {
  if (layout.isVertical) return undefined;
  if (block.kind === 'figure' && block.float) {
    const { across } = layout.part.edges(column.width);
    const figure = { ...block, picture: inFull(block.picture) };
    const set = (room: Column): Strip[] => setFigure(figure, room, taggedAs(layout, 'Div'));
    return floated(block, block.float, widthIn(block.picture, column) + across, column, layout, set);
  }
  if (block.kind !== 'side-note') return undefined;
  const { theme, design } = layout;
  const outerMargin = Math.min(theme.page.width - theme.body.x - theme.body.width, design.bodyOn('left').x);
  const marginRoom = outerMargin - theme.size * FLOAT_GAP - Math.max(theme.size * RIM, theme.page.width * RIM_SHARE);
  if (!block.float && !layout.isNested && marginRoom >= theme.size * NARROWEST_NOTE) {
    const width = Math.min(block.width ?? marginRoom, marginRoom);
    const inMargin = within(layout, layout.part.withClass('in-margin'), 'Div');
    const note = stacked(withAnchor(setBox(block, { x: 0, width }, inMargin), block.anchor));
    const hung = { ...strip(0, [], 'never'), marks: [{ kind: 'side-note', note, width, box: AT_TOP } as const] };
    if (note.height <= theme.body.height) return { hung };
  }
  const usual = Math.max(layout.part.length('width', column.width) ?? 0, emOf(layout) * (NARROWEST_NOTE + 3));
  if (!block.float && !block.width && column.width - usual < theme.size * NARROWEST_BY_NOTE) return undefined;
  const side = block.float ?? (layout.direction === 'rtl' ? 'left' : 'right');
  return floated(block, side, block.width ?? usual, column, layout, (room) =>
    setBox(block, room, taggedAs(layout, 'Div')),
  );
}

function floated(
  { anchor }: BookBlock,
  side: FloatSide,
  width: number,
  column: Column,
  { theme: { size, body } }: Layout,
  set: (room: Column) => Strip[],
): Floated | undefined {
  const taken = width + size * FLOAT_GAP;
  if (column.width - taken < size * NARROWEST_TEXT) return undefined;
  const whole = stacked(
    withAnchor(set({ x: side === 'left' ? column.x : column.x + column.width - width, width }), anchor),
  );
  if (whole.height > body.height * TALLEST) return undefined;
  const notch = { side, width: taken, height: whole.height + size * SPACE_BELOW };
  return { hung: { ...whole, height: 0, breakAfter: 'never' }, notch };
}

/** Whether a block stands beside a float, rather than start below it. `isFirst`: nothing stands there yet. */
export function wrapsRound(block: BookBlock, column: Column, isFirst: boolean, layout: Layout): boolean {
  if (block.kind === 'paragraph' || block.kind === 'list' || !column.notch) return true;
  if (block.kind === 'heading') return block.level > 2 || isFirst || layout.isNested;
  const isBox = block.kind === 'box' || block.kind === 'code' || block.kind === 'glossary' || block.kind === 'table';
  return isBox && clearOf(column).width >= layout.theme.size * NARROWEST_BOX;
}
