# yaml-language-server: $schema=schemas/crew.schema.json
# One entry for each different card. game.yaml says which fields a card has.

- name: Deckhand
  copies: 4
  guild: Sailor
  stars: 1
  art: game-icons:wooden-crate
  text: Gain 1 {coin} for each **Sailor** in your crew.

- name: Navigator
  copies: 2
  guild: Sailor
  stars: 2
  art: game-icons:sextant
  text: Draw 2 cards, then discard 1.

- name: Pedlar
  copies: 4
  guild: Trader
  stars: 1
  art: game-icons:swap-bag
  text: Take 1 {coin} from each rival.

- name: Spice Merchant
  copies: 2
  guild: Trader
  stars: 3
  art: game-icons:galleon
  text: Gain 2 {coin} if your crew has a [[Navigator]].

- name: Lookout
  copies: 4
  guild: Scout
  stars: 1
  art: game-icons:spyglass
  text: Look at a rival's hand. You may swap one of your cards for one of theirs.

- name: Mapmaker
  copies: 2
  guild: Scout
  stars: 2
  art: game-icons:treasure-map
  text: Take any card from the discard pile into your hand.
