// What a layout editor is shown, and what it may ask for. All of it is plain data, and lengths are in millimetres.
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Box, Matrix } from '../drawing/drawing.ts';
import type { Point } from '../drawing/geometry.ts';

/** One side of one row, as things that can be picked and changed. */
export interface Sketch {
  /** The template. */
  readonly file: string;
  readonly width: number;
  readonly height: number;
  /** How far text should keep from the cut. */
  readonly safeMargin: number;
  /** The face itself first, and then each thing before those inside it. */
  readonly things: readonly Thing[];
  readonly faults: readonly Fault[];
  readonly variables: readonly ColorVariable[];
}

export const ADDED_KINDS = ['text', 'picture', 'icon', 'pips', 'shape'] as const;
export type ThingKind = (typeof ADDED_KINDS)[number] | 'face' | 'stack' | 'group' | 'drawing';

/** An element of a template. One that a loop or a partial draws many times is still one thing. */
export interface Thing {
  /** It lasts until a thing is added to its file, or is moved or removed there. */
  readonly id: string;
  readonly parent?: string;
  readonly name: string;
  readonly kind: ThingKind;
  readonly place: Span;
  /** Absent where this row does not show it. */
  readonly frame?: ThingFrame;
  /** Its four corners on the face, for each time that it is drawn. */
  readonly outlines: readonly (readonly Point[])[];
  /** It lies where it is put. Any other takes its turn among its neighbours. */
  readonly isFree: boolean;
  /** It is a picture or an icon itself, and so is as large as its box. */
  readonly isArt: boolean;
  /** The values in force, by CSS property. */
  readonly style: Readonly<Record<string, string>>;
  /** The properties whose values come from a variable or a field. */
  readonly ties: Readonly<Record<string, Tie>>;
  /** Those of `data-fit`, `data-bleed` and `data-decor` that it has. */
  readonly marks: Readonly<Partial<Record<Mark, string>>>;
  /** A text's words, with each field and icon in braces. */
  readonly words?: string;
  /** The picture or icon. */
  readonly shows?: Operand;
  /** How many pips. */
  readonly count?: Operand;
  readonly condition?: Condition;
  /** What only an edit of the code can change, and why. */
  readonly locks: Readonly<Partial<Record<'all' | 'box' | 'order' | 'content' | 'condition', Lock>>>;
}

/** A box, turned about its centre by `angle` degrees, and then put on the face by the `matrix` of those around it. */
export interface ThingFrame extends Box {
  readonly angle: number;
  readonly matrix: Matrix;
}

export interface Lock {
  readonly reason: string;
  readonly place: Span;
}

export interface Tie {
  readonly typed: string;
  readonly place: Span;
  /** Set where the value is nothing but this variable. */
  readonly variable?: string;
}

/** A colour that the template has named: one for all rows, a field's, or one for each of a field's values. */
export interface ColorVariable {
  readonly name: string;
  /** On this row. */
  readonly color: string;
  readonly field?: string;
  readonly colors?: Readonly<Record<string, string>>;
}

export interface Fault {
  readonly thing: string;
  /** What it collides with. */
  readonly other?: string;
  readonly isError: boolean;
  readonly words: string;
}

export const MARKS = ['data-fit', 'data-bleed', 'data-decor'] as const;
export type Mark = (typeof MARKS)[number];

export type Operand = { readonly field: string } | { readonly value: string };

export const TESTS = ['filled', 'blank', 'eq', 'ne', 'gt', 'lt', 'formula'] as const;

/** With the test `formula`, `value` is the formula and `field` is empty. */
export interface Condition {
  readonly test: (typeof TESTS)[number];
  readonly field: string;
  readonly value: string;
}

/** What a thing can be bound to. A reference's own fields are listed too, as `team.color`. */
export interface SketchField {
  readonly key: string;
  readonly label: string;
  readonly type: 'text' | 'number' | 'boolean' | 'color' | 'image' | 'icon';
  /** All its different values, where it has few. */
  readonly values?: readonly string[];
}

export type LayoutEdit =
  /** Centred on `at`, or else on the face. */
  | {
      readonly action: 'add';
      readonly kind: (typeof ADDED_KINDS)[number];
      readonly shows?: Operand;
      readonly at?: Point;
    }
  /** In the terms of its `frame`. */
  | { readonly action: 'place'; readonly thing: string; readonly box: Partial<Box> }
  | { readonly action: 'rotate'; readonly thing: string; readonly angle: number }
  | { readonly action: 'free'; readonly thing: string; readonly isFree: boolean }
  /** `null` takes a property away. */
  | { readonly action: 'style'; readonly thing: string; readonly set: Readonly<Record<string, string | null>> }
  | { readonly action: 'mark'; readonly thing: string; readonly mark: Mark; readonly value: string | null }
  | { readonly action: 'write'; readonly thing: string; readonly words: string }
  | { readonly action: 'show'; readonly thing: string; readonly shows?: Operand; readonly count?: Operand }
  | { readonly action: 'condition'; readonly thing: string; readonly condition: Condition | null }
  /** A colour field gives its own colour. Each value of any other field is given one. */
  | { readonly action: 'color-by'; readonly thing: string; readonly property: string; readonly field: string }
  /** Changes a named colour: for one `value` of its field, or else for all rows. */
  | { readonly action: 'recolor'; readonly variable: string; readonly value?: string; readonly color: string }
  /** Makes it a child of `into`, ahead of `before` or else last. */
  | { readonly action: 'put'; readonly thing: string; readonly into: string; readonly before?: string }
  | { readonly action: 'stack'; readonly things: readonly string[]; readonly direction: 'row' | 'column' }
  | { readonly action: 'unstack'; readonly thing: string }
  | { readonly action: 'duplicate' | 'remove'; readonly things: readonly string[] };
