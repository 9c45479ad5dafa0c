import type { Assets } from '../../assets/assets.ts';
import type { Color, Drawing } from '../../drawing/drawing.ts';
import { drawingOf } from '../../drawing/key.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import type { FontFace, FontStyle } from '../../fonts/fonts.ts';
import {
  type BookInline,
  type BookStyle,
  type BookText,
  type ContentsEntry,
  directionOf,
  type Picture,
  SHORT_NUMBER,
} from '../../rulebook/book.ts';
import { CODE_FAMILY, type Palette } from '../../rulebook/theme.ts';
import type { Direction } from '../../text/direction.ts';
import { textLine } from '../../text/label.ts';
import type { SharedDefs } from '../svg/defs.ts';
import { toSvgAmong } from '../svg/write.ts';
import type { PageFonts } from './fonts.ts';

/** A word, or one emoji with whatever joins it. A line may break between them. */
const COLOURED_PIECE = /\p{RI}{2}|\p{ExtPict}(?:\u200d\p{ExtPict}|[\p{M}\p{EMod}\p{Cf}])*|[^ ]+/gu;

export interface Writer {
  /** Each block that was typed in this file says on which line. */
  readonly markedFile?: string;
  readonly assets: Pick<Assets, 'fonts' | 'bitmaps'>;
  readonly families: BookStyle['fonts'];
  readonly colors: Palette;
  readonly fonts: PageFonts;
  readonly defs: SharedDefs;
  readonly anchors: ReadonlySet<string>;
  /** Of the element being written into. */
  readonly direction: Direction;
  readonly isVertical?: boolean;
  readonly contents: readonly ContentsEntry[];
  /** How many points of the printed book make one em of its text, so that pictures keep their size against it. */
  readonly pointsPerEm: number;
}

/** The style that the style sheet gives some text. It must be known here, to embed its font and colour its icons. */
interface Look extends FontStyle {
  readonly color: Color;
}

export function bodyLook({ families, colors }: Writer): Look {
  return { family: families.body, color: colors.text };
}

export function headingLook({ families, colors }: Writer, color = colors.headingText): Look {
  return { family: families.heading, weight: 700, color };
}

export function words(text: string, look: Look, writer: Writer): string {
  const inFont = (run: string, face: FontFace | undefined): string => {
    if (face?.artOf) return run.replace(COLOURED_PIECE, (piece) => coloured(piece, look, writer));
    writer.fonts.use(run, look);
    return escapeXml(run);
  };
  return text.replace(/[^\n]+/g, (line) =>
    writer.assets.fonts
      .runs(line, look)
      .map((run) => inFont(run.text, run.face))
      .join(''),
  );
}

/** Colour fonts cannot be cut down, and browsers differ on them. Their glyphs go in as a picture, over unseen text. */
function coloured(text: string, look: Look, writer: Writer): string {
  const { nodes, width } = textLine(writer.assets.fonts, text, { ...look, size: 100, y: 100 });
  return `<span class="glyphs">${svg(drawingOf(width || 1, 130, nodes), '', writer)}<span>${escapeXml(text)}</span></span>`;
}

/** The attribute that an element needs to run this way. */
export function dirAttribute(direction: Direction, writer: Writer): string {
  return direction === writer.direction ? '' : ` dir="${direction}"`;
}

/** A paragraph or a cell. As in print, Latin text keeps its own order but lines up with right-to-left text around it. */
export function element(tag: string, attributes: string, text: BookText, look: Look, writer: Writer): string {
  const direction = directionOf([text], writer.direction);
  const content = inlines(text, look, writer);
  return direction === 'ltr' && writer.direction === 'rtl'
    ? `<${tag}${attributes}><bdi dir="ltr">${content}</bdi></${tag}>`
    : `<${tag}${attributes}${dirAttribute(direction, writer)}>${content}</${tag}>`;
}

export function inlines(text: BookText, look: Look, writer: Writer): string {
  return text
    .map((each, index) =>
      // `4 {coin}` stays on one line, and so does an icon with the punctuation after it.
      each.kind === 'text' &&
      text[index + 1]?.kind === 'icon' &&
      (each.text !== ' ' || text[index - 1]?.kind !== 'icon')
        ? inline({ ...each, text: each.text.replace(/(?<!\s) $/, '\u00a0') }, look, writer)
        : inline(each, look, writer),
    )
    .join('');
}

function inline(each: BookInline, look: Look, writer: Writer): string {
  switch (each.kind) {
    case 'text':
      return (writer.isVertical ? each.text.split(SHORT_NUMBER) : [each.text])
        .map((part, index) =>
          index % 2 === 0 ? words(part, look, writer) : `<span class="across">${words(part, look, writer)}</span>`,
        )
        .join('');
    case 'ruby':
      return `<ruby>${words(each.base, look, writer)}<rt>${words(each.reading, look, writer)}</rt></ruby>`;
    case 'colored':
      return `<span class="colored" style="color:${each.color}">${inlines(each.children, { ...look, color: each.color }, writer)}</span>`;
    case 'code':
      return `<code>${words(each.text, { ...look, family: CODE_FAMILY }, writer)}</code>`;
    case 'break':
      return '<br>';
    case 'bold':
      return `<strong>${inlines(each.children, { ...look, weight: 700 }, writer)}</strong>`;
    case 'italic':
      return `<em>${inlines(each.children, { ...look, italic: true }, writer)}</em>`;
    case 'link':
      return `<a href="${escapeXml(each.url)}" rel="noopener noreferrer">${inlines(each.children, look, writer)}</a>`;
    case 'icon':
      return `<span class="icon">\u2060${svg(each.drawing, each.name, writer, look.color)}\u2060</span>`;
    case 'reference': {
      const content = inlines(each.children, look, writer);
      return writer.anchors.has(each.anchor) ? `<a href="#${escapeXml(each.anchor)}">${content}</a>` : content;
    }
    default:
      return 'children' in each ? inlines(each.children, look, writer) : '';
  }
}

export function svg(drawing: Drawing, label: string, { assets, defs }: Writer, color?: Color): string {
  return toSvgAmong(defs, drawing, assets, { label, color });
}

export function picture({ drawing, description }: Picture, writer: Writer, scale = 1): string {
  return `<span class="picture" style="width:${ems(drawing.width * scale, writer)}">${svg(drawing, description, writer)}</span>`;
}

export function ems(points: number, { pointsPerEm }: Writer): string {
  return `${(points / pointsPerEm).toFixed(2)}rem`;
}

export function idAttribute(anchor: string | undefined): string {
  return anchor === undefined ? '' : ` id="${escapeXml(anchor)}"`;
}
