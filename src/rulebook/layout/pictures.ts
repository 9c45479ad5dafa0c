import { stampInside } from '../../drawing/geometry.ts';
import { tagged } from '../../drawing/structure.ts';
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
import { atStart, bodyStyle, displayStyle, inset, type Layout, scaled, taggedAs, withRoomFor } from './context.ts';
import {
  AT_TOP,
  abreast,
  beside,
  type Column,
  changeFirst,
  endingWith,
  heightOf,
  keptWithNext,
  type Strip,
  strip,
  together,
  withAnchor,
  withGap,
  withMark,
} from './strip.ts';
import { setText } from './text.ts';

/** Shares of the page's height. */
const TALLEST_FIGURE = 0.78;
const TALLEST_BESIDE_TEXT = 0.55;
/** Shares of a picture's own height. */
const MOST_SHRINKING = { small: 0.2, large: 0.35 };
/** Below every heading. */
const ENTRY_OUTLINE_LEVEL = 7;

/** The drawing at its own size or as near as fits, centred in the column. */
export function pictureStrip(
  { drawing, description }: Picture,
  column: Column,
  tallest: number,
  layout: Layout,
): Strip {
  const { tag } = taggedAs(layout, 'Figure', { description });
  const to = (height: number): Strip =>
    strip(height, tagged(tag, [stampInside(drawing, { ...column, y: 0, height })]), 'never');
  const height = drawing.height * Math.min(1, column.width / drawing.width, tallest / drawing.height);
  return { ...to(height), shrink: { by: height * MOST_SHRINKING[height > tallest * 0.6 ? 'large' : 'small'], to } };
}

export function setFigure({ picture, caption, legend = [] }: Figure, column: Column, layout: Layout): Strip[] {
  const { size, body } = layout.theme;
  const { drawing } = picture;
  const strips: Strip[] = [];
  if (legend.length > 0 && drawing.width <= column.width * 0.56) {
    const image = pictureStrip(
      picture,
      atStart(column, layout, 0, drawing.width),
      body.height * TALLEST_BESIDE_TEXT,
      layout,
    );
    const lines = setLegend(legend, inset(column, layout, drawing.width + size * 1.2), layout);
    const above = strip(Math.max(0, (image.height - heightOf(lines)) / 2), [], 'never');
    strips.push(...beside(image, [above, ...withGap(lines, 0)]), ...setCaption(caption, column, layout));
  } else {
    const lines = withGap(setLegend(legend, column, layout), size * 0.6);
    const tallest = Math.max(body.height * 0.5, body.height * TALLEST_FIGURE - heightOf(lines) * 0.7);
    strips.push(pictureStrip(picture, column, tallest, layout), ...setCaption(caption, column, layout), ...lines);
  }
  const whole = endingWith(together(strips, 'never'), 'free');
  // Without a caption, a figure makes sense only under its own heading.
  return layout.isNested ? whole : whole.map((each) => ({ ...each, floatsUntil: caption ? 1 : 6 }));
}

function setLegend(legend: readonly BookText[], column: Column, layout: Layout): Strip[] {
  const style = bodyStyle(layout, 0.92);
  const radius = style.size * MARK_RADIUS;
  return legend.flatMap((text, index) => {
    const inLine = taggedAs(layout, 'P');
    const lines = setText(text, style, inset(column, layout, radius * 2 + style.size * 0.5), inLine);
    const mark = numberedMark(
      String(index + 1),
      [atStart(column, layout, radius).x, withRoomFor(text, style).leading / 2],
      radius,
      layout,
    );
    return changeFirst(lines, ({ nodes }) => ({
      nodes: [...tagged(inLine.tag, mark), ...nodes],
      gap: style.size * 0.45,
    }));
  });
}

function setCaption(caption: BookText | undefined, column: Column, layout: Layout): Strip[] {
  const { size, colors } = layout.theme;
  const style = { ...bodyStyle(layout, 0.88), italic: true, color: colors.muted, align: 'center' } as const;
  return withGap(
    setText(caption ?? [], style, inset(column, layout, size, size), taggedAs(layout, 'Caption')),
    size * 0.45,
  );
}

export function setEntry({ title, picture, blocks }: Entry, column: Column, layout: Layout): Strip[] {
  const { size, body } = layout.theme;
  const inside = { ...scaled(layout, layout.isNested ? 1 : 0.93), isNested: true };
  const width = picture ? Math.min(picture.drawing.width, column.width * 0.5) : 0;
  const inner = picture ? inset(column, layout, width + size * 1.1) : column;
  const heading = setText(
    title,
    displayStyle(layout, 1.18),
    inner,
    taggedAs(layout, 'H', { level: ENTRY_OUTLINE_LEVEL }),
  );
  const content = withGap(layout.flow(blocks, inner, inside), size * 0.2);
  const text = [...keptWithNext(heading), ...content];
  const image =
    picture && pictureStrip(picture, atStart(column, layout, 0, width), body.height * TALLEST_BESIDE_TEXT, layout);

  const strips = endingWith(together(image ? beside(image, text) : text, 'avoid'), 'free');
  return withMark(strips, { kind: 'outline', title: wordsOf(title), level: ENTRY_OUTLINE_LEVEL, box: AT_TOP });
}

export function setGallery({ items, caption }: Gallery, column: Column, layout: Layout): Strip[] {
  const { size } = layout.theme;

  const gutter = size * 0.7;
  const widest = items.reduce((most, item) => Math.max(most, item.picture?.drawing.width ?? 0), size * 5.5);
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
      inCell: taggedAs(layout, 'Div'),
    }));
    strips.push(...withGap(setGalleryRow(cells, layout), size * 0.9));
  }
  const whole = caption ? [...endingWith(strips, 'never'), ...setCaption(caption, column, layout)] : strips;
  return items.length <= perRow * 2 ? together(whole, 'avoid') : whole;
}

function setGalleryRow(
  cells: readonly { item: GalleryItem; column: Column; inCell: Layout }[],
  layout: Layout,
): Strip[] {
  const { size, body, colors } = layout.theme;
  const heightIn = ({ item, column }: (typeof cells)[number]): number =>
    item.picture ? pictureStrip(item.picture, column, body.height * TALLEST_BESIDE_TEXT, layout).height : 0;
  const tallest = Math.max(...cells.map(heightIn));
  const to = (height: number): Strip => {
    const nodes = cells.flatMap((cell) => {
      const own = (heightIn(cell) * height) / tallest;
      const { picture } = cell.item;
      const { tag } = taggedAs(cell.inCell, 'Figure', { description: picture?.description });
      return picture
        ? tagged(tag, [stampInside(picture.drawing, { ...cell.column, y: height - own, height: own })])
        : [];
    });
    return strip(height, nodes, 'never');
  };
  const style = { ...bodyStyle(layout, 0.86), align: 'center' } as const;
  const detailStyle = { ...style, size: style.size * 0.92, color: colors.muted };
  const labels = cells.map(({ item, column, inCell }) => [
    ...setText(item.label, style, column, taggedAs(inCell, 'P')),
    ...setText(item.detail ?? [], detailStyle, column, taggedAs(inCell, 'P')),
  ]);
  const pictures = { ...to(tallest), shrink: { by: tallest * 0.12, to } };
  const strips = endingWith(together([pictures, ...withGap(abreast(labels), size * 0.3)], 'never'), 'free');
  return cells.reduce((marked, { item }) => withAnchor(marked, item.anchor), strips);
}
