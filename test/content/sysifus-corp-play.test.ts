import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { playtest, playtestDeck } from '../../src/index.ts';
import { openGame } from '../../src/pipeline/open.ts';
import { checkPlay } from '../../src/pipeline/play/check.ts';
import { playBatch } from '../../src/play/batch.ts';
import { compileRules } from '../../src/play/rules.ts';
import { folderWith } from '../support/folder.ts';

const GAME = 'content/sysifus-corp';
const cell = (name) => `item(cells, "${name}")`;
const on = (name) => `${cell(name)}.top`;
const hold = (name, who = 'me') => `move 1 from (pieces(item(politics, "${name}")) where zone = "deck") to ${who}.hand`;
const lay = (name, at, quarters = 0) => `lay(first(pieces(item(projects, "${name}"))), ${cell(at)}, ${quarters})`;
const award = (name) => `move pieces(item(certificates, "${name}")) to awards`;
const FILLER = 'Extend a Deadline';

/** I am on c3 with 5 influence and two cards to pay with. My rival is on d3 with 2. Quick Sync is on c4, and Desk Move on a3. */
const OFFICE = [
  'move everyone.hand to deck; move everyone.folder to project_deck',
  ...[lay('Fridge Audit', 'c3'), lay('Fire Drill', 'd3'), lay('Quick Sync', 'c4'), lay('Desk Move', 'a3')],
  'move pieces(item(projects, "Timesheets")) to folder',
  `set standing to ${on('c3')}; set next.standing to ${on('d3')}; set influence to 5; set next.influence to 2`,
  hold(FILLER),
  hold(FILLER),
];
const paying = (count) => Array(count).fill(FILLER);

/** For each card: its choices, what must follow, what else is given, and any moves before what must follow. */
const CARDS = [
  ['Belittle the Competition', ['d3', 'c4'], `next.here = "c4" and ${on('d3')} = "Quick Sync" and influence = 4`],
  ['Belittle the Competition', ['c4', 'c3', ...paying(2)], 'here = "c4" and blank(hand)'],
  ['Call in a Favor', ['a3'], '"Desk Move" in folder and influence = 3'],
  ['Call in a Favor', ['a3', 'Well Connected'], 'influence = 4', award('Well Connected')],
  ['Call in a Favor', ['a3', 'Expense Account'], 'influence = 5', award('Expense Account')],
  [
    'Develop Relationships',
    ['influence', FILLER],
    'influence = 5',
    hold('Spread a Rumor'),
    [{ Play: 'Spread a Rumor, c4, 1' }],
  ],
  ['Establish a Clique', [2, 'false', 'Quick Sync', 'Fire Drill'], 'next.here = "c4" and influence = 3'],
  [
    'Extend a Deadline',
    ['c4', 'influence'],
    'influence = 2',
    'set influence to 1; set free_moves to 1',
    [{ Move: 'c4' }],
  ],
  ['Extend a Deadline', ['c4', 'card'], 'influence = 3 and count(hand) = 3', 'set free_moves to 1', [{ Move: 'c4' }]],
  [
    'Fan the Flames',
    [0],
    '"Call in a Favor" in hand',
    hold('Call in a Favor'),
    [{ Play: 'Call in a Favor, c4' }, 'pass', { choose: 'Call in a Favor' }],
  ],
  ['Go Through Old Notes', ['more'], 'count(hand) = 4 and influence = 3', 'move 3 from deck to discards'],
  ['Move Up a Deadline', ['a3', 'b3'], `${on('b3')} = "Desk Move" and influence = 3`],
  [
    'Pick Favorites',
    [],
    'count(hand) = 2 and blank(folder)',
    hold('Spread a Rumor'),
    [{ Play: 'Spread a Rumor, c3, 1, Timesheets' }],
  ],
  [
    'Reorganize the Checklist',
    ['W', 'a3', ...paying(2)],
    `here = "b3" and next.here = "c3" and ${on('e3')} = "Desk Move"`,
  ],
  ['Reorganize the Checklist', ['N', 'a1', 2], `${on('a2')} = "Desk Move" and influence = 3`],
  [
    'Reschedule the Meeting',
    ['Timesheets', 'd3', 1],
    'next.standing = "Timesheets" and folder.name = ["Fire Drill"] and next.influence = 2',
  ],
  ['Restructure Priorities', ['c3', 'b2', ...paying(2)], 'here = "b2" and influence = 4'],
  [
    'Slack Off',
    [2, ...paying(2)],
    'influence = 2 and next.influence = 0 and count(discards) = 3',
    'set influence to 0',
  ],
  ['Spread a Rumor', ['a3', 2], `${on('a3')}.facing = 2 and "N" in ${on('a3')}.notes and influence = 3`],
  [
    'Steal the Credit',
    ['Stand In for Someone'],
    'here = "d3" and next.here = "c3" and count(hand) = 2',
    hold('Stand In for Someone'),
  ],
  ['Suck Up to Seniors', [0, FILLER], 'here = "c4" and free_moves = 0', '', [{ Move: 'c4' }]],
  ['Throw Under the Bus', ['influence', 1], 'next.influence = 0 and influence = 4'],
  ['Throw Under the Bus', ['cards', 1, FILLER], 'blank(next.hand) and next.influence = 2', hold('Slack Off', 'next')],
  [
    'Trade Meeting Notes',
    ['true', 'Slack Off', FILLER],
    '"Slack Off" in hand and influence = 3',
    hold('Slack Off', 'next'),
  ],
  ['Volunteer Coworkers', ['unconnected', ...paying(2), 'c4'], 'next.here = "c4" and next.influence = 3'],
  ['Work Overtime', ['any', FILLER], 'hours = 5 and influence = 0'],
];

