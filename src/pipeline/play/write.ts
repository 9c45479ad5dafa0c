import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import type { PlaytestReport } from '../../play/report/report.ts';
import { outcomeOf } from '../../play/report/wording.ts';
import { type AddFile, publish } from '../publish.ts';
import type { PlayOptions } from './options.ts';

export const REPORT_PAGE = 'playtest.html';

/** The page, the JSON, and the table of a game that got stuck, by their file names. */
export async function reportFiles(report: PlaytestReport, game: Game): Promise<Map<string, string>> {
  const { playtestPage } = await import('../../output/playtest/page.ts');
  const pictures = report.records.length > 0 ? await picturesOf(report, game) : [];
  const stuck = pictures[report.records.findLastIndex(({ outcome }) => outcome === 'stuck')];
  return new Map([
    [REPORT_PAGE, playtestPage(report, pictures)],
    ['playtest.json', `${JSON.stringify(report, null, 2)}\n`],
    ...(stuck ? [['stuck.svg', stuck] as const] : []),
  ]);
}

async function picturesOf({ records }: PlaytestReport, game: Game): Promise<string[]> {
  const { loadAssets } = await import('../../assets/load.ts');
  const { toSvg } = await import('../../output/svg/write.ts');
  const { drawTable } = await import('./table-picture.ts');
  const assets = await loadAssets(game, new Problems());
  const pictures: string[] = [];
  for (const record of records) {
    const table = await drawTable(game, assets, record.table, record.stuckSeat);
    pictures.push(await toSvg(table, assets, { label: `The table. ${outcomeOf(record)}`, dpi: 120 }));
  }
  return pictures;
}

/** Writes the report's files, where a folder is named. */
export async function writeReport(
  report: PlaytestReport,
  game: Game,
  { out, force }: PlayOptions,
  problems: Problems,
): Promise<string[]> {
  if (out === undefined) return [];
  const destination = { folder: out, game, force, writer: { command: 'playtest', game: game.name } };
  async function addAll(add: AddFile): Promise<void> {
    for (const [name, text] of await reportFiles(report, game)) add(name, text);
  }
  return (await publish(destination, addAll, problems)) ?? [];
}
