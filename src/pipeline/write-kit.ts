import type { Problems } from '../diagnostics/problems.ts';
import type { PagedDocument } from '../drawing/document.ts';
import type { Game } from '../game/game.ts';
import { gameJson } from '../game/json.ts';
import type { Sheets } from '../impose/sheets.ts';
import { streamPdf } from '../output/pdf/write.ts';
import { type BackMode, BOOK_DPI, type PrintSettings } from '../units/print-settings.ts';
import type { Destination, ForceOption, Survey } from './destination.ts';
import { compileKit, type Kit, type KitContents } from './kit.ts';
import { checkPictures } from './pictures.ts';
import { describeDiscard } from './print/job.ts';
import { MANIFEST_FILE, manifestPath, writeManifest } from './print/manifest.ts';
import { isPartial, type KitOptions } from './print-options.ts';
import { mayWrite, type OpenFile, publish, survey } from './publish.ts';
import type { KitSummary } from './result.ts';

export const NOTHING_BUILT: KitSummary = { files: [], pieces: 0, pages: 0, discards: [] };

const SHEETS = 'sheets.pdf';
const INSTRUCTIONS = 'how-to-print.pdf';
const GAME_JSON = 'game.json';

/** Compiles a kit, and puts it in the place of the folder's last one. Gives nothing if it wrote nothing. */
export async function buildKit(
  game: Game,
  contents: KitContents,
  folder: string,
  options: KitOptions & ForceOption,
  problems: Problems,
): Promise<KitSummary | undefined> {
  const { force, changedSince } = options;
  const books = contents.bookKeys.flatMap((key) => [`${key}.pdf`, `${key}-booklet.pdf`, `${key}.html`]);
  // A partial build sets no books, so the folder's stay.
  const [keeps, newBooks] = isPartial(options) ? [books, []] : [[], books];
  const destination = { folder, game, force, keeps, writer: { command: 'build', game: game.name } };
  const sheets = contents.wanted.length > 0 ? [SHEETS, INSTRUCTIONS] : [];
  // A reprint may turn out to have nothing to write.
  const certain = changedSince === undefined ? [...sheets, ...newBooks, GAME_JSON, MANIFEST_FILE] : [];
  if (!mayWrite(destination, certain, problems)) return undefined;

  const kit = await compileKit(game, contents, options, problems);
  if (!kit) return undefined;
  const look = (found: Survey): { kept: string[]; isUpToDate: boolean } => ({
    kept: found.kept,
    // With nothing to print, sheets that lie in the folder would mislead, unless they are the ones compared with.
    isUpToDate:
      kit.isPartial &&
      !kit.printed &&
      kit.discards.length === 0 &&
      (!found.holdsEarlierRun || changedSince === undefined || found.holds(MANIFEST_FILE, manifestPath(changedSince))),
  });
  const earlier = survey(destination, look, problems);
  if (!earlier || earlier.isUpToDate) return undefined;
  return writeKit(kit, destination, earlier.kept, options, problems);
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
    pieces: kit.pieces.reduce((sum, { component, copies }) => sum + (component.kind === 'supply' ? 0 : copies), 0),
    pages: kit.printed?.sheets.document.pages.length ?? 0,
    ...(kit.printed && { paper: kit.settings.paper.name, backs: backsOf(kit.printed.sheets, kit.settings) }),
    discards: kit.discards.map(describeDiscard),
    ...(kit.isDraft && { marked: kit.pieces.filter(({ faults }) => faults).map(pathOfPiece) }),
  };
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

function pathOfPiece({ component, row }: Kit['pieces'][number]): string {
  return `${component.key}/${row.id}`;
}

function backsOf({ pages }: Sheets, { backs }: PrintSettings): BackMode {
  return pages.every(({ kind }) => kind === 'fronts') ? 'none' : backs;
}

export function documentsOf({ printed, books }: Kit): Map<string, PagedDocument> {
  const documents = new Map<string, PagedDocument>();
  if (printed) documents.set(SHEETS, printed.sheets.document).set(INSTRUCTIONS, printed.instructions);
  for (const { key, reading, booklet } of books)
    documents.set(`${key}.pdf`, reading).set(`${key}-booklet.pdf`, booklet);
  return documents;
}