const RUMOR = { Play: 'Spread a Rumor, c4, 1' };
const facing = `${on('c4')}.facing`;
const REACTIONS = [
  ['Report to HR', [RUMOR], [], `${facing} = 0 and influence = 5 and "Spread a Rumor" in discards`],
  [
    'Report to HR',
    [RUMOR],
    [{ React: 'Report to HR', seat: 1 }],
    `${facing} = 1 and influence = 4`,
    hold('Report to HR'),
  ],
  [
    'Insert Your Own Opinion',
    [RUMOR],
    [{ Play: 'Throw Under the Bus, influence, 0' }],
    'active.influence = 4 and "Spread a Rumor" in active.hand and count(discards) = 2',
    hold('Throw Under the Bus', 'next'),
  ],
  ['Pass the Blame', [RUMOR], [{ choose: 'a3, 3' }], `${facing} = 0 and ${on('a3')}.facing = 3 and influence = 3`],
  [
    'Raise Criticisms',
    [{ Move: 'c4' }],
    [],
    'here = "c4" and influence = 0',
    'set influence to 0; set free_moves to 1',
  ],
];

const CERTIFICATES = [
  ['Rising Star', [], 'influence = 3', 'set influence to 0'],
  ['Go-Getter', [], 'move_hours = 1'],
  ['Agile Mindset', ['a3', 1], `${on('a3')}.facing = 1`],
  ['Hot Desker', ['e4', 0], `${on('e4')} = "Timesheets" and hours = 3`],
  ['Perfect Attendance', [], 'influence = 1', 'set influence to 0'],
  ['Inbox Zero', [FILLER], 'count(hand) = 2 and count(discards) = 1'],
  ['Quick Pivot', [], 'count(folder) = 1 and "Timesheets" in project_discards'],
  ['Thought Leader', [], 'count(hand) = 5'],
  ['Long Memory', [], 'count(hand) = 3', 'move 1 from deck to discards'],
  ['Paper Trail', ['c4'], `connected(here, ${cell('c4')}) and hours = 3`],
];

const replay = (given, moves, outcome) =>
  `:::replay\n${JSON.stringify({ given: [...OFFICE, ...given], moves: [...moves, { expect: outcome }] })}\n:::\n`;

