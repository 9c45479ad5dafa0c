import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { CLI, commandLine, cutsheet } from '../support/command.ts';
import { folderWith } from '../support/folder.ts';
import { BUSY_FLAGS } from '../support/node-flags.ts';

const GAME = `name: Tiny Office
values: { hand_size: 3 }
components:
  staff:
    fields: { power: integer }
    items: staff.yaml
checks:
  - { each: staff, rule: power < 9, level: warning }
`;
const gameWith = (staff) => folderWith({ 'game.yaml': GAME, 'staff.yaml': staff });
const SOUND = '- name: Intern\n  power: 1\n';
const MISSPELT = '- name: Intern\n  power: 1\n  powr: 1\n';

function start(args, cwd) {
  const child = spawn(process.execPath, [...BUSY_FLAGS, CLI, ...args], { cwd });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (chunk) => {
      output[stream] += chunk;
    });
  }
  onTestFinished(() => child.kill());
  return { child, output };
}
const eventually = (assertion) => vi.waitFor(assertion, { timeout: 120_000, interval: 20 });

describe('the command line', () => {
  it('prints its version, and examples in the help of every command', async () => {
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(cutsheet(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
    const { stdout } = await commandLine(['--help']);
    const commands = stdout
      .split('Commands:')[1]
      .split('Examples:')[0]
      .match(/(?<=^ {2})[a-z]+/gm);
    expect(commands).toEqual(expect.arrayContaining(['check', 'build', 'list', 'eval']));
    for (const command of commands.filter((name) => name !== 'help')) {
      expect(await commandLine([command, '--help'])).toMatchObject({
        status: 0,
        stdout: expect.stringContaining('Examples:'),
      });
    }
  });

  it.each([
    [['biuld'], 'did you mean build?'],
    [['build', '--papr', 'a4'], 'did you mean --paper?'],
    [['build', '--paper', 'leter'], 'did you mean `letter`?'],
    [['build', '--bleed', '3'], 'with its unit'],
    [['build', '--backs', 'none', '--back-offset=1mm,0'], 'leave out `--back-offset`'],
    [['build', '--only', 'staf'], '`staff`'],
    [['check', 'sysifus-crop'], 'did you mean `sysifus-corp`?'],
    [['print'], 'did you mean `build`?'],
    [['build', '--fold'], 'did you mean `--backs fold`?'],
    [['check', '--fold'], 'see `cutsheet check --help`'],
    [['build', 'my', 'game'], 'did not expect `game`\n  = hint: put quotes'],
    [['build', '--paper'], 'write `--paper <size>`: a4'],
    [['deck', 'check'], 'see `cutsheet deck check --help`'],
    [['set', '.', 'Intern', 'power=2'], 'hint: name the row as COMPONENT/ID'],
    [['set', '.', 'staff/intern', 'power'], 'hint: write it as FIELD=VALUE'],
    [['export', 'pdf'], '`export pages`'],
    [['export', 'my-game', 'png'], 'name the format before the game'],
    [['eval', '.'], 'cutsheet eval --help'],
  ])('exits 2 with a remedy for %j', async (args, remedy) => {
    const folder = gameWith(SOUND);
    expect(await commandLine(args, folder)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(remedy),
    });
    expect(existsSync(join(folder, 'out'))).toBe(false);
  });

  it.each([[[]], [['office/rules.md']]])('points from %j to the game beside it', async (typed) => {
    const folder = folderWith({ 'office/game.yaml': GAME, 'office/rules.md': '' });
    const { status, stderr } = await commandLine(['check', '--data-only', ...typed], folder);
    expect([status, stderr]).toEqual([2, expect.stringContaining('name the game’s folder: `office`')]);
  });

  it('shows a content error as a plain code frame, or as one JSON value', async () => {
    const folder = gameWith(MISSPELT);
    const plain = cutsheet(['check'], folder);
    expect(plain).toMatchObject({ status: 1, stdout: '' });
    expect(plain.stderr).toContain('┌─ staff.yaml:3:3\n 3│   powr: 1\n  │   ^^^^\n');
    expect(plain.stderr).not.toContain('\x1b');

    const json = await commandLine(['check', '--json'], folder);
    expect(json).toMatchObject({ status: 1, stderr: '' });
    expect(JSON.parse(json.stdout).diagnostics).toMatchObject([
      {
        code: 'field-unknown',
        severity: 'error',
        file: 'staff.yaml',
        line: 3,
        column: 3,
        hint: 'did you mean `power`?',
      },
    ]);
  });

  it('fails on a warning only under --strict', async () => {
    const folder = gameWith('- { name: Boss, power: 9 }\n');
    expect(await commandLine(['check', '--data-only'], folder)).toMatchObject({
      status: 0,
      stdout: 'Found 1 warning.\n',
    });
    expect((await commandLine(['check', '--data-only', '--strict'], folder)).status).toBe(1);
  });

  it('lists rows and evaluates formulas', async () => {
    const folder = gameWith(SOUND);
    expect(JSON.parse((await commandLine(['list', '--json'], folder)).stdout)).toMatchObject({
      staff: [{ id: 'intern', name: 'Intern', copies: 1, power: 1 }],
    });
    expect((await commandLine(['list'], folder)).stdout).toMatch(/^ +intern +Intern +1 +1$/m);
    expect(await commandLine(['eval', '.', '-hand_size / 2'], folder)).toEqual({
      status: 0,
      stdout: '-1.5\n',
      stderr: '',
    });
    expect((await commandLine(['eval', '.', '1 + hand_sise'], folder)).stderr).toContain(
      ' 1│ 1 + hand_sise\n  │     ^^^^^^^^^\n',
    );
  });

  it('ends quietly when its reader goes away', async () => {
    const rows = Array.from({ length: 3000 }, (_, row) => `- { name: Clerk ${row}, power: 1 }\n`);
    const { child, output } = start(['list', '--json'], gameWith(rows.join('')));
    child.stdout.destroy();
    expect([(await once(child, 'close'))[0], output.stderr]).toEqual([0, '']);
  });

  it.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGKILL'])(
    'leaves the earlier kit whole after %s in mid-build',
    async (signal) => {
      const folder = gameWith(SOUND);
      const kit = () => readdirSync(join(folder, 'kit'));
      await commandLine(['build', '--out', 'kit'], folder);
      const [names, sheets] = [kit(), readFileSync(join(folder, 'kit/sheets.pdf'))];

      writeFileSync(join(folder, 'staff.yaml'), '- { name: Temp, power: 1, copies: 20000 }\n');
      const { child } = start(['build', '--out', 'kit'], folder);
      await eventually(() => expect(kit().length).toBeGreaterThan(names.length));
      child.kill(signal);
      await once(child, 'close');
      expect(readFileSync(join(folder, 'kit/sheets.pdf')).equals(sheets)).toBe(true);

      writeFileSync(join(folder, 'staff.yaml'), SOUND);
      if (signal === 'SIGKILL') await commandLine(['build', '--out', 'kit'], folder);
      expect(kit()).toEqual(names);
    },
  );
});

describe('--watch', () => {
  it.each(['check', 'build'])(
    '%s survives errors and rename-style saves, and is not set off by itself',
    async (command) => {
      const folder = gameWith(SOUND);
      const { output } = start([command, '--watch'], folder);
      const runs = () => output.stderr.split('Watching').length - 1;
      const saves = [MISSPELT, '- [', SOUND];
      for (const [index, text] of saves.entries()) {
        await eventually(() => expect(runs()).toBe(index + 1));
        writeFileSync(join(folder, 'staff.tmp'), text);
        renameSync(join(folder, 'staff.tmp'), join(folder, 'staff.yaml'));
      }
      await eventually(() => expect(runs()).toBe(4));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      expect(runs()).toBe(4);
      expect(output.stderr).toContain('field-unknown');
      expect(output.stdout.match(/^(Found no problems|Wrote:)/gm)).toHaveLength(2);
    },
  );
});
