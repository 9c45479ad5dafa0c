import { setImmediate } from 'node:timers/promises';
import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { BLACK } from '../../drawing/color.ts';
import type { PagedDocument } from '../../drawing/document.ts';
import { Content } from './content.ts';
import { Images } from './images.ts';
import { PdfFile } from './kit.ts';
import { loneDrawings } from './lone-drawings.ts';
import { Navigation, rectangleOnPage } from './navigation.ts';
import { Painter } from './painter.ts';
import { resourceDictionary, Store } from './store.ts';

const DUPLEX = { 'long-edge': 'DuplexFlipLongEdge', 'short-edge': 'DuplexFlipShortEdge', simplex: 'Simplex' };

/** Each page is compressed as soon as it is painted. Where this reports an error, the bytes are not to be kept. */
export async function writePdf(
  document: PagedDocument,
  assets: Pick<Assets, 'fonts' | 'bitmap'>,
  problems: Problems,
): Promise<Uint8Array> {
  const file = new PdfFile(document.title, document.author);
  const store = new Store(file, assets);
  const images = new Images(store, problems);
  const painter = new Painter(store, images, loneDrawings(document.pages));
  const navigation = new Navigation(file);
  try {
    for (const page of document.pages) {
      const sheet = file.addPage(page.width, page.height);
      const content = new Content(store, { color: BLACK, scale: 1 }, [1, 0, 0, -1, 0, page.height]);
      images.page += 1;
      painter.paint(content, page.nodes);
      sheet.write(content.finish());
      Object.assign(sheet.resources.data, resourceDictionary(content));
      sheet.dictionary.data.TrimBox = page.trimBox && rectangleOnPage(page.trimBox, page.height);
      sheet.dictionary.data.BleedBox = page.bleedBox && rectangleOnPage(page.bleedBox, page.height);
      navigation.addPage(sheet.dictionary, page);
      await images.catchUp();
      // Lets images progress, and Ctrl-C be heard.
      await setImmediate();
    }
    await images.catchUp(0);
  } finally {
    await images.close();
  }
  navigation.finish(document.outline ?? []);
  // pdfkit ends this object itself.
  file.catalog.ViewerPreferences = file.reserve({
    DisplayDocTitle: true,
    PrintScaling: document.actualSize ? 'None' : undefined,
    Duplex: document.duplex && DUPLEX[document.duplex],
  });
  return file.finish();
}
