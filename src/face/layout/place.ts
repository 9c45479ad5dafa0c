// Turns frames, which know only their own insides, into boxes and text at their places on the face.
import type { Box, Matrix } from '../../drawing/drawing.ts';
import { compose, type Point, translation } from '../../drawing/geometry.ts';
import type { Fragment } from '../../text/place.ts';
import { type Length, resolved } from '../css/parts.ts';
import type { BoxOwner, InlinePiece, LayoutBox } from './boxes.ts';
import type { AbsolutePart, Frame, FramePart, Whole } from './frame.ts';
import { alignmentOf, edgesOf, heightLimitsOf, marginsAcross, marginsDown, shareOf, widthOf, within } from './sizes.ts';
import { solve } from './solve.ts';
import { type Sides, turnedBack, type UsedStyle } from './used-style.ts';

/** Where a box lies before any transform. An element that flows over several lines has one on each. */
export interface PlacedBox extends Box, BoxOwner {
  /** Absent for an element that flows in lines. */
  readonly box?: LayoutBox;
  readonly border: Sides;
  readonly padding: Sides;
  /** The sides on which an element that flows in lines is cut by a line's end. */
  readonly cuts?: Sides;
  readonly transform?: Matrix;
  readonly parent?: PlacedBox;
  /** The box whose `overflow` is the first to clip it. A positioned box escapes those in between. */
  readonly holder?: PlacedBox;
  readonly content: (PlacedBox | PlacedFragment)[];
}

export interface PlacedFragment extends BoxOwner {
  readonly fragment: Fragment<InlinePiece>;
  /** The left of its line, and its baseline. In vertical text these are 0, and `turn` places it. */
  readonly x: number;
  readonly y: number;
  readonly turn?: Matrix;
  readonly isMarker?: boolean;
  readonly parent: PlacedBox;
}

/** What holds a frame. Its coordinates are the solver's, which among vertical lines are not yet the face's. */
interface Surroundings {
  readonly parent?: PlacedBox;
  /** The padding box that a positioned box is placed in. */
  readonly anchor: { readonly area: Box; readonly placed?: PlacedBox };
  /** Among vertical lines: the corner that they start from, and the style that turned them. */
  readonly turning?: { readonly origin: Point; readonly style: UsedStyle };
}

export function isPlacedBox(node: PlacedBox | PlacedFragment): node is PlacedBox {
  return 'content' in node;
}

export function placeFace(root: LayoutBox, width: number, height: number): PlacedBox {
  const whole = { width, height };
  return placeFrame(solve(root, { whole, width, height }), 0, 0, { anchor: { area: { x: 0, y: 0, ...whole } } });
}

function onFace({ x, y, width, height }: Box, turning: Surroundings['turning']): Box {
  if (!turning) return { x, y, width, height };
  const [left, top] = turning.origin;
  return {
    x: turning.style.writingMode === 'vertical-rl' ? left - y - height : left + y,
    y: top + x,
    width: height,
    height: width,
  };
}

function relativeOffset({ geometry: { inset }, direction }: UsedStyle, whole: Whole): Point {
  const along = (
    before: Length | undefined,
    after: Length | undefined,
    of: number | undefined,
    prefersAfter = false,
  ): number => {
    const [start, end] = [before, after].map((length) =>
      length === undefined || (typeof length === 'function' && of === undefined)
        ? undefined
        : resolved(length, of ?? 0),
    );
    return end !== undefined && (prefersAfter || start === undefined) ? -end : (start ?? 0);
  };
  return [along(inset[3], inset[1], whole.width, direction === 'rtl'), along(inset[0], inset[2], whole.height)];
}

function transformOf(
  { translate, rotate, scale, transform, transformOrigin }: UsedStyle,
  box: Box,
): Matrix | undefined {
  if (!(translate || rotate || scale || transform)) return undefined;
  const x = box.x + resolved(transformOrigin[0], box.width);
  const y = box.y + resolved(transformOrigin[1], box.height);
  const steps = [translate, rotate, scale, transform].flatMap((step) => (step ? [step(box)] : []));
  return compose(translation(x, y), ...steps, translation(-x, -y));
}

function cutsOf([left, right]: readonly [boolean, boolean], turning: Surroundings['turning']): Sides {
  const cuts: Sides = [0, Number(right), 0, Number(left)];
  return turning ? turnedBack(cuts, turning.style) : cuts;
}

function placeFrame(frame: Frame, left: number, top: number, around: Surroundings): PlacedBox {
  const { owner, edges, width, height, caption = 0 } = frame;
  const { styled, style, isAnonymous } = owner;
  const { parent, turning } = around;
  const box = 'kind' in owner ? owner : undefined;
  const offset: Point =
    style.position === 'relative' && parent && !isAnonymous ? relativeOffset(style, frame.whole) : [0, 0];
  const x = left + offset[0];
  const y = top + offset[1];
  const area = onFace({ x, y: y + caption, width, height: height - caption }, turning);
  const placed: PlacedBox = {
    x: area.x,
    y: area.y,
    width: area.width,
    height: area.height,
    styled,
    style,
    isAnonymous,
    box,
    border: turning ? turnedBack(edges.border, turning.style) : edges.border,
    padding: turning ? turnedBack(edges.padding, turning.style) : edges.padding,
    cuts: frame.goesOn && cutsOf(frame.goesOn, turning),
    transform: box && !isAnonymous ? transformOf(style, area) : undefined,
    parent,
    holder: box?.role === 'absolute' ? around.anchor.placed : parent,
    content: [],
  };

  const { border, padding } = edges;
  const padded = {
    x: x + border[3],
    y: y + border[0],
    width: width - border[1] - border[3],
    height: height - border[0] - border[2],
  };
  const origin: Point = [padded.x + padding[3], padded.y + padding[0]];
  const anchors = !parent || (!isAnonymous && (style.position !== 'static' || placed.transform || style.filter));
  let inside: Surroundings = {
    parent: placed,
    anchor: anchors ? { area: padded, placed } : around.anchor,
    turning,
  };
  if (box?.kind === 'turned') {
    const corner: Point = [origin[0] + (style.writingMode === 'vertical-rl' ? width - edges.across : 0), origin[1]];
    const flat = { x: 0, y: 0, width: height - edges.down, height: width - edges.across };
    inside = { parent: placed, anchor: { area: flat, placed }, turning: { origin: corner, style } };
  }
  for (const part of frame.parts)
    placed.content.push(placePart(part, box?.kind === 'turned' ? [0, 0] : origin, placed, inside));
  return placed;
}

