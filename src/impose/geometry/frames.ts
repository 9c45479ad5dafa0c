import { fitsEitherWay, INCH, type Micrometres, MM, type Size } from '../../units/length.ts';
import { type Axis, between, edgesOf, outset, type Rect, rectOf } from './rect.ts';

/** The rim of the paper that home printers cannot reach. */
export const UNPRINTABLE: Micrometres = INCH / 4;
/** How far every face reaches beyond its trim, whatever the bleed. */
export const SPILL: Micrometres = INCH / 8;
/** How far off a home printer may land a back. */
export const DRIFT: Micrometres = 2 * MM;
export const FOOTER_DEPTH: Micrometres = 3 * MM;

/** The part of a page in which the trim boxes of fronts may lie. */
export interface PageFrame {
  readonly area: Rect;
  /** Set where the area is half of a page whose other half holds the backs. */
  readonly fold?: Axis;
}

/** How far art reaches beyond the outside of a block. */
export function reachOf(bleed: Micrometres): Micrometres {
  return Math.max(SPILL, bleed);
}

export function printableArea(paper: Size): Rect {
  return outset(rectOf(paper), -UNPRINTABLE);
}

/** The frames that keep `bleed` printable and leave room for a footer, along the foot or the side. */
export function framesWithFooter(paper: Size, bleed: Micrometres, isFolded: boolean): PageFrame[] {
  return foldsOf(isFolded).flatMap((fold) => {
    const area = usableArea(paper, bleed, fold);
    // Across a horizontal fold, room left above the fronts is room below their backs.
    const foot = fold === 'horizontal' ? { top: -FOOTER_DEPTH } : { bottom: -FOOTER_DEPTH };
    return [foot, { left: -FOOTER_DEPTH }].map((strip) => ({ area: outset(area, strip), fold }));
  });
}

/** The best frames that hold a piece. Before it must be tiled, its outer bleed gives way, and then the footer. */
export function framesFor(size: Size, paper: Size, bleed: Micrometres, isFolded: boolean): PageFrame[] {
  const holding = (frames: PageFrame[]): PageFrame[] | undefined => {
    const held = frames.filter(({ area }) => fitsEitherWay(size, area));
    return held.length > 0 ? held : undefined;
  };
  return (
    holding(framesWithFooter(paper, bleed, isFolded)) ??
    holding(framesWithFooter(paper, 0, isFolded)) ??
    holding(foldsOf(isFolded).map((fold) => ({ area: usableArea(paper, 0, fold), fold }))) ??
    []
  );
}

/** Whether `framesFor` finds any. */
export function fitsPage(size: Size, paper: Size, isFolded: boolean): boolean {
  return foldsOf(isFolded).some((fold) => fitsEitherWay(size, usableArea(paper, 0, fold)));
}

/** The side of a fold on which the fronts lie. */
export function frontHalf(paper: Size, fold: Axis): Rect {
  return fold === 'vertical'
    ? rectOf({ width: Math.floor(paper.width / 2), height: paper.height })
    : rectOf({ width: paper.width, height: Math.floor(paper.height / 2) });
}

function foldsOf(isFolded: boolean): (Axis | undefined)[] {
  return isFolded ? ['vertical', 'horizontal'] : [undefined];
}

function usableArea(paper: Size, bleed: Micrometres, fold: Axis | undefined): Rect {
  const whole = outset(printableArea(paper), -bleed);
  if (fold === undefined) return whole;
  const half = edgesOf(outset(frontHalf(paper, fold), -reachOf(bleed)));
  return between({ ...edgesOf(whole), ...(fold === 'vertical' ? { right: half.right } : { bottom: half.bottom }) });
}
