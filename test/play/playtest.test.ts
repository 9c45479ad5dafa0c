import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { check, list, playtest, rename } from '../../src/index.ts';
import { BOT_OF, playMatch } from '../../src/play/match.ts';
import { commandLine } from '../support/command.ts';
import { commandsIn, examplesIn } from '../support/docs.ts';
import { contentsOf, folderWith } from '../support/folder.ts';
import { rulesFrom } from './support.ts';

const STARTER = 'templates/starter';
const MANUAL = Object.fromEntries(
  examplesIn('docs/playtest.md').flatMap(({ title, text }) => (title ? [[title, text]] : [])),
);
const MARKET = { 'game.yaml': MANUAL['market/game.yaml'], 'play.yaml': MANUAL['market/play.yaml'] };
const quick = { bots: 'random', games: 40, threads: 1 };

const small = (play, rest = '') =>
  folderWith({
    'game.yaml': `players: 2\nplay: play.yaml\nvalues: { goal: 4 }\ncomponents:\n  chips: { kind: tokens, size: 9mm, count: 3 }\n${rest}`,
    'play.yaml': play,
  });

describe('docs/playtest.md', () => {
  it('has a deck-builder of under 60 lines', () => {
    expect(MARKET['play.yaml'].split('\n').length).toBeLessThan(60);
  });

  it('has commands that work', async () => {
    const folder = folderWith(MANUAL);
    for (const args of commandsIn('docs/playtest.md')) {
      const fewer = args.map((arg) => (arg === '100' ? '2' : arg));
      expect(await commandLine(fewer, folder), args.join(' ')).toMatchObject({ status: 0, stderr: '' });
    }
  });

  it('has a worked example in docs/play-file.md that the starter game bears out', async () => {
    const { text } = examplesIn('docs/play-file.md').find(({ language }) => language === 'md');
    const folder = folderWith({ ...contentsOf(STARTER), 'rules.md': text });
    expect(await check(folder, { dataOnly: true })).toEqual({ ok: true, diagnostics: [] });
  });
});

