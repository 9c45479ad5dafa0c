import type { Located, Span } from '../diagnostics/diagnostic.ts';
import type { Color, Drawing } from '../drawing/drawing.ts';
import type { Look } from '../game/game.ts';
import { ENGLISH, type OwnWords } from '../language/own-words.ts';
import type { ColumnAlignment } from '../markup/tree.ts';
import { type Direction, hasRightToLeft } from '../text/direction.ts';
import type { Size } from '../units/length.ts';
import type { BookDesign } from './design/design.ts';

/** A book with every value computed, reference checked and picture drawn. All three editions are made from it. */
export interface Book {
  /** The pictures that it names itself, and where. */
  readonly art?: readonly Located<Drawing>[];
  readonly title: string;
  readonly subtitle?: string;
  /** Small print at the foot of each page, such as the game's name and version. */
  readonly footer?: string;
  readonly author?: string;
  readonly style: BookStyle;
  /** Without one, the title heads the first page. */
  readonly cover?: Cover;
  /** What heads each chapter's first page, by the chapter's anchor. Each is as wide as the page. */
  readonly openers?: ReadonlyMap<string, Drawing>;
  /** The last page. */
  readonly back?: Drawing;
  /** Its look and its stylesheet. A book without one has the classic look: see `designOf`. */
  readonly design?: BookDesign;
  readonly blocks: readonly BookBlock[];
  /** In the order of their numbers. */
  readonly footnotes?: readonly Footnote[];
  /** Where problems with the book as a whole are reported. */
  readonly span?: Span;
  /** The text of `span`'s file, which lets a problem be placed more exactly than at the start of its block. */
  readonly sourceText?: string;
}

export interface BookStyle {
  readonly page: Size;
  readonly look?: Look;
  readonly columns?: number;
  /** Known family names. */
  readonly fonts: { readonly body: string; readonly heading: string };
  readonly colors: { readonly text: Color; readonly heading: Color; readonly accent: Color; readonly tint: Color };
  /** BCP 47. Without one, no word is hyphenated. */
  readonly language?: string;
  readonly words: OwnWords;
  /** Leaves large areas of colour white. */
  readonly isLowInk?: boolean;
}

export type Cover =
  /** The designer's own, at the size of the page. */
  | { readonly kind: 'drawn'; readonly drawing: Drawing }
  /** Made from the title, a few of the game's faces, and facts such as `2–4 players`. */
  | { readonly kind: 'default'; readonly pictures: readonly Drawing[]; readonly facts: readonly string[] };

export type BookInline =
  /** `span` is where it was typed, if that is known more exactly than by its block. */
  | { readonly kind: 'text' | 'code'; readonly text: string; readonly span?: Span }
  | { readonly kind: 'ruby'; readonly base: string; readonly reading: string; readonly span?: Span }
  | { readonly kind: 'colored'; readonly color: Color; readonly children: BookText }
  | { readonly kind: 'break' }
  | { readonly kind: 'bold' | 'italic' | 'struck'; readonly children: BookText }
  /** `[words]{.fire}`, for the stylesheet. */
  | { readonly kind: 'classed'; readonly classes: readonly string[]; readonly children: BookText }
  /** In a line or a cell. With `isLetterHigh` no size was asked for, and it is as high as an icon. */
  | { readonly kind: 'picture'; readonly picture: Picture; readonly isLetterHigh?: boolean }
  /** A raised number. The note goes to the foot of the page where it is first called. */
  | { readonly kind: 'footnote'; readonly note: Footnote; readonly isRepeat?: boolean }
  /** A place that the index points at. It takes no room. */
  | { readonly kind: 'anchor'; readonly anchor: string }
  | { readonly kind: 'link'; readonly url: string; readonly children: BookText }
  | { readonly kind: 'icon'; readonly name: string; readonly drawing: Drawing }
  /** It becomes a link, with a page number, if some block of the book has this anchor. */
  | { readonly kind: 'reference'; readonly anchor: string; readonly children: BookText };

