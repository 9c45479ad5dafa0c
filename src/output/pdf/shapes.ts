import { roomyBounds, shapeBounds } from '../../drawing/bounds.ts';
import { alphaOf, resolveColor } from '../../drawing/color.ts';
import type { Box, Drawing, Gradient, Paint, PathNode, Pattern, Stroke, TextNode } from '../../drawing/drawing.ts';
import { boxOf, compose, IDENTITY, inverseOf, transformBox } from '../../drawing/geometry.ts';
import { decimal, decimals, thicknessOf } from '../../drawing/path.ts';
import { runPathOf, strokeIn } from '../glyphs.ts';
import { ContentStream, pathOperators } from './content.ts';
import { type Band, bandsOf, hasTransparency, shadingOf, stripesOf } from './gradient.ts';
import { type Resource, rectangleOf } from './store.ts';
import { placeOutlines, showText } from './text.ts';

type Shape = PathNode | TextNode;
type Role = 'fill' | 'stroke';

/** Gives the form of a pattern's tile, clipped to its size. */
type TileForm = (content: ContentStream, tile: Drawing) => Resource;

const CAPS = ['butt', 'round', 'square'];
const JOINS = ['miter', 'round', 'bevel'];
/** Viewers round a PDF pattern's tiles to whole pixels, so up to this many are placed one by one. */
const MOST_PLACED_TILES = 2_500;
/** A tile of which only this share is in view is there through rounding, and would show as a hairline. */
const SLIVER = 0.0005;
/** In points: a shape that is no thicker than this is a line, and is inked as text is. */
const THICKEST_LINE = 3;

export function paintShape(content: ContentStream, node: Shape, opacity: number, tileForm: TileForm): void {
  const { fill } = node;
  const stroke = node.stroke && node.stroke.width > 0 ? node.stroke : undefined;
  if (node.kind === 'path' && node.d === '') return;
  if (node.kind === 'text' && stroke && outlineText(content, node, stroke, opacity)) return;
  if (typeof fill === 'string') fillFlat(content, node, fill, opacity);
  else if (fill) {
    content.isolated(() => {
      content.setAlpha(opacity);
      if (node.kind === 'path' && fillClipped(content, node, fill, opacity, tileForm)) return;
      if (selectPaint(content, node, fill, 'fill', opacity, tileForm)) trace(content, node, 'fill');
    });
  }
  if (!stroke) return;
  content.isolated(() => {
    if (!selectPaint(content, node, stroke.paint, 'stroke', opacity, tileForm)) return;
    if (node.kind === 'text' && typeof stroke.paint === 'string') {
      placeOutlines(content, node, 'S', glyphStrokeStyle(content, node, stroke));
      return;
    }
    content.write(strokeStyle(stroke));
    trace(content, node, 'stroke');
  });
}

/** Fills and strokes a text in one go, as PDF can where both are plain and equally opaque. False where it cannot. */
function outlineText(content: ContentStream, node: TextNode, stroke: Stroke, opacity: number): boolean {
  if (node.isEcho || typeof node.fill !== 'string' || typeof stroke.paint !== 'string') return false;
  const fill = resolveColor(node.fill, content.setting.color);
  const line = resolveColor(stroke.paint, content.setting.color);
  const isHollow = alphaOf(fill) === 0;
  if (!isHollow && alphaOf(fill) !== alphaOf(line)) return false;
  content.isolated(() => {
    if (isHollow) content.setAlpha(alphaOf(line) * opacity);
    else content.setFill(fill, opacity, true);
    content.write(`${content.colorOperator(line, 'stroke', true)} ${strokeStyle(stroke)} ${isHollow ? 1 : 2} Tr`);
    const spare = showText(content, node);
    if (spare) placeOutlines(content, spare, isHollow ? 'S' : 'B', glyphStrokeStyle(content, node, stroke));
  });
  return true;
}

