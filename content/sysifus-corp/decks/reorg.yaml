# yaml-language-server: $schema=../schemas/deck.schema.json
# No Project stays where you left it.
game: sysifus-corp
name: The Great Reorg
cards:
  Belittle the Competition: 4
  Establish a Clique: 4
  Move Up a Deadline: 4
  Reorganize the Checklist: 4
  Restructure Priorities: 4
  Spread a Rumor: 4
  Pick Favorites: 4
  Fan the Flames: 4
  Work Overtime: 4
  Insert Your Own Opinion: 4
