import { createRequire } from 'node:module';
import type { Bidi } from 'bidi-js';
import type { Atom } from './words.ts';

type Direction = 'ltr' | 'rtl';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** The font engine turns a word of right-to-left letters round by itself. Everything else is placed one by one. */
const TOKEN = /[\p{L}\p{M}\u200c\u200d]+|./gsu;
const OBJECT = '\ufffc';

/** Few books need it, so it is loaded on first use. */
let bidi: Bidi | undefined;

function textOf(atoms: readonly Atom[]): string {
  return atoms.map((atom) => (atom.kind === 'text' ? atom.text : OBJECT)).join('');
}

/** The paragraph's direction, or `undefined` where all its text runs left to right and nothing need be reordered. */
export function directionOf(lines: readonly (readonly Atom[])[]): Direction | undefined {
  const text = lines.map(textOf).join(' ');
  if (!RIGHT_TO_LEFT.test(text)) return undefined;
  return RIGHT_TO_LEFT.test(/\p{L}/u.exec(text)?.[0] ?? '') ? 'rtl' : 'ltr';
}

/** A line's atoms from left to right, by Unicode's bidirectional algorithm. */
export function inVisualOrder(atoms: readonly Atom[], direction: Direction): Atom[] {
  bidi ??= createRequire(import.meta.url)('bidi-js')() as Bidi;
  const line = textOf(atoms);
  const embedding = bidi.getEmbeddingLevels(line, direction);
  const positions: number[] = [];
  for (const [position, index] of bidi.getReorderedIndices(line, embedding).entries()) positions[index] = position;

  const tokens: { atom: Atom; position: number }[] = [];
  let offset = 0;
  for (const atom of atoms) {
    for (const token of textOf([atom]).match(TOKEN) ?? []) {
      const isReversed = (embedding.levels[offset] ?? 0) % 2 === 1;
      const text = (isReversed && bidi.getMirroredCharacter(token)) || token;
      const part = atom.kind === 'text' ? { ...atom, text, width: atom.face.widthOf(text) * atom.style.size } : atom;
      tokens.push({ atom: part, position: positions[offset] ?? offset });
      offset += token.length;
    }
  }
  return tokens.sort((a, b) => a.position - b.position).map(({ atom }) => atom);
}
