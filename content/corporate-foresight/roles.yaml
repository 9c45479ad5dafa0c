# yaml-language-server: $schema=schemas/roles.schema.json
- name: Dollar Spend
  short: $
  title: The working capital
  rank: capital
  emblem: dollar
  limit: = starting_dollars * count(companies)
  moves:
    - { directions: "forward, sideways", capture: none }
    - { directions: forward-diagonal, capture: only }
  text: One step forward or to the side.
  restriction: From Level 2, see Funding.

- name: Chairperson
  short: Chair
  title: Lose this and lose the firm
  rank: leader
  emblem: game-icons:crown
  limit: 1
  moves:
    - { directions: all }
  text: One step, straight or diagonal.

- name: CEO
  title: Chief Executive Officer
  rank: leader
  emblem: game-icons:tie
  limit: 1
  moves:
    - { directions: all, range: any, leash: true }
    - { mimic: true, leash: true }
  text: Any distance, straight or diagonal, or by the route of any friend in play.
  restriction: &leash Never past your front piece.

- name: COO
  title: Chief Operating Officer
  rank: senior
  emblem: game-icons:cog
  moves:
    - { directions: "forward, back, diagonal", range: any, leash: true, near: CEO, within: 6 }
  text: Any distance, but not sideways. Ends within `= at(moves, 1).within` squares of your CEO, if any.
  restriction: *leash

- name: CFO
  title: Chief Financial Officer
  rank: senior
  emblem: game-icons:piggy-bank
  moves:
    - { directions: orthogonal, range: any }
  text: Any distance along a row or column.

- id: sm
  name: S&M
  title: Sales and Marketing
  rank: senior
  emblem: game-icons:megaphone
  moves:
    - { directions: diagonal, range: any }
  text: Any distance along a diagonal.

- name: HR
  title: Human Resources
  rank: senior
  emblem: game-icons:three-friends
  moves:
    - { leap: &knight [1, 2], over: all, capture: stop }
  text: &l-shape A knight’s L, with either leg first.

- id: rd
  name: R&D
  title: Research and Development
  rank: senior
  emblem: game-icons:round-bottom-flask
  moves:
    - { directions: orthogonal, range: any, over: friends }
  text: Any distance along a row or column.

- id: senior-td
  name: Senior T&D
  short: Sr T&D
  title: Training and Development
  rank: senior
  emblem: game-icons:graduate-cap
  counts_as: td
  moves:
    - { directions: "forward, back, diagonal", range: 3, leash: true }
  text: Up to `= range` squares, but not sideways.
  restriction: *leash

- name: IT
  title: Information Technology
  rank: senior
  emblem: game-icons:laptop
  moves:
    - { path: &z "2 forward, 2 forward-right, 2 forward", over: all }
    - { path: &u "2 forward, 2 forward-right, 2 back", over: all }
  text: &z-or-u Two straight, two slanting onward, then two more, ahead for a Z or back for a U.

- name: Board Member
  aliases: [BM]
  short: Board
  title: Next in line for the chair
  rank: director
  emblem: game-icons:office-chair
  limit: 3
  exempt: true
  moves:
    - { directions: all, range: 3, over: enemies, capture: stop }
  text: &star Up to `= range` squares, straight or diagonal.

- name: SEO
  title: Senior Executive Officer
  rank: director
  emblem: game-icons:briefcase
  moves:
    - { directions: all, range: 3, over: friends, removes_friends: true, capture: stop }
  text: *star

- name: EQ-SEO
  title: An SEO who listens
  rank: director
  emblem: game-icons:lion
  counts_as: SEO
  moves:
    - { directions: all, range: 6, over: all, capture: sweep }
  text: *star

- name: EEO
  title: Equal Opportunity Officer
  rank: middle
  emblem: game-icons:scales
  moves:
    - { directions: all, range: 3, over: friends }
  text: *star

- name: OHS
  title: Health and Safety Officer
  rank: middle
  emblem: game-icons:health-normal
  moves:
    - { directions: all, range: 4, over: enemies }
  text: *star

- name: Quality Manager
  short: Quality
  title: Nothing gets past
  rank: middle
  emblem: game-icons:magnifying-glass
  moves:
    - { path: *z, over: all, capture: sweep }
    - { path: *u, over: all, capture: sweep }
  text: *z-or-u

- id: td
  name: T&D
  title: Training and Development
  rank: middle
  emblem: game-icons:open-book
  moves:
    - { leap: *knight, over: friends, removes_friends: true, capture: stop }
  text: *l-shape

- id: eq-td
  name: EQ-T&D
  title: A trainer who listens
  rank: middle
  emblem: game-icons:light-bulb
  counts_as: td
  moves:
    - { leap: *knight, over: all, capture: sweep }
  text: *l-shape

- name: IR Officer
  aliases: [Union Representative]
  short: IR
  title: Industrial Relations
  rank: middle
  emblem: game-icons:fist
  moves:
    - { leap: *knight, over: friends, removes_friends: true, capture: stop }
  text: *l-shape

- name: EQ-IR Officer
  short: EQ-IR
  title: A negotiator who listens
  rank: middle
  emblem: game-icons:shaking-hands
  counts_as: IR Officer
  moves:
    - { leap: *knight, over: all, capture: stop }
  text: *l-shape
