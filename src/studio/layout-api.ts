// What the Layout view and the server say to each other.
import type { Point } from '../drawing/geometry.ts';
import type { LayoutEdit, Sketch, SketchField } from '../sketch/sketch.ts';
import type { Faces, Problem } from './api.ts';
import type { Change } from './log/log.ts';

export interface SideRequest {
  readonly changes: readonly Change[];
  readonly collection: string;
  readonly side: 'front' | 'back';
}

export interface Drawn {
  readonly sketch: Sketch;
  /** With its bleed. */
  readonly svg: string;
  readonly guides: NonNullable<Faces['guides']>;
  readonly columns: readonly SketchField[];
  readonly fonts: readonly string[];
  /** The game's own files that have a share in the face, and the text of any that is not its own. */
  readonly files: readonly { readonly name: string; readonly text?: string }[];
  readonly isEditable: boolean;
}

/** An edit that has yet to enter the log. Without `from`, the file is new. */
export interface TextChange {
  readonly name: string;
  readonly from?: string;
  readonly to: string;
}

export interface StripRow {
  readonly key: string;
  readonly name: string;
  readonly why: string;
  readonly svg?: string;
  /** In words, and as outlines in millimetres. */
  readonly faults: readonly {
    readonly words: string;
    readonly isError: boolean;
    readonly outlines: readonly (readonly Point[])[];
  }[];
}

export interface LayoutCalls {
  /** The face as it would be after the edits, and the files that would make it so. Nothing is kept. */
  sketch(request: SideRequest & { readonly key: string; readonly edits: readonly LayoutEdit[] }): {
    readonly drawn?: Drawn;
    /** Why there is no template to edit. */
    readonly lack?: 'none' | 'built-in' | 'picture';
    readonly texts: readonly TextChange[];
    readonly things?: readonly string[];
    readonly problems: readonly Problem[];
  };
  /** The rows that try the layout hardest, after those of `keys` that have a fault on this side. */
  hardRows(request: SideRequest & { readonly keys: readonly string[] }): readonly StripRow[];
  /** What a side could start from, each with the edits that would give it that. */
  firstLayouts(request: SideRequest): {
    readonly layouts: readonly {
      readonly title: string;
      readonly svg: string;
      readonly texts: readonly TextChange[];
    }[];
    readonly problems: readonly Problem[];
  };
  /** Checks a font and stores it. `texts` would list it in the game. */
  addFont(request: { readonly name: string; readonly base64: string }): {
    readonly family?: string;
    readonly texts: readonly TextChange[];
    readonly problems: readonly Problem[];
  };
}
