import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { loadAssets } from '../../src/assets/load.ts';
import { drawingOf } from '../../src/drawing/key.ts';
import { bundledFonts } from '../../src/fonts/families.ts';
import { readSfnt, writeSfnt } from '../../src/fonts/sfnt.ts';
import { writePdf } from '../../src/output/pdf/write.ts';
import { toSvg } from '../../src/output/svg/write.ts';
import { breakLines } from '../../src/text/lines.ts';
import { prepare } from '../../src/text/paragraph.ts';
import { drawLetters, placeLine } from '../../src/text/place.ts';
import { gameFrom } from '../support/games.ts';
import { resvgPixels } from '../support/painting.ts';
import { readPdf } from '../support/pdf.ts';

const packaged = (path: string) => readFileSync(`node_modules/${path}`);

export const FILES = {
  variable: packaged('@fontsource-variable/recursive/files/recursive-latin-full-normal.woff2'),
  variableExtended: packaged('@fontsource-variable/recursive/files/recursive-latin-ext-full-normal.woff2'),
  colour: packaged('@infolektuell/noto-color-emoji/files/5.woff2'),
  devanagari: packaged('@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff2'),
  thai: packaged('@expo-google-fonts/noto-sans-thai/400Regular/NotoSansThai_400Regular.ttf'),
  arabic: packaged('@expo-google-fonts/noto-sans-arabic/400Regular/NotoSansArabic_400Regular.ttf'),
  japanese: packaged('@expo-google-fonts/kosugi/Kosugi_400Regular.ttf'),
};

export const bundled = (family: string, weight = 400, italic = false) =>
  bundledFonts().pick({ family, weight, italic }).bytes;

/** The assets of a game with these files under `fonts:`. The first family is on line 2 of game.yaml. */
export async function assetsWith(families: Record<string, Record<string, Buffer>>) {
  const lines = Object.entries(families).map(([family, files]) => `  ${family}: [${Object.keys(files)}]\n`);
  const yaml = `${lines.length > 0 ? 'fonts:\n' : ''}${lines.join('')}components: { cards: { items: [{ name: A }] } }\n`;
  const { game, problems } = await gameFrom(Object.assign({ 'game.yaml': yaml }, ...Object.values(families)));
  const assets = await loadAssets(game, problems);
  return { ...assets, problems };
}

/** A copy of a font, after `change` has had a map of its tables. */
export function edited(bytes: Buffer, change) {
  const sfnt = readSfnt(Buffer.from(bytes));
  change(sfnt.tables);
  return writeSfnt(sfnt);
}

export function words16(...values: number[]) {
  return Buffer.from(Uint16Array.from(values).buffer).swap16();
}

export function woffOf(bytes: Buffer) {
  const tables = [...readSfnt(bytes).tables];
  const head = Buffer.alloc(44 + 20 * tables.length);
  head.write('wOFF');
  bytes.copy(head, 4, 0, 4);
  head.writeUInt16BE(tables.length, 12);
  let end = head.length;
  const parts = tables.map(([tag, table], index) => {
    const packed = deflateSync(table);
    const stored = packed.length < table.length ? packed : table;
    head.write(tag, 44 + 20 * index);
    for (const [place, value] of [end, stored.length, table.length].entries()) {
      head.writeUInt32BE(value, 48 + 20 * index + 4 * place);
    }
    end += stored.length;
    return stored;
  });
  return Buffer.concat([head, ...parts]);
}

export function collectionOf(...fonts: Buffer[]) {
  const head = Buffer.alloc(12 + 4 * fonts.length);
  head.write('ttcf\0\x01');
  head.writeUInt32BE(fonts.length, 8);
  let end = head.length;
  const moved = fonts.map((font, index) => {
    const copy = Buffer.from(font);
    head.writeUInt32BE(end, 12 + 4 * index);
    for (let at = 20; at < 12 + 16 * font.readUInt16BE(4); at += 16)
      copy.writeUInt32BE(font.readUInt32BE(at) + end, at);
    end += font.length;
    return copy;
  });
  return Buffer.concat([head, ...moved]);
}

