// What a drag on the canvas comes to, at each position of the pointer.
import type { Box } from '../../../drawing/drawing.ts';
import { centreOf, grown, type Point, transformPoint } from '../../../drawing/geometry.ts';
import type { LayoutEdit, ThingFrame } from '../../../sketch/sketch.ts';
import type { Desk } from './desk.ts';
import {
  boundsOf,
  type Framed,
  type Grip,
  isFramed,
  isUpright,
  type Lines,
  linesOf,
  moved,
  moveTo,
  resized,
  rounded,
  snap,
} from './geometry.ts';

const GRID = 0.5;
const FINE_GRID = 0.1;

export interface Pointer {
  readonly from: Point;
  readonly to: Point;
  /** How near a line must be to catch. With Alt held, none does. */
  readonly reach: number;
  /** Shift is held. */
  readonly isStrict: boolean;
}

export interface GestureOutcome {
  readonly frames: readonly ThingFrame[];
  readonly edits: readonly LayoutEdit[];
  readonly lines: Lines;
  readonly label: string;
}

export type Gesture = (pointer: Pointer) => GestureOutcome;

export function safeBoxOf({ drawn }: Desk): Box {
  const { width = 0, height = 0, safeMargin = 0 } = drawn?.sketch ?? {};
  return grown({ x: 0, y: 0, width, height }, -safeMargin);
}

/** Those of the trim, the safe zone, and every thing that stays still. */
function linesFor(desk: Desk, moving: readonly Framed[]): Lines {
  const still = desk.things
    .filter(isFramed)
    .filter((thing) => ![thing, ...desk.around(thing)].some(({ id }) => moving.some((own) => own.id === id)));
  return linesOf([safeBoxOf(desk), ...still.map(({ frame }) => boundsOf([frame]))]);
}

function figures(...amounts: number[]): string[] {
  return amounts.map((amount) => String(rounded(amount, 0.01)));
}

export function moving(desk: Desk, things: readonly Framed[]): Gesture {
  const [lines, box] = [linesFor(desk, things), boundsOf(things.map(({ frame }) => frame))];
  const edges = linesOf([box]);
  const isFree = things.every((thing) => thing.isFree);
  return ({ from, to, reach, isStrict }) => {
    const drag = [to[0] - from[0], to[1] - from[1]] as const;
    const axes = ([0, 1] as const).map((axis) => {
      if (isStrict && Math.abs(drag[axis]) < Math.abs(drag[1 - axis] ?? 0)) return { by: 0, lines: [] };
      const caught = snap(
        edges[axis].map((edge) => edge + drag[axis]),
        lines[axis],
        reach,
      );
      // The grid is for the number that will be typed: a free thing's place, or another's distance from its own.
      const start = isFree ? (edges[axis][0] ?? 0) : 0;
      const by =
        Math.abs(drag[axis]) < reach / 2
          ? 0
          : caught
            ? drag[axis] + caught.by
            : rounded(start + drag[axis], reach ? GRID : FINE_GRID) - start;
      return { by, lines: caught && by !== 0 ? [caught.line] : [] };
    });
    const step: Point = [axes[0]?.by ?? 0, axes[1]?.by ?? 0];
    return {
      frames: things.map(({ frame }) => moved(frame, step)),
      edits: things.map((thing) => moveTo(thing, moved(thing.frame, step))),
      lines: [axes[0]?.lines ?? [], axes[1]?.lines ?? []],
      label: `${figures(box.x + step[0], box.y + step[1]).join(', ')} mm`,
    };
  };
}

export function resizing(desk: Desk, thing: Framed, grip: Grip): Gesture {
  const { frame, id, kind, isFree } = thing;
  const [lines, edges] = [linesFor(desk, [thing]), linesOf([frame])];
  return ({ from, to, reach, isStrict }) => {
    const drag = [to[0] - from[0], to[1] - from[1]] as const;
    const [across, down] = ([0, 1] as const).map((axis) =>
      grip[axis] && isUpright(frame)
        ? snap([(edges[axis][grip[axis] + 1] ?? 0) + drag[axis]], lines[axis], reach)
        : undefined,
    );
    const keepsShape = isStrict !== (kind === 'icon');
    const onGrid = resized(frame, grip, drag, false, reach ? GRID : FINE_GRID);
    const pull = (axis: 0 | 1, size: 'width' | 'height', by?: number): number =>
      by === undefined ? grip[axis] * (onGrid[size] - frame[size]) : drag[axis] + by;
    const now =
      across || down
        ? resized(frame, grip, [pull(0, 'width', across?.by), pull(1, 'height', down?.by)], keepsShape, 0.01)
        : resized(frame, grip, drag, keepsShape, reach ? GRID : FINE_GRID);
    const { x, y, width, height } = now;
    const corner = { x: isFree || grip[0] < 0 ? x : undefined, y: isFree || grip[1] < 0 ? y : undefined };
    return {
      frames: [now],
      edits: [{ action: 'place', thing: id, box: { ...corner, width, height } }],
      lines: [across ? [across.line] : [], down ? [down.line] : []],
      label: `${figures(width, height).join(' × ')} mm`,
    };
  };
}

export function turning({ frame, id }: Framed): Gesture {
  const [x, y] = transformPoint(frame.matrix, centreOf(frame));
  const bearing = (point: Point): number => (Math.atan2(point[1] - y, point[0] - x) * 180) / Math.PI;
  return ({ from, to, reach, isStrict }) => {
    const turned = ((frame.angle + bearing(to) - bearing(from) + 540) % 360) - 180;
    const isSquare = reach > 0 && Math.abs(rounded(turned, 45) - turned) < 3;
    const angle = rounded(turned, isSquare ? 45 : isStrict ? 15 : 1);
    return {
      frames: [{ ...frame, angle }],
      edits: [{ action: 'rotate', thing: id, angle }],
      lines: [[], []],
      label: `${angle}°`,
    };
  };
}
