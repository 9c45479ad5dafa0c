# yaml-language-server: $schema=schemas/game.schema.json
format: 1
name: Welcome to Work
version: 1.1.0
tagline: One team. One deadline. Not one goal.
players: { min: 2, max: 8 }
minutes: { min: 60, max: 140 }
language: en-GB
play: play.yaml
credits:
  - The original rulebook of Welcome to Work names no designer. This is an unofficial edition with its own text and art, and the designer has not reviewed or endorsed it.
  - The game belongs to its designer, whose consent you need to share this kit.

icons:
  cube: art/cube.svg
  wage: art/wage.svg
  block: art/block.svg
  up: art/up.svg
  down: art/down.svg
  sick: game-icons:medical-thermometer
  lockdown: game-icons:house
  design: game-icons:palette
  problem_solving: game-icons:puzzle
  research: game-icons:microscope
  technology: game-icons:laptop
  internal: game-icons:chat-bubble
  external: game-icons:megaphone
  documentation: game-icons:notebook
  presentation: game-icons:public-speaker

values:
  days: 31
  week: 7
  daily_cubes: 4
  cube_wage: 2
  daily_wage: = daily_cubes * cube_wage
  block_cubes: 24
  blocks_each: 5
  quota: = blocks_each * block_cubes
  least_budget_each: 240
  most_budget: 2400
  damages: 16
  most_managers: = manager_limit(players.max)
  most_employees: = players.max - 1
  # The cubes that each face of the efficiency die allows.
  efficiency: [4, 3, 4, 2, 4, 1]
  forced_roll: 6
  recovery_rolls: [1, 3, 5]
  shift_cubes: 2
  lockdown: { days: 7, cap: 2, later_cap: 3 }
  mean_output: = days * mean(at(efficiency, d6))
  # The squares in each row of the Project and Requirements boards.
  row_squares: 10
  opening_row_limit: = row_squares - 1
  # The Realistic Deadline variant. Blocks and budget are for each employee; relief and creep are blocks for the whole team.
  variant: { blocks: 4.5, relief: 1.5, creep: 1, budget: 600, freeze_day: 14 }
  # The month that `playtest` plays. Change it with `--set trial.sabotage=idle` and the like.
  trial:
    variant: true # false plays the published rules
    managers: 0 # 0 rolls for jobs
    dealt: true # false deals exactly `saboteurs` of them
    saboteurs: 1
    loyalty: honest # honest places all it may; sly one cube fewer; idle only what it must; free leaves it to the bot
    sabotage: sly
    response: fire # what managers do to a suspect: fire, unpaid, ignore or free
    patience: 9 # a suspect's missing cubes, squared, pass this many for each day worked
    fitted_plan: true # false spreads the blocks evenly

formulas:
  manager_limit(headcount): floor(headcount / 2)
  least_draw(employees, managers): round(8 * employees / managers)
  legal_team(employees, managers): employees + managers <= players.max and managers <= manager_limit(employees + managers)
  allowance(roll, bonus): max(0, min(daily_cubes, at(efficiency, roll) + bonus))
  fit(person, area): if(person.strength = area, 1, 0) - if(person.weakness = area, 1, 0)
  # The chance of placing so many cubes in a month of honest work, with no events.
  chance_of(cubes): chance(rolls(days, at(efficiency, d6)) >= cubes)
  variant_blocks(employees): floor(variant.blocks * employees - variant.relief)
  # A first game comes in two sizes, so that its small pieces lie in few, plain grids.
  places_for(headcount): if(headcount <= 4, 4, players.max)
  share(budget, percent): floor(budget * percent / 100)

