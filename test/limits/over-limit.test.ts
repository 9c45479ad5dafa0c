import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/diagnostics/limits.ts';
import { grouped } from '../../src/diagnostics/wording.ts';
import { commandLine } from '../support/command.ts';
import { folderWith } from '../support/folder.ts';
import { lines, QUICK } from '../support/over-limit.mjs';

test.each(QUICK)('$what is refused by the $limit limit', async ({ limit, files }) => {
  const folder = folderWith(files());
  const { status, stderr } = await commandLine(['build'], folder);
  expect(stderr).toMatch(new RegExp(`^error\\[limit-exceeded\\]: .* over the ${limit} limit .*\n +┌─ `));
  expect(stderr).toContain('Found 1 error.');
  expect(status).toBe(1);
  expect(readdirSync(folder)).not.toContain('out');
});

test('one fault in 10,000 rows is one short report, and a huge line is cut', async () => {
  const folder = folderWith({
    'game.yaml': 'components: { cards: { fields: { cost: integer }, items: cards.yaml } }',
    'cards.yaml': lines(10_000, (row) => `- { name: N${row}, cost: ${'x'.repeat(row === 0 ? 100_000 : 1)}${row} }`),
  });
  const { status, stderr } = await commandLine(['check', '--data-only'], folder);
  expect(status).toBe(1);
  expect(stderr).toContain('the same fault occurs 9,999 more times');
  expect(stderr.length).toBeLessThan(1_000);
});

test('docs/limits.md states every limit, and no other', () => {
  const rows = readFileSync('docs/limits.md', 'utf8').match(/^\| [^|]+ \| [\d,]+ \|.*/gm);
  const limits = Object.values(LIMITS).map(({ name, most, unit }) => `| ${name} | ${grouped(most)} | ${unit} |`);
  expect(rows.toSorted()).toEqual(limits.toSorted());
});
