import { setImmediate } from 'node:timers/promises';
import { deflateSync } from 'node:zlib';
import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { BLACK } from '../../drawing/color.ts';
import type { Page, PagedDocument } from '../../drawing/document.ts';
import { Content } from './content.ts';
import { Images } from './images.ts';
import { PdfFile, pdfText } from './kit.ts';
import { loneDrawings } from './lone-drawings.ts';
import { Navigation, rectangleOnPage } from './navigation.ts';
import { PageCache, type PaintedPage } from './page-cache.ts';
import { Painter } from './painter.ts';
import { resourceDictionary, Store } from './store.ts';

const DUPLEX = { 'long-edge': 'DuplexFlipLongEdge', 'short-edge': 'DuplexFlipShortEdge', simplex: 'Simplex' };

/** Each page is compressed as soon as it is painted. Where this reports an error, the bytes are not to be kept. */
export async function writePdf(
  document: PagedDocument,
  assets: Pick<Assets, 'fonts' | 'bitmap'>,
  problems: Problems,
  { cache = false } = {},
): Promise<Uint8Array> {
  const file = new PdfFile(document.title, document.author);
  const lone = loneDrawings(document.pages);
  const isLarge = lone.size > 0;
  const store = new Store(file, assets, isLarge);
  const images = new Images(store, problems);
  const painter = new Painter(store, images, lone);
  // In a smaller file nearly every page adds a form, and so could not be kept.
  const series = { name: `pages of ${document.title}`, count: document.pages.length };
  const pages = cache && isLarge ? new PageCache(series, store, lone) : undefined;
  const navigation = new Navigation(file);

  function paint({ height, nodes }: Page): PaintedPage {
    const content = new Content(store, { color: BLACK, scale: 1 });
    content.transform([1, 0, 0, -1, 0, height]);
    painter.paint(content, nodes);
    return { stream: deflateSync(content.finish()), resources: content.resources };
  }

  try {
    for (const page of document.pages) {
      images.page += 1;
      const { stream, resources } = pages?.painted(page, () => paint(page)) ?? paint(page);
      const sheet = file.addPage(page.width, page.height, stream);
      Object.assign(sheet.resources.data, resourceDictionary(resources));
      sheet.dictionary.data.TrimBox = page.trimBox && rectangleOnPage(page.trimBox, page.height);
      sheet.dictionary.data.BleedBox = page.bleedBox && rectangleOnPage(page.bleedBox, page.height);
      navigation.addPage(sheet.dictionary, page);
      await images.catchUp();
      // Lets images progress, and Ctrl-C be heard.
      await setImmediate();
    }
    await images.catchUp(0);
  } finally {
    pages?.close();
    await images.close();
  }
  await store.embedFonts(problems);
  navigation.finish(document.outline ?? []);
  if (document.language) file.catalog.Lang = pdfText(document.language);
  // pdfkit ends this object itself.
  file.catalog.ViewerPreferences = file.reserve({
    DisplayDocTitle: true,
    Direction: document.isRightToLeft ? 'R2L' : undefined,
    PrintScaling: document.actualSize ? 'None' : undefined,
    Duplex: document.duplex && DUPLEX[document.duplex],
  });
  return file.finish();
}
