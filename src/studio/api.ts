// What the page and the server say to each other.

import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { DeckReportPart } from '../game/deck/report.ts';
import type { FieldShape } from '../game/game.ts';
import type { Diff } from '../pipeline/diff/diff.ts';
import type { ReadOnly } from '../pipeline/edit/read-only.ts';
import type { ExportOptions } from '../pipeline/export/options.ts';
import type { ExportFormat } from '../pipeline/export/targets.ts';
import type { PlayOptions } from '../pipeline/play/options.ts';
import type { KitOptions, PrintOptions } from '../pipeline/print-options.ts';
import type { Progress } from '../pipeline/progress.ts';
import type { RenamedPlace, RenameRequest } from '../pipeline/rename/plan.ts';
import type { LanguageCalls } from './language-api.ts';
import type { LayoutCalls } from './layout-api.ts';
import type { Change, SentEdit, Step, VERDICTS } from './log/log.ts';
import type { SetupCalls } from './setup-api.ts';
import type { Path, Values } from './values.ts';

/** Of a request that carries no file. */
export const MOST_REQUEST_BYTES = 16_000_000;

/** The game as it is saved, but with any unsaved text of game.yaml and its data files. */
export interface Snapshot {
  /** Differs after every change to the files. */
  readonly revision: string;
  readonly name: string;
  /** For an expansion, the name of the game that it extends. */
  readonly base?: string;
  readonly path: string;
  readonly collections: readonly CollectionInfo[];
  readonly icons: readonly string[];
  readonly books: readonly { readonly key: string; readonly title: string }[];
  /** Each with the name of its PO file. */
  readonly translations: readonly { readonly language: string; readonly file: string }[];
  readonly decks: readonly DeckKind[];
  readonly deckFiles: readonly DeckFile[];
  /** As they are on disk, even while the game is broken. */
  readonly texts: readonly TextFile[];
  /** What `build` would use, in words. Only to be shown: a length is rounded. */
  readonly print: Readonly<Record<'paper' | 'backs' | 'bleed' | 'ink' | 'dpi', string>>;
  readonly problems: readonly Problem[];
  /** A file cannot be read, so all but `problems` is as it last was. */
  readonly isBroken: boolean;
  /** A bug that stopped the files from being read. */
  readonly failure?: string;
}

export interface TextFile {
  /** Its path from the game's folder. */
  readonly name: string;
  readonly text: string;
}

