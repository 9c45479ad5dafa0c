import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { build, check, list, playtest } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';
import { cellSize } from './cells.ts';

const GAME = 'sysifus-corp';
const SLOW = 240_000;
const MM = 72 / 25.4;
const SIDE = 63.5;
const STICKY_YELLOWS = ['#ffd645', '#eab308'];
const TINTED_CELL = '#eef2f6';
const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
const PUBLISHED_NOTES = [
  ['E', 'SE', 'S', 'SW', 'W'],
  ['SE', 'S', 'SW'],
  ['S', 'SW', 'W'],
  ['S', 'SW'],
];

const folders = { a4: folderWith(), letter: folderWith() };
const pdfOf = (paper, name) => readPdf(readFileSync(join(folders[paper], name)));
const occurrences = (text, words) => text.split(words).length - 1;
const built = {};
const sheets = {};
const rows = (await list(GAME)).components;

beforeAll(async () => {
  built.a4 = await build(GAME, { paper: 'a4', out: folders.a4 });
  built.letter = await build(GAME, { paper: 'letter', out: folders.letter, only: ['board'] });
  for (const paper of Object.keys(folders)) sheets[paper] = await pdfOf(paper, 'sheets.pdf');
}, SLOW);

it('has a German translation that is whole, current and fits', { timeout: SLOW }, async () => {
  expect(await check(GAME, { lang: 'de', strict: true })).toEqual({ ok: true, diagnostics: [] });
});

it('has the published components', () => {
  const copies = Object.keys(rows).map((key) => [key, rows[key].reduce((sum, row) => sum + row.copies, 0)]);
  expect(Object.fromEntries(copies)).toEqual({
    politics: 100,
    projects: 25,
    bosses: 3,
    start: 1,
    certificates: 12,
    datasheets: 4,
    employees: 4,
    trackers: 4,
    workhours: 20,
    memos: 5,
    standees: 4,
    board: 1,
    box: 1,
  });
  expect(rows.workhours.map((row) => row.copies)).toEqual([14, 2, 2, 2]);
  expect(rows.certificates.map((row) => row.provenance)).toEqual(Array(12).fill('stand-in'));
});

it('gives every card its own picture and joke', () => {
  expect(new Set(rows.politics.map((row) => JSON.stringify(row.art))).size).toBe(25);
  expect(new Set(rows.politics.map((row) => row.flavor)).size).toBe(25);
  expect(new Set(rows.projects.map((row) => row.email)).size).toBe(25);
});

it('builds without a warning, in under 3 MB', () => {
  expect(built.a4.diagnostics).toEqual([]);
  expect(statSync(join(folders.a4, 'sheets.pdf')).size).toBeLessThan(3_000_000);
});

it('prints four of each Office Politics card', () => {
  const printed = rows.politics.map((row) => occurrences(sheets.a4.text, row.flavor));
  expect(printed).toEqual(Array(25).fill(4));
});

it('gathers a first game on 14 sheets at most, with the recommended deck on the first five', () => {
  expect(Math.max(...built.a4.firstGames.map((job) => job.sheets))).toBeLessThanOrEqual(14);
  const first = sheets.a4.pages
    .slice(0, 10)
    .map((page) => page.text)
    .join(' ');
  const printed = rows.politics.map((row) => occurrences(first, row.flavor));
  expect(printed.filter((copies) => copies > 0)).toEqual(Array(10).fill(4));
});

describe.each(['a4', 'letter'])('on %s', (paper) => {
  it('tiles the board on four pages', () => {
    expect(sheets[paper].pages.filter((page) => page.text.includes('Office board'))).toHaveLength(4);
  });

  it('prints cells that hold any square card, snugly enough for its notes to meet', { timeout: SLOW }, async () => {
    const board = sheets[paper].pages.find((page) => page.text.includes('Office board'));
    const cell = await cellSize(board, TINTED_CELL);
    const { components } = JSON.parse(readFileSync(join(folders.a4, 'game.json'), 'utf8'));
    for (const key of ['projects', 'bosses', 'start']) {
      // A card may lie turned, so either side must fit either way.
      for (const side of Object.values(components[key].size_mm)) {
        for (const room of [cell.width, cell.height]) {
          expect(room - side, key).toBeGreaterThan(1);
          expect(room - side, key).toBeLessThan(4);
        }
      }
    }
  });
});

