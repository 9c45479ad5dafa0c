import { describe, expect, it } from 'vitest';
import { movesDiagram, movesLegend } from '../../src/grid/diagram.ts';
import { type Move, readMoves } from '../../src/grid/moves.ts';
import { type MovingPiece, squaresReached } from '../../src/grid/reach.ts';
import { examplesIn } from '../support/docs.ts';
import { gameFrom } from '../support/games.ts';
import { PIECES, read } from './pieces.ts';

const square = (name: string) => [name.charCodeAt(0) - 97, Number(name[1]) - 1] as const;
const nameOf = ([column, row]: readonly number[]) => `${String.fromCharCode(97 + column)}${row + 1}`;
const friend = (at: string, more = {}): MovingPiece => ({ at: square(at), side: 'friend', ...more });
const enemy = (at: string): MovingPiece => ({ at: square(at), side: 'enemy' });

/** On a chess board. `c3xb2` ends on c3 and takes the piece on b2. */
function reached(moves: Move[], from: string, ...others: MovingPiece[]) {
  const arrivals = squaresReached(moves, { columns: 8, rows: 8, from: square(from), others });
  return arrivals
    .map(({ to, takes }) => [to, ...takes].map(nameOf).join('x'))
    .sort()
    .join(' ');
}

it.each<[keyof typeof PIECES, string, MovingPiece[], string]>([
  ['pawn', 'd2', [], 'c2 d3 e2'],
  ['pawn', 'd2', [enemy('d3'), enemy('e3'), friend('c3')], 'c2 e2 e3xe3'],
  ['king', 'a1', [friend('a2')], 'b1 b2'],
  ['rook', 'a1', [friend('a3'), enemy('c1')], 'a2 b1 c1xc1'],
  ['politeRook', 'a1', [friend('a2'), enemy('a4'), enemy('b1')], 'a3 a4xa4 b1xb1'],
  ['knight', 'd4', [enemy('d5'), friend('d3')], 'b3 b5 c2 c6 e2 e6 f3 f5'],
  ['stoppingKnight', 'a1', [enemy('a2')], 'a2xa2 b3 c2'],
  ['sweepingKnight', 'a1', [enemy('a2'), enemy('a3')], 'b3 b3xa2xa3 c2 c2xa2'],
  ['ruthlessKnight', 'a1', [friend('a2'), enemy('b1')], 'b1xb1 b3xa2 c2xa2'],
  ['zigzag', 'a1', [enemy('a2')], 'c3 c7 g3'],
  ['sweepingZigzag', 'a1', [enemy('b4'), friend('a2')], 'c3 c3xb4 c7xb4 g3'],
  ['infiltrator', 'a1', [enemy('a2'), friend('b2'), friend('b1')], 'a2xa2 a3 a4'],
  ['ruthless', 'a1', [friend('a2'), enemy('b2'), enemy('b1')], 'a3xa2 a4xa2 b1xb1 b2xb2'],
  ['escort', 'a1', [friend('c2', { name: 'Chief' })], 'a2 a3 a4 b2 c3 d4'],
  ['mimic', 'a1', [friend('c1'), friend('h2', { moves: PIECES.knight })], 'a2 b1 b2 c2'],
])('%s from %s', (piece, from, others, expected) => {
  expect(reached(PIECES[piece], from, ...others)).toBe(expected);
});

it('keeps to a least range, and to the directions of a leap', () => {
  expect(reached(read({ directions: 'Forward Right', min_range: 2, range: 3 }).moves, 'a1')).toBe('c3 d4');
  expect(reached(read({ leap: '2, 1', directions: 'forward' }).moves, 'd4')).toBe('c6 e6');
});

