import type { Box, Matrix } from '../../../drawing/drawing.ts';
import { centreOf, compose, rotation, scaling, translation } from '../../../drawing/geometry.ts';
import type { Source } from './box.ts';
import { resolved, sizeOf } from './lengths.ts';
import { decline } from './unsupported.ts';

const STEP = /^(rotate|translate[XY]?|scale[XY]?)\(([^()]*)$/;

/** Its `transform`, about the centre of its box. */
export function transformOf({ node, inherited }: Source, box: Box): Matrix | undefined {
  const { transform = 'none' } = node.style;
  if (transform === 'none') return undefined;
  const length = (value: string | undefined, whole: number): number =>
    resolved(sizeOf(value, inherited.size), whole) ?? 0;
  const factor = (value: string | undefined): number =>
    Math.abs(Number(value)) > 0.01 ? Number(value) : decline('a scale');
  const steps = String(transform)
    .split(/\) ?/)
    .filter((step) => step !== '')
    .map((step) => {
      const [, name, list = ''] = STEP.exec(step) ?? decline(step);
      const [first = '', second, third] = list.split(/ ?, ?/);
      if (third !== undefined || (second !== undefined && name !== 'translate' && name !== 'scale')) decline(step);
      if (name === 'translate') return translation(length(first, box.width), length(second, box.height));
      if (name === 'translateX') return translation(length(first, box.width), 0);
      if (name === 'translateY') return translation(0, length(first, box.height));
      if (name === 'scale') return scaling(factor(first), factor(second ?? first));
      if (name === 'scaleX') return scaling(factor(first), 1);
      if (name === 'scaleY') return scaling(1, factor(first));
      return /^-?\d{1,4}(\.\d+)?deg$/.test(first) ? rotation(Number.parseFloat(first)) : decline(step);
    });
  const [x, y] = centreOf(box);
  const matrix = compose(translation(x, y), ...steps, translation(-x, -y));
  return matrix.every(Number.isFinite) ? matrix : decline('a transform');
}
