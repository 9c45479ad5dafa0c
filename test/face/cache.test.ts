import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { layOut } from '../../src/face/lay-out.ts';
import { Cache } from '../../src/source/cache.ts';
import { cutsheet } from '../support/command.ts';
import { folderWith } from '../support/folder.ts';
import { card, png, render } from './render.ts';

vi.mock('../../src/face/lay-out.ts', { spy: true });

let folder: string;
beforeEach(() => {
  folder = folderWith();
  vi.stubEnv('CUTSHEET_CACHE_DIR', folder);
  vi.mocked(layOut).mockClear();
});
afterEach(() => vi.unstubAllEnvs());

const outcome = ({ pieces, problems }) => JSON.stringify([pieces.map(({ front }) => front), problems]);
const entryFiles = () =>
  readdirSync(join(folder, 'entries'))
    .filter((name) => name.endsWith('.entry'))
    .map((name) => join(folder, 'entries', name));
const named = (...names: string[]) => names.map((name, index) => ({ id: `r${index}`, name }));

test('each different face is laid out once, and only an edited one again', async () => {
  await render(card('{{name}}'), { rows: named('A', 'B', 'A'), cache: true });
  expect(layOut).toHaveBeenCalledTimes(2);
  const { texts } = await render(card('{{name}}'), { rows: named('A', 'C', 'A'), cache: true });
  expect(layOut).toHaveBeenCalledTimes(3);
  expect(texts).toEqual(['A', 'C', 'A']);
});

test('after any edits, the cache gives the same faces and diagnostics as none', async () => {
  const choices = {
    name: ['A', 'B', 'W'.repeat(40)],
    value: [1, 2],
    color: ['red', 'blue'],
    font: ['Oswald', 'Cinzel'],
    art: [png(20, 20), png(20, 20, () => [0, 0, 0]), png(40, 20)],
    icon: ['game-icons:two-coins', 'game-icons:fire'],
    size: ['poker', 'mini'],
    padding: ['\n', '1mm', '5mm'],
    provenance: ['published', 'stand-in'],
    ink: ['full', 'low'],
    bleed: [0, 5000],
  };
  const state = Object.fromEntries(Object.entries(choices).map(([key, values]) => [key, values[0]]));
  const edit = fc.constantFrom(
    ...Object.entries(choices).flatMap(([key, values]) => values.map((value) => ({ [key]: value }))),
  );
  const build = (cache: boolean) =>
    render(
      `<div style="padding: ${state.padding === '\n' ? '1mm' : state.padding}; background: url(art.png)">${state.padding === '\n' ? '\n' : ''}{{> part}}</div>`,
      {
        rows: [{ name: state.name, provenance: state.provenance }],
        game: { values: { value: state.value }, icons: { coin: state.icon } },
        component: { size: state.size },
        files: {
          'part.hbs': `<p style="color: ${state.color}; font-family: ${state.font}">{{name}} {{game.value}} {{icon "coin"}}</p>`,
          'art.png': state.art,
        },
        ink: state.ink,
        bleed: state.bleed,
        cache,
      },
    );
  await fc.assert(
    fc.asyncProperty(edit, async (change) => {
      Object.assign(state, change);
      expect(outcome(await build(true))).toBe(outcome(await build(false)));
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 30), endOnFailure: true },
  );
});

test('damaged entries, an unusable folder and two runs at once change nothing', async () => {
  const run = async () => outcome(await render(card('{{name}}'), { rows: named('A', 'B'), cache: true }));
  const [first, second] = await Promise.all([run(), run()]);
  expect(second).toBe(first);
  const [file] = entryFiles();
  const whole = readFileSync(file, 'utf8');
  const damages = [
    whole.slice(0, 100),
    whole.slice(0, -20),
    whole.replaceAll('"text":"A"', '"text":"X"'),
    whole.replaceAll('\n', ''),
    whole.replaceAll('\t', ''),
  ];
  for (const damaged of damages) {
    expect(damaged).not.toBe(whole);
    writeFileSync(file, damaged);
    expect(await run()).toBe(first);
    vi.mocked(layOut).mockClear();
    expect(await run()).toBe(first);
    expect(layOut).not.toHaveBeenCalled();
  }
  vi.stubEnv('CUTSHEET_CACHE_DIR', file);
  expect(await run()).toBe(first);
});

test('a painter that cannot be loaded is not remembered as a fault of the face', () => {
  const here = folderWith({
    'game.yaml': 'name: Grid\ncomponents: { cards: { front: card.hbs, items: [{ name: One }] } }\n',
    'card.hbs': '<div style="background: linear-gradient(red, blue); padding: 6mm">{{name}}</div>',
    'guard.mjs': `import Module from 'node:module';
      const load = Module._load;
      Module._load = (name, ...rest) => { if (name === 'satori') throw new Error('no satori'); return load(name, ...rest); };`,
  });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(here, 'guard.mjs'))}` };
  expect(cutsheet(['check'], here, env).stderr).toContain('no satori');
  expect(cutsheet(['check'], here).status).toBe(0);
});

test('the cache keeps within its bound', () => {
  for (let run = 0; run < 30; run++) {
    const cache = new Cache({ name: `series ${run}`, count: 5 }, 200_000);
    for (let entry = 0; entry < 5; entry++) cache.write(`${run} ${entry}`, Buffer.from('x'.repeat(4000)));
    cache.close();
    const sizes = readdirSync(join(folder, 'entries')).map((name) => statSync(join(folder, 'entries', name)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000);
  }
  expect(new Cache({ name: 'series 29', count: 5 }).read('29 4')).toHaveLength(4000);
});

test('a series that is edited again and again keeps what is in use and what is recent, and does not grow', () => {
  const open = () => new Cache({ name: 'cards', count: 20 });
  for (let run = 0; run < 40; run++) {
    const cache = open();
    if (run === 0) cache.write('steady', Buffer.from('é'));
    else expect(cache.read('steady').toString()).toBe('é');
    for (let entry = 0; entry < 19; entry++) cache.write(`${run} ${entry}`, Buffer.from('x'));
    cache.close();
    expect(readFileSync(entryFiles()[0], 'utf8').split('\n').length).toBeLessThan(200);
  }
  expect([open().read('38 0').toString(), open().read('1 0')]).toEqual(['x', undefined]);
});

test('progress is told for each piece', async () => {
  const progress: number[] = [];
  const rows = named('A', 'B', 'A', 'C');
  await render(card('{{name}}'), { rows, onProgress: (done, total) => progress.push(done / total) });
  expect(progress).toEqual([0.25, 0.5, 0.75, 1]);
});
