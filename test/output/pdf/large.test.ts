import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Bitmaps } from '../../../src/assets/bitmaps/bitmaps.ts';
import { Problems } from '../../../src/diagnostics/problems.ts';
import type { DrawNode } from '../../../src/drawing/drawing.ts';
import { rectanglePath, translation } from '../../../src/drawing/geometry.ts';
import { drawingOf } from '../../../src/drawing/key.ts';
import { build } from '../../../src/index.ts';
import { writePdf } from '../../../src/output/pdf/write.ts';
import { textLine } from '../../../src/text/label.ts';
import { folderWith } from '../../support/folder.ts';
import { assets } from '../../support/painting.ts';
import { differenceOf, readPdf } from '../../support/pdf.ts';

const PER_PAGE = 20;
const square = (fill): DrawNode => ({ kind: 'path', d: rectanglePath({ x: 30, y: 0, width: 9, height: 9 }), fill });
const icon = drawingOf(40, 10, [square('currentColor')]);
const stops = ['#ff0000', '#0000ff'].map((color, offset) => ({ color, offset }));
const LOOKS: Record<string, DrawNode[]> = {
  plain: [],
  faint: [square('#00ff0080')],
  shaded: [square({ kind: 'linear', x1: 30, y1: 0, x2: 39, y2: 0, stops })],
  icon: [{ kind: 'stamp', drawing: icon, transform: translation(0, 0), color: '#ff0000' }],
  layer: [{ kind: 'group', opacity: 0.5, children: [square('#ff0000'), square('#0000ff')] }],
};

const cardsOf = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ text: `Card ${index}`, look: 'plain', weight: 400 }));

/** The file, and the places of the cards whose nodes were read. */
async function written(cards: ReturnType<typeof cardsOf>, cache: boolean) {
  const read = new Set<number>();
  const stamps = cards.map(({ text, look, weight }, index): DrawNode => {
    const { nodes, ...outline } = drawingOf(40, 10, [
      ...LOOKS[look],
      ...textLine(assets.fonts, text, { size: 7, y: 8, weight }).nodes,
    ]);
    const drawing = {
      ...outline,
      get nodes() {
        read.add(index);
        return nodes;
      },
    };
    return { kind: 'stamp', drawing, transform: translation(5, 12 * (index % PER_PAGE)) };
  });
  const pages = Array.from({ length: Math.ceil(cards.length / PER_PAGE) }, (_, page) => ({
    width: 60,
    height: 240,
    nodes: stamps.slice(page * PER_PAGE, (page + 1) * PER_PAGE),
  }));
  // Other test files fill the shared bitmaps, and a writer that has any looks through every drawing for them.
  const own = { fonts: assets.fonts, bitmaps: new Bitmaps() };
  return { bytes: Buffer.from(await writePdf({ title: 'Test', pages }, own, new Problems(), { cache })), read };
}

let folder: string;
beforeEach(() => {
  folder = folderWith();
  vi.stubEnv('CUTSHEET_CACHE_DIR', folder);
});
afterEach(() => vi.unstubAllEnvs());

test('a large file keeps forms only for what it places twice, and looks as a small one does', async () => {
  const looks = Object.keys(LOOKS);
  const cards = cardsOf(300).map((card, index) => ({ ...card, look: looks[index % looks.length] }));
  const small = await readPdf((await written(cards.slice(0, PER_PAGE), false)).bytes);
  const large = await readPdf((await written([...cards, cards[299]], false)).bytes);
  // The icon, the layer and the card that recurs.
  expect([small.stored.forms, large.stored.forms]).toEqual([PER_PAGE + 2, 3]);
  expect(large.pages[0].texts).toEqual(small.pages[0].texts);
  expect(differenceOf(await large.pages[0].pixels(144), await small.pages[0].pixels(144))).toBe(0);
});

test.each([0, 150, 299])('after an edit to card %i, only its page and the first are painted', async (edited) => {
  const cards = cardsOf(300);
  await written(cards, true);
  const { read } = await written(cards.with(edited, { ...cards[0], text: 'Zany Quiz?' }), true);
  const pageOf = (index: number) => Math.floor(index / PER_PAGE);
  expect(new Set([...read].map(pageOf))).toEqual(new Set([0, pageOf(edited)]));
});

test('after any edits, the cache gives the same bytes as none', async () => {
  const cards = cardsOf(262);
  const place = fc.nat({ max: 250 });
  const change = fc.oneof(
    fc.record({ text: fc.constantFrom('office', 'café', 'é', 'x\u0302', 'Card 7', '♠ To', 'fi') }),
    fc.record({ look: fc.constantFrom(...Object.keys(LOOKS)) }),
    fc.record({ weight: fc.constantFrom(400, 700) }),
  );
  await fc.assert(
    fc.asyncProperty(place, place, change, fc.nat({ max: 5 }), async (at, other, changed, kind) => {
      if (kind === 0) [cards[at], cards[other]] = [cards[other], cards[at]];
      else if (kind === 1) cards.splice(at, 0, cards[other]);
      else cards[at] = { ...cards[at], text: `Card ${at}.${other}`, ...changed };
      cards.push({ ...cards[0], text: `New ${cards.length}` });
      expect((await written(cards, true)).bytes.equals((await written(cards, false)).bytes)).toBe(true);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 20), endOnFailure: true },
  );
});

test('a large game gives the same kit with a cache, a damaged cache and none', async () => {
  const rows = (name: string) => cardsOf(270).map(({ text }, index) => `- name: ${index === 100 ? name : text}\n`);
  const game = folderWith({
    'game.yaml': 'name: Large\ncomponents: { cards: { front: card.hbs, items: cards.yaml } }\n',
    'card.hbs': '<div style="padding: 6mm">{{name}} {{icon "game-icons:fire"}}</div>',
    'cards.yaml': rows('Before').join(''),
  });
  const sheets = async (cache: boolean) => {
    const out = folderWith();
    expect((await build(game, { out, cache })).diagnostics).toEqual([]);
    return readFileSync(join(out, 'sheets.pdf'), 'base64');
  };
  await sheets(true);
  writeFileSync(join(game, 'cards.yaml'), rows('Après').join(''));
  const expected = await sheets(false);
  expect(await sheets(true)).toBe(expected);
  const entries = readdirSync(join(folder, 'entries'));
  // The faces, the pages, the guide, and the fonts of each PDF.
  expect(entries.filter((name) => name.endsWith('.entry'))).toHaveLength(5);
  for (const name of entries) truncateSync(join(folder, 'entries', name), 60);
  expect(await sheets(true)).toBe(expected);
});
