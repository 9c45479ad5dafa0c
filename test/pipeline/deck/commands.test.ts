import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { buildDeck, checkDeck, newDeck, randomDeck } from '../../../src/index.ts';
import { OFFICE } from '../../game/deck/support.ts';
import { commandLine, cutsheet } from '../../support/command.ts';
import { commandsIn, examplesIn } from '../../support/docs.ts';
import { folderWith } from '../../support/folder.ts';
import { readPdf } from '../../support/pdf.ts';

const examples = examplesIn('docs/decks.md');
const files = Object.fromEntries(examples.flatMap(({ title, text }) => (title ? [[title, text]] : [])));
const folder = folderWith(files);
const SLOW = 120_000;

describe('docs/decks.md', () => {
  test.each(commandsIn('docs/decks.md').map((words) => [words.join(' '), words]))(
    'cutsheet %s',
    async (_, words) => {
      expect(await commandLine(words, folder)).toMatchObject({ status: 0, stderr: '' });
    },
    SLOW,
  );

  test('the report is as shown', async () => {
    const shown = examples.find(({ language, title }) => language === 'text' && !title);
    expect((await commandLine(['deck', 'check', 'friday.txt'], folder)).stdout).toBe(shown.text);
  });
});

describe('deck check', () => {
  test('exits 1 with diagnostics as JSON, and 2 for a file that is not there', async () => {
    const here = folderWith({ 'short.txt': '4 Slack Off\n' });
    const { status, stdout } = await commandLine(['deck', 'check', 'short.txt', '--json'], here);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics).toContainEqual(
      expect.objectContaining({ file: 'short.txt', line: 1, hint: expect.stringContaining('add 9 cards') }),
    );
    expect(await commandLine(['deck', 'check', 'shrot.txt'], here)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('did you mean `short.txt`?'),
    });
  });

  test(
    'never loads the renderer for the game’s own cards',
    () => {
      // A bundled package is named in the comments of the chunk that holds it.
      const hooks = `export async function load(url, context, next) {
        const loaded = await next(url, context);
        const [, name] = /node_modules.(satori|pdfkit|fontkit|handlebars|@resvg)/.exec(url + loaded.source) ?? [];
        if (name) throw new Error('loaded ' + name);
        return loaded;
      }`;
      const here = folderWith({
        'hooks.mjs': hooks,
        'guard.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
      });
      const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(here, 'guard.mjs'))}` };
      expect(cutsheet(['deck', 'check', 'recommended'], here, env).status).toBe(0);
      expect(cutsheet(['deck', 'check', 'paper-trail'], here, env).stderr).toContain('loaded ');
    },
    SLOW,
  );

  test('the recommended list is legal with its older names', async () => {
    const older = files['friday.txt']
      .replace('Suck Up to Seniors', 'Suck up to your seniors')
      .replace('Steal the Credit', 'Steal credit for the work');
    const text = older
      .trim()
      .split('\n')
      .slice(1)
      .map((line, index) => `- ${index + 1}. ${line.slice(2)} ${index === 3 ? '×' : 'x'} 4`)
      .join('\n');
    expect(await checkDeck('unsaved.txt', { text })).toMatchObject({ ok: true, diagnostics: [], deck: { total: 40 } });
  });

  test('unsaved text is checked, and quoted, in place of the file', async () => {
    const text = files['friday.txt'].replace('Report to HR', 'Report to PR');
    const { diagnostics } = await checkDeck(join(folder, 'friday.txt'), { text });
    expect(diagnostics).toMatchObject([{ code: 'deck-card-unknown', line: 11, excerpt: { text: '4 Report to PR' } }]);
  });

  test('a deck can name only a bundled game, and `game` overrides it', async () => {
    const here = folderWith({
      'office/game.yaml': OFFICE,
      'deck.yaml': 'game: ./office\ncards: [Intern, Director, 3 Wishes]',
    });
    expect((await checkDeck(join(here, 'deck.yaml'))).diagnostics).toMatchObject([
      { code: 'deck-game-unknown', line: 1 },
    ]);
    expect(await checkDeck(join(here, 'deck.yaml'), { game: join(here, 'office') })).toMatchObject({
      ok: true,
      deck: { game: 'Office', total: 6 },
    });
  });

  test(
    'a home-made card’s text must fit',
    async () => {
      const text = files['snacks.yaml'].replace('of their choice.', 'of their choice. '.repeat(90));
      const { ok, diagnostics } = await checkDeck('snacks.yaml', { text });
      expect(ok).toBe(false);
      expect(diagnostics).toMatchObject([
        { file: expect.stringContaining('snacks.yaml'), message: expect.stringMatching(/fit/) },
      ]);
    },
    SLOW,
  );
});

describe('deck build', () => {
  test(
    'prints the 40 cards on five sheets, and a leaflet of those alone',
    async () => {
      const out = join(folderWith(), 'out');
      const result = await buildDeck('paper-trail', { out, backs: 'none' });
      expect(result).toMatchObject({ ok: true, diagnostics: [], pieces: 40, pages: 5 });
      const textOf = async (name: string) =>
        (await readPdf(readFileSync(join(out, name)))).pages
          .map(({ text }) => text)
          .join(' ')
          .toLowerCase();
      const [sheets, leaflet] = [await textOf('sheets.pdf'), await textOf('leaflet.pdf')];
      expect(sheets.split('please remove me')).toHaveLength(5);
      expect(leaflet).toContain('reply all');
      expect(leaflet).toContain('work overtime');
      expect(sheets + leaflet).not.toContain('throw under the bus');
    },
    SLOW,
  );

  test('an illegal deck writes nothing', async () => {
    const out = join(folderWith(), 'out');
    expect(await buildDeck('short.txt', { text: 'Slack Off', out })).toMatchObject({ ok: false, files: [] });
    expect(existsSync(out)).toBe(false);
  });
});

describe('deck new and deck random', () => {
  test(
    'the starter is legal, also after following its remarks',
    async () => {
      const path = join(folderWith(), 'mine.yaml');
      const { text } = await newDeck(path);
      expect(await checkDeck(path)).toMatchObject({ ok: true, diagnostics: [] });
      const [list, custom] = text.split(/^(?=# custom:)/m);
      writeFileSync(path, list.replace(/^ {2}\w.*: 4$/m, '  My Card: 4') + custom.replace(/^# /gm, ''));
      const changed = await checkDeck(path);
      expect(changed.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
      expect(changed.deck.cards[0]).toEqual({ id: 'my-card', name: 'My Card', copies: 4, homeMade: true });
    },
    SLOW,
  );

  test('neither overwrites a file, nor takes a bad seed', async () => {
    const here = folderWith({ 'mine.yaml': 'mine' });
    for (const create of [newDeck, randomDeck]) {
      expect((await create(join(here, 'mine.yaml'))).diagnostics).toMatchObject([{ code: 'output-occupied' }]);
    }
    expect((await randomDeck(join(here, 'other.yaml'), { seed: -1 })).diagnostics).toMatchObject([
      { code: 'option-invalid' },
    ]);
    expect([readdirSync(here), readFileSync(join(here, 'mine.yaml'), 'utf8')]).toEqual([['mine.yaml'], 'mine']);
  });
});
