# yaml-language-server: $schema=schemas/crew.schema.json
# One entry for each different card. game.yaml says which fields a card has.

- name: Deckhand
  copies: 4
  guild: Sailor
  stars: 1
  art: game-icons:wooden-crate
  text: Gain 1 {coin} for each **Sailor** in your crew.
  play: add count(hired where guild = "Sailor") to purse

- name: Navigator
  copies: 2
  guild: Sailor
  stars: 2
  art: game-icons:sextant
  text: Draw 2 cards, then discard 1.
  play:
    - move 2 from deck to hand
    - move 1 chosen from hand to discards

- name: Pedlar
  copies: 4
  guild: Trader
  stars: 1
  art: game-icons:swap-bag
  text: Take 1 {coin} from each rival.
  play: take 1 from rivals.purse to purse

- name: Spice Merchant
  copies: 2
  guild: Trader
  stars: 3
  art: game-icons:galleon
  text: Gain 2 {coin} if your crew has a [[Navigator]].
  play: add 2 to purse when "Navigator" in hired

- name: Lookout
  copies: 4
  guild: Scout
  stars: 1
  art: game-icons:spyglass
  text: Look at a rival's hand. You may swap one of your cards for one of theirs.
  play:
    - choose rival from rivals
    - show rival.hand to me
    - may:
        choose: [mine from hand, theirs from rival.hand]
        do: [move mine to rival.hand, move theirs to hand]

- name: Mapmaker
  copies: 2
  guild: Scout
  stars: 2
  art: game-icons:treasure-map
  text: Take any card from the discard pile into your hand.
  play: move 1 chosen from discards to hand