it.each([
  [{ directions: ['forward', 'diagnal'] }, '0.directions.1', '`diagonal`'],
  [{ directions: 'all', rang: 2 }, '0.rang', '`range`'],
  [{ directions: 'all', range: 1e9 }, '0.range', '`any`'],
  [{ directions: 'all', min_range: 3, range: 2 }, '0.min_range', 'swap'],
  [{ directions: 'all', over: 'freinds' }, '0.over', '`friends`'],
  [{ directions: 'all', over: 'friends', capture: 'sweep' }, '0.over', 'enemies'],
  [{ directions: 'all', removes_friends: true }, '0.removes_friends', 'over'],
  [{ directions: 'all', near: 'King' }, '0', 'within'],
  [{ range: 2 }, '0', 'directions'],
  [{ leap: [1] }, '0.leap', 'knight'],
  [{ leap: [1, 2], range: 2 }, '0.range', 'two moves'],
  [{ path: '2 forward, 2 back' }, '0.path', 'as in'],
  [{ path: '99999999999 forward' }, '0.path', 'shorter'],
])('locates the fault in %j', (move, file, hint) => {
  expect(read(move).faults).toMatchObject([{ code: 'move-invalid', file, hint: expect.stringContaining(hint) }]);
});

describe('diagrams', () => {
  it('tell every piece from the others, in one colour and with no text', () => {
    const drawings = Object.values(PIECES).map((moves) => movesDiagram(moves, { color: '#000000' }));
    expect(new Set(drawings.map(({ nodes }) => JSON.stringify(nodes))).size).toBe(drawings.length);
    expect(new Set(drawings.flatMap(({ nodes }) => nodes.map(({ kind }) => kind)))).toEqual(new Set(['path']));
  });

  it('put a hollow mark on each square that a pawn steps to, forward being up', () => {
    const { nodes, width } = movesDiagram(PIECES.pawn);
    const hollow = nodes.flatMap((node) =>
      node.kind === 'path' && node.fill === '#ffffff' && node.stroke ? node.d : [],
    );
    const squares = hollow.map((d) =>
      /M([\d.]+) ([\d.]+)/
        .exec(d)
        ?.slice(1)
        .map((at) => Math.floor((5 * Number(at)) / width)),
    );
    expect(squares).toEqual([
      [2, 1],
      [1, 2],
      [3, 2],
    ]);
  });

  it('trace a winding path for one heading, but mark where it ends for all', () => {
    const { nodes } = movesDiagram(PIECES.zigzag, { color: '#000000' });
    expect(nodes.filter((node) => node.stroke?.dash)).toHaveLength(4);
    expect(nodes.filter((node) => node.fill === '#000000' && node.stroke?.paint === '#000000')).toHaveLength(12);
  });

  it('draw a smaller cross on the way than where a move ends', () => {
    const crossesOf = (moves) =>
      movesDiagram(moves, { color: '#000000' })
        .nodes.filter(({ fill, stroke }) => !fill && stroke?.paint === '#ffffff')
        .map(({ d }) => /M([\d.]+) [\d.]+ ?L([\d.]+)/.exec(d))
        .map(([, from, to]) => Math.round(to - from));
    expect(crossesOf(PIECES.pawn)).toEqual([4, 4]);
    expect(crossesOf(PIECES.stoppingKnight)).toEqual(Array(12).fill(2));
  });

  it('have a key to just the marks that they use', () => {
    expect(movesLegend(PIECES.stoppingKnight).map(({ meaning }) => meaning)).toEqual([
      'moves or captures here, passing over any piece',
      'may stop here to capture',
    ]);
  });
});

it('reads the pieces in the docs', async () => {
  const { game, problems } = await gameFrom({ 'game.yaml': examplesIn('docs/moves.md')[0].text });
  const pieces = game.components[0].rows.map(
    (row) => readMoves(row.get('moves') ?? null, () => row.span, problems) ?? [],
  );
  expect(problems.list).toEqual([]);
  expect(pieces.map((moves) => reached(moves, 'd4'))).toEqual([
    'd5',
    'a4 b4 c4 d1 d2 d3 d5 d6 d7 d8 e4 f4 g4 h4',
    'b3 b5 c2 c6 e2 e6 f3 f5',
    'c1 c7 e1 e7',
  ]);
});
