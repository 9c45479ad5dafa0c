// Finds what a painted face would not show: text under something or across other text, and things clipped away.
// It reads the drawing itself, so paint order, clips and transforms count just as they will on paper.

import type { Assets } from '../../assets/assets.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { boundsOf, shapeBounds } from '../../drawing/bounds.ts';
import { alphaOf, BLACK, contrastOf, luminanceOf, resolveColor, WHITE } from '../../drawing/color.ts';
import type {
  Box,
  Color,
  DrawNode,
  ImageNode,
  Mask,
  Matrix,
  Outline,
  Paint,
  PathNode,
  TextNode,
} from '../../drawing/drawing.ts';
import {
  centreOf,
  compose,
  IDENTITY,
  overlapOf,
  type Point,
  scaleOf,
  transformBox,
  transformPoint,
} from '../../drawing/geometry.ts';
import { distanceTo, pathBounds, pathHolds } from '../../drawing/path.ts';
import { normalPath } from '../../drawing/svg/path-data.ts';
import { traitsOf } from '../../drawing/traits.ts';
import { colorIn } from '../css/box-style.ts';
import type { Finding, Hidden } from '../findings.ts';
import { isPlacedBox, type PlacedBox, type PlacedFragment } from '../layout/place.ts';
import type { Canvas } from '../paint/canvas.ts';
import { clearanceOf } from '../trim.ts';
import { isPlacedByHand } from './ink.ts';
import { alphaAt, isClearAt, within, withinTile } from './see-through.ts';

/** Where a node lies, and what it inherits. */
interface Setting {
  readonly matrix: Matrix;
  readonly clips: readonly { readonly outline: Outline; readonly matrix: Matrix }[];
  readonly masks: readonly { readonly mask: Mask; readonly matrix: Matrix }[];
  readonly opacity: number;
  /** A mask, a blend or a filter may let what is below show through. */
  readonly isVeiled: boolean;
  readonly color: Color;
  /** What scattered letters spell, as on a curve. */
  readonly words?: string;
}

interface Run {
  readonly node: TextNode;
  /** A box is an inline `<svg>`. */
  readonly text: PlacedFragment | PlacedBox;
  /** On the face. */
  readonly size: number;
  readonly setting: Setting;
  /** On the face. */
  readonly box: Box;
}

const ON_FACE: Setting = {
  matrix: IDENTITY,
  clips: [],
  masks: [],
  opacity: 1,
  isVeiled: false,
  color: BLACK,
  words: undefined,
};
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
/** In points. Larger letters may be art, or a watermark. */
const DISPLAY_SIZE = 24;
/** Stars, hearts, emoji and the like, and the characters that icon fonts use. */
const SIGN = /^[\p{So}\p{Sm}\p{Co}]\p{M}*$/u;
/** CSS filters that change only colours. */
const RECOLOURING = /^(?!.*(?:Blur|FuncA))/;

function meets(first: Box, second: Box): boolean {
  const across = Math.min(first.x + first.width, second.x + second.width) - Math.max(first.x, second.x);
  return (
    across > TOUCHING &&
    Math.min(first.y + first.height, second.y + second.height) - Math.max(first.y, second.y) > TOUCHING
  );
}

function holds({ x, y, width, height }: Box, point: Point): boolean {
  return point[0] > x && point[0] < x + width && point[1] > y && point[1] < y + height;
}

function isShown(point: Point, { clips }: Setting): boolean {
  return clips.every(({ outline, matrix }) => pathHolds(outline, within(point, matrix)));
}

function isMaskedOut(point: Point, { masks }: Setting): boolean {
  return masks.some(({ mask, matrix }) => isClearAt(mask.nodes, within(point, matrix)));
}

function paragraphOf(text: PlacedFragment | PlacedBox): PlacedBox {
  let box = isPlacedBox(text) ? text : text.parent;
  while (!box.box && box.parent) box = box.parent;
  return box;
}

const paragraphWords = new WeakMap<PlacedBox, string>();

function wordsOf({ text, node, setting }: Run): string {
  if (isPlacedBox(text)) return setting.words ?? node.text;
  const paragraph = paragraphOf(text);
  let words = paragraphWords.get(paragraph);
  if (words === undefined) {
    words = paragraph.box?.inlines.map((inline) => (inline.kind === 'text' ? inline.text : '')).join('') ?? '';
    paragraphWords.set(paragraph, words);
  }
  return words;
}

