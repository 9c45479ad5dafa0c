import { HEX_TOPS } from '../../drawing/cells.ts';
import { BACK_MODES, INK_MODES } from '../../units/print-settings.ts';
import { PIECE_SIZES } from '../../units/sizes.ts';
import { BOX_STYLES, COMPONENT_KINDS, DIE_STYLES, FOLDS, PLAIN_TYPES, SHAPES } from '../game.ts';
import { choice, DRAFT, type JsonSchema, list, map, named, TEXT_TYPES, text, textOrList } from './json-schema.ts';

export const FORMAT = 1;

const number = (description: string): JsonSchema => ({ description, type: 'number' });
const whole = (description: string, minimum = 0): JsonSchema => ({ description, type: 'integer', minimum });
const flag = (description: string): JsonSchema => ({ description, type: 'boolean' });
const defined = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });

const range = (description: string): JsonSchema => ({
  ...map(description, { min: whole('The least.'), max: whole('The most.') }, ['min', 'max']),
  type: ['object', 'string', 'integer'],
  examples: [{ min: 2, max: 4 }],
});

const FIELD: JsonSchema = {
  ...map('A type such as `integer`, or a map that says more.', {
    type: choice('What the field holds.', [...PLAIN_TYPES, 'enum', 'ref', 'list', 'record']),
    enum: { ...list('The choices.', { type: TEXT_TYPES }), minItems: 1, maxItems: 1000, examples: [['clerk', 'boss']] },
    ref: text('The component or table that the field names a row of.'),
    list: defined('field'),
    record: defined('fields'),
    description: text('What the field means. Editors show it.'),
    optional: flag('Whether it may be blank.'),
    default: { description: 'Its value where blank.' },
    formula: text('Computed where blank, and checked where given.'),
    minimum: number('The least number allowed.'),
    maximum: number('The greatest number allowed.'),
    exclusiveMinimum: number('The number must be above this.'),
    exclusiveMaximum: number('The number must be below this.'),
    multipleOf: { ...number('The number must be a multiple of this.'), exclusiveMinimum: 0 },
    minLength: whole('The fewest characters allowed.'),
    maxLength: whole('The most characters allowed.'),
    minItems: whole('The fewest entries allowed.'),
    maxItems: whole('The most entries allowed.'),
    uniqueItems: flag('Whether every entry must differ.'),
  }),
  type: ['string', 'object'],
  examples: ['text'],
  if: { type: ['object', 'array'] },
  else: { enum: PLAIN_TYPES },
};

export const DATA_FILE = {
  file: text('A data file.'),
  sheet: text('Which sheet of the workbook.'),
  header: text('The header’s row, counted from 1, or `none`. Omitted: it is found.', '3', 'none'),
  encoding: text('For a text file that is not Unicode.', 'windows-1252', 'windows-1250', 'windows-1251', 'shift_jis'),
  columns: named(
    'Columns to read under another name or, with `null`, not at all.',
    { description: 'The field to read it as, or `null`.', examples: ['copies', null] },
    { Anzahl: 'copies', Remarks: null },
  ),
  from: text(
    'The Google sheet that `cutsheet pull` saves as this file.',
    'https://docs.google.com/spreadsheets/d/KEY/edit',
  ),
};

const ITEMS: JsonSchema = {
  ...map('The rows: a data file, or a list of files, rows and generators.', DATA_FILE, ['file']),
  type: ['string', 'array', 'object'],
  examples: ['cards.csv'],
  items: {
    type: ['string', 'object'],
    examples: [{ name: 'Intern' }],
    properties: {
      // A row may have fields of these names, so here they are offered but not enforced.
      ...Object.fromEntries(Object.entries(DATA_FILE).map(([key, { description }]) => [key, { description }])),
      for: named(
        'Makes a row for each combination of these variables.',
        { type: ['string', 'array'], examples: [[1, 2, 3], '1..6'] },
        { rank: [1, 2, 3] },
      ),
    },
  },
};

const COLLECTION = { name: text('What people call it.'), fields: defined('fields'), items: defined('items') };

