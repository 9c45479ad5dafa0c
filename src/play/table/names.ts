// The scope of formulas about a game in play. Each name is tied to its place in memory when the formula is checked.
import type { Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { Budget } from '../../formula/budget.ts';
import {
  checkNamedFormulas,
  compileFormula,
  type FormulaSource,
  hintToGet as formulaHint,
  frameOf,
} from '../../formula/formula.ts';
import { readDefinitions } from '../../formula/named.ts';
import { ratio } from '../../formula/numbers.ts';
import type { Owner } from '../../formula/observer.ts';
import type { Scope, Shared } from '../../formula/scope.ts';
import { type Node, quoted } from '../../formula/syntax.ts';
import { asNumber, known, type Term } from '../../formula/term.ts';
import { type Dice, describeType, isDice, type Type, UNKNOWN, type Value } from '../../formula/value.ts';
import { asScalar, child, entriesOf } from '../../game/nodes.ts';
import type { SourceEntry } from '../../source/node.ts';
import type { Chance } from '../../units/random.ts';
import type { Declaring } from './declaring.ts';
import { playFunctions } from './functions.ts';
import { NOTHING, type Table } from './table.ts';
import type { Sort, Thing } from './things.ts';

/** A formula that is ready to run on the table. Any dice in it are rolled each time. */
export interface TableFormula {
  readonly type: Type;
  readonly node: Node;
  readonly span: Span;
  readonly isRolled: boolean;
  read(): Value;
}

export interface Name {
  readonly type: Type;
  readonly owner?: Owner;
  read(): Value;
}

/** Names over those of another scope. */
export class LiveScope implements Scope {
  constructor(
    readonly shared: Shared,
    private readonly outer: Scope,
    private readonly own: { names(): Iterable<string>; find(name: string): Name | undefined },
  ) {}

  names(): string[] {
    return [...this.own.names(), ...this.outer.names()];
  }

  typeOf(name: string): Type | undefined {
    return this.own.find(name)?.type ?? this.outer.typeOf(name);
  }

  reader(name: string): (() => Value) | undefined {
    return this.own.find(name)?.read ?? this.outer.reader?.(name);
  }

  get(name: string, at: Span): Value | undefined {
    return this.outer.get(name, at);
  }

  isLocal(): boolean {
    return false;
  }

  ownerOf(name: string): Owner {
    const found = this.own.find(name);
    return found ? found.owner : this.outer.ownerOf(name);
  }
}

const FAULTY: Name = { type: UNKNOWN, read: () => known(undefined) };
const NOT_BARE = ['id', 'name'];

export class Names {
  readonly scope: Scope;
  readonly budget = new Budget();
  /** Results that a worked example gives the dice, the next one first. */
  readonly fixedRolls: Value[] = [];
  #rolls = 0;
  readonly #table: Table;
  readonly #problems: Problems;

  constructor(private readonly declaring: Declaring) {
    const { game, root, table, problems, faulty } = declaring;
    [this.#table, this.#problems] = [table, problems];
    const definitions = entriesOf(child(root, 'formulas')).flatMap(({ key, keySpan, value }) => {
      const body = asScalar(value);
      return body ? { signature: { value: key, span: keySpan }, body } : [];
    });
    const own = readDefinitions(definitions, () => this.scope, problems);
    const { formulas, observer } = game.scope.shared;
    const self = this;
    const shared: Shared = {
      get root() {
        return self.scope;
      },
      formulas: new Map([...formulas, ...own]),
      functions: playFunctions(table),
      budget: this.budget,
      observer,
    };
    const { itself, players, memory } = table;
    const ofGame = new Set(game.scope.names());
    const find = (name: string): Name | undefined => {
      if (faulty.has(name)) return FAULTY;
      if (ofGame.has(name) || NOT_BARE.includes(name)) return undefined;
      const shared = itself.sort.properties.get(name);
      const property = shared ?? players.properties.get(name);
      if (!property) return undefined;
      const { read } = property;
      const piles = (shared ? itself.sort : players).zones.get(name)?.piles.map(({ address }) => address) ?? [];
      if (piles.length > 0)
        return { type: property.type(), read: () => memory[piles[shared ? 0 : table.me.index] as number] as Value };
      const offset = (shared ? itself.sort : players).counters.get(name)?.offset;
      if (offset !== undefined)
        return { type: property.type(), read: () => memory[(shared ? itself : table.me).address + offset] as Value };
      return { type: property.type(), read: shared ? () => read(itself) : () => read(table.me) };
    };
    const names = () => [...itself.sort.properties.keys(), ...players.properties.keys()];
    this.scope = new LiveScope(shared, game.scope, { names, find });
  }

  /** Makes a formula a name, and a field of each player. It is checked when first used, so one may use another. */
  declareValue(entry: SourceEntry): void {
    const table = this.#table;
    const source = asScalar(entry.value);
    if (!source) this.declaring.faulty.add(entry.key);
    if (!source || !this.declaring.claim(entry, table.players)) return;
    let state: 'unread' | 'reading' | 'read' = 'unread';
    let reading: Name = FAULTY;
    const type = (): Type => {
      if (state === 'reading') {
        const hint = 'write it in terms of zones, counters and other values';
        this.#problems.error('formula-recursive', entry.keySpan, `\`${entry.key}\` needs itself`, { hint });
      } else if (state === 'unread') {
        state = 'reading';
        reading = this.read(source) ?? FAULTY;
        state = 'read';
      }
      return reading.type;
    };
    // It is worked out once for as long as the table stays the same, unless it rolls dice.
    const versions = table.players.things.map(() => -1);
    const values: Value[] = versions.map(() => null);
    const read = (player: Thing): Value => {
      const { index } = player;
      if (versions[index] === table.version) return values[index] as Value;
      const rolls = this.#rolls;
      const value = table.as(player, reading.read);
      values[index] = value;
      versions[index] = rolls === this.#rolls ? table.version : -1;
      return value;
    };
    table.players.properties.set(entry.key, { type, read });
  }

  /** Reports the faults of values and named formulas that nothing uses. */
  checkAll(): void {
    for (const property of this.#table.players.properties.values()) property.type();
    checkNamedFormulas(this.scope, this.#problems);
  }

  /** With `this` and its fields, for the thing that lies at a place in the running steps' memory. */
  within(sort: Sort, slot: number): Scope {
    const table = this.#table;
    const { memory } = table;
    const self = () => memory[table.frame + slot] as Thing;
    const find = (name: string): Name | undefined => {
      if (name === 'this') return { type: sort.type, read: self };
      const property = sort.properties.get(name);
      return property && { type: property.type(), owner: sort.type, read: () => property.read(self()) };
    };
    return new LiveScope(this.scope.shared, this.scope, { names: () => ['this', ...sort.properties.keys()], find });
  }

  /** A condition that is blank is false, and a number may not be blank. One thing may stand where a list is expected. */
  read(source: FormulaSource, scope = this.scope, expected?: Type): TableFormula | undefined {
    const formula = compileFormula(source, scope, this.#problems);
    if (!formula) return undefined;
    const { span, term } = formula;
    const { node, run } = term;
    const isRolled = formula.type.kind === 'dice';
    const type = formula.type.kind === 'dice' ? formula.type.of : formula.type;
    if (isRolled && type.kind === 'list') {
      const hint = 'to draw cards, write a step such as `move 5 from deck to hand`';
      return this.#problems.error('formula-type', span, `${quoted(node)} is only for working out odds`, { hint });
    }
    const isOne = expected?.kind === 'list' && type.kind !== 'list' && suits(type, expected.of);
    if (expected && !isOne && !suits(type, expected)) {
      const message = `${quoted(node)} gives ${describeType(type)}, but ${describeType(expected)} is needed here`;
      return this.#problems.error('formula-type', span, message, { hint: hintToGet(expected, type) });
    }
    const frame = frameOf(this.scope);
    const give: Term['run'] = isRolled ? (frame) => this.#rolled(run(frame)) : run;
    const isNumber = expected?.kind === 'number';
    // One closure for every case, which the steps that call it can then inline.
    const read = (): Value => {
      const value = give(frame);
      if (isNumber) return asNumber(value, node);
      return isOne ? listOfOne(value) : value;
    };
    return { type, node, span, isRolled, read };
  }

  #rolled(dice: Value): Value {
    if (!isDice(dice)) return dice;
    this.#rolls++;
    const [fixed] = this.fixedRolls;
    if (fixed === undefined || !dice.ways.has(fixed as number)) return rolled(dice, this.#table.random);
    this.fixedRolls.shift();
    return fixed;
  }
}

function listOfOne(value: Value): Value {
  return value === null ? NOTHING : [value];
}

/** Whether a value of the first type may stand where the second is expected. A row is not a piece. */
export function suits(type: Type, expected: Type): boolean {
  if (type.kind === 'unknown' || expected.kind === 'unknown') return true;
  if (type.kind === 'list') return expected.kind === 'list' && suits(type.of, expected.of);
  if (type.kind !== 'record' || expected.kind !== 'record') return type.kind === expected.kind;
  return type.live === expected.live && type.collection === expected.collection;
}

function hintToGet(expected: Type, type: Type): string {
  if (expected.kind === 'record' && type.kind === 'list') return 'take one of them, with `first(...)` or `choose`';
  if (expected.kind === 'record' && expected.live && type.kind === 'record' && !type.live)
    return 'for a piece of that row, write `first(pieces(...))`';
  return formulaHint(expected, type);
}

const ladders = new WeakMap<Dice, readonly (readonly [result: Value, below: number])[]>();

function rolled(dice: Dice, random: Chance): Value {
  let ladder = ladders.get(dice);
  if (!ladder) {
    const total = [...dice.ways.values()].reduce((all, ways) => all + ways, 0n);
    let soFar = 0n;
    ladder = [...dice.ways].map(([result, ways]) => {
      soFar += ways;
      return [result, ratio(soFar, total)];
    });
    ladders.set(dice, ladder);
  }
  const luck = random.fraction();
  return ladder.find(([, below]) => luck < below)?.[0] ?? null;
}
