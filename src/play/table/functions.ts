// The functions that formulas have only while a game is played. Most are the geometry of grids and tracks.

import { sameValue } from '../../formula/compare.ts';
import { allInputs, applied, type Builtin, type Call, expect, listInput } from '../../formula/functions/builtin.ts';
import { modulo } from '../../formula/numbers.ts';
import { spreadTerm } from '../../formula/spread.ts';
import { asList, asWhole, type Frame, failValue, mistyped, noteLive, type Term } from '../../formula/term.ts';
import { single } from '../../formula/types.ts';
import { listOf, NUMBER, TEXT, type Type, type Value } from '../../formula/value.ts';
import { type Table, thingsIn } from './table.ts';
import type { Thing } from './things.ts';

const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
const EAST = [0, 1, 1, 1, 0, -1, -1, -1];
const NORTH = [1, 1, 0, -1, -1, -1, 0, 1];
/** By the signs of the steps north and east. */
const POINTS = ['SW', 'S', 'SE', 'W', null, 'E', 'NW', 'N', 'NE'];

/** The next space towards a point of the compass, counted clockwise from north. */
export function stepFrom(space: Thing, point: number): Thing | null {
  space.around ??= COMPASS.map((_, each) => {
    const { layout } = space.pile?.zone ?? {};
    const [east, north] = [EAST[each] as number, NORTH[each] as number];
    // A hexagon has no neighbour beyond its points, and is a whole cell from those in its own line.
    if (space.hex && (space.hex === 'pointy' ? east : north) === 0) return null;
    const column = space.hex === 'pointy' && north !== 0 ? (space.east + east) >> 1 : space.column + east;
    const row = space.hex === 'flat' && east !== 0 ? (space.north + north) >> 1 : space.row + north;
    if (!layout || column < 0 || row < 0 || column >= layout.columns || row >= layout.rows) return null;
    return layout.spaces[space.pile?.owner?.index ?? 0]?.[row * layout.columns + column] ?? null;
  });
  return space.around[point] as Thing | null;
}

export function playFunctions(table: Table): Map<string, Builtin> {
  const space = (term: Term, call: Call): Term => {
    const type = single(term.type);
    const isSpace = table.sorts.some((sort) => sort.kind === 'space' && sort.type === type);
    if (isSpace || type.kind === 'unknown') return term;
    return mistyped(
      call.context,
      term,
      call.node.name,
      'a space',
      'for the space that a piece is on, write `piece.space`',
    );
  };
  const between = (usage: string, type: Type, work: (from: Thing, to: Thing) => Value): Builtin => ({
    usage,
    inputs: [2, 2],
    check: (call) => {
      const parts = allInputs(call).map((part) => space(part, call));
      const apply = (a: Value, b: Value): Value => (a === null || b === null ? null : work(a as Thing, b as Thing));
      return spreadTerm(call.node, parts, type, apply, call.context);
    },
  });
  const along = (usage: string, term: (call: Call, from: Term, way: Term) => Term): Builtin => ({
    usage,
    inputs: [2, 2],
    check: (call) => {
      const [first = call.first, way = first] = allInputs(call);
      return term(call, space(first, call), single(way.type).kind === 'text' ? way : expect(way, TEXT, call));
    },
  });
  const ofList = (
    usage: string,
    typeOf: (item: Type) => Type,
    work: (list: readonly Value[]) => Value,
    check = (term: Term, _: Call) => term,
  ): Builtin => ({
    usage,
    inputs: [1, 1],
    check: (call) => {
      const { list, item } = listInput(call);
      const { run } = check(list, call);
      return { node: call.node, type: typeOf(item), parts: [list], run: (frame) => work(asList(run(frame))) };
    },
  });
  return new Map(
    Object.entries({
      distance: between('distance(space, other)', NUMBER, distance),
      direction: between('direction(space, other)', TEXT, direction),
      toward: along('toward(space, "N")', checkToward),
      beyond: along('beyond(space, "N")', checkBeyond),
      turned: { usage: 'turned("N", quarters)', inputs: [2, 2], check: checkTurned },
      in_a_row: ofList(
        'in_a_row(spaces)',
        () => NUMBER,
        (spaces) => inARow(spaces as readonly Thing[]),
        space,
      ),
      first: ofList(
        'first(list)',
        (item) => item,
        (list) => list[0] ?? null,
      ),
      pieces: { usage: 'pieces(rows)', inputs: [1, 1], check: (call) => checkPieces(call, table) },
      position: { usage: 'position(item, list)', inputs: [2, 2], check: checkPosition },
    } satisfies Record<string, Builtin>),
  );
}

