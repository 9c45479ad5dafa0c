import type { Fonts } from '../fonts/fonts.ts';
import type { Item } from './items.ts';
import { nextLine, widestOf } from './lines.ts';
import { type Paragraph, type ParagraphOptions, prepare } from './paragraph.ts';
import { type Fragment, placeLine } from './place.ts';
import { EM_ABOVE } from './shape.ts';

/** Words with their reading above them. It stands in a line as an `icon` of its width. */
export interface RubyBox<Tag> {
  readonly width: number;
  readonly base: readonly Fragment<Tag>[];
  readonly reading: readonly Fragment<Tag>[];
  /** How far the reading's baseline lies above the base's. */
  readonly rise: number;
  /** How far the top of the reading lies above the base's baseline. */
  readonly height: number;
}

/** The size of a reading, as a share of its base's. */
export const READING_SIZE = 0.5;

export function setRuby<Tag>(
  base: readonly Item<Tag>[],
  reading: readonly Item<Tag>[],
  fonts: Fonts,
  options: ParagraphOptions = {},
): RubyBox<Tag> {
  const [below, above] = [prepare(base, fonts, options), prepare(reading, fonts, options)];
  const width = Math.max(widestOf(below), widestOf(above));
  const sizeOf = (items: readonly Item<Tag>[]): number => Math.max(0, ...items.map(({ style }) => style.size));
  const share = options.isVertical ? 0.5 : EM_ABOVE;
  const rise = sizeOf(base) * share + sizeOf(reading) * (1 - share);
  return {
    width,
    base: spread(below, width),
    reading: spread(above, width),
    rise,
    height: rise + sizeOf(reading) * share,
  };
}

/** The shorter of the two has its characters spaced evenly, with half a space at each end. */
function spread<Tag>(paragraph: Paragraph<Tag>, width: number): Fragment<Tag>[] {
  const line = nextLine(paragraph, 0, Number.POSITIVE_INFINITY);
  const count = paragraph.text.match(/[\u3000-\u30ff\u3400-\u9fff]/g)?.length ?? 0;
  if (count < 2) return placeLine(paragraph, line, width, 'center');
  const margin = (width - line.width) / count / 2;
  const fragments = placeLine(paragraph, { ...line, isLast: false }, width - 2 * margin, 'justify');
  return fragments.map((fragment) => ({ ...fragment, x: fragment.x + margin }));
}
