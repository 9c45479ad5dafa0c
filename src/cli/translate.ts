import { relative } from 'node:path';
import type { Command } from 'commander';
import { counted, grouped, joined } from '../diagnostics/wording.ts';
import { type TranslateOptions, type TranslateResult, translate } from '../index.ts';
import { examples, withRootOption } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';

export function addTranslateCommand(program: Command): void {
  withRootOption(program.command('translate'))
    .description('gather every printed word into a PO file, or bring one up to date')
    .argument('<game>', 'a game’s folder or file')
    .argument('<lang>', 'the language to translate into, such as de, pt-BR or ja')
    .option('--dry-run', 'count what is left to translate, and save nothing')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        ['cutsheet translate my-game de', 'Write or update my-game/lang/de.po.'],
        ['cutsheet check my-game --lang de', 'Check the translation.'],
        ['cutsheet build my-game --lang de', 'Build it, into out/my-game/de.'],
      ),
    )
    .action(async (game: string, language: string, flags: TranslateOptions & { json?: boolean }) => {
      const result = await translate(game, language, { ...flags, onProgress: showProgress });
      if (report(result, flags)) print(describe(result, flags).join('\n'));
    });
}

function describe({ file = '', counts, files }: TranslateResult, { dryRun }: TranslateOptions): string[] {
  if (!counts) return [];
  const { entries, translated, stale, missing, obsolete } = counts;
  const saved = files.length > 0 ? `Saved ${joined(files.map((path) => relative('.', path)))}.` : 'It was up to date.';
  return [
    `${relative('.', file)} has ${counted(entries, 'entry', 'entries')}: ${grouped(translated)} translated, ${grouped(stale)} to revise and ${grouped(missing)} to translate.`,
    ...(obsolete > 0 ? [`It keeps ${counted(obsolete, 'translation')} of text that is no longer printed.`] : []),
    dryRun ? 'Nothing saved: this was a dry run.' : saved,
  ];
}
