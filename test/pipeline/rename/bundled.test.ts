import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { collectionsOf } from '../../../src/game/collections.ts';
import { init } from '../../../src/index.ts';
import { bundledGames } from '../../../src/pipeline/locate.ts';
import { openGame } from '../../../src/pipeline/open.ts';
import { planRename } from '../../../src/pipeline/rename/plan.ts';
import { folderWith } from '../../support/folder.ts';

/** Each rename reads a whole game four times or more, so one game gets one. `FUZZ_RUNS` gives that many to every game. */
const RUNS = Number(process.env.FUZZ_RUNS ?? 1);
const GAMES = bundledGames().slice(0, RUNS > 1 ? undefined : 1);

function thingsIn(game) {
  const collections = collectionsOf(game);
  const rows = collections.flatMap(({ rows }) => rows.filter(({ address, id, name }) => address && name !== id));
  return [
    rows.map(({ collection, id, name }) => [`${collection}/${id}`, name, 'Zq', id]),
    collections.flatMap(({ key, fields }) => [...fields.keys()].map((name) => [`${key}.${name}`, name, 'zq'])),
    [
      ...game.valueNames.map((name) => [`values.${name}`, name, 'zq']),
      ...game.tables.map(({ key }) => [`tables.${key}`, key, 'zq']),
    ],
    [
      ...[...game.icons.keys()].map((name) => [`icons.${name}`, name, 'zq']),
      ...game.components.map(({ key }) => [`components.${key}`, key, 'zq']),
    ],
  ];
}

it.each(GAMES.map((name, index) => [name, index]))(
  'renames things in %s, and back',
  async (name, index) => {
    const folder = join(folderWith(), 'copy');
    await init(folder, { from: name });
    const kinds = thingsIn((await openGame(folder, {}, new Problems())).game);
    for (let run = 0; run < RUNS; run++) {
      const choices = kinds[(index + run) % kinds.length];
      const [what, from, to, id] = fc.sample(fc.constantFrom(...choices), { numRuns: RUNS })[run];
      const problems = new Problems();
      const { plan } = await planRename(folder, { what, to }, {}, problems);
      // A plan has no error that the game lacked, and warns of any face whose words differ by more than the name.
      const faults = problems.list.filter(({ severity }) => severity !== 'note');
      if (run > 0 && faults.length > 0 && faults.every(({ code }) => code === 'rename-shared')) continue;
      expect(faults, what).toEqual([]);
      expect(plan.files.length).toBeGreaterThan(0);

      const overlay = new Map(plan.files.map(({ name, after }) => [name, after]));
      const back = await planRename(folder, { what: plan.renamed[0].after, to: from, id }, { overlay }, problems);
      const textsOf = (files, side) => files.map((file) => [file.name, String(file[side])]);
      expect(textsOf(back.plan.files, 'after'), what).toEqual(textsOf(plan.files, 'before'));
    }
  },
  RUNS * 60_000,
);
