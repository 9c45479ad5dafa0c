import { stringify } from 'yaml';
import { sourceNameOf } from '../collections.ts';
import { mayBeBlank } from '../fields/schema.ts';
import type { DeckRules, Field, Game, Row } from '../game.ts';
import { type Json, listRows } from '../json.ts';
import { matchingRows } from '../references.ts';
import { usualCopies } from './card.ts';
import type { ChosenCard } from './random.ts';

/** What a deck file holds. */
export interface DeckContents {
  /** A bundled game's name. */
  readonly game?: string;
  readonly deck?: string;
  readonly name: string;
  readonly cards: readonly { readonly name: string; readonly copies: number | string }[];
  readonly custom?: readonly { readonly [field: string]: Json }[];
}

const STYLE = { lineWidth: 0, aliasDuplicateObjects: false };

/** The text of a YAML deck. */
export function deckText({ game, deck, name, cards, custom = [] }: DeckContents): string {
  const byName = new Map(cards.map((card) => [card.name, card.copies]));
  // A name that is there twice would lose one of its lines as a key.
  const copies = byName.size === cards.length ? byName : cards.map(({ name, copies }) => ({ name, copies }));
  return stringify({ game, deck, name, cards: copies, custom: custom.length > 0 ? custom : undefined }, STYLE);
}

/** How a deck lists these cards: by name, or by id where the name would not find the card. */
export function listed({ from }: DeckRules, choices: readonly ChosenCard[]): DeckContents['cards'] {
  const labelOf = (row: Row): string => {
    const found = matchingRows([from], sourceNameOf(row));
    return found.length === 1 && found[0] === row && !/[\r\n]/.test(sourceNameOf(row)) ? sourceNameOf(row) : row.id;
  };
  return choices.map(({ row, copies }) => ({ name: labelOf(row), copies }));
}

/** Each line becomes a comment, so a game's own text cannot add to the deck. */
export function commented(text: string, indent = ''): string {
  return text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => `${indent}# ${line}\n`)
    .join('');
}

/** A legal deck to change, with every other card and a home-made one ready in comments. `command` checks it. */
export function starterText(
  game: Game,
  rules: DeckRules,
  head: Omit<DeckContents, 'cards'>,
  choices: readonly ChosenCard[],
  command: string,
): string {
  const chosen = new Set(choices.map(({ row }) => row));
  const others = rules.from.rows.filter((row) => !chosen.has(row) && row.copies > 0);
  const spare = listed(
    rules,
    others.map((row) => ({ row, copies: usualCopies(rules, row) })),
  );
  const [sample] =
    listRows({ ...game, components: [{ ...rules.from, rows: rules.from.rows.slice(0, 1) }] })[rules.from.key] ?? [];
  const custom = [{ name: 'My Card', ...typedFields(rules.from.fields, sample ?? {}, !rules.from.declaresFields) }];
  return [
    commented(`${rules.name} for ${game.name}. A line that starts with # is only a remark.`),
    commented(`Check it with: ${command}`),
    commented('Each line under `cards:` is two spaces, a name, a colon, a space and the number of copies.'),
    deckText({ ...head, cards: listed(rules, choices) }),
    spare.length > 0 ? `\n${commented('The other cards. To use one, delete its # and the space after it.', '  ')}` : '',
    ...spare.map(({ name, copies }) => commented(stringify(new Map([[name, copies]]), STYLE), '  ')),
    `\n${commented('To invent a card, delete the # and one space from each line below, and list it under `cards:` too.')}`,
    commented(stringify({ custom }, STYLE)),
  ].join('');
}

/** The fields of a card that a player would have to type: none that is computed or can be left out. */
function typedFields(
  fields: ReadonlyMap<string, Field>,
  values: { readonly [field: string]: Json },
  keepsAll: boolean,
): Record<string, Json> {
  const entries = [...fields].flatMap(([name, field]): [string, Json][] => {
    const value = values[name] ?? null;
    const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
    const isWanted =
      keepsAll || !mayBeBlank(field) || ((field.type === 'list' || field.type === 'record') && !field.optional);
    return isEmpty || field.formula || !isWanted ? [] : [[name, typedValue(field, value)]];
  });
  return Object.fromEntries(entries);
}

function typedValue(field: Field, value: Json): Json {
  if (field.type === 'list' && Array.isArray(value)) return value.map((item) => typedValue(field.of, item));
  return field.type === 'record' ? typedFields(field.fields, value as Record<string, Json>, true) : value;
}
