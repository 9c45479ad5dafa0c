// Text is shaped by HarfBuzz, as satori does when it measures. fontkit's shaper takes about twenty times as long.
import { createRequire } from 'node:module';
import type { ShapedGlyph } from './assets.ts';

/** The part of harfbuzzjs that is used. It has no types of its own. */
interface HarfBuzz {
  createBlob(bytes: Uint8Array): Handle;
  createFace(blob: Handle, index: number): FaceHandle;
  createFont(face: Handle): Handle;
  createBuffer(): TextBuffer;
  shape(font: Handle, buffer: TextBuffer, features?: string): void;
}

interface Handle {
  readonly ptr: number;
}

interface FaceHandle extends Handle {
  readonly upem: number;
}

interface Face {
  /** It must differ wherever the bytes do. */
  readonly id: string;
  readonly bytes: Uint8Array;
}

interface TextBuffer {
  clearContents(): void;
  setClusterLevel(level: number): void;
  addText(text: string): void;
  guessSegmentProperties(): void;
  /** `codepoint` is the glyph's id, and `cluster` the offset of its first character. */
  getGlyphInfos(): { codepoint: number; cluster: number }[];
  getGlyphPositions(): { x_advance: number; x_offset: number; y_offset: number }[];
}

/** Marks keep clusters of their own, so that each glyph can be traced to its characters. */
const CLUSTER_BY_CHARACTER = 1;

const harfbuzz: HarfBuzz = await createRequire(import.meta.url)('harfbuzzjs');
const buffer = harfbuzz.createBuffer();
buffer.setClusterLevel(CLUSTER_BY_CHARACTER);

/** HarfBuzz's memory is not collected, so a font that the studio reads again and again is handed over once. */
const fonts = new Map<string, { readonly face: FaceHandle; readonly font: Handle }>();

function opened({ id, bytes }: Face): { readonly face: FaceHandle; readonly font: Handle } {
  let known = fonts.get(id);
  if (!known) {
    const face = harfbuzz.createFace(harfbuzz.createBlob(bytes), 0);
    known = { face, font: harfbuzz.createFont(face) };
    fonts.set(id, known);
  }
  return known;
}

function shapeIntoBuffer(face: Face, text: string, ligatures: boolean): void {
  buffer.clearContents();
  buffer.addText(text);
  buffer.guessSegmentProperties();
  harfbuzz.shape(opened(face).font, buffer, ligatures ? undefined : '-liga,-clig');
}

/** How wide a text is at a size of 1, and how many glyphs it has. */
export function advanceOf(face: Face, text: string, ligatures: boolean): { ems: number; glyphs: number } {
  shapeIntoBuffer(face, text, ligatures);
  const positions = buffer.getGlyphPositions();
  return {
    ems: positions.reduce((sum, { x_advance }) => sum + x_advance, 0) / opened(face).face.upem,
    glyphs: positions.length,
  };
}

export function shape(face: Face, text: string, ligatures: boolean): ShapedGlyph[] {
  shapeIntoBuffer(face, text, ligatures);
  const glyphs = buffer.getGlyphInfos();
  const positions = buffer.getGlyphPositions();
  const starts = [...new Set(glyphs.map(({ cluster }) => cluster))].sort((a, b) => a - b);
  const unclaimed = new Map(starts.map((start, index) => [start, text.slice(start, starts[index + 1])]));
  return glyphs.map(({ codepoint, cluster }, index) => {
    const { x_advance = 0, x_offset = 0, y_offset = 0 } = positions[index] ?? {};
    const characters = unclaimed.get(cluster) ?? '';
    unclaimed.delete(cluster);
    return { id: codepoint, characters, advance: x_advance, x: x_offset, y: y_offset };
  });
}
