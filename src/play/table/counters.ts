// Reads `counters:`. Their places come first, and their first values once formulas can see the table.
import { didYouMean } from '../../diagnostics/suggest.ts';
import { attempt, unlessFaulty } from '../../formula/fault.ts';
import { compileFormula, evaluate, rowScope, rowTypeScope, runFormula } from '../../formula/formula.ts';
import { asList } from '../../formula/term.ts';
import { single } from '../../formula/types.ts';
import { BOOLEAN, listOf, NUMBER, TEXT, type Type, type Value } from '../../formula/value.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Row } from '../../game/game.ts';
import { asScalar, child, entriesOf, quoted, scalarAt } from '../../game/nodes.ts';
import type { SourceNode, SourceScalar } from '../../source/node.ts';
import { sum } from '../../units/numbers.ts';
import type { Declaring } from './declaring.ts';
import type { Names } from './names.ts';
import { NOTHING } from './table.ts';
import type { Counter, Sort, Supply } from './things.ts';
import { addSupply } from './zones.ts';

export interface DeclaredCounter {
  readonly counter: Counter;
  readonly sort: Sort;
  readonly node: SourceNode;
}

export function declareCounters(declaring: Declaring): DeclaredCounter[] {
  const { root, table } = declaring;
  return entriesOf(child(root, 'counters')).flatMap((entry) => {
    const { key, value: node } = entry;
    for (const naming of ['per', 'holds', 'marker']) declaring.observe(scalarAt(node, naming));
    const per = scalarAt(node, 'per');
    const sort = per ? sortCalled(per, declaring) : table.itself.sort;
    const type = typeOf(node, declaring);
    if (!sort || !type) declaring.faulty.add(key);
    if (!sort || !type || !declaring.claim(entry, sort)) return [];
    const { memory } = table;
    const offset = sort.size++;
    const counter = { key, offset, type, min: undefined, max: undefined, supply: undefined };
    sort.counters.set(key, counter);
    sort.define(key, type, ({ address }) => memory[address + offset] as Value);
    return { counter, sort, node };
  });
}

function sortsByName({ table }: Declaring): Map<string, Sort> {
  const spaces = table.sorts.filter(({ kind }) => kind === 'space').map((sort) => [sort.name, sort] as const);
  return new Map([['player', table.players], ...table.families, ...spaces]);
}

function sortCalled({ text, span }: SourceScalar, declaring: Declaring): Sort | undefined {
  const sorts = sortsByName(declaring);
  if (sorts.has(text) || declaring.faulty.has(text)) return sorts.get(text);
  return declaring.problems.error('play-name', span, `${quoted(text)} cannot have counters`, {
    notes: ['players can, and spaces, and the pieces of a component that some zone holds'],
    hint: didYouMean(text, sorts.keys()),
  });
}

function typeOf(node: SourceNode, declaring: Declaring): Type | undefined {
  const holds = scalarAt(node, 'holds');
  const types = new Map<string, Type>([
    ['number', NUMBER],
    ['text', TEXT],
    ['flag', BOOLEAN],
    ...collectionsOf(declaring.game).map(({ key, rowType }) => [key, rowType] as const),
    ...[...sortsByName(declaring)].map(([name, sort]) => [name, sort.type] as const),
  ]);
  const type = holds ? types.get(holds.text) : typeof startOf(node)?.value === 'boolean' ? BOOLEAN : NUMBER;
  if (holds && !type && !declaring.faulty.has(holds.text)) {
    const hint = didYouMean(holds.text, types.keys());
    declaring.problems.error('play-name', holds.span, `a counter cannot hold ${quoted(holds.text)}`, { hint });
  }
  return type && scalarAt(node, 'many')?.value === true ? listOf(type) : type;
}

function startOf(node: SourceNode): SourceScalar | undefined {
  return asScalar(node) ?? scalarAt(node, 'start');
}

export function blankOf(type: Type): Value {
  if (type.kind === 'number' || type.kind === 'boolean') return type.kind === 'number' ? 0 : false;
  return type.kind === 'list' ? NOTHING : null;
}

/** Gives a counter its bounds and its tokens, and each holder its first value. */
export function startCounter({ counter, sort, node }: DeclaredCounter, names: Names, declaring: Declaring): void {
  const { table, problems, setting, game } = declaring;
  for (const key of ['min', 'max', 'tokens']) {
    const given = scalarAt(node, key);
    if (given && counter.type !== NUMBER)
      problems.error('key-misplaced', given.span, `only a number can have \`${key}\``, { hint: 'remove it' });
  }
  for (const key of ['min', 'max'] as const) {
    const source = scalarAt(node, key);
    counter[key] = source && ((runFormula(source, setting, problems, NUMBER) ?? undefined) as number | undefined);
  }
  counter.supply = supplyOf(node, declaring);
  counter.supply?.counted.push(...sort.things.map(({ address }) => address + counter.offset));
  const marker = scalarAt(node, 'marker');
  counter.marker = game.components.find(({ key }) => key === marker?.text);
  if (marker && !counter.marker) {
    const hint = didYouMean(
      marker.text,
      game.components.map(({ key }) => key),
    );
    problems.error('play-name', marker.span, `there is no component called ${quoted(marker.text)}`, { hint });
  }

  const source = startOf(node);
  const slot = table.memory.length;
  const scope = sort.kind === 'piece' || sort.kind === 'space' ? names.within(sort, slot) : names.scope;
  const start = source && names.read(source, scope, counter.type);
  if (start?.isRolled)
    problems.error('value-invalid', source?.span, 'a counter cannot start with a roll', {
      hint: '`set` it in `setup`',
    });
  table.reserve(null);
  for (const holder of sort.things) {
    table.memory[slot] = holder;
    if (sort === table.players) table.me = holder;
    // Pieces of another component that share its zones have the counter too, but not the fields that it starts from.
    const isOwn = sort.kind !== 'piece' || holder.copyOf?.collection === scalarAt(node, 'per')?.text;
    const value = start && (isOwn ? attempt(start.read, problems) : unlessFaulty(start.read));
    table.count(holder, counter, value ?? blankOf(counter.type));
  }
  counter.starts = sort.things.map(({ address }) => table.memory[address + counter.offset] ?? null);
}

/** Counters that name the same tokens share them. */
function supplyOf(node: SourceNode, { game, table, setting, problems }: Declaring): Supply | undefined {
  const source = scalarAt(node, 'tokens');
  const formula = source && compileFormula(source, setting, problems);
  if (!source || !formula) return undefined;
  const type = single(formula.type);
  const component = game.components.find(({ rowType }) => rowType === type);
  if (!component && type.kind !== 'unknown') {
    problems.error('formula-type', source.span, '`tokens` must give rows of a component', {
      hint: 'name the component, as in `tokens: coins`',
    });
  }
  if (!component) return undefined;
  const rows = asList(evaluate(formula, setting, problems) ?? null) as readonly Row[];
  const given = scalarAt(node, 'worth');
  const worth = given && compileFormula(given, rowTypeScope(component.rowType, setting), problems, NUMBER);
  const printed = sum(
    rows.map((row) => row.copies * Number(worth ? evaluate(worth, rowScope(row, setting), problems) : 1)),
  );
  const isAll = rows.length === component.rows.length;
  const id = isAll ? component.key : rows.map((row) => `${component.key}/${row.id}`).join(', ');
  const name = isAll ? component.name : rows.map((row) => row.name).join(', ');
  const known = table.supplies.find((supply) => supply.kind === 'tokens' && supply.id === id);
  return known ?? addSupply(table, { id, name, kind: 'tokens', printed }, 0);
}
