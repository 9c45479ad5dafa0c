# yaml-language-server: $schema=../schemas/deck.schema.json
# The recommended deck, for a first game.
game: sysifus-corp
name: First Day
cards:
  Call in a Favor: 4
  Spread a Rumor: 4
  Restructure Priorities: 4
  Belittle the Competition: 4
  Reschedule the Meeting: 4
  Work Overtime: 4
  Suck Up to Seniors: 4
  Steal the Credit: 4
  Stand In for Someone: 4
  Report to HR: 4
