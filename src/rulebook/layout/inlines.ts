// Turns a book's words, icons, links, notes and page numbers into the items of a paragraph.
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Box, Color, Drawing, DrawNode } from '../../drawing/drawing.ts';
import { type Point, rotation, stampInside } from '../../drawing/geometry.ts';
import type { Item, TextStyle } from '../../text/items.ts';
import { nextLine } from '../../text/lines.ts';
import { prepare } from '../../text/paragraph.ts';
import { type Fragment, placeLine } from '../../text/place.ts';
import { READING_SIZE, setRuby } from '../../text/ruby.ts';
import { type BookInline, type BookText, type Picture, SHORT_NUMBER } from '../book.ts';
import type { Part } from '../design/part.ts';
import type { Typography } from './context.ts';
import { type Mark, pageNumberSlot } from './strip.ts';

export type Target = Extract<BookInline, { kind: 'link' | 'reference' }>;

/** What the book knows of each item of a paragraph. */
export interface Marking {
  readonly part: Part;
  /** Typed in the text, so it beats the stylesheet's. */
  readonly color?: Color;
  readonly rise?: number;
  /** The stretch of words round it that has a background. Each stretch has its own. */
  readonly ground?: { readonly part: Part };
  readonly target?: Target;
  readonly isIcon?: boolean;
  /** What an icon or a picture shows. */
  readonly description?: string;
  /** What a picture needs of its line. */
  readonly height?: number;
  /** Where it was typed, and how many characters from there are printed before it. */
  readonly origin?: readonly [span: Span, offset: number];
  /** For what is not plain letters. `box` is its room on the line. */
  draw?(box: Box, baseline: number, marks: Mark[]): DrawNode[];
}

export interface InlineOptions {
  /** The width of the lines, which no picture exceeds. */
  readonly room: number;
  readonly isHyphenated: boolean;
  /** Words that are run in before the text, as a child of this name. */
  readonly lead?: { readonly name: string; readonly text: BookText };
}

/** Stands in a line as one letter does. */
type InlineObject = Pick<Marking, 'draw' | 'height'> & { readonly width: number };

/** All in ems. */
export const CAPITAL_MIDDLE = 0.33;
const ICON_HEIGHT = 1.05;
const ICON_MARGIN = 0.05;
const PICTURE_MARGIN = 0.15;
const WIDEST_ICON = 3;
/** A share of the page's height. */
const TALLEST_PICTURE = 0.3;

const TAGS = { bold: 'strong', italic: 'em', struck: 'del' };

