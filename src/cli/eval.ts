import type { Command } from 'commander';
import { evaluate, type GameOptions } from '../index.ts';
import { examples, withReadingOptions, withRootOption } from './options.ts';
import { print, report } from './report.ts';

export function addEvalCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('eval')))
    .description('print the value of a formula in a game')
    .argument('<game>', 'a game’s folder (. for this one), a bundled game’s name, or a lone data file')
    .argument('<formula>', 'the formula, in quotes')
    // A formula may start with a minus sign.
    .allowUnknownOption()
    .addHelpText(
      'after',
      examples(
        ['cutsheet eval sysifus-corp "sum(politics.copies)"', 'Count the cards of a component.'],
        ['cutsheet eval . "chance(2d6 >= 7)"', 'Work out exact odds.'],
      ),
    )
    .action(async (game: string, formula: string, flags: GameOptions) => {
      const result = await evaluate(game, formula, flags);
      if (report(result)) print(result.text ?? '');
    });
}
