// A book's text goes through the paragraph pipeline like any other. This adds its styles, links and page numbers.

import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import { type Point, rotation, stampInside } from '../../drawing/geometry.ts';
import { type Tag as PartTag, tagged } from '../../drawing/structure.ts';
import { BREAK } from '../../text/breaks.ts';
import type { Item, TextStyle } from '../../text/items.ts';
import { textLine } from '../../text/label.ts';
import { breakLines, narrowestOf, widestOf } from '../../text/lines.ts';
import { type Paragraph, prepare } from '../../text/paragraph.ts';
import { drawLetters, type Fragment, placeLine } from '../../text/place.ts';
import { READING_SIZE, setRuby } from '../../text/ruby.ts';
import { type BookInline, type BookText, directionOf, SHORT_NUMBER } from '../book.ts';
import { CODE_FAMILY } from '../theme.ts';
import { type TypeStyle, type Typography, withRoomFor } from './context.ts';
import { type Column, type Mark, pageNumberSlot, type Strip, strip } from './strip.ts';

type Target = Extract<BookInline, { kind: 'link' | 'reference' }>;

/** What the book knows of each item of a paragraph. */
interface Tag {
  readonly style: TypeStyle;
  readonly target?: Target;
  readonly isIcon?: boolean;
  /** What an icon or a picture shows. */
  readonly description?: string;
  /** Where it was typed, and how many characters from there are printed before it. */
  readonly origin?: readonly [span: Span, offset: number];
  /** For what is not plain letters. `box` is its room on the line. */
  draw?(box: Box, baseline: number, marks: Mark[]): DrawNode[];
}

/** All in ems. */
const CAPITAL_MIDDLE = 0.33;
const ICON_HEIGHT = 1.05;
const ICON_MARGIN = 0.05;
const WIDEST_ICON = 3;
const SHORT_WORD = 2.4;
/** Text with a ragged edge is hyphenated only to fill a gap wider than this. */
const HYPHEN_ZONE = 2.5;

/** `add-on` and `e-mail` read badly when broken, as one half is so short. */
const WEAK_HYPHEN = /(?<!\p{L}{3})-(?=\S)|-(?!\p{L}{4}|\s|$)/gu;
const SLASH = /(?<=\S)\/(?=\p{L})/gu;

/** Text as lines. Neither its first line nor its last is left alone on a page. */
export function setText(text: BookText, given: TypeStyle, column: Column, layout: Typography): Strip[] {
  const style = withRoomFor(text, given);
  const paragraph = paragraphOf(text, style, layout);
  const filled = breakLines(paragraph, column.width);
  const hasRunt = filled.length > 1 && (filled.at(-1)?.width ?? 0) <= style.size * SHORT_WORD;
  const lines = hasRunt ? breakLines(paragraph, column.width, 'pretty') : filled;
  const align = style.align ?? (layout.direction === 'rtl' ? 'right' : 'start');
  const baseline = layout.isVertical ? style.leading / 2 : baselineOf(style);
  const links = new Map<Target, PartTag>();
  return lines.map((line, index) => {
    const marks: Mark[] = [];
    const nodes = placeLine(paragraph, line, column.width, align).flatMap((fragment) => {
      const { target, description, draw } = fragment.item.tag;
      if (target && !links.has(target)) links.set(target, { role: 'Link', parent: layout.tag });
      const link = target && links.get(target);
      const box = { x: column.x + fragment.x, y: 0, width: fragment.width, height: style.leading };
      if (target?.kind === 'link') marks.push({ kind: 'url', url: target.url, box, tag: link });
      else if (target) marks.push({ kind: 'reference', anchor: target.anchor, mention: target, box, tag: link });
      const drawn = draw ? draw(box, baseline, marks) : inked(fragment, column.x, baseline, layout);
      return tagged(
        description === undefined ? link : { role: 'Figure', parent: link ?? layout.tag, description },
        drawn,
      );
    });
    const isByAnEnd = index < lines.length - 1 && (index === 0 || index === lines.length - 2);
    return {
      ...strip(style.leading, tagged(layout.tag, nodes), isByAnEnd ? 'never' : line.isHyphenated ? 'avoid' : 'free'),
      marks,
    };
  });
}

