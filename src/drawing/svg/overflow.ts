import svgpath from 'svgpath';
import type { Box, Outline } from '../drawing.ts';
import { cornersOf, type Point } from '../geometry.ts';
import { pathBounds, transformPath } from '../path.ts';
import { parseTransform } from './coordinates.ts';
import { normalPath } from './path-data.ts';
import type { Scope } from './scope.ts';
import { OUTLINES } from './shapes.ts';

/**
 * satori hides overflow with a mask: the box inside the border in white, then the border in black, all inside the
 * parent's mask. This gives the same as clips. Absent for any other mask.
 */
export function overflowClips(mask: Scope): Outline[] | undefined {
  if (!mask.element.attributes.id?.startsWith('satori_om-')) return undefined;
  const [first, ...others] = mask.children;
  const holder = first?.element.name === 'g' ? first : mask;
  const [inside, ...borders] = holder.children;
  if (inside?.element.name !== 'rect' || borders.some((border) => border.element.name !== 'path')) return undefined;
  if (holder !== mask) borders.push(...others);
  mask.reader.spend(mask.element, 1 + borders.length);
  const outerName = holder.own('mask') ?? inside.own('mask');
  const outerMask = outerName && mask.target(outerName, ['mask']);
  const outer = outerMask ? mask.reader.within(outerMask, () => overflowClips(mask.definition(outerMask))) : [];
  const square = OUTLINES.get('rect')?.(inside) ?? '';
  const box = pathBounds(square);
  const d = box && borders.length > 0 ? roundedInside(box, borders) : square;
  const transform = parseTransform(inside, 'transform');
  return outer && [{ d: transform ? transformPath(transform, d) : d }, ...outer];
}

/** The inner edge of a border, whose path is its outer edge and whose stroke is twice its width. */
function roundedInside(box: Box, borders: readonly Scope[]): string {
  const { x, y, width, height } = box;
  const radii: Point[] = cornersOf(box).map(() => [0, 0]);
  for (const border of borders) {
    const inset = (border.length('stroke-width', 'both') ?? 0) / 2;
    svgpath(border.own('d') ?? '')
      .abs()
      .iterate((segment, _index, fromX, fromY) => {
        if (segment[0] !== 'A') return;
        const [, rx, ry, , , , toX, toY] = segment;
        const [isRight, isLow] = [fromX + toX > 2 * x + width, fromY + toY > 2 * y + height];
        const corner = isLow ? 3 - Number(isRight) : Number(isRight);
        if (rx > inset && ry > inset) radii[corner] = [Math.min(rx - inset, width), Math.min(ry - inset, height)];
      });
  }
  const corners = cornersOf(box).map(([cornerX, cornerY], index) => {
    const [rx, ry] = radii[index] ?? [0, 0];
    const along = `${cornerX + (cornerX > x ? -rx : rx)} ${cornerY}`;
    const down = `${cornerX} ${cornerY + (cornerY > y ? -ry : ry)}`;
    const [from, to] = index % 2 === 0 ? [down, along] : [along, down];
    return `${index === 0 ? 'M' : 'L'}${from}${rx > 0 ? `A${rx} ${ry} 0 0 1 ${to}` : ''}`;
  });
  return normalPath(`${corners.join('')}Z`) ?? '';
}
