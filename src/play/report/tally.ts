// Sums over games. All are whole numbers, so they come out the same however the games are shared among threads.
import type { Rules } from '../rules.ts';
import type { Thing } from '../table/things.ts';

/** A win, in parts that split evenly among up to 16 winners. */
export const WHOLE_WIN = 720_720;

/** How many games had each value, in hundredths. */
export type Counts = Map<number, number>;

export interface Tally {
  readonly sums: Record<'games' | 'finished' | 'stuck' | 'unfinished' | 'draws', number>;
  /** By seat, by design, by action, or by supply. */
  readonly lists: Record<'wins' | 'plays' | 'gamesPlayed' | 'users' | 'userWins' | 'taken' | 'ranOut', number[]>;
  readonly counts: Record<'turns' | 'rounds' | 'allTurns' | 'allRounds', Counts>;
  readonly scores: Counts[];
  readonly measures: Counts[];
  readonly needed: number[];
  /** For each supply, the index of the first game in which it ran out. */
  readonly firstOut: number[];
  firstUnfinished: number;
  shortestStuck?: { readonly turns: number; readonly index: number };
}

export function emptyTally({ table, actions, measures }: Rules): Tally {
  const filled = ({ length }: { length: number }, value = 0): number[] => Array.from({ length }, () => value);
  const { designs, supplies, players } = table;
  return {
    sums: { games: 0, finished: 0, stuck: 0, unfinished: 0, draws: 0 },
    lists: {
      wins: filled(players.things),
      plays: filled(designs),
      gamesPlayed: filled(designs),
      users: filled(designs),
      userWins: filled(designs),
      taken: filled(actions),
      ranOut: filled(supplies),
    },
    counts: { turns: new Map(), rounds: new Map(), allTurns: new Map(), allRounds: new Map() },
    scores: players.things.map(() => new Map()),
    measures: [...measures].map(() => new Map()),
    needed: filled(supplies),
    firstOut: filled(supplies, Infinity),
    firstUnfinished: Infinity,
  };
}

function addAt(list: number[], index: number, amount: number): void {
  list[index] = (list[index] as number) + amount;
}

function count(counts: Counts, value: number): void {
  const key = Math.round(value * 100) + 0;
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Adds the game that has just ended on the table. */
export function tallyGame(tally: Tally, rules: Rules, index: number): void {
  const { table, machine, clock, score } = rules;
  const { sums, lists, counts } = tally;
  const { winners } = machine;
  const outcome = machine.outcome ?? 'unfinished';
  const players = table.players.things;
  const [turns, rounds] = [table.number(clock.turn), table.number(clock.round)];
  const share = winners.length === players.length ? WHOLE_WIN : Math.round(WHOLE_WIN / winners.length);
  sums.games++;
  sums[outcome]++;
  count(counts.allTurns, turns);
  count(counts.allRounds, rounds);
  if (outcome === 'unfinished') tally.firstUnfinished = Math.min(tally.firstUnfinished, index);
  if (outcome === 'stuck') noteStuck(tally, { turns, index });
  if (outcome === 'finished') {
    if (winners.length === 0) sums.draws++;
    count(counts.turns, turns);
    count(counts.rounds, rounds);
    for (const winner of winners) addAt(lists.wins, winner.index, share);
    if (score)
      for (const player of players) count(tally.scores[player.index] as Counts, table.as(player, score) as number);
  }
  let place = 0;
  for (const measure of rules.measures.values())
    count(tally.measures[place++] as Counts, table.as(players[0] as Thing, measure) as number);
  for (let design = 0; design < table.designs.length && rules.played.size > 0; design++) {
    let plays = 0;
    for (const player of players) {
      const own = table.number(rules.uses + design * players.length + player.index);
      plays += own;
      if (own === 0 || outcome !== 'finished') continue;
      addAt(lists.users, design, 1);
      if (winners.includes(player)) addAt(lists.userWins, design, share);
    }
    addAt(lists.plays, design, plays);
    if (plays > 0) addAt(lists.gamesPlayed, design, 1);
  }
  rules.actions.forEach(({ address }, action) => void addAt(lists.taken, action, table.number(address)));
  table.supplies.forEach(({ address, printed = 0 }, supply) => {
    const used = table.number(address) ?? 0;
    tally.needed[supply] = Math.max(tally.needed[supply] as number, used);
    if (used <= printed) return;
    addAt(lists.ranOut, supply, 1);
    tally.firstOut[supply] = Math.min(tally.firstOut[supply] as number, index);
  });
}

function noteStuck(tally: Tally, game: Tally['shortestStuck']): void {
  const known = tally.shortestStuck;
  if (game && (!known || (game.turns - known.turns || game.index - known.index) < 0)) tally.shortestStuck = game;
}

export function addTally(total: Tally, more: Tally): void {
  const keysOf = <T extends object>(record: T) => Object.keys(record) as (keyof T)[];
  const allCounts = ({ counts, scores, measures }: Tally): Counts[] => [
    ...Object.values(counts),
    ...scores,
    ...measures,
  ];
  for (const key of keysOf(total.sums)) total.sums[key] += more.sums[key];
  for (const key of keysOf(total.lists))
    more.lists[key].forEach((amount, at) => void addAt(total.lists[key], at, amount));
  const others = allCounts(more);
  for (const [at, counts] of allCounts(total).entries())
    for (const [value, games] of others[at] as Counts) counts.set(value, (counts.get(value) ?? 0) + games);
  for (const [supply, needed] of more.needed.entries()) {
    total.needed[supply] = Math.max(total.needed[supply] as number, needed);
    total.firstOut[supply] = Math.min(total.firstOut[supply] as number, more.firstOut[supply] as number);
  }
  total.firstUnfinished = Math.min(total.firstUnfinished, more.firstUnfinished);
  noteStuck(total, more.shortestStuck);
}
