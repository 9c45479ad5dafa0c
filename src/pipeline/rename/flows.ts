// Some texts are names without saying so: `"Intern"` in `item(staff, "Intern")`, or a text column that a template draws
// as an icon. Each is found by following it to where it is used.
import { collectionsOf } from '../../game/collections.ts';
import { type PassagePart, typedAt } from './passages.ts';
import { type Finder, iconThing, rowThing, type UseDetails } from './uses.ts';

/** A text as it is typed. */
export interface Literal {
  readonly text: string;
  place(): PassagePart | undefined;
  readonly escaped?: UseDetails['escaped'];
}

/** What a text is taken for. */
export type Meaning =
  { readonly kind: 'icon' } | { readonly kind: 'row' | 'id' | 'name' | 'field'; readonly of: string };

/** What a text passes through: a field or a value by its path, a named formula's input, or its end at either side. */
export type Carrier = string | Literal | Meaning;

export const ICON: Meaning = { kind: 'icon' };

export class Flows {
  readonly #sources = new Map<Carrier, Set<Carrier>>();

  /** The texts of `sources` end up in `carriers`. */
  feed(carriers: readonly Carrier[], sources: readonly Carrier[]): void {
    for (const carrier of carriers) {
      if (typeof carrier !== 'string' && 'text' in carrier) continue;
      const known = this.#sources.get(carrier) ?? new Set();
      this.#sources.set(carrier, known);
      for (const source of sources) if (typeof source === 'string' || 'text' in source) known.add(source);
    }
  }

  compare(left: readonly Carrier[], right: readonly Carrier[]): void {
    this.feed(left, right);
    this.feed(right, left);
  }

  /** Adds a use for each literal that reaches a meaning, and names something of that kind. */
  settle(finder: Finder): void {
    const reached = new Map<string, Set<Carrier>>();
    for (const [meaning, sources] of this.#sources) {
      if (typeof meaning === 'string' || 'text' in meaning) continue;
      const seen = reached.get(JSON.stringify(meaning)) ?? new Set();
      reached.set(JSON.stringify(meaning), seen);
      const waiting = [...sources];
      for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
        if (seen.has(next)) continue;
        seen.add(next);
        if (typeof next === 'string') for (const source of this.#sources.get(next) ?? []) waiting.push(source);
        else if ('text' in next) addUse(next, meaning, finder);
      }
    }
  }
}

function addUse(literal: Literal, meaning: Meaning, finder: Finder): void {
  const { game, uses } = finder;
  const { text, escaped } = literal;
  const place = literal.place();
  if (!place) return;
  if (meaning.kind === 'icon') return void (game.icons.has(text) && uses.add(iconThing(text), place, { escaped }));
  if (meaning.kind === 'field')
    return void uses.add(meaning.of === '' ? text : `${meaning.of}.${text}`, place, { escaped });
  const among = collectionsOf(game).filter(({ key }) => key === meaning.of);
  const by = meaning.kind;
  if (by === 'row' && typedAt(place) === text) return void finder.row(place, among, { escaped });
  const keys = by === 'row' ? (['id', 'name'] as const) : [by];
  for (const row of among[0]?.rows ?? []) {
    const key = keys.find((each) => row[each] === text);
    if (key) uses.add(rowThing(row), place, { by: key, escaped });
  }
}
