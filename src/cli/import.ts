import type { Command } from 'commander';
import { type ImportOptions, importSheets } from '../index.ts';
import { examples } from './options.ts';
import { showProgress } from './progress.ts';
import { type EditFlags, reportEdit, withEditOptions } from './set.ts';

export function addImportCommand(program: Command): void {
  withEditOptions(program.command('import'))
    .description('carry changes made in a spreadsheet into the game’s files, keeping their comments')
    .argument('<game>', 'a game’s folder, or a lone data file')
    .argument('<sheets...>', 'CSV, XLSX or ODS files, or folders of CSV files')
    .option('--into <component>', 'the component or table that the sheet holds (default: its name says)')
    .option('--prune', 'remove the rows that the sheet lacks')
    .option('--sheet-header <row>', 'the sheets’ header row, where the game is a lone sheet and --header is its own')
    .addHelpText(
      'after',
      examples(
        ['cutsheet import my-game my-game.xlsx --dry-run', 'See what a workbook would change.'],
        ['cutsheet import my-game balance.csv --into staff', 'Update one component from a sheet.'],
      ),
    )
    .action(async (game: string, sheets: string[], flags: EditFlags & ImportOptions) => {
      reportEdit(await importSheets(game, sheets, { ...flags, onProgress: showProgress }), flags);
    });
}
