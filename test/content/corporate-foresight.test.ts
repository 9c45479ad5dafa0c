import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { build, check, list } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';
import { cellSize } from './cells.ts';

const GAME = 'corporate-foresight';
const SLOW = 240_000;
const MM = 72 / 25.4;
const PIECE = 32 * MM;
const OXBLOOD = '#641a24';
const INKS = { a4: 'full', letter: 'low' };
const TINTED_SQUARE = { full: '#e4d3a4', low: '#e6ede8' };

const folders = { a4: folderWith(), letter: folderWith() };
const pdfOf = (paper, name) => readPdf(readFileSync(join(folders[paper], name)));
const built = {};
const sheets = {};
const rows = (await list(GAME)).components;

beforeAll(async () => {
  for (const [paper, out] of Object.entries(folders)) {
    built[paper] = await build(GAME, { paper, out, ink: INKS[paper] });
    sheets[paper] = await pdfOf(paper, 'sheets.pdf');
  }
}, SLOW);

it('passes a strict check', { timeout: SLOW }, async () => {
  expect(await check(GAME, { strict: true })).toEqual({ ok: true, diagnostics: [] });
});

it('gives each company every piece that it could have in play', () => {
  const unusual = { 'dollar-spend': 16, chairperson: 1, ceo: 1, 'board-member': 3 };
  for (const company of ['ivory', 'oxblood']) {
    expect(rows.pieces.filter((row) => row.company === company).map((row) => [row.role, row.copies])).toEqual(
      rows.roles.map(({ id }) => [id, unusual[id] ?? 2]),
    );
  }
});

describe.each(['a4', 'letter'])('on %s', (paper) => {
  it('builds without a warning, in under 1 MB', () => {
    expect(built[paper].diagnostics).toEqual([]);
    expect(statSync(join(folders[paper], 'sheets.pdf')).size).toBeLessThan(1_000_000);
  });

  it('prints every option and event, and the board on four pages', () => {
    const { text, pages } = sheets[paper];
    for (const { flavor } of rows.options) expect(text).toContain(flavor);
    expect(text).toMatch(/Global Downturn.*Halved by HR together with EQ-T&D.*CEO Resigns/is);
    expect(pages.filter((page) => page.text.includes('Board, part'))).toHaveLength(4);
  });

  it('prints squares that hold a piece, with room for fingers', { timeout: SLOW }, async () => {
    const { pages } = sheets[paper];
    const board = pages.find((page) => page.text.includes('Board, part'));
    const square = await cellSize(board, TINTED_SQUARE[INKS[paper]]);
    const piece = (await pages[0].forms()).find(({ depth }) => depth === 0);
    for (const side of ['width', 'height']) {
      expect(square[side] - piece[side] / MM).toBeGreaterThan(6);
      expect(square[side] - piece[side] / MM).toBeLessThan(10);
    }
  });

  it(`prints half the pieces dark and half light, in ${INKS[paper]} ink`, { timeout: SLOW }, async () => {
    const grounds = [];
    for (const page of sheets[paper].pages.filter((_, index) => index % 2 === 0).slice(0, 3)) {
      const pixels = await page.pixels(100);
      const pieces = (await page.forms()).filter(({ width, depth }) => depth === 0 && Math.abs(width - PIECE) < 0.1);
      // Inside the frame of an officer and of a Dollar Spend, and clear of both emblems.
      grounds.push(...pieces.map(({ x, y }) => pixels.colorAt(x + 7.2 * MM, y + 12.3 * MM)));
    }
    expect(grounds).toHaveLength(106);
    expect(grounds.filter((color) => color === OXBLOOD)).toHaveLength(53);
  });
});

describe('the rulebook', () => {
  it('draws each line-up from its owner’s left', async () => {
    const { pages } = await pdfOf('a4', 'rules.pdf');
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
    expect(backRows('faces the rival CEO')).toEqual([
      'HR S&M CFO Chair CEO CFO S&M HR',
      'HR S&M CFO CEO Chair CFO S&M HR',
    ]);
    expect(backRows('Two line-ups to try')).toEqual([
      'EQ-T&D R&D IT Chair CEO CFO S&M OHS',
      'HR S&M CFO CEO Chair Board R&D HR',
    ]);
  });

  it('explains every role and option, and says what is not the designer’s', async () => {
    const { text } = await pdfOf('a4', 'rules.pdf');
    for (const { name } of [...rows.roles, ...rows.options]) expect(text).toContain(name);
    expect(text).toContain('name no designer');
    expect(text).toContain('unofficial edition with its own text and art');
    expect(text).toContain('have not been play-tested');
  });
});
