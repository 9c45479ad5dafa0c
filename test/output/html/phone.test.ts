import { afterAll, expect, it } from 'vitest';
import { bookFrom } from '../../rulebook/support.ts';
import { launch } from '../../support/chromium.mjs';

const { html } = await bookFrom(`
Café rules.[^a] <!-- secret -->

| Department | Headquarters | Responsibility | Compensation |
|---|---|---|---|
| Administration | Johannesburg | 12 | 4 {coin} |

| A | B |
|---|---|
| 1 | 2 |

${'Filler.\n\n'.repeat(40)}
::cards[staff]{side=none}

::glossary[staff where power > 9 or copies = 2]{term=Boss text=Leads.}

[^a]: A footnote.`);
const browser = await launch();
afterAll(() => browser.close());
const page = await browser.newPage({ viewport: { width: 390, height: 700 } });
const complaints: string[] = [];
page.on('console', (message) => complaints.push(message.text()));
await page.setContent(await html());

it('fits a phone, with contents even where there is no heading', async () => {
  expect(await page.locator('nav a:visible').allInnerTexts()).toEqual(['Contents', 'Intern', 'Manager', 'Boss']);
  const spills = await page.$$eval('html, .table', (all) => all.map((each) => each.scrollWidth - each.clientWidth));
  expect(spills).toEqual([0, 0, 0]);
  const displays = () => page.$$eval('table', (all) => all.map((each) => getComputedStyle(each).display));
  expect(await displays()).toEqual(['block', 'table']);
  const lines = await page.getByText('Johannesburg').evaluate((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  });
  expect(lines).toBe(1);
});

it('gives a part’s style to that part alone', async () => {
  const indents = await page.$$eval('.entry p, dl > div', (all) =>
    all.map((each) => getComputedStyle(each).textIndent),
  );
  expect(indents.map((indent) => indent === '0px')).toEqual([...Array(indents.length - 1).fill(true), false]);
});

it('finds words, icons and notes, but no comment', async () => {
  const found = async (query: string) => {
    await page.getByRole('searchbox').fill(query);
    return page.locator('form button:visible').allTextContents();
  };
  expect(await found('CAFE')).toEqual(['Café rules.']);
  expect(await found('secret')).toEqual([]);
  expect(await found('footnote')).toEqual(['A footnote.']);
  expect(await found('intern coin')).toEqual(['InternGain 1 coin.']);
  await page.keyboard.press('Enter');
  const box = await page.locator('[data-found]').boundingBox();
  expect(box.y).toBeGreaterThan(50);
  expect(box.y).toBeLessThan(700);
  expect(complaints).toEqual([]);
});
