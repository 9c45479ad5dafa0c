// The changes between two compiled games, each as its game.json has it.
import type { Json, ListedRow } from '../../game/json.ts';
import { defaultId, readable } from '../../game/names.ts';
import type { GameChange, PlacedChange, Topic } from './change.ts';
import { canonical, entryOf, isJsonRecord, type JsonRecord } from './likeness.ts';
import {
  type CollectionMatch,
  type ListedCollection,
  matchCollections,
  matchEntries,
  renamedIcons,
  STANDARD_FIELDS,
} from './match.ts';

export interface GameData {
  readonly version?: string;
  readonly details: JsonRecord;
  readonly values: JsonRecord;
  /** cutsheet 0.1 listed none. */
  readonly icons?: JsonRecord;
  /** Each one's title and text, by its id. */
  readonly rulings: JsonRecord;
  readonly collections: readonly ListedCollection[];
}

export interface DataChanges {
  readonly changes: readonly PlacedChange[];
  /** Each row's present `COMPONENT/ID`, by its old one. */
  readonly successors: ReadonlyMap<string, string>;
  /** An old text, with its icons under their present names. */
  withNewIcons(text: string): string;
}

/** Not the name, which may be only that of a folder, nor the version, which always changes. */
const DETAILS = ['designer', 'tagline', 'players', 'minutes'];

/** `undefined` unless it has the shape of a game.json. */
export function gameDataOf(json: unknown): GameData | undefined {
  if (!isJsonRecord(json)) return undefined;
  const { components, tables = {}, values = {}, rulings = [], icons, version } = json;
  if (!isJsonRecord(components) || !isJsonRecord(tables) || !isJsonRecord(values) || !Array.isArray(rulings))
    return undefined;
  const collections: ListedCollection[] = [];
  for (const section of [components, tables]) {
    for (const [key, collection] of Object.entries(section)) {
      const { rows, count: _, ...settings } = isJsonRecord(collection) ? collection : ({} as JsonRecord);
      if (!Array.isArray(rows) || !rows.every(isListedRow)) return undefined;
      collections.push({ key, isTable: section === tables, settings, rows });
    }
  }
  return {
    version: typeof version === 'string' ? version : undefined,
    details: Object.fromEntries(DETAILS.map((key) => [key, entryOf(json, key)])),
    values,
    icons: isJsonRecord(icons) ? icons : undefined,
    rulings: Object.fromEntries(rulings.filter(isJsonRecord).map(({ id, ...ruling }) => [String(id), ruling])),
    collections,
  };
}

function isListedRow(row: unknown): row is ListedRow {
  return isJsonRecord(row) && typeof row.id === 'string' && typeof row.name === 'string';
}

export function compareData(before: GameData, after: GameData): DataChanges {
  const matches = matchCollections(before.collections, after.collections);
  const comparison = new Comparison(matches);
  if (before.icons && after.icons) comparison.entries('icons', before.icons, after.icons);
  else if (after.icons) for (const [old, now] of renamedIcons(matches, after.icons)) comparison.renameIcon(old, now);
  comparison.fields('game', { kind: 'other', name: 'The game' }, before.details, after.details);
  comparison.entries('values', before.values, after.values);
  for (const match of matches) comparison.collection(match);
  comparison.entries('rulings', before.rulings, after.rulings);
  return comparison;
}

class Comparison implements DataChanges {
  readonly changes: PlacedChange[] = [];
  readonly successors = new Map<string, string>();
  /** What each old way to mention a renamed row has become. */
  readonly #mentions = new Map<string, string>();

  readonly #icons = new Map<string, string>();

  constructor(matches: readonly CollectionMatch[]) {
    for (const { old: home, now: newHome, rows } of matches) {
      for (const [old, now] of rows) {
        if (!old || !now) continue;
        const [from, to] = [`${home?.key}/${old.id}`, `${newHome?.key}/${now.id}`];
        this.successors.set(from, to);
        if (from !== to || old.name !== now.name)
          for (const mention of [from, old.id, defaultId(old.name), to, now.id, defaultId(now.name)])
            this.#mentions.set(defaultId(mention), to);
      }
    }
  }

