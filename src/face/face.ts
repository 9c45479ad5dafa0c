import type { Diagnostic, Located, Span } from '../diagnostics/diagnostic.ts';
import type { Box, Color, Drawing } from '../drawing/drawing.ts';
import type { Point } from '../drawing/geometry.ts';
import type { Component, Row } from '../game/game.ts';
import type { Micrometres, Size } from '../units/length.ts';
import type { InkMode } from '../units/print-settings.ts';

/** One side of one piece, laid out and known to fit. */
export interface Face {
  /** Its origin and size are the trim box. It always reaches at least 1/8 in beyond; whoever places it clips it. */
  readonly drawing: Drawing;
  /** Changes only when what the designer made changes: not with print options, nor the game's or cutsheet's version. */
  readonly contentHash: string;
  /** Changes with what `contentHash` takes no notice of, such as soft hyphens. Most faces have none. */
  readonly detailHash?: string;
  /** The boxes of elements marked `data-part="NAME"`, which rulebook callouts point at. */
  readonly parts: Readonly<Record<string, Box>>;
  /** The fields of its row that its template looks at. */
  readonly fields?: ReadonlySet<string>;
  /** The root's background colour, where it has one. */
  readonly background?: Color;
  /** What was typed to give the glyph or the box at a point, in points from the trim's corner. */
  sourceAt(point: Point): FaceSource | undefined;
}

export interface FaceSource {
  /** The element, text or tag in the template. */
  readonly span: Span;
  /** Where a tag printed data there. */
  readonly field?: { readonly row: Row; readonly path: readonly (string | number)[]; readonly span: Span };
  /** For a glyph, how far into its stretch of printed text it is. */
  readonly offset?: number;
}

export type Numbering = `${number}/${number}`;

/** A row with its faces. It is printed `copies` times, which a reprint or a custom deck may set apart from the row's. */
export interface Piece {
  readonly component: Component;
  readonly row: Row;
  readonly copies: number;
  readonly front: Face;
  readonly back?: Face;
  /** A box's narrow panels, each long edge across: `side` is height × depth, `end` is width × depth. */
  readonly panels?: { readonly side: Face; readonly end: Face };
  /** For a side of a paper die: every side of its net, in order. One that has a fault is absent. */
  readonly netSides?: readonly (Face | undefined)[];
  /** Its `@number` and `@total`, whether or not it prints them. A home-made card has none. */
  readonly numbering?: Numbering;
  /** In a draft, what is wrong with it, in the words of its label. */
  readonly faults?: readonly string[];
}

/** A face that belongs to no row, such as a rulebook's cover. */
export interface LooseFaceRequest {
  /** A template or an image, as typed. */
  readonly source: Located;
  readonly size: Size;
  /** Names that the template sees beside `game`. */
  readonly texts: Readonly<Record<string, string>>;
}

export interface DraftFaults {
  /** For a preview, which lists the faults beside the face. */
  readonly isUnlabelled?: boolean;
  /** What was found wrong with a row before it was drawn. Each is marked on its piece. */
  of(row: Row): readonly Diagnostic[];
  /** Told of the errors that were reported while a face was drawn in spite of them. */
  tolerate(errors: readonly Diagnostic[]): void;
}

export interface FaceOptions {
  readonly bleed: Micrometres;
  readonly ink: InkMode;
  readonly cache: boolean;
  /** Set for a draft, which draws a faulty piece as well as it can, and labels it. */
  readonly draft?: DraftFaults;
  readonly onProgress?: (done: number, total: number) => void;
}
