// Finds what a painted face would not show: text under something or across other text, and things clipped away.
// It reads the drawing itself, so paint order, clips and transforms count just as they will on paper.

import type { Assets } from '../../assets/assets.ts';
import { boundsOf, shapeBounds } from '../../drawing/bounds.ts';
import { alphaOf, BLACK, contrastOf, resolveColor, WHITE } from '../../drawing/color.ts';
import type {
  Box,
  Color,
  DrawNode,
  ImageNode,
  Matrix,
  Outline,
  Paint,
  PathNode,
  TextNode,
} from '../../drawing/drawing.ts';
import {
  compose,
  IDENTITY,
  inverseOf,
  overlapOf,
  type Point,
  transformBox,
  transformPoint,
} from '../../drawing/geometry.ts';
import { distanceTo, pathBounds, pathHolds } from '../../drawing/path.ts';
import { normalPath } from '../../drawing/svg/path-data.ts';
import { colorIn } from '../css/box-style.ts';
import type { Finding } from '../findings.ts';
import { isPlacedBox, type PlacedBox, type PlacedText } from '../layout/place.ts';
import type { Canvas } from '../paint/canvas.ts';
import { clearanceOf } from '../trim.ts';
import { isPlacedByHand } from './ink.ts';

/** Where a node lies, and what it inherits. */
interface Setting {
  readonly matrix: Matrix;
  readonly clips: readonly { readonly outline: Outline; readonly matrix: Matrix }[];
  readonly opacity: number;
  /** A mask, a blend or a filter may let what is below show through. */
  readonly isVeiled: boolean;
  readonly color: Color;
}

interface Run {
  readonly node: TextNode;
  readonly text: PlacedText;
  readonly setting: Setting;
  /** On the face. */
  readonly box: Box;
}

/** A grid of points over a glyph's ink, with its middle first. */
const SAMPLES = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.15, 0.85].map((x): Point => [x, y]));
const SHAPE_SAMPLES: readonly Point[] = [...SAMPLES, [0.02, 0.02], [0.98, 0.02], [0.02, 0.98], [0.98, 0.98]];
/** A glyph is hidden when this many of its points are. */
const HIDING_SAMPLES = 3;
const OPAQUE = 0.9;
/** Text that is this faint, or this close to its ground in contrast, is a watermark and meant to lie under things. */
const FAINT = 0.35;
const FAINT_CONTRAST = 1.6;
/** A bar thinner than this share of the font size only strikes text through. */
const THIN = 0.25;
const LARGE = 3;
const TOUCHING = 0.1;

function meets(first: Box, second: Box): boolean {
  const across = Math.min(first.x + first.width, second.x + second.width) - Math.max(first.x, second.x);
  return (
    across > TOUCHING &&
    Math.min(first.y + first.height, second.y + second.height) - Math.max(first.y, second.y) > TOUCHING
  );
}

function holds({ x, y, width, height }: Box, [across, down]: Point): boolean {
  return across > x && across < x + width && down > y && down < y + height;
}

function within(point: Point, matrix: Matrix): Point {
  return transformPoint(inverseOf(matrix) ?? IDENTITY, point);
}

function isShown(point: Point, { clips }: Setting): boolean {
  return clips.every(({ outline, matrix }) => pathHolds(outline, within(point, matrix)));
}

function paragraphOf({ parent }: PlacedText): PlacedBox {
  let box = parent;
  while (!box.box && box.parent) box = box.parent;
  return box;
}

function wordsOf({ box }: PlacedBox): string {
  return box?.inlines.map((inline) => (inline.kind === 'text' ? inline.text : '')).join('') ?? '';
}

function isWatermark({ text, setting }: Run): boolean {
  const { style } = text;
  const color = colorIn(
    style,
    style.WebkitTextStrokeWidth > 0 ? style.WebkitTextStrokeColor : style.WebkitTextFillColor,
  );
  let ground: PlacedBox | undefined = text.parent;
  while (ground && alphaOf(ground.style.backgroundColor) < OPAQUE && !ground.style.backgroundImage.some(Boolean))
    ground = ground.parent;
  if (ground?.style.backgroundClip.includes('text')) return setting.opacity < FAINT;
  if (alphaOf(color) * setting.opacity < FAINT) return true;
  // Light text is more often on a picture or a band than a watermark, unless it is very large.
  const isPlain = !ground?.style.backgroundImage.some(Boolean) && style.fontSize > 24;
  return (
    isPlain && contrastOf(color, ground ? colorIn(ground.style, ground.style.backgroundColor) : WHITE) < FAINT_CONTRAST
  );
}

