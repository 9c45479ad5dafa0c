// A report's figures and findings in words, the same in the terminal and on its page.
import { counted, grouped, joined, percent } from '../../diagnostics/wording.ts';
import type {
  CardReport,
  Findings,
  GameRecord,
  PlaytestReport,
  Spread,
  TableView,
  Wins,
  ZoneOnTable,
} from './report.ts';

export const READING = 'Wins have their 95% interval. Other figures are the median, with the middle 80% of games.';

export function interval({ wins, low, high }: Wins): string {
  return `${percent(wins)} (${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)})`;
}

export function range({ p10, median, p90 }: Spread): string {
  return `${median} (${p10} to ${p90})`;
}

function withMean(spread: Spread): string {
  return `${range(spread)}, mean ${Number(spread.mean.toFixed(2))}`;
}

export function often(times: number): string {
  return times > 0 && times < 0.005 ? '<0.01' : times.toFixed(2);
}

export function introOf({ game, games, players, bots, seed, before, deck, changed = {} }: PlaytestReport): string[] {
  const changes = [
    ...(deck === undefined ? [] : [`the deck ${deck}`]),
    ...Object.entries(changed).map(([name, value]) => `${name} = ${value}`),
  ];
  return [
    `${game}: ${counted(games, 'game')} for ${counted(players, 'player')}, by ${bots} bots, from seed ${seed}.`,
    ...(before ? [`Played with ${joined(changes)}, and again as usual with the same seeds.`] : []),
  ];
}

/** What the two runs of a comparison are called. */
export function runNamesOf({ changed }: PlaytestReport): [changed: string, usual: string] {
  return [changed ? 'Changed' : 'This deck', 'As usual'];
}

/** Rows of a label and a figure for each run. A comparison starts with the runs' names. */
export function summaryOf(report: PlaytestReport): string[][] {
  const { before } = report;
  const runs = before ? [report, before] : [report];
  const row = (label: string, cell: (found: Findings) => string): string[] => [label, ...runs.map(cell)];
  const share = (key: 'finished' | 'stuck' | 'unfinished' | 'draws', label: string): string[][] =>
    key === 'finished' || runs.some((found) => found[key] > 0)
      ? [row(label, (found) => `${grouped(found[key])} (${percent(found[key] / found.games)})`)]
      : [];
  const bySeat = (cell: (seat: Findings['seats'][number]) => string | undefined, noun: string): string[][] =>
    report.seats.flatMap(({ seat }, index) => {
      const cells = runs.map(({ seats, finished }) => finished > 0 && seats[index] && cell(seats[index]));
      return cells.some(Boolean) ? [[`Seat ${seat} ${noun}`, ...cells.map((each) => each || '-')]] : [];
    });
  return [
    ...(before ? [['', ...runNamesOf(report)]] : []),
    ...share('finished', 'Finished'),
    ...share('draws', 'Drawn'),
    ...share('stuck', 'Stuck'),
    ...share('unfinished', 'Unfinished'),
    row('Turns', ({ turns }) => range(turns)),
    ...bySeat(interval, 'wins'),
    ...bySeat(({ score }) => score && range(score), 'scores'),
    ...report.measures.map(({ name }, index) => row(name, ({ measures }) => withMean(measures[index] as Spread))),
  ];
}

export function verdictOf({ before, ...changed }: PlaytestReport): string[] {
  if (!before || changed.finished === 0 || before.finished === 0) return [];
  const variance = ({ turns: { counts, mean }, finished }: Findings): number =>
    counts.reduce((sum, { value, games }) => sum + games * (value - mean) ** 2, 0) / finished ** 2;
  const longer = changed.turns.mean - before.turns.mean;
  const isLonger = Math.abs(longer) > 1.96 * Math.sqrt(variance(changed) + variance(before));
  const moved = changed.seats
    .filter((seat, index) => isApart(seat, before.seats[index]))
    .map(({ seat }) => `seat ${seat}`);
  return [
    isLonger
      ? `Games are ${Math.abs(longer).toFixed(1)} turns ${longer > 0 ? 'longer' : 'shorter'} on average.`
      : 'Games are no longer or shorter, beyond chance.',
    moved.length > 0
      ? `The wins of ${joined(moved)} change by more than chance.`
      : 'No seat’s wins change by more than chance.',
  ];
}

