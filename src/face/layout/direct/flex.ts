import { sum } from '../../../units/numbers.ts';
import { across, Box, type Child, down, type Source } from './box.ts';
import { type Flexible, flexedLengths, spacing } from './flex-lengths.ts';
import { isRelative, resolved } from './lengths.ts';
import type { Alignment, BoxStyle, Distribution, FlexStyle } from './style.ts';
import { decline } from './unsupported.ts';

export interface Item extends Flexible {
  readonly box: Box;
  readonly alignment: Alignment;
  /** Its margins along the line, then across it. `undefined` is `auto`. */
  readonly before?: number;
  readonly after?: number;
  readonly over?: number;
  readonly under?: number;
}

/** `naturalLength` is that of the box's content, at its narrowest or else its widest. */
export function itemOf(
  box: Box,
  { isRow, alignItems }: FlexStyle,
  whole: number | undefined,
  naturalLength: (isNarrowest: boolean) => number,
): Item {
  const { style } = box;
  const [top, right, bottom, left] = style.margin;
  const own = resolved(isRow ? style.width : style.height, whole);
  const most = (isRow ? style.maxWidth : style.maxHeight) ?? Infinity;
  const edges = isRow ? across(style.edge) : down(style.edge);
  const asked = resolved(isRow ? style.minWidth : style.minHeight, whole);
  const least = asked ?? (style.clips ? 0 : Math.min(naturalLength(true), own ?? Infinity, most));
  return {
    box,
    alignment: style.alignSelf ?? alignItems,
    basis: Math.max(
      edges,
      resolved(style.basis, whole) ?? own ?? Math.max(asked ?? 0, Math.min(most, naturalLength(false))),
    ),
    least: Math.max(edges, least),
    most,
    grow: style.grow,
    shrink: style.shrink,
    edges,
    margins: isRow ? across(style.margin) : down(style.margin),
    before: isRow ? left : top,
    after: isRow ? right : bottom,
    over: isRow ? top : left,
    under: isRow ? bottom : right,
  };
}

/** Each item's start and length along a line. */
export function alongLine(
  items: readonly Item[],
  room: number,
  gap: number,
  distribution: Distribution,
): [number, number][] {
  const gaps = gap * (items.length - 1);
  const lengths = flexedLengths(items, room - gaps);
  const spare = room - gaps - sum(items.map(({ margins }) => margins)) - sum(lengths);
  const autos = sum(items.map(({ before, after }) => Number(before === undefined) + Number(after === undefined)));
  const auto = autos > 0 && spare > 0 ? spare / autos : 0;
  const [first, between] = spacing(distribution, auto > 0 ? 0 : spare, items.length);
  let pen = first;
  return items.map(({ before = auto, after = auto, basis, edges }, index) => {
    const [start, length] = [pen + before, lengths[index] ?? 0];
    if (length === edges && basis > edges && edges > 0) decline('a box that is squeezed to its padding');
    pen = start + length + after + gap + between;
    return [start, length];
  });
}

/** Where an item starts across a line that has this much room. */
export function acrossLine({ alignment, over, under }: Item, room: number, size: number): number {
  const spare = room - size - (over ?? 0) - (under ?? 0);
  if (over === undefined || under === undefined) return over ?? (under === undefined ? spare / 2 : spare);
  return over + (alignment === 'end' ? spare : alignment === 'center' ? spare / 2 : 0);
}

export function firstBaseline(child: Child | undefined): number | undefined {
  return child && child.y + (child.fragment.baseline ?? child.fragment.height);
}

/** What rows and columns share. */
export abstract class Flex extends Box {
  protected readonly flex: FlexStyle;

  constructor(style: BoxStyle, source: Source, flex: FlexStyle, boxes: readonly Box[]) {
    super(style, boxes, source);
    this.flex = flex;
  }

  protected override get wrapsSimply(): boolean {
    return false;
  }

  /** satori sizes a flex box by its content in its own way where an item's sizes are at odds. */
  protected admitContentSizing(): void {
    if (this.flex.wraps) decline('a box that wraps and is sized by its content');
    for (const { style } of this.children) {
      const [own, most] = this.flex.isRow ? [style.width, style.maxWidth] : [style.height, style.maxHeight];
      const hasBasis = typeof style.basis === 'number' || (style.basis !== undefined && own !== undefined);
      if (isRelative(style.minWidth) || isRelative(style.minHeight)) decline('a relative minimum');
      if (hasBasis || (own !== undefined && most !== undefined)) decline('an item with two sizes');
    }
  }
}
