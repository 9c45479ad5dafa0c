import type { Command } from 'commander';
import { type CalibrateOptions, calibrate } from '../index.ts';
import { examples, forceOption } from './options.ts';
import { print, report } from './report.ts';

export function addCalibrateCommand(program: Command): void {
  program
    .command('calibrate')
    .description('make a two-sided page that measures a printer’s scale and back offset')
    .option('--paper <size>', 'a4 (default), letter, a3, legal, or a size such as 200x280mm')
    .option('--out <dir>', 'where to write calibrate.pdf (default: out)')
    .addOption(forceOption())
    .addHelpText(
      'after',
      examples(
        ['cutsheet calibrate --paper letter', 'Make the page, to print on both sides of one sheet.'],
        ['cutsheet build --back-offset=1.5mm,-2mm', 'Use the two numbers that you read from it.'],
      ),
    )
    .action(async (flags: CalibrateOptions) => {
      const result = await calibrate(flags);
      if (!report(result)) return;
      print(
        ...result.files.map((file) => `Wrote ${file}`),
        'Print it on both sides of one sheet, at actual size, and follow the steps on it.',
      );
    });
}
