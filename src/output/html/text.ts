import type { Assets } from '../../assets/assets.ts';
import type { Color, Drawing } from '../../drawing/drawing.ts';
import { drawingOf } from '../../drawing/key.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import type { FontFace } from '../../fonts/fonts.ts';
import {
  type Book,
  type BookInline,
  type BookText,
  directionOf,
  type Picture,
  SHORT_NUMBER,
} from '../../rulebook/book.ts';
import type { Part } from '../../rulebook/design/part.ts';
import type { Theme } from '../../rulebook/theme.ts';
import type { Direction } from '../../text/direction.ts';
import { textLine } from '../../text/label.ts';
import type { SharedDefs } from '../svg/defs.ts';
import { toSvgAmong } from '../svg/write.ts';
import type { PageFonts } from './fonts.ts';
import type { PartStyles } from './part-styles.ts';

/** A word, or one emoji with whatever joins it. A line may break between them. */
const COLOURED_PIECE = /\p{RI}{2}|\p{ExtPict}(?:\u200d\p{ExtPict}|[\p{M}\p{EMod}\p{Cf}])*|[^ ]+/gu;
const TAGS = { bold: 'strong', italic: 'em', struck: 'del' };
/** A screen has room to spare, and coarser dots than paper. */
export const ENLARGED = 1.15;

export interface Writer {
  readonly book: Book;
  /** Each block that was typed in this file says on which line. */
  readonly previewedFile?: string;
  readonly assets: Pick<Assets, 'fonts' | 'bitmaps'>;
  /** One em of its text is one `rem`, so that pictures keep their size against the text. */
  readonly theme: Theme;
  readonly fonts: PageFonts;
  readonly styles: PartStyles;
  readonly defs: SharedDefs;
  readonly anchors: ReadonlySet<string>;
  /** The widths, in `rem`, below which some table cannot keep its columns. */
  readonly tableWidths: Set<number>;
  /** The element being written into. Its style tells which font to embed, and the colour of its icons. */
  readonly part: Part;
  readonly direction: Direction;
  /** Typed in the text, so it beats the stylesheet's. */
  readonly color?: Color;
  readonly isVertical?: boolean;
}

export function within(writer: Writer, part: Part | string): Writer {
  return { ...writer, part: typeof part === 'string' ? writer.part.child(part) : part };
}

/** The writer's part as an element, unless the stylesheet hides it. */
export function element(tag: string, attributes: string, writer: Writer, content: () => string): string {
  const { part, styles } = writer;
  return part.isHidden ? '' : `<${tag}${attributes}${styles.attributes(tag, part)}>${content()}</${tag}>`;
}

/** A child part that holds only some text. */
export function line(tag: string, name: string, text: BookText | undefined, around: Writer): string {
  const writer = text && within(around, name);
  return writer ? element(tag, '', writer, () => inlines(text, writer)) : '';
}

export function words(text: string, writer: Writer): string {
  const { part, fonts, assets } = writer;
  const style = part.style.text;
  const inFont = (run: string, face: FontFace | undefined): string => {
    if (face?.artOf) return run.replace(COLOURED_PIECE, (piece) => coloured(piece, writer));
    // A browser makes capitals and small capitals itself.
    const isCased = part.inherited.textTransform !== 'none' || part.style.fontVariantCaps !== 'normal';
    fonts.use(isCased ? run + run.toUpperCase() + run.toLowerCase() : run, style);
    return escapeXml(run);
  };
  return text.replace(/[^\n]+/g, (each) =>
    assets.fonts
      .runs(each, style)
      .map((run) => inFont(run.text, run.face))
      .join(''),
  );
}

/** Colour fonts cannot be cut down, and browsers differ on them. Their glyphs go in as a picture, over unseen text. */
function coloured(text: string, writer: Writer): string {
  const { family, weight, italic } = writer.part.style.text;
  const color = colorOf(writer);
  const { nodes, width } = textLine(writer.assets.fonts, text, { family, weight, italic, color, size: 100, y: 100 });
  return `<span class="glyphs">${svg(drawingOf(width || 1, 130, nodes), '', writer)}<span>${escapeXml(text)}</span></span>`;
}

function colorOf({ color, part }: Writer): Color {
  return color ?? part.style.color;
}

/** The attribute that an element needs to run this way. */
export function dirAttribute(direction: Direction, writer: Writer): string {
  return direction === writer.direction ? '' : ` dir="${direction}"`;
}

