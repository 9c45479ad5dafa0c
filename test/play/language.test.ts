import { describe, expect, it } from 'vitest';
import { cellBox, hexCell } from '../../src/drawing/cells.ts';
import { centreOf } from '../../src/drawing/geometry.ts';
import { faultsIn } from './support.ts';

const GAME = `players: { min: 2, max: 3 }
play: play.yaml
values: { limit: 5 }
rulebooks: { rules: rules.md }
tables: { sites: { items: [{ name: Mine, yield: 2 }, { name: Farm, yield: 1 }] } }
components:
  cards:
    items:
      - { name: Ace, power: 1, copies: 3, play: add power to coins }
      - { name: Bolt, power: 2, copies: 2, play: { choose: rival from rivals where coins > 0, cost: 1 from coins, do: take power from rival.coins } }
      - { name: Ward, power: 0, copies: 2, play: { on: strike(card), if: card.power > 0, do: cancel } }
  pawns: { kind: tokens, size: 10mm, count: 4 }
`;
const TABLE = `zones:
  deck: { holds: cards, seen: nobody, refill: pile }
  pile: { holds: cards }
  hand: { holds: cards, per: player, seen: owner }
  board: { holds: pawns, grid: 3x3 }
  land: { holds: cards, spaces: sites }
counters:
  coins: { per: player, start: 2, max: limit }
  bonus: { per: player, lasts: turn }
  wear: { per: cards, start: power }
  seen_cards: { holds: cards, many: true }
  gold: { per: land, start: yield }
  pot: 0
`;
const PLAYING = `actions:
  Play:
    choose: card from hand
    cost: card to pile
    do: { announce strike(card): play card }
  Rest: add 1 to bonus
reactions:
  Answer: { on: strike, choose: card from hand where power = 0, cost: card to pile, do: play card }
`;
const deal = (name, to = 'hand') => `move 1 from item(cards, "${name}") to ${to}`;
const replay = (given, moves, more = {}) => `:::replay\n${JSON.stringify({ ...more, given, moves }, null, 1)}\n:::\n`;
const files = (play, rules = '') => ({ 'game.yaml': GAME, 'play.yaml': TABLE + play, 'rules.md': rules });

