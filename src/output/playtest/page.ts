// A playtest's report as one web page, which needs no script and fetches nothing.
import { counted, joined, percent } from '../../diagnostics/wording.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import type {
  CardReport,
  Findings,
  GameRecord,
  PieceOnTable,
  PlaytestReport,
  TableView,
} from '../../play/report/report.ts';
import {
  countersIn,
  fairShare,
  interval,
  introOf,
  mostPlayed,
  often,
  outcomeOf,
  READING,
  remarksOf,
  runNamesOf,
  summaryOf,
  tieToWinning,
  verdictOf,
  zoneName,
} from '../../play/report/wording.ts';
import { bars, histogram, intervals, legend, SHARES_AXIS } from './charts.ts';
import { STYLE } from './style.ts';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const LAST_LINES = 14;
const RECORD_TITLES = { stuck: 'A stuck game', unfinished: 'A game that did not end', finished: 'One game' };

/** `pictures` has the SVG of each record's table. */
export function playtestPage(report: PlaytestReport, pictures: readonly string[]): string {
  const { game, before, records, expectations, leftOut, caveat } = report;
  const runs = before ? [report, before] : [report];
  const key = before ? legend(runNamesOf(report)) : '';
  const expected = expectations.map(
    ({ rule, message, result }) =>
      `<li><b class="${result}">${result}</b> <span>${escapeXml(message ?? rule)}</span></li>`,
  );
  const remarks = [...stuckRemark(report), ...verdictOf(report), ...remarksOf(report)];
  const [first = [], ...rest] = summaryOf(report).map((row) => row.map(escapeXml));
  const body = [
    `<header><h1>Playtest report</h1><p>${escapeXml(introOf(report).join(' '))}</p></header>`,
    '<div class="pair">',
    section('In short', before ? table(first, rest) : table([], [first, ...rest]), note(READING)),
    section(
      'Findings',
      list(remarks) || note('No game got stuck, every action was taken, and nothing ran out.'),
      expected.length > 0 ? `<h3>What the game expects</h3><ul class="expected">${expected.join('')}</ul>` : '',
    ),
    '</div>',
    report.finished > 0 ? section('Wins by seat', key, seatsTable(runs)) : '',
    section('Length and scores', key, `<div class="figures">${histograms(report, runs).join('')}</div>`),
    section('Actions', key, actionsTable(runs)),
    mostPlayed(report).length > 0 ? section('Cards', ...cardsTable(report)) : '',
    ...records.map((record, index) => recordSection(record, pictures[index] ?? '')),
    section(
      'What this cannot tell you',
      `<p>${escapeXml(caveat)}</p>`,
      leftOut.length > 0 ? `<h3>Rules left out</h3>${list(leftOut)}` : '',
    ),
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Playtest of ${escapeXml(game)}</title>
<style>${STYLE}</style>
</head>
<body><main>
${body.join('\n')}
</main></body>
</html>
`;
}

function section(title: string, ...parts: readonly string[]): string {
  return `<section><h2>${title}</h2>${parts.join('')}</section>`;
}

function note(text: string): string {
  return `<p class="note">${escapeXml(text)}</p>`;
}

function list(items: readonly string[]): string {
  return items.length > 0 ? `<ul>${items.map((item) => `<li>${escapeXml(item)}</li>`).join('')}</ul>` : '';
}

/** The cells are HTML. Each row's first heads it. */
function table(head: readonly string[], rows: readonly (readonly string[])[], kind = 'plain'): string {
  const heads = head.map((cell) => (/^(?:$|<)/.test(cell) ? `<td>${cell}</td>` : `<th scope="col">${cell}</th>`));
  const lines = rows.map(
    ([name, ...cells]) => `<tr><th scope="row">${name}</th>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`,
  );
  return `<table class="${kind}">${head.length > 0 ? `<thead><tr>${heads.join('')}</tr></thead>` : ''}<tbody>${lines.join('')}</tbody></table>`;
}

function stuckRemark({ stuck, games }: Findings): string[] {
  return stuck > 0
    ? [`A player got stuck in ${counted(stuck, 'game')} (${percent(stuck / games)}). The shortest is below.`]
    : [];
}

function seatsTable(runs: readonly Findings[]): string {
  const found = runs[0] as Findings;
  const rows = found.seats.map(({ seat, bot }, index) => {
    const wins = runs.map(({ seats, finished }) => (finished > 0 ? seats[index] : undefined));
    const figures = wins.map((each) => (each ? interval(each) : '–')).join('<br>');
    return [`Seat ${seat} <small>${bot}</small>`, figures, intervals(wins, fairShare(found))];
  });
  return (
    table(['Seat', 'Wins', SHARES_AXIS], rows, 'charted') +
    note(
      'The upright line is an even share. A seat whose interval misses it has an edge or a handicap, with these bots.',
    )
  );
}

function histograms({ seats, measures }: Findings, runs: readonly Findings[]): string[] {
  const scores = runs.flatMap((run) => run.seats.flatMap(({ score }) => score ?? []));
  const charts = [
    ['Turns', runs.map(({ turns }) => turns)] as const,
    ...seats.map(
      ({ seat }, at) => [`Score of seat ${seat}`, runs.flatMap((run) => run.seats[at]?.score ?? []), scores] as const,
    ),
    ...measures.map(({ name }, at) => [name, runs.flatMap((run) => run.measures[at] ?? [])] as const),
  ];
  return charts.flatMap(([title, all, scale]) => {
    const series = all.filter(({ counts }) => counts.length > 0);
    return series.length > 0 ? histogram(title, series, scale) : [];
  });
}

function actionsTable(runs: readonly Findings[]): string {
  const most = Math.max(...runs.flatMap(({ actions }) => actions.map(({ taken }) => taken)));
  const rows = (runs[0] as Findings).actions.map(({ name, kind }, index) => {
    const taken = runs.map(({ actions }) => actions[index]?.taken ?? 0);
    return [
      escapeXml(name) + (kind === 'reaction' ? ' <small>reaction</small>' : ''),
      taken.map(often).join(', against '),
      bars(taken, most),
    ];
  });
  return table(['Action', 'In a game', ''], rows, 'charted');
}

function cardsTable(report: PlaytestReport): string[] {
  const usual = new Map(report.before?.cards.map(({ id, played }) => [id, `, against ${often(played)}`]));
  const cards = mostPlayed(report);
  const useOf = (card: CardReport): string[] => [
    `${escapeXml(card.name)} <small>${tieToWinning(card)}</small>`,
    often(card.played) + (usual.get(card.id) ?? ''),
  ];
  if (report.finished === 0) {
    const uses = cards.map((card) => [...useOf(card), bars([card.played], cards[0]?.played ?? 0)]);
    return [table(['Card', 'Plays in a game', ''], uses, 'charted')];
  }
  const rows = cards.map((card) => {
    const wins = [card.withIt, card.withoutIt];
    const figures = wins.map((each) => (each ? percent(each.wins) : '–')).join(' / ');
    return [...useOf(card), figures, intervals(wins, fairShare(report))];
  });
  return [
    legend(['Wins of players who played it', 'Of those who did not']),
    table(['Card', 'Plays in a game', 'Wins', SHARES_AXIS], rows, 'charted'),
    note('A card that goes with winning may only be one that the leader can afford. Change it, and compare.'),
  ];
}

function recordSection(record: GameRecord, picture: string): string {
  const { outcome, log, seed } = record;
  const told = (lines: GameRecord['log']): string =>
    `<div class="log">${lines.map(({ kind, text }) => `<p class="${kind}">${escapeXml(text)}</p>`).join('')}</div>`;
  const earlier = log.slice(0, -LAST_LINES);
  return section(
    RECORD_TITLES[outcome],
    `<p>${escapeXml(outcomeOf(record))} Seed ${seed} plays it again, with the same players and bots.</p>`,
    earlier.length > 0
      ? `<details><summary>The ${counted(earlier.length, 'line')} before these</summary>${told(earlier)}</details>`
      : '',
    told(log.slice(-LAST_LINES)),
    `<div class="picture" tabindex="0">${picture}</div>`,
    `<details><summary>Where everything is, in words</summary>${list(placesOf(record.table))}</details>`,
  );
}

function placesOf({ zones, counters, players }: TableView): string[] {
  const named = ({ name, counters: own }: Pick<PieceOnTable, 'name' | 'counters'>): string =>
    countersIn(own).length > 0 ? `${name} (${countersIn(own).join('; ')})` : name;
  const line = (place: string, things: readonly string[]): string[] =>
    things.length > 0 ? [`${place}: ${joined(things)}`] : [];
  return [
    ...line('Counters', countersIn(counters)),
    ...players.flatMap(({ seat, counters: own }) => line(`Player ${seat}`, countersIn(own))),
    ...zones.flatMap((zone) => {
      const place = `${zone.seat ? `Player ${zone.seat}’s` : 'The'} ${zoneName(zone)}`;
      const spaces = zone.layout?.spaces ?? [];
      return [
        ...line(place, zone.pieces.map(named)),
        ...spaces.flatMap((space) =>
          line(`${place}, ${space.name}`, [
            ...space.pieces.map(named),
            ...space.markers,
            ...countersIn(space.counters),
          ]),
        ),
      ];
    }),
  ];
}
