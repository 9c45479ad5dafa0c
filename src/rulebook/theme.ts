import { BLACK, contrastOf, mixColors, WHITE } from '../drawing/color.ts';
import type { Box, Color } from '../drawing/drawing.ts';
import type { Fonts } from '../fonts/fonts.ts';
import type { Direction } from '../text/direction.ts';
import { textLine } from '../text/label.ts';
import { toPoints } from '../units/length.ts';
import { clamp } from '../units/numbers.ts';
import type { BookStyle } from './book.ts';

/** The measurements and colours that follow from a book's style. Lengths are in points. */
export interface Theme {
  readonly page: { readonly width: number; readonly height: number };
  /** The part of the page that text may fill. */
  readonly body: Box;
  /** Of the body text. Every other size and space is a multiple of it. */
  readonly size: number;
  /** From one line of body text to the next, in ems. */
  readonly leading: number;
  readonly language?: string;
  readonly direction: Direction;
  readonly fonts: BookStyle['fonts'];
  readonly colors: Palette;
  readonly isLowInk: boolean;
}

export type Palette = BookStyle['colors'] & {
  readonly muted: Color;
  readonly rule: Color;
  /** The grounds of a table's header, of every other row, and of a note. */
  readonly tableHeader: Color;
  readonly stripe: Color;
  readonly note: Color;
  /** The accent and heading colours, dark enough to be read on paper. */
  readonly accentText: Color;
  readonly headingText: Color;
  readonly onHeading: Color;
  readonly onAccent: Color;
};

export const CODE_FAMILY = 'Courier Prime';
/** In ems. The open one leaves room for ruby. */
export const USUAL_LEADING = 1.36;
export const OPEN_LEADING = 1.75;

const TALL_LEADING = 1.58;
/** By their ISO 15924 codes. The tall ones stack marks above and below their letters. */
const OPEN_SCRIPTS = /Jpan|Han[st]/;
const TALL_SCRIPTS = /Arab|Thai|Laoo|Khmr|Mymr|Deva|Beng|Gujr|Guru|Knda|Mlym|Orya|Sinh|Taml|Telu|Tibt|Kore/;
const RIGHT_TO_LEFT_SCRIPTS = /Arab|Hebr|Syrc|Thaa|Nkoo|Adlm|Rohg/;

const CHARACTERS_PER_LINE = 73;
const SAMPLE = 'On your turn, draw a card from the deck and place it beside the others. Then the next player begins. ';
const USUAL_CHARACTER_WIDTH = 0.43;
const READABLE_CONTRAST = 4.5;

/** The type is sized to the page and the font, so that a line holds about 70 characters. */
export function themeOf(style: BookStyle, fonts?: Fonts): Theme {
  const page = { width: toPoints(style.page.width), height: toPoints(style.page.height) };
  const characterWidth = fonts
    ? textLine(fonts, SAMPLE, { family: style.fonts.body, size: 1 }).width / SAMPLE.length || USUAL_CHARACTER_WIDTH
    : USUAL_CHARACTER_WIDTH;
  const lineInEms = CHARACTERS_PER_LINE * characterWidth;
  const widest = page.width * 0.8;
  const size = Math.round(clamp(widest / lineInEms, 8, page.width > 500 ? 12.5 : 11) * 10) / 10;
  const width = Math.min(widest, size * lineInEms * 1.03);
  const top = Math.max(size * 3.8, page.height * 0.085);
  const bottom = Math.max(size * 4, page.height * 0.082);
  const body = { x: (page.width - width) / 2, y: top, width, height: page.height - top - bottom };
  const { language, isLowInk = false } = style;
  const script = new Intl.Locale(language ?? 'en').maximize().script ?? '';
  const leading = OPEN_SCRIPTS.test(script) ? OPEN_LEADING : TALL_SCRIPTS.test(script) ? TALL_LEADING : USUAL_LEADING;
  const direction = RIGHT_TO_LEFT_SCRIPTS.test(script) ? 'rtl' : 'ltr';
  const colors = paletteOf(style.colors);
  return { page, body, size, leading, language, direction, fonts: style.fonts, colors, isLowInk };
}

function paletteOf(colors: BookStyle['colors']): Palette {
  return {
    ...colors,
    muted: mixColors(colors.text, WHITE, 0.3),
    rule: mixColors(colors.heading, WHITE, 0.72),
    tableHeader: mixColors(colors.heading, WHITE, 0.84),
    stripe: mixColors(colors.tint, WHITE, 0.4),
    note: mixColors(colors.heading, WHITE, 0.96),
    accentText: darkEnough(colors.accent),
    headingText: darkEnough(colors.heading),
    onHeading: inkOn(colors.heading),
    onAccent: inkOn(colors.accent),
  };
}

export function inkOn(background: Color): Color {
  return contrastOf(WHITE, background) >= 3 ? WHITE : '#16181c';
}

function darkEnough(color: Color): Color {
  let darker = color;
  for (let step = 1; step <= 10 && contrastOf(darker, WHITE) < READABLE_CONTRAST; step++) {
    darker = mixColors(color, BLACK, step / 10);
  }
  return darker;
}
