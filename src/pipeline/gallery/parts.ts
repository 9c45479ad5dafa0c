// Which part of a layout each column fills, whatever the column is called.
import { type ColumnRole, planOf, textIn } from '../../face/built-in/plan.ts';
import type { Component, Field, Row } from '../../game/game.ts';
import { readable } from '../../game/names.ts';
import { isKindHeader } from '../../source/header-words.ts';

/** A layout has one place for each of these. */
const SINGLE_PARTS = ['cost', 'kind', 'text', 'flavour', 'picture', 'icon', 'color'] as const;
export const PARTS = [...SINGLE_PARTS, 'stat', 'detail', 'none'] as const;
export type Part = (typeof PARTS)[number];

export interface PlacedColumn {
  readonly key: string;
  readonly label: string;
  readonly field: Field;
  readonly part: Part;
  /** What it holds in each row. */
  readonly texts: readonly string[];
}

const OF_ROLE: Partial<Record<ColumnRole, Part>> = {
  ...{ badge: 'cost', kind: 'kind', body: 'text', flavour: 'flavour' },
  ...{ picture: 'picture', icon: 'icon', color: 'color', stat: 'stat' },
};
const OF_TYPE: Partial<Record<Field['type'], Part>> = { image: 'picture', icon: 'icon', color: 'color' };
const COST =
  /(?:^|_)(?:cost|price|mana|rank|kosten|preis|wert|punkte|puntos|punti|co[uû]t|prix|valeur|cost[eo]|precio|valor|custo|koszt|цена|стоимость)(?:_|$)/u;
const FLAVOUR = /flavou?r|stimmung|zitat|ambiance|citation|ambientaci|цитата/u;
const LONGEST_COST = 6;
const LONGEST_KIND = 24;
const SHORTEST_SENTENCE = 21;

export function longestIn({ texts }: Pick<PlacedColumn, 'texts'>): number {
  return texts.reduce((most, text) => Math.max(most, text.length), 0);
}

/** The parts that a field of this type can fill. */
export function partsFor({ type }: Field): Part[] {
  const own = OF_TYPE[type];
  if (own) return type === 'color' ? [own, 'none'] : [own, 'detail', 'none'];
  if (type === 'list' || type === 'record') return ['text', 'detail', 'none'];
  return ['cost', 'kind', 'text', 'flavour', 'stat', 'detail', 'none'];
}

/** Starts from the built-in face's plan, which knows English headers, and fills the places left by what columns hold. */
export function placeColumns(component: Component, chosen: Readonly<Record<string, Part>> = {}): PlacedColumn[] {
  const { roles, sortingColumn } = planOf(component, false);
  const columns = [...component.fields].flatMap(([key, field]) => {
    const role = roles.get(key);
    // An empty column of pictures is there to be filled.
    if (!role && field.type !== 'image') return [];
    const texts = component.rows.map((row) => textIn(row, key));
    return { key, field, texts, label: labelOf(component, key), guess: role ? OF_ROLE[role] : OF_TYPE.image };
  });
  type Column = (typeof columns)[number];
  const parts = new Map<Column, Part>();
  function give(part: Part, ...tests: ((column: Column) => boolean)[]): void {
    const free = columns.filter((column) => !parts.has(column) && partsFor(column.field).includes(part));
    const [first] = tests.flatMap((test) => free.filter(test));
    if (first && ![...parts.values()].includes(part)) parts.set(first, part);
  }
  for (const column of columns) {
    const part = Object.hasOwn(chosen, column.key) ? chosen[column.key] : undefined;
    if (part === 'stat' || part === 'detail' || part === 'none') parts.set(column, part);
    else if (part) give(part, (other) => other === column);
  }
  for (const part of SINGLE_PARTS) give(part, ({ guess }) => guess === part);
  give('cost', (column) => COST.test(column.key) && longestIn(column) <= LONGEST_COST);
  give('flavour', ({ key }) => FLAVOUR.test(key));
  const isShort = (column: Column): boolean => longestIn(column) <= LONGEST_KIND;
  give(
    'kind',
    (column) => isKindHeader(column.key) && isShort(column),
    ({ key, field }) => key === sortingColumn && field.type !== 'boolean',
  );
  const sentences = columns.filter((column) => !parts.has(column) && longestIn(column) >= SHORTEST_SENTENCE);
  // Several that are alike, such as a quiz's choices, keep their labels.
  const [longest, next] = sentences.toSorted((a, b) => b.texts.join('').length - a.texts.join('').length);
  if (!next || longestIn(next) * 2 < longestIn(longest ?? next)) give('text', (column) => column === longest);
  return columns.map((column) => {
    const { guess, ...rest } = column;
    const isFigure = guess === 'stat' && partsFor(column.field).includes('stat');
    const isSpare = column.field.type === 'image' || column.field.type === 'color';
    return { ...rest, part: parts.get(column) ?? (isFigure ? 'stat' : isSpare ? 'none' : 'detail') };
  });
}

function labelOf({ headers }: Component, key: string): string {
  const header = headers.get(key)?.trim() ?? key;
  return header === key || header.includes('_') ? readable(header) : header.charAt(0).toUpperCase() + header.slice(1);
}

/** A few rows to show a layout with: those of unlike kinds first, then those that are hardest to fit. */
export function tellingRows({ rows }: Component, columns: readonly PlacedColumn[], count: number): Row[] {
  const textsOf = (part: Part): readonly string[] => columns.find((column) => column.part === part)?.texts ?? [];
  const [kinds, pictures] = [textsOf('kind'), textsOf('picture')];
  const indexes = rows.flatMap((row, index) => (row.broken ? [] : index));
  const pictured = [...indexes.filter((index) => pictures[index]), ...indexes];
  // Each kind's row is taken from further down than the last, so that a pack of cards does not show only aces.
  const ofKinds = [...new Set(kinds)]
    .slice(0, count)
    .flatMap(
      (kind, order) =>
        pictured.filter((index) => kinds[index] === kind).at(kinds.length > 40 ? 6 + 3 * order : 0) ?? [],
    );
  const most = (size: (index: number) => number): number[] => indexes.toSorted((a, b) => size(b) - size(a)).slice(0, 1);
  const hardest = [
    ...most((index) => rows[index]?.name.length ?? 0),
    ...most((index) => columns.reduce((sum, { texts }) => sum + (texts[index]?.length ?? 0), 0)),
  ];
  const shown = [...new Set([...ofKinds, ...pictured])].slice(0, count);
  return [...new Set([...shown, ...hardest])].flatMap((index) => rows[index] ?? []);
}
