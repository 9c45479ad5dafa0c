import type { Box, DrawNode } from '../../drawing/drawing.ts';
import { stampInside } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
import { clamp } from '../../units/numbers.ts';
import {
  type BookText,
  type Entry,
  type Figure,
  type Gallery,
  type GalleryItem,
  type Picture,
  wordsOf,
} from '../book.ts';
import { MARK_RADIUS, numberedMark } from '../draw/marks.ts';
import { boxed, setPart, setTitled } from './boxes.ts';
import { atStart, emOf, gapBetween, inset, type Layout, taggedAs, within } from './context.ts';
import {
  AT_TOP,
  abreast,
  beside,
  type Column,
  changeFirst,
  endingWith,
  heightOf,
  type Strip,
  strip,
  together,
  withAnchor,
  withGap,
  withMark,
} from './strip.ts';
import { extentOf, leadingOf, setText } from './text.ts';

/** Shares of the page's height. */
const TALLEST_FIGURE = 0.78;
const TALLEST_BESIDE_TEXT = 0.55;
/** Shares of a picture's own height. */
const MOST_SHRINKING = { small: 0.2, large: 0.35 };
/** Below every heading. */
const ENTRY_OUTLINE_LEVEL = 7;
/** In ems. An entry whose text would be narrower than this lets it run on under the picture. */
const NARROWEST_ENTRY_TEXT = 16;

/** The width that it would like in this column. */
export function widthIn({ drawing, share }: Picture, { width }: Column): number {
  return share === undefined ? drawing.width : width * share;
}

function heightIn(picture: Picture, column: Column, tallest: number): number {
  const { width, height } = picture.drawing;
  return height * Math.min(widthIn(picture, column) / width, column.width / width, tallest / height);
}

/** Centred in the box, on the ground of `.picture`. */
function drawPicture({ drawing, description }: Picture, box: Box, layout: Layout): DrawNode[] {
  const width = (box.height * drawing.width) / drawing.height;
  const ground = layout.part.child('div.picture').ground({ ...box, x: box.x + (box.width - width) / 2, width });
  return [...ground, ...tagged(taggedAs(layout, 'Figure', { description }).tag, [stampInside(drawing, box)])];
}

/** The drawing at its own size or as near as fits, centred in the column. */
export function pictureStrip(picture: Picture, column: Column, tallest: number, layout: Layout): Strip {
  const { x, width } = column;
  const to = (height: number): Strip =>
    strip(height, drawPicture(picture, { x, y: 0, width, height }, layout), 'never');
  const height = heightIn(picture, column, tallest);
  return { ...to(height), shrink: { by: height * MOST_SHRINKING[height > tallest * 0.6 ? 'large' : 'small'], to } };
}

export function setFigure({ picture, caption, legend = [] }: Figure, whole: Column, layout: Layout): Strip[] {
  const { body } = layout.theme;
  const size = emOf(layout);
  const strips = boxed(whole, layout, (column) => {
    const width = widthIn(picture, column);
    if (legend.length > 0 && width <= column.width * 0.56) {
      const place = atStart(column, layout, 0, width);
      const image = pictureStrip(inFull(picture), place, body.height * TALLEST_BESIDE_TEXT, layout);
      const lines = setLegend(legend, inset(column, layout, width + size * 1.2), layout);
      const above = strip(Math.max(0, (image.height - heightOf(lines)) / 2), [], 'never');
      return [...beside(image, [above, ...withGap(lines, 0)]), ...setCaption(caption, column, layout)];
    }
    const lines = withGap(setLegend(legend, column, layout), size * 0.6);
    const tallest = Math.max(body.height * 0.5, body.height * TALLEST_FIGURE - heightOf(lines) * 0.7);
    return [pictureStrip(picture, column, tallest, layout), ...setCaption(caption, column, layout), ...lines];
  });
  const kept = endingWith(together(strips, 'never'), 'free');
  // Without a caption, a figure makes sense only under its own heading.
  return layout.isNested ? kept : kept.map((each) => ({ ...each, floatsUntil: caption ? 1 : 6 }));
}

/** For a column that was already cut to the picture's share. */
export function inFull(picture: Picture): Picture {
  return picture.share === undefined ? picture : { ...picture, share: 1 };
}

function setLegend(legend: readonly BookText[], column: Column, layout: Layout): Strip[] {
  const parts = layout.part.child('div.legend').children(legend, () => 'div.key');
  return parts.flatMap((part, index) => {
    const [text = [], inLine] = [legend[index], within(layout, part, 'P')];
    const radius = emOf(inLine) * MARK_RADIUS;
    const lines = boxed(column, inLine, (inner) => {
      const centre = [atStart(inner, layout, radius).x, leadingOf(text, part) / 2] as const;
      const mark = tagged(inLine.tag, numberedMark(String(index + 1), centre, radius, layout));
      const words = setText(text, inset(inner, layout, radius * 2 + emOf(inLine) * 0.5), inLine);
      return changeFirst(words, ({ nodes }) => ({ nodes: [...mark, ...nodes] }));
    });
    return withGap(lines, gapBetween(parts[index - 1], part, column));
  });
}

