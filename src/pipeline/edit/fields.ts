// Adding, retyping and removing a field: what each does to game.yaml, the rows' files and the templates.
import { Problems } from '../../diagnostics/problems.ts';
import { BOUND_TYPES } from '../../game/fields/declare.ts';
import type { Collection, Game } from '../../game/game.ts';
import { readData } from '../../source/data.ts';
import {
  BLANK,
  type Draft,
  type DraftMap,
  draftScalar,
  isBlankDraft,
  type Path,
  valueAt,
} from '../../source/edit/draft.ts';
import { spliced } from '../../source/edit/splice.ts';
import { fieldName } from '../../source/field-name.ts';
import { headerPath } from '../../source/sheet/columns.ts';
import { csvRecords } from '../../source/sheet/csv-records.ts';
import { delimiterOf } from '../../source/sheet/delimiter.ts';
import { declarationOf } from '../gallery/new-component.ts';
import { draftOfPlain } from './values.ts';

/** A field as the studio's form has it. */
export interface FieldChoice {
  /** A plain type, `enum`, `ref` or `list`. Omitted: it stays as it is. */
  readonly type?: string;
  readonly choices?: readonly string[];
  readonly to?: string;
  readonly isRequired: boolean;
  readonly formula?: string;
  readonly description?: string;
}

const SHAPE_KEYS = ['type', 'enum', 'ref', 'list', 'record'];

export function pathOfCollection(game: Game, { key }: Collection): Path {
  return [game.components.some((component) => component.key === key) ? 'components' : 'tables', key];
}

/** A collection's `fields`. Where it has none, they are those that its rows imply, since one cannot be declared alone. */
export function declaredFields(collection: Collection, typed: Draft): Draft {
  if (collection.declaresFields) return typed;
  return draftOfPlain(Object.fromEntries([...collection.fields].map(([key, field]) => [key, declarationOf(field)])));
}

/** Whatever the form does not ask about stays, unless the new type cannot have it. */
export function redeclared(
  old: Draft,
  { type, choices = [], to = '', isRequired, formula, description }: FieldChoice,
): Draft {
  const before: DraftMap['entries'] = old.kind === 'map' ? old.entries : [{ key: 'type', value: old }];
  const numbered = choices.map((choice) => (String(Number(choice)) === choice ? Number(choice) : choice));
  const shape =
    type === 'enum' ? { enum: numbered } : type === 'ref' ? { ref: to } : type === 'list' ? { list: 'text' } : { type };
  const isKept = (key: string): boolean => {
    if (key === 'default') return !formula;
    return type === undefined || (!SHAPE_KEYS.includes(key) && (BOUND_TYPES.get(key)?.includes(type) ?? true));
  };
  const isList = type === undefined ? !isBlankDraft(valueAt(old, ['list'])) : type === 'list';
  const hasFallback = !!formula || isList || !isBlankDraft(valueAt(old, ['default']));
  const optional = hasFallback ? valueAt(old, ['optional']) : draftScalar(isRequired ? null : true);
  const entries = new Map([
    ...(type === undefined ? [] : Object.entries(shape).map(([key, value]) => [key, draftOfPlain(value)] as const)),
    ...before.filter(({ key }) => isKept(key)).map(({ key, value }) => [key, value] as const),
    ['optional', optional],
    ['formula', formula ? draftScalar(formula) : BLANK],
    ['description', description ? draftScalar(description) : BLANK],
  ]);
  const given = [...entries].flatMap(([key, value]) => (isBlankDraft(value) ? [] : { key, value }));
  return given.length === 1 && given[0]?.key === 'type' ? given[0].value : { kind: 'map', entries: given };
}

/** A sheet without the columns of one field. `line` is its header's. */
export function withoutColumn(text: string, file: string, key: string, line: number): string {
  const records = [...csvRecords(text, delimiterOf(text, file), Number.POSITIVE_INFINITY)];
  const headers = records.find((record) => record.line === line)?.fields ?? [];
  const isOwn = headers.map((header) => headerPath(header.text.trim())[0] === fieldName(key));
  const splices = records.flatMap(({ fields, line: own }) => {
    const firstKept = fields.findIndex((_, index) => !isOwn[index]);
    return fields.flatMap(({ start, end }, index) => {
      if (own < line || !isOwn[index]) return [];
      // Each takes one delimiter along: the one after it while no cell before it stays.
      if (firstKept < 0) return { start: Math.max(start - 1, fields[0]?.start ?? 0), end, text: '' };
      return index < firstKept ? { start, end: end + 1, text: '' } : { start: start - 1, end, text: '' };
    });
  });
  return spliced(text, splices);
}

/** A template as it would draw a row whose field is blank, where the field is used in one of the usual ways. */
export function withoutField(template: string, key: string): string {
  const name = key.replace(/[^\p{L}\p{M}\p{N}_]/gu, '');
  const plain = String.raw`(?:(?!\{\{[#/]|\{\{else)[^])*`;
  const inner = String.raw`(?:${plain}\{\{#(?:each|repeat) ${plain}\{\{/(?:each|repeat)\}\})?${plain}`;
  const GONE = '\0';
  const edits: [pattern: string, by: string][] = [
    [String.raw`\{\{#if ${name}\}\}${inner}(?:\{\{else\}\}(${plain}))?\{\{/if\}\}`, `$1${GONE}`],
    [String.raw`\{\{else if ${name}\}\}${plain}(?=\{\{else\}\})`, ''],
    [String.raw`\{\{#(repeat|each) ${name}\}\}${plain}\{\{/\1\}\}`, GONE],
    [String.raw` (?:data-[\w-]+="|style="--[\w-]+: )\{\{${name}\}\}"`, ''],
    [String.raw`\(default ${name} ("[^"]*")\)`, '$1'],
    [String.raw`<img [^>]*src="\{\{${name}\}\}"[^>]*>`, GONE],
    [String.raw`\{\{(?:${name}|(?:rich|icon|image) ${name}(?: [^{}]*)?)\}\}`, GONE],
  ];
  const marked = edits.reduce((text, [pattern, by]) => text.replace(new RegExp(pattern, 'giu'), by), template);
  return marked.replace(new RegExp(`^[ \\t]*${GONE}+\\r?\\n`, 'gm'), '').replaceAll(GONE, '');
}

/** The line of a data file that holds a field's header. */
export async function headerLineOf(
  game: Game,
  source: Collection['sources'][number],
  key: string,
): Promise<number | undefined> {
  const data = await readData(game.files, source.file, source, new Problems());
  return data?.columns.find((column) => column.key === fieldName(key))?.span.line;
}
