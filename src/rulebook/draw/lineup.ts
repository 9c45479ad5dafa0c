import { WHITE } from '../../drawing/color.ts';
import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import {
  centreOf,
  compose,
  discPath,
  lineBetween,
  type Point,
  rotation,
  scaling,
  squareAround,
  transformPoint,
  translation,
} from '../../drawing/geometry.ts';
import { sum } from '../../units/numbers.ts';
import type { BookText } from '../book.ts';
import { drawingAround, enclosing, flattened, type Layer, turnedBox } from './canvas.ts';
import { labelAt, MARK_RADIUS, numberedMark, type Pen } from './marks.ts';
import { type Sprite, spriteLayer } from './sprite.ts';

export interface Callout {
  readonly number: number;
  /** On the face, at its true size. */
  readonly box: Box;
}

export interface Exhibit {
  readonly sprite: Sprite;
  readonly rotate: number;
  readonly stack: number;
  readonly label?: BookText;
  readonly callouts: readonly Callout[];
}

/** In points: anything wider is a board or a sheet, and is shown across the page. */
const WIDEST_CARD = 270;
const MOST_IN_A_ROW = 5;

/** Pieces side by side, in true proportion to one another. `width` is that of the widest. */
export function drawLineup(exhibits: readonly Exhibit[], width: number | undefined, pen: Pen): Drawing {
  const { size, pictureRoom } = pen.theme;
  const gap = size * 0.9;
  const widest = Math.max(...exhibits.map(({ sprite }) => sprite.width));
  const scale = width === undefined ? usualScale(exhibits, widest, gap, pen) : Math.min(width, pictureRoom) / widest;
  const layers = exhibits.map((exhibit) => exhibitLayer(exhibit, scale, pen));
  // A row a little too wide is better shrunk than wrapped.
  return drawingAround(flattened(centredRows(wrapped(layers, pictureRoom * 1.15, gap), gap)));
}

function wrapped(layers: readonly Layer[], width: number, gap: number): Layer[][] {
  const rows: Layer[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const layer of layers) {
    if (used + layer.box.width > width) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(layer);
    used += layer.box.width + gap;
  }
  return rows;
}

function centredRows(rows: readonly (readonly Layer[])[], gap: number): Layer[] {
  const placed: Layer[] = [];
  let top = 0;
  for (const row of rows) {
    const extent = enclosing(row.map(({ box }) => box));
    let left = -(sum(row.map(({ box }) => box.width + gap)) - gap) / 2;
    for (const { nodes, box } of row) {
      const [x, y] = [left - box.x, top - extent.y];
      placed.push({
        nodes: [{ kind: 'group', transform: translation(x, y), children: nodes }],
        box: { ...box, x: left, y: box.y + y },
      });
      left += box.width + gap;
    }
    top += extent.height + gap;
  }
  return placed;
}

function usualScale(exhibits: readonly Exhibit[], widest: number, gap: number, { theme }: Pen): number {
  const { body, pictureRoom } = theme;
  const hasCallouts = exhibits.some(({ callouts }) => callouts.length > 0);
  const share = widest > WIDEST_CARD ? 0.86 : hasCallouts ? 0.41 : 0.33;
  const perRow = Math.ceil(exhibits.length / Math.ceil(exhibits.length / MOST_IN_A_ROW));
  const row = sum(exhibits.slice(0, perRow).map(({ sprite, rotate }) => turnedBox(0, 0, sprite, rotate).width));
  // A small token is enlarged only where its details are pointed out.
  return Math.min(hasCallouts ? 2 : 1, (body.width * share) / widest, (pictureRoom - perRow * gap) / row);
}

function exhibitLayer(exhibit: Exhibit, scale: number, pen: Pen): Layer {
  const { sprite, rotate, stack, label } = exhibit;
  const { size } = pen.theme;
  const piece = spriteLayer(sprite, { centre: [0, 0], scale, rotate, stack });
  const { box } = piece;
  const words = label ? [labelAt(label, [0, box.y + box.height + size * 0.3], Math.max(box.width, size * 5), pen)] : [];
  return flattened([piece, ...calloutLayers(exhibit, scale, box, pen), ...words]);
}

/** Marks stand outside the piece, on the nearer side, so that they hide nothing. */
function calloutLayers({ sprite, rotate, callouts }: Exhibit, scale: number, piece: Box, pen: Pen): Layer[] {
  const radius = pen.theme.size * MARK_RADIUS;
  const onPage = compose(rotation(rotate), scaling(scale), translation(-sprite.width / 2, -sprite.height / 2));
  const targets = callouts
    .map(({ number, box }) => {
      const size = { width: box.width * scale, height: box.height * scale };
      return { number, box: turnedBox(...transformPoint(onPage, centreOf(box)), size, rotate) };
    })
    .sort((a, b) => centreOf(a.box)[1] - centreOf(b.box)[1] || a.box.x - b.box.x);
  const lowest = new Map<number, number>();
  return targets.map(({ number, box }) => {
    const [x, y] = centreOf(box);
    const isCrowded = (side: number): boolean => y < (lowest.get(side) ?? Number.NEGATIVE_INFINITY) + radius * 2.3;
    const isCentral = Math.abs(x) < piece.width * 0.08;
    const side = isCentral ? (isCrowded(1) && !isCrowded(-1) ? -1 : 1) : Math.sign(x);
    const level = isCrowded(side) ? (lowest.get(side) ?? y) + radius * 2.3 : y;
    lowest.set(side, level);
    const mark: Point = [side * (piece.width / 2 + radius * 1.6), level];
    const tip: Point = [x + (side * box.width) / 2, y];
    const nodes = [...leader(mark, tip, pen), ...numberedMark(String(number), mark, radius, pen)];
    return { nodes, box: squareAround(mark, radius * 1.15) };
  });
}

function leader(from: Point, to: Point, { theme }: Pen): DrawNode[] {
  const d = lineBetween(from, to);
  const dot = discPath(to, 1.9);
  return [
    { kind: 'path', d, stroke: { paint: WHITE, width: 2.1 } },
    { kind: 'path', d: dot, fill: theme.colors.accent, stroke: { paint: WHITE, width: 0.7 } },
    { kind: 'path', d, stroke: { paint: theme.colors.accent, width: 0.9 } },
  ];
}