describe('steps', () => {
  /** What is given, and what must then be true. */
  const CASES = [
    ['move cards to deck; move 2 from deck to everyone.hand', 'count(deck) = 3 and all(everyone, count(hand) = 2)'],
    ['move cards to deck; move 9 from deck to hand', 'count(hand) = 7'],
    ['move cards to pile; move 2 from deck to hand', 'count(deck) = 5 and blank(pile)'],
    [`${deal('Ace', 'pile')}; move 1 from item(cards, "Bolt") under pile`, 'pile.name = ["Ace", "Bolt"]'],
    ['move cards to hand; move hand where power > 0 to box', 'count(pieces(cards) where zone = "box") = 5'],
    ['move cards to next.hand; move 3 random from next.hand to hand', 'count(hand) = 3 and first(hand).owner = me'],
    ['move first(pile) to hand; set first(pile).wear to 3', 'blank(hand)'],
    ['add 9 to coins', 'coins = limit'],
    ['take 9 from rivals.coins to pot', 'pot = 2 and next.coins = 0'],
    ['add -3 to pot', 'pot = -3'],
    ['set coins to 0; reset coins', 'coins = 2'],
    [
      'add pieces(cards) to seen_cards; add pieces(cards) to seen_cards; take first(seen_cards) from seen_cards',
      'count(seen_cards) = 6',
    ],
    ['add 1 to (pieces(cards) where power = 2).wear', 'sum(pieces(cards).wear) = 9'],
    [{ 'as everyone': 'move first(pieces(cards) where blank(owner)) to hand' }, 'all(everyone, count(hand) = 1)'],
    [{ 'repeat 2 times': 'add 1 to pieces(cards).wear; set pot to sum(pieces(cards).wear)' }, 'pot = 21'],
    ['let n be 2; add 1 to n; set pot to n when n > 2; set pot to 9 when n > 3', 'pot = 3'],
    [
      [
        { 'if pot > 0': 'let n be 1' },
        { 'else if coins = 2': 'set pot to 7' },
        { else: 'set pot to 8' },
        'add 1 to pot when blank(n)',
      ],
      'pot = 8',
    ],
    [
      [{ 'repeat 3 times': { 'for each n in [1, 2]': 'add n to pot' } }, { 'while pot < 20': 'add 5 to pot' }],
      'pot = 24',
    ],
    [{ 'as everyone': 'add seat to coins' }, 'everyone.coins = [3, 4] and me.seat = 1'],
    ['choose n from [4] at random; set pot to n', 'pot = 4'],
    [`${deal('Ace', 'item(land, "Mine")')}`, '(land where not empty).gold = [2] and first(land) = first(sites)'],
    [
      'move 1 from pawns to board where column = row',
      'in_a_row(board where not empty) = 3 and first(pieces(pawns)).space = "a1"',
    ],
    ['', 'distance(first(board), at(board, 8)) = 2 and direction(first(board), at(board, 9)) = "NE"'],
    [
      '',
      'toward(first(board), "N") = "a2" and blank(toward(first(board), "S")) and beyond(first(board), "E").name = ["b1", "c1"]',
    ],
    [
      '',
      'count(at(board, 5).neighbors) = 8 and count(first(board).sides) = 2 and turned(["N", "SW"], 1) = ["E", "NW"]',
    ],
    [
      `${deal('Ace')}; ${deal('Ace')}`,
      'at(hand, 1) != at(hand, 2) and at(hand, 1) = item(cards, "Ace") and position(at(hand, 2), hand) = 2',
    ],
    [`${deal('Ace')}; ${deal('Bolt')}; set next.coins to 0; play hand`, 'coins = 3'],
  ];

  it('do what the manual says', async () => {
    const rules = CASES.map(([given, outcome]) => replay(given, [{ expect: outcome }])).join('\n');
    expect(await faultsIn(files(PLAYING, rules))).toEqual([]);
  });

  it('choose, pay, react and end in the order of play', async () => {
    const play = `${PLAYING}  Tax: { on: strike, must: true, if: actor = me, do: add 1 to pot }
turn: [keep acting, add 10 to pot]
score: coins
ties: 0 - seat
rounds: 2`;
    const rules = [
      replay(deal('Bolt'), [{ Play: 'Bolt', expect: ['coins = 1', 'next.coins = 0', 'pot = 1'] }]),
      replay(`${deal('Ace')}; ${deal('Ward', 'next.hand')}`, [{ Play: 'Ace', expect: 'coins = 3' }]),
      replay(`${deal('Ace')}; ${deal('Ward', 'next.hand')}`, [
        { Play: 'Ace' },
        { Answer: 'Ward', seat: 2, expect: ['coins = 2', 'count(pile) = 2'] },
      ]),
      replay('', ['Rest', { expect: 'bonus = 1' }, 'pass', { expect: ['bonus = 0', 'pot = 10', 'active = next'] }]),
      replay('', ['pass', 'pass', { expect: 'winners.seat = [1]' }], { round: 2 }),
      replay('set pot to 2d6; add d4 to pot', [{ expect: 'pot = 15' }], { dice: [12, 3] }),
      replay({ either: { Gain: 'add 1 to pot', Buy: { cost: '9 from coins' }, Lose: 'add -1 to pot' } }, [
        { choose: 'Lose', expect: 'pot = -1' },
      ]),
      replay({ 'decided by next': 'choose n from [1, 2]; add n to coins' }, [{ choose: 2, expect: 'coins = 4' }], {
        players: 3,
      }),
    ];
    expect(await faultsIn(files(play, rules.join('\n')))).toEqual([]);
  });

  it('can be in a spreadsheet’s cells', async () => {
    const csv =
      'name,power,play\nAce,1,"add power to coins\nadd 1 to pot"\nBolt,2,"cost: 1 from coins\ndo: [add 5 to pot]"\n';
    const game = GAME.replace(/items:\n( {6}-.*\n)+/, 'items: cards.csv\n');
    const rules = replay('move cards to hand', [
      { Play: 'Ace' },
      'Rest',
      { Play: 'Bolt', expect: ['pot = 6', 'coins = 2'] },
    ]);
    expect(await faultsIn({ ...files(PLAYING, rules), 'game.yaml': game, 'cards.csv': csv })).toEqual([]);
    const faulty = { ...files(PLAYING), 'game.yaml': game, 'cards.csv': csv.replace('5 to pot', '5 to pott') };
    expect(await faultsIn(faulty)).toEqual([expect.stringMatching(/^play-name cards.csv:3 /)]);
  });
});

