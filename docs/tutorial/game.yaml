format: 1
name: Low Tide
tagline: Fill your bucket before the sea comes back
version: 1.0
players: 2-4
minutes: 20
print: { paper: letter, backs: fold }

fonts:
  Title: fonts/title.ttf
icons:
  shell: art/shell.svg
values:
  goal: 20
  shore: 4
formulas:
  price(points, power): 1 + points + power

components:
  creatures:
    kind: cards
    size: poker
    count: 40
    front: creature.hbs
    back: back.hbs
    items: creatures.csv
    fields:
      habitat: { ref: habitats }
      points: integer
      power: integer
      cost: { type: integer, formula: "price(points, power)" }
      art: image
      text: { type: text, optional: true }
      flavour: text
  pools:
    kind: tiles
    shape: hex
    size: 48mm
    front: pool.hbs
    items:
      - for: { habitat: habitats, shells: 1..3 }
  shells:
    kind: tokens
    shape: round
    size: 18mm
    count: 30
    front: shell.hbs
  buckets:
    kind: tokens
    shape: round
    size: 18mm
    front: bucket.hbs
    items:
      - { name: Red, color: "#d6452f", copies: 2 }
      - { name: Blue, color: "#2b6cb8", copies: 2 }
      - { name: Purple, color: "#7a54a8", copies: 2 }
      - { name: Black, color: "#2a2f33", copies: 2 }
  track:
    name: Score track
    kind: board
    size: 170x88mm
    front: score.hbs
  box:
    kind: box
    holds: creatures
    thickness: 0.45mm
    front: back.hbs
    side: box-side.hbs
  dice:
    name: Six-sided dice
    kind: supply
    count: 2

tables:
  habitats:
    items:
      - { name: Rock, color: "#56657f" }
      - { name: Weed, color: "#2f7a5b" }
      - { name: Sand, color: "#b06f1e" }
  tide:
    roll: 2d6
    items:
      - { roll: 2-4, name: Big wave, effect: Discard the shore and deal a new one. }
      - { roll: 5-8, name: Calm, effect: Nothing happens. }
      - { roll: 9-10, name: Ebb, effect: You may move twice this turn. }
      - { roll: 11-12, name: Driftwood, effect: "Everyone takes 1 {shell}." }

checks:
  - each: habitats
    rule: sum((creatures where habitat = this).copies) >= 12
    message: every habitat needs at least 12 cards

rulebooks:
  rules:
    source: rules.md
    page: half-letter
    fonts: { heading: Title }
    colors: { heading: "#17566b", accent: "#c9502f" }
