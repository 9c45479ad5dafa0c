import { create, type Font } from 'fontkit';
import type { Located } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Game } from '../game/game.ts';
import { bundledSlots, TEXT_FAMILY } from './bundled-fonts.ts';
import { type FontSlot, fontSlot, styleKey } from './font-face.ts';
import { unpackWoff } from './woff.ts';

const SFNT = { countAt: 4, directoryAt: 12, entryBytes: 16, offsetAt: 8, lengthAt: 12 };
const WOFF = { countAt: 12, directoryAt: 44, entryBytes: 20, offsetAt: 4, lengthAt: 8 };
const LAYOUTS = new Map([
  ['\0\x01\0\0', SFNT],
  ['true', SFNT],
  ['OTTO', SFNT],
  ['wOFF', WOFF],
]);
const OTHER_FORMATS = new Map([
  ['wOF2', 'a WOFF2 font, which cannot go into a PDF'],
  ['ttcf', 'a collection of several fonts'],
]);
const OUTLINE_TABLES = ['glyf', 'CFF '];

/** The faces under `fonts:`. A family with no readable file borrows the bundled one's, so its users add no errors. */
export function ownSlots(game: Game, problems: Problems): FontSlot[] {
  return [...game.fonts].flatMap(([family, files]) => {
    const fileByStyle = new Map<string, string>();
    const slots = files.flatMap((file) => {
      const slot = readFont(game, family, file, problems);
      if (!slot) return [];
      const earlier = fileByStyle.get(styleKey(slot));
      fileByStyle.set(styleKey(slot), earlier ?? file.value);
      if (earlier === undefined) return [slot];
      problems.error(
        'font-style-repeated',
        file.span,
        `\`${file.value}\` has the same weight and slant as \`${earlier}\``,
        {
          hint: 'remove one, or give it a family name of its own under `fonts:`',
        },
      );
      return [];
    });
    if (slots.length > 0) return slots;
    return bundledSlots()
      .filter((slot) => slot.family === TEXT_FAMILY)
      .map(({ weight, italic, load }) => fontSlot({ family, weight, italic }, () => load().bytes));
  });
}

function readFont(game: Game, family: string, file: Located, problems: Problems): FontSlot | undefined {
  const read = game.files.bytes(file.value, file.span, problems);
  if (!read) return undefined;
  const bytes = Buffer.from(read.buffer, read.byteOffset, read.byteLength);
  const signature = bytes.toString('latin1', 0, 4);
  const layout = LAYOUTS.get(signature);
  const unreadable = (why: string, hint: string): undefined =>
    problems.error('font-unreadable', file.span, `\`${file.value}\` is ${why}`, { hint });
  if (!layout)
    return unreadable(OTHER_FORMATS.get(signature) ?? 'not a font', 'use the font’s .ttf, .otf or .woff file');

  try {
    const tables = tablesOf(bytes, layout);
    if (tables.reduce((sum, table) => sum + table.unpackedBytes, 0) > LIMITS.fileBytes.most) {
      return reportLimit(problems, 'fileBytes', file.span, `\`${file.value}\`, unpacked,`, 'use a smaller font');
    }
    if (!tables.some(({ tag }) => OUTLINE_TABLES.includes(tag))) {
      return unreadable('a font with no outlines that a PDF can hold', 'use a static, one-colour version of the font');
    }
    const unpacked = layout === WOFF ? unpackWoff(bytes) : bytes;
    const font = create(unpacked) as Font;
    exercise(font);
    if (tables.some(({ tag }) => tag === 'fvar')) {
      problems.warning(
        'font-variable',
        file.span,
        `\`${file.value}\` is a variable font: only its default weight prints`,
        {
          hint: 'list a static file for each weight; font downloads often keep them in a `static` folder',
        },
      );
    }
    const metrics: Font['OS/2'] | undefined = font['OS/2'];
    const italic = Boolean(metrics?.fsSelection.italic) || font.italicAngle !== 0;
    return fontSlot({ family, weight: metrics?.usWeightClass || 400, italic }, () => unpacked);
  } catch {
    return unreadable('damaged or cut short', 'download or copy the font again');
  }
}

/** Throws where a table runs past the end of the file, which fontkit would find only on first use. */
function tablesOf(bytes: Buffer, layout: typeof SFNT): { tag: string; unpackedBytes: number }[] {
  return Array.from({ length: bytes.readUInt16BE(layout.countAt) }, (_, index) => {
    const entry = layout.directoryAt + index * layout.entryBytes;
    const end = bytes.readUInt32BE(entry + layout.offsetAt) + bytes.readUInt32BE(entry + layout.lengthAt);
    if (end > bytes.length) throw new RangeError('a font table runs past the end of the file');
    return { tag: bytes.toString('latin1', entry, entry + 4), unpackedBytes: bytes.readUInt32BE(entry + 12) };
  });
}

/** Does once what printing will do, so that a damaged font fails here, where there is a line to blame. */
function exercise(font: Font): void {
  const subset = font.createSubset();
  for (const glyph of font.glyphsForString('Hamburgefi 0123')) {
    glyph.path.toSVG();
    subset.includeGlyph(glyph);
  }
  subset.encode();
}
