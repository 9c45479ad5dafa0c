import { addToGroup } from '../../diagnostics/group-by.ts';
import type { Cells } from '../../drawing/cells.ts';
import type { Box, Color } from '../../drawing/drawing.ts';
import { centreOf, type Point } from '../../drawing/geometry.ts';
import type { BookText } from '../book.ts';
import { enclosing, turnedBox } from './canvas.ts';
import type { Callout } from './lineup.ts';
import type { Sprite } from './sprite.ts';

export const EDGES = ['left', 'right', 'above', 'below'] as const;
export const ARROW_STYLES = ['solid', 'dashed', 'both', 'line', 'blocked'] as const;

/** A board and what lies on it, at true size, measured from the board's top left corner. */
export interface Scene {
  readonly width: number;
  readonly height: number;
  readonly face?: Sprite;
  readonly cells?: Cells;
  /** The part shown, if not all. */
  readonly area?: Box;
  readonly isCheckered: boolean;
  readonly hasCoordinates: boolean;
  readonly pieces: readonly SpritePlacement[];
  readonly highlights: readonly Highlight[];
  readonly arrows: readonly Arrow[];
  readonly labels: readonly { readonly box: Box; readonly text: BookText }[];
  readonly callouts: readonly Callout[];
}

export interface SpritePlacement {
  readonly sprite: Sprite;
  readonly at: Box | (typeof EDGES)[number];
  readonly rotate: number;
  readonly scale: number;
  readonly stack: number;
  readonly isFaded: boolean;
  readonly badge?: string;
  readonly label?: BookText;
}

export interface Highlight {
  readonly box: Box;
  readonly color?: Color;
}

export interface Arrow {
  readonly stops: readonly Box[];
  readonly style: (typeof ARROW_STYLES)[number];
  readonly label?: string;
  readonly color?: Color;
}

export interface Positioned {
  readonly piece: SpritePlacement;
  readonly box: Box;
  /** Less than 1 where pieces crowd a cell. */
  readonly squeeze: number;
}

/** A piece that covers more of its cell's width than this lies alone in the middle. */
const SMALL = 0.62;
/** In ems: the least room for the words below a piece. */
export const LABEL_WIDTH = 4.4;

/** Where each piece lies, in the order given. `unit` is the true length that will print as one em. */
export function positionPieces(scene: Scene, shown: Box, unit: number): Positioned[] {
  // Pieces are laid out together if they line one edge, or are small and share a cell.
  const groups = new Map<string, SpritePlacement[]>();
  for (const [index, piece] of scene.pieces.entries()) {
    const { at } = piece;
    const key = typeof at === 'string' ? at : sizeOf(piece).width < at.width * SMALL ? `${at.x} ${at.y}` : `${index}`;
    addToGroup(groups, key, piece);
  }
  const onBoard = [...groups.values()].flatMap((pieces) =>
    typeof pieces[0]?.at === 'object' ? sharing(pieces, pieces[0].at) : [],
  );
  const margin = scene.hasCoordinates ? unit : 0;
  const core = enclosing([
    { ...shown, x: shown.x - margin, width: shown.width + margin, height: shown.height + margin },
    ...onBoard.map(({ box }) => box),
  ]);
  const sides = (['left', 'right'] as const).flatMap((edge) => linedUp(groups.get(edge) ?? [], edge, core, unit));
  const taller = enclosing([core, ...sides.map(({ box }) => ({ ...box, height: box.height + unit }))]);
  const ends = (['above', 'below'] as const).flatMap((edge) =>
    linedUp(groups.get(edge) ?? [], edge, { ...taller, x: core.x, width: core.width }, unit),
  );
  const found = new Map([...onBoard, ...sides, ...ends].map((each) => [each.piece, each]));
  return scene.pieces.flatMap((piece) => found.get(piece) ?? []);
}

function sizeOf({ sprite, scale, rotate }: SpritePlacement, [x, y]: Point = [0, 0], squeeze = 1): Box {
  return turnedBox(x, y, { width: sprite.width * scale * squeeze, height: sprite.height * scale * squeeze }, rotate);
}

function sharing(pieces: readonly SpritePlacement[], cell: Box): Positioned[] {
  const [x, y] = centreOf(cell);
  const columns = Math.ceil(Math.sqrt(pieces.length));
  const rows = Math.ceil(pieces.length / columns);
  const pitch = pieces.reduce((most, piece) => Math.max(most, sizeOf(piece).width, sizeOf(piece).height), 0) * 1.06;
  const squeeze = pieces.length > 1 ? Math.min(1, (cell.width * 0.94) / (columns * pitch)) : 1;
  return pieces.map((piece, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, pieces.length - row * columns);
    const centre: Point = [
      x + ((index % columns) - (inRow - 1) / 2) * pitch * squeeze,
      y + (row - (rows - 1) / 2) * pitch * squeeze,
    ];
    return { piece, box: sizeOf(piece, centre, squeeze), squeeze };
  });
}

function linedUp(
  pieces: readonly SpritePlacement[],
  edge: (typeof EDGES)[number],
  core: Box,
  unit: number,
): Positioned[] {
  const isUpright = edge === 'left' || edge === 'right';
  const slots = pieces.map((piece) => {
    const { width, height } = sizeOf(piece);
    const labelRoom = piece.label ? unit * 2.1 : 0;
    return {
      piece,
      width: Math.max(width, piece.label ? unit * LABEL_WIDTH : 0),
      height: height + labelRoom,
      labelRoom,
    };
  });
  const gap = unit * 0.7;
  const length = slots.reduce((sum, slot) => sum + (isUpright ? slot.height : slot.width) + gap, -gap);
  const depth = slots.reduce((most, slot) => Math.max(most, isUpright ? slot.width : slot.height), 0);
  const [middleX, middleY] = centreOf(core);
  const away =
    (edge === 'left' || edge === 'above' ? -1 : 1) * ((isUpright ? core.width : core.height) / 2 + unit + depth / 2);
  let along = -length / 2;
  return slots.map(({ piece, width, height, labelRoom }) => {
    const own = isUpright ? height : width;
    const [x, y] = isUpright ? [away, along + own / 2] : [along + own / 2, away];
    along += own + gap;
    return { piece, box: sizeOf(piece, [middleX + x, middleY + y - labelRoom / 2]), squeeze: 1 };
  });
}
