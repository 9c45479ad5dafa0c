import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundledProfile } from '../../../src/output/press/press.ts';
import { Separation } from '../../../src/output/press/separation.ts';
import { folderWith } from '../../support/folder.ts';
import { colorAt } from '../../support/pdf.ts';
import { distance, grainy } from '../../support/pictures.ts';
import { mostInk, popplerPage, popplerTexts, readPress, run } from '../../support/press.ts';
import { exported } from './support.ts';

const MM = 72 / 25.4;
const GAME = `format: 1
name: Café <Noir>
designer: A & B
rulebooks: { rules: rules.md }
components:
  plain:
    size: poker
    front: plain.hbs
    back: back.hbs
    items: [{ name: Ace, copies: 2 }, { name: King }]
  layered: { size: 1.625x2.5in, front: layered.hbs, items: [{ name: Veil }] }
  coins:
    { kind: tokens, size: 20mm, shape: round, front: flat.hbs, back: flat.hbs, items: [{ name: Red, color: "#c03030", copies: 5 }, { name: Teal, color: "#1d6a73", copies: 2 }] }
  meeples: { kind: standees, size: 20x30mm, front: flat.hbs, items: [{ name: Pawn, color: "#f2c14e" }] }
  map: { kind: board, size: 400x300mm, folds: half, front: flat.hbs, items: [{ name: Map, color: "#00ff00" }] }
  box: { kind: box, holds: plain, items: [{ name: Box }] }
  dice: { kind: supply, items: [{ name: Six-sided die, copies: 2 }] }
`;
const TEXT = 'padding: 6mm; color: #222; font-size: 12pt';

let game: string;
let dtc: Awaited<ReturnType<typeof exported>>;
let factory: typeof dtc;
const pathOf = (result, name: string) => join(result.folder, `${name}.pdf`);
const pdfsOf = (result) => result.files.filter((file) => file.endsWith('.pdf'));
const files = new Map<string, ReturnType<typeof readPress>>();
const read = (file: string) => files.get(file) ?? files.set(file, readPress(file)).get(file);

