import { formatValue } from '../../formula/format.ts';
import type { Bot } from '../bots/bot.ts';
import { playMatch } from '../match.ts';
import type { Rules } from '../rules.ts';
import type { Pile, Thing } from '../table/things.ts';
import { FACING } from '../table/zones.ts';
import type { GameRecord, PieceOnTable, SpaceOnTable, TableView, ZoneOnTable } from './report.ts';

/** Plays one game again, and tells it. Throws a formula's `Fault`. */
export function gameRecordOf(rules: Rules, bots: readonly Bot[], seed: number): GameRecord {
  const { table, machine, clock } = rules;
  table.lines = [];
  playMatch(rules, bots, seed);
  const { log } = table;
  table.lines = undefined;
  const outcome = machine.outcome ?? 'unfinished';
  return {
    seed,
    outcome,
    turns: table.number(clock.turn),
    winners: machine.winners.map(({ index }) => index + 1),
    ...(outcome === 'stuck' && { stuckSeat: table.me.index + 1 }),
    log,
    table: viewOf(rules),
  };
}

function viewOf({ table, zones }: Pick<Rules, 'table' | 'zones'>): TableView {
  const countersOf = (thing: Thing, isAll = false): Record<string, string> =>
    Object.fromEntries(
      [...thing.sort.counters.values()].flatMap(({ key, offset, starts }) => {
        const value = formatValue(table.memory[thing.address + offset] ?? null);
        return starts && (isAll || value !== formatValue(starts[thing.index] ?? null)) ? [[key, value]] : [];
      }),
    );
  const piecesOf = (pile: Pile): PieceOnTable[] =>
    table.contents(pile).map((piece) => ({
      id: `${piece.copyOf?.collection}/${piece.copyOf?.id}`,
      name: piece.name,
      facing: piece.sort.counters.has(FACING) ? Number(piece.get(FACING)) : 0,
      counters: countersOf(piece),
    }));
  const markersOn = (space: Thing): string[] =>
    [...table.players.counters.values()].flatMap(({ marker, offset }) =>
      table.players.things.flatMap(({ address, index }) => {
        const held = table.memory[address + offset];
        const isHere = held === space || table.contents(space.pile as Pile).includes(held as Thing);
        const row = marker?.rows[index % marker.rows.length];
        return row && isHere ? `${row.collection}/${row.id}` : [];
      }),
    );
  const spaceOf = (space: Thing): SpaceOnTable => ({
    name: space.name,
    column: space.column + 1,
    row: space.row + 1,
    pieces: piecesOf(space.pile as Pile),
    markers: markersOn(space),
    counters: countersOf(space),
  });
  return {
    zones: zones.flatMap(({ key, seen, isPerPlayer, piles, layout }) =>
      (layout?.spaces ?? piles).map((_, index): ZoneOnTable => {
        const zone = { key, ...(isPerPlayer && { seat: index + 1 }), seen: seen as ZoneOnTable['seen'] };
        if (!layout) return { ...zone, pieces: piecesOf(piles[index] as Pile) };
        const { columns, rows, isGrid, board } = layout;
        return {
          ...zone,
          pieces: [],
          layout: { columns, rows, isGrid, board: board?.key, spaces: layout.spaces[index]?.map(spaceOf) ?? [] },
        };
      }),
    ),
    counters: countersOf(table.itself, true),
    players: table.players.things.map((player) => ({ seat: player.index + 1, counters: countersOf(player, true) })),
  };
}
