# yaml-language-server: $schema=../schemas/deck.schema.json
# For colleagues who do not need to stay friends.
game: sysifus-corp
name: Backstabbers
cards:
  Throw Under the Bus: 4
  Slack Off: 4
  Steal the Credit: 4
  Volunteer Coworkers: 4
  Trade Meeting Notes: 4
  Spread a Rumor: 4
  Call in a Favor: 4
  Pass the Blame: 4
  Raise Criticisms: 4
  Report to HR: 4
