// Reads `zones:`, and makes the piles, the spaces and every printed piece that they can hold.
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { runFormula } from '../../formula/formula.ts';
import { asList } from '../../formula/term.ts';
import { commonType, isRowType } from '../../formula/types.ts';
import { BOOLEAN, listOf, NUMBER, TEXT, type Type, type Value } from '../../formula/value.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Collection, Component, Row } from '../../game/game.ts';
import { child, entriesOf, isFormula, quoted, scalarAt, scalarsOf } from '../../game/nodes.ts';
import type { SourceEntry, SourceNode, SourceScalar } from '../../source/node.ts';
import type { Declaring } from './declaring.ts';
import { stepFrom } from './functions.ts';
import { NOTHING, type Table } from './table.ts';
import { KNOWN, type Pile, Sort, type SpaceLayout, type Supply, type Thing, type Zone } from './things.ts';

export const FACING = 'facing';
const MOST_COLUMNS = 26;

export function declareZones(declaring: Declaring): Zone[] {
  const { root, table } = declaring;
  const entries = entriesOf(child(root, 'zones')).flatMap((entry) => {
    const holder = child(entry.value, 'per') ? table.players : table.itself.sort;
    for (const key of ['holds', 'grid']) for (const name of scalarsOf(child(entry.value, key))) declaring.observe(name);
    const components = declaring.claim(entry, holder) ? heldBy(entry, declaring) : [];
    if (components.length === 0) declaring.faulty.add(entry.key);
    return components.length > 0 ? [{ entry, components }] : [];
  });
  for (const family of familiesOf(entries.map(({ components }) => components))) makePieces(family, declaring);
  const zones = entries.flatMap(({ entry, components }) => makeZone(entry, components, declaring) ?? []);
  for (const { entry } of entries) linkRefill(entry, zones, declaring);
  for (const family of new Set(table.families.values())) definePlaces(family, zones, table);
  return zones;
}

function heldBy({ value }: SourceEntry, { game, problems }: Declaring): Component[] {
  const names = scalarsOf(child(value, 'holds'));
  const components = names.flatMap(({ text, span }) => {
    const hint = didYouMean(
      text,
      game.components.map(({ key }) => key),
    );
    return (
      game.components.find(({ key }) => key === text) ??
      problems.error('play-name', span, `there is no component called ${quoted(text)}`, { hint }) ??
      []
    );
  });
  if (child(value, 'holds')?.kind === 'list' && names.length === 0)
    problems.error('value-invalid', value.span, 'this zone holds nothing', { hint: 'name a component under `holds`' });
  return components.length === names.length ? components : [];
}

/** Components that share a zone are one sort of piece, with the fields of them all. */
function familiesOf(held: readonly (readonly Component[])[]): Component[][] {
  let families: Component[][] = [];
  for (const components of held) {
    const linked = families.filter((family) => family.some((component) => components.includes(component)));
    families = [
      ...families.filter((family) => !linked.includes(family)),
      [...new Set([...linked.flat(), ...components])],
    ];
  }
  return families;
}

function makePieces(components: readonly Component[], { table, deck }: Declaring): void {
  const rows = components.flatMap((component) => component.rows);
  const mixes = components.map(({ rowType }) => rowType);
  const family = new Sort('piece', components[0]?.key ?? '', rows, mixes);
  table.sorts.push(family);
  family.size = KNOWN + 1;
  for (const component of components) {
    table.families.set(component.key, family);
    const box = addPile(table, { name: 'the box', owner: null, space: null, seenBy: 0 });
    for (const row of component.rows) {
      const copies = deck?.component === component.key ? (deck.copies.get(row) ?? 0) : row.copies;
      const pieces = Array.from({ length: row.broken ? 0 : copies }, () => family.add(row.name, row));
      for (const piece of pieces) piece.design = table.designs.length;
      const supply = addSupply(table, { id: `${component.key}/${row.id}`, name: row.name, kind: 'box' }, null);
      const design = { row, pieces, box, supply };
      table.designs.push(design);
      table.designOf.set(row, design);
    }
  }
  const offset = family.size++;
  family.counters.set(FACING, { key: FACING, offset, type: NUMBER });
  family.define(FACING, NUMBER, ({ address }) => table.memory[address + offset] as Value);
  const keys = components.map(({ key }) => key);
  family.define('component', { kind: 'text', choices: keys }, ({ copyOf }) => copyOf?.collection ?? null);
  defineRowFields(family, components);
  family.define('copies', NUMBER, () => 1);
}