describe('a run', () => {
  it.each([2, 3, 4])('finishes the starter game with %i players', async (players) => {
    const { ok, finished, cards, seats } = await playtest(STARTER, { ...quick, players });
    expect([ok, finished, seats.length]).toEqual([true, 40, players]);
    expect(cards.filter(({ played }) => played > 0).map(({ id }) => id)).toContain('crew/spice-merchant');
  });

  it('is the same on any number of threads, and differs by seed', async () => {
    const options = { ...quick, games: 200, set: { goal: 7 } };
    const steps = [];
    const one = await playtest(STARTER, { ...options, onProgress: ({ done }) => steps.push(done) });
    expect(await playtest(STARTER, { ...options, threads: 2 })).toEqual(one);
    expect((await playtest(STARTER, { ...options, seed: 2 })).seats).not.toEqual(one.seats);
    expect(steps.at(-1)).toBe(200);
  });

  it('never makes or loses a piece', async () => {
    const rules = await rulesFrom(MARKET, 3);
    const { table } = rules;
    const all = table.designs.flatMap(({ pieces }) => pieces);
    const counting = (bot) => (given, random) => {
      const status = bot(given, random);
      if (random.below(40) > 0) return status;
      const placed = table.piles.flatMap((pile) =>
        table.contents(pile).filter((piece) => table.pileOf(piece) === pile),
      );
      expect([placed.length, new Set(placed).size]).toEqual([all.length, all.length]);
      return status;
    };
    playMatch(rules, [BOT_OF.random, BOT_OF.greedy, BOT_OF.greedy].map(counting), 1);
    expect(all).toHaveLength(68);
  });

  it('reports a stuck game, whose seed plays it again, and fails what the game expects', async () => {
    const folder = small(`zones: { bag: { holds: chips }, cup: { holds: chips } }
counters: { debt: { per: player, tokens: chips } }
setup: move chips to bag
actions:
  Take: { cost: 1 from bag to cup, do: add d2 to debt }
  Dream: { if: false }
expect: [stuck = 0, { rule: draws > 0, when: bots = "search" }]
left_out: Nobody may beg.`);
    const result = await playtest(folder, quick);
    expect(result).toMatchObject({ ok: false, stuck: 40, finished: 0, leftOut: ['Nobody may beg.'] });
    expect(result.expectations.map(({ result }) => result)).toEqual(['failed', 'skipped']);
    expect(result.supplies).toMatchObject([
      { id: 'bag', ranOut: 1 },
      { id: 'chips', printed: 3, needed: 6 },
    ]);
    const [record] = result.records;
    expect(record).toMatchObject({ outcome: 'stuck', turns: 4, stuckSeat: 2 });
    expect(record.table.zones.map(({ pieces }) => pieces.length)).toEqual([0, 3]);
    expect((await playtest(folder, { seed: record.seed, log: true })).records).toEqual([record]);

    const { status, stdout, stderr } = await commandLine(['playtest', folder, '--games', '5']);
    expect(status).toBe(1);
    for (const words of ['Never taken: Dream', 'Player 2 has no legal action', 'Nobody may beg'])
      expect(stdout).toContain(words);
    expect(stderr).toContain('play.yaml:7');
  });

  it('compares a changed value or field with the present one, and changes no file', async () => {
    const folder = small(
      'counters: { steps: { per: player } }\nturn: add first(boots).pace to steps\nwin: steps >= goal',
      'tables: { boots: { items: [{ name: Old, pace: 1 }] } }',
    );
    const before = contentsOf(folder);
    expect(await playtest(folder, { ...quick, set: { goal: 6 } })).toMatchObject({
      turns: { median: 11 },
      before: { turns: { median: 7 } },
    });
    expect(await playtest(folder, { ...quick, set: { 'boots/old.pace': 2 } })).toMatchObject({ turns: { median: 3 } });
    expect(contentsOf(folder)).toEqual(before);
  });

  it.each([
    ['a loop', 'counters: { n: 0 }\nturn: { while true: add 0 to n }', 'limit-exceeded', 2],
    ['a routine that runs itself', 'routines: { again: again }\nturn: again', 'limit-exceeded', 1],
    ['rounds with no turn', 'counters: { n: 0 }\nphases: { Only: add 1 to n }', 'limit-exceeded', 1],
    ['a division by nothing', 'counters: { n: 0 }\nturn: add 1 / (3 - turn) to n', 'formula-value', 2],
  ])('stops at %s, and says where and with which seed', async (_, play, code, line) => {
    const { ok, diagnostics } = await playtest(small(play), { ...quick, seed: 9 });
    expect([ok, diagnostics]).toMatchObject([false, [{ code, line, notes: [expect.stringContaining('seed 9')] }]]);
  });

  it('counts a game that never ends, or a turn that never does, as unfinished', async () => {
    expect(await playtest(small('turn: []\nplaytest: { turns: 7 }'), quick)).toMatchObject({
      unfinished: 40,
      turns: { max: 7 },
    });
    const greed = small('counters: { n: { per: player } }\nturn: keep acting\nactions: { Gain: add 1 to n }\nscore: n');
    expect(await playtest(greed, { games: 1, bots: 'greedy' })).toMatchObject({ unfinished: 1, turns: { max: 1 } });
  });

  it.each([
    ['--players 5', '`--players` must be a whole number from 2 to 4'],
    ['--games 0', '`--games` must be'],
    ['--seed x', '`--seed` must be'],
    ['--bots greddy', 'did you mean `greedy`?'],
    ['--bots random,random,random', 'names 3 bots, for 2 seats'],
    ['--set gaol=3', 'did you mean `goal`?'],
    ['--set goal=many', 'not of that kind'],
    ['--set goal', 'NAME=VALUE'],
    ['--set crew/nobody.stars=2', 'nobody'],
  ])('refuses %s', async (option, words) => {
    expect(await commandLine(['playtest', STARTER, ...option.split(' ')])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  });

  it('needs rules that run', async () => {
    const folder = folderWith({ 'game.yaml': 'components: { chips: { kind: tokens, size: 9mm } }' });
    expect((await playtest(folder)).diagnostics).toMatchObject([{ code: 'play-missing' }]);
  });
});

describe('a row’s effect', () => {
  it('is no field, so it cannot print or change a hash', async () => {
    const plain = MARKET['game.yaml'].replace('play: play.yaml\n', '').replace(/, play: .* }$/gm, ' }');
    const [played, unplayed] = await Promise.all(
      [MARKET, { 'game.yaml': plain }].map((files) => list(folderWith(files))),
    );
    expect(played.components).toEqual(unplayed.components);
  });

  it('is an ordinary field in a game that has no rules that run', async () => {
    const { components } = await list(
      folderWith({
        'cards.csv': 'name,play\nAce,Draw a card.\n',
        'game.yaml': 'components: { cards: { items: cards.csv } }',
      }),
    );
    expect(components.cards[0].play).toBe('Draw a card.');
  });
});

