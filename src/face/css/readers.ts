// Each of these turns the parts of one longhand's value into what layout and painting use. They throw `InvalidValue`.
import { CURRENT_COLOR } from '../../drawing/color.ts';
import type { Box, Color, Matrix, Outline } from '../../drawing/drawing.ts';
import { compose, ellipsePath, polygonPath, rotation, scaling, translation } from '../../drawing/geometry.ts';
import { roundedPath } from './corners.ts';
import { InvalidValue } from './invalid-value.ts';
import {
  callOf,
  degreesOf,
  fourOf,
  isAmount,
  isColor,
  type Length,
  lengthOf,
  malformed,
  numberOf,
  resolved,
  splitAt,
} from './parts.ts';
import { FONT_VARIANTS } from './properties.ts';

type Parts = readonly string[];

export type ContentSize = 'min-content' | 'max-content' | 'fit-content';
/** `undefined` is `auto` or `none`. */
export type Size = Length | ContentSize | undefined;

/** Each is a function of the spare room. */
export type Position = readonly [x: Length, y: Length];

export interface Track {
  readonly least: Size;
  readonly most: Size;
  /** Its `fr`. */
  readonly share?: number;
  /** The argument of `fit-content()`. */
  readonly cap?: Length;
}

export interface TrackList {
  readonly tracks: readonly Track[];
  /** Tracks that are repeated at an index as often as they fit. With `collapses`, those left empty take no room. */
  readonly repeated?: { readonly at: number; readonly tracks: readonly Track[]; readonly collapses: boolean };
}

export interface GridLine {
  readonly number?: number;
  readonly span?: number;
  readonly name?: string;
}

/** Lines, counted from 0. */
export type GridArea = Readonly<Record<'rows' | 'columns', readonly [start: number, end: number]>>;

export interface Shadow {
  readonly x: number;
  readonly y: number;
  readonly blur: number;
  readonly color?: Color;
}

export type FilterStep =
  { readonly name: string; readonly amount: number } | ({ readonly name: 'drop-shadow' } & Shadow);

export type Transform = (box: Pick<Box, 'width' | 'height'>) => Matrix;
export type BasicShape = (box: Box) => Outline;

/** A number is so many border widths, or so many of the picture's pixels. */
export type FrameSize = { readonly times: number } | Length | undefined;

const MOST_TRACKS = 500;

export function word(parts: Parts): string {
  return parts.length === 1 && parts[0] !== undefined ? parts[0] : malformed();
}

export function number(parts: Parts): number {
  return numberOf(word(parts));
}

export function length(parts: Parts): Length {
  return lengthOf(word(parts));
}

/** A length that is not a share of anything. */
export function distance(parts: Parts): number {
  return word(parts) === 'normal' ? 0 : resolved(length(parts), 0);
}

/** `undefined` for the words that turn a property off. */
export function optional<T>(read: (parts: Parts) => T): (parts: Parts) => T | undefined {
  return (parts) => (parts.length === 1 && /^(?:none|auto|normal)$/.test(parts[0] ?? '') ? undefined : read(parts));
}

export function listOf<T>(read: (parts: Parts) => T): (parts: Parts) => readonly T[] {
  return (parts) => splitAt(parts, ',').map(read);
}

export const size: (parts: Parts) => Size = optional((parts) =>
  word(parts).endsWith('-content') ? (word(parts) as ContentSize) : length(parts),
);

export function pair(parts: Parts): readonly [Length, Length] {
  return parts.length > 2 ? malformed() : [lengthOf(parts[0]), lengthOf(parts[1] ?? parts[0])];
}

export function ratio(parts: Parts): number | undefined {
  const [across = [], down = ['1']] = splitAt(parts, '/');
  const quotient = number(across) / number(down);
  return quotient > 0 && Number.isFinite(quotient) ? quotient : undefined;
}

export function lineHeight(parts: Parts): { readonly ems?: number; readonly points?: number } {
  if (word(parts) === 'normal') return {};
  return word(parts).includes('px') ? { points: distance(parts) } : { ems: number(parts) };
}

export function verticalAlign(parts: Parts): string | Length {
  return isAmount(word(parts)) ? length(parts) : word(parts);
}

