import { describeSpan, type Span } from '../diagnostics/diagnostic.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { gameScope } from '../formula/formula.ts';
import type { Observer } from '../formula/observer.ts';
import type { Scope } from '../formula/scope.ts';
import {
  listOf,
  NUMBER,
  type RecordType,
  type RecordValue,
  recordOf,
  TEXT,
  type Type,
  UNKNOWN,
  type Value,
} from '../formula/value.ts';
import type { SourceEntry, SourceNode } from '../source/node.ts';
import type { PendingCollection } from './collection.ts';
import { kindOf } from './component.ts';
import { totalCopies } from './count.ts';
import { sidesOfDie } from './dice.ts';
import type { Game, Range } from './game.ts';
import { checkName } from './names.ts';
import { asScalar, child, entriesOf } from './nodes.ts';
import { constant, type Named, recordTypeOf } from './values.ts';

const RANGE_TYPE: RecordType = {
  kind: 'record',
  fields: new Map([
    ['min', NUMBER],
    ['max', NUMBER],
  ]),
};

/** Stands for a formula's body that is reported as faulty. It fits any type, so calls to it are not reported too. */
const UNREADABLE = '_unreadable_';

export type Facts = Pick<Game, 'name' | 'version' | 'designer' | 'tagline' | 'players' | 'minutes'>;

/** The one set of names that the game's facts, values, components and tables share. */
export class Declarations {
  readonly #named = new Map<string, Named>();
  readonly #places = new Map<string, Span>();

  constructor(
    root: SourceNode,
    facts: Facts,
    private readonly problems: Problems,
  ) {
    for (const key of ['name', 'version', 'designer', 'tagline'] as const)
      this.#named.set(key, constant(TEXT, facts[key] ?? null));
    for (const key of ['players', 'minutes'] as const) {
      if (child(root, key)) this.#named.set(key, namedRange(facts[key]));
    }
    for (const { key, keySpan } of entriesOf(root)) {
      if (this.#named.has(key)) this.#places.set(key, keySpan);
    }
  }

  /** Takes the entry's key, unless it is no name or is taken already. */
  claim(entry: SourceEntry): boolean {
    const { key, keySpan } = entry;
    const earlier = this.#places.get(key);
    if (earlier) {
      this.problems.error('name-repeated', keySpan, `the name \`${key}\` is already taken`, {
        notes: [`it is declared at ${describeSpan(earlier)}`],
        hint: 'rename one of them: values, components and tables share one set of names',
      });
      return false;
    }
    this.#places.set(key, keySpan);
    checkName(entry, this.problems);
    return true;
  }

  set(key: string, named: Named): void {
    this.#named.set(key, named);
  }

  /** A collection that lacks some rows has no value, so no total or check is worked out from part of it. */
  setCollection(collection: PendingCollection): void {
    const isDie = kindOf(collection.node) === 'dice';
    // A die is the list of its sides, so that `die(attack.hits)` and `mean(attack.hits)` count each one.
    const type: Type = isDie ? { kind: 'list', of: collection.rowType, isOfCopies: true } : listOf(collection.rowType);
    const value = (): Value | undefined => {
      if (collection.rowSet.incomplete) return undefined;
      if (!isDie) return collection.rows;
      return totalCopies(collection.rows) <= LIMITS.dieSides.most ? sidesOfDie(collection) : undefined;
    };
    this.set(collection.key, { type: () => type, value });
  }

  /** What `game` is. */
  record(): RecordValue {
    return { kind: 'record', type: recordTypeOf(this.#named), get: (name) => this.#named.get(name)?.value() };
  }

  /** With `isOpen`, a whole section was unreadable, so any name may have been in it. */
  scope(formulas: SourceNode | undefined, isOpen: boolean, observer?: Observer): Scope {
    const named = this.#named;
    const definitions = entriesOf(formulas).map(({ key, keySpan, value }) => ({
      signature: { value: key, span: keySpan },
      body: asScalar(value) ?? { value: UNREADABLE, span: keySpan },
    }));
    const names = {
      names: () => named.keys(),
      typeOf: (name: string) => named.get(name)?.type() ?? (isOpen || name === UNREADABLE ? UNKNOWN : undefined),
      get: (name: string) => named.get(name)?.value(),
    };
    return gameScope(names, definitions, this.problems, observer);
  }
}

function namedRange(range: Range | undefined): Named {
  return constant(
    RANGE_TYPE,
    range &&
      recordOf(
        RANGE_TYPE,
        new Map([
          ['min', range.min],
          ['max', range.max],
        ]),
      ),
  );
}
