import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import { rowTypeScope, withNames } from '../formula/formula.ts';
import type { Scope } from '../formula/scope.ts';
import type { RecordType, Type } from '../formula/value.ts';
import type { SourceEntry, SourceNode } from '../source/node.ts';
import type { Budget } from './budget.ts';
import type { Context } from './context.ts';
import { declareFields } from './fields/declare.ts';
import { framingColumns } from './fields/framing.ts';
import { inferFields } from './fields/infer.ts';
import { SPECIAL_FIELDS, withSpecialFields } from './fields/special.ts';
import { OpenFields, typeOfField, typesOfFields } from './fields/types.ts';
import { checkDefault } from './fields/validate.ts';
import type { Collection, Field } from './game.ts';
import { Lazy } from './lazy.ts';
import { readable } from './names.ts';
import { child, isFaulty, scalarAt } from './nodes.ts';
import { isPlayKey } from './play-files.ts';
import type { RowSet } from './references.ts';
import { buildRows } from './rows/build.ts';
import { COPIES_SPELLINGS, withCopiesNamed } from './rows/copies.ts';
import { generate } from './rows/generate.ts';
import type { Items, RowDraft } from './rows/items.ts';
import { fieldFor } from './rows/keys.ts';
import { formulaOf } from './rows/read-field.ts';
import type { GameRow } from './rows/row.ts';
import { unprintedFields } from './rows/unprinted.ts';

const ROLL_FIELD: Field = { type: 'text', optional: true, description: 'The results that give this row.' };

interface Expansion {
  readonly drafts: readonly RowDraft[];
  readonly variables: ReadonlyMap<string, string | undefined>;
  readonly copiesKeys: ReadonlySet<string>;
  readonly incomplete: boolean;
}

export interface CollectionSource {
  readonly entry: SourceEntry;
  readonly isComponent: boolean;
  readonly items: Items;
  /** Where they are fixed, and not the game's to declare. */
  readonly fields?: ReadonlyMap<string, Field>;
  /** The keys of all components and tables. */
  readonly siblings: readonly string[];
  readonly isUsed: (name: string) => boolean;
  readonly budget: Budget;
}

/**
 * A component or table while the game is read. Generators, inferred types and references make collections depend on
 * one another, so each stage (drafts, then fields, then rows) is worked out when first needed.
 */
export class PendingCollection {
  readonly key: string;
  readonly node: SourceNode;
  readonly span: Span;
  readonly rowType: RecordType;
  readonly #source: CollectionSource;
  readonly #context: Context;
  readonly #declared: ReadonlyMap<string, Field> | undefined;
  readonly #expansion: Lazy<Expansion>;
  readonly #columns: Lazy<ReadonlyMap<string, Field>>;
  readonly #rows: Lazy<readonly GameRow[]>;
  #types: ReadonlyMap<string, Type> | undefined;

