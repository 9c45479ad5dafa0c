// Pixels as a press file holds them. They are never JPEGs, whose losses would pass the limit on ink.
import { channelsIn, isGrey, isOpaque, type Pixels, packed, type Samples } from '../../assets/bitmaps/samples.ts';
import { shapeBounds } from '../../drawing/bounds.ts';
import { alphaOf, channelsOf, resolveColor } from '../../drawing/color.ts';
import type { Box, Color, DrawNode, Matrix } from '../../drawing/drawing.ts';
import { boxOf, overlapOf, transformBox } from '../../drawing/geometry.ts';
import { visitLeaves } from '../../drawing/walk.ts';
import { colorFrom } from '../../units/color.ts';
import type { Press } from './press.ts';
import type { Separation } from './separation.ts';

/** A run of text that has become pixels. */
interface Lettering {
  /** In pixels. */
  readonly box: Box;
  readonly color: Color;
}

/** A pixel this near to its text's colour, in each channel, lies within a letter. */
const WITHIN_LETTER = 48;

export function letteringIn(nodes: readonly DrawNode[], toPixels: Matrix, current: Color): Lettering[] {
  const found: Lettering[] = [];
  visitLeaves(
    nodes,
    (node, matrix) => {
      const box = node.kind === 'text' && shapeBounds(node);
      if (!box || typeof node.fill !== 'string' || alphaOf(node.fill) === 0) return;
      found.push({ box: transformBox(matrix, box), color: resolveColor(node.fill, current) });
    },
    toPixels,
  );
  return found;
}

/**
 * A grey picture, such as a shadow or a pencil drawing, takes black ink alone. One that `isFlattened` does not, since
 * it must match the shapes around it.
 */
export async function separatedSamples(
  pixels: Pixels,
  { separation, standard }: Press,
  { lettering = [], isFlattened = false }: { lettering?: readonly Lettering[]; isFlattened?: boolean } = {},
): Promise<Samples> {
  const hasAlpha = !isOpaque(pixels);
  // Whatever in PDF/X-1a was seen to be translucent has been flattened. This is for a pinhole.
  const shown = hasAlpha && standard !== 'PDF/X-4' ? onPaper(pixels) : pixels;
  const alpha = hasAlpha && shown === pixels ? await packed(pixels, 3, 1) : undefined;
  const inks = !isFlattened && isGrey(shown) ? inBlackInk(shown, separation) : separation.separate(shown);
  for (const run of lettering) if (separation.isNeutral(run.color)) blackenLetters(shown, inks, run, separation);
  return {
    format: 'samples',
    bytes: await packed({ ...pixels, data: inks }, 0, 4),
    isGrey: false,
    isCmyk: true,
    alpha,
  };
}

function onPaper(pixels: Pixels): Pixels {
  const { data } = pixels;
  const lightened = (byte: number, at: number): number => 255 - ((255 - byte) * (data[at | 3] ?? 0)) / 255;
  return { ...pixels, data: data.map(lightened) };
}

function inBlackInk(pixels: Pixels, separation: Separation): Uint8Array {
  const blacks = Array.from({ length: 256 }, (_, grey) => separation.blackFor(colorFrom([grey, grey, grey], 1)));
  const [inks, step] = [new Uint8Array(4 * pixels.width * pixels.height), channelsIn(pixels)];
  for (let to = 3, from = 0; to < inks.length; to += 4, from += step) inks[to] = blacks[pixels.data[from] ?? 0] ?? 0;
  return inks;
}

function blackenLetters(pixels: Pixels, inks: Uint8Array, { box, color }: Lettering, separation: Separation): void {
  const area = overlapOf(box, boxOf(pixels));
  if (!area) return;
  const [channels, black, step] = [channelsOf(color), separation.inksOf(color, true), channelsIn(pixels)];
  for (let y = Math.floor(area.y); y < area.y + area.height; y++) {
    for (let x = Math.floor(area.x); x < area.x + area.width; x++) {
      const at = y * pixels.width + x;
      const isNear = (byte: number, index: number): boolean =>
        Math.abs((pixels.data[at * step + index] ?? 0) - byte) <= WITHIN_LETTER;
      if (channels.every(isNear)) inks.set(black, 4 * at);
    }
  }
}
