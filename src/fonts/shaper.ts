// HarfBuzz reads glyphs and shapes text, as in browsers.
import * as harfbuzz from 'harfbuzzjs';
import { boundsOf } from '../drawing/bounds.ts';
import type { Box, Drawing } from '../drawing/drawing.ts';
import { hashOf } from '../source/hash.ts';
import { paintGlyph } from './colour-glyphs.ts';
import type { FontFace, ShapedGlyph, ShapeOptions } from './fonts.ts';

type Shaper = Omit<FontFace, 'id' | 'family' | 'weight' | 'italic' | 'bytes' | 'variations' | 'hashedMetrics' | 'has'>;

/** For a font that gives its lines no height. */
const USUAL_EXTENT = { ascent: 0.9, descent: 0.25 };
/** No script needs more, and a hostile font could ask for thousands. */
const MOST_GLYPHS_PER_CHARACTER = 32;
/** harfbuzzjs throws at a language or a feature that is anything else. Browsers ignore one. */
const FIGURES_AND_SIGNS = /^[ -@[-`{-~×−–]+$/;
const ASCII = /^[ -~]+$/;
const DIRECTIONS = { ltr: harfbuzz.Direction.LTR, rtl: harfbuzz.Direction.RTL, ttb: harfbuzz.Direction.TTB };

const buffer = new harfbuzz.Buffer();
// Marks keep clusters of their own, so that each glyph can be traced to its characters.
buffer.setClusterLevel(harfbuzz.ClusterLevel.MONOTONE_CHARACTERS);
buffer.setFlags(harfbuzz.BufferFlag.REMOVE_DEFAULT_IGNORABLES);

/** A font that the studio reads again and again is handed over once. */
const faces = new Map<string, harfbuzz.Face>();

/** `key` must differ wherever the bytes do. */
export function shaperOf(key: string, bytes: Uint8Array, variations: FontFace['variations']): Shaper {
  const face = faces.get(key) ?? new harfbuzz.Face(new harfbuzz.Blob(bytes));
  faces.set(key, face);
  const font = new harfbuzz.Font(face);
  const settings = Object.entries(variations).map(([tag, value]) => new harfbuzz.Variation(tag, value));
  if (settings.length > 0) font.setVariations(settings);
  const { upem } = face;
  const { ascender, descender, lineGap } = font.hExtents();
  const extent = ascender > descender ? { ascent: ascender / upem, descent: -descender / upem } : USUAL_EXTENT;
  const xHeight = font.getMetricPositionWithFallback(harfbuzz.MetricsTag.X_HEIGHT);
  let features: Set<string> | undefined;

  const outlineOf = remembered((glyph) => font.glyphToPath(glyph).replace(/(\.\d\d)\d+(?![\de])/g, '$1'));
  function art(glyph: number): Drawing | undefined {
    const nodes = paintGlyph(font, glyph, outlineOf);
    const width = Math.max(upem, font.glyphHAdvance(glyph));
    return nodes && { key: hashOf(key, `${settings} ${glyph}`), width, height: upem, nodes };
  }
  const artOf = face.hasColorLayers() || face.hasColorPaint() ? remembered(art) : undefined;
  function ink(glyph: number): Box | undefined {
    const painted = boundsOf(artOf?.(glyph)?.nodes ?? []);
    if (painted) return { ...painted, y: -painted.y - painted.height };
    const { xBearing = 0, yBearing = 0, width = 0, height = 0 } = font.glyphExtents(glyph) ?? {};
    return width === 0 ? undefined : { x: xBearing, y: -yBearing, width, height: -height };
  }
  return {
    unitsPerEm: upem,
    metrics: { ...extent, lineGap: lineGap / upem, xHeight: xHeight / upem },
    characters: () => face.collectUnicodes().slice(),
    glyphFor: remembered((point) => font.nominalGlyph(point) ?? 0),
    advanceOf: remembered((glyph) => font.glyphHAdvance(glyph)),
    inkOf: remembered(ink),
    outlineOf,
    artOf,
    hasFeature(tag) {
      features ??= new Set([...face.getTableFeatureTags('GSUB'), ...face.getTableFeatureTags('GPOS')]);
      return features.has(tag);
    },
    shape: (text, options = {}) => shape(font, text, options),
  };
}

function remembered<Value>(find: (key: number) => Value): (key: number) => Value {
  const known = new Map<number, Value>();
  return (key) => {
    const value = known.get(key);
    if (value !== undefined || known.has(key)) return value as Value;
    const found = find(key);
    known.set(key, found);
    return found;
  };
}

function shape(font: harfbuzz.Font, text: string, options: ShapeOptions): ShapedGlyph[] {
  const { direction = 'ltr', features, language, before = '', after = '' } = options;
  buffer.clearContents();
  buffer.addText(before + text + after, before.length, text.length);
  buffer.setDirection(DIRECTIONS[direction]);
  if (language && ASCII.test(language)) buffer.setLanguage(language);
  // Figures and signs have no script, and some fonts keep their features for Latin alone. Browsers take them as Latin.
  if (direction === 'ltr' && FIGURES_AND_SIGNS.test(text)) buffer.setScript('Latn');
  buffer.guessSegmentProperties();
  harfbuzz.shape(
    font,
    buffer,
    features?.split(',').flatMap((tag) => (ASCII.test(tag) && harfbuzz.Feature.fromString(tag)) || []),
  );
  if (buffer.getLength() > MOST_GLYPHS_PER_CHARACTER * text.length) {
    return text.split('').map((_, cluster) => ({ id: 0, cluster, advance: font.glyphHAdvance(0), x: 0, y: 0 }));
  }
  const positions = buffer.getGlyphPositions();
  return buffer.getGlyphInfos().map(({ codepoint, cluster }, index) => {
    const { xAdvance = 0, yAdvance = 0, xOffset = 0, yOffset = 0 } = positions[index] ?? {};
    return { id: codepoint, cluster: cluster - before.length, advance: xAdvance - yAdvance, x: xOffset, y: yOffset };
  });
}
