import type { BotName } from '../../game/schema/play-schema.ts';
import { sum } from '../../units/numbers.ts';
import { seedOf } from '../match.ts';
import type { Rules } from '../rules.ts';
import type { Sort } from '../table/things.ts';
import type { CardReport, Findings, Spread, SupplyReport, Wins } from './report.ts';
import { type Counts, type Tally, WHOLE_WIN } from './tally.ts';

const Z = 1.959964;

export function findingsOf(tally: Tally, rules: Rules, bots: readonly BotName[], seed: number): Findings {
  const { sums, lists, counts } = tally;
  const { games, finished } = sums;
  const { table } = rules;
  const [seatGames, allWins] = [finished * bots.length, sum(lists.wins)];
  const cards = table.designs.flatMap(({ row, pieces }, design): CardReport[] => {
    if (pieces.length === 0 || !rules.played.has(table.families.get(row.collection) as Sort)) return [];
    const [users = 0, wins = 0] = [lists.users[design], lists.userWins[design]];
    const card = {
      id: `${row.collection}/${row.id}`,
      name: row.name,
      played: rounded((lists.plays[design] ?? 0) / games),
      games: rounded((lists.gamesPlayed[design] ?? 0) / games),
      withIt: users > 0 ? winsOf(wins, users) : undefined,
      withoutIt: seatGames > users ? winsOf(allWins - wins, seatGames - users) : undefined,
    };
    return [card];
  });
  const supplies = table.supplies.flatMap(({ id, name, kind, printed }, supply): SupplyReport[] => {
    const ranOut = lists.ranOut[supply] ?? 0;
    if (ranOut === 0 && kind !== 'tokens') return [];
    const first = ranOut > 0 && { seed: seedOf(seed, tally.firstOut[supply] ?? 0) };
    return [
      {
        id,
        name,
        kind,
        ranOut: rounded(ranOut / games),
        ...first,
        ...(kind === 'tokens' && { printed, needed: tally.needed[supply] }),
      },
    ];
  });
  return {
    ...sums,
    turns: spreadOf(finished > 0 ? counts.turns : counts.allTurns),
    rounds: spreadOf(finished > 0 ? counts.rounds : counts.allRounds),
    seats: bots.map((bot, index) => ({
      ...winsOf(lists.wins[index] ?? 0, finished),
      seat: index + 1,
      bot,
      ...(rules.score && finished > 0 && { score: spreadOf(tally.scores[index] as Counts) }),
    })),
    cards,
    actions: rules.actions.map(({ name, kind }, action) => ({
      name,
      kind,
      taken: rounded((lists.taken[action] ?? 0) / games),
    })),
    supplies,
    measures: [...rules.measures.keys()].map((name, index) => ({ name, ...spreadOf(tally.measures[index] as Counts) })),
  };
}

/** Something that happened is never rounded to nothing. */
function rounded(value: number): number {
  return Number(Math.abs(value) < 0.01 ? value.toPrecision(2) : value.toFixed(4));
}

/** Wilson's interval, which stays true near 0 and 1. */
function winsOf(parts: number, trials: number): Wins {
  if (trials === 0) return { wins: 0, low: 0, high: 1 };
  const share = Math.min(1, parts / WHOLE_WIN / trials);
  const pull = (Z * Z) / trials;
  const middle = (share + pull / 2) / (1 + pull);
  const reach = (Z * Math.sqrt((share * (1 - share) + pull / 4) / trials)) / (1 + pull);
  return {
    wins: rounded(share),
    low: share === 0 ? 0 : rounded(middle - reach),
    high: Math.min(1, rounded(middle + reach)),
  };
}

function spreadOf(tallied: Counts): Spread {
  const counts = [...tallied].sort(([a], [b]) => a - b).map(([value, games]) => ({ value: value / 100, games }));
  const total = sum(counts.map(({ games }) => games));
  const at = (share: number): number => {
    let left = Math.max(1, Math.ceil(share * total));
    for (const { value, games } of counts) {
      left -= games;
      if (left <= 0) return value;
    }
    return 0;
  };
  const mean = rounded(sum(counts.map(({ value, games }) => value * games)) / Math.max(1, total));
  return { p10: at(0.1), median: at(0.5), p90: at(0.9), min: at(0), max: at(1), mean, counts };
}
