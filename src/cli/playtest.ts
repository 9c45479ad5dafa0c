import { type Command, InvalidArgumentError } from 'commander';
import { type PlaytestOptions, type PlaytestResult, playtest } from '../index.ts';
import { tuneForLongRun } from './engine.ts';
import { examples, forceOption, gameArgument, withRootOption } from './options.ts';
import { clearProgress, showProgress } from './progress.ts';
import { print, report } from './report.ts';

export interface JsonFlag {
  readonly json?: boolean;
}

const whole = (typed: string): number => (/^\d[\d,_]*$/.test(typed) ? Number(typed.replace(/\D/g, '')) : Number.NaN);

/** The options that `playtest` and `deck playtest` share. The library checks their values. */
export function withPlayOptions(command: Command): Command {
  return withRootOption(command)
    .hook('preAction', tuneForLongRun)
    .option('--players <number>', 'how many play (default: the fewest that can)', whole)
    .option('--games <number>', 'how many games (default: what play.yaml says, else 1000)', whole)
    .option('--seed <number>', 'the same seed gives the same games (default 1)', whole)
    .option('--bots <kind>', 'random, greedy or search, or one for each seat with commas between')
    .option('--set <name=value>', 'try a changed value, or COMPONENT/ID.FIELD, beside the present one', moreChanges)
    .option('--log', 'tell one game in words, move by move')
    .option('--json', 'print the report as JSON')
    .option('--out <dir>', 'write the report there, as a page with charts and as JSON')
    .addOption(forceOption())
    .option('--threads <number>', 'how many to play on (default: one for each core)', whole);
}

function moreChanges(typed: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const equals = typed.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as NAME=VALUE, such as `hand_size=4`.');
  return { ...earlier, [typed.slice(0, equals).trim()]: typed.slice(equals + 1) };
}

export function addPlaytestCommand(program: Command): void {
  withPlayOptions(program.command('playtest'))
    .description('let bots play a game many times, and report what happens')
    .addArgument(gameArgument())
    .option('--deck <file>', 'play with a custom deck, beside the usual one')
    .addHelpText(
      'after',
      examples(
        ['cutsheet playtest', 'Play the game in this folder.'],
        ['cutsheet playtest --players 4 --bots greedy', 'Four players who try to win.'],
        ['cutsheet playtest --set hand_size=4', 'See what a change would do, without making it.'],
        ['cutsheet playtest --seed 7 --log', 'Read one game.'],
      ),
    )
    .action(async (game: string | undefined, flags: PlaytestOptions & JsonFlag) => {
      await reportPlaytest(await playtest(game, { ...flags, onProgress: showProgress }), flags);
    });
}

/** The figures come first, and then any expectation that they fail. */
export async function reportPlaytest(result: PlaytestResult, flags: PlaytestOptions & JsonFlag): Promise<void> {
  if (!flags.json && result.games !== undefined) {
    const { describePlaytest } = await import('./playtest-report.ts');
    clearProgress();
    print(...describePlaytest(result as Required<PlaytestResult>, flags.log === true));
  }
  report(result, flags);
}
