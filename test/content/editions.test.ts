import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/index.ts';
import { bundledGames, CONTENT } from '../../src/pipeline/locate.ts';
import { folderWith } from '../support/folder.ts';

test.each([
  ['1.0.0', true],
  ['1.1.0', false],
])('a copy of a bundled game’s folder at version %s gets the templates of that version', async (version, isFound) => {
  const game = `version: ${version}\ncomponents: { boosters: { kind: tiles, back: booster-back.hbs } }`;
  const { diagnostics } = await check(join(folderWith({ 'monitorship/game.yaml': game }), 'monitorship'), {});
  expect(diagnostics.every(({ code }) => code !== 'template-not-found')).toBe(isFound);
});

test.each(bundledGames())('%s is newer than every edition that is kept', (game) => {
  const [, version] = /^version: (.+)$/m.exec(readFileSync(join(CONTENT, game, 'game.yaml'), 'utf8')) ?? [];
  expect(version).toBeDefined();
  expect(existsSync(`templates/editions/${game}-${version}`)).toBe(false);
});
