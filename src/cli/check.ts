import type { Command } from 'commander';
import { type CheckOptions, check } from '../index.ts';
import { examples, gameArgument, langOption, withReadingOptions, withRootOption } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report, tally } from './report.ts';
import { runWatching } from './watch.ts';

interface CheckFlags extends CheckOptions {
  readonly json?: boolean;
  readonly watch?: boolean;
}

export function addCheckCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('check')))
    .description('report every problem in a game, without printing it')
    .addArgument(gameArgument())
    .addOption(langOption())
    .option('--json', 'print the diagnostics as JSON')
    .option('--strict', 'fail on warnings too')
    .option('--data-only', 'check the data alone: no templates, art or text fit')
    .option('--no-cache', 'lay out every face afresh')
    .option('--watch', 'check again whenever a file of the game changes')
    .addHelpText(
      'after',
      examples(
        ['cutsheet check', 'Check the game in this folder.'],
        ['cutsheet check cards.csv --json', 'Check a lone data file, for another program to read.'],
      ),
    )
    .action((game: string | undefined, flags: CheckFlags) =>
      runWatching(flags.watch, async (watching) => {
        const result = await check(game, { ...flags, ...watching, onProgress: showProgress });
        if (report(result, flags)) print(`Found ${tally(result.diagnostics)}.`);
      }),
    );
}
