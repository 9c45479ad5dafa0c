import type { Assets } from '../../assets/assets.ts';
import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Piece } from '../../face/face.ts';
import type { Scope } from '../../formula/scope.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Collection, Component, Game, Row } from '../../game/game.ts';
import type { Block } from '../../markup/tree.ts';
import type { Book, BookBlock } from '../book.ts';
import type { Pen } from '../draw/marks.ts';
import { forPictures, type Theme } from '../theme.ts';
import type { Footnotes } from './footnotes.ts';
import type { Targets } from './targets.ts';

export interface Context {
  readonly game: Game;
  readonly problems: Problems;
  readonly theme: Theme;
  readonly targets: Targets;
  readonly footnotes: Footnotes;
  /** What can be done only once the whole book is read, such as filling in the index. */
  readonly lastSteps: ((book: Pick<Book, 'blocks' | 'footnotes'>) => void)[];
  /** Gathers the rows whose faces the book shows, with or without `art`. */
  readonly pictured: Map<Row, Component>;
  readonly allowance: Allowance;
  /** Absent when only the text is being checked. */
  readonly art?: BookArt;
  readonly scope: Scope;
  /** The row being described, and the way from it to the item of `:::each` being described. */
  readonly row?: Row;
  readonly path?: readonly (string | number)[];
  /** Where the field or option that is being read was typed. */
  readonly typedAt?: Span;
  /** In a field's text: the keywords whose reminder it has printed. */
  readonly explained?: Set<Row>;
  /** Inside a box, entry or summary. */
  readonly isNested: boolean;
  /** Set in a cell or a paragraph that holds only pictures. */
  readonly wordless?: 'cell' | 'paragraph';
  compile(blocks: readonly Block[], context: Context): BookBlock[];
}

export interface BookArt extends Pen {
  readonly assets: Assets;
  pieceOf(component: Component, row: Row): Piece | undefined;
}

const CHARACTERS_PER_LINE = 40;
/** An icon, a reference or a change of style is as much work as a long word. */
const MARKUP_COST = 0.25;
/** What a piece or an arrow in a picture costs, in lines of text. */
export const SPRITE_COST = 10;

/** Stops directives inside directives from multiplying without end. */
export class Allowance {
  #spent = 0;
  #latest?: Span;

  get isSpent(): boolean {
    return this.#spent > LIMITS.bookParts.most;
  }

  /** False once the book has grown too large, which is reported once. */
  spend(parts: number, at: Span | undefined, problems: Problems): boolean {
    if (this.isSpent) return false;
    this.#latest = at;
    this.#spent += parts;
    if (!this.isSpent) return true;
    reportLimit(problems, 'bookParts', at, 'this book', 'show fewer rows here, or split the book');
    return false;
  }

  /** Text is charged to the block that is being read. */
  spendOnText(text: string, problems: Problems): boolean {
    return this.spend(text.length / CHARACTERS_PER_LINE, this.#latest, problems);
  }

  spendOnMarkup(problems: Problems): boolean {
    return this.spend(MARKUP_COST, this.#latest, problems);
  }
}

/** The same context, for pictures that are to fit one of so many columns. */
export function inColumns(context: Context, count: number): Context {
  const theme = forPictures(context.theme, count);
  return { ...context, theme, art: context.art && { ...context.art, theme } };
}

export function collectionOf(game: Game, row: Row): Collection | undefined {
  return collectionsOf(game).find(({ key }) => key === row.collection);
}
