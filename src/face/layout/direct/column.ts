import { sum } from '../../../units/numbers.ts';
import { type Arrangement, across, type Child, down, widestOf } from './box.ts';
import { acrossLine, alongLine, Flex, firstBaseline, itemOf } from './flex.ts';
import { bounded } from './flex-lengths.ts';
import { decline } from './unsupported.ts';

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
    const length =
      innerHeight ?? Math.max(0, sum(items.map((item) => bounded(item, item.basis) + item.margins)) + gaps);
    const places = alongLine(items, length, flex.rowGap, flex.justifyContent);
    const children = items.map((item, index): Child => {
      const [start = 0, itemHeight] = places[index] ?? [];
      const fragment = item.box.at(widths[index] ?? 0, itemHeight);
      return { x: style.edge[3] + acrossLine(item, room, fragment.width), y: style.edge[0] + start, fragment };
    });
    return { height: length + down(style.edge), baseline: firstBaseline(children[0]), children };
  }
}
