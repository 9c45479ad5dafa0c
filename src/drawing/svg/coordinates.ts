import type { Box, Matrix } from '../drawing.ts';
import { compose, IDENTITY, rotation, scaling, translation } from '../geometry.ts';
import { numbersIn } from '../path.ts';
import type { Bounds, Scope } from './scope.ts';

const DEGREES = new Map(Object.entries({ turn: 360, rad: 180 / Math.PI }));
const KEYWORDS = new Map(Object.entries({ left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' }));
const ALIGNMENT = new Map(Object.entries({ Min: 0, Mid: 0.5, Max: 1 }));

export function parseTransform(scope: Scope, name: string, text = scope.own(name)): Matrix | undefined {
  if (text === undefined || text === 'none') return undefined;
  const steps = text.split(')');
  if (steps.pop()?.trim() !== '') return scope.bad(name, text);
  scope.reader.spend(scope.element, steps.length / 10);
  let matrix = IDENTITY;
  for (const step of steps) {
    const [kind = '', list = ''] = step.split('(');
    const next = list.includes('%') ? undefined : transformStep(kind.replace(',', '').trim(), list);
    if (!next) return scope.bad(name, text);
    matrix = compose(matrix, next);
  }
  return matrix.every(Number.isFinite) ? matrix : scope.bad(name, text);
}

function transformStep(kind: string, list: string): Matrix | undefined {
  const values = numbersIn(list);
  const [a, b, c = 0, d = 0, e = 0, f = 0] = values;
  if (a === undefined) return undefined;
  const degrees = a * (DEGREES.get(/turn|rad/.exec(list)?.[0] ?? '') ?? 1);
  const slant = Math.tan((degrees * Math.PI) / 180);
  switch (kind) {
    case 'matrix':
      return values.length === 6 ? [a, b ?? 0, c, d, e, f] : undefined;
    case 'translate':
    case 'translateX':
      return translation(a, b ?? 0);
    case 'translateY':
      return translation(0, a);
    case 'scale':
      return scaling(a, b);
    case 'scaleX':
      return scaling(a, 1);
    case 'scaleY':
      return scaling(1, a);
    case 'rotate':
      return rotation(degrees, [b ?? 0, c]);
    case 'skewX':
      return [1, 0, slant, 1, 0, 0];
    case 'skewY':
      return [1, slant, 0, 1, 0, 0];
    default:
      return undefined;
  }
}

/** The transform about the element's `transform-origin`. */
export function aboutOrigin(scope: Scope, matrix: Matrix, bounds: Bounds): Matrix {
  const origin = scope.own('transform-origin');
  const ownBox = scope.own('transform-box') === 'fill-box' ? bounds() : undefined;
  if (origin === undefined && !ownBox) return matrix;
  const box = ownBox ?? { x: 0, y: 0, ...scope.around.viewport };
  const [first = '0', second = 'center'] = (origin ?? '0 0').split(/\s+/);
  const [across, down] = /top|bottom/.test(first) || /left|right/.test(second) ? [second, first] : [first, second];
  const x = box.x + (scope.measure('transform-origin', KEYWORDS.get(across) ?? across, box.width) ?? 0);
  const y = box.y + (scope.measure('transform-origin', KEYWORDS.get(down) ?? down, box.height) ?? 0);
  return compose(translation(x, y), matrix, translation(-x, -y));
}

export function viewBoxOf(scope: Scope, text = scope.own('viewBox')): Box | undefined {
  if (text === undefined) return undefined;
  const values = numbersIn(text);
  const [x = 0, y = 0, width = 0, height = 0] = values;
  const isValid = values.length === 4 && values.every(Number.isFinite) && width >= 0 && height >= 0;
  if (!isValid) return scope.bad('viewBox', text);
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** Maps `content` into `box` as a `preserveAspectRatio` says. */
export function fitting(content: Box, box: Box, aspect = ''): Matrix {
  let [scaleX, scaleY] = [box.width / content.width, box.height / content.height];
  if (!aspect.includes('none')) {
    scaleX = (aspect.includes('slice') ? Math.max : Math.min)(scaleX, scaleY);
    scaleY = scaleX;
  }
  const [, across = '', down = ''] = /x(M..)Y(M..)/.exec(aspect) ?? [];
  const x = box.x + (box.width - content.width * scaleX) * (ALIGNMENT.get(across) ?? 0.5);
  const y = box.y + (box.height - content.height * scaleY) * (ALIGNMENT.get(down) ?? 0.5);
  return [scaleX, 0, 0, scaleY, x - content.x * scaleX, y - content.y * scaleY];
}

/** From shares of the box to the coordinates that it lies in. */
export function boxUnits({ x, y, width, height }: Box): Matrix {
  return [width, 0, 0, height, x, y];
}

/** The `x`, `y`, `width` and `height` of a mask, filter or pattern: in units, or in shares of `bounds` if given. */
export function regionOf(scope: Scope, value: (name: string) => string, bounds: Box | undefined): Box {
  const read = (name: string, axis: 'width' | 'height'): number =>
    (scope.measure(name, value(name), bounds ? 1 : axis) ?? 0) * (bounds?.[axis] ?? 1);
  const [x, y] = [read('x', 'width') + (bounds?.x ?? 0), read('y', 'height') + (bounds?.y ?? 0)];
  return { x, y, width: read('width', 'width'), height: read('height', 'height') };
}

/** A mask's or filter's region, which by default reaches a tenth beyond each side. */
export function effectRegion(effect: Scope, unitsName: string, bounds: Bounds): Box | undefined {
  const value = (name: string): string => effect.own(name) ?? (name.length === 1 ? '-10%' : '120%');
  if (effect.own(unitsName) === 'userSpaceOnUse') return regionOf(effect, value, undefined);
  const box = bounds();
  return box && regionOf(effect, value, box);
}