const COMPONENT = map('Something in the box.', {
  kind: choice('What sort of piece it is. A `supply` is counted and listed, but not printed.', COMPONENT_KINDS),
  ...COLLECTION,
  note: text('A line for the component list and how-to-print.pdf.'),
  size: text('A named size, or one such as 63x88mm.', ...PIECE_SIZES.keys(), '63x88mm'),
  shape: text('The outline to cut: a name, or an SVG file.', ...SHAPES, 'art/outline.svg'),
  style: choice('For a box: `tuck`, or `lid` for two pieces. For dice: `stickers`, or `net` to fold.', [
    ...BOX_STYLES,
    ...DIE_STYLES,
  ]),
  folds: choice('For a board: it folds in `half`, or twice for `quad`.', FOLDS),
  secret: flag(
    'Whether pieces that share a back are laid out to look alike from behind. Omitted: true for cards, tiles and tokens.',
  ),
  new_sheet: flag('Whether it starts on a sheet that holds nothing of the components before it.'),
  corner_radius: text('The radius of rounded corners.', '3mm'),
  front: text('A template or an image. Omitted: the built-in face.'),
  back: text('A template, which sees the row too, or an image. Omitted: no back.'),
  two_sided: flag('Whether the back matters in play, so that `--backs none` prints it as its own piece.'),
  piles: text('A field. On a virtual table, each of its values gets a stack. `1` mixes all in one.', 'type'),
  count: {
    ...whole('What the box says. It must equal the sum of copies. For dice: how many there are.'),
    type: ['integer', 'string'],
  },
  grid: map(
    'The cells of a board, for diagrams.',
    {
      columns: { ...whole('Cells across.', 1), maximum: 1000 },
      rows: { ...whole('Cells down.', 1), maximum: 1000 },
      hex: choice('Makes the cells hexagons, with a point or a flat side on top.', HEX_TOPS),
      cell: text('The size of one cell, or across a hexagon’s flats. Omitted: the cells fill the board.', '64x64mm'),
      left: text('From the left edge to the first cell. Omitted: centred.', '10mm'),
      top: text('From the top edge to the first cell. Omitted: centred.', '10mm'),
    },
    ['columns', 'rows'],
  ),
  holds: textOrList('For a box: the components that go in it, which decide its size.'),
  thickness: text('For a box: the thickness of one piece.', '0.32mm'),
  depth: text('For a box: its depth. Omitted: that of what it holds.', '20mm'),
  side: text('For a box: the template of its four narrow panels.'),
});

const CHECKS = list(
  'What must be true.',
  map(
    'A check.',
    {
      rule: text('A formula that must be true.', 'sum(cards.copies) = 52'),
      each: text('The rows to run the rule on, one at a time: a component, a table or a formula.'),
      message: text('What is wrong when it fails. Live values work.'),
      hint: text('How to mend it. Live values work.'),
      level: choice('How grave a failure is.', ['error', 'warning', 'note']),
      base_only: flag('Whether it is about this game alone, as a fixed count is, so that no expansion is held to it.'),
      ruling: text('The id of the ruling that keeps this flaw on purpose. A failure is then a note.'),
    },
    ['rule'],
  ),
);

const REPORT_ENTRY = map(
  'A part of the report. It has one of `chart`, `odds` and `value`.',
  {
    title: text('Its heading.', 'Type mix'),
    chart: text('A formula for each card: a bar chart counts copies by its value.'),
    odds: text('A formula for each card: gives the chance of drawing at least one card of each value.'),
    draw: text('For `odds`: how many cards are drawn. A number or a formula.'),
    value: text('A formula that gives one figure.'),
  },
  ['title'],
);

const DECK = map(
  'What makes a custom deck legal.',
  {
    from: text('The component that players choose from.', 'cards'),
    name: text('What people call such a deck.'),
    copies: { ...whole('The usual copies of a card. Omitted: each row’s own.', 1), type: ['integer', 'string'] },
    checks: defined('checks'),
    report: list('What `deck check` shows about a legal deck.', REPORT_ENTRY),
  },
  ['from'],
);

const RULING = map(
  'A decision of this edition.',
  {
    id: text('What checks call it.', 'tie'),
    title: text('Its heading.', 'Ties'),
    text: text('The decision.', 'Tied players share the win.'),
  },
  ['id', 'title', 'text'],
);

const RULEBOOK: JsonSchema = {
  ...map(
    'A Markdown file, or a map with `source`.',
    {
      source: text('The Markdown file.', 'rules.md'),
      title: text('For the cover and the running heads.'),
      subtitle: text('For the cover.'),
      page: text('A paper, or a size such as 140x200mm.', 'a5', 'half-letter', 'a4', 'letter', 'a6'),
      cover: text('A template or an image that fills the cover.'),
      opener: text('A template that heads the first page of each chapter.'),
      back: text('A template or an image that fills the last page.'),
      look: choice('The design that the book starts from.', ['classic', 'modern', 'tome']),
      stylesheet: text('A CSS file that changes the look.', 'book.css'),
      columns: { ...whole('How many columns the text runs in.', 1), maximum: 3 },
      fonts: map('Font families.', { body: text('For running text.'), heading: text('For headings.') }),
      colors: map('Colours. Put quotes round one that starts with #.', {
        text: text('Of running text.'),
        heading: text('Of headings.'),
        accent: text('Of rules, links and callouts.'),
        tint: text('Behind examples and table rows.'),
      }),
    },
    ['source'],
  ),
  type: ['string', 'object'],
};

