import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import { listOf, NUMBER, TEXT, type Value } from '../../formula/value.ts';
import { child, entriesOf, scalarAt } from '../../game/nodes.ts';
import { sum } from '../../units/numbers.ts';
import { declareCounters, startCounter } from './counters.ts';
import type { Declaring } from './declaring.ts';
import { Names } from './names.ts';
import type { Table } from './table.ts';
import { KNOWN, PILE, type Thing, type Zone } from './things.ts';
import { declareZones } from './zones.ts';

/** Where the table keeps how far the game has come. */
export type Clock = Readonly<Record<'round' | 'turn' | 'phase' | 'active', number>>;

/** A place in memory, and what it goes back to. */
export type Reset = readonly [address: number, start: Value];

export interface LaidTable {
  readonly names: Names;
  readonly zones: readonly Zone[];
  readonly clock: Clock;
  readonly resets: Readonly<Record<'turn' | 'round', readonly Reset[]>>;
}

/** Declares all that play.yaml names, and leaves the table as it is before setup: with every piece in the box. */
export function layTable(declaring: Declaring): LaidTable | undefined {
  const { root, table, problems } = declaring;
  const phases = entriesOf(child(root, 'phases')).map(({ key }) => key);
  const clock = defineBuiltIns(table, phases);
  const zones = declareZones(declaring);
  const counters = declareCounters(declaring);
  const sorts = [table.itself.sort, ...table.sorts];
  if (sum(sorts.map(({ size, things }) => size * things.length)) > LIMITS.playMemory.most)
    return reportLimit(problems, 'playMemory', root.span, 'this game', 'use fewer spaces, pieces or counters');
  for (const { size, things } of sorts) for (const thing of things) thing.address = table.reserve(0, size);
  fillBox(table);

  const names = new Names(declaring);
  const score = entriesOf(root).filter(({ key }) => key === 'score' && child(root, key));
  for (const entry of [...score, ...entriesOf(child(root, 'values'))]) names.declareValue(entry);
  names.checkAll();
  for (const counter of counters) startCounter(counter, names, declaring);
  const lasting = (span: string): Reset[] =>
    counters
      .filter(({ node }) => scalarAt(node, 'lasts')?.text === span)
      .flatMap(({ counter: { offset, starts }, sort }) =>
        sort.things.map(({ address, index }): Reset => [address + offset, starts?.[index] ?? null]),
      );
  return { names, zones, clock, resets: { turn: lasting('turn'), round: lasting('round') } };
}

function defineBuiltIns(table: Table, phases: readonly string[]): Clock {
  const { players, memory } = table;
  const { things: everyone, type: player } = players;
  const clock = {
    round: table.reserve(0),
    turn: table.reserve(0),
    phase: table.reserve(null),
    active: table.reserve(table.me),
  };
  const shared = table.itself.sort;
  shared.define('me', player, () => table.me);
  shared.define('everyone', listOf(player), () => everyone);
  shared.define('player_count', NUMBER, () => everyone.length);
  shared.define('active', player, () => memory[clock.active] as Value);
  shared.define('round', NUMBER, () => memory[clock.round] as Value);
  shared.define('turn', NUMBER, () => memory[clock.turn] as Value);
  shared.define('phase', { kind: 'text', choices: phases }, () => memory[clock.phase] as Value);
  const rivals = everyone.map(({ index }) => [...everyone.slice(index + 1), ...everyone.slice(0, index)]);
  for (const name of ['id', 'name']) players.define(name, TEXT, (each) => each.name);
  players.define('seat', NUMBER, ({ index }) => index + 1);
  players.define('rivals', listOf(player), ({ index }) => rivals[index] as Value);
  players.define('next', player, ({ index }) => everyone[(index + 1) % everyone.length] as Thing);
  players.define('previous', player, ({ index }) => everyone.at(index - 1) as Thing);
  return clock;
}

function fillBox({ designs, memory, everyone }: Table): void {
  const boxes = new Map<number, Thing[]>();
  for (const { pieces, box } of designs) {
    const boxed = boxes.get(box.address) ?? [];
    boxes.set(box.address, boxed);
    memory[box.address] = boxed;
    for (const piece of pieces) {
      boxed.push(piece);
      memory[piece.address + PILE] = box.index;
      memory[piece.address + KNOWN] = everyone;
    }
  }
}
