import { describeSpan } from '../../diagnostics/diagnostic.ts';
import { collectionsOf } from '../../game/collections.ts';
import { mayBeBlank } from '../../game/fields/schema.ts';
import { SPECIAL_FIELDS } from '../../game/fields/special.ts';
import type { Collection, Field, Game } from '../../game/game.ts';
import { readable } from '../../game/names.ts';
import { whyReadOnly } from '../../pipeline/edit/read-only.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { formatLength, formatSize, MM, toPoints } from '../../units/length.ts';
import { A4, type Paper } from '../../units/print-settings.ts';
import { PAPER_SIZES } from '../../units/sizes.ts';
import type { CollectionInfo, FieldInfo, RowInfo, Snapshot } from '../api.ts';
import { keyOf, namingFieldOf, resolvedOf, typedValuesOf } from './row-values.ts';

type Description = Omit<Snapshot, 'revision' | 'path' | 'problems' | 'isBroken'>;

export const NO_GAME: Description = {
  name: 'cutsheet',
  collections: [],
  icons: [],
  books: [],
  decks: [],
  print: { paper: 'a4', backs: 'duplex-long', bleed: '0mm', ink: 'full' },
};

/** Shorter than the schema's words, because the form itself shows what a blank means. */
const SPECIAL_HELP = new Map([
  ['copies', 'How many to print.'],
  ['id', 'Stays the same when the name changes.'],
  ['aliases', 'Other names that it answers to.'],
  ['provenance', 'A stand-in is marked in print.'],
]);

/** All that the page needs in order to list a game's rows and make their forms. */
export async function describeGame(game: Game): Promise<Description> {
  const typedRows = new TypedRows(game);
  const collections: CollectionInfo[] = [];
  for (const collection of collectionsOf(game)) collections.push(await describeCollection(game, collection, typedRows));
  const { paper = A4, bleed = 0, backs = NO_GAME.print.backs, ink = NO_GAME.print.ink } = game.print;
  return {
    name: game.name,
    collections,
    icons: [...game.icons.keys()],
    books: game.rulebooks.map(({ key, title, subtitle }) => ({ key, title: subtitle ?? title ?? readable(key) })),
    decks: game.decks.map(({ key, name, from, copies }) => ({ key, name, from: from.key, copies })),
    print: { paper: paperOption(paper), bleed: formatLength(bleed).replace(' ', ''), backs, ink },
  };
}

function paperOption({ name, width, height }: Paper): string {
  return PAPER_SIZES.has(name.toLowerCase()) ? name.toLowerCase() : `${width / MM}x${height / MM}mm`;
}

async function describeCollection(game: Game, collection: Collection, typedRows: TypedRows): Promise<CollectionInfo> {
  const rows: RowInfo[] = [];
  for (const row of collection.rows) {
    rows.push({
      ...resolvedOf(row, collection),
      key: keyOf(row),
      id: row.id,
      typed: await typedValuesOf(row, collection, typedRows),
      place: describeSpan(row.span),
      readOnly: whyReadOnly(game, row.address),
    });
  }
  const component = game.components.find(({ key }) => key === collection.key);
  const size = component?.kind === 'supply' ? undefined : component?.size;
  const list = await typedRows.listForNewRows(collection);
  const namedBy = await namingFieldOf(collection, typedRows);
  const isOffered = (key: string): boolean => (key === 'name' ? namedBy === key : key !== 'copies' || !!component);
  return {
    key: collection.key,
    name: collection.name,
    isTable: !component,
    size: size && { width: toPoints(size.width), height: toPoints(size.height) },
    sizeLabel: size && formatSize(size),
    namedBy,
    fields: describeFields(collection.columns).filter(({ key }) => isOffered(key)),
    rows,
    canAdd: list !== undefined && !whyReadOnly(game, list),
  };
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
