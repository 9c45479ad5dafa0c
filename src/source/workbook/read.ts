import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { isListHeader } from '../header-words.ts';
import { Grid, type GridRow, MOST_TITLE_ROWS } from '../sheet/grid.ts';
import { readOds } from './ods.ts';
import type { SheetEntry, Workbook } from './stored.ts';
import { fillGrid } from './visible.ts';
import { readXlsx } from './xlsx.ts';
import { WorkbookFault, Zip } from './zip.ts';

interface SheetRequest {
  readonly file: string;
  readonly sheet?: string;
  /** Where faults of the whole file are reported. */
  readonly at: Span;
  readonly onParse?: (bytes: number) => void;
}

/** The cells of the named sheet, or of the first visible sheet that holds a table. */
export function workbookGrid(bytes: Uint8Array, request: SheetRequest, problems: Problems): Grid | undefined {
  const { file, at } = request;
  try {
    return chosenGrid(openWorkbook(bytes, file, request.onParse), request, problems);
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
    return problems.error('sheet-damaged', at, `\`${file}\` is damaged, or is not a workbook`, {
      hint: 'open it in a spreadsheet program, and save it again, with no password, as .xlsx, .ods or CSV',
    });
  }
}

/** The names of a workbook's visible sheets. None if it cannot be read, which reading it will report. */
export function visibleSheetNames(bytes: Uint8Array, file: string): string[] {
  try {
    return openWorkbook(bytes, file).sheets.flatMap(({ name, isHidden }) => (isHidden ? [] : [name]));
  } catch (error) {
    if (error instanceof WorkbookFault) return [];
    throw error;
  }
}

/** What a ZIP holds decides its kind, whatever the file is called. */
function openWorkbook(bytes: Uint8Array, file: string, onParse?: SheetRequest['onParse']): Workbook {
  if (/\.fods$/i.test(file)) {
    if (bytes.length > LIMITS.unpackedBytes.most) throw new WorkbookFault('unpackedBytes');
    onParse?.(bytes.length);
    return readOds(bytes);
  }
  const zip = new Zip(bytes, onParse);
  const content = zip.read('content.xml');
  return content ? readOds(content, zip.read('styles.xml')) : readXlsx(zip);
}

function chosenGrid(workbook: Workbook, { file, sheet, at }: SheetRequest, problems: Problems): Grid | undefined {
  const gridOf = (entry: SheetEntry): Grid => {
    const grid = new Grid(file, workbook.sheets.length > 1 ? entry.name : undefined);
    fillGrid(grid, entry.read(), problems);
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
    if (grid.rows.length + grid.struck.length > 0 && (!chosen || isTable(grid))) chosen = { entry, grid };
    if (isTable(grid)) break;
  }
  if (!chosen) return new Grid(file);
  const { entry, grid } = chosen;
  const others = visible.filter((other) => other !== entry && other.mayHoldValues());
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
  const isHeader = ({ cells }: GridRow): boolean => cells.some(({ text }) => isListHeader(text));
  return rows.filter(({ cells }) => cells.length > 1).length > 1 || rows.slice(0, MOST_TITLE_ROWS).some(isHeader);
}
