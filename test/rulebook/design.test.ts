import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { contrastOf } from '../../src/drawing/color.ts';
import { compose, IDENTITY, transformPoint } from '../../src/drawing/geometry.ts';
import { pathBounds } from '../../src/drawing/path.ts';
import { writePdf } from '../../src/output/pdf/write.ts';
import { examplesIn } from '../support/docs.ts';
import { bookFrom, DOC_GAME } from './support.ts';

const MM = 72 / 25.4;
const SENTENCE = 'Each player simultaneously chooses an objective, and afterwards the opponents negotiate. ';
const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0h10v10H0z" fill="#010203"/></svg>';

/** Every text and filled shape, in page coordinates. */
function leaves(nodes, matrix = IDENTITY) {
  return nodes.flatMap((node) => {
    const inner = compose(matrix, node.transform ?? IDENTITY);
    if (node.kind === 'group' || node.kind === 'stamp') return leaves(node.children ?? node.drawing.nodes, inner);
    const box = node.kind === 'path' ? pathBounds(node.d) : { ...node, height: 0 };
    if (!box) return [];
    const [x, y] = transformPoint(inner, [box.x, box.y]);
    const [right, bottom] = transformPoint(inner, [box.x + box.width, box.y + box.height]);
    return [{ ...node, text: node.text ?? '', x, y, right, bottom }];
  });
}

async function designed(rules: string, keys = '', css = '', ink = 'full') {
  const yaml = `language: en\nrulebooks:\n  rules: { source: rules.md, stylesheet: book.css, ${keys} }`;
  const made = await bookFrom(rules, { 'game.yaml': yaml, 'book.css': css, 'a.svg': PICTURE }, ink);
  await made.document.finish();
  const pages = made.document.pages.map(({ nodes }) => leaves(nodes));
  const { body } = made.book.design.theme;
  const all = pages.flatMap((items, index) => items.map((item) => ({ ...item, page: index + 1 })));
  const texts = all.filter(({ text, page, y }) => text && page > 1 && y > body.y && y < body.y + body.height);
  const find = (words: string) => texts.find(({ text }) => text.includes(words));
  return { ...made, pages, body, all, texts, find, filled: (fill: string) => all.filter((item) => item.fill === fill) };
}

describe('the manual’s design', async () => {
  const files = Object.fromEntries(examplesIn('docs/book-design.md').map(({ title, text }) => [title, text]));
  const made = await bookFrom(`# Setup\n\n[Burn]{.fire} ${SENTENCE}\n\n# Play\n\n${SENTENCE}`, files);
  const pages = made.document.pages.map(({ nodes }) => leaves(nodes));
  const words = pages.map((items) => items.map(({ text }) => text).join('|'));

  it('opens each chapter on a page of its own, and ends with the back page', () => {
    expect(made.diagnostics).toEqual([]);
    expect(words).toHaveLength(4);
    expect(words[1]).toMatch(/1\|Setup.*Burn.*Page \|2/);
    expect(words[2]).toMatch(/2\|Play/);
    expect(words[3]).toMatch(/^\|*Tiny Office$/);
    expect(made.document.outline.map(({ title, to }) => [title, to.page])).toEqual([
      ['Setup', 1],
      ['Play', 2],
    ]);
  });

  it('mirrors the margins, and styles the author’s class', () => {
    expect(pages[1].find(({ text }) => text === 'Burn')).toMatchObject({
      x: expect.closeTo(15 * MM),
      fill: '#dc143c',
      size: 9,
    });
    expect(pages[2].find(({ text }) => text.startsWith('Each')).x).toBeCloseTo(12 * MM);
  });

  it('bleeds beyond a page that viewers show at its own size', async () => {
    const pdf = Buffer.from(await writePdf(made.document, made.assets, new Problems())).toString('latin1');
    const boxes = (name: string) =>
      [...pdf.matchAll(new RegExp(`/${name} \\[(.*?)\\]`, 'g'))].map(([, box]) =>
        box.split(' ').map((n) => Math.round(Number(n))),
      );
    for (const name of ['TrimBox', 'CropBox']) expect(boxes(name)).toEqual(Array(4).fill([0, 0, 420, 595]));
    for (const name of ['BleedBox', 'MediaBox']) expect(boxes(name)).toEqual(Array(4).fill([-9, -9, 429, 604]));
    for (const [first] of pages)
      expect([first.x, first.y, first.right > 428, first.bottom > 604]).toEqual([-9, -9, true, true]);
  });
});

