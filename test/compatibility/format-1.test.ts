import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { build, checkDeck } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

const stored = (name) => join('test/fixtures/format-1', name);
const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const game = stored('game');

describe('what was stored in format 1', () => {
  it('builds, and compiles to all that it did then', async () => {
    const out = folderWith();
    expect(await build(game, { out })).toMatchObject({ ok: true, diagnostics: [{ code: 'check-ruled' }], pieces: 30 });
    expect(json(join(out, 'game.json'))).toMatchObject(json(stored('game.json')));
    const textOf = async (name) => (await readPdf(readFileSync(join(out, name)))).text;
    expect(await textOf('sheets.pdf')).toContain('Counts as an Apple. Draw 3 cards.');
    expect(await textOf('rules.pdf')).toContain('Two dice give 7.');
  });

  // If this fails, every user's next reprint would be their whole game. Keep the old hash, or teach the reader both.
  it('has none of its own designs to reprint since its manifest', async () => {
    const result = await build(game, { out: folderWith(), only: ['trees'], changedSince: stored('manifest.json') });
    expect(result).toMatchObject({ ok: true, pieces: 0, discards: [] });
  });

  it.each(['basket.yaml', 'basket.csv', 'basket.txt'])('reads the deck %s', async (name) => {
    const { ok, diagnostics, deck, report } = await checkDeck(stored(`decks/${name}`), { game });
    expect({ ok, diagnostics }).toEqual({ ok: true, diagnostics: [] });
    expect(deck.cards.map(({ copies }) => copies)).toEqual([2, 2, 2]);
    expect(report.map(({ title }) => title)).toEqual(['Seasons', 'Opening hand']);
  });
});

describe('a manifest of release 0.1', () => {
  const faces = 'test/fixtures/faces-0.1';

  it('has nothing to reprint, whatever its faces hold', async () => {
    const result = await build(join(faces, 'game'), { out: folderWith(), changedSince: join(faces, 'manifest.json') });
    expect(result).toMatchObject({ ok: true, pieces: 0, discards: [] });
  });

  it('has the same hashes for fitted right-to-left text, and for a picture beside a bullet or a reference', async () => {
    const game = folderWith({
      'game.yaml': `name: Kept
components:
  cards:
    front: card.hbs
    items: [{ id: a, name: שלום, text: Plain }, { id: b, name: Imp, text: "- one" }, { id: c, name: Elf, text: "[[Imp]]" }]
`,
      'card.hbs': `<div style="display: flex; flex-direction: column; padding: 5mm">
  <h1 data-fit="6pt" style="flex: 1">{{name}}</h1>
  <p data-fit="6pt" style="min-width: 0; flex: 1">{{name}}</p>
  <p>{{rich text}}<svg viewBox="0 0 9 9" style="width: 3mm"><circle r="9"/></svg></p>
</div>
`,
    });
    const out = folderWith();
    await build(game, { out });
    const { pieces } = JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8'));
    expect(pieces.map(({ hash }) => hash)).toEqual([
      '568aba56bf74b54e4a401c0afd71b792',
      'ac28d490b0aeffadd601dae6633c7287',
      '794f2a27f66dc2b364ddbf357b699561',
    ]);
  });

  it.each([
    ['game.yaml', 'Scha\\u00addens', 'Schadens', 1],
    ['card.hbs', 'color: inherit', 'color: unset', 6],
    ['card.hbs', '</style>', 'ref { color: red }</style>', 1],
  ])('sees less than a new one, which sees a change in %s from %s to %s', async (file, from, to, pieces) => {
    const [copy, out] = [folderWith(), folderWith()];
    cpSync(join(faces, 'game'), copy, { recursive: true });
    await build(copy, { out });
    writeFileSync(join(copy, file), readFileSync(join(copy, file), 'utf8').replace(from, to));
    expect(await build(copy, { out: folderWith(), changedSince: out })).toMatchObject({ ok: true, pieces });
  });
});
