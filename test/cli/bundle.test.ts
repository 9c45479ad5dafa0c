import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { build, exportGame } from '../../src/index.ts';
import { cutsheet } from '../support/command.ts';
import { folderWith } from '../support/folder.ts';

// Most tests run the source. Bundling can change how a library loads, most of all one that is loaded on first use.
it('writes from the bundle what the source writes, for every kind of picture and output', async () => {
  const names = readdirSync('test/fixtures/bitmaps');
  const rows = names.map((name) => `${name},${name},שלום (1)`);
  const game = folderWith({
    'game.yaml': `components:
  cards: { front: card.hbs, fields: { art: image, text: text }, items: cards.csv }
rulebooks: { rules: rules.md }`,
    'card.hbs':
      '<div style="padding: 6mm">{{text}}<img src="{{art}}" style="width: 9mm; filter: blur(0.1mm)"><img src="{{art}}" style="width: 9mm"></div>',
    'cards.csv': Buffer.from(`\ufeffname,art,text\n${rows.join('\n')}`, 'utf16le'),
    'rules.md': '# Cards\n\n::cards\n',
  });
  cpSync('test/fixtures/bitmaps', game, { recursive: true });
  const contents = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.\w+$/.test(name))
      .map((name) => [name, readFileSync(join(folder, name), 'base64')]);

  for (const format of [undefined, 'tts', 'xlsx']) {
    const [bundled, out] = [folderWith(), folderWith()];
    // The build has met every kind of picture, so one is enough to be drawn as pixels.
    const options =
      format === 'tts' ? { baseUrl: 'https://example.com/', only: [`cards where name = "${names[0]}"`] } : {};
    const flags = options.only ? ['--base-url', options.baseUrl, '--only', ...options.only] : [];
    const args = format ? ['export', format, ...flags] : ['build'];
    expect(cutsheet([...args, '--out', bundled], game)).toMatchObject({ status: 0 });
    await (format ? exportGame(format, game, { out, ...options }) : build(game, { out }));
    expect(contents(bundled).map(([name]) => name)).toEqual(contents(out).map(([name]) => name));
    if (format !== 'xlsx') expect(contents(bundled)).toEqual(contents(out));
  }
});