describe('a stylesheet', () => {
  it('paints gradients, and runs a band into the bleed', async () => {
    const css =
      'h1 { margin-inline: calc(-1 * var(--margin-side)); background: #123456; border: 0 } p { background: linear-gradient(red, blue) }';
    const { all, filled, document } = await designed('# A\n\nText\n\n# B', '', css, 'low');
    expect(filled('#123456')[0]).toMatchObject({ x: -9, right: expect.closeTo(428.5, 1) });
    expect(document.pages[1].bleed).toBe(9);
    expect(all.some(({ fill }) => fill?.kind === 'linear' || fill?.kind === 'pattern')).toBe(true);
  });

  it('adds no bleed where nothing reaches the edge', async () => {
    expect((await designed('Text', 'look: tome', '', 'low')).document.pages[1].bleed).toBeUndefined();
  });

  it('is told at its line of what books do not do', async () => {
    const lines = {
      'p { display: flex }': 'css-book-unsupported',
      'h2 { position: absolute }': 'css-book-unsupported',
      'body { background: red }': 'css-book-unsupported',
      'td { margin: 1mm }': 'css-book-unsupported',
      '.note::before { content: "!" }': 'css-book-unsupported',
      '.exmple { color: red }': 'css-selector-unmatched',
      'img { opacity: 1 }': 'css-selector-unmatched',
      'a:hover { color: red }': 'css-selector-unmatched',
      'p { column-count: 2 }': 'css-property-unknown',
      'h6 { color: rde }': 'css-value-invalid',
      'h1 { break-before: soon }': 'css-value-invalid',
      '@page { margin: 0 }': 'css-syntax',
      '.folio { display: grid; rotate: 5deg } li::marker { color: red } * { margin: 0 }': undefined,
    };
    const rules = '# A\n\n## B\n\n- text\n\n| a |\n|---|\n| b |\n\n:::note\nc\n:::\n\n# C';
    const { diagnostics } = await designed(rules, '', Object.keys(lines).join('\n'));
    const codes = Object.keys(lines).map(
      (_, index) => diagnostics.find(({ file, line }) => file === 'book.css' && line === index + 1)?.code,
    );
    expect(codes).toEqual(Object.values(lines));
  });

  it.each(['.page { padding: 90mm }', ':root { font-size: 0 }', ':root { display: none }'])(
    'is refused for %s',
    async (css) => {
      expect((await designed('Text', '', css)).diagnostics).toMatchObject([
        { code: 'book-page-invalid', file: 'book.css' },
      ]);
    },
  );
});

describe('columns', () => {
  it('are balanced under a heading that spans them, and justified evenly', async () => {
    const { texts, body, find } = await designed(
      `# One\n\n${SENTENCE.repeat(12)}\n\n# Two\n\nEnd`,
      'columns: 2',
      'p { text-align: justify }',
    );
    const lines = texts.filter(({ y }) => y > find('One').y && y < find('Two').y);
    const [left, right] = [true, false].map((isLeft) => lines.filter(({ x }) => x < body.x + 1 === isLeft));
    expect([0, 1]).toContain(left.length - right.length);
    expect(left[0].y).toBe(right[0].y);
    for (const line of right.slice(0, -1)) expect(line.right).toBeCloseTo(body.x + body.width, 1);
    expect(lines.some(({ text }) => text.endsWith('-'))).toBe(true);
  });

  it('run on past a spanning picture that must start the next page', async () => {
    const text = (count: number) => `${SENTENCE.repeat(3)}\n\n`.repeat(count);
    const { texts, filled, body } = await designed(
      `${text(9)}![Map](a.svg){width=120mm span}\n\n${text(9)}`,
      'columns: 2',
    );
    expect(filled('#010203')).toMatchObject([{ page: 3, y: expect.closeTo(body.y, 1) }]);
    expect(Math.max(...texts.filter(({ page }) => page === 2).map(({ y }) => y))).toBeGreaterThan(
      body.y + body.height * 0.93,
    );
  });

  it('cut no word of an entry’s title, and leave a line short rather than let it gape', async () => {
    const yaml = DOC_GAME.replace('Manager', 'Quartermasters').replace(
      'Draw a card.',
      'Ignore the counterrevolutionaries',
    );
    const { document } = await bookFrom('::cards[staff]', {
      'game.yaml': `${yaml}    columns: 2\n    stylesheet: book.css\n`,
      'book.css': '.entry > .title { font-size: 1.5em } p { text-align: justify; hyphens: none }',
    });
    const texts = document.pages[1].nodes.flatMap((node) => leaves([node])).filter(({ size }) => size > 8);
    expect(texts.filter(({ text }) => text.startsWith('Quarter')).map(({ text }) => text)).toContain('Quartermasters');
    const line = texts.find(({ text }) => text.trim() === 'Ignore the');
    expect(line.width).toBeLessThan(line.size * 5);
  });

  it('let a table span them if its sentences would be a word wide', async () => {
    const table = (last: string) => `| Name | Power | Copies | Text |\n|-|-|-|-|\n| Harbourmaster | 1 | 2 | ${last} |`;
    const sentence = 'Close a berth until your next turn. No ship may enter.';
    const { find, body } = await designed(`${table('Yes')}\n\n::page\n\n${table(sentence)}`, 'columns: 2');
    expect(find('Yes').right).toBeLessThan(body.x + body.width / 2);
    expect(find('Close a berth until your').right).toBeGreaterThan(body.x + body.width * 0.75);
  });

  it('start on the right in a right-to-left book', async () => {
    const yaml = 'language: he\nrulebooks: { rules: { source: rules.md, columns: 2 } }';
    const { document } = await bookFrom('אחת\n\n::column\n\nשתיים', { 'game.yaml': yaml });
    const [first, second] = ['אחת', 'שתיים'].map((word) =>
      leaves(document.pages[1].nodes).find(({ text }) => text === word),
    );
    expect(first.y).toBe(second.y);
    expect(first.x).toBeGreaterThan(second.right + 100);
  });
});