components:
  calendar:
    name: Calendar
    kind: board
    size: 190x128mm
    grid: { columns: 7, rows: 5, cell: 25x20mm, left: 7.5mm, top: 22mm }
    front: calendar.hbs

  requirements:
    name: Requirements board
    kind: board
    size: 190x128mm
    grid: { columns: 10, rows: 8, cell: 13.5x13mm, left: 49mm, top: 19mm }
    front: requirements.hbs

  project:
    name: Project board
    note: Write-in.
    kind: board
    size: 260x190mm
    front: project.hbs

  time_cards:
    name: Time Cards board
    note: Write-in.
    kind: board
    size: 190x260mm
    front: time-cards.hbs

  ledger:
    name: Budget Ledger
    note: Write-in.
    kind: sheet
    size: 190x128mm
    front: ledger.hbs

  review:
    name: Review sheet
    note: Write-in.
    kind: sheet
    size: 190x128mm
    front: review.hbs

  roles:
    name: Role cards
    size: mini
    front: role.hbs
    back: role-back.hbs
    count: 16
    fields:
      wants: { enum: [success, failure], description: How the project must end. }
      goal: { type: text, description: "The second condition, for the card and the win table." }
      amount: { type: integer, optional: true, description: The number that the goal quotes. }
      team_amount: { type: integer, optional: true }
      only: { list: { ref: areas }, description: The areas that the goal names. }
      wins_if_fired: { type: boolean, default: false }
      least_employees: { type: integer, default: 1 }
      art: icon
      flavor: text
    items: roles.yaml

  styles:
    name: Manager Style cards
    size: mini
    front: style.hbs
    back: style-back.hbs
    count: 6
    fields: { conduct: { list: text }, art: icon, motto: text }
    items: styles.yaml

  personalities:
    name: Personality badges
    size: mini
    front: personality.hbs
    back: personality-back.hbs
    secret: false
    count: 16
    fields:
      title: text
      strength: { ref: areas }
      weakness: { ref: areas }
      flavor: text
      look:
        description: The portrait.
        record:
          skin: color
          hair: color
          cut: { enum: [crop, bob, bun, curls, long, bald, quiff] }
          glasses: { type: boolean, default: false }
          beard: { type: boolean, default: false }
    items: personalities.yaml

  events:
    name: Event cards
    size: mini
    front: event.hbs
    back: event-back.hbs
    count: 100
    fields:
      type: { enum: [overtime, sickness, budget, scope, pandemic] }
      headline: text
      change: { type: integer, optional: true, description: "Percent of the budget, or blocks." }
      area: { ref: areas, optional: true }
      art: icon
      text: text
      flavor: { type: text, optional: true }
    items:
      - events.yaml
      - for: { change: [10, 20, 30, 40, 50] }
        id: "budget-up-`= change`"
        name: Budget +`= change`%
        type: budget
        headline: Budget boost
        art: game-icons:piggy-bank
        text: Add **`= change`%** of the opening budget to the balance, rounded down.
        flavor: Finance looked behind the sofa.
        play: change_budget(change)
      - for: { change: [-10, -20, -30, -40, -50] }
        id: "budget-down-`= -change`"
        name: Budget −`= -change`%
        type: budget
        headline: Budget cut
        art: game-icons:scissors
        text: Take **`= -change`%** of the opening budget, rounded down, off the balance.
        flavor: The yacht needs a smaller yacht.
        play: change_budget(change)
      - for: { area: areas }
        id: "more-`= area.id`"
        name: Scope Creep (`= area.name`)
        type: scope
        change: 1
        headline: Scope creep
        art: block
        text: Add a {block} to **`= area.name`** on the Requirements board.
        flavor: "`= area.excuses.more`"
        play: change_scope(area, change)
      - for: { area: areas }
        id: "less-`= area.id`"
        name: Scope Cut (`= area.name`)
        type: scope
        change: -1
        headline: Scope cut
        art: block
        text: Remove a {block} from **`= area.name`**, if it has one.
        flavor: "`= area.excuses.less`"
        play: change_scope(area, change)

  aids:
    name: Desk guides
    note: Two-sided.
    size: poker
    front: aid.hbs
    back: aid-back.hbs
    two_sided: true
    items:
      - { name: Desk guide, copies: = most_employees }

  employee_markers:
    name: Employee markers
    note: Two-sided.
    kind: tokens
    size: 16mm
    front: employee-marker.hbs
    back: employee-marker.hbs
    two_sided: true
    count: 8
    items:
      - { for: { desk: desks }, name: "`= desk.name` employee" }

  manager_markers:
    name: Manager markers
    note: Two-sided.
    kind: tokens
    size: 16mm
    front: manager-marker.hbs
    back: manager-marker.hbs
    two_sided: true
    count: 8
    items:
      - { for: { desk: desks }, name: "`= desk.name` manager" }

  day_markers:
    name: Calendar markers
    kind: tokens
    size: 16mm
    front: day-marker.hbs
    fields: { label: text, art: icon, color: color }
    items:
      - { name: Day marker, label: Today, art: "game-icons:alarm-clock", color: "#d81e6b" }
      - { name: Lockdown marker, label: Ends, art: lockdown, color: "#16194a", provenance: inferred }

  blocks:
    name: Grey blocks
    kind: tokens
    size: 12mm
    front: block.hbs
    count: 50

  bills:
    name: Wage bills
    kind: tokens
    size: 32x18mm
    front: bill.hbs
    fields:
      value: integer
      label: text
      color: color
      per_player: { type: integer, default: 0, description: How many a first game prints for each player. }
    items:
      - { name: 1 wage, value: 1, copies: 16, per_player: 1, label: An hour, color: "#5a5f85" }
      - { name: 2 wages, value: 2, copies: 32, per_player: 3, label: A cube, color: "#0a7d62" }
      - { name: 8 wages, value: 8, copies: 40, per_player: 4, label: A day, color: "#2445d8" }
      - { name: 40 wages, value: 40, copies: 25, per_player: 2, label: A bonus, color: "#d81e6b" }
      - { name: 200 wages, value: 200, copies: 5, label: A scandal, color: "#b85400" }

  supplies:
    name: From your own desk
    kind: supply
    fields: { art: icon }
    items:
      - { name: Six-sided die, art: "game-icons:dice-six-faces-five" }
      - { name: Efficiency die (six-sided) and cup, art: "game-icons:rolling-dice-cup" }
      - { name: Discard bag, art: "game-icons:swap-bag" }
      - { name: Pencil, copies: 2, art: "game-icons:pencil" }

