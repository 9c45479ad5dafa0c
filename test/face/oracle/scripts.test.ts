import { beforeAll, describe, expect, it } from 'vitest';
import { SCRIPT_FONTS } from '../../text/support.ts';
import { differencesIn, facesFrom, HAS_BROWSER, useChromium } from './compare.ts';

const JAPANESE = 'カードを二枚引いて、一枚捨てる。「ちょっと待った！」と言ったプレイヤーはコインを10枚失う。';
const face = (family, content, style = '') =>
  `<div style="padding: 4mm; font: 11pt/2 ${family}; ${style}">${content}</div>`;
const SCRIPTS = {
  'Thai wraps': face('Thai', 'จั่วการ์ดสองใบแล้วทิ้งหนึ่งใบผู้เล่นคนอื่นเสียเหรียญคนละหนึ่งเหรียญ'),
  'Arabic stays joined': face(
    'Arabic',
    '<p>اسحب بطا<span style="color: red">قتين</span> ثم تخلص من واحدة (3) وخذ دورا آخر</p><p style="letter-spacing: 1mm">مرحبا بالعالم</p>',
    'direction: rtl',
  ),
  'Japanese breaks': face(
    'Japanese',
    `<p>${JAPANESE}</p><p style="line-break: strict; text-align: justify">${JAPANESE}</p>`,
    'line-height: 1.3',
  ),
  ruby: face(
    'Japanese',
    '<ruby>勇者<rt>ゆうしゃ</rt></ruby>は<ruby>魔王<rt>まおう</rt></ruby>に<ruby>会<rt>あ</rt></ruby>う。',
    'line-height: 2.4',
  ),
  'vertical text': face(
    'Japanese',
    `${JAPANESE}<ruby>勇者<rt>ゆうしゃ</rt></ruby><span style="text-orientation: upright">HP</span>`,
    'writing-mode: vertical-rl; line-height: 2.4',
  ),
};

describe.skipIf(!HAS_BROWSER)('beside Chromium', () => {
  useChromium();
  let faces: Awaited<ReturnType<typeof facesFrom>>;
  beforeAll(async () => {
    const files = Object.fromEntries(
      Object.entries(SCRIPT_FONTS).map(([name, weights]) => [`${name}.ttf`, weights[400]]),
    );
    const fonts = Object.fromEntries(Object.keys(SCRIPT_FONTS).map((name) => [name, `${name}.ttf`]));
    faces = await facesFrom(SCRIPTS, { game: { fonts }, files });
  });

  it.each(Object.keys(SCRIPTS))('%s', async (name) => {
    // Chromium counts the spaces round a short reading as part of its line.
    const options = { mostUnlike: 0.002, comparesLines: name !== 'ruby' };
    expect(
      await differencesIn(
        faces.find((each) => each.name === name),
        options,
      ),
    ).toEqual([]);
  });
});