  constructor(source: CollectionSource, context: Context) {
    const { key, keySpan, value } = source.entry;
    [this.key, this.span, this.node, this.#source, this.#context] = [key, keySpan, value, source, context];
    const fields = child(value, 'fields');
    this.#declared =
      source.fields ??
      (fields && !isFaulty(fields) ? declareFields(fields, source.siblings, context.problems) : undefined);
    this.#expansion = new Lazy(context, key, keySpan, () => this.#expand());
    this.#columns = new Lazy(context, key, keySpan, () => this.#findColumns());
    this.#rows = new Lazy(context, key, keySpan, () => this.#build());
    const typesOfColumns = (): ReadonlyMap<string, Type> => this.#typesOfColumns();
    this.rowType = {
      kind: 'record',
      collection: key,
      get fields() {
        return typesOfColumns();
      },
    };
  }

  get rows(): readonly GameRow[] {
    return this.#rows.get() ?? [];
  }

  get rowSet(): RowSet {
    const rows = this.#rows.get();
    return { key: this.key, rows: rows ?? [], incomplete: !rows || (this.#expansion.get()?.incomplete ?? true) };
  }

  /** Reads every row in full, and checks the fields' formulas even where no row runs them. */
  settle(): Collection {
    const columns = this.#columns.get() ?? SPECIAL_FIELDS;
    this.#checkFormulas(columns, rowTypeScope(this.rowType, this.#context.scope));
    for (const row of this.rows) row.settleAll();
    const framing = framingColumns(columns, this.rows, this.#source.isUsed, this.#context.problems);
    return {
      ...this.rowSet,
      framing,
      name: scalarAt(this.node, 'name')?.text ?? readable(this.key),
      span: this.span,
      fields: new Map([...columns].filter(([name]) => !SPECIAL_FIELDS.has(name))),
      columns,
      headers: this.#headersOf(columns),
      unprinted: unprintedFields(this.#source.items.columns, columns, this.rows, this.#context),
      copiesKeys: this.#expansion.get()?.copiesKeys ?? new Set(),
      sources: this.#source.items.sources ?? [],
      declaresFields: this.#declared !== undefined,
      rowType: this.rowType,
    };
  }

  #headersOf(fields: ReadonlyMap<string, Field>): Map<string, string> {
    const headers = new Map<string, string>();
    for (const { key, header } of this.#source.items.columns) {
      const name = fieldFor(key, fields);
      if (name !== undefined && header !== undefined && !headers.has(name)) headers.set(name, header);
    }
    return headers;
  }

  #checkFormulas(fields: ReadonlyMap<string, Field>, scope: Scope): void {
    for (let [name, field] of fields) {
      formulaOf(field, scope, this.#context);
      checkDefault(name, field, this.#context.problems);
      while (field.type === 'list') field = field.of;
      const type = typeOfField(field, this.#context.rowTypes);
      if (field.type !== 'record' || type.kind !== 'record') continue;
      const row = new Map([['this', { type: this.rowType, value: null }]]);
      this.#checkFormulas(field.fields, withNames(row, rowTypeScope(type, scope)));
    }
  }

  #expand(): Expansion {
    const { items, budget, isComponent, isUsed } = this.#source;
    const variables = new Map<string, string | undefined>();
    let { incomplete } = items;
    const drafts = items.entries.flatMap((entry, index) => {
      const set = items.sets?.[index];
      if ('batch' in entry) return set ? { ...entry, set } : entry;
      const generated = generate(entry, budget, this.#context);
      incomplete ||= !generated;
      for (const [name, collection] of generated?.variables ?? []) variables.set(name, collection);
      return generated?.drafts.map((draft) => (set ? { ...draft, set } : draft)) ?? [];
    });
    if (!isComponent) return { drafts, variables, copiesKeys: new Set(), incomplete };
    const named = withCopiesNamed(drafts, { declared: this.#declared, isUsed }, this.#context.problems);
    return { ...named, variables, incomplete };
  }

  #findColumns(): ReadonlyMap<string, Field> | undefined {
    const declared = this.#declared;
    const { items, isComponent } = this.#source;
    const columns = withSpecialFields(declared ?? new Map(), child(this.node, 'fields'), this.#context.problems);
    if (declared && child(this.node, 'roll') && !fieldFor('roll', columns)) columns.set('roll', ROLL_FIELD);
    if (declared && items.entries.every((entry) => 'batch' in entry)) return columns;
    const expansion = this.#expansion.get();
    if (!expansion) return undefined;
    const isCopies = (key: string): boolean =>
      expansion.copiesKeys.has(key) || (isComponent && COPIES_SPELLINGS.includes(key));
    const headers = items.columns.map(({ key }) => key).filter((key) => !isCopies(key));
    const maps = expansion.drafts.map(({ node }) => node);
    const merged = new Map(columns);
    const isWanted = (name: string): boolean =>
      !fieldFor(name, columns) &&
      !(this.#context.isPlayable && isPlayKey(name)) &&
      (!declared || expansion.variables.has(name));
    const setting = { ...this.#context, hasBuiltInFace: isComponent && !child(this.node, 'front') };
    for (const [name, field] of inferFields(maps, [...headers, ...expansion.variables.keys()], setting, isWanted)) {
      const to = expansion.variables.get(name);
      merged.set(name, to === undefined ? field : { type: 'ref', to, optional: true });
    }
    if (merged.size <= LIMITS.columns.most + SPECIAL_FIELDS.size) return merged;
    return reportLimit(
      this.#context.problems,
      'columns',
      this.span,
      `\`${this.key}\``,
      'use fewer different keys in its rows',
    );
  }

  #typesOfColumns(): ReadonlyMap<string, Type> {
    if (this.#types) return this.#types;
    const columns = this.#columns.get();
    const types = typesOfFields(columns ?? SPECIAL_FIELDS, this.#context.rowTypes);
    const isWhole = this.#declared && this.#source.items.entries.every((entry) => 'batch' in entry);
    const isOpen = !columns || (!isWhole && (this.#expansion.get()?.incomplete ?? true));
    this.#types = isOpen ? new OpenFields(types) : types;
    return this.#types;
  }

  #build(): readonly GameRow[] | undefined {
    const [drafts, columns] = [this.#expansion.get()?.drafts, this.#columns.get()];
    if (drafts && columns && !this.#context.values.allows(drafts.length * columns.size, this.span)) return undefined;
    const passOver = child(this.node, 'roll') && 'roll';
    return (
      drafts &&
      columns &&
      buildRows(drafts, { key: this.key, rowType: this.rowType, columns }, this.#context, { passOver })
    );
  }
}
