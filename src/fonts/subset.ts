// HarfBuzz's subsetter, which harfbuzzjs ships as a bare WebAssembly module.

import { readFileSync } from 'node:fs';
import { requirePackage } from '../source/package.ts';
import type { FontFace } from './fonts.ts';
import { readSfnt } from './sfnt.ts';

type Pointer = number;

interface Subsetter {
  readonly memory: { readonly buffer: ArrayBuffer };
  _initialize(): void;
  malloc(bytes: number): Pointer;
  free(data: Pointer): void;
  hb_blob_create(data: Pointer, length: number, mode: number, user: Pointer, destroy: Pointer): Pointer;
  hb_blob_destroy(blob: Pointer): void;
  hb_blob_get_data(blob: Pointer, length: Pointer): Pointer;
  hb_blob_get_length(blob: Pointer): number;
  hb_face_create(blob: Pointer, index: number): Pointer;
  hb_face_destroy(face: Pointer): void;
  hb_face_reference_blob(face: Pointer): Pointer;
  hb_set_add(set: Pointer, value: number): void;
  hb_subset_input_create_or_fail(): Pointer;
  hb_subset_input_destroy(input: Pointer): void;
  hb_subset_input_set(input: Pointer, which: number): Pointer;
  hb_subset_input_set_flags(input: Pointer, flags: number): void;
  hb_subset_input_pin_all_axes_to_default(input: Pointer, face: Pointer): number;
  hb_subset_input_pin_axis_location(input: Pointer, face: Pointer, tag: number, value: number): number;
  hb_subset_or_fail(face: Pointer, input: Pointer): Pointer;
}

/** Node's own types leave it out. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { readonly exports: Subsetter };
};

const WRITABLE = 2;
const BOUNDING_BOX = { start: 36, end: 44 };
const SET = { glyphs: 0, characters: 1, droppedTables: 3 };
const FLAG = { noHinting: 0x1, keepIds: 0x2, noSubroutines: 0x4, markOverlaps: 0x10, cff2ToCff: 0x4000 };
const LAYOUT_TABLES = ['GSUB', 'GPOS', 'GDEF', 'BASE', 'MATH', 'STAT', 'COLR', 'CPAL', 'kern', 'vhea', 'vmtx', 'VORG'];
/** The kinds of colour glyph that are not printed. */
export const PICTURE_TABLES = ['CBDT', 'CBLC', 'sbix', 'SVG '];
const NAMING_TABLES = ['name', 'post', 'OS/2', 'cmap', 'gasp', 'meta'];

let subsetter: Subsetter | undefined;

const tagOf = (tag: string): number => Buffer.from(tag, 'latin1').readUInt32BE();

/** A static font with the outlines of these glyphs alone, under the same ids. Absent if the font is damaged. */
export function withGlyphs(face: FontFace, glyphs: Iterable<number>): Buffer | undefined {
  const dropped = [...LAYOUT_TABLES, ...PICTURE_TABLES, ...NAMING_TABLES];
  return subset(face, SET.glyphs, glyphs, FLAG.keepIds | FLAG.noSubroutines, dropped);
}

/** A static font that shapes these characters as the whole one does. Absent if the font is damaged. */
export function withCharacters(face: FontFace, characters: string): Buffer | undefined {
  const points = [...new Set(characters)].map((character) => character.codePointAt(0) ?? 0);
  const font = subset(face, SET.characters, points, FLAG.noSubroutines, PICTURE_TABLES);
  // A pinned CFF2 font is left with its bounding box inside out, which browsers refuse.
  const head = font && readSfnt(font).tables.get('head');
  if (head)
    readSfnt(face.bytes).tables.get('head')?.copy(head, BOUNDING_BOX.start, BOUNDING_BOX.start, BOUNDING_BOX.end);
  return font;
}

function start(): Subsetter {
  const file = requirePackage.resolve('harfbuzzjs/dist/harfbuzz-subset.wasm');
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)));
  exports._initialize();
  return exports;
}

function subset(
  { bytes, variations }: FontFace,
  kind: number,
  kept: Iterable<number>,
  flags: number,
  dropped: readonly string[],
): Buffer | undefined {
  subsetter ??= start();
  const hb = subsetter;
  const data = hb.malloc(bytes.length);
  if (!data) return undefined;
  new Uint8Array(hb.memory.buffer).set(bytes, data);
  const file = hb.hb_blob_create(data, bytes.length, WRITABLE, 0, 0);
  const face = hb.hb_face_create(file, 0);

  const input = hb.hb_subset_input_create_or_fail();
  for (const value of kept) hb.hb_set_add(hb.hb_subset_input_set(input, kind), value);
  for (const tag of dropped) hb.hb_set_add(hb.hb_subset_input_set(input, SET.droppedTables), tagOf(tag));
  hb.hb_subset_input_set_flags(input, flags | FLAG.noHinting | FLAG.markOverlaps | FLAG.cff2ToCff);
  hb.hb_subset_input_pin_all_axes_to_default(input, face);
  for (const [tag, value] of Object.entries(variations)) {
    hb.hb_subset_input_pin_axis_location(input, face, tagOf(tag), value);
  }

  const result = hb.hb_subset_or_fail(face, input);
  const blob = result && hb.hb_face_reference_blob(result);
  const [at, length] = blob ? [hb.hb_blob_get_data(blob, 0), hb.hb_blob_get_length(blob)] : [0, 0];
  const font = Buffer.from(hb.memory.buffer.slice(at, at + length));
  hb.hb_subset_input_destroy(input);
  for (const each of [blob, file]) hb.hb_blob_destroy(each);
  for (const each of [result, face]) hb.hb_face_destroy(each);
  hb.free(data);
  return length > 0 ? font : undefined;
}
