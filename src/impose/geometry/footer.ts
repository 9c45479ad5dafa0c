import type { Micrometres, Size } from '../../units/length.ts';
import { FOOTER_DEPTH, printableArea } from './frames.ts';
import { edgesOf, outset, type Rect, type Sides } from './rect.ts';

const PREFERRED_SIDES: readonly (keyof Sides)[] = ['bottom', 'left', 'right', 'top'];

/**
 * The strip for a page's footer: along an edge of the printable area, clear of the pieces' bleed if it can be, and
 * always of the pieces and their `clearance`. Only where they fill that area does it go outside, where many printers
 * still reach.
 */
export function footerStrip(paper: Size, pieces: Rect | undefined, reach: Micrometres, clearance = 0): Rect {
  const area = printableArea(paper);
  const [outer, inner] = [edgesOf(area), pieces && edgesOf(pieces)];
  const roomAt = (side: keyof Sides): Micrometres =>
    inner ? (inner[side] - outer[side]) * (side === 'left' || side === 'top' ? 1 : -1) : Number.POSITIVE_INFINITY;
  const roomiest = PREFERRED_SIDES.reduce((best, side) => (roomAt(side) > roomAt(best) ? side : best));
  const side = PREFERRED_SIDES.find((each) => roomAt(each) >= FOOTER_DEPTH + reach) ?? roomiest;
  const { x, y, width, height } = outset(area, { [side]: Math.max(0, FOOTER_DEPTH + clearance - roomAt(side)) });
  if (side === 'left' || side === 'right') {
    return { x: side === 'left' ? x : x + width - FOOTER_DEPTH, y, width: FOOTER_DEPTH, height };
  }
  return { x, y: side === 'top' ? y : y + height - FOOTER_DEPTH, width, height: FOOTER_DEPTH };
}