/** Whether a node hides what lies under a point. `color` is what `currentColor` means. */
function isOpaqueAt(node: DrawNode, point: Point, color: Color, assets: Assets): boolean {
  const isSolid = (paint: Paint | undefined): boolean => {
    if (typeof paint !== 'object') return paint !== undefined && alphaOf(resolveColor(paint, color)) >= OPAQUE;
    if (paint.kind !== 'pattern') return paint.stops.every((stop) => isSolid(stop.color));
    const { tile, transform } = paint;
    const [x, y] = within(point, transform);
    const inTile: Point = [x - Math.floor(x / tile.width) * tile.width, y - Math.floor(y / tile.height) * tile.height];
    return tile.nodes.some((part) => isOpaqueAt(part, inTile, color, assets));
  };
  if (node.kind === 'text') return false;
  if (node.kind === 'image')
    return (
      holds(node, point) &&
      assets.bitmaps.isOpaqueAt(node.bitmap, (point[0] - node.x) / node.width, (point[1] - node.y) / node.height)
    );
  if (node.kind === 'path') {
    const { d, fill, stroke } = node;
    if (fill && pathHolds(node, point) && isSolid(fill)) return true;
    return stroke !== undefined && !stroke.dash && isSolid(stroke.paint) && distanceTo(d, point) < stroke.width / 2;
  }
  const inside = within(point, node.transform ?? IDENTITY);
  if (node.kind === 'stamp')
    return node.drawing.nodes.some((part) => isOpaqueAt(part, inside, resolveColor(node.color, color), assets));
  const isPlain =
    !(node.mask || node.filter || node.blend) &&
    (node.opacity ?? 1) >= OPAQUE &&
    (!node.clip || pathHolds(node.clip, inside));
  return isPlain && node.children.some((part) => isOpaqueAt(part, inside, color, assets));
}

