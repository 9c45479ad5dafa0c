import type { Color, Drawing, DrawNode } from '../drawing/drawing.ts';
import { discPath, type Point, rectanglePath, stampInside } from '../drawing/geometry.ts';
import { ENGLISH } from '../language/own-words.ts';
import type { PhraseKey } from '../language/phrases/index.ts';
import { hashOf } from '../source/hash.ts';
import { distance, type Square } from './directions.ts';
import { MOST_SQUARES, type Move, PASSES } from './moves.ts';
import { type BoardPosition, squaresReached } from './reach.ts';
import { routesOf } from './routes.ts';
import { arrowhead, band, CELL, cross, landing, PAPER, pen, pointer, tint, trail } from './symbols.ts';

export interface DiagramOptions {
  /** Drawn on the piece. */
  readonly icon?: Drawing;
  /** As `#rrggbb`; a dark colour reads best. */
  readonly color?: Color;
  /** How many squares to show on each side of the piece. By default, enough for its longest bounded move. */
  readonly reach?: number;
}

const INK = '#22303f';
const LEAST_REACH = 2;
const REACH_OF_ENDLESS_LINE = 3;
const LONGEST_PLAIN_PATH = 3;
const FRAME = 0.6;
/** For a square on the way, which must not outweigh those where the move ends. */
const SMALL_CROSS = 0.55;

/** A square picture of where a piece can go from the middle of an empty board. Forward is up. */
export function movesDiagram(
  moves: readonly Move[],
  { icon, color = INK, reach: wanted }: DiagramOptions = {},
): Drawing {
  const reach = Math.min(MOST_SQUARES, Math.max(1, Math.round(wanted || reachOf(moves))));
  const side = (2 * reach + 1) * CELL + 2 * FRAME;
  const centreOf = ([right, forward]: Square): Point => [side / 2 + right * CELL, side / 2 - forward * CELL];
  const { bands, trails, arrows } = routeNodes(moves, reach, centreOf, color);
  const ends = endNodes(moves, reach, centreOf, color, new Set(arrows.keys()));
  const nodes = [
    ...boardNodes(reach, color),
    ...bands,
    ...trails,
    ...ends,
    ...arrows.values(),
    ...pieceNodes(side / 2, color, icon),
  ];
  const key = hashOf('moves', JSON.stringify([moves, reach, color, icon?.key]));
  return { key, width: side, height: side, nodes };
}

/** The marks that the diagrams of these moves use, each one square in size, with what it means. */
export function movesLegend(
  moves: readonly Move[],
  { color = INK }: Pick<DiagramOptions, 'color'> = {},
  words = ENGLISH,
): { drawing: Drawing; meaning: string }[] {
  const middle: Point = [CELL / 2, CELL / 2];
  const across: Point[] = [
    [3, CELL / 2],
    [CELL - 3, CELL / 2],
  ];
  const mark = (over: Move['over'], captures = true, removesFriends = false): DrawNode[] =>
    landing(middle, { over, removesFriends }, captures, color);
  const passing = {
    nothing: 'moves_clear',
    friends: 'moves_over_friends',
    enemies: 'moves_over_enemies',
    all: 'moves_over_all',
  } as const;
  const entries: [isUsed: (move: Move) => boolean, meaning: PhraseKey, nodes: DrawNode[]][] = [
    ...PASSES.map((over): (typeof entries)[number] => [
      (move) => move.over === over && move.capture !== 'only' && move.pattern.kind !== 'mimic',
      passing[over],
      mark(over),
    ]),
    [(move) => move.capture === 'none', 'moves_no_capture', mark('nothing', false)],
    [(move) => move.capture === 'only', 'moves_only_capture', cross(middle, color)],
    [stopsShort, 'moves_stop_short', cross(middle, color, SMALL_CROSS)],
    [(move) => move.removesFriends, 'moves_removes_friends', mark('friends', true, true)],
    [(move) => move.capture === 'sweep', 'moves_sweep', [band(across, color), trail(across, { over: 'all' }, color)]],
    [
      ({ pattern }) => pattern.kind === 'line' && pattern.most === Number.POSITIVE_INFINITY,
      'moves_any_distance',
      [
        trail(
          [
            [1, CELL / 2],
            [8, CELL / 2],
          ],
          { over: 'nothing' },
          color,
        ),
        arrowhead(middle, [8, CELL / 2], color),
      ],
    ],
  ];
  return entries
    .filter(([isUsed]) => moves.some(isUsed))
    .map(([, meaning, nodes]) => ({
      meaning: words.say(meaning),
      drawing: { key: hashOf('move mark', ENGLISH.say(meaning), color), width: CELL, height: CELL, nodes },
    }));
}

function stopsShort({ capture, pattern }: Move): boolean {
  return capture === 'stop' && (pattern.kind !== 'line' || pattern.least > 1);
}