export function position(parts: Parts): Position {
  const [first, second = 'center'] = parts;
  const sides: [side: string | undefined, offset?: string][] = parts.length > 2 ? [] : [[first], [second]];
  for (const [index, part] of parts.length > 2 ? parts.entries() : [])
    if (!isAmount(part)) sides.push([part, isAmount(parts[index + 1]) ? parts[index + 1] : undefined]);
  if (/top|bottom/.test(sides[0]?.[0] ?? '') || /left|right/.test(sides[1]?.[0] ?? '')) sides.reverse();
  const along = ([side, offset = '0px']: (typeof sides)[number] = [''], start: string, end: string): Length => {
    if (side === 'center') return (spare) => spare / 2;
    const amount = lengthOf(side === start || side === end ? offset : side);
    return side === end ? (spare) => spare - resolved(amount, spare) : amount;
  };
  return sides.length === 2 ? [along(sides[0], 'left', 'right'), along(sides[1], 'top', 'bottom')] : malformed();
}

/** A `url()`, or a gradient. satori paints those, so they stay text. */
export function image(parts: Parts): string {
  const [name, inside] = callOf(word(parts));
  const groups = splitAt(inside, ',');
  const stops = groups[0]?.some(isColor) ? groups : groups.slice(1);
  const isStop = (stop: Parts): boolean =>
    stop.filter(isColor).length === 1 && stop.filter(isAmount).length === stop.length - 1;
  const isHint = (stop: Parts, index: number): boolean =>
    stop.length === 1 && isAmount(stop[0]) && index > 0 && index < stops.length - 1;
  const isWhole = stops.length > 0 && stops.every((stop, index) => isStop(stop) || isHint(stop, index));
  if (/linear|radial/.test(name)) stops.flat().filter(isAmount).forEach(lengthOf);
  if (name !== 'url' && stops !== groups) checkGradientStart(name, groups[0] ?? []);
  return name === 'url' || isWhole ? word(parts) : malformed();
}

function checkGradientStart(name: string, parts: Parts): void {
  const [first] = parts;
  if (!name.includes('linear')) {
    const [before = [], centre] = splitAt(parts, 'at');
    if (centre) position(centre);
    if (name.includes('radial')) before.filter(isAmount).forEach(lengthOf);
    if (before.some((part) => /^(?:to|left|center|right|top|bottom)$/.test(part)))
      throw new InvalidValue('give its centre after `at`, as in `circle at top left`');
  } else if (parts.length === 1 && isAmount(first) && !/px|%/.test(first)) degreesOf(first);
  else if (!/^(?:0px|to (?:left|right)(?: top| bottom)?|to (?:top|bottom)(?: left| right)?)$/.test(parts.join(' ')))
    throw new InvalidValue('start it with a direction such as `to right` or `45deg`');
}

export function pictureSize(parts: Parts): 'cover' | 'contain' | readonly [Length | undefined, Length | undefined] {
  const [first = 'auto', second = 'auto'] = parts;
  if (first === 'cover' || first === 'contain') return word(parts) as typeof first;
  return [optional(length)([first]), optional(length)([second])];
}

export function repetition(parts: Parts): readonly [across: string, down: string] {
  const [first = '', second = first] = parts;
  if (first === 'repeat-x' || first === 'repeat-y')
    return first === 'repeat-x' ? ['repeat', 'no-repeat'] : ['no-repeat', 'repeat'];
  return parts.length > 2 ? malformed() : [first, second];
}

export function frameSizes(parts: Parts): readonly [FrameSize, FrameSize, FrameSize, FrameSize] {
  const read = (part: string): FrameSize =>
    /px|%|auto/.test(part) ? optional(length)([part]) : { times: numberOf(part) };
  const [top, right, bottom, left] = fourOf(parts.filter((part) => part !== 'fill'));
  return [read(top), read(right), read(bottom), read(left)];
}

function track(part: string): Track {
  const [name, inside] = callOf(part);
  if (part.endsWith('fr')) return { least: undefined, most: undefined, share: Number.parseFloat(part) };
  if (name === 'fit-content') return { least: undefined, most: 'max-content', cap: length(inside) };
  if (name !== 'minmax') return { least: size([part]), most: size([part]) };
  const [least = [], most = []] = splitAt(inside, ',');
  return { ...track(word(most)), least: size(least) };
}

