import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { nearest } from '../../diagnostics/suggest.ts';
import { rowScope, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import type { RecordType, RecordValue, Value } from '../../formula/value.ts';
import { fieldName } from '../../source/field-name.ts';
import { isRemarksHeader, mayBeCopiesHeader } from '../../source/header-words.ts';
import type { DataSource, SourceEntry, SourceNode } from '../../source/node.ts';
import { isPrivate, toRename } from '../../source/reading.ts';
import type { Context } from '../context.ts';
import { SPECIAL_FIELDS } from '../fields/special.ts';
import type { Field, MarkedText } from '../game.ts';
import { Lazy } from '../lazy.ts';
import { faultyNode, isBlank, isFormula, quoted } from '../nodes.ts';
import { checkGivenValue, readField } from './read-field.ts';

/** What the records within one row share. */
export interface RowState {
  readonly context: Context;
  readonly isGenerated: boolean;
  readonly texts: MarkedText[];
  /** The row, then each record that has been read inside it. */
  readonly records: FieldRecord[];
}

/** A row, or a record inside one. Each field is read on first use, so formulas may refer to one another freely. */
export class FieldRecord implements RecordValue {
  readonly kind = 'record';
  readonly #values = new Map<string, Value | undefined | Lazy<Value>>();
  #scope: Scope | undefined;

  constructor(
    readonly type: RecordType,
    readonly fields: ReadonlyMap<string, Field>,
    readonly nodes: ReadonlyMap<string, SourceNode>,
    readonly span: Span,
    readonly state: RowState,
    private readonly outer?: FieldRecord,
  ) {
    state.records.push(this);
  }

  /** Inside a record, `this` is still the row. */
  get scope(): Scope {
    this.#scope ??= this.outer
      ? innerScope(rowScope(this, this.outer.scope), this.state.records[0] ?? this)
      : rowScope(this, this.state.context.scope);
    return this.#scope;
  }

  get(name: string): Value | undefined {
    if (!this.#values.has(name)) this.#values.set(name, this.#read(name));
    const value = this.#values.get(name);
    return value instanceof Lazy ? value.get() : value;
  }

  /** Reads every field, and checks each given value against its formula. False if some field has no value. */
  settle(): boolean {
    let isWhole = true;
    for (const [name, field] of this.fields) {
      if (this.state.context.values.isSpent) return false;
      const value = this.get(name);
      const node = this.nodes.get(name);
      if (value === undefined) isWhole = false;
      else if (field.formula && node && !isBlank(node)) checkGivenValue(this, name, field, value, node);
    }
    return isWhole;
  }

  #read(name: string): Value | undefined | Lazy<Value> {
    const field = this.fields.get(name);
    if (!field) return undefined;
    const node = this.nodes.get(name);
    const read = (): Value | undefined => readField(this, name, field, node);
    const mayLoop = node?.kind !== 'scalar' || isBlank(node) || isFormula(node) || this.state.isGenerated;
    const cause = isBlank(node) ? (field.formula ?? field.default) : node;
    return mayLoop && cause ? new Lazy(this.state.context, name, cause.span, read) : read();
  }
}

function innerScope(scope: Scope, row: RecordValue): Scope {
  return withNames(new Map([['this', { type: row.type, value: row }]]), scope);
}

const spellings = new WeakMap<ReadonlyMap<string, Field>, Map<string, string | undefined>>();

/** The field that a key stands for, whatever its case and spacing. */
export function fieldFor(key: string, fields: ReadonlyMap<string, Field>): string | undefined {
  if (fields.has(key)) return key;
  const known = spellings.get(fields) ?? new Map([...fields.keys()].map((name) => [fieldName(name), name]));
  spellings.set(fields, known);
  if (!known.has(key)) known.set(key, known.get(fieldName(key)));
  return known.get(key);
}

/** Sorts typed entries into fields. A misspelt key is reported and then read as the field that was meant. */
export function nodesByField(
  entries: readonly SourceEntry[],
  fields: ReadonlyMap<string, Field>,
  { problems }: Context,
  source?: DataSource,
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
  for (const entry of strays) {
    const { meant, hint } = guessAt(entry.key, fields);
    if (meant !== undefined && !nodes.has(meant)) nodes.set(meant, entry.value);
    reportStray(entry, meant === undefined, hint, source, problems);
  }
  return nodes;
}

/** A sheet's `Notes` can be left out safely. Any other column might be a field that the game needs. */
function reportStray(
  { key, keySpan }: SourceEntry,
  isExtra: boolean,
  hint: string,
  source: DataSource | undefined,
  problems: Problems,
): void {
  const renamed = (to: string | null): string => toRename(source, key, to);
  if (isExtra && source?.reading && isRemarksHeader(key)) {
    problems.warning('column-remarks', keySpan, `${quoted(key)} is not among the \`fields\`, so it is left out`, {
      hint: `if it is your own, ${renamed(null)}; else ${hint}`,
    });
    return;
  }
  const asCopies = source?.reading && mayBeCopiesHeader(key) ? `if it holds the copies, ${renamed('copies')}; ` : '';
  problems.error('field-unknown', keySpan, `unknown field ${quoted(key)}`, {
    hint: isExtra
      ? `${asCopies}to leave it unread, ${renamed(null)}; else ${hint}`
      : `${hint} To leave it unread, ${renamed(null)}`,
  });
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
    const line = quoted(`${key}: { type: text, optional: true }`);
    made.set(key, {
      meant,
      hint: meant === undefined ? `${DECLARE_IT}, as in ${line}${choices}` : `did you mean \`${meant}\`?`,
    });
  }
  return made.get(key) ?? { hint: DECLARE_IT };
}
