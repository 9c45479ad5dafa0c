import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { build, buildDeck } from '../../src/index.ts';
import { writeXlsx } from '../../src/output/spreadsheet-xlsx.ts';
import { CONTENT } from '../../src/pipeline/locate.ts';
import { withChanges } from '../../src/studio/server/changes.ts';
import { makeEditable } from '../../src/studio/server/editable-copy.ts';
import { xlsxOf } from '../source/workbook/writing.ts';
import { folderWith } from '../support/folder.ts';
import { flat } from '../support/pictures.ts';
import { benchOn, GAME, studioOn } from './support.ts';

const PATIENCE = { timeout: 60_000, interval: 100 };
const STAFF = GAME['staff.yaml'];
const labelOf = (key?: string) => key?.replace(/@.*/, '');
const pathsOf = ({ problems }) => problems.map(({ code, row, path }) => [code, labelOf(row), path?.join('.')]);
/** Ids depend on how a face was arrived at, and not on what it shows. */
const shapesOf = (svg: string) => svg.replace(/d[\da-f]{8}-/g, '');

async function open() {
  const folder = folderWith({
    ...GAME,
    'game.yaml': `${GAME['game.yaml']}print: { bleed: 1/8in }\n`,
    'decks/a.txt': 'Boss\nClerk\n',
  });
  return { folder, read: (name: string) => readFileSync(join(folder, name), 'utf8'), ...(await studioOn(folder)) };
}