export function trackList(parts: Parts): TrackList {
  const tracks: Track[] = [];
  let repeated: TrackList['repeated'];
  for (const part of parts[0] === 'none' ? [] : parts) {
    const [name, [count = '', , ...body]] = callOf(part);
    if (name !== 'repeat') tracks.push(track(part));
    else if (body.length === 0) malformed();
    else if (count.startsWith('auto'))
      repeated = { at: tracks.length, tracks: body.map(track), collapses: count === 'auto-fit' };
    else
      for (let turn = withinGrid(numberOf(count) * body.length) / body.length; turn > 0; turn--)
        tracks.push(...body.map(track));
    withinGrid(tracks.length);
  }
  return { tracks, repeated };
}

function withinGrid(count: number): number {
  if (Math.abs(count) <= MOST_TRACKS) return count;
  throw new InvalidValue(`keep within the limit of ${MOST_TRACKS} rows or columns`);
}

export function gridLine(parts: Parts): GridLine {
  const typed = parts.find(isAmount);
  const count = typed === undefined ? undefined : withinGrid(numberOf(typed));
  if (count === 0 || !Number.isInteger(count ?? 1)) malformed();
  if (parts.includes('span')) return { span: Math.max(1, count ?? 1) };
  return count === undefined ? { name: optional(word)(parts) } : { number: count };
}

