import { selectAll } from 'css-select';
import { DomUtils, parseDocument } from 'htmlparser2';
import { describe, expect, it } from 'vitest';
import { bookFrom, DOC_EXAMPLES, DOC_GAME } from '../../rulebook/support.ts';

const examples = DOC_EXAMPLES.filter(({ language }) => language === 'markdown').map(({ text }) => text);
const html = await (await bookFrom(examples.join('\n'))).html();
const page = parseDocument(html);
const texts = (selector: string, within = page) =>
  selectAll(selector, within).map((element) => DomUtils.textContent(element));

describe('the HTML edition', () => {
  it('holds the book’s values and structure', () => {
    expect(texts('h1')).toEqual(['Tiny Office']);
    expect(texts('h2')).toEqual(['Setup', 'Hiring', 'At a glance']);
    expect(texts('main > p')[0]).toBe('Deal 3 cards to each player. Then see Hiring.');
    expect(texts('table:has([colspan]) tbody tr:last-child > *')).toEqual(['3', '', '', '8', '11']);
  });

  it('points only at things inside itself, each of which is there once', () => {
    const ids = selectAll('[id]', page).map(({ attribs }) => attribs.id);
    expect(new Set(ids).size).toBe(ids.length);
    for (const { attribs } of selectAll('[href]:not([href="#"])', page)) expect(ids).toContain(attribs.href.slice(1));
    expect(html.match(/url\((?!#|data:)|<link|\ssrc=/g)).toBeNull();
  });

  it('stores a face once however often it is shown', async () => {
    const [once, often] = [
      await (await bookFrom('::figure[Intern]')).html(),
      await (await bookFrom('::figure[Intern]\n\n'.repeat(21))).html(),
    ];
    expect((often.length - once.length) / 20).toBeLessThan(1500);
  });

  it('keeps a stranger’s words as text', async () => {
    const attack = '</title></style><script>alert(1)</script><img src=x onerror=alert(1)>';
    const game = DOC_GAME.replace('name: Tiny Office', `name: '${attack}'`).replace(
      'name: Intern',
      `name: '"><b onclick=x>'`,
    );
    const rules = `${attack}\n\n## ${attack}\n\n[a](javascript:alert(1)) [b](data:text/html,x) [c](https://example.com/"onclick="x)\n\n::table[staff]{pictures}`;
    const hostile = parseDocument(await (await bookFrom(rules, { 'game.yaml': game })).html());
    expect(texts('script', hostile)).toEqual(texts('script'));
    expect(selectAll('img, b, [onclick], [onerror]', hostile)).toEqual([]);
    expect(texts('main > p', hostile)).toEqual([attack, 'a b c']);
    expect(texts('main p a', hostile)).toEqual(['c']);
  });
});

describe('a stylesheet on the web', () => {
  const game = DOC_GAME.replace('    page: a5', '    look: tome\n    stylesheet: book.css');
  const css = `.lore { color: teal; background: url(a.svg) } p.lore::before { content: "</style><script>}\\A" }
    .gone { display: none } h2 { background: url(https://example.com/a.png) }`;
  const art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>';

  it('styles the same parts, and can fetch and run nothing', async () => {
    const rules = '# A\n\n## B\n\nOld tale {.lore}\n\nUnseen {.gone}\n\n<!-- secret -->\n\n# C';
    const written = await (await bookFrom(rules, { 'game.yaml': game, 'book.css': css, 'a.svg': art })).html();
    const styled = parseDocument(written);
    expect(written).toMatch(/p\[class="lore"\][^{]*\{[^}]*color:#008080[^}]*var\(--art0\)/);
    expect(written).not.toMatch(/example\.com|Unseen|secret|url\((?!#|data:)/);
    expect(selectAll('style, script', styled).map(({ name }) => name)).toEqual(['style', 'script']);
    expect(texts('script', styled)).toEqual(texts('script'));
  });
});
