import { FORMAT } from './game-schema.ts';
import { DRAFT, type JsonSchema, map, text } from './json-schema.ts';

/** The shape of a deck file. What `cards` and `custom` may hold depends on the game, so they are checked later. */
export const DECK_SCHEMA: JsonSchema = {
  $schema: DRAFT,
  title: 'A custom deck',
  ...map('A custom deck for cutsheet.', {
    format: { description: 'The version of this file’s format.', enum: [FORMAT] },
    game: text(
      'The name of a bundled game, or an expansion’s file beside this deck or its folder. Name any other game with `--game`.',
    ),
    deck: text('Which entry of the game’s `decks`. Optional where there is one.'),
    name: text('What you call this deck.'),
    cards: {
      description: 'A map of each card’s name to its copies, or a list of names, each at its usual copies.',
      type: ['object', 'array', 'string'],
      examples: [{ Intern: 4 }],
    },
    custom: {
      description: 'Home-made cards, with the same fields as the game’s own. List each under `cards` too.',
      type: 'array',
      items: { type: 'object', examples: [{ name: 'My Card' }] },
    },
  }),
};
