import { formatValue } from '../../formula/format.ts';
import { BOOLEAN, isList, listOf, NUMBER, type RecordType, TEXT, type Type, type Value } from '../../formula/value.ts';
import { sourceNameOf } from '../../game/collections.ts';
import type { Component, Field, Game, Row } from '../../game/game.ts';
import { defaultId, readable } from '../../game/names.ts';
import { MM } from '../../units/length.ts';
import { thousandths } from '../../units/numbers.ts';
import { BLANK_DATUM, type Datum, isYes, partOf, type TracedRecord } from '../template/datum.ts';
import { BUNDLED_TEMPLATES } from '../template/find.ts';
import { POINTS_PER_MM, roomWithin, trimOf } from '../trim.ts';
import { ownColorOf, schemeOf } from './colors.ts';
import { type ColumnPlan, planOf, textIn } from './plan.ts';

function recordType(fields: Record<string, Type>): RecordType {
  return { kind: 'record', fields: new Map(Object.entries(fields)) };
}

/** One plain value of a row. `type` is its field's. */
const ITEM = recordType({ label: TEXT, type: TEXT, value: TEXT });
/** A line of items: a list's entries, or a record's fields. */
const LINE = recordType({ label: TEXT, items: listOf(ITEM) });
const GRID = recordType({ columns: NUMBER, rows: NUMBER, width: NUMBER, height: NUMBER, left: NUMBER, top: NUMBER });
/** Where an outline has room for words. */
const ROOM = recordType({ left: NUMBER, top: NUMBER, width: NUMBER, height: NUMBER });

/** What the built-in templates see as `@digest`. */
export const DIGEST_TYPE = recordType({
  accent: TEXT,
  on_accent: TEXT,
  deep: TEXT,
  emblem: NUMBER,
  is_poster: BOOLEAN,
  longest_headline: NUMBER,
  id: TEXT,
  shape: TEXT,
  tagline: TEXT,
  players: TEXT,
  subtitle: TEXT,
  headline: ITEM,
  badge: ITEM,
  kind: ITEM,
  picture: ITEM,
  icon: ITEM,
  body: ITEM,
  flavour: ITEM,
  stats: listOf(ITEM),
  tags: listOf(ITEM),
  details: listOf(LINE),
  grid: GRID,
  has_hexes: BOOLEAN,
  room: ROOM,
});

const SMALLEST_CARD = 38 * MM;

function layoutOf({ kind, shape, size, grid }: Component): 'box' | 'board' | 'card' | 'token' {
  if (kind === 'box') return 'box';
  if (kind === 'board' && grid?.hex) return 'board';
  const isRoomy = (shape === 'rectangle' || shape === 'rounded') && Math.min(size.width, size.height) >= SMALLEST_CARD;
  if (!isRoomy || kind === 'tokens' || kind === 'standees' || kind === 'dice') return 'token';
  return kind === 'board' ? 'board' : 'card';
}

export function builtInTemplate(component: Component, isPanel: boolean): string {
  return `${BUNDLED_TEMPLATES}/built-in/${isPanel ? 'panel' : layoutOf(component)}.hbs`;
}

function traced(type: RecordType, parts: Record<string, Datum | undefined>): TracedRecord {
  return { kind: 'record', type, get: (name) => parts[name]?.value ?? null, originOf: (name) => parts[name]?.origin };
}

function plain(value: Value): Datum {
  return { value };
}

function item(label: string, { type }: Field, { value, origin }: Datum): TracedRecord {
  const text = typeof value === 'boolean' ? (value ? 'Yes' : 'No') : formatValue(value);
  return traced(ITEM, {
    label: plain(label),
    type: plain(type),
    value: { value: typeof value === 'number' ? value : text, origin },
  });
}

function isShown({ value }: Datum): boolean {
  return value === false || isYes(value);
}

function entriesOf(list: Datum): Datum[] {
  return isList(list.value) ? list.value.map((_, index) => partOf(list, index) ?? BLANK_DATUM) : [];
}

