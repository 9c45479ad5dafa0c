import { LIMITS } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { cellFromText } from '../sheet/cell.ts';
import type { Cell, Grid } from '../sheet/grid.ts';
import { numberCell } from './number-format.ts';
import type { Workbook } from './workbook.ts';
import { type Attributes, isStringText, unescaped, visitXml } from './xml.ts';
import { WorkbookFault } from './zip.ts';

/** A `<c>` element as it is read. */
interface StoredCell {
  readonly column: number;
  readonly attributes: Attributes;
  readonly pieces: string[];
  hasFormula: boolean;
}

/** Fills a grid with a worksheet's cells, each formula giving the result that was saved with it. */
export function readWorksheet(part: Uint8Array, workbook: Workbook, grid: Grid, problems: Problems): void {
  let [line, column, characters] = [0, 0, 0];
  let cells: Cell[] = [];
  let stored: StoredCell | undefined;
  visitXml(part, {
    open(name, attributes): void {
      if (name === 'row') {
        [line, column, cells] = [/^[1-9]\d{0,8}$/.test(attributes.r ?? '') ? Number(attributes.r) : line + 1, 0, []];
      } else if (name === 'c') {
        column = columnOf(attributes.r) ?? column + 1;
        stored = { column, attributes, pieces: [], hasFormula: false };
      } else if (name === 'f' && stored) stored.hasFormula = true;
    },
    text(text, path): void {
      if (path.at(-1) === 'v' || isStringText(path)) stored?.pieces.push(text);
    },
    close(name): void {
      if (name === 'c' && stored) {
        const text = textOf(stored, workbook);
        // One shared string can stand in a million cells.
        characters += text.length;
        if (characters > LIMITS.unpackedBytes.most) throw new WorkbookFault('unpackedBytes');
        const cell = cellOf(stored, text, workbook);
        if (cell && cells.length <= LIMITS.columns.most) cells.push(cell);
        stored = undefined;
      } else if (name === 'row') {
        cells.sort((a, b) => a.column - b.column);
        if (!grid.add({ line, cells }, problems)) throw new WorkbookFault('reported');
        cells = [];
      }
    },
  });
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? '')?.[0];
  return letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) : undefined;
}

function textOf({ attributes, pieces }: StoredCell, workbook: Workbook): string {
  const text = pieces.join('');
  if (attributes.t !== 's' || text === '') return unescaped(text);
  const shared = workbook.strings[Number(text)];
  if (shared === undefined) throw new WorkbookFault('damaged');
  return shared;
}

function cellOf({ column, attributes, hasFormula }: StoredCell, text: string, workbook: Workbook): Cell | undefined {
  const type = attributes.t ?? 'n';
  if (text.trim() === '') {
    return hasFormula && type === 'n' ? { column, text: '=…', value: '=…', fault: 'uncalculated' } : undefined;
  }
  if (type === 'e') return { column, text, value: text, fault: 'error' };
  if (type === 'd') return { column, text, value: text, fault: 'date' };
  if (type === 'b') return cellFromText(text === '1' || text === 'true' ? 'TRUE' : 'FALSE', column, false);
  if (type !== 'n' || !Number.isFinite(Number(text))) return cellFromText(text, column, false);
  return numberCell(Number(text), workbook.formats[Number(attributes.s ?? 0)] ?? '', column, workbook.isFrom1904);
}
