// From a keystroke to its preview on the screen, with 1,000 cards open in real Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { BROWSER, launch } from '../support/chromium.mjs';
import { cardsOf, writeGame } from './deck.mjs';
import { bareNodeSeconds, cutsheet, percentile } from './measure.mjs';
import { printTargets, target } from './report.mjs';

const CARDS = 1000;
const TYPED = ' and then the next player draws two cards or else pays a coin';
/** After some words the typist stops for long enough that the whole game's checks start, and types on through them. */
const PAUSES_MS = [0, 400, 0, 1600];

export async function measure(work) {
  if (!BROWSER) return console.log('\nThe studio is skipped: Chromium is not installed.');
  const folder = writeGame(join(work, 'studio'), cardsOf(CARDS));
  const nodeMs = 1000 * bareNodeSeconds(folder);
  const { argv, cwd, env } = cutsheet(folder, 'studio', '--port', '0');
  const server = spawn(argv[0], argv.slice(1), { cwd, env });
  const address = once(server.stdout, 'data');
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(600_000);
    const drawn = new Set();
    page.on('request', (request) => {
      if (request.url().endsWith('/api/thumbnails')) for (const key of request.postDataJSON().keys) drawn.add(key);
    });
    await page.goto(String(await address).trim());
    await page.getByRole('option').first().waitFor();
    await page.getByText('Checking…').waitFor({ state: 'hidden' });
    await page.locator('.face.blank').first().waitFor({ state: 'detached' });
    const [drawnAtFirst, inView] = [drawn.size, await page.evaluate(countTilesInView)];

    await page.getByRole('option').nth(2).click();
    await page.locator('.piece img').waitFor();
    const times = await timesOfTyping(page);
    const slow = percentile(times, 95);
    const figures = `median ${Math.round(percentile(times, 50))} ms, 95th percentile ${Math.round(slow)} ms`;
    printTargets('The studio, with 1,000 cards open', [
      target('Keystroke to preview, at the median', percentile(times, 50), 'ms', { most: 150 }),
      target(`Keystroke to preview (${figures}), against \`node -e 0\``, slow / nodeMs, '×', { most: 4 }),
      target('Cards that the gallery drew, against those in view', drawnAtFirst, 'cards', { most: inView }),
    ]);
  } finally {
    await browser.close();
    server.kill();
  }
}

async function timesOfTyping(page) {
  await page.getByLabel('Text', { exact: true }).press('Control+End');
  const times = [];
  let words = 0;
  for (const key of TYPED) {
    if (key === ' ') await page.waitForTimeout(PAUSES_MS[words++ % PAUSES_MS.length]);
    // A space at the end of a line changes no picture.
    if (key !== ' ') await page.evaluate(timeNextPreview);
    await page.keyboard.type(key);
    if (key === ' ') await page.waitForTimeout(150);
    else times.push(await page.evaluate(() => window.nextPreview));
  }
  return times;
}

/** In the page: from the key going down to the frame after the new picture is decoded. */
function timeNextPreview() {
  const image = document.querySelector('.piece img');
  window.nextPreview = new Promise((resolve) => {
    const onKey = ({ timeStamp }) => {
      const onLoad = () =>
        image.decode().finally(() => requestAnimationFrame(() => resolve(performance.now() - timeStamp)));
      image.addEventListener('load', onLoad, { once: true });
    };
    addEventListener('keydown', onKey, { once: true, capture: true });
  });
}

function countTilesInView() {
  const view = document.querySelector('.gallery').getBoundingClientRect();
  const boxes = [...document.querySelectorAll('.tile')].map((tile) => tile.getBoundingClientRect());
  return boxes.filter(({ top, bottom }) => top < view.bottom && bottom > view.top).length;
}
