// Each command, as it meets a user's files and those of cutsheet 0.1.
import { appendFileSync, cpSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { build, buildDeck, calibrate, exportGame, importSheets, init, writeSchemas } from '../../src/index.ts';
import { RECORD } from '../../src/pipeline/ownership.ts';
import { cutsheet } from '../support/command.ts';
import { contentsOf, folderWith } from '../support/folder.ts';

const GAME = `name: Tiny
components:
  cards: { size: 20x20mm, front: front.hbs, fields: { power: integer }, items: cards.yaml }
`;
const COINS = '  coins: { kind: tokens, size: 20x20mm, front: front.hbs, items: [{ name: b }] }\n';
const FILES = {
  'game.yaml': `${GAME}${COINS}rulebooks: { rules: rules.md }\n`,
  'cards.yaml': '- { name: a, power: 1 }\n',
  'front.hbs': '<div style="padding: 6mm">{{name}}</div>',
  'rules.md': '# Setup\n\nDeal.\n',
};

function tinyGame(changes = {}) {
  const files = Object.entries({ ...FILES, ...changes }).map(([name, text]) => [`tiny/${name}`, text]);
  return join(folderWith(Object.fromEntries(files)), 'tiny');
}

const exporting = (format) => (game, options) => exportGame(format, game, options);
const bytesIn = (folder) => contentsOf(folder, 'latin1');
const namesIn = (folder) => Object.keys(bytesIn(folder)).filter((name) => name !== RECORD);
const refusalOf = (name) => ({
  ok: false,
  files: [],
  diagnostics: [{ code: 'output-occupied', message: expect.stringContaining(name) }],
});
const replaceIn = (path, from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));

it.each([
  ['rules.pdf', build],
  ['game.json', build],
  ['manifest.json', build],
  ['cards.csv', exporting('csv')],
  ['cards/a.png', exporting('png')],
  ['cards.pdf', exporting('pages')],
  ['tiny.json', exporting('tts')],
  ['tiny.xlsx', exporting('xlsx')],
  ['game.schema.json', writeSchemas],
  ['calibrate.pdf', (_, options) => calibrate(options)],
  [
    'leaflet.pdf',
    (_, options) =>
      buildDeck('test/fixtures/format-1/decks/basket.yaml', { ...options, game: 'test/fixtures/format-1/game' }),
  ],
])('a user’s own %s is refused before any drawing, unless it is forced', async (name, command) => {
  const game = tinyGame();
  const [out, steps] = [folderWith({ [name]: 'mine' }), []];
  const result = await command(game, { out, onProgress: ({ step }) => steps.push(step) });
  expect(result).toMatchObject(refusalOf(join(out, name)));
  expect(steps.filter((step) => /^(drawing|writing)/.test(step))).toEqual([]);
  expect(bytesIn(out)).toEqual({ [name]: 'mine' });
  expect(await command(game, { out, force: true })).toMatchObject({ ok: true });
  expect(bytesIn(out)[name]).not.toBe('mine');
});

it('takes `--force` on the command line', () => {
  const game = folderWith({ ...FILES, 'cards.csv': 'mine' });
  const statuses = [[], ['--force']].map((flags) => cutsheet(['export', 'csv', '--out', '.', ...flags], game).status);
  expect(statuses).toEqual([1, 0]);
});

it('finishes an `init` that was killed', async () => {
  const whole = folderWith();
  await init(join(whole, 'g'));
  const files = {
    'g/game.yaml': readFileSync(join(whole, 'g/game.yaml')),
    'g/.cutsheet-staging-99999999-0-a/new/x': '',
  };
  const half = folderWith(files);
  expect(await init(join(half, 'g'))).toMatchObject({ ok: true });
  expect(bytesIn(half)).toEqual(bytesIn(whole));
});

