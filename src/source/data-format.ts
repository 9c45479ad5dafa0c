import { Buffer } from 'node:buffer';
import { posix } from 'node:path';

export type DataFormat = 'yaml' | 'csv' | 'workbook';

const FORMATS = new Map<string, DataFormat>([
  ['.yaml', 'yaml'],
  ['.yml', 'yaml'],
  ['.json', 'yaml'],
  ['.jsonl', 'yaml'],
  ['.ndjson', 'yaml'],
  ['.csv', 'csv'],
  ['.tsv', 'csv'],
  ['.txt', 'csv'],
  ['.xlsx', 'workbook'],
  ['.xlsm', 'workbook'],
  ['.ods', 'workbook'],
  ['.fods', 'workbook'],
]);

const SAVE_AS = 'choose File > Save As, and pick Excel Workbook (.xlsx) or CSV';
const OLD_EXCEL = { what: 'an old Excel workbook (.xls)', hint: `open it, ${SAVE_AS}` };
const FOREIGN = new Map([
  ['.xls', OLD_EXCEL],
  ['.xlsb', { what: 'a binary Excel workbook', hint: `open it, ${SAVE_AS}` }],
  ['.numbers', { what: 'a Numbers document', hint: 'open it, and choose File > Export To > Excel (.xlsx) or CSV' }],
  [
    '.gsheet',
    {
      what: 'a link to Google Sheets',
      hint: 'open it, and choose File > Download > Excel (.xlsx) or CSV; or give its address to `cutsheet pull`',
    },
  ],
]);

export function formatOf(name: string): DataFormat | undefined {
  return FORMATS.get(posix.extname(name).toLowerCase());
}

/** What a file is, and how to convert it, if its name or first bytes show that it cannot be read as data. */
export function foreignFormat(name: string, bytes: Uint8Array): { what: string; hint: string } | undefined {
  const format = formatOf(name);
  if (!format) {
    const hint = 'save it as .csv, .tsv, .xlsx, .ods, .yaml or .json';
    return FOREIGN.get(posix.extname(name).toLowerCase()) ?? { what: 'a kind of file', hint };
  }
  const start = Buffer.from(bytes.subarray(0, 100)).toString('latin1');
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    return { what: `${OLD_EXCEL.what}, or one with a password,`, hint: `open it, remove any password, ${SAVE_AS}` };
  }
  if (!start.startsWith('PK\x03\x04') || format === 'workbook') return undefined;
  const ending = start.includes('opendocument') ? '.ods' : '.xlsx';
  return { what: 'a workbook under another name', hint: `rename it to end in ${ending}` };
}