function hasLetters(owner: PlacedBox | PlacedFragment): boolean {
  const { art } = owner.styled;
  return art?.kind === 'svg' && traitsOf(art.drawing).hasText;
}

function hasGround({ style }: PlacedBox): boolean {
  return alphaOf(style.backgroundColor) >= OPAQUE || style.backgroundImage.some(Boolean);
}

/** Whether something other than a box around the text, such as a picture, lies behind it. */
function isOnAnother({ parent }: PlacedFragment, point: Point): boolean {
  const isBehind = (node: PlacedBox | PlacedFragment): boolean =>
    isPlacedBox(node) &&
    ((holds(node, point) && (node.styled.art !== undefined || hasGround(node))) || node.content.some(isBehind));
  for (let box = parent; box.parent && !hasGround(box); box = box.parent)
    if (box.parent.content.some((node) => node !== box && isBehind(node))) return true;
  return false;
}

/** It has no colour of its own, and gets none from an outline, a shadow or a background. */
function isColourless({ style, parent }: PlacedFragment): boolean {
  if (alphaOf(colorIn(style, style.WebkitTextFillColor)) > 0 || style.textShadow) return false;
  if (style.WebkitTextStrokeWidth > 0 && alphaOf(colorIn(style, style.WebkitTextStrokeColor)) > 0) return false;
  for (let box: PlacedBox | undefined = parent; box; box = box.parent) {
    const { backgroundClip, backgroundImage, backgroundColor } = box.style;
    if (backgroundClip.includes('text') && (backgroundImage.some(Boolean) || alphaOf(backgroundColor) > 0))
      return false;
  }
  return true;
}

/** Neighbours on one line, whose letters may tuck under each other. */
function areSideBySide({ text: first }: Run, { text: second }: Run): boolean {
  if (isPlacedBox(first) || isPlacedBox(second)) return false;
  const [a, b] = [first.x + first.fragment.x, second.x + second.fragment.x];
  const shared = Math.min(a + first.fragment.width, b + second.fragment.width) - Math.max(a, b);
  return Math.abs(first.y - second.y) < TOUCHING && shared < Math.max(first.style.fontSize, second.style.fontSize) / 2;
}

/** The same words in nearly the same place make a shadow or an outline. */
function isCopy(first: Run, second: Run): boolean {
  const distance = Math.hypot(first.box.x - second.box.x, first.box.y - second.box.y);
  const [a, b] = [first.node.text.trim(), second.node.text.trim()];
  return (a.startsWith(b) || b.startsWith(a)) && distance < first.size / 5;
}

/** A sign such as ♥ serves as an icon, with a figure on it. */
function isBadgeFor(under: Run, over: Run): boolean {
  const isApart = under.node.fill !== over.node.fill;
  return SIGN.test(under.node.text.trim()) && isApart && under.size > over.size && holds(under.box, centreOf(over.box));
}

function isWatermark({ node, text, size, box, setting }: Run): boolean {
  if (isPlacedBox(text))
    return size > DISPLAY_SIZE || setting.opacity * (typeof node.fill === 'string' ? alphaOf(node.fill) : 1) < FAINT;
  const { style } = text;
  const color = colorIn(
    style,
    style.WebkitTextStrokeWidth > 0 ? style.WebkitTextStrokeColor : style.WebkitTextFillColor,
  );
  let ground: PlacedBox | undefined = text.parent;
  while (ground && !hasGround(ground)) ground = ground.parent;
  if (ground?.style.backgroundClip.includes('text')) return setting.opacity < FAINT;
  if (alphaOf(color) * setting.opacity < FAINT) return true;
  // Light text is more often on a picture or a band than a watermark, unless it is very large.
  const isPlain = !ground?.style.backgroundImage.some(Boolean) && style.fontSize > DISPLAY_SIZE;
  const behind = ground ? colorIn(ground.style, ground.style.backgroundColor) : WHITE;
  if (!isPlain || contrastOf(color, behind) >= FAINT_CONTRAST) return false;
  return luminanceOf(color) < luminanceOf(behind) || !isOnAnother(text, centreOf(box));
}

