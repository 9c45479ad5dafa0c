// Tokens and tiles on boards that a factory prints on both sides and punches.
import type { DrawNode } from '../drawing/drawing.ts';
import { translation } from '../drawing/geometry.ts';
import { type Micrometres, MM, type Size, toPoints } from '../units/length.ts';
import type { PrintedForm } from './art/forms.ts';
import { placed } from './art/marks.ts';
import { type DieLines, transformLines } from './forms.ts';
import { outset, type Rect } from './geometry/rect.ts';

/** Less board than this breaks: between two pieces, and between a piece and the edge. */
const [LEAST_GAP, LEAST_MARGIN] = [6 * MM, 8 * MM];

export interface Punchboard {
  readonly size: Size;
  /** How many boards are just like it. */
  readonly copies: number;
  readonly holds: readonly PrintedForm[];
  readonly front: readonly DrawNode[];
  /** As seen when the board is turned over from left to right. Absent where no piece has a back. */
  readonly back?: readonly DrawNode[];
  /** As seen from the front. */
  readonly lines: readonly DieLines[];
}

interface Place {
  readonly index: number;
  readonly printed: PrintedForm;
  readonly rect: Rect;
}

function marginFor(bleed: Micrometres): Micrometres {
  return Math.max(LEAST_MARGIN, bleed);
}

export function fitsPunchboard({ width, height }: Size, board: Size, bleed: Micrometres): boolean {
  return width + 2 * marginFor(bleed) <= board.width && height + 2 * marginFor(bleed) <= board.height;
}

/** Every copy of each form, which must fit. A board that holds them all is no larger than they need. */
export function imposePunchboards(forms: readonly PrintedForm[], largest: Size, bleed: Micrometres): Punchboard[] {
  const boards = packed(forms, largest, bleed);
  const [only = []] = boards;
  const reach = (end: (rect: Rect) => Micrometres): Micrometres =>
    only.reduce((most, { rect }) => Math.max(most, end(rect)), 0) + marginFor(bleed);
  const size =
    boards.length > 1
      ? largest
      : { width: reach(({ x, width }) => x + width), height: reach(({ y, height }) => y + height) };
  const alike = new Map<string, { places: Place[]; copies: number }>();
  for (const places of boards) {
    const key = places.map(({ index, rect }) => `${index} ${rect.x} ${rect.y}`).join();
    alike.set(key, { places, copies: (alike.get(key)?.copies ?? 0) + 1 });
  }
  return [...alike.values()].map(({ places, copies }) => {
    const at = (art: PrintedForm['back'], rect: Rect): DrawNode[] =>
      art ? [placed(art, rect, 0, outset(rect, bleed))] : [];
    const back = places.flatMap(({ printed, rect }) =>
      at(printed.back, { ...rect, x: size.width - rect.x - rect.width }),
    );
    return {
      size,
      copies,
      holds: places.map(({ printed }) => printed),
      front: places.flatMap(({ printed, rect }) => at(printed.front, rect)),
      back: back.length > 0 ? back : undefined,
      lines: places.map(({ printed, rect }) =>
        transformLines(translation(toPoints(rect.x), toPoints(rect.y)), printed.form.lines),
      ),
    };
  });
}

/** The tallest pieces go first. Each takes the top left of the first space that holds it, and leaves two smaller ones. */
function packed(forms: readonly PrintedForm[], board: Size, bleed: Micrometres): Place[][] {
  const [gap, margin] = [Math.max(LEAST_GAP, 2 * bleed), marginFor(bleed)];
  const whole = {
    x: margin,
    y: margin,
    width: board.width - 2 * margin + gap,
    height: board.height - 2 * margin + gap,
  };
  const least = (side: keyof Size): Micrometres =>
    gap + forms.reduce((length, { form }) => Math.min(length, form.size[side]), Infinity);
  const [narrowest, lowest] = [least('width'), least('height')];
  const boards: Place[][] = [];
  const spaces: { places: Place[]; rect: Rect }[] = [];
  const tallestFirst = [...forms.entries()].sort(([, a], [, b]) => b.form.size.height - a.form.size.height);
  let [first, last] = [0, ''];
  for (const [index, printed] of tallestFirst) {
    const { size } = printed.form;
    const [width, height] = [size.width + gap, size.height + gap];
    // Spaces that were too small for the last piece are too small for another of its size.
    if (last !== `${width} ${height}`) [first, last] = [0, `${width} ${height}`];
    for (let copy = 0; copy < printed.copies; copy++) {
      let space = spaces[first];
      while (space && (space.rect.width < width || space.rect.height < height)) space = spaces[++first];
      if (!space) {
        space = { places: [], rect: whole };
        boards.push(space.places);
      }
      const { places, rect } = space;
      places.push({ index, printed, rect: { x: rect.x, y: rect.y, ...size } });
      const beside = { ...rect, x: rect.x + width, width: rect.width - width, height };
      const below = { ...rect, y: rect.y + height, height: rect.height - height };
      const left = [beside, below].filter((rest) => rest.width >= narrowest && rest.height >= lowest);
      spaces.splice(first, 1, ...left.map((rest) => ({ places, rect: rest })));
    }
  }
  return boards;
}
