import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { INCH } from '../../../src/units/length.ts';
import { parsePaper } from '../../../src/units/print-settings.ts';
import { impose, piecesOf } from '../../impose/fakes.ts';
import { commandLine } from '../../support/command.ts';
import { commandsIn, examplesIn } from '../../support/docs.ts';
import { folderWith } from '../../support/folder.ts';

it('runs every command of the printing page on its game', { timeout: 240_000 }, async () => {
  const examples = examplesIn('docs/printing.md');
  const folder = join(folderWith(), 'night-market');
  mkdirSync(folder);
  for (const { title, text } of examples) if (title) writeFileSync(join(folder, title), text);
  const runs = [];
  for (const command of commandsIn('docs/printing.md')) runs.push({ command, ...(await commandLine(command, folder)) });
  expect(runs.filter(({ status }) => status !== 0)).toEqual([]);
  expect(runs.at(-1).stdout).toMatch(/nothing has changed/i);
  expect(existsSync(join(folder, 'out/calibrate.pdf'))).toBe(true);
});

it('builds the game of the page on pieces', async () => {
  const files = examplesIn('docs/pieces.md').filter(({ title }) => title);
  const folder = folderWith(Object.fromEntries(files.map(({ title, text }) => [title, text])));
  expect(await commandLine(commandsIn('docs/pieces.md')[0], folder)).toMatchObject({ status: 0, stderr: '' });
});

it('states how many poker cards a page holds', () => {
  const perPage = (options) =>
    ['a4', 'letter'].map((name) => {
      const { pages } = impose(piecesOf('a', { copies: 72, backed: true }), { paper: parsePaper(name), ...options });
      return pages[0].placements.filter(({ side }) => side === 'front').length;
    });
  expect([{}, { bleed: INCH / 8 }, { backs: 'fold' }].flatMap(perPage)).toEqual([9, 9, 8, 6, 4, 4]);
});
