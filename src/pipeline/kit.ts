import type { Assets } from '../assets/assets.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { PagedDocument } from '../drawing/document.ts';
import type { FaceOptions, Piece } from '../face/face.ts';
import { checkBookResolution } from '../face/resolution.ts';
import { withBook } from '../game/expansion/lineage.ts';
import type { FirstGame, Game } from '../game/game.ts';
import { imposeBooklet } from '../impose/booklet.ts';
import { imposeSheets, type Sheets } from '../impose/sheets.ts';
import type { Book } from '../rulebook/book.ts';
import { typesetBook } from '../rulebook/typeset.ts';
import type { PrintSettings } from '../units/print-settings.ts';
import type { Differences } from './diff/compare.ts';
import type { Edition } from './diff/edition.ts';
import { beyondBase } from './expansion.ts';
import { checkPictures } from './pictures.ts';
import { asDraft, stamped } from './print/draft-stamp.ts';
import { drawKit } from './print/draw.ts';
import { howToPrint } from './print/how-to-print.ts';
import { type Discard, planJob } from './print/job.ts';
import { type Manifest, manifestPath, readManifest } from './print/manifest.ts';
import { allWanted, narrowWanted, suppliesOf, type Wanted } from './print/selection.ts';
import { isPartial, type KitOptions, printSettings } from './print-options.ts';

/** Everything that a build writes, laid out and free of errors. */
export interface Kit {
  readonly game: Game;
  readonly assets: Assets;
  readonly settings: PrintSettings;
  readonly isPartial: boolean;
  readonly isDraft: boolean;
  readonly usesCache: boolean;
  readonly pieces: readonly Piece[];
  /** Absent where there is nothing to cut. */
  readonly printed?: { readonly sheets: Sheets; readonly instructions: PagedDocument };
  readonly books: readonly KitBook[];
  readonly discards: readonly Discard[];
  readonly manifest: Manifest;
  /** In a reprint: from the earlier kit. */
  readonly differences?: Differences;
  /** In a reprint that changes anything on the table: the page for playtesters. */
  readonly changes?: PagedDocument;
}

export interface FinishedBook {
  readonly key: string;
  readonly book: Book;
  readonly reading: PagedDocument;
  /** Its last page stays last where blank pages are added. */
  readonly hasBackCover: boolean;
}

export interface KitBook extends FinishedBook {
  readonly booklet: PagedDocument;
}

export interface KitContents {
  readonly wanted: readonly Wanted[];
  /** The rows of supplies, which are not printed. */
  readonly supplies: readonly Wanted[];
  /** An expansion's base, whose pieces are left out where they have not changed. */
  readonly without?: Game;
  /** A custom deck's name, and its file's as a slug. Absent for a whole game. */
  readonly deck?: { readonly name: string; readonly slug: string };
  readonly firstGame?: FirstGame;
  readonly bookKeys: readonly string[];
  /** Each book by the key that names its files. */
  books(assets: Assets, pieces: readonly Piece[], options: FaceOptions): Promise<Map<string, Book | undefined>>;
}

/** Every piece of the game, and its rulebooks. Of an expansion, what its base lacks, unless `withBase`. */
export function wholeGame(game: Game, problems: Problems, { withBase }: KitOptions = {}): KitContents {
  const sources = game.rulebooks.filter(({ declaredIn }) => withBase || declaredIn === game.span.file);
  return {
    without: withBase ? undefined : game.base,
    wanted: allWanted(game),
    firstGame: game.firstGame,
    supplies: suppliesOf(game, withBase ? undefined : game.base),
    bookKeys: sources.map(({ key }) => key),
    async books(assets, pieces, options) {
      const books = new Map<string, Book | undefined>();
      for (const source of sources) {
        const { resolveBook } = await import('../rulebook/resolve.ts');
        books.set(
          source.key,
          await withBook(game, source, problems, (titled, found) =>
            resolveBook(titled, source, assets, pieces, options, found),
          ),
        );
      }
      return books;
    },
  };
}

/**
 * Runs every phase but writing. `check` and `build` both come through here, so what passes one passes the other.
 * Each phase works on what the last one could make, so that one run reports every problem.
 * `given` is a kit that is already read, in place of `changedSince`.
 */
