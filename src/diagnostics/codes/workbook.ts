export const WORKBOOK_CODES = {
  'data-format': 'The data file is of a kind that cannot be read, such as `.xls` or `.ods`.',
  'sheet-damaged': 'The file is not a readable XLSX workbook.',
  'sheet-unknown': 'The workbook has no sheet of this name.',
  'sheet-unread': 'The workbook has several sheets with data, and only one is read.',
  'cell-date': 'The spreadsheet has turned a cell into a date or a time.',
  'cell-error': 'A cell holds an error value such as `#REF!`, or a formula that was never worked out.',
} as const;
