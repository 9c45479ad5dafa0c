# yaml-language-server: $schema=schemas/events.schema.json
- roll: 1
  name: Global Downturn
  emblem: game-icons:earth-crack
  text: All your Dollar Spends retreat, and you are stalled.
  fix: To end the stall, agree a plan with a product or service, a market, a vision and a strategy.

- roll: 2
  name: Staff Dispute
  emblem: game-icons:angry-eyes
  dice: 1
  amount: 5
  text: You are stalled. Roll a d6 in each turn that you miss; `= amount` or more ends the stall.
  helpers: [Union Representative, EQ-IR Officer]
  fix: With an `= join(helpers.name, " or ")`, just miss one turn.

- roll: 3
  name: Local Downturn
  emblem: game-icons:shop
  text: Half your Dollar Spends retreat (you choose), and you miss one turn.
  fix: Pitch at once why it cannot hurt you. If you succeed, it does not.

- roll: 4
  name: Accident
  emblem: game-icons:falling
  dice: 1
  delays: true
  text: &miss Miss `= dice_words(dice)` turns.
  helpers: [OHS]

- roll: 5
  name: EEO Case
  emblem: game-icons:gavel
  dice: 1
  delays: true
  text: *miss
  helpers: [EEO]

- roll: 6
  name: Skills Shortage
  emblem: game-icons:empty-hourglass
  amount: 2
  text: Lose `= amount` Middle Managers.
  helpers: [EQ-T&D]

- roll: 7
  name: Failure to Adapt
  emblem: game-icons:dinosaur-rex
  dice: 1
  text: Lose `= dice_words(dice)` pieces from among your Middle Managers and SEOs.
  helpers: [EQ-T&D]
  fix: With `= join(helpers.name)`, lose half as many, from Dollar Spends and Middle Managers.

- roll: 8
  name: Management Dispute
  emblem: game-icons:crossed-swords
  dice: 2
  delays: true
  text: *miss
  helpers: [HR, EQ-T&D]

- roll: 9
  name: SEO Dispute
  emblem: game-icons:boxing-glove
  dice: 2
  delays: true
  text: *miss
  helpers: [HR, EQ-T&D]

- roll: 10
  name: Poor Quality
  emblem: game-icons:broken-pottery
  dice: 1
  text: Lose `= dice_words(dice)` Dollar Spends.
  helpers: [Quality Manager]

- roll: 11
  name: Board Reshuffle
  emblem: game-icons:round-table
  dice: 1
  text: Lose `= dice_words(dice)` Board Members, and you are stalled.
  fix: To end the stall, agree a plan with a remedy and a strategy.

- roll: 12
  name: CEO Resigns
  emblem: game-icons:exit-door
  dice: 2
  delays: true
  text: Miss `= dice_words(dice)` turns. The CEO piece stays where it is.
  helpers: [HR]