it('plays an expansion on its base’s rules, with its own laid over them', async () => {
  const folder = folderWith({
    ...MARKET,
    'fair.yaml':
      'extends: game.yaml\nplay: fair-play.yaml\ncomponents:\n  cards:\n    items: [{ name: Fair, copies: 9, starter: 0, cost: 0, points: 0, play: add 1 to fame }]',
    'fair-play.yaml':
      'counters: { fame: 0 }\nactions: { Beg: { if: coins = 0, do: add 1 to coins; end turn } }\nmeasures: { fame: fame }\nplaytest: { turns: 60 }',
  });
  const { ok, actions, measures, cards } = await playtest(join(folder, 'fair.yaml'), { ...quick, games: 10 });
  expect([ok, actions.map(({ name, taken }) => taken > 0 && name)]).toEqual([true, ['Play', 'Buy', 'Beg']]);
  expect(measures[0].mean).toBe(cards.find(({ name }) => name === 'Fair').played);
  expect(measures[0].mean).toBeGreaterThan(0);
});

describe('rename', () => {
  /** `«tag:text»` marks each place that renaming `tag` must change. */
  const MARKED = {
    'game.yaml': `play: play.yaml
values: { «value:goal»: 4 }
formulas: { «formula:twice»(n): 2 * n }
rulebooks: { rules: rules.md }
components:
  «home:crew»:
    items:
      - { name: «row:Stoker», «field:stars»: 1, copies: 3, play: add «field:stars» to fame when «value:goal» > 1 }
      - more.csv
  «other:pets»: { items: [{ name: Cat, «pet:tail»: 1 }] }
`,
    'more.csv':
      'name,«field:stars»,play\nCook,2,"add «field:stars» to fame\nadd count(hand where name = ""«row:Stoker»"") to fame"\nMate,1,"if: «field:stars» < «value:goal»\ndo: [add 1 to fame]"\n',
    'play.yaml': `zones:
  hand: { holds: [«home:crew», «other:pets»], per: player }
counters:
  fame: { per: player, max: «value:goal», tokens: «other:pets» }
  wear: { per: «home:crew», start: «field:stars» }
  best: { holds: «home:crew», marker: «other:pets», per: player }
formulas:
  worth(card): «formula:twice»(card.«field:stars») + sum(hand.«pet:tail»)
setup: move «home:crew» to hand
actions:
  Play:
    choose: card from hand where worth(it) > 0 or it = "«row:Stoker»"
    do:
      - if card.«field:stars» < «value:goal» and card != "«row:Stoker»":
          - add 1 to card.wear
      - for each other in hand where «field:stars» > 1: add 1 to other.wear
      - play card
win: fame >= «value:goal»
expect: [stuck < «value:goal», 'all(cards where name = "«row:Stoker»", played > 0)']
`,
    'rules.md':
      ':::replay\ngiven: move «other:pets» to box\nmoves:\n  - Play: «row:Stoker»\n    expect: fame < «value:goal»\n:::\n',
  };
  const spelt = (tag, to) =>
    Object.fromEntries(
      Object.entries(MARKED).map(([name, text]) => [
        name,
        text.replace(/«(\w+):(.*?)»/g, (_, own, old) => (own === tag ? to : old)),
      ]),
    );

  it.each([
    ['value', 'goal', 'target'],
    ['formula', 'twice', 'double'],
    ['home', 'crew', 'staff'],
    ['other', 'pets', 'beasts'],
    ['field', 'crew.stars', 'merit'],
    ['pet', 'pets.tail', 'ears'],
    ['row', 'crew/stoker', 'Trimmer'],
  ])('follows a %s into the rules that run', async (tag, what, to) => {
    const folder = folderWith(spelt());
    expect((await rename(folder, what, to)).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(contentsOf(folder)).toEqual(spelt(tag, to));
  });

  it('refuses a name that the rules that run have', async () => {
    const folder = folderWith(spelt());
    expect((await rename(folder, 'goal', 'fame')).ok).toBe(false);
    expect(readFileSync(join(folder, 'play.yaml'), 'utf8')).toBe(spelt()['play.yaml']);
  });
});
