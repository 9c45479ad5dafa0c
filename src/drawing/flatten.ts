// Takes the transparency out of a page, and keeps as much of it in outlines as it can.
import { hashOf } from '../source/hash.ts';
import { colorFrom } from '../units/color.ts';
import { boundsOf, unionOf } from './bounds.ts';
import { alphaOf, BLACK, channelsOf, mixColors, resolveColor, WHITE } from './color.ts';
import type { Box, Color, Drawing, DrawNode, GroupNode, Matrix, Outline, Paint, PathNode } from './drawing.ts';
import { compose, grown, IDENTITY, inverseOf, overlapOf, rectanglePath, transformBox } from './geometry.ts';
import { pathBounds, pathCovers, transformPath } from './path.ts';
import { traitsOf } from './traits.ts';

/** Where a node lies on the page. */
interface Frame {
  readonly matrix: Matrix;
  /** In the page's coordinates. */
  readonly clips: readonly Outline[];
  /** All that can show. */
  readonly box: Box;
  /** What `currentColor` means. */
  readonly color: Color;
}

/** One shape, or a drawing that is opaque throughout. */
interface Coat extends Frame {
  readonly node: DrawNode;
}

/** Something that is painted in one go. */
interface Layer {
  readonly box: Box;
  /** Absent for a picture of other layers. */
  readonly original?: Coat;
  /** Opaque coats that look the same. Absent where only pixels can. */
  readonly coats?: readonly Coat[];
}

/** A translucent shape is cut into a part for each thing under it. Past these numbers, pixels cost less. */
const [MOST_UNDER, MOST_PARTS] = [24, 1_000];
/** The boxes of lines of text overlap their neighbours' by less than this share, though their letters do not. */
const NEIGHBOURLY = 0.25;
/** Colour and alpha that change together do not blend in a straight line, which this many steps follow. */
const FADE_STEPS = 4;
/** Each picture draws all that is under it again, so a page with more has just one. */
const MOST_PICTURES = 8;
/** Effects whose areas differ by this factor get a picture each. */
const UNLIKE = 4;
const PAGE = { matrix: IDENTITY, clips: [], color: BLACK };

export class Flattener {
  readonly #isOpaqueBitmap: (id: string) => boolean;
  readonly #opaqueDrawings = new WeakMap<Drawing, boolean>();

  constructor(isOpaqueBitmap: (id: string) => boolean) {
    this.#isOpaqueBitmap = isOpaqueBitmap;
  }

  /** Whether each point of it shows either fully or not at all. */
  readonly isOpaque = (node: DrawNode): boolean => {
    if (node.kind === 'image') return this.#isOpaqueBitmap(node.bitmap);
    if (node.kind === 'stamp') return alphaOf(node.color ?? BLACK) === 1 && this.#isOpaqueDrawing(node.drawing);
    if (node.kind !== 'group') return this.#isOpaquePaint(node.fill) && this.#isOpaquePaint(node.stroke?.paint);
    return !node.mask && !node.filter && !node.blend && (node.opacity ?? 1) === 1 && node.children.every(this.isOpaque);
  };

  /**
   * The same look on white paper, with opaque nodes only. A translucent shape becomes shapes of the colours that it
   * mixes to. What cannot, such as a blur, becomes a picture with all that lies under it, and the rest is drawn on top.
   */
  flatten(nodes: readonly DrawNode[], view: Box): DrawNode[] {
    const layers: Layer[] = [];
    let parts = 0;
    for (const original of this.#split(nodes, { ...PAGE, box: view })) {
      const isOpaque = this.#isOpaqueCoat(original);
      const coats = isOpaque ? [original] : parts < MOST_PARTS ? this.#mixed(original, layers) : undefined;
      if (!isOpaque) parts += coats?.length ?? 0;
      layers.push({ box: original.box, original, coats });
    }
    const stack = patchesOf(layers).reduce((lower, patch) => withPicture(lower, patch, view), layers);
    return nodesOf(stack.flatMap(({ coats }) => coats ?? []));
  }

