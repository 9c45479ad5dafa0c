// What is done to an element once it is drawn: its filter, clip, mask, opacity and blend.
import { boundsOf } from '../bounds.ts';
import { alphaOf, BLACK, WHITE } from '../color.ts';
import type { DrawNode, Mask, Matrix, Outline, PathNode } from '../drawing.ts';
import { compose, grown, overlapOf, rectanglePath } from '../geometry.ts';
import { isConvex, pathBounds, transformPath } from '../path.ts';
import { boxUnits, effectRegion, parseTransform } from './coordinates.ts';
import { withFilter } from './filter.ts';
import { clipped, drawAll, faded, isolated, transformed } from './groups.ts';
import type { Bounds, Scope } from './scope.ts';
import { CHARACTERS_PER_SHAPE } from './shapes.ts';
import type { SvgElement } from './tree.ts';

/** Clips that all apply, or else a mask. Printers and viewers cope far better with clips. */
type Stencil = readonly Outline[] | Mask;

const BLEND_MODES = new Set(
  `multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue
  saturation color luminosity`.split(/\s+/),
);
const STENCILS = ['clip-path', 'mask'];
const MOST_JOINED_SHAPES = 50;
/** The clips that do not depend on what they clip. */
const fixedClips = new WeakMap<SvgElement, readonly Outline[]>();

/** `cost` is how many shapes the nodes count for. */
export function withEffects(scope: Scope, bare: DrawNode[], bounds: Bounds, cost: number): DrawNode[] {
  if (scope.around.isClip) return withClipPath(scope, bare, bounds);
  const isApart =
    scope.own('isolation') === 'isolate' || STENCILS.some((name) => (scope.own(name) ?? 'none') !== 'none');
  const filtered = withFilter(scope, isApart ? isolated(bare) : bare, bounds, cost);
  const masked = withMask(scope, withClipPath(scope, filtered, bounds), bounds);
  const children = faded(masked, scope.share('opacity') ?? 1);
  const mode = scope.own('mix-blend-mode') ?? 'normal';
  if (mode !== 'normal' && !BLEND_MODES.has(mode)) scope.bad('mix-blend-mode', mode);
  const blend = BLEND_MODES.has(mode) ? mode : undefined;
  const wish = scope.own('data-ink');
  const ink = wish === 'keep' || wish === 'drop' ? wish : undefined;
  return blend || ink ? [{ kind: 'group', blend, ink, children }] : children;
}

export function withClipPath(scope: Scope, nodes: DrawNode[], bounds: Bounds): DrawNode[] {
  const element = scope.effect('clip-path', 'clipPath');
  if (!element) return nodes;
  const known = fixedClips.get(element);
  if (known) return through(scope, nodes, known);
  const clip = scope.definition(element).changed({ isClip: true });
  const inShares = clip.own('clipPathUnits') === 'objectBoundingBox';
  const shapes = transformed(contentOf(clip, inShares, bounds), parseTransform(clip, 'transform'));
  const stencil = stencilOf({ nodes: scope.reader.within(element, () => withClipPath(clip, shapes, bounds)) });
  if (!('nodes' in stencil) && !inShares && !clip.own('clip-path')) fixedClips.set(element, stencil);
  return through(scope, nodes, stencil);
}

function withMask(scope: Scope, nodes: DrawNode[], bounds: Bounds): DrawNode[] {
  const element = scope.effect('mask', 'mask');
  if (!element) return nodes;
  const mask = scope.definition(element);
  const region = effectRegion(mask, 'maskUnits', bounds);
  if (!region || region.width <= 0 || region.height <= 0) return [];
  const content = contentOf(mask, mask.own('maskContentUnits') === 'objectBoundingBox', bounds);
  const masked = scope.reader.within(element, () => withMask(mask, content, bounds));
  const stencil = stencilOf({ nodes: masked, alpha: mask.own('mask-type') === 'alpha' || undefined });
  return clipped(through(scope, nodes, stencil), { d: rectanglePath(region) });
}

