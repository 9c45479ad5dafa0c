import type { Located, Span } from '../diagnostics/diagnostic.ts';
import type { SpanAt } from '../formula/syntax.ts';

/** Card text and rulebooks share these. */
export type Inline =
  /** A rulebook's text has a `span`. `isFigures` marks a number that was worked out, whose hyphen is a minus. */
  | { readonly kind: 'text'; readonly text: string; readonly span?: Span; readonly isFigures?: boolean }
  | { readonly kind: 'break' }
  | { readonly kind: 'bold' | 'italic'; readonly children: readonly Inline[] }
  | { readonly kind: 'struck'; readonly children: readonly Inline[] }
  | { readonly kind: 'code'; readonly text: string }
  | { readonly kind: 'link'; readonly url: string; readonly children: readonly Inline[]; readonly span: Span }
  | { readonly kind: 'icon'; readonly name: string; readonly span: Span }
  | Reference
  /** `[words]{color=red}` or `[words]{.fire}`. `style` is the braces as typed, for `readStyle`. A keyword's is implied. */
  | {
      readonly kind: 'styled';
      readonly style: Located;
      readonly children: readonly Inline[];
      readonly isImplied?: boolean;
    }
  /** `[^label]`. The label is in lower case. */
  | { readonly kind: 'footnote'; readonly label: string; readonly span: Span }
  | Image
  | Ruby
  | Live;

/** `{.name #id key=value flag}`, after a directive, a picture, a heading or a paragraph. */
export interface Braces {
  /** A bare flag has the value `''`. */
  readonly options: readonly { readonly key: Located; readonly value: Located }[];
  readonly classes?: readonly string[];
  readonly id?: string;
}

/** `![description](path "title"){width=20mm}`, as a block or among words. */
export interface Image {
  readonly kind: 'image';
  readonly path: string;
  readonly description: string;
  readonly title?: string;
  readonly braces?: Braces;
  readonly span: Span;
}

/** `[[Intern]]`, or `[[Intern|interns]]` to print other words. */
export interface Reference {
  readonly kind: 'reference';
  readonly target: string;
  readonly label?: string;
  readonly span: Span;
  /** It is the name within a keyword that already has its look. */
  readonly isSettled?: boolean;
}

/** `{漢字|かんじ}`, for `readRuby`. */
export interface Ruby {
  readonly kind: 'ruby';
  readonly base: string;
  readonly readings: readonly string[];
  readonly span: Span;
}

/** `= price(2)`, or the worked example `= price(2) -> 6`. `source` is the whole of it as typed. */
export interface Live {
  readonly kind: 'live';
  readonly formula: Located & { readonly spanAt?: SpanAt };
  readonly stated?: Located & { readonly spanAt?: SpanAt };
  readonly source: string;
}

export type ColumnAlignment = 'left' | 'center' | 'right';

export type Block = { readonly span: Span } & (
  | { readonly kind: 'heading'; readonly level: number; readonly content: readonly Inline[]; readonly braces?: Braces }
  | { readonly kind: 'paragraph'; readonly content: readonly Inline[]; readonly braces?: Braces }
  /** `start` is set on a numbered list, and `ticks` where some item starts with `[ ]` or `[x]`. */
  | {
      readonly kind: 'list';
      readonly start?: number;
      readonly items: readonly (readonly Block[])[];
      readonly ticks?: readonly (boolean | undefined)[];
    }
  | { readonly kind: 'quote'; readonly blocks: readonly Block[] }
  | { readonly kind: 'code'; readonly text: string }
  | { readonly kind: 'rule' }
  /** `[^label]: words` */
  | { readonly kind: 'footnote'; readonly label: string; readonly blocks: readonly Block[] }
  | Image
  /** The first row is the header. */
  | {
      readonly kind: 'table';
      readonly align: readonly (ColumnAlignment | undefined)[];
      readonly rows: readonly (readonly (readonly Inline[])[])[];
    }
  | Directive
);

/** `::name[label]{key=value flag}` on a line, or the same with `:::`, a body, and a closing `:::`. */
export interface Directive extends Braces {
  readonly kind: 'directive';
  readonly name: string;
  readonly label?: Located;
  /** The body both as typed and as Markdown. `blocks` is read on first use, and only then reports its faults. */
  readonly body?: { readonly raw: Located; readonly blocks: readonly Block[] };
  readonly span: Span;
}
