import { setImmediate } from 'node:timers/promises';
import { deflateSync } from 'node:zlib';
import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { BLACK } from '../../drawing/color.ts';
import type { Page, PagedDocument } from '../../drawing/document.ts';
import { hashOf } from '../../source/hash.ts';
import { SHEET_DPI } from '../../units/print-settings.ts';
import type { Press } from '../press/press.ts';
import { ContentStream } from './content.ts';
import { Images } from './images.ts';
import { PdfFile, pdfText } from './kit.ts';
import { loneDrawings } from './lone-drawings.ts';
import { paintTagged } from './marked-content.ts';
import { Navigation, rectangleOnPage } from './navigation.ts';
import { PageCache, type PaintedPage } from './page-cache.ts';
import { Painter } from './painter.ts';
import { PdfX } from './pdfx.ts';
import { resourceDictionary, Store } from './store.ts';
import { Structure } from './structure.ts';

const DUPLEX = { 'long-edge': 'DuplexFlipLongEdge', 'short-edge': 'DuplexFlipShortEdge', simplex: 'Simplex' };

export interface PdfOptions {
  readonly cache?: boolean;
  /** The most that pictures keep. With `Infinity`, a lossless file also stays lossless. */
  readonly dpi?: number;
  /** Makes it PDF/X, in this press's inks. `streamPressPdf` readies the pages for that. */
  readonly press?: Press;
  readonly onProgress?: (pagesDone: number, total: number) => void;
}

/** A whole PDF, for one that is small or goes to no file. */
export async function writePdf(
  document: PagedDocument,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  problems: Problems,
  options?: PdfOptions,
): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  await streamPdf(document, assets, (bytes) => pieces.push(bytes), problems, options);
  return Buffer.concat(pieces);
}

/** Pages and pictures are written as they are made. Where this reports an error, the bytes are not to be kept. */
export async function streamPdf(
  document: PagedDocument,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  write: (bytes: Uint8Array) => void,
  problems: Problems,
  { cache = false, dpi = SHEET_DPI, press, onProgress }: PdfOptions = {},
): Promise<void> {
  const file = new PdfFile(write, document.title, document.author, press?.standard);
  const pdfx = press && new PdfX(file, press);
  const lone = loneDrawings(document.pages);
  const isLarge = lone.size > 0;
  const store = new Store(file, assets, isLarge, press);
  const images = new Images(store, document.pages, dpi, problems);
  const painter = new Painter(store, images, lone);
  // In a smaller file nearly every page adds a form, and so could not be kept.
  const series = { name: `pages of ${document.title}`, count: document.pages.length };
  const structure = document.isTagged ? new Structure(file) : undefined;
  const pages = cache && isLarge && !structure ? new PageCache(series, store, lone) : undefined;
  const navigation = new Navigation(file, structure);

  function paint({ height, nodes, dieLines }: Page): PaintedPage {
    const content = new ContentStream(store, { color: BLACK, scale: 1 });
    content.transform([1, 0, 0, -1, 0, height]);
    if (structure) paintTagged(content, nodes, painter, structure);
    else painter.paint(content, nodes);
    if (dieLines) pdfx?.paintDieLines(content, dieLines);
    return { stream: deflateSync(content.finish()), resources: content.resources };
  }

  let contents = '';
  try {
    for (const page of document.pages) {
      onProgress?.(images.page, document.pages.length);
      images.page += 1;
      const { stream, resources } = pages?.painted(page, () => paint(page)) ?? paint(page);
      const sheet = file.addPage(page.width, page.height, stream);
      Object.assign(sheet.resources.data, resourceDictionary(resources));
      sheet.dictionary.data.TrimBox = page.trimBox && rectangleOnPage(page.trimBox, page.height);
      sheet.dictionary.data.BleedBox = page.bleedBox && rectangleOnPage(page.bleedBox, page.height);
      if (press) contents = hashOf(contents, stream);
      if (press?.standard === 'PDF/X-4') sheet.dictionary.data.Group = { S: 'Transparency', CS: store.space.name };
      structure?.endPage(sheet.dictionary);
      if (page.bleed) {
        const { width, height, bleed } = page;
        const trim = [0, 0, width, height];
        const whole = [-bleed, -bleed, width + bleed, height + bleed];
        Object.assign(sheet.dictionary.data, { MediaBox: whole, BleedBox: whole, CropBox: trim, TrimBox: trim });
      }
      navigation.addPage(sheet.dictionary, page);
      await images.catchUp();
      if (images.hasFailed) return;
      // Lets images progress, and Ctrl-C be heard.
      await setImmediate();
    }
    await images.catchUp(0);
  } finally {
    pages?.close();
    await images.close();
  }
  await store.embedFonts(problems, cache ? `fonts of ${document.title}` : undefined);
  navigation.finish(document.outline ?? []);
  structure?.finish(document);
  pdfx?.finish(document, contents + store.history.state);
  // A tagged file must state a language. The web edition assumes the same one.
  if (document.language || structure) file.catalog.Lang = pdfText(document.language ?? 'en');
  // pdfkit ends this object itself.
  file.catalog.ViewerPreferences = file.reserve({
    DisplayDocTitle: true,
    Direction: document.isRightToLeft ? 'R2L' : undefined,
    PrintScaling: document.actualSize ? 'None' : undefined,
    Duplex: document.duplex && DUPLEX[document.duplex],
  });
  file.finish();
}