/** The width of the longest word, and of the longest line if none is wrapped. */
export function extentOf(text: BookText, style: TypeStyle, layout: Typography): { least: number; most: number } {
  const paragraph = paragraphOf(text, { ...style, isHyphenated: false }, layout);
  return { least: narrowestOf(paragraph), most: widestOf(paragraph) };
}

export function baselineOf(style: TypeStyle): number {
  return style.leading / 2 + style.size * (CAPITAL_MIDDLE - 0.03);
}

/** Vertical text is set across and then turned, so what must stand upright in it is first turned the other way. */
export function upright(nodes: DrawNode[], centre: Point, { isVertical }: Typography): DrawNode[] {
  return isVertical ? [{ kind: 'group', transform: rotation(-90, centre), children: nodes }] : nodes;
}

function inked(fragment: Fragment<Tag>, x: number, y: number, { sources }: Typography): DrawNode[] {
  const { style, origin } = fragment.item.tag;
  if (!origin || !sources) return drawLetters(fragment, x, y, { fill: style.color });
  const index = sources.get(origin[0]) ?? sources.size;
  sources.set(origin[0], index);
  return drawLetters(fragment, x, y, {
    fill: style.color,
    source: [index, origin[1] + (fragment.lettering?.offset ?? 0)],
  });
}

function paragraphOf(text: BookText, style: TypeStyle, layout: Typography): Paragraph<Tag> {
  const paragraph = prepare(itemsOf(text, style, layout), layout.fonts, {
    direction: directionOf([text], layout.direction),
    isVertical: layout.isVertical,
    hyphenZone: style.size * HYPHEN_ZONE,
  });
  const breakAfter = (pattern: RegExp, kind: number): void => {
    for (const { index } of paragraph.text.matchAll(pattern)) paragraph.breaks[index + 1] = kind;
  };
  breakAfter(SLASH, BREAK.allowed);
  breakAfter(WEAK_HYPHEN, BREAK.lastResort);
  // An icon stays with the word or number before it, as in `4 {coin}`.
  for (const { item, start } of paragraph.stretches) {
    const followsWord = /[^\s\ufffc] $/.test(paragraph.text.slice(Math.max(0, start - 2), start));
    if (item.tag.isIcon && followsWord) paragraph.breaks[start] = BREAK.lastResort;
  }
  return paragraph;
}

function textStyleOf(style: TypeStyle, { theme }: Typography): TextStyle {
  const { family, size, weight, italic, isHyphenated, align } = style;
  const hyphens = isHyphenated && align !== 'center' ? 'auto' : 'manual';
  const { language } = theme;
  return { family, size, weight, italic, language, hyphens, overflowWrap: 'break-word', breaksStrictly: true };
}

