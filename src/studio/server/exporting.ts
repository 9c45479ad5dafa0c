import { readFileSync } from 'node:fs';
import { basename, relative, sep } from 'node:path';
import { zipSync } from 'fflate';
import { Problems } from '../../diagnostics/problems.ts';
import { deckExportSettings, deckSlug, writeDeck } from '../../pipeline/deck/export.ts';
import { unlinkedFolder } from '../../pipeline/destination.ts';
import { type ExportResult, exportGame } from '../../pipeline/export/export.ts';
import type { OnProgress } from '../../pipeline/progress.ts';
import type { DeckDraft, ExportRequest } from '../api.ts';
import type { Edited, Place } from './changes.ts';
import { deckFolderOf } from './deck-files.ts';
import { readDraft } from './decks.ts';
import { isBundled } from './new-files.ts';
import { jobOf, type Printed } from './printing.ts';
import { placeProblems } from './problem-places.ts';

/** Runs `export` on the game, or `deck export` on a deck, as it is on screen. The files go to `out` in its folder, since a virtual table names them by path. */
export async function runExport(
  edited: Edited,
  { format, profile, ...options }: ExportRequest,
  { place, revision, onProgress }: { place: Place; revision: string; onProgress: OnProgress },
  draft?: DeckDraft,
): Promise<Printed> {
  const [{ game, overlay }, problems] = [edited, new Problems()];
  const home = game && (isBundled(game) ? deckFolderOf(game, place) : game.files.folder);
  const read = draft && !edited.problems.hasErrors ? readDraft(place, edited, draft, problems) : undefined;
  const slug = read ? deckSlug(read.path) : game?.slug;
  const below = [
    'out',
    game?.slug ?? '',
    ...(game?.translations.flatMap(({ language }) => (language === options.lang ? [language] : [])) ?? []),
    ...(read ? ['decks', deckSlug(read.path)] : []),
    ...(options.only ? ['reprint'] : []),
    options.for ? `${format}-${options.for}` : format,
  ];
  const out = home && unlinkedFolder(home, below, problems);
  const { root, header, encoding } = place;
  const own = profile === undefined ? undefined : Buffer.from(profile, 'base64');
  const settings = { ...options, profile: own, out, root, header, encoding, overlay, onProgress };
  const forDeck = read && deckExportSettings(format, settings, problems);
  let result: Partial<ExportResult> | undefined;
  if (out && read && forDeck) result = await writeDeck(read.deck, deckSlug(read.path), forDeck, settings, problems);
  else if (out && !draft) result = await exportGame(format, place.path, settings);
  const written = new Map(
    result?.files?.map((path) => [relative(out ?? '', path).replaceAll(sep, '/'), readFileSync(path)]),
  );
  const files = new Map<string, Uint8Array>(
    // A table's one file is imported as it is, and must not hide in an archive with its credits.
    written.size > 1 && format !== 'pcio'
      ? [[`${slug}-${below.at(-1)}.zip`, zipSync(Object.fromEntries(written), { level: 0 })]]
      : [...written].map(([name, bytes]) => [basename(name), bytes]),
  );
  const found = [
    ...(game && (!draft || read) ? [] : edited.problems.list),
    ...problems.list,
    ...(result?.diagnostics ?? []),
  ];
  const job = jobOf(files, {
    revision,
    folder: written.size > 0 ? out : undefined,
    next: result?.next,
    problems: await placeProblems(edited, found),
  });
  return { job, files };
}
