import { collectionsOf } from './collections.ts';
import { typedRecordSchema } from './fields/schema.ts';
import type { Collection, Field, Game } from './game.ts';
import { PLAY } from './play-files.ts';
import { COPIES_SPELLINGS } from './rows/copies.ts';
import { fieldFor } from './rows/keys.ts';
import { DECK_SCHEMA } from './schema/deck-schema.ts';
import { GAME_SCHEMA } from './schema/game-schema.ts';
import { DRAFT, type JsonSchema, TEXT_TYPES } from './schema/json-schema.ts';
import { PLAY_SCHEMA, ROW_PLAY } from './schema/play-schema.ts';

const MOST_COMPLETIONS = 500;

/** JSON Schemas for a game's YAML files, by file name: game.yaml, decks, and the data of each component and table. */
export function editorSchemas(game: Game): Map<string, JsonSchema> {
  const schemas = new Map([
    ['game.schema.json', GAME_SCHEMA],
    ['deck.schema.json', deckSchema(game)],
  ]);
  if (game.play.length > 0) schemas.set('play.schema.json', PLAY_SCHEMA);
  const taken = new Set([...schemas.keys()].map((name) => name.replace('.schema.json', '')));
  for (const collection of collectionsOf(game)) {
    // A component with no rows of its own has no data file to describe.
    if (!collection.declaresFields && !collection.rows.some(({ address }) => address)) continue;
    let stem = collection.key;
    while (taken.has(stem.toLowerCase())) stem += '.rows';
    taken.add(stem.toLowerCase());
    const description = `The rows of \`${collection.key}\`.`;
    schemas.set(`${stem}.schema.json`, {
      $schema: DRAFT,
      title: collection.name,
      description,
      type: 'array',
      items: rowSchema(collection, game),
    });
  }
  return schemas;
}

function rowSchema(collection: Collection, game: Game): JsonSchema {
  const { columns, fields, declaresFields, copiesKeys, sources } = collection;
  const copies = columns.get('copies');
  const isComponent = game.components.some(({ key }) => key === collection.key);
  const spellings = isComponent ? [...COPIES_SPELLINGS, ...copiesKeys].filter((key) => !fieldFor(key, fields)) : [];
  const all = new Map([...columns, ...spellings.flatMap((key) => (copies ? [[key, copies] as const] : []))]);
  const unread: Record<string, JsonSchema> = {};
  for (const { from, to } of sources.flatMap(({ reading }) => reading?.columns ?? [])) {
    const name = to === null ? undefined : fieldFor(to, all);
    const field = name === undefined ? undefined : all.get(name);
    // A renamed key stands in for its field, so neither can be required.
    if (name !== undefined && field) for (const key of [name, from]) all.set(key, { ...field, optional: true });
    else unread[from] = { description: 'Named under `columns` in game.yaml.' };
  }
  if (game.play.length > 0 && !fieldFor(PLAY, all)) unread[PLAY] = ROW_PLAY;
  const schema = typedRecordSchema(all, (field) => completions(field, game));
  if (declaresFields) return { ...schema, properties: { ...schema.properties, ...unread } };
  // An inferred type follows the data, so it is offered as a description and never enforced.
  const inferred = [...fields.keys()].map((name) => [name, { description: schema.properties?.[name]?.description }]);
  return { type: 'object', properties: { ...schema.properties, ...Object.fromEntries(inferred) } };
}

function completions(field: Field, game: Game): string[] {
  if (field.type === 'icon') return [...game.icons.keys()].slice(0, MOST_COMPLETIONS);
  const target = field.type === 'ref' ? collectionsOf(game).find(({ key }) => key === field.to) : undefined;
  return target ? namesOf(target) : [];
}

function namesOf({ rows }: Collection): string[] {
  return [...new Set(rows.map(({ name }) => name))].slice(0, MOST_COMPLETIONS);
}

/** Names are offered but not enforced, since any spelling of one will do. */
function deckSchema(game: Game): JsonSchema {
  const [first, ...others] = game.decks.map(({ from }) => rowSchema(from, game));
  if (!first) return DECK_SCHEMA;
  const names = [...new Set(game.decks.flatMap(({ from }) => namesOf(from)))];
  const copies: JsonSchema = { description: 'How many copies.', type: ['integer', 'null'], minimum: 0 };
  const { cards, custom, deck } = DECK_SCHEMA.properties ?? {};
  const properties = {
    ...DECK_SCHEMA.properties,
    deck: { ...deck, enum: game.decks.map(({ key }) => key) },
    cards: {
      description: cards?.description,
      type: cards?.type,
      properties: Object.fromEntries(names.map((name) => [name, copies])),
      additionalProperties: copies,
      items: { type: [...TEXT_TYPES, 'object'] as const, examples: names },
    },
    custom: { ...custom, items: others.length === 0 ? first : { anyOf: [first, ...others] } },
  };
  return { ...DECK_SCHEMA, properties };
}
