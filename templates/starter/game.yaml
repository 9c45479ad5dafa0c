# yaml-language-server: $schema=schemas/game.schema.json
format: 1
name: My Game
version: 0.1.0
tagline: Hire a crew, and be the first to strike it rich
players: { min: 2, max: 4 }
minutes: 15

# {coin} in any text draws this icon. Find more names at game-icons.net.
icons:
  coin: game-icons:two-coins
  star: game-icons:round-star

# Write each fact once. The cards, the rulebook and the checks all read it from here.
values:
  hand_size: 2
  starting_coins: 3
  wages: 2
  goal: 6

formulas:
  price(stars): 2 * stars + 1

components:
  crew:
    kind: cards
    name: Crew cards
    size: poker
    front: crew.hbs
    back: crew-back.hbs
    fields:
      guild: { ref: guilds, description: Sets the card's colour and emblem. }
      stars: { type: integer, minimum: 1, maximum: 3, description: What the card scores. }
      cost: { type: integer, formula: price(stars), description: Leave it out to have it worked out. }
      art: { type: icon, description: "An icon: game-icons:NAME." }
      picture: { type: image, optional: true, description: Your own picture. It takes the icon's place. }
      text: { type: text, description: What happens when the card is hired. }
    items: crew.yaml

  coins:
    kind: tokens
    size: 20mm
    front: coin.hbs
    back: coin.hbs
    fields:
      value: integer
    items:
      - { name: One coin, value: 1, copies: 18 }
      - { name: Three coins, value: 3, copies: 9 }

tables:
  guilds:
    fields: { color: color, emblem: icon }
    items:
      - { name: Sailor, color: "#17607d", emblem: "game-icons:anchor" }
      - { name: Trader, color: "#a8481f", emblem: "game-icons:scales" }
      - { name: Scout, color: "#3d6b35", emblem: "game-icons:compass" }

checks:
  - rule: sum(crew.copies) >= hand_size * players.max
    message: there are too few cards to deal the opening hands

# The same rules, for `cutsheet playtest` to play.
play: play.yaml

rulebooks:
  rules:
    source: rules.md
    subtitle: Rules of play
    colors: { heading: "#14344a", accent: "#a8481f" }
