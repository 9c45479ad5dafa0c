// An underline stops short of the tails of letters, as a browser's does.
import { pointsAlong } from '../../drawing/path.ts';
import { normalPath } from '../../drawing/svg/path-data.ts';
import type { FontFace } from '../../fonts/fonts.ts';
import type { Lettering } from '../../text/place.ts';

export type Descent = readonly [from: number, to: number];

/** These reach so low so often that little of the line would be left. */
const ALWAYS_CROSSED = /[_/\\\u2e80-\ud7ff\uff00-\uffef]/;

const known = new WeakMap<FontFace, Map<string, Descent | undefined>>();

/** How far a glyph's outline reaches across, between two heights in the font's units. */
function reachOf(face: FontFace, id: number, low: number, high: number): Descent | undefined {
  const reaches = known.get(face) ?? new Map<string, Descent | undefined>();
  const key = `${id} ${low} ${high}`;
  if (reaches.has(key)) return reaches.get(key);
  const xs: number[] = [];
  for (const contour of (normalPath(face.outlineOf(id)) ?? '').split(/(?=M)/)) {
    const points = pointsAlong(contour);
    for (const [index, [x, y]] of points.entries()) {
      const [lastX, lastY] = points.at(index - 1) ?? [x, y];
      if (y >= low && y <= high) xs.push(x);
      for (const level of [low, high])
        if (y < level !== lastY < level) xs.push(x + ((lastX - x) * (level - y)) / (lastY - y));
    }
  }
  const reach: Descent | undefined = xs.length > 0 ? [Math.min(...xs), Math.max(...xs)] : undefined;
  known.set(face, reaches.set(key, reach));
  return reach;
}

/** What is left of a line under some letters. It starts `drop` below their baseline. */
export function betweenDescenders(lettering: Lettering, width: number, drop: number, thickness: number): Descent[] {
  const { face, size, glyphs, text } = lettering;
  const scale = size / face.unitsPerEm;
  const stretches: Descent[] = [];
  let from = 0;
  for (const [index, id] of glyphs.ids.entries()) {
    const high = Math.round(-drop / scale) - (glyphs.ys?.[index] ?? 0);
    const ink = face.inkOf(id);
    if (!ink || ink.y + ink.height < -high || ALWAYS_CROSSED.test(text.charAt(glyphs.clusters[index] ?? 0))) continue;
    const reach = reachOf(face, id, high - Math.round(thickness / scale), high);
    if (!reach) continue;
    const x = glyphs.xs[index] ?? 0;
    stretches.push([from, (x + reach[0]) * scale - thickness]);
    from = Math.max(from, (x + reach[1]) * scale + thickness);
  }
  stretches.push([from, width]);
  return stretches.filter(([start, end]) => end > start);
}
