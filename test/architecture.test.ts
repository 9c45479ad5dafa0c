import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { describe, expect, it } from 'vitest';

const page = readFileSync('docs/architecture.md', 'utf8');
const layers = [...page.matchAll(/^\| `([\w.]+)\/?` \|/gm)].map((match) => match[1]);
const sources = readdirSync('src', { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => ({ name, text: readFileSync(join('src', name), 'utf8') }));
const layerOf = (name) => layers.indexOf(name.split(sep)[0]);

describe('the source', () => {
  it('has exactly the layers that the architecture page lists', () => {
    expect(readdirSync('src').sort()).toEqual(layers.toSorted());
  });

  it('imports only from its own layer or an earlier one', () => {
    const imports = sources.flatMap(({ name, text }) =>
      [...text.matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, path]) => ({
        from: name,
        to: relative('src', join('src', dirname(name), path)),
      })),
    );
    expect(imports.length).toBeGreaterThan(sources.length);
    expect(imports.filter(({ from, to }) => layerOf(to) > layerOf(from))).toEqual([]);
  });

  it('knows no particular game, outside the examples of --help', () => {
    const games = readdirSync('content').filter((name) => !name.includes('.'));
    const names = new RegExp(games.map((name) => name.replaceAll('-', '.')).join('|'), 'i');
    const code = sources.map(({ name, text }) => ({ name, text: text.replace(/'cutsheet [^']*'/g, '') }));
    expect(code.filter(({ text }) => names.test(text)).map(({ name }) => name)).toEqual([]);
  });
});
