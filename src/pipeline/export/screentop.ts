// Screentop imports no whole game. Its editor takes gapless sheets, and is told their columns and rows.
import { groupBy } from '../../diagnostics/group-by.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Component } from '../../game/game.ts';
import { type SheetCell, writeCsv } from '../../output/spreadsheet.ts';
import { CARDS_PER_SHEET, gridFor, pixelsFor, type SheetGrid } from '../../output/table/sheets.ts';
import { copiesIn, type PieceDesign, type Stack, type VirtualTable } from '../../output/table/table.ts';
import { formatSize, MM } from '../../units/length.ts';
import type { ExportJob } from './job.ts';
import { FileNames } from './names.ts';
import { layVirtualTable } from './table/lay.ts';
import { type Cell, frontOf, haveOwnBacks, lotsOf, TablePictures } from './table/pictures.ts';

const GUIDE = 'what-to-type.txt';
const LIST = 'pieces.csv';
const HEADERS = ['component', 'pile', 'name', 'copies', 'front', 'index', 'back', 'back_index', 'text', 'tags'];
/** Any one scale keeps the pieces in proportion. At this, a poker card is 254 × 356. */
const UNITS_PER_MM = 4;

interface Sheet {
  readonly file: string;
  readonly grid: SheetGrid;
  readonly cells: readonly Cell[];
}

/** Some of a component's designs, in the order of their cells. */
interface Lot {
  readonly designs: readonly PieceDesign[];
  readonly front: Sheet;
  readonly back?: Sheet;
}

interface Part {
  readonly component: Component;
  /** How it lies on the table, a line for each stack. */
  readonly setting: readonly string[];
  readonly pileOf: ReadonlyMap<PieceDesign, string>;
  readonly lots: readonly Lot[];
}

export async function exportScreentop(job: ExportJob, problems: Problems): Promise<void> {
  const table = await layVirtualTable(job, problems);
  if (!table) return;
  const files = new Map<Cell | undefined, string>();
  const keep = (bytes: Uint8Array, _: string, first: Cell): string => {
    job.add(files.get(first) ?? '', bytes);
    return files.get(first) ?? '';
  };
  const pictures = new TablePictures(job, keep, problems);
  const parts = partsOf(table, pictures);
  const sheets = new Map(
    parts.flatMap(({ component, lots }) => sheetsIn(lots).map((sheet) => [sheet, component] as const)),
  );
  if (!job.mayWrite([GUIDE, LIST, ...[...sheets.keys()].map(({ file }) => file)])) return;
  const planned = new Map<Sheet, { address: string }>();
  for (const [sheet, { shape }] of sheets) {
    files.set(sheet.cells[0], sheet.file);
    planned.set(sheet, pictures.sheet(sheet.cells, sheet.grid, shape === 'rectangle' ? 'png' : 'cut'));
  }
  await pictures.draw();
  // Sheets that are alike are one file, under the name of the first.
  const fileOf = (sheet: Sheet): string => planned.get(sheet)?.address ?? sheet.file;
  job.add(GUIDE, guideTo(table, parts, fileOf));
  job.add(LIST, writeCsv({ name: LIST, headers: HEADERS, rows: parts.flatMap((part) => rowsOf(part, fileOf)) }));
}

function sheetsIn(lots: readonly Lot[]): Sheet[] {
  return [...new Set(lots.flatMap(({ front, back }) => (back ? [front, back] : [front])))];
}