# The Ledger can keep the date, the rulebook's last page serves as a Desk guide, and any paper will do for the review.
first_game:
  calendar: 0
  day_markers: 0
  review: 0
  aids: 0
  personalities: places_for(players)
  blocks: blocks_each * (places_for(players) - 1) + count(areas)
  bills: { copies: per_player * places_for(players) }
  supplies: supplies where name != "Discard bag"

tables:
  areas:
    name: Areas of the project
    fields:
      number: integer
      mark: icon
      color: color
      excuses: { record: { more: text, less: text }, description: Flavour for its two Scope events. }
    items:
      - number: 1
        name: Design
        mark: design
        color: "#d81e6b"
        excuses: { more: "Can the logo be bigger?", less: "The default font is fine." }
      - number: 2
        name: Problem Solving
        mark: problem_solving
        color: "#b85400"
        excuses: { more: "The fix needs a fix.", less: "It is now called a feature." }
      - number: 3
        name: Research
        mark: research
        color: "#0a7d62"
        excuses: { more: "But what do teens think?", less: "We have a gut feeling." }
      - number: 4
        name: Technology
        mark: technology
        color: "#2445d8"
        excuses: { more: "The boss has read an article.", less: "A spreadsheet will do." }
      - number: 5
        name: Internal Communication
        mark: internal
        color: "#7d36c9"
        excuses: { more: "Let’s meet about meetings.", less: "It could have been an e-mail." }
      - number: 6
        name: External Communication
        mark: external
        color: "#cf3222"
        excuses: { more: "A customer has noticed.", less: "No comment." }
      - number: 7
        name: Documentation
        mark: documentation
        color: "#087494"
        excuses: { more: "The manual needs a manual.", less: "Just ask Pat." }
      - number: 8
        name: Presentation
        mark: presentation
        color: "#567510"
        excuses: { more: "Now with transitions.", less: "The projector has died." }

  desks:
    name: Player colours
    fields: { mark: icon, color: color }
    items:
      - { name: Mug, mark: "game-icons:coffee-mug", color: "#cf3222" }
      - { name: Cactus, mark: "game-icons:cactus", color: "#0a7d62" }
      - { name: Clip, mark: "game-icons:paper-clip", color: "#2445d8" }
      - { name: Donut, mark: "game-icons:donut", color: "#d81e6b" }
      - { name: Banana, mark: "game-icons:banana", color: "#b85400" }
      - { name: Plane, mark: "game-icons:paper-plane", color: "#087494" }
      - { name: Umbrella, mark: "game-icons:umbrella", color: "#7d36c9" }
      - { name: Stapler, mark: "game-icons:stapler", color: "#16194a" }

  shifts:
    name: Overtime shifts
    fields:
      pay: { type: integer, description: The least pay for a cube. }
      cubes: { list: integer, minItems: 6, maxItems: 6, description: What each face of the die allows. }
      pandemic_cubes: { list: integer, minItems: 6, maxItems: 6 }
    items:
      - { name: Evening, pay: 3, cubes: [2, 1, 2, 1, 1, 1], pandemic_cubes: [1, 1, 1, 1, 0, 0] }
      - { name: Night, pay: 4, cubes: [2, 1, 1, 1, 1, 1], pandemic_cubes: [1, 1, 0, 0, 0, 0] }

  published_draws:
    name: The published wage table
    fields: { managers: integer, employees: integer, draw: integer }
    items: published-draws.yaml

  replaced:
    name: Loose pieces that this edition replaces
    fields: { total: integer, per_colour: integer, instead: text }
    items:
      - { name: Time cubes, total: 992, per_colour: 124, instead: Ticks on the Project board }
      - { name: Eight-sided dice, total: 496, per_colour: 62, instead: Numbers on the Time Cards }
      - { name: Player bags, total: 24, per_colour: 3, instead: Nothing is left to bag }

  # Each is `playtest --games 400` with `trial.managers` at 1.
  trials:
    name: Simulated months in which the project was finished, in percent
    fields: { employees: integer, published: integer, realistic: integer, idle: integer, fired: integer, sabotaged: integer }
    items:
      - { name: Solo, employees: 1, published: 4, realistic: 66, idle: 0, fired: 55, sabotaged: 61 }
      - { name: Pair, employees: 2, published: 7, realistic: 76, idle: 0, fired: 69, sabotaged: 71 }
      - { name: Small, employees: 3, published: 7, realistic: 70, idle: 1, fired: 67, sabotaged: 64 }
      - { name: Four, employees: 4, published: 9, realistic: 76, idle: 4, fired: 71, sabotaged: 71 }
      - { name: Medium, employees: 5, published: 11, realistic: 70, idle: 5, fired: 68, sabotaged: 65 }
      - { name: Six, employees: 6, published: 11, realistic: 73, idle: 18, fired: 71, sabotaged: 67 }
      - { name: Full, employees: 7, published: 11, realistic: 69, idle: 18, fired: 67, sabotaged: 64 }

