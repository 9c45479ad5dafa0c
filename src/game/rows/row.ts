import type { Span } from '../../diagnostics/diagnostic.ts';
import { isList, type RecordType, type Value } from '../../formula/value.ts';
import { fieldName } from '../../source/field-name.ts';
import type { RowAddress, SourceNode } from '../../source/node.ts';
import type { Context } from '../context.ts';
import { shownNumber } from '../fields/coerce.ts';
import { type Field, type MarkedText, PROVENANCES, type Provenance, type Row } from '../game.ts';
import { asScalar, entriesOf, itemsOf } from '../nodes.ts';
import { FieldRecord } from './record.ts';

/** What all rows of a component or table have in common. */
export interface RowShape {
  readonly key: string;
  readonly rowType: RecordType;
  readonly columns: ReadonlyMap<string, Field>;
}

export interface RowOrigin {
  readonly span: Span;
  readonly address?: RowAddress;
  readonly play?: SourceNode;
  readonly isGenerated: boolean;
  readonly isHomeMade: boolean;
}

export class GameRow extends FieldRecord implements Row {
  readonly collection: string;
  readonly address?: RowAddress;
  readonly play?: SourceNode;
  readonly isHomeMade: boolean;
  /** Both are set once all the rows are known, since an id depends on the others. */
  id = '';
  name = '';
  sourceName?: string;
  namedBy?: string;
  broken = false;

  constructor(form: RowShape, nodes: ReadonlyMap<string, SourceNode>, origin: RowOrigin, context: Context) {
    super(form.rowType, form.columns, nodes, origin.span, {
      context,
      isGenerated: origin.isGenerated,
      texts: [],
      records: [],
    });
    this.collection = form.key;
    this.address = origin.address;
    this.play = origin.play;
    this.isHomeMade = origin.isHomeMade;
  }

  override get(name: string): Value | undefined {
    if (name === 'id' && this.id !== '') return this.id;
    if (name === 'name' && this.name !== '') return this.sourceName ?? this.name;
    const value = super.get(name);
    if (value !== null) return value;
    return name === 'copies' ? 1 : name === 'provenance' ? 'published' : null;
  }

  get copies(): number {
    const copies = this.get('copies');
    return typeof copies === 'number' ? copies : 1;
  }

  get aliases(): readonly string[] {
    const aliases = this.get('aliases') ?? null;
    return isList(aliases) ? aliases.filter((alias) => typeof alias === 'string') : [];
  }

  get provenance(): Provenance {
    return PROVENANCES.find((provenance) => provenance === this.get('provenance')) ?? 'published';
  }

  get texts(): readonly MarkedText[] {
    return this.state.texts;
  }

  /** Reads all that the row holds, and marks it broken if any of that fails. */
  settleAll(): void {
    // The list grows as records are found within records.
    for (const record of this.state.records) {
      if (!record.settle()) this.broken = true;
    }
  }

  spanOf(path: readonly (string | number)[]): Span {
    return this.#nodesAlong(path).findLast(Boolean)?.span ?? this.span;
  }

  shownAt(path: readonly (string | number)[], value: Value): string | undefined {
    if (typeof value !== 'number' || !this.fields.get(String(path[0]))?.isInferred) return undefined;
    const scalar = asScalar(this.#nodesAlong(path).at(-1));
    return scalar && shownNumber(scalar, value);
  }

  #nodesAlong([first, ...rest]: readonly (string | number)[]): (SourceNode | undefined)[] {
    let node = this.nodes.get(String(first));
    const nodes = [node];
    for (const step of rest) {
      node =
        node?.kind === 'map'
          ? entriesOf(node).find(({ key }) => fieldName(key) === fieldName(String(step)))?.value
          : itemsOf(node)[Number(step)];
      nodes.push(node);
    }
    return nodes;
  }
}