/** A paragraph or a cell. As in print, Latin text keeps its own order but lines up with right-to-left text around it. */
export function paragraph(tag: string, attributes: string, text: BookText, writer: Writer): string {
  const direction = directionOf([text], writer.direction);
  return direction === 'ltr' && writer.direction === 'rtl'
    ? element(tag, attributes, writer, () => `<bdi dir="ltr">${inlines(text, writer)}</bdi>`)
    : element(tag, attributes + dirAttribute(direction, writer), writer, () => inlines(text, writer));
}

export function inlines(text: BookText, writer: Writer): string {
  return text
    .map((each, index) =>
      // `4 {coin}` stays on one line, and so does an icon with the punctuation after it.
      each.kind === 'text' &&
      text[index + 1]?.kind === 'icon' &&
      (each.text !== ' ' || text[index - 1]?.kind !== 'icon')
        ? inline({ ...each, text: each.text.replace(/(?<!\s) $/, '\u00a0') }, writer)
        : inline(each, writer),
    )
    .join('');
}

function inline(each: BookInline, writer: Writer): string {
  const around = (tag: string, name: string, attributes: string, text: BookText): string => {
    const inner = within(writer, name);
    return element(tag, attributes, inner, () => inlines(text, inner));
  };
  switch (each.kind) {
    case 'text':
      return (writer.isVertical ? each.text.split(SHORT_NUMBER) : [each.text])
        .map((part, index) =>
          index % 2 === 0 ? words(part, writer) : `<span class="across">${words(part, writer)}</span>`,
        )
        .join('');
    case 'ruby':
      return `<ruby>${words(each.base, writer)}<rt>${words(each.reading, writer)}</rt></ruby>`;
    case 'colored':
      return `<span class="colored" style="color:${each.color}">${inlines(each.children, { ...writer, color: each.color })}</span>`;
    case 'classed':
      return around('span', ['span', ...each.classes].join('.'), '', each.children);
    case 'code':
      return around('code', 'code', '', [{ kind: 'text', text: each.text }]);
    case 'break':
      return '<br>';
    case 'bold':
    case 'italic':
    case 'struck':
      return around(TAGS[each.kind], TAGS[each.kind], '', each.children);
    case 'link':
      return around('a', 'a.link', ` href="${escapeXml(each.url)}" rel="noopener noreferrer"`, each.children);
    case 'icon':
      return icon(each.drawing, each.name, writer);
    case 'picture':
      return each.isLetterHigh
        ? icon(each.picture.drawing, each.picture.description, writer)
        : `<span class="in-line" style="width:${widthOf(each.picture, 1, writer)}">${svg(each.picture.drawing, each.picture.description, writer)}</span>`;
    case 'anchor':
      return `<span${idAttribute(each.anchor)}></span>`;
    case 'footnote': {
      const { number } = each.note;
      const mark = within(writer, 'sup.footnote-mark');
      const id = each.isRepeat ? '' : idAttribute(`call---${number}`);
      return element(
        'sup',
        id,
        mark,
        () => `<a href="#note---${number}" role="doc-noteref">${words(String(number), mark)}</a>`,
      );
    }
    case 'reference':
      return writer.anchors.has(each.anchor)
        ? around('a', 'a.reference', hrefAttribute(each.anchor), each.children)
        : inlines(each.children, writer);
  }
}

function icon(drawing: Drawing, name: string, writer: Writer): string {
  return `<span class="icon">\u2060${svg(drawing, name, writer, colorOf(writer))}\u2060</span>`;
}

export function svg(drawing: Drawing, label: string, { assets, defs }: Writer, color?: Color): string {
  return toSvgAmong(defs, drawing, assets, { label, color });
}

export function picture(shown: Picture | undefined, around: Writer, scale = ENLARGED): string {
  if (!shown) return '';
  const size = ` style="width:${widthOf(shown, scale, around)}"`;
  return element('span', size, within(around, 'div.picture'), () => svg(shown.drawing, shown.description, around));
}

export function widthOf({ drawing, share }: Picture, scale: number, writer: Writer): string {
  return share ? `${Math.round(share * 100)}%` : rems(drawing.width * scale, writer);
}

export function rems(points: number, { theme }: Writer): string {
  return `${(points / theme.size).toFixed(2)}rem`;
}

export function idAttribute(anchor: string | undefined): string {
  return anchor === undefined ? '' : ` id="${escapeXml(anchor)}"`;
}

export function hrefAttribute(anchor: string): string {
  return ` href="#${escapeXml(anchor)}"`;
}
