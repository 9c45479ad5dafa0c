# yaml-language-server: $schema=schemas/play.schema.json
# The rules as steps that bots can follow: try `cutsheet playtest`. Each card's effect is on its row, in crew.yaml.

zones:
  deck: { holds: crew, seen: nobody, refill: discards }
  discards: { holds: crew }
  hand: { holds: crew, per: player, seen: owner }
  hired: { holds: crew, per: player }

counters:
  purse: { per: player, start: starting_coins, tokens: coins, worth: value }

setup:
  - move crew to deck
  - shuffle deck
  - move hand_size from deck to everyone.hand

actions:
  Work: add wages to purse
  Ask around:
    - move 1 from deck to hand
    - move 1 chosen from hand to discards
  Hire:
    choose: card from hand
    cost:
      - card.cost from purse
      - card to hired
    do:
      - play card
      - move 1 from deck to hand

score: sum(hired.stars)
win: score >= goal
end: count(everyone.hired) = sum(crew.copies)

playtest:
  bots: greedy
  # What the bots strive for: stars first, and then coins.
  aim: 10 * score + purse

expect:
  - stuck = 0
  - rule: max(seats.low) <= 0.65
    message: no seat clearly wins more than 65% of games
