import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { joined } from '../diagnostics/wording.ts';
import { boxAround, compose, polygonPath, scaling, transformBox, translation } from '../drawing/geometry.ts';
import { transformPath } from '../drawing/path.ts';
import type { SourceNode } from '../source/node.ts';
import { formatSize, type Micrometres, MM, parseLength, type Size, toPoints } from '../units/length.ts';
import { PAPER_SIZES, PIECE_SIZES, POKER } from '../units/sizes.ts';
import { cellOfGrid, readGrid, sizeAroundGrid } from './board-grid.ts';
import type { Context } from './context.ts';
import { totalCopies } from './count.ts';
import { readDie } from './dice.ts';
import {
  BOX_KEYS,
  BOX_STYLES,
  COMPONENT_KINDS,
  type Collection,
  type Component,
  type ComponentKind,
  DIE_STYLES,
  FOLDS,
  SHAPES,
} from './game.ts';
import { lengthAt, sizeAt, withinLimits } from './measures.ts';
import { child, entriesOf, isFaulty, locatedAt, quoted, scalarAt } from './nodes.ts';
import type { Silhouette } from './outline.ts';
import { readPiles } from './piles.ts';
import { meantBy } from './schema/meant.ts';
import { solidOf } from './solids.ts';

const NAMED_SIZES = new Map([...PIECE_SIZES, ...PAPER_SIZES]);
const CORNER_RADIUS = 3 * MM;
export const STICKER = { size: 14 * MM, radius: 1.5 * MM };
const PAPER_DIE = 22 * MM;
/** An outline may be stretched by this share before it shows. */
const UNSEEN_STRETCH = 0.03;
export const OUTLINE_FILE = /\.svg$/i;

const STYLES = new Map<ComponentKind, readonly string[]>([
  ['box', BOX_STYLES],
  ['dice', DIE_STYLES],
]);
const SECRET_KINDS: readonly ComponentKind[] = ['cards', 'tiles', 'tokens'];
const FOLDED_KINDS: readonly ComponentKind[] = ['board', 'sheet', 'cards', 'tiles'];

const millimetres = (width: number, height: number): Size => ({ width: width * MM, height: height * MM });

/** A board has no usual size. A box's is settled later, by what it holds. */
const USUAL_SIZES = new Map<ComponentKind, Size>([
  ['cards', POKER],
  ['tiles', { width: POKER.width, height: POKER.width }],
  ['tokens', millimetres(20, 20)],
  ['standees', millimetres(25, 40)],
  ['sheet', millimetres(190, 260)],
  ['box', POKER],
  ['dice', { width: STICKER.size, height: STICKER.size }],
  ['supply', millimetres(20, 20)],
]);

export function kindOf(node: SourceNode): ComponentKind {
  return COMPONENT_KINDS.find((kind) => kind === scalarAt(node, 'kind')?.text) ?? 'cards';
}

/**
 * Adds a component's physical form to its rows. `drawn` is what its `shape` names, if that is a sound file. `isSound`
 * is false where its size is only a placeholder.
 */
