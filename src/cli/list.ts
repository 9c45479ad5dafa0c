import type { Command } from 'commander';
import { counted } from '../diagnostics/wording.ts';
import { type GameOptions, type ListedRow, list } from '../index.ts';
import { examples, gameArgument, langOption, withReadingOptions, withRootOption } from './options.ts';
import { print, printJson, report } from './report.ts';

const WIDEST_CELL = 40;
const NARROWEST_CELL = 8;
const GAP = '  ';
const ALWAYS_SHOWN = ['id', 'name', 'copies'];

export function addListCommand(program: Command): void {
  withReadingOptions(withRootOption(program.command('list')))
    .description('show every component’s rows, with their formulas worked out')
    .addArgument(gameArgument())
    .addOption(langOption())
    .option('--json', 'print every field in full, as JSON')
    .addHelpText('after', examples(['cutsheet list cards.csv', 'See how a data file is read.']))
    .action(async (game: string | undefined, flags: GameOptions & { readonly json?: boolean }) => {
      const result = await list(game, flags);
      // The JSON of a sound game is its rows alone, so warnings go to standard error as usual.
      if (!report(result, { json: flags.json && !result.ok }) || !result.components) return;
      if (flags.json) return printJson(result.components);
      print(
        Object.entries(result.components)
          .map(([key, rows]) => tableOf(key, rows))
          .join('\n\n'),
      );
    });
}

function tableOf(key: string, rows: readonly ListedRow[]): string {
  const isTelling = (column: string): boolean =>
    rows.some((row) => cellText(row[column]) !== '' && !(column === 'provenance' && row[column] === 'published'));
  const columns = [...new Set([...ALWAYS_SHOWN, ...rows.flatMap(Object.keys)])].filter(isTelling);
  const lines = [columns, ...rows.map((row) => columns.map((column) => cellText(row[column])))];
  const widths = fittedWidths(
    columns.map((_, at) => lines.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 0)),
  );
  const pieces = rows.reduce((sum, row) => sum + row.copies, 0);
  return [
    `${key}: ${counted(rows.length, 'row')}, ${counted(pieces, 'piece')}`,
    ...lines.map((cells) => (GAP + widths.map((width, at) => fitted(cells[at] ?? '', width)).join(GAP)).trimEnd()),
  ].join('\n');
}

/** A terminal gets columns narrowed, widest first, towards its width. A pipe gets every value whole. */
function fittedWidths(natural: readonly number[]): readonly number[] {
  if (!process.stdout.isTTY) return natural;
  const capped = (cap: number): number[] => natural.map((width, at) => (at === 0 ? width : Math.min(width, cap)));
  const total = (widths: readonly number[]): number => widths.reduce((sum, width) => sum + width + GAP.length, 0);
  let cap = WIDEST_CELL;
  while (cap > NARROWEST_CELL && total(capped(cap)) > process.stdout.columns) cap -= 1;
  return capped(cap);
}

function fitted(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text.padEnd(width);
}

function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value)) return value.map(cellText).join('; ');
  if (typeof value !== 'object') return String(value).replace(/\s+/g, ' ').trim();
  const filled = Object.entries(value).filter(([, inner]) => cellText(inner) !== '');
  return filled.map(([name, inner]) => `${name} ${cellText(inner)}`).join(', ');
}