/** A field that only some of the rows have is blank for the rest. One that has unlike types is left out. */
function defineRowFields(sort: Sort, collections: readonly Collection[]): void {
  const types = new Map<string, Type | undefined>();
  for (const [name, type] of collections.flatMap(({ rowType }) => [...rowType.fields])) {
    const earlier = types.get(name);
    types.set(name, types.has(name) ? earlier && commonType(earlier, type) : type);
  }
  for (const [name, type] of types) {
    if (!type) continue;
    const blank = type.kind === 'list' ? NOTHING : null;
    let values: readonly Value[] | undefined;
    sort.counters.delete(name);
    sort.define(name, type, ({ index }) => {
      values ??= sort.things.map(({ copyOf }) => copyOf?.get(name) ?? blank);
      return values[index] as Value;
    });
  }
}

function addPile(table: Table, details: Omit<Pile, 'index' | 'address'>): Pile {
  const { name, zone, owner, space, seenBy } = details;
  const [index, address] = [table.piles.length, table.reserve(NOTHING)];
  table.reserve(index);
  const pile = { index, name, zone, owner, space, seenBy, address, refill: undefined, supply: undefined };
  table.piles.push(pile);
  return pile;
}

export function addSupply(table: Table, details: Omit<Supply, 'address' | 'counted'>, start: Value): Supply {
  const supply = { ...details, address: table.reserve(start), counted: [] };
  table.supplies.push(supply);
  return supply;
}

function makeZone(entry: SourceEntry, components: readonly Component[], declaring: Declaring): Zone | undefined {
  const { table, problems } = declaring;
  const { key, keySpan: span, value: node } = entry;
  const isPerPlayer = child(node, 'per') !== undefined;
  const seen = scalarAt(node, 'seen');
  if (seen?.text === 'owner' && !isPerPlayer)
    problems.error('value-invalid', seen.span, `\`${key}\` has no owner`, { hint: 'add `per: player`' });
  const holds = table.families.get(components[0]?.key ?? '') as Sort;
  const hasSpaces = child(node, 'grid') ?? child(node, 'spaces');
  const shape = hasSpaces && shapeOf(node, declaring);
  if (hasSpaces && !shape) return void declaring.faulty.add(key);
  const sort = shape && new Sort('space', key, undefined, shape.of && [shape.of.rowType]);
  const layout: SpaceLayout | undefined = shape && sort && { ...shape, sort, spaces: [] };
  const zone: Zone = { key, span, holds, components, isPerPlayer, seen: seen?.text ?? 'everyone', piles: [], layout };
  const words = key.replaceAll('_', ' ');
  for (const owner of isPerPlayer ? table.players.things : [null]) {
    const seenBy = zone.seen === 'everyone' ? table.everyone : zone.seen === 'owner' && owner ? 1 << owner.index : 0;
    const name = `${owner ? `${owner.name}’s` : 'the'} ${words}`;
    if (layout && shape) makeSpaces(layout, shape.labels, { name, zone, owner, space: null, seenBy }, table);
    else zone.piles.push(addPile(table, { name, zone, owner, space: null, seenBy }));
  }
  const holder = isPerPlayer ? table.players : table.itself.sort;
  holder.zones.set(key, zone);
  if (layout) {
    defineSpaces(layout, holds, table);
    if (shape?.of) defineRowFields(layout.sort, [shape.of]);
    holder.define(key, listOf(layout.sort.type), ({ index }) => layout.spaces[index] as Value);
    return zone;
  }
  const { memory } = table;
  const addresses = zone.piles.map(({ address }) => address);
  holder.define(key, listOf(holds.type), ({ index }) => memory[addresses[index] as number] as Value);
  const [pile] = zone.piles;
  if (pile && !isPerPlayer) pile.supply = addSupply(table, { id: key, name: `The ${words}`, kind: 'zone' }, null);
  return zone;
}