export interface CollectionInfo {
  readonly key: string;
  readonly name: string;
  readonly isTable: boolean;
  /** In points. Absent where nothing is printed. */
  readonly size?: { readonly width: number; readonly height: number };
  readonly sizeLabel?: string;
  /** The field that holds a row's name. Empty where the rows go by their numbers. */
  readonly namedBy: string;
  readonly fields: readonly FieldInfo[];
  /** Set where a row's `play` is its effect. That is among its typed values, but no field. */
  readonly effect?: FieldInfo;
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

/** The log of edits, as far as a page needs it. */
export interface LogView {
  /** Differs each time the studio is started. */
  readonly run: string;
  /** Grows with every change to the log or the files. */
  readonly serial: number;
  readonly changes: readonly Change[];
  /** What Undo and Redo would do. */
  readonly undo?: Step;
  readonly redo?: Step;
  readonly heard: Readonly<Record<string, number>>;
  /** The log is on disk, so it will outlast the studio. */
  readonly isKept: boolean;
}

export type Command =
  | { readonly name: 'undo' | 'redo' }
  | { readonly name: 'settle'; readonly key: string; readonly verdict: (typeof VERDICTS)[number] }
  | { readonly name: 'save'; readonly force: boolean }
  | RenameCommand;

/** Renames something wherever it is used, as one unsaved edit. */
export interface RenameCommand extends RenameRequest {
  readonly name: 'rename';
  readonly isDryRun?: boolean;
}

/** With no `places` it was refused, and the problems say why. Otherwise they are what is left for a person. */
export interface RenameReport extends Outcome {
  readonly places?: readonly RenamedPlace[];
}

export interface SaveReport extends Outcome {
  readonly outcome: 'saved' | 'conflict' | 'brings-errors' | 'refused';
  /** How many changes were written, and the files of the decks among them. */
  readonly count: number;
  readonly decks: readonly string[];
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
  readonly guides?: { readonly bleed: number; readonly cut: string; readonly safe: string; readonly folds: string };
  /** Where the back's differ, as for an outline that is not symmetrical. */
  readonly backGuides?: Faces['guides'];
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

/** A deck as the log holds it. Each card is a line of its file: `row` is the key of the card that it names, if any. */
export type DeckValues = {
  readonly name: string;
  readonly cards: readonly { readonly name: string; readonly row: string; readonly copies: string }[];
  readonly custom: readonly { readonly values: Values; readonly copies: string }[];
};

export interface DeckDraft {
  readonly key: string;
  /** The key of a `DeckKind`. */
  readonly home: string;
  readonly values: Values;
}

export interface DeckFile extends DeckDraft {
  readonly path: string;
  /** It is one of a bundled game's, so it is edited as a copy. */
  readonly isReadyMade: boolean;
  /** Part of it cannot be read, so it is not edited here. */
  readonly isDamaged: boolean;
}

export interface DeckVerdict {
  /** A home-made card's `row` is its index in `custom`. */
  readonly problems: readonly Problem[];
  /** The problems are the game's, so the deck could not be judged. */
  readonly isGameFaulty?: boolean;
  readonly report: readonly DeckReportPart[];
  readonly custom: readonly Omit<Preview, 'problems'>[];
  /** The file that Save writes it to. */
  readonly file?: string;
}

/** The changes to rows and files that the page shows, so that a reply is true of just what is on its screen. */
interface Unsaved {
  readonly changes: readonly Change[];
}

interface Outcome {
  readonly problems: readonly Problem[];
}

export interface RowRequest {
  readonly collection: string;
  readonly key: string;
  readonly guides: boolean;
}

export interface PrintRequest extends Unsaved {
  /** A job takes the place of its own tab's last one, and of no other. */
  readonly tab: string;
  readonly options: PrintOptions &
    Pick<KitOptions, 'only' | 'oneEach' | 'draft' | 'withBase' | 'skipRenumbered'> & { readonly lang?: string };
  readonly deck?: DeckDraft;
  /** Either of these, in place of the kit. */
  readonly export?: ExportRequest;
  readonly playtest?: PlaytestRequest;
  /** For a reprint. */
  readonly earlier?: EarlierKit;
}

export interface KitOnDisk {
  /** From the folder where the studio was started. */
  readonly folder: string;
  readonly version?: string;
  readonly isDraft: boolean;
  /** When it was built, in milliseconds since 1970. */
  readonly time: number;
}

/** One that `sources` lists, or the files of one that was downloaded. */
export type EarlierKit =
  { readonly folder: string } | { readonly files: readonly { readonly name: string; readonly text: string }[] };

export interface PullableSheet {
  readonly name: string;
  readonly from?: string;
  /** game.yaml gives its address. */
  readonly isFixed: boolean;
}

export type ExportRequest = {
  readonly format: ExportFormat;
  /** A printer's profile in base64: a page may name no path. */
  readonly profile?: string;
} & Pick<ExportOptions, 'lang' | 'for' | 'only' | 'withBase' | 'cutter' | 'paper' | 'backs' | 'backOffset'>;

export type PlaytestRequest = Pick<PlayOptions, 'players' | 'games' | 'seed' | 'bots' | 'set' | 'log'>;

export interface PrintJob extends Outcome {
  /** Pages are at `/print/ID/pages/INDEX`, files at `/print/ID/files/NAME`, and a playtest's page at `/print/ID/report`. */
  readonly id: string;
  /** Of the files that it was made from. */
  readonly revision: string;
  /** Where an export's files were written. */
  readonly folder?: string;
  /** What to do with them. */
  readonly next?: string;
  readonly pieces: number;
  readonly pages: readonly { readonly kind: string; readonly width: number; readonly height: number }[];
  readonly files: readonly { readonly name: string; readonly bytes: number }[];
}

/** `POST /api/print` answers with a line of JSON for each of these. */
export type PrintEvent = { readonly progress: Progress } | { readonly job: PrintJob } | { readonly error: string };

/** What a formula gives: for a roll its `results`, in order, and for anything else its `text`. */
export interface Odds extends Outcome {
  readonly results?: readonly { readonly result: number | boolean | string; readonly chance: number }[];
  /** Of a roll of numbers. */
  readonly mean?: number;
  readonly text?: string;
}

/** `POST /api/NAME`, with JSON both ways. The reply's `etag` is the revision of the files that it is true of. */
interface Calls extends LanguageCalls, LayoutCalls, SetupCalls {
  /** Makes the edits, then runs the command. The snapshot comes too, unless it is still the one at `revision`.
   * A page that last saw another `path` on this port changes nothing. */
  sync(request: {
    readonly path: string;
    readonly revision: string;
    readonly edits: readonly SentEdit[];
    readonly command?: Command;
  }): {
    readonly log: LogView;
    readonly snapshot?: Snapshot;
    /** The edit that was undone or redone. */
    readonly step?: Step;
    readonly save?: SaveReport;
    /** Also of a save, for the rows whose names were typed over. */
    readonly rename?: RenameReport;
  };
  /** One row, at once. `changes` are those of the other rows. */
  preview(request: Unsaved & RowRequest & { readonly change?: Change }): Preview;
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
  /** With `isStale`, the book has errors and `url` is the last that had none. Without such a one, parts are missing. */
  book(request: Unsaved & { readonly key: string }): Outcome & { readonly url?: string; readonly isStale?: boolean };
  /** Makes a read-only row's source editable. `made` is the path of the copy. */
  copy(request: { readonly key: string }): Outcome & { readonly made?: string };
  icons(request: { readonly search: string }): string[];
  pictures(request: { readonly isForDeck: boolean }): string[];
  addPicture(request: {
    readonly name: string;
    readonly base64: string;
    readonly isForDeck: boolean;
  }): Outcome & { readonly name?: string };
  odds(request: Unsaved & { readonly formula: string }): Odds;
  /** `pulls` only tells one request from the last. */
  sources(request: { readonly pulls: number }): {
    readonly kits: readonly KitOnDisk[];
    readonly sheets: readonly PullableSheet[];
  };
  /** With no `earlier`, from the saved files. */
  diff(request: Unsaved & { readonly earlier?: EarlierKit }): Outcome & Diff;
  /** The one `sheet`, or all that have an address. */
  pull(request: {
    readonly force: boolean;
    readonly sheet?: { readonly name: string; readonly from: string };
  }): Outcome & Pick<Diff, 'changes'> & { readonly files: readonly string[] };
  checkDeck(request: Unsaved & { readonly deck: DeckDraft }): DeckVerdict;
}

export type CallName = keyof Calls;
export type RequestOf<Name extends CallName> = Parameters<Calls[Name]>[0];
export type ReplyOf<Name extends CallName> = ReturnType<Calls[Name]>;
