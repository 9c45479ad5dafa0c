import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, it, type MockInstance, vi } from 'vitest';
import { check, pull } from '../../src/index.ts';
import { addressIn, downloadAddress, isGoogleSheet, mayLeadTo } from '../../src/pipeline/pull/address.ts';
import { studioOn } from '../studio/support.ts';
import { commandsIn, examplesIn } from '../support/docs.ts';
import { contentsOf, folderWith } from '../support/folder.ts';
import { commandHere } from '../support/in-process.ts';

const SHEET = 'https://docs.google.com/spreadsheets/d/KEY';
const CSV = 'name,cost\r\nImp,1\r\nOgre,3';
const csv = (text: string | Uint8Array) => (response: ServerResponse) => response.end(text);
const status =
  (code: number, headers = {}) =>
  (response: ServerResponse) =>
    response.writeHead(code, headers).end();

let replies: ((response: ServerResponse) => unknown)[];
let asked: string[];
const server = createServer((_, response) => (replies.length > 1 ? replies.shift() : replies[0])(response));
let spy: MockInstance;
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const real = globalThis.fetch;
  // Whatever is asked for, only the server above is reached.
  spy = vi.spyOn(globalThis, 'fetch').mockImplementation((url, options) => {
    asked.push(String(url));
    return real(`http://127.0.0.1:${server.address().port}/`, { ...options, redirect: 'manual' });
  });
});
beforeEach(() => {
  [replies, asked] = [[csv(CSV)], []];
});
afterAll(() => {
  spy.mockRestore();
  server.close().closeAllConnections();
});

const gameWith = (from = `${SHEET}/edit`, file = 'cards.csv') =>
  folderWith({ 'game.yaml': `name: Pulled\ncomponents: { cards: { items: { file: ${file}, from: "${from}" } } }\n` });
const pulled = (path, options = {}) => pull(path, { dataOnly: true, ...options });

describe('an address', () => {
  it.each([
    [`${SHEET}/edit?gid=1#gid=7`, 'csv', `${SHEET}/export?format=csv&gid=7`],
    [`${SHEET}/edit?usp=sharing`, 'tsv', `${SHEET}/export?format=tsv`],
    ['docs.google.com/spreadsheets/u/1/d/KEY/htmlview#gid=7', 'xlsx', `${SHEET}/export?format=xlsx`],
    [`${SHEET}/gviz/tq?tqx=out:csv&gid=7`, 'csv', `${SHEET}/export?format=csv&gid=7`],
    [
      `${SHEET.replace('KEY', 'e/K')}/pubhtml?gid=7`,
      'csv',
      `${SHEET.replace('KEY', 'e/K')}/pub?gid=7&single=true&output=csv`,
    ],
  ])('%s downloads as %s', (typed, format, expected) => {
    expect(downloadAddress(addressIn(typed), format).href).toBe(expected);
  });

  it.each([
    'http://docs.google.com/spreadsheets/d/KEY',
    'https://docs.google.com:444/spreadsheets/d/KEY',
    'https://docs.google.com.example/spreadsheets/d/KEY',
    'https://docs.google.com@a.example/spreadsheets/d/KEY',
    'https://docs.google.com/spreadsheets/d/KEY/../../../forms',
    'https://lh3.googleusercontent.com/a',
    'https://a-sheets.googleusercontent.com.example/a',
  ])('%s is no sheet host', (text) => {
    expect([isGoogleSheet(new URL(text)), mayLeadTo(new URL(text))]).toEqual([false, false]);
  });

  it('in a file is followed only to Google’s sheet hosts, and one that is typed anywhere', async () => {
    const other = 'https://a.example/cards.csv';
    expect((await pulled(gameWith(other))).diagnostics).toMatchObject([{ code: 'pull-address', line: 2 }]);
    expect(asked).toEqual([]);
    const host = 'https://doc-0s-sheets.googleusercontent.com/export/x';
    replies = [status(307, { location: host }), status(302, { location: other }), csv(CSV)];
    expect((await pulled(gameWith())).diagnostics).toMatchObject([{ code: 'pull-address' }]);
    expect(asked).toEqual([`${SHEET}/export?format=csv`, host]);

    const file = join(folderWith(), 'cards.csv');
    expect(await pulled(file, { from: other })).toMatchObject({ ok: true, files: [file] });
    expect((await pulled(file)).diagnostics).toMatchObject([{ message: 'this game names no sheet to pull' }]);
  });

  it('is saved only inside the game’s folder', async () => {
    const [game, elsewhere] = [gameWith(undefined, 'link/cards.csv'), folderWith()];
    symlinkSync(elsewhere, join(game, 'link'), 'junction');
    for (const each of [game, gameWith(undefined, '../cards.csv')])
      expect((await pulled(each)).diagnostics).toMatchObject([{ code: 'path-outside' }]);
    expect(asked).toEqual([]);
  });
});