  withNewIcons(text: string): string {
    return this.#icons.size === 0
      ? text
      : text.replace(/(?<=\{)[^{}]+(?=\})/g, (name) => this.#icons.get(name) ?? name);
  }

  renameIcon(old: string, now: string): void {
    this.#add('renamed', `icons.${now}`, { kind: 'other', name: readable(now) }, old, now);
    this.#icons.set(old, now);
  }

  entries(section: 'values' | 'icons' | 'rulings', before: JsonRecord, after: JsonRecord): void {
    for (const [old, now] of matchEntries(before, after)) {
      const [key, value] = (now ?? old) as [string, Json];
      const title = isJsonRecord(value) && section === 'rulings' ? String(value.title) : readable(key);
      const [path, topic] = [
        `${section}.${key}`,
        { kind: section === 'values' ? 'value' : 'other', name: title },
      ] as const;
      if (!old || !now) this.#add(old ? 'removed' : 'added', path, topic, old?.[1], now?.[1]);
      else {
        if (old[0] !== key && section === 'icons') this.renameIcon(old[0], key);
        else if (old[0] !== key) this.#add('renamed', path, topic, old[0], key);
        this.#compare(path, topic, [], old[1], value);
      }
    }
  }

  fields(path: string, topic: Topic, before: JsonRecord, after: JsonRecord): void {
    this.#compare(path, topic, [], before, after);
  }

  collection({ old, now, fields, rows }: CollectionMatch): void {
    const { key, isTable, settings } = (now ?? old) as ListedCollection;
    const topic: Topic = { kind: 'other', name: String(settings.name ?? key) };
    if (!old || !now) this.#add(old ? 'removed' : 'added', key, topic, old?.settings, now?.settings);
    else {
      if (old.key !== key) this.#add('renamed', key, topic, old.key, key);
      const isNamedByKey = [old, now].every((each) => each.settings.name === readable(each.key));
      const former = isNamedByKey ? { ...old.settings, name: entryOf(settings, 'name') } : old.settings;
      this.fields(`${isTable ? 'tables' : 'components'}.${key}`, topic, former, settings);
      for (const [from = null, to = null] of old.rows.length > 0 && now.rows.length > 0 ? fields : []) {
        if (from !== to)
          this.#add(from && to ? 'renamed' : to ? 'added' : 'removed', `${key}.${to ?? from}`, topic, from, to);
      }
    }
    // A component with no `items` is one row, named after it.
    const isOneThing = old?.key !== now?.key && rows.length === 1 && old?.rows[0]?.name === old?.settings.name;
    for (const [oldRow, row] of rows) {
      const { id, name } = (row ?? oldRow) as ListedRow;
      const [path, own] = [`${key}/${id}`, { kind: 'row', home: key, id, name }] as const;
      if (!oldRow || !row) {
        this.#add(oldRow ? 'removed' : 'added', path, own, oldRow, row);
        continue;
      }
      const isRenumbered = oldRow.name === oldRow.id && name === id && /^\d+$/.test(id + oldRow.id);
      if (oldRow.name !== name && !isOneThing && !isRenumbered) this.#add('renamed', path, own, oldRow.name, name);
      else if (oldRow.name === name && oldRow.id !== id) this.#add('renamed', path, own, oldRow.id, id);
      this.#row(path, own, oldRow, row, fields);
    }
  }

  #row(path: string, topic: Topic, old: ListedRow, now: ListedRow, fields: CollectionMatch['fields']): void {
    // `rename` may keep the old name as an alias.
    const isRenamed = old.name !== now.name || old.id !== now.id;
    for (const key of STANDARD_FIELDS.slice(2).filter((key) => !(isRenamed && key === 'aliases')))
      this.#compare(path, topic, [key], entryOf(old, key), entryOf(now, key));
    for (const [from, to] of fields) {
      const [before, after] = [
        from === undefined ? null : entryOf(old, from),
        to === undefined ? null : entryOf(now, to),
      ];
      const field = (to ?? from) as string;
      if (before === old.name && after === now.name) continue;
      if (from !== undefined && to !== undefined) this.#compare(path, topic, [field], before, after);
      else if (canonical(before ?? after) !== '')
        this.#add(to ? 'added' : 'removed', `${path}.${field}`, topic, before, after, [field]);
    }
  }

  /** Goes into records, and into lists of as many records, so that a change is told at its smallest. */
  #compare(path: string, topic: Topic, field: readonly (string | number)[], before: Json, after: Json): void {
    if (before === after || canonical(this.#resolved(before)) === canonical(this.#resolved(after))) return;
    const whole = [path, ...field].join('.');
    if (isJsonRecord(before) && isJsonRecord(after)) {
      for (const [old, now] of matchEntries(before, after)) {
        const [key] = (now ?? old) as [string, Json];
        if (old && old[0] !== key) this.#add('renamed', `${whole}.${key}`, topic, old[0], key, [...field, key]);
        this.#compare(path, topic, [...field, key], old?.[1] ?? null, now?.[1] ?? null);
      }
    } else if (
      Array.isArray(before) &&
      Array.isArray(after) &&
      before.length === after.length &&
      after.every(isJsonRecord)
    ) {
      for (const [index, item] of after.entries())
        this.#compare(path, topic, [...field, index + 1], before[index], item);
    } else this.#add('changed', whole, topic, before, after, field);
  }

  /** With each mention of a renamed row or icon in one spelling, since following a rename is no change of its own. */
  #resolved(value: Json): Json {
    if (this.#mentions.size + this.#icons.size === 0 || typeof value === 'number' || value === true || !value)
      return value;
    if (Array.isArray(value)) return value.map((item) => this.#resolved(item));
    if (typeof value === 'object')
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, this.#resolved(inner)]));
    const meant = (mention: string): string | undefined => this.#mentions.get(defaultId(mention));
    const whole = value === defaultId(value) && !/^\d+$/.test(value) ? meant(value) : undefined;
    // A keyword may be followed by its number, and by a sign for its reminder.
    const reference = (typed: string): string => {
      const [, name = typed, rest = ''] = /^(.*?)((?: [^ ?!]+)?[?!]?)$/s.exec(typed) ?? [];
      return meant(typed) ?? (meant(name) ?? name) + rest;
    };
    return whole ?? this.#icons.get(value) ?? this.withNewIcons(value).replace(/(?<=\[\[)[^[\]|]{1,200}/g, reference);
  }

  #add(
    kind: GameChange['kind'],
    path: string,
    topic: Topic,
    before?: Json,
    after?: Json,
    field?: PlacedChange['field'],
  ): void {
    this.changes.push({ kind, path, before: before ?? null, after: after ?? null, topic, field });
  }
}