interface Shape extends Omit<SpaceLayout, 'sort' | 'spaces'> {
  /** A name for each space, or the row that it stands for. */
  readonly labels: readonly (string | Row)[];
  readonly of?: Collection;
}

function shapeOf(node: SourceNode, declaring: Declaring): Shape | undefined {
  const [grid, spaces] = [scalarAt(node, 'grid'), scalarAt(node, 'spaces')];
  if (grid && spaces) {
    return declaring.problems.error('key-misplaced', spaces.span, 'a zone has a `grid` or `spaces`, and not both', {
      hint: 'remove one of them',
    });
  }
  return grid ? gridOf(grid, declaring) : spaces && lineOf(spaces, declaring);
}

function gridOf(source: SourceScalar, { game, setting, problems }: Declaring): Shape | undefined {
  const { span } = source;
  const text = isFormula(source) ? runFormula(source, setting, problems, TEXT) : source.text;
  if (typeof text !== 'string') return undefined;
  const board = game.components.find(({ key }) => key === text);
  const [, across, up] = /^(\d+)\s*[x×]\s*(\d+)$/.exec(text) ?? [];
  const { columns, rows } = board?.grid ?? { columns: Number(across), rows: Number(up) };
  if (!(columns >= 1 && rows >= 1) || columns > MOST_COLUMNS) {
    const hint = `write its columns and rows, such as \`8x8\`, with up to ${MOST_COLUMNS} columns; or name a board that has a \`grid\``;
    return problems.error('value-invalid', span, `${quoted(text)} is no grid`, { hint });
  }
  if (columns * rows > LIMITS.playSpaces.most)
    return reportLimit(problems, 'playSpaces', span, 'this grid', 'use fewer');
  const labels = Array.from(
    { length: columns * rows },
    (_, index) => `${String.fromCharCode(97 + (index % columns))}${1 + Math.floor(index / columns)}`,
  );
  return { columns, rows, isGrid: true, hex: board?.grid?.hex, board, labels };
}

function lineOf(source: SourceScalar, { game, setting, problems }: Declaring): Shape | undefined {
  const value = runFormula(source, setting, problems);
  if (value === undefined) return undefined;
  const rows = asList(value) as readonly Row[];
  const type = rows[0]?.type;
  const of = type && isRowType(type) ? collectionsOf(game).find(({ key }) => key === type.collection) : undefined;
  const count = of ? rows.length : value;
  if (typeof count !== 'number' || !Number.isInteger(count) || count < 1) {
    return problems.error('value-invalid', source.span, '`spaces` must give a whole number from 1 up, or some rows', {
      hint: 'write it like `spaces: 40`, or name a table',
    });
  }
  if (count > LIMITS.playSpaces.most) return reportLimit(problems, 'playSpaces', source.span, 'this zone', 'use fewer');
  const labels = of ? rows : Array.from({ length: count }, (_, index) => String(index + 1));
  return { columns: count, rows: 1, isGrid: false, labels, of };
}

