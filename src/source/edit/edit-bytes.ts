import { Buffer } from 'node:buffer';
import type { Problems } from '../../diagnostics/problems.ts';
import { formatOf } from '../data-format.ts';
import { decode, encode } from '../encoding.ts';
import type { Reading } from '../reading.ts';
import { editCsv } from './csv-edit.ts';
import type { RowEdit } from './row-edit.ts';
import { editYaml } from './yaml-edit.ts';

/** A YAML, JSON, CSV or TSV file with its rows edited and every other byte as it was. Touches no disk. */
export function editBytes(
  file: string,
  bytes: Uint8Array,
  edits: readonly RowEdit[],
  problems: Problems,
  reading: Reading = {},
): Uint8Array | undefined {
  const start = { file, line: 1, column: 1 };
  const format = formatOf(file);
  if (format !== 'yaml' && format !== 'csv') {
    return problems.error('edit-refused', start, `\`${file}\` is a workbook, which cutsheet reads but never changes`, {
      hint: 'make the change in your spreadsheet program, or save the sheet as CSV and use that',
    });
  }
  const decoded = decode(bytes, reading.encoding);
  const hint = 'save the file as UTF-8 first (in Excel: CSV UTF-8)';
  if (Buffer.compare(encode(decoded), bytes) !== 0) {
    return problems.error('edit-unsafe', start, `\`${file}\` holds bytes that are not text, which an edit would lose`, {
      hint,
    });
  }
  const text =
    format === 'csv'
      ? editCsv(decoded.text, file, edits, problems, reading)
      : editYaml(decoded.text, file, edits, problems);
  if (text === undefined) return undefined;
  const edited = encode({ ...decoded, text });
  if (decode(edited, reading.encoding).text === text) return edited;
  const message = `\`${file}\` is saved as ${decoded.encoding}, which lacks a character of the new text`;
  return problems.error('edit-unsafe', start, message, { hint });
}
