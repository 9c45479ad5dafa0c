import { sum } from '../../../units/numbers.ts';
import { type Arrangement, across, type Child, down, type Fragment, ROUNDING } from './box.ts';
import { acrossLine, alongLine, Flex, firstBaseline, type Item, itemOf } from './flex.ts';
import { bounded } from './flex-lengths.ts';
import { Picture } from './picture.ts';
import type { BoxStyle } from './style.ts';
import { decline } from './unsupported.ts';

interface Seated {
  readonly item: Item;
  readonly x: number;
  readonly fragment: Fragment;
  /** From the top of its margin to its baseline, where it is aligned by that. */
  readonly ascent?: number;
}

function isStretched({ alignment, over, under }: Item, size: BoxStyle['width']): boolean {
  return alignment === 'stretch' && size === undefined && over !== undefined && under !== undefined;
}

export class Row extends Flex {
  protected contentWidth(available: number): number {
    const { children: boxes, flex } = this;
    this.admitContentSizing();
    const inOneLine = (room: number): number =>
      sum(boxes.map((box) => box.fittedWidth(room) + across(box.style.margin))) +
      flex.columnGap * Math.max(0, boxes.length - 1);
    const widest = Math.max(0, inOneLine(Infinity));
    if (widest <= available) return widest;
    return Math.max(available, inOneLine(0));
  }

  protected arrange(width: number, height: number | undefined): Arrangement {
    const { edge } = this.style;
    const innerHeight = height === undefined ? undefined : height - down(edge);
    const lines = this.#lines(width - across(edge), innerHeight);
    const natural = sum(lines.map((line) => line.height)) + this.flex.rowGap * (lines.length - 1);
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