function makeSpaces(
  layout: SpaceLayout,
  labels: Shape['labels'],
  whole: Omit<Pile, 'index' | 'address'>,
  table: Table,
): void {
  const spaces = labels.map((label, index) => {
    const space = typeof label === 'string' ? layout.sort.add(label) : layout.sort.add(label.name, label);
    space.column = index % layout.columns;
    space.row = Math.floor(index / layout.columns);
    space.hex = layout.hex;
    space.east = layout.hex === 'pointy' ? 2 * space.column + (space.row % 2) : space.column;
    space.north = layout.hex === 'flat' ? 2 * space.row + (space.column % 2) : space.row;
    space.pile = addPile(table, { ...whole, name: `${whole.name} at ${space.name}`, space });
    return space;
  });
  layout.spaces.push(spaces);
}

function defineSpaces({ sort, columns, hex }: SpaceLayout, holds: Sort, table: Table): void {
  table.sorts.push(sort);
  const { memory } = table;
  const piecesOn = ({ pile }: Thing) => memory[(pile as Pile).address] as readonly Thing[];
  const around = (points: readonly number[]) => {
    const lists: (readonly Thing[])[] = [];
    return (space: Thing): Value => {
      lists[space.index] ??= points.flatMap((point) => stepFrom(space, point) ?? []);
      return lists[space.index] as Value;
    };
  };
  for (const name of ['id', 'name']) sort.define(name, TEXT, (space) => space.name);
  sort.define('number', NUMBER, ({ column, row }) => row * columns + column + 1);
  sort.define('column', NUMBER, ({ column }) => column + 1);
  sort.define('row', NUMBER, ({ row }) => row + 1);
  sort.define('owner', table.players.type, ({ pile }) => pile?.owner ?? null);
  sort.define('pieces', listOf(holds.type), piecesOn);
  sort.define('top', holds.type, (space) => {
    const pieces = piecesOn(space);
    return pieces.length > 0 ? (pieces[0] as Thing) : null;
  });
  sort.define('empty', BOOLEAN, (space) => piecesOn(space).length === 0);
  const everyPoint = [0, 1, 2, 3, 4, 5, 6, 7];
  sort.define('neighbors', listOf(sort.type), around(everyPoint));
  sort.define('sides', listOf(sort.type), around(hex ? everyPoint : [0, 2, 4, 6]));
}

/** Where a piece is. A row's own field of the same name comes first. */
function definePlaces(family: Sort, zones: readonly Zone[], table: Table): void {
  const define: Sort['define'] = (name, type, read) => {
    if (!family.properties.has(name)) family.define(name, type, read);
  };
  const own = zones.filter(({ holds }) => holds === family);
  const choices = [...own.map(({ key }) => key), 'box'];
  define('zone', { kind: 'text', choices }, (piece) => table.pileOf(piece).zone?.key ?? 'box');
  define('owner', table.players.type, (piece) => table.pileOf(piece).owner);
  const layouts = own.flatMap(({ layout }) => layout ?? []);
  for (const { sort } of layouts) {
    define(layouts.length === 1 ? 'space' : `${sort.name}_space`, sort.type, (piece) => {
      const { space } = table.pileOf(piece);
      return space?.sort === sort ? space : null;
    });
  }
}

function linkRefill({ key, value }: SourceEntry, zones: readonly Zone[], { problems, faulty }: Declaring): void {
  const [zone, named] = [zones.find((each) => each.key === key), scalarAt(value, 'refill')];
  if (!zone || !named || faulty.has(named.text)) return;
  const suitable = zones.filter(
    (other) =>
      other !== zone && other.holds === zone.holds && !other.layout && (zone.isPerPlayer || !other.isPerPlayer),
  );
  const source = suitable.find((other) => other.key === named.text);
  if (!source || zone.layout) {
    const otherwise = 'name another zone that holds the same pieces, and has no spaces';
    const hint = didYouMean(
      named.text,
      (zone.layout ? [] : suitable).map((other) => other.key),
      otherwise,
    );
    problems.error('play-name', named.span, `\`${key}\` cannot be refilled from ${quoted(named.text)}`, { hint });
    return;
  }
  for (const [index, pile] of zone.piles.entries()) pile.refill = source.piles[source.isPerPlayer ? index : 0];
}
