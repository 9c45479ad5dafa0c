import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { SourceNode } from '../source/node.ts';
import { formatLength, formatSize, MM, type Size } from '../units/length.ts';
import { totalCopies } from './count.ts';
import type { Component } from './game.ts';
import { lengthAt, withinLimits } from './measures.ts';
import { child, locatedAt, quoted, scalarsOf } from './nodes.ts';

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
  const pieces = held.reduce((sum, { rows }) => sum + totalCopies(rows), 0);
  const stack = pieces * (lengthAt(node, 'thickness', problems) ?? CARD_THICKNESS);
  const largest: Size = {
    width: Math.max(0, ...held.map(({ size }) => size.width)),
    height: Math.max(0, ...held.map(({ size }) => size.height)),
  };
  const inner = held.length > 0 ? largest : box.size;
  const size = child(node, 'size') ? box.size : { width: inner.width + CLEARANCE, height: inner.height + CLEARANCE };
  const givenDepth = lengthAt(node, 'depth', problems);
  const depth = Math.max(LEAST_DEPTH, givenDepth ?? (held.length > 0 ? stack + CLEARANCE : USUAL_DEPTH));

  if (!fits(largest, size) || depth < stack) {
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
    box: { style: 'tuck', depth: isFoldable ? depth : USUAL_DEPTH, side: locatedAt(node, 'side') },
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

function fits(piece: Size, box: Size): boolean {
  const within = (width: number, height: number): boolean => width <= box.width && height <= box.height;
  return within(piece.width, piece.height) || within(piece.height, piece.width);
}
