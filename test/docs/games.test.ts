import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { check, formatDiagnostic, init } from '../../src/index.ts';
import { commandLine } from '../support/command.ts';
import { commandsIn, examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';

const examples = examplesIn('docs/games.md');
const slips = examples.flatMap((example, index) =>
  example.language === 'diff' ? { ...example, says: examples[index + 1].text.trim() } : [],
);
const linesMarked = (diff, mark) =>
  diff
    .split('\n')
    .flatMap((line) => (line.startsWith(mark) ? line.slice(1) : []))
    .join('\n');

it.each(slips)('prints what the page says for $says', async ({ title, text, says }) => {
  const [from, file] = title.split('/');
  const game = folderWith();
  await init(game, { from });
  const source = readFileSync(join(game, file), 'utf8');
  writeFileSync(join(game, file), source.replace(linesMarked(text, '-'), linesMarked(text, '+')));
  const { diagnostics } = await check(game, { dataOnly: true });
  expect(formatDiagnostic(diagnostics[0]).split('\n')[0]).toBe(says);
});

it('prints the notes that the page shows', async () => {
  const { status, stderr } = await commandLine(commandsIn('docs/games.md')[0], folderWith());
  expect([status, stderr.match(/^note.*/gm).sort()]).toEqual([0, examples.at(-1).text.trim().split('\n').sort()]);
});
