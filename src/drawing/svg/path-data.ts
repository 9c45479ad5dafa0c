import svgpath from 'svgpath';
import { Memo } from '../../units/memo.ts';
import type { Point } from '../geometry.ts';
import { decimals, pointOnCurve, segmentsOf } from '../path.ts';

const normalised = new Memo<string | null>(500_000);

/** Any SVG path data as absolute `M`, `L`, `C` and `Z`. Absent where it is malformed. */
export function normalPath(data: string): string | undefined {
  return normalised.get(data, () => normalise(data)) ?? undefined;
}

/** Browsers draw a malformed path up to the command that is at fault. */
export function pathBeforeFault(data: string): string {
  const path = svgpath(data);
  const fault = Number(/at pos (\d+)/.exec('err' in path ? String(path.err) : '')?.[1] ?? 0);
  const before = data.slice(0, fault);
  const command = [...before.matchAll(/[a-df-z]/gi)].at(-1)?.index;
  return normalPath(before) ?? normalPath(before.slice(0, command ?? 0)) ?? '';
}

function normalise(data: string): string | null {
  const path = svgpath(data);
  if ('err' in path && path.err) return null;
  const parts: string[] = [];
  let isClosed = false;
  const add = ([command, ...values]: [string, ...number[]], _index: number, x: number, y: number): void => {
    const [a = 0, b = 0, endX = 0, endY = 0] = values;
    if (isClosed && command !== 'M') parts.push(`M${decimals([x, y])}`);
    isClosed = command === 'Z' || command === 'z';
    if (isClosed) parts.push('Z');
    else if (command === 'H') parts.push(`L${decimals([a, y])}`);
    else if (command === 'V') parts.push(`L${decimals([x, a])}`);
    else if (command === 'Q') {
      const handles = [x + 2 * a, y + 2 * b, endX + 2 * a, endY + 2 * b].map((sum) => sum / 3);
      parts.push(`C${decimals([...handles, endX, endY])}`);
    } else parts.push(command + decimals(values));
  };
  path.abs().unshort().unarc().iterate(add);
  return parts.join('');
}

/** A straight stretch of a path. `start` is how far along the path it starts. */
interface Step {
  readonly from: Point;
  readonly to: Point;
  readonly start: number;
  readonly length: number;
}

/** Enough that a letter on a circle leans by under half a degree. */
const STEPS_PER_CURVE = 128;

/** A path that can say what lies at any distance along it. The jumps between its parts have no length. */
export class MeasuredPath {
  readonly length: number;
  /** It is one loop. */
  readonly isClosed: boolean;
  readonly #steps: Step[] = [];
  readonly #isReversed: boolean;

  constructor(d: string, isReversed = false) {
    this.#isReversed = isReversed;
    this.isClosed = d.endsWith('Z') && d.lastIndexOf('M') === 0;
    let [origin, pen]: [Point, Point] = [
      [0, 0],
      [0, 0],
    ];
    let start = 0;
    const lineTo = (to: Point): void => {
      const length = Math.hypot(to[0] - pen[0], to[1] - pen[1]);
      if (length > 0) this.#steps.push({ from: pen, to, start, length });
      start += length;
      pen = to;
    };
    for (const { command, points } of segmentsOf(d)) {
      const [from, [first = origin, second, to]] = [pen, points];
      if (command === 'M') [origin, pen] = [first, first];
      else if (!second || !to) lineTo(first);
      else
        for (let step = 1; step <= STEPS_PER_CURVE; step++)
          lineTo(pointOnCurve([from, first, second, to], step / STEPS_PER_CURVE));
    }
    this.length = start;
  }

  /** The point, and the heading clockwise from the right. A loop goes round again; any other path goes straight on. */
  at(distance: number): { point: Point; degrees: number } {
    const forward = this.#isReversed ? this.length - distance : distance;
    const along = this.isClosed ? forward - Math.floor(forward / this.length) * this.length : forward;
    let [low, high] = [0, this.#steps.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#steps[middle]?.start ?? 0) <= along) low = middle;
      else high = middle - 1;
    }
    const step = this.#steps[low];
    if (!step) return { point: [0, 0], degrees: 0 };
    const { from, to, start, length } = step;
    const [across, down, share] = [to[0] - from[0], to[1] - from[1], (along - start) / length];
    const degrees = (Math.atan2(down, across) * 180) / Math.PI + (this.#isReversed ? 180 : 0);
    return { point: [from[0] + share * across, from[1] + share * down], degrees };
  }
}
