import { type Command, InvalidArgumentError } from 'commander';
import type { StudioOptions } from '../studio/server/start.ts';
import { examples, gameArgument, langOption, withReadingOptions, withRootOption } from './options.ts';
import { print, report } from './report.ts';

/** The same on every run, so that an open tab finds the studio again. */
const USUAL_PORT = 4870;
const HIGHEST_PORT = 65_535;

export function addStudioCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('studio')))
    .description('edit a game in your browser, with a live preview')
    .addArgument(gameArgument())
    .addOption(langOption())
    .option('--port <number>', 'the port to listen on; 0 picks a free one', portNumber, USUAL_PORT)
    .addHelpText(
      'after',
      examples(
        ['cutsheet studio', 'Where there is no game yet: start one from a spreadsheet and pictures.'],
        ['cutsheet studio my-game', 'Edit your cards and watch them change.'],
        ['cutsheet studio sysifus-corp', 'Build and print a deck for a bundled game.'],
      ),
    )
    .action(async (game: string | undefined, flags: StudioOptions) => {
      const { startStudio } = await import('../studio/server/start.ts');
      const { studio, ...result } = await startStudio(game, flags);
      if (!report(result) || !studio) return;
      print(studio.url);
      process.stderr.write('Open that address in your browser. Press Ctrl-C to stop the studio.\n');
    });
}

function portNumber(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) <= HIGHEST_PORT) return Number(typed);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${HIGHEST_PORT}.`);
}
