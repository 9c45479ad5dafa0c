import { type Arrangement, across, Box, type Child, down, type Fragment, type Source, widestOf } from './box.ts';
import { bounded, type Flexible, flexedLengths, spacing, sum } from './flex-lengths.ts';
import { Picture } from './picture.ts';
import { type Alignment, type BoxStyle, type Distribution, type FlexStyle, resolved } from './style.ts';
import { decline } from './unsupported.ts';

/** Sums of lengths that should be equal may differ by this much. */
const ROUNDING = 0.001;

interface Item extends Flexible {
  readonly box: Box;
  readonly alignment: Alignment;
  /** Its margins along the line, then across it. `undefined` is `auto`. */
  readonly before?: number;
  readonly after?: number;
  readonly over?: number;
  readonly under?: number;
}

/** `naturalLength` is that of the box's content, at its narrowest or else its widest. */
function itemOf(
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
  const asked = isRow ? style.minWidth : style.minHeight;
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
function alongLine(items: readonly Item[], room: number, gap: number, distribution: Distribution): [number, number][] {
  const gaps = gap * (items.length - 1);
  const lengths = flexedLengths(items, room - gaps);
  const spare = room - gaps - sum(items, ({ margins }) => margins) - sum(lengths, (length) => length);
  const autos = sum(items, ({ before, after }) => Number(before === undefined) + Number(after === undefined));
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

function isStretched({ alignment, over, under }: Item, size: BoxStyle['width']): boolean {
  return alignment === 'stretch' && size === undefined && over !== undefined && under !== undefined;
}

/** Where an item starts across a line that has this much room. */
function acrossLine({ alignment, over, under }: Item, room: number, size: number): number {
  const spare = room - size - (over ?? 0) - (under ?? 0);
  if (over === undefined || under === undefined) return over ?? (under === undefined ? spare / 2 : spare);
  return over + (alignment === 'end' ? spare : alignment === 'center' ? spare / 2 : 0);
}

function firstBaseline(child: Child | undefined): number | undefined {
  return child && child.y + (child.fragment.baseline ?? child.fragment.height);
}

abstract class Flex extends Box {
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
      if (hasBasis || (own !== undefined && most !== undefined)) decline('an item with two sizes');
    }
  }
}

export class Column extends Flex {
  protected contentWidth(available: number): number {
    return widestOf(this.children, available);
  }

  protected arrange(width: number, height: number | undefined): Arrangement {
    const { flex, style } = this;
    if (flex.wraps) decline('a column that wraps');
    const room = width - across(style.edge);
    const innerHeight = height === undefined ? undefined : height - down(style.edge);
    if (height === undefined) this.admitContentSizing();
    if (height === undefined && (style.minHeight || style.maxHeight) && this.children.some((box) => box.style.basis))
      decline('a share of a bounded height');
    const widths = this.children.map((box) => {
      const { alignSelf = flex.alignItems, margin, width: own } = box.style;
      const filling = room - across(margin);
      const fills = alignSelf === 'stretch' && own === undefined && margin[1] !== undefined && margin[3] !== undefined;
      return fills ? box.boundedWidth(filling) : box.shrunkWidth(room, room);
    });
    const items = this.children.map((box, index) =>
      itemOf(box, flex, innerHeight, () => box.at(widths[index] ?? 0).height),
    );
    const gaps = flex.rowGap * Math.max(0, items.length - 1);
    const length = innerHeight ?? Math.max(0, sum(items, (item) => bounded(item, item.basis) + item.margins) + gaps);
    const places = alongLine(items, length, flex.rowGap, flex.justifyContent);
    const children = items.map((item, index): Child => {
      const [start = 0, itemHeight] = places[index] ?? [];
      const fragment = item.box.at(widths[index] ?? 0, itemHeight);
      return { x: style.edge[3] + acrossLine(item, room, fragment.width), y: style.edge[0] + start, fragment };
    });
    return { height: length + down(style.edge), baseline: firstBaseline(children[0]), children };
  }
}

