import { LIMITS } from '../diagnostics/limits.ts';
import { cellBox, cellCorners, columnName, tintOf } from '../drawing/cells.ts';
import { centreOf, pointText } from '../drawing/geometry.ts';
import { NUMBER, type RecordType, recordOf, TEXT, type Type, type Value } from '../formula/value.ts';
import { cellsOf } from '../game/board-grid.ts';
import type { BoardGrid } from '../game/game.ts';
import { MM } from '../units/length.ts';
import { thousandths } from '../units/numbers.ts';
import type { Datum } from './template/datum.ts';

const NUMBERS = ['column', 'row', 'x', 'y', 'width', 'height', 'tint'].map((name): [string, Type] => [name, NUMBER]);

export const CELL_TYPE: RecordType = {
  kind: 'record',
  fields: new Map([['name', TEXT], ['corners', TEXT], ...NUMBERS]),
};

/** What templates see as `@cells`, in millimetres. A large grid costs nothing until one asks. */
export function cellRecords(grid: BoardGrid | undefined): Datum {
  let records: Value | undefined;
  return {
    get value() {
      records ??= grid ? recordsOf(grid) : [];
      return records;
    },
  };
}

function recordsOf(grid: BoardGrid): Value[] {
  const cells = cellsOf(grid, (length) => length / MM);
  // One more than a template may loop over, so that it meets that limit and says so.
  const length = Math.min(grid.columns * grid.rows, LIMITS.templateLoops.most + 1);
  return Array.from({ length }, (_, index) => {
    const [column, row] = [1 + (index % grid.columns), 1 + Math.floor(index / grid.columns)];
    const box = cellBox(cells, column, row);
    const [x, y] = centreOf(box);
    const parts = {
      ...{ column, row, x: thousandths(x), y: thousandths(y), width: box.width, height: box.height },
      name: `${columnName(column)}${row}`,
      corners: cellCorners(box, grid.hex).map(pointText).join(' '),
      tint: tintOf(grid.hex, column, row),
    };
    return recordOf(CELL_TYPE, new Map<string, Value>(Object.entries(parts)));
  });
}
