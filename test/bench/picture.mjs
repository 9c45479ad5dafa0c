// What one large picture, shared by every card, adds to a build.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { cardsOf, seededRandom, writeGame } from './deck.mjs';
import { cutsheet, sideBySide } from './measure.mjs';
import { printTargets, target } from './report.mjs';

const PICTURE_BYTES = 2e6;

export function measure(work) {
  const cards = cardsOf(100);
  const build = (name, picture) =>
    cutsheet(writeGame(join(work, name), cards, picture), 'build', '--no-cache', '--out', 'kit');
  const commands = {
    plain: build('plain'),
    PNG: build('png', { name: 'art.png', bytes: noise('image/png') }),
    JPEG: build('jpeg', { name: 'art.jpg', bytes: noise('image/jpeg') }),
  };
  const results = sideBySide(commands);
  printTargets(
    '100 cards sharing one 2 MB picture',
    ['PNG', 'JPEG'].flatMap((format) => [
      target(`${format}: time, against no picture`, results[format].seconds / results.plain.seconds, '×', {
        most: 1.3,
      }),
      target(`${format}: copies in the PDF`, picturesIn(commands[format]), '', { most: 1 }),
    ]),
  );
}

/** A PDF keeps a picture's transparency as a second, grey image, which is no second copy of it. */
function picturesIn({ cwd }) {
  const pdf = readFileSync(join(cwd, 'kit/sheets.pdf'), 'latin1');
  return pdf.match(/\/Subtype\s*\/Image/g).length - (pdf.match(/\/SMask \d+ 0 R/g)?.length ?? 0);
}

/** The smallest picture of noise, in the card's proportions, whose file reaches 2 MB. */
function noise(type) {
  for (let height = 400; ; height += 20) {
    const random = seededRandom(2);
    const canvas = createCanvas(Math.round(height * 2.65), height);
    const context = canvas.getContext('2d');
    const image = context.createImageData(canvas.width, height);
    image.data.forEach((_, index) => {
      image.data[index] = index % 4 === 3 ? 255 : random(256);
    });
    context.putImageData(image, 0, 0);
    const bytes = canvas.toBuffer(type);
    if (bytes.length >= PICTURE_BYTES) return bytes;
  }
}