/** Whether a node hides what lies under a point. `color` is what `currentColor` means. */
function isOpaqueAt(node: DrawNode, point: Point, color: Color, assets: Assets): boolean {
  const isSolid = (paint: Paint | undefined): boolean => {
    if (typeof paint !== 'object') return paint !== undefined && alphaOf(resolveColor(paint, color)) >= OPAQUE;
    if (paint.kind !== 'pattern') return alphaAt(paint, point) >= OPAQUE;
    return paint.tile.nodes.some((part) => isOpaqueAt(part, withinTile(point, paint), color, assets));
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
  const drawn = new Set<PlacedBox | PlacedFragment>();
  const inks = new Map<TextNode, readonly Box[]>();
  let overlaps = 0;
  let crowded: Finding | undefined;

  function inkOf(node: TextNode): readonly Box[] {
    const boxes = inks.get(node) ?? glyphBoxes(node);
    inks.set(node, boxes);
    return boxes;
  }

  /** Every text is tried against all that lies over it, so that work has a limit. */
  function countOverlap({ node, text, box }: Run, above: Box): void {
    overlaps += Math.ceil((node.glyphs.ids.length * (overlapOf(box, above)?.width ?? 0)) / box.width);
    if (overlaps > LIMITS.overlaps.most) crowded ??= { kind: 'crowded', node: text.styled.id };
  }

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
    return inkOf(node).some(({ x, y, width, height }) => {
      let count = 0;
      for (const share of samples)
        if (test(transformPoint(setting.matrix, [x + share[0] * width, y + share[1] * height]))) count++;
      return count >= needed;
    });
  }

  function report(kind: Hidden['kind'], run: Pick<Run, 'text' | 'node'> & Partial<Run>, by?: Run['text']): void {
    const { text, node, setting } = run;
    const line = (setting?.words ?? node.text).trim();
    const key = `${kind} ${paragraphOf(text).styled.id}`;
    if (!found.has(key)) found.set(key, { kind, node: text.styled.id, other: by?.styled.id, line });
  }

  function crosses(first: Run, second: Run): boolean {
    const a = paragraphOf(first.text);
    const b = paragraphOf(second.text);
    countOverlap(first, second.box);
    if (first.text === second.text || isCopy(first, second)) return false;
    if (a === b ? areSideBySide(first, second) : wordsOf(first) === wordsOf(second)) return false;
    if (isBadgeFor(first, second) || isWatermark(first) || isWatermark(second)) return false;
    // In one paragraph, tightly set lines may lace their tails together.
    const samples = a === b ? SAMPLES.slice(0, 1) : SAMPLES;
    const reaches = (from: Run, to: Run): boolean => {
      // There is room for a small word inside a large letter.
      const isLarge = to.box.height > LARGE * from.box.height;
      const boxes = inkOf(to.node);
      const isOnIt = (point: Point): boolean => {
        const inside = within(point, to.setting.matrix);
        return boxes.some((box) => holds(box, inside)) && (!isLarge || isOnLetter(to.node, inside));
      };
      return hits(from, (point) => holds(to.box, point) && isOnIt(point), 1, samples);
    };
    return reaches(first, second) || reaches(second, first);
  }

  function addRun(node: TextNode, text: Run['text'], setting: Setting): void {
    const { matrix, clips, masks } = setting;
    const size = node.size * scaleOf(matrix);
    const run = { node, text, size, setting, box: transformBox(matrix, shapeBounds(node) as Box) };
    // An SVG's text may be cropped on purpose.
    if (!isPlacedBox(text)) {
      if (isColourless(text) && node.text.trim() !== '') report('colourless', run);
      if (clips.length > 0 && hits(run, (point) => !isShown(point, setting), HIDING_SAMPLES) && !isWatermark(run))
        report('clipped', run);
      // A mask may fade a letter's edge, or wear holes in it.
      if (masks.length > 0 && hits(run, (point) => isMaskedOut(point, setting), SAMPLES.length) && !isWatermark(run))
        report('masked', run);
    }
    const other = runs.find((earlier) => meets(earlier.box, run.box) && crosses(earlier, run));
    if (other) report('overprinted', other, text);
    runs.push(run);
  }

  function addCover(node: PathNode | ImageNode, owner: PlacedBox | PlacedFragment, setting: Setting): void {
    const own = boundsOf([node]);
    const box = own && transformBox(setting.matrix, own);
    if (!box || setting.opacity < OPAQUE || (setting.isVeiled && isPlacedBox(owner))) return;
    const line = node.kind === 'path' && !node.d.includes('Z') && !node.fill ? node.stroke : undefined;
    const thickness = (line?.width ?? Math.min(own.width, own.height)) * scaleOf(setting.matrix);
    const covers = (point: Point): boolean =>
      holds(box, point) &&
      isShown(point, setting) &&
      isOpaqueAt(node, within(point, setting.matrix), setting.color, assets);
    for (const run of runs) {
      const isBar = thickness < THIN * run.size;
      if (run.text === owner || isBar || !meets(run.box, box)) continue;
      countOverlap(run, box);
      if (hits(run, covers, HIDING_SAMPLES) && !isWatermark(run)) report('covered', run, owner);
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
  function isCounted(owner: PlacedBox | PlacedFragment): owner is PlacedBox {
    if (!isPlacedBox(owner) || owner.styled.isDecor || !(owner.width > TOUCHING && owner.height > TOUCHING))
      return false;
    return owner.styled.art !== undefined || (owner.content.length === 0 && !isPlacedByHand(owner));
  }

  function visit(node: DrawNode, setting: Setting, outerOwner?: PlacedBox | PlacedFragment): void {
    if (crowded) return;
    const own = outerOwner ? undefined : owners.get(node);
    const owner = outerOwner ?? own;
    const { matrix } = setting;
    if (own && isCounted(own) && !shapes.get(own)) addShape(own, setting);
    if (own) drawn.add(own);
    const isLettered = owner !== undefined && hasLetters(owner);
    if (owner && isPlacedBox(owner) && !isLettered && (runs.length === 0 || setting.isVeiled)) return;
    if (node.kind === 'group') {
      if (node.filter?.shadow) return;
      const placed = node.transform ? compose(matrix, node.transform) : matrix;
      const veils = node.filter && (owner || !RECOLOURING.test(node.filter.markup));
      const inner: Setting = {
        matrix: placed,
        clips: node.clip ? [...setting.clips, { outline: node.clip, matrix: placed }] : setting.clips,
        masks: node.mask ? [...setting.masks, { mask: node.mask, matrix: placed }] : setting.masks,
        opacity: setting.opacity * (node.opacity ?? 1),
        isVeiled: setting.isVeiled || Boolean(node.mask || veils) || (node.blend ?? 'normal') !== 'normal',
        color: setting.color,
        words: node.actualText ?? setting.words,
      };
      for (const child of node.children) visit(child, inner, owner);
    } else if (node.kind === 'stamp') {
      const box = boundsOf([node]);
      const onFace = box && transformBox(matrix, box);
      if (!onFace || !(isLettered || runs.some((run) => meets(run.box, onFace)))) return;
      const inner = {
        ...setting,
        matrix: compose(matrix, node.transform),
        color: resolveColor(node.color, setting.color),
      };
      for (const child of node.drawing.nodes) visit(child, inner, owner);
    } else if (!owner) return;
    else if (node.kind !== 'text') addCover(node, owner, setting);
    else if ((!isPlacedBox(owner) || isLettered) && !node.isEcho && !owner.styled.isDecor && node.size > 0)
      addRun(node, owner, setting);
  }

  for (const node of nodes) visit(node, ON_FACE);
  if (crowded) return [crowded];
  // A clip with no area leaves nothing in the drawing to find.
  for (const [node, owner] of owners) {
    if (drawn.has(owner) || owner.styled.isDecor) continue;
    if (isPlacedBox(owner)) {
      if (owner.styled.art && isCounted(owner) && boundsOf([node])) shapes.set(owner, false);
    } else if (node.kind === 'text' && node.text.trim() !== '') report('clipped', { node, text: owner });
  }
  for (const isPicture of [true, false]) {
    const lost = [...shapes].filter(([{ styled }, shows]) => !shows && (styled.art !== undefined) === isPicture);
    const node = lost[0]?.[0].styled.id;
    if (node !== undefined) found.set(`lost ${isPicture}`, { kind: 'lost', node, count: lost.length, isPicture });
  }
  return [...found.values()];
}
