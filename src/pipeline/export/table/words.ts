// A piece's front as plain words, which a table shows on hovering and lets players search.

import { Problems } from '../../../diagnostics/problems.ts';
import { visitLeaves } from '../../../drawing/walk.ts';
import { type ColumnRole, planOf } from '../../../face/built-in/plan.ts';
import type { Face, Piece } from '../../../face/face.ts';
import { BLANK_DATUM, type Datum, isYes, keysOf, partOf, wordsOf } from '../../../face/template/datum.ts';
import type { Component, Field, Game, Row } from '../../../game/game.ts';
import { readable } from '../../../game/names.ts';
import { hasMarkup, resolveText } from '../../../game/text.ts';
import { printed, printedLabel } from '../../../game/translation/printed.ts';
import { plainText } from '../../../markup/plain.ts';
import type { Inline } from '../../../markup/tree.ts';
import type { PieceDesign } from '../../../output/table/table.ts';

const LONGEST_TAG = 40;
const ENDS_SENTENCE = /\p{Sentence_Terminal}$/u;
const WORD = /\p{N}+|[\p{L}\p{M}]+/gu;
const SPACE_IN_LINE = /[^\S\n]+/g;

export class CardWords {
  readonly #game: Game;
  readonly #component: Component;
  readonly #roles: ReadonlyMap<string, ColumnRole>;

  constructor(component: Component, game: Game) {
    this.#game = game;
    this.#component = component;
    this.#roles = planOf(component, false).roles;
  }

  /** Only what the front is made from, so that no column of secrets or remarks reaches the players. */
  designOf(piece: Piece): PieceDesign {
    const { row, front } = piece;
    const isShown = wordsOn(front);
    const tags = [this.#component.name, this.pileOf(row)];
    const lines: Record<'facts' | 'body' | 'lists' | 'flavour', string[]> = {
      facts: [],
      body: [],
      lists: [],
      flavour: [],
    };
    for (const [key, role] of this.#roles) {
      const field = this.#component.fields.get(key) as Field;
      const item = field.type === 'list' ? field.of : field;
      const isUsed = front.fields?.has(key) === true;
      // A template that prints `type.name` counts as using a field of that other row.
      if (!isUsed && item.type !== 'ref') continue;
      const all = this.#partsOf(field, partOf({ value: row }, key) ?? BLANK_DATUM, key, row, isShown);
      const parts = isUsed ? all : all.filter(isShown);
      if (parts.length === 0) continue;
      const areWords = parts.every((part) => part.length <= LONGEST_TAG && !ENDS_SENTENCE.test(part));
      const isSort =
        role === 'kind' || item.type === 'enum' || item.type === 'ref' || (item !== field && item.type === 'text');
      if (isSort && areWords) tags.push(...parts);
      const words = parts.join(areWords && item.type !== 'record' ? ', ' : '\n');
      if (role === 'body' || role === 'flavour') lines[role].push(words);
      else if (words.includes('\n')) lines.lists.push(`${this.#labelOf(key)}:\n${words}`);
      else lines.facts.push(field.type === 'boolean' ? words : `${this.#labelOf(key)}: ${words}`);
    }
    return { ...piece, text: Object.values(lines).flat().join('\n'), tags: [...new Set(tags)].filter(Boolean) };
  }

  /** Its value in the column of `piles:`. Empty where that is blank or false, or there is none. */
  pileOf(row: Row): string {
    const [piles, { columns }] = [this.#component.piles?.column, this.#component];
    const field = piles === undefined ? undefined : columns.get(piles);
    if (piles === undefined || !field) return '';
    const datum = partOf({ value: row }, piles) ?? BLANK_DATUM;
    if (!isYes(datum.value)) return '';
    if (typeof datum.value === 'number') return `${this.#labelOf(piles)} ${wordsOf(datum)}`;
    return (piles !== 'name' && this.#partsOf(field, datum, piles, row, () => true)[0]) || this.#wordsOf(datum, row);
  }

  #labelOf(key: string): string {
    const header = this.#component.headers.get(key)?.trim() ?? key;
    return printedLabel(this.#game, header === key || header.includes('_') ? readable(header) : header);
  }

  /** One for a plain value or a record, and one for each entry of a list. Pictures and colours have no words. */
  #partsOf(field: Field, datum: Datum, key: string, row: Row, isShown: (words: string) => boolean): string[] {
    if (!isYes(datum.value) || ['image', 'color', 'icon'].includes(field.type)) return [];
    const inner = (of: Field, step: string | number, name: string): string[] =>
      this.#partsOf(of, partOf(datum, step) ?? BLANK_DATUM, name, row, isShown);
    if (field.type === 'list') return keysOf(datum).flatMap((index) => inner(field.of, index, key));
    if (field.type === 'boolean') return [this.#labelOf(key)];
    if (field.type !== 'record') return [field.type === 'ref' ? this.#wordsOf(datum, row) : this.#plain(datum, row)];
    // A record often also holds what places a picture, or the figures that its words are made from.
    const shownOf = (isFigure: boolean): string[] =>
      [...field.fields]
        .filter(([, { type }]) => type !== 'boolean' && (type === 'integer' || type === 'number') === isFigure)
        .flatMap(([name, of]) =>
          inner(of, name, name)
            .filter(isShown)
            .map((words) => (isFigure ? `${printedLabel(this.#game, readable(name))} ${words}` : words)),
        );
    const parts = [shownOf(false), shownOf(true)].find(({ length }) => length > 0);
    return parts ? [parts.join(' · ')] : [];
  }

  #wordsOf(datum: Datum, row: Row): string {
    if (typeof datum.value === 'number') return wordsOf(datum, this.#game.words);
    return printed(this.#game, datum.value, { span: row.span, row, path: datum.origin?.path }).value;
  }

  #plain(datum: Datum, row: Row): string {
    const text = this.#wordsOf(datum, row);
    // Faults in the markup were reported when the game was read.
    const words = hasMarkup(text)
      ? plainText(withIconsSpelt(resolveText(this.#game, text, row.span, row, new Problems())))
      : text;
    return words.replaceAll('\u00AD', '').replace(SPACE_IN_LINE, ' ').trim();
  }
}

/** Tells whether a face shows these words, going by the first that is no icon's name. */
function wordsOn({ drawing }: Face): (words: string) => boolean {
  const runs: string[] = [];
  visitLeaves(drawing.nodes, (node) => node.kind === 'text' && runs.push(node.text.toLowerCase()));
  const shown = new Set(runs.flatMap((run) => run.match(WORD) ?? []));
  // A line may end within a word.
  const letters = runs.join('').replace(/[^\p{L}\p{M}]/gu, '');
  return (words) => {
    const [first] =
      words
        .replace(/\(.*?\)/g, '')
        .toLowerCase()
        .match(WORD) ?? [];
    return first === undefined || shown.has(first) || (first.length > 3 && letters.includes(first));
  };
}

/** `2{coin}` reads `2(coin)`, and not `2coin`. */
function withIconsSpelt(inlines: readonly Inline[]): Inline[] {
  return inlines.map((inline) => {
    if (inline.kind === 'icon')
      return { kind: 'text', text: `(${inline.name.replace(/^.*:/, '').replace(/[_-]/g, ' ')})` };
    return 'children' in inline ? { ...inline, children: withIconsSpelt(inline.children) } : inline;
  });
}