function placePart(
  part: FramePart,
  origin: Point,
  parent: PlacedBox,
  around: Surroundings,
): PlacedBox | PlacedFragment {
  const x = origin[0] + part.x;
  const y = origin[1] + part.y;
  if (part.kind === 'frame') return placeFrame(part.frame, x, y, around);
  if (part.kind === 'absolute') return placeAbsolute(part, [x, y], parent, around);
  const {
    fragment,
    isMarker,
    owner: { styled, style, isAnonymous },
  } = part;
  if (!around.turning) return { styled, style, isAnonymous, fragment, x, y, isMarker, parent };
  const start = onFace({ x, y, width: 0, height: 0 }, around.turning);
  return { styled, style, isAnonymous, fragment, x: 0, y: 0, turn: [0, 1, -1, 0, start.x, start.y], isMarker, parent };
}

/** One axis of a positioned box: the stretch that it lies in, and how far into the spare room. */
interface Reach {
  readonly start: number;
  readonly length: number;
  readonly share: number;
  /** Both of its insets are set. */
  readonly isPinned: boolean;
}

function reachOf(area: Point, insets: readonly (Length | undefined)[], natural: Point, share: number): Reach {
  const [origin, size] = area;
  const [before, after] = insets.map((inset) => (inset === undefined ? undefined : resolved(inset, size)));
  if (before !== undefined || after !== undefined) {
    const isPinned = before !== undefined && after !== undefined;
    return {
      start: origin + (before ?? 0),
      length: size - (before ?? 0) - (after ?? 0),
      share: Number(before === undefined),
      isPinned,
    };
  }
  const point = natural[0] + natural[1] * share;
  const back = point - origin;
  const ahead = origin + size - point;
  const length = share === 0 ? ahead : share === 1 ? back : 2 * Math.min(back, ahead);
  return { start: point - length * share, length, share, isPinned: false };
}

function placeAbsolute(part: AbsolutePart, [x, y]: Point, parent: PlacedBox, around: Surroundings): PlacedBox {
  const { box, shares, cells } = part;
  const { geometry, style } = box;
  const { inset, margin } = geometry;
  let { area } = around.anchor;
  let natural: Box = { x, y, width: part.width, height: part.height };
  if (cells && around.anchor.placed === parent) {
    const {
      left = area.x - x,
      top = area.y - y,
      right = area.x + area.width - x,
      bottom = area.y + area.height - y,
    } = cells;
    area = natural = { x: x + left, y: y + top, width: right - left, height: bottom - top };
  }
  const whole = { width: area.width, height: area.height };
  const edges = edgesOf(geometry, whole.width);
  const across = reachOf([area.x, area.width], [inset[3], inset[1]], [natural.x, natural.width], shares[0]);
  const down = reachOf([area.y, area.height], [inset[0], inset[2]], [natural.y, natural.height], shares[1]);
  const justify = alignmentOf(style.justifySelf, 'normal');
  const align = alignmentOf(style.alignSelf, 'normal');
  const isRigid = box.kind === 'picture' || box.kind === 'table';
  const limits = heightLimitsOf(box, edges, whole.height);
  const fillsAcross =
    across.isPinned && justify === 'stretch' && !isRigid && (geometry.ratio === undefined || limits.size === undefined);
  const isShaped = geometry.ratio !== undefined && (fillsAcross || geometry.width !== undefined);
  const fillsDown = down.isPinned && align === 'stretch' && !isRigid && geometry.height === undefined && !isShaped;
  const height = fillsDown ? within(down.length - marginsDown(edges), limits) : undefined;
  const width = widthOf(box, edges, whole, across.length - marginsAcross(edges), fillsAcross, height);
  const frame = solve(box, { whole, width, height });

  const isRightToLeft = around.anchor.placed?.style.direction === 'rtl';
  const startOf = (
    reach: Reach,
    size: number,
    before: unknown,
    after: unknown,
    pinned: number,
    overflowing?: number,
  ): number => {
    const spare = reach.length - size;
    const centred = spare < 0 && overflowing !== undefined ? overflowing : 0.5;
    const byMargins = before === undefined ? (after === undefined ? centred : 1) : after === undefined ? 0 : pinned;
    return reach.start + spare * (reach.isPinned ? byMargins : reach.share);
  };
  const left = startOf(
    across,
    width + marginsAcross(edges),
    margin[3],
    margin[1],
    shareOf(justify, isRightToLeft),
    Number(isRightToLeft),
  );
  const top = startOf(down, frame.height + marginsDown(edges), margin[0], margin[2], shareOf(align));
  return placeFrame(frame, left + edges.margin[3], top + edges.margin[0], around);
}
