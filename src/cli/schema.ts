import type { Command } from 'commander';
import { type SchemaOptions, writeSchemas } from '../index.ts';
import { examples, forceOption, gameArgument, withReadingOptions, withRootOption } from './options.ts';
import { print, report } from './report.ts';

export function addSchemaCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('schema')))
    .description('write JSON Schemas, so that an editor can complete and check the game’s YAML files')
    .addArgument(gameArgument())
    .option('--out <dir>', 'where to write (default: schemas in the game’s folder)')
    .addOption(forceOption())
    .addHelpText('after', examples(['cutsheet schema', 'Write or refresh schemas/ for the game in this folder.']))
    .action(async (game: string | undefined, flags: SchemaOptions) => {
      const result = await writeSchemas(game, flags);
      if (!report(result)) return;
      print('Wrote:', ...result.files.map((file) => `  ${file}`));
      print(
        'To use one, start a YAML file with its path:',
        '  # yaml-language-server: $schema=schemas/game.schema.json',
      );
    });
}
