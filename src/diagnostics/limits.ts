import type { Span } from './diagnostic.ts';
import type { Problems } from './problems.ts';
import { grouped } from './wording.ts';

/** Bounds that keep a stranger's game from exhausting the machine. Each is well above real use. */
export const LIMITS = {
  fileBytes: { most: 64_000_000, name: 'file size', unit: 'bytes in an image or font' },
  textFileBytes: { most: 5_000_000, name: 'text file size', unit: 'bytes in a data, template, SVG or rules file' },
  rulesCharacters: { most: 600_000, name: 'rules size', unit: 'characters in a rulebook’s Markdown file' },
  unpackedBytes: { most: 30_000_000, name: 'unpacked workbook size', unit: 'bytes' },
  dataBytes: { most: 40_000_000, name: 'total data', unit: 'bytes of data files, unpacked, each time one is named' },
  collections: { most: 200, name: 'component', unit: 'components and tables in a game' },
  bases: { most: 20, name: 'base', unit: 'games that an expansion builds on, each extending the next' },
  rulebooks: { most: 20, name: 'rulebook', unit: 'rulebooks in a game' },
  declarations: { most: 2_000, name: 'declaration', unit: 'entries under one key of game.yaml' },
  detailCharacters: { most: 50_000, name: 'details', unit: 'characters of titles, notes and credits in game.yaml' },
  rows: { most: 20_000, name: 'row', unit: 'rows in a game' },
  columns: { most: 500, name: 'column', unit: 'columns in a sheet' },
  cells: { most: 1_000_000, name: 'cell', unit: 'cells in a sheet, or values in a game' },
  yamlNodes: { most: 600_000, name: 'YAML size', unit: 'keys and values in a file' },
  yamlTokens: { most: 2_500_000, name: 'YAML length', unit: 'values, signs, gaps and line breaks in a file' },
  copies: { most: 100_000, name: 'total copies', unit: 'printed pieces in a game' },
  sheetPages: { most: 25_000, name: 'sheet page', unit: 'pages of cut sheets' },
  yamlAliasNodes: { most: 500_000, name: 'YAML alias', unit: 'values repeated through aliases in a file' },
  nesting: { most: 64, name: 'nesting', unit: 'levels in YAML, a formula, markup, HTML or SVG' },
  formulaSteps: { most: 20_000_000, name: 'formula step', unit: 'steps for all of a game’s formulas' },
  formulaLength: { most: 256, name: 'formula length', unit: 'operations, each on the result of the last' },
  formulaChain: { most: 64, name: 'formula chain', unit: 'values that each wait for the next' },
  formulaDepth: { most: 1_000, name: 'formula depth', unit: 'operations that wait for one another, across formulas' },
  diceCount: { most: 100, name: 'dice count', unit: 'dice in a roll' },
  handCards: { most: 100, name: 'hand size', unit: 'cards in a hand' },
  handSteps: { most: 5_000_000, name: 'hand work', unit: 'steps to count the hands of one question' },
  diceOutcomes: { most: 10_000, name: 'dice size', unit: 'different results of a roll' },
  listItems: { most: 1_000_000, name: 'formula list', unit: 'items in a list' },
  formulaText: { most: 100_000, name: 'formula text', unit: 'characters in a formula or its result' },
  playSteps: { most: 1_000_000, name: 'play step', unit: 'loops and tried choices between two decisions' },
  playDepth: { most: 200, name: 'play depth', unit: 'actions, cards and routines inside one another' },
  playSpaces: { most: 10_000, name: 'space', unit: 'spaces in a zone' },
  playCode: { most: 500_000, name: 'play size', unit: 'steps in the rules that run, with all the cards’ effects' },
  playMemory: { most: 2_000_000, name: 'table size', unit: 'pieces, spaces and their counters in play' },
  templateLoops: { most: 20_000, name: 'template loop', unit: 'loop turns and partial calls for a face' },
  templateDepth: { most: 256, name: 'template depth', unit: 'blocks and helpers inside one another' },
  partialDepth: { most: 16, name: 'partial recursion', unit: 'partials inside one another' },
  faceElements: { most: 5_000, name: 'face element', unit: 'elements on a face' },
  gameElements: { most: 1_000_000, name: 'total element', unit: 'elements on all of a game’s faces' },
  faceText: { most: 20_000, name: 'face text', unit: 'characters on a face' },
  faceDeclarations: { most: 3_000, name: 'style', unit: 'CSS declarations for a face' },
  conicBands: { most: 1_000, name: 'conic gradient', unit: 'bands of conic gradients on a face' },
  overlaps: { most: 500_000, name: 'overlap', unit: 'times that a letter lies under a shape or a text on a face' },
  moves: { most: 32, name: 'move', unit: 'moves for a piece' },
  moveSquares: { most: 30, name: 'move length', unit: 'squares in a move' },
  shapes: { most: 200_000, name: 'shape', unit: 'shapes in an SVG picture' },
  outlinePoints: { most: 20_000, name: 'outline', unit: 'points in the SVG file of a shape' },
  dieSides: { most: 100, name: 'die side', unit: 'sides of a die' },
  pieceMillimetres: { most: 2_000, name: 'piece size', unit: 'mm on a side' },
  imagePixels: { most: 65_000_000, name: 'image pixel', unit: 'pixels in an image' },
  drawingSeconds: { most: 60, name: 'drawing time', unit: 'seconds to export a face as a PNG' },
  paragraphMarks: { most: 1_000, name: 'paragraph markup', unit: 'stars, underscores and brackets in a paragraph' },
  blockLines: { most: 10_000, name: 'block length', unit: 'lines in a paragraph, list or table' },
  bookParts: { most: 60_000, name: 'rulebook content', unit: 'blocks, table cells and lines of text in a book' },
  bookPages: { most: 2_000, name: 'rulebook page', unit: 'pages in a book' },
} as const;

export type LimitName = keyof typeof LIMITS;

/** Reports that `subject` (such as "this file") is beyond a limit. */
export function reportLimit(
  problems: Problems,
  limit: LimitName,
  span: Span | undefined,
  subject: string,
  hint: string,
): undefined {
  problems.error('limit-exceeded', span, overLimit(subject, limit), { hint });
}

export function overLimit(subject: string, limit: LimitName): string {
  const { most, name, unit } = LIMITS[limit];
  return `${subject} is over the ${name} limit of ${grouped(most)} ${unit}`;
}
