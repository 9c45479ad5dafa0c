import { Ajv, type SchemaObject } from 'ajv';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { LIMITS } from '../../diagnostics/limits.ts';
import { EXPORT_FORMATS, EXPORT_USES, SERVICE_KEYS } from '../../pipeline/export/targets.ts';
import { PARTS } from '../../pipeline/gallery/parts.ts';
import { ADDED_KINDS, MARKS, TESTS } from '../../sketch/sketch.ts';
import { ifPossible } from '../../source/system-errors.ts';
import type { CallName } from '../api.ts';
import { SUBJECT_KINDS, VERDICTS } from '../log/log.ts';
import type { StartCallName } from '../start-api.ts';

const MOST_THUMBNAILS = 50;
const MOST_LAYOUT_EDITS = 500;

const TEXT = { type: 'string' };
const FLAG = { type: 'boolean' };
const COUNT = { type: 'integer', minimum: 0 };
const VALUES = { type: 'object', additionalProperties: { $ref: 'value' } };
const VALUE = {
  type: ['string', 'array', 'object'],
  items: { $ref: 'value' },
  additionalProperties: { $ref: 'value' },
};

type Properties = Record<string, SchemaObject>;

function record(required: Properties, optional: Properties = {}): SchemaObject {
  const properties = { ...required, ...optional };
  return { type: 'object', properties, required: Object.keys(required), additionalProperties: false };
}

function list(items: SchemaObject, maxItems: number = LIMITS.rows.most): SchemaObject {
  return { type: 'array', items, maxItems };
}

const MAYBE_VALUES = { ...VALUES, type: ['object', 'null'] };
const subject = { kind: { enum: SUBJECT_KINDS }, key: TEXT, home: TEXT };
const position = { after: TEXT, isCopy: FLAG };
const change = record(
  { ...subject, base: MAYBE_VALUES, values: MAYBE_VALUES },
  { ...position, rival: MAYBE_VALUES, isGone: FLAG, formerly: VALUES },
);
const changes = list(change);
const edit = record(
  { ...subject, from: MAYBE_VALUES, to: MAYBE_VALUES, tab: TEXT, number: COUNT, time: COUNT },
  { ...position, box: TEXT, batch: TEXT },
);
const command = {
  anyOf: [
    record({ name: { enum: ['undo', 'redo'] } }),
    record({ name: { const: 'settle' }, key: TEXT, verdict: { enum: VERDICTS } }),
    record({ name: { const: 'save' }, force: FLAG }),
    record({ name: { const: 'rename' }, what: TEXT, to: TEXT }, { id: TEXT, isDryRun: FLAG }),
  ],
};
const row = { collection: TEXT, key: TEXT, guides: FLAG };
const deck = record({ key: TEXT, home: TEXT, values: VALUES });
const earlier = { anyOf: [record({ folder: TEXT }), record({ files: list(record({ name: TEXT, text: TEXT })) })] };
// `changedSince` is not among these: it is a path, and only the command line's paths are trusted.
const options = record(
  {},
  {
    paper: TEXT,
    backs: TEXT,
    backOffset: TEXT,
    bleed: TEXT,
    ink: TEXT,
    dpi: TEXT,
    only: list(TEXT),
    oneEach: FLAG,
    draft: FLAG,
    skipRenumbered: FLAG,
    withBase: FLAG,
    lang: TEXT,
  },
);

const source = record(
  { tray: TEXT, gameName: TEXT, parts: { type: 'object', additionalProperties: { enum: PARTS } } },
  { component: TEXT, worksheet: TEXT, encoding: TEXT, header: TEXT },
);

const NUMBER = { type: 'number', minimum: -1e5, maximum: 1e5 };
const MAYBE_TEXT = { type: ['string', 'null'] };
const operand = { anyOf: [record({ field: TEXT }), record({ value: TEXT })] };
const action = (name: string, required: Properties, optional?: Properties): SchemaObject =>
  record({ action: { enum: name.split(' ') }, ...required }, optional);