export async function compileKit(
  game: Game,
  contents: KitContents,
  options: KitOptions,
  problems: Problems,
  given?: Edition,
): Promise<Kit | undefined> {
  const errorsBefore = problems.errorCount;
  const settings = printSettings(options, game.print, problems);
  const wanted = narrowWanted(contents.wanted, game, options, problems);
  const earlier = given ?? (await earlierKit(game, contents, options, problems));
  if (!settings || !wanted || problems.errorCount > errorsBefore) return undefined;

  const { only, oneEach, skipRenumbered = false } = options;
  const [isDraft, isPart] = [options.draft === true, isPartial(options) || earlier !== undefined];
  // A reprint sets the books to see whether they have changed.
  const setsBooks = !isPart || (earlier?.books !== undefined && only === undefined);
  const drawn = await drawKit(game, contents, wanted, settings, { ...options, setsBooks }, problems);
  const { assets, faceOptions, leeway, pieces: rendered } = drawn;
  const needed = contents.without ? await beyondBase(contents.without, rendered, faceOptions, problems) : rendered;
  const differences = earlier && (await (await import('./diff/compare.ts')).compareWith(earlier, drawn));
  const plan = planJob(game, needed, { only, oneEach, earlier: earlier?.manifest, differences, skipRenumbered });
  const { pieces, discards } = plan;
  const manifest = { ...plan.manifest, rulebooks: drawn.books ?? earlier?.books };
  const firstGame = isPart ? undefined : contents.firstGame;
  const sheets =
    pieces.length > 0 ? imposeSheets(game, pieces, { ...settings, isDraft, firstGame }, assets, problems) : undefined;

  const beforeBooks = problems.errorCount;
  const books: KitBook[] = [];
  for (const [key, book] of drawn.resolved)
    if (differences?.staleBooks.has(key) ?? true) {
      const finished = await finishedBook(key, book, isDraft, assets, problems);
      books.push({ ...finished, booklet: imposeBooklet(finished.reading, settings.paper, finished) });
    }
  leeway.noteBookErrors(problems.errorsSince(beforeBooks));
  leeway.excuse(rendered, assets);
  if (problems.hasErrors) return checkPictures(assets, options.onProgress, problems);

  const booklets = books.map(({ key, reading, booklet }) => ({
    key,
    title: reading.title,
    pages: reading.pages.length,
    sheets: booklet.pages.length / 2,
  }));
  const job = { game, settings, discards, isDraft, isPartial: isPart, usesCache: faceOptions.cache };
  const printed = sheets && { sheets, instructions: howToPrint({ ...job, sheets, booklets }, assets, problems) };
  let changes: PagedDocument | undefined;
  if (differences && pieces.length + discards.length + books.length > 0) {
    const { changesPage } = await import('./print/changes-page.ts');
    const since = { version: earlier.manifest?.version, differences, skipsRenumbered: skipRenumbered };
    changes = changesPage({ ...job, ...since, paper: settings.paper, pieces: needed }, assets, problems);
  }
  leeway.excuse(rendered, assets);
  return problems.hasErrors ? undefined : { ...job, assets, pieces, printed, books, manifest, differences, changes };
}

async function earlierKit(
  game: Game,
  { bookKeys }: KitContents,
  { changedSince, skipRenumbered, only }: KitOptions,
  problems: Problems,
): Promise<Edition | undefined> {
  if (changedSince === undefined && skipRenumbered) {
    return problems.error('option-conflict', undefined, '`--skip-renumbered` is only for a reprint', {
      hint: 'add `--changed-since` and the folder of the kit that you printed',
    });
  }
  const manifest = changedSince === undefined ? undefined : readManifest(changedSince, game, problems);
  if (changedSince === undefined || !manifest) return undefined;
  const { editionOfKit, kitFilesBeside, noteGaps } = await import('./diff/edition.ts');
  const edition = await editionOfKit(manifest, kitFilesBeside(manifestPath(changedSince)));
  noteGaps(edition, changedSince, bookKeys.length > 0 && only === undefined, problems);
  return edition;
}

export async function finishedBook(
  key: string,
  resolved: Book,
  isDraft: boolean,
  assets: Assets,
  problems: Problems,
): Promise<FinishedBook> {
  const book = isDraft ? asDraft(resolved) : resolved;
  const typeset = typesetBook(book, assets, problems);
  await typeset.finish();
  const reading = isDraft ? stamped(typeset, assets.fonts, book.style.words) : typeset;
  checkBookResolution(reading, book.art ?? [], assets, problems);
  const hasBackCover = book.back !== undefined || book.blocks.at(-1)?.kind === 'summary';
  return { key, book, reading, hasBackCover };
}
