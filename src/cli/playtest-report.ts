// A playtest's report, as lines for the terminal.
import { grouped, percent } from '../diagnostics/wording.ts';
import type { Written } from '../pipeline/result.ts';
import type { Findings, GameRecord, PlaytestReport } from '../play/report/report.ts';
import {
  introOf,
  mostPlayed,
  often,
  outcomeOf,
  READING,
  remarksOf,
  summaryOf,
  tieToWinning,
  verdictOf,
} from '../play/report/wording.ts';

const STUCK_LINES = 12;
const MOST_CARDS = 40;
const INDENTS = { heading: '', move: '  ', effect: '    ' } as const;

export function describePlaytest(report: PlaytestReport & Written, isLogged: boolean): string[] {
  const { games, before, records, files } = report;
  const told = isLogged ? records[0] : undefined;
  const written = files.length > 0 ? ['Wrote:', ...files.map((file) => `  ${file}`)] : [];
  if (told && games === 1) return [...logOf(told), ...written];
  const parts = [
    told ? logOf(told) : [],
    introOf(report),
    [...aligned(summaryOf(report)), READING].map((line) => `  ${line}`),
    verdictOf(report),
    titled('Actions, in a game', actionsOf(report, before)),
    titled('Cards', cardsOf(report, before)),
    titled('Findings', remarksOf(report)),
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
    written.length > 0 ? written : ['Add `--out DIR` for a page with charts, and a picture of any stuck game.'],
  ];
  return parts.filter(({ length }) => length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}

function logOf({ log }: Pick<GameRecord, 'log'>): string[] {
  return log.map(({ kind, text }) => INDENTS[kind] + text);
}

function actionsOf({ actions }: Findings, before: Findings | undefined): string[] {
  const rows = actions.map(({ name, taken }, index) => [
    name,
    often(taken),
    ...(before ? [`was ${often(before.actions[index]?.taken ?? 0)}`] : []),
  ]);
  return aligned(rows);
}

function cardsOf(found: Findings, before: Findings | undefined): string[] {
  const earlier = new Map(before?.cards.map(({ id, played }) => [id, often(played)]));
  const played = mostPlayed(found);
  const rows = played
    .slice(0, MOST_CARDS)
    .map((card) => [
      card.name,
      often(card.played),
      ...(before ? [earlier.get(card.id) ?? '-'] : []),
      ...[card.withIt, card.withoutIt].map((wins) => (wins ? percent(wins.wins) : '-')),
      tieToWinning(card),
    ]);
  const more = played.length > MOST_CARDS ? [`\`--json\` has ${grouped(played.length - MOST_CARDS)} more.`] : [];
  return rows.length > 0
    ? [...aligned([['', 'Plays', ...(before ? ['As usual'] : []), 'Wins with', 'Without'], ...rows]), ...more]
    : [];
}

function stuckGame(record: GameRecord): string[] {
  const { seed, log } = record;
  const title = `${outcomeOf(record)} Add \`--seed ${seed} --log\` to read it all. It ends:`;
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
