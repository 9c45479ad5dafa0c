import type { Problems } from '../../diagnostics/problems.ts';
import { nearest } from '../../diagnostics/suggest.ts';
import { formatOf } from '../../source/data-format.ts';
import { fieldName } from '../../source/field-name.ts';
import { isRemarksHeader, mayBeCopiesHeader, nameRank } from '../../source/header-words.ts';
import type { Column, DataSource, SourceEntry, SourceNode } from '../../source/node.ts';
import { isPrivate, toRename } from '../../source/reading.ts';
import type { Context } from '../context.ts';
import { SPECIAL_FIELDS } from '../fields/special.ts';
import type { Field } from '../game.ts';
import { faultyNode, quoted } from '../nodes.ts';

const spellings = new WeakMap<ReadonlyMap<string, Field>, Map<string, string | undefined>>();

/** The field that a key stands for, whatever its case and spacing. */
export function fieldFor(key: string, fields: ReadonlyMap<string, Field>): string | undefined {
  if (fields.has(key)) return key;
  const known = spellings.get(fields) ?? new Map([...fields.keys()].map((name) => [fieldName(name), name]));
  spellings.set(fields, known);
  if (!known.has(key)) known.set(key, known.get(fieldName(key)));
  return known.get(key);
}

/** Where a row was typed, for what is said about its keys. */
interface RowFile {
  readonly source?: DataSource;
  readonly columns: readonly Column[];
}

/** Sorts typed entries into fields. A misspelt key is reported and then read as the field that was meant. */
export function nodesByField(
  entries: readonly SourceEntry[],
  fields: ReadonlyMap<string, Field>,
  { problems }: Context,
  file?: RowFile,
): Map<string, SourceNode> {
  const loop = entries.find(({ key, value }) => key === 'for' && value.kind === 'map');
  if (loop && !fieldFor('for', fields)) {
    problems.error('generator-invalid', loop.keySpan, 'a generator cannot stand here', {
      hint: 'move it to the `items` list in game.yaml, which may hold both files and generators',
    });
    return new Map([...fields.keys()].map((name) => [name, faultyNode(loop.keySpan)]));
  }
  const nodes = new Map<string, SourceNode>();
  const strays: SourceEntry[] = [];
  for (const entry of entries) {
    if (isPrivate(entry.key)) continue;
    const name = fieldFor(entry.key, fields);
    if (name === undefined) strays.push(entry);
    else if (!nodes.has(name)) nodes.set(name, entry.value);
    else
      problems.error('name-repeated', entry.keySpan, `\`${name}\` is given twice`, { hint: 'remove one of the two' });
  }
  const first = entries.find(({ key }) => !SPECIAL_FIELDS.has(key) && !isPrivate(key));
  for (const entry of strays) {
    const { meant } = guessAt(entry.key, fields);
    reportStray(entry, { fields, given: nodes, isFirst: entry === first, ...file }, problems);
    if (meant !== undefined && !nodes.has(meant)) nodes.set(meant, entry.value);
  }
  return nodes;
}

interface Setting extends Partial<RowFile> {
  readonly fields: ReadonlyMap<string, Field>;
  readonly given: ReadonlyMap<string, SourceNode>;
  readonly isFirst: boolean;
}

/** Remarks, and a sheet's column that is like no field which the row lacks, can be left out safely. */
function reportStray({ key, keySpan }: SourceEntry, setting: Setting, problems: Problems): void {
  const { fields, given, isFirst, source, columns } = setting;
  const { meant, hint } = guessAt(key, fields);
  const typed = columns?.find((column) => column.key === key)?.header ?? key;
  const renamed = (to: string | null): string => toRename(source, typed, to);
  const isSheet = source?.reading !== undefined && formatOf(source.file) !== 'yaml';
  const isRemarks = source?.reading !== undefined && isRemarksHeader(key);
  const likely = [...fields.keys()].find((name) => !given.has(name) && mayStandFor(key, name, isFirst));
  const isSlip = meant !== undefined && !given.has(meant);
  if (!isSlip && (isRemarks || (isSheet && likely === undefined))) {
    const message = `${quoted(typed)} is not among the \`fields\`, so it is left out`;
    problems.warning(isRemarks ? 'column-remarks' : 'column-extra', keySpan, message, {
      hint: `if it is your own, ${renamed(null)}; else ${toDeclare(key)}`,
    });
    return;
  }
  const asLikely = source?.reading && likely ? `if it holds the ${quoted(likely)}, ${renamed(likely)}; ` : '';
  const forSlip = isSheet ? `${hint} To leave it unread, ${renamed(null)}` : hint;
  problems.error('field-unknown', keySpan, `unknown field ${quoted(typed)}`, {
    notes:
      isSheet && isSlip ? [`meanwhile its cells are checked, and named in messages, as ${quoted(meant)}`] : undefined,
    hint: meant === undefined ? `${asLikely}to leave it unread, ${renamed(null)}; else ${hint}` : forSlip,
  });
}

/** Whether a column could be a field under another name, so that to leave it out would print the wrong cards. */
function mayStandFor(key: string, field: string, isFirst: boolean): boolean {
  if (field === 'copies') return mayBeCopiesHeader(key);
  if (field === 'name') return isFirst || key === 'title' || nameRank(key) >= 0;
  const words = fieldName(field).split('_');
  return !SPECIAL_FIELDS.has(field) && key.split('_').some((word) => nearest(word, words) !== undefined);
}

function toDeclare(key: string): string {
  return `${DECLARE_IT}, as in ${quoted(`${key}: { type: text, optional: true }`)}`;
}

interface Guess {
  readonly meant?: string;
  readonly hint: string;
}

const MOST_GUESSES = 500;
const MOST_LISTED = 12;
const DECLARE_IT = 'declare it under `fields`';

const guesses = new WeakMap<ReadonlyMap<string, Field>, Map<string, Guess>>();

/** Remembered, because a misspelt header comes back in every row. */
function guessAt(key: string, fields: ReadonlyMap<string, Field>): Guess {
  const made = guesses.get(fields) ?? new Map<string, Guess>();
  guesses.set(fields, made);
  if (!made.has(key) && made.size < MOST_GUESSES) {
    const meant = nearest(key, fields.keys());
    const own = [...fields.keys()].filter((name) => !SPECIAL_FIELDS.has(name)).slice(0, MOST_LISTED);
    const choices = own.length > 0 ? `; its fields include ${own.map(quoted).join(', ')}` : '';
    made.set(key, {
      meant,
      hint: meant === undefined ? toDeclare(key) + choices : `did you mean \`${meant}\`?`,
    });
  }
  return made.get(key) ?? { hint: DECLARE_IT };
}