it.each([
  ['pull-private', /Share/, status(401)],
  ['pull-private', /Share/, status(302, { location: 'https://accounts.google.com/ServiceLogin' })],
  ['pull-private', /Share/, csv('\uFEFF\n<!DOCTYPE html><title>Sign in</title>')],
  ['pull-empty', /address/, csv('')],
  ['pull-empty', /address/, csv(',,\r\n,,')],
  ['pull-empty', /address/, csv('name,cost\r\n')],
  ['header-repeated', /./, csv('name,cost,cost\r\na,1,2')],
  ['limit-exceeded', /another sheet/, (response) => response.write(Buffer.alloc(5_000_001, 'a'))],
  ['pull-failed', /--timeout/, (response) => response.write('name,')],
  ['pull-failed', /wait 40 seconds/, status(429, { 'retry-after': '40' })],
  ['pull-failed', /address/, status(404)],
  ['pull-failed', /address/, status(307, { location: `${SHEET}/export` })],
  ['pull-failed', /\.xlsx/, csv('PK\x03\x04')],
  ['pull-failed', /connection/, (response) => response.write(CSV, () => response.destroy())],
])('says %s with the remedy %s, and keeps the file (%#)', async (code, hint, reply) => {
  const game = gameWith();
  await pulled(game);
  const before = contentsOf(game);
  replies = [reply];
  const result = await pulled(game, { force: true, timeout: hint.test('--timeout') ? 0.05 : 60 });
  expect(result).toMatchObject({ ok: false, files: [], diagnostics: [{ code, hint: expect.stringMatching(hint) }] });
  expect(contentsOf(game)).toEqual(before);
});

it('shows what changed, checks the game, and replaces no edit unasked', async () => {
  const game = gameWith();
  const file = join(game, 'cards.csv');
  expect((await check(game)).diagnostics[0].hint).toContain('cutsheet pull');
  await pulled(game);
  writeFileSync(file, `${CSV.replaceAll('\r', '')}\n`);
  replies = [csv(CSV.replace('3', '4'))];
  const changes = [{ kind: 'changed', path: 'cards/ogre.cost', before: 3, after: 4 }];
  expect(await pulled(game, { dryRun: true })).toMatchObject({ ok: true, files: [], changes });
  expect(await pulled(game)).toMatchObject({ ok: true, files: [file], changes });

  writeFileSync(file, CSV.replace('Imp', 'Elf'));
  expect(await pulled(game)).toMatchObject({ files: [], diagnostics: [{ code: 'pull-edited' }] });
  expect(readFileSync(file, 'utf8')).toContain('Elf');
  replies = [csv(CSV.replace('Imp', '{imp}'))];
  expect(await pulled(game, { force: true })).toMatchObject({ files: [file], diagnostics: [{ code: 'icon-unknown' }] });

  const own = join(folderWith({ 'cards.csv': 'name\nMine\n' }), 'cards.csv');
  expect((await pulled(own, { from: SHEET })).diagnostics).toMatchObject([{ code: 'pull-edited' }]);
});

it('fetches a workbook once, and saves all the sheets or none', async () => {
  const items = (name) => `{ items: { file: book.xlsx, sheet: ${name}, from: "${SHEET}" } }`;
  const yaml = `components: { a: ${items('cards')}, b: ${items('coins')}, c: { items: { file: c.csv, from: "${SHEET}" } } }`;
  const [game, book] = [folderWith({ 'game.yaml': yaml }), readFileSync('test/fixtures/release-0.1/xlsx/tiny.xlsx')];
  replies = [csv(book), status(500)];
  expect(await pulled(game)).toMatchObject({ ok: false });
  expect(Object.keys(contentsOf(game))).toEqual(['game.yaml']);
  writeFileSync(join(game, 'game.yaml'), yaml.replace('coins', 'cards'));
  replies = [csv(book), csv(CSV)];
  expect((await pulled(game)).files).toHaveLength(2);
});

it('runs the examples of docs/google-sheets.md', async () => {
  const [{ title, text }] = examplesIn('docs/google-sheets.md').filter(({ title }) => title);
  const folder = folderWith({ [title]: text });
  for (const args of commandsIn('docs/google-sheets.md'))
    expect(await commandHere(args, folder), args.join(' ')).toMatchObject({ status: 0, stderr: '' });
  expect(asked.map((url) => /gid=(\d+)/.exec(url)[1])).toEqual(['0', '0', '512', '512']);
  expect(['out/cards/sheets.pdf', 'staff.csv'].filter((name) => !existsSync(join(folder, name)))).toEqual([]);
});

it('pulls, compares and reprints in the studio', async () => {
  const game = gameWith();
  await commandHere(['pull'], game);
  await commandHere(['build', '--out', 'kit'], game);
  const { call } = await studioOn(game, { workingFolder: game });
  const { kits, sheets } = await call('sources', { pulls: 0 });
  expect(sheets).toMatchObject([{ name: 'cards.csv', isFixed: true }]);
  const sheet = { name: 'cards.csv', from: 'https://a.example/' };
  expect((await call('pull', { force: true, sheet })).problems).toMatchObject([{ code: 'pull-address' }]);
  replies = [csv(CSV.replace('3', '4'))];
  const { files, changes } = await call('pull', { force: false });
  expect(files).toEqual(['cards.csv']);

  const earlier = { folder: kits[0].folder };
  expect(await call('diff', { changes: [], earlier })).toMatchObject({ problems: [], changes });
  expect((await call('diff', { changes: [], earlier: { folder: join(game, 'kit') } })).problems).toHaveLength(1);
  const { job } = (await call('print', { tab: 'a', changes: [], options: {}, earlier })).at(-1);
  expect(job).toMatchObject({
    pieces: 1,
    files: expect.arrayContaining([expect.objectContaining({ name: 'what-changed.pdf' })]),
  });
});
