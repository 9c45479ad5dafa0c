import type { Command } from 'commander';
import { counted, joined } from '../diagnostics/wording.ts';
import { type ExportFormat, type ExportOptions, type ExportResult, exportGame } from '../index.ts';
import { CUTTER_KEYS, EXPORT_FORMATS } from '../pipeline/export/targets.ts';
import {
  examples,
  forceOption,
  gameArgument,
  langOption,
  moreNames,
  withReadingOptions,
  withRootOption,
} from './options.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';

const MOST_LISTED = 12;

export function addExportCommand(program: Command): void {
  withReadingOptions(withRootOption(withExportOptions(program.command('export'), 'out/<game>/<format>')))
    .description('write files for print services, virtual tables, cutters and spreadsheets')
    .argument('<format>', joined(EXPORT_FORMATS, 'or'))
    .addArgument(gameArgument())
    .option('--with-base', 'for an expansion: the base’s pieces or rows too')
    .addHelpText(
      'after',
      examples(
        ['cutsheet export png --for tgc --zip', 'Every face, ready to upload to The Game Crafter.'],
        ['cutsheet export pages --for factory', 'PDF/X in CMYK, with die lines and a parts list.'],
        ['cutsheet export pages', 'A PDF of each component for a print shop, one face to a page.'],
        ['cutsheet export tts sysifus-corp', 'A saved object for Tabletop Simulator.'],
        ['cutsheet export pcio', 'A table for PlayingCards.io or VirtualTabletop.'],
        ['cutsheet export cut --paper letter', 'Sheets and cut lines for a Silhouette, a Cricut or a laser.'],
        ['cutsheet export xlsx', 'The game’s rows as a workbook.'],
      ),
    )
    .action(async (format: ExportFormat, game: string | undefined, flags: ExportOptions) => {
      reportExport(await exportGame(format, game, { ...flags, onProgress: showProgress }));
    });
}

/** What `export` and `deck export` both take. */
export function withExportOptions(command: Command, usualFolder: string): Command {
  return command
    .option('--out <dir>', `where to write (default: ${usualFolder})`)
    .addOption(forceOption())
    .addOption(langOption())
    .option(
      '--for <service>',
      'png, pages: tgc (The Game Crafter) or mpc (MakePlayingCards); pages: dtc (DriveThruCards) or factory',
    )
    .option('--profile <file>', 'dtc, factory: the printer’s CMYK profile, an .icc file')
    .option('--punchboard <size>', 'factory: the largest punchboard (default: 280x280mm)')
    .option('--bleed <length>', 'png, pages, cut: art beyond each cut (default: 0, 1/8in and 1.5mm)')
    .option(
      '--dpi <number>',
      'pages, cut: the most that pictures keep (default 600, or 300 in CMYK), or full for every pixel',
    )
    .option('--zip', 'png, pages: pack the files into a ZIP archive')
    .option('--cutter <machine>', `cut: only for ${joined(CUTTER_KEYS, 'or')}`)
    .option('--paper <size>', 'cut: a4, letter, a3, legal, or a size such as 300x300mm')
    .option('--backs <mode>', 'cut: duplex-long, duplex-short or none')
    .option('--back-offset <x,y>', 'cut: move back pages right and down, such as 1.5mm,-2mm')
    .option('--base-url <url>', 'tts: the web folder that you will upload the images to')
    .option(
      '--only <names>',
      'all but spreadsheets: just these components, COMPONENT/ID rows or a formula’s rows',
      moreNames,
    )
    .option('--no-cache', 'make every face and picture afresh');
}

export function reportExport(result: ExportResult): void {
  if (!report(result)) return;
  const { files, folder, next } = result;
  if (files.length > MOST_LISTED) print(`Wrote ${counted(files.length, 'file')} to ${folder}`);
  else print('Wrote:', ...files.map((file) => `  ${file}`));
  if (next) print(next);
}
