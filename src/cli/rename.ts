import { relative } from 'node:path';
import type { Command } from 'commander';
import { counted, joined } from '../diagnostics/wording.ts';
import { type RenameOptions, type RenameResult, rename } from '../index.ts';
import { examples } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';
import { withEditOptions } from './set.ts';

export function addRenameCommand(program: Command): void {
  withEditOptions(program.command('rename'))
    .description('rename a row, field, component, table, value, icon or keyword wherever it is used')
    .argument('<game>', 'a game’s folder or file, or a lone data file')
    .argument('<what>', 'COMPONENT/ID, COMPONENT.FIELD, or the name of anything else')
    .argument('<new>', 'its new name')
    .option('--id <id>', 'a row’s id afterwards; without it, an id that spells the name follows it')
    .addHelpText(
      'after',
      examples(
        ['cutsheet rename my-game crew/stoker "Chief Stoker" --dry-run', 'See what would change.'],
        ['cutsheet rename my-game crew.cost price', 'Rename a field.'],
        ['cutsheet rename my-game icons.coin gold', 'Say which, where a value has the same name.'],
      ),
    )
    .action(async (game: string, what: string, to: string, flags: RenameOptions & { json?: boolean }) => {
      const result = await rename(game, what, to, { ...flags, onProgress: showProgress });
      if (report(result, flags)) print(describe(result).join('\n'));
    });
}

function describe({ renamed, places, files, diagnostics }: RenameResult): string[] {
  if (places.length === 0 && files.length === 0) return ['Nothing to change.'];
  const oneLine = (text: string): string => text.replace(/\s+/g, ' ');
  const left = diagnostics.filter(({ code, line }) => code === 'rename-review' && line !== undefined);
  const count = left.reduce((sum, { repeats = [] }) => sum + 1 + repeats.length, 0);
  return [
    ...renamed.map(({ before, after }) => (before === after ? `renamed ${before}` : `renamed ${before} -> ${after}`)),
    ...places.map(({ file, line, before, after }) => `  ${file}:${line}: ${oneLine(before)} -> ${oneLine(after)}`),
    ...(count > 0 ? [`Left for you: ${counted(count, 'place')}, listed above.`] : []),
    files.length > 0
      ? `Saved ${joined(files.map((path) => relative('.', path)))}.`
      : 'Nothing saved: this was a dry run.',
  ];
}
