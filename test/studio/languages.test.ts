import { expect, it } from 'vitest';
import { startStudio } from '../../src/studio/server/start.ts';
import { translatedGame } from '../language/support.ts';
import { BROWSER, launch } from '../support/chromium.mjs';
import { afterThisFile } from '../support/cleanup.ts';

it.skipIf(!BROWSER)('translates side by side, with the face live, and saves through the log', async () => {
  const game = await translatedGame();
  game.change('staff.yaml', 'Fetch 2', 'Fetch 3');
  const [{ studio }, browser] = await Promise.all([startStudio(game.folder, { port: 0, lang: 'de' }), launch()]);
  afterThisFile(() => Promise.all([studio.close(), browser.close()]));
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(90_000);
  await page.goto(studio.url);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await button('Update the translation').click();
  await page.getByText('It was: Fetch 2 {coin}.').waitFor();
  await page.getByText(/^1 left of/).waitFor();

  const [box, face] = [page.getByLabel('staff/intern.text: Fetch 3 {coin}.'), page.getByAltText('Front of Praktikant')];
  await box.focus();
  const before = await face.getAttribute('src');
  await box.fill('Hole 4 {coin}.');
  await page.getByRole('button', { name: 'Mark the numbers as checked' }).waitFor();
  await box.fill('Hole "gern" 3 {coin}.');
  await page.getByText(/^All \d+ translated/).waitFor();
  await expect.poll(() => face.getAttribute('src'), { timeout: 60_000 }).not.toBe(before);
  await button('Save').click();
  await button('All saved').waitFor();
  expect(game.entry('staff/intern.text')).toMatchObject({ text: 'Hole "gern" 3 {coin}.', isFuzzy: false });

  await button('Add a language…').click();
  await page.getByLabel('The language’s code').fill('fr');
  await button('Add').click();
  await page.getByText(/^\d\d left of/).waitFor();
  await page.getByLabel('game.name: Tiny Office').fill('Petit bureau');
  await button('Save').click();
  await button('All saved').waitFor();
  expect(game.read('game.yaml')).toContain('fr: lang/fr.po');
  expect(game.read('lang/fr.po')).toContain('msgstr "Petit bureau"');
});
