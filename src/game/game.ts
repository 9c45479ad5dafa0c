import type { Located, Severity, Span } from '../diagnostics/diagnostic.ts';
import type { HexTop } from '../drawing/cells.ts';
import type { Box } from '../drawing/drawing.ts';
import type { Formula } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import type { RecordValue, Value } from '../formula/value.ts';
import type { OwnWords } from '../language/own-words.ts';
import type { Files } from '../source/files.ts';
import type { DataSource, RowAddress, SourceNode, SourceScalar } from '../source/node.ts';
import type { Micrometres, Size } from '../units/length.ts';
import type { PrintSettings } from '../units/print-settings.ts';
import type { DeclaredTranslation } from './translation/declared.ts';
import type { Translation } from './translation/translation.ts';

/** A game whose data has been read, typed, computed and checked. Rows with errors are marked `broken`. */
export interface Game {
  readonly name: string;
  /** Set where `name` is a translation. */
  readonly sourceName?: string;
  /** The folder's or lone file's name, safe as a file name: the kit goes to `out/<slug>`. */
  readonly slug: string;
  readonly version?: string;
  readonly designer?: string;
  readonly tagline?: string;
  /** Of its words: a BCP 47 tag in its usual spelling, such as `pt-BR`. */
  readonly language?: string;
  /** What cutsheet itself prints, in that language. */
  readonly words: OwnWords;
  readonly translations: readonly DeclaredTranslation[];
  /** Set under `--lang`. Names, notes, credits and rulings are then in that language, and fields in the source's. */
  readonly translation?: Translation;
  /** The pictures that the language prints in place of others. */
  readonly pictures?: ReadonlyMap<string, string>;
  readonly players?: Range;
  readonly minutes?: Range;
  /** Lines for the credits of the rulebooks and of how-to-print.pdf. */
  readonly credits: readonly Located[];
  /** A lone data file: unknown icons, references and names in its text are printed as typed, with a warning. */
  readonly isLoneFile: boolean;
  /** The game that this one `extends`, as it is by itself. All else here is of the two together. */
  readonly base?: Game;
  readonly files: Files;
  /** The start of game.yaml, or of the lone file. */
  readonly span: Span;
  /** Family name to the names of its files, which exist. */
  readonly fonts: ReadonlyMap<string, readonly Located[]>;
  /** Icon name to `game-icons:NAME` or a path, as typed. The assets phase checks them. */
  readonly icons: ReadonlyMap<string, Located>;
  readonly components: readonly Component[];
  readonly tables: readonly Table[];
  /** The one of `tables` that `keywords:` gives. */
  readonly keywords?: Table;
  readonly checks: readonly Check[];
  readonly decks: readonly DeckRules[];
  readonly firstGame?: FirstGame;
  readonly rulings: readonly Ruling[];
  readonly rulebooks: readonly RulebookSource[];
  /** The files of its rules that run: a base's, then each expansion's. They exist. */
  readonly play: readonly Located[];
  readonly print: Partial<Omit<PrintSettings, 'backOffset'>>;
  /** The keys of `values:`, in order. `record` has their values. */
  readonly valueNames: readonly string[];
  /** The credits, notes and rulings that hold markup. */
  readonly texts: readonly MarkedText[];
  /** What `game` is in formulas and templates: name, version, players, each value, component and table. */
  readonly record: RecordValue;
  /** The names that a formula sees outside any row. */
  readonly scope: Scope;
}

/** From `first_game:`. */
export interface FirstGame {
  /** Each number of players, fewest first. A game that states none has one entry, with no number. */
  readonly players: readonly (number | undefined)[];
  /** For each row of the components that it names, the copies needed at each of those. Other rows are needed whole. */
  readonly copies: ReadonlyMap<Row, readonly number[]>;
}

export interface Range {
  readonly min: number;
  readonly max: number;
}

