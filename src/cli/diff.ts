import type { Command } from 'commander';
import { counted } from '../diagnostics/wording.ts';
import { type DiffOptions, diff, type GameChange } from '../index.ts';
import { examples, gameArgument, langOption, withReadingOptions, withRootOption } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';

const LONGEST_IN_LINE = 60;

export function addDiffCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('diff')))
    .description('show what has changed since an old kit, or an old copy of the game')
    .argument('<old>', 'a folder that `build` wrote, or a game')
    .addArgument(gameArgument())
    .addOption(langOption())
    .option('--json', 'print the changes as JSON')
    .option('--no-cache', 'lay out every face afresh')
    .addHelpText(
      'after',
      examples(
        ['cutsheet diff first-print', 'Since `build --out first-print`.'],
        ['cutsheet diff old/cards.csv cards.csv --json', 'Between two sheets, for another program to read.'],
      ),
    )
    .action(async (old: string, game: string | undefined, flags: DiffOptions & { readonly json?: boolean }) => {
      const result = await diff(old, game, { ...flags, onProgress: showProgress });
      if (!report(result, flags)) return;
      const { changes, redrawn, renumbered } = result;
      await printChanges(changes);
      if (redrawn.length > 0)
        print('Different only in their look, or in a name that they mention:', ...redrawn.map((path) => `  ${path}`));
      if (renumbered.length > 0) print('Different only in their numbering:', ...renumbered.map((path) => `  ${path}`));
      const isSame = changes.length + redrawn.length + renumbered.length === 0;
      print(
        isSame
          ? `Nothing has changed since ${old}.`
          : `${counted(changes.length, 'change')} to the data and rules since ${old}.`,
      );
    });
}

/** A line for each change. A long text gets one for each passage, before and after. */
export async function printChanges(changes: readonly GameChange[]): Promise<void> {
  if (changes.length === 0) return;
  const { passagesOf, shownValue, wordsIn } = await import('../pipeline/diff/change.ts');
  for (const { kind, path, before, after } of changes) {
    // A component's settings would only crowd out its rows, which follow.
    const [old = '', now = ''] = kind === 'renamed' || /[./#]/.test(path) ? [before, after].map(shownValue) : [];
    const start = `${kind.padEnd(7)} ${path}`;
    const isShort = (old + now).length <= LONGEST_IN_LINE && !(old + now).includes('\n');
    if (kind === 'changed' && old === now && path.includes('#')) print(`${start}: its pictures`);
    else if (isShort && (kind === 'added' || kind === 'removed'))
      print(path.endsWith(`.${old + now}`) || old + now === '' ? start : `${start}: ${old + now}`);
    else if (isShort) print(`${start}: ${old || '(blank)'} -> ${now || '(blank)'}`);
    else {
      const lines = passagesOf(old, now).flatMap((passage) => [
        `- ${wordsIn(passage.before)}`,
        `+ ${wordsIn(passage.after)}`,
      ]);
      print([start, ...lines.filter((line) => line.length > 2).map((line) => `  ${line}`)].join('\n'));
    }
  }
}
