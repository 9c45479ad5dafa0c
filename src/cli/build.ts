import type { Command } from 'commander';
import { counted } from '../diagnostics/wording.ts';
import { type BuildOptions, type BuildResult, build } from '../index.ts';
import { RENUMBERED } from '../pipeline/result.ts';
import { printChanges } from './diff.ts';
import { examples, gameArgument, withPrintOptions, withReadingOptions } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';
import { runWatching } from './watch.ts';

const SIDES = {
  'duplex-long': 'two-sided',
  'duplex-short': 'two-sided, flipping on the short edge',
  fold: 'to fold',
  none: 'one-sided',
} as const;

export function addBuildCommand(program: Command): void {
  withReadingOptions(withPrintOptions(program.command('build')))
    .description('check a game, then write its cut sheets and rulebooks')
    .addArgument(gameArgument())
    .option('--with-base', 'for an expansion: print the base’s pieces and rulebooks too')
    .option('--watch', 'build again whenever a file of the game changes')
    .addHelpText(
      'after',
      examples(
        ['cutsheet build sysifus-corp --paper letter --ink low', 'A bundled game, for a thrifty printer.'],
        ['cutsheet build --backs fold', 'Fronts and backs side by side, to fold and glue.'],
        ['cutsheet build --draft', 'Tonight’s playtest, though some art is missing or some text too long.'],
        ['cutsheet build --only "cards where cost > 3"', 'Just the rows that a formula gives.'],
        ['cutsheet build --changed-since first-print', 'Only what changed since `build --out first-print`.'],
      ),
    )
    .action((game: string | undefined, flags: BuildOptions & { readonly watch?: boolean }) => {
      let { force } = flags;
      return runWatching(flags.watch, async (watching) => {
        const result = await build(game, { ...flags, ...watching, force, onProgress: showProgress });
        // It was given for the files that were there then, not for what is changed while this goes on.
        if (result.ok) force = false;
        await reportBuild(result, flags);
      });
    });
}

export async function reportBuild(
  result: BuildResult,
  { changedSince, skipRenumbered }: Pick<BuildOptions, 'changedSince' | 'skipRenumbered'>,
): Promise<void> {
  if (!report(result)) return;
  const {
    files,
    pieces,
    pages,
    paper,
    backs = 'none',
    marked,
    changes = [],
    renumbered = [],
    staleBooks = [],
  } = result;
  const discards = result.discards.filter((discard) => !discard.endsWith(RENUMBERED));
  const isSame = discards.length + changes.length + renumbered.length === 0;
  if (pages > 0)
    print(`Laid out ${counted(pieces, 'piece')} on ${counted(pages, 'page')} of ${paper}, ${SIDES[backs]}.`);
  else if (changedSince === undefined) print('There are no pieces to print.');
  else print(`Nothing ${isSame ? 'has changed' : 'new to print'} since ${changedSince}.`);
  const firstSheets = result.firstGames?.map(({ sheets }) => sheets) ?? [];
  if (firstSheets.length > 0) {
    const [fewest, most] = [Math.min(...firstSheets), Math.max(...firstSheets)];
    print(
      `A first game takes ${fewest < most ? `${fewest} to ` : ''}${counted(most, 'sheet')}: how-to-print.pdf says which.`,
    );
  }
  if (changedSince !== undefined && files.length === 0 && isSame) {
    print('If you printed an earlier build, name that one: each build replaces the record in its folder.');
  }
  if (marked && files.length > 0) {
    const faults = marked.length > 0 ? `, with faults marked on ${counted(marked.length, 'piece')}` : '';
    print(`This is a draft${faults}. It is not the finished kit.`);
  }
  if (discards.length > 0) print('Throw away:', ...discards.map((discard) => `  ${discard}`));
  if (renumbered.length > 0) {
    const fate = skipRenumbered ? 'so these are left out' : 'and `--skip-renumbered` would leave these out';
    print(`Only their numbering has changed, ${fate}:`, ...renumbered.map((path) => `  ${path}`));
  }
  if (changes.length > 0) print('Changes:');
  await printChanges(changes);
  for (const key of staleBooks) print(`The old rulebook is out of date: replace it with the new ${key}.pdf.`);
  if (files.length > 0) print('Wrote:', ...files.map((file) => `  ${file}`));
}