  #isOpaqueDrawing(drawing: Drawing): boolean {
    const isOpaque = this.#opaqueDrawings.get(drawing) ?? drawing.nodes.every(this.isOpaque);
    this.#opaqueDrawings.set(drawing, isOpaque);
    return isOpaque;
  }

  #isOpaquePaint(paint: Paint | undefined): boolean {
    if (typeof paint !== 'object') return alphaOf(paint ?? BLACK) === 1;
    if (paint.kind === 'pattern') return this.#isOpaqueDrawing(paint.tile);
    return paint.stops.every(({ color }) => alphaOf(color) === 1);
  }

  #isOpaqueCoat({ node, color }: Coat): boolean {
    return this.isOpaque(node) && alphaOf(color) === 1;
  }

  /** Opens groups and drawings, down to shapes and to what must be painted whole. */
  *#split(nodes: readonly DrawNode[], frame: Frame): Generator<Coat> {
    for (const node of nodes) {
      if (node.kind === 'group' && isPlain(node) && !(node.actualText && this.isOpaque(node))) {
        const inner = within(frame, node);
        if (inner) yield* this.#split(node.children, inner);
      } else if (node.kind === 'stamp' && !traitsOf(node.drawing).silhouette && !this.isOpaque(node)) {
        const color = resolveColor(node.color, frame.color);
        yield* this.#split(node.drawing.nodes, { ...frame, color, matrix: compose(frame.matrix, node.transform) });
      } else {
        for (const part of visibleParts(node)) {
          const bounds = boundsOf([part]);
          const box = bounds && overlapOf(frame.box, transformBox(frame.matrix, bounds));
          if (box) yield { ...frame, box, node: part };
        }
      }
    }
  }

  /** A translucent thing as opaque coats, where it can be. */
  #mixed(original: Coat, layers: readonly Layer[]): Coat[] | undefined {
    const { node } = original;
    let [parts, opacity] = [[original], 1];
    if (node.kind === 'group') {
      if (node.filter || node.mask || blends(node)) return undefined;
      parts = [...this.#split([{ ...node, opacity: 1, blend: undefined }], original)];
      opacity = node.opacity ?? 1;
      // Its parts hide one another before the whole is faded, which only opaque ones can do here.
      if (parts.length > MOST_PARTS || (parts.length > 1 && !parts.every((part) => this.#isOpaqueCoat(part))))
        return undefined;
    }
    const mixed: Coat[] = [];
    for (const part of parts) {
      const under = this.#canMix(part.node) ? coatsUnder(part, layers) : undefined;
      const coats = under && (overFlatColors(part, opacity, under) ?? asTint(part, opacity, under));
      if (!coats) return undefined;
      mixed.push(...coats);
    }
    return mixed;
  }

  #canMix(node: DrawNode): boolean {
    if (node.kind === 'stamp') return this.#isOpaqueDrawing(node.drawing) && !traitsOf(node.drawing).hasBitmap;
    if (node.kind === 'group' || node.kind === 'image') return this.isOpaque(node) && !hasBitmap(node);
    const paint = node.fill ?? node.stroke?.paint;
    return typeof paint !== 'object' || paint.kind !== 'pattern' || (this.isOpaque(node) && !hasBitmap(node));
  }
}

function areaOf({ width, height }: Box): number {
  return width * height;
}

/**
 * The layers that only pixels can show, gathered into pictures, lowest first. A title's shadow stays apart from a
 * vignette over the whole face, so that the large picture is the same on every card, and is made once.
 */
function patchesOf(layers: readonly Layer[]): Layer[][] {
  const needy = layers.filter(({ coats }) => !coats);
  let patches: Layer[][] = [];
  for (const layer of needy) {
    const isAlike = ({ box }: Layer): boolean =>
      overlapOf(box, layer.box) !== undefined &&
      Math.max(areaOf(box) / areaOf(layer.box), areaOf(layer.box) / areaOf(box)) < UNLIKE;
    const joined = patches.find((patch) => patch.some(isAlike)) ?? [];
    joined.push(layer);
    patches = [...patches.filter((patch) => patch !== joined), joined];
    if (patches.length > MOST_PICTURES) return [needy];
  }
  return patches;
}

/** Lays a picture over a patch's layers and all that shows through them. Everything else is lifted above it. */
function withPicture(layers: Layer[], patch: readonly Layer[], view: Box): Layer[] {
  const needed = unionOf(patch.map(({ box }) => box));
  const region = needed && overlapOf(grown(needed, 1), view);
  if (!region) return layers;
  const [members, sunk] = [new Set(patch), new Set<Layer>()];
  for (const layer of layers.toReversed()) if (members.has(layer) || overlapsAny(layer.box, sunk)) sunk.add(layer);
  const under = layers.filter((layer) => sunk.has(layer));
  const children = nodesOf(under.flatMap(({ original, box }) => (original && overlapOf(box, region) ? original : [])));
  const node: GroupNode = { kind: 'group', filter: { region, markup: '', isFlattened: true }, children };
  return [
    // What the picture hides whole need not be drawn, though a later picture may show it.
    ...under.map((layer) => (layer.coats && holds(region, layer.box) ? { ...layer, coats: [] } : layer)),
    { box: region, coats: [{ ...PAGE, box: region, node }] },
    ...layers.filter((layer) => !sunk.has(layer)),
  ];
}

const blending = new WeakMap<Drawing, boolean>();

/** Whether any part of it has a blend mode. */
export function blends(node: DrawNode): boolean {
  if (node.kind === 'group') return (node.blend ?? 'normal') !== 'normal' || node.children.some(blends);
  if (node.kind === 'image') return false;
  if (node.kind === 'stamp') return drawingBlends(node.drawing);
  return [node.fill, node.stroke?.paint].some(
    (paint) => typeof paint === 'object' && paint.kind === 'pattern' && drawingBlends(paint.tile),
  );
}

function drawingBlends(drawing: Drawing): boolean {
  const known = blending.get(drawing) ?? drawing.nodes.some(blends);
  blending.set(drawing, known);
  return known;
}

function isPlain(group: GroupNode): boolean {
  return !group.mask && !group.filter && (group.opacity ?? 1) === 1 && !(group.blend && blends(group));
}

function hasBitmap(node: DrawNode): boolean {
  return traitsOf({ key: '', width: 0, height: 0, nodes: [node] }).hasBitmap;
}

function within(frame: Frame, { transform, clip }: GroupNode): Frame | undefined {
  const matrix = transform ? compose(frame.matrix, transform) : frame.matrix;
  if (!clip) return { ...frame, matrix };
  const outline = onPage(clip, matrix);
  const bounds = pathBounds(outline.d);
  const box = bounds && overlapOf(frame.box, bounds);
  return box && { ...frame, matrix, box, clips: [...frame.clips, outline] };
}

function onPage({ d, evenOdd }: Outline, matrix: Matrix): Outline {
  return { d: transformPath(matrix, d), evenOdd };
}

/** A shape's fill and its stroke, each by itself. */
function visibleParts(node: DrawNode): DrawNode[] {
  if (node.kind !== 'path' && node.kind !== 'text') return node.kind === 'group' && node.opacity === 0 ? [] : [node];
  const shows = (paint?: Paint): boolean => paint !== undefined && (typeof paint !== 'string' || alphaOf(paint) > 0);
  return [
    ...(shows(node.fill) ? [{ ...node, stroke: undefined }] : []),
    ...(shows(node.stroke?.paint) ? [{ ...node, fill: undefined }] : []),
  ];
}

function holds(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

function overlapsAny(box: Box, layers: Iterable<Layer>): boolean {
  for (const layer of layers) if (overlapOf(box, layer.box)) return true;
  return false;
}

/** Whether a coat's outline runs all the way round a box, at least `margin` of its own units away. */
function surrounds({ matrix }: Coat, { d }: PathNode, box: Box, margin: number): boolean {
  const inverse = inverseOf(matrix);
  return inverse !== undefined && pathCovers(d, grown(transformBox(inverse, box), margin));
}

/** What shows through a part, lowest first. The first lies under all of it. */
function coatsUnder(part: Coat, layers: readonly Layer[]): Coat[] | undefined {
  const under: Coat[] = [];
  for (let index = layers.length - 1; index >= 0; index--) {
    const layer = layers[index];
    if (!layer || !overlapOf(layer.box, part.box)) continue;
    if (!layer.coats) return undefined;
    for (const coat of layer.coats.toReversed()) {
      const [{ node }, shared] = [coat, overlapOf(coat.box, part.box)];
      if (!shared) continue;
      const areLetters = part.node.kind !== 'path' && (node.kind === 'text' || node.kind === 'stamp');
      if (areLetters && areaOf(shared) < NEIGHBOURLY * Math.min(areaOf(coat.box), areaOf(part.box))) continue;
      if (node.kind === 'path' && !node.fill && surrounds(coat, node, part.box, node.stroke?.width ?? 0)) continue;
      if (under.unshift(coat) > MOST_UNDER) return undefined;
      const isSolid =
        node.kind === 'path' && node.fill && (typeof node.fill === 'string' || node.fill.kind !== 'pattern');
      const inner = grown(part.box, -0.01);
      if (isSolid && surrounds(coat, node, inner, 0) && coat.clips.every(({ d }) => pathCovers(d, inner))) return under;
    }
  }
  const paper: PathNode = { kind: 'path', d: rectanglePath(grown(part.box, 1)), fill: WHITE };
  return [{ ...PAGE, box: part.box, node: paper }, ...under];
}

function flatFillOf({ node, color, matrix }: Coat): { color: Color; outline: () => Outline } | undefined {
  if (node.kind !== 'path' || typeof node.fill !== 'string' || node.stroke) return undefined;
  return { color: resolveColor(node.fill, color), outline: () => onPage(node, matrix) };
}

function over(top: Color, opacity: number, bottom: Color): Color {
  return mixColors(bottom, colorFrom(channelsOf(top), 1), alphaOf(top) * opacity);
}

/** Draws the part once within each flat shape under it. */
function overFlatColors(part: Coat, opacity: number, under: readonly Coat[]): Coat[] | undefined {
  const coats: Coat[] = [];
  for (const [index, coat] of under.entries()) {
    const ground = flatFillOf(coat);
    if (!ground) return undefined;
    const mix = { name: `over ${ground.color} ${opacity}`, of: (color: Color) => over(color, opacity, ground.color) };
    coats.push({
      matrix: part.matrix,
      color: BLACK,
      node: recolored(part.node, part.color, { ...mix, isEcho: index > 0 }),
      clips: index === 0 ? part.clips : [...part.clips, ...coat.clips, ground.outline()],
      box: overlapOf(part.box, coat.box) ?? part.box,
    });
  }
  return coats;
}

/** Draws what is under a flat shape again within it, in the colours that it takes there. */
function asTint(part: Coat, opacity: number, under: readonly Coat[]): Coat[] | undefined {
  const tint = flatFillOf(part);
  if (!tint || under.some(({ node }) => hasBitmap(node))) return undefined;
  const mix = { name: `under ${tint.color} ${opacity}`, of: (color: Color) => over(tint.color, opacity, color) };
  const window = [...part.clips, tint.outline()];
  return under.map((coat) => ({
    matrix: coat.matrix,
    color: BLACK,
    node: recolored(coat.node, coat.color, { ...mix, isEcho: true }),
    clips: [...window, ...coat.clips],
    box: overlapOf(part.box, coat.box) ?? part.box,
  }));
}

interface Mix {
  readonly name: string;
  /** Its text has been drawn already. */
  readonly isEcho: boolean;
  of(color: Color): Color;
}

function recolored(node: DrawNode, current: Color, mix: Mix): DrawNode {
  const drawingOf = ({ key, width, height, bleed, nodes }: Drawing, color: Color): Drawing => ({
    ...{ key: hashOf(key, color, mix.name, `${mix.isEcho}`), width, height, bleed },
    nodes: nodes.map((inner) => recolored(inner, color, mix)),
  });
  function paintOf(paint: Paint): Paint {
    if (typeof paint === 'string') return mix.of(resolveColor(paint, current));
    if (paint.kind === 'pattern') return { ...paint, tile: drawingOf(paint.tile, current) };
    const given = paint.stops.map(({ offset, color }) => ({ offset, color: resolveColor(color, current) }));
    const stops = given.flatMap((stop, index) => {
      const before = given[index - 1] ?? stop;
      const steps = alphaOf(before.color) === alphaOf(stop.color) || before.offset === stop.offset ? 1 : FADE_STEPS;
      return Array.from({ length: steps }, (_, step) => ({
        offset: stop.offset - ((stop.offset - before.offset) * (steps - step - 1)) / steps,
        color: mix.of(mixColors(before.color, stop.color, (step + 1) / steps)),
      }));
    });
    return { ...paint, stops };
  }
  if (node.kind === 'image') return node;
  if (node.kind === 'group') return { ...node, children: node.children.map((child) => recolored(child, current, mix)) };
  if (node.kind === 'stamp') {
    const color = resolveColor(node.color, current);
    if (traitsOf(node.drawing).silhouette) return { ...node, color: mix.of(color) };
    return { ...node, color: undefined, drawing: drawingOf(node.drawing, color) };
  }
  const { fill, stroke } = node;
  const painted = { fill: fill && paintOf(fill), stroke: stroke && { ...stroke, paint: paintOf(stroke.paint) } };
  return node.kind === 'text' ? { ...node, ...painted, isEcho: node.isEcho || mix.isEcho } : { ...node, ...painted };
}

/** Neighbours in the same frame stay together, so that a paragraph is still one block of text. */
function nodesOf(coats: readonly Coat[]): DrawNode[] {
  const runs: { frame: Frame; nodes: DrawNode[] }[] = [];
  for (const coat of coats) {
    const last = runs.at(-1);
    const { matrix, clips, color } = last?.frame ?? {};
    if (matrix === coat.matrix && clips === coat.clips && color === coat.color) last?.nodes.push(coat.node);
    else runs.push({ frame: coat, nodes: [coat.node] });
  }
  return runs.map(({ frame: { matrix, clips, color }, nodes }) => {
    const resolve = { name: 'resolved', isEcho: false, of: (same: Color) => same };
    const children = color === BLACK ? nodes : nodes.map((node) => recolored(node, color, resolve));
    return clips.reduceRight((inner: DrawNode, clip): DrawNode => ({ kind: 'group', clip, children: [inner] }), {
      kind: 'group',
      transform: matrix,
      children,
    });
  });
}
