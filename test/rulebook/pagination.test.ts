import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { compose, IDENTITY, transformPoint } from '../../src/drawing/geometry.ts';
import { bundledFonts } from '../../src/fonts/families.ts';
import { DEFAULT_STYLE, plain } from '../../src/rulebook/book.ts';
import { themeOf } from '../../src/rulebook/theme.ts';
import { typesetBook } from '../../src/rulebook/typeset.ts';

const fonts = bundledFonts();
const A6 = { width: 105_000, height: 148_000 };

/** Each page's text runs and pictures, in page coordinates, without the running head and foot. */
function typeset(blocks, page = DEFAULT_STYLE.page, cover = undefined, columns = 1) {
  const style = { ...DEFAULT_STYLE, page, columns };
  const problems = new Problems();
  const document = typesetBook({ title: 'Book', style, blocks, cover }, { fonts }, problems);
  const { body, size } = themeOf(style, fonts);
  const flatten = (nodes, matrix) =>
    nodes.flatMap((node) => {
      const inner = compose(matrix, node.transform ?? IDENTITY);
      if (node.kind === 'group') return flatten(node.children, inner);
      if (node.kind === 'path') return [];
      const [x, y] = transformPoint(inner, [node.x ?? 0, node.y ?? 0]);
      if (node.kind === 'text') return [{ text: node.text, x, y, right: x + node.width, bottom: y }];
      const [right, bottom] = transformPoint(inner, [node.drawing.width, node.drawing.height]);
      return [{ text: node.drawing.key, x, y, right, bottom }];
    });
  const isFurniture = ({ y }) =>
    Math.abs(y - (body.y - size * 2)) < 0.01 || Math.abs(y - (body.y + body.height + size * 2.15)) < 0.01;
  const pages = document.pages.map(({ nodes }) => flatten(nodes, IDENTITY).filter((item) => !isFurniture(item)));
  return { pages, body, problems, document };
}

const count = (most: number, min = 1) => fc.integer({ min, max: most });
const { block } = fc.letrec((tie) => ({
  block: fc.oneof(
    { maxDepth: 2 },
    fc.record({ kind: fc.constant('paragraph'), words: count(120) }),
    fc.record({ kind: fc.constant('paragraph'), words: count(30) }),
    fc.record({ kind: fc.constant('section'), level: count(4), body: tie('block') }),
    fc.record({ kind: fc.constant('figure'), width: count(600, 20), height: count(900, 20), words: count(20) }),
    fc.record({
      kind: fc.constant('table'),
      columns: count(4),
      rows: fc.array(count(25), { minLength: 1, maxLength: 14 }),
    }),
    fc.record({
      kind: fc.constantFrom('list', 'box', 'entry'),
      blocks: fc.array(tie('block'), { minLength: 1, maxLength: 3 }),
    }),
  ),
}));

/** Turns shapes into blocks in which every word is unique and says what it belongs to: `p3w7` is in paragraph 3. */
function written(shapes) {
  const expected: string[] = [];
  let serial = 0;
  const words = (prefix: string, length: number) => {
    const made = Array.from({ length }, (_, index) => `${prefix}w${index}`);
    expected.push(...made);
    return plain(made.join(' '));
  };
  const picture = (id: number, width: number, height: number) => {
    expected.push(`f${id}w`);
    return { drawing: { key: `f${id}w`, width, height, nodes: [] }, description: '' };
  };
  const make = (shape) => {
    const id = serial++;
    switch (shape.kind) {
      case 'paragraph':
        return [{ kind: 'paragraph', content: words(`p${id}`, shape.words) }];
      case 'section':
        return [{ kind: 'heading', level: shape.level, content: words(`h${id}`, 2) }, ...make(shape.body)];
      case 'figure':
        return [
          { kind: 'figure', picture: picture(id, shape.width, shape.height), caption: words(`c${id}`, shape.words) },
        ];
      case 'table': {
        const across = (cell) => Array.from({ length: shape.columns }, (_, column) => cell(column));
        const rows = shape.rows.map((length, row) => ({
          cells: across((column) => words(`t${id}r${row}c${column}`, column === 0 ? length : 1)),
        }));
        return [{ kind: 'table', header: across(() => plain(`head${id}`)), rows }];
      }
      case 'list':
        return [{ kind: 'list', items: shape.blocks.map(make) }];
      case 'box':
        return [{ kind: 'box', tone: 'example', title: words(`h${id}`, 1), blocks: shape.blocks.flatMap(make) }];
      default:
        return [
          {
            kind: 'entry',
            title: words(`e${id}`, 1),
            picture: picture(id, 70, 100),
            blocks: shape.blocks.flatMap(make),
          },
        ];
    }
  };
  return { blocks: shapes.flatMap(make), expected };
}

const owners = (items, pattern: RegExp) => new Set(items.flatMap(({ text }) => pattern.exec(text)?.[1] ?? []));

