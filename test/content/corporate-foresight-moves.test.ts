import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { readMoves } from '../../src/grid/moves.ts';
import { squaresReached } from '../../src/grid/reach.ts';
import { list } from '../../src/index.ts';
import { openGame } from '../../src/pipeline/open.ts';

const problems = new Problems();
const { game } = await openGame('corporate-foresight', {}, problems);
const rowsOf = (key) => [...game.components, ...game.tables].find((collection) => collection.key === key).rows;
const movesBy = (key) =>
  new Map(rowsOf(key).map((row) => [row.name, readMoves(row.get('moves'), () => row.span, problems)]));
const ROLES = movesBy('roles');
const BUDGETS = movesBy('budgets');

const square = (name) => [name.charCodeAt(0) - 97, Number(name[1]) - 1];
const nameOf = ([column, row]) => `${String.fromCharCode(97 + column)}${row + 1}`;
const friend = (at, name?) => ({ at: square(at), side: 'friend', name, moves: ROLES.get(name) });
const enemy = (at) => ({ at: square(at), side: 'enemy' });

/** `c3xb2` ends on c3, and takes the piece on b2 off the board. */
function reached(moves, from, ...others) {
  return squaresReached(moves, { columns: 8, rows: 8, from: square(from), others })
    .map(({ to, takes }) => [to, ...takes].map(nameOf).join('x'))
    .sort()
    .join(' ');
}

const ANY = 7;
const STRAIGHT = ['0,1', '0,-1', '1,0', '-1,0'];
const DIAGONAL = ['1,1', '1,-1', '-1,1', '-1,-1'];
const EVERY_WAY = [...STRAIGHT, ...DIAGONAL];
const NOT_SIDEWAYS = ['0,1', '0,-1', ...DIAGONAL];
const scaled = (step, right, forward) => step.split(',').map((part, axis) => Number(part) * [right, forward][axis]);
const lines = (steps, most) =>
  steps.flatMap((step) => Array.from({ length: most }, (_, index) => scaled(step, index + 1, index + 1)));
const leaps = (short, long) => DIAGONAL.flatMap((step) => [scaled(step, short, long), scaled(step, long, short)]);
const Z_AND_U = [...leaps(2, 6), ...leaps(2, 2)];

const CROWD = [friend('a2'), friend('h5'), enemy('b1'), enemy('c3')];

/** Each role: where it can go from the middle of an empty board, and from a1 in the crowd. */
const EXPECTED = [
  ['Dollar Spend', lines(['0,1', '1,0', '-1,0'], 1), ''],
  ['Chairperson', lines(EVERY_WAY, 1), 'b1xb1 b2'],
  ['CEO', lines(EVERY_WAY, ANY), 'b1xb1 b2 c3xc3'],
  ['COO', lines(NOT_SIDEWAYS, ANY), 'b2 c3xc3'],
  ['CFO', lines(STRAIGHT, ANY), 'b1xb1'],
  ['S&M', lines(DIAGONAL, ANY), 'b2 c3xc3'],
  ['HR', leaps(1, 2), 'b1xb1 b3 c2'],
  ['R&D', lines(STRAIGHT, ANY), 'a3 a4 a5 a6 a7 a8 b1xb1'],
  ['Senior T&D', lines(NOT_SIDEWAYS, 3), 'b2 c3xc3'],
  ['IT', Z_AND_U, 'c3xc3 c7 g3'],
  ['Board Member', lines(EVERY_WAY, 3), 'b1xb1 b2 c1 c3xc3 d1 d4'],
  ['SEO', lines(EVERY_WAY, 3), 'a3xa2 a4xa2 b1xb1 b2 c3xc3'],
  [
    'EQ-SEO',
    lines(EVERY_WAY, 6),
    'a3 a4 a5 a6 a7 b1xb1 b2 c1xb1 c3xc3 d1xb1 d4xc3 e1xb1 e5xc3 f1xb1 f6xc3 g1xb1 g7xc3',
  ],
  ['EEO', lines(EVERY_WAY, 3), 'a3 a4 b1xb1 b2 c3xc3'],
  ['OHS', lines(EVERY_WAY, 4), 'b1xb1 b2 c1 c3xc3 d1 d4 e1 e5'],
  ['Quality Manager', Z_AND_U, 'c3xb1xc3 c3xc3 c7 g3xb1'],
  ['T&D', leaps(1, 2), 'b1xb1 b3xa2 c2xa2'],
  ['EQ-T&D', leaps(1, 2), 'b3 b3xb1 c2 c2xb1'],
  ['IR Officer', leaps(1, 2), 'b1xb1 b3xa2 c2xa2'],
  ['EQ-IR Officer', leaps(1, 2), 'b1xb1 b3 c2'],
];

