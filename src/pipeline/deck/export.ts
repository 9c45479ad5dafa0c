import { parse } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import { joined } from '../../diagnostics/wording.ts';
import { slugOf } from '../../game/game-file.ts';
import type { FilesOptions } from '../../source/files.ts';
import { outputFolder } from '../destination.ts';
import { type ExportResult, exportDestination, subfolderOf, writeFaces } from '../export/export.ts';
import { type ExportFormat, type ExportOptions, exportSettings } from '../export/options.ts';
import { EXPORT_FORMATS, isOfFaces } from '../export/targets.ts';
import { resultOf } from '../result.ts';
import { contentsOf } from './contents.ts';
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
  const settings = exportSettings(format, options, optionProblems);
  if (settings && !isOfFaces(settings.format)) {
    optionProblems.error('option-invalid', undefined, `a deck cannot be exported as \`${format}\``, {
      hint: `use ${joined(EXPORT_FORMATS.filter(isOfFaces), 'or')}`,
    });
  }
  if (!settings || optionProblems.hasErrors) return { ...resultOf(optionProblems), files: [] };
  const result = await withDeck(path, options, async (deck, file, problems) => {
    const slug = slugOf(parse(file).name, 'deck');
    const folder = outputFolder(options.out, deck.game, ['decks', slug, ...subfolderOf(settings, options)], problems);
    // A faulty deck is laid out only to find the faults of its home-made cards in the same run.
    if (folder === undefined || (problems.hasErrors && deck.homeMade.length === 0)) return undefined;
    const contents = { ...contentsOf(deck, problems), deck: { name: deck.name, slug } };
    const destination = exportDestination(settings.format, deck.game, folder, options, slug);
    return writeFaces(contents, settings, destination, options, problems);
  });
  return { files: [], ...result };
}
