import { expect, it } from 'vitest';
import { check } from '../../src/index.ts';
import { copyOfGame } from './copy.ts';

const { folder, edit } = copyOfGame('welcome-to-work');

/** Checks the game with one edit, and gives its errors and the line of the edit. */
async function checkEdit(file, before, after) {
  const line = edit(file, before, after);
  const { diagnostics } = await check(folder, { dataOnly: true });
  return { errors: diagnostics.filter(({ severity }) => severity === 'error'), line };
}

it('refuses the published 434 dice for eight colours of 62', async () => {
  const { errors, line } = await checkEdit('game.yaml', 'total: 496', 'total: 434');
  expect(errors).toMatchObject([
    {
      code: 'check-failed',
      file: expect.stringMatching(/game\.yaml$/),
      line,
      message: 'Eight-sided dice: 434 are listed, but 8 colours of 62 make 496',
    },
  ]);
});

it('holds the wage formula to the published cells', async () => {
  const { errors } = await checkEdit('game.yaml', 'round(8 *', 'floor(8 *');
  expect(errors.map(({ message }) => message)).toEqual([
    'the formula and the published wage table disagree for 3 managing 4',
  ]);
});

it.each([
  ['published-draws.yaml', '- { name: 4 for 4', '# { name: 4 for 4', 'one cell for each legal team'],
  [
    'game.yaml',
    'variant: { blocks: 4.5',
    'variant: { blocks: 5.5',
    'the variant’s scope could grow beyond the 124 cubes',
  ],
  ['game.yaml', 'count: 50', 'count: 42', 'too few grey blocks'],
  ['game.yaml', 'row_squares: 10', 'row_squares: 5', 'the Requirements board is too small'],
  ['game.yaml', 'value: 2, copies: 32', 'value: 2, copies: 20', 'too few bills of 2'],
  ['personalities.yaml', 'strength: Research', 'strength: Design', 'the strength of two personalities'],
])('in %s, catches `%s` changed to `%s`', async (file, before, after, message) => {
  const { errors } = await checkEdit(file, before, after);
  expect(errors.map((error) => error.message).join('\n')).toContain(message);
});
