import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { beforeAll, expect, it } from 'vitest';
import { MOST_REQUEST_BYTES } from '../../src/studio/api.ts';
import { cutsheet } from '../support/command.ts';
import { folderWith } from '../support/folder.ts';
import { GAME, studioOn } from './support.ts';

const inGame = Object.entries(GAME).map(([name, text]) => [`game/${name}`, text]);
const outer = folderWith({
  ...Object.fromEntries(inGame),
  'private/secret.svg': '<svg/>',
  'private/deck.yaml': 'cards: [Boss]',
});
const game = join(outer, 'game');
let studio: Awaited<ReturnType<typeof studioOn>>;

beforeAll(async () => {
  for (const name of ['art', 'decks']) symlinkSync(join(outer, 'private'), join(game, name), 'junction');
  studio = await studioOn(game);
});

it('answers only its own page', async () => {
  const { host, port } = new URL(studio.url);
  const statusWith = async (headers: Record<string, string>) =>
    (await studio.send('/api/icons', headers, '{"search":""}')).status;
  expect(host).toBe(`127.0.0.1:${port}`);
  expect(await statusWith({ origin: `http://${host}`, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(await statusWith({ host: `localhost:${port}` })).toBe(200);
  for (const headers of [
    { host: `elsewhere.example:${port}` },
    { host: `elsewhere.example:${port}`, origin: `http://elsewhere.example:${port}` },
    { origin: 'http://elsewhere.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ]) {
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
  }
  expect(await statusWith({ 'content-type': 'text/plain' })).toBe(415);
  expect((await studio.send('/', { host: 'elsewhere.example' })).status).toBe(403);
  expect((await studio.send('/', { 'sec-fetch-site': 'cross-site' })).status).toBe(200);
});

it('caps the size of a request, and names the limit', async () => {
  const { status, bytes } = await studio.send('/api/sync', { 'content-length': String(MOST_REQUEST_BYTES + 1) }, '{}');
  expect([status, String(bytes)]).toEqual([413, expect.stringContaining('request size limit')]);
});

it('takes a file that is larger than any other request may be', async () => {
  const create = { width: 2600, height: 1700, channels: 3, background: 'red' } as const;
  const bytes = await sharp({ create }).png({ compressionLevel: 0 }).toBuffer();
  const base64 = bytes.toString('base64');
  expect(base64.length).toBeGreaterThan(MOST_REQUEST_BYTES);
  expect(await studio.call('bring', { tray: 'a', name: 'big.png', base64 })).toEqual({ problems: [] });
  expect((await studio.send('/api/addPicture', { 'content-length': '90000000' }, '{}')).status).toBe(413);
});

it('refuses a request of any other shape', async () => {
  const deep = `{"path":"","revision":"","edits":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.json(), fc.string()),
      fc.constantFrom('sync', 'preview', 'print'),
      async (body, name) => {
        expect((await studio.send(`/api/${name}`, {}, body)).status).toBe(400);
      },
    ),
    {
      numRuns: 20,
      examples: [
        [deep, 'sync'],
        ['{"tab":"a","changes":[],"options":{"changedSince":"../x"}}', 'print'],
      ],
    },
  );
});

it('reads nothing outside the game, and nothing but pictures inside it', async () => {
  const statusOf = async (name: string) => (await studio.send(`/picture?name=${encodeURIComponent(name)}`)).status;
  expect(await statusOf('coin.svg')).toBe(200);
  for (const name of ['../private/secret.svg', join(outer, 'private/secret.svg'), 'art/secret.svg', 'game.yaml']) {
    expect(await statusOf(name), name).toBe(404);
  }
  expect(await studio.call('pictures', { isForDeck: true })).toEqual(['coin.svg']);
  expect(studio.link.snapshot.deckFiles).toEqual([]);
  const custom = [{ copies: '2', values: { name: 'Cat', cost: '1', team: 'Red', text: 'a', art: 'secret.svg' } }];
  const deck = { key: '+', home: 'team', values: { name: 'Mine', custom } };
  expect((await studio.call('checkDeck', { changes: [], deck })).problems).toContainEqual(
    expect.objectContaining({ code: 'file-not-found' }),
  );
  const { problems } = await studio.preview(studio.change('staff/boss', { art: '../private/secret.svg' }));
  expect(problems).toMatchObject([{ code: 'path-outside', path: ['art'] }]);
});

it('writes nothing through a link, or by a name that climbs out', async () => {
  const deck = { kind: 'deck', key: '+', home: 'team', from: null, to: { name: '../../escape' } } as const;
  const picture = { name: '../../escape.svg', base64: btoa(GAME['coin.svg']), isForDeck: false };
  await studio.link.edit(deck);
  expect((await studio.save()).outcome).toBe('refused');
  expect((await studio.call('addPicture', picture)).name).toBeUndefined();
  expect(readdirSync(join(outer, 'private')).sort()).toEqual(['deck.yaml', 'secret.svg']);

  const plain = folderWith(GAME);
  const { call, link, save } = await studioOn(plain);
  await link.edit(deck);
  expect((await save()).decks).toEqual(['decks/escape.yaml']);
  expect((await call('addPicture', picture)).name).toBe('art/escape.svg');
  expect((await call('addPicture', picture)).name).toBe('art/escape-2.svg');
  expect(existsSync(join(plain, 'decks/escape.yaml'))).toBe(true);
});

it('lets no script run but its own', async () => {
  const policyOf = async (path: string) => (await studio.send(path)).headers['content-security-policy'];
  const { url } = await studio.call('book', { changes: [], key: 'rules' });
  expect(await policyOf('/')).toMatch(/^default-src 'none'; script-src 'self';/);
  for (const path of ['/picture?name=coin.svg', '/icon?name=coin', url]) {
    expect(await policyOf(path)).toMatch(/^sandbox (?!.*script).*default-src 'none'/);
  }
});

it('says plainly that a port is busy, or is no port', () => {
  const { port } = new URL(studio.url);
  const busy = cutsheet(['studio', game, '--port', port]);
  expect(busy).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(`port ${port} is already in use`),
  });
  expect(busy.stderr).toContain('--port 0');
  expect(cutsheet(['studio', game, '--port', '70000']).status).toBe(2);
});
