import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { build, check } from '../../src/index.ts';
import { commandLine, cutsheet } from '../support/command.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

const GAME = `name: Tiny Office
version: 1.10
values: { hand_size: 3 }
components:
  staff:
    front: front.hbs
    back: back.hbs
    fields: { power: integer }
    items: staff.yaml
`;
const FILES = {
  'game.yaml': `${GAME}rulebooks: { rules: rules.md }\n`,
  'staff.yaml': '- { name: Intern, power: 0, copies: 9 }\n- { name: Boss, power: 3 }\n',
  'front.hbs': '<div style="padding: 6mm">{{name}} has {{power}}</div>',
  'back.hbs': '<div style="padding: 6mm">Behind {{name}}</div>',
  'rules.md': '# Setup\n\nDeal `= hand_size` cards.\n',
};
const KIT = [
  '.cutsheet-files.json',
  'game.json',
  'how-to-print.pdf',
  'manifest.json',
  'rules-booklet.pdf',
  'rules.html',
  'rules.pdf',
  'sheets.pdf',
];

const bytesOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]));

async function built(options = {}) {
  const game = folderWith(FILES);
  const out = join(game, 'kit');
  const rebuild = (more = {}) => build(game, { out, ...options, ...more });
  const edit = (name, text) => writeFileSync(join(game, name), text);
  return { game, out, rebuild, edit, result: await rebuild() };
}

describe('build', () => {
  it('writes the whole kit, at true size and with each back behind its front', async () => {
    const { out, result } = await built({ paper: 'letter' });
    expect(result).toMatchObject({ ok: true, diagnostics: [], pieces: 10, pages: 4 });
    expect(readdirSync(out).sort()).toEqual(KIT);

    const { pages, preferences } = await readPdf(readFileSync(join(out, 'sheets.pdf')));
    expect(preferences).toMatchObject({ PrintScaling: 'None' });
    expect(pages[0]).toMatchObject({ width: 612, height: 792, text: expect.stringMatching(/Tiny Office.*1\.10/) });
    const interns = pages[0].texts.filter(({ text }) => text === 'Intern has 0');
    expect([interns.length, interns[1].x - interns[0].x, interns[3].y - interns[0].y]).toEqual([
      9,
      expect.closeTo(180),
      expect.closeTo(252),
    ]);
    const [[front], [back]] = [await pages[2].forms(), await pages[3].forms()];
    expect([pages[2].text, pages[3].text]).toEqual([
      expect.stringContaining('Boss has 3'),
      expect.stringContaining('Behind Boss'),
    ]);
    expect([back.x, back.y]).toEqual([expect.closeTo(612 - front.x - front.width), expect.closeTo(front.y)]);
    expect(JSON.parse(readFileSync(join(out, 'game.json'), 'utf8')).values).toEqual({ hand_size: 3 });
  });

  it('gives the same bytes whatever the folder, locale, clock or cache', async () => {
    const { game, out } = await built();
    const elsewhere = { TZ: 'Asia/Tokyo', LC_ALL: 'tr_TR.UTF-8' };
    for (const flags of [[], ['--no-cache']]) {
      const cwd = folderWith();
      expect(cutsheet(['build', game, '--out', 'kit', ...flags], cwd, elsewhere).status).toBe(0);
      expect(bytesOf(join(cwd, 'kit'))).toEqual(bytesOf(out));
    }
  });

  it('reports faults of every phase in one run, as check does, and leaves the earlier kit whole', async () => {
    const { game, out, rebuild, edit } = await built();
    const before = bytesOf(out);
    edit('staff.yaml', `- { name: Intern, power: lots }\n- { name: ${'Boss '.repeat(400)}, power: 3 }\n`);
    edit('back.hbs', '<div>{{nmae}}</div>');
    edit('rules.md', '# Setup\n\nDeal `= hand_size -> 4` cards.\n');
    const result = await rebuild();
    expect(result).toMatchObject({ ok: false, files: [] });
    expect(result.diagnostics.map(({ file, line }) => `${file}:${line}`).sort()).toEqual([
      'back.hbs:1',
      'rules.md:3',
      'staff.yaml:1',
      'staff.yaml:2',
    ]);
    expect((await check(game)).diagnostics).toEqual(result.diagnostics);
    expect(bytesOf(out)).toEqual(before);
  });

  it('removes a dropped rulebook’s files, and keeps the others through a partial build', async () => {
    const { out, rebuild, edit } = await built();
    edit('kit/mine.pdf', 'mine');
    await rebuild({ oneEach: true });
    expect(readdirSync(out).sort()).toEqual([...KIT, 'mine.pdf'].sort());
    expect(JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8')).files).toContain('rules.pdf');
    edit('game.yaml', GAME);
    await rebuild({ oneEach: true });
    expect(readdirSync(out).sort()).toEqual([...KIT.filter((name) => !name.startsWith('rules')), 'mine.pdf'].sort());
  });

  it('leaves no sheets of an earlier reprint when there is nothing to print, but keeps those compared with', async () => {
    const { game, out, rebuild, edit } = await built();
    const reprint = join(game, 'reprint');
    edit('staff.yaml', FILES['staff.yaml'].replace('power: 3', 'power: 4'));
    await rebuild({ out: reprint, changedSince: out });
    const printed = bytesOf(reprint);
    expect(await rebuild({ out: reprint, changedSince: reprint })).toMatchObject({ ok: true, files: [] });
    expect(bytesOf(reprint)).toEqual(printed);
    edit('staff.yaml', FILES['staff.yaml']);
    expect(await rebuild({ out: reprint, changedSince: out })).toMatchObject({ ok: true, pages: 0 });
    expect(readdirSync(reprint).sort()).toEqual(['.cutsheet-files.json', 'game.json', 'manifest.json']);
  });

  it('puts a reprint beside the kit, and writes nothing where nothing changed', async () => {
    const cwd = folderWith(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`tiny/${name}`, text])));
    const reprint = () => commandLine(['build', 'tiny', '--changed-since', 'out/tiny/manifest.json'], cwd);
    await commandLine(['build', 'tiny'], cwd);
    writeFileSync(join(cwd, 'tiny/game.yaml'), FILES['game.yaml'].replace('1.10', '2.0'));
    expect(await reprint()).toMatchObject({ status: 0, stdout: expect.stringContaining('Nothing has changed') });
    expect(readdirSync(join(cwd, 'out/tiny')).sort()).toEqual(KIT);

    writeFileSync(join(cwd, 'tiny/staff.yaml'), FILES['staff.yaml'].replace('power: 3', 'power: 4'));
    expect((await reprint()).stdout).toMatch(/1 piece on 2 pages of A4, two-sided.\nThrow away:\n.*Boss/);
    expect(existsSync(join(cwd, 'out/tiny/reprint/sheets.pdf'))).toBe(true);
  });

  it.skipIf(process.platform === 'win32')('does not follow an `out` link that came with the game', async () => {
    const [game, elsewhere] = [folderWith(FILES), folderWith()];
    symlinkSync(elsewhere, join(game, 'out'));
    expect(await commandLine(['build'], game)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('output-occupied'),
    });
    expect(readdirSync(elsewhere)).toEqual([]);
  });
});

it('counts a die as one piece, whatever its sides', async () => {
  const die = 'kind: dice, items: [{ name: A, copies: 4 }, { name: B, copies: 2 }]';
  const game = folderWith({ 'game.yaml': `components: { a: { count: 2, ${die} }, b: { style: net, ${die} } }` });
  expect(await build(game, { out: folderWith() })).toMatchObject({ ok: true, pieces: 3 });
});
