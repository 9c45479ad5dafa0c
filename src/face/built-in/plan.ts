import { sourceNameOf } from '../../game/collections.ts';
import type { Component, Field, Row } from '../../game/game.ts';
import { BLANK_DATUM, partOf, wordsOf } from '../template/datum.ts';

/** Where the built-in face puts a column. */
export type ColumnRole =
  'headline' | 'badge' | 'kind' | 'color' | 'picture' | 'icon' | 'stat' | 'tag' | 'detail' | 'body' | 'flavour';

/** What each column of a component is for. It is the same in every row, so that a deck looks like one deck. */
export interface ColumnPlan {
  readonly roles: ReadonlyMap<string, ColumnRole>;
  /** The column whose values sort the rows into colours. */
  readonly sortingColumn?: string;
  /** The name is the chief thing on the card: there is no picture or text to go under it, or it is the text. */
  readonly isPoster: boolean;
  readonly longestHeadline: number;
}

const BADGE = /^(cost|price|mana|mana_cost|energy|rank|value|points|vp)$/;
const KIND = /^(type|card_type|kind|category|class|suit|faction|role|group|deck)$/;
const BODY = /^(text|card_text|rules|rules_text|description|effect|ability|body|question|prompt)$/;
const FLAVOUR = /^(flavou?r|flavou?r_text|quote|lore)$/;
const STARTS_WITH_WORD = /^\p{L}{3}/u;
const LONGEST = { badge: 4, stat: 9, tag: 20, kind: 40, title: 48 };
const MOST_SORTS = 8;
const MOST_ON_POSTER = 3;

export function textIn(row: Row, key: string | undefined): string {
  return key === undefined || row.broken ? '' : wordsOf(partOf({ value: row }, key) ?? BLANK_DATUM);
}

function longestOf(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, text.length), 0);
}

function roleOf(key: string, { type }: Field, texts: readonly string[], taken: ReadonlySet<ColumnRole>): ColumnRole {
  if (type === 'list' || type === 'record') return 'detail';
  if (type === 'image' || type === 'icon' || type === 'color') {
    const role = type === 'image' ? 'picture' : type;
    return taken.has(role) ? 'stat' : role;
  }
  const longest = longestOf(texts);
  if (BADGE.test(key) && longest <= LONGEST.badge && !taken.has('badge')) return 'badge';
  if (KIND.test(key) && longest <= LONGEST.kind && !taken.has('kind')) return 'kind';
  if (FLAVOUR.test(key) && !taken.has('flavour')) return 'flavour';
  if (BODY.test(key) && !taken.has('body')) return 'body';
  if (longest <= LONGEST.stat && !texts.some((text) => STARTS_WITH_WORD.test(text))) return 'stat';
  return longest <= LONGEST.tag ? 'tag' : 'detail';
}

function rolesOf({ fields, rows, unprinted, framing }: Component): Map<string, ColumnRole> {
  const roles = new Map<string, ColumnRole>();
  for (const [key, field] of fields) {
    if (unprinted.has(key) || framing?.has(key)) continue;
    const texts = rows.map((row) => textIn(row, key));
    // The column that the rows take their names from is already on the face.
    const givesNames =
      field.type === 'text' && rows.every((row, index) => row.broken || texts[index] === sourceNameOf(row));
    if (!givesNames && texts.some(Boolean)) roles.set(key, roleOf(key, field, texts, new Set(roles.values())));
  }
  return roles;
}

/** A row with nothing to name it is called by its number, which means nothing in play. */
function isNameless(row: Row, index: number): boolean {
  return row.isHomeMade || (row.name === String(index + 1) && row.spanOf(['name']) === row.span);
}

export function planOf(component: Component, isCard: boolean): ColumnPlan {
  const { fields, rows } = component;
  const roles = rolesOf(component);
  const keysFor = (...wanted: ColumnRole[]): string[] =>
    [...roles].flatMap(([key, role]) => (wanted.includes(role) ? key : []));
  const isShared = (key: string): boolean =>
    new Set(rows.map((row) => textIn(row, key))).size <= Math.min(MOST_SORTS, rows.length - 1);

  const isSparse = keysFor('detail', 'body').length === 0 && keysFor('stat', 'tag').length <= MOST_ON_POSTER;
  const isWordy = keysFor('body').length === 0 && longestOf(rows.map(({ name }) => name)) > LONGEST.title;
  const isPoster = isCard && keysFor('picture', 'icon').length === 0 && (isSparse || isWordy);
  const headline = isPoster && rows.every(isNameless) ? keysFor('badge', 'stat')[0] : undefined;
  if (headline !== undefined) roles.set(headline, 'headline');
  const sortingColumn = keysFor('kind')[0] ?? [...keysFor('tag'), 'name'].find(isShared);
  // Words that differ only in length, such as a quiz's choices, stay alike and in their order.
  if (keysFor('detail').some((key) => fields.get(key)?.type === 'text')) {
    for (const key of keysFor('tag')) roles.set(key, 'detail');
  }
  return {
    roles,
    sortingColumn,
    isPoster,
    longestHeadline: longestOf(rows.map((row) => textIn(row, headline ?? 'name'))),
  };
}
