import type { Command } from 'commander';
import { counted } from '../diagnostics/wording.ts';
import { type ExportFormat, type ExportOptions, exportGame } from '../index.ts';
import { examples, forceOption, gameArgument, moreNames, withReadingOptions, withRootOption } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';

const MOST_LISTED = 12;

export function addExportCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('export')))
    .description('write files for print services, virtual tables and spreadsheets')
    .argument('<format>', 'png, pages, tts, csv or xlsx')
    .addArgument(gameArgument())
    .option('--out <dir>', 'where to write (default: out/<game>/<format>)')
    .addOption(forceOption())
    .option('--for <service>', 'png, pages: the sizes that tgc (The Game Crafter) or mpc (MakePlayingCards) wants')
    .option('--bleed <length>', 'png, pages: art beyond each cut (default: 0 for png, 1/8in for pages)')
    .option('--dpi <number>', 'pages: the most that pictures keep (default 600), or full for every pixel')
    .option('--zip', 'png, pages: pack the files into a ZIP archive')
    .option('--base-url <url>', 'tts: the web folder that you will upload the images to')
    .option(
      '--only <names>',
      'png, pages, tts: just these components, COMPONENT/ID rows or a formula’s rows',
      moreNames,
    )
    .option('--with-base', 'for an expansion: the base’s pieces or rows too')
    .option('--no-cache', 'make every face and picture afresh')
    .addHelpText(
      'after',
      examples(
        ['cutsheet export png --for tgc --zip', 'Every face, ready to upload to The Game Crafter.'],
        ['cutsheet export pages', 'A PDF of each component for a print shop, one face to a page.'],
        ['cutsheet export tts sysifus-corp', 'A saved object for Tabletop Simulator.'],
        ['cutsheet export xlsx', 'The game’s rows as a workbook.'],
      ),
    )
    .action(async (format: ExportFormat, game: string | undefined, flags: ExportOptions) => {
      const result = await exportGame(format, game, { ...flags, onProgress: showProgress });
      if (!report(result)) return;
      const { files, folder } = result;
      if (files.length > MOST_LISTED) print(`Wrote ${counted(files.length, 'file')} to ${folder}`);
      else print('Wrote:', ...files.map((file) => `  ${file}`));
    });
}
