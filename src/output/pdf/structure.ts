/** A tagged PDF's tree of parts, and the metadata that PDF/UA asks for with it. */
import type { PagedDocument } from '../../drawing/document.ts';
import type { Tag } from '../../drawing/structure.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import { type Dictionary, type PdfFile, pdfText, type Reference } from './kit.ts';

/** A marked stretch of a page's content, or one of its links. */
type Item = { readonly page: number } & ({ readonly mark: number } | { readonly annotation: Reference });

interface Element {
  readonly tag: Tag;
  readonly reference: Reference;
  readonly children: (Element | Item)[];
  /** Kept for links, whose annotations must say where they lead. */
  words: string;
}

const DEEPEST_HEADING = 6;

export class Structure {
  readonly #file: PdfFile;
  readonly #elements = new Map<Tag, Element>();
  readonly #top: Element[] = [];
  readonly #pages: Reference[] = [];
  /** What holds each page's marks, and each annotation, in the order of their keys. */
  readonly #holders: (Reference | Reference[])[] = [];
  #marks: Reference[] = [];
  /** The levels of the headings that the one in hand lies under. */
  #levels: number[] = [];
  #notes = 0;

  constructor(file: PdfFile) {
    this.#file = file;
  }

  /** Gives a part its place in the order, even if it draws nothing. */
  note(tag: Tag): Element {
    let element = this.#elements.get(tag);
    if (!element) {
      const siblings = tag.parent ? this.note(tag.parent).children : this.#top;
      element = { tag, reference: this.#file.reserve(), children: [], words: '' };
      siblings.push(element);
      this.#elements.set(tag, element);
    }
    return element;
  }

  /** The number for the next stretch of the page that is being painted. */
  mark(tag: Tag, words: () => string): number {
    const element = this.note(tag);
    const mark = this.#marks.push(element.reference) - 1;
    element.children.push({ page: this.#pages.length, mark });
    if (tag.role === 'Link') element.words += `${words()} `;
    return mark;
  }

  /** Call it once the page is painted, and before its links are added. */
  endPage(page: Reference): void {
    Object.assign(page.data, { StructParents: this.#holders.push(this.#marks) - 1, Tabs: 'S' });
    this.#pages.push(page);
    this.#marks = [];
  }

  addLink(annotation: Reference, tag: Tag | undefined): void {
    const element = this.note(tag?.role === 'Link' ? tag : { role: 'Link', parent: tag });
    element.children.push({ page: this.#pages.length - 1, annotation });
    const Contents = pdfText(element.words.replace(/\s+/g, ' ').trim() || 'Link');
    Object.assign(annotation.data, { Contents, StructParent: this.#holders.push(element.reference) - 1 });
  }

  finish(document: PagedDocument): void {
    const file = this.#file;
    const root = file.reserve({ Type: 'StructTreeRoot' });
    const whole = file.reserve({ S: 'Document', P: root });
    const ids: [string, Reference][] = [];
    whole.data.K = this.#top.map((element) => this.#write(element, whole, ids));
    whole.end();
    Object.assign(root.data, {
      K: whole,
      ParentTree: file.add({ Nums: this.#holders.flatMap((holder, key) => [key, holder]) }),
      ParentTreeNextKey: this.#holders.length,
      IDTree: ids.length > 0 ? file.add({ Names: ids.flatMap(([id, note]) => [pdfText(id), note]) }) : undefined,
    });
    root.end();
    Object.assign(file.catalog, {
      StructTreeRoot: root,
      MarkInfo: { Marked: true },
      Metadata: file.addUncompressed({ Type: 'Metadata', Subtype: 'XML' }, Buffer.from(metadataOf(document))),
    });
  }

  #write(element: Element, parent: Reference, ids: [string, Reference][]): Reference {
    const { tag, reference, children } = element;
    if (tag.role === 'Table') this.#evenOut(element);
    const home = children.find((child) => 'page' in child)?.page ?? -1;
    const id = tag.role === 'Note' ? `note-${String(++this.#notes).padStart(6, '0')}` : undefined;
    if (id) ids.push([id, reference]);
    Object.assign(reference.data, {
      S: tag.role === 'H' ? `H${this.#depthOf(tag.level ?? 1)}` : tag.role,
      P: parent,
      Pg: this.#pages[home],
      ID: id && pdfText(id),
      Alt: tag.description ? pdfText(tag.description) : undefined,
      A: attributesOf(tag),
      K: children.map((child) => {
        if ('tag' in child) return this.#write(child, reference, ids);
        const Pg = child.page === home ? undefined : this.#pages[child.page];
        if ('annotation' in child) return { Type: 'OBJR', Obj: child.annotation, Pg };
        return Pg ? { Type: 'MCR', MCID: child.mark, Pg } : child.mark;
      }),
    });
    reference.end();
    return reference;
  }

  /** A book may pass over a level of heading, but a screen reader's outline may not. */
  #depthOf(level: number): number {
    this.#levels = [...this.#levels.filter((above) => above < level), level];
    return Math.min(DEEPEST_HEADING, this.#levels.length);
  }

  /** A row may lack the first cell, where others have a picture. */
  #evenOut(table: Element): void {
    const rows = table.children.filter((child): child is Element => 'tag' in child && child.tag.role === 'TR');
    const lengthOf = ({ children }: Element): number =>
      children.reduce((sum, cell) => sum + ('tag' in cell ? (cell.tag.columnSpan ?? 1) : 0), 0);
    const longest = rows.reduce((most, row) => Math.max(most, lengthOf(row)), 0);
    for (const row of rows) {
      for (let length = lengthOf(row); length < longest; length++) {
        row.children.unshift({ tag: { role: 'TD' }, reference: this.#file.reserve(), children: [], words: '' });
      }
    }
  }
}

function attributesOf({ role, scope, columnSpan, isNumbered }: Tag): Dictionary | undefined {
  if (role === 'L') return { O: 'List', ListNumbering: isNumbered ? 'Decimal' : 'Disc' };
  return scope || columnSpan ? { O: 'Table', Scope: scope, ColSpan: columnSpan } : undefined;
}

function metadataOf({ title, author }: PagedDocument): string {
  const creator = author ? `<dc:creator><rdf:Seq><rdf:li>${escapeXml(author)}</rdf:li></rdf:Seq></dc:creator>` : '';
  return `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">${escapeXml(title)}</rdf:li></rdf:Alt></dc:title>${creator}
<pdfuaid:part>1</pdfuaid:part>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="r"?>`;
}