interface Seated {
  readonly item: Item;
  readonly x: number;
  readonly fragment: Fragment;
  /** From the top of its margin to its baseline, where it is aligned by that. */
  readonly ascent?: number;
}

export class Row extends Flex {
  protected contentWidth(available: number): number {
    const { children: boxes, flex } = this;
    this.admitContentSizing();
    const inOneLine = (room: number): number =>
      sum(boxes, (box) => box.fittedWidth(room) + across(box.style.margin)) +
      flex.columnGap * Math.max(0, boxes.length - 1);
    const widest = Math.max(0, inOneLine(Infinity));
    if (widest <= available) return widest;
    return Math.max(available, inOneLine(0));
  }

  protected arrange(width: number, height: number | undefined): Arrangement {
    const { edge } = this.style;
    const innerHeight = height === undefined ? undefined : height - down(edge);
    const lines = this.#lines(width - across(edge), innerHeight);
    const natural = sum(lines, (line) => line.height) + this.flex.rowGap * (lines.length - 1);
    const spare = (innerHeight ?? natural) - natural;
    const extra = (this.flex.wraps ? Math.max(0, spare) : spare) / lines.length;
    const children: Child[] = [];
    let top = edge[0];
    for (const { seats, baseline, height: own } of lines) {
      const room = own + extra;
      for (const { item, x, fragment: unstretched, ascent } of seats) {
        const { box } = item;
        const fragment = isStretched(item, box.style.height)
          ? box.at(unstretched.width, box.boundedHeight(room - down(box.style.margin)))
          : unstretched;
        const y = acrossLine(item, room, fragment.height) + (ascent === undefined ? 0 : baseline - ascent);
        children.push({ x: edge[3] + x, y: top + y, fragment });
      }
      top += room + this.flex.rowGap;
    }
    const leading = Math.max(0, lines[0]?.seats.findIndex(({ ascent }) => ascent !== undefined) ?? 0);
    return { height: natural + down(edge), baseline: firstBaseline(children[leading]), children };
  }

  #lines(room: number, innerHeight: number | undefined): { seats: Seated[]; baseline: number; height: number }[] {
    const { flex } = this;
    const lines: Item[][] = [[]];
    let used = -flex.columnGap;
    for (const box of this.children) {
      const item = itemOf(box, flex, room, (isNarrowest) => box.naturalWidth(isNarrowest ? 0 : Infinity));
      const length = bounded(item, item.basis) + item.margins;
      used += flex.columnGap + length;
      if (flex.wraps && used > room + ROUNDING && lines.at(-1)?.length) {
        lines.push([]);
        used = length;
      }
      lines.at(-1)?.push(item);
    }
    return lines.map((items) => {
      const places = alongLine(items, room, flex.columnGap, flex.justifyContent);
      const seats = items.map((item, index): Seated => {
        const [x = 0, width = 0] = places[index] ?? [];
        const fragment = item.box.fitted(width, innerHeight);
        const { alignment, over, under } = item;
        const isAligned = alignment === 'baseline' && over !== undefined && under !== undefined;
        const isPlain = fragment.baseline !== undefined || item.box instanceof Picture;
        if (isAligned && (!isPlain || item.box.holdsAny((box) => box instanceof Flex))) decline('an unclear baseline');
        return { item, x, fragment, ascent: isAligned ? over + (fragment.baseline ?? fragment.height) : undefined };
      });
      const baseline = seats.reduce((most, { ascent = most }) => Math.max(most, ascent), 0);
      const reach = ({ item, fragment, ascent = baseline }: Seated): number =>
        baseline - ascent + fragment.height + down(item.box.style.margin);
      return { seats, baseline, height: seats.reduce((most, seat) => Math.max(most, reach(seat)), 0) };
    });
  }
}
