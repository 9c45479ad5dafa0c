import type { Assets } from '../assets/assets.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { PagedDocument } from '../drawing/document.ts';
import type { FaceOptions, Piece } from '../face/face.ts';
import { checkBookResolution } from '../face/resolution.ts';
import { withBook } from '../game/expansion/lineage.ts';
import type { Game } from '../game/game.ts';
import { imposeBooklet } from '../impose/booklet.ts';
import { imposeSheets, type Sheets } from '../impose/sheets.ts';
import type { Book } from '../rulebook/book.ts';
import { typesetBook } from '../rulebook/typeset.ts';
import type { PrintSettings } from '../units/print-settings.ts';
import { beyondBase } from './expansion.ts';
import { checkPictures } from './pictures.ts';
import { asDraft, stamped } from './print/draft-stamp.ts';
import { drawWanted } from './print/draw.ts';
import { howToPrint } from './print/how-to-print.ts';
import { type Discard, planJob } from './print/job.ts';
import { Leeway } from './print/leeway.ts';
import { type Manifest, readManifest } from './print/manifest.ts';
import { allWanted, narrowWanted, type Wanted } from './print/selection.ts';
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
}

export interface KitBook {
  readonly key: string;
  readonly book: Book;
  readonly reading: PagedDocument;
  readonly booklet: PagedDocument;
}

export interface KitContents {
  readonly wanted: readonly Wanted[];
  /** An expansion's base, whose pieces are left out where they have not changed. */
  readonly without?: Game;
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
 */
export async function compileKit(
  game: Game,
  contents: KitContents,
  options: KitOptions,
  problems: Problems,
): Promise<Kit | undefined> {
  const errorsBefore = problems.errorCount;
  const settings = printSettings(options, game.print, problems);
  const wanted = narrowWanted(contents.wanted, game, options, problems);
  const earlier = options.changedSince === undefined ? undefined : readManifest(options.changedSince, game, problems);
  if (!settings || !wanted || problems.errorCount > errorsBefore) return undefined;

  const isDraft = options.draft === true;
  const leeway = new Leeway(game, wanted, options, problems);
  const faceOptions: FaceOptions = {
    bleed: settings.bleed,
    ink: settings.ink,
    cache: options.cache ?? true,
    draft: isDraft ? leeway : undefined,
    onProgress: (done, total) => options.onProgress?.({ step: 'laying out faces', done, total }),
  };
  const { assets, rendered } = await drawWanted(game, wanted, options, faceOptions, leeway, problems);
  const needed = contents.without ? await beyondBase(contents.without, rendered, faceOptions, problems) : rendered;
  const { pieces, discards, manifest } = planJob(game, needed, {
    oneEach: options.oneEach,
    only: options.only,
    earlier,
  });
  const sheets = pieces.length > 0 ? imposeSheets(game, pieces, { ...settings, isDraft }, assets, problems) : undefined;

  const books: KitBook[] = [];
  options.onProgress?.({ step: 'setting rulebooks', done: 0, total: 1 });
  const beforeBooks = problems.errorCount;
  for (const [key, resolved] of isPartial(options) ? [] : await contents.books(assets, rendered, faceOptions)) {
    if (!resolved) continue;
    const book = isDraft ? asDraft(resolved) : resolved;
    const typeset = typesetBook(book, assets, problems);
    const reading = isDraft ? stamped(typeset, assets.fonts) : typeset;
    checkBookResolution(reading, book.art ?? [], assets, problems);
    const hasBackCover = book.blocks.at(-1)?.kind === 'summary';
    books.push({ key, book, reading, booklet: imposeBooklet(reading, settings.paper, { hasBackCover }) });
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
  const job = { game, settings, discards, isDraft, isPartial: isPartial(options) };
  const printed = sheets && { sheets, instructions: howToPrint({ ...job, sheets, booklets }, assets, problems) };
  leeway.excuse(rendered, assets);
  return problems.hasErrors
    ? undefined
    : { ...job, usesCache: faceOptions.cache, assets, pieces, printed, books, manifest };
}
