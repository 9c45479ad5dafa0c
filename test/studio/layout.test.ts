// A whole game by pointer and keys, from a spreadsheet to its PDF.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, it, onTestFinished } from 'vitest';
import { build, check } from '../../src/index.ts';
import { startStudio } from '../../src/studio/server/start.ts';
import { BROWSER, launch } from '../support/chromium.mjs';
import { folderWith } from '../support/folder.ts';
import { type Picture, readPdf } from '../support/pdf.ts';

const require = createRequire(import.meta.url);
const CSV = 'Name,Type,Power\nEmber Fox,Fire,2\nOld Glacier Bear,Ice,3\n';
/** Some sixty steps, each of which waits for the canvas. */
const SLOW = { timeout: 600_000 };
const POINTS_PER_MM = 72 / 25.4;
/** Each thing gets a colour that nothing else has, by which it is found again. */
const COLORS = { shape: '#00ff00', type: '#ff00ff', pips: '#0000ff', power: '#00ffff' };

/** The edges of all that has this colour, in millimetres. `origin` is the trim's corner, in pixels. */
function edgesOf({ width, height, data }: Picture, color: string, origin: number[], perMm: number): number[] {
  const wanted = Buffer.from(color.slice(1), 'hex');
  const found = [width, height, 0, 0];
  for (let at = 0; at < width * height; at++) {
    if (
      Math.abs(data[4 * at] - wanted[0]) +
        Math.abs(data[4 * at + 1] - wanted[1]) +
        Math.abs(data[4 * at + 2] - wanted[2]) >
      70
    )
      continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    found.splice(
      0,
      4,
      Math.min(found[0], x),
      Math.min(found[1], y),
      Math.max(found[2], x + 1),
      Math.max(found[3], y + 1),
    );
  }
  expect(found[2], `something is ${color}`).toBeGreaterThan(0);
  return found.map((edge, at) => (edge - origin[at % 2]) / perMm);
}

