import { Command } from 'commander';
import { VERSION } from '../source/package.ts';
import { addBuildCommand } from './build.ts';
import { addCalibrateCommand } from './calibrate.ts';
import { addCheckCommand } from './check.ts';
import { addDeckCommand } from './deck.ts';
import { addDiffCommand } from './diff.ts';
import { addEvalCommand } from './eval.ts';
import { addExportCommand } from './export.ts';
import { addImportCommand } from './import.ts';
import { addInitCommand } from './init.ts';
import { addListCommand } from './list.ts';
import { examples } from './options.ts';
import { addPlaytestCommand } from './playtest.ts';
import { addPullCommand } from './pull.ts';
import { addRenameCommand } from './rename.ts';
import { addSchemaCommand } from './schema.ts';
import { addSetCommand } from './set.ts';
import { addStudioCommand } from './studio.ts';
import { addTranslateCommand } from './translate.ts';

const COMMANDS = [
  addInitCommand,
  addStudioCommand,
  addCheckCommand,
  addBuildCommand,
  addPlaytestCommand,
  addDiffCommand,
  addExportCommand,
  addListCommand,
  addEvalCommand,
  addCalibrateCommand,
  addSetCommand,
  addRenameCommand,
  addTranslateCommand,
  addImportCommand,
  addPullCommand,
  addDeckCommand,
  addSchemaCommand,
];

export function createProgram(): Command {
  const program = new Command('cutsheet')
    .description('Compile a tabletop game into checked, print-ready cut sheets and rulebooks.')
    .version(VERSION)
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: () => {} })
    .addHelpText(
      'after',
      examples(
        ['cutsheet build sysifus-corp --paper letter', 'Print a bundled game.'],
        ['cutsheet build cards.csv', 'Turn a spreadsheet into a prototype deck.'],
        ['cutsheet init my-game', 'Start a game of your own.'],
        ['cutsheet build --help', 'See the options of a command.'],
      ),
    );
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}
