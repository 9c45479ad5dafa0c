import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { parse } from 'yaml';
import { build, list } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

const GAME = 'welcome-to-work';
const SLOW = 240_000;
const out = folderWith();
const pdfOf = (name) => readPdf(readFileSync(join(out, name)));
const squeezed = (text) => text.replace(/\s/g, '');
const occurrences = (text, words) => squeezed(text).split(squeezed(words)).length - 1;
const rows = (await list(GAME)).components;
let built = {};
let sheets = {};
let book = '';

beforeAll(async () => {
  built = await build(GAME, { paper: 'a4', out });
  sheets = await pdfOf('sheets.pdf');
  book = (await pdfOf('rules.pdf')).text;
}, SLOW);

it('builds with no warning, and reports the two published flaws with their figures', () => {
  expect(built.diagnostics).toMatchObject([
    { severity: 'note', code: 'check-ruled', message: expect.stringMatching(/248 wages.*budget of 240/) },
    { severity: 'note', code: 'check-ruled', message: expect.stringMatching(/93 cubes.*quota of 120/) },
  ]);
  expect(statSync(join(out, 'sheets.pdf')).size).toBeLessThan(5_000_000);
});

it('has the published components', () => {
  const copies = Object.keys(rows).map((key) => [key, rows[key].reduce((sum, row) => sum + row.copies, 0)]);
  expect(Object.fromEntries(copies)).toMatchObject({
    calendar: 1,
    requirements: 1,
    project: 1,
    time_cards: 1,
    events: 100,
    roles: 16,
    styles: 6,
    personalities: 16,
    employee_markers: 8,
    manager_markers: 8,
    blocks: 50,
  });
  expect(rows.events.map((row) => row.copies)).toEqual([53, 10, 10, ...Array(27).fill(1)]);
});

it('marks as stand-ins exactly what the source lost', () => {
  const standIns = Object.values(rows).flatMap((list) => list.filter((row) => row.provenance === 'stand-in'));
  expect(standIns.map((row) => row.name).join(', ')).toBe(
    'Coaching, ISFJ, INTJ, ISTP, ISFP, INFP, ENTP, ESTJ, ESFJ, ENFJ, ENTJ, Manager Off Sick',
  );
  expect(book).toContain('not been play-tested');
});

it('has blocks and markers that fit their cells', () => {
  const { components } = parse(readFileSync(`content/${GAME}/game.yaml`, 'utf8'));
  const shortestSide = (size) => Math.min(...size.split('x').map(Number.parseFloat));
  expect(shortestSide(components.blocks.size)).toBeLessThan(shortestSide(components.requirements.grid.cell));
  expect(shortestSide(components.day_markers.size)).toBeLessThan(shortestSide(components.calendar.grid.cell));
});

it('prints the published wage table in the rules and in the summary', () => {
  expect(occurrences(book, '1 8 16 24 32 40 48 56  2 8 12 16 20 24  3 8 11 13  4 8')).toBe(2);
});

it('words each goal alike on its card and in the win table', () => {
  for (const { goal } of rows.roles) {
    const words = goal.replace(/\{\w+\}/g, '').replace('[[areas/technology]]', 'Technology');
    expect(occurrences(sheets.text, words), goal).toBe(1);
    expect(occurrences(book, words), goal).toBeGreaterThan(0);
  }
});

it('labels the variant and the edition', () => {
  expect(book).toContain('This variant is ours, not the designer’s.');
  expect(book).toContain('unofficial edition with its own text and art');
});

it('prints every Event', () => {
  const headlines = ['Tonight, managers', 'Employee off sick', 'Manager off sick', 'Budget boost', 'Scope cut'];
  expect(headlines.map((words) => occurrences(sheets.text, words))).toEqual([53, 10, 10, 5, 8]);
});

it('prints every role on one sheet, so that all share its drift', () => {
  expect(sheets.pages.map((page) => occurrences(page.text, 'YOU WIN IF')).filter(Boolean)).toEqual([16]);
});

it('needs at most 12 sheets for a first game', () => {
  expect(Math.max(...built.firstGames.map((first) => first.sheets))).toBe(12);
});