function contentOf(effect: Scope, inShares: boolean, bounds: Bounds): DrawNode[] {
  const nodes = drawAll(effect.children);
  const box = inShares ? bounds() : undefined;
  return transformed(nodes, box && boxUnits(box));
}

function through(scope: Scope, nodes: DrawNode[], stencil: Stencil): DrawNode[] {
  if ('nodes' in stencil) return [{ kind: 'group', mask: stencil, children: nodes }];
  for (const clip of stencil) scope.reader.spend(scope.element, clip.d.length / CHARACTERS_PER_SHAPE / 4);
  return stencil.reduce(clipped, nodes);
}

interface Solid {
  readonly path: PathNode;
  readonly clips: readonly Outline[];
}

/** A mask of solid shapes, less any solid holes cut in them afterwards, is a clip. */
function stencilOf(mask: Mask): Stencil {
  const solids = solidsOf(mask.nodes, undefined, []);
  if (!solids || solids.length > MOST_JOINED_SHAPES) return mask;
  const shows = ({ path: { fill } }: Solid): boolean =>
    fill === WHITE || (mask.alpha === true && typeof fill === 'string' && alphaOf(fill) === 1);
  const firstShown = solids.findIndex(shows);
  const shown = solids.filter(shows);
  const holes = solids.slice(firstShown + shown.length);
  const isHole = ({ path, clips }: Solid): boolean => !mask.alpha && path.fill === BLACK && clips.length === 0;
  if (solids.length === 0) return [{ d: '' }];
  if (firstShown < 0 || !solids.slice(0, firstShown).every(isHole)) return mask;
  if (!holes.every((hole) => isHole(hole) && (hole.path.evenOdd || isConvex(hole.path.d)))) return mask;
  const [joined, box] = [joinedSolids(shown), boundsOf(solids.map((solid) => solid.path))];
  if (!joined || !box) return mask;
  return [...joined, ...holes.map(({ path }) => ({ d: rectanglePath(grown(box, 1)) + path.d, evenOdd: true }))];
}

/** Shapes that overlap cannot share a path: their windings could cancel. */
function joinedSolids(solids: readonly Solid[]): Outline[] | undefined {
  const [first] = solids;
  if (!first) return undefined;
  const boxes = solids.flatMap(({ path }) => pathBounds(path.d) ?? []);
  const overlap = boxes.some((box, index) => boxes.slice(0, index).some((other) => overlapOf(box, other)));
  const alike = solids.every(({ path, clips }) => path.evenOdd === first.path.evenOdd && clips.length === 0);
  if (solids.length > 1 && (overlap || !alike)) return undefined;
  return [{ d: solids.map(({ path }) => path.d).join(''), evenOdd: first.path.evenOdd }, ...first.clips];
}

/** The nodes as filled paths in one set of coordinates. Absent where they are anything more. */
function solidsOf(
  nodes: readonly DrawNode[],
  matrix: Matrix | undefined,
  clips: readonly Outline[],
): Solid[] | undefined {
  const solids: Solid[] = [];
  for (const node of nodes) {
    if (node.kind === 'path' && !node.stroke) {
      if (node.fill) solids.push({ path: matrix ? { ...node, d: transformPath(matrix, node.d) } : node, clips });
      continue;
    }
    if (node.kind !== 'group' || node.mask || node.filter || node.opacity !== undefined) return undefined;
    const inner = matrix && node.transform ? compose(matrix, node.transform) : (node.transform ?? matrix);
    const clip = node.clip && inner ? { ...node.clip, d: transformPath(inner, node.clip.d) } : node.clip;
    const found = solidsOf(node.children, inner, clip ? [...clips, clip] : clips);
    if (!found || found.length > MOST_JOINED_SHAPES) return undefined;
    solids.push(...found);
  }
  return solids;
}
