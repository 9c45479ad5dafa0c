import { parse } from 'node:path';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Deck } from '../../game/deck/check.ts';
import { slugOf } from '../../game/game-file.ts';
import { resolveLeaflet } from '../../rulebook/leaflet.ts';
import type { FilesOptions } from '../../source/files.ts';
import type { BuildResult } from '../build.ts';
import { compileKit, type KitContents } from '../kit.ts';
import { isPartial, type KitOptions } from '../print-options.ts';
import { outputFolder } from '../publish.ts';
import { NOTHING_BUILT, writeKit } from '../write-kit.ts';
import { type DeckOptions, withDeck } from './open.ts';

export interface BuildDeckOptions extends DeckOptions, KitOptions {
  /** Default `out/<game>/decks/<deck file's name>`, so that the game's own kit stays. */
  readonly out?: string;
}

/** Prints a deck's cards alone, with a leaflet that gives each in full. */
export async function buildDeck(path: string, options: BuildDeckOptions & FilesOptions): Promise<BuildResult> {
  const result = await withDeck(path, options, async (deck, file, problems) => {
    const below = ['decks', slugOf(parse(file).name, 'deck'), ...(isPartial(options) ? ['reprint'] : [])];
    const folder = outputFolder(options.out, deck.game, below, problems);
    // A faulty deck is laid out only to find the faults of its home-made cards in the same run.
    if (problems.hasErrors && deck.homeMade.length === 0) return undefined;
    const kit = await compileKit(deck.game, contentsOf(deck, problems), options, problems);
    return kit && writeKit(kit, folder, options.onProgress, problems);
  });
  return { ...NOTHING_BUILT, ...result };
}

/** A deck's cards and its leaflet. */
export function contentsOf({ game, component, cards, name, rules }: Deck, problems: Problems): KitContents {
  return {
    wanted: cards.flatMap(({ row, copies = 1 }) => (row ? [{ component, row, copies }] : [])),
    async books(assets, pieces) {
      const leaflet = { title: name, subtitle: `${rules.name} for ${game.name}`, pieces: [...pieces] };
      return new Map(problems.hasErrors ? [] : [['leaflet', await resolveLeaflet(game, leaflet, assets, problems)]]);
    },
  };
}