describe('any book', () => {
  it('loses nothing, stays within its margins and strands nothing', () => {
    fc.assert(
      fc.property(
        fc.array(block, { minLength: 3, maxLength: 12 }),
        fc.constantFrom(DEFAULT_STYLE.page, A6),
        (shapes, page) => {
          const { blocks, expected } = written(shapes);
          const { pages, body } = typeset(blocks, page);

          const words = pages.flat().flatMap(({ text }) => text.split(' '));
          expect(words.filter((word) => /w/.test(word)).sort()).toEqual(expected.toSorted());

          for (const [index, items] of pages.entries()) {
            expect(items.length).toBeGreaterThan(0);
            const outside = items.filter(
              ({ x, y, right, bottom }) =>
                x < body.x - 0.1 ||
                right > body.x + body.width + 0.1 ||
                y < body.y - 0.1 ||
                bottom > body.y + body.height + 0.1,
            );
            expect(outside).toEqual([]);
            const lowest = items.reduce((a, b) => (b.bottom > a.bottom ? b : a));
            expect(lowest.text).not.toMatch(/^(h\d|head)/);

            const pictures = owners(items, /^f(\d+)w/);
            for (const id of owners(items, /^c(\d+)w/)) expect(pictures).toContain(id);
            for (const id of owners(items, /^t(\d+)r/)) expect(items.map(({ text }) => text)).toContain(`head${id}`);

            const elsewhere = owners([...(pages[index - 1] ?? []), ...(pages[index + 1] ?? [])], /^p(\d+)w/);
            for (const id of [...owners(items, /^p(\d+)w/)].filter((each) => elsewhere.has(each))) {
              expect(items.filter(({ text }) => text.startsWith(`p${id}w`)).length).toBeGreaterThan(1);
            }
          }
        },
      ),
    );
  });
});

describe('any book in columns', () => {
  it('loses nothing, overprints nothing and strands nothing', () => {
    const placing = fc.constantFrom({}, {}, {}, { spansColumns: true }, { float: 'left' }, { float: 'right' });
    fc.assert(
      fc.property(
        fc.array(block, { minLength: 4, maxLength: 14 }),
        fc.infiniteStream(placing),
        count(3),
        (shapes, placings, columns) => {
          const { blocks, expected } = written(shapes);
          const placed = blocks.map((each) => ({ ...each, ...placings.next().value }));
          const page = columns === 3 ? { width: 210_000, height: 200_000 } : DEFAULT_STYLE.page;
          const { pages, body } = typeset(placed, page, undefined, columns);

          const joined = pages.flat().map(({ text }) => text.replaceAll(' ', ''));
          expect([...joined.join('').replace(/head\d+/g, '')].sort()).toEqual([...`Book${expected.join('')}`].sort());
          for (const [index, items] of pages.entries()) {
            expect(items.length).toBeGreaterThan(0);
            const boxes = items.map((item) => ({ ...item, y: item.y === item.bottom ? item.y - 4 : item.y }));
            const isOutside = ({ x, y, right, bottom }) =>
              x < body.x - 0.1 ||
              right > body.x + body.width + 0.1 ||
              y < body.y - 0.1 ||
              bottom > body.y + body.height + 0.1;
            expect(boxes.filter(isOutside)).toEqual([]);
            const overlap = (a, b) =>
              a !== b && a.x < b.right - 0.1 && b.x < a.right - 0.1 && a.y < b.bottom && b.y < a.bottom;
            expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
            for (const [at, item] of items.entries())
              if (/^h\d/.test(item.text)) expect(items[at + 1]?.bottom, item.text).toBeGreaterThanOrEqual(item.y - 20);
            for (const id of owners(items, /^c(\d+)w/)) expect(owners(items, /^f(\d+)w/)).toContain(id);
            const elsewhere = owners([...(pages[index - 1] ?? []), ...(pages[index + 1] ?? [])], /^p(\d+)w/);
            for (const id of [...owners(items, /^p(\d+)w/)].filter((each) => elsewhere.has(each)))
              expect(items.filter(({ text }) => text.startsWith(`p${id}w`)).length).toBeGreaterThan(1);
          }
        },
      ),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 20) },
    );
  });
});

const prose = (sentences: number) => ({
  kind: 'paragraph',
  content: plain(
    'Each player takes a turn, and then the player on the left does the same, until the deck is empty. '.repeat(
      sentences,
    ),
  ),
});
const figure = (height: number) => ({
  kind: 'figure',
  picture: { drawing: { key: 'picture', width: 200, height, nodes: [] }, description: '' },
  caption: plain('Caption'),
});

