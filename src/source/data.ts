import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { foreignFormat, formatOf } from './data-format.ts';
import { rememberGrid } from './excerpt.ts';
import type { Files } from './files.ts';
import type { DataFile } from './node.ts';
import { csvGrid } from './sheet/csv.ts';
import type { Grid } from './sheet/grid.ts';
import { dataOfGrid } from './sheet/table.ts';
import { dataOfYaml } from './yaml/rows.ts';
import { readYaml } from './yaml.ts';

export interface DataOptions {
  /** Where the file was named. */
  readonly at?: Span;
  /** Which sheet of a workbook; the first that holds a table if omitted. */
  readonly sheet?: string;
  /** Told of the bytes that are parsed: a text's own, or each part that is unpacked from a workbook. */
  readonly onParse?: (bytes: number) => void;
}

/** Reads the rows of a YAML, JSON, CSV or TSV file, or of a workbook. */
export async function readData(
  files: Files,
  name: string,
  options: DataOptions,
  problems: Problems,
): Promise<DataFile | undefined> {
  const { sheet, onParse } = options;
  const at = options.at ?? { file: name, line: 1, column: 1 };
  const bytes = files.bytes(name, options.at, problems);
  if (!bytes) return undefined;
  const foreign = foreignFormat(name, bytes);
  if (foreign) {
    return problems.error('data-format', at, `\`${name}\` is ${foreign.what} that cannot be read as data`, {
      hint: foreign.hint,
    });
  }
  const format = formatOf(name);
  if (sheet !== undefined && format !== 'workbook') {
    return problems.error('sheet-unknown', at, `\`${name}\` is not a workbook, so it has no sheets`, {
      hint: 'remove `sheet:`',
    });
  }
  if (format !== 'workbook') onParse?.(bytes.length);
  if (format === 'yaml') {
    const root = readYaml(files, name, at, problems);
    return root && dataOfYaml(root, problems);
  }
  let grid: Grid | undefined;
  if (format === 'workbook') {
    const { workbookGrid } = await import('./workbook/read.ts');
    grid = workbookGrid(bytes, { file: name, sheet, at, onParse }, problems);
  } else {
    const text = files.text(name, at, problems);
    grid = text === undefined ? undefined : csvGrid(text, name, problems);
  }
  if (!grid) return undefined;
  rememberGrid(files, grid);
  return dataOfGrid(grid, problems);
}