/** What components and tables have in common. */
export interface Collection {
  readonly key: string;
  /** For people: its `name:`, else the key made readable. */
  readonly name: string;
  /** Set where `name` is a translation. */
  readonly sourceName?: string;
  readonly span: Span;
  /** Declared or inferred, in order. `id`, `name`, `copies`, `aliases` and `provenance` are not among them. */
  readonly fields: ReadonlyMap<string, Field>;
  /** Those five, then `fields`. */
  readonly columns: ReadonlyMap<string, Field>;
  /** For each field that is one column of a sheet, its header as typed, such as `Weight (kg)`. */
  readonly headers: ReadonlyMap<string, string>;
  /** The fields that the built-in face leaves off: a workbook's hidden columns, and a lone file's remarks. */
  readonly unprinted: ReadonlySet<string>;
  /** The fields, such as `art_zoom`, that say what part of a picture to show. */
  readonly framing?: ReadonlySet<string>;
  /** The columns that are read as `copies`, such as `qty`. */
  readonly copiesKeys: ReadonlySet<string>;
  /** The data files that `items` names. */
  readonly sources: readonly DataSource[];
  /** It has `fields:`, so a row may hold nothing else. */
  readonly declaresFields: boolean;
  readonly rowType: RecordValue['type'];
  readonly rows: readonly Row[];
  /** Some rows could not be read, and that is reported. Say nothing about a row or field that seems to be missing. */
  readonly incomplete: boolean;
}

export interface Table extends Collection {
  readonly roll?: Located;
}

export const COMPONENT_KINDS = [
  'cards',
  'tiles',
  'tokens',
  'standees',
  'board',
  'sheet',
  'box',
  'dice',
  'supply',
] as const;
export type ComponentKind = (typeof COMPONENT_KINDS)[number];

/** A hexagon touches all four sides of its trim box, with its points on the longer axis. */
export const SHAPES = ['rectangle', 'rounded', 'round', 'hex'] as const;
export type Shape = (typeof SHAPES)[number] | 'custom';

export interface Component extends Collection {
  readonly kind: ComponentKind;
  /** The trim box. For a standee it is one side of the figure; for a box, its front panel. */
  readonly size: Size;
  /** Set where `size:` was a name, such as `poker`. */
  readonly sizeName?: string;
  readonly shape: Shape;
  readonly cornerRadius: Micrometres;
  /** A template or an image, as typed. No front means the built-in face. */
  readonly front?: Located;
  readonly back?: Located;
  readonly twoSided: boolean;
  /** On a virtual table, each value of this column gets a stack. With no column, all its pieces make one. */
  readonly piles?: { readonly column?: string };
  /** A line for how-to-print.pdf and the component list. */
  readonly note?: Located;
  /** The cells of a board, for diagrams. */
  readonly grid?: BoardGrid;
  readonly box?: BoxShape;
  readonly die?: DieShape;
  /** With the shape `custom`: closed path data in points, which fills the trim box. Holes are even-odd. */
  readonly outline?: string;
  /** Where the page of the outline's file lies, in points from the trim's corner. Art from the same page lines up by it. */
  readonly outlinePage?: Box;
  readonly folds?: Folds;
  /** It shares no sheet with what comes before it. */
  readonly startsSheet?: boolean;
  /** Those of its pieces that share a back must not be told apart from behind. */
  readonly isSecret?: boolean;
}

export const FOLDS = ['half', 'quad'] as const;
export type Folds = (typeof FOLDS)[number];

export const BOX_KEYS = ['holds', 'thickness', 'depth', 'side'];
export const DIE_STYLES = ['stickers', 'net'] as const;
export const BOX_STYLES = ['tuck', 'lid'] as const;

/** Each row of a `dice` component is a side, and its `copies` say how many sides show it. */
export interface DieShape {
  /** How many such dice the game has. */
  readonly count: number;
  readonly style: (typeof DIE_STYLES)[number];
}

export interface BoardGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cell: Size;
  /** Set where the cells are hexagons: what each has at its top. */
  readonly hex?: HexTop;
  /** From the board's top left corner to the first cell's. Centred unless given. */
  readonly left: Micrometres;
  readonly top: Micrometres;
}

/** From `holds:`, `thickness:` (of one card) and `side:`. */
export interface BoxShape {
  readonly style: (typeof BOX_STYLES)[number];
  readonly depth: Micrometres;
  /** The template for the four narrow panels, laid out long edge across. */
  readonly side?: Located;
}

export const PROVENANCES = ['published', 'inferred', 'stand-in'] as const;
export type Provenance = (typeof PROVENANCES)[number];

