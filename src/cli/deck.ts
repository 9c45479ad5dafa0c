import type { Command } from 'commander';
import { joined } from '../diagnostics/wording.ts';
import {
  type BuildDeckOptions,
  buildDeck,
  type CheckDeckOptions,
  checkDeck,
  type DeckGameOptions,
  type ExportDeckOptions,
  type ExportFormat,
  exportDeck,
  newDeck,
  type PlaytestDeckOptions,
  playtestDeck,
  randomDeck,
} from '../index.ts';
import { EXPORT_FORMATS, isOfFaces } from '../pipeline/export/targets.ts';
import { reportBuild } from './build.ts';
import { describeDeck } from './deck-report.ts';
import { reportExport, withExportOptions } from './export.ts';
import { examples, langOption, withPrintOptions, withRootOption } from './options.ts';
import { type JsonFlag, reportPlaytest, withPlayOptions } from './playtest.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';

const DECK_FILE = 'a .yaml, .csv or .txt deck, or the name of a ready-made one';

export function addDeckCommand(program: Command): void {
  const deck = program
    .command('deck')
    .description('check, playtest, print, export or start a custom deck')
    .addHelpText(
      'after',
      examples(
        ['cutsheet deck new my-deck.yaml', 'Write a deck to start from.'],
        ['cutsheet deck check my-deck.yaml', 'See whether it is legal, and how it plays.'],
        ['cutsheet deck build my-deck.yaml --paper letter', 'Print just its cards.'],
      ),
    );
  for (const add of [addCheck, addBuild, addPlaytest, addExport, addNew, addRandom]) add(deck);
}

function withGameOptions(command: Command): Command {
  return command
    .option('--game <game>', 'the game’s folder, or a bundled game’s name')
    .option('--deck <kind>', 'which kind of deck, where the game has several');
}

function addCheck(deck: Command): void {
  withRootOption(withGameOptions(deck.command('check')))
    .description('report every fault of a deck, or describe it if it is legal')
    .argument('<file>', DECK_FILE)
    .addOption(langOption())
    .option('--json', 'print the diagnostics and the report as JSON')
    .option('--no-cache', 'lay out home-made cards afresh')
    .addHelpText(
      'after',
      examples(['cutsheet deck check list.txt', 'Check a pasted list, such as "4x Name" on each line.']),
    )
    .action(async (file: string, flags: CheckDeckOptions & { readonly json?: boolean }) => {
      const result = await checkDeck(file, flags);
      if (report(result, flags)) print(...describeDeck(result));
    });
}

function addBuild(deck: Command): void {
  const command = withPrintOptions(withGameOptions(deck.command('build')));
  for (const option of command.options) {
    if (option.long === '--out') option.description = 'where to write (default: out/<game>/decks/<deck>)';
  }
  command
    .description('check a deck, then write sheets of just its cards, and a leaflet')
    .argument('<file>', DECK_FILE)
    .addHelpText('after', examples(['cutsheet deck build my-deck.yaml --backs none', 'Fronts only, for sleeves.']))
    .action(async (file: string, flags: BuildDeckOptions) => {
      await reportBuild(await buildDeck(file, { ...flags, onProgress: showProgress }), flags);
    });
}

function addExport(deck: Command): void {
  withRootOption(withExportOptions(withGameOptions(deck.command('export')), 'out/<game>/decks/<deck>/<format>'))
    .description('check a deck, then write its cards for a print service, a virtual table or a cutter')
    .argument('<format>', joined(EXPORT_FORMATS.filter(isOfFaces), 'or'))
    .argument('<file>', DECK_FILE)
    .addHelpText('after', examples(['cutsheet deck export tts my-deck.yaml', 'The deck, for Tabletop Simulator.']))
    .action(async (format: ExportFormat, file: string, flags: ExportDeckOptions) => {
      reportExport(await exportDeck(format, file, { ...flags, onProgress: showProgress }));
    });
}

function addPlaytest(deck: Command): void {
  withPlayOptions(withGameOptions(deck.command('playtest')))
    .description('let bots play with a deck, and compare it with the game’s usual one')
    .argument('<file>', DECK_FILE)
    .addHelpText('after', examples(['cutsheet deck playtest my-deck.yaml --players 3', 'See how long its games are.']))
    .action(async (file: string, flags: PlaytestDeckOptions & JsonFlag) => {
      await reportPlaytest(await playtestDeck(file, { ...flags, onProgress: showProgress }), flags);
    });
}

function addNew(deck: Command): void {
  withRootOption(withGameOptions(deck.command('new')))
    .description('write a commented deck to start from')
    .addOption(langOption())
    .argument('[file]', 'the file to write, which must not exist', 'my-deck.yaml')
    .addHelpText(
      'after',
      examples(['cutsheet deck new friday.yaml', 'A legal deck, with every other card in a remark.']),
    )
    .action(async (file: string, flags: DeckGameOptions) => {
      if (report(await newDeck(file, flags))) print(`Wrote ${file}. Open it in a text editor: it says what to do.`);
    });
}

function addRandom(deck: Command): void {
  withRootOption(withGameOptions(deck.command('random')))
    .description('make a legal deck by chance')
    .addOption(langOption())
    .argument('[file]', 'the file to write, which must not exist (default: print the deck)')
    .option('--seed <number>', 'the same seed gives the same deck', (typed) =>
      /^\d+$/.test(typed) ? Number(typed) : Number.NaN,
    )
    .addHelpText(
      'after',
      examples(['cutsheet deck random --seed 7 lucky.yaml', 'Deck number 7, the same for everyone.']),
    )
    .action(async (file: string | undefined, flags: DeckGameOptions & { readonly seed?: number }) => {
      const result = await randomDeck(file, flags);
      if (report(result)) print(file === undefined ? (result.text ?? '').trimEnd() : `Wrote ${file}.`);
    });
}