describe('a worked example', () => {
  it.each([
    ['an action that is not legal', '', '- Play: Ace', 'play-move-illegal rules.md:4 «Play»'],
    ['a misspelt action', '', '- Rset', 'play-move-illegal rules.md:4 «Rset»'],
    [
      'a card that cannot be paid for',
      `${deal('Ace')}; ${deal('Bolt')}; set coins to 0`,
      '- Play: Bolt',
      'play-move-illegal rules.md:4 «Bolt»',
    ],
    ['a choice too few', `${deal('Ace')}; ${deal('Bolt')}`, '- Play', 'play-move-illegal rules.md:4 «Play»'],
    ['a choice too many', deal('Ace'), '- Play: Ace, 2', 'play-move-illegal rules.md:4 «2»'],
    ['the wrong seat', '', '- { Rest: [], seat: 2 }', 'play-move-illegal rules.md:4 «Rest»'],
    ['a move after the end', 'end game', '- Rest', 'play-move-illegal rules.md:4 «Rest»'],
    ['a wrong outcome', deal('Ace'), '- Play: Ace\n    expect: coins = 4', 'example-mismatch rules.md:5 «coins = 4»'],
    ['a roll that cannot happen', 'add d6 to pot\ndice: [7]', '- Rest', 'play-move-illegal rules.md:3 «7»'],
    ['an endless loop', '{ while true: add 0 to pot }', '- Rest', 'limit-exceeded rules.md:2 «while true»'],
  ])('with %s is an error at its line', async (_, given, moves, fault) => {
    const rules = `:::replay\ngiven: ${given}\nmoves:\n  ${moves}\n:::\n`;
    expect(await faultsIn(files(PLAYING, rules))).toEqual([fault]);
  });
});

it('counts a routine that only a worked example runs as used', async () => {
  const play = `${PLAYING}routines: { fund: add 2 to pot, idle: add 1 to pot }`;
  const faults = await faultsIn(files(play, replay('fund', [{ expect: 'pot = 2' }])));
  expect(faults).toEqual([expect.stringMatching(/^play-unused .*«idle»/)]);
});

it.each(['pointy', 'flat'])('has the geometry of a printed board of %s hexes', async (hex) => {
  const grid = { columns: 5, rows: 4, hex, first: { x: 0, y: 0, ...hexCell(10, hex) } };
  const cells = [1, 2, 3, 4].flatMap((row) =>
    [...'abcde'].map((letter, at) => ({ name: letter + row, centre: centreOf(cellBox(grid, at + 1, row)) })),
  );
  const offset = (a, b) => [b.centre[0] - a.centre[0], a.centre[1] - b.centre[1]];
  const touching = (a) => cells.filter((b) => Math.abs(Math.hypot(...offset(a, b)) - 10) < 0.01);
  const stepsTo = (goal, from) => (from.includes(goal) ? 0 : 1 + stepsTo(goal, [...new Set(from.flatMap(touching))]));
  const pointOf = ([east, north]) =>
    (north > 1 ? 'N' : north < -1 ? 'S' : '') + (east > 1 ? 'E' : east < -1 ? 'W' : '');
  const at = ({ name }) => `item(land, "${name}")`;
  const truths = cells.flatMap((a) => [
    `count(${at(a)}.sides) = ${touching(a).length}`,
    `distance(${at(a)}, ${at(cells[6])}) = ${stepsTo(a, [cells[6]])}`,
    ...touching(a).map((b) => {
      const point = `"${pointOf(offset(a, b))}"`;
      return `toward(${at(a)}, ${point}) = ${at(b)} and direction(${at(a)}, ${at(b)}) = ${point}`;
    }),
  ]);
  const faults = await faultsIn({
    'game.yaml': `play: play.yaml
rulebooks: { rules: rules.md }
components:
  pawns: { kind: tokens, size: 10mm, count: 4 }
  map: { kind: board, size: 100mm, grid: { columns: 5, rows: 4, hex: ${hex} } }`,
    'play.yaml': 'zones: { land: { holds: pawns, grid: map } }\ncounters: { pot: 0 }\nactions: { Rest: add 1 to pot }',
    'rules.md': replay(
      [],
      truths.map((truth) => ({ expect: truth })),
    ),
  });
  expect(faults).toEqual([]);
});

