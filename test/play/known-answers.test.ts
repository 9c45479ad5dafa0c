import { describe, expect, it } from 'vitest';
import { playtest } from '../../src/index.ts';
import { BLOCKED, DECIDING, OVER } from '../../src/play/machine.ts';
import { BOT_OF, playMatch } from '../../src/play/match.ts';
import { Chance } from '../../src/units/random.ts';
import { folderWith } from '../support/folder.ts';
import { SIXES, SWAP, TIC_TAC_TOE } from './games.mjs';
import { rulesFrom } from './support.ts';

function toDecision(machine, from = machine.run()) {
  let status = from;
  while (status !== DECIDING && status !== OVER && status !== BLOCKED) status = machine.run();
  return status;
}

describe('tic-tac-toe', () => {
  const folder = folderWith(TIC_TAC_TOE);

  it('has 255,168 games, of which chance gives the first player 58.5% and draws 12.7%', async () => {
    const { machine, table, main } = await rulesFrom(TIC_TAC_TOE);
    const seen = new Map();
    const cells = table.piles.filter(({ space }) => space);
    /** The games from here, and the chances of a first player's win and of a draw. */
    const walk = (status) => {
      if (status === OVER) return [1, Number(machine.winners[0]?.index === 0), Number(machine.winners.length === 0)];
      const position = `${machine.decision.kind} ${cells.map((cell) => table.contents(cell)[0]?.name)}`;
      if (seen.has(position)) return seen.get(position);
      const [legal, mark, total] = [machine.legalOptions(), machine.mark(), [0, 0, 0]];
      for (const index of legal) {
        const [games, wins, draws] = walk(toDecision(machine, machine.choose(index)));
        total.splice(0, 3, total[0] + games, total[1] + wins / legal.length, total[2] + draws / legal.length);
        machine.undo(mark);
        machine.refuel();
      }
      seen.set(position, total);
      return total;
    };
    machine.begin(main, 0);
    const [games, wins, draws] = walk(toDecision(machine));
    expect(games).toBe(255_168);
    expect(wins).toBeCloseTo(737 / 1260, 10);
    expect(draws).toBeCloseTo(8 / 63, 10);
  });

  it('is played to those figures by random bots', async () => {
    const { seats, draws, turns } = await playtest(folder, { games: 10_000, threads: 1 });
    expect(seats[0].low).toBeLessThan(737 / 1260);
    expect(seats[0].high).toBeGreaterThan(737 / 1260);
    expect(seats[0].high - seats[0].low).toBeCloseTo(0.0193, 3);
    expect(draws / 10_000).toBeCloseTo(8 / 63, 1.7);
    expect(turns).toMatchObject({ min: 5, max: 9 });
  });

  it.each([
    ['search,random', 1],
    ['random,search', 0],
  ])('is never lost by the search bot, as %s', async (bots, other) => {
    const { seats, finished } = await playtest(folder, { games: 15, bots, threads: 1 });
    expect([finished, seats[other].wins]).toEqual([15, 0]);
    expect(seats[1 - other].wins).toBeGreaterThan(0.7);
  });
});

it('gives the first to roll for a six 6 wins in 11, after 6 turns on average', async () => {
  const { seats, turns } = await playtest(folderWith(SIXES), { games: 20_000, threads: 1 });
  expect(seats[0].low).toBeLessThan(6 / 11);
  expect(seats[0].high).toBeGreaterThan(6 / 11);
  expect(turns.mean).toBeCloseTo(6, 0.6);
  expect(turns).toMatchObject({ p10: 1, median: 4, p90: 13 });
});

describe('hidden cards', () => {
  it.each([
    ['random', 1 / 2],
    ['search', 2 / 3],
  ])('give %s bots the odds that can be worked out', async (bots, odds) => {
    const { seats, actions } = await playtest(folderWith(SWAP), { games: 600, bots, threads: 1 });
    expect(seats[0].low).toBeLessThan(odds);
    expect(seats[0].high).toBeGreaterThan(odds);
    expect(actions[1].taken).toBeCloseTo(1 / 2, 0.8);
  });

  /** Every way to deal the cards that the first player cannot see, with the same card in their hand. */
  const dealt = (order) => ({
    'game.yaml': SWAP['game.yaml'].replace(/\[.*\]/, `[${[1, 2, 3, 4, 5].map((n) => `{ name: C${n}, rank: ${n} }`)}]`),
    'play.yaml': SWAP['play.yaml'].replace(
      '  - move 1 from deck to everyone.hand',
      `${order.map((n) => `  - move deck where rank = ${n} under deck\n`).join('')}  - move 1 from deck to everyone.hand`,
    ),
  });

  it.each(['greedy', 'search'])('make no difference to what the %s bot picks', async (name) => {
    const picks = [];
    for (const order of [
      [3, 1, 5, 2, 4],
      [3, 5, 1, 4, 2],
      [3, 2, 4, 5, 1],
      [3, 4, 2, 1, 5],
    ]) {
      const { machine, table, main, ...rest } = await rulesFrom(dealt(order));
      const picked = Array.from({ length: 25 }, (_, seed) => {
        // The luck to come differs too.
        machine.begin(main, seed + order[1] * 1000);
        toDecision(machine);
        BOT_OF[name]({ machine, table, ...rest }, new Chance(seed));
        return rest.actions.find(({ address }) => table.number(address) > 0).name;
      });
      picks.push(picked.join());
    }
    expect(new Set(picks).size).toBe(1);
    expect(picks[0]).toMatch(/Keep.*Swap|Swap.*Keep/);
  });

  it('do make a difference once they are shown', async () => {
    const files = { ...SWAP, 'play.yaml': SWAP['play.yaml'].replace('phases:', '  - show deck to me\nphases:') };
    const rules = await rulesFrom(files);
    for (let seed = 0; seed < 30; seed++) {
      playMatch(rules, [BOT_OF.search, BOT_OF.search], seed);
      const rivals = rules.table.players.things[1].get('hand')[0].name;
      expect(rules.machine.winners[0].index === 0, `seed ${seed}`).toBe(rivals !== 'King');
    }
  });

  it('are imagined only among the places where they might be', async () => {
    const files = {
      'game.yaml':
        'play: play.yaml\ncomponents: { cards: { items: [{ name: A, copies: 6 }, { name: B, copies: 6 }] } }',
      'play.yaml': `zones:
  deck: { holds: cards, per: player, seen: nobody }
  hand: { holds: cards, per: player, seen: owner }
setup:
  - as everyone: move at(cards, seat) to deck; shuffle deck; move 2 from deck to hand
actions: { Wait: [] }`,
    };
    const { machine, table, main } = await rulesFrom(files);
    machine.begin(main, 1);
    toDecision(machine);
    table.imagine(machine.chooser, new Chance(5), machine.top);
    const names = table.players.things.map((player) =>
      [...player.get('deck'), ...player.get('hand')].map(({ name }) => name).join(''),
    );
    expect(names).toEqual(['AAAAAA', 'BBBBBB']);
  });
});