function pointOf(direction: Value, from: Term): number {
  const point = COMPASS.indexOf(direction as string);
  return point >= 0 ? point : failValue(from.node, direction, 'a direction such as "N" or "SW"');
}

function distance(from: Thing, to: Thing): number {
  const east = Math.abs(to.east - from.east);
  const north = Math.abs(to.north - from.north);
  return from.hex ? Math.max(from.hex === 'pointy' ? north : east, (east + north) / 2) : Math.max(east, north);
}

function direction(from: Thing, to: Thing): Value {
  const east = to.east - from.east;
  const north = to.north - from.north;
  if (from.hex && (from.hex === 'pointy' ? east : north) === 0) return null;
  if (east !== 0 && north !== 0 && Math.abs(east) !== Math.abs(north)) return null;
  return POINTS[3 * Math.sign(north) + Math.sign(east) + 4] ?? null;
}

function checkToward(call: Call, from: Term, way: Term): Term {
  const apply = (space: Value, direction: Value): Value =>
    space === null || direction === null ? null : stepFrom(space as Thing, pointOf(direction, way));
  return spreadTerm(call.node, [from, way], single(from.type), apply, call.context);
}

/** Nearest first, one direction after another. */
function checkBeyond(call: Call, from: Term, way: Term): Term {
  return applied(call, [from, way], listOf(single(from.type)), ([starts = null, ways = null], { budget }) => {
    const spaces: Thing[] = [];
    for (const start of thingsIn(starts)) {
      for (const point of asList(ways).map((direction) => pointOf(direction, way))) {
        for (let next = stepFrom(start, point); next; next = stepFrom(next, point)) spaces.push(next);
        budget.list(spaces.length, call.node);
      }
    }
    return spaces;
  });
}

/** The most of these spaces that lie side by side in a straight line. */
function inARow(spaces: readonly Thing[]): number {
  let longest = Math.min(1, spaces.length);
  for (const space of spaces) {
    for (let point = 0; point < 4 && longest < spaces.length; point++) {
      let length = 1;
      for (let next = stepFrom(space, point); next && spaces.includes(next); next = stepFrom(next, point)) length++;
      if (length > longest) longest = length;
    }
  }
  return longest;
}

function checkTurned(call: Call): Term {
  const [first = call.first, second = first] = allInputs(call);
  const parts = [single(first.type).kind === 'text' ? first : expect(first, TEXT, call), expect(second, NUMBER, call)];
  const apply = (from: Value, quarters: Value): Value =>
    from === null ? null : (COMPASS[modulo(pointOf(from, first) + 2 * asWhole(quarters, second.node), 8)] ?? null);
  return spreadTerm(call.node, parts, TEXT, apply, call.context);
}

function checkPosition(call: Call): Term {
  const [item = call.first, given = item] = allInputs(call);
  const { list } = listInput({ ...call, first: given });
  const run = (frame: Frame): Value => {
    const [wanted, items] = [item.run(frame), asList(list.run(frame))];
    frame.budget.spend(items.length, call.node);
    return items.findIndex((each) => sameValue(wanted, each)) + 1;
  };
  return { node: call.node, type: NUMBER, parts: [item, list], run };
}

function checkPieces(call: Call, table: Table): Term {
  const type = single(call.first.type);
  const family = table.familyOf(type);
  if (type.kind === 'unknown') return call.first;
  if (!family) return mistyped(call.context, call.first, 'pieces', 'rows of a component that a zone holds');
  // The list never changes, but what is asked of its pieces does.
  noteLive(call.context);
  return applied(call, [call.first], listOf(family.type), ([rows = null], { budget }) => {
    const pieces = table.piecesOf(rows);
    budget.list(pieces.length, call.node);
    return pieces;
  });
}
