// The bundled games, built cold.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from './deck.mjs';
import { cutsheet, megabytesOf, sideBySide } from './measure.mjs';
import { figure, printTable, printTargets, target } from './report.mjs';

export function measure(work) {
  const cwd = writeFiles(join(work, 'kits'), {});
  const games = readdirSync(new URL('../../content', import.meta.url)).filter((name) => !name.includes('.'));
  const build = (game) => [game, cutsheet(cwd, 'build', game, '--no-cache')];
  const results = sideBySide(Object.fromEntries(games.map(build)), 3);
  const sheets = (game) => megabytesOf(join(cwd, 'out', game, 'sheets.pdf'));
  printTable(
    'The bundled kits, with their rulebooks',
    ['Game', 'Cold build', 'Peak memory', 'sheets.pdf'],
    games.map((game) => [
      game,
      figure(results[game].seconds, 's'),
      figure(results[game].mebibytes, 'MiB'),
      figure(sheets(game), 'MB'),
    ]),
  );
  printTargets('Kits', [
    target('Sysifus Corp: sheets.pdf', sheets('sysifus-corp'), 'MB', { most: 3 }),
    target('Sysifus Corp: peak memory', results['sysifus-corp'].mebibytes, 'MiB', { most: 400 }),
    target('The largest sheets.pdf', Math.max(...games.map(sheets)), 'MB', { most: 5 }),
  ]);
}
