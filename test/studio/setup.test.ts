import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { check, list } from '../../src/index.ts';
import { withoutColumn, withoutField } from '../../src/pipeline/edit/fields.ts';
import { fileEdit } from '../../src/studio/log/text.ts';
import { pasted } from '../../src/studio/page/cards/paste.ts';
import { completeFormula, completeRules } from '../../src/studio/page/game/completion.ts';
import { openSaved, withChanges } from '../../src/studio/server/changes.ts';
import { runExport } from '../../src/studio/server/exporting.ts';
import { tryFormula, typedGameOf } from '../../src/studio/server/outline.ts';
import { makeGame, planSetup } from '../../src/studio/server/setup.ts';
import { startStudio } from '../../src/studio/server/start.ts';
import { Trays } from '../../src/studio/server/trays.ts';
import { contentsOf, folderWith } from '../support/folder.ts';
import { benchOn, GAME } from './support.ts';

const SHEET = {
  'game.yaml': '# Mine.\nname: Zoo  # for now\ncomponents:\n  beasts:\n    front: beast.hbs\n    items: beasts.csv\n',
  'beasts.csv': 'Name;Legs;Kind;Text\r\nAnt;6;bug;"Small; busy"\r\nCow;4;farm;Moo\r\n',
  'beast.hbs':
    '<div style="padding: 6mm" data-kind="{{kind}}">\n  <p>{{name}}</p>\n  {{#if legs}}<p>{{legs}}</p>{{/if}}\n</div>\n',
};
const SOURCE = { tray: 'a', gameName: 'Quest', parts: {} };

async function setupOn(files: Record<string, string> = GAME, entry = '') {
  const bench = await benchOn(files, entry);
  const plan = (edit) => planSetup(bench.workspace(), new Trays(), { changes: bench.link.changes, edit });
  async function make(edit) {
    const { texts, problems } = await plan(edit);
    expect(problems).toEqual([]);
    await bench.link.edit(texts.map(({ name, from, to }) => fileEdit(name, from, to)));
  }
  return { ...bench, plan, make, game: async () => (await bench.workspace().state).saved.game };
}

