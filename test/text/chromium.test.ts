import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BROWSER, launch } from '../support/chromium.mjs';
import { fonts, linesOf, SAMPLES } from './support.ts';

const CASES = {
  English: { text: SAMPLES.english, family: 'Alegreya' },
  'soft hyphens': {
    text: 'Der Spiel\u00adlei\u00adter mischt den Of\u00adfi\u00adziers\u00adkar\u00adten\u00adsta\u00adpel gut',
    family: 'Alegreya',
  },
  Thai: { text: SAMPLES.thai, family: 'Thai', language: 'th' },
  Arabic: { text: SAMPLES.arabic, family: 'Arabic', language: 'ar' },
  Japanese: { text: SAMPLES.japanese, family: 'Japanese', language: 'ja' },
  'strict Japanese': { text: SAMPLES.japanese, family: 'Japanese', language: 'ja', breaksStrictly: true },
};
/** No line is so near one of these that rounding could decide. */
const WIDTHS = [131.3, 187.7, 243.1, 305.9, 411.4];
const SIZE = 20;

/** Runs in the page. */
async function browserLines({ text, language, breaksStrictly, font, widths, size }) {
  const face = new FontFace('tested', `url(data:font/ttf;base64,${font})`);
  document.fonts.clear();
  document.fonts.add(await face.load());
  return widths.map((width) => {
    const box = Object.assign(document.createElement('p'), { textContent: text, lang: language ?? 'en', dir: 'auto' });
    box.style.cssText = `font:${size}px/3 tested;width:${width}px;text-rendering:geometricPrecision`;
    box.style.lineBreak = breaksStrictly ? 'strict' : 'auto';
    document.body.replaceChildren(box);
    const lines: string[] = [];
    for (let at = 0; at < text.length; at++) {
      const range = new Range();
      range.setStart(box.firstChild, at);
      range.setEnd(box.firstChild, at + 1);
      const rectangle = [...range.getClientRects()].at(-1);
      if (!rectangle || /[ \u00ad]/.test(text[at])) continue;
      const index = Math.floor(((rectangle.top + rectangle.bottom) / 2 - box.getBoundingClientRect().top) / (size * 3));
      lines[index] = (lines[index] ?? '') + text[at];
    }
    return lines;
  });
}

describe.skipIf(!BROWSER)('lines break as in Chromium', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    browser = await launch();
    page = await browser.newPage();
  }, 120_000);
  afterAll(() => browser?.close());

  it.each(Object.keys(CASES))('in %s', async (name) => {
    const { text, ...style } = CASES[name];
    const font = fonts.pick(style).bytes.toString('base64');
    const theirs = await page.evaluate(browserLines, { text, ...style, font, widths: WIDTHS, size: SIZE });
    const bare = (lines: string[]) => lines.map((line) => line.replace(/ |-$/g, ''));
    expect(WIDTHS.map((width) => bare(linesOf(text, width, { ...style, size: SIZE })))).toEqual(theirs.map(bare));
  });
});
