// A piece's front as plain words, which a table shows on hovering and lets players search.

import { Problems } from '../../../diagnostics/problems.ts';
import { planOf, type Role } from '../../../face/built-in/plan.ts';
import type { Piece } from '../../../face/face.ts';
import { BLANK, type Datum, isYes, keysOf, partOf, wordsOf } from '../../../face/template/datum.ts';
import type { Component, Field, Game, Row } from '../../../game/game.ts';
import { readable } from '../../../game/names.ts';
import { hasMarkup, resolveText } from '../../../game/text.ts';
import { printed, printedLabel } from '../../../game/translation/printed.ts';
import { plainText } from '../../../markup/plain.ts';
import type { Inline } from '../../../markup/tree.ts';
import type { Design } from '../../../output/table/table.ts';

const UNLABELLED: readonly Role[] = ['body', 'flavour'];
const LONGEST_TAG = 40;
const SPACE_IN_LINE = /[^\S\n]+/g;

export class Words {
  readonly #game: Game;
  readonly #component: Component;
  readonly #roles: ReadonlyMap<string, Role>;

  constructor(component: Component, game: Game) {
    this.#game = game;
    this.#component = component;
    this.#roles = planOf(component, false).roles;
  }

  /** Only what the front is made from, so that no column of secrets or remarks reaches the players. */
  designOf(piece: Piece): Design {
    const { row, front } = piece;
    const [labelled, prose, tags]: [string[], string[], string[]] = [[], [], [this.#component.name, this.pileOf(row)]];
    for (const [key, role] of this.#roles) {
      const field = this.#component.fields.get(key);
      if (!field || !front.fields?.has(key)) continue;
      const parts = this.#partsOf(field, partOf({ value: row }, key) ?? BLANK, key, row);
      if (parts.length === 0) continue;
      const item = field.type === 'list' ? field.of : field;
      const isProse = UNLABELLED.includes(role);
      const isTagged =
        role === 'kind' || ['enum', 'ref'].includes(item.type) || (item !== field && item.type === 'text');
      if (isTagged && parts.every((part) => part.length <= LONGEST_TAG)) tags.push(...parts);
      const words = parts.join(
        item.type === 'record' || parts.some(({ length }) => length > LONGEST_TAG) ? '\n' : ', ',
      );
      if (isProse) prose.push(words);
      else
        labelled.push(
          field.type === 'boolean' ? words : `${this.#labelOf(key)}:${words.includes('\n') ? '\n' : ' '}${words}`,
        );
    }
    return { ...piece, text: [...labelled, ...prose].join('\n'), tags: [...new Set(tags)].filter(Boolean) };
  }

  /** Its value in the column of `piles:`. Empty where that is blank or false, or there is none. */
  pileOf(row: Row): string {
    const [piles, { columns }] = [this.#component.piles?.column, this.#component];
    const field = piles === undefined ? undefined : columns.get(piles);
    if (piles === undefined || !field) return '';
    const datum = partOf({ value: row }, piles) ?? BLANK;
    if (!isYes(datum.value)) return '';
    if (typeof datum.value === 'number') return `${this.#labelOf(piles)} ${wordsOf(datum)}`;
    return (piles !== 'name' && this.#partsOf(field, datum, piles, row)[0]) || this.#wordsOf(datum, row);
  }

  #labelOf(key: string): string {
    const header = this.#component.headers.get(key)?.trim() ?? key;
    return printedLabel(this.#game, header === key || header.includes('_') ? readable(header) : header);
  }

  /** One for a plain value or a record, and one for each entry of a list. Pictures and colours have no words. */
  #partsOf(field: Field, datum: Datum, key: string, row: Row): string[] {
    if (!isYes(datum.value) || ['image', 'color', 'icon'].includes(field.type)) return [];
    const inner = (of: Field, step: string | number, name: string): string[] =>
      this.#partsOf(of, partOf(datum, step) ?? BLANK, name, row);
    if (field.type === 'list') return keysOf(datum).flatMap((index) => inner(field.of, index, key));
    if (field.type === 'boolean') return [this.#labelOf(key)];
    if (field.type !== 'record') return [field.type === 'ref' ? this.#wordsOf(datum, row) : this.#plain(datum, row)];
    const parts = [...field.fields].flatMap(([name, of]) =>
      inner(of, name, name).map((words) =>
        /^(integer|number)$/.test(of.type) ? `${printedLabel(this.#game, readable(name))} ${words}` : words,
      ),
    );
    return parts.length > 0 ? [parts.join(' · ')] : [];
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

/** `2{coin}` reads `2(coin)`, and not `2coin`. */
function withIconsSpelt(inlines: readonly Inline[]): Inline[] {
  return inlines.map((inline) => {
    if (inline.kind === 'icon')
      return { kind: 'text', text: `(${inline.name.replace(/^.*:/, '').replace(/[_-]/g, ' ')})` };
    return 'children' in inline ? { ...inline, children: withIconsSpelt(inline.children) } : inline;
  });
}