describe('an exported sheet', () => {
  async function edited(edit = (text) => text.replace('a,1,1', 'a,1,7')) {
    const [game, out] = [folderWith(FILES), folderWith()];
    const again = () => exportGame('csv', game, { out });
    await again();
    const sheet = join(out, 'cards.csv');
    writeFileSync(sheet, edit(readFileSync(sheet, 'utf8')).replaceAll('\r', ''));
    return { game, out, again };
  }

  it('keeps its edits until they are imported', async () => {
    const { game, out, again } = await edited();
    expect(await again()).toMatchObject(refusalOf('cards.csv'));
    await importSheets(game, [out], { dryRun: true });
    expect(await again()).toMatchObject(refusalOf('cards.csv'));
    expect((await importSheets(game, [out])).changes).toHaveLength(1);
    replaceIn(join(game, 'cards.yaml'), '7', '8');
    expect(await again()).toMatchObject({ ok: true });
    expect(bytesIn(out)['cards.csv']).toContain('8');
  });

  it('keeps what an import leaves out', async () => {
    const { game, out, again } = await edited((text) => text.replace(/\r\n(.*)\r\n/, ',_notes\n$1,too weak\n'));
    expect(await importSheets(game, [out])).toMatchObject({ ok: true });
    expect(await again()).toMatchObject(refusalOf('cards.csv'));
  });

  it('goes with its component', async () => {
    const { game, out, again } = await edited();
    await importSheets(game, [out]);
    writeFileSync(join(game, 'game.yaml'), GAME);
    await again();
    expect(namesIn(out)).toEqual(['cards.csv']);
  });
});

describe('what cutsheet 0.1 wrote', () => {
  /** A copy of its output, and the game as it is now: renamed, and without its coins and rulebook. */
  function older(kind = 'kit') {
    const out = folderWith();
    cpSync(join('test/fixtures/release-0.1', kind), out, { recursive: true });
    return { out, game: tinyGame({ 'game.yaml': GAME.replace('Tiny', 'Small') }) };
  }

  it.each([
    ['kit', build],
    ['png', exporting('png')],
    ['zip', (game, options) => exportGame('png', game, { ...options, zip: true })],
    ['pages', exporting('pages')],
    ['tts', (game, options) => exportGame('tts', game, { ...options, baseUrl: 'https://example.com/' })],
    ['xlsx', exporting('xlsx')],
  ])('is replaced with no flag: %s', async (kind, command) => {
    const [{ game, out }, fresh] = [older(kind), folderWith()];
    expect(await command(game, { out })).toMatchObject({ ok: true, diagnostics: [] });
    await command(game, { out: fresh });
    expect(bytesIn(out)).toEqual(bytesIn(fresh));
  });

  it.each([
    ['replaced', (path) => writeFileSync(path, 'mine')],
    ['added to', (path) => appendFileSync(path, 'trailer\n<<\n/Prev 9\n>>\nstartxref\n9\n%%EOF\n')],
    ['saved later', (path) => utimesSync(path, new Date(), new Date(Date.now() + 3_600_000))],
  ])('is kept if it has been %s', async (_, change) => {
    const { game, out } = older();
    for (const name of ['sheets.pdf', 'rules.html']) change(join(out, name));
    expect(await build(game, { out })).toMatchObject(refusalOf('sheets.pdf'));
    expect((await build(game, { out, force: true })).diagnostics).toMatchObject([{ code: 'output-stale' }]);
    expect(namesIn(out).filter((name) => name.startsWith('rules'))).toEqual(['rules.html']);
  });

  it('does not take in a file that its manifest leaves out, or that lies elsewhere', async () => {
    const { game, out } = older();
    const pdf = readFileSync(join(out, 'rules.pdf'));
    const outside = folderWith({ 'mine.pdf': pdf });
    replaceIn(
      join(out, 'manifest.json'),
      '"rules.pdf"',
      JSON.stringify(join('..', outside.split(/[\\/]/).at(-1), 'mine.pdf')),
    );
    writeFileSync(join(game, 'game.yaml'), FILES['game.yaml'].replace('Tiny', 'Small'));
    expect(await build(game, { out })).toMatchObject(refusalOf('rules.pdf'));
    await build(game, { out, force: true });
    expect(namesIn(outside)).toEqual(['mine.pdf']);
  });
});