export function findHidden(nodes: readonly DrawNode[], { owners, trim }: Canvas, assets: Assets): Finding[] {
  const found = new Map<string, Finding>();
  const runs: Run[] = [];
  const shapes = new Map<PlacedBox, boolean>();

  function glyphBoxes({ font, size, x, y, glyphs }: TextNode): Box[] {
    const face = assets.fonts.byId(font);
    const scale = size / face.unitsPerEm;
    return glyphs.ids.flatMap((id, index) => {
      const ink = face.inkOf(id);
      const place: Matrix = [
        scale,
        0,
        0,
        scale,
        x + (glyphs.xs[index] ?? 0) * scale,
        y - (glyphs.ys?.[index] ?? 0) * scale,
      ];
      return ink ? transformBox(place, ink) : [];
    });
  }

  function isOnLetter({ font, size, x, y, glyphs }: TextNode, [across, down]: Point): boolean {
    const face = assets.fonts.byId(font);
    const units = face.unitsPerEm / size;
    return glyphs.ids.some((id, index) => {
      const point: Point = [
        (across - x) * units - (glyphs.xs[index] ?? 0),
        (y - down) * units - (glyphs.ys?.[index] ?? 0),
      ];
      return pathHolds({ d: normalPath(face.outlineOf(id)) ?? '' }, point);
    });
  }

  /** Whether some glyph has so many of its points where `test` holds. */
  function hits({ node, setting }: Run, test: (point: Point) => boolean, needed: number, samples = SAMPLES): boolean {
    const pointsOf = ({ x, y, width, height }: Box): Point[] =>
      samples.map(([across, down]) => transformPoint(setting.matrix, [x + across * width, y + down * height]));
    return glyphBoxes(node).some((box) => pointsOf(box).filter(test).length >= needed);
  }

  function report(kind: 'overprinted' | 'covered' | 'clipped', { text, node }: Run, by?: PlacedBox | PlacedText): void {
    const key = `${kind} ${paragraphOf(text).styled.id}`;
    if (!found.has(key)) found.set(key, { kind, node: text.styled.id, other: by?.styled.id, line: node.text.trim() });
  }

  function crosses(first: Run, second: Run): boolean {
    const [a, b] = [paragraphOf(first.text), paragraphOf(second.text)];
    // A second copy of the same words makes a shadow or an outline.
    if (a === b ? Math.abs(first.text.y - second.text.y) < TOUCHING : wordsOf(a) === wordsOf(b)) return false;
    if (first.text === second.text || isWatermark(first) || isWatermark(second)) return false;
    // In one paragraph, tightly set lines may lace their tails together.
    const samples = a === b ? SAMPLES.slice(0, 1) : SAMPLES;
    const reaches = (from: Run, to: Run): boolean => {
      // There is room for a small word inside a large letter.
      const isLarge = to.box.height > LARGE * from.box.height;
      const boxes = glyphBoxes(to.node);
      const isOnIt = (point: Point): boolean => {
        const inside = within(point, to.setting.matrix);
        return boxes.some((box) => holds(box, inside)) && (!isLarge || isOnLetter(to.node, inside));
      };
      return hits(from, (point) => holds(to.box, point) && isOnIt(point), 1, samples);
    };
    return reaches(first, second) || reaches(second, first);
  }

  function addRun(node: TextNode, text: PlacedText, setting: Setting): void {
    const run = { node, text, setting, box: transformBox(setting.matrix, shapeBounds(node) as Box) };
    if (setting.clips.length > 0 && hits(run, (point) => !isShown(point, setting), HIDING_SAMPLES) && !isWatermark(run))
      report('clipped', run);
    const other = runs.find((earlier) => meets(earlier.box, run.box) && crosses(earlier, run));
    if (other) report('overprinted', other, text);
    runs.push(run);
  }

  function addCover(node: PathNode | ImageNode, owner: PlacedBox | PlacedText, setting: Setting): void {
    const own = boundsOf([node]);
    const box = own && transformBox(setting.matrix, own);
    if (!box || setting.opacity < OPAQUE) return;
    const covers = (point: Point): boolean =>
      holds(box, point) &&
      isShown(point, setting) &&
      isOpaqueAt(node, within(point, setting.matrix), setting.color, assets);
    for (const run of runs) {
      const isBar = Math.min(box.width, box.height) < THIN * run.node.size;
      if (meets(run.box, box) && !isBar && hits(run, covers, HIDING_SAMPLES) && !isWatermark(run))
        report('covered', run, owner);
    }
  }

  function addShape(placed: PlacedBox, setting: Setting): void {
    let window: Box | undefined = transformBox(setting.matrix, placed);
    for (const { outline, matrix } of setting.clips) {
      const bounds = pathBounds(outline.d);
      window = window && bounds && overlapOf(window, transformBox(matrix, bounds));
    }
    window &&= overlapOf(window, { x: 0, y: 0, width: trim.width, height: trim.height });
    const { x = 0, y = 0, width = 0, height = 0 } = window ?? {};
    const shows = (share: Point): boolean => {
      const point: Point = [x + share[0] * width, y + share[1] * height];
      return isShown(point, setting) && clearanceOf({ x: point[0], y: point[1], width: 0, height: 0 }, trim) > 0;
    };
    shapes.set(placed, shapes.get(placed) || (width > 0 && height > 0 && SHAPE_SAMPLES.some(shows)));
  }

  /** Pictures, and empty boxes in the flow, such as pips. */
  function isCounted(owner: PlacedBox | PlacedText): owner is PlacedBox {
    if (!isPlacedBox(owner) || owner.styled.isDecor || !(owner.width > TOUCHING && owner.height > TOUCHING))
      return false;
    return owner.styled.art !== undefined || (owner.content.length === 0 && !isPlacedByHand(owner));
  }

  function visit(node: DrawNode, setting: Setting, outerOwner?: PlacedBox | PlacedText): void {
    const own = outerOwner ? undefined : owners.get(node);
    const owner = outerOwner ?? own;
    const { matrix } = setting;
    if (own && isCounted(own) && !shapes.get(own)) addShape(own, setting);
    if (owner && isPlacedBox(owner) && (runs.length === 0 || setting.isVeiled)) return;
    if (node.kind === 'group') {
      if (node.filter?.shadow) return;
      const placed = node.transform ? compose(matrix, node.transform) : matrix;
      const inner: Setting = {
        matrix: placed,
        clips: node.clip ? [...setting.clips, { outline: node.clip, matrix: placed }] : setting.clips,
        opacity: setting.opacity * (node.opacity ?? 1),
        isVeiled: setting.isVeiled || Boolean(node.mask || node.filter) || (node.blend ?? 'normal') !== 'normal',
        color: setting.color,
      };
      for (const child of node.children) visit(child, inner, owner);
    } else if (node.kind === 'stamp') {
      const box = boundsOf([node]);
      const onFace = box && transformBox(matrix, box);
      if (!onFace || !runs.some((run) => meets(run.box, onFace))) return;
      const inner = {
        ...setting,
        matrix: compose(matrix, node.transform),
        color: resolveColor(node.color, setting.color),
      };
      for (const child of node.drawing.nodes) visit(child, inner, owner);
    } else if (!owner) return;
    else if (node.kind !== 'text') addCover(node, owner, setting);
    else if (!isPlacedBox(owner) && !node.isEcho && !owner.styled.isDecor && node.size > 0)
      addRun(node, owner, setting);
  }

  for (const node of nodes) visit(node, { matrix: IDENTITY, clips: [], opacity: 1, isVeiled: false, color: BLACK });
  for (const isPicture of [true, false]) {
    const lost = [...shapes].filter(([{ styled }, shows]) => !shows && (styled.art !== undefined) === isPicture);
    const node = lost[0]?.[0].styled.id;
    if (node !== undefined) found.set(`lost ${isPicture}`, { kind: 'lost', node, count: lost.length, isPicture });
  }
  return [...found.values()];
}
