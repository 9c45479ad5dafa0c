// Games with a different painting on every card. `BENCH_PHOTOS` sets a smaller deck, for a quick look.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { cardsOf, cardsYaml, PLAIN, seededRandom, writeFiles, writeGame, writePeerSources } from './deck.mjs';
import { cutsheet, findProgram, megabytesOf, runOnce } from './measure.mjs';
import { CHROMIUM_FLAGS } from './peers.mjs';
import { figure, printTable, printTargets, target } from './report.mjs';

const PHOTOS = Number(process.env.BENCH_PHOTOS ?? 1000);
const SMALL_DECK = Math.min(100, PHOTOS);
/** Chromium takes minutes over the other decks, so it prints only the small deck of photos unless this is set. */
const HAS_TIME = process.env.BENCH_CHROMIUM === 'all';
const PHOTO_BYTES = 1.2e6;
/** Making each picture afresh would take longer than the builds. Copies differ in a last few bytes that are never drawn. */
const ORIGINALS = 5;
const CSS = `${PLAIN}
  .art { width: 57mm; height: 40mm; margin: 0 auto; object-fit: cover; }
  .text { padding-block: 1mm; font-size: 7.5pt; }`;

export async function measure(work) {
  const photos = await Promise.all(Array.from({ length: ORIGINALS }, (_, seed) => photo(seed)));
  const cutouts = await Promise.all(Array.from({ length: ORIGINALS }, (_, seed) => cutout(seed)));
  const large = within(work, PHOTOS, 'jpg', photos, measureSheets);
  const small = within(work, SMALL_DECK, 'jpg', photos, (cwd, cards) => measureSheets(cwd, cards, true));
  const book = within(work, SMALL_DECK, 'jpg', photos, measureBook);
  const clear = within(work, SMALL_DECK, 'png', cutouts, measureSheets);

  const rows = (deck, tools) =>
    Object.entries(tools).map(([tool, { seconds, mebibytes, megabytes }]) => [
      deck,
      tool === 'rebuild' ? 'cutsheet, after one edit' : tool,
      figure(seconds, 's'),
      figure(seconds / tools.Chromium?.seconds, '×'),
      figure(mebibytes, 'MiB'),
      figure(megabytes, 'MB'),
    ]);
  const [many, few] = [PHOTOS.toLocaleString('en'), SMALL_DECK];
  printTable(
    'A picture on every card, against Chromium',
    ['Deck', 'Tool', 'Time', 'Against Chromium', 'Peak memory', 'File'],
    [...rows(`${many} photos`, large), ...rows(`${few} photos`, small), ...rows(`${few} RGBA PNGs`, clear)],
  );
  printTargets('A different 1.2 MB photo on each card, in a window of 57 × 40 mm', [
    target(`Peak memory, ${many} cards`, large.cutsheet.mebibytes, 'MiB', { most: 700 }),
    target(`sheets.pdf, ${many} cards`, large.cutsheet.megabytes, 'MB', { most: 400 }),
    target(`A book that shows ${few} cards: HTML`, book.html, 'MB', { most: 10 }),
    target(`A book that shows ${few} cards: PDF`, book.pdf, 'MB', { most: 15 }),
    target(
      `Rebuild after one text edit, ${few} cards with RGBA PNGs, against the first build`,
      clear.rebuild.seconds / clear.cutsheet.seconds,
      '×',
      { most: 0.25 },
    ),
  ]);
}

/** Each deck is removed once it is measured, since together they would fill gigabytes. */
function within(work, count, extension, originals, measureDeck) {
  const folder = join(work, 'art');
  const cards = cardsOf(count).map((card, index) => ({ ...card, art: `art/${index}.${extension}` }));
  const cwd = writeGame(join(folder, 'game'), cards, undefined, CSS);
  mkdirSync(join(cwd, 'art'));
  for (const [index, { art }] of cards.entries())
    writeFileSync(join(cwd, art), Buffer.concat([originals[index % ORIGINALS], Buffer.from(`${index}`)]));
  const results = measureDeck(cwd, cards);
  rmSync(folder, { recursive: true });
  return results;
}

function measureSheets(cwd, cards, hasPeer = HAS_TIME) {
  writePeerSources(cwd, cards, CSS);
  const run = (command, file) => {
    const result = { ...runOnce(command), megabytes: megabytesOf(join(cwd, file)) };
    if (file === 'chromium.pdf') rmSync(join(cwd, file));
    return result;
  };
  const build = cutsheet(cwd, 'build', '--out', 'kit');
  const cold = run(build, 'kit/sheets.pdf');
  const middle = cards.length >> 1;
  writeFiles(cwd, { 'cards.yaml': cardsYaml(cards.with(middle, { ...cards[middle], name: 'Edited' })) });
  const chromium = findProgram('chromium', 'chromium-browser', 'google-chrome');
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const argv = [chromium, ...CHROMIUM_FLAGS, ...asRoot, '--print-to-pdf=chromium.pdf', 'cards.html'];
  const peer = chromium && hasPeer && { cwd, env: process.env, argv };
  return {
    cutsheet: cold,
    rebuild: run(build, 'kit/sheets.pdf'),
    ...(peer && { Chromium: run(peer, 'chromium.pdf') }),
  };
}

function measureBook(cwd) {
  writeFileSync(join(cwd, 'game.yaml'), 'rulebooks: { rules: rules.md }\n', { flag: 'a' });
  writeFiles(cwd, { 'rules.md': '# The cards\n\n::cards[cards]\n' });
  runOnce(cutsheet(cwd, 'build', '--out', 'kit'));
  return { html: megabytesOf(join(cwd, 'kit/rules.html')), pdf: megabytesOf(join(cwd, 'kit/rules.pdf')) };
}

/** Noise at every scale, strongest in the large, as in a photograph. */
async function painting(seed, width, height) {
  const random = seededRandom(seed + 1);
  const sums = new Float32Array(3 * width * height).fill(128);
  for (const [cell, strength] of [
    [400, 0.6],
    [100, 0.35],
    [25, 0.22],
    [6, 0.14],
    [2, 0.08],
  ]) {
    const raw = { width: Math.ceil(width / cell), height: Math.ceil(height / cell), channels: cell > 10 ? 3 : 1 };
    const noise = Buffer.alloc(raw.width * raw.height * raw.channels).map(() => random(256));
    const layer = await sharp(noise, { raw }).resize(width, height, { fit: 'fill' }).raw().toBuffer();
    for (let at = 0; at < sums.length; at += 1) sums[at] += (layer[at] - 128) * strength;
  }
  return sharp(Uint8ClampedArray.from(sums), { raw: { width, height, channels: 3 } });
}

async function photo(seed) {
  const image = await painting(seed, 2400, 1600);
  for (let quality = 84; ; quality += 1) {
    const bytes = await image.clone().jpeg({ quality }).toBuffer();
    if (bytes.length >= PHOTO_BYTES) return bytes;
  }
}

/** A painting with a clear surround, as a drawing program exports it. It too takes about 1.2 MB. */
async function cutout(seed) {
  const oval = '<svg width="1270" height="890"><ellipse cx="635" cy="445" rx="580" ry="400"/></svg>';
  const image = await painting(seed, 1270, 890);
  return image
    .composite([{ input: Buffer.from(oval), blend: 'dest-in' }])
    .png({ adaptiveFiltering: true })
    .toBuffer();
}
