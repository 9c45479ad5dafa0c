export const WORKBOOK_CODES = {
  'data-format': 'The data file is of a kind that cannot be read, such as `.xls` or `.numbers`.',
  'sheet-damaged': 'The file is not a readable XLSX or ODS workbook.',
  'sheet-unknown': 'The workbook has no sheet of this name.',
  'sheet-unread': 'The workbook has several sheets with data, and only one is read.',
  'sheet-rows-hidden': 'A workbook hides some rows, by hand or by a filter. They are read all the same.',
  'sheet-struck': 'A whole cell or row of a workbook is struck out, and is left out.',
  'sheet-heading': 'A row of a workbook is one cell merged across the table, and is left out.',
  'cell-damaged': 'An imported cell holds what a spreadsheet has made of the game’s value, such as `7` for `007`.',
  'cell-date': 'The spreadsheet has turned a cell into a date or a time.',
  'cell-error': 'A cell holds an error value such as `#REF!`, or a formula that was never worked out.',
} as const;