/** The stretches of Sticky Note along each edge of a square card, going clockwise from the top left, in mm. */
function notesAlongEdges(pixels, card) {
  const inset = 1;
  const edges = [
    (along) => [along, inset],
    (along) => [SIDE - inset, along],
    (along) => [SIDE - along, SIDE - inset],
    (along) => [inset, SIDE - along],
  ];
  return edges.map((pointAt) => {
    const stretches = [];
    for (let along = inset; along <= SIDE - inset; along += 0.25) {
      const [x, y] = pointAt(along);
      if (!STICKY_YELLOWS.includes(pixels.colorAt(card.x + x * MM, card.y + y * MM))) continue;
      const last = stretches.at(-1);
      if (last && along - last.to < 2) last.to = along;
      else stretches.push({ from: along, to: along });
    }
    return stretches;
  });
}

async function printedSquareCards(names) {
  const cards = new Map();
  for (const page of sheets.a4.pages.filter(({ text }) => /From:|Head of|Start here|Visit every Boss/.test(text))) {
    const pixels = await page.pixels(150);
    const squares = (await page.forms()).filter(
      ({ width, height }) => Math.abs(width - SIDE * MM) < 0.1 && Math.abs(height - SIDE * MM) < 0.1,
    );
    for (const square of squares) {
      const isInside = ({ x, y }) =>
        x > square.x && x < square.x + square.width && y > square.y && y < square.y + square.height;
      const words = page.texts.filter(isInside).map(({ text }) => text);
      const letters = (text) => text.replaceAll(' ', '').toLowerCase();
      const name = names.find((candidate) => letters(words.join('')).includes(letters(candidate)));
      if (name) cards.set(name, notesAlongEdges(pixels, square));
    }
  }
  return cards;
}

it('prints Sticky Notes that meet their neighbours however the cards are turned', { timeout: SLOW }, async () => {
  const expected = new Map([
    ...rows.projects.map((row) => [row.name, PUBLISHED_NOTES[row.influence]]),
    ...[...rows.bosses.map((row) => row.name), 'New Hire Orientation', 'Performance Review'].map((name) => [
      name,
      COMPASS,
    ]),
  ]);
  const cards = await printedSquareCards([...expected.keys()]);
  expect(cards.size).toBe(30);

  // The same three places on every edge, and they mirror each other: so any edge meets any other.
  const places = [
    { from: 1, to: 11 },
    { from: 26.25, to: 37.25 },
    { from: SIDE - 11, to: SIDE - 1 },
  ];
  for (const [name, edges] of cards) {
    const found = edges.flatMap((stretches, edge) =>
      stretches.map(({ from, to }) => {
        const place = places.findIndex((ideal) => Math.abs(ideal.from - from) < 1 && Math.abs(ideal.to - to) < 1);
        expect(place, `${name}: a note from ${from} to ${to} mm`).not.toBe(-1);
        return COMPASS.at(2 * edge + place - 1);
      }),
    );
    expect(new Set(found), name).toEqual(new Set(expected.get(name)));
  }
});

it('strands an employee only without the ruling on it', { timeout: SLOW }, async () => {
  const report = await playtest(GAME, { players: 4, games: 3, bots: 'random', set: { with_rescue: false } });
  expect(report.stuck).toBeGreaterThan(0);
  expect(report.before.stuck).toBe(0);
});

it('gives every card in full in the reference', async () => {
  const { text } = await pdfOf('a4', 'reference.pdf');
  for (const { name, details } of rows.politics) {
    expect(text).toContain(name);
    expect(text).toContain(details.slice(0, 20));
  }
});

it('credits the designer, and says that the edition is unofficial, in both books', async () => {
  for (const book of ['rules.pdf', 'reference.pdf']) {
    const { text } = await pdfOf('a4', book);
    expect(text).toContain('Wonmin Lee');
    expect(text).toContain('unofficial edition with its own text and art');
  }
});
