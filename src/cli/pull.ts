import { relative } from 'node:path';
import type { Command } from 'commander';
import { counted, joined } from '../diagnostics/wording.ts';
import { type GameChange, type PullOptions, pull } from '../index.ts';
import { printChanges } from './diff.ts';
import { examples, withReadingOptions, withRootOption } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report, tally } from './report.ts';

/** More new rows than this, with no other change, are counted and not listed. */
const MOST_NEW_LISTED = 20;

export function addPullCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('pull')))
    .description('download a game’s Google Sheets, show what changed, and check it')
    .argument(
      '[game|url]',
      'a game whose `items` have a `from:` (default: this folder), or a sheet’s address, in quotes',
    )
    .argument('[file]', 'with an address, what to save it as: .csv for one tab, .xlsx for all')
    .option('--dry-run', 'show what would change, and save nothing')
    .option('--force', 'replace files that have been edited since they were pulled')
    .option('--timeout <seconds>', 'how long to wait for each sheet (default 30)')
    .option('--data-only', 'check the data alone: no templates, art or text fit')
    .option('--no-cache', 'lay out every face afresh')
    .option('--json', 'print the changes and diagnostics as JSON')
    .addHelpText(
      'after',
      examples(
        ['cutsheet pull', 'Bring the game in this folder up to date.'],
        [
          'cutsheet pull "https://docs.google.com/spreadsheets/d/KEY/edit" cards.csv',
          'Then `cutsheet build cards.csv`.',
        ],
      ),
    )
    .action(
      async (first: string | undefined, file: string | undefined, flags: PullOptions & { readonly json?: boolean }) => {
        const from = file === undefined ? undefined : first;
        const result = await pull(file ?? first, { ...flags, from, onProgress: showProgress });
        const { files, changes, diagnostics } = result;
        const isRefused = diagnostics.some(({ code }) => code === 'pull-edited');
        if (!flags.json) {
          if (isRefused && changes.length > 0) print('Pulling would make these changes to your file:');
          await printPulled(changes);
          if (files.length > 0) print(`Saved ${joined(files.map((path) => relative('.', path)))}.`);
          else if (flags.dryRun && changes.length > 0) print('Nothing saved: this was a dry run.');
          else if (result.ok) print('Nothing has changed.');
        }
        if (report(result, flags)) print(`Found ${tally(diagnostics)}.`);
      },
    );
}

async function printPulled(changes: readonly GameChange[]): Promise<void> {
  const rows = changes.filter(({ path }) => /^[^/]+\/[^.]+$/.test(path));
  const isFresh = changes.every(({ kind }) => kind === 'added') && rows.length > MOST_NEW_LISTED;
  if (isFresh) print(`added   ${counted(rows.length, 'row')}`);
  else await printChanges(changes);
}
