# yaml-language-server: $schema=../schemas/deck.schema.json
# Big hands and long workdays, with one home-made card.
game: sysifus-corp
name: Paper Trail
cards:
  Reply All: 4
  Go Through Old Notes: 4
  Develop Relationships: 4
  Stand In for Someone: 4
  Extend a Deadline: 4
  Reschedule the Meeting: 4
  Restructure Priorities: 4
  Suck Up to Seniors: 4
  Work Overtime: 4
  Report to HR: 4
custom:
  - name: Reply All
    type: Politics
    cost: { influence: 1 }
    text: Draw **2 {card}**. Then every rival draws 1.
    addons:
      - { influence: 2, text: Your rivals draw nothing. }
    flavor: “Please remove me from this thread.”
    art: art/reply-all.svg
