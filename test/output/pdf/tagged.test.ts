import { describe, expect, it } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { writePdf } from '../../../src/output/pdf/write.ts';
import { bookFrom } from '../../rulebook/support.ts';
import { getDocument } from '../../support/pdfjs.ts';

const LONG = 'Deal the cards round the table until none is left over. '.repeat(5).trim();
const { document, assets } = await bookFrom(`
# Setup

${LONG} Pay 1 {coin}, see [[Hiring]], or [ask us](https://example.com) **now**.

### Deep

1. First
2. Second

::figure[Intern]{caption="A card" alt="The Intern’s front"}

# Hiring

| Name | Cost |
|---|---|
${'| Clerk | |\n'.repeat(45)}`);
const bytes = await writePdf(document, assets, new Problems());
const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;

/** A page as a screen reader is given it. */
async function heard(number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const words = new Map<string, string>();
  let id = '';
  for (const item of (await page.getTextContent({ includeMarkedContent: true })).items) {
    if ('str' in item) words.set(id, (words.get(id) ?? '') + item.str + (item.hasEOL ? ' ' : ''));
    else id = item.id ?? '';
  }
  const say = ({ role, alt, id, children }): string =>
    role ? `<${role}${alt ? ` ${alt}` : ''}>${children.map(say).join('')}</>` : (words.get(id) ?? '');
  return say(await page.getStructTree())
    .replace(/\s+/g, ' ')
    .replace(/ ?(<[^>]*>) ?/g, '$1');
}

describe('a book’s PDF', async () => {
  const pages = await Promise.all(document.pages.map((_, index) => heard(index + 1)));

  it('is read in order, with its links and what its pictures show', () => {
    expect(pages[1]).toContain(`<H1>Setup</><P>${LONG} Pay 1<Figure coin></>, see<Link>Hiring`);
    expect(pages[1]).toContain('<Link>ask us</>now.</><H2>Deep</><L><LI><Lbl>1.</><LBody><P>First</></></>');
    expect(pages[1]).toMatch(/<Figure The Intern’s front>[^<]*<\/><Caption>A card</);
  });

  it('reads no running head, folio or repeated header, but keeps empty cells', () => {
    const body = pages.slice(1).join('');
    expect(body).not.toContain('Tiny Office');
    expect(pages.filter((page) => page.includes('Clerk')).length).toBeGreaterThan(1);
    expect(body.match(/<TH>Name/g)).toHaveLength(1);
    expect(
      Buffer.from(bytes)
        .toString('latin1')
        .match(/\/S \/TD\b/g),
    ).toHaveLength(90);
  });

  it('states its title, language and standard, and what each link says', async () => {
    const { info, metadata } = await pdf.getMetadata();
    expect([metadata.get('dc:title'), metadata.get('pdfuaid:part'), info.Language]).toEqual(['Tiny Office', '1', 'en']);
    expect(await pdf.getMarkInfo()).toMatchObject({ Marked: true });
    const links = await (await pdf.getPage(2)).getAnnotations();
    expect(links.at(-1).contentsObj.str).toBe('ask us');
  });
});
