import { formatValue } from '../../formula/format.ts';
import type { Component, Field } from '../../game/game.ts';

/** Where the built-in face puts a column. */
export type Role = 'badge' | 'kind' | 'color' | 'picture' | 'icon' | 'stat' | 'detail' | 'body' | 'flavour';

const BADGE = /^(cost|price|mana|mana_cost|energy|rank|value|points|vp)$/;
const KIND = /^(type|card_type|kind|category|class|suit|faction|role|group|deck)$/;
const BODY = /^(text|card_text|rules|rules_text|description|effect|ability|body)$/;
const FLAVOUR = /^(flavou?r|flavou?r_text|quote|lore)$/;
const LONGEST_BADGE = 4;
const LONGEST_STAT = 9;
const LONGEST_KIND = 40;
const MOST_SORTS = 8;

/** A role for each column, the same in every row so that a deck looks like one deck. */
export function rolesOf({ fields, rows }: Component): Map<string, Role> {
  const roles = new Map<string, Role>();
  const isFree = (role: Role): boolean => ![...roles.values()].includes(role);

  function roleOf(key: string, { type }: Field, longest: number): Role {
    if (type === 'list' || type === 'record') return 'detail';
    if (type === 'image' || type === 'icon' || type === 'color') {
      const role = type === 'image' ? 'picture' : type;
      return isFree(role) ? role : 'stat';
    }
    if (BADGE.test(key) && longest <= LONGEST_BADGE && isFree('badge')) return 'badge';
    if (KIND.test(key) && longest <= LONGEST_KIND && isFree('kind')) return 'kind';
    if (FLAVOUR.test(key) && isFree('flavour')) return 'flavour';
    if (BODY.test(key) && isFree('body')) return 'body';
    return longest <= LONGEST_STAT ? 'stat' : 'detail';
  }

  for (const [key, field] of fields) {
    const texts = rows.map((row) => (row.broken ? '' : formatValue(row.get(key) ?? null)));
    // The column that the rows take their names from is already on the face.
    if (field.type === 'text' && rows.every((row, index) => row.broken || texts[index] === row.name)) continue;
    roles.set(
      key,
      roleOf(
        key,
        field,
        texts.reduce((most, text) => Math.max(most, text.length), 0),
      ),
    );
  }
  return roles;
}

/** The column whose values sort the rows into colours: their kind, or else a word that many of them share. */
export function sortingColumn({ fields, rows }: Component, roles: ReadonlyMap<string, Role>): string | undefined {
  const isShared = (key: string): boolean =>
    /^(text|enum|ref)$/.test(fields.get(key)?.type ?? '') &&
    new Set(rows.map((row) => (row.broken ? null : row.get(key)))).size <= Math.min(MOST_SORTS, rows.length - 1);
  const keysIn = (wanted: Role): string[] => [...roles.keys()].filter((key) => roles.get(key) === wanted);
  return keysIn('kind')[0] ?? keysIn('stat').find(isShared);
}
