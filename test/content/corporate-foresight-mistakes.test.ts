import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { check, init } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';

/** Checks a copy of the game with one piece of text replaced. Each fault comes with the line that it points at. */
async function faultsAfter(file, before, after) {
  const folder = join(folderWith(), 'game');
  await init(folder, { from: 'corporate-foresight' });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  expect(read(file)).toContain(before);
  writeFileSync(join(folder, file), read(file).replace(before, after));
  // The book's examples take longer to check than all the rest.
  writeFileSync(join(folder, 'rules.md'), '::rulings\n');
  const { ok, diagnostics } = await check(folder, { dataOnly: true });
  expect(ok).toBe(false);
  return diagnostics.map(({ code, file, line, message }) => ({
    code,
    at: `${file}: ${read(file).split('\n')[line - 1].trim()}`,
    message,
  }));
}

describe('the published mistakes', () => {
  it('a table of 1 to 12 rolled on 2d6', async () => {
    expect(await faultsAfter('game.yaml', 'roll: d12', 'roll: 2d6')).toEqual([
      {
        code: 'roll-unreachable',
        at: 'events.yaml: - roll: 1',
        message: '`2d6` never gives 1, so `Global Downturn` cannot come up',
      },
    ]);
  });

  it('the same table rolled on one d6', async () => {
    expect(await faultsAfter('game.yaml', 'roll: d12', 'roll: d6')).toEqual(
      [7, 8, 9, 10, 11, 12].map((roll) => ({
        code: 'roll-unreachable',
        at: `events.yaml: - roll: ${roll}`,
        message: expect.stringContaining(`\`d6\` never gives ${roll},`),
      })),
    );
  });

  it('T&D defined twice', async () => {
    expect(await faultsAfter('roles.yaml', 'name: Senior T&D\n  short: Sr T&D', 'name: T&D')).toEqual(
      ['senior-td', 'td'].map((id) => ({
        code: 'check-failed',
        at: `roles.yaml: - id: ${id}`,
        message: 'more than one role is called T&D, so players could not tell which move is meant',
      })),
    );
  });

  it('a Union Representative who is never defined', async () => {
    expect(await faultsAfter('roles.yaml', '  aliases: [Union Representative]\n', '')).toEqual([
      {
        code: 'reference-unknown',
        at: 'events.yaml: helpers: [Union Representative, EQ-IR Officer]',
        message: 'no row in `roles` is called `Union Representative`',
      },
    ]);
  });

  it('three Board Members against a limit of two', async () => {
    expect(await faultsAfter('roles.yaml', '  exempt: true\n', '')).toEqual([
      {
        code: 'check-failed',
        at: 'roles.yaml: - name: Board Member',
        message: 'a company gets 3 of the Board Member, but may never have more than 2 officers in one role',
      },
    ]);
  });
});

it.each([
  ['game.yaml', 'cfo, sm, hr]', 'cfo, sm]', 'a back row has 8 squares to fill'],
  ['game.yaml', 'cfo, sm, hr]', 'cfo, hr, hr]', 'this line-up has too many of the HR'],
  ['game.yaml', 'chairperson, ceo, seo,', 'it, ceo, seo,', 'every line-up needs its Chairperson and its CEO'],
  ['game.yaml', 'longest_delay: 12', 'longest_delay: 11', 'the Delay track is too short'],
  ['game.yaml', 'sides: 6, copies: 2', 'sides: 6, copies: 1', 'rolls more dice than the game has'],
  ['roles.yaml', 'starting_dollars * count(companies)', 'starting_dollars', 'would run out of pieces'],
  ['roles.yaml', 'game-icons:lion', 'game-icons:crown', 'shares its emblem with another role'],
  ['options.yaml', 'number: 2', 'number: 3', 'no company can have the 3 HR'],
])('in %s, catches `%s` changed to `%s`', async (file, before, after, message) => {
  const faults = await faultsAfter(file, before, after);
  expect(faults.map((fault) => fault.message).join('\n')).toContain(message);
});
