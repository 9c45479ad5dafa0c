import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { build, check } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';
import { copyOfGame } from './copy.ts';

const { folder, edit } = copyOfGame('sysifus-corp');

/** The game's folder, with the first match of each `[file, before, after]` replaced. */
function edited(...edits) {
  for (const [file, before, after] of edits) edit(file, before, after);
  return folder;
}

it('carries changed values to the pieces', async () => {
  const game = edited(
    ['game.yaml', 'empty_hand_size: 4', 'empty_hand_size: 7'],
    ['politics.yaml', 'amount: 2\n  text: Rearrange', 'amount: 6\n  text: Rearrange'],
  );
  const out = folderWith();
  const only = ['politics/establish-a-clique', 'datasheets'];
  expect((await build(game, { out, only, oneEach: true })).diagnostics).toEqual([]);
  const { text } = await readPdf(readFileSync(join(out, 'sheets.pdf')));
  expect(text).toContain('Rearrange 6 Projects');
  expect(text).toContain('or to 7');
});

it('refuses the published sample day, which ends on 4 cards', async () => {
  const game = edited(['rules.md', 'sum(sample_day.cards) -> 2', 'sum(sample_day.cards) -> 4']);
  const lines = readFileSync(join(game, 'rules.md'), 'utf8').split('\n');
  const { ok, diagnostics } = await check(game, { dataOnly: true });
  expect(ok).toBe(false);
  expect(diagnostics).toMatchObject([
    { code: 'example-mismatch', line: 1 + lines.findIndex((line) => line.includes('cards) -> 4')) },
  ]);
  expect(diagnostics[0].message).toMatch(/4.*2|2.*4/);
});

it.each([
  ['politics.yaml', 'copies: = deck_copies', 'copies: 3', 'every Office Politics card needs 4 copies'],
  ['politics.yaml', 'type: Project', 'type: Employee', 'there should be 9 different Project cards'],
  ['politics.yaml', '{ influence: 5, cards: 1', '{ influence: 6, cards: 1', 'influence stops at 5'],
  ['politics.yaml', '{ influence: 2, text: "Move', '{ influence: 4, text: "Move', 'influence stops at 5'],
  ['politics.yaml', 'type: Reactive', 'type: Reactive\n  cost: { influence: 1 }', 'Reactive cards cost nothing'],
  ['projects.yaml', 'priority: Routine', 'priority: Urgent', 'there should be 6 Projects that pay 0'],
  ['certificates.yaml', 'boss: square', 'boss: circle', 'would find no Certificate'],
  ['game.yaml', 'daily_hours: 3', 'daily_hours: 4', 'too few black Workhours for 4 employees'],
  ['game.yaml', 'starting_memos: 1', 'starting_memos: 2', 'the starting Memos cannot be handed out'],
  ['game.yaml', 'daily_hours: 3', 'daily_hours: 2', 'the sample workday spends more than the employee has'],
])('in %s, catches `%s` changed to `%s`', async (file, before, after, message) => {
  const { ok, diagnostics } = await check(edited([file, before, after]), { dataOnly: true });
  expect(ok).toBe(false);
  expect(diagnostics.map((diagnostic) => diagnostic.message).join('\n')).toContain(message);
});
