import { describeSpan } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import { lineageOf } from '../../game/expansion/lineage.ts';
import { mayBeBlank } from '../../game/fields/schema.ts';
import { SPECIAL_FIELDS } from '../../game/fields/special.ts';
import type { Collection, Field, Game } from '../../game/game.ts';
import { readable } from '../../game/names.ts';
import { child, entriesOf } from '../../game/nodes.ts';
import { holdsEffects, PLAY } from '../../game/play-files.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { defaultSettings } from '../../pipeline/print-options.ts';
import { isPictureHeader } from '../../source/header-words.ts';
import { PICTURE_FILE } from '../../source/picture-names.ts';
import { readYaml } from '../../source/yaml.ts';
import { formatLength, formatSize, parseLength, toPoints } from '../../units/length.ts';
import type { CollectionInfo, FieldInfo, RowInfo, Snapshot } from '../api.ts';
import { readOnlyOf } from './new-files.ts';
import { labelOf, namingFieldOf, resolvedOf, typedValuesOf } from './row-values.ts';

type Description = Pick<
  Snapshot,
  'name' | 'base' | 'collections' | 'icons' | 'books' | 'translations' | 'decks' | 'print'
>;

const EIGHTH_INCH = '1/8in';

export const NO_GAME: Description = {
  name: 'cutsheet',
  collections: [],
  icons: [],
  books: [],
  translations: [],
  decks: [],
  print: describePrint({}),
};

const PICTURE: FieldInfo = { key: 'picture', label: 'Picture', type: 'image', isRequired: false };

const EFFECT: FieldInfo = {
  key: PLAY,
  label: 'Effect in playtests',
  type: 'text',
  description: 'What playing it does: a step on each line, or YAML. It is not printed.',
  isRequired: false,
};

const FROM_PICTURE: RowInfo['readOnly'] = {
  reason: 'generated',
  message: 'this card is a picture in a folder',
  hint: 'its name and its copies come from the file’s name, such as `Ogre x3.png`, so rename the file to change them',
};

/** Shorter than the schema's words, because the form itself shows what a blank means. */
const SPECIAL_HELP = new Map([
  ['copies', 'How many to print.'],
  ['id', 'Stays the same when the name changes.'],
  ['aliases', 'Other names that it answers to.'],
  ['provenance', 'A stand-in is marked in print.'],
]);

/** All that the page needs in order to list a game's rows and make their forms. A row's key is still its label. */
export async function describeGame(game: Game): Promise<Description> {
  const typedRows = new TypedRows(game);
  const collections: CollectionInfo[] = [];
  for (const collection of collectionsOf(game)) collections.push(await describeCollection(game, collection, typedRows));
  return {
    name: game.name,
    base: game.base?.name,
    collections,
    translations: game.translations.map(({ language, file }) => ({
      language,
      file: game.files.find(file.value, file.span.file) ?? file.value,
    })),
    icons: [...game.icons.keys()],
    books: describeBooks(game),
    decks: game.decks.map(({ key, name, from, copies }) => ({ key, name, from: from.key, copies })),
    print: describePrint(game.print),
  };
}

/** A book whose file is missing is listed too, so that its view can say so. */
function describeBooks(game: Game): Description['books'] {
  const { rulebooks, files, isLoneFile } = game;
  const gameFiles = (isLoneFile ? [] : lineageOf(game).reverse()).map(({ span }) =>
    readYaml(files, span.file, undefined, new Problems()),
  );
  const keys = gameFiles.flatMap((root) => entriesOf(child(root, 'rulebooks')).map(({ key }) => key));
  return [...new Set(keys)].map((key) => {
    const book = rulebooks.find((other) => other.key === key);
    return { key, title: book?.subtitle ?? book?.title ?? readable(key) };
  });
}

function describePrint(defaults: Game['print']): Description['print'] {
  const { paper, backs, bleed, ink, dpi } = defaultSettings(defaults);
  // The usual bleed of print shops, which millimetres would round.
  const width = bleed === parseLength(EIGHTH_INCH) ? EIGHTH_INCH : formatLength(bleed);
  return { paper: paper.name, backs, bleed: width, ink, dpi: dpi === Infinity ? 'full' : `${dpi}` };
}

async function describeCollection(game: Game, collection: Collection, typedRows: TypedRows): Promise<CollectionInfo> {
  const rows: RowInfo[] = [];
  for (const row of collection.rows) {
    rows.push({
      ...resolvedOf(row, collection),
      key: labelOf(row),
      id: row.id,
      typed: await typedValuesOf(row, collection, typedRows),
      place: describeSpan(row.span),
      readOnly: PICTURE_FILE.test(row.span.file) ? FROM_PICTURE : readOnlyOf(game, row.address),
    });
  }
  const component = game.components.find(({ key }) => key === collection.key);
  const size = component?.kind === 'supply' ? undefined : component?.size;
  const list = await typedRows.listForNewRows(collection);
  const namedBy = await namingFieldOf(collection, typedRows);
  const isOffered = (key: string): boolean => (key === 'name' ? namedBy === key : key !== 'copies' || !!component);
  const fields = describeFields(collection.columns).filter(({ key }) => isOffered(key));
  const takesAnyColumn = size && !component?.front && !collection.declaresFields;
  return {
    key: collection.key,
    name: collection.name,
    isTable: !component,
    size: size && { width: toPoints(size.width), height: toPoints(size.height) },
    sizeLabel: size && formatSize(size),
    namedBy,
    fields: takesAnyColumn ? withPicture(fields, rows) : fields,
    effect: component && holdsEffects(game, collection) ? EFFECT : undefined,
    rows,
    canAdd: list !== undefined && !readOnlyOf(game, list),
  };
}

/** The built-in face prints any column of pictures, so one is offered before the first picture makes it that. */
function withPicture(fields: readonly FieldInfo[], rows: readonly RowInfo[]): readonly FieldInfo[] {
  if (fields.some(({ type }) => type === 'image')) return fields;
  const headed = fields.filter(({ key }) => isPictureHeader(key));
  const unused =
    headed.find(({ key }) => rows.every(({ typed }) => typed[key] === undefined)) ??
    headed.find(({ key }) => key === PICTURE.key);
  return unused
    ? fields.map((field) => (field === unused ? { ...field, type: 'image' } : field))
    : [...fields, PICTURE];
}

function describeFields(fields: ReadonlyMap<string, Field>): FieldInfo[] {
  return [...fields].map(([key, field]) => describeField(key, field));
}

function describeField(key: string, field: Field): FieldInfo {
  const { type, description, minimum, maximum, maxItems } = field;
  return {
    key,
    type,
    minimum,
    maximum,
    maxItems,
    description:
      SPECIAL_FIELDS.has(key) && description === SPECIAL_FIELDS.get(key)?.description
        ? SPECIAL_HELP.get(key)
        : description,
    hasFallback: Boolean(field.formula ?? field.default) || ['id', 'copies', 'provenance'].includes(key),
    label: readable(key),
    isRequired: !mayBeBlank(field),
    formula: field.formula?.text,
    choices: field.type === 'enum' ? field.choices.map(String) : undefined,
    to: field.type === 'ref' ? field.to : undefined,
    of: field.type === 'list' ? describeField(key, field.of) : undefined,
    fields: field.type === 'record' ? describeFields(field.fields) : undefined,
  };
}