describe('changing what a game is made of', () => {
  it('writes new sections as a person would, and leaves every other byte', async () => {
    const { make, save, read, folder, game } = await setupOn(SHEET);
    await make({ action: 'set', path: ['values', 'cap'], typed: '8', isNew: true });
    await make({ action: 'set', path: ['values', 'twice'], typed: '= 2 * cap', isNew: true });
    await make({ action: 'set', path: ['version'], typed: '1.10' });
    await make({ action: 'formula', signature: 'half(n)', formula: 'n / 2' });
    await make({ action: 'check', check: { each: 'beasts', rule: 'legs <= cap', message: '', level: 'warning' } });
    await make({
      action: 'field',
      collection: 'beasts',
      name: 'Shoe pairs',
      isNew: true,
      field: { type: 'integer', isRequired: false, formula: 'half(legs)' },
    });
    await make({
      action: 'field',
      collection: 'beasts',
      name: 'kind',
      isNew: false,
      field: { type: 'enum', choices: ['bug', 'farm'], isRequired: true },
    });
    expect(typedGameOf(await game())).toMatchObject({
      facts: { version: '1.10' },
      values: [{}, { result: '16' }],
      checks: [{ result: { count: 0 } }],
    });
    expect(read('game.yaml')).toBe(SHEET['game.yaml']);
    expect((await save()).outcome).toBe('saved');
    expect(read('game.yaml')).toBe(
      `${SHEET['game.yaml']}    fields:
      legs: { type: integer, optional: true }
      kind: { enum: [bug, farm] }
      text: { type: text, optional: true }
      shoe_pairs: { type: integer, optional: true, formula: half(legs) }

values:
  cap: 8
  twice: = 2 * cap
version: "1.10"

formulas:
  half(n): n / 2

checks:
  - { each: beasts, rule: legs <= cap, level: warning }
`.replace('optional: true, formula', 'formula'),
    );
    expect((await list(folder)).components.beasts[0].shoe_pairs).toBe(3);
  });

  it('takes a field out of the rows and the template in one step, under an unsaved edit', async () => {
    const { make, save, read, set, undo, collection } = await setupOn(SHEET);
    await set('beasts/cow', { text: 'Baa' });
    await make({ action: 'field', collection: 'beasts', name: 'legs', isNew: false });
    expect(collection('beasts').fields.map(({ key }) => key)).not.toContain('legs');
    expect((await save()).outcome).toBe('saved');
    expect(read('beasts.csv')).toBe('Name;Kind;Text\r\nAnt;bug;"Small; busy"\r\nCow;farm;Baa\r\n');
    expect(read('beast.hbs')).not.toContain('legs');
    await undo();
    await save();
    expect(read('beasts.csv')).toBe(SHEET['beasts.csv'].replace('Moo', 'Baa'));
    expect(read('beast.hbs')).toBe(SHEET['beast.hbs']);
  });

  it('says what a change would break, and refuses what cannot be', async () => {
    const { plan, make, save, read } = await setupOn();
    const broken = await plan({ action: 'set', path: ['values', 'cap'], typed: '' });
    expect([broken.texts.length, broken.problems[0].message]).toEqual([1, expect.stringContaining('cap')]);
    for (const edit of [
      { action: 'set', path: ['values', 'staff'], typed: '1', isNew: true },
      { action: 'set', path: ['values', '1st'], typed: '1', isNew: true },
      { action: 'field', collection: 'staff', name: 'Cost', isNew: true, field: { type: 'text', isRequired: false } },
      { action: 'check', index: 0, was: 'another rule' },
    ])
      expect(await plan(edit)).toMatchObject({ texts: [], problems: [{ severity: 'error' }] });
    await make({ action: 'field', collection: 'staff', name: 'perks', isNew: false });
    await make({
      action: 'field',
      collection: 'staff',
      name: 'cost',
      isNew: false,
      field: { type: 'number', isRequired: true },
    });
    await make({ action: 'check', index: 0, was: 'cost <= cap' });
    await save();
    expect(read('staff.yaml')).toBe(GAME['staff.yaml'].replace(/ {2}perks.*\n/, ''));
    expect(read('game.yaml')).toBe(
      GAME['game.yaml']
        .replace(/ +perks.*\n/, '')
        .replace('integer, minimum', 'number, minimum')
        .replace(/checks:\n.*\n/, ''),
    );
  });

  it('sets the look of a book that is given by its file alone', async () => {
    const { make, game } = await setupOn();
    await make({ action: 'set', path: ['rulebooks', 'rules', 'look'], typed: 'tome' });
    await make({ action: 'set', path: ['rulebooks', 'rules', 'columns'], typed: '2' });
    expect(typedGameOf(await game()).books).toEqual({ rules: { file: 'rules.md', look: 'tome', columns: 2 } });
  });

  it('makes a game of a lone sheet, then gives it a look, a component, a table and rules', async () => {
    const bench = await setupOn({ 'beasts.csv': 'name,text\nAnt,Gain {coin}\n' }, 'beasts.csv');
    await bench.set('cards/ant', { text: 'Lose {coin}' });
    expect((await makeGame(bench.workspace())).problems).toEqual([]);
    await bench.link.sync();
    await bench.make({ action: 'component', name: '', layout: 'party', source: { ...SOURCE, component: 'cards' } });
    await bench.make({ action: 'component', name: 'Cards', layout: 'token', source: SOURCE });
    await bench.make({ action: 'table', name: 'Teams' });
    await bench.make({ action: 'book' });
    expect((await bench.save()).outcome).toBe('saved');
    expect((await check(bench.folder, { dataOnly: true })).diagnostics).toEqual([]);
    expect(bench.read('beasts.csv')).toContain('Lose');
    expect(bench.read('game.yaml')).toContain('  cards_2:\n    name: Cards\n    kind: tokens\n');
    expect(bench.read('templates/cards.hbs')).toContain('{{rich text}}');
  });

  it.each([
    ['a,b.1,c,b.2\n1,2,"x,y",4\n5\n', 'b', 'a,c\n1,"x,y"\n5\n'],
    ['A,B\n1,2\n3\n', 'a', 'B\n2\n\n'],
  ])('removes just a field’s columns from %j', (text, key, left) => {
    expect(withoutColumn(text, 'a.csv', key, 1)).toBe(left);
  });

  it('leaves a template as it draws a blank', () => {
    const art = '{{#if art}}<img src="{{art}}">{{else}}{{icon (default mark "a")}}{{/if}} {{arts}}';
    expect(withoutField(withoutField(art, 'art'), 'mark')).toBe('{{icon "a"}} {{arts}}');
  });
});

