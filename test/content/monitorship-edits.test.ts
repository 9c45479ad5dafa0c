import { expect, it } from 'vitest';
import { check } from '../../src/index.ts';
import { copyOfGame } from './copy.ts';

const { folder, edit } = copyOfGame('monitorship');

/** Checks the game with one edit, and tells which line was edited. */
async function checkWith(file, before, after) {
  const line = edit(file, before, after);
  return { line, ...(await check(folder, { dataOnly: true })) };
}

it('refuses the published 12 boosters, against a list of 18', async () => {
  const { ok, line, diagnostics } = await checkWith('game.yaml', 'count: 18', 'count: 12');
  expect(ok).toBe(false);
  expect(diagnostics).toMatchObject([{ code: 'count-mismatch', file: 'game.yaml', line }]);
  expect(diagnostics[0].message).toMatch(/12.*18|18.*12/);
});

it('refuses the published ranking, which names Construction twice', async () => {
  const edit = ['place: 2, company: Telecom', 'place: 2, company: Construction'];
  const { ok, line, diagnostics } = await checkWith('game.yaml', ...edit);
  expect(ok).toBe(false);
  expect(diagnostics).toMatchObject([{ code: 'check-failed', file: 'game.yaml', line }]);
  expect(diagnostics[0].message).toContain('the ranking names Construction twice, in places 1 and 2');
});

it.each([
  ['hire and terminate', 'multiplier * rank', 'multiplier * rank + 1', [4, 12]],
  ['train', 'training_rate: 2', 'training_rate: 3', [6]],
  ['promote', 'promotion_rate: 3', 'promotion_rate: 4', [6]],
  ['the least offer', 'poaching_premium: 2', 'poaching_premium: 3', [4]],
  ['the counter-offer', 'rank): offer - rank', 'rank): offer', [4]],
  ['the challenge', 'target): total - target', 'target): total - target + 1', [1, 1, 4]],
  ['savings', 'dollars_per_vp: 5', 'dollars_per_vp: 15', [2, 2]],
])('holds the worked examples for %s to their formula', async (_, before, after, figures) => {
  const { diagnostics } = await checkWith('game.yaml', before, after);
  const inBook = diagnostics.filter(({ file, message }) => file === 'rules.md' && message.includes('example says'));
  expect(inBook).toMatchObject(
    figures.map((figure) => ({ code: 'example-mismatch', message: expect.stringContaining(`says ${figure}`) })),
  );
});

it.each([
  ['game.yaml', 'max: 6 }', 'max: 7 }', 'every player needs a company and a turn order slot'],
  ['game.yaml', '[6, 12, 17]', '[6, 12, 17, 24]', 'the boosters would run out'],
  ['game.yaml', '[6, 12, 17]', '[6, 12, 170]', 'a rocket lies off the victory track'],
  ['game.yaml', 'ranks: 1, copies: 12', 'ranks: 1, copies: 8', 'too few rank tokens'],
  ['game.yaml', 'starting_money: 7', 'starting_money: 5', 'unable to afford anyone'],
  ['game.yaml', '[2, 3, 4]', '[2, 3, 6]', 'hiring cheap and terminating dear'],
  ['game.yaml', 'staff: 1, slot: 5', 'staff: 1, slot: 1', 'do not put Telecom in place 2'],
  ['pillars.yaml', 'total: 7', 'total: 8', 'on a track that ends at 7'],
  ['pillars.yaml', '[Brain, Abacus]', '[Brain, Cog]', 'every background should open the same number'],
  ['challenges.yaml', '[training, reporting]', '[training, policies]', 'two challenges name the same pair'],
  ['quarters.yaml', 'Efficiency, ', '', 'no quarter has this phase'],
])('in %s, catches `%s` changed to `%s`', async (file, before, after, message) => {
  const { ok, diagnostics } = await checkWith(file, before, after);
  expect(ok).toBe(false);
  expect(diagnostics.map((diagnostic) => diagnostic.message).join('\n')).toContain(message);
});

it('replays the book’s examples on the rules that run', async () => {
  const { diagnostics } = await checkWith('play.yaml', 'spend(promotion_cost(level(worker)))', 'spend(1)');
  expect(diagnostics).toMatchObject([{ code: 'example-mismatch', file: 'rules.md' }]);
});
