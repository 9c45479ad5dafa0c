import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { build, init, list } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

describe('init', () => {
  it('makes a game, named after its folder, that builds at once', async () => {
    const game = join(folderWith(), 'salt-and-gold');
    await init(game);
    expect(await build(game, { out: join(game, 'kit') })).toMatchObject({ ok: true, diagnostics: [] });
    const { pages } = await readPdf(readFileSync(join(game, 'kit/sheets.pdf')));
    expect(pages[0].text).toContain('Deckhand');
    expect(pages[1].text).toContain('Salt And Gold');
  });

  it('copies a bundled game with its templates', async () => {
    const game = join(folderWith(), 'house-rules');
    await init(game, { from: 'sysifus-corp' });
    expect(readdirSync(join(game, 'templates'))).toEqual(readdirSync('templates/sysifus-corp'));
    expect(Object.keys((await list(game)).components)).toContain('politics');
    expect(await build(game, { out: join(game, 'kit'), only: ['politics'] })).toMatchObject({ ok: true, pieces: 100 });
  });

  it.each([{}, { from: 'sysifus-corp' }])('overwrites nothing with %j', async (options) => {
    const folder = folderWith({ 'game.yaml': 'mine' });
    expect(await init(folder, options)).toMatchObject({ ok: false, diagnostics: [{ code: 'output-occupied' }] });
    expect([readdirSync(folder), readFileSync(join(folder, 'game.yaml'), 'utf8')]).toEqual([['game.yaml'], 'mine']);
  });

  it('suggests the bundled game that was meant', async () => {
    const { diagnostics } = await init(folderWith(), { from: 'sysifus-crop' });
    expect(diagnostics).toMatchObject([{ hint: 'did you mean `sysifus-corp`?' }]);
  });
});
