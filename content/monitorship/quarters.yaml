# yaml-language-server: $schema=schemas/quarters.schema.json
- name: Quarter 1
  number: 1
  agenda: [Actions, Classes, New order]
  provenance: inferred
- name: Quarter 2
  number: 2
  agenda: [Actions, Classes, New order]
  provenance: inferred
- name: Quarter 3
  number: 3
  agenda: [Graduation, Actions, Ranking, Classes, New order]
  provenance: inferred
- name: Quarter 4
  number: 4
  agenda: [Graduation, Actions, Implementation, Diversity, Executive bonus, Classes, New order]
  provenance: inferred
- name: Quarter 5
  number: 5
  agenda: [Reveal challenges, Graduation, Actions, Score challenges, Classes, New order]
  provenance: inferred
- name: Quarter 6
  number: 6
  agenda: [Graduation, Actions, Classes, New order]
  provenance: inferred
- name: Quarter 7
  number: 7
  agenda: [Graduation, Actions, Ranking, Classes, New order]
  provenance: inferred
- name: Quarter 8
  number: 8
  agenda: [Graduation, Actions, Implementation, Diversity, Executive bonus, Efficiency, Savings]
  provenance: inferred
