import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { describeDiscard, planJob } from '../../../src/pipeline/print/job.ts';
import { readManifest, writeManifest } from '../../../src/pipeline/print/manifest.ts';
import { allWanted, narrowWanted } from '../../../src/pipeline/print/selection.ts';
import { POKER } from '../../../src/units/sizes.ts';
import { folderWith } from '../../support/folder.ts';

/** A game of rows given as `id: [what it looks like, copies]`. */
function gameOf(staff: Record<string, [string, number]>, events: Record<string, [string, number]> = {}) {
  const component = (key, rows, kind = 'cards') => ({
    key,
    name: key,
    kind,
    size: POKER,
    rows: Object.entries(rows).map(([id, [look, copies]]) => ({
      id,
      name: id.toUpperCase(),
      aliases: [],
      look,
      copies,
    })),
  });
  const components = [
    component('staff', staff),
    component('events', events),
    component('dice', { d6: ['', 2] }, 'supply'),
  ];
  return { name: 'Tiny Office', components };
}

function plan(game, options = {}) {
  const wanted = narrowWanted(allWanted(game), game, options, new Problems()) ?? [];
  const job = planJob(
    game,
    wanted.map((each) => ({ ...each, front: { contentHash: each.row.look } })),
    options,
  );
  return { ...job, printed: job.pieces.map(({ row, copies }) => `${copies} ${row.id}`) };
}

describe('--changed-since', () => {
  const earlier = plan(gameOf({ a: ['a', 4], b: ['b', 2], c: ['c', 3], d: ['d', 1], e: ['e', 1] })).manifest;

  it('prints what is new, changed or added, and says what to throw away', () => {
    const game = gameOf({ a: ['a2', 4], b: ['b', 5], c: ['c', 1], e: ['e', 1], f: ['f', 2] });
    const job = plan(game, { earlier });
    expect(job.printed).toEqual(['4 a', '3 b', '2 f']);
    expect(job.discards.map(describeDiscard)).toEqual([
      '4 copies of A (staff): changed',
      '2 copies of C (staff): fewer are needed',
      '1 copy of D (staff): no longer in the game',
    ]);
    expect(job.manifest).toEqual(plan(game).manifest);
  });

  it('needs no paper for a new id or version', () => {
    const game = gameOf({ z: ['a', 4], b: ['b', 2], c: ['c', 3], d: ['e', 1], e: ['d', 1] });
    expect(plan({ ...game, version: '2' }, { earlier })).toMatchObject({ printed: [], discards: [] });
  });

  it('leaves a player with exactly the game, whatever partial builds came before', () => {
    const rows = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.tuple(fc.constantFrom('x', 'y', 'z'), fc.nat(3)));
    const builds = fc.record({
      game: fc.tuple(rows, rows).map(([staff, events]) => gameOf(staff, events)),
      only: fc.constantFrom(undefined, ['staff'], ['events/a'], ['staff/b', 'events']),
      oneEach: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(builds, { minLength: 1, maxLength: 5 }), (history) => {
        const { game: last } = history.at(-1);
        const held = { x: 0, y: 0, z: 0 };
        const looks = new Map();
        let manifest: ReturnType<typeof plan>['manifest'];
        for (const { game, ...options } of [...history, { game: last }]) {
          if (!narrowWanted(allWanted(game), game, options, new Problems())) continue;
          const job = plan(game, { ...options, earlier: manifest });
          const hashIn = ({ pieces }, key, id) =>
            pieces.find((entry) => entry.component === key && entry.id === id).hash;
          for (const { component, id, copies } of job.discards)
            held[looks.get(hashIn(manifest, component, id))] -= copies;
          for (const { component, row, copies } of job.pieces) {
            looks.set(hashIn(job.manifest, component.key, row.id), row.look);
            held[row.look] += copies;
          }
          manifest = job.manifest;
        }
        for (const { row, copies } of allWanted(last)) held[row.look] -= copies;
        expect(held).toEqual({ x: 0, y: 0, z: 0 });
      }),
    );
  });
});

describe('--only and --one-each', () => {
  const game = gameOf({ intern: ['a', 4], boss: ['b', 2], ghost: ['g', 0] }, { audit: ['c', 3] });

  it('print part of the game, but list all of it in the manifest', () => {
    const { printed, manifest } = plan(game, { only: ['Events', 'staff/BOSS', 'events/audit'], oneEach: true });
    expect(printed).toEqual(['1 boss', '1 audit']);
    expect(manifest.pieces.map(({ id, printed, copies }) => `${id} ${printed}/${copies}`)).toEqual([
      'intern 0/4',
      'boss 1/2',
      'audit 1/3',
    ]);
  });

  it.each([
    ['staf', 'no component `staf`', 'did you mean `staff`?'],
    ['intern', 'no component `intern`', 'did you mean `staff/intern`?'],
    ['staff/intren', 'no row `intren`', 'did you mean `staff/intern`?'],
    ['staff/ghost', 'no copies', 'at least 1 copy'],
    ['dice', 'is a supply', '`staff`, `events`'],
    ['', 'names nothing', '`staff`, `events`'],
  ])('refuse `%s`', (name, message, hint) => {
    const problems = new Problems();
    expect(narrowWanted(allWanted(game), game, { only: [name] }, problems)).toBeUndefined();
    expect(problems.list).toMatchObject([
      { message: expect.stringContaining(message), hint: expect.stringContaining(hint) },
    ]);
  });
});

describe('a manifest', () => {
  const game = gameOf({ a: ['a', 4] });
  const { manifest } = plan(game);
  const text = writeManifest(manifest, ['sheets.pdf']);
  const read = (content: string, name = '') => {
    const problems = new Problems();
    const found = readManifest(`${folderWith({ 'manifest.json': content })}/${name}`, game, problems);
    return { found, said: problems.list.map(({ code, message }) => `${code}: ${message}`).join('\n') };
  };

  it('reads back, from its file or its folder', () => {
    expect([read(text), read(`\uFEFF${text}`, 'manifest.json')]).toEqual(Array(2).fill({ found: manifest, said: '' }));
  });

  it.each([
    [text.slice(0, 40), '', /manifest-unreadable.*not JSON/],
    ['{"name": "game.json"}', '', /not a manifest that cutsheet wrote/],
    [text.replace('"format": 1', '"format": 2'), '', /has format 2/],
    [text.replace('"printed": 4', '"printed": -4'), '', /damaged at piece 1/],
    [text.replace('Tiny', 'Huge'), '', /manifest-other-game/],
    [text, 'missing.json', /option-invalid.*does not exist/],
  ])('explains fault %#', (content, name, expected) => {
    expect(read(content, name).said).toMatch(expected);
  });

  it('gives a result or a diagnostic for any JSON', () => {
    const values = fc.oneof(
      fc.jsonValue(),
      fc.array(fc.jsonValue()).map((pieces) => ({ format: 1, game: game.name, pieces })),
    );
    fc.assert(
      fc.property(values, (value) => {
        const { found, said } = read(JSON.stringify(value));
        expect(found === undefined).toBe(said !== '');
      }),
    );
  });
});