const NEED: JsonSchema = {
  ...map('How many pieces, or which rows: a number or a formula, which sees the number of `players`.', {
    rows: text('A formula that gives rows. Omitted: all.'),
    copies: text('A formula for the copies of each. It sees the row. Omitted: all.', '2 * players'),
  }),
  type: ['object', 'string', 'integer', 'boolean'],
};

const TABLE = map('Data that is not cut out.', {
  ...COLLECTION,
  roll: text('Dice. Each result needs exactly one row, named in the row’s `roll`.', '2d6'),
});

const TRANSLATION: JsonSchema = {
  ...map(
    'A PO file, or a map with `file`.',
    {
      file: text('The PO file, which `cutsheet translate` writes.', 'lang/de.po'),
      credit: text('A line for the credits, in this language.'),
      fonts: named('Font families to add, or to use in place of those of the same name.', textOrList('Font files.'), {
        Oswald: 'fonts/Title-JP.ttf',
      }),
      pictures: named('Pictures, each with the one to print in its place.', text('A picture.'), {
        'art/logo.svg': 'art/logo-de.svg',
      }),
    },
    ['file'],
  ),
  type: ['string', 'object'],
};

/** The shape of game.yaml. cutsheet validates against it, and `cutsheet schema` writes it for editors. */
export const GAME_SCHEMA: JsonSchema = {
  $schema: DRAFT,
  title: 'game.yaml',
  ...map('A game for cutsheet.', {
    format: { description: 'The version of this file’s format.', enum: [FORMAT] },
    extends: text('For an expansion: the base game’s file or folder, or a bundled game’s name.', 'game.yaml'),
    waive: textOrList('For an expansion: the rules of the base’s checks that it breaks on purpose.'),
    name: text('The game’s name.'),
    version: text('Stamped on every sheet.'),
    designer: text('Who made the game.'),
    tagline: text('One line for covers and boxes.'),
    language: text('The language of the game’s words, as a BCP 47 tag.', 'en', 'de', 'pt-BR', 'ja'),
    words: named('Other wordings of what cutsheet itself prints.', text('A phrase.'), { contents: 'In this book' }),
    translations: named('The languages that it is translated into, by their BCP 47 tags.', TRANSLATION, {
      de: 'lang/de.po',
    }),
    players: range('How many can play.'),
    minutes: range('How long a game takes.'),
    credits: textOrList('Lines for the rulebooks and how-to-print.pdf.'),
    print: map('Defaults for the print options.', {
      paper: text('A paper, or a size such as 200x280mm.', 'a4', 'letter', 'a3', 'legal'),
      backs: choice('How backs are printed.', BACK_MODES),
      bleed: text('Extra print round each piece. With 0, neighbours share a cut.', '3mm'),
      ink: choice('`low` drops fills and art, and `light-backs` does so on backs alone.', INK_MODES),
      dpi: text('The most that pictures on sheets keep, or `full` for every pixel.', '600', 'full'),
    }),
    fonts: named('Font families, each with its files.', textOrList('Font files.'), { Headline: 'fonts/Headline.ttf' }),
    icons: named('Icons for text and templates.', text('`game-icons:NAME`, or a file.'), { coin: 'art/coin.svg' }),
    values: named('Facts written once.', { description: 'A value, a list, a map, or `= formula`.' }, { hand_size: 3 }),
    formulas: named('Formulas with parameters.', text('A formula.'), { 'price(power)': '2 * power' }),
    components: named('What is in the box.', COMPONENT, { cards: { items: 'cards.csv' } }),
    tables: named('Data that is not cut out.', TABLE, { teams: { items: 'teams.csv' } }),
    keywords: {
      ...ITEMS,
      description: 'Rules words with a look and a reminder: a data file, or a list of rows.',
      examples: [[{ name: 'Burn', reminder: 'Deal `= n` damage.' }]],
    },
    first_game: named('What a first game needs of each component. One that is not named is needed whole.', NEED, {
      mats: 'players',
    }),
    checks: defined('checks'),
    decks: named('The kinds of custom deck.', DECK, { main: { from: 'cards' } }),
    rulings: list('Where this edition decides what its source left open.', RULING),
    play: text('The file of the rules that run, for `cutsheet playtest`.', 'play.yaml'),
    rulebooks: named('The books to typeset. Each key names a book’s files.', RULEBOOK, { rules: 'rules.md' }),
  }),
  patternProperties: { '^x-': { description: 'Passed over: a home for YAML anchors.' } },
  definitions: {
    field: FIELD,
    fields: named('What each row holds. Omitted: any column is accepted.', defined('field'), { cost: 'integer' }),
    items: ITEMS,
    checks: CHECKS,
  },
};
