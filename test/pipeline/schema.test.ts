import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { writeSchemas } from '../../src/index.ts';
import { bundledGames, CONTENT } from '../../src/pipeline/locate.ts';
import { examplesIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';

const jsonIn = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const schemasIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith('.schema.json'))
      .map((name) => [name, jsonIn(join(folder, name))]),
  );

/** What an editor would flag. Compiling also checks the schema against JSON Schema's own. */
function faultsOf(schema: object, text: string) {
  const validate = new Ajv({ allErrors: true, strictTypes: false }).compile(schema);
  validate(parse(text, { merge: true }));
  return (validate.errors ?? []).map(({ instancePath, keyword }) => `${instancePath} ${keyword}`);
}

describe.each(bundledGames())('%s', (name) => {
  const folder = join(CONTENT, name);

  test(`its schemas are current (else run: cutsheet schema --force ${name})`, async () => {
    const out = folderWith();
    expect((await writeSchemas(folder, { out })).ok).toBe(true);
    expect(schemasIn(join(folder, 'schemas'))).toEqual(schemasIn(out));
  });

  test('each YAML file names a schema that accepts it', () => {
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.yaml'),
    )) {
      const text = readFileSync(join(folder, file), 'utf8');
      const schema = /^# yaml-language-server: \$schema=(.+)$/m.exec(text)?.[1];
      expect(schema, file).toBeDefined();
      expect(faultsOf(jsonIn(join(folder, dirname(file), schema)), text), file).toEqual([]);
    }
  });
});

describe('the example of docs/game-file.md', () => {
  const files = Object.fromEntries(
    examplesIn('docs/game-file.md').flatMap(({ title, text }) => (title ? [[title, text]] : [])),
  );

  test('its schemas accept it, describe its fields, and flag mistakes', async () => {
    const folder = folderWith(files);
    await writeSchemas(folder);
    const {
      'game.schema.json': game,
      'staff.schema.json': staff,
      'deck.schema.json': deck,
    } = schemasIn(join(folder, 'schemas'));
    expect([faultsOf(game, files['game.yaml']), faultsOf(staff, files['staff.yaml'])]).toEqual([[], []]);
    expect(staff.items.properties.power.description).toBe('How much work gets done.');
    expect(staff.items.properties.team.examples).toEqual(['Sales', 'Legal']);
    expect(faultsOf(staff, '- { name: A, qty: 2, power: = 1 + 1, team: sales }')).toEqual([]);
    expect(faultsOf(staff, '- { name: A, powr: 1, team: Sales }')).toEqual(['/0 required', '/0 additionalProperties']);
    expect(faultsOf(game, 'components: { a: { kind: card } }')).toEqual(['/components/a/kind enum']);
    expect(faultsOf(deck, 'cards: { intern: 2 }\ncustom: [{ name: B, team: Legal }]')).toEqual(['/custom/0 required']);
  });

  test('a faulty row is no obstacle, but a faulty declaration is', async () => {
    expect((await writeSchemas(folderWith({ ...files, 'staff.yaml': '- { name: A, powr: 1 }' }))).ok).toBe(true);
    const faulty = await writeSchemas(
      folderWith({ ...files, 'game.yaml': files['game.yaml'].replace('ref: teams', 'ref: tems') }),
    );
    expect(faulty).toMatchObject({ ok: false, files: [], diagnostics: [{ code: 'component-unknown' }] });
  });

  test.skipIf(process.platform === 'win32')('a `schemas` that links elsewhere is not written through', async () => {
    const [folder, elsewhere] = [folderWith(files), folderWith()];
    symlinkSync(elsewhere, join(folder, 'schemas'));
    expect((await writeSchemas(folder)).ok).toBe(false);
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});
