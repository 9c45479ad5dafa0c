import type { Matrix } from '../drawing/drawing.ts';
import { pathBounds, transformPath } from '../drawing/path.ts';
import { intersectionOf, offsetPath, unitedPath } from '../drawing/regions.ts';
import type { SideName } from '../face/sides.ts';
import { boardLeavesOf } from '../game/box.ts';
import { totalCopies } from '../game/count.ts';
import type { Component } from '../game/game.ts';
import { type Solid, solidOf } from '../game/solids.ts';
import { fromPoints, type Micrometres, MM, type Size, toPoints } from '../units/length.ts';
import { cornersPath, placement, rectPath, segmentsPath } from './art/marks.ts';
import { outlineOf } from './art/shape.ts';
import { boxNet } from './geometry/box-net.ts';
import { dieNet } from './geometry/die-net.ts';
import { type Corner, outset, type Rect, rectOf, type Segment, type Sides, segment } from './geometry/rect.ts';
import type { Turn } from './geometry/slots.ts';
import { trayNet } from './geometry/tray-net.ts';

/** Where a blade goes, as path data in points. Each may be empty. */
export interface DieLines {
  /** Closed: the outline, and any holes in it. */
  readonly cut: string;
  /** Open cuts within the outline. */
  readonly slits: string;
  /** Folds. */
  readonly scores: string;
}

/** One thing that is cut out flat: a piece as it is, or the net of something that is folded into shape. */
export interface Form {
  readonly name: 'piece' | 'standee' | 'box' | 'lid' | 'base' | 'die';
  readonly size: Size;
  readonly lines: DieLines;
  /** Where the faces of a net lie. A plain piece has none. */
  readonly panels: readonly Panel[];
  readonly flaps: readonly GlueFlap[];
}

export interface Panel {
  /** For a die, the index of one of its sides. */
  readonly face: SideName | number;
  /** From the face's coordinates to the form's. */
  readonly transform: Matrix;
  /** What shows of the face, in the form's coordinates, with this much bleed on edges that are cut. */
  clip(bleed: Micrometres): string;
}

export interface GlueFlap {
  readonly corners: readonly Corner[];
  readonly label?: 'glue' | 'seam' | 'floor';
}

/** How much wider than the base a lid is, on each side: the card's thickness, and a little air. */
const LID_GAP = MM;
/** How far a shaped standee's ridge and base reach into the figure, so that it has a hinge at each. */
const HINGE = 1.5 * MM;

/** What is cut out for one copy of a piece. */
export function formsOf(component: Component): Form[] {
  const { kind, size, box, die, rows } = component;
  if (box?.style === 'lid') return [tray('lid', size, box.depth), tray('base', size, box.depth)];
  if (box) return [tuckBox(size, box.depth)];
  if (kind === 'standees') return [standee(component)];
  const solid = die?.style === 'net' && solidOf(totalCopies(rows));
  if (solid) return [paperDie(solid, size.width)];
  return [
    { name: 'piece', size, lines: { cut: outlineOf(component, 0), ...foldsOf(component) }, panels: [], flaps: [] },
  ];
}

/** A board that folds twice is slit from its centre to its foot, or it could not. */
export function foldsOf(component: Pick<Component, 'size' | 'folds'>): Omit<DieLines, 'cut'> {
  const { width, height } = component.size;
  const [{ columns, rows }, x, y] = [boardLeavesOf(component), width / 2, height / 2];
  const isQuad = columns > 1 && rows > 1;
  const scores = [
    ...(columns > 1 ? [segment(x, 0, x, isQuad ? y : height)] : []),
    ...(rows > 1 ? [segment(0, y, width, y)] : []),
  ];
  return { slits: segmentsPath(isQuad ? [segment(x, y, x, height)] : []), scores: segmentsPath(scores) };
}

export function transformLines(matrix: Matrix, { cut, slits, scores }: DieLines): DieLines {
  return {
    cut: transformPath(matrix, cut),
    slits: transformPath(matrix, slits),
    scores: transformPath(matrix, scores),
  };
}

function panel(face: SideName, rect: Rect, turn: Turn, ...cutSides: (keyof Sides)[]): Panel {
  return {
    face,
    transform: placement(rect, turn),
    clip: (bleed) => rectPath(outset(rect, Object.fromEntries(cutSides.map((side) => [side, bleed])))),
  };
}

function tuckBox(front: Size, depth: Micrometres): Form {
  const { size, panels, flaps, outline, folds } = boxNet(front, depth);
  return {
    name: 'box',
    size,
    lines: { cut: `${cornersPath(outline)}Z`, slits: '', scores: segmentsPath(folds) },
    panels: [
      panel('side', panels.left, 270, 'left'),
      panel('side', panels.right, 90),
      panel('end', panels.lid, 0),
      panel('end', panels.bottom, 0, 'bottom'),
      panel('front', panels.front, 0),
      panel('back', panels.back, 0, 'top'),
    ],
    flaps: [
      { corners: flaps.seam, label: 'seam' },
      { corners: flaps.floor, label: 'floor' },
    ],
  };
}