describe('formulas, rules and cells', () => {
  it('works out a formula as it is typed, and offers the names in reach', async () => {
    const { game, link } = await setupOn();
    const own = await game();
    expect(tryFormula(own, { formula: 'cap + n', inputs: { n: '2' } }).results).toEqual([{ text: '7' }]);
    expect(tryFormula(own, { formula: 'cost < 2', each: 'staff', isCheck: true })).toMatchObject({
      count: 2,
      results: [{ row: 'Clerk' }, { row: 'Boss' }],
    });
    expect(tryFormula(own, { formula: 'cots', each: 'staff' }).problems[0].hint).toContain('cost');
    const vocabulary = { snapshot: link.snapshot, outline: typedGameOf(own) };
    const offered = (found) => found?.options.map(({ label, apply }) => apply ?? label);
    expect(offered(completeFormula('sum(staff.co', vocabulary))).toContain('cost');
    expect(offered(completeFormula('staff where team.', vocabulary))).toContain('color');
    expect(offered(completeFormula('staff where team = "', vocabulary))).toEqual(['Red', 'Blue']);
    expect(offered(completeFormula('2 * c', vocabulary))).toEqual(expect.arrayContaining(['cap', 'count(']));
    expect(offered(completeRules('# Pay\nSee [[I', '# Pay\nSee [[I', vocabulary))).toEqual(
      expect.arrayContaining(['Pay]]', 'Intern]]']),
    );
    expect(offered(completeRules('Gain {', 'Gain {}', vocabulary))).toEqual(['coin']);
    expect(completeRules('`= cap` c', '`= cap` c', vocabulary)).toBeUndefined();
  });

  it('pastes a block at a cell or by its headers, as one step', async () => {
    const { link, rows, collection, save, read, undo } = await setupOn(SHEET);
    async function paste(text: string, cell?) {
      const { edits, words } = pasted(text, {
        collection: collection('beasts'),
        all: rows('beasts'),
        listed: rows('beasts'),
        cell,
      });
      await link.edit(edits);
      return words;
    }
    expect(await paste('8\tspider\t"Two\nlines"\textra\r\n', { row: rows('beasts')[0].key, column: 'legs' })).toBe(
      'The paste changed 1 row. It left out 1 column with no field to go to.',
    );
    for (const block of ['Title\tLegs\nCow\t4', 'Card name\tLegs\nCow\t4', 'Name\tTitle\tLegs\nCow\tDame\t4'])
      expect(await paste(block)).toContain('The paste changed nothing.');
    expect(await paste('Legs\tname\tWings\n5\tcow\t0\n2\tHen\t2\n')).toContain(
      'changed 1 row and added 1 row. It left out “Wings”',
    );
    await save();
    expect(read('beasts.csv')).toBe(
      'Name;Legs;Kind;Text\r\nAnt;8;spider;"Two\nlines"\r\ncow;5;farm;Moo\r\nHen;2;;\r\n',
    );
    await undo();
    expect(rows('beasts').map(({ values }) => values.legs)).toEqual(['8', '4']);
  });

  it('exports what is on screen into the game’s folder, and never through a link', async () => {
    const { link, set, folder, workspace } = await setupOn();
    await set('staff/boss', { text: 'Unsaved.' });
    const { place } = await workspace().state;
    const run = async () =>
      runExport(
        await withChanges(place, await openSaved(place), link.changes),
        { format: 'csv' },
        { place, revision: '', onProgress() {} },
      );
    const { job, files } = await run();
    expect(job.folder.startsWith(join(folder, 'out'))).toBe(true);
    expect(Buffer.from(unzipSync([...files.values()][0])['staff.csv']).toString()).toContain('Unsaved.');
    const [other, outside] = [await setupOn(), folderWith()];
    symlinkSync(outside, join(other.folder, 'out'), 'junction');
    const state = await other.workspace().state;
    const refused = await runExport(
      state.saved,
      { format: 'csv' },
      { place: state.place, revision: '', onProgress() {} },
    );
    expect([refused.job.problems[0].code, readdirSync(outside)]).toEqual(['output-occupied', []]);
  });
});

describe('the start page', () => {
  async function serve(workingFolder: string) {
    const { studio } = await startStudio(undefined, { port: 0, workingFolder });
    const post = (name: string, request: object) =>
      fetch(`${studio.url}api/${name}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(request),
      });
    return { ...studio, post, call: async (name: string, request: object = {}) => (await post(name, request)).json() };
  }

  it('checks what is dropped, stores nothing until asked, and makes a game beside any of its name', async () => {
    const folder = folderWith({ 'quest/notes.txt': 'mine' });
    const { url, call, post, close } = await serve(folder);
    const bring = async (name: string, text: string) =>
      (await call('bring', { tray: 'a', name, base64: btoa(text) })).problems.length;
    expect((await fetch(url)).url).toBe(`${url}?start`);
    expect(
      await bring(
        '../../ant.svg',
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>',
      ),
    ).toBe(0);
    expect([
      await bring('cow.png', 'text'),
      await bring('old.xls', 'x'),
      await bring('beasts.csv', SHEET['beasts.csv']),
    ]).toEqual([1, 1, 0]);
    expect(await call('describeRows', { source: SOURCE })).toMatchObject({ rows: 2, pictures: 1, unpictured: ['Cow'] });
    expect(await call('drawLayout', { source: SOURCE, layout: 'playing' })).toMatchObject({
      fronts: { length: 2 },
      leftOut: ['Legs', 'Text'],
      problems: [],
    });
    expect(contentsOf(folder)).toEqual({ 'quest/notes.txt': 'mine' });
    expect((await call('createGame', { source: SOURCE, layout: 'item', extras: [] })).problems).toEqual([]);
    expect([readdirSync(join(folder, 'quest')), existsSync(join(folder, 'quest-2/art/ant.svg'))]).toEqual([
      ['notes.txt'],
      true,
    ]);
    expect((await call('sync', { path: '', revision: '', edits: [] })).snapshot.name).toBe('Quest');
    expect((await call('home')).games[0]).toEqual({ name: 'Quest', path: join(folder, 'quest-2') });
    expect((await post('openGame', { path: folderWith(GAME) })).status).toBe(404);
    await close();
  });

  it('is absent inside a game’s folder', async () => {
    const { url, post, call, close } = await serve(folderWith(SHEET));
    expect([(await fetch(`${url}?start`)).url, await call('home')]).toEqual([url, null]);
    expect((await post('copyGame', { key: 'monitorship' })).status).toBe(403);
    await close();
  });
});
