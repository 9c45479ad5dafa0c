# yaml-language-server: $schema=schemas/sample_day.schema.json
# Each step says what it changes. The rulebook prints the running totals.

- name: Clock in
  step: 0
  hours: = daily_hours
  influence: = starting_influence
  cards: = hand_size
  tiles: = project_hand_size

- name: Place Quick Sync
  step: 1
  hours: -1
  tiles: -1

- name: Move onto it
  step: 2
  hours: -1
  influence: = item(projects, "Quick Sync").influence

- name: Play Spread a Rumor
  step: 3
  influence: = -sum(item(politics, "Spread a Rumor").cost.influence)
  cards: = -1 - at(item(politics, "Spread a Rumor").addons, 2).cards

- name: Research
  step: 4
  hours: -1
  cards: = research.draw - research.put_back
