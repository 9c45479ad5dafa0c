// The calls with which the page reads and changes what game.yaml says. They are among those of `api.ts`.
import type { FieldChoice } from '../pipeline/edit/fields.ts';
import type { Problem } from './api.ts';
import type { Change } from './log/log.ts';
import type { RowSource } from './start-api.ts';

/** A formula to work out, with nothing changed. */
export interface FormulaTrial {
  readonly formula: string;
  /** Rows, as a formula, for each of which it is worked out. */
  readonly each?: string;
  /** It must be true or false. */
  readonly isCheck?: boolean;
  /** A formula for each input of a named formula. */
  readonly inputs?: Readonly<Record<string, string>>;
}

export interface FormulaTrialResult {
  readonly problems: readonly Problem[];
  /** One for each of the first few rows, or else just one. For a check, only those that fail, with the reason. */
  readonly results: readonly { readonly row?: string; readonly text: string }[];
  /** How many there are in all. */
  readonly count: number;
}

export interface CheckEntry {
  readonly rule: string;
  readonly each: string;
  readonly message: string;
  readonly level: string;
}

type Texts = Readonly<Record<string, string>>;

/** What the game's own file says, as it is typed there. */
export interface TypedGame {
  readonly file: string;
  /** Why it cannot be changed as it is. */
  readonly obstacle?: 'bundled' | 'lone';
  /** Its name, version and the like. */
  readonly facts: Texts;
  readonly values: readonly { readonly key: string; readonly typed: string; readonly result: string }[];
  readonly icons: Texts;
  /** By signature, such as `price(power)`. */
  readonly formulas: Texts;
  readonly checks: readonly (CheckEntry & { readonly result: FormulaTrialResult })[];
  /** The plain keys of each component and table, such as `size`. A base game's are absent. */
  readonly collections: Readonly<Record<string, Texts>>;
  /** Each rulebook's Markdown file, and its design. */
  readonly books: Readonly<
    Record<string, { readonly file: string; readonly look?: string; readonly columns?: number }>
  >;
  /** The file of its rules that run, and each number of players that bots can be. */
  readonly play?: { readonly file: string; readonly players: readonly number[] };
  /** What a formula can name or call anywhere, with a word on each. */
  readonly names: Texts;
  readonly functions: Texts;
}

export type SetupEdit =
  /** `typed` is a number, a word, or a list or map on one line; blank removes the key. With `isNew`, it must not be there. */
  | { readonly action: 'set'; readonly path: readonly string[]; readonly typed: string; readonly isNew?: boolean }
  /** `was` is the rule that the page saw at that index. */
  | { readonly action: 'check'; readonly index?: number; readonly was?: string; readonly check?: CheckEntry }
  | { readonly action: 'formula'; readonly was?: string; readonly signature: string; readonly formula: string }
  | {
      readonly action: 'field';
      readonly collection: string;
      readonly name: string;
      readonly isNew: boolean;
      readonly field?: FieldChoice;
    }
  | { readonly action: 'component'; readonly name: string; readonly source: RowSource; readonly layout: string }
  | { readonly action: 'table'; readonly name: string }
  | { readonly action: 'book' }
  | { readonly action: 'play' };

export interface SetupPlan {
  /** Why it cannot be done, if there are no `texts`. Else the errors that it would bring. */
  readonly problems: readonly Problem[];
  readonly texts: readonly { readonly name: string; readonly from?: string; readonly to: string }[];
  /** The key of what is new. */
  readonly key?: string;
}

interface Unsaved {
  readonly changes: readonly Change[];
}

export interface SetupCalls {
  outline(request: Unsaved): TypedGame | null;
  tryFormula(request: Unsaved & { readonly trial: FormulaTrial }): FormulaTrialResult;
  /** Works out the files that an edit gives, for the page to put in the log. Only a new component's pictures are stored at once. */
  planSetup(request: Unsaved & { readonly edit: SetupEdit }): SetupPlan;
  /** Writes a game.yaml beside a lone spreadsheet or pictures, and opens that. */
  makeGame(request: Record<string, never>): { readonly problems: readonly Problem[] };
}
