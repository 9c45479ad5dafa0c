import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseDocument } from 'yaml';
import { evaluate, playtest } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';

const GAME = 'welcome-to-work';
const SLOW = { timeout: 120_000 };
const folder = folderWith();
cpSync(`content/${GAME}`, folder, { recursive: true });

/** Edits a copy, since `set` would play every month a second time. */
async function monthsWith(trial, players, games) {
  const game = parseDocument(readFileSync(`content/${GAME}/game.yaml`, 'utf8'));
  for (const [key, value] of Object.entries(trial)) game.setIn(['values', 'trial', key], value);
  writeFileSync(join(folder, 'game.yaml'), String(game));
  const report = await playtest(folder, { players, games, threads: 1 });
  expect(report).toMatchObject({ ok: true, finished: games });
  return Object.fromEntries(report.measures.map((measure) => [measure.name, measure]));
}

const besideAnIdler = (response) => monthsWith({ managers: 1, dealt: false, sabotage: 'idle', response }, 3, 20);

it('fails beside an unpaid idler, and loses the wages that were drawn for them', SLOW, async () => {
  const { success, wages_unspent } = await besideAnIdler('unpaid');
  expect(success.mean).toBeLessThan(15);
  expect(wages_unspent.mean).toBeGreaterThan(50);
});

it('is saved by firing the idler', SLOW, async () => {
  const { success, fair_firings } = await besideAnIdler('fire');
  expect(success.mean).toBeGreaterThan(45);
  expect(fair_firings.mean).toBe(1);
});

it('ends for eight who make any legal move under the published rules', SLOW, async () => {
  const { lawsuits } = await monthsWith({ variant: false, loyalty: 'free', sabotage: 'free', response: 'free' }, 8, 5);
  expect(lawsuits.mean).toBeGreaterThan(0);
});

it('gives exact odds for a month with no events', async () => {
  const { text } = await evaluate(GAME, 'chance_of(quota) * 1000000');
  expect(Number(text)).toBeCloseTo(0.65, 2);
});