export function gridAreas(parts: Parts): { rows: number; columns: number; named: ReadonlyMap<string, GridArea> } {
  const rows =
    parts[0] === 'none'
      ? []
      : parts.map((row) => (row.startsWith('"') ? row.slice(1, -1).trim().split(/\s+/) : malformed()));
  const named = new Map<string, GridArea>();
  const counts = new Map<string, number>();
  for (const [row, names] of rows.entries()) {
    if (names.length !== rows[0]?.length) throw new InvalidValue('give each row the same number of names');
    for (const [column, name] of names.entries()) {
      if (/^\.+$/.test(name)) continue;
      const { rows: down, columns: across } = named.get(name) ?? { rows: [row], columns: [column, column] };
      named.set(name, {
        rows: [down[0], row + 1],
        columns: [Math.min(across[0], column), Math.max(across[1], column + 1)],
      });
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  for (const [name, { rows: down, columns: across }] of named)
    if ((down[1] - down[0]) * (across[1] - across[0]) !== counts.get(name))
      throw new InvalidValue(`make \`${name}\` one rectangle`);
  return { rows: withinGrid(rows.length), columns: withinGrid(rows[0]?.length ?? 0), named };
}

export function shadow(parts: Parts, most = 3): Shadow {
  const amounts = parts.filter(isAmount).map((part) => distance([part]));
  const [x = malformed(), y = malformed(), blur = 0] = amounts;
  return amounts.length > most || blur < 0 ? malformed() : { x, y, blur, color: parts.find(isColor) };
}

/** satori paints these, so they stay text. */
export function boxShadow(parts: Parts): string {
  return (shadow(parts, 4).color ? parts : [...parts, CURRENT_COLOR]).join(' ');
}

export function filters(parts: Parts): readonly FilterStep[] {
  return parts.map((part) => {
    const [name, inside] = callOf(part);
    if (name === 'drop-shadow') return { name, ...shadow(inside) };
    if (name === 'hue-rotate') return { name, amount: inside[0] === '0px' ? 0 : degreesOf(inside[0] ?? '0') };
    return { name, amount: inside.length === 0 ? Number(name !== 'blur') : Math.max(0, number(inside)) };
  });
}

function transformStep(part: string): Transform {
  const [name, inside] = callOf(part);
  const values = splitAt(inside, ',').map(word);
  const [kind, axis] = name.split(/(?=[XY])/);
  const [first, second] = axis === 'Y' ? [undefined, values[0]] : values;
  if (values.length > (kind === 'matrix' ? 6 : axis || kind === 'rotate' ? 1 : 2)) malformed();
  if (kind === 'translate') {
    if (values.some((value) => !/px|%/.test(value) && numberOf(value) !== 0)) malformed();
    const [x, y] = [lengthOf(first ?? '0'), lengthOf(second ?? '0')];
    return ({ width, height }) => translation(resolved(x, width), resolved(y, height));
  }
  const slope = (angle = '0'): number => Math.tan((degreesOf(angle) * Math.PI) / 180);
  // `matrix()` shifts in CSS pixels.
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = kind === 'matrix' ? values.map(numberOf) : [];
  let matrix: Matrix = [a, b, c, d, 0.75 * e, 0.75 * f];
  if (kind === 'rotate') matrix = rotation(degreesOf(first));
  if (kind === 'scale') matrix = scaling(numberOf(first ?? '1'), numberOf(second ?? (axis ? '1' : first)));
  if (kind === 'skew') matrix = [1, slope(second), slope(first), 1, 0, 0];
  return () => matrix;
}

export function transform(parts: Parts): Transform {
  const steps = parts.map(transformStep);
  return (box) => compose(...steps.map((step) => step(box)));
}

/** `translate`, `rotate` or `scale` as a property of its own. */
export function loneTransform(name: string): (parts: Parts) => Transform {
  return (parts) => transformStep(`${name}(${parts.join(', ')})`);
}

function ellipse(inside: Parts, isCircle: boolean): BasicShape {
  const [sizes = [], centre = ['center']] = splitAt(inside, 'at');
  const [across, down] = position(centre);
  const radii = (isCircle ? [0] : [0, 1]).map((axis) => (isAmount(sizes[axis]) ? lengthOf(sizes[axis]) : sizes[axis]));
  return ({ x, y, width, height }) => {
    const [left, top] = [resolved(across, width), resolved(down, height)];
    const gaps = [
      [left, width - left],
      [top, height - top],
    ];
    const [rx = 0, ry = rx] = radii.map((radius, axis) => {
      const whole = isCircle ? Math.hypot(width, height) / Math.SQRT2 : axis === 0 ? width : height;
      if (typeof radius === 'number' || typeof radius === 'function') return resolved(radius, whole);
      const sides = (isCircle ? gaps.flat() : (gaps[axis] ?? [])).map(Math.abs);
      return radius === 'farthest-side' ? Math.max(...sides) : Math.min(...sides);
    });
    return { d: ellipsePath({ x: x + left - rx, y: y + top - ry, width: 2 * rx, height: 2 * ry }) };
  };
}

function insetShape(inside: Parts): BasicShape {
  const [sides = [], rounding = ['0px']] = splitAt(inside, 'round');
  const [top, right, bottom, left] = fourOf(sides.map(lengthOf));
  const [across = [], down = across] = splitAt(rounding, '/');
  const corners = fourOf(across).map((radius, corner) => pair([radius, fourOf(down)[corner] ?? radius]));
  return ({ x, y, width, height }) => {
    const [dx, dy] = [resolved(left, width), resolved(top, height)];
    const box = {
      x: x + dx,
      y: y + dy,
      width: width - dx - resolved(right, width),
      height: height - dy - resolved(bottom, height),
    };
    return {
      d: roundedPath(
        box,
        corners.map(([rx, ry]) => [resolved(rx, width), resolved(ry, height)]),
      ),
    };
  };
}

export function basicShape(parts: Parts): BasicShape {
  const [name, inside] = callOf(word(parts));
  if (name === 'circle' || name === 'ellipse') return ellipse(inside, name === 'circle');
  if (name === 'inset') return insetShape(inside);
  const corners = splitAt(inside, ',')
    .filter(([first]) => first !== 'evenodd' && first !== 'nonzero')
    .map((corner) => (corner.length === 2 ? pair(corner) : malformed()));
  return ({ x, y, width, height }) => ({
    d: polygonPath(corners.map(([across, down]) => [x + resolved(across, width), y + resolved(down, height)])),
    evenOdd: inside[0] === 'evenodd' || undefined,
  });
}

/** With no shape, text follows the box's own corners. */
export function shapeOutside(parts: Parts): { readonly shape?: BasicShape; readonly isOfBorder: boolean } {
  const shape = parts.filter((part) => !part.endsWith('-box'));
  return { shape: shape.length > 0 ? basicShape(shape) : undefined, isOfBorder: parts.includes('border-box') };
}

export function variantFeatures(parts: Parts): string {
  return parts.flatMap((part) => (part === 'none' ? '-liga,-clig,-calt' : (FONT_VARIANTS.get(part) ?? []))).join();
}

export function featureSetting([tag = '', value = 'on', extra]: Parts): string {
  if (!/^"\w{4}"$/.test(tag) || extra)
    throw new InvalidValue('name each feature by four letters in quotes, as in `"tnum", "ss01"`');
  return `${tag.slice(1, -1)}=${value === 'on' ? 1 : value === 'off' ? 0 : numberOf(value)}`;
}
