import { resolved } from '../css/parts.ts';
import type { Finding, Overflow } from '../findings.ts';
import type { PlacedBox } from '../layout/place.ts';
import { standsAlone } from '../layout/solve.ts';
import { inside, mapSides } from '../paint/canvas.ts';
import { clipsContent } from '../paint/face.ts';
import { clearanceOf, POINTS_PER_MM, type Trim } from '../trim.ts';
import { isPlacedByHand, type Legible } from './ink.ts';

const TOLERANCE = 0.1 * POINTS_PER_MM;
/** The corners of a line's box are empty, so a little of the safe zone is forgiven. */
const CUT_TOLERANCE = 0.3 * POINTS_PER_MM;
const SMALLEST_TEXT = 5.95;

function lineOf({ text }: Legible): string {
  return text?.fragment.lettering?.text.trim() ?? '';
}

/** The first box, going outward, that something leaves. Once the template has placed it by hand, only clipping counts. */
function overflowOf(legible: Legible): Overflow | undefined {
  const { box, text, node } = legible;
  let isPlaced = text?.isMarker === true;
  let isFloating = false;
  for (let container: PlacedBox | undefined = legible.parent; container; container = container.parent) {
    const { border, padding, style } = container;
    const own = container.isAnonymous ? undefined : container.box;
    // A float hangs out of the blocks around it, as far as one that stands alone.
    const holds = own && own.kind !== 'row' && own.kind !== 'table' && (!isFloating || standsAlone(own));
    if (holds) isFloating = own.role === 'float';
    if (holds && (!isPlaced || (text && clipsContent(container)))) {
      const inner = inside(container, isPlaced ? border : mapSides(border, (width, side) => width + padding[side]));
      const hanging = Math.max(0, -resolved(style.textIndent, inner.width));
      const wide = Math.max(0, inner.x - box.x) + Math.max(0, box.x + box.width - inner.x - inner.width) - hanging;
      const tall = Math.max(inner.y - box.y, box.y + box.height - inner.y - inner.height);
      if (wide > TOLERANCE || tall > TOLERANCE) {
        const found = { node, container: container.styled.id, line: lineOf(legible) };
        return wide > TOLERANCE ? { ...found, kind: 'wide', amount: wide } : { ...found, kind: 'tall', amount: tall };
      }
    }
    if (container.transform) break;
    isPlaced ||= isPlacedByHand(container);
  }
  return undefined;
}

/** The worst overflow of each box in each direction. */
export function findOverflows(legibles: readonly Legible[], trim: Trim): Overflow[] {
  const worst = new Map<string, Overflow>();
  for (const legible of legibles) {
    const { node, box, matrix, text } = legible;
    const amount = text ? -clearanceOf(box, trim, matrix) : 0;
    const found: Overflow | undefined =
      overflowOf(legible) ??
      (amount > TOLERANCE ? { kind: 'off-piece', node, container: 0, amount, line: lineOf(legible) } : undefined);
    if (!found) continue;
    const key = `${found.kind} ${found.kind === 'tall' ? found.container : found.node}`;
    if (found.amount > (worst.get(key)?.amount ?? 0)) worst.set(key, found);
  }
  return [...worst.values()];
}

/** Text that is too small or too near the cut, once for each box of text. */
export function findRisks(legibles: readonly Legible[], trim: Trim): Finding[] {
  const found = new Map<string, Finding>();
  for (const { parent, box, matrix, text } of legibles) {
    if (!text) continue;
    let block = parent;
    while (!block.box && block.parent) block = block.parent;
    const node = block.styled.id;
    const distance = clearanceOf(box, trim, matrix);
    if (trim.safeMargin > 0 && distance < trim.safeMargin - CUT_TOLERANCE)
      found.set(`cut ${node}`, { kind: 'near-cut', node, distance });
    const { fontSize, verticalAlign } = text.style;
    const size = fontSize * (matrix ? Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2])) : 1);
    const isAside = verticalAlign === 'sub' || verticalAlign === 'super' || text.styled.element.tag === 'rt';
    if (size < SMALLEST_TEXT && !isAside) found.set(`small ${node}`, { kind: 'small', node, size });
  }
  return [...found.values()];
}
