import { parse } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { joined } from '../../diagnostics/wording.ts';
import type { Deck } from '../../game/deck/check.ts';
import { slugOf } from '../../game/game-file.ts';
import type { FilesOptions } from '../../source/files.ts';
import { outputFolder } from '../destination.ts';
import { type ExportResult, exportDestination, subfolderOf, writeFaces } from '../export/export.ts';
import { type ExportFormat, type ExportOptions, type ExportSettings, exportSettings } from '../export/options.ts';
import { EXPORT_FORMATS, isOfFaces } from '../export/targets.ts';
import { resultOf } from '../result.ts';
import { deckKitOf } from './contents.ts';
import { type DeckOptions, withDeck } from './open.ts';

export interface ExportDeckOptions extends DeckOptions, Omit<ExportOptions, 'withBase' | 'header' | 'encoding'> {
  /** Default `out/<game>/decks/<deck file's name>/<format>`. */
  readonly out?: string;
}

/** Exports a deck's cards alone. Its leaflet goes wherever a rulebook would. */
export async function exportDeck(
  format: ExportFormat,
  path: string,
  options: ExportDeckOptions & FilesOptions,
): Promise<ExportResult> {
  const optionProblems = new Problems();
  const settings = deckExportSettings(format, options, optionProblems);
  if (!settings) return { ...resultOf(optionProblems), files: [] };
  const result = await withDeck(path, options, (deck, file, problems) =>
    writeDeck(deck, deckSlug(file), settings, options, problems),
  );
  return { files: [], ...result };
}

export function deckSlug(file: string): string {
  return slugOf(parse(file).name, 'deck');
}

export function deckExportSettings(
  format: string,
  options: ExportOptions,
  problems: Problems,
): ExportSettings | undefined {
  const settings = exportSettings(format, options, problems);
  if (!settings || isOfFaces(settings.format)) return settings;
  return problems.error('option-invalid', undefined, `a deck cannot be exported as \`${format}\``, {
    hint: `use ${joined(EXPORT_FORMATS.filter(isOfFaces), 'or')}`,
  });
}

export async function writeDeck(
  deck: Deck,
  slug: string,
  settings: ExportSettings,
  options: ExportOptions,
  problems: Problems,
): ReturnType<typeof writeFaces> {
  const folder = outputFolder(options.out, deck.game, ['decks', slug, ...subfolderOf(settings, options)], problems);
  // A faulty deck is laid out only to find the faults of its home-made cards in the same run.
  if (folder === undefined || (problems.hasErrors && deck.homeMade.length === 0)) return undefined;
  const contents = { ...deckKitOf(deck, problems), deck: { name: deck.name, slug } };
  const destination = exportDestination(settings.format, deck.game, folder, options, slug);
  return writeFaces(contents, settings, destination, options, problems);
}
