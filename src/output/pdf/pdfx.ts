// What PDF/X asks of a file beyond its colours: who it is, which press it is for, and die lines that print on no plate.
import { deflateSync } from 'node:zlib';
import type { Page, PagedDocument } from '../../drawing/document.ts';
import { escapeXml } from '../../drawing/svg/tree.ts';
import { hashOf } from '../../source/hash.ts';
import type { Press } from '../press/press.ts';
import { type ContentStream, pathOperators } from './content.ts';
import { FILE_DATE, type PdfFile, pdfText, type Reference } from './kit.ts';

/** Each spot colour, and the inks that show it on a screen. */
const SPOTS = { cuts: { name: 'Cut', shown: [0, 1, 0, 0] }, scores: { name: 'Crease', shown: [1, 0, 0, 0] } };
const LAYER = 'Die lines';

export class PdfX {
  readonly #file: PdfFile;
  readonly #press: Press;
  #layer?: Reference;

  constructor(file: PdfFile, press: Press) {
    this.#file = file;
    this.#press = press;
  }

  /** They overprint, so the art under them stays whole. */
  paintDieLines(content: ContentStream, lines: NonNullable<Page['dieLines']>): void {
    const { store } = content;
    const layer = store.shared('Properties', LAYER, () => ({ Type: 'OCG', Name: pdfText(LAYER) }));
    this.#layer = layer.reference;
    content.write(`/OC ${content.use(layer)} BDC`);
    content.isolated(() => {
      content.setAlpha(1);
      content.setParameters('overprint', { OP: true, op: true, OPM: 1 });
      for (const kind of ['cuts', 'scores'] as const) {
        if (lines[kind] === '') continue;
        const { name, shown } = SPOTS[kind];
        const tint = { FunctionType: 2, Domain: [0, 1], C0: [0, 0, 0, 0], C1: shown, N: 1 };
        const spot = store.once('ColorSpace', name, () => this.#file.addList(['Separation', name, 'DeviceCMYK', tint]));
        content.write(`${content.use(spot)} CS 1 SCN 0.5 w ${pathOperators(lines[kind])} S`);
      }
    });
    content.write('EMC');
  }

  /** `contents` differs between files whose pages do. */
  finish(document: PagedDocument, contents: string): void {
    const [file, { standard, profile, condition, separation }] = [this.#file, this.#press];
    const intent = {
      Type: 'OutputIntent',
      S: 'GTS_PDFX',
      OutputConditionIdentifier: pdfText(condition ?? 'Custom'),
      RegistryName: condition && pdfText('http://www.color.org'),
      Info: pdfText(separation.description || 'The printer’s profile'),
      DestOutputProfile: file.add({ N: 4, Filter: 'FlateDecode' }, deflateSync(profile)),
    };
    file.catalog.OutputIntents = [file.add(intent)];
    if (this.#layer) {
      const layers = [this.#layer];
      file.catalog.OCProperties = { OCGs: layers, D: { Name: pdfText('Default'), Order: layers, ON: layers } };
    }
    if (standard === 'PDF/X-4')
      file.catalog.Metadata = file.addUncompressed({ Type: 'Metadata', Subtype: 'XML' }, xmpOf(document, contents));
  }
}

function xmpOf({ title, author }: PagedDocument, contents: string): Buffer {
  const uuidOf = (text: string): string =>
    `uuid:${(hashOf(text) + hashOf(text, 'more')).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')}`;
  const date = FILE_DATE.toISOString().replace('.000', '');
  const entries = {
    'dc:format': 'application/pdf',
    'dc:title': `<rdf:Alt><rdf:li xml:lang="x-default">${escapeXml(title)}</rdf:li></rdf:Alt>`,
    ...(author && { 'dc:creator': `<rdf:Seq><rdf:li>${escapeXml(author)}</rdf:li></rdf:Seq>` }),
    'xmp:CreatorTool': 'cutsheet',
    'xmp:CreateDate': date,
    'xmp:ModifyDate': date,
    'xmp:MetadataDate': date,
    'pdf:Producer': 'PDFKit',
    'pdf:Trapped': 'False',
    'xmpMM:DocumentID': uuidOf(title),
    'xmpMM:InstanceID': uuidOf(title + contents),
    'xmpMM:VersionID': '1',
    'xmpMM:RenditionClass': 'default',
    'pdfxid:GTS_PDFXVersion': 'PDF/X-4',
  };
  return Buffer.from(`<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
${Object.entries(entries)
  .map(([name, value]) => `<${name}>${value}</${name}>`)
  .join('\n')}
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>`);
}