/** A text on lines 30 points apart. Each of `inks` draws it once. */
export function nodesOf(assets, text: string, style, { inks = [{ fill: '#000000' }], width = 280, ...options } = {}) {
  const item = { kind: 'text', text, style: { family: 'Source Sans 3', size: 20, ...style }, tag: undefined };
  const paragraph = prepare([item], assets.fonts, options);
  const nodes = inks.flatMap((ink) =>
    breakLines(paragraph, width, 'wrap').flatMap((line, index) =>
      placeLine(paragraph, line, width, 'start').flatMap((part) => drawLetters(part, 10, 30 + 30 * index, ink)),
    ),
  );
  return options.isVertical ? [{ kind: 'group', transform: [0, 1, -1, 0, 300, 0], children: nodes }] : nodes;
}

export function pdfWith(assets, nodes, height = 45) {
  return writePdf({ title: 'Test', pages: [{ width: 300, height, nodes }] }, assets, assets.problems);
}

/** The same nodes through the PDF writer and through the SVG writer, at three pixels to a point. */
export async function picturesOf(assets, nodes) {
  const pdf = await readPdf(await pdfWith(assets, nodes));
  const svg = toSvg(drawingOf(300, 45, nodes), assets, { pixels: { width: 900, height: 135 } });
  return { text: pdf.text, pdf: await pdf.pages[0].pixels(216), svg: await resvgPixels(svg) };
}

/** How many pixels' worth of black it holds. */
export function inkIn({ data }) {
  let ink = 0;
  for (let at = 0; at < data.length; at += 4) ink += 1 - (data[at] + data[at + 1] + data[at + 2]) / 765;
  return ink;
}

export function colouredIn({ data }) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (Math.abs(data[at] - data[at + 2]) > 60) count++;
  return count;
}

/** The pixels that plainly differ, as a share of the ink. */
export function difference(first, second) {
  let count = 0;
  for (let at = 0; at < first.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(first.data[at + channel] - second.data[at + channel]) > 150)) count++;
  }
  return count / inkIn(first);
}

/** An OpenType font of 1,000 units, in which `A` is a square of 500 and `B` one of 250. */
export function cffFont(tag: 'CFF ' | 'CFF2') {
  const isFirst = tag === 'CFF ';
  const bytes = (...values) => Buffer.from(values.flat(2));
  const number = (value: number) => [28, (value >> 8) & 255, value & 255];
  const index = (...items: Buffer[]) => {
    let end = 1;
    const offsets = items.length > 0 ? [1, 1, ...items.map(({ length }) => (end += length))] : [];
    return Buffer.concat([bytes(isFirst ? [0] : [0, 0, 0], items.length, offsets), ...items]);
  };
  const end = isFirst ? [14] : [];
  const square = (side: number) => bytes([0, 0].map(number), 21, [side, side, -side].map(number), 6, end);
  const glyphs = index(bytes(end), square(500), square(250));
  const head = (at: number) =>
    isFirst
      ? Buffer.concat([bytes(1, 0, 4, 1), index(Buffer.from('Own')), index(bytes(number(at), 17)), index(), index()])
      : Buffer.concat([bytes(2, 0, 5, 0, 9, number(at), 17, number(at + glyphs.length), 12, 36), index()]);
  const outlines = Buffer.concat([head(head(0).length), glyphs, index(bytes(number(0), number(0), 18))]);
  const tables = {
    [tag]: outlines,
    head: words16(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, ...Array(10).fill(0), 500, 500, 0, 8, 2, 0, 0),
    hhea: words16(1, 0, 800, -200, 0, 600, ...Array(11).fill(0), 1),
    hmtx: words16(600, 0, 0, 0),
    maxp: words16(0, 0x5000, 3),
    cmap: words16(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 0x42, 0xffff, 0, 0x41, 0xffff, -0x40, 1, 0, 0),
  };
  return writeSfnt({ flavor: Buffer.from('OTTO').readUInt32BE(), tables: new Map(Object.entries(tables)) });
}
