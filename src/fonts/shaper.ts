// Text is shaped by HarfBuzz, as in browsers. fontkit's shaper takes about twenty times as long.
import * as harfbuzz from 'harfbuzzjs';
import type { Box } from '../drawing/drawing.ts';
import type { FontFace, ShapedGlyph, ShapeOptions } from './fonts.ts';

type Shaper = Pick<FontFace, 'unitsPerEm' | 'metrics' | 'inkOf' | 'hasFeature' | 'shape'>;

const DIRECTIONS = { ltr: harfbuzz.Direction.LTR, rtl: harfbuzz.Direction.RTL, ttb: harfbuzz.Direction.TTB };

const buffer = new harfbuzz.Buffer();
// Marks keep clusters of their own, so that each glyph can be traced to its characters.
buffer.setClusterLevel(harfbuzz.ClusterLevel.MONOTONE_CHARACTERS);
buffer.setFlags(harfbuzz.BufferFlag.REMOVE_DEFAULT_IGNORABLES);

/** A font that the studio reads again and again is handed over once. */
const shapers = new Map<string, Shaper>();

/** `id` must differ wherever the bytes do. */
export function shaperOf(id: string, bytes: Uint8Array): Shaper {
  const shaper = shapers.get(id) ?? open(bytes);
  shapers.set(id, shaper);
  return shaper;
}

function open(bytes: Uint8Array): Shaper {
  const face = new harfbuzz.Face(new harfbuzz.Blob(bytes));
  const font = new harfbuzz.Font(face);
  const { ascender, descender, lineGap } = font.hExtents();
  const xHeight = font.getMetricPositionWithFallback(harfbuzz.MetricsTag.X_HEIGHT);
  const inks = new Map<number, Box | undefined>();
  let features: Set<string> | undefined;
  return {
    unitsPerEm: face.upem,
    metrics: {
      ascent: ascender / face.upem,
      descent: -descender / face.upem,
      lineGap: lineGap / face.upem,
      xHeight: xHeight / face.upem,
    },
    inkOf(glyph) {
      if (!inks.has(glyph)) {
        const { xBearing = 0, yBearing = 0, width = 0, height = 0 } = font.glyphExtents(glyph) ?? {};
        inks.set(glyph, width === 0 ? undefined : { x: xBearing, y: -yBearing, width, height: -height });
      }
      return inks.get(glyph);
    },
    hasFeature(tag) {
      features ??= new Set([...face.getTableFeatureTags('GSUB'), ...face.getTableFeatureTags('GPOS')]);
      return features.has(tag);
    },
    shape: (text, options = {}) => shape(font, text, options),
  };
}

function shape(font: harfbuzz.Font, text: string, options: ShapeOptions): ShapedGlyph[] {
  const { direction = 'ltr', features, language, before = '', after = '' } = options;
  buffer.clearContents();
  buffer.addText(before + text + after, before.length, text.length);
  buffer.setDirection(DIRECTIONS[direction]);
  if (language) buffer.setLanguage(language);
  buffer.guessSegmentProperties();
  harfbuzz.shape(
    font,
    buffer,
    features ? features.split(',').flatMap((tag) => harfbuzz.Feature.fromString(tag) ?? []) : undefined,
  );
  const positions = buffer.getGlyphPositions();
  return buffer.getGlyphInfos().map(({ codepoint, cluster }, index) => {
    const { xAdvance = 0, yAdvance = 0, xOffset = 0, yOffset = 0 } = positions[index] ?? {};
    return { id: codepoint, cluster: cluster - before.length, advance: xAdvance - yAdvance, x: xOffset, y: yOffset };
  });
}