export function readComponent(
  collection: Collection,
  node: SourceNode,
  drawn: Silhouette | undefined,
  { scope, problems }: Context,
): { component: Component; isSound: boolean } {
  const errorsBefore = problems.errorCount;
  const kind = kindOf(node);
  const die = kind === 'dice' ? readDie(collection, node, scope, problems) : undefined;
  const isNet = die?.style === 'net';
  reportStrayKeys(node, kind, isNet, problems);
  const typedShape = scalarAt(node, 'shape')?.text;
  const hasFault = (die === undefined && kind === 'dice') || (OUTLINE_FILE.test(typedShape ?? '') && !drawn);
  const silhouette = drawn ?? (die && typedShape === undefined ? sideOfDie(totalCopies(collection.rows)) : undefined);
  const gridNode = child(node, 'grid');
  const cell = cellOfGrid(gridNode, problems);
  const given = child(node, 'size')
    ? sizeAt(node, 'size', NAMED_SIZES, problems)
    : isNet
      ? { width: PAPER_DIE, height: PAPER_DIE }
      : (silhouette?.trueSize ?? usualSize(collection, node, cell, problems));
  let size = given && isRegularHexagon(node) ? hexagonAcross(given.height, node.span, problems) : given;
  if (given && silhouette) size = sizeOfSilhouette(silhouette, given, node, isNet, problems);
  else if (given && isNet && given.width !== given.height) size = reportUneven(node, problems);
  const sizeName = (scalarAt(node, 'size')?.text ?? (kind === 'cards' ? 'poker' : '')).trim().toLowerCase();
  const radius = isNet ? undefined : (lengthAt(node, 'corner_radius', problems) ?? (die && STICKER.radius));
  const named = SHAPES.find((known) => known === typedShape) ?? (radius ? 'rounded' : 'rectangle');
  const shape = silhouette ? 'custom' : named;
  const { width, height } = size ?? POKER;
  const component: Component = {
    ...collection,
    kind,
    size: size ?? POKER,
    sizeName: NAMED_SIZES.has(sizeName) && !silhouette ? sizeName : undefined,
    shape,
    cornerRadius: shape === 'rounded' ? Math.min(radius ?? CORNER_RADIUS, Math.floor(Math.min(width, height) / 2)) : 0,
    ...(silhouette && fitted(silhouette, size ?? POKER)),
    front: locatedAt(node, 'front'),
    back: locatedAt(node, 'back'),
    twoSided: scalarAt(node, 'two_sided')?.value === true,
    piles: readPiles(collection, kind, node, problems),
    note: locatedAt(node, 'note'),
    grid: gridNode && size && readGrid(gridNode, size, cell, problems),
    die,
    folds: FOLDS.find((folds) => folds === scalarAt(node, 'folds')?.text),
    isSecret: (scalarAt(node, 'secret')?.value ?? SECRET_KINDS.includes(kind)) === true,
    startsSheet: scalarAt(node, 'new_sheet')?.value === true,
  };
  const isMisshapen = hasFault || (kind === 'dice' && problems.errorCount > errorsBefore);
  const isSound = size !== undefined && !isMisshapen && !['kind', 'front'].some((key) => isFaulty(child(node, key)));
  return { component, isSound };
}

/** A cube's side needs no outline. */
function sideOfDie(sides: number): Silhouette | undefined {
  const polygon = sides === 6 ? undefined : solidOf(sides)?.polygon.map(([x, y]) => [x * 1000, y * 1000] as const);
  return polygon && { d: polygonPath(polygon), bounds: boxAround(polygon) };
}

/** One length is its longer side, and a usual size is what it fits within. Only a typed width and height stretch it. */
function sizeOfSilhouette(
  { bounds }: Silhouette,
  given: Size,
  node: SourceNode,
  isNet: boolean,
  problems: Problems,
): Size | undefined {
  const scale = Math.min(given.width / bounds.width, given.height / bounds.height);
  const kept = { width: Math.round(bounds.width * scale), height: Math.round(bounds.height * scale) };
  const typed = scalarAt(node, 'size');
  if (!typed || parseLength(typed.text) !== undefined) return withinLimits(kept, typed?.span ?? node.span, problems);
  if (isNet) return given.width === given.height ? kept : reportUneven(node, problems);
  const stretch = Math.max(given.width / kept.width, given.height / kept.height) - 1;
  if (stretch > UNSEEN_STRETCH) {
    problems.warning(
      'shape-stretched',
      typed.span,
      `this size stretches the outline by ${Math.round(stretch * 100)}%`,
      {
        hint: `to keep its proportions, give only its longer side, or ${formatSize(kept)}`,
      },
    );
  }
  return given;
}

function reportUneven(node: SourceNode, problems: Problems): undefined {
  return problems.error('size-invalid', child(node, 'size')?.span, 'a paper die with these sides would not close', {
    hint: 'give one length, such as `size: 20mm`',
  });
}

