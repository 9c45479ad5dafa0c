// What formulas see of a game in play: players, pieces and spaces, as records whose fields lie in the table's memory.

import type { Span } from '../../diagnostics/diagnostic.ts';
import type { HexTop } from '../../drawing/cells.ts';
import type { RecordType, RecordValue, Type, Value } from '../../formula/value.ts';
import type { Component, Row } from '../../game/game.ts';
import { recordTypeOf } from '../../game/values.ts';

export interface Property {
  type(): Type;
  read(thing: Thing): Value;
}

/** The players, a family of pieces that share zones, one zone's spaces, or the table itself. */
export class Sort {
  readonly type: RecordType;
  readonly things: Thing[] = [];
  readonly properties = new Map<string, Property>();
  readonly counters = new Map<string, Counter>();
  readonly zones = new Map<string, Zone>();
  /** How many places in memory each thing has. */
  size = 0;

  constructor(
    readonly kind: 'table' | 'player' | 'piece' | 'space',
    readonly name: string,
    named?: readonly RecordValue[],
    mixes?: readonly RecordType[],
  ) {
    const reader = (field: string) => this.properties.get(field)?.read as (thing: Value) => Value;
    const { fields } = recordTypeOf(this.properties);
    this.type = { kind: 'record', collection: name, fields, mixes, live: { reader, named: named ?? this.things } };
  }

  define(name: string, type: Type, read: Property['read']): void {
    this.properties.set(name, { type: () => type, read });
  }

  add(name: string, copyOf?: Row): Thing {
    const thing = new Thing(this, this.things.length, name, copyOf);
    this.things.push(thing);
    return thing;
  }
}

export class Thing implements RecordValue {
  readonly kind = 'record';
  readonly type: RecordType;
  readonly alone: readonly Thing[] = [this];
  /** Where its counters start in memory. */
  address = 0;
  /** Of a piece: its row's place among all the rows in play. */
  design = -1;
  /** Of a space: what lies on it, and where it is, from 0 at the bottom left. */
  pile: Pile | undefined = undefined;
  column = 0;
  row = 0;
  /** Of a space, once they are asked for: those next to it, clockwise from north. */
  hex: HexTop | undefined = undefined;
  /** Where its middle lies. Along a staggered line of hexagons, this counts half cells. */
  east = 0;
  north = 0;
  around: readonly (Thing | null)[] | undefined = undefined;

  constructor(
    readonly sort: Sort,
    /** Its place among its sort, from 0. */
    readonly index: number,
    readonly name: string,
    readonly copyOf: Row | undefined,
  ) {
    this.type = sort.type;
  }

  get(name: string): Value {
    return this.sort.properties.get(name)?.read(this) ?? null;
  }
}

/** The first places of a piece's memory: the index of its pile, and a bit for each seat that knows where it is. */
export const PILE = 0;
export const KNOWN = 1;

/** Pieces in order, top first: a zone, one player's zone, a space, or a component's part of the box. */
export interface Pile {
  readonly index: number;
  /** For logs: `Player 2’s hand`. */
  readonly name: string;
  /** Absent for the box. */
  readonly zone?: Zone;
  readonly owner: Thing | null;
  readonly space: Thing | null;
  /** A bit for each seat. */
  readonly seenBy: number;
  /** Of its list of pieces. The next place numbers the piles that unseen pieces may have passed between. */
  readonly address: number;
  refill?: Pile;
  supply?: Supply;
}

export interface Zone {
  readonly key: string;
  readonly span: Span;
  readonly holds: Sort;
  readonly components: readonly Component[];
  readonly isPerPlayer: boolean;
  readonly seen: string;
  /** One for each player, or one in all. A zone with spaces has none. */
  readonly piles: Pile[];
  readonly layout?: SpaceLayout;
}

export interface SpaceLayout {
  readonly sort: Sort;
  readonly columns: number;
  readonly rows: number;
  readonly isGrid: boolean;
  readonly hex?: HexTop;
  /** The component whose grid it is. */
  readonly board?: Component;
  /** For each player, or once: row by row from the bottom left. */
  readonly spaces: Thing[][];
}

export interface Counter {
  readonly key: string;
  readonly offset: number;
  readonly type: Type;
  min?: number;
  max?: number;
  supply?: Supply;
  marker?: Component;
  /** Its first value, for each of those who have one. */
  starts?: readonly Value[];
}

/** Printed pieces that can run out. */
export interface Supply {
  readonly id: string;
  readonly name: string;
  readonly kind: 'zone' | 'box' | 'tokens';
  /** For tokens, the most that were in use. Otherwise 1 once it has run out, and blank where it is not watched. */
  readonly address: number;
  /** For tokens: what the printed ones add up to, and the counters that use them. */
  readonly printed?: number;
  readonly counted: number[];
}
