// A playtest's report, as lines for the terminal.
import { counted, grouped, joined } from '../diagnostics/wording.ts';
import type { Written } from '../pipeline/result.ts';
import type { CardReport, Findings, GameRecord, PlaytestReport, Spread, Wins } from '../play/report/report.ts';

const STUCK_LINES = 12;
const MOST_CARDS = 40;
const INDENTS = { heading: '', move: '  ', effect: '    ' } as const;

export function describePlaytest(report: PlaytestReport & Written, isLogged: boolean): string[] {
  const { games, players, bots, seed, before, records, files } = report;
  const told = isLogged ? records[0] : undefined;
  const written = files.length > 0 ? ['Wrote:', ...files.map((file) => `  ${file}`)] : [];
  if (told && games === 1) return [...logOf(told), ...written];
  const change = [
    ...(report.deck === undefined ? [] : [`the deck ${report.deck}`]),
    ...Object.entries(report.changed ?? {}).map(([name, value]) => `${name} = ${value}`),
  ];
  const parts = [
    told ? logOf(told) : [],
    [
      `${report.game}: ${counted(games, 'game')} for ${counted(players, 'player')}, by ${bots} bots, from seed ${seed}.`,
      ...(before ? [`Played with ${joined(change)}, and again as usual with the same seeds.`] : []),
    ],
    summaryOf(report, before),
    before ? verdictOf(report, before) : [],
    titled('Actions, in a game', actionsOf(report, before)),
    titled('Cards', cardsOf(report, before)),
    titled('Findings', findingsOf(report)),
    ...records
      .filter(({ outcome }) => outcome === 'stuck')
      .slice(-1)
      .map(stuckGame),
    titled(
      'Expected',
      report.expectations.map(({ rule, message, result }) => `${result.padEnd(7)}  ${message ?? rule}`),
    ),
    titled(
      'Left out',
      report.leftOut.map((rule) => `- ${rule}`),
    ),
    [report.caveat],
    written,
  ];
  return parts.filter(({ length }) => length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}

function logOf({ log }: Pick<GameRecord, 'log'>): string[] {
  return log.map(({ kind, text }) => INDENTS[kind] + text);
}

/** Only a certainty is shown as 100% or 0%. */
function percent(share: number): string {
  return `${(100 * (share === 0 || share === 1 ? share : Math.min(0.999, Math.max(0.001, share)))).toFixed(1)}%`;
}

function interval({ wins, low, high }: Wins): string {
  return `${percent(wins)} (${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)})`;
}

function range({ p10, median, p90 }: Spread): string {
  return `${median} (${p10} to ${p90})`;
}

function often(times: number): string {
  return times > 0 && times < 0.005 ? '<0.01' : times.toFixed(2);
}

function summaryOf(report: PlaytestReport, before: Findings | undefined): string[] {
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
  const rows = [
    ...(before ? [['', report.changed ? 'Changed' : 'This deck', 'As usual']] : []),
    ...share('finished', 'Finished'),
    ...share('draws', 'Drawn'),
    ...share('stuck', 'Stuck'),
    ...share('unfinished', 'Unfinished'),
    row('Turns', ({ turns }) => range(turns)),
    ...bySeat(interval, 'wins'),
    ...bySeat(({ score }) => score && range(score), 'scores'),
    ...report.measures.map(({ name }, index) => row(name, ({ measures }) => range(measures[index] as Spread))),
  ];
  return [
    ...aligned(rows).map((line) => `  ${line}`),
    '  Wins have their 95% interval. Other figures are the median, with the middle 80% of games.',
  ];
}

function verdictOf(changed: Findings, before: Findings): string[] {
  if (changed.finished === 0 || before.finished === 0) return [];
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

function actionsOf({ actions }: Findings, before: Findings | undefined): string[] {
  const rows = actions.map(({ name, taken }, index) => [
    name,
    often(taken),
    ...(before ? [`was ${often(before.actions[index]?.taken ?? 0)}`] : []),
  ]);
  return aligned(rows);
}

function cardsOf({ cards }: Findings, before: Findings | undefined): string[] {
  const earlier = new Map(before?.cards.map(({ id, played }) => [id, often(played)]));
  const lift = ({ withIt, withoutIt }: CardReport): string =>
    isApart(withIt, withoutIt)
      ? (withIt?.wins ?? 0) > (withoutIt?.wins ?? 0)
        ? 'goes with winning'
        : 'goes with losing'
      : '';
  const played = cards.filter((card) => card.played > 0).sort((a, b) => b.played - a.played);
  const rows = played
    .slice(0, MOST_CARDS)
    .map((card) => [
      card.name,
      often(card.played),
      ...(before ? [earlier.get(card.id) ?? '-'] : []),
      ...[card.withIt, card.withoutIt].map((wins) => (wins ? percent(wins.wins) : '-')),
      lift(card),
    ]);
  const more = played.length > MOST_CARDS ? [`\`--json\` has ${grouped(played.length - MOST_CARDS)} more.`] : [];
  return rows.length > 0
    ? [...aligned([['', 'Plays', ...(before ? ['As usual'] : []), 'Wins with', 'Without'], ...rows]), ...more]
    : [];
}

function findingsOf({ actions, cards, supplies, unfinished, turnLimit, records }: PlaytestReport): string[] {
  const untaken = actions.filter(({ taken }) => taken === 0).map(({ name }) => name);
  const unplayed = cards.filter(({ played }) => played === 0).map(({ name }) => name);
  const endless = records.find(({ outcome }) => outcome === 'unfinished');
  const why = (endless?.turns ?? 0) < turnLimit ? 'had a turn that never ended, or passed' : 'passed';
  return [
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

function stuckGame({ seed, turns, stuckSeat, log }: GameRecord): string[] {
  const title = `Player ${stuckSeat} is stuck in turn ${turns} of the game with seed ${seed}. Add \`--seed ${seed} --log\` to read it all. It ends:`;
  return titled(title, logOf({ log: log.slice(-STUCK_LINES) }));
}

function aligned(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
}
