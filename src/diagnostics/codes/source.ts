export const SOURCE_CODES = {
  'file-not-found': 'No file has this name. Upper and lower case must match, on every system.',
  'file-unreadable': 'The file is there but cannot be read, or is not an ordinary file.',
  'file-not-text': 'A file that should hold text holds something else.',
  'path-outside': 'A path, or a link along it, leads out of the game’s folder.',
  'path-url': 'A web address stands where a file is needed. Nothing is ever fetched.',
  'data-shape': 'A data file is not a list of rows.',
  'csv-quote-unclosed': 'A quoted cell never ends.',
  'sheet-totals': 'The last row of a sheet adds up the others, and is left out.',
  'header-repeated': 'Two columns name the same field.',
  'header-missing': 'A cell has a value, but its column has no header.',
} as const;