checks:
  - rule: least_draw(1, 1) * days <= least_budget_each
    message: >-
      forced draws come to `= least_draw(1, 1) * days` wages for each employee,
      against a minimum budget of `= least_budget_each`
    ruling: short-budget
  - rule: mean_output >= quota
    message: an employee’s mean output is `= mean_output` cubes, against a quota of `= quota`
    ruling: steep-quota

  - rule: all(range(1, most_employees), (variant_blocks(it) + variant.creep) * block_cubes <= it * days * daily_cubes)
    message: the variant’s scope could grow beyond the `= days * daily_cubes` cubes that each employee can place
    hint: lower `variant.blocks` or `variant.creep`
  - rule: variant.budget >= least_draw(1, 1) * days
    message: the variant’s budget does not cover the forced draws
    hint: raise `variant.budget` to `= least_draw(1, 1) * days` or more

  - each: published_draws
    rule: least_draw(employees, managers) = draw
    message: the formula and the published wage table disagree for `= managers` managing `= employees`
    hint: mend `least_draw`, or this cell
  - rule: count(published_draws) = sum(range(1, most_managers), players.max - 2 * it + 1)
    message: the published wage table needs one cell for each legal team
  - each: published_draws
    rule: legal_team(employees, managers)
    message: no game has `= managers` managing `= employees`
  - rule: least_draw(1, 1) = daily_wage
    message: the daily draw must pay for one day’s cubes
  - rule: least_budget_each = quota * cube_wage
    message: the minimum budget must pay for the quota

  - each: replaced
    rule: total = per_colour * count(desks)
    message: >-
      `= name`: `= total` are listed, but `= count(desks)` colours of `= per_colour` make `= per_colour * count(desks)`
    hint: change `total` to `= per_colour * count(desks)`, or change `per_colour`
  - rule: item(replaced, "Time cubes").per_colour = days * daily_cubes
    message: an employee’s cubes must last the month

  - rule: count(events) = 30
    base_only: true
    message: the Event deck has 30 different cards
  - rule: sum(events.copies) >= days
    message: the Event deck would run out before the month does
  - each: areas
    rule: (events where area = this).change = [1, -1]
    base_only: true
    message: "`= name` needs one Event that adds a block, then one that removes it"
  - each: areas
    rule: count(personalities where strength = this) = 2 and count(personalities where weakness = this) = 2
    base_only: true
    message: "`= name` should be the strength of two personalities and the weakness of two"
  - each: personalities
    rule: strength != weakness
    message: a strength and a weakness in the same area cancel out
  - rule: count(roles where wants = "failure") = 7
    base_only: true
    message: exactly 7 roles want the project to fail

  - rule: min(count(desks), count(personalities)) >= players.max and count(styles) >= most_managers
    message: too few markers, badges or styles for `= players.max` players
  - rule: count(roles) >= most_employees
    message: too few roles for `= most_employees` employees
  - rule: sum(blocks.copies) >= blocks_each * most_employees + count(events where type = "scope" and change > 0)
    message: too few grey blocks for `= most_employees` employees and every scope increase
  - rule: opening_row_limit * count(areas) >= blocks_each * most_employees
    message: the Requirements board is too small for `= most_employees` employees
  - rule: least_budget_each * most_employees <= most_budget
    message: a team of `= most_employees` employees would have no legal budget
  - rule: sum(bills, value * copies) = most_budget
    base_only: true
    message: the bills must add up to the published bank of `= most_budget`
  - rule: most_budget >= week * most_employees * (daily_wage + shift_cubes * sum(shifts.pay))
    message: the bank could run dry between paydays
  - each: bills where value <= daily_wage
    rule: copies >= players.max * (min((bills where value > this.value).value) / value - 1)
    message: too few bills of `= value` for every player to hold change