function itemsOf(label: string, field: Field, datum: Datum): TracedRecord[] {
  if (!isShown(datum)) return [];
  if (field.type === 'list')
    return entriesOf(datum).flatMap((entry, index) => itemsOf(index === 0 ? label : '', field.of, entry));
  if (field.type !== 'record') return [item(label, field, datum)];
  return [...field.fields].flatMap(([key, inner]) =>
    itemsOf(key === 'text' ? '' : readable(key).toLowerCase(), inner, partOf(datum, key) ?? BLANK_DATUM),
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

function playersOf({ players, minutes, words }: Game): string {
  return [players && words.range('players', players), minutes && words.range('minutes', minutes)]
    .filter(Boolean)
    .join(' · ');
}

/** A text that needs no translation. */
function settled(text: string, { translation }: Game): string {
  return translation?.settle(text) ?? text;
}

function gridOf({ grid }: Component): TracedRecord | null {
  if (!grid) return null;
  return traced(GRID, {
    columns: plain(grid.columns),
    rows: plain(grid.rows),
    width: plain(grid.cell.width / MM),
    height: plain(grid.cell.height / MM),
    left: plain(grid.left / MM),
    top: plain(grid.top / MM),
  });
}

function roomOf(component: Component): TracedRecord | null {
  if (component.outline === undefined) return null;
  const { x, y, width, height } = roomWithin(trimOf(component.size, component));
  const inMillimetres = (points: number): Datum => plain(thousandths(points / POINTS_PER_MM));
  return traced(ROOM, {
    left: inMillimetres(x),
    top: inMillimetres(y),
    width: inMillimetres(width),
    height: inMillimetres(height),
  });
}

/** Sorts a row's columns into the parts of the built-in face, whatever they are. */
export class Digest {
  readonly #component: Component;
  readonly #game: Game;
  readonly #plan: ColumnPlan;
  readonly #room: TracedRecord | null;
  /** Each value of the sorting column, with the number that picks its colour and emblem. */
  readonly #sorts = new Map<string, number>();

  constructor(component: Component, game: Game) {
    this.#component = component;
    this.#game = game;
    this.#room = roomOf(component);
    this.#plan = planOf(component, layoutOf(component) === 'card' && component.kind !== 'sheet');
    // Each component starts on another colour.
    const first = Math.max(
      0,
      game.components.findIndex(({ key }) => key === component.key),
    );
    for (const row of component.rows) {
      const sort = textIn(row, this.#plan.sortingColumn);
      if (!this.#sorts.has(sort)) this.#sorts.set(sort, first + this.#sorts.size);
    }
  }

  of(row: Row, background?: string): TracedRecord {
    const [component, game, plan] = [this.#component, this.#game, this.#plan];
    const sort = this.#sorts.get(textIn(row, plan.sortingColumn)) ?? 0;
    const { accent, onAccent, deep } = schemeOf(background ?? ownColorOf(row, plan), sort);
    return traced(DIGEST_TYPE, {
      ...this.#columnsOf(row),
      accent: plain(accent),
      on_accent: plain(onAccent),
      deep: plain(deep),
      emblem: plain(sort),
      is_poster: plain(plan.isPoster),
      longest_headline: plain(plan.longestHeadline),
      id: plain(
        row.id.startsWith(defaultId(sourceNameOf(row))) || row.id === component.key ? null : settled(row.id, game),
      ),
      shape: plain(component.shape),
      tagline: plain(game.record.get('tagline') ?? null),
      players: plain(settled(playersOf(game), game)),
      subtitle: plain([component.name, game.name].includes(row.name) ? null : sourceNameOf(row)),
      grid: plain(gridOf(component)),
      has_hexes: plain(component.grid?.hex !== undefined),
      room: plain(this.#room),
    });
  }

  /** A sheet's header stays as typed, as in `HP` or `Weight (kg)`, unless it is written like a key. */
  #labelOf(key: string): string {
    const header = this.#component.headers.get(key)?.trim() ?? key;
    return header === key || header.includes('_') ? readable(header) : header.charAt(0).toUpperCase() + header.slice(1);
  }

  #columnsOf(row: Row): Record<string, Datum> {
    const single: Record<string, Datum> = {};
    const [stats, tags, details]: [TracedRecord[], TracedRecord[], TracedRecord[]] = [[], [], []];
    for (const [key, role] of this.#plan.roles) {
      const field = this.#component.fields.get(key) as Field;
      const datum = partOf({ value: row }, key) ?? BLANK_DATUM;
      if (!isShown(datum)) continue;
      const label = this.#labelOf(key);
      if (role === 'detail') details.push(...linesOf(label, field, datum));
      else if (role === 'stat') stats.push(item(label, field, datum));
      else if (role === 'tag') tags.push(item(label, field, datum));
      else single[role] = plain(item(label, field, datum));
    }
    return { ...single, stats: plain(stats), tags: plain(tags), details: plain(details) };
  }
}
