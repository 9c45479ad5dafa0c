import type { LayoutNode } from '../job.ts';
import { isRelative, resolved, type Size } from './lengths.ts';
import type { BoxStyle, Inherited } from './style.ts';
import { decline } from './unsupported.ts';
import type { Run } from './words.ts';

/** What was measured to fit must still fit when it is laid out, whatever the sums lost. */
export const ROUNDING = 0.001;

/** The element that a box stands for. Boxes made for loose text have none. */
export interface Source {
  readonly node: LayoutNode;
  readonly inherited: Inherited;
}

/** Margins that touch, and so count as one: the largest, less the most negative. */
export type Margins = readonly [most: number, least: number];

/** Text of one run on one line. `y` is its baseline. */
export interface Piece {
  readonly run: Run;
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

export interface Child {
  readonly x: number;
  readonly y: number;
  readonly fragment: Fragment;
}

/** What a box holds at one size. Places are from the corner of its border box. */
export interface Arrangement {
  readonly height: number;
  /** That of its first line. */
  readonly baseline?: number;
  readonly children: readonly (Child | Piece)[];
  /** The margins of its first and last children, where they reach through its edges. */
  readonly above?: Margins;
  readonly below?: Margins;
}

export interface Fragment extends Arrangement {
  readonly box: Box;
  readonly width: number;
}

export function across([, right, , left]: BoxStyle['margin']): number {
  return (left ?? 0) + (right ?? 0);
}

export function down([top, , bottom]: BoxStyle['margin']): number {
  return (top ?? 0) + (bottom ?? 0);
}

/** A relative minimum is applied by the flex box that it is relative to. */
function within(length: number, edges: number, least: Size, most = Infinity): number {
  return Math.max(Math.min(length, most), resolved(least, undefined) ?? 0, edges);
}

function hasRelativeWidth({ style }: Box): boolean {
  return [style.width, style.minWidth, style.basis].some((size) => isRelative(size) && size(1_000) !== 0);
}

/** A CSS box. It remembers each answer, since flex boxes ask several times over. Sizes are those of the border box. */
export abstract class Box {
  readonly style: BoxStyle;
  readonly source?: Source;
  protected readonly children: readonly Box[];
  /** Its children with `position: absolute`. */
  readonly absolutes: Box[] = [];
  readonly #widths: { available: number; width: number }[] = [];
  readonly #fragments: { width: number; height?: number; fragment: Fragment }[] = [];

  constructor(style: BoxStyle, children: readonly Box[], source?: Source) {
    this.style = style;
    this.children = children;
    this.source = source;
  }

  /** How wide its content is, given this much room: none gives the narrowest, and `Infinity` the widest. */
  protected abstract contentWidth(available: number): number;

  /** Without a height, it is as tall as its content. */
  protected abstract arrange(width: number, height: number | undefined): Arrangement;

  /** Its width by its content alone. */
  naturalWidth(available: number): number {
    for (const known of this.#widths) if (known.available === available) return known.width;
    const edges = across(this.style.edge);
    const width = this.contentWidth(Math.max(0, available - edges)) + edges;
    this.#widths.push({ available, width });
    return width;
  }

  /** Its own width if it has one, else that of its content. `whole` is what percentages are of. */
  fittedWidth(available: number, whole?: number): number {
    return this.boundedWidth(resolved(this.style.width, whole) ?? this.naturalWidth(available));
  }

  /** The width of a box that shrinks to fit. Declined wherever satori's answer is not that of CSS. */
  shrunkWidth(available: number, whole: number): number {
    if (this.style.width !== undefined) return this.fittedWidth(available, whole);
    const widest = this.naturalWidth(Infinity);
    const fits = widest + Math.max(0, across(this.style.margin)) <= available;
    const isSimple = fits || (this.naturalWidth(0) <= available && !this.holdsAny((box) => !box.wrapsSimply));
    if (!isSimple || this.holdsAny(hasRelativeWidth)) decline('shrinking to fit');
    const width = fits ? widest : this.naturalWidth(available);
    if (width > available && this.at(width).height !== this.at(available).height) decline('shrinking to fit');
    return this.boundedWidth(width);
  }

  protected get wrapsSimply(): boolean {
    return across(this.style.margin) === 0 && this.style.maxWidth === undefined;
  }

  holdsAny(test: (box: Box) => boolean): boolean {
    return test(this) || this.children.some((child) => child.holdsAny(test));
  }

  boundedWidth(width: number): number {
    return within(width, across(this.style.edge), this.style.minWidth, this.style.maxWidth);
  }

  boundedHeight(height: number): number {
    return within(height, down(this.style.edge), this.style.minHeight, this.style.maxHeight);
  }

  at(width: number, height?: number): Fragment {
    for (const known of this.#fragments) if (known.width === width && known.height === height) return known.fragment;
    const { height: own, baseline, children, above, below } = this.arrange(width, height);
    const fragment = { box: this, width, height: height ?? own, baseline, children, above, below };
    this.#fragments.push({ width, height, fragment });
    return fragment;
  }

  /** Laid out at its own height if it has one, else at that of its content. */
  fitted(width: number, wholeHeight: number | undefined): Fragment {
    const own = resolved(this.style.height, wholeHeight);
    if (own !== undefined) return this.at(width, this.boundedHeight(own));
    const natural = this.at(width);
    const height = this.boundedHeight(natural.height);
    return height === natural.height ? natural : this.at(width, height);
  }
}

/** The widest of these boxes, each with its margins. */
export function widestOf(boxes: readonly Box[], available: number): number {
  let widest = 0;
  for (const box of boxes) {
    const margins = across(box.style.margin);
    widest = Math.max(widest, box.fittedWidth(Math.max(0, available - margins)) + margins);
  }
  return widest;
}