export type BookText = readonly BookInline[];

export interface Picture {
  /** Its size in points is the size it would like to be printed at. It shrinks to fit, and never grows. */
  readonly drawing: Drawing;
  /** What it shows, for those who cannot see it. */
  readonly description: string;
  /** Set by `{width=50%}`: the share of the room that it takes, whatever its own size. */
  readonly share?: number;
}

export interface Footnote {
  readonly number: number;
  readonly blocks: readonly BookBlock[];
}

/** The side of the column that a block keeps to, while the text after it runs down the other. */
export type FloatSide = 'left' | 'right';

interface Heading {
  readonly kind: 'heading';
  /** 1 is a chapter. */
  readonly level: number;
  readonly content: BookText;
}

export interface BookTable {
  readonly kind: 'table';
  readonly header: readonly BookText[];
  readonly align?: readonly (ColumnAlignment | undefined)[];
  readonly rows: readonly TableRow[];
  readonly caption?: BookText;
  /** Spans every column but the first, above the header. */
  readonly overHeader?: BookText;
  /** The first cell of each row names it. */
  readonly hasRowHeaders?: boolean;
}

export interface TableRow {
  readonly cells: readonly BookText[];
  /** Stands before the first cell. */
  readonly picture?: Picture;
  readonly anchor?: string;
  readonly span?: Span;
}

export interface Figure {
  readonly kind: 'figure';
  readonly picture: Picture;
  readonly caption?: BookText;
  /** What the numbered marks in the picture stand for, from 1. */
  readonly legend?: readonly BookText[];
  readonly float?: FloatSide;
}

export interface GalleryItem {
  readonly picture?: Picture;
  readonly label: BookText;
  readonly detail?: BookText;
  readonly anchor?: string;
}

export interface Gallery {
  readonly kind: 'gallery';
  readonly items: readonly GalleryItem[];
  readonly caption?: BookText;
}

/** A picture with text beside it: one card of a card reference. */
export interface Entry {
  readonly kind: 'entry';
  readonly title: BookText;
  readonly picture?: Picture;
  readonly blocks: readonly BookBlock[];
}

export interface Glossary {
  readonly kind: 'glossary';
  /** In alphabetical order. */
  readonly terms: readonly {
    readonly term: BookText;
    readonly meaning: BookText;
    readonly anchor?: string;
    readonly span?: Span;
  }[];
}

export interface Index {
  readonly kind: 'index';
  /** In alphabetical order. Each is followed by the pages of its anchors, each page once. */
  readonly terms: readonly IndexTerm[];
}

export interface IndexTerm {
  readonly term: string;
  /** The letter that it is listed under. */
  readonly initial: string;
  /** In the order of the book. */
  readonly anchors: readonly string[];
}

