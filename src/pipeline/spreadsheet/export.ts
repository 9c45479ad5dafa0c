import type { Problems } from '../../diagnostics/problems.ts';
import { setOf } from '../../game/expansion/lineage.ts';
import type { Game } from '../../game/game.ts';
import { type Sheet, writeCsv } from '../../output/spreadsheet.ts';
import { TypedRows } from '../edit/typed-rows.ts';
import type { AddFile } from '../publish.ts';
import { sheetNames, sheetOf } from './sheet.ts';

/** Hands over a CSV file for each component and table, or one workbook with a worksheet for each. */
export async function addSpreadsheets(
  game: Game,
  format: 'csv' | 'xlsx',
  add: AddFile,
  problems: Problems,
  { withBase }: { readonly withBase?: boolean } = {},
): Promise<void> {
  if (problems.hasErrors) return;
  const typedRows = new TypedRows(game);
  const sheets: Sheet[] = [];
  for (const [collection, name] of sheetNames(game)) {
    const rows = collection.rows.filter((row) => withBase || setOf(game, row) === game);
    if (rows.length === 0 && collection.span.file !== game.span.file && !withBase) continue;
    const sheet = await sheetOf({ ...collection, rows }, name, typedRows, problems);
    if (sheet) sheets.push(sheet);
  }
  if (format === 'csv') {
    for (const sheet of sheets) add(`${sheet.name}.csv`, writeCsv(sheet));
  } else if (sheets.length > 0) {
    const { writeXlsx } = await import('../../output/spreadsheet-xlsx.ts');
    add(`${game.slug}.xlsx`, await writeXlsx(sheets));
  }
}
