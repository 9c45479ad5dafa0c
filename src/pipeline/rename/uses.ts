// Every place where something with a name is typed, with what it stands for there.
import type { Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { compileFormula } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game, Row } from '../../game/game.ts';
import { keywordIn } from '../../game/keywords.ts';
import { matchingRows, type RowSet } from '../../game/references.ts';
import { hasMarkup } from '../../game/text.ts';
import { parseInline } from '../../markup/inline.ts';
import type { Inline } from '../../markup/tree.ts';
import { matchAt, type Passage, type PassagePart, type Passages, partOf, typedAt } from './passages.ts';

/**
 * What can be renamed, as one text: `staff` or `hand_size`, `staff.cost`, `staff/intern`, `{coin}`, `price()`, and for
 * what a template makes of a name, `@...`.
 */
export type ThingKey = string;

export const rowThing = ({ collection, id }: Row): ThingKey => `${collection}/${id}`;
export const iconThing = (name: string): ThingKey => `{${name}}`;
export const formulaThing = (name: string): ThingKey => `${name}()`;

export interface Use extends PassagePart {
  readonly thing: ThingKey;
  /** Where only a row's id, or only its name, will do. */
  readonly by?: 'id' | 'name';
  /** Here the thing is given its name. */
  readonly isDefinition?: boolean;
  /** A header or a key, where a field may be spelt with spaces. */
  readonly mayHaveSpaces?: boolean;
  /** The words that a reference prints in place of the name, or joins to its end. */
  readonly label?: string;
  /** Spells new words for this place, where quotes or escapes are needed. */
  readonly escaped?: (words: string) => string;
}

export type UseDetails = Omit<Use, keyof PassagePart | 'thing'>;

const REFERENCE = /\[\[(\s*)([^[\]|]*?)\s*(?:\\?\|([^[\]]*))?\]\](\p{L}*)/uy;
const LINK = /(\[[^\]]*\]\(#)([^)\s]+)\)/y;

/** A name may be wrapped onto the next line, even within a quotation. */
export function onOneLine(typed: string): string {
  return typed.replace(/\s*\n[\s>]*|\s+/g, ' ');
}

/** The uses that are found in a game and its expansions. The same thing at the same place is kept once. */
export class Uses {
  readonly #found = new Map<Passage, Map<string, Use>>();
  /** Text for people, where a name may stand as a plain word. */
  readonly prose = new Set<Passage>();

  get all(): Use[] {
    return [...this.#found.values()].flatMap((uses) => [...uses.values()]);
  }

  in(passage: Passage): Use[] {
    return [...(this.#found.get(passage)?.values() ?? [])];
  }

  add(thing: ThingKey, place: PassagePart | undefined, details?: UseDetails): void {
    if (!place) return;
    const uses = this.#found.get(place.passage) ?? new Map<string, Use>();
    this.#found.set(place.passage, uses);
    const key = `${place.start} ${thing}`;
    uses.set(key, { ...uses.get(key), ...place, ...details, thing });
  }
}

/** Reads the names in one game's texts, as its cards and books do. */
export class Finder {
  constructor(
    readonly game: Game,
    readonly passages: Passages,
    readonly uses: Uses,
  ) {}

  /** The place of `word`, if that is what stands at the span. A span of text that was worked out leads elsewhere. */
  word(span: Span, word: string): PassagePart | undefined {
    const from = this.passages.at(span);
    if (!from?.passage.text.startsWith(word, from.start)) return undefined;
    const place = partOf(from, 0, word.length);
    const { text } = place.passage;
    return /[\p{L}\p{N}_]/u.test(text.charAt(place.start - 1) + text.charAt(place.end)) ? undefined : place;
  }

  /** A row's id, name or alias, or `COMPONENT/ID`. */
  row(place: PassagePart, among: readonly RowSet[] = collectionsOf(this.game), details?: UseDetails): void {
    const [row, rival] = matchingRows(among, onOneLine(typedAt(place)));
    if (row && !rival) this.named(row, place, details);
  }

  named(row: Row, place: PassagePart, details?: UseDetails): void {
    const typed = typedAt(place);
    const head = /^([^/\s]+)\s*\/\s*/.exec(typed);
    const isPath = head?.[1] === row.collection && ![row.id, row.name, ...row.aliases].includes(typed);
    const skipped = isPath ? head[0].length : 0;
    if (isPath) this.uses.add(row.collection, partOf(place, 0, row.collection.length));
    this.uses.add(rowThing(row), partOf(place, skipped, typed.length - skipped), details);
  }

  icon(span: Span, name: string): void {
    const from = this.passages.at(span);
    if (from?.passage.text.startsWith(`{${name}}`, from.start))
      this.uses.add(iconThing(name), partOf(from, 1, name.length));
  }

  reference(span: Span): void {
    const from = this.passages.at(span);
    if (!from) return;
    const [, opening = '', anchor] = matchAt(LINK, from) ?? [];
    if (anchor) this.row(partOf(from, opening.length, anchor.length));
    const [, spaces = '', target, words, ending] = matchAt(REFERENCE, from) ?? [];
    if (!target) return;
    const place = partOf(from, 2 + spaces.length, target.length);
    const label = words?.trim() || (ending ? target + ending : undefined);
    const keyword = keywordIn(this.game, onOneLine(target));
    if (!keyword) return void this.row(place, undefined, { label });
    const rest = onOneLine(target).slice(keyword.typed.length).trim();
    const name = target.slice(0, rest === '' ? undefined : target.lastIndexOf(rest.split(' ')[0] ?? '')).trimEnd();
    this.named(keyword.row, partOf(place, 0, name.length), { label });
  }

  /** Icons and references; with a scope, live values too. */
  markup(place: PassagePart, scope?: Scope): void {
    if (!hasMarkup(typedAt(place))) return;
    const { text, spanAt } = this.passages.placed(place);
    const visit = (inline: Inline): void => {
      if (inline.kind === 'icon') this.icon(inline.span, inline.name);
      if (inline.kind === 'reference') this.reference(inline.span);
      if ('children' in inline) inline.children.forEach(visit);
      if (inline.kind !== 'live' || !scope) return;
      const [formula, stated] = [inline.formula, inline.stated].map(
        (part) => part && compileFormula(part, scope, new Problems()),
      );
      if (formula && stated) scope.shared.observer?.example(formula.term, stated.term);
    };
    parseInline(text, spanAt, new Problems()).forEach(visit);
  }
}
