import type { Assets } from '../../assets/assets.ts';
import type { Drawing } from '../../drawing/drawing.ts';
import { encodePixels } from '../png/encode.ts';
import { RasterPool } from '../png/pool.ts';
import { toSvg } from '../svg/write.ts';
import type { Separation } from './separation.ts';

/** Enough for a page that fills a screen. */
const PROOF_DPI = 120;

/** A PNG of a drawing in the colours that a press would give it. */
export async function softProof(
  drawing: Drawing,
  assets: Pick<Assets, 'fonts' | 'bitmaps'>,
  separation: Separation,
): Promise<Buffer> {
  const pixels = (length: number): number => Math.max(1, Math.round((length * PROOF_DPI) / 72));
  const size = { width: pixels(drawing.width), height: pixels(drawing.height) };
  const svg = await toSvg(drawing, assets, { pixels: size });
  const pool = new RasterPool(1);
  const data = await pool.draw({ svg, raw: true, opaque: true }).finally(() => pool.close());
  return encodePixels(separation.proof({ ...size, data }), false, PROOF_DPI);
}
