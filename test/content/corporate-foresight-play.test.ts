import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { readMoves } from '../../src/grid/moves.ts';
import { squaresReached } from '../../src/grid/reach.ts';
import { playtest } from '../../src/index.ts';
import { openTrial } from '../../src/pipeline/play/trial.ts';
import { BLOCKED, DECIDING, OVER } from '../../src/play/machine.ts';
import { Chance } from '../../src/units/random.ts';

const SLOW = { timeout: 120_000 };
const FOLDER = 'content/corporate-foresight';
const read = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');

const nameOf = (option) => option.name ?? option;

/** The game's own play.yaml, driven a turn at a time. `edit` changes the text of each file. */
async function openMatch(values, edit = (text) => text) {
  const overlay = new Map([
    ['game.yaml', Buffer.from(edit(read('game.yaml')))],
    [
      'play.yaml',
      Buffer.from(edit(read('play.yaml')).replace('measures:', 'measures:\n  threat: if(threatens, 1, 0)')),
    ],
  ]);
  const problems = new Problems();
  const rules = await openTrial({ path: `${FOLDER}/game.yaml`, players: 2, values, overlay }, problems);
  if (!rules) throw new Error(problems.errors[0].message);
  const { machine } = rules;
  const settled = (start) => {
    let status = start;
    while (status !== DECIDING && status !== OVER) status = machine.run();
    return status;
  };

  /** Plays each legal turn until `holds` is true after one. It is given the turn's choices, and the table is put back. */
  function someTurn(holds, choices = []) {
    const mark = machine.mark();
    return mark.options.some((option, index) => {
      machine.refuel();
      const start = machine.choose(index);
      const isBlocked = start === BLOCKED;
      const status = isBlocked ? start : settled(start);
      const made = [...choices, option];
      const isChoosing = status === DECIDING && machine.decision.kind === 'choice';
      const found = !isBlocked && (isChoosing ? someTurn(holds, made) : holds(made));
      machine.undo(mark);
      return found;
    });
  }

  const threatens = () => rules.measures.get('threat')() === 1;

  /** Whether the company to play takes the rival Chairperson within so many moves, whatever the rival does. */
  function forces(moves) {
    if (threatens()) return true;
    return moves > 1 && someTurn(() => !threatens() && !someTurn(() => !forces(moves - 1)));
  }

  function begin(seed = 1) {
    machine.begin(rules.main, seed);
    settled(machine.run());
  }

  /** Plays a turn such as `Move a1 b3`, and gives the status after it. */
  function play(turn) {
    const choose = (word) => settled(machine.choose(machine.options.findIndex((option) => nameOf(option) === word)));
    return turn.split(' ').map(choose).at(-1);
  }

  const playAtRandom = (random) => settled(machine.wander(random));
  const spaces = rules.zones.find(({ key }) => key === 'squares').layout.spaces[0];

  begin();
  return { rules, spaces, begin, play, playAtRandom, someTurn, threatens, forces };
}

describe('the line-ups', () => {
  // `LINEUP_MOVES=3` searches as deep as the rulebook says, in a minute or two.
  const moves = Number(process.env.LINEUP_MOVES ?? 2);

  it.each([
    ['Level 1', {}],
    ['The Establishment first', { playtest_level: '2' }],
    ['The Disruptors first', { playtest_level: '2', playtest_lineups: '[disruptors, establishment]' }],
  ])('%s: no opening move wins or loses by force', { timeout: 1_200_000 }, async (_, values) => {
    const { someTurn, forces } = await openMatch(values);
    const openings = [];
    someTurn((choices) => void openings.push({ turn: choices.map(nameOf).join(' '), loses: forces(moves) }));
    expect(openings.length).toBeGreaterThan(9);
    expect(openings.filter(({ loses }) => loses)).toEqual([]);
    expect(forces(moves)).toBe(false);
  });

  it.each([
    ['Free Rein on an open line', '[it, sm, cfo, ceo, chairperson, eeo, rd, eq-td]', 'Move e2 d3', 1],
    ['an EQ-SEO', '[eq-seo, sm, cfo, chairperson, ceo, seo, eeo, it]', 'Move a2 a3', 2],
    ['a promotion by OHS', '[ohs, sm, cfo, chairperson, ceo, seo, eeo, it]', 'Move a2 a3', 2],
  ])('the same search finds %s, as the rulebook warns', SLOW, async (_, row, opening, within) => {
    const { play, forces } = await openMatch({ playtest_level: '2' }, (text) => text.replace(/\[eq-td, sm.*\]/, row));
    play(opening);
    expect(forces(within)).toBe(true);
  });
});