export type BookBlock = {
  readonly span?: Span;
  /** What references call it. Unique in the book. */
  readonly anchor?: string;
  /** The author's own, for the stylesheet. */
  readonly classes?: readonly string[];
  /** Among columns, it runs across them all. */
  readonly spansColumns?: boolean;
} & (
  | Heading
  | {
      readonly kind: 'paragraph';
      readonly content: BookText;
      readonly isSmall?: boolean;
      readonly leadsOn?: boolean;
      /** The lines that icons' licences ask for go after it, once all of the book is drawn. */
      readonly endsCredits?: boolean;
    }
  | {
      readonly kind: 'list';
      /** Set on a numbered list. */
      readonly start?: number;
      readonly items: readonly (readonly BookBlock[])[];
      /** For each item that has a box to tick in place of its bullet, whether it is ticked. */
      readonly ticks?: readonly (boolean | undefined)[];
    }
  | { readonly kind: 'code'; readonly text: string }
  | { readonly kind: 'rule' | 'page-break' | 'column-break' }
  | { readonly kind: 'contents'; readonly depth: number }
  | BookTable
  | Figure
  | Gallery
  | Entry
  | Glossary
  | Index
  /** Balanced columns, whatever the book's own number. */
  | { readonly kind: 'columns'; readonly count: number; readonly blocks: readonly BookBlock[] }
  /** Blocks that share its classes. It has no look of its own. */
  | { readonly kind: 'group'; readonly blocks: readonly BookBlock[] }
  /** A narrow note beside the text that follows it. `width` is in points. */
  | {
      readonly kind: 'side-note';
      readonly title?: BookText;
      readonly float?: FloatSide;
      readonly width?: number;
      readonly blocks: readonly BookBlock[];
    }
  | {
      readonly kind: 'box';
      readonly tone: 'example' | 'note' | 'quote';
      readonly title?: BookText;
      readonly blocks: readonly BookBlock[];
    }
  /** Its lines run down the page. `height` is their length in points. */
  | { readonly kind: 'vertical'; readonly height?: number; readonly blocks: readonly BookBlock[] }
  /** A page of its own, which it must fit. */
  | { readonly kind: 'summary'; readonly title: BookText; readonly blocks: readonly BookBlock[] }
);

export const DEFAULT_STYLE: BookStyle = {
  words: ENGLISH,
  page: { width: 148_000, height: 210_000 },
  fonts: { body: 'Source Sans 3', heading: 'Zilla Slab' },
  colors: { text: '#1d2127', heading: '#1f3a5f', accent: '#b4482b', tint: '#f2efe8' },
};

/** In vertical text, these digits stand upright side by side. */
export const SHORT_NUMBER = /(?<![\w.,:/+−-])(\d{1,2})(?![\w%]|[.,:/-]\d)/;

export function plain(text: string): BookText {
  return [{ kind: 'text', text }];
}

export function bold(text: string): BookText {
  return [{ kind: 'bold', children: plain(text) }];
}

export const LINE_BREAK: BookText = [{ kind: 'break' }];

export function partedBy(separator: BookText, texts: readonly BookText[]): BookText {
  return texts.flatMap((text, index) => (index > 0 ? [...separator, ...text] : text));
}

/** The words alone, with each icon as its name. */
export function wordsOf(text: BookText): string {
  return text
    .map((inline) => {
      if ('text' in inline) return inline.text;
      if ('children' in inline) return wordsOf(inline.children);
      if (inline.kind === 'ruby') return inline.base;
      if (inline.kind === 'icon') return inline.name;
      return inline.kind === 'break' ? ' ' : '';
    })
    .join('');
}

/** Every block, each before those inside it. */
export function* allBlocks(blocks: readonly BookBlock[]): Generator<BookBlock> {
  for (const block of blocks) {
    yield block;
    if ('blocks' in block) yield* allBlocks(block.blocks);
    if (block.kind === 'list') for (const item of block.items) yield* allBlocks(item);
  }
}

/** Those of the footnotes too, which come last. */
export function everyBlockOf({ blocks, footnotes = [] }: Pick<Book, 'blocks' | 'footnotes'>): Generator<BookBlock> {
  return allBlocks([...blocks, ...footnotes.flatMap((note) => note.blocks)]);
}

/** The blocks of the main text, as if no columns or group stood round them. */
export function mainBlocks(blocks: readonly BookBlock[]): BookBlock[] {
  return blocks.flatMap((block) =>
    block.kind === 'columns' || block.kind === 'group' ? mainBlocks(block.blocks) : [block],
  );
}

