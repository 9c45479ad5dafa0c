import type { Span } from '../../diagnostics/diagnostic.ts';
import { rowScope, withNames } from '../../formula/formula.ts';
import type { Scope } from '../../formula/scope.ts';
import type { RecordType, RecordValue, Value } from '../../formula/value.ts';
import type { SourceNode } from '../../source/node.ts';
import type { Context } from '../context.ts';
import type { Field, MarkedText } from '../game.ts';
import { Lazy } from '../lazy.ts';
import { isBlank, isFormula } from '../nodes.ts';
import { checkGivenValue, readField } from './read-field.ts';

/** What the records within one row share. */
export interface RowState {
  readonly context: Context;
  readonly isGenerated: boolean;
  readonly texts: MarkedText[];
  /** The row, then each record that has been read inside it. */
  readonly records: FieldRecord[];
}

const NONE: readonly string[] = [];

/** A row, or a record inside one. Each field is read on first use, so formulas may refer to one another freely. */
export class FieldRecord implements RecordValue {
  readonly kind = 'record';
  readonly #values = new Map<string, Value | undefined | Lazy<Value>>();
  #scope: Scope | undefined;
  #filled: readonly string[] = NONE;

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
    let value = this.#values.get(name);
    if (value === undefined && !this.#values.has(name)) {
      value = this.#read(name);
      this.#values.set(name, value);
    }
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

  /** Where each value that could not be read is typed: in the record, or as its field's default. */
  faultySpans(): Span[] {
    return [...this.fields].flatMap(([name, field]) => {
      const node = this.nodes.get(name);
      return this.get(name) === undefined ? ((isBlank(node) ? field.default : node)?.span ?? []) : [];
    });
  }

  /** Gives this picture to each `image` field that could not be read. */
  fillPictures(picture: string): void {
    for (const [name, { type }] of this.fields) {
      if (type === 'image' && this.get(name) === undefined) {
        this.#values.set(name, picture);
        this.#filled = [...this.#filled, name];
      }
    }
  }

  /** What is typed for a field that could not be read. */
  faultyText(name: string): string | undefined {
    const node = this.nodes.get(name);
    const isFaulty = this.#filled.includes(name) || this.get(name) === undefined;
    return isFaulty && node?.kind === 'scalar' ? node.text : undefined;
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
