import type { Located, Span } from '../diagnostics/diagnostic.ts';
import type { Scope } from '../formula/scope.ts';
import type { RecordValue } from '../formula/value.ts';
import type { Files } from '../source/files.ts';
import type { RowAddress } from '../source/node.ts';
import type { Micrometres, Size } from '../units/length.ts';
import type { PrintSettings } from '../units/print-settings.ts';

/** A game whose data has been read, typed, computed and checked. Rows with errors are marked `broken`. */
export interface Game {
  readonly name: string;
  /** The folder's or lone file's name, safe as a file name: the kit goes to `out/<slug>`. */
  readonly slug: string;
  readonly version?: string;
  readonly designer?: string;
  readonly tagline?: string;
  readonly players?: Range;
  readonly minutes?: Range;
  /** Lines for the credits of the rulebooks and of how-to-print.pdf. */
  readonly credits: readonly Located[];
  /** A lone data file: unknown icons, references and names in its text are printed as typed, with a warning. */
  readonly isLoneFile: boolean;
  readonly files: Files;
  /** The start of game.yaml, or of the lone file. */
  readonly span: Span;
  /** Family name to the names of its files, which exist. */
  readonly fonts: ReadonlyMap<string, readonly Located[]>;
  /** Icon name to `game-icons:NAME` or a path, as typed. The assets phase checks them. */
  readonly icons: ReadonlyMap<string, Located>;
  readonly components: readonly Component[];
  readonly tables: readonly Table[];
  readonly rulings: readonly Ruling[];
  readonly rulebooks: readonly RulebookSource[];
  readonly print: Partial<Omit<PrintSettings, 'backOffset'>>;
  /** What `game` is in formulas and templates: name, version, players, each value, component and table. */
  readonly record: RecordValue;
  /** The names that a formula sees outside any row. */
  readonly scope: Scope;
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
  readonly span: Span;
  /** Declared or inferred, in order. `id`, `name`, `copies`, `aliases` and `provenance` are not among them. */
  readonly fields: ReadonlyMap<string, Field>;
  readonly rowType: RecordValue['type'];
  readonly rows: readonly Row[];
}

export interface Table extends Collection {
  readonly roll?: Located;
}

export type ComponentKind = 'cards' | 'tiles' | 'tokens' | 'standees' | 'board' | 'sheet' | 'box' | 'supply';

/** A hexagon touches all four sides of its trim box, with its points on the longer axis. */
export type Shape = 'rectangle' | 'rounded' | 'round' | 'hex';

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
  /** A line for how-to-print.pdf and the component list. */
  readonly note?: Located;
  /** The cells of a board, for diagrams. */
  readonly grid?: Grid;
  readonly box?: BoxShape;
}

export interface Grid {
  readonly columns: number;
  readonly rows: number;
  readonly cell: Size;
  /** From the board's top left corner to the first cell's. Centred unless given. */
  readonly left: Micrometres;
  readonly top: Micrometres;
}

/** From `holds:`, `thickness:` (of one card) and `side:`. */
export interface BoxShape {
  readonly depth: Micrometres;
  /** The template for the four narrow panels, laid out long edge across. */
  readonly side?: Located;
}

export type Provenance = 'published' | 'inferred' | 'stand-in';

/** `get` gives `id`, `name`, `copies`, `aliases`, `provenance` and each field. A `ref` gives the other row. */
export interface Row extends RecordValue {
  readonly collection: string;
  readonly id: string;
  readonly name: string;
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
  /** Where a field such as `['perks', 0, 'text']` is typed; the row's own place if it is not. */
  spanOf(path: readonly (string | number)[]): Span;
}

export type Field = {
  readonly description?: string;
  readonly optional: boolean;
  /** Set where the field is computed when blank. */
  readonly formula?: Located;
} & (
  | { readonly type: 'text' | 'boolean' | 'color' | 'icon' }
  /** Its value is the file's name in `Files`, and the file exists. */
  | { readonly type: 'image' }
  | { readonly type: 'integer' | 'number'; readonly minimum?: number; readonly maximum?: number }
  | { readonly type: 'enum'; readonly choices: readonly (string | number)[] }
  | { readonly type: 'ref'; readonly to: string }
  | { readonly type: 'list'; readonly of: Field; readonly minItems?: number; readonly maxItems?: number }
  | { readonly type: 'record'; readonly fields: ReadonlyMap<string, Field> }
);

export interface Ruling {
  readonly id: string;
  readonly title: string;
  readonly text: Located;
}

/** An entry of `rulebooks:`: a path, or a map with `source:` and any of the rest. */
export interface RulebookSource {
  readonly key: string;
  /** The Markdown file's name in `Files`; it exists. */
  readonly source: Located;
  readonly title?: string;
  readonly subtitle?: string;
  readonly page?: Size;
  /** A template or an image that fills the cover. */
  readonly cover?: Located;
  readonly fonts: { readonly body?: Located; readonly heading?: Located };
  /** As `#rrggbb`. */
  readonly colors: {
    readonly text?: string;
    readonly heading?: string;
    readonly accent?: string;
    readonly tint?: string;
  };
}
