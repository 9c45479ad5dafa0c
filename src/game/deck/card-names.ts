import { nearest } from '../../diagnostics/suggest.ts';
import { sourceNameOf } from '../collections.ts';
import type { Row } from '../game.ts';
import { matchingRows, type RowSet } from '../references.ts';

const MOST_SUGGESTIONS = 60;
const SHORTEST_PART = 4;

/** A name without its case, spacing, punctuation or accents. */
function squashed(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\p{So}]/gu, '');
}

export function spellingsOf(row: Row): string[] {
  return [...new Set([sourceNameOf(row), row.name, row.id, ...row.aliases].map(squashed))].filter(
    (spelling) => spelling !== '',
  );
}

/** Finds cards by their names as players type them. */
export class CardNames {
  readonly #cards: RowSet;
  readonly #bySpelling = new Map<string, Row[]>();
  #suggestions = 0;

  constructor(key: string, rows: readonly Row[]) {
    this.#cards = { key, rows, incomplete: false };
    for (const row of rows) {
      for (const spelling of spellingsOf(row)) {
        const alike = this.#bySpelling.get(spelling);
        if (alike) alike.push(row);
        else this.#bySpelling.set(spelling, [row]);
      }
    }
  }

  /** As a reference would match, which tells `Budget +1` from `Budget -1`. */
  closely(name: string): readonly Row[] {
    return matchingRows([this.#cards], name);
  }

  loosely(name: string): readonly Row[] {
    return this.#bySpelling.get(squashed(name)) ?? [];
  }

  /** The card that a slip, or a part of a name, most likely stands for. */
  nearest(name: string): Row | undefined {
    if (++this.#suggestions > MOST_SUGGESTIONS) return undefined;
    const typed = squashed(name);
    const spellings = [...this.#bySpelling.keys()];
    const overlaps = (spelling: string): boolean =>
      Math.min(typed.length, spelling.length) >= SHORTEST_PART &&
      (spelling.includes(typed) || typed.includes(spelling));
    return this.#bySpelling.get(nearest(typed, spellings) ?? spellings.find(overlaps) ?? '')?.[0];
  }
}