/** The block's own texts in reading order, without those of the blocks inside it. */
export function textsOf(block: BookBlock): BookText[] {
  const present = (...texts: (BookText | undefined)[]): BookText[] => texts.filter((text) => text !== undefined);
  switch (block.kind) {
    case 'heading':
    case 'paragraph':
      return [block.content];
    case 'code':
      return [[{ kind: 'code', text: block.text }]];
    case 'table':
      return [...present(block.caption, block.overHeader), ...block.header, ...block.rows.flatMap((row) => row.cells)];
    case 'figure':
      return [...(block.legend ?? []), ...present(block.caption)];
    case 'gallery':
      return [...block.items.flatMap((item) => present(item.label, item.detail)), ...present(block.caption)];
    case 'glossary':
      return block.terms.flatMap(({ term, meaning }) => [term, meaning]);
    case 'index':
      return block.terms.map(({ term }) => plain(term));
    case 'entry':
    case 'side-note':
    case 'box':
    case 'summary':
      return present(block.title);
    default:
      return [];
  }
}

export function* allInlines(text: BookText): Generator<BookInline> {
  for (const inline of text) {
    yield inline;
    if ('children' in inline) yield* allInlines(inline.children);
  }
}

/**
 * Which way texts run. Among left-to-right text, the first letter decides. Among right-to-left text, where a sentence
 * may well start with a Latin name, only text with no right-to-left letter turns.
 */
export function directionOf(texts: Iterable<BookText>, around: Direction): Direction {
  let found = around;
  for (const text of texts) {
    for (const inline of allInlines(text)) {
      const first = 'text' in inline ? /\p{L}/u.exec(inline.text)?.[0] : undefined;
      if (first === undefined || !('text' in inline)) continue;
      if (hasRightToLeft(around === 'rtl' ? inline.text : first)) return 'rtl';
      if (around === 'ltr') return 'ltr';
      found = 'ltr';
    }
  }
  return found;
}

/** The side that a block's bullets, first column or picture are on. A paragraph has none, and keeps to those around it. */
export function sideOf(block: BookBlock, around: Direction): Direction {
  function* texts(): Generator<BookText> {
    // A box's title comes last, as it may start with our own word `Example`.
    for (const each of allBlocks([block])) if (each.kind !== 'box') yield* textsOf(each);
    yield* textsOf(block);
  }
  if (block.kind === 'code' || block.kind === 'vertical') return 'ltr';
  return block.kind === 'paragraph' ? around : directionOf(texts(), around);
}

/** A block's own anchors in reading order, with the places in its text that the index points at. */
export function anchorsIn(block: BookBlock): string[] {
  const places = textsOf(block).flatMap((text) => [...allInlines(text)].filter((inline) => inline.kind === 'anchor'));
  return [...holdersIn(block), ...places].flatMap((holder) => holder.anchor ?? []);
}

function holdersIn(block: BookBlock): readonly { anchor?: string }[] {
  if (block.kind === 'glossary') return [block, ...block.terms];
  if (block.kind === 'table') return [block, ...block.rows];
  return block.kind === 'gallery' ? [block, ...block.items] : [block];
}

/** What references can point at. */
export function anchorsOf(book: Book): Set<string> {
  const holders = [...everyBlockOf(book)].flatMap(holdersIn);
  return new Set(holders.flatMap((holder) => holder.anchor ?? []));
}

export interface ContentsEntry {
  readonly level: number;
  readonly title: BookText;
  readonly anchor: string;
}

/** Text that is said again elsewhere, where it calls no footnote and is no place for the index. */
export function forQuoting(text: BookText): BookText {
  return text
    .filter(({ kind }) => kind !== 'footnote' && kind !== 'anchor')
    .map((inline) => ('children' in inline ? { ...inline, children: forQuoting(inline.children) } : inline));
}

/** The headings that the contents list: not those inside boxes, entries or the summary. */
export function contentsOf(book: Pick<Book, 'blocks'>): ContentsEntry[] {
  return mainBlocks(book.blocks).flatMap((block) => {
    const { anchor } = block;
    if (anchor === undefined) return [];
    if (block.kind === 'summary') return [{ level: 1, title: forQuoting(block.title), anchor }];
    return block.kind === 'heading' ? [{ level: block.level, title: forQuoting(block.content), anchor }] : [];
  });
}
