import { alphaOf, resolveColor } from '../../drawing/color.ts';
import type { Box, Color, Gradient, Matrix, Stroke } from '../../drawing/drawing.ts';
import { decimal, decimals } from '../../drawing/path.ts';
import type { SharedDefs } from './defs.ts';

/** For values that we made, which need no escaping. An absent value writes nothing. */
export function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  let text = '';
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) text += ` ${name}="${typeof value === 'number' ? decimal(value) : value}"`;
  }
  return text;
}

export function boxAttributes({ x, y, width, height }: Box): string {
  return attributes({ x, y, width, height });
}

export function matrixText(matrix: Matrix | undefined): string | undefined {
  return matrix && `matrix(${decimals(matrix)})`;
}

export function colorAttributes(name: string, opacityName: string, color: Color): string {
  const alpha = alphaOf(color);
  return ` ${name}="${color.slice(0, 7)}"${alpha < 1 ? ` ${opacityName}="${alpha.toFixed(3)}"` : ''}`;
}

export function strokeAttributes({ width, dash, dashOffset, cap, join, miterLimit }: Stroke): string {
  return attributes({
    'stroke-width': width,
    'stroke-dasharray': dash?.length ? decimals(dash) : undefined,
    'stroke-dashoffset': dashOffset,
    'stroke-linecap': cap,
    'stroke-linejoin': join,
    'stroke-miterlimit': miterLimit,
  });
}

export function gradientId(gradient: Gradient, current: Color, defs: SharedDefs): string {
  const { kind, stops, transform, spread, ...geometry } = gradient;
  const placing = { gradientUnits: 'userSpaceOnUse', gradientTransform: matrixText(transform), spreadMethod: spread };
  const children = stops.map(({ offset, color }) => {
    return `<stop offset="${decimal(offset)}"${colorAttributes('stop-color', 'stop-opacity', resolveColor(color, current))}/>`;
  });
  return defs.element(`${kind}Gradient`, attributes({ ...geometry, ...placing }), children.join(''));
}