const layoutEdit = {
  anyOf: [
    action('add', { kind: { enum: ADDED_KINDS } }, { shows: operand, at: { ...list(NUMBER, 2), minItems: 2 } }),
    action('place', { thing: TEXT, box: record({}, { x: NUMBER, y: NUMBER, width: NUMBER, height: NUMBER }) }),
    action('rotate', { thing: TEXT, angle: NUMBER }),
    action('free', { thing: TEXT, isFree: FLAG }),
    action('style', { thing: TEXT, set: { type: 'object', additionalProperties: MAYBE_TEXT } }),
    action('mark', { thing: TEXT, mark: { enum: MARKS }, value: MAYBE_TEXT }),
    action('write', { thing: TEXT, words: TEXT }),
    action('show', { thing: TEXT }, { shows: operand, count: operand }),
    action('condition', {
      thing: TEXT,
      condition: { ...record({ test: { enum: TESTS }, field: TEXT, value: TEXT }), nullable: true },
    }),
    action('color-by', { thing: TEXT, property: TEXT, field: TEXT }),
    action('recolor', { variable: TEXT, color: TEXT }, { value: TEXT }),
    action('put', { thing: TEXT, into: TEXT }, { before: TEXT }),
    action('stack', { things: list(TEXT), direction: { enum: ['row', 'column'] } }),
    action('unstack', { thing: TEXT }),
    action('duplicate remove', { things: list(TEXT) }),
  ],
};
const side = { changes, collection: TEXT, side: { enum: ['front', 'back'] } };
const TEXTS = { type: 'object', additionalProperties: TEXT };
const field = record(
  { isRequired: FLAG },
  { type: TEXT, choices: list(TEXT), to: TEXT, formula: TEXT, description: TEXT },
);
const setupEdit = {
  anyOf: [
    action('set', { path: { ...list(TEXT, 3), minItems: 1 }, typed: TEXT }, { isNew: FLAG }),
    action(
      'check',
      {},
      { index: COUNT, was: TEXT, check: record({ each: TEXT, rule: TEXT, message: TEXT, level: TEXT }) },
    ),
    action('formula', { signature: TEXT, formula: TEXT }, { was: TEXT }),
    action('field', { collection: TEXT, name: TEXT, isNew: FLAG }, { field }),
    action('component', { name: TEXT, source, layout: TEXT }),
    action('table', { name: TEXT }),
    action('book play', {}),
  ],
};
const boxes = Object.fromEntries(EXPORT_USES.flatMap(({ option, box }) => (box ? [[option, TEXT]] : [])));
const exported = record(
  { format: { enum: EXPORT_FORMATS } },
  {
    ...boxes,
    for: { enum: SERVICE_KEYS },
    profile: TEXT,
    cutter: TEXT,
    paper: TEXT,
    backs: TEXT,
    backOffset: TEXT,
    only: list(TEXT),
    withBase: FLAG,
    lang: TEXT,
  },
);

const FIGURE = { type: 'number' };
const playtest = record({}, { players: FIGURE, games: FIGURE, seed: FIGURE, bots: TEXT, set: TEXTS, log: FLAG });

const SCHEMAS: Record<CallName | StartCallName | 'print', SchemaObject> = {
  outline: record({ changes }),
  tryFormula: record({ changes, trial: record({ formula: TEXT }, { each: TEXT, isCheck: FLAG, inputs: TEXTS }) }),
  planSetup: record({ changes, edit: setupEdit }),
  translation: record({ changes, language: TEXT }),
  translatedFace: record({ changes, language: TEXT, context: TEXT, source: TEXT }),
  planTranslation: record({ changes, language: TEXT }),
  makeGame: record({}),
  home: record({}),
  openGame: record({ path: TEXT }),
  copyGame: record({ key: TEXT }),
  createGame: record({ source, layout: TEXT, extras: list(TEXT, 20) }),
  bring: record({ tray: TEXT, name: { ...TEXT, maxLength: 1_000 }, base64: TEXT }),
  describeRows: record({ source }),
  drawLayout: record({ source, layout: TEXT }),
  sync: record({ path: TEXT, revision: TEXT, edits: list(edit) }, { command }),
  preview: record({ changes, ...row }, { change }),
  thumbnails: record({ changes, keys: list(TEXT, MOST_THUMBNAILS) }),
  check: record({ changes }, { row: record(row) }),
  layout: record({ changes }),
  book: record({ changes, key: TEXT }),
  copy: record({ key: TEXT }),
  icons: record({ search: { ...TEXT, maxLength: 200 } }),
  pictures: record({ isForDeck: FLAG }),
  addPicture: record({ name: TEXT, base64: TEXT, isForDeck: FLAG }),
  odds: record({ changes, formula: TEXT }),
  sketch: record({ ...side, key: TEXT, edits: list(layoutEdit, MOST_LAYOUT_EDITS) }),
  hardRows: record({ ...side, keys: list(TEXT, MOST_THUMBNAILS) }),
  firstLayouts: record(side),
  addFont: record({ name: TEXT, base64: TEXT }),
  checkDeck: record({ changes, deck }),
  print: record({ tab: TEXT, changes, options }, { deck, earlier, export: exported, playtest }),
  sources: record({ pulls: COUNT }),
  diff: record({ changes }, { earlier }),
  pull: record({ force: FLAG }, { sheet: record({ name: TEXT, from: TEXT }) }),
};

const ajv = new Ajv({ allowUnionTypes: true, validateSchema: false }).addSchema(VALUE, 'value');

/** The JSON body of a call, known to have that call's shape. */
export async function readRequest<Request>(context: Context, name: keyof typeof SCHEMAS): Promise<Request> {
  const text = await context.req.text();
  const body: unknown = ifPossible(() => JSON.parse(text));
  const validate = ajv.compile<Request>(SCHEMAS[name]);
  if (depthIsWithin(body, LIMITS.nesting.most) && validate(body)) return body;
  throw new HTTPException(400, { message: `This is not a request that “${name}” understands.` });
}

function depthIsWithin(value: unknown, most: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return most > 0 && Object.values(value).every((inner) => depthIsWithin(inner, most - 1));
}