describe('beside the text', () => {
  it('a float narrows only the lines next to it', async () => {
    const { texts, filled } = await designed(`![](a.svg){width=20mm float=left}\n\n${SENTENCE.repeat(9)}`);
    const [picture] = filled('#010203');
    expect(picture.right - picture.x).toBeCloseTo(20 * MM, 1);
    for (const { x, y } of texts) if (y < picture.bottom) expect(x).toBeGreaterThan(picture.right);
    expect(texts.at(-1).x).toBeCloseTo(picture.x, 1);
  });

  it('side notes go in a wide outer margin, clear of each other', async () => {
    const css = '.page.left { padding-left: 50mm } .page.right { padding-right: 50mm }';
    const note = (word: string) => `:::side\n${word}\n:::\n\nText\n\n`;
    const { find, body } = await designed(`${note('First')}${note('Second')}::page\n\n${note('Third')}`, '', css);
    expect(find('First').right).toBeLessThan(50 * MM);
    expect(find('Second').y).toBeGreaterThan(find('First').y + 20);
    expect(find('Third').x).toBeGreaterThan(body.x + body.width);
  });
});

describe.each([1, 2])('in %i columns', async (columns) => {
  const numbers = Array.from({ length: 14 }, (_, index) => index);
  const chapters = numbers.map(
    (n) =>
      `# Topic${n}x\n\n${SENTENCE.repeat(4)} Call${n}x[^${n}] See [[Topic${(n + 7) % 14}x]].\n\n[^${n}]: Note${n}x ${SENTENCE.repeat(n % 4)}`,
  );
  const { texts, diagnostics } = await designed(
    `::index\n\n${chapters.join('\n\n')}`,
    `columns: ${columns}`,
    ':root { hyphens: none }',
  );
  const pageOf = (word: string, size = 0) => texts.find((item) => item.text.includes(word) && item.size > size).page;

  it('each footnote lies below the text of the page that calls it', () => {
    expect(diagnostics).toEqual([]);
    for (const n of numbers) expect(pageOf(`Note${n}x`)).toBe(pageOf(`Call${n}x`));
    for (const note of texts.filter(({ text }) => text.includes('Note')))
      expect(texts.filter(({ page, y, size }) => page === note.page && y > note.y - 8 && size > note.size)).toEqual([]);
  });

  it('the index and the references give true pages', () => {
    const printed = texts.map(({ text }) => text).join('');
    const listed = [...printed.matchAll(/(Topic\d+x)(?:, | ?\(p\. )(\d+)/g)];
    expect(listed.length).toBeGreaterThan(13);
    for (const [, topic, page] of listed) expect(Number(page)).toBe(pageOf(topic, 13));
  });
});

it.each([
  ['colors: { text: "#eee" }', ''],
  ['look: tome', ':root { color: ivory } .page { background: #102 }'],
])('pale text gets dark grounds and pale headings, from %s %s', async (keys, css) => {
  const rules = '# A\n\n## B\n\n:::note[C]\nD\n:::\n\n:::example\nE\n:::\n\n| F |\n|-|\n| G |\n| H |\n\n# I';
  const { pages, texts } = await designed(rules, keys, css);
  expect(texts.length).toBeGreaterThan(8);
  for (const { text, x, y, fill } of texts) {
    const isUnder = (each) =>
      each.kind === 'path' && each.fill && each.x <= x && x < each.right && each.y < y && y < each.bottom;
    expect(contrastOf(fill, pages[1].findLast(isUnder).fill), text).toBeGreaterThan(4);
  }
});

it('an index joins three or more pages in a row', async () => {
  const pages = [1, 1, 0, 1, 1, 1, 1, 0, 1].map((has) => (has ? '[word]{index}' : 'other'));
  const { texts } = await designed([...pages, '::index'].join('\n\n::page\n\n'));
  expect(texts.map(({ text }) => text).join('')).toContain('word, 2, 3, 5–8, 10');
});

it.each(['modern', 'tome'])('the look %s sets every part without a fault, in little ink too', async (look) => {
  const rules = `::contents\n\n# A\n\n## B\n\n### C\n\n- one\n\n> two\n\n:::note[T]\nx\n:::\n\n| a |\n|---|\n| b |\n\n# D\n\n:::side\ny\n:::\n\nz`;
  const [full, low] = [await designed(rules, `look: ${look}`), await designed(rules, `look: ${look}`, '', 'low')];
  expect([...full.diagnostics, ...low.diagnostics]).toEqual([]);
  expect(full.find('two')).toBeDefined();
  const isLarge = ({ fill, y, bottom }) => fill && !/^#ffffff/.test(fill) && bottom - y > 100;
  expect([full.pages[1].some(isLarge), low.pages.flat().some(isLarge)]).toEqual([true, false]);
});