describe('the rules that run', () => {
  it('do what each card, reaction and Certificate says, and what the book’s examples do', async () => {
    const examples = [
      ...CARDS.map(([name, choices, outcome, given = '', after = []]) =>
        replay([hold(name), given], [{ Play: [name, ...choices] }, ...after], outcome),
      ),
      ...REACTIONS.map(([name, before, after, outcome, given = '']) =>
        replay(
          [hold('Spread a Rumor'), hold(name, 'next'), given],
          [...before, { React: name, seat: 2 }, ...after],
          outcome,
        ),
      ),
      ...CERTIFICATES.map(([name, choices, outcome, given = '']) =>
        replay([award(name), given], [{ 'Use a Certificate': [name, ...choices] }], outcome),
      ),
      replay(
        [lay('Mandatory Fun', 'b1'), `set standing to ${on('b1')}`],
        [{ Move: 'a1, Go-Getter' }],
        'count(unvisited) = 2 and "Go-Getter" in awards',
      ),
      replay(
        [lay('Mandatory Fun', 'd1'), `set standing to ${on('d1')}; take unvisited from unvisited`],
        [{ Move: 'e1' }],
        'winners = [me]',
      ),
    ];
    const book = [readFileSync(`${GAME}/rules.md`, 'utf8'), ...examples].join('\n');
    const problems = new Problems();
    const { game } = await openGame(GAME, { overlay: new Map([['rules.md', Buffer.from(book)]]) }, problems);
    await checkPlay(game, problems);
    expect(
      problems.list.map(({ message, notes, hint, line }) => [
        message,
        notes,
        hint,
        book.split('\n')[line - 1]?.slice(-200),
      ]),
    ).toEqual([]);

    const tried = JSON.stringify([CARDS, REACTIONS, CERTIFICATES]);
    const rows = game.components
      .filter(({ key }) => key === 'politics' || key === 'certificates')
      .flatMap(({ rows }) => rows);
    expect(rows.filter(({ name, play }) => !play || !tried.includes(name)).map(({ name }) => name)).toEqual([]);
  });

  it.each([2, 3, 4])('meet no fault with every card in the deck and %i players', async (players) => {
    const problems = new Problems();
    const { game } = await openGame(GAME, {}, problems);
    const rules = compileRules(game, { players, deck: 'all' }, problems);
    const { tally, fault } = playBatch(rules, {
      bots: Array(players).fill('random'),
      seed: players,
      from: 0,
      count: 6,
    });
    expect([fault, tally.sums.stuck]).toEqual([undefined, 0]);
    const unplayed = rules.table.designs.filter(
      ({ row }, design) => row.collection === 'politics' && tally.lists.plays[design] === 0,
    );
    expect(unplayed.map(({ row }) => row.name)).toEqual([]);
  });

  it('let greedy bots finish, and meet what the game expects', async () => {
    expect(await playtest(GAME, { games: 2, threads: 1 })).toMatchObject({ ok: true, finished: 2 });
  });

  it('compare a deck that has home-made cards with the recommended one', async () => {
    const deck = readFileSync(`${GAME}/decks/recommended.yaml`, 'utf8')
      .replace('Report to HR', 'Nap')
      .replace('Steal the Credit', 'Sulk');
    const custom =
      'custom:\n  - { name: Nap, type: Employee, text: Rest., play: add 1 to influence }\n  - { name: Sulk, type: Employee, text: Sulk. }\n';
    const folder = folderWith({ 'mine.yaml': deck + custom });
    const { ok, cards, before, leftOut } = await playtestDeck(`${folder}/mine.yaml`, {
      games: 2,
      bots: 'random',
      threads: 1,
    });
    const played = (list, name) => list.find((card) => card.name === name)?.played;
    expect([ok, played(cards, 'Nap') > 0, played(cards, 'Report to HR')]).toEqual([true, true, undefined]);
    expect([played(before.cards, 'Nap'), played(before.cards, 'Report to HR') > 0]).toEqual([undefined, true]);
    expect(leftOut.at(-1)).toContain('Sulk');
  });
});
