// A stranger's game sits beside files that it must not read, and names a server that must hear nothing.
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { folderWith } from '../support/folder.ts';

const CANARY = 'CanaryText';
const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${content}</svg>`;
const SECRETS = {
  'secret.csv': `name\n${CANARY}\n`,
  'secret.svg': svg(`<text id="a">${CANARY}</text>`),
  'secret.hbs': `<div>${CANARY}</div>`,
  'secret.css': `.${CANARY} { color: red }`,
  'secret.md': `# ${CANARY}\n`,
  'secret.ttf': CANARY,
};

let connections = 0;
const server = createServer((_, response) => response.end(CANARY)).on('connection', () => {
  connections += 1;
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;
afterAll(() => server.close());
afterEach(() => expect(connections).toBe(0));

/** Each way to name a secret from the folder `game`. */
const ROUTES = {
  '..': (name) => `../${name}`,
  'an absolute path': (name, outer) => join(outer, name).replaceAll('\\', '/'),
  'a web address': (name) => `${origin}/${name}`,
  ...(process.platform !== 'win32' && { 'a linked file': (name) => name, 'a linked folder': (name) => `up/${name}` }),
};

function besideSecrets(filesFor) {
  const outer = folderWith(SECRETS);
  const folder = join(outer, 'game');
  mkdirSync(folder);
  for (const [name, text] of Object.entries(filesFor(outer))) writeFileSync(join(folder, name), text);
  if (process.platform !== 'win32') {
    symlinkSync('..', join(folder, 'up'));
    for (const name of Object.keys(SECRETS)) symlinkSync(`../${name}`, join(folder, name));
  }
  return { outer, folder };
}

async function run(args, cwd) {
  const { stdout, stderr } = await commandLine(args, cwd);
  const output = stdout + stderr;
  expect(output).not.toContain(CANARY);
  expect(output).not.toContain('internal-error');
  return output;
}

/** The code of each error, with its line if it has one. */
async function errorsOf(args, cwd) {
  const errors = (await run(args, cwd)).matchAll(/^error\[([\w-]+)\].*(?:\n +┌─ .*:(\d+):\d+)?/gm);
  return Array.from(errors, ([, code, line]) => ({ code, line: Number(line) }));
}

/** `check` reads all that `build` does. */
async function placesRefused(folder) {
  const { diagnostics } = JSON.parse(await run(['check', '--json'], folder));
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .flatMap((error) => [error, ...(error.repeats ?? [])]);
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());

describe.each(Object.entries(ROUTES))('through %s', (_, route) => {
  /** Every one of these files, and every marked line of game.yaml, must be refused in the one run. */
  function attempts(outer) {
    const to = (type) => route(`secret.${type}`, outer);
    const fronts = {
      'img.hbs': `<div><img src="${to('svg')}"></div>`,
      'helper.hbs': `<div>{{image "${to('svg')}"}}</div>`,
      'url.hbs': `<div style="background: url(${to('svg')})"></div>`,
      'import.hbs': `<style>@import url("${to('css')}");</style><div></div>`,
      'font-face.hbs': `<style>@font-face { font-family: A; src: url("${to('ttf')}") }</style><div></div>`,
      'link.hbs': `<link rel="stylesheet" href="${to('css')}"><div></div>`,
      'partial.hbs': `<div>{{> "${to('hbs').replace('.hbs', '')}"}}</div>`,
      'inline.hbs': `<div>${svg(`<image width="9" height="9" href="${to('svg')}"/>`)}</div>`,
      'image.svg': svg(`<image width="9" height="9" href="${to('svg')}"/>`),
      'use.svg': svg(`<use href="${to('svg')}#a"/>`),
      'fill.svg': svg(`<rect width="9" height="9" fill="url(${to('svg')}#a)"/>`),
      'filter.svg': svg(`<filter id="f"><feImage href="${to('svg')}"/></filter><circle r="9" filter="url(#f)"/>`),
      'entity.svg': `<!DOCTYPE svg [<!ENTITY a SYSTEM "${to('md')}">]>${svg('<text>&a;</text>')}`,
    };
    const books = { 'image.md': `![A picture](${to('svg')})\n` };
    const game = [
      `fonts: { Secret: "${to('ttf')}" } # refused`,
      `icons: { secret: "${to('svg')}" } # refused`,
      'components:',
      `  data: { items: "${to('csv')}" } # refused`,
      `  front: { kind: tokens, front: "${to('hbs')}" } # refused`,
      `  back: { kind: tokens, back: "${to('svg')}" } # refused`,
      `  art: { fields: { art: image }, items: [{ name: A, art: "${to('svg')}" }] } # refused`,
      ...Object.keys(fronts).map((name, index) => `  piece${index}: { kind: tokens, front: ${name} }`),
      'rulebooks:',
      '  image: image.md',
      `  source: "${to('md')}" # refused`,
      `  cover: { source: plain.md, cover: "${to('svg')}" } # refused`,
    ];
    return { game, files: { ...fronts, ...books } };
  }

  test('a game reads nothing', async () => {
    const { outer, folder } = besideSecrets((outer) => {
      const { game, files } = attempts(outer);
      return { ...files, 'game.yaml': game.join('\n'), 'plain.md': '# Rules\n' };
    });
    const errors = await placesRefused(folder);
    const { game, files } = attempts(outer);
    const refused = new Set(errors.map(({ file, line }) => (file === 'game.yaml' ? game[line - 1] : file)));
    const wanted = [...Object.keys(files), ...game.filter((line) => line.endsWith('# refused'))];
    expect(wanted.filter((attempt) => !refused.has(attempt))).toEqual([]);
  });

  test('a deck names no game and no art', async () => {
    const { outer, folder } = besideSecrets((outer) => ({
      'game.deck.yaml': `game: "${route('secret.csv', outer)}"\ncards: [A]\n`,
      'art.deck.yaml': `cards: [B]\ncustom:\n  - { name: B, art: "${route('secret.svg', outer)}" }\n`,
    }));
    const game = folderWith({
      'game.yaml':
        'components: { a: { fields: { art: image }, items: [{ name: A, art: a.svg }] } }\ndecks: { a: { from: a } }',
      'a.svg': svg(''),
    });
    expect(await errorsOf(['deck', 'build', 'game.deck.yaml'], folder)).toMatchObject([{ line: 1 }]);
    expect(await errorsOf(['deck', 'build', 'art.deck.yaml', '--game', game], folder)).toMatchObject([
      { code: expect.stringMatching(/^path-/), line: 3 },
    ]);
    expect(readdirSync(outer).toSorted()).toEqual(['game', ...Object.keys(SECRETS)].toSorted());
  });
});

test('a prototype key reaches no code', async () => {
  const attempts = {
    'path.hbs': '<div>{{name.constructor.name}}</div>',
    'helper.hbs': '<div>{{__defineGetter__ "a" name}}</div>',
    'partial.hbs': '<div>{{> constructor}}</div>',
    'formula.hbs': '<div>{{calc "game.__proto__.toString()"}}</div>',
    'script.hbs': `<div><script>fetch("${origin}")</script></div>`,
  };
  const components = Object.keys(attempts).map((name, index) => `  a${index}: { kind: tokens, front: ${name} }\n`);
  const errors = await placesRefused(folderWith({ ...attempts, 'game.yaml': `components:\n${components.join('')}` }));
  expect(new Set(errors.map(({ file }) => file))).toEqual(new Set(Object.keys(attempts)));
});

test('ids, keys and names stay inside the output folder, and are only text there', async () => {
  const ids = ['../../up', '/root', '..', 'C:\\a', 'con', '__proto__', 'constructor'];
  const outer = folderWith({
    'a/game/game.yaml': `name: ../../up
values: { __proto__: { polluted: 1 }, toString: 2 }
components:
  constructor:
    kind: tokens
    front: face.hbs
    items: ${JSON.stringify(ids.map((id) => ({ id, name: id })))}
decks: { __proto__: { from: constructor } }
rulebooks: { __proto__: rules.md }
`,
    'a/game/face.hbs': '<div style="background: teal"></div>',
    'a/game/rules.md': `# Rules\n\n<script src="${origin}/a.js"></script> <img src="${origin}/a.png">\n`,
    'a/game/deck.yaml': 'name: ../../../../../up\ncards: [con]\n',
  });
  const [folder, before] = [join(outer, 'a/game'), filesIn(outer)];
  const exports = ['png', 'pages', 'tts', 'csv'].map((format) => ['export', format]);
  for (const args of [['build'], ['deck', 'build', 'deck.yaml', '--game', '.'], ...exports]) {
    expect(await errorsOf(args, folder), args.join(' ')).toEqual([]);
  }
  const out = join('a', 'game', 'out', 'game');
  expect(filesIn(outer).filter((name) => !name.startsWith(out))).toEqual(before);
  expect(readFileSync(join(outer, out, '__proto__.html'), 'utf8')).not.toMatch(/<(?:script|img) src="http/);
  expect(readFileSync(join(outer, out, 'game.json'), 'utf8')).toMatch(/"__proto__": ?\{\s*"polluted"/);
});

test('a rulebook’s key is no path', async () => {
  const folder = folderWith({ 'game.yaml': 'rulebooks: { ../up: rules.md }', 'rules.md': '# Rules\n' });
  expect(await errorsOf(['build'], folder)).toMatchObject([{ code: 'name-invalid' }]);
});

describe.skipIf(process.platform === 'win32')('a link planted where output goes', () => {
  test.each([
    ['out', ['build']],
    ['out', ['export', 'csv']],
    ['schemas', ['schema']],
  ])('at %s is not written through by %j', async (link, args) => {
    const folder = folderWith({ 'game.yaml': 'components: { coins: { kind: tokens } }' });
    const elsewhere = folderWith();
    symlinkSync(elsewhere, join(folder, link));
    expect(await errorsOf(args, folder)).toMatchObject([{ code: 'output-occupied' }]);
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});