function fitted({ d, bounds, page }: Silhouette, size: Size): Pick<Component, 'outline' | 'outlinePage'> {
  const matrix = compose(
    scaling(toPoints(size.width) / bounds.width, toPoints(size.height) / bounds.height),
    translation(-bounds.x, -bounds.y),
  );
  return { outline: transformPath(matrix, d), outlinePage: page && transformBox(matrix, page) };
}

/** One length, or the usual square of a tile or token, must not squash a hexagon. */
function isRegularHexagon(node: SourceNode): boolean {
  if (scalarAt(node, 'shape')?.text !== 'hex') return false;
  const typed = scalarAt(node, 'size');
  return typed
    ? parseLength(typed.text) !== undefined
    : ['tiles', 'tokens', 'dice'].includes(kindOf(node)) && !child(node, 'grid');
}

function hexagonAcross(flats: Micrometres, span: Span, problems: Problems): Size | undefined {
  return withinLimits({ width: Math.round((2 * flats) / Math.sqrt(3)), height: flats }, span, problems);
}

function usualSize(
  { key, span }: Collection,
  node: SourceNode,
  cell: Size | undefined,
  problems: Problems,
): Size | undefined {
  const grid = child(node, 'grid');
  if (grid && child(grid, 'cell')) return cell && sizeAroundGrid(grid, cell, problems);
  return (
    USUAL_SIZES.get(kindOf(node)) ??
    problems.error('key-missing', span, `the board \`${key}\` needs \`size\``, {
      hint: 'add it, such as `size: 400x400mm`, or give a `grid` with the size of its `cell`',
    })
  );
}

function reportStrayKeys(node: SourceNode, kind: ComponentKind, isNet: boolean, problems: Problems): void {
  if (isFaulty(child(node, 'kind'))) return;
  for (const { key, keySpan, value } of entriesOf(node)) {
    const text = scalarAt(node, key)?.text;
    const misplaced = (message: string, hint: string): undefined =>
      problems.error('key-misplaced', keySpan, message, { hint });
    if (kind !== 'box' && BOX_KEYS.includes(key))
      misplaced(`\`${key}\` is only for a box`, 'add `kind: box`, or remove it');
    if (key === 'two_sided' && scalarAt(node, key)?.value === true && !child(node, 'back')) {
      problems.error('key-missing', keySpan, 'a two-sided piece needs `back`', {
        hint: 'give it one, or remove `two_sided`',
      });
    }
    if (text === undefined) continue;
    if (key === 'style' && !STYLES.get(kind)?.includes(text)) {
      const [owner] = [...STYLES].find(([, styles]) => styles.includes(text)) ?? [];
      misplaced(
        `\`style: ${text}\` is only for ${owner === 'box' ? 'a box' : 'dice'}`,
        `add \`kind: ${owner}\`, or remove it`,
      );
    }
    if (key === 'folds' && !FOLDED_KINDS.includes(kind))
      misplaced(`\`folds\` is not for \`kind: ${kind}\``, 'make it `kind: board`, or remove it');
    if (key === 'back' && kind === 'dice') misplaced('the sides of a die have no backs', 'remove `back`');
    if (key !== 'shape') continue;
    if (isNet)
      misplaced(
        'the sides of a paper die take their shape from their number',
        'remove `shape`, or use `style: stickers`',
      );
    else if (OUTLINE_FILE.test(text)) {
      if (kind === 'box') misplaced('a box cannot be cut along an outline', 'remove `shape`');
    } else if (!SHAPES.some((shape) => shape === text)) {
      const meant = meantBy(text, SHAPES);
      problems.error('value-invalid', value.span, `\`shape\` cannot be ${quoted(text)}`, {
        hint: meant
          ? `did you mean \`${meant}\`?`
          : `use ${joined([...SHAPES.map(quoted), 'the path of an SVG file'], 'or')}`,
      });
    }
  }
}
