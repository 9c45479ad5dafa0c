# yaml-language-server: $schema=schemas/pillars.schema.json
- id: management
  name: Top Management Support
  mark: management
  color: "#5a4a8c"
  least_rank: 2
  implemented_at: 3
  places: [{ money: 3, vp: 2 }, { money: 3, vp: 1 }, { money: 2 }]
  milestones: [{ total: 4, money: 1, vp: 1 }, { total: 6, money: 2, vp: 2 }]
  published: Its name
  provenance: stand-in

- id: risk
  name: Risk Assessment
  mark: risk
  color: "#a8472f"
  admits: [Brain, Abacus]
  least_rank: 1
  implemented_at: 3
  places: [{ money: 3, vp: 2 }, { money: 3, vp: 1 }, { money: 2 }]
  milestones: [{ total: 4, money: 1, vp: 1 }, { total: 6, money: 2, vp: 2 }]
  published: Its name
  provenance: stand-in

- id: policies
  name: Policies and Procedures
  mark: policies
  color: "#2b5f93"
  least_rank: 1
  implemented_at: 4
  places: [{ money: 3, vp: 3 }, { money: 3, vp: 1 }, { money: 2 }]
  milestones: [{ total: 5, money: 1, vp: 1 }, { total: 7, money: 2, vp: 2 }]
  published: Its name, and where it is implemented
  provenance: stand-in

- id: training
  name: Training and Communication
  mark: training
  color: "#55752a"
  least_rank: 1
  implemented_at: 2
  places: [{ money: 4, vp: 1 }, { money: 3 }, { money: 2 }]
  milestones: [{ total: 4, money: 1, vp: 1 }, { total: 6, money: 2, vp: 2 }]
  published: Nothing
  provenance: stand-in

- id: reporting
  name: Reporting Channel
  mark: reporting
  color: "#96690f"
  admits: [Scales, Cog]
  least_rank: 1
  implemented_at: 2
  places: [{ money: 4, vp: 1 }, { money: 3 }, { money: 2 }]
  milestones: [{ total: 3, money: 1, vp: 1 }, { total: 5, money: 2, vp: 2 }]
  published: Nothing
  provenance: stand-in

- id: investigations
  name: Investigations
  mark: investigations
  color: "#414f5e"
  admits: [Scales, Abacus]
  least_rank: 2
  implemented_at: 3
  places: [{ money: 3, vp: 2 }, { money: 3, vp: 1 }, { money: 2 }]
  milestones: [{ total: 4, money: 1, vp: 1 }, { total: 6, money: 2, vp: 2 }]
  published: Its name
  provenance: stand-in

- id: diligence
  name: Third-Party Due Diligence
  mark: diligence
  color: "#93385f"
  admits: [Brain, Cog]
  least_rank: 2
  implemented_at: 3
  places: [{ money: 3, vp: 2 }, { money: 3, vp: 1 }, { money: 2 }]
  milestones: [{ total: 4, money: 1, vp: 1 }, { total: 6, money: 2, vp: 2 }]
  published: Its name
  provenance: stand-in

- id: monitoring
  name: Monitoring
  mark: monitoring
  color: "#0f7078"
  least_rank: 1
  implemented_at: 4
  places: [{ money: 3, vp: 3 }, { money: 3, vp: 1 }, { money: 2 }]
  milestones: [{ total: 5, money: 1, vp: 1 }, { total: 7, money: 2, vp: 2 }]
  published: All but its ranking payouts
  provenance: stand-in
