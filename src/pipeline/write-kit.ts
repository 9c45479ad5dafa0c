import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Problems } from '../diagnostics/problems.ts';
import type { PagedDocument } from '../drawing/document.ts';
import { gameJson } from '../game/json.ts';
import type { Sheets } from '../impose/sheets.ts';
import { writePdf } from '../output/pdf/write.ts';
import type { BackMode, PrintSettings } from '../units/print-settings.ts';
import type { Kit } from './kit.ts';
import { describeDiscard } from './print/job.ts';
import { writeManifest } from './print/manifest.ts';
import type { OnProgress } from './progress.ts';
import { type AddFile, publish } from './publish.ts';
import type { KitSummary } from './result.ts';

export const NOTHING_BUILT: KitSummary = { files: [], pieces: 0, pages: 0, discards: [] };

const MANIFEST = 'manifest.json';
const KIT_FILE = /^(?:[^./\\:\0][^/\\:\0]*\.(?:pdf|html)|game\.json)$/;

export async function writeKit(
  kit: Kit,
  folder: string,
  onProgress: OnProgress | undefined,
  problems: Problems,
): Promise<KitSummary> {
  if (kit.isPartial && !kit.printed && kit.discards.length === 0) return NOTHING_BUILT;
  // A partial build adds to a folder; only a full one knows which earlier files are out of date.
  const earlier = kit.isPartial ? undefined : () => earlierFiles(folder);

  async function produce(add: AddFile): Promise<void> {
    const documents = documentsOf(kit);
    const names = new Set(kit.isPartial ? earlierFiles(folder) : []);
    const addListed: AddFile = (name, content) => {
      names.add(name);
      add(name, content);
    };
    for (const [name, document] of documents) {
      onProgress?.({ step: `writing ${name}`, done: 0, total: 1 });
      const bytes = await writePdf(document, kit.assets, problems, { cache: kit.usesCache });
      if (!bytes) return;
      addListed(name, bytes);
    }
    for (const { key, book } of kit.books) {
      const { writeHtml } = await import('../output/html/write.ts');
      addListed(`${key}.html`, writeHtml(book, kit.assets));
    }
    addListed('game.json', `${JSON.stringify(gameJson(kit.game), null, 2)}\n`);
    add(MANIFEST, writeManifest(kit.manifest, [...names]));
  }

  const files = await publish(folder, produce, { game: kit.game, earlier }, problems);
  if (!files) return NOTHING_BUILT;
  return {
    files,
    pieces: kit.pieces.reduce((sum, { component, copies }) => sum + (component.kind === 'supply' ? 0 : copies), 0),
    pages: kit.printed?.sheets.document.pages.length ?? 0,
    ...(kit.printed && { paper: kit.settings.paper.name, backs: backsOf(kit.printed.sheets, kit.settings) }),
    discards: kit.discards.map(describeDiscard),
  };
}

function backsOf({ pages }: Sheets, { backs }: PrintSettings): BackMode {
  return pages.every(({ kind }) => kind === 'fronts') ? 'none' : backs;
}

export function documentsOf({ printed, books }: Kit): Map<string, PagedDocument> {
  const documents = new Map<string, PagedDocument>();
  if (printed) documents.set('sheets.pdf', printed.sheets.document).set('how-to-print.pdf', printed.instructions);
  for (const { key, reading, booklet } of books)
    documents.set(`${key}.pdf`, reading).set(`${key}-booklet.pdf`, booklet);
  return documents;
}

/** The files that the folder's manifest says a build wrote. Only a kit's kinds of name, in that folder, are believed. */
function earlierFiles(folder: string): string[] {
  try {
    const { files } = JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')) as { files: unknown[] };
    return files.filter((name): name is string => typeof name === 'string' && KIT_FILE.test(name));
  } catch {
    return [];
  }
}