describe('a fault in the rules', () => {
  /** Each `«code text»` is one fault. */
  const MARKED = `values:
  «formula-recursive loop»: loop + 1
  «name-repeated limit»: 3
routines:
  draw(n): move n from deck to hand
  «name-repeated shuffle»: add 1 to pot
setup:
  - «play-step mvoe» cards to deck
  - «play-step draw_two»
  - move 2 «play-step form» deck to hand
  - «play-step move 2 from deck»
  - move «formula-type 2» to hand
  - move 1 from deck to «play-name coins»
  - move 1 from «formula-name-unknown dekc» to hand
  - move pawns to «play-name hand»
  - add 1 to «play-name hand»
  - add 1 to «play-name me.cions»
  - set coins to «formula-type "many"»
  - add 1 to pot when first(hand) = «formula-row-unknown "Aec"»
  - «play-misplaced pay 1 from coins»
  - «formula-inputs draw(1, 2)»
  - «play-visible shuffle pile»
  - «play-step if pot > 1»
  - if «formula-type pot»: add 1 to pot
  - add 1 to pot
  - «play-step else»: add 1 to pot
  - for each «play-step card of hand»: add 1 to pot
  - as «formula-type hand»: add 1 to pot
  - set pot to distance(«formula-type me», first(board))
  - act with Rest, «play-name Sleep»
actions:
  Rest:
    cost: «play-misplaced end turn»
    «key-unknown doo»: add 1 to pot
score: «formula-type hand»
expect: [«formula-name-unknown stcuk» = 0]
`;

  it('is reported once, at its place, with all the others', async () => {
    const offset = TABLE.split('\n').length - 1;
    const wanted = MARKED.split('\n').flatMap((line, index) =>
      [...line.matchAll(/«(\S+) (.*?)»/g)].map(([, code, text]) => `${code} play.yaml:${offset + index + 1} «${text}»`),
    );
    expect((await faultsIn(files(MARKED.replace(/«\S+ (.*?)»/g, '$1')))).sort()).toEqual(wanted.sort());
  });

  it.each([
    ['holds: pawns, grid: 3x3', 'holds: pwans, grid: 3x3', 'play-name «pwans»'],
    ['grid: 3x3', 'grid: big', 'value-invalid «big»'],
    ['grid: 3x3', 'grid: 20x9000', 'limit-exceeded «20x9000»'],
    ['grid: 3x3', 'grid: = limit', 'formula-type «limit»'],
    ['refill: pile', 'refill: board', 'play-name «board»'],
    ['per: cards', 'per: sites', 'play-name «sites»'],
    ['wear:', 'power:', 'name-repeated «power»'],
    ['start: 2,', 'start: d6,', 'value-invalid «d6»'],
    ['pot: 0', 'pot: { tokens: limit }', 'formula-type «limit»'],
    ['on: strike,', 'on: stirke,', 'play-name «stirke»'],
    ['reactions:', 'routines: { idle: add 1 to pot }\nreactions:', 'play-unused «idle»'],
    ['reactions:', 'turn: act with Play\nreactions:', 'play-unused «Rest»'],
  ])('is found where %s is %s', async (right, wrong, fault) => {
    const found = await faultsIn({ ...files(''), 'play.yaml': (TABLE + PLAYING).replace(right, wrong) });
    expect(found.map((each) => each.replace(/ \S+:\d+/, ''))).toEqual([fault]);
  });

  it('is found where a field takes the effects’ column', async () => {
    const found = await faultsIn({
      'game.yaml': 'play: play.yaml\ncomponents: { cards: { fields: { play: text }, items: [{ play: end game }] } }',
      'play.yaml': 'zones: { deck: { holds: cards } }\nactions: { Play: play first(deck) }\nrounds: 1',
    });
    expect(found).toEqual(['play-unused game.yaml:2 «cards»']);
  });

  it.each([
    '',
    '- a list',
    'zones: 3',
    'actions: { A: [[1], {}, ~] }',
    'turn: { a: b }',
    'counters: { a: [] }',
    'routines: { "(": x }',
  ])('never crashes the check, as in %j', async (play) => {
    expect(await faultsIn({ ...files(''), 'play.yaml': play })).not.toEqual([]);
  });
});