beforeAll(async () => {
  game = folderWith({
    'game.yaml': GAME,
    'rules.md':
      '# Play\n\nSee [the site](https://example.com).\n\n::page\n\n# End\n\nDone.\n\n::page\n\n# More\n\nNo.\n',
    'plain.hbs': `<div style="background: linear-gradient(#fbf7ee, #200010); ${TEXT}">{{name}}
      <img src="photo.png" style="width: 20mm; height: 20mm"></div>`,
    'back.hbs': '<div style="background: black; color: white; padding: 6mm">Back</div>',
    'layered.hbs': `<div style="background: #f2c14e; ${TEXT}"><div style="position: relative">Under
        <img src="veil.png" style="position: absolute; left: 0; top: 0; width: 25mm; height: 6mm; opacity: .1"></div>
      <div style="margin-top: 8mm; background: #ffffff80; box-shadow: 0 0 1mm #0008">{{name}}</div>
      <div style="height: 5mm; background: linear-gradient(red, transparent)"></div></div>`,
    'flat.hbs': '<div style="background: {{color}}"></div>',
    'photo.png': await grainy(120, 120).ensureAlpha().png().toBuffer(),
    'veil.png': await grainy(160, 40, 4).png().toBuffer(),
  });
  dtc = await exported('pages', game, { for: 'dtc' });
  factory = await exported('pages', game, { for: 'factory' });
  expect(
    [dtc, factory].flatMap(({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error')),
  ).toEqual([]);
}, 120_000);

describe.each([
  ['dtc', 'PDF/X-1a:2003', '1.4', 'CGATS TR 003', 'swop', 240, 9],
  ['factory', 'PDF/X-4', '1.6', 'FOGRA39', 'fogra', 300, 3 * MM],
])('every file for %s', (service, standard, version, condition, profile, ink, bleed) => {
  const all = () => pdfsOf(service === 'dtc' ? dtc : factory);

  test('says what it is, and which press it is for', () => {
    for (const file of all()) {
      const pdf = read(file);
      expect(pdf.version).toBe(version);
      expect(pdf.info).toMatchObject({
        '/GTS_PDFXVersion': `u:${standard}`,
        '/Trapped': '/False',
        '/Title': expect.stringContaining('Café <Noir>'),
        '/CreationDate': expect.any(String),
        '/ModDate': expect.any(String),
      });
      expect(pdf.trailer['/ID']).toHaveLength(2);
      const intents = pdf.catalog['/OutputIntents'].map(pdf.get);
      expect(intents).toMatchObject([{ '/S': '/GTS_PDFX', '/OutputConditionIdentifier': `u:${condition}` }]);
      expect(pdf.bytesOf(intents[0]['/DestOutputProfile']).equals(bundledProfile(profile))).toBe(true);
    }
    expect(run('pdfinfo', all()[0]).toString()).toMatch(new RegExp(`PDF subtype: +${standard}\n`));
  });

  test('has its trim within its bleed', () => {
    for (const page of all().flatMap((file) => read(file).pages)) {
      const [, , width, height] = page['/MediaBox'];
      expect(page['/BleedBox']).toEqual(page['/MediaBox']);
      expect(page['/TrimBox']).toEqual(
        [bleed, bleed, width - bleed, height - bleed].map((at) => expect.closeTo(at, 2)),
      );
      expect([page['/CropBox'], page['/ArtBox']]).toEqual([undefined, undefined]);
    }
  });

  test(`holds no RGB, link or missing font, and at most ${ink}% ink`, () => {
    for (const file of all()) {
      const pdf = read(file);
      expect(pdf.json).not.toMatch(/RGB|\/Annots|\/JavaScript|\/TR"|\/Encrypt|DCTDecode/);
      expect(pdf.operators).not.toMatch(/ (rg|RG)\b/);
      expect(mostInk(pdf)).toBeLessThanOrEqual(ink);
      for (const font of run('pdffonts', file).toString().trim().split('\n').slice(2))
        expect(font).toMatch(/ yes +yes +yes /);
    }
  });

  test('has black text in black ink alone, and a rich black ground', () => {
    const { operators } = read(all().find((file) => file.endsWith('plain.pdf')));
    const inks = [...operators.matchAll(/((?:[\d.]+ ){4})k\b[^k]*?T[jJ]/g)].map(([, values]) => values.trim());
    expect(new Set(inks)).toEqual(new Set(['0 0 0 1', '0 0 0 0']));
    expect(operators).toMatch(/(0\.[3-9]\d* ){3}(1|0\.9\d*) k/);
  });
});

describe('DriveThruCards', () => {
  test('gets every copy of each deck, back before front', () => {
    expect(dtc.names).toEqual(['layered.pdf', 'plain.pdf', 'quantities.csv']);
    expect(popplerTexts(pathOf(dtc, 'plain'))).toEqual(['Back', 'Ace', 'Back', 'Ace', 'Back', 'King']);
    expect(read(pathOf(dtc, 'plain')).pages[0]['/MediaBox']).toEqual([0, 0, 198, 270]);
    expect(popplerTexts(pathOf(dtc, 'layered'))).toEqual(['', 'Under Veil']);
  });

  test('names what it leaves out or blank', () => {
    expect(dtc.diagnostics.map(({ code, message }) => `${code} ${/`(.*?)`/.exec(message)[1]}`).sort()).toEqual([
      'export-blank-back layered',
      ...['box', 'coins', 'map', 'meeples'].map((key) => `export-size ${key}`),
    ]);
  });

  test('gets no transparency, and only the face that had some is flattened', () => {
    for (const file of pdfsOf(dtc)) expect(read(file).json).not.toMatch(/\/(SMask|ca|CA|BM|Group|OCProperties)"/);
    expect(read(pathOf(dtc, 'plain')).images.map((image) => image['/Width'])).toEqual([120]);
    const { images, operators } = read(pathOf(dtc, 'layered'));
    expect(images, 'the veil and the shadow').toHaveLength(2);
    expect(operators, 'the text over the shadow').toMatch(/0 0 0 1 k[^k]*?T[jJ]/);
    expect(images[0].data.includes(Buffer.from([0, 0, 0, 255, 0, 0, 0, 255])), 'the text under the veil').toBe(true);
    const [flat, live] = [popplerPage(pathOf(dtc, 'layered'), 2), popplerPage(pathOf(factory, 'layered'), 1)];
    for (const y of [15, 50, 70, 100, 150])
      expect(distance(colorAt(flat, 90, y), colorAt(live, 90, y))).toBeLessThan(40);
  });

  test('keeps to its limit with a profile that allows more ink', async () => {
    const profile = join(folderWith({ 'press.icc': bundledProfile('fogra') }), 'press.icc');
    const pdf = readPress(pathOf(await exported('pages', game, { for: 'dtc', profile, only: ['plain'] }), 'plain'));
    expect(mostInk(read(pathOf(factory, 'plain')))).toBeGreaterThan(260);
    expect(mostInk(pdf)).toBeLessThanOrEqual(240);
    const intent = pdf.get(pdf.catalog['/OutputIntents'][0]);
    expect(intent).toMatchObject({
      '/OutputConditionIdentifier': 'u:Custom',
      '/Info': expect.stringContaining('FOGRA39'),
    });
    expect(pdf.bytesOf(intent['/DestOutputProfile']).equals(readFileSync(profile))).toBe(true);
  });
});

describe('a factory', () => {
  test('gets no blend, which would add inks past the limit, and keeps its die lines', async () => {
    const blended = folderWith({
      'game.yaml': 'components: { dark: { kind: tokens, size: 15mm, front: a.hbs, items: [{ name: A }] } }',
      'a.hbs':
        '<div style="background: #401000"><div style="height: 9mm; background: #001040; mix-blend-mode: multiply"></div></div>',
    });
    const pdf = readPress(pathOf(await exported('pages', blended, { for: 'factory' }), 'punchboards'));
    expect(pdf.json).not.toContain('/Multiply');
    expect(pdf.json).toContain('Die lines');
    expect(pdf.images).toHaveLength(1);
    expect(mostInk(pdf)).toBeLessThanOrEqual(300);
  });

  test('gets a list of the parts', () => {
    expect(factory.read('parts.csv').toString().trim().split('\r\n').slice(1)).toEqual([
      'Plain,cards,3,63.5,88.9,4/4,plain.pdf,"2 different fronts; one back, on the last page"',
      'Layered,cards,1,41.3,63.5,4/0,layered.pdf,',
      'Map,board,1,400,300,4/0,map.pdf,folds in half',
      expect.stringMatching(/^Box,tuck box,1,.*,4\/0,box.pdf,/),
      expect.stringMatching(
        /^Punchboard 1,punchboard,1,218,46,4\/4,punchboards.pdf,"8 pieces: 1 × Meeples .* 7 × Coins/,
      ),
      expect.stringMatching(/,booklet,1,148,210,4\/4,rules.pdf,"?4 pages/),
      'Stands for standees,not printed,1,,,,,',
      'Six-sided die,not printed,2,,,,,',
    ]);
    expect(popplerTexts(pathOf(factory, 'plain'))).toEqual(['Ace', 'King', 'Back']);
    expect(read(pathOf(factory, 'rules')).pages).toHaveLength(4);
  });

  test('gets metadata that agrees with the file, and live transparency', () => {
    const pdf = read(pathOf(factory, 'layered'));
    const xmp = run('pdfinfo', '-meta', pathOf(factory, 'layered')).toString();
    for (const entry of ['GTS_PDFXVersion>PDF/X-4<', 'Trapped>False<', 'DocumentID>uuid:', 'InstanceID>uuid:'])
      expect(xmp).toContain(entry);
    for (const entry of ['VersionID>1<', 'RenditionClass>default<', 'Café &#60;Noir&#62;: Layered', 'A &#38; B'])
      expect(xmp).toContain(entry);
    expect(pdf.json).toMatch(/"\/ca":0\.5/);
    expect(pdf.pages[0]['/Group']).toMatchObject({ '/CS': '/DeviceCMYK' });
  });

  test('gets die lines on the trim, as overprinting spot colours on their own layer', () => {
    const pdf = read(pathOf(factory, 'map'));
    const [page] = pdf.pages;
    const named = (kind: string, name: string) => pdf.get(pdf.get(page['/Resources'])[kind][name]);
    const [, layer, inside] = /\/OC (\S+) BDC(.*)EMC/s.exec(page.content);
    expect(named('/Properties', layer)).toEqual({ '/Type': '/OCG', '/Name': 'u:Die lines' });
    expect(pdf.catalog['/OCProperties']['/OCGs'].map(pdf.get)).toEqual([named('/Properties', layer)]);
    expect(named('/ExtGState', /(\S+) gs/.exec(inside)[1])).toMatchObject({ '/OP': true });
    const lines = [...inside.matchAll(/(\S+) CS .* w (.*) S/g)].map(([, space, path]) => [
      ...named('/ColorSpace', space).slice(0, 2),
      [...new Set(path.match(/[\d.]+/g).map((at) => Math.round((at / MM) * 10) / 10))].sort((a, b) => a - b),
    ]);
    expect(lines).toEqual([
      ['/Separation', '/Cut', [3, 303, 403]],
      ['/Separation', '/Crease', [3, 203, 303]],
    ]);
    expect(read(pathOf(factory, 'box')).json).toContain('/Crease');
  });

  test('gets each token’s back behind its front', () => {
    const [front, back] = [1, 2].map((page) => popplerPage(pathOf(factory, 'punchboards'), page));
    const along = (png, isMirrored: boolean) =>
      Array.from({ length: 8 }, (_, index) => {
        const x = Math.round((3 + 18 + 26 * index) * MM);
        return colorAt(png, isMirrored ? png.width - x : x, Math.round(21 * MM));
      });
    expect(along(back, true)).toEqual(along(front, false));
    expect(new Set(along(front, false)).size).toBe(3);
  });

  test('is warned of the colours that ink cannot match, and of no other', () => {
    expect(factory.diagnostics).toMatchObject([
      {
        code: 'export-colour',
        message: expect.stringContaining('`map`'),
        notes: [expect.stringMatching(/^#00ff00 prints as/)],
      },
    ]);
  });
});

test('a soft proof dulls what ink cannot match, and leaves the rest', async () => {
  const separation = await Separation.open(bundledProfile('swop'), 240);
  const { data } = separation.proof({ width: 3, height: 1, data: Buffer.from('00ff001d6a73ffffff', 'hex') });
  const [green, teal, white] = Buffer.from(data)
    .toString('hex')
    .match(/.{6}/g)
    .map((hex) => `#${hex}`);
  expect(distance(green, '#00ff00')).toBeGreaterThan(60);
  expect(distance(teal, '#1d6a73')).toBeLessThan(10);
  expect(white).toBe('#ffffff');
});

test.each([
  ['is not an ICC profile', () => Buffer.from('hello')],
  ['is not an ICC profile', () => Buffer.alloc(0)],
  ['is a profile for RGB', (bytes) => bytes.fill('RGB ', 16, 20)],
  ['is not a printer’s', (bytes) => bytes.fill('scnr', 12, 16)],
  ['is cut short', (bytes) => bytes.subarray(0, 5_000)],
  ['is damaged', (bytes) => bytes.fill(0xff, 128)],
  ['does not exist', () => join(game, 'none.icc')],
  ['is not a file', () => game],
])('a profile that %s is refused', async (reason, spoil) => {
  const result = await exported('pages', game, { for: 'factory', profile: spoil(Buffer.from(bundledProfile('swop'))) });
  expect(result).toMatchObject({
    files: [],
    diagnostics: [{ code: 'option-invalid', message: expect.stringContaining(reason) }],
  });
});
