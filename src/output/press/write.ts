import type { Assets } from '../../assets/assets.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Page, PagedDocument } from '../../drawing/document.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { blends, Flattener } from '../../drawing/flatten.ts';
import { boxOf, IDENTITY } from '../../drawing/geometry.ts';
import { drawingOf } from '../../drawing/key.ts';
import { type PdfOptions, streamPdf } from '../pdf/write.ts';
import type { Press } from './press.ts';

/** A PDF/X file. Each page must have its trim and bleed boxes. Only pages that blend, or that the standard cannot hold, are flattened. */
export function streamPressPdf(
  { title, author, language, pages }: PagedDocument,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  write: (bytes: Uint8Array) => void,
  problems: Problems,
  options: PdfOptions & { readonly press: Press },
): Promise<void> {
  const flattener = new Flattener((id) => assets.bitmaps.isOpaque(id));
  const flattened = new Map<string, Drawing>();
  function ready({ links: _, ...page }: Page): Page {
    const { width, height, nodes } = page;
    // Blended on the press, inks give other colours than light does, and add up past the profile's limit.
    const canStay = options.press.standard === 'PDF/X-4' ? !nodes.some(blends) : nodes.every(flattener.isOpaque);
    if (canStay) return page;
    const { key } = drawingOf(width, height, nodes);
    const drawing = flattened.get(key) ?? { key, width, height, nodes: flattener.flatten(nodes, boxOf(page)) };
    flattened.set(key, drawing);
    return { ...page, nodes: [{ kind: 'stamp', drawing, transform: IDENTITY }] };
  }
  return streamPdf({ title, author, language, pages: pages.map(ready) }, assets, write, problems, options);
}
