import { Argument, type Command, Option } from 'commander';
import { splitChoices } from '../pipeline/print/choices.ts';

export function gameArgument(): Argument {
  return new Argument(
    '[game]',
    'a game’s folder, a bundled game’s name, a lone data file, or a folder of card pictures (default: this folder)',
  );
}

export function forceOption(): Option {
  return new Option('--force', 'replace files that cutsheet did not write, or that have been changed since');
}

export function langOption(): Option {
  return new Option('--lang <language>', 'in a language that the game is translated into, such as de');
}

export function withRootOption(command: Command): Command {
  return command.option('--root <dir>', 'a wider folder that the game may read from');
}

/** For the commands that take a lone data file, which has no game.yaml to say these in. */
export function withReadingOptions(command: Command): Command {
  return command
    .option('--header <row>', 'the header row of a data file named here, or none (default: it is found)')
    .option('--encoding <name>', 'for a data file named here that is not Unicode, such as windows-1251');
}

/** The options that `build` and `deck build` share. The library checks their values. */
export function withPrintOptions(command: Command): Command {
  return withRootOption(command)
    .option('--out <dir>', 'where to write (default: out/<game>)')
    .addOption(forceOption())
    .addOption(langOption())
    .option('--paper <size>', 'a4 (default), letter, a3, legal, or a size such as 200x280mm')
    .option('--backs <mode>', 'duplex-long (default), duplex-short, fold or none')
    .option('--back-offset <x,y>', 'move back pages right and down, as in --back-offset=1.5mm,-2mm')
    .option('--bleed <length>', 'art beyond each cut, such as 3mm (default 0: shared cuts)')
    .option('--ink <level>', 'full (default), light-backs or low')
    .option('--dpi <number>', 'the most that pictures keep (default 600), or full for every pixel')
    .option('--draft', 'print in spite of faults in single faces, with each marked on its piece')
    .option(
      '--only <which>',
      'just these components or COMPONENT/ID rows, separated by commas, or a formula',
      moreNames,
    )
    .option('--one-each', 'one copy of each piece, for a proof')
    .option('--changed-since <manifest>', 'just what is new or changed since a build: its folder or manifest.json')
    .option('--skip-renumbered', 'with --changed-since: leave out pieces that differ only in their numbering')
    .option('--no-cache', 'make every face and picture afresh');
}

/** Gathers `--only a,b --only c`. A comma within a formula's brackets or quotes parts nothing. */
export function moreNames(typed: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...splitChoices(typed)];
}

/** Text for `addHelpText('after', ...)`: each command with what it does. */
export function examples(...pairs: readonly (readonly [command: string, does: string])[]): string {
  return `\nExamples:\n${pairs.map(([command, does]) => `  ${command}\n      ${does}`).join('\n')}`;
}