function partsOf({ stacks, dice }: VirtualTable, pictures: TablePictures): Part[] {
  const names = new FileNames();
  function lotsFor(component: Component, designs: readonly PieceDesign[], needsBacks: boolean): Lot[] {
    const sheetOf = (cells: readonly Cell[], ending: string, grid: SheetGrid): Sheet => ({
      file: `${names.claim(component.key, ending)}.png`,
      grid,
      cells,
    });
    const backsOf = (own: readonly PieceDesign[]): Cell[] => own.map((design) => pictures.backOf(design));
    const hasOwnBacks = haveOwnBacks(designs);
    const shared =
      !hasOwnBacks && (needsBacks || designs[0]?.back)
        ? sheetOf(backsOf(designs.slice(0, 1)), '-back', { columns: 1, rows: 1, cell: pixelsFor(component.size) })
        : undefined;
    return lotsOf(designs, CARDS_PER_SHEET).map((own) => {
      const grid = gridFor(own.length, component.size);
      return {
        designs: own,
        front: sheetOf(own.map(frontOf), '', grid),
        back: hasOwnBacks ? sheetOf(backsOf(own), '-backs', grid) : shared,
      };
    });
  }
  const stacked = [...groupBy(stacks, ({ component }) => component)].map(([component, own]): Part => {
    const pileOf = new Map(own.flatMap(({ name, designs }) => designs.map((design) => [design, name] as const)));
    const isSplit = component.piles !== undefined || own[0]?.role === 'deck';
    return {
      component,
      setting: isSplit ? own.map(describeStack) : ['Face up, with a stack for each different piece'],
      pileOf: isSplit ? pileOf : new Map(),
      lots: lotsFor(
        component,
        [...pileOf.keys()],
        own.some(({ isFaceDown }) => isFaceDown),
      ),
    };
  });
  const rolled = dice.map(
    ({ component, sides, count }): Part => ({
      component,
      setting: [`${counted(count, 'die', 'dice')}, with a side for each index`],
      pileOf: new Map(),
      lots: lotsFor(
        component,
        sides.map((side) => ({ ...side, copies: 1 })),
        false,
      ),
    }),
  );
  return [...stacked, ...rolled];
}

function describeStack(stack: Stack): string {
  return `Pile "${stack.name}": ${counted(copiesIn(stack).length, 'piece')}, ${stack.isFaceDown ? 'face down, shuffled' : 'face up'}`;
}

function guideTo(
  { name, numberedDice }: VirtualTable,
  parts: readonly Part[],
  fileOf: (sheet: Sheet) => string,
): string {
  const describe = (side: string, sheet: Sheet): string =>
    `  ${side} ${fileOf(sheet)}: ${counted(sheet.grid.columns, 'column')}, ${counted(sheet.grid.rows, 'row')}`;
  const sections = parts.flatMap(({ component: { name, size, piles }, setting, pileOf, lots }) => [
    '',
    name,
    `  Width ${Math.round((UNITS_PER_MM * size.width) / MM)}, height ${Math.round((UNITS_PER_MM * size.height) / MM)} (${formatSize(size)})`,
    ...setting.map((line) => `  ${line}`),
    ...lots.flatMap(({ designs, front, back }) => [
      describe('Fronts', front),
      ...(back
        ? [back.cells.length > 1 ? `${describe('Backs', back)}, with the same indexes` : describe('Back', back)]
        : []),
      '    Index  Copies  Name',
      ...designs.map((design, index) => {
        const pile = piles?.column === undefined ? '' : ` (${pileOf.get(design)})`;
        return `${`${index + 1}`.padStart(9)}${`${design.copies}`.padStart(8)}  ${design.row.name}${pile}`;
      }),
    ]),
  ]);
  const plainDice = numberedDice.map(
    ({ name, sides, count }) => `  ${name}: ${counted(count, 'die', 'dice')} of ${sides} sides`,
  );
  const lines = [
    `${name}, for Screentop.gg`,
    '',
    '1. Upload each picture as an asset, and type its columns and rows.',
    '2. Make a component for each heading below, with its width and height.',
    '3. Give it a variant for each index. Indexes count along each row, from 1 at the top left.',
    '4. Put as many objects of each variant on the table as it has copies.',
    '',
    `${LIST} has the same list, with each piece's text.`,
    ...sections,
    ...(plainDice.length > 0 ? ['', 'Ordinary dice', ...plainDice] : []),
  ];
  return `${lines.map((line) => line.replace(/[\r\n]+/g, ' ')).join('\n')}\n`;
}

function rowsOf({ component, pileOf, lots }: Part, fileOf: (sheet: Sheet) => string): SheetCell[][] {
  return lots.flatMap(({ designs, front, back }) =>
    designs.map((design, index) => [
      component.name,
      pileOf.get(design) ?? '',
      design.row.name,
      design.copies,
      fileOf(front),
      index + 1,
      ...(back ? [fileOf(back), back.cells.length > 1 ? index + 1 : 1] : ['', '']),
      design.text,
      design.tags.join(', '),
    ]),
  );
}
