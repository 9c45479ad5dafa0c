import type { Box, Matrix } from '../../drawing/drawing.ts';
import { grown } from '../../drawing/geometry.ts';
import { clearanceOf } from './cut.ts';
import { type Finding, type LayoutJob, type LayoutNode, type Overflow, UNITS_PER_MM, UNITS_PER_POINT } from './job.ts';
import { inkOf, type Line } from './lines.ts';
import { borderWidth, clips, isTransformed, lengthOf, type Placed, SIDES, type Tree } from './tree.ts';

/** Something to be read: a line of text, or an icon the size of a letter. */
export interface Ink {
  readonly node: LayoutNode;
  readonly box: Box;
  readonly matrix?: Matrix;
  readonly line?: Line;
}

const TOLERANCE = 0.1 * UNITS_PER_MM;
/** The corners of a line's box are empty, so a little of the safe zone is forgiven. */
const CUT_TOLERANCE = 0.3 * UNITS_PER_MM;
const SMALLEST_TEXT = 6 * UNITS_PER_POINT;
const LARGEST_SYMBOL = 8 * UNITS_PER_MM;

export function inksOf(lines: readonly Line[], boxes: readonly (Placed | undefined)[], tree: Tree): Ink[] {
  const symbols = tree.nodes.flatMap((node) => {
    const box = boxes[node.id];
    if (node.art?.kind !== 'icon' || !box || box.height > LARGEST_SYMBOL || node.isPlaced) return [];
    return tree.lineage(node).some(isTransformed)
      ? []
      : { node, box: grown(box, -0.2 * Math.min(box.width, box.height)) };
  });
  return [...lines.map((line) => ({ node: line.node, box: inkOf(line), matrix: line.matrix, line })), ...symbols];
}

function innerBox(
  node: LayoutNode,
  boxes: readonly (Placed | undefined)[],
  tree: Tree,
  withPadding: boolean,
): Box | undefined {
  const box = boxes[node.id];
  if (!box) return undefined;
  const around = boxes[tree.parentOf(node)?.id ?? 0]?.width;
  const [top = 0, right = 0, bottom = 0, left = 0] = SIDES.map(
    (side) =>
      borderWidth(node, side, box.fontSize) +
      (withPadding ? 0 : lengthOf(node.style[`padding${side}`], box.fontSize, around)),
  );
  return { x: box.x + left, y: box.y + top, width: box.width - left - right, height: box.height - top - bottom };
}

/** The first box, going outward, that the ink leaves. Once the template has placed it by hand, only clipping counts. */
function overflowOf(
  { node, box, line }: Ink,
  boxes: readonly (Placed | undefined)[],
  tree: Tree,
): Overflow | undefined {
  let isPlaced = false;
  for (const container of tree.lineage(node)) {
    const binds = !container.isInline && !container.art && (!isPlaced || (clips(container) && line !== undefined));
    const inner = binds ? innerBox(container, boxes, tree, isPlaced) : undefined;
    if (inner) {
      const hangsAsNumber = node.tag === 'li' && container.tag !== 'div';
      const wide =
        (hangsAsNumber ? 0 : Math.max(0, inner.x - box.x)) + Math.max(0, box.x + box.width - inner.x - inner.width);
      const tall = Math.max(inner.y - box.y, box.y + box.height - inner.y - inner.height);
      const found = { node: node.id, container: container.id, line: line?.text ?? '' };
      if (wide > TOLERANCE) return { ...found, kind: 'wide', amount: wide };
      if (tall > TOLERANCE) return { ...found, kind: 'tall', amount: tall };
    }
    if (isTransformed(container)) break;
    isPlaced ||= container.isPlaced === true;
  }
  return undefined;
}

/** The worst overflow of each box in each direction. */
export function findOverflows(
  inks: readonly Ink[],
  boxes: readonly (Placed | undefined)[],
  job: LayoutJob,
  tree: Tree,
): Overflow[] {
  const worst = new Map<string, Overflow>();
  for (const ink of inks) {
    const beyond = ink.line ? -clearanceOf(ink.box, job.trim, ink.matrix) : 0;
    const offPiece = {
      kind: 'off-piece',
      node: ink.node.id,
      container: 0,
      amount: beyond,
      line: ink.line?.text ?? '',
    } as const;
    const found = overflowOf(ink, boxes, tree) ?? (beyond > TOLERANCE ? offPiece : undefined);
    if (!found) continue;
    const key = `${found.kind} ${found.kind === 'tall' ? found.container : found.node}`;
    if (found.amount > (worst.get(key)?.amount ?? 0)) worst.set(key, found);
  }
  return [...worst.values()];
}

/** Text that is too small or too near the cut, once for each box of text. */
export function findRisks(inks: readonly Ink[], { trim }: LayoutJob, tree: Tree): Finding[] {
  const found = new Map<string, Finding>();
  for (const { node: own, box, matrix, line } of inks) {
    if (!line) continue;
    const node = tree.lineage(own).find(({ isInline }) => !isInline)?.id ?? 0;
    const distance = clearanceOf(box, trim, matrix);
    if (trim.safeMargin > 0 && distance < trim.safeMargin - CUT_TOLERANCE)
      found.set(`cut ${node}`, { kind: 'near-cut', node, distance });
    const size = line.size * (matrix ? Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2])) : 1);
    const isScript = own.style.verticalAlign === 'sub' || own.style.verticalAlign === 'super';
    if (size < SMALLEST_TEXT - 0.5 && !isScript) found.set(`small ${node}`, { kind: 'small', node, size });
  }
  return [...found.values()];
}