describe('unsaved changes', () => {
  let studio: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    studio = await open();
  });

  it('are previewed at once exactly as the whole game would draw them', async () => {
    const recolour = studio.change('teams/blue', { color: '#00ff00' });
    const change = studio.change('staff/clerk', { name: 'Scribe', cost: '= cap - 2', text: 'Pay **2** {coin}' });
    const quick = await studio.preview(change, [recolour]);
    const row = { collection: 'staff', key: change.key, guides: false };
    const whole = await studio.call('check', { changes: [recolour, change], row });
    expect(shapesOf(quick.faces.front)).toBe(shapesOf(whole.preview.faces.front));
    expect(quick.faces.front).toContain('#00ff00');
    expect(quick.resolved.shown).toMatchObject({ name: 'Scribe', cost: '3', price: '6', team: 'Blue' });
    expect(studio.read('staff.yaml')).toBe(STAFF);
  });

  it.each([
    [{ cost: 'many' }, 'cost'],
    [{ cost: '9' }, 'cost'],
    [{ cost: '' }, 'cost'],
    [{ price: '7' }, 'price'],
    [{ team: 'Green' }, 'team'],
    [{ art: 'none.png' }, 'art'],
    [{ text: 'Gain {gem}' }, 'text'],
    [{ text: 'Far too long. '.repeat(90) }, 'text'],
    [
      {
        perks: [
          { price: '1', text: 'a' },
          { price: 'x', text: 'b' },
        ],
      },
      'perks.1.price',
    ],
    [{ perks: [{ price: '1', text: 'a' }, { price: '2' }] }, 'perks.1.text'],
  ])('have fault %# placed at its field, by the preview and by the whole check', async (values, path) => {
    const change = studio.change('staff/clerk', values);
    const row = { collection: 'staff', key: change.key, guides: false };
    const expected = [[expect.any(String), 'staff/clerk', path]];
    expect(pathsOf(await studio.preview(change))).toEqual(expected);
    expect(pathsOf((await studio.call('check', { changes: [change], row })).preview)).toEqual(expected);
  });

  it('are answered with just the rows that they alter', async () => {
    const changes = [studio.change('teams/red', { name: 'Pink', id: 'red' })];
    const { rows } = await studio.call('check', { changes });
    expect(rows.map(([key]) => labelOf(key))).toEqual(['staff/intern', 'staff/boss', 'teams/red']);
  });

  it('reach the whole layout, the rulebook and the sheets', async () => {
    const long = studio.change('staff/boss', { text: 'Far too long. '.repeat(90) });
    expect(pathsOf(await studio.call('layout', { changes: [long] }))).toEqual([
      [expect.any(String), 'staff/boss', 'text'],
    ]);

    const changes = [studio.change('staff/intern', { cost: '5', copies: '20' })];
    const { url } = await studio.call('book', { changes, key: 'rules' });
    expect(String((await studio.send(url)).bytes).replace(/<[^>]*>/g, '')).toContain('costs 5 coins');

    const events = await studio.call('print', {
      tab: 'a',
      changes,
      options: { paper: 'letter', bleed: '0mm', only: ['staff'] },
    });
    const { job } = events.at(-1);
    expect(events[0].progress.step).toBe('laying out faces');
    expect(job).toMatchObject({ pieces: 24, pages: Array(3).fill({ width: 612, height: 792 }) });
    expect(String((await studio.send(`/print/${job.id}/files/sheets.pdf`)).bytes)).toMatch(/^%PDF/);
    expect(String((await studio.send(`/print/${job.id}/pages/2`)).bytes)).toMatch(/^<svg/);
    const proof = await studio.send(`/print/${job.id}/pages/2?proof=dtc`);
    expect(await sharp(proof.bytes).metadata()).toMatchObject({ format: 'png', width: 1020, height: 1320 });
  });

  it('leave each tab its own downloads, which are the files that `build` writes', async () => {
    const print = async (request: object) =>
      (await studio.call('print', { changes: [], options: {}, ...request })).at(-1).job;
    const [{ key, home, values, path }] = studio.link.snapshot.deckFiles;
    const [kit, deck] = await Promise.all([print({ tab: 'a' }), print({ tab: 'b', deck: { key, home, values } })]);
    for (const [job, write] of [
      [kit, (out: string) => build(studio.folder, { out })],
      [deck, (out: string) => buildDeck(path, { out })],
    ]) {
      const out = folderWith();
      await write(out);
      expect(job.files.map(({ name }) => name).sort()).toEqual(
        readdirSync(out)
          .filter((name) => name[0] !== '.')
          .sort(),
      );
      for (const { name } of job.files) {
        const { bytes } = await studio.send(`/print/${job.id}/files/${name}`);
        expect(bytes.equals(readFileSync(join(out, name))), name).toBe(true);
      }
    }
  });

  it('never replace the last good book with one that has errors', async () => {
    const book = (changes = []) => studio.call('book', { changes, key: 'rules' });
    const { url } = await book();
    for (const values of [{ name: 'Temp' }, { cost: 'many' }, { team: 'Green' }]) {
      const reply = await book([studio.change('staff/intern', values)]);
      expect(reply).toMatchObject({
        url,
        isStale: true,
        problems: expect.arrayContaining([expect.objectContaining({ severity: 'error' })]),
      });
    }
  });

  it('take only pictures that can be printed', async () => {
    const add = (name: string, text: string) =>
      studio.call('addPicture', { name, base64: btoa(text), isForDeck: false });
    for (const [name, text] of [
      ['a.png', 'words'],
      ['a.jpg', ''],
      ['a.svg', '<html></html>'],
      ['a.txt', GAME['coin.svg']],
    ]) {
      expect(await add(name, text)).toMatchObject({ problems: [{ severity: 'error' }] });
    }
    expect(existsSync(join(studio.folder, 'art'))).toBe(false);
    expect((await add('My Coin.SVG', GAME['coin.svg'])).name).toMatch(/^art\/my-coin\.svg$/i);
  });

  it.each(['jpeg', 'png', 'webp'] as const)('keep a deck’s %s whole and upright, with no metadata', async (format) => {
    const tagged = flat('red', 600, 400)
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Artist: 'SECRET' } });
    const base64 = (await tagged.toFormat(format).toBuffer()).toString('base64');
    const { name } = await studio.call('addPicture', { name: `cat.${format}`, base64, isForDeck: true });
    const kept = readFileSync(join(studio.folder, name));
    expect(kept.includes('SECRET')).toBe(false);
    expect(await sharp(kept).metadata()).toMatchObject({ width: 400, height: 600 });
  });

  it('keep a deck’s SVG as it looks, with nothing that a drawing program noted in it', async () => {
    const photo = await flat('red', 60, 40)
      .withExifMerge({ IFD0: { Artist: 'SECRET' } })
      .jpeg()
      .toBuffer();
    const inner = encodeURIComponent('<svg viewBox="0 0 1 1"><desc>SECRET</desc><path d="M0 0h1v1z"/></svg>');
    const drawn =
      '<style>g > [data-hot] { fill: red }</style><text data-hot="" y="9" xml:space="preserve">R&amp;D</text>';
    const svg = `<?xml version="1.0"?><!-- SECRET --><?xpacket id="SECRET"?>
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" sodipodi:docname="SECRET" content='SECRET'>
        <title>SECRET</title><metadata><dc:creator>SECRET</dc:creator><g/></metadata><sodipodi:namedview id="SECRET"/>
        <g inkscape:export-filename="/SECRET/a.png" data-name="SECRET">${drawn}</g>
        <image width="3" height="2" xlink:href="data:image/jpeg;base64,${photo.toString('base64')}"/>
        <image width="3" height="2" href="data:image/svg+xml,${inner}"/>
      </svg>`;
    const { name } = await studio.call('addPicture', { name: 'cat.svg', base64: btoa(svg), isForDeck: true });
    const kept = readFileSync(join(studio.folder, name), 'utf8');
    const embedded = [...kept.matchAll(/base64,([^"]+)/g)].map(([, base64]) => atob(base64));
    expect(kept).toContain(`<g>${drawn}</g>`);
    expect(embedded).toEqual([expect.any(String), expect.stringContaining('<path d="M0 0h1v1z"/>')]);
    expect(kept + embedded.join()).not.toContain('SECRET');
  });
});

describe('the files', () => {
  it('are followed, templates too, and the last good game outlives a broken one', async () => {
    const { link, write, row, workspace, folder } = await benchOn();
    const keys = [row('staff/boss').key];
    const draw = async () => JSON.stringify(await (await workspace().state).previews.thumbnails({ changes: [], keys }));
    await draw();
    writeFileSync(join(folder, 'card.hbs'), GAME['card.hbs'].replace('{{team.color}}', '#123456'));
    await vi.waitFor(async () => expect(await draw()).toContain('#123456'), PATIENCE);

    await write({ 'staff.yaml': '- name: [' });
    expect(link.snapshot).toMatchObject({
      isBroken: true,
      problems: [{ severity: 'error', file: 'staff.yaml', line: 1 }],
    });
    expect(await draw()).toContain('#123456');
  });

  it('still list a book whose file is missing', async () => {
    const { 'rules.md': _, ...files } = GAME;
    const { books, problems } = (await benchOn(files)).link.snapshot;
    expect([books, problems]).toMatchObject([[{ key: 'rules' }], [{ code: 'file-not-found' }]]);
  });

  it.each([
    ['Name,Cost\nImp,1\n', 'picture', 'Name,Cost,picture\nImp,1,coin.svg\n'],
    ['Name,Art\nImp,\n', 'art', 'Name,Art\nImp,coin.svg\n'],
  ])('that are a lone sheet take their first picture (%#)', async (text, key, after) => {
    const { set, link, collection, save, read, workspace } = await benchOn(
      { 'c.csv': text, 'coin.svg': GAME['coin.svg'] },
      'c.csv',
    );
    expect(collection('cards').fields).toContainEqual(expect.objectContaining({ key, type: 'image' }));
    const draw = async () => {
      const request = {
        changes: [],
        collection: 'cards',
        key: collection('cards').rows[0].key,
        change: link.changes[0],
        guides: false,
      };
      const { faces, problems } = await (await workspace().state).previews.row(request);
      return [shapesOf(faces.front), problems];
    };
    await set('cards/imp', { [key]: 'coin.svg' });
    const unsaved = await draw();
    await save();
    expect([read('c.csv'), await draw()]).toEqual([after, unsaved]);
  });

  it('of a bundled game are never written, even in a checkout', async () => {
    const { set, link, save, workspace } = await benchOn({}, '', { path: join(CONTENT, 'welcome-to-work') });
    const { key, rows } = link.snapshot.collections.find((each) => each.rows[0]?.readOnly?.reason === 'bundled');
    await set(`${key}/${rows[0].id}`, { copies: '9' });
    const { place, saved } = await workspace().state;
    // Asked first, so that a failure here cannot go on to write to the project.
    expect((await withChanges(place, saved, link.changes)).overlay.size).toBe(0);
    expect((await save(true)).outcome).toBe('refused');
  });

  it.each([
    ['items: cards.xlsx # ours\n', 'items: cards.csv # ours\n'],
    ['items:\n      - file: cards.xlsx\n        sheet: Deck\n', 'items:\n      - cards-Deck.csv\n'],
  ])('that are workbooks are read-only until copied (%#)', async (before, after) => {
    const head = 'name: Sheets\ncomponents:\n  cards:\n    ';
    const rows = [
      ['Ogre', -1, '=big, "mean"'],
      ['Imp', 2.5, '007'],
    ];
    const workbook = await writeXlsx([{ name: 'Deck', headers: ['Name', 'Cost', 'Text'], rows }]);
    const { row, set, save, read, workspace, link } = await benchOn({
      'game.yaml': head + before,
      'cards.xlsx': workbook,
    });
    const originals = [row('cards/ogre'), row('cards/imp')];
    expect(originals[0].saved.readOnly?.reason).toBe('workbook');
    await set('cards/ogre', { cost: '3' });
    expect((await save()).outcome).toBe('refused');

    expect((await makeEditable(workspace(), originals[0].key)).problems).toEqual([]);
    await link.sync();
    expect(read('game.yaml')).toBe(head + after);
    expect([row('cards/ogre').shown, row('cards/imp').shown]).toEqual(originals.map(({ shown }) => shown));
    expect((await save()).outcome).toBe('saved');
  });

  it('that are workbooks keep what their formats mean when copied', async () => {
    const game =
      'name: T\ncomponents:\n  cards: { items: cards.xlsx, fields: { odds: number, label: text, text: text } }\n';
    const [quarter, bold] = [{ value: 0.25, format: ['0%', ''] }, { runs: [['Fly', 'b'], ' away'] }];
    const rows = [
      ['Name', 'Qty', 'Odds', 'Label', 'Text'],
      [bold, { value: 2, format: ['0"x"', ''] }, quarter, quarter, bold],
    ];
    const { row, read, workspace } = await benchOn({ 'game.yaml': game, 'cards.xlsx': xlsxOf({ rows }) });
    expect((await makeEditable(workspace(), row('cards/fly-away').key)).problems).toEqual([]);
    expect(read('cards.csv')).toContain('\nFly away,2,0.25,25%,**Fly** away\r');
  });

  it('take a CSV copy of rows that are written by column', async () => {
    const { row, set, save, read, workspace, link } = await benchOn(
      { 'c.json': '{"name": ["Fox"], "cost": [1]}' },
      'c.json',
    );
    expect(row('cards/fox').saved.readOnly.reason).toBe('shape');
    expect((await makeEditable(workspace(), row('cards/fox').key)).problems).toEqual([]);
    await link.sync();
    await set('cards/fox', { cost: '2' });
    expect((await save()).outcome).toBe('saved');
    expect(read('c.csv')).toContain('Fox,2');
  });
});
