import { groupBy } from '../diagnostics/group-by.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { PagedDocument } from '../drawing/document.ts';
import { sourceNameOf } from '../game/collections.ts';
import type { Game } from '../game/game.ts';
import { gameJson } from '../game/json.ts';
import type { Sheets } from '../impose/sheets.ts';
import { streamPdf } from '../output/pdf/write.ts';
import { sum } from '../units/numbers.ts';
import { type BackMode, BOOK_DPI, type PrintSettings } from '../units/print-settings.ts';
import type { Destination, ForceOption, Survey } from './destination.ts';
import { compileKit, type Kit, type KitContents } from './kit.ts';
import { checkPictures } from './pictures.ts';
import { describeDiscard } from './print/job.ts';
import { GAME_JSON, MANIFEST_FILE, manifestPath, pathOfPiece, writeManifest } from './print/manifest.ts';
import { isPartial, type KitOptions } from './print-options.ts';
import { mayWrite, type OpenFile, publish, survey } from './publish.ts';
import type { KitSummary } from './result.ts';

export const NOTHING_BUILT: KitSummary = { files: [], pieces: 0, pages: 0, discards: [] };

const SHEETS = 'sheets.pdf';
const INSTRUCTIONS = 'how-to-print.pdf';
const CHANGES = 'what-changed.pdf';

/** Compiles a kit, and puts it in the place of the folder's last one. Gives nothing after an error. */
export async function buildKit(
  game: Game,
  contents: KitContents,
  folder: string,
  options: KitOptions & ForceOption,
  problems: Problems,
): Promise<KitSummary | undefined> {
  const { force, changedSince } = options;
  const books = contents.bookKeys.flatMap(filesOfBook);
  // A partial build sets no books, or only those that are out of date, so the folder's others stay.
  const [keeps, newBooks] = isPartial(options) ? [books, []] : [[], books];
  const destination = { folder, game, force, keeps, writer: { command: 'build', game: sourceNameOf(game) } };
  const sheets = contents.wanted.length > 0 ? [SHEETS, INSTRUCTIONS] : [];
  // A reprint may turn out to have nothing to write.
  const certain = changedSince === undefined ? [...sheets, ...newBooks, GAME_JSON, MANIFEST_FILE] : [];
  if (!mayWrite(destination, certain, problems)) return undefined;

  const kit = await compileKit(game, contents, options, problems);
  if (!kit) return undefined;
  const isCompared = (found: Survey): boolean =>
    changedSince === undefined || found.holds(MANIFEST_FILE, manifestPath(changedSince));
  const renewed = kit.books.flatMap(({ key }) => filesOfBook(key));
  const look = (found: Survey): { kept: string[]; isUpToDate: boolean } => ({
    // The books of some other reprint are no part of this one.
    kept: found.owns(CHANGES) && !isCompared(found) ? [] : found.kept.filter((name) => !renewed.includes(name)),
    // With nothing to print, sheets that lie in the folder would mislead, unless they are the ones compared with.
    isUpToDate: kit.isPartial && !kit.printed && !kit.changes && (!found.holdsEarlierRun || isCompared(found)),
  });
  const earlier = survey(destination, look, problems);
  if (!earlier) return undefined;
  const written = earlier.isUpToDate
    ? NOTHING_BUILT
    : await writeKit(kit, { ...destination, keeps: earlier.kept }, earlier.kept, options, problems);
  if (!written || !kit.differences) return written;
  const { changes, renumbered, staleBooks } = kit.differences;
  const { withoutTopic } = await import('./diff/change.ts');
  return { ...written, changes: changes.map(withoutTopic), renumbered: [...renumbered], staleBooks: [...staleBooks] };
}

function filesOfBook(key: string): string[] {
  return [`${key}.pdf`, `${key}-booklet.pdf`, `${key}.html`];
}

async function writeKit(
  kit: Kit,
  destination: Destination,
  kept: readonly string[],
  { onProgress }: KitOptions,
  problems: Problems,
): Promise<KitSummary | undefined> {
  const files = await publish(
    destination,
    (_, open) => addKitFiles(kit, open, { kept, onProgress }, problems),
    problems,
  );
  if (!files) return undefined;
  return {
    files,
    pieces: countOf(kit.pieces),
    pages: kit.printed?.sheets.document.pages.length ?? 0,
    ...(kit.printed && { paper: kit.settings.paper.name, backs: backsOf(kit.printed.sheets, kit.settings) }),
    ...(kit.printed?.sheets.firstGames && { firstGames: kit.printed.sheets.firstGames }),
    discards: kit.discards.map(describeDiscard),
    ...(kit.isDraft && { marked: kit.pieces.filter(({ faults }) => faults).map(pathOfPiece) }),
  };
}

/** A die is one piece, however many of its sides are printed. */
function countOf(pieces: Kit['pieces']): number {
  const printed = pieces.filter(({ component }) => component.kind !== 'supply');
  const byComponent = [...groupBy(printed, ({ component }) => component)];
  return sum(byComponent.map(([{ die }, own]) => die?.count ?? sum(own.map(({ copies }) => copies))));
}

/** Hands over each file of a kit. `kept` are those of an earlier kit that stay beside them. */
export async function addKitFiles(
  kit: Kit,
  open: OpenFile,
  { kept = [], onProgress }: KitOptions & { kept?: readonly string[] },
  problems: Problems,
): Promise<void> {
  const names = [...kept];
  const { assets, settings, usesCache: cache } = kit;
  const openListed: OpenFile = (name) => {
    names.push(name);
    return open(name);
  };
  for (const [name, document] of documentsOf(kit)) {
    if (problems.hasErrors) break;
    await streamPdf(document, assets, openListed(name), problems, {
      cache,
      // `--dpi` is for the sheets. Books follow it only downwards, or to keep every pixel.
      dpi: name === SHEETS || settings.dpi === Infinity ? settings.dpi : Math.min(settings.dpi, BOOK_DPI),
      onProgress: (done, total) => onProgress?.({ step: `writing ${name}`, done, total }),
    });
  }
  for (const { key, book } of problems.hasErrors ? [] : kit.books) {
    const { streamHtml } = await import('../output/html/write.ts');
    onProgress?.({ step: `writing ${key}.html`, done: 0, total: 1 });
    await streamHtml(book, assets, openListed(`${key}.html`), problems);
  }
  await checkPictures(assets, onProgress, problems);
  openListed(GAME_JSON)(`${JSON.stringify({ ...gameJson(kit.game), draft: kit.isDraft || undefined }, null, 2)}\n`);
  open(MANIFEST_FILE)(writeManifest(kit.manifest, names, kit.isDraft));
}

function backsOf({ pages }: Sheets, { backs }: PrintSettings): BackMode {
  return pages.every(({ kind }) => kind === 'fronts') ? 'none' : backs;
}

function documentsOf({ printed, changes, books }: Kit): Map<string, PagedDocument> {
  const documents = new Map<string, PagedDocument>();
  if (printed) documents.set(SHEETS, printed.sheets.document).set(INSTRUCTIONS, printed.instructions);
  if (changes) documents.set(CHANGES, changes);
  for (const { key, reading, booklet } of books)
    documents.set(`${key}.pdf`, reading).set(`${key}-booklet.pdf`, booklet);
  return documents;
}