function fillFlat(content: ContentStream, node: Shape, fill: string, opacity: number): void {
  const color = resolveColor(fill, content.setting.color);
  if (alphaOf(color) > 0) {
    content.setFill(color, opacity, isFine(content, node, 'fill'));
    trace(content, node, 'fill');
  } else if (node.kind === 'text' && !node.isEcho) {
    content.isolated(() => {
      content.write('3 Tr');
      showText(content, node);
    });
  }
}

function isFine(content: ContentStream, node: Shape, role: Role): boolean {
  if (node.kind === 'text' || !content.store.press) return true;
  return (role === 'fill' ? thicknessOf(node.d) : (node.stroke?.width ?? 0)) * content.here.scale <= THICKEST_LINE;
}

/** Only a fill is written as text, so that the words are found once. */
function trace(content: ContentStream, node: Shape, role: Role): void {
  if (node.kind === 'path') {
    content.write(`${pathOperators(node.d)} ${role === 'stroke' ? 'S' : node.evenOdd ? 'f*' : 'f'}`);
    return;
  }
  const rest = role === 'fill' && !node.isEcho ? showText(content, node) : node;
  if (!rest) return;
  if (role === 'fill' && typeof node.fill === 'string') placeOutlines(content, rest, 'f');
  // A gradient would start afresh in each glyph's form.
  else content.write(`${pathOperators(runPathOf(rest, content.store.assets.fonts))} ${role === 'fill' ? 'f' : 'S'}`);
}

function glyphStrokeStyle(content: ContentStream, { font, size }: TextNode, stroke: Stroke): string {
  return strokeStyle(strokeIn(stroke, size / content.store.assets.fonts.byId(font).unitsPerEm));
}

function strokeStyle({ width, cap = 'butt', join = 'miter', miterLimit = 4, dash, dashOffset = 0 }: Stroke): string {
  const style = `${decimal(width)} w ${CAPS.indexOf(cap)} J ${JOINS.indexOf(join)} j ${decimal(miterLimit)} M`;
  const period = 2 * (dash ?? []).reduce((sum, length) => sum + length, 0);
  if (!dash || period <= 0) return style;
  return `${style} [${decimals(dash)}] ${decimal(((dashOffset % period) + period) % period)} d`;
}

/** The box in the paint's own coordinates. */
function boxUnder(paint: Gradient | Pattern, box: Box | undefined): Box | undefined {
  const inverse = inverseOf(paint.transform ?? IDENTITY);
  return box && inverse && transformBox(inverse, box);
}

/** Fills a path by clipping to it, which viewers show more exactly than a PDF pattern. False where it cannot. */
function fillClipped(
  content: ContentStream,
  node: PathNode,
  paint: Gradient | Pattern,
  opacity: number,
  tileForm: TileForm,
): boolean {
  const box = boxUnder(paint, shapeBounds(node));
  if (!box) return true;
  const tiles = paint.kind === 'pattern' ? tilesOver(box, paint.tile) : undefined;
  if (tiles && !(tiles.columns * tiles.rows <= MOST_PLACED_TILES)) return false;
  content.clip(node);
  if (paint.transform) content.transform(paint.transform);
  if (paint.kind !== 'pattern') spreadGradient(content, paint, box, opacity);
  else if (tiles) placeTiles(content, paint.tile, tiles, content.use(tileForm(content, paint.tile)));
  return true;
}

function spreadGradient(content: ContentStream, gradient: Gradient, box: Box, opacity: number): void {
  const bands = bandsOf(gradient, box, content.setting.color);
  const stripes = stripesOf(gradient, bands, box);
  for (const stripe of stripes ?? []) fillFlat(content, stripe, String(stripe.fill), opacity);
  if (stripes) return;
  if (hasTransparency(bands)) fadeWith(content, gradient, bands, box);
  content.write(`${content.use(shadingOf(content, gradient, bands, 'color'))} sh`);
}

