import { contrastOf, mixColors, parseColor, WHITE } from '../../drawing/color.ts';
import { formatValue } from '../../formula/format.ts';
import { isList, isRecord, listOf, NUMBER, type RecordType, TEXT, type Type, type Value } from '../../formula/value.ts';
import type { Component, Field, Game, Range, Row } from '../../game/game.ts';
import { defaultId, readable } from '../../game/names.ts';
import { MM } from '../../units/length.ts';
import { isYes } from '../template/functions.ts';
import { BLANK, type Datum, partOf, type TracedRecord } from '../template/scope.ts';
import { BUNDLED_TEMPLATES } from '../template/source.ts';
import { type Role, rolesOf, sortingColumn } from './roles.ts';

function recordType(fields: Record<string, Type>): RecordType {
  return { kind: 'record', fields: new Map(Object.entries(fields)) };
}

/** One plain value of a row. `type` is its field's. */
const ITEM = recordType({ label: TEXT, type: TEXT, value: TEXT });
/** A line of items: a list's entries, or a record's fields. */
const LINE = recordType({ label: TEXT, items: listOf(ITEM) });
const GRID = recordType({ columns: NUMBER, rows: NUMBER, width: NUMBER, height: NUMBER, left: NUMBER, top: NUMBER });

/** What the built-in templates see as `@digest`. */
export const DIGEST_TYPE = recordType({
  accent: TEXT,
  on_accent: TEXT,
  deep: TEXT,
  emblem: NUMBER,
  id: TEXT,
  shape: TEXT,
  tagline: TEXT,
  players: TEXT,
  subtitle: TEXT,
  badge: ITEM,
  kind: ITEM,
  picture: ITEM,
  icon: ITEM,
  body: ITEM,
  flavour: ITEM,
  stats: listOf(ITEM),
  details: listOf(LINE),
  grid: GRID,
});

const PALETTE = ['#1f5f7a', '#9a3b34', '#3c6b3f', '#5c4a8f', '#8f5a14', '#1d6a66', '#8a3563', '#46505e'];
const DARK = '#1d2026';
const SMALLEST_CARD = 38 * MM;

export function builtInTemplate({ kind, shape, size }: Component, isPanel: boolean): string {
  const isCard = (shape === 'rectangle' || shape === 'rounded') && Math.min(size.width, size.height) >= SMALLEST_CARD;
  const name =
    kind === 'box'
      ? 'box'
      : kind === 'board' && isCard
        ? 'board'
        : isCard && kind !== 'tokens' && kind !== 'standees'
          ? 'card'
          : 'token';
  return `${BUNDLED_TEMPLATES}/built-in/${isPanel ? 'panel' : name}.hbs`;
}

function traced(type: RecordType, parts: Record<string, Datum | undefined>): TracedRecord {
  return { kind: 'record', type, get: (name) => parts[name]?.value ?? null, originOf: (name) => parts[name]?.origin };
}

function plain(value: Value): Datum {
  return { value };
}

function item(label: string, { type }: Field, { value, origin }: Datum): TracedRecord {
  const text = typeof value === 'boolean' ? (value ? 'Yes' : 'No') : formatValue(value);
  return traced(ITEM, { label: plain(label), type: plain(type), value: { value: text, origin } });
}

function isShown({ value }: Datum): boolean {
  return value === false || isYes(value);
}

function textIn(row: Row, key: string | undefined): string {
  return key === undefined ? '' : formatValue(row.get(key) ?? null);
}

function entriesOf(list: Datum): Datum[] {
  return isList(list.value) ? list.value.map((_, index) => partOf(list, index) ?? BLANK) : [];
}

function itemsOf(label: string, field: Field, datum: Datum): TracedRecord[] {
  if (!isShown(datum)) return [];
  if (field.type === 'list')
    return entriesOf(datum).flatMap((entry, index) => itemsOf(index === 0 ? label : '', field.of, entry));
  if (field.type !== 'record') return [item(label, field, datum)];
  return [...field.fields].flatMap(([key, inner]) =>
    itemsOf(key === 'text' ? '' : readable(key).toLowerCase(), inner, partOf(datum, key) ?? BLANK),
  );
}

