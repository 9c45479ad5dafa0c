import type { Located, Span } from '../diagnostics/diagnostic.ts';
import type { Scope } from './scope.ts';
import type { Extent, Node, PlacedText } from './syntax.ts';
import type { Term } from './term.ts';
import type { RecordType } from './value.ts';

/** Whose a name is: a record's, the game's own, or with `undefined` a variable's. */
export type Owner = RecordType | 'game' | undefined;

/** Told what each name stands for while a game is checked, so that `rename` needs no second way to resolve one. */
export interface Observer {
  /** `at` is the word that was typed for `name`. */
  name(node: Node, at: Extent, owner: Owner, name: string): void;
  term(term: Term): void;
  /** A worked example says that the two are equal. */
  example(formula: Term, stated: Term): void;
  /** A text that was worked out is about to be read as markup. */
  markup(text: string, scope: Scope): void;
  book(use: BookUse): void;
  /** A spreadsheet's cell, as a text whose spans say where in the cell they are. */
  cell?(text: string, span: Span): PlacedText | undefined;
}

/** What a rulebook or play.yaml names outside its formulas. */
export type BookUse = Located &
  (
    | { readonly kind: 'icon' | 'component' | 'piece' | 'part' | 'yaml' }
    | { readonly kind: 'field'; readonly owner: RecordType }
    /** `heading` is the one that it leads to, if any. */
    | { readonly kind: 'reference'; readonly heading?: Span }
  );