export function lineItemsOf(whole: BookText, layout: Typography, options: InlineOptions): Item<Marking>[] {
  const items: Item<Marking>[] = [];
  const printed = new Map<Span, number>();
  let followsSpace = true;

  function styleOf({ part: { style } }: Marking): TextStyle {
    return options.isHyphenated || style.hyphens !== 'auto' ? style.text : { ...style.text, hyphens: 'manual' };
  }

  function letters(text: string, tag: Marking, span = layout.span): Item<Marking> {
    const offset = (span && printed.get(span)) ?? 0;
    if (span) printed.set(span, offset + text.length);
    return {
      kind: 'text',
      text: tag.part.cased(text),
      style: styleOf(tag),
      tag: { ...tag, origin: span && [span, offset] },
    };
  }

  function addLetters(text: string, tag: Marking, span?: Span): void {
    items.push(letters(text, tag, span));
    if (text !== '') followsSpace = /[ \n]$/.test(text);
  }

  function addObject(tag: Marking, { width, ...object }: InlineObject): void {
    items.push({ kind: 'icon', width, style: styleOf(tag), tag: { ...tag, ...object } });
    followsSpace = false;
  }

  function addRoom(kind: 'open' | 'close', width: number, tag: Marking): void {
    if (width !== 0 || tag.draw) items.push({ kind, width, style: styleOf(tag), tag });
  }

  /** It takes no room, and stays with the word beside it. */
  function addMark(kind: 'open' | 'close', part: Part, mark: (box: Box) => Mark): void {
    const draw: Marking['draw'] = (box, _, marks) => {
      marks.push(mark(box));
      return [];
    };
    addRoom(kind, 0, { part, draw });
  }

  function addWords(typed: string, tag: Marking, span?: Span): void {
    const spaced = typed.replace(/[ \t\r\n]+/g, ' ');
    const text = followsSpace ? spaced.replace(/^ /, '') : spaced;
    for (const [index, part] of (layout.isVertical ? text.split(SHORT_NUMBER) : [text]).entries()) {
      if (index % 2 === 0) addLetters(part, tag, span);
      else addObject(tag, uprightNumber(letters(part, tag, span), layout));
    }
  }

  /** Adds what `fill` does inside an element, with that element's margins, padding, `::before` and `::after`. */
  function inside(part: Part, outer: Marking, fill: (tag: Marking) => void, target = outer.target): void {
    if (part.isHidden) return;
    const ground = part.hasGround ? { part } : outer.ground;
    const tag = { part, target, ground, color: outer.color, rise: (outer.rise ?? 0) + part.rise };
    const { margin, border, padding } = part.edges(options.room);
    const [start, end] = layout.direction === 'rtl' ? ([1, 3] as const) : ([3, 1] as const);
    addRoom('open', margin[start], outer);
    addRoom('open', border[start] + padding[start], tag);
    withAdded(tag, fill);
    addRoom('close', border[end] + padding[end], tag);
    addRoom('close', margin[end], outer);
  }

  function withAdded(tag: Marking, fill: (tag: Marking) => void): void {
    addContent(tag.part.added('::before'), tag);
    fill(tag);
    addContent(tag.part.added('::after'), tag);
  }

  function addContent(part: Part | undefined, outer: Marking): void {
    if (!part || part.style.position === 'absolute') return;
    inside(part, outer, (tag) => {
      for (const child of part.styled.children) {
        if ('text' in child) items.push({ kind: 'text', text: child.text, style: styleOf(tag), tag });
        else if (child.art) addObject(tag, iconOf(child.art.drawing, tag, layout));
      }
    });
  }

  function addReference(inline: Extract<BookInline, { kind: 'reference' }>, outer: Marking): void {
    inside(outer.part.child('a.reference'), outer, (tag) => add(inline.children, tag), inline);
    const page = layout.numbered.get(inline);
    const part = page === undefined ? undefined : outer.part.child('span.page-reference');
    if (page === undefined || !part || part.isHidden) return;
    items.push({ kind: 'text', text: ' ', style: styleOf(outer), tag: { part: outer.part } });
    const tag = { part, color: outer.color, target: inline };
    addObject(tag, pageNumberOf(inline.anchor, page, tag, layout));
  }

  function add(text: BookText, tag: Marking): void {
    for (const inline of text) {
      switch (inline.kind) {
        case 'text':
          addWords(inline.text, tag, inline.span);
          break;
        case 'break':
          addLetters('\n', { part: tag.part });
          break;
        case 'bold':
        case 'italic':
        case 'struck':
          inside(tag.part.child(TAGS[inline.kind]), tag, (inner) => add(inline.children, inner));
          break;
        case 'classed':
          inside(tag.part.child(['span', ...inline.classes].join('.')), tag, (inner) => add(inline.children, inner));
          break;
        case 'colored':
          add(inline.children, { ...tag, color: inline.color });
          break;
        case 'link':
          inside(tag.part.child('a.link'), tag, (inner) => add(inline.children, inner), inline);
          break;
        case 'code':
          inside(tag.part.child('code'), tag, (inner) =>
            addLetters(inline.text.replaceAll('\t', '  '), inner, inline.span),
          );
          break;
        case 'icon':
          addObject({ ...tag, isIcon: true, description: inline.name }, iconOf(inline.drawing, tag, layout));
          break;
        case 'picture': {
          const { picture, isLetterHigh } = inline;
          const object = isLetterHigh
            ? iconOf(picture.drawing, tag, layout)
            : pictureOf(picture, options.room, tag, layout);
          addObject({ ...tag, description: picture.description }, object);
          break;
        }
        case 'ruby': {
          const reading = letters(inline.reading, tag, inline.span);
          const small = { ...reading, style: { ...reading.style, size: reading.style.size * READING_SIZE } };
          addObject(tag, rubyOf(letters(inline.base, tag, inline.span), small, layout));
          break;
        }
        case 'footnote':
          inside(tag.part.child('sup.footnote-mark'), tag, (inner) => {
            addObject(inner, labelOf(String(inline.note.number), inner, layout));
          });
          addMark('close', tag.part, (box) => ({ kind: 'footnote', note: inline.note, box }));
          break;
        case 'anchor':
          addMark(followsSpace ? 'open' : 'close', tag.part, (box) => ({ kind: 'anchor', anchor: inline.anchor, box }));
          break;
        case 'reference':
          if (layout.anchors.has(inline.anchor)) addReference(inline, tag);
          else add(inline.children, tag);
      }
    }
  }

  withAdded({ part: layout.part }, (tag) => {
    const { lead } = options;
    if (lead) {
      inside(tag.part.child(lead.name), tag, (inner) => add(lead.text, inner));
      addWords(' ', tag);
    }
    add(whole, tag);
  });
  return items;
}

/** A fragment's letters, with the line's left at `x` and its baseline at `y`. */
export function inked(fragment: Fragment<Marking>, x: number, y: number, { sources }: Typography): DrawNode[] {
  const { part, color: fill = part.style.color, rise = 0, origin } = fragment.item.tag;
  if (!origin || !sources) return part.letters(fragment, x, y - rise, { fill });
  const index = sources.get(origin[0]) ?? sources.size;
  sources.set(origin[0], index);
  return part.letters(fragment, x, y - rise, { fill, source: [index, origin[1] + (fragment.lettering?.offset ?? 0)] });
}

