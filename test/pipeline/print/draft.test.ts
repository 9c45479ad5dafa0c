import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { build } from '../../../src/index.ts';
import { splitChoices } from '../../../src/pipeline/print/choices.ts';
import { folderWith } from '../../support/folder.ts';
import { readPdf } from '../../support/pdf.ts';

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>';
const GAME = {
  'game.yaml': `name: Frost
icons: { gem: gem.svg }
components:
  staff:
    front: card.hbs
    fields: { cost: integer, art: image, set: text, text: text }
    items: staff.csv
checks: [{ each: staff, rule: cost < 9 }]
rulebooks: { rules: rules.md }
`,
  'staff.csv': `name,cost,art,set,text
Sound,1,dot.svg,frost,Draw.
Artless,2,none.png,base,Pass.
Bore,3,dot.svg,base,${'word '.repeat(80)}
Typo,x,dot.svg,base,Slip.
Torn,4,torn.png,base,Rip.
Jewel,4,dot.svg,base,Gain {gem}.
Boss,12,dot.svg,base,Win.
Clerk,1,dot.svg,base,All cost \`= sum(staff.cost)\`.
`,
  'card.hbs':
    '<div style="padding: 4mm">{{name}}<img src="{{art}}" style="height: 3mm"><p style="height: 9mm">{{rich text}}</p></div>',
  'dot.svg': DOT,
  'torn.png': readFileSync('test/fixtures/bitmaps/rgb.png').subarray(0, -40),
  'rules.md': '## Setup\n\nDeal.\n\n![Table](table.png)\n',
};

async function built(options, files = {}) {
  const [game, out] = [folderWith({ ...GAME, ...files }), folderWith()];
  const textOf = async (name) => (await readPdf(readFileSync(join(out, name)))).text.replace(/\s+/g, ' ');
  const result = await build(game, { out, ...options });
  const errors = result.diagnostics.filter(({ severity }) => severity === 'error');
  return { ...result, game, out, textOf, errors: errors.map(({ code }) => code) };
}

describe('a draft', () => {
  it('marks each fault on its piece, is stamped, and is made good by a reprint', async () => {
    const { game, out, textOf, ...result } = await built({ draft: true });
    const faulty = ['artless', 'bore', 'typo', 'torn', 'jewel', 'boss', 'clerk'];
    expect(result).toMatchObject({ ok: true, pieces: 8, marked: faulty.map((id) => `staff/${id}`) });
    const sheets = await textOf('sheets.pdf');
    for (const words of [
      /Pass\. DRAFT: cannot find the file none.png/,
      /word DRAFT: text does not fit/,
      /Slip\. DRAFT: cost must be a whole number/,
      /Rip\. DRAFT: torn.png is damaged/,
      /DRAFT: cannot find the file gem.svg/,
      /Win\. DRAFT: Boss fails the check/,
      /DRAFT: it needs a value that has a fault/,
      /Sound Draw\. Artless/,
      /DRAFT, not the finished kit/,
    ])
      expect(sheets).toMatch(words);
    expect(await textOf('how-to-print.pdf')).toContain('not the finished kit');
    expect(await textOf('rules.pdf')).toContain('DRAFT');
    expect(readFileSync(join(out, 'rules.html'), 'utf8')).toContain('DRAFT');
    expect(JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8')).draft).toBe(true);

    // The faces that the draft left in the cache must not let the finished kit pass.
    const strict = await build(game, { out: folderWith(), only: ['staff/bore'] });
    expect(strict).toMatchObject({ ok: false, files: [] });
    writeFileSync(join(game, 'staff.csv'), GAME['staff.csv'].replace(',x,', ',1,'));
    const only = ['staff/sound', 'staff/typo'];
    expect(await build(game, { out: folderWith(), changedSince: out, only })).toMatchObject({ ok: true, pieces: 1 });
  });

  it.each([
    ['template-name-unknown', { 'card.hbs': '<div>{{nmae}}</div>' }],
    ['file-not-found', { 'game.yaml': GAME['game.yaml'].replace('staff.csv', 'stuff.csv') }],
    ['check-failed', { 'game.yaml': GAME['game.yaml'].replace('each: staff, rule: cost < 9', 'rule: 1 = 2') }],
    ['directive-unknown', { 'rules.md': '::nonsense' }],
  ])('is stopped by %s, which is no single face’s', async (code, files) => {
    const { errors, out } = await built(
      { draft: true },
      { 'staff.csv': GAME['staff.csv'].split('\nBore')[0], ...files },
    );
    expect(errors).toContain(code);
    expect(existsSync(join(out, 'sheets.pdf'))).toBe(false);
  });
});

describe('--only', () => {
  it('takes a formula, and passes over the faults of what it leaves out', async () => {
    const other = `  coins: { kind: tokens, size: 20mm, front: none.hbs }\nchecks:`;
    const files = { 'game.yaml': GAME['game.yaml'].replace('checks:', other) };
    const { textOf, ...result } = await built({ only: ['staff where set = "frost"'] }, files);
    expect(result).toMatchObject({ ok: true, pieces: 1 });
    expect(await textOf('sheets.pdf')).not.toContain('DRAFT');
  });

  it.each([
    ['staff/artless', 'file-not-found'],
    ['staff/jewel', 'file-not-found'],
    ['staff/clerk', 'field-type'],
    ['staff where cost > 1', 'field-type'],
    ['staff where sett = 1', 'option-invalid'],
    ['staff where set = "none"', 'option-invalid'],
    ['count(staff)', 'option-invalid'],
  ])('is stopped at %s by %s', async (name, code) => {
    expect((await built({ only: [name] })).errors).toContain(code);
  });

  it('is parted at commas outside a formula', () => {
    const parts = ["a/Miner's Pick", 'b where c in ["x", "y"]', 'top(d, 2)', "e where f = 'g, h'", "i/Ox's"];
    expect(splitChoices(parts.join(', '))).toEqual(parts);
  });
});
