import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { build, list, playtest } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

const GAME = 'monitorship';
const MM = 72 / 25.4;

const out = folderWith();
const pdfOf = (name) => readPdf(readFileSync(join(out, name)));
const built = await build(GAME, { paper: 'letter', out });
const sheets = await pdfOf('sheets.pdf');
const rows = (await list(GAME)).components;
const copiesOf = (key) => rows[key].reduce((sum, row) => sum + row.copies, 0);
const { components } = parse(readFileSync('content/monitorship/game.yaml', 'utf8'));
const sizeOf = (key) => components[key].size.match(/\d+/g).map(Number);

it('has every component, in enough copies for six', () => {
  expect(Object.fromEntries(Object.keys(rows).map((key) => [key, copiesOf(key)]))).toEqual({
    calendar: 1,
    turn_order: 1,
    pool: 1,
    victory_track: 1,
    university: 1,
    pillars: 8,
    trackers: 6,
    references: 6,
    challenges: 12,
    boosters: 18,
    professionals: 60,
    generalists: 6,
    rank_tokens: 15,
    markers: 48,
    crosses: 16,
    money: 40,
    large_gavel: 1,
    small_gavel: 1,
    extras: 2,
  });
});

it('keeps what was published of the pillars and challenges, and marks the rest', () => {
  expect(rows.pillars.find(({ id }) => id === 'monitoring')).toMatchObject({
    admits: [],
    least_rank: 1,
    implemented_at: 4,
    milestones: [
      { total: 5, money: 1, vp: 1 },
      { total: 7, money: 2, vp: 2 },
    ],
  });
  expect(rows.challenges.filter(({ provenance }) => provenance !== 'stand-in')).toMatchObject([
    { pair: ['risk', 'diligence'], target: 3 },
    { pair: ['management', 'monitoring'], target: 6 },
    { pair: ['management', 'investigations'], target: 4 },
  ]);
});

it.each([
  ['professionals', 'desk'],
  ['generalists', 'desk'],
  ['markers', 'spot'],
  ['crosses', 'spot'],
])('has %s that fit the boards’ %s spaces', (key, space) => {
  const theme = readFileSync('templates/monitorship/theme.css', 'utf8');
  const room = theme.split(`.${space} {`)[1].match(/\d+/g).map(Number);
  const [width, height] = sizeOf(key);
  expect(width).toBeLessThan(room[0]);
  expect(height).toBeLessThan(room[1]);
});

describe('on Letter, the shorter paper', () => {
  it('builds without a warning, in under 5 MB', () => {
    expect(built.diagnostics).toEqual([]);
    expect(statSync(join(out, 'sheets.pdf')).size).toBeLessThan(5_000_000);
  });

  it('prints every pillar, board and professional whole, at its true size', async () => {
    const forms = (await Promise.all(sheets.pages.map((page) => page.forms()))).flat();
    const sides = (...lengths) => lengths.sort((a, b) => a - b).join('x');
    const printed = forms.map(({ width, height }) => sides(Math.round(width / MM), Math.round(height / MM)));
    const countLike = (key) => printed.filter((size) => size === sides(...sizeOf(key))).length;
    expect(['pillars', 'calendar', 'pool', 'trackers', 'professionals'].map(countLike)).toEqual([8, 1, 1, 6, 66]);
  });

  it('fits a first game on 8 sheets', () => {
    expect(Math.max(...built.firstGames.map((first) => first.sheets))).toBeLessThanOrEqual(8);
  });

  it('has words on the calendar, the boosters, the gavels and the reference cards', () => {
    const text = sheets.text.replace(/\s+/g, ' ');
    for (const words of ['Graduation', 'one more action point', 'Quarter', 'Phase']) expect(text).toContain(words);
    expect(text.split('Pay $2 × the new rank')).toHaveLength(1 + copiesOf('references'));
  });
});

it.each([2, 3, 4, 5, 6])('is played to its end by %i random bots', async (players) => {
  const report = await playtest(GAME, { players, games: 2, bots: 'random', threads: 1 });
  expect(report).toMatchObject({ finished: 2, turns: { min: 8 * players, max: 8 * players } });
});

it('works the published examples in the rulebook, and says whose game it is', async () => {
  const text = (await pdfOf('rules.pdf')).text.replace(/\s+/g, ' ');
  const examples = [
    '2 × 2 = $4',
    '2 × 3 = $6',
    '3 × 2 = $6',
    '6 − 2 = $4',
    '3 × 4 = $12',
    'Lose 1 VP',
    'Gain 4 VP',
    '$10 gains 2 VP',
  ];
  for (const words of [...examples, 'Alexandre Serpa', 'unofficial edition', 'have not been play-tested']) {
    expect(text).toContain(words);
  }
});
