import type { Span } from '../diagnostics/diagnostic.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { foreignFormat, formatOf } from './data-format.ts';
import type { TextOptions } from './encoding.ts';
import { rememberGrid } from './excerpt.ts';
import type { Files } from './files.ts';
import { Lines } from './lines.ts';
import type { DataFile, SourceNode } from './node.ts';
import { type Reading, toSet } from './reading.ts';
import { cellAt, csvGrid } from './sheet/csv.ts';
import type { Grid } from './sheet/grid.ts';
import { dataOfGrid } from './sheet/table.ts';
import { dataOfYaml } from './yaml/rows.ts';
import { parseYaml } from './yaml.ts';

export interface DataOptions {
  /** Where the file was named. */
  readonly at?: Span;
  /** Which sheet of a workbook; the first that holds a table if omitted. */
  readonly sheet?: string;
  readonly reading?: Reading;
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
  const { sheet, reading = {}, onParse } = options;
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
  const decoding: TextOptions = {
    encoding: reading.encoding,
    toName: (encoding) => toSet(reading, name, 'encoding', encoding),
    spanAt: format === 'csv' ? (text, offset) => cellAt(text, name, offset) : undefined,
  };
  if (format === 'yaml') {
    const text = files.text(name, at, problems, decoding);
    return text === undefined ? undefined : dataOfText(text, name, reading, problems);
  }
  let grid: Grid | undefined;
  if (format === 'workbook') {
    const { workbookGrid } = await import('./workbook/read.ts');
    grid = workbookGrid(bytes, { file: name, sheet, at, onParse }, problems);
  } else {
    const text = files.text(name, at, problems, decoding);
    grid = text === undefined ? undefined : csvGrid(text, name, problems, reading);
  }
  if (!grid) return undefined;
  rememberGrid(files, grid);
  return dataOfGrid(grid, problems, reading);
}

/** Read as YAML, a comment among JSON's fields would become part of the next key. */
const TEXT_OR_COMMENT = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\n]*'?|#.*|(?<![^\s,[\]{}"\d])(\/[/*])/g;

/** YAML or JSON, or JSON Lines, in which each line is a row. */
function dataOfText(text: string, file: string, reading: Reading, problems: Problems): DataFile | undefined {
  const span = { file, line: 1, column: 1 };
  const comment = /\.ya?ml$/i.test(file) ? undefined : [...text.matchAll(TEXT_OR_COMMENT)].find((match) => match[1]);
  if (comment) {
    return problems.error('yaml-syntax', new Lines(text, span).span(comment.index, 2), 'JSON cannot hold a comment', {
      hint: 'delete it, or keep it under a key that starts with `_`, as in `"_note": "too strong?"`',
    });
  }
  const lines = [...text.split(/\r\n?|\n/).entries()].filter(([, line]) => line.trim() !== '');
  const isLines = lines.length > (/\.(?:jsonl|ndjson)$/i.test(file) ? 0 : 1);
  if (!isLines || !lines.every(([, line]) => /^\s*(?:\{.*\}|\[.*\])\s*$/s.test(line))) {
    const root = parseYaml(text, span, problems);
    return root && dataOfYaml(root, reading, problems);
  }
  const items: SourceNode[] = [];
  for (const [index, line] of lines.slice(0, LIMITS.rows.most + 1)) {
    const item = parseYaml(line, { ...span, line: index + 1 }, problems);
    if (!item) return undefined;
    items.push(item);
  }
  const data = dataOfYaml({ kind: 'list', items, span }, reading, problems);
  return data && { ...data, isReshaped: true };
}
