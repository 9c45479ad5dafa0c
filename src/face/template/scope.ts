import type { Assets } from '../../assets/assets.ts';
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Type, Value } from '../../formula/value.ts';
import type { Game, Row } from '../../game/game.ts';
import type { TemplateBudget } from './budget.ts';
import type { Datum } from './datum.ts';
import type { TemplateObserver } from './observer.ts';
import type { TemplateOutput } from './output.ts';
import type { TemplateFile } from './source.ts';

/** What a block adds to the names around it. `T` is `Type` while a template is checked and `Datum` while it runs. */
export interface Level<T> {
  readonly outer?: Level<T>;
  /** Block parameters, a partial's arguments, and names that start with `@`. */
  readonly names: ReadonlyMap<string, T>;
  /** A block's parameters are seen first only in the block's own text. A partial's arguments are part of `this`. */
  readonly role?: 'parameters' | 'arguments';
  /** What `this` is, where the block changes it. */
  readonly context?: T;
}

/** What a template needs from the build that it is part of. */
export interface Host {
  readonly game: Game;
  readonly assets: Assets;
  readonly problems: Problems;
  readonly observer?: TemplateObserver;
  /** Finds, reads and checks a partial, once. A name that came from data is reported at `blamed`. */
  partial(name: string, at: Span, blamed?: Span): TemplateFile | undefined;
}

/** Where a tag stands, as known before any row is. */
export interface Site {
  readonly host: Host;
  readonly file: TemplateFile;
  readonly level: Level<Type>;
  /** The level of each parameter of the blocks that are written round this site. */
  readonly parameters: ReadonlyMap<string, Level<Type>>;
  /** Where `../`, `../../` and so on lead. */
  readonly parents: readonly Level<Type>[];
  /** The partials that led here, outermost first. */
  readonly calls: readonly { readonly program: hbs.AST.Program; readonly span: Span }[];
  /** The content handed to the partial that this site is in. */
  readonly handed?: { readonly program: hbs.AST.Program; readonly site: Site };
  /** Partials defined by `{{#*inline}}`. */
  readonly inlines: ReadonlyMap<string, TemplateFile>;
  readonly depth: number;
  readonly budget: TemplateBudget;
}

/** One template being filled in for one row. */
export interface TemplateRun {
  readonly output: TemplateOutput;
  readonly budget: TemplateBudget;
  readonly row?: Row;
  /** Prints `game.version` as a blank, to tell what else is on a face. */
  readonly hidesVersion: boolean;
  readsVersion: boolean;
  /** The fields of `row` that the template has looked at. */
  readonly fields: Set<string>;
  /** A value could not be had, for a reason that is already reported. */
  isIncomplete: boolean;
}

export type Render = (level: Level<Datum>, run: TemplateRun) => void;

export interface Expression {
  readonly type: Type;
  readonly span: Span;
  /** Set where the value is typed in the template. */
  readonly literal?: Value;
  evaluate(level: Level<Datum>, run: TemplateRun): Datum;
}
