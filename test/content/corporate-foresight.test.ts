import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CELL } from '../../src/grid/symbols.ts';
import { build, list } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

const GAME = 'corporate-foresight';
const SLOW = 240_000;
const MM = 72 / 25.4;
const PIECE = 32 * MM;
const OXBLOOD = '#641a24';

const out = folderWith();
const pdfOf = (name) => readPdf(readFileSync(join(out, name)));
const rows = (await list(GAME)).components;
const built = await build(GAME, { paper: 'a4', out });
const [sheets, book] = await Promise.all(['sheets.pdf', 'rules.pdf'].map(pdfOf));

it('gives each company every piece that it could have in play', () => {
  const unusual = { 'dollar-spend': 16, chairperson: 1, ceo: 1, 'board-member': 3 };
  for (const company of ['ivory', 'oxblood']) {
    expect(rows.pieces.filter((row) => row.company === company).map((row) => [row.role, row.copies])).toEqual(
      rows.roles.map(({ id }) => [id, unusual[id] ?? 2]),
    );
  }
});

describe('the sheets', () => {
  const piecesOn = async (page) =>
    (await page.forms()).filter(({ width, depth }) => depth === 0 && Math.abs(width - PIECE) < 0.1);

  it('build without a warning, in under 1 MB', () => {
    expect(built.diagnostics).toEqual([]);
    expect(statSync(join(out, 'sheets.pdf')).size).toBeLessThan(1_000_000);
  });

  it('print every option and event, and the board on four pages', () => {
    const { text, pages } = sheets;
    for (const { flavor } of rows.options) expect(text).toContain(flavor);
    expect(text).toMatch(/Global Downturn.*Halved by HR together with EQ-T&D.*CEO Resigns/is);
    expect(pages.filter((page) => page.text.includes('Board, part'))).toHaveLength(4);
  });

  it('hold all of Level 1 on six', () => {
    const [first] = built.firstGames;
    const text = first.pages.map((page) => sheets.pages[page - 1].text).join(' ');
    expect(first.sheets).toBe(6);
    expect(text.match(/\bChair\b/gi)).toHaveLength(4);
    expect(text).toMatch(/Dollar Spend.*At Level 1, only forward.*stop short.*Use Succession.*Stalled\?/is);
  });

  it('print half the pieces dark and half light, all with white edges', { timeout: SLOW }, async () => {
    const [grounds, edges] = [[], new Set()];
    for (const page of sheets.pages.filter(({ text }) => /\bPieces\b.*page/.test(text))) {
      const pieces = await piecesOn(page);
      const pixels = pieces.length > 0 && (await page.pixels(100));
      for (const { x, y } of pieces) {
        // Inside the frame of an officer and of a Dollar Spend, and clear of both emblems.
        grounds.push(pixels.colorAt(x + 6.6 * MM, y + 12.6 * MM));
        edges.add(pixels.colorAt(x + 1.8 * MM, y + 16 * MM));
      }
    }
    expect(grounds).toHaveLength(106);
    expect(grounds.filter((color) => color === OXBLOOD)).toHaveLength(53);
    expect([...edges]).toEqual(['#ffffff']);
  });
});

describe('the rulebook', () => {
  it('draws each line-up from its owner’s left', () => {
    const { pages } = book;
    const backRows = (caption) => {
      const labels = pages
        .find(({ text }) => text.includes(caption))
        .texts.filter(
          ({ text, angle, size }) => angle === 0 && size < 5 && rows.roles.some((role) => role.label === text),
        )
        .filter(({ text }) => text !== '$');
      const heights = [...new Set(labels.map(({ y }) => Math.round(y)))];
      return heights
        .sort((a, b) => a - b)
        .map((height) => labels.filter(({ y }) => Math.round(y) === height).sort((a, b) => a.x - b.x))
        .map((row) => row.map(({ text }) => text).join(' '));
    };
    expect(backRows('The start of Level 1')).toEqual([
      'HR S&M CFO Chair CEO CFO S&M HR',
      'HR S&M CFO CEO Chair CFO S&M HR',
    ]);
    expect(backRows('Two line-ups to try')).toEqual([
      'Quality EEO SEO CEO Chair CFO S&M EQ-T&D',
      'HR S&M CFO CEO Chair Board COO HR',
    ]);
  });

  it('draws no move with squares under 2.4 mm', { timeout: SLOW }, async () => {
    // A diagram's own squares are `CELL` wide, and it has an odd number of them within a thin frame.
    const squares = [];
    // The pictures of the components are not there to be read.
    for (const page of book.pages.filter(({ text }) => !text.includes('Contents'))) {
      for (const { width, height, matrix } of await page.forms()) {
        const scale = Math.abs(matrix[0]);
        const across = (width / scale - 1.2) / CELL;
        if (Math.abs(width - height) < 0.01 && across > 2 && Math.abs((across % 2) - 1) < 0.001)
          squares.push((CELL * scale) / MM);
      }
    }
    expect(squares.length).toBeGreaterThan(rows.roles.length);
    expect(Math.min(...squares)).toBeGreaterThan(2.4);
  });

  it('folds into four sheets', () => {
    expect(book.pages.length).toBeLessThanOrEqual(16);
  });

  it('explains every role and option, and says what is not the designer’s', () => {
    const { text } = book;
    for (const { name } of [...rows.roles, ...rows.options]) expect(text).toContain(name);
    expect(text).toContain('name no designer');
    expect(text).toContain('unofficial edition with its own text and art');
    expect(text).toContain('have not been play-tested');
  });
});
