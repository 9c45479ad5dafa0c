import type { Assets } from '../assets/assets.ts';
import type { Located } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing, DrawNode, ImageNode, Matrix } from '../drawing/drawing.ts';
import { compose, IDENTITY } from '../drawing/geometry.ts';
import { visitLeaves } from '../drawing/walk.ts';

const LEAST_DPI = 150;

const bitmapsByDrawing = new WeakMap<Drawing, ReadonlySet<string>>();

function visitImages(
  nodes: readonly DrawNode[],
  visit: (node: ImageNode, matrix: Matrix) => void,
  outer = IDENTITY,
): void {
  visitLeaves(
    nodes,
    (node, matrix) => {
      if (node.kind === 'image') visit(node, matrix);
      else if (typeof node.fill === 'object' && node.fill.kind === 'pattern') {
        visitImages(node.fill.tile.nodes, visit, compose(matrix, node.fill.transform));
      }
    },
    outer,
  );
}

function bitmapsIn(drawing: Drawing): ReadonlySet<string> {
  const known = bitmapsByDrawing.get(drawing);
  if (known) return known;
  const ids = new Set<string>();
  visitImages(drawing.nodes, ({ bitmap }) => ids.add(bitmap));
  bitmapsByDrawing.set(drawing, ids);
  return ids;
}

/** Warns of each picture among `art` that would print blurred at the size that `face` gives it. */
export function checkResolution(
  face: Pick<Drawing, 'nodes'>,
  art: readonly Located<Drawing>[],
  assets: Assets,
  problems: Problems,
): void {
  if (!art.some(({ value }) => bitmapsIn(value).size > 0)) return;
  visitImages(face.nodes, (node, [a, b, c, d]) => {
    const { id, file, width, height } = assets.bitmaps.get(node.bitmap);
    const dpi = 72 * Math.min(width / (node.width * Math.hypot(a, b)), height / (node.height * Math.hypot(c, d)));
    if (dpi >= LEAST_DPI - 0.5) return;
    const needed = [width, height].map((pixels) => Math.round((pixels * 300) / dpi)).join(' × ');
    const span = art.find(({ value }) => bitmapsIn(value).has(id))?.span;
    problems.warning(
      'image-low-resolution',
      span,
      `\`${file}\` prints at ${Math.round(dpi)} dpi, and looks blurred under ${LEAST_DPI} dpi`,
      {
        hint: `print it smaller, or supply more pixels: it has ${width} × ${height}, and ${needed} would give 300 dpi`,
      },
    );
  });
}