rulings:
  - id: steep-quota
    title: The steep quota
    text: >-
      The published quota is `= quota` cubes for each employee, whose mean output is `= mean_output`.
      We keep it as the standard rule, and offer [[Realistic Deadline]] beside it.
  - id: short-budget
    title: The short budget
    text: >-
      Forced draws total `= least_draw(1, 1) * days` wages for each employee, yet the minimum budget is
      `= least_budget_each`. Both figures stand: a manager who cannot draw enough draws what is left.
  - id: least-draw
    title: Use it or lose it
    text: >-
      The original sets a least draw, but is silent on wages left over. Ours are lost at closing time, so leaving
      someone unpaid saves nothing. Damages are paid before the draw, and sick pay out of it.
  - id: deadlock
    title: Deadlock
    text: The original has the managers agree on the plan and the budget. If they cannot, our lead manager decides.
  - id: lone-virus
    title: The Virus, alone
    text: >-
      A lone employee could never win as the [[Virus]], so we take that card out. With more, half rounds up, and any firing counts.
  - id: dice-count
    title: The missing dice
    text: >-
      The original lists `= item(replaced, "Eight-sided dice").per_colour * most_employees` eight-sided dice, which equips
      only `= most_employees` of its `= count(desks)` colours. It also mentions four-sided dice that it never lists. Time Cards need neither.
  - id: ceiling
    title: Budget limits
    text: >-
      The original bank of `= most_budget` caps the opening budget, except in the variant. Events may raise a budget
      without limit. Changes round down, and there is no debt.
  - id: headcount
    title: Odd numbers
    text: With an odd number of players, the limit on managers rounds down, as the published wage table implies.
  - id: order
    title: Order of the day
    text: >-
      The Event comes before any bargaining, and overtime after any firing. The lead manager is chosen once, and turns up
      Events even when sick. The night shift is only for those who worked the evening.
  - id: pay
    title: Pay comes first
    text: Wages are handed over before the roll and never refunded. Nobody works unpaid, and a sick day pays a full day. Only those at work can fall sick.
  - id: personality
    title: What a badge is worth
    text: >-
      The published 25% is one cube, in ordinary hours only. The manager who counts is the one who paid most.
      Badges can raise or cancel the one cube of a `= forced_roll`.
  - id: firing
    title: Consensus
    text: A firing needs every manager who is at work. It changes neither the requirements nor the cubes already placed. Damages start the next day.
  - id: pandemic
    title: The length of a pandemic
    text: The day of the draw is the first day of lockdown. The overtime penalty lasts for the rest of the month.
  - id: pandemic-cap
    title: The pandemic’s cap
    text: The original caps the die. We cap the allowance after badges, so no strength lifts anyone above it.
  - id: judging
    title: Judging the month
    text: >-
      The project is judged once, after the last day. The gap, ties and the fine points of each role are our readings
      of brief conditions. A Scope cut to an empty area does nothing.
  - id: boards
    title: The size of the boards
    text: >-
      The original boards’ widths are lost. Ours have `= row_squares` squares to a row, so an area opens with at most
      `= opening_row_limit` blocks. The Lockdown marker, the Ledger, the Review sheet and paydays are our bookkeeping.
      Markers stand before their owners, not on the boards, because our boards are handed round.
  - id: playing-time
    title: Playing time
    text: >-
      The original gives none. We estimate `= minutes.min` minutes for two players and `= minutes.max` for eight, from the
      number of rolls in a month. Nobody has timed a game.
  - id: lost-cards
    title: Lost card faces
    text: >-
      Several Budget and Scope cards survive only as captions, and follow the pattern of the rest. Where a
      badge’s title is lost, we chose one. The Coercive style is named from its description.

rulebooks:
  rules:
    source: rules.md
    cover: cover.hbs
    subtitle: Onboarding Pack
    page: 170x240mm
    look: modern
    columns: 3
    stylesheet: book.css
    fonts: { body: Source Sans 3, heading: Outfit }
    colors: { text: "#16194a", heading: "#2445d8", accent: "#d81e6b", tint: "#e6f6ff" }