/** The lid's top is the front, and the base's bottom the back. Every wall reads upright on the closed box. */
function tray(name: 'lid' | 'base', inner: Size, depth: Micrometres): Form {
  const gap = name === 'lid' ? LID_GAP : 0;
  const { size, floor, walls, tabs, outline, folds } = trayNet(outset(rectOf(inner), gap), depth);
  const wall = (side: keyof Sides, turn: Turn): Panel => {
    const isEnd = side === 'top' || side === 'bottom';
    const face = outset(walls[side], isEnd ? { left: -gap, right: -gap } : { top: -gap, bottom: -gap });
    const cutSides: (keyof Sides)[] = isEnd ? [side, 'left', 'right'] : [side];
    const transform = placement(face, (name === 'lid' ? turn : (turn + 180) % 360) as Turn);
    return { ...panel(isEnd ? 'end' : 'side', walls[side], 0, ...cutSides), transform };
  };
  const middle = {
    ...panel(name === 'lid' ? 'front' : 'back', floor, 0),
    transform: placement(outset(floor, -gap), 0),
  };
  return {
    name,
    size,
    lines: { cut: `${cornersPath(outline)}Z`, slits: '', scores: segmentsPath(folds) },
    panels: [wall('top', 180), wall('bottom', 0), wall('left', 90), wall('right', 270), middle],
    flaps: tabs.map((corners) => ({ corners, label: 'glue' })),
  };
}

function paperDie(solid: Solid, width: Micrometres): Form {
  const { size, sides, tabs, folds } = dieNet(solid, width);
  const closed = (corners: readonly Corner[]): string => `${cornersPath(corners)}Z`;
  // Grown by a hair, so that rounding leaves no crack between two parts.
  const parts = [...sides.map(({ corners }) => corners), ...tabs].map((corners) => ({
    d: offsetPath(closed(corners), 0.01),
  }));
  const whole = sides.map(({ matrix, corners }, face): Panel => {
    const [a, b, c, d, x, y] = matrix;
    return { face, transform: [a, b, c, d, toPoints(x), toPoints(y)], clip: () => closed(corners) };
  });
  // Each side is laid down twice: all the bleeds first, so that none covers a neighbour.
  const bleeds = whole.map((side): Panel => ({ ...side, clip: (bleed) => offsetPath(side.clip(0), toPoints(bleed)) }));
  return {
    name: 'die',
    size,
    lines: { cut: unitedPath(parts), slits: '', scores: segmentsPath(folds) },
    panels: [...bleeds, ...whole],
    flaps: tabs.map((corners) => ({ corners })),
  };
}

/**
 * A strip that folds into a tent: glue flap, back (head down), front, base. The two figures meet head to head at
 * the ridge, and the base is glued over the flap.
 */
function standee({ size: { width, height }, outline }: Component): Form {
  const baseDepth = Math.min(30 * MM, Math.round(height * 0.45));
  const flap = Math.round(baseDepth * 0.8);
  const back: Rect = { x: 0, y: flap, width, height };
  const front: Rect = { ...back, y: flap + height };
  const size = { width, height: flap + 2 * height + baseDepth };
  const across = (y: Micrometres, left = 0, right = width): Segment => segment(left, y, right, y);
  const form = (cut: string, ridge: Segment): Form => ({
    name: 'standee',
    size,
    lines: { cut, slits: '', scores: segmentsPath([across(flap), ridge, across(front.y + height)]) },
    panels: [panel('back', back, 180, 'left', 'right'), panel('front', front, 0, 'left', 'right')],
    flaps: [{ corners: [...across(0), ...across(flap, width, 0)], label: 'glue' }],
  });
  if (outline === undefined) return form(rectPath(rectOf(size)), across(front.y));

  const crown = pathBounds(intersectionOf({ d: outline }, { d: rectPath({ x: 0, y: 0, width, height: HINGE }) }));
  const ridge: Rect = { x: fromPoints(crown?.x ?? 0), y: 0, width: fromPoints(crown?.width ?? 0), height: HINGE };
  const half = (foot: Micrometres): string =>
    unitedPath(
      [outline, rectPath(ridge), rectPath({ x: 0, y: height - HINGE, width, height: foot + HINGE })].map((d) => ({
        d,
      })),
    );
  const top = toPoints(front.y);
  const cut = unitedPath([
    { d: transformPath([1, 0, 0, 1, 0, top], half(baseDepth)) },
    { d: transformPath([1, 0, 0, -1, 0, top], half(flap)) },
  ]);
  return form(cut, across(front.y, ridge.x, ridge.x + ridge.width));
}