function fadeWith(
  content: ContentStream,
  gradient: Gradient,
  bands: readonly Band[],
  box: Box,
  transform = IDENTITY,
): void {
  const mask = new ContentStream(content.store, content.inMask);
  const shading = shadingOf(mask, gradient, bands, 'alpha');
  mask.transform(transform);
  mask.write(`${mask.use(shading)} sh`);
  setSoftMask(content, content.store.layer(mask, transformBox(transform, box)), 'Luminosity');
}

export function setSoftMask(content: ContentStream, layer: Resource, kind: 'Luminosity' | 'Alpha'): void {
  content.setParameters(kind + layer.name, { SMask: { S: kind, G: layer.reference } });
}

interface Tiles {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

function tilesOver(box: Box, tile: Drawing): Tiles {
  const column = Math.floor(box.x / tile.width + SLIVER);
  const row = Math.floor(box.y / tile.height + SLIVER);
  const columns = Math.max(1, Math.ceil((box.x + box.width) / tile.width - SLIVER) - column);
  return { column, row, columns, rows: Math.max(1, Math.ceil((box.y + box.height) / tile.height - SLIVER) - row) };
}

function placeTiles(content: ContentStream, { width, height }: Drawing, tiles: Tiles, form: string): void {
  const move = (x: number, y: number): string => `1 0 0 1 ${x.toFixed(6)} ${y.toFixed(6)} cm `;
  const row = `q ${`${form} Do ${move(width, 0)}`.repeat(tiles.columns)}Q ${move(0, height)}`;
  content.write(move(tiles.column * width, tiles.row * height) + row.repeat(tiles.rows));
}

/** Makes `paint` the fill or the stroke. False where it would show nothing. */
function selectPaint(
  content: ContentStream,
  node: Shape,
  paint: Paint,
  role: Role,
  opacity: number,
  tileForm: TileForm,
): boolean {
  if (typeof paint === 'string') {
    const color = resolveColor(paint, content.setting.color);
    content.setAlpha(alphaOf(color) * opacity);
    content.write(content.colorOperator(color, role, isFine(content, node, role)));
    return alphaOf(color) > 0;
  }
  const box = boxUnder(paint, roomyBounds([node]));
  if (!box) return false;
  content.setAlpha(opacity);
  const pattern = paint.kind === 'pattern' ? tiling(content, paint, tileForm) : shadingPattern(content, paint, box);
  content.write(
    role === 'fill' ? `/Pattern cs ${content.use(pattern)} scn` : `/Pattern CS ${content.use(pattern)} SCN`,
  );
  return true;
}

function patternMatrix(content: ContentStream, paint: Gradient | Pattern): number[] {
  return compose(content.matrix, paint.transform ?? IDENTITY).map((value) => Number(decimal(value)));
}

function shadingPattern(content: ContentStream, gradient: Gradient, box: Box): Resource {
  const { store } = content;
  const bands = bandsOf(gradient, box, content.setting.color);
  if (hasTransparency(bands)) fadeWith(content, gradient, bands, box, gradient.transform);
  const shading = shadingOf(content, gradient, bands, 'color');
  const matrix = patternMatrix(content, gradient);
  return store.shared('Pattern', `${shading.name} ${matrix}`, () => {
    return { PatternType: 2, Shading: shading.reference, Matrix: matrix };
  });
}

function tiling(content: ContentStream, pattern: Pattern, tileForm: TileForm): Resource {
  const { store } = content;
  const { width, height } = pattern.tile;
  const form = tileForm(content, pattern.tile);
  const matrix = patternMatrix(content, pattern);
  return store.once('Pattern', `${form.name} ${matrix}`, () => {
    const cell = new ContentStream(store, content.here);
    cell.place(form);
    const grid = { BBox: rectangleOf(boxOf(pattern.tile)), XStep: width, YStep: height, Matrix: matrix };
    const kind = { PatternType: 1, PaintType: 1, TilingType: 2 };
    return store.file.add({ ...kind, ...grid, Resources: store.resourcesOf(cell) }, cell.finish());
  });
}
