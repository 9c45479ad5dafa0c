import { createRequire } from 'node:module';
import type { Bidi } from 'bidi-js';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Stands in a paragraph's text for an icon or a box, which has no direction of its own. */
export const OBJECT = '\ufffc';

let bidi: Bidi | undefined;

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}

/** Unicode's bidirectional algorithm. Few games need it, so it is loaded on first use. */
export function loadBidi(): Bidi {
  bidi ??= createRequire(import.meta.url)('bidi-js')() as Bidi;
  return bidi;
}

/** The parts of a run that are shaped one by one. Right-to-left words stay together, since shaping also orders them. */
export function wordsToShape(text: string): string[] {
  return hasRightToLeft(text) ? [text] : text.split(/(?<= )/);
}
