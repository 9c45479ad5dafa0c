import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { commandLine } from '../support/command.ts';
import { examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';

const textOf = (page) => readFileSync(page, 'utf8');
const fileIn = (page, name) => examplesIn(page).find(({ title }) => title === name).text;

it('runs the commands in the README’s table', async () => {
  const folder = folderWith({
    'cards.csv': fileIn('docs/data.md', 'cards.csv'),
    'my-deck.txt': fileIn('docs/decks.md', 'friday.txt'),
  });
  // The studio runs until it is stopped, and has its own tests.
  const commands = textOf('README.md').match(/(?<=\| `cutsheet )(?!studio)[^`]+/g);
  expect(commands.length).toBeGreaterThan(3);
  for (const line of commands)
    expect(await commandLine(line.split(' '), folder), line).toMatchObject({ status: 0, stderr: '' });
});

it('shows an error in the README just as cutsheet prints it', async () => {
  const shown = examplesIn('README.md').find(({ text }) => text.startsWith('error[')).text;
  const folder = folderWith({
    'game.yaml': `formulas:
  price(power): 2 * (power + 1)
components:
  staff:
    items: staff.yaml
    fields:
      power: integer${'\n'.repeat(14)}      cost: { type: integer, formula: price(power) }
`,
    'staff.yaml': `${'\n'.repeat(11)}- name: Intern\n  power: 2\n  cost: 5\n`,
  });
  expect((await commandLine(['check', '--data-only'], folder)).stderr).toContain(shown);
});

it('names only real commands and options, in the manual and in the help', () => {
  const withInner = (command) => [command, ...command.commands.flatMap(withInner)];
  const program = createProgram();
  let help = '';
  const writeOut = (text) => {
    help += text;
  };
  for (const command of withInner(program)) command.configureOutput({ writeOut }).outputHelp();

  const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
  const lines = [
    ...help.match(/(?<=^ {2}cutsheet )[a-z].*/gm),
    ...pages.flatMap((page) => textOf(page).match(/(?<=`(?:npx )?cutsheet )[a-z][^`\n]*/g) ?? []),
  ];
  const wrong = lines.filter((line) => {
    const words = line.split(' ');
    const inner = (outer, word) => outer?.commands.find((command) => command.name() === word);
    const outer = inner(program, words[0]);
    const command = inner(outer, words[1]) ?? outer;
    const known = ['--help', ...(command?.options.map(({ long }) => long) ?? [])];
    return !command || words.some((word) => word.startsWith('--') && !known.includes(word.split('=')[0]));
  });
  expect(lines.length).toBeGreaterThan(30);
  expect(wrong).toEqual([]);
});
