import { Problems } from '../../src/diagnostics/problems.ts';
import { recordOf, UNKNOWN, type Value } from '../../src/formula/value.ts';
import { readMoves } from '../../src/grid/moves.ts';

type Fields = Record<string, Value>;

/** Reads moves, giving each fault the path of its field as its file name. */
export function read(...moves: Fields[]) {
  const problems = new Problems();
  const records = moves.map((move) =>
    recordOf(
      { kind: 'record', fields: new Map(Object.keys(move).map((key) => [key, UNKNOWN])) },
      new Map(Object.entries(move)),
    ),
  );
  const result = readMoves(records, (path) => ({ file: path.join('.'), line: 1, column: 1 }), problems);
  return { moves: result ?? [], faults: problems.list };
}

const ZIGZAGS = ['2 forward, 2 forward-right, 2 forward', '2 forward, 2 forward-right, 2 back'];

export const PIECES = {
  pawn: read({ directions: 'forward, sideways', capture: 'none' }, { directions: 'forward-diagonal', capture: 'only' })
    .moves,
  king: read({ directions: 'all' }).moves,
  mimic: read({ directions: 'all', range: 'any', leash: true }, { mimic: true, leash: true }).moves,
  escort: read({ directions: ['forward', 'back', 'diagonal'], range: 'any', near: 'Chief', within: 2 }).moves,
  rook: read({ directions: 'orthogonal', range: 'any' }).moves,
  knight: read({ leap: [1, 2] }).moves,
  stoppingKnight: read({ leap: [1, 2], capture: 'stop' }).moves,
  sweepingKnight: read({ leap: [1, 2], capture: 'sweep' }).moves,
  ruthlessKnight: read({ leap: [1, 2], over: 'friends', removes_friends: true, capture: 'stop' }).moves,
  politeRook: read({ directions: 'orthogonal', range: 'any', over: 'friends' }).moves,
  zigzag: read(...ZIGZAGS.map((path) => ({ path, over: 'all' }))).moves,
  sweepingZigzag: read(...ZIGZAGS.map((path) => ({ path, over: 'all', capture: 'sweep' }))).moves,
  sweeper: read({ directions: 'all', range: 6, over: 'all', capture: 'sweep' }).moves,
  infiltrator: read({ directions: 'all', range: 3, over: 'enemies', capture: 'stop' }).moves,
  ruthless: read({ directions: 'all', range: 3, over: 'friends', removes_friends: true }).moves,
};