it('reads a move for every role, and leaves none untested', () => {
  expect(problems.list).toEqual([]);
  expect([...ROLES.keys()]).toEqual(EXPECTED.map(([name]) => name));
});

describe.each(EXPECTED)('%s', (name, offsets, inCrowd) => {
  it('crosses an empty board', () => {
    const arrivals = squaresReached(ROLES.get(name), { columns: 15, rows: 15, from: [7, 7] });
    expect(new Set(arrivals.map(({ to }) => `${to[0] - 7},${to[1] - 7}`))).toEqual(new Set(offsets.map(String)));
  });

  it('jumps and takes in a crowd', () => {
    expect(reached(ROLES.get(name), 'a1', ...CROWD)).toBe(inCrowd);
  });
});

it.each([
  ['Dollar Spend', 'takes only diagonally', 'd2', [enemy('d3'), enemy('e3'), enemy('c2')], 'e2 e3xe3'],
  ['CEO', 'stays level with the front piece', 'a1', [friend('b1'), friend('h3')], 'a2 a3 b2 c3'],
  ['CEO', 'copies a clear L', 'a1', [friend('b1'), friend('h3', 'HR')], 'a2 a3 b2 b3 c2 c3'],
  ['CEO', 'cannot jump when it copies', 'a1', [friend('b1'), friend('a2'), friend('h3', 'HR')], 'b2 c3'],
  ['COO', 'stays within 6 of the CEO', 'a1', [friend('h8', 'CEO')], 'b2 c3 d4 e5 f6 g7'],
  ['COO', 'stays level with the front piece', 'a1', [friend('h2')], 'a2 b2'],
  ['Senior T&D', 'stays level with the front piece', 'a1', [friend('h2')], 'a2 b2'],
])('%s %s', (name, _, from, others, expected) => {
  expect(reached(ROLES.get(name), from, ...others)).toBe(expected);
});

it.each([
  ['No funding', 'c4 e4', 'c4'],
  ['2 CFO, 1 S&M', 'c4 c5 d5 d6 e4 e5', 'c4 c5 e5xe5'],
  ['1 CFO, 2 S&M, 1 R&D', 'b6 c3 c4 c5 d3 d5 e3 e4 e5 f6', 'b6 c3 c4 c5 e3xe3 e5xe5'],
  ['1 CFO, 1 Quality Manager', 'c4 d5 e4', 'c4 d5xd5'],
])('funds a Dollar Spend with %s', (name, alone, amongEnemies) => {
  expect(reached(BUDGETS.get(name), 'd4')).toBe(alone);
  expect(reached(BUDGETS.get(name), 'd4', ...['d5', 'e5', 'e4', 'e3', 'd3'].map(enemy))).toBe(amongEnemies);
});

it('lets no role take a piece of the back row on the first move', () => {
  const files = [...'abcdefgh'];
  const enemies = files.flatMap((file) => [enemy(`${file}7`), enemy(`${file}8`)]);
  for (const [name, moves] of ROLES) {
    for (const file of files) {
      const friends = files.flatMap((other) => [friend(`${other}2`), ...(other === file ? [] : [friend(`${other}1`)])]);
      expect(reached(moves, `${file}1`, ...friends, ...enemies), name).not.toContain('8');
    }
  }
});

it('words what each role jumps as its moves have it', async () => {
  const { roles } = (await list('corporate-foresight')).components;
  const jumping = (words) => roles.filter(({ jumps }) => jumps === words).map(({ name }) => name);
  expect(jumping('Friends only.')).toEqual(['R&D', 'EEO']);
  expect(jumping('Enemies only.')).toEqual(['Board Member', 'OHS']);
  expect(jumping('Friends, who are lost.')).toEqual(['SEO', 'T&D', 'IR Officer']);
  expect(jumping('Any piece.')).toEqual(['HR', 'IT', 'EQ-SEO', 'Quality Manager', 'EQ-T&D', 'EQ-IR Officer']);
});
