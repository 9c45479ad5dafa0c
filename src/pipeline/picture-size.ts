import { Bitmaps } from '../assets/bitmaps/bitmaps.ts';
import { Problems } from '../diagnostics/problems.ts';
import { POINTS_PER_PIXEL } from '../drawing/geometry.ts';
import { hasShapeOf, USUAL_BLEEDS } from '../face/picture-face.ts';
import type { Files } from '../source/files.ts';
import { MM, toPoints } from '../units/length.ts';
import { PIECE_SIZES, POKER } from '../units/sizes.ts';

const USUAL_DPIS = [300, 600];
const SAME_PIXELS = 4;

/**
 * The card that a finished picture was made for, as `size:` would say it: the usual size that its pixels give away, else
 * the first of its shape, else its own shape as long as a poker card. Nothing for an SVG or a faulty picture.
 */
export function cardSizeOf(files: Files, file: string): string | undefined {
  const at = { file, line: 1, column: 1 };
  const picture = new Bitmaps().read({ file, at, read: (found) => files.unkeptBytes(file, at, found) }, new Problems());
  if (!picture) return undefined;
  const millimetres = (width: number, height: number): string => `${width / MM}x${height / MM}mm`;
  const isWide = picture.width > picture.height;
  const fitting = [...PIECE_SIZES].flatMap(([name, size]) => {
    const [width, height] = isWide ? [size.height, size.width] : [size.width, size.height];
    return USUAL_BLEEDS.map((bleed) => ({
      typed: isWide ? millimetres(width, height) : name,
      width: toPoints(width) + 2 * bleed,
      height: toPoints(height) + 2 * bleed,
    })).filter((frame) => hasShapeOf(picture, frame));
  });
  const isExact = ({ width }: { width: number }): boolean =>
    USUAL_DPIS.some((dpi) => Math.abs((width * dpi) / 72 - picture.width / POINTS_PER_PIXEL) < SAME_PIXELS);
  const side = (length: number): number =>
    Math.round((POKER.height * length) / Math.max(picture.width, picture.height) / 100) * 100;
  return (fitting.find(isExact) ?? fitting[0])?.typed ?? millimetres(side(picture.width), side(picture.height));
}
