// A file's first bytes tell its format, whatever its name. Only the formats listed here ever reach a decoder.
import { PICTURE_FORMATS } from '../../source/picture-names.ts';

export type BitmapFormat = 'PNG' | 'JPEG' | 'WebP' | 'GIF' | 'TIFF' | 'AVIF';

interface Refusal {
  readonly fault: string;
  readonly hint: string;
}

const refusal = (what: string, hint: string): Refusal => ({ fault: `is ${what}, which cutsheet cannot print`, hint });

const EXPORT = 'export it as PNG or JPEG; renaming it is not enough';

/** Each is matched against the first bytes, read as Latin-1. The first match counts. */
const SIGNATURES: readonly (readonly [RegExp, BitmapFormat | Refusal])[] = [
  [/^\x89PNG\r\n/, 'PNG'],
  [/^\xff\xd8\xff/, 'JPEG'],
  [/^RIFF.{4}WEBP/s, 'WebP'],
  [/^GIF8[79]a/, 'GIF'],
  [/^(?:II[*+]\0|MM\0[*+])/, 'TIFF'],
  [/^.{4}ftyp(?:.{4})*?avi[fs]/s, 'AVIF'],
  [
    /^.{4}ftyp(?:he[iv].|m[is]f1)/s,
    refusal(
      'a HEIC photo',
      'export it as JPEG: on a Mac, File > Export in Photos or Preview; on Windows, Save as in Photos',
    ),
  ],
  [/^8BPS/, refusal('a Photoshop file (PSD)', 'export it as PNG or JPEG: in Photoshop, File > Export > Export As')],
  [
    /^version https:\/\/git-lfs/,
    refusal('only a Git LFS pointer to a picture', 'fetch the picture with `git lfs pull`'),
  ],
  [/^BM/, refusal('a BMP picture', `open it in an image editor and ${EXPORT}`)],
  [/^%PDF/, refusal('a PDF or Illustrator file', 'open it in the program that made it, and export it as SVG or PNG')],
];

const UNKNOWN: Refusal = {
  fault: `is not a ${PICTURE_FORMATS} picture`,
  hint: `open it in the program that made it and ${EXPORT}`,
};

export function bitmapFormatOf(bytes: Uint8Array): BitmapFormat | Refusal {
  const start = String.fromCharCode(...bytes.subarray(0, 48));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1] ?? UNKNOWN;
}
