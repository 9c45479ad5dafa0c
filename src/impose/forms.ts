import type { Matrix } from '../drawing/drawing.ts';
import { transformPath } from '../drawing/path.ts';
import type { SideName } from '../face/sides.ts';
import type { Component } from '../game/game.ts';
import { type Micrometres, MM, type Size } from '../units/length.ts';
import { cornersPath, placement, rectPath, segmentsPath } from './art/marks.ts';
import { outlineOf } from './art/shape.ts';
import { boxNet } from './geometry/box-net.ts';
import { type Corner, outset, type Rect, rectOf, type Sides, segment } from './geometry/rect.ts';
import type { Turn } from './geometry/slots.ts';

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

/** What is cut out for one copy of a piece. */
export function formsOf(component: Component): Form[] {
  const { kind, size, box } = component;
  if (box) return [tuckBox(size, box.depth)];
  if (kind === 'standees') return [standee(size)];
  return [
    { name: 'piece', size, lines: { cut: outlineOf(component, 0), slits: '', scores: '' }, panels: [], flaps: [] },
  ];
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

/**
 * A strip that folds into a tent: glue flap, back (head down), front, base. The two figures meet head to head at
 * the ridge, and the base is glued over the flap.
 */
function standee({ width, height }: Size): Form {
  const baseDepth = Math.min(30 * MM, Math.round(height * 0.45));
  const flap = Math.round(baseDepth * 0.8);
  const back: Rect = { x: 0, y: flap, width, height };
  const front: Rect = { ...back, y: flap + height };
  const size = { width, height: flap + 2 * height + baseDepth };
  const folds = [0, 1, 2].map((index) => flap + index * height).map((y) => segment(0, y, width, y));
  return {
    name: 'standee',
    size,
    lines: { cut: rectPath(rectOf(size)), slits: '', scores: segmentsPath(folds) },
    panels: [panel('back', back, 180, 'left', 'right'), panel('front', front, 0, 'left', 'right')],
    flaps: [{ corners: [...segment(0, 0, width, 0), ...segment(width, flap, 0, flap)], label: 'glue' }],
  };
}