function isApart(a: Wins | undefined, b: Wins | undefined): boolean {
  return !!a && !!b && (a.low > b.high || b.low > a.high);
}

/** Empty where chance can explain the difference. */
export function tieToWinning({ withIt, withoutIt }: CardReport): string {
  if (!withIt || !withoutIt || !isApart(withIt, withoutIt)) return '';
  return withIt.wins > withoutIt.wins ? 'goes with winning' : 'goes with losing';
}

export function mostPlayed({ cards }: Findings): CardReport[] {
  return cards.filter(({ played }) => played > 0).sort((a, b) => b.played - a.played);
}

/** The share of wins that each seat would have if all were alike. */
export function fairShare({ seats }: Findings): number {
  return seats.reduce((sum, { wins }) => sum + wins, 0) / seats.length;
}

export function remarksOf(report: PlaytestReport): string[] {
  const { actions, cards, supplies, unfinished, turnLimit, records, seats, finished } = report;
  const isLevel = finished > 0 && seats.every(({ bot }) => bot === seats[0]?.bot);
  const favoured = isLevel ? seats.filter(({ low }) => low > fairShare(report)) : [];
  const untaken = actions.filter(({ taken }) => taken === 0).map(({ name }) => name);
  const unplayed = cards.filter(({ played }) => played === 0).map(({ name }) => name);
  const endless = records.find(({ outcome }) => outcome === 'unfinished');
  const why = (endless?.turns ?? 0) < turnLimit ? 'had a turn that never ended, or passed' : 'passed';
  return [
    ...favoured.map(
      ({ seat, wins }) =>
        `Seat ${seat} wins ${percent(wins)} of games, which is more than its share and more than luck.`,
    ),
    ...(untaken.length > 0 ? [`Never taken: ${joined(untaken)}.`] : []),
    ...(unplayed.length > 0 ? [`Never played: ${joined(unplayed)}.`] : []),
    ...supplies
      .filter(({ ranOut }) => ranOut > 0)
      .map(({ name, ranOut, seed, printed, needed }) => {
        const count =
          printed === undefined
            ? ''
            : ` ${grouped(printed)} are printed, and up to ${grouped(needed ?? 0)} were needed.`;
        return `${name} ran out in ${percent(ranOut)} of games, first with seed ${seed}.${count}`;
      }),
    ...(endless
      ? [
          `${counted(unfinished, 'game')} ${why} the limit of ${counted(turnLimit, 'turn')}, first with seed ${endless.seed}.`,
        ]
      : []),
  ];
}

export function outcomeOf({ outcome, seed, turns, stuckSeat, winners }: GameRecord): string {
  const game = `the game with seed ${seed}`;
  if (outcome === 'stuck') return `Player ${stuckSeat} is stuck in turn ${turns} of ${game}.`;
  if (outcome === 'unfinished') return `After ${counted(turns, 'turn')}, ${game} has not ended.`;
  const who = winners.length > 0 ? joined(winners.map((seat) => `Player ${seat}`)) : 'Nobody';
  return `${who} won ${game}, in turn ${turns}.`;
}

export function zoneName({ key }: ZoneOnTable): string {
  return key.replaceAll('_', ' ');
}

/** Each as `name: value`, leaving out those that hold nothing. */
export function countersIn(counters: TableView['counters']): string[] {
  return Object.entries(counters).flatMap(([key, value]) =>
    value === '' ? [] : `${key.replaceAll('_', ' ')}: ${value}`,
  );
}