function reachOf(moves: readonly Move[]): number {
  const reaches = moves.flatMap((move) => {
    const { pattern } = move;
    if (pattern.kind !== 'line')
      return routesOf(move, 0).flatMap(({ squares }) => squares.map((square) => distance(square)));
    return Number.isFinite(pattern.most) ? pattern.most : Math.max(REACH_OF_ENDLESS_LINE, pattern.least + 1);
  });
  return reaches.reduce((most, reach) => Math.max(most, reach), LEAST_REACH);
}

function boardNodes(reach: number, color: Color): DrawNode[] {
  const count = 2 * reach + 1;
  const d = rectanglePath({ x: FRAME / 2, y: FRAME / 2, width: count * CELL + FRAME, height: count * CELL + FRAME }, 1);
  const darkSquares = Array.from({ length: (count * count - 1) / 2 }, (_, index) => {
    const [column, row] = [(2 * index + 1) % count, Math.floor((2 * index + 1) / count)];
    return rectanglePath({ x: FRAME + column * CELL, y: FRAME + row * CELL, width: CELL, height: CELL });
  });
  return [
    { kind: 'path', d, fill: PAPER },
    { kind: 'path', d: darkSquares.join(''), fill: tint(color, 0.12) },
    { kind: 'path', d, stroke: pen(tint(color, 0.6), FRAME) },
  ];
}

type CentreOf = (square: Square) => Point;

/** `arrows` holds, by its last square, each line that runs on past the edge. */
function routeNodes(
  moves: readonly Move[],
  reach: number,
  centreOf: CentreOf,
  color: Color,
): { bands: DrawNode[]; trails: DrawNode[]; arrows: Map<string, DrawNode> } {
  const bands = new Map<string, DrawNode>();
  const trails = new Map<string, DrawNode>();
  const arrows = new Map<string, DrawNode>();
  for (const move of moves) {
    const routes = routesOf(move, reach + 1);
    for (const [index, { squares }] of routes.entries()) {
      const beyond = squares.findIndex((square) => distance(square) > reach);
      const shown: Square[] = [[0, 0], ...(beyond < 0 ? squares : squares.slice(0, beyond))];
      const points = shown.map(centreOf);
      const [from, last] = points.slice(-2);
      if (!from || !last) continue;
      if (beyond >= 0) {
        const tip: Point = [last[0] + (last[0] - from[0]) * 0.25, last[1] + (last[1] - from[1]) * 0.25];
        arrows.set(String(shown.at(-1)), arrowhead(from, tip, color));
        points.splice(-1, 1, tip);
      }
      if (index >= routesTraced(move, routes.length)) continue;
      if (move.capture === 'sweep') bands.set(String(points), band(points, color));
      trails.set(String(points), trail(points, move, color, reach));
    }
  }
  return { bands: [...bands.values()], trails: [...trails.values()], arrows };
}

/** Crossing routes would draw a net. So a leap is traced long leg first, and a winding path for one heading. */
function routesTraced({ pattern, directions }: Move, routes: number): number {
  if (pattern.kind === 'leap') return routes / 2;
  return pattern.kind === 'path' && pattern.steps.length > LONGEST_PLAIN_PATH ? routes / directions.length : routes;
}

/** One mark for each square where some move can end. */
function endNodes(
  moves: readonly Move[],
  reach: number,
  centreOf: CentreOf,
  color: Color,
  hidden: ReadonlySet<string>,
): DrawNode[] {
  const board: BoardPosition = { columns: 2 * reach + 1, rows: 2 * reach + 1, from: [reach, reach] };
  const ends = new Map<string, { square: Square; move?: Move; captures: boolean; isOnTheWay: boolean }>();
  for (const move of moves) {
    const routes = routesOf(move, reach);
    const empty = new Set(squaresReached([move], board).map(({ to }) => String([to[0] - reach, to[1] - reach])));
    for (const { squares, firstEnd } of routes) {
      for (const [index, square] of squares.entries()) {
        const key = String(square);
        if (distance(square) > reach) break;
        const captures = index >= firstEnd ? move.capture !== 'none' : move.capture === 'stop';
        if (hidden.has(key) || distance(square) === 0 || !(captures || empty.has(key))) continue;
        const earlier = ends.get(key);
        const mover = earlier?.move ?? (empty.has(key) ? move : undefined);
        const isOnTheWay = index < firstEnd && earlier?.isOnTheWay !== false;
        ends.set(key, { square, move: mover, captures: captures || earlier?.captures === true, isOnTheWay });
      }
    }
  }
  return [...ends.values()].flatMap(({ square, move, captures, isOnTheWay }) =>
    move
      ? landing(centreOf(square), move, captures, color)
      : cross(centreOf(square), color, isOnTheWay ? SMALL_CROSS : 1),
  );
}

function pieceNodes(middle: number, color: Color, icon: Drawing | undefined): DrawNode[] {
  const at: Point = [middle, middle];
  const box = { x: middle - 3.5, y: middle - 3.5, width: 7, height: 7 };
  return [
    { kind: 'path', d: discPath(at, 5.2), fill: color, stroke: pen(PAPER, 0.6) },
    icon ? stampInside(icon, box, PAPER) : pointer(at),
  ];
}
