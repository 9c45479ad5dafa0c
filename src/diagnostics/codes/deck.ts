export const DECK_CODES = {
  'deck-game-unknown': 'A deck’s `game` is not a bundled game. Name any other with `--game`.',
  'deck-kind-unknown': 'The game has no entry of `decks` by this name, has none, or has several and none is named.',
  'deck-empty': 'The deck lists no cards.',
  'deck-card-unknown': 'A line names no card that this kind of deck can hold.',
  'deck-card-repeated': 'One card is on two lines.',
  'deck-card-unlisted': 'A home-made card is described under `custom` but not listed under `cards`.',
  'deck-copies': 'A card’s copies are not a whole number, or a sheet has no column for them.',
  'deck-name-taken': 'A home-made card has the name, id or alias of another card.',
  'deck-not-found': '`deck random` or `deck new` could not find a deck that passes the checks.',
} as const;
