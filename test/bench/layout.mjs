// From a key or a move of the pointer to the true face on the Layout view's canvas, with 1,000 cards open in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { BROWSER, launch } from '../support/chromium.mjs';
import { cardsOf, writeGame } from './deck.mjs';
import { cutsheet, percentile } from './measure.mjs';
import { printTargets, target } from './report.mjs';

const STEPS = 40;
/** After some steps the designer stops for long enough that the strip and the whole game's checks start. */
const PAUSES_MS = [0, 0, 0, 400, 0, 0, 0, 1600];

export async function measure(work) {
  if (!BROWSER) return console.log('\nThe layout editor is skipped: Chromium is not installed.');
  const { argv, cwd, env } = cutsheet(writeGame(join(work, 'layout'), cardsOf(1000)), 'studio', '--port', '0');
  const server = spawn(argv[0], argv.slice(1), { cwd, env });
  const address = once(server.stdout, 'data');
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(600_000);
    await page.goto(String(await address).trim());
    await page.getByRole('button', { name: 'Layout', exact: true }).click();
    await page.getByRole('option', { name: 'Cost', exact: true }).and(page.locator('.layer')).click();
    await page.getByText('Checking…').waitFor({ state: 'hidden' });
    await page.keyboard.press('Enter');

    const nudges = await timesOf(page, 'keydown', () => page.keyboard.press('ArrowLeft'));
    const { x, y, width, height } = await page.locator('.overlay > .selected').boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.keyboard.down('Alt');
    const drags = await timesOf(page, 'pointermove', (step) =>
      page.mouse.move(x + width / 2, y + height / 2 + 8 * (step + 1)),
    );
    const figure = (what, times, most) =>
      target(
        `${what}, at the median (95th percentile ${Math.round(percentile(times, 95))} ms)`,
        percentile(times, 50),
        'ms',
        { most },
      );
    printTargets('The layout editor, with 1,000 cards open', [
      figure(
        'Arrow key to the true face',
        nudges.map(({ face }) => face),
        100,
      ),
      figure(
        'Pointer to the true face',
        drags.map(({ face }) => face),
        100,
      ),
      figure(
        'Pointer to the handles',
        drags.map(({ handles }) => handles),
        17,
      ),
    ]);
  } finally {
    await browser.close();
    server.kill();
  }
}

async function timesOf(page, event, act) {
  const times = [];
  for (let step = 0; step < STEPS; step++) {
    await page.waitForTimeout(PAUSES_MS[step % PAUSES_MS.length]);
    await page.evaluate(timeNext, event);
    await act(step);
    times.push(await page.evaluate(() => window.nextTimes));
  }
  return times;
}

/** In the page: from the event to the handles having moved, and to the frame after the new face is decoded. */
function timeNext(name) {
  const [image, outline] = ['.sheet-of-face > img', '.overlay > .selected'].map((selector) =>
    document.querySelector(selector),
  );
  window.nextTimes = new Promise((resolve) => {
    const onEvent = ({ timeStamp }) => {
      let handles;
      const observer = new MutationObserver(() => {
        handles = performance.now() - timeStamp;
        observer.disconnect();
      });
      observer.observe(outline, { attributes: true });
      const onLoad = () =>
        image
          .decode()
          .finally(() => requestAnimationFrame(() => resolve({ handles, face: performance.now() - timeStamp })));
      image.addEventListener('load', onLoad, { once: true });
    };
    addEventListener(name, onEvent, { once: true, capture: true });
  });
}
