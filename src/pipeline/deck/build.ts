import { parse } from 'node:path';
import { slugOf } from '../../game/game-file.ts';
import type { FilesOptions } from '../../source/files.ts';
import type { BuildResult } from '../build.ts';
import { type ForceOption, outputFolder } from '../destination.ts';
import { type KitOptions, subfolderFor } from '../print-options.ts';
import { buildKit, NOTHING_BUILT } from '../write-kit.ts';
import { deckKitOf } from './contents.ts';
import { type DeckOptions, withDeck } from './open.ts';

export interface BuildDeckOptions extends DeckOptions, KitOptions, ForceOption {
  /** Default `out/<game>/decks/<deck file's name>`, so that the game's own kit stays. */
  readonly out?: string;
}

/** Prints a deck's cards alone, with a leaflet that gives each in full. */
export async function buildDeck(path: string, options: BuildDeckOptions & FilesOptions): Promise<BuildResult> {
  const result = await withDeck(path, options, async (deck, file, problems) => {
    const below = ['decks', slugOf(parse(file).name, 'deck'), ...subfolderFor(options)];
    const folder = outputFolder(options.out, deck.game, below, problems);
    // A faulty deck is laid out only to find the faults of its home-made cards in the same run.
    const mayPrint = !problems.hasErrors || options.draft || options.only;
    if (folder === undefined || (!mayPrint && deck.homeMade.length === 0)) return undefined;
    return buildKit(deck.game, deckKitOf(deck, problems), folder, options, problems);
  });
  return { ...NOTHING_BUILT, ...result };
}
