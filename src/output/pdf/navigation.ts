import type { Link, LinkTarget, OutlineEntry, Page } from '../../drawing/document.ts';
import type { Box } from '../../drawing/drawing.ts';
import { type PdfFile, pdfText, type Reference } from './kit.ts';
import { rectangleOf } from './store.ts';
import type { Structure } from './structure.ts';

/** A link may open a page or start a letter, never a file or a script. */
const SAFE_ADDRESS = /^(?:https?|mailto):/i;

/** PDF measures from the bottom of the page. */
export function rectangleOnPage(box: Box, pageHeight: number): number[] {
  return rectangleOf({ ...box, y: pageHeight - box.y - box.height });
}

/** Links and bookmarks. They are ended last, once every page that they may point at exists. */
export class Navigation {
  readonly #file: PdfFile;
  readonly #pages: { readonly reference: Reference; readonly height: number }[] = [];
  readonly #links: { readonly reference: Reference; readonly to: LinkTarget }[] = [];
  readonly #structure: Structure | undefined;

  constructor(file: PdfFile, structure?: Structure) {
    this.#structure = structure;
    this.#file = file;
  }

  addPage(reference: Reference, { height, links = [] }: Page): void {
    this.#pages.push({ reference, height });
    const annotations = links.flatMap((link) => this.#annotation(link, height) ?? []);
    if (annotations.length > 0) reference.data.Annots = annotations;
  }

  finish(outline: readonly OutlineEntry[]): void {
    for (const { reference, to } of this.#links) {
      reference.data.Dest = this.#destination(to);
      reference.end();
    }
    if (outline.length === 0) return;
    const root = this.#file.reserve({ Type: 'Outlines' });
    this.#addEntries(root, outline, true);
    root.end();
    this.#file.catalog.Outlines = root;
  }

  #annotation({ box, to, tag }: Link, pageHeight: number): Reference | undefined {
    if (typeof to === 'string' && !(SAFE_ADDRESS.test(to) && URL.canParse(to))) return undefined;
    const Rect = rectangleOnPage(box, pageHeight);
    const reference = this.#file.reserve({ Type: 'Annot', Subtype: 'Link', Rect, Border: [0, 0, 0] });
    this.#structure?.addLink(reference, tag);
    if (typeof to === 'string') {
      reference.data.A = { S: 'URI', URI: pdfText(new URL(to).href) };
      reference.end();
    } else this.#links.push({ reference, to });
    return reference;
  }

  #destination({ page, y }: LinkTarget): unknown[] | undefined {
    const target = this.#pages[page];
    return target && [target.reference, 'XYZ', null, target.height - y, null];
  }

  #addEntries(parent: Reference, entries: readonly OutlineEntry[], isOpen: boolean): void {
    const items = entries.map((entry) => ({
      entry,
      reference: this.#file.reserve({ Title: pdfText(entry.title), Parent: parent, Dest: this.#destination(entry.to) }),
    }));
    items.forEach(({ entry, reference }, index) => {
      Object.assign(reference.data, { Prev: items[index - 1]?.reference, Next: items[index + 1]?.reference });
      if (entry.children.length > 0) this.#addEntries(reference, entry.children, false);
      reference.end();
    });
    const count = isOpen ? items.length : -items.length;
    Object.assign(parent.data, { First: items[0]?.reference, Last: items.at(-1)?.reference, Count: count });
  }
}
