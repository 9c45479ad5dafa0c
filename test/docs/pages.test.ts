import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as library from '../../src/index.ts';
import { commandLine } from '../support/command.ts';
import { commandsIn, examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';
import { BUSY_FLAGS } from '../support/node-flags.ts';

const manual = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const textOf = (page) => readFileSync(page, 'utf8');
const proseOf = (page) => textOf(page).replace(/^(`{3,})[\s\S]*?^\1$/gm, '');
const anchorsOf = (page) =>
  proseOf(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

describe('the manual', () => {
  it('is indexed by the README', () => {
    expect(manual.filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
  });

  it.each(['README.md', 'CHANGELOG.md', 'NOTICE.md', ...manual])('%s has no broken link', (page) => {
    const links =
      proseOf(page)
        .replace(/`[^`\n]*`/g, '')
        .match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
    const broken = links.filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });
});

it('runs the commands of docs/commands.md', async () => {
  const folder = folderWith();
  const commands = commandsIn('docs/commands.md');
  expect(commands.length).toBeGreaterThan(5);
  for (const args of commands)
    expect(await commandLine(args, folder), args.join(' ')).toMatchObject({ status: 0, stderr: '' });
});

describe('docs/library.md', () => {
  it('names exactly the functions that the library exports', () => {
    const named = textOf('docs/library.md').match(/(?<=`)(?!on[A-Z])\w+(?=\()/g);
    expect(Object.keys(library).sort()).toEqual(named.sort());
  });

  it('has an example that prints what its comments say', () => {
    const [{ title, text }] = examplesIn('docs/library.md');
    const cwd = folderWith({ [title]: text });
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(resolve('.'), join(cwd, 'node_modules/cutsheet'), 'junction');
    const { stdout, stderr } = spawnSync(process.execPath, [...BUSY_FLAGS, title], { cwd, encoding: 'utf8' });
    expect({ lines: stdout.trim().split('\n'), stderr }).toEqual({ lines: text.match(/(?<=\/\/ ).*/g), stderr: '' });
  });
});
