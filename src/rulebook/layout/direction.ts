import { hasRightToLeft, loadBidi } from '../../text/direction.ts';
import { widthIn } from '../../text/interim.ts';
import { OBJECT } from '../../text/items.ts';

import type { Atom } from './words.ts';

type Direction = 'ltr' | 'rtl';

/** The font engine turns a word of right-to-left letters round by itself. Everything else is placed one by one. */
const TOKEN = /[\p{L}\p{M}\u200c\u200d]+|./gsu;

function textOf(atoms: readonly Atom[]): string {
  return atoms.map((atom) => (atom.kind === 'text' ? atom.text : OBJECT)).join('');
}

/** The paragraph's direction, or `undefined` where all its text runs left to right and nothing need be reordered. */
export function directionOf(lines: readonly (readonly Atom[])[]): Direction | undefined {
  const text = lines.map(textOf).join(' ');
  if (!hasRightToLeft(text)) return undefined;
  return hasRightToLeft(/\p{L}/u.exec(text)?.[0] ?? '') ? 'rtl' : 'ltr';
}

/** A line's atoms from left to right, by Unicode's bidirectional algorithm. */
export function inVisualOrder(atoms: readonly Atom[], direction: Direction): Atom[] {
  const bidi = loadBidi();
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
      const part = atom.kind === 'text' ? { ...atom, text, width: widthIn(atom.face, text) * atom.style.size } : atom;
      tokens.push({ atom: part, position: positions[offset] ?? offset });
      offset += token.length;
    }
  }
  return tokens.sort((a, b) => a.position - b.position).map(({ atom }) => atom);
}
