import type { Box, DrawNode } from './drawing.ts';
import type { Tag } from './structure.ts';

/** Laid-out pages, ready for the PDF writer. */
export interface PagedDocument {
  readonly title: string;
  readonly author?: string;
  /** BCP 47. */
  readonly language?: string;
  /** Its pages turn from left to right. */
  readonly isRightToLeft?: boolean;
  /** Its nodes carry tags, which tell a screen reader what to read. */
  readonly isTagged?: boolean;
  readonly pages: readonly Page[];
  readonly outline?: readonly OutlineEntry[];
  /** Asks viewers to print at actual size. */
  readonly actualSize?: boolean;
  /** Asks viewers to preselect this two-sided setting. */
  readonly duplex?: 'long-edge' | 'short-edge' | 'simplex';
}

/** In points, from the top left corner. */
export interface Page {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly DrawNode[];
  readonly links?: readonly Link[];
  /** How far its nodes reach beyond each side. The PDF holds that much more, and shows and prints only the page. */
  readonly bleed?: number;
  readonly trimBox?: Box;
  readonly bleedBox?: Box;
  /** Path data. A press file holds them as spot colours, on a layer of their own. */
  readonly dieLines?: { readonly cuts: string; readonly scores: string };
}

export interface LinkTarget {
  /** An index into `pages`. */
  readonly page: number;
  readonly y: number;
}

export interface Link {
  readonly box: Box;
  /** A place in this document, or a URL. */
  readonly to: LinkTarget | string;
  /** Of its words. */
  readonly tag?: Tag;
}

export interface OutlineEntry {
  readonly title: string;
  readonly to: LinkTarget;
  readonly children: readonly OutlineEntry[];
}
