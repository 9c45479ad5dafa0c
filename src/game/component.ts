import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SourceNode } from '../source/node.ts';
import { formatSize, type Micrometres, MM, parseLength, type Size } from '../units/length.ts';
import { PAPER_SIZES, PIECE_SIZES, POKER } from '../units/sizes.ts';
import { COMPONENT_KINDS, type Collection, type Component, type ComponentKind, type Grid, SHAPES } from './game.ts';
import { lengthAt, sizeAt, withinLimits } from './measures.ts';
import { child, entriesOf, isFaulty, locatedAt, numberAt, scalarAt } from './nodes.ts';
import { readPiles } from './piles.ts';

const NAMED_SIZES = new Map([...PIECE_SIZES, ...PAPER_SIZES]);
const CORNER_RADIUS = 3 * MM;
export const BOX_KEYS = ['holds', 'thickness', 'depth', 'side'];

const millimetres = (width: number, height: number): Size => ({ width: width * MM, height: height * MM });

/** A board has no usual size. A box's is settled later, by what it holds. */
const USUAL_SIZES = new Map<ComponentKind, Size>([
  ['cards', POKER],
  ['tiles', { width: POKER.width, height: POKER.width }],
  ['tokens', millimetres(20, 20)],
  ['standees', millimetres(25, 40)],
  ['sheet', millimetres(190, 260)],
  ['box', POKER],
  ['supply', millimetres(20, 20)],
]);

export function kindOf(node: SourceNode): ComponentKind {
  return COMPONENT_KINDS.find((kind) => kind === scalarAt(node, 'kind')?.text) ?? 'cards';
}

/** Adds a component's physical form to its rows. `isSound` is false where its size is only a placeholder. */
export function readComponent(
  collection: Collection,
  node: SourceNode,
  problems: Problems,
): { component: Component; isSound: boolean } {
  const kind = kindOf(node);
  const gridNode = child(node, 'grid');
  const cell = sizeAt(gridNode, 'cell', PIECE_SIZES, problems);
  const given = child(node, 'size')
    ? sizeAt(node, 'size', NAMED_SIZES, problems)
    : usualSize(collection, node, cell, problems);
  const size = given && isRegularHexagon(node) ? hexagonAcross(given.height, node.span, problems) : given;
  const sizeName = (scalarAt(node, 'size')?.text ?? (kind === 'cards' ? 'poker' : '')).trim().toLowerCase();
  const radius = lengthAt(node, 'corner_radius', problems);
  const shape = SHAPES.find((known) => known === scalarAt(node, 'shape')?.text) ?? (radius ? 'rounded' : 'rectangle');
  const { width, height } = size ?? POKER;
  reportStrayKeys(node, kind, problems);
  const component: Component = {
    ...collection,
    kind,
    size: size ?? POKER,
    sizeName: NAMED_SIZES.has(sizeName) ? sizeName : undefined,
    shape,
    cornerRadius: shape === 'rounded' ? Math.min(radius ?? CORNER_RADIUS, Math.floor(Math.min(width, height) / 2)) : 0,
    front: locatedAt(node, 'front'),
    back: locatedAt(node, 'back'),
    twoSided: scalarAt(node, 'two_sided')?.value === true,
    piles: readPiles(collection, kind, node, problems),
    note: locatedAt(node, 'note'),
    grid: gridNode && size && readGrid(gridNode, size, cell, problems),
  };
  return { component, isSound: size !== undefined && !['kind', 'front'].some((key) => isFaulty(child(node, key))) };
}

/** One length, or the usual square of a tile or token, must not squash a hexagon. */
function isRegularHexagon(node: SourceNode): boolean {
  if (scalarAt(node, 'shape')?.text !== 'hex') return false;
  const typed = scalarAt(node, 'size');
  return typed
    ? parseLength(typed.text) !== undefined
    : ['tiles', 'tokens'].includes(kindOf(node)) && !child(node, 'grid');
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
  if (!child(grid, 'cell')) {
    return (
      USUAL_SIZES.get(kindOf(node)) ??
      problems.error('key-missing', span, `the board \`${key}\` needs \`size\``, {
        hint: 'add it, such as `size: 400x400mm`, or give a `grid` with the size of its `cell`',
      })
    );
  }
  const [columns, rows] = [numberAt(grid, 'columns'), numberAt(grid, 'rows')];
  if (!cell || !columns || !rows) return undefined;
  // A faulty margin is reported once, however often it is read.
  const [left, top] = [lengthAt(grid, 'left', problems) ?? 0, lengthAt(grid, 'top', problems) ?? 0];
  return withinLimits({ width: columns * cell.width + 2 * left, height: rows * cell.height + 2 * top }, span, problems);
}

function readGrid(node: SourceNode, board: Size, givenCell: Size | undefined, problems: Problems): Grid | undefined {
  const [columns, rows] = [numberAt(node, 'columns'), numberAt(node, 'rows')];
  const [givenLeft, givenTop] = [lengthAt(node, 'left', problems), lengthAt(node, 'top', problems)];
  if (!columns || !rows) return undefined;
  const cell = givenCell ?? {
    width: Math.floor((board.width - 2 * (givenLeft ?? 0)) / columns),
    height: Math.floor((board.height - 2 * (givenTop ?? 0)) / rows),
  };
  const [width, height] = [columns * cell.width, rows * cell.height];
  const left = givenLeft ?? Math.max(0, Math.floor((board.width - width) / 2));
  const top = givenTop ?? Math.max(0, Math.floor((board.height - height) / 2));
  if (width <= 0 || height <= 0 || left + width > board.width || top + height > board.height) {
    const needed = formatSize({ width: left + Math.max(width, left), height: top + Math.max(height, top) });
    problems.error('grid-misfit', node.span, `the grid needs ${needed}, but the piece is ${formatSize(board)}`, {
      hint: 'make the cells or margins smaller, or the piece larger',
    });
  }
  return { columns, rows, cell, left, top };
}

function reportStrayKeys(node: SourceNode, kind: ComponentKind, problems: Problems): void {
  if (isFaulty(child(node, 'kind'))) return;
  for (const { key, keySpan } of entriesOf(node)) {
    if (kind !== 'box' && BOX_KEYS.includes(key)) {
      problems.error('key-misplaced', keySpan, `\`${key}\` is only for a box`, {
        hint: 'add `kind: box`, or remove it',
      });
    }
    if (key === 'two_sided' && scalarAt(node, key)?.value === true && !child(node, 'back')) {
      problems.error('key-missing', keySpan, 'a two-sided piece needs `back`', {
        hint: 'give it one, or remove `two_sided`',
      });
    }
  }
}
