import type { LayoutBox } from './boxes.ts';
import { clearanceBelow, openingAt, placeFloat, shifted, solveFloat } from './floats.ts';
import type { Content, Float, Frame, FramePart, Margins, Room, Widths } from './frame.ts';
import { alignmentOf, contributionOf, edgesOf, fillsWidth, offsetIn, shareOf, widthOf } from './sizes.ts';
import { solve, standsAlone } from './solve.ts';
import type { UsedStyle } from './used-style.ts';

const NO_MARGINS: Margins = { largest: 0, smallest: 0 };

function joined(margins: Margins, margin: number, others: Margins = NO_MARGINS): Margins {
  return {
    largest: Math.max(margins.largest, margin, others.largest),
    smallest: Math.min(margins.smallest, margin, others.smallest),
  };
}

function heightOf({ largest, smallest }: Margins): number {
  return largest + smallest;
}

export function blockWidths({ children }: LayoutBox, height?: number): Widths {
  let least = 0;
  let most = 0;
  let floated = 0;
  for (const child of children) {
    if (child.role === 'absolute') continue;
    const widths = contributionOf(child, height);
    if (child.style.clear || (child.role !== 'float' && !standsAlone(child))) floated = 0;
    least = Math.max(least, widths.least);
    most = Math.max(most, floated + widths.most);
    floated = child.role === 'float' ? floated + widths.most : 0;
  }
  return { least, most };
}

/** Stacks blocks, collapsing the margins between them. */
export function arrangeBlock(box: LayoutBox, room: Room): Content {
  const isRightToLeft = box.style.direction === 'rtl';
  const parts: FramePart[] = [];
  const floats = [...room.floats];
  let y = 0;
  let pending = NO_MARGINS;
  /** Set once something has stopped margins from reaching out through the top. */
  let above = room.isOpenAbove ? undefined : NO_MARGINS;
  let isEmpty = true;
  let [baseline, lastBaseline]: (number | undefined)[] = [];

  for (const child of box.children) {
    const next = above ? y + heightOf(pending) : 0;
    if (child.role === 'absolute') {
      parts.push({
        kind: 'absolute',
        box: child,
        x: 0,
        y: next,
        width: room.width,
        height: 0,
        shares: [Number(isRightToLeft), 0],
      });
      continue;
    }
    if (child.role === 'float') {
      const { part, float } = placeFloat(solveFloat(child, room.whole), next, floats, room.width);
      parts.push(part);
      floats.push(float);
      continue;
    }
    const unhindered = solveBetween(child, room, 0, room.width, box.style);
    const { margin } = unhindered.frame.edges;
    const margins = joined(pending, margin[0], unhindered.frame.above);
    const natural = above ? y + heightOf(margins) : 0;
    const lowest = Math.max(natural, clearanceBelow(floats, child.style.clear));
    const { frame, x, top } = amongFloats(child, room, floats, lowest, box.style) ?? { ...unhindered, top: lowest };
    parts.push({ kind: 'frame', frame, x, y: top });
    floats.push(...shifted(frame.floats ?? [], x, top));
    if (frame.isEmpty && top === natural) {
      pending = joined(margins, margin[2], frame.below);
      continue;
    }
    above ??= top === natural ? margins : pending;
    [y, pending, isEmpty] = [top + frame.height, joined(NO_MARGINS, margin[2], frame.below), false];
    if (frame.baseline !== undefined) baseline ??= top + frame.baseline;
    if (frame.lastBaseline !== undefined) lastBaseline = top + frame.lastBaseline;
  }

  const keepsMargin = above !== undefined && !room.isOpenBelow;
  const own = floats.slice(room.floats.length);
  return {
    height: Math.max(0, y + (keepsMargin ? heightOf(pending) : 0), standsAlone(box) ? clearanceBelow(own, 'both') : 0),
    parts,
    baseline,
    lastBaseline,
    above: above ?? pending,
    below: above && room.isOpenBelow ? pending : undefined,
    floats: own,
    isEmpty,
  };
}

/** Lays a block out between two edges. Its margins count from the room's sides, so a float may stand in one. */
function solveBetween(
  box: LayoutBox,
  { whole, width: full }: Room,
  left: number,
  right: number,
  outer: UsedStyle,
): { frame: Frame; x: number } {
  const edges = edgesOf(box.geometry, whole.width);
  const isNarrowed = left > 0 || right < full;
  const start = isNarrowed ? Math.max(left, edges.margin[3]) : edges.margin[3];
  const end = isNarrowed ? Math.min(right, full - edges.margin[1]) : full - edges.margin[1];
  const alignment = box.isAnonymous ? 'stretch' : alignmentOf(box.style.justifySelf, outer.justifyItems);
  const width = widthOf(box, edges, whole, end - start, alignment === 'stretch' && fillsWidth(box, edges, whole));
  const [, after, , before] = box.geometry.margin;
  const isRightToLeft = outer.direction === 'rtl';
  const offset = offsetIn(end - start - width, before, after, shareOf(alignment, isRightToLeft), Number(isRightToLeft));
  return { frame: solve(box, { whole, width }), x: start + offset };
}

/** A block's lines flow round the floats beside it, or else the whole block keeps clear of them. */
function amongFloats(
  box: LayoutBox,
  room: Room,
  floats: readonly Float[],
  from: number,
  outer: UsedStyle,
): { frame: Frame; x: number; top: number } | undefined {
  if (clearanceBelow(floats, 'both') <= from) return undefined;
  if (!standsAlone(box)) {
    const { frame, x } = solveBetween(box, room, 0, room.width, outer);
    return {
      frame: solve(box, { whole: room.whole, width: frame.width, floats: shifted(floats, -x, -from) }),
      x,
      top: from,
    };
  }
  for (let [top, height] = [from, 0]; ; ) {
    const { left, right, next } = openingAt(floats, top, height, room.width);
    const { frame, x } = solveBetween(box, room, left, right, outer);
    const fits = frame.width <= right - left + 0.01 && (right === room.width || x + frame.width <= right + 0.01);
    if (next !== undefined && !fits) [top, height] = [next, 0];
    else if (frame.height > height && floats.some(({ y }) => y > top + height && y < top + frame.height))
      height = frame.height;
    else return { frame, x, top };
  }
}