it.skipIf(!BROWSER)('makes a game of a sheet with no code, which prints as the canvas showed', SLOW, async () => {
  const workingFolder = folderWith();
  const [browser, { studio }] = await Promise.all([launch(), startStudio(undefined, { port: 0, workingFolder })]);
  onTestFinished(() => Promise.all([browser.close(), studio.close()]).then(() => {}));
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, deviceScaleFactor: 2 });
  page.setDefaultTimeout(90_000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('request', (request) => request.url().startsWith(studio.url) || faults.push(request.url()));
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const box = (name: string) => page.getByRole('textbox', { name, exact: true });
  const layer = (name: string) =>
    page.getByRole('listbox', { name: 'Layers' }).getByRole('option', { name, exact: true });
  const settle = () => page.locator('.canvas[aria-busy=false]').waitFor();
  async function act(step: Promise<unknown>) {
    await step;
    await settle();
  }
  const type = (name: string, text: string) =>
    act(
      box(name)
        .fill(text)
        .then(() => page.keyboard.press('Enter')),
    );
  const choose = (name: string, label: string) =>
    act(page.getByRole('combobox', { name, exact: true }).selectOption({ label }));
  const measures = () =>
    Promise.all(
      ['From the left', 'From the top', 'Width', 'Height'].map(async (name) => Number(await box(name).inputValue())),
    );
  async function expectAccessible(screen: string) {
    if (!(await page.evaluate('window.axe')))
      await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
    const { violations } = await page.evaluate<{ violations }>('axe.run({ resultTypes: ["violations"] })');
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      screen,
    ).toEqual([]);
  }

  await page.goto(studio.url);
  await page.getByLabel('Choose files…').waitFor({ state: 'attached' });
  await expectAccessible('the start page');
  await page
    .getByLabel('Choose files…')
    .setInputFiles({ name: 'beasts.csv', mimeType: 'text/csv', buffer: Buffer.from(CSV) });
  await page.getByLabel('Name of the game').fill('Wilds');
  await page.getByRole('radio', { name: 'Party card' }).check();
  await page.getByRole('combobox', { name: 'Board' }).selectOption({ label: 'A track round the edge' });
  await button('Make the game').click();
  await button('Layout').click();
  await settle();
  const template = join(workingFolder, 'wilds/templates/beasts.hbs');

  const sheet = page.locator('.sheet-of-face');
  const area = await sheet.boundingBox();
  const perMm = area.width / (63.5 + 6.35);
  const at = (x: number, y: number) => [area.x + (x + 3.175) * perMm, area.y + (y + 3.175) * perMm] as const;
  async function drag(from: readonly [number, number], to: readonly [number, number]) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    await act(page.mouse.up());
  }
  const drop = (field: string, x: number, y: number) =>
    act(
      button(`Add ${field} to the face`).dragTo(sheet, {
        targetPosition: { x: (x + 3.175) * perMm, y: (y + 3.175) * perMm },
      }),
    );

  // A shape: dragged until it snaps to the safe zone, resized by its corner, and nudged.
  await act(button('Add shape').click());
  await type('Fill', COLORS.shape);
  await drag(at(32, 44), at(15.4, 14));
  expect((await measures())[0]).toBe(3);
  const [x, y, width, height] = await measures();
  await drag(at(x + width, y + height), at(x + 12, y + 8));
  for (const key of ['Shift+ArrowRight', 'ArrowDown']) await act(page.keyboard.press(key));
  const shape = await measures();
  expect(shape.slice(0, 2)).toEqual([8, y + 0.5]);
  expect(shape[2]).toBeLessThan(14);

  // Two fields in a stack, in a font of the designer's own.
  await drop('Type', 20, 64);
  await type('Text colour', COLORS.type);
  await type('Width', '20');
  const font = page.getByLabel('Add font…');
  await font.setInputFiles({ name: 'fake.ttf', mimeType: 'font/ttf', buffer: Buffer.from('not a font') });
  await page.getByText('is not a font').waitFor();
  await font.setInputFiles(require.resolve('@fontsource-variable/recursive/files/recursive-latin-wght-normal.woff2'));
  await page.getByText('Added the font').waitFor();
  await choose('Weight', 'Black');
  await type('Size', '12');
  await drop('Power', 50, 64);
  await type('Text colour', COLORS.power);
  await layer('Type')
    .last()
    .click({ modifiers: ['Shift'] });
  await act(button('Stack in a row').click());

  // Pips that count a field, turned from the keyboard, and shown on a condition.
  await act(button('Add pips').click());
  await choose('How many', 'Power');
  await type('Icon colour', COLORS.pips);
  await type('From the top', '10');
  await act(page.getByRole('application').press('r'));
  await choose('Show', 'If a formula holds');
  await page.getByRole('textbox', { name: 'Formula' }).fill('');
  await page.keyboard.type('pow');
  await page.getByRole('option', { name: /^power.*of beasts/ }).waitFor();
  await page.keyboard.press('Escape');
  await choose('Show', 'If type');
  await expectAccessible('the layout editor');

  // Undo, a reload and a change on disk lose nothing.
  await page.getByRole('application').press('Delete');
  await settle();
  const layers = await page.locator('.layer').count();
  await page.keyboard.press('Control+z');
  await expect.poll(() => page.locator('.layer').count(), { timeout: 60_000 }).toBe(layers + 1);
  writeFileSync(template, `{{!-- From another editor. --}}\n${readFileSync(template, 'utf8')}`);
  await page.reload();
  await button('Code').click();
  await page.locator('.cm-content').getByText('From another editor').waitFor();
  await expectAccessible('the code pane');
  await button('Close the code').click();

  // A space of the board, and a sentence of the rules, reached by a click on the page.
  await choose('Component', 'Board');
  await layer('“7”').click();
  await act(box('Words').fill('Miss a turn'));
  await layer('“Miss a turn”').waitFor();
  await button('Rulebook').click();
  await page.frameLocator('iframe').getByText('The youngest player starts').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' Mind the [[Emb');
  await page.getByRole('option', { name: 'Ember Fox' }).click();
  await expectAccessible('the rules');
  await button('Layout').click();
  await choose('Component', 'Beasts');
  await page.getByRole('img', { name: 'Front of Ember Fox' }).waitFor();
  await page.keyboard.press('Control+s');
  await page.getByText('All saved').waitFor();
  await settle();

  const game = join(workingFolder, 'wilds');
  expect(await check(game, { strict: true })).toMatchObject({ ok: true, diagnostics: [] });
  expect(readFileSync(template, 'utf8')).toMatch(
    /^\{\{!-- From another editor.*\{\{#if type\}\}<div class="pips">\{\{#repeat power\}\}/s,
  );
  expect(readFileSync(join(game, 'templates/board.hbs'), 'utf8')).toContain('>Miss a turn</div>');
  expect(readFileSync(join(game, 'rules.md'), 'utf8')).toContain('clockwise. Mind the [[Ember Fox]]\n');
  const shown = PNG.sync.read(await page.screenshot());
  const { files } = await build(game, { out: join(workingFolder, 'kit'), only: ['beasts/ember-fox'], backs: 'none' });
  const [printed] = (await readPdf(readFileSync(files.find((file) => file.endsWith('sheets.pdf'))))).pages;
  const face = (await printed.forms()).find(({ depth }) => depth === 0);
  const dpi = 254;
  const pixels = await printed.pixels(dpi);
  const corner = [face.x, face.y].map((points) => (points / POINTS_PER_MM) * 10);
  const now = await sheet.boundingBox();
  const scale = (2 * now.width) / (63.5 + 6.35);
  const origin = [now.x, now.y].map((edge) => 2 * edge + 3.175 * scale);
  // The strip under the canvas has the same colours.
  const canvas = { ...shown, height: Math.floor(2 * (now.y + now.height)) };
  for (const [name, color] of Object.entries(COLORS)) {
    const [onCanvas, inPrint] = [edgesOf(canvas, color, origin, scale), edgesOf(pixels, color, corner, dpi / 25.4)];
    for (const [side, edge] of inPrint.entries())
      expect(Math.abs(edge - onCanvas[side]), `${name}: ${inPrint} and ${onCanvas}`).toBeLessThan(0.2);
  }
  const typed = [shape[0], shape[1], shape[0] + shape[2], shape[1] + shape[3]];
  for (const [side, edge] of edgesOf(pixels, COLORS.shape, corner, dpi / 25.4).entries())
    expect(Math.abs(edge - typed[side])).toBeLessThan(0.2);
  expect(faults).toEqual([]);
});
