import { readFileSync } from 'node:fs';
import { fontsWith } from '../../src/fonts/families.ts';
import { fontSlot } from '../../src/fonts/font-face.ts';
import { breakLines } from '../../src/text/lines.ts';
import { prepare } from '../../src/text/paragraph.ts';
import { placeLine } from '../../src/text/place.ts';

const bytesOf = (path: string) => readFileSync(`node_modules/@expo-google-fonts/${path}.ttf`);

/** Fonts for the scripts that the bundled ones lack, by family and weight. */
export const SCRIPT_FONTS = {
  Japanese: { 400: bytesOf('kosugi/Kosugi_400Regular') },
  Thai: { 400: bytesOf('noto-sans-thai/400Regular/NotoSansThai_400Regular') },
  Arabic: {
    400: bytesOf('noto-sans-arabic/400Regular/NotoSansArabic_400Regular'),
    700: bytesOf('noto-sans-arabic/700Bold/NotoSansArabic_700Bold'),
  },
};

export const fonts = fontsWith(
  Object.entries(SCRIPT_FONTS).flatMap(([family, weights]) =>
    Object.entries(weights).map(([weight, bytes]) =>
      fontSlot({ family, weight: Number(weight), italic: false }, () => bytes),
    ),
  ),
);

export const SAMPLES = {
  english:
    'On your turn, draw a card (if you can) and place it face-up beside the office staff. Who goes first? You do.',
  thai: 'ในตาของคุณให้จั่วการ์ดหนึ่งใบจากกองแล้ววางไว้ข้างหน้าผู้เล่นที่มีคะแนนมากที่สุดเป็นผู้ชนะเมื่อจบเกม',
  arabic: 'في دورك، اسحب 3 بطاقات (إن أمكن) ثم ضع بطاقة Boss على الطاولة. يفوز اللاعب صاحب أكبر عدد من النقاط.',
  japanese:
    '手番では、カードを1枚引きます。「チャンス」カードはすぐに使ってください。もっとも得点の高いプレイヤーが勝ちです！',
};

export function words(text: string, style = {}) {
  return { kind: 'text', text, style: { family: 'Source Sans 3', size: 10, ...style }, tag: undefined };
}

export function thing(kind: string, width: number) {
  return { kind, width, style: words('').style, tag: undefined };
}

/** Each line with its fragments, and its text in reading order with any hyphen. */
export function set(items, width: number, { wrapping = 'wrap', align = 'start', ...options } = {}) {
  const paragraph = prepare(items, fonts, options);
  return breakLines(paragraph, width, wrapping).map((line) => ({
    ...line,
    text: paragraph.text.slice(line.start, line.printedEnd) + (line.isHyphenated ? '-' : ''),
    fragments: placeLine(paragraph, line, width, align),
  }));
}

export const linesOf = (text: string, width: number, style = {}, options = {}) =>
  set([words(text, style)], width, options).map((line) => line.text);