/** `get` gives `id`, `name`, `copies`, `aliases`, `provenance` and each field. A `ref` gives the other row. */
export interface Row extends RecordValue {
  readonly collection: string;
  readonly id: string;
  readonly name: string;
  /** Set where `name` is a translation. Formulas and references know a row by this. */
  readonly sourceName?: string;
  /** The field that its name comes from, such as `name` or `title`. */
  readonly namedBy?: string;
  readonly copies: number;
  readonly aliases: readonly string[];
  readonly provenance: Provenance;
  /** A custom deck's own card. */
  readonly isHomeMade: boolean;
  /** It has a reported error, so later phases pass over it in silence. */
  readonly broken: boolean;
  readonly span: Span;
  /** Absent where a generator made the row. */
  readonly address?: RowAddress;
  /** What it does in a game that is played. This is no field, so nothing prints it. */
  readonly play?: SourceNode;
  /** Its texts that hold markup. */
  readonly texts: readonly MarkedText[];
  /** Where a field such as `['perks', 0, 'text']` is typed; the row's own place if it is not. */
  spanOf(path: readonly (string | number)[]): Span;
  /** How that field prints, where it holds this number and its cell shows it otherwise: `$5`, `1.50`, `12 000`. */
  shownAt(path: readonly (string | number)[], value: Value): string | undefined;
}

/** A text with markup: where each of its characters is, and the names that its live values see. */
export interface MarkedText {
  readonly source: SourceScalar;
  readonly scope: Scope;
}

export const PLAIN_TYPES = ['text', 'integer', 'number', 'boolean', 'color', 'image', 'icon'] as const;

/** An `image`'s value is the file's name in `Files`, and the file exists. */
export type FieldShape =
  | { readonly type: (typeof PLAIN_TYPES)[number] }
  | { readonly type: 'enum'; readonly choices: readonly (string | number)[] }
  | { readonly type: 'ref'; readonly to: string }
  | { readonly type: 'list'; readonly of: Field }
  | { readonly type: 'record'; readonly fields: ReadonlyMap<string, Field> };

/** Spelt as in JSON Schema. */
export interface FieldBounds {
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly multipleOf?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
}

export type Field = FieldShape &
  FieldBounds & {
    readonly description?: string;
    readonly optional: boolean;
    readonly default?: SourceNode;
    /** Set where the field is computed when blank. */
    readonly formula?: SourceScalar;
    /** No `fields` declares it, so its numbers print as their cells show them. */
    readonly isInferred?: boolean;
    /** In an inferred `image` field, the file for each value that is not a path to one; `null` for a placeholder. */
    readonly pictures?: ReadonlyMap<string, string | null>;
    /** Text that formulas take for a number, so that it may be `2` or `X`. */
    readonly standsForNumber?: boolean;
    /** Its declaration has a reported error, so it has no value in any row. */
    readonly broken?: boolean;
  };

/** An entry of `checks:` whose formulas are sound. */
export interface Check {
  readonly rule: Formula;
  readonly each?: Formula;
  readonly message?: SourceScalar;
  readonly hint?: SourceScalar;
  readonly level: Severity;
  readonly ruling?: Ruling;
}

/** An entry of `decks:`. */
export interface DeckRules {
  readonly key: string;
  readonly name: string;
  readonly span: Span;
  readonly from: Component;
  /** The usual copies of a card, if not each row's own. */
  readonly copies?: number;
  readonly checks: readonly Check[];
  readonly report: readonly ReportEntry[];
}

export type ReportEntry = { readonly title: string; readonly formula: Formula } & (
  | { readonly kind: 'chart' | 'value' }
  | { readonly kind: 'odds'; readonly draw: Formula }
);

export interface Ruling {
  readonly id: string;
  readonly title: string;
  /** Set where `title` is a translation. */
  readonly sourceTitle?: string;
  readonly text: Located;
}

export type Look = 'classic' | 'modern' | 'tome';

/** An entry of `rulebooks:`: a path, or a map with `source:` and any of the rest. */
export interface RulebookSource {
  readonly key: string;
  /** The game's file that declares it: for an expansion, maybe a base's. */
  readonly declaredIn: string;
  /** The Markdown file's name in `Files`; it exists. */
  readonly source: Located;
  readonly title?: string;
  readonly subtitle?: string;
  readonly page?: Size;
  /** A template or an image that fills the cover. */
  readonly cover?: Located;
  /** The same, for the head of each chapter's first page and for the last page. */
  readonly opener?: Located;
  readonly back?: Located;
  readonly look?: Look;
  readonly stylesheet?: Located;
  readonly columns?: number;
  readonly fonts: { readonly body?: Located; readonly heading?: Located };
  /** As `#rrggbb`. */
  readonly colors: {
    readonly text?: string;
    readonly heading?: string;
    readonly accent?: string;
    readonly tint?: string;
  };
}
