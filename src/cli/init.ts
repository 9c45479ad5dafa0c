import type { Command } from 'commander';
import { counted } from '../diagnostics/wording.ts';
import { type InitOptions, init } from '../index.ts';
import { examples, moreNames, withReadingOptions } from './options.ts';
import { print, report } from './report.ts';

export function addInitCommand(program: Command): void {
  withReadingOptions(program.command('init'))
    .description('make a small working game to start from')
    .argument('<dir>', 'the folder to put it in; nothing there is overwritten')
    .option('--from <game>', 'make an editable copy of this bundled game instead')
    .option('--sheet <file>', 'take the rows from this spreadsheet')
    .option('--worksheet <name>', 'which sheet of that workbook (default: the first with a table)')
    .option('--pictures <dir>', 'take the pictures in this folder, and match them to the rows')
    .option(
      '--layout <names>',
      'layouts of the gallery, such as creature,track-board; the first gets the rows',
      moreNames,
    )
    .addHelpText(
      'after',
      examples(
        ['cutsheet init my-game', 'Start a game of your own.'],
        ['cutsheet init my-game --sheet cards.xlsx --pictures art', 'Make a deck from your own rows and pictures.'],
        ['cutsheet init house-rules --from sysifus-corp', 'Copy a bundled game, with its templates.'],
      ),
    )
    .action(async (folder: string, flags: InitOptions) => {
      const result = await init(folder, flags);
      if (!report(result)) return;
      const typed = /^[\w./\\-]+$/.test(folder) ? folder : `"${folder}"`;
      print(
        `Wrote ${counted(result.files.length, 'file')} in ${folder}. Next:`,
        `  cutsheet studio ${typed}    edit it in your browser`,
        `  cutsheet build ${typed}     make the PDFs`,
      );
    });
}
