import { ASSET_CODES } from './asset.ts';
import { COMMAND_CODES } from './command.ts';
import { DECK_CODES } from './deck.ts';
import { DRAWING_CODES } from './drawing.ts';
import { EDIT_CODES } from './edit.ts';
import { FACE_CODES } from './face.ts';
import { FORMULA_CODES } from './formula.ts';
import { GAME_CODES } from './game.ts';
import { PLAY_CODES } from './play.ts';
import { PRINT_CODES } from './print.ts';
import { PULL_CODES } from './pull.ts';
import { RULEBOOK_CODES } from './rulebook.ts';
import { SOURCE_CODES } from './source.ts';
import { TRANSLATION_CODES } from './translation.ts';
import { WORKBOOK_CODES } from './workbook.ts';
import { YAML_CODES } from './yaml.ts';

/** Every diagnostic code, subject first, with what it means. docs/diagnostics.md is written from this. */
export const CODE_GROUPS = {
  'Files and data': SOURCE_CODES,
  'YAML and JSON': YAML_CODES,
  'Workbooks and cells': WORKBOOK_CODES,
  'Edits and imports': EDIT_CODES,
  'Google Sheets': PULL_CODES,
  'Formulas and markup': FORMULA_CODES,
  'The game': GAME_CODES,
  'Custom decks': DECK_CODES,
  'Rules that run': PLAY_CODES,
  'Fonts, icons and images': ASSET_CODES,
  'Templates and faces': FACE_CODES,
  'Drawing and exports': DRAWING_CODES,
  Printing: PRINT_CODES,
  Rulebooks: RULEBOOK_CODES,
  Translations: TRANSLATION_CODES,
  Commands: COMMAND_CODES,
} as const;

type Groups = typeof CODE_GROUPS;
export type DiagnosticCode = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];
