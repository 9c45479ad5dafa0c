import { WHITE } from '../../drawing/color.ts';
import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import {
  compose,
  ellipsePath,
  grown,
  linePath,
  type Point,
  rotation,
  scaling,
  transformPoint,
  translation,
} from '../../drawing/geometry.ts';
import type { BookText } from '../book.ts';
import { centreOf, drawingAround, turnedBox, unionOf } from './canvas.ts';
import { labelAt } from './label.ts';
import { numberedMark, type Pen } from './marks.ts';
import { type Sprite, spriteBox, spriteNodes } from './sprite.ts';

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

interface Part {
  readonly nodes: readonly DrawNode[];
  readonly box: Box;
}

/** In points: anything wider is a board or a sheet, and is shown across the page. */
const WIDEST_CARD = 270;
const MOST_IN_A_ROW = 5;

/** Pieces side by side, in true proportion to one another. `width` is that of the widest. */
export function drawLineup(exhibits: readonly Exhibit[], width: number | undefined, pen: Pen): Drawing {
  const { size, body } = pen.theme;
  const gap = size * 0.9;
  const widest = Math.max(...exhibits.map(({ sprite }) => sprite.width));
  const scale = width === undefined ? usualScale(exhibits, widest, gap, pen) : Math.min(width, body.width) / widest;
  const rows: Part[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const part of exhibits.map((exhibit) => partOf(exhibit, scale, pen))) {
    // A row a little too wide is better shrunk than wrapped.
    if (used + part.box.width > body.width * 1.15) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(part);
    used += part.box.width + gap;
  }

  const placed: Part[] = [];
  let top = 0;
  for (const row of rows) {
    const extent = unionOf(row.map((part) => part.box));
    let left = -(row.reduce((sum, part) => sum + part.box.width + gap, 0) - gap) / 2;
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
  return drawingAround(
    placed.map((part) => part.box),
    placed.flatMap((part) => part.nodes),
  );
}

function usualScale(exhibits: readonly Exhibit[], widest: number, gap: number, { theme }: Pen): number {
  const { width } = theme.body;
  const hasCallouts = exhibits.some(({ callouts }) => callouts.length > 0);
  const share = widest > WIDEST_CARD ? 0.86 : hasCallouts ? 0.41 : 0.33;
  const perRow = Math.ceil(exhibits.length / Math.ceil(exhibits.length / MOST_IN_A_ROW));
  const row = exhibits
    .slice(0, perRow)
    .reduce((sum, { sprite, rotate }) => sum + turnedBox(0, 0, sprite, rotate).width, 0);
  // A small token is enlarged only where its details are pointed out.
  return Math.min(hasCallouts ? 2 : 1, (width * share) / widest, (width - perRow * gap) / row);
}

function partOf(exhibit: Exhibit, scale: number, pen: Pen): Part {
  const { sprite, rotate, stack, label } = exhibit;
  const pose = { centre: [0, 0], scale, rotate, stack } as const;
  const box = spriteBox(sprite, pose);
  const parts: Part[] = [{ nodes: spriteNodes(sprite, pose), box }, ...calloutParts(exhibit, scale, box, pen)];
  if (label)
    parts.push(
      labelAt(label, [0, box.y + box.height + pen.theme.size * 0.3], Math.max(box.width, pen.theme.size * 5), pen),
    );
  return { nodes: parts.flatMap((part) => part.nodes), box: unionOf(parts.map((part) => part.box)) };
}

/** Marks stand outside the piece, on the nearer side, so that they hide nothing. */
function calloutParts({ sprite, rotate, callouts }: Exhibit, scale: number, piece: Box, pen: Pen): Part[] {
  const radius = pen.theme.size * 0.62;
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
    return { nodes, box: grown({ x: mark[0], y: mark[1], width: 0, height: 0 }, radius * 1.15) };
  });
}

function leader(from: Point, to: Point, { theme }: Pen): DrawNode[] {
  const d = linePath([from, to]);
  const dot = ellipsePath(grown({ x: to[0], y: to[1], width: 0, height: 0 }, 1.9));
  return [
    { kind: 'path', d, stroke: { paint: WHITE, width: 2.1 } },
    { kind: 'path', d: dot, fill: theme.colors.accent, stroke: { paint: WHITE, width: 0.7 } },
    { kind: 'path', d, stroke: { paint: theme.colors.accent, width: 0.9 } },
  ];
}
