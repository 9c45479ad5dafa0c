import type { Problems } from '../../diagnostics/problems.ts';
import type { Drawing, Matrix } from '../../drawing/drawing.ts';
import type { Component } from '../../game/game.ts';
import { formatSize, type Size, turned } from '../../units/length.ts';
import { PIECE_SIZES } from '../../units/sizes.ts';
import type { Service } from './options.ts';

const SOLD_SIZES = ['poker', 'bridge', 'mini', 'tarot', 'square', 'jumbo'];

function isSold({ width, height }: Size): boolean {
  return SOLD_SIZES.some((name) => PIECE_SIZES.get(name)?.width === width && PIECE_SIZES.get(name)?.height === height);
}

export function warnOfUnsoldSize({ key, size, span }: Component, service: Service, problems: Problems): void {
  if (isSold(size) || isSold(turned(size))) return;
  problems.warning('export-size', span, `${service.name} may not sell \`${key}\` at ${formatSize(size)}`, {
    notes: ['it is exported at that size, with the same bleed as a card'],
    hint: `compare it with their template, export just your cards with \`--only\`, or use one of the sizes ${SOLD_SIZES.join(', ')}`,
  });
}

/** Services take cards upright. The two sides of a wide card turn opposite ways, so that their tops share an edge. */
export function upright(drawing: Drawing, { size, box }: Component, side: string): Drawing {
  if (box || isSold(size) || !isSold(turned(size))) return drawing;
  const { key, width, height, bleed } = drawing;
  const transform: Matrix = side === 'back' ? [0, -1, 1, 0, 0, width] : [0, 1, -1, 0, height, 0];
  return {
    key: `${key} ${side} turned`,
    width: height,
    height: width,
    bleed,
    nodes: [{ kind: 'stamp', drawing, transform }],
  };
}
