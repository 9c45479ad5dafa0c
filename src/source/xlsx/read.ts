import type { Span } from '../../diagnostics/diagnostic.ts';
import { reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { Grid, type GridRow, MOST_TITLE_ROWS } from '../sheet/grid.ts';
import { isHeaderWord } from '../sheet/header-row.ts';
import { readWorkbook, type SheetEntry } from './workbook.ts';
import { readWorksheet } from './worksheet.ts';
import { WorkbookFault, Zip } from './zip.ts';

interface SheetRequest {
  readonly file: string;
  readonly sheet?: string;
  /** Where faults of the whole file are reported. */
  readonly at: Span;
  readonly onParse?: (bytes: number) => void;
}

/** The cells of the named sheet, or of the first visible sheet that holds a table. */
export function xlsxGrid(bytes: Uint8Array, request: SheetRequest, problems: Problems): Grid | undefined {
  const { file, at } = request;
  try {
    return chosenGrid(new Zip(bytes, request.onParse), request, problems);
  } catch (error) {
    if (!(error instanceof WorkbookFault)) throw error;
    if (error.reason === 'reported') return undefined;
    if (error.reason !== 'damaged') {
      return reportLimit(
        problems,
        error.reason,
        at,
        `\`${file}\``,
        'copy the game’s cells to a new workbook, or save as CSV',
      );
    }
    return problems.error('sheet-damaged', at, `\`${file}\` is damaged, or is not an XLSX workbook`, {
      hint: 'open it in a spreadsheet program, and save it again as an Excel workbook (.xlsx) or as CSV',
    });
  }
}

/** The names of a workbook's visible sheets. None if it cannot be read, which reading it will report. */
export function xlsxSheetNames(bytes: Uint8Array): string[] {
  try {
    return readWorkbook(new Zip(bytes)).sheets.flatMap(({ name, isHidden }) => (isHidden ? [] : [name]));
  } catch (error) {
    if (error instanceof WorkbookFault) return [];
    throw error;
  }
}

function chosenGrid(zip: Zip, { file, sheet, at }: SheetRequest, problems: Problems): Grid | undefined {
  const workbook = readWorkbook(zip);
  const gridOf = ({ name, part }: SheetEntry): Grid => {
    const grid = new Grid(file, workbook.sheets.length > 1 ? name : undefined);
    const bytes = zip.read(part);
    if (!bytes) throw new WorkbookFault('damaged');
    readWorksheet(bytes, workbook, grid, problems);
    return grid;
  };
  if (sheet !== undefined) {
    const simplified = (name: string): string => name.trim().toLowerCase();
    const named = workbook.sheets.find(({ name }) => simplified(name) === simplified(sheet));
    if (named) return gridOf(named);
    const hint = didYouMean(
      sheet,
      workbook.sheets.map(({ name }) => name),
    );
    return problems.error('sheet-unknown', at, `\`${file}\` has no sheet called \`${sheet}\``, { hint });
  }
  const visible = workbook.sheets.filter(({ isHidden }) => !isHidden);
  let chosen: { entry: SheetEntry; grid: Grid } | undefined;
  for (const entry of visible) {
    const grid = gridOf(entry);
    if (grid.rows.length > 0 && (!chosen || isTable(grid))) chosen = { entry, grid };
    if (isTable(grid)) break;
  }
  if (!chosen) return new Grid(file);
  const { entry, grid } = chosen;
  const others = visible.filter((other) => other !== entry && mayHoldValues(zip, other.part));
  if (others.length > 0) {
    const names = joined(
      others.slice(0, 5).map(({ name }) => `\`${name}\``),
      'or',
    );
    problems.note('sheet-unread', at, `only the sheet \`${entry.name}\` of \`${file}\` is read, not ${names}`, {
      hint: `choose one in game.yaml: \`items: { file: ${file}, sheet: ${entry.name} }\``,
    });
  }
  return grid;
}

/** As opposed to a cover sheet with a few lines of remarks. */
function isTable({ rows }: Grid): boolean {
  const isHeader = ({ cells }: GridRow): boolean => cells.some(({ text }) => isHeaderWord(text));
  return rows.filter(({ cells }) => cells.length > 1).length > 1 || rows.slice(0, MOST_TITLE_ROWS).some(isHeader);
}

/** A sheet that is not wanted must not fail the run, however large or broken it is. */
function mayHoldValues(zip: Zip, part: string): boolean {
  try {
    return /<(?:\w+:)?(?:v|is)>/.test(new TextDecoder().decode(zip.read(part)));
  } catch {
    return true;
  }
}