it('plays every officer as its card draws it', SLOW, async () => {
  const { rules, spaces, begin, playAtRandom, someTurn, threatens } = await openMatch({
    playtest_level: '2',
    playtest_free_choice: 'true',
  });
  const random = new Chance(1);
  const tried = new Set();
  const roleOf = (piece) => piece.get('role');
  const movesOf = (piece) => readMoves(roleOf(piece).get('moves'), () => roleOf(piece).span, new Problems());
  for (let seed = 1; seed <= 14; seed++) {
    begin(seed);
    let status = DECIDING;
    for (let turn = 0; turn < 24 + seed && status !== OVER; turn++) status = playAtRandom(random);
    const { me } = rules.table;
    if (status === OVER || !me.get('chair')) continue;
    const standing = spaces.flatMap((space) => (space.get('top') ? [{ space, piece: space.get('top') }] : []));
    const seen = ({ column, row }) => (me.index === 0 ? [column, row] : [7 - column, 7 - row]);
    const told = (from, to, takes) => [from, to, ...takes.toSorted()].join(' ');

    const played = new Set();
    let takesChair = false;
    someTurn(([action, from, to]) => {
      const gone = standing.filter(({ piece }) => !piece.get('space'));
      takesChair ||= gone.some(({ piece }) => roleOf(piece).id === 'chairperson');
      const takes = gone.map(({ space }) => seen(space));
      if (nameOf(action) === 'Move') played.add(told(seen(from), seen(to), takes));
    });
    expect(threatens()).toBe(takesChair);

    const chair = String(seen(me.get('chair').get('space')));
    for (const { space, piece } of standing.filter((each) => each.piece.get('side') === me)) {
      if (piece.get('is_dollar') || (piece.get('mimics') && me.get('has_free_rein'))) continue;
      const others = standing
        .filter((other) => other.piece !== piece)
        .map((other) => ({
          at: seen(other.space),
          side: other.piece.get('side') === me ? 'friend' : 'enemy',
          name: roleOf(other.piece).name,
          moves: movesOf(other.piece),
        }));
      const drawn = squaresReached(movesOf(piece), { columns: 8, rows: 8, from: seen(space), others })
        .filter(({ takes }) => !takes.map(String).includes(chair))
        .map(({ to, takes }) => told(seen(space), to, takes));
      const own = [...played].filter((move) => move.startsWith(`${seen(space)} `));
      expect(new Set(own), roleOf(piece).name).toEqual(new Set(drawn));
      tried.add(roleOf(piece).id);
    }
  }
  expect(tried.size).toBe(19);
});

describe('a position that comes up three times', () => {
  const thereAndBack = (play, turns) => [...turns, ...turns].map(play);

  it('is a draw', SLOW, async () => {
    const { play, rules } = await openMatch({});
    expect(thereAndBack(play, ['Move a1 b3', 'Move a8 b6', 'Move b3 a1', 'Move b6 a8']).indexOf(OVER)).toBe(7);
    expect(rules.machine.winners).toEqual([]);
  });

  it('is none while a company is missing turns', SLOW, async () => {
    const { play } = await openMatch({}, (text) => text.replace('setup:', 'setup:\n  - set next.delay to 9'));
    expect(thereAndBack(play, ['Move a1 b3', 'Move b3 a1', 'Move a1 b3', 'Move b3 a1'])).not.toContain(OVER);
  });
});

it('runs at Level 3, with any officers', SLOW, async () => {
  const edited = read('game.yaml')
    .replace('playtest_level: 1', 'playtest_level: 3')
    .replace('free_choice: false', 'free_choice: true');
  const overlay = new Map([['game.yaml', Buffer.from(edited)]]);
  const report = await playtest(FOLDER, { games: 6, threads: 1, overlay });
  expect(report).toMatchObject({ ok: true, stuck: 0 });
  expect(report.finished).toBeGreaterThan(3);
});
