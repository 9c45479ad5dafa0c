export const EDIT_CODES = {
  'edit-invalid': 'An edit names a place that a row does not have, or a value that does not fit there.',
  'edit-refused': 'The row cannot be edited: it is generated, in a workbook, or part of an installed bundled game.',
  'edit-shared': 'The edit would alter other rows too, through a YAML anchor.',
  'edit-unsafe': 'The file cannot take the edit without other changes, so it is left alone.',
  'edit-stale': 'The file changed between being read and being written.',
  'edit-unwritable': 'The edited file could not be saved.',
  'edit-breaks-game': 'The edit brings a new error. `--force` saves it all the same.',
  'edit-new-field': 'An edit adds a field that no row had, and that looks like a misspelling.',
  'import-target': 'A sheet matches no component or table, or two sheets match the same one.',
  'import-id-repeated': 'Two rows of an imported sheet stand for the same row of the game.',
  'import-rows-kept': 'The game has rows that the imported sheet lacks. `--prune` removes them.',
  'import-computed': 'A cell of a computed field differs from its formula’s result, and is left out.',
} as const;
