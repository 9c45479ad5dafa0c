import type { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import type { PlaytestReport } from '../../play/report/report.ts';
import { type AddFile, publish } from '../publish.ts';
import type { PlayOptions } from './options.ts';

/** Writes the report's files, where a folder is named. */
export async function writeReport(
  report: PlaytestReport,
  game: Game,
  { out, force }: PlayOptions,
  problems: Problems,
): Promise<string[]> {
  if (out === undefined) return [];
  const destination = { folder: out, game, force, writer: { command: 'playtest', game: game.name } };
  const addAll = (add: AddFile): void => add('playtest.json', `${JSON.stringify(report, null, 2)}\n`);
  return (await publish(destination, addAll, problems)) ?? [];
}
