import { hashOf } from '../source/hash.ts';
import { clamp } from '../units/numbers.ts';
import type { FontAxis } from './description.ts';
import type { FontFace } from './fonts.ts';
import { fieldOf, readSfnt } from './sfnt.ts';
import { shaperOf } from './shaper.ts';

export type FontIdentity = Pick<FontFace, 'family' | 'weight' | 'italic' | 'span'>;

/** A font that is known by its style, and read only when text first needs it. */
export interface FontSlot extends FontIdentity {
  /** The weights that it can take, if it is variable. */
  readonly weights?: FontAxis;
  /** Its slant comes from an axis, and is not the one that the font was drawn at. */
  readonly isSlantVaried: boolean;
  /** Differs wherever the font does. */
  hash(): string;
  /** A variable font comes as near to `weight` as it can. */
  load(weight?: number): FontFace;
}

export interface FontSource {
  /** Absent where it is the hash of the bytes. */
  readonly hash?: string;
  readonly weights?: FontAxis;
  /** Where the slot lies on the axis that slants it. */
  readonly variations?: FontFace['variations'];
}

const USES_TYPO_METRICS = 0x80;

/** The start of a face's id, which finds its slot without reading any file. */
export function styleKey({ family, weight, italic }: FontIdentity): string {
  return `${family}/${weight}${italic ? 'i' : ''}/`;
}

/** The nearest that a slot can come to a weight. */
export function weightIn({ weight, weights }: Pick<FontSlot, 'weight' | 'weights'>, wanted: number): number {
  return weights ? Math.round(clamp(wanted, weights.least, weights.most)) : weight;
}

export function fontSlot(identity: FontIdentity, readBytes: () => Buffer, source: FontSource = {}): FontSlot {
  const { weights, variations = {} } = source;
  const faces = new Map<number | undefined, FontFace>();
  let { hash } = source;
  let bytes: Buffer | undefined;
  const read = (): Buffer => (bytes ??= readBytes());
  const hashed = (): string => (hash ??= hashOf(read()));
  return {
    ...identity,
    weights,
    isSlantVaried: Object.keys(variations).length > 0,
    hash: hashed,
    load(wanted) {
      const near = weights && wanted !== undefined ? weightIn({ ...identity, weights }, wanted) : undefined;
      const wght = near === weights?.usual ? undefined : near;
      const face =
        faces.get(wght) ??
        (wght === undefined
          ? fontFace(identity, read(), hashed(), variations)
          : fontFace({ ...identity, weight: wght }, read(), hashed(), { ...variations, wght }));
      faces.set(wght, face);
      return face;
    },
  };
}

function fontFace(identity: FontIdentity, bytes: Buffer, hash: string, variations: FontFace['variations']): FontFace {
  const shaper = shaperOf(hash, bytes, variations);
  const { unitsPerEm, glyphFor } = shaper;
  const sfnt = readSfnt(bytes);
  const [table, at] = fieldOf(sfnt, 'OS/2', 62) & USES_TYPO_METRICS ? ['OS/2', 68] : ['hhea', 4];
  const isVaried = Object.keys(variations).length > 0;
  return {
    ...identity,
    ...shaper,
    id: styleKey(identity) + (isVaried ? hashOf(hash, JSON.stringify(variations)) : hash).slice(0, 12),
    bytes,
    variations,
    hashedMetrics: {
      ascent: Math.abs(fieldOf(sfnt, table, at)) / unitsPerEm,
      descent: Math.abs(fieldOf(sfnt, table, at + 2)) / unitsPerEm,
      space: shaper.advanceOf(glyphFor(0x20)) / unitsPerEm,
    },
    has(characters) {
      for (let index = 0; index < characters.length; index++) {
        const point = characters.codePointAt(index) ?? 0;
        if (glyphFor(point) === 0) return false;
        if (point > 0xffff) index++;
      }
      return true;
    },
  };
}
