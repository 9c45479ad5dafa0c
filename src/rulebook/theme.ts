import { BLACK, contrastOf, mixColors, WHITE } from '../drawing/color.ts';
import type { Box, Color } from '../drawing/drawing.ts';
import type { Fonts } from '../fonts/fonts.ts';
import { isRightToLeft, type OwnWords, scriptOf } from '../language/own-words.ts';
import type { Direction } from '../text/direction.ts';
import { textLine } from '../text/label.ts';
import { toPoints } from '../units/length.ts';
import { clamp, thousandths } from '../units/numbers.ts';
import type { BookStyle } from './book.ts';

/** The measurements and colours that follow from a book's style. Lengths are in points. */
export interface Theme {
  readonly page: { readonly width: number; readonly height: number };
  /** The part of the page that text may fill. */
  readonly body: Box;
  /** Across all the columns, and the most that one picture may take of that. */
  readonly textWidth: number;
  readonly pictureRoom: number;
  /** Of the main text, and the space between two. */
  readonly columns: number;
  readonly columnGap: number;
  /** Of the body text. Every other size and space is a multiple of it. */
  readonly size: number;
  /** From one line of body text to the next, in ems. */
  readonly leading: number;
  readonly language?: string;
  readonly direction: Direction;
  readonly fonts: BookStyle['fonts'];
  readonly colors: Palette;
  readonly isLowInk: boolean;
  readonly words: OwnWords;
}

export type Palette = BookStyle['colors'] & {
  /** What the other colours are made to suit: white, or nearly black under pale text. */
  readonly ground: Color;
  readonly muted: Color;
  readonly rule: Color;
  /** The grounds of a table's header, of every other row, and of a note. */
  readonly tableHeader: Color;
  readonly stripe: Color;
  readonly note: Color;
  /** The accent and heading colours, changed enough to be read on the ground. */
  readonly accentText: Color;
  readonly headingText: Color;
  readonly onHeading: Color;
  readonly onAccent: Color;
};

/** In points: an eighth of an inch, which every face has too. */
export const BLEED = 9;
export const CODE_FAMILY = 'Courier Prime';
/** In ems. The open one leaves room for ruby. */
export const USUAL_LEADING = 1.36;
export const OPEN_LEADING = 1.75;

const TALL_LEADING = 1.58;
/** By their ISO 15924 codes. The tall ones stack marks above and below their letters. */
const OPEN_SCRIPTS = /Jpan|Han[st]/;
const TALL_SCRIPTS = /Arab|Thai|Laoo|Khmr|Mymr|Deva|Beng|Gujr|Guru|Knda|Mlym|Orya|Sinh|Taml|Telu|Tibt|Kore/;

const CHARACTERS_PER_LINE = 73;
const CHARACTERS_PER_COLUMN = 52;
/** In ems. */
const COLUMN_GAP = 1.6;
const USUAL_LINE_IN_COLUMNS = 31;
const SAMPLE = 'On your turn, draw a card from the deck and place it beside the others. Then the next player begins. ';
const USUAL_CHARACTER_WIDTH = 0.43;
const READABLE_CONTRAST = 4.5;
const PALE_CONTRAST = 2;
const DARK = '#16181c';

/** The type is sized to the page and the font: about 70 characters a line, or 50 in columns. A design starts from this. */
export function themeOf(style: BookStyle, fonts?: Fonts): Theme {
  const page = { width: toPoints(style.page.width), height: toPoints(style.page.height) };
  const characterWidth = fonts
    ? textLine(fonts, SAMPLE, { family: style.fonts.body, size: 1 }).width / SAMPLE.length || USUAL_CHARACTER_WIDTH
    : USUAL_CHARACTER_WIDTH;
  const lineInEms = CHARACTERS_PER_LINE * characterWidth;
  const { columns = 1 } = style;
  const widest = page.width * (columns > 1 ? 0.84 : 0.8);
  const fitting =
    columns > 1
      ? clamp(widest / (columns * CHARACTERS_PER_COLUMN * characterWidth + (columns - 1) * COLUMN_GAP), 8.8, 10.5)
      : clamp(widest / lineInEms, 8, page.width > 500 ? 12.5 : 11);
  const size = Math.round(fitting * 10) / 10;
  const width = columns > 1 ? widest : Math.min(widest, size * lineInEms * 1.03);
  const top = Math.max(size * 3.8, page.height * 0.085);
  const bottom = Math.max(size * 4, page.height * 0.082);
  // A stylesheet holds lengths only to a thousandth of a point or so.
  const body = { x: (page.width - width) / 2, y: thousandths(top), width, height: page.height - top - bottom };
  const { language, isLowInk = false } = style;
  const script = scriptOf(language ?? 'en');
  const leading = OPEN_SCRIPTS.test(script) ? OPEN_LEADING : TALL_SCRIPTS.test(script) ? TALL_LEADING : USUAL_LEADING;
  const direction = isRightToLeft(language) ? 'rtl' : 'ltr';
  const colors = paletteOf(style.colors);
  const measures = {
    page,
    body,
    textWidth: width,
    pictureRoom: width,
    columns,
    columnGap: size * COLUMN_GAP,
    size,
    leading,
  };
  return { ...measures, language, direction, fonts: style.fonts, colors, isLowInk, words: style.words };
}

/**
 * The theme that pictures are drawn to, in so many columns. They keep the size that they would have against a usual
 * line of this type, as far as the column allows.
 */
export function forPictures(theme: Theme, columns = theme.columns): Theme {
  const { body, size, textWidth, columnGap } = theme;
  const pictureRoom = columnWidthOf(textWidth, columns, columnGap);
  const width = columns > 1 ? Math.min(textWidth, size * USUAL_LINE_IN_COLUMNS) : textWidth;
  return { ...theme, pictureRoom, body: { ...body, width } };
}

export function columnWidthOf(whole: number, count: number, gap: number): number {
  return (whole - gap * (count - 1)) / count;
}

/** Such text cannot be read on white, so its book is one of dark pages. */
export function isPale(text: Color): boolean {
  return contrastOf(text, WHITE) < PALE_CONTRAST;
}

function paletteOf({ text, heading, accent, tint: given }: BookStyle['colors']): Palette {
  const ground = isPale(text) ? DARK : WHITE;
  const tint = isPale(text) && contrastOf(text, given) < READABLE_CONTRAST ? mixColors(accent, ground, 0.8) : given;
  return {
    text,
    heading,
    accent,
    tint,
    ground,
    muted: mixColors(text, ground, 0.3),
    rule: mixColors(isPale(text) ? readableOn(ground, heading) : heading, ground, 0.72),
    tableHeader: mixColors(heading, ground, 0.84),
    stripe: mixColors(tint, ground, 0.4),
    note: mixColors(heading, ground, 0.96),
    accentText: readableOn(ground, accent),
    headingText: readableOn(ground, heading),
    onHeading: inkOn(heading),
    onAccent: inkOn(accent),
  };
}

export function inkOn(background: Color): Color {
  return contrastOf(WHITE, background) >= 3 ? WHITE : DARK;
}

function readableOn(ground: Color, color: Color): Color {
  // Thin letters fade more on a dark ground.
  const [towards, least] = ground === WHITE ? [BLACK, READABLE_CONTRAST] : [WHITE, READABLE_CONTRAST * 1.5];
  let mixed = color;
  for (let step = 1; step <= 10 && contrastOf(mixed, ground) < least; step++)
    mixed = mixColors(color, towards, step / 10);
  return mixed;
}
