import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { fieldName } from './field-name.ts';
import type { Files } from './files.ts';
import type { DataFile, SourceMap } from './node.ts';
import { FixedScalar } from './plain.ts';
import { csvGrid } from './sheet/csv.ts';
import { readYaml } from './yaml.ts';

export interface DataOptions {
  /** Where the file was named. */
  readonly at?: Span;
  /** Which sheet of a workbook; the first if omitted. */
  readonly sheet?: string;
}

/** Reads the rows of a YAML, JSON, CSV, TSV or XLSX file. */
export async function readData(
  files: Files,
  name: string,
  { at }: DataOptions,
  problems: Problems,
): Promise<DataFile | undefined> {
  if (/\.[ct]sv$/i.test(name)) {
    const text = files.text(name, at, problems);
    const grid = text === undefined ? undefined : csvGrid(text, name, problems);
    if (!grid) return undefined;
    const [header, ...body] = grid;
    const columns = (header?.cells ?? []).map(({ text, column }) => ({
      key: fieldName(text),
      span: { file: name, line: header?.line ?? 1, column },
    }));
    const rows = body.map(
      ({ line, cells }): SourceMap => ({
        kind: 'map',
        span: { file: name, line, column: 1 },
        entries: columns.map(({ key, span }) => {
          const cell = cells.find(({ column }) => column === span.column);
          return {
            key,
            keySpan: span,
            value: new FixedScalar(cell?.text ?? '', cell?.value ?? null, true, { ...span, line }),
          };
        }),
      }),
    );
    return { rows, columns };
  }
  const root = readYaml(files, name, at, problems);
  if (!root) return undefined;
  if (root.kind !== 'list') return problems.error('data-shape', root.span, 'a data file must be a list of rows');
  const rows = root.items.filter((item) => item.kind === 'map');
  const columns = new Map(
    rows.flatMap((row) => row.entries.map(({ key, keySpan }) => [key, { key, span: keySpan }] as const)),
  );
  return { rows, columns: [...columns.values()] };
}
