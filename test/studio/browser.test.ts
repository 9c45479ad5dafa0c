import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../src/source/package.ts';
import { BROWSER, launch } from '../support/chromium.mjs';
import { CLI, cutsheet } from '../support/command.ts';
import { commandsIn } from '../support/docs.ts';
import { folderWith } from '../support/folder.ts';
import { BUSY_FLAGS } from '../support/node-flags.ts';
import { GAME } from './support.ts';

const PATIENCE = { timeout: 90_000 };
const STAFF = GAME['staff.yaml'];
const NO_BROWSER = 'no Chromium was found: put `chromium` on PATH, or set CUTSHEET_CHROMIUM';

if (!BROWSER && process.env.CUTSHEET_REQUIRE_BROWSER === '1') throw new Error(NO_BROWSER);
if (!BROWSER) process.stderr.write(`The studio's browser tests are skipped, because ${NO_BROWSER}.\n`);

describe.skipIf(!BROWSER)('the studio in Chromium', () => {
  let browser: Browser;
  const servers: ChildProcess[] = [];
  /** Most tests share one studio, since starting its threads is most of their cost. */
  let shared: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    [browser, shared] = await Promise.all([launch(), serve(folderWith(GAME))]);
  });
  afterAll(async () => {
    for (const server of servers) server.kill();
    await browser?.close();
  });

  /** Runs the real command in `folder`. */
  async function serve(folder: string, args = ['studio'], cli = CLI) {
    const server = spawn(process.execPath, [...BUSY_FLAGS, cli, ...args, '--port', '0'], { cwd: folder });
    servers.push(server);
    return { folder, server, url: String((await once(server.stdout, 'data'))[0]).trim() };
  }

  async function visit({ folder, server, url } = shared) {
    if (url === shared.url) for (const [name, text] of Object.entries(GAME)) writeFileSync(join(folder, name), text);
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    const faults: string[] = [];
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    context.setDefaultTimeout(PATIENCE.timeout);
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on('request', (request) => request.url().includes(new URL(url).host) || faults.push(request.url()));
    await page.goto(url);
    return {
      page,
      server,
      url,
      button: (name: string) => page.getByRole('button', { name, exact: true }),
      card: (name: string) => page.getByRole('option').filter({ has: page.getByText(name, { exact: true }) }),
      field: (name: string) => page.getByLabel(name, { exact: true }),
      read: (name: string) => readFileSync(join(folder, name), 'utf8'),
      write: (name: string, text: string) => writeFileSync(join(folder, name), text),
    };
  }

  it('gives dropped pictures to their rows as one step, and stores no other file', async () => {
    const { page, button, card, field } = await visit();
    await card('Clerk').click();
    const files = { '02 clerk final.svg': GAME['coin.svg'], 'boss.png': 'junk', 'nobody.svg': GAME['coin.svg'] };
    const dataTransfer = await page.evaluateHandle((all) => {
      const data = new DataTransfer();
      for (const [name, text] of Object.entries(all)) data.items.add(new File([text], name));
      return data;
    }, files);
    await page.getByRole('listbox').dispatchEvent('drop', { dataTransfer });
    await page.getByText(/Gave a picture to 1 row.*nobody.svg.*boss.png is not a/).waitFor();
    expect(await field('Art').inputValue()).toBe('art/02-clerk-final.svg');
    expect(readdirSync(join(shared.folder, 'art'))).toEqual(['02-clerk-final.svg']);
    await button('Undo').click();
    await page.getByText('All saved').waitFor();
  });

  it('previews and checks a cost as it is typed, keeps it through a reload, and saves one line', async () => {
    const { page, button, card, field, read } = await visit();
    const pixels = () =>
      page.getByAltText('Front of Clerk').evaluate(async (image: HTMLImageElement) => {
        await image.decode().catch(() => {});
        const canvas = document.createElement('canvas');
        canvas.getContext('2d')?.drawImage(image, 0, 0, 240, 336);
        return canvas.toDataURL();
      });
    await card('Intern').waitFor();
    await page.getByRole('listbox').press('ArrowRight');
    await page.keyboard.press('Enter');
    const before = await pixels();

    await field('Cost').fill('9');
    await page.getByRole('region', { name: 'Editor' }).getByText('Nobody can pay for this').waitFor();
    expect(await field('Cost').getAttribute('aria-invalid')).toBe('true');
    await expect.poll(pixels, PATIENCE).not.toBe(before);
    await card('Boss').click();
    await button('Problems: 1 error').click();
    await page.getByRole('region', { name: 'Problems' }).getByRole('button').click();
    await page.keyboard.type('3');
    await button('Problems: No problems').waitFor();

    await page.reload();
    expect(await field('Cost').inputValue()).toBe('3');
    expect(read('staff.yaml')).toBe(STAFF);
    await page.keyboard.press('Control+s');
    await page.getByText('Saved 1 change.').waitFor();
    expect(read('staff.yaml')).toBe(STAFF.replace('cost: 2', 'cost: 3'));

    await page.keyboard.press('Control+z');
    await expect.poll(() => field('Cost').inputValue(), PATIENCE).not.toBe('3');
    await button('Redo').click();
    await button('Duplicate').click();
    await card('Boss').click();
    await button('Delete').dblclick();
    await button('Table').click();
    await button('Name').click();
    await expect
      .poll(() => page.getByRole('rowheader').allTextContents(), PATIENCE)
      .toEqual(['Clerk', 'Clerk copy', 'Intern']);
    await page.reload();
    await button('2 unsaved changes').click();
    await page.getByRole('listitem', { name: 'Boss' }).getByText('deleted').waitFor();
    await page.keyboard.press('Control+s');
    await page.reload();
    await button('All saved').waitFor();
    expect(read('staff.yaml').match(/(?<=name: )\w+( copy)?/g)).toEqual(['Intern', 'Clerk', 'Clerk copy']);
  });

  it('follows another editor, outlives a broken file, and asks about a conflict', async () => {
    const { page, button, card, field, read, write } = await visit();
    await card('Boss').click();
    const markup = '<img src=x onerror="throw 1">';
    write('staff.yaml', STAFF.replace('name: Clerk', `name: ${markup}`));
    await card(markup).getByText(markup).waitFor();

    await field('Cost').fill('5');
    await page.getByAltText('Front of Boss').waitFor();
    write('staff.yaml', '- name: [');
    await page.getByRole('alert').getByText('staff.yaml:1').waitFor();
    expect(await page.getByAltText('Front of Boss').isVisible()).toBe(true);

    const theirs = STAFF.replace('cost: 4', 'cost: 3').replace('the credit', 'a nap');
    write('staff.yaml', theirs);
    await page.getByRole('region', { name: 'Conflict' }).getByRole('cell', { name: '3' }).waitFor();
    expect([await field('Cost').inputValue(), await field('Text').inputValue()]).toEqual(['5', 'Take a nap.']);
    await button('Keep my changes').click();

    await button('Rulebook').click();
    const book = page.frameLocator('iframe');
    const entries = await page.evaluate(() => history.length);
    write(
      'rules.md',
      `# Firing\n\n[Ask](https://example.invalid/) or see [the end](#end).\n\n${'Nobody is safe.\n\n'.repeat(60)}# End\n`,
    );
    expect(await book.getByRole('link', { name: 'Ask' }).getAttribute('target')).toBe('_blank');
    await book.locator('main a[href^="#"]').last().dispatchEvent('click');
    await book.getByText('Nobody is safe.').last().click();
    await page.keyboard.press('Control+s');
    await page.getByText('Saved 1 change.').waitFor();
    expect(read('staff.yaml')).toBe(theirs.replace('cost: 3', 'cost: 5'));
    write('rules.md', '# Firing\n\n[[Nobody]]\n');
    await page.getByText('Showing the last good book').waitFor();
    expect(await page.evaluate(() => history.length)).toBe(entries);
    await page.reload();
    await expect.poll(() => book.locator('html').evaluate(() => scrollY), PATIENCE).toBeGreaterThan(500);
  });

  it('undoes one edit of two tabs, and prints only what is on screen', async () => {
    const game = `${GAME['game.yaml']}print: { bleed: 1/8in }\n`;
    const { page, url, button, card, field, write } = await visit();
    write('game.yaml', game);
    await page.getByRole('searchbox').fill('red');
    await card('Intern').click();
    await button('Delete').click();
    await page.getByRole('heading', { name: 'Boss' }).waitFor();
    const other = await page.context().newPage();
    await other.goto(url);
    await other.getByLabel('Cost', { exact: true }).fill('5');
    await button('2 unsaved changes').waitFor();
    await button('Undo').click();
    await other.getByRole('button', { name: '1 unsaved change' }).click();
    await other.getByRole('button', { name: 'Discard the changes to Intern' }).click();
    await button('All saved').waitFor();
    await other.close();

    const asked: object[] = [];
    page.on('request', (request) => request.url().endsWith('/api/print') && asked.push(request.postDataJSON().options));
    await button('Print').click();
    expect(await field('Bleed').getByRole('option').first().textContent()).toBe('⅛ in (default)');
    await field('What to print').selectOption('badges');
    await field('Back offset').pressSequentially('1mm,0mm');
    await field('Backs').selectOption('none');
    await field('Paper').selectOption('a3');
    const sheets = page.getByRole('link', { name: 'sheets.pdf' });
    await sheets.waitFor();
    await field('Ink').selectOption('low');
    expect(await sheets.count()).toBe(0);
    write('game.yaml', game.replace('bleed:', 'paper: letter, bleed:'));
    await expect.poll(() => field('Paper').inputValue(), PATIENCE).toBe('');
    const [download] = await Promise.all([page.waitForEvent('download'), sheets.click()]);
    const chosen = Object.entries(asked.at(-1)).filter(([, value]) => value !== false);
    expect(Object.fromEntries(chosen)).toEqual({ backs: 'none', ink: 'low', only: ['badges'] });
    expect(readFileSync(await download.path(), 'latin1')).toContain('/MediaBox [0 0 612 792]');
    await button('Use the game’s settings').click();
    expect(await field('Back offset').inputValue()).toBe('1mm,0mm');
    await field('Back offset').press('Control+z');
    await field('Back offset').blur();
    await page.keyboard.press('Control+z');
    await page.getByText('Undid adding “Intern”.').waitFor();
    await button('Redo').click();
    await button('All saved').waitFor();
  });

  it('builds a deck on a phone, saves it, downloads its PDF, and vouches for nothing once stopped', async () => {
    const { page, server, button, card, field, read } = await visit();
    await page.setViewportSize({ width: 390, height: 800 });
    await button('Decks').click();
    await card('Boss').click();
    await page.getByText('2 in the deck · Not legal yet').waitFor();
    await button('Home-made card').click();
    await field('Name').fill('Office Cat');
    await page.getByAltText('Front of Office Cat').waitFor();
    await button('Done').click();
    await field('Open').selectOption({ label: 'A new deck' });
    await field('Open').selectOption({ label: 'My deck (unsaved)' });
    await page.keyboard.press('Control+s');
    await page.getByText('Saved decks/my-deck.yaml.').waitFor();
    expect(read('decks/my-deck.yaml')).toContain('Office Cat: 2');

    await button('Get the PDF').click();
    const sheets = page.getByRole('link', { name: 'sheets.pdf' });
    const [download] = await Promise.all([page.waitForEvent('download'), sheets.click()]);
    expect(download.suggestedFilename()).toBe('My deck.pdf');
    expect(readFileSync(await download.path(), 'latin1')).toMatch(/^%PDF/);
    await button('Close').click();
    await page.getByText('Legal', { exact: true }).waitFor();
    server.kill();
    await page.getByText('The studio has stopped').waitFor();
    expect(await page.getByText(/^(?:Legal|No problems|All saved)$/).count()).toBe(0);
  });

  it('shows an installed game read-only, then edits a copy of it', async () => {
    const installed = folderWith({ 'package.json': readFileSync(join(PACKAGE_ROOT, 'package.json')) });
    for (const name of ['dist', 'templates'])
      cpSync(join(PACKAGE_ROOT, name), join(installed, name), { recursive: true });
    cpSync(folderWith(GAME), join(installed, 'content/office'), { recursive: true });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(installed, 'node_modules'), 'junction');
    const { page, button, card, field, read } = await visit(
      await serve(folderWith(), ['studio', 'office'], join(installed, 'dist/cli.js')),
    );
    await card('Boss').click();
    expect(await field('Cost').isDisabled()).toBe(true);
    await button('Make an editable copy').click();
    await page
      .getByText(/my-office$/)
      .first()
      .waitFor();
    await field('Cost').fill('5');
    await button('Save').click();
    await page.getByText('Saved 1 change.').waitFor();
    expect(read('my-office/staff.yaml')).toBe(STAFF.replace('cost: 4', 'cost: 5'));
  });

  it('starts as its page in the manual says', async () => {
    const [make, open] = commandsIn('docs/studio.md');
    const folder = folderWith();
    expect(cutsheet(make, folder).status).toBe(0);
    const { page, button } = await visit(await serve(folder, open));
    await page.locator('.tile img').first().waitFor();
    await page.getByRole('option').first().click();
    await button('Choose Picture').click();
    await page
      .getByLabel('Add a picture…')
      .setInputFiles({ name: 'own.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(GAME['coin.svg']) });
    await button('1 unsaved change').waitFor();

    const overflowing = () =>
      [...document.querySelectorAll('header button, header select, main iframe')]
        .filter(
          (control) =>
            control.getBoundingClientRect().right >
            (control.closest('section') ?? document.body).getBoundingClientRect().right + 1,
        )
        .map((control) => control.outerHTML);
    for (const [view, landmark] of [
      ['Cards', '.panel'],
      ['Rulebook', 'iframe'],
      ['Balance', '.chart'],
    ]) {
      await button(view).click();
      await page.locator(landmark).first().waitFor();
      for (const width of [1024, 800, 390]) {
        await page.setViewportSize({ width, height: 800 });
        expect(await page.evaluate(overflowing), `${view} at ${width}`).toEqual([]);
      }
    }
  });
});
