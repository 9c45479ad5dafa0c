import type { FontStyle } from '../fonts/fonts.ts';

/** All that decides which glyphs a text gets and where it may break. Colour and the like are the caller's. */
export interface TextStyle extends FontStyle {
  readonly size: number;
  readonly letterSpacing?: number;
  readonly wordSpacing?: number;
  /** OpenType features, as HarfBuzz spells them: `tnum,-liga`. */
  readonly features?: string;
  /** Which letters become small capitals. */
  readonly smallCaps?: 'lower' | 'all';
  /** BCP 47. It picks the hyphenation patterns and a font's local letter forms. */
  readonly language?: string;
  /** `manual`, the default, breaks words only at soft hyphens. */
  readonly hyphens?: 'none' | 'manual' | 'auto';
  readonly neverWraps?: boolean;
  /** Its spaces take room even at the end of a paragraph. */
  readonly keepsSpaces?: boolean;
  readonly wordBreak?: 'break-all' | 'keep-all';
  /** A word too long for a line is cut between letters. With `anywhere`, that counts towards the narrowest width too. */
  readonly overflowWrap?: 'break-word' | 'anywhere';
  /** No line starts with a small kana or a long-vowel mark. */
  readonly breaksStrictly?: boolean;
  /** In vertical text, letters of every script stand upright, or all lie on their side. */
  readonly orientation?: 'upright' | 'sideways';
}

/**
 * One thing in a paragraph. `tag` is the caller's own, and comes back on what is placed.
 *
 * - `text`: spaces print as given, and a line feed ends the line.
 * - `icon`: it breaks as a letter does, so punctuation stays with it.
 * - `box`: a line may end on either side of it.
 * - `open`, `close`: room at an end of a stretch of text, such as a span's padding.
 */
export type Item<Tag> = { readonly style: TextStyle; readonly tag: Tag } & (
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'icon' | 'box' | 'open' | 'close'; readonly width: number }
);

/** Where an item lies in its paragraph's text. An `open` or a `close` has no length. */
export interface Stretch<Tag> {
  readonly item: Item<Tag>;
  readonly start: number;
  readonly end: number;
  /** Where in the paragraph's text its soft hyphens stood, whether or not a line may end there. */
  readonly removed: readonly number[];
}

export interface Collected<Tag> {
  readonly text: string;
  readonly stretches: readonly Stretch<Tag>[];
  /** Where soft hyphens stood. They are taken out of the text, so that kerning and ligatures reach across them. */
  readonly softHyphens: readonly number[];
}

/** Stands in a paragraph's text for an icon or a box. */
export const OBJECT = '\ufffc';

export const SOFT_HYPHEN = '\u00ad';

/** Joins a paragraph's items into one text. */
export function collect<Tag>(items: readonly Item<Tag>[]): Collected<Tag> {
  let text = '';
  const softHyphens: number[] = [];
  const stretches = items.map((item) => {
    const start = text.length;
    const removed: number[] = [];
    if (item.kind === 'icon' || item.kind === 'box') text += OBJECT;
    else if (item.kind === 'text') {
      item.text.split(SOFT_HYPHEN).forEach((part, index) => {
        if (index > 0) removed.push(text.length);
        if (index > 0 && item.style.hyphens !== 'none') softHyphens.push(text.length);
        text += part;
      });
    }
    return { item, start, end: text.length, removed };
  });
  return { text, stretches, softHyphens };
}

/** How many entries of an ordered list come before some place. A long paragraph cannot be scanned for each line. */
export function countBefore<Entry>(list: readonly Entry[], isBefore: (entry: Entry) => boolean): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(list[middle] as Entry)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The stretch that holds the character at an offset. */
export function stretchAt<Tag>({ stretches }: Collected<Tag>, offset: number): Stretch<Tag> | undefined {
  return stretches[countBefore(stretches, ({ end }) => end <= offset)];
}
