// Where and how large an output shows each bitmap, and so which of its pixels that output needs.

import { unionOf } from '../../drawing/bounds.ts';
import type { Box, Drawing, DrawNode, ImageNode, Matrix, Paint } from '../../drawing/drawing.ts';
import { boxOf, compose, IDENTITY, inverseOf, overlapOf, transformBox } from '../../drawing/geometry.ts';
import { pathBounds } from '../../drawing/path.ts';
import { traitsOf } from '../../drawing/traits.ts';
import { hundredths } from '../../units/numbers.ts';
import type { Bitmap, Bitmaps } from './bitmaps.ts';
import type { Recipe } from './pixels.ts';

/** How an output wants its pictures. */
export interface Fineness extends Pick<Recipe, 'lossless' | 'lossy'> {
  /** The most that is kept. No picture is ever enlarged. */
  readonly dpi: number;
}

interface Use {
  /** What shows, in shares of the picture's width and height. */
  readonly region: Box;
  /** The largest size of the whole picture, in points. */
  readonly width: number;
  readonly height: number;
}

const WHOLE: Box = { x: 0, y: 0, width: 1, height: 1 };
/** Pixels kept beyond what shows, which a viewer blends with those at the edge. */
const MARGIN = 2;
/** What a JPEG may take for each pixel at the output's full resolution. One with fewer pixels can so be finer. */
const BUDGET_PER_PIXEL = 0.28;
/** A small JPEG is never worth coarsening. */
const LEAST_BUDGET = 40_000;

/** Gathers the uses of bitmaps in one output, so that each is stored once, as large as its largest use. */
export class BitmapUses {
  readonly byBitmap = new Map<string, Use>();
  readonly #bitmaps: Bitmaps;

  constructor(bitmaps: Bitmaps) {
    this.#bitmaps = bitmaps;
  }

  /** `view` is all that shows of the nodes, and `matrix` leads from them to points on the output. */
  add(nodes: readonly DrawNode[], view: Box, matrix = IDENTITY): this {
    if (!this.#bitmaps.isEmpty) this.#visit(nodes, matrix, transformBox(matrix, view));
    return this;
  }

  /** `undefined` for a bitmap of which nothing shows. `box` is where the rendition lies, in shares of the picture. */
  cutOf(id: string, fineness: Fineness): { recipe: Recipe; box: Box } | undefined {
    const use = this.byBitmap.get(id);
    if (!use) return undefined;
    const recipe = recipeOf(this.#bitmaps.get(id), use, fineness);
    return { recipe, box: transformBox([1 / recipe.width, 0, 0, 1 / recipe.height, 0, 0], recipe.crop) };
  }

  #visit(nodes: readonly DrawNode[], matrix: Matrix, view: Box): void {
    for (const node of nodes) {
      if (node.kind === 'image') this.#note(node, matrix, view);
      else if (node.kind === 'stamp') this.#visitDrawing(node.drawing, compose(matrix, node.transform), view);
      else if (node.kind === 'group') {
        const inner = node.transform ? compose(matrix, node.transform) : matrix;
        const window = node.clip && pathBounds(node.clip.d);
        const shown = window ? overlapOf(view, transformBox(inner, window)) : view;
        if (!shown) continue;
        // A filter may move what is out of sight into it.
        this.#visit(node.children, inner, node.filter ? transformBox(inner, node.filter.region) : shown);
        this.#visit(node.mask?.nodes ?? [], inner, shown);
      } else {
        this.#visitPaint(node.fill, matrix);
        this.#visitPaint(node.stroke?.paint, matrix);
      }
    }
  }

  #visitDrawing(drawing: Drawing, matrix: Matrix, view: Box): void {
    if (traitsOf(drawing).hasBitmap) this.#visit(drawing.nodes, matrix, view);
  }

  #visitPaint(paint: Paint | undefined, matrix: Matrix): void {
    if (typeof paint !== 'object' || paint.kind !== 'pattern') return;
    const inner = compose(matrix, paint.transform);
    this.#visitDrawing(paint.tile, inner, transformBox(inner, boxOf(paint.tile)));
  }

  #note({ bitmap, x, y, width, height }: ImageNode, matrix: Matrix, view: Box): void {
    const placed = compose(matrix, [width, 0, 0, height, x, y]);
    const inverse = inverseOf(placed);
    const region = inverse && overlapOf(WHOLE, transformBox(inverse, view));
    if (!region) return;
    const earlier = this.byBitmap.get(bitmap);
    this.byBitmap.set(bitmap, {
      region: unionOf([region, earlier?.region]) ?? region,
      width: Math.max(earlier?.width ?? 0, Math.hypot(placed[0], placed[1])),
      height: Math.max(earlier?.height ?? 0, Math.hypot(placed[2], placed[3])),
    });
  }
}

function recipeOf(bitmap: Bitmap, { region, ...size }: Use, { dpi, lossless, lossy }: Fineness): Recipe {
  // Rounding drops the error of floating point, or a card that moves on its sheet could need a new rendition.
  const [across, down] = [hundredths((size.width * dpi) / 72), hundredths((size.height * dpi) / 72)];
  const width = Math.max(1, Math.min(bitmap.width, Math.round(across)));
  const height = Math.max(1, Math.min(bitmap.height, Math.round(down)));
  const [x, right] = pixelsOver(region.x, region.width, width);
  const [y, bottom] = pixelsOver(region.y, region.height, height);
  const crop = { x, y, width: right - x, height: bottom - y };
  const finest =
    crop.width * crop.height * Math.max(1, Math.round(across) / width) * Math.max(1, Math.round(down) / height);
  const budget = Math.max(LEAST_BUDGET, Math.round(finest * BUDGET_PER_PIXEL));
  return { width, height, crop, lossless, lossy, budget };
}

function pixelsOver(start: number, length: number, pixels: number): [first: number, end: number] {
  const [first, end] = [Math.floor(hundredths(start * pixels)), Math.ceil(hundredths((start + length) * pixels))];
  return [Math.max(0, first - MARGIN), Math.min(pixels, end + MARGIN)];
}
