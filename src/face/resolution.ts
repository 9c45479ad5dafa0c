import type { Assets } from '../assets/assets.ts';
import type { Bitmap } from '../assets/bitmaps/bitmaps.ts';
import type { Located, Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { PagedDocument } from '../drawing/document.ts';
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
  for (const [id, dpi] of blurredIn(face.nodes, assets)) warn(assets.bitmaps.get(id), dpi, placeOf(id, art), problems);
}

/** Likewise for a book's pages. A face's picture is named only if the book enlarges it, and nothing has been said of it. */
export function checkBookResolution(
  { pages }: PagedDocument,
  art: readonly Located<Drawing>[],
  assets: Assets,
  problems: Problems,
): void {
  if (assets.bitmaps.isEmpty) return;
  const said = problems.list.filter(({ code }) => code === 'image-low-resolution').map(({ message }) => message);
  for (const [id, dpi] of blurredIn(
    pages.flatMap(({ nodes }) => nodes),
    assets,
  )) {
    const [bitmap, own] = [assets.bitmaps.get(id), placeOf(id, art)];
    if (own || !said.some((message) => message.startsWith(`\`${bitmap.file}\``)))
      warn(bitmap, dpi, own ?? bitmap.at, problems);
  }
}

function placeOf(id: string, art: readonly Located<Drawing>[]): Span | undefined {
  return art.find(({ value }) => bitmapsIn(value).has(id))?.span;
}

/** The lowest resolution of each bitmap that prints too coarsely. */
function blurredIn(nodes: readonly DrawNode[], { bitmaps }: Assets): Map<string, number> {
  const blurred = new Map<string, number>();
  visitImages(nodes, (node, [a, b, c, d]) => {
    const { id, width, height } = bitmaps.get(node.bitmap);
    const dpi = 72 * Math.min(width / (node.width * Math.hypot(a, b)), height / (node.height * Math.hypot(c, d)));
    if (dpi < (blurred.get(id) ?? LEAST_DPI - 0.5)) blurred.set(id, dpi);
  });
  return blurred;
}

function warn({ file, width, height }: Bitmap, dpi: number, span: Span | undefined, problems: Problems): void {
  const needed = [width, height].map((pixels) => Math.round((pixels * 300) / dpi)).join(' × ');
  const message = `\`${file}\` prints at ${Math.round(dpi)} dpi, and looks blurred under ${LEAST_DPI} dpi`;
  problems.warning('image-low-resolution', span, message, {
    hint: `print it smaller, or supply more pixels: it has ${width} × ${height}, and ${needed} would give 300 dpi`,
  });
}
