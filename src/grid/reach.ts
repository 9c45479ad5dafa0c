import { distance, isSame, type Square } from './directions.ts';
import type { Move } from './moves.ts';
import { type Route, routesOf } from './routes.ts';

export interface MovingPiece {
  readonly at: Square;
  readonly side: 'friend' | 'enemy';
  readonly name?: string;
  readonly moves?: readonly Move[];
}

/** A board as the moving piece's owner sees it, with `[0, 0]` in the near left corner. */
export interface BoardPosition {
  readonly columns: number;
  readonly rows: number;
  readonly from: Square;
  /** All but the piece that moves. */
  readonly others?: readonly MovingPiece[];
}

/** Where a move ends, and the squares of the pieces that it takes off the board. */
export interface Arrival {
  readonly to: Square;
  readonly takes: readonly Square[];
}

/** Every different result of moving once. */
export function squaresReached(moves: readonly Move[], position: BoardPosition): Arrival[] {
  const arrivals = moves.flatMap((move) =>
    routesIn(move, position)
      .flatMap((route) => follow(route, move, position))
      .filter(({ to }) => mayEndAt(to, move, position)),
  );
  return [...new Map(arrivals.map((arrival) => [JSON.stringify(arrival), arrival])).values()];
}

function routesIn(move: Move, position: BoardPosition): Route[] {
  const patterns = move.pattern.kind === 'mimic' ? friendsIn(position).flatMap(({ moves = [] }) => moves) : [move];
  return patterns.flatMap((pattern) => routesOf(pattern, Math.max(position.columns, position.rows)));
}

function follow(
  { squares, firstEnd }: Route,
  move: Move,
  { columns, rows, from, others = [] }: BoardPosition,
): Arrival[] {
  const { capture, over } = move;
  const arrivals: Arrival[] = [];
  const taken: Square[] = [];
  for (const [index, [right, forward]] of squares.entries()) {
    const to: Square = [from[0] + right, from[1] + forward];
    if (to[0] < 0 || to[0] >= columns || to[1] < 0 || to[1] >= rows) break;
    const side = others.find(({ at }) => isSame(at, to))?.side;
    const mayEnd = index >= firstEnd;
    if (side === undefined) {
      if (mayEnd && capture !== 'only') arrivals.push({ to, takes: [...taken] });
      continue;
    }
    if (side === 'enemy' && capture !== 'none' && (mayEnd || capture === 'stop')) {
      arrivals.push({ to, takes: [...taken, to] });
    }
    if (over !== 'all' && over !== (side === 'friend' ? 'friends' : 'enemies')) break;
    if (side === 'friend' ? move.removesFriends : capture === 'sweep') taken.push(to);
  }
  return arrivals;
}

/** A condition that needs another piece lapses once that piece is gone. */
function mayEndAt(to: Square, { leash, near }: Move, position: BoardPosition): boolean {
  const friends = friendsIn(position);
  const front = Math.max(position.from[1], ...friends.map(({ at }) => at[1]));
  if (leash && friends.length > 0 && to[1] > front) return false;
  const anchors = friends.filter(({ name }) => name === near?.name);
  return !near || anchors.length === 0 || anchors.some(({ at }) => distance(at, to) <= near.within);
}

function friendsIn({ others = [] }: BoardPosition): MovingPiece[] {
  return others.filter(({ side }) => side === 'friend');
}