/** Vertical text is set across and then turned, so what must stand upright in it is first turned the other way. */
export function upright(nodes: DrawNode[], centre: Point, { isVertical }: Typography): DrawNode[] {
  return isVertical ? [{ kind: 'group', transform: rotation(-90, centre), children: nodes }] : nodes;
}

/** A few characters on one line, such as a number, in the style of a part. `draw` starts them at `x`. */
export function shortLine(
  text: string,
  tag: Marking,
  layout: Typography,
): { width: number; draw(x: number, y: number): DrawNode[] } {
  const item = { kind: 'text', text: tag.part.cased(text), style: tag.part.style.text, tag } as const;
  const paragraph = prepare([item], layout.fonts, { direction: /\p{L}/u.test(text) ? undefined : layout.direction });
  const line = nextLine(paragraph, 0, Number.POSITIVE_INFINITY);
  const fragments = placeLine(paragraph, line);
  return { width: line.width, draw: (x, y) => fragments.flatMap((fragment) => inked(fragment, x, y, layout)) };
}

function labelOf(text: string, tag: Marking, layout: Typography): InlineObject {
  const { width, draw } = shortLine(text, tag, layout);
  return { width, draw: ({ x }, baseline) => draw(x, baseline) };
}

function iconOf(drawing: Drawing, tag: Marking, layout: Typography): InlineObject {
  const size = tag.part.style.fontSize;
  const height = size * ICON_HEIGHT;
  const width = height * Math.min(layout.isVertical ? 1 : WIDEST_ICON, drawing.width / drawing.height);
  return { width: width + 2 * size * ICON_MARGIN, draw: centredOnLine(drawing, height, tag, layout) };
}

function pictureOf({ drawing, share }: Picture, room: number, tag: Marking, layout: Typography): InlineObject {
  const tallest = layout.theme.body.height * TALLEST_PICTURE;
  const width = Math.min(share ? room * share : drawing.width, room, (tallest * drawing.width) / drawing.height);
  const height = (width * drawing.height) / drawing.width;
  const margin = tag.part.style.fontSize * PICTURE_MARGIN;
  return { width, height: height + 2 * margin, draw: centredOnLine(drawing, height, tag, layout) };
}

function centredOnLine(
  drawing: Drawing,
  height: number,
  { part, color, rise = 0 }: Marking,
  layout: Typography,
): Marking['draw'] {
  return (box, baseline) => {
    const middle = (layout.isVertical ? baseline : baseline - part.style.fontSize * CAPITAL_MIDDLE) - rise;
    const stamp = stampInside(drawing, { ...box, y: middle - height / 2, height }, color ?? part.style.color);
    return upright([stamp], [box.x + box.width / 2, middle], layout);
  };
}

function rubyOf(base: Item<Marking>, reading: Item<Marking>, layout: Typography): InlineObject {
  const ruby = setRuby([base], [reading], layout.fonts, { isVertical: layout.isVertical });
  return {
    width: ruby.width,
    draw: ({ x }, baseline) => [
      ...ruby.base.flatMap((fragment) => inked(fragment, x, baseline, layout)),
      ...ruby.reading.flatMap((fragment) => inked(fragment, x, baseline - ruby.rise, layout)),
    ],
  };
}

/** One or two digits side by side in vertical text. */
function uprightNumber(digits: Item<Marking>, layout: Typography): InlineObject {
  const { size } = digits.style;
  const { width, draw } = shortLine('text' in digits ? digits.text : '', digits.tag, layout);
  return {
    width: size,
    draw: ({ x }, middle) =>
      upright(draw(x + (size - width) / 2, middle + size * CAPITAL_MIDDLE), [x + size / 2, middle], layout),
  };
}

/** Room for `page`. The number may turn out a digit longer, and then shrinks to fit. */
function pageNumberOf(anchor: string, page: number, tag: Marking, layout: Typography): InlineObject {
  const lineFor = (number: number, scale = 1): ReturnType<typeof shortLine> =>
    shortLine(
      layout.theme.words.say('page_reference', { page: String(number) }),
      { ...tag, part: tag.part.scaled(scale) },
      layout,
    );
  return {
    width: lineFor(page).width,
    draw(box, baseline, marks) {
      const y = layout.isVertical ? baseline + tag.part.style.fontSize * CAPITAL_MIDDLE : baseline;
      const [slot, mark] = pageNumberSlot(anchor, (final) => {
        const { width, draw } = lineFor(final, Math.min(1, box.width / lineFor(final).width));
        return draw(box.x + (box.width - width) / 2, y);
      });
      marks.push(mark);
      return [slot];
    },
  };
}
