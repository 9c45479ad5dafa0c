// The fields that a thing can be bound to, and the rows that try a layout hardest.
import { formatValue } from '../formula/format.ts';
import type { RecordValue, Value } from '../formula/value.ts';
import { collectionsOf } from '../game/collections.ts';
import type { Component, Field, Game, Row } from '../game/game.ts';
import { readable } from '../game/names.ts';
import type { SketchField } from './sketch.ts';

const MOST_VALUES = 24;
/** A field whose values are all this short tries no layout. */
const SHORT_TEXT = 8;
/** In `{{icon art}}`, the first word is no field. */
const HELPER = /(?:\{\{[#~]*|\()\w+ +(?=[^}\s])/g;
const UNPRINTED = new Set(['id', 'copies', 'aliases', 'provenance']);

const known = new WeakMap<readonly Row[], SketchField[]>();

export function valueIn(row: Row, key: string): Value {
  const inner = (value: Value, step: string): Value =>
    typeof value === 'object' && value !== null && 'get' in value ? ((value as RecordValue).get(step) ?? null) : null;
  return key.split('.').reduce(inner, row as Value);
}

function typeOf({ type }: Field): SketchField['type'] {
  if (type === 'integer' || type === 'number') return 'number';
  return type === 'boolean' || type === 'color' || type === 'image' || type === 'icon' ? type : 'text';
}

export function columnsOf(game: Game, { rows, columns, framing }: Component): SketchField[] {
  function listed(fields: ReadonlyMap<string, Field> | undefined, outer: string): SketchField[] {
    return [...(fields ?? [])].flatMap(([name, field]): SketchField[] => {
      const key = outer + name;
      if (UNPRINTED.has(name) || framing?.has(key) || (field.type === 'list' && field.of.type === 'record')) return [];
      if (field.type === 'record') return listed(field.fields, `${key}.`);
      const target =
        field.type === 'ref' && outer === '' ? collectionsOf(game).find((other) => other.key === field.to) : undefined;
      const values = new Set(rows.map((row) => (row.broken ? '' : formatValue(valueIn(row, key)))).filter(Boolean));
      const own = { key, label: readable(key.replaceAll('.', '_')), type: typeOf(field) };
      return [values.size <= MOST_VALUES ? { ...own, values: [...values] } : own, ...listed(target?.fields, `${key}.`)];
    });
  }
  const found = known.get(rows) ?? listed(columns, '');
  known.set(rows, found);
  return found;
}

export interface HardRow {
  readonly row: Row;
  /** Such as `Longest name`. */
  readonly why: string;
}

/** Judged by the data alone, so it is quick in any game. Only the fields that the `templates` name count. */
export function hardRowsOf(game: Game, component: Component, templates: string): HardRow[] {
  const tags = (templates.match(/\{\{.*?\}\}/gs) ?? []).join(' ').replaceAll(HELPER, ' ');
  const words = new Set(tags.toLowerCase().split(/[^\p{L}\d_.]+/u));
  const columns = columnsOf(game, component).filter(({ key }) => words.has(key) || tags.includes('@digest'));
  const rows = component.rows
    .filter(({ broken }) => !broken)
    .map((row) => ({ row, texts: columns.map(({ key }) => formatValue(valueIn(row, key))) }));
  if (rows.length === 1 || columns.length === 0)
    return rows.slice(0, 1).map(({ row }) => ({ row, why: rows.length === 1 ? row.name : 'Every row' }));
  const total = (score: (text: string) => number) => (texts: string[]) =>
    texts.reduce((sum, text) => sum + score(text), 0);
  const ofType = (
    wanted: SketchField['type'],
    word: string,
    score: (text: string) => number,
  ): [string, (texts: string[]) => number][] =>
    columns.flatMap(({ type, label }, at) =>
      type === wanted ? [[`${word} ${label.toLowerCase()}`, (texts: string[]) => score(texts[at] ?? '')]] : [],
    );
  // A line break takes about as much room as half a line of words.
  const lengths = ofType('text', 'Longest', (text) => text.length + 20 * (text.split('\n').length - 1));
  const most = (score: (texts: string[]) => number): number =>
    rows.reduce((best, { texts }) => Math.max(best, score(texts)), 0);
  const trials: [string, (texts: string[]) => number][] = [
    ...lengths
      .filter(([, score]) => most(score) > SHORT_TEXT)
      .toSorted((a, b) => most(b[1]) - most(a[1]))
      .slice(0, 3),
    ['Most icons', total((text) => text.match(/\{[^{}]+\}/g)?.length ?? 0)],
    ['Most empty fields', total((text) => Number(text === ''))],
    ...ofType('number', 'Highest', (text) => Math.abs(Number(text)) || 0).slice(0, 2),
    ['Least text', (texts) => 1 / (1 + total((text) => text.length)(texts))],
  ];
  const hardest = new Map<Row, string>();
  for (const [why, score] of trials) {
    const highest = most(score);
    const found = highest > 0 ? rows.find(({ texts }) => score(texts) === highest) : undefined;
    if (found && !hardest.has(found.row)) hardest.set(found.row, why);
  }
  return [...hardest].map(([row, why]) => ({ row, why }));
}
