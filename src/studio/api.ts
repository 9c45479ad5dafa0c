// What the page and the server say to each other. A row's key is `COLLECTION/ID` as saved, or starts with `+` if new.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { DeckReportPart } from '../game/deck/report.ts';
import type { FieldShape } from '../game/game.ts';
import type { ReadOnly } from '../pipeline/edit/read-only.ts';
import type { PrintOptions } from '../pipeline/print-options.ts';
import type { Progress } from '../pipeline/progress.ts';
import type { Path, Values } from './values.ts';

/** A request may carry a picture, as base64. */
export const MOST_REQUEST_BYTES = 16_000_000;

/** The game as it is saved. */
export interface Snapshot {
  /** Differs after every change to the files. */
  readonly revision: string;
  readonly name: string;
  readonly path: string;
  readonly collections: readonly CollectionInfo[];
  readonly icons: readonly string[];
  readonly books: readonly { readonly key: string; readonly title: string }[];
  readonly decks: readonly DeckKind[];
  readonly print: Required<Omit<PrintOptions, 'backOffset'>>;
  readonly problems: readonly Problem[];
  /** A file cannot be read, so all but `problems` is as it last was. */
  readonly isBroken: boolean;
}

export interface CollectionInfo {
  readonly key: string;
  readonly name: string;
  readonly isTable: boolean;
  /** In points. Absent where nothing is printed. */
  readonly size?: { readonly width: number; readonly height: number };
  readonly sizeLabel?: string;
  /** The field that holds a row's name. */
  readonly namedBy: string;
  readonly fields: readonly FieldInfo[];
  readonly rows: readonly RowInfo[];
  readonly canAdd: boolean;
}

export interface FieldInfo {
  readonly key: string;
  readonly label: string;
  readonly type: FieldShape['type'];
  readonly description?: string;
  readonly isRequired: boolean;
  /** Left blank, it still has a value. */
  readonly hasFallback?: boolean;
  /** Set where the field is computed when blank. */
  readonly formula?: string;
  readonly choices?: readonly string[];
  readonly to?: string;
  readonly of?: FieldInfo;
  readonly fields?: readonly FieldInfo[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly maxItems?: number;
}

/** A row with its defaults, formulas and references worked out. */
export interface Resolved {
  readonly name: string;
  readonly copies: number;
  readonly shown: Values;
}

export interface RowInfo extends Resolved {
  readonly key: string;
  readonly id: string;
  readonly typed: Values;
  /** Such as `staff.yaml:12`. */
  readonly place: string;
  readonly readOnly?: ReadOnly;
}

/** An unsaved edit. A row has one at most. */
export interface Change {
  readonly action: 'set' | 'add' | 'remove';
  readonly collection: string;
  readonly key: string;
  /** The row as it was saved when the edit began, which tells whether someone else has changed it since. */
  readonly base: Values;
  readonly values: Values;
  /** For a copy, the key of the saved row that it goes after. */
  readonly after?: string;
}

export interface Problem extends Diagnostic {
  /** The key of the row that it is about, and the field there: empty for the whole row. */
  readonly row?: string;
  readonly path?: Path;
}

/** Each side as SVG. */
export interface Faces {
  readonly front: string;
  readonly back?: string;
  /** Where `front` shows its bleed, the same cut to shape. */
  readonly cutFront?: string;
  /** Set where the sides show their bleed. All in points, from the trim's corner. */
  readonly guides?: { readonly bleed: number; readonly cut: string; readonly safe: string };
}

export interface Preview {
  /** Absent where the row cannot be drawn. */
  readonly faces?: Faces;
  readonly resolved?: Resolved;
  readonly problems: readonly Problem[];
}

export interface DeckKind {
  readonly key: string;
  readonly name: string;
  readonly from: string;
  /** What a card starts with, where that is not its own `copies`. */
  readonly copies?: number;
}

export interface DeckDraft {
  readonly kind: string;
  readonly name: string;
  /** The file in the game's `decks` folder that it came from. */
  readonly file?: string;
  readonly cards: readonly { readonly id: string; readonly copies: number }[];
  readonly custom: readonly { readonly values: Values; readonly copies: number }[];
}

export interface DeckVerdict {
  /** A home-made card's `row` is its index in `custom`. */
  readonly problems: readonly Problem[];
  readonly report: readonly DeckReportPart[];
  readonly custom: readonly Omit<Preview, 'problems'>[];
  /** The deck's file. */
  readonly text: string;
}

interface Unsaved {
  readonly changes: readonly Change[];
}

interface Outcome {
  readonly problems: readonly Problem[];
}

type Nothing = Record<string, never>;

export interface RowRequest {
  readonly collection: string;
  readonly key: string;
  readonly guides: boolean;
}

export interface PrintRequest extends Unsaved {
  readonly options: PrintOptions & { readonly only?: readonly string[]; readonly oneEach?: boolean };
  readonly deck?: DeckDraft;
}

export interface PrintJob extends Outcome {
  /** Pages are at `/print/ID/pages/INDEX`, and files at `/print/ID/files/NAME`. */
  readonly id: string;
  readonly pieces: number;
  readonly pages: readonly { readonly kind: string; readonly width: number; readonly height: number }[];
  readonly files: readonly { readonly name: string; readonly bytes: number }[];
}

/** `POST /api/print` answers with a line of JSON for each of these. */
export type PrintEvent = { readonly progress: Progress } | { readonly job: PrintJob } | { readonly error: string };

/** `POST /api/NAME`, with JSON both ways. */
interface Calls {
  game(request: Nothing): Snapshot;
  /** One row, at once. `changes` are those of the other rows. */
  preview(request: Unsaved & RowRequest & { readonly values?: Values }): Preview;
  /** Fronts, in the order asked. `null` where there is none to draw. */
  thumbnails(request: Unsaved & { readonly keys: readonly string[] }): (string | null)[];
  /** All the data, as it would be once saved. */
  check(request: Unsaved & { readonly row?: RowRequest }): Outcome & {
    /** Only those that the changes add or alter. */
    readonly rows: readonly (readonly [key: string, row: Resolved])[];
    readonly preview?: Preview;
  };
  /** What only laying out the whole kit can find. */
  layout(request: Unsaved): Outcome;
  book(request: Unsaved & { readonly key: string }): Outcome & { readonly url?: string };
  save(request: Unsaved & { readonly force: boolean }): Outcome & {
    readonly outcome: 'saved' | 'conflict' | 'brings-errors' | 'refused';
    /** The key that each added or edited row has now. */
    readonly keys: readonly (readonly [before: string, after: string])[];
    readonly snapshot: Snapshot;
  };
  /** Makes a read-only row's source editable. `made` is the path of the copy. */
  copy(request: { readonly key: string }): Outcome & { readonly made?: string };
  icons(request: { readonly search: string }): string[];
  pictures(request: Nothing): string[];
  addPicture(request: { readonly name: string; readonly base64: string }): Outcome & { readonly name?: string };
  deckFiles(request: Nothing): string[];
  openDeck(request: { readonly file: string }): Outcome & { readonly deck?: DeckDraft };
  checkDeck(request: Unsaved & { readonly deck: DeckDraft }): DeckVerdict;
  saveDeck(request: { readonly deck: DeckDraft; readonly replace: boolean }): Outcome & {
    readonly outcome: 'saved' | 'exists' | 'refused';
    readonly file: string;
  };
}

export type CallName = keyof Calls;
export type RequestOf<Name extends CallName> = Parameters<Calls[Name]>[0];
export type ReplyOf<Name extends CallName> = ReturnType<Calls[Name]>;
