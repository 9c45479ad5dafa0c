import type { DrawNode, LeafNode, Matrix } from './drawing.ts';
import { compose, IDENTITY } from './geometry.ts';

/** Visits each path, text and image in painting order, with the matrix that places it. Shadows are skipped. */
export function visitLeaves(
  nodes: readonly DrawNode[],
  visit: (node: LeafNode, matrix: Matrix) => void,
  matrix: Matrix = IDENTITY,
): void {
  for (const node of nodes) {
    if (node.kind === 'stamp') visitLeaves(node.drawing.nodes, visit, compose(matrix, node.transform));
    else if (node.kind !== 'group') visit(node, matrix);
    else if (!node.filter?.shadow) {
      visitLeaves(node.children, visit, node.transform ? compose(matrix, node.transform) : matrix);
    }
  }
}