function itemsOf(whole: BookText, base: TypeStyle, layout: Typography): Item<Tag>[] {
  const { colors } = layout.theme;
  const items: Item<Tag>[] = [];
  const printed = new Map<Span, number>();
  let followsSpace = true;

  function letters(text: string, tag: Tag, span = layout.span): Item<Tag> {
    const offset = (span && printed.get(span)) ?? 0;
    if (span) printed.set(span, offset + text.length);
    return {
      kind: 'text',
      text,
      style: textStyleOf(tag.style, layout),
      tag: { ...tag, origin: span && [span, offset] },
    };
  }

  function addLetters(text: string, tag: Tag, span?: Span): void {
    items.push(letters(text, tag, span));
    if (text !== '') followsSpace = /[ \n]$/.test(text);
  }

  function addObject(tag: Tag, { width, draw }: InlineObject): void {
    items.push({ kind: 'icon', width, style: textStyleOf(tag.style, layout), tag: { ...tag, draw } });
    followsSpace = false;
  }

  function addWords(typed: string, tag: Tag, span?: Span): void {
    const spaced = typed.replace(/[ \t\r\n]+/g, ' ');
    const text = followsSpace ? spaced.replace(/^ /, '') : spaced;
    for (const [index, part] of (layout.isVertical ? text.split(SHORT_NUMBER) : [text]).entries()) {
      if (index % 2 === 0) addLetters(part, tag, span);
      else addObject(tag, uprightNumber(letters(part, tag, span), layout));
    }
  }

  function add(text: BookText, tag: Tag): void {
    const { style } = tag;
    const restyled = (change: Partial<TypeStyle>, target = tag.target): Tag => ({
      style: { ...style, ...change },
      target,
    });
    const accented = { color: style.isOneColor ? style.color : colors.accentText };
    for (const inline of text) {
      if (inline.kind === 'text') addWords(inline.text, tag, inline.span);
      else if (inline.kind === 'break') addLetters('\n', { style });
      else if (inline.kind === 'bold') add(inline.children, restyled({ weight: 700 }));
      else if (inline.kind === 'italic') add(inline.children, restyled({ italic: !style.italic }));
      else if (inline.kind === 'colored') add(inline.children, restyled({ color: inline.color, isOneColor: true }));
      else if (inline.kind === 'icon')
        addObject({ ...tag, isIcon: true, description: inline.name }, iconOf(inline.drawing, style, layout));
      // A hyphen that was not typed would mislead in an address or in code.
      else if (inline.kind === 'link') add(inline.children, restyled({ ...accented, isHyphenated: false }, inline));
      else if (inline.kind === 'code') {
        const code = restyled({ family: CODE_FAMILY, size: style.size * 0.9, isHyphenated: false });
        addLetters(inline.text.replaceAll('\t', '  '), code, inline.span);
      } else if (inline.kind === 'ruby') {
        const small = restyled({ size: style.size * READING_SIZE });
        addObject(
          tag,
          rubyOf(letters(inline.base, tag, inline.span), letters(inline.reading, small, inline.span), layout),
        );
      } else if (inline.kind === 'reference' && layout.anchors.has(inline.anchor)) {
        add(inline.children, restyled({ ...accented, weight: Math.max(600, style.weight ?? 0) }, inline));
        const page = layout.numbered.get(inline);
        if (page === undefined) continue;
        items.push({ kind: 'text', text: ' ', style: textStyleOf(style, layout), tag: { style } });
        addObject({ style, target: inline }, pageNumberOf(inline.anchor, page, style, layout));
      } else if ('children' in inline) add(inline.children, tag);
    }
  }

  add(whole, { style: base });
  return items;
}

/** Stands in a line as one letter does. */
interface InlineObject {
  readonly width: number;
  readonly draw: Tag['draw'];
}

function iconOf(drawing: Drawing, { size, color }: TypeStyle, layout: Typography): InlineObject {
  const height = size * ICON_HEIGHT;
  const width = height * Math.min(layout.isVertical ? 1 : WIDEST_ICON, drawing.width / drawing.height);
  return {
    width: width + 2 * size * ICON_MARGIN,
    draw(box, baseline) {
      const middle = layout.isVertical ? baseline : baseline - size * CAPITAL_MIDDLE;
      const stamp = stampInside(drawing, { ...box, y: middle - height / 2, height }, color);
      return upright([stamp], [box.x + box.width / 2, middle], layout);
    },
  };
}

function rubyOf(base: Item<Tag>, reading: Item<Tag>, layout: Typography): InlineObject {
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
function uprightNumber(digits: Item<Tag>, layout: Typography): InlineObject {
  const { size } = digits.style;
  const paragraph = prepare([digits], layout.fonts);
  const fragments = breakLines(paragraph, Number.POSITIVE_INFINITY).flatMap((line) =>
    placeLine(paragraph, line, 0, 'center'),
  );
  return {
    width: size,
    draw({ x }, middle) {
      const nodes = fragments.flatMap((fragment) =>
        inked(fragment, x + size / 2, middle + size * CAPITAL_MIDDLE, layout),
      );
      return upright(nodes, [x + size / 2, middle], layout);
    },
  };
}

/** Room for `page`. The number may turn out a digit longer, and then shrinks to fit. */
function pageNumberOf(anchor: string, page: number, around: TypeStyle, layout: Typography): InlineObject {
  const { fonts, theme } = layout;
  const color = around.isOneColor ? around.color : theme.colors.muted;
  const style = { family: theme.fonts.body, size: around.size * 0.88, italic: around.italic, color };
  const widthFor = (number: number): number => textLine(fonts, `(p. ${number})`, style).width;
  return {
    width: widthFor(page),
    draw(box, baseline, marks) {
      const y = layout.isVertical ? baseline + style.size * CAPITAL_MIDDLE : baseline;
      const [slot, mark] = pageNumberSlot(anchor, (final) => {
        const size = style.size * Math.min(1, box.width / widthFor(final));
        return textLine(fonts, `(p. ${final})`, { ...style, size, x: box.x + box.width / 2, y, align: 'center' }).nodes;
      });
      marks.push(mark);
      return [slot];
    },
  };
}
