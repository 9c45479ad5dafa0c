import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { SourceNode } from '../source/node.ts';
import { fitsEitherWay, formatLength, formatSize, type Micrometres, MM, type Size } from '../units/length.ts';
import { sum } from '../units/numbers.ts';
import { totalCopies } from './count.ts';
import { pieceCount } from './dice.ts';
import type { Component } from './game.ts';
import { lengthAt, withinLimits } from './measures.ts';
import { child, locatedAt, quoted, scalarAt, scalarsOf } from './nodes.ts';

const CLEARANCE = 2 * MM;
const CARD_THICKNESS = 320;
const USUAL_DEPTH = 20 * MM;
/** Shallower sides cannot be folded by hand. */
const LEAST_DEPTH = 6 * MM;

/** Gives a box its size and depth, from what it holds unless they are stated. */
export function sizeBox(
  box: Component,
  node: SourceNode,
  components: readonly Component[],
  problems: Problems,
): Component {
  const held = heldBy(node, components, problems);
  const style = scalarAt(node, 'style')?.text === 'lid' ? 'lid' : 'tuck';
  const packed = held.map(packedForm);
  const largest: Size = {
    width: Math.max(0, ...packed.map(({ size }) => size.width)),
    height: Math.max(0, ...packed.map(({ size }) => size.height)),
  };
  const inner = held.length > 0 ? largest : box.size;
  const size = child(node, 'size') ? box.size : { width: inner.width + CLEARANCE, height: inner.height + CLEARANCE };
  const thickness = lengthAt(node, 'thickness', problems) ?? CARD_THICKNESS;
  // In a tuck box all is one stack. In a tray, small things lie side by side.
  const stack = sum(
    packed.map(({ size: piece, count, layers, height }) => {
      const abreast = Math.max(1, Math.floor(size.width / piece.width) * Math.floor(size.height / piece.height));
      return Math.ceil(count / (style === 'lid' || height ? abreast : 1)) * (height ?? layers * thickness);
    }),
  );
  const givenDepth = lengthAt(node, 'depth', problems);
  const depth = Math.max(
    LEAST_DEPTH,
    givenDepth ?? (held.length > 0 ? Math.max(stack + CLEARANCE, style === 'lid' ? USUAL_DEPTH : 0) : USUAL_DEPTH),
  );

  if (!fitsEitherWay(largest, size) || depth < stack) {
    const needed = `${formatSize(largest)}, and ${formatLength(stack)} deep`;
    problems.error(
      'box-misfit',
      child(node, depth < stack ? 'depth' : 'size')?.span,
      `what \`${box.key}\` holds does not fit: it is ${needed}`,
      {
        hint: 'make the box larger, or leave out `size` and `depth` to have them worked out',
      },
    );
  }
  const isFoldable = withinLimits({ width: depth, height: size.height }, box.span, problems) !== undefined;
  return {
    ...box,
    size,
    box: { style, depth: isFoldable ? depth : USUAL_DEPTH, side: locatedAt(node, 'side') },
  };
}

/** Into how many columns and rows its folds divide a piece. One fold halves its longer side. */
export function boardLeavesOf({ folds, size }: Pick<Component, 'folds' | 'size'>): { columns: number; rows: number } {
  const isWide = size.width >= size.height;
  return {
    columns: folds === 'quad' || (folds === 'half' && isWide) ? 2 : 1,
    rows: folds === 'quad' || (folds === 'half' && !isWide) ? 2 : 1,
  };
}

/** A component as it is put away: a board folded, and a die as high as it is wide. */
function packedForm(component: Component): { size: Size; count: number; layers: number; height?: Micrometres } {
  const { size, die, rows: sides } = component;
  const count = sides.length > 0 ? pieceCount(component) : 0;
  if (die) {
    // The more sides a die has, the wider it is than one of them.
    const across = Math.round(Math.max(size.width, size.height) * (totalCopies(sides) > 6 ? 1.7 : 1)) + CLEARANCE;
    return { size: { width: across, height: across }, count, layers: 1, height: across };
  }
  const { columns, rows } = boardLeavesOf(component);
  return {
    size: { width: Math.ceil(size.width / columns), height: Math.ceil(size.height / rows) },
    count,
    layers: columns * rows,
  };
}

function heldBy(node: SourceNode, components: readonly Component[], problems: Problems): Component[] {
  const candidates = components.filter(({ kind }) => kind !== 'box');
  return scalarsOf(child(node, 'holds')).flatMap(
    ({ text, span }) =>
      candidates.find(({ key }) => key === text) ??
      problems.error('component-unknown', span, `there is no component ${quoted(text)} to put in the box`, {
        hint: didYouMean(
          text,
          candidates.map(({ key }) => key),
        ),
      }) ??
      [],
  );
}