function linesOf(label: string, field: Field, datum: Datum): TracedRecord[] {
  const parts =
    field.type === 'list' && field.of.type === 'record'
      ? entriesOf(datum).map((entry) => itemsOf('', field.of, entry))
      : [itemsOf('', field, datum)];
  return parts
    .filter((items) => items.length > 0)
    .map((items) => traced(LINE, { label: plain(label), items: plain(items) }));
}

/** The accent, dark enough for small text on white. */
function deepened(accent: string): string {
  const shades = [0.38, 0.5, 0.62, 0.74].map((share) => mixColors(accent, DARK, share));
  return shades.find((shade) => contrastOf(shade, WHITE) >= 6) ?? DARK;
}

function playersOf({ players, minutes }: Game): string {
  const span = ({ min, max }: Range): string => (min === max ? `${min}` : `${min}–${max}`);
  const who = players && `${span(players)} ${players.max === 1 ? 'player' : 'players'}`;
  return [who, minutes && `${span(minutes)} minutes`].filter(Boolean).join(' · ');
}

/** Sorts a row's columns into the parts of the built-in face, whatever they are. */
export class Digest {
  readonly #component: Component;
  readonly #game: Game;
  readonly #roles: ReadonlyMap<string, Role>;
  /** Each value of the column that sorts the rows into kinds, with its number. */
  readonly #kinds = new Map<string, number>();
  readonly #sortingColumn?: string;
  readonly #firstColor: number;

  constructor(component: Component, game: Game) {
    this.#component = component;
    this.#game = game;
    this.#roles = rolesOf(component);
    this.#sortingColumn = sortingColumn(component, this.#roles);
    this.#firstColor = Math.max(
      0,
      game.components.findIndex(({ key }) => key === component.key),
    );
    for (const row of component.rows) {
      const kind = row.broken ? '' : textIn(row, this.#sortingColumn);
      if (!this.#kinds.has(kind)) this.#kinds.set(kind, this.#kinds.size);
    }
  }

  of(row: Row, background?: string): TracedRecord {
    const parts: Record<string, Datum> = {};
    const stats: TracedRecord[] = [];
    const details: TracedRecord[] = [];
    for (const [key, role] of this.#roles) {
      const field = this.#component.fields.get(key) as Field;
      const datum = partOf({ value: row }, key) ?? BLANK;
      if (!isShown(datum)) continue;
      if (role === 'detail') details.push(...linesOf(readable(key), field, datum));
      else if (role === 'stat') stats.push(item(readable(key), field, datum));
      else parts[role] = plain(item(readable(key), field, datum));
    }
    const number = this.#firstColor + (this.#kinds.get(textIn(row, this.#sortingColumn)) ?? 0);
    const accent = (background ?? this.#colorOf(row) ?? PALETTE[number % PALETTE.length] ?? DARK).slice(0, 7);
    return traced(DIGEST_TYPE, {
      ...parts,
      accent: plain(accent),
      on_accent: plain(contrastOf(accent, WHITE) >= 3.5 ? WHITE : DARK),
      deep: plain(deepened(accent)),
      emblem: plain(number),
      id: plain(row.id.startsWith(defaultId(row.name)) || row.id === this.#component.key ? null : row.id),
      shape: plain(this.#component.shape),
      tagline: plain(this.#game.tagline ?? null),
      players: plain(playersOf(this.#game)),
      subtitle: plain([this.#component.name, this.#game.name].includes(row.name) ? null : row.name),
      stats: plain(stats),
      details: plain(details),
      grid: this.#grid(),
    });
  }

  /** From a colour column, from one called `color` that holds names, or from the row that the kind refers to. */
  #colorOf(row: Row): string | undefined {
    const related = [...this.#roles.keys()].map((key) => row.get(key) ?? null).filter(isRecord);
    const named = [row, ...related].flatMap((record) =>
      ['color', 'colour'].map((key) => formatValue(partOf({ value: record }, key)?.value ?? null)),
    );
    return [textIn(row, [...this.#roles].find(([, role]) => role === 'color')?.[0]), ...named]
      .map(parseColor)
      .find((color) => color?.startsWith('#'));
  }

  #grid(): Datum | undefined {
    const { grid } = this.#component;
    if (!grid) return undefined;
    const lengths = Object.entries({ ...grid.cell, left: grid.left, top: grid.top }).map(([name, length]) => [
      name,
      plain(length / MM),
    ]);
    return plain(
      traced(GRID, { ...Object.fromEntries(lengths), columns: plain(grid.columns), rows: plain(grid.rows) }),
    );
  }
}