function setCaption(caption: BookText | undefined, column: Column, layout: Layout): Strip[] {
  return caption ? setPart(caption, column, within(layout, 'figcaption', 'Caption')) : [];
}

export function setEntry({ title, picture, blocks }: Entry, whole: Column, layout: Layout): Strip[] {
  const inTitle = taggedAs(within(layout, 'div.title'), 'H', { level: ENTRY_OUTLINE_LEVEL });
  const strips = boxed(whole, layout, (column) => {
    if (!picture) return setTitled(title, blocks, column, inTitle, layout);
    const gap = layout.part.length('columnGap', column.width) ?? 0;
    // The picture gives way, so that no word of the title is cut.
    const titleRoom = extentOf(title, inTitle).least + inTitle.part.edges(column.width).across + 0.01;
    const room = clamp(column.width - gap - titleRoom, column.width * 0.25, column.width * 0.5);
    const width = Math.min(widthIn(picture, column), room);
    const taken = width + gap;
    const place = atStart(column, layout, 0, width);
    const image = pictureStrip(inFull(picture), place, layout.theme.body.height * TALLEST_BESIDE_TEXT, layout);
    const isNarrow = layout.theme.columns > 1 && column.width - taken < emOf(layout) * NARROWEST_ENTRY_TEXT;
    const notch = {
      side: layout.direction === 'rtl' ? 'right' : 'left',
      width: taken,
      height: image.height + emOf(layout) * 0.3,
    } as const;
    return beside(
      image,
      setTitled(title, blocks, isNarrow ? { ...column, notch } : inset(column, layout, taken), inTitle, layout),
    );
  });
  const mark = { kind: 'outline', title: wordsOf(title), level: ENTRY_OUTLINE_LEVEL, box: AT_TOP } as const;
  return withMark(endingWith(strips, 'free'), mark);
}

export function setGallery({ items, caption }: Gallery, whole: Column, layout: Layout): Strip[] {
  const { part } = layout;
  const parts = part.children(items, () => 'div.item');
  return boxed(whole, layout, (column) => {
    const gutter = part.length('columnGap', column.width) ?? 0;
    const widest = items.reduce((most, item) => Math.max(most, item.picture?.drawing.width ?? 0), emOf(layout) * 5.5);
    const most = Math.max(1, Math.floor((column.width + gutter) / (widest * 0.94 + gutter)));
    const perRow = Math.ceil(items.length / Math.ceil(items.length / most));
    const width = Math.min(widest * 1.5, (column.width + gutter) / perRow - gutter);
    const strips: Strip[] = [];
    for (let start = 0; start < items.length; start += perRow) {
      const row = items.slice(start, start + perRow);
      const margin = (column.width - (row.length * (width + gutter) - gutter)) / 2;
      const cells = row.map((item, index) => ({
        item,
        column: atStart(column, layout, margin + index * (width + gutter), width),
        inCell: within(layout, parts[start + index] ?? part, 'Div'),
      }));
      strips.push(...withGap(setGalleryRow(cells, layout), part.length('rowGap', 0) ?? 0));
    }
    const all = caption ? [...endingWith(strips, 'never'), ...setCaption(caption, column, layout)] : strips;
    return items.length <= perRow * 2 ? together(all, 'avoid') : all;
  });
}

function setGalleryRow(
  cells: readonly { item: GalleryItem; column: Column; inCell: Layout }[],
  layout: Layout,
): Strip[] {
  const heights = cells.map(({ item, column }) =>
    item.picture ? heightIn(item.picture, column, layout.theme.body.height * TALLEST_BESIDE_TEXT) : 0,
  );
  const tallest = Math.max(...heights);
  const to = (height: number): Strip => {
    const nodes = cells.flatMap(({ item, column, inCell }, index) => {
      const own = ((heights[index] ?? 0) * height) / tallest;
      return item.picture ? drawPicture(item.picture, { ...column, y: height - own, height: own }, inCell) : [];
    });
    return strip(height, nodes, 'never');
  };
  const labels = cells.map(({ item, column, inCell }) => [
    ...setPart(item.label, column, within(inCell, 'div.label', 'P')),
    ...setPart(item.detail ?? [], column, within(inCell, 'div.detail', 'P')),
  ]);
  const pictures = { ...to(tallest), shrink: { by: tallest * 0.12, to } };
  const strips = endingWith(together([pictures, ...withGap(abreast(labels), emOf(layout) * 0.3)], 'never'), 'free');
  return cells.reduce((marked, { item }) => withAnchor(marked, item.anchor), strips);
}