describe('pages', () => {
  it.each([
    ['A6', A6],
    ['A5', DEFAULT_STYLE.page],
    ['A4', { width: 210_000, height: 297_000 }],
  ])('hold 60 to 75 characters a line on %s', (_, page) => {
    const lines = typeset([prose(20)], page)
      .pages.flat()
      .slice(1, -1);
    const mean = lines.reduce((sum, { text }) => sum + text.length, 0) / lines.length;
    expect(mean).toBeGreaterThanOrEqual(60);
    expect(mean).toBeLessThanOrEqual(75);
  });

  it('carry a table row taller than a page over, under its header', () => {
    const words = Array.from({ length: 1500 }, (_, index) => `w${index}`);
    const rows = [{ cells: [plain('tall'), plain(words.join(' '))] }, { cells: [plain('last'), plain('row')] }];
    const { pages } = typeset([{ kind: 'table', header: [plain('Name'), plain('Text')], rows }]);
    expect(pages.length).toBeGreaterThan(2);
    for (const items of pages) expect(items.map(({ text }) => text)).toContain('Name');
    expect(pages.flat().flatMap(({ text }) => text.match(/\bw\d+/g) ?? [])).toEqual(words);
  });

  it('split a table with too many columns, repeating the first', () => {
    const cells = (prefix: string) => Array.from({ length: 40 }, (_, index) => plain(`${prefix}${index}`));
    const { pages, body } = typeset([{ kind: 'table', header: cells('head'), rows: [{ cells: cells('cell') }] }]);
    const texts = pages.flat().map(({ text }) => text);
    for (let index = 0; index < 40; index++) expect(texts).toContain(`cell${index}`);
    expect(texts.filter((text) => text === 'cell0').length).toBeGreaterThan(2);
    expect(Math.max(...pages.flat().map(({ right }) => right))).toBeLessThanOrEqual(body.x + body.width);
  });

  it('cut a word that is longer than a line', () => {
    const word = 'abcdefghij'.repeat(30);
    const { pages, body } = typeset([{ kind: 'paragraph', content: plain(word) }]);
    const lines = pages[0].slice(1);
    expect(lines.map(({ text }) => text).join('')).toBe(word);
    for (const { right } of lines) expect(right).toBeLessThanOrEqual(body.x + body.width + 0.1);
  });

  it('set right-to-left words in their reading order', () => {
    const words = (text: string) =>
      typeset([{ kind: 'paragraph', content: plain(text) }])
        .pages[0].slice(1)
        .map((item) => item.text)
        .join('');
    expect(words('Play אב גד now')).toBe('Play גד אב now');
    // Each node holds its characters as typed, and the shaper mirrors the brackets.
    expect(words('אב (גד) 12.')).toBe(['.', '12', ') ', 'גד', ' (', 'אב'].join(''));
  });

  it('keep a short hyphenated word whole', () => {
    const { pages } = typeset([{ kind: 'paragraph', content: plain('an add-on, by e-mail or '.repeat(60)) }]);
    expect(pages.flat().filter(({ text }) => text.endsWith('-'))).toEqual([]);
  });

  it('shrink a figure that nearly fits', () => {
    const { pages } = typeset([prose(12), figure(240)]);
    const picture = pages[0].find(({ text }) => text === 'picture');
    expect(picture.bottom - picture.y).toBeLessThan(240);
    expect(picture.bottom - picture.y).toBeGreaterThan(170);
  });

  it('let text pass a figure that cannot fit, and start the next page with the figure', () => {
    const { pages, body } = typeset([prose(14), figure(350), prose(3), prose(3), prose(3), prose(3)]);
    expect(pages[0].at(-1).bottom).toBeGreaterThan(body.y + body.height * 0.85);
    expect(pages[1][0].text).toBe('picture');
  });

  it('never let a figure float out of its chapter', () => {
    const { pages } = typeset([
      prose(14),
      figure(350),
      { kind: 'heading', level: 1, content: plain('Next') },
      prose(2),
    ]);
    expect(pages[1].map(({ text }) => text).slice(0, 3)).toEqual(['picture', 'Caption', 'Next']);
  });

  it('centre an icon on the capitals beside it, and keep it with its number', () => {
    const drawing = { key: 'icon', width: 10, height: 10, nodes: [] };
    for (let length = 60; length < 80; length++) {
      const content = [...plain(`${'ab '.repeat(30).slice(0, length)} 4 `), { kind: 'icon', name: 'coin', drawing }];
      const [number, icon] = typeset([{ kind: 'paragraph', content }]).pages[0].slice(-2);
      expect(number.text).toMatch(/4 $/);
      expect(number.y - (icon.y + icon.bottom) / 2).toBeCloseTo(3.5, 0);
    }
  });

  it('give a summary one page, in smaller type if need be, and report one that cannot fit', () => {
    const summary = (paragraphs: number) => ({
      kind: 'summary',
      title: plain('Summary'),
      blocks: Array(paragraphs).fill(prose(2)),
    });
    const fitting = typeset([prose(1), summary(14), prose(1)]);
    expect([fitting.pages.length, fitting.problems.list]).toEqual([3, []]);

    expect(typeset([summary(40)]).problems.list).toMatchObject([{ code: 'summary-overflow' }]);
  });
});
