// satori misreads some ways of writing a gradient, so it is given another that means the same.
import { mixColors } from '../../drawing/color.ts';
import type { Box } from '../../drawing/drawing.ts';
import { callOf, degreesOf, isAmount, isColor, lengthOf, resolved, splitAt } from '../css/parts.ts';
import { position } from '../css/readers.ts';
import { cssLength } from './satori.ts';

type Parts = readonly string[];

/** A linear gradient's direction, in degrees. */
function angleOf(head: Parts, { width, height }: Box): number {
  const [first = '180deg'] = head;
  if (first !== 'to') return first === '0px' ? 0 : degreesOf(first);
  const toward = (side: string, opposite: string): number =>
    Number(head.includes(side)) - Number(head.includes(opposite));
  return ((Math.atan2(toward('right', 'left') * height, toward('top', 'bottom') * width) * 180) / Math.PI + 360) % 360;
}

function headOf(name: string, head: Parts, box: Box): Parts {
  if (name.includes('linear')) return [`${Number(angleOf(head, box).toFixed(4))}deg`];
  const [before = [], centre] = splitAt(head, 'at');
  if (!centre) return head;
  const [x, y] = position(centre);
  return [...before, 'at', cssLength(resolved(x, box.width)), cssLength(resolved(y, box.height))];
}

/** The same repeating stops, starting at 0. They stay as they are unless each has a place, and all in one unit. */
function fromZero(stops: readonly Parts[]): readonly Parts[] {
  const places = stops.flatMap((stop) => stop.filter(isAmount).map((typed) => ({ typed, color: stop.find(isColor) })));
  const unit = /^-?[\d.]+([a-z%]+)$/.exec(places[0]?.typed ?? '')?.[1] ?? '';
  const isPlain = ({ typed, color }: (typeof places)[number]): boolean =>
    /^#\w+$/.test(color ?? '') && (typed === '0px' || typed === `${Number.parseFloat(typed)}${unit}`);
  if (!stops.every((stop) => stop.length > 1) || !places.every(isPlain)) return stops;
  let reached = Number.NEGATIVE_INFINITY;
  const known = places.map(({ typed, color = '' }) => {
    reached = Math.max(reached, Number.parseFloat(typed));
    return { at: reached, color };
  });
  const start = known[0]?.at ?? 0;
  const period = reached - start;
  if (start === 0 || !(period > 0)) return stops;
  const seam = Math.ceil(start / period) * period;
  const index = known.findIndex(({ at }) => at > seam);
  const [before, after] = [known[index - 1], known[index]];
  if (!before || !after) return stops;
  const color = mixColors(before.color, after.color, (seam - before.at) / (after.at - before.at));
  const wrapped = known.slice(0, index).map((stop) => ({ ...stop, at: stop.at + period }));
  return [{ at: seam, color }, ...known.slice(index), ...wrapped, { at: seam + period, color }].map((stop) => [
    stop.color,
    `${Number((stop.at - seam).toFixed(4))}${unit}`,
  ]);
}

/** What a percentage in a radial gradient is a share of. */
function rayOf(head: Parts, { width, height }: Box): number {
  const [size = [], centre = ['center']] = splitAt(head, 'at');
  const given = size.find(isAmount);
  if (given) return resolved(lengthOf(given), width);
  const [across, down] = position(centre);
  const pick = size.some((word) => word.startsWith('closest')) ? Math.min : Math.max;
  const reach = (at: number, whole: number): number => pick(Math.abs(at), Math.abs(whole - at));
  const [x, y] = [reach(resolved(across, width), width), reach(resolved(down, height), height)];
  const isToSide = size.some((word) => word.endsWith('side'));
  if (size.includes('circle')) return isToSide ? pick(x, y) : Math.hypot(x, y);
  return isToSide ? x : x * Math.SQRT2;
}

/** The same for a linear one. */
function lineOf(head: Parts, box: Box): number {
  const angle = (angleOf(head, box) * Math.PI) / 180;
  return Math.abs(box.width * Math.sin(angle)) + Math.abs(box.height * Math.cos(angle));
}

export function plainGradient(gradient: string, box: Box): string {
  const [name, inside] = callOf(gradient);
  const groups = splitAt(inside, ',');
  const heads = groups[0]?.some(isColor) ? [] : groups.splice(0, 1).map((head) => headOf(name, head, box));
  const inLength = (part: string): string =>
    isAmount(part)
      ? cssLength(resolved(lengthOf(part), (name.includes('radial') ? rayOf : lineOf)(heads[0] ?? [], box)))
      : part;
  const placed = /^repeating-(?:linear|radial)/.test(name) ? groups.map((stop) => stop.map(inLength)) : groups;
  const stops = name.startsWith('repeating') ? fromZero(placed) : placed;
  return `${name}(${[...heads, ...stops].map((parts) => parts.join(' ')).join(', ')})`;
}
