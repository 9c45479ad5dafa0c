# yaml-language-server: $schema=schemas/game.schema.json
format: 1
name: Monitorship
version: 1.1.0
designer: Alexandre Serpa
tagline: Two years. Eight pillars. One verdict.
players: { min: 2, max: 6 }
minutes: { min: 60, max: 120 }
play: play.yaml
credits:
  - Game design by Alexandre Serpa. This is an unofficial edition with its own text and art. The designer has not reviewed or endorsed it.
  - Monitorship belongs to Alexandre Serpa, whose consent you need to share this kit.

icons:
  money: icons/money.svg
  vp: icons/vp.svg
  rank: icons/rank.svg
  point: icons/point.svg
  person: icons/person.svg
  players: icons/players.svg
  any: icons/any.svg
  pillar: icons/pillar.svg
  tick: icons/tick.svg
  cross: icons/cross.svg
  then: icons/then.svg
  flag: icons/flag.svg
  rocket: icons/rocket.svg
  hire: icons/hire.svg
  terminate: icons/terminate.svg
  promote: icons/promote.svg
  train: icons/train.svg
  funds: icons/funds.svg
  reassign: icons/reassign.svg
  poach: icons/poach.svg
  counter: icons/counter.svg
  graduate: icons/graduate.svg
  act: icons/act.svg
  podium: icons/podium.svg
  implemented: icons/implemented.svg
  diversity: icons/diversity.svg
  bonus: icons/bonus.svg
  reveal: icons/reveal.svg
  target: icons/target.svg
  advance: icons/advance.svg
  order: icons/order.svg
  efficiency: icons/efficiency.svg
  savings: icons/savings.svg
  pool: icons/pool.svg
  quarter: icons/quarter.svg
  gavel: game-icons:gavel
  mallet: game-icons:flat-hammer
  die: game-icons:dice-six-faces-five
  bag: game-icons:swap-bag
  robotics: game-icons:robot-grab
  telecom: game-icons:radio-tower
  cars: game-icons:city-car
  nuclear: game-icons:radioactive
  construction: game-icons:crane
  pharma: game-icons:pill
  brain: game-icons:brain
  scales: game-icons:scales
  abacus: game-icons:abacus
  cog: game-icons:cog
  management: game-icons:chess-king
  risk: game-icons:hazard-sign
  policies: game-icons:open-book
  training: game-icons:teacher
  reporting: game-icons:whistle
  investigations: game-icons:magnifying-glass
  diligence: game-icons:shaking-hands
  monitoring: game-icons:cctv-camera

values:
  age: 12
  starting_money: 7
  starting_rank: 1
  action_points: 2
  funding: 5
  training_rate: 2
  promotion_rate: 3
  poaching_premium: 2
  executive: { rank: 3, bonus: 1, senior_bonus: 2, fine: 2 }
  efficiency_award: 5
  dollars_per_vp: 5
  challenges_shown: 3
  desks: 4
  stages: 3
  multipliers: [2, 3, 4]
  rockets: [6, 12, 17]
  # Stand-ins: the published rules give no figure for these.
  columns_per_company: 3
  spare_columns: 2
  companies_per_lane: 2
  pillar_track: 7
  score_track: { from: -5, to: 99 }

  last_useful_training: = count(quarters) - (stages - 1)
  # Turn order, score, two for money, and two intakes of trainees.
  markers_needed: = 4 + (stages - 1) * action_points

formulas:
  market_price(multiplier, rank): multiplier * rank
  training_cost(rank): training_rate * (rank + 1)
  promotion_cost(rank): promotion_rate * (rank + 1)
  least_offer(rank): rank + poaching_premium
  counter_cost(offer, rank): offer - rank
  bonus_due(rank): if(rank > executive.rank, executive.senior_bonus, if(rank = executive.rank, executive.bonus, 0))
  bonus_fine(unpaid): unpaid * executive.fine
  challenge_score(total, target): total - target
  savings_score(dollars): floor(dollars / dollars_per_vp)
  open_columns(company_count): columns_per_company * company_count + spare_columns
  open_lanes(company_count): ceil(company_count / companies_per_lane)
  # A payout in words, such as "$1 + 2 VP".
  payout(prize): >-
    text(if(prize.money > 0, text("$", prize.money), ""), if(prize.money > 0 and prize.vp > 0, " + ", ""),
    if(prize.vp > 0, text(prize.vp, " VP"), ""))
  sample_total(card): sum((sample_program where pillar in card.pair).total)

x-money: &money { type: integer, minimum: 0, default: 0, description: Dollars from the bank. }
x-vp: &vp { type: integer, minimum: 0, default: 0, description: Victory points. }

components:
  calendar:
    name: Calendar
    kind: board
    size: 188x128mm
    front: calendar.hbs
    items: [{ name: Calendar board, provenance: inferred }]

  turn_order:
    name: Turn order board
    kind: board
    size: 188x42mm
    front: turn-order.hbs

  pool:
    name: Recruiting pool
    kind: board
    size: 188x122mm
    front: pool.hbs
    items: [{ name: Pool board, provenance: stand-in }]

  victory_track:
    name: Victory track
    kind: board
    size: 188x97mm
    front: victory-track.hbs

  university:
    name: University
    kind: board
    size: 110x70mm
    front: university.hbs
    items: [{ name: University board, provenance: inferred }]

  pillars:
    name: Pillars
    kind: tiles
    size: 94x128mm
    front: pillar.hbs
    piles: name
    count: 8
    fields:
      mark: icon
      color: color
      admits: { list: { ref: backgrounds }, uniqueItems: true, description: Leave it out to admit everyone. }
      least_rank: { type: integer, minimum: 1 }
      implemented_at: { type: integer, minimum: 1 }
      places:
        description: What first, second and third place earn in a ranking.
        list: { record: { money: *money, vp: *vp } }
        minItems: 3
        maxItems: 3
      milestones:
        description: What the first company to reach a total earns.
        list: { record: { total: integer, money: *money, vp: *vp } }
      published: { type: text, description: What the original rules tell of this pillar. }
    items: pillars.yaml

  trackers:
    name: Company trackers
    kind: tiles
    size: 128x63mm
    front: tracker.hbs
    piles: name
    count: 6
    items:
      - { for: { company: companies }, name: "`= company.name` tracker", provenance: stand-in }

  references:
    name: Reference cards
    kind: cards
    size: poker
    front: reference.hbs
    back: reference-back.hbs
    two_sided: true
    items: [{ name: Reference card, copies: = players.max }]

  challenges:
    name: Challenges
    kind: cards
    size: mini-euro
    front: challenge.hbs
    back: challenge-back.hbs
    count: 12
    fields:
      pair: { list: { ref: pillars }, minItems: 2, maxItems: 2, uniqueItems: true }
      target: { type: integer, minimum: 1 }
    items: challenges.yaml

  boosters:
    name: Boosters
    kind: cards
    size: 44x44mm
    front: booster.hbs
    count: 18
    fields: { power: { ref: powers }, price: { type: integer, minimum: 0 } }
    items:
      - { id: waiver-2, name: Waiver for $2, power: Waiver, price: 2, copies: 3 }
      - { id: waiver-3, name: Waiver for $3, power: Waiver, price: 3, copies: 2 }
      - { id: waiver-5, name: Waiver for $5, power: Waiver, price: 5, copies: 2 }
      - { id: overtime-2, name: Overtime for $2, power: Overtime, price: 2, copies: 3 }
      - { id: overtime-3, name: Overtime for $3, power: Overtime, price: 3, copies: 2 }
      - { id: overtime-5, name: Overtime for $5, power: Overtime, price: 5, copies: 2 }
      - { id: headhunter-5, name: Headhunter for $5, power: Headhunter, price: 5, copies: 4 }

  professionals:
    name: Professionals
    kind: tokens
    size: 15x14mm
    front: professional.hbs
    piles: 1
    count: = open_columns(players.max) * count(multipliers)
    items:
      - for: { background: backgrounds, rank: [1] }
        name: &professional "`= background.name` `= rank`"
        copies: 4
        provenance: stand-in
      - { for: { background: backgrounds, rank: [2] }, name: *professional, copies: 6, provenance: stand-in }
      - { for: { background: backgrounds, rank: [3] }, name: *professional, copies: 5, provenance: stand-in }

  generalists:
    name: Generalists
    kind: tokens
    size: 15x14mm
    front: generalist.hbs
    fields: { rank: integer }
    items: [{ name: Generalist, rank: = starting_rank, copies: = players.max, provenance: inferred }]

  rank_tokens:
    name: Rank tokens
    kind: tokens
    size: 9x9mm
    front: rank-token.hbs
    piles: 1
    fields: { ranks: integer }
    items:
      - { id: one, name: One more rank, ranks: 1, copies: 12 }
      - { id: two, name: Two more ranks, ranks: 2, copies: 3 }

  markers:
    name: Company markers
    kind: tokens
    size: 11x11mm
    front: marker.hbs
    items:
      - { for: { company: companies }, name: "`= company.name` marker", copies: = markers_needed }

  crosses:
    name: Crosses
    kind: tokens
    size: 11x11mm
    front: cross.hbs
    items: [{ name: Cross, copies: = count(pillars.milestones) }]

  money:
    name: Banknotes
    kind: tokens
    size: 24x14mm
    front: banknote.hbs
    fields: { dollars: integer, color: color }
    items:
      - { id: one, name: $1 note, dollars: 1, copies: 24, color: "#fdf1c9" }
      - { id: five, name: $5 note, dollars: 5, copies: 6, color: "#cfe8d5" }
      - { id: ten, name: $10 note, dollars: 10, copies: 6, color: "#d3e3f5" }
      - { id: twenty, name: $20 note, dollars: 20, copies: 4, color: "#f3d6e2" }

  large_gavel:
    name: Large gavel
    kind: tokens
    size: 16x16mm
    front: gavel.hbs

  small_gavel:
    name: Small gavel
    kind: tokens
    size: 11x11mm
    front: small-gavel.hbs

  extras:
    name: From your own cupboard
    kind: supply
    fields: { mark: icon }
    items:
      - { name: Six-sided die, mark: die }
      - { name: Bag or mug, mark: bag }

first_game: { references: 2, money: 0 }

tables:
  companies:
    fields: { mark: icon, color: color }
    items:
      - { name: Robotics, mark: robotics, color: "#c8372d" }
      - { name: Telecom, mark: telecom, color: "#1f6fc0" }
      - { name: Electric Cars, mark: cars, color: "#2c8540" }
      - { name: Nuclear Energy, mark: nuclear, color: "#3d4650" }
      - { name: Construction, mark: construction, color: "#c96a08" }
      - { name: Pharma, mark: pharma, color: "#b83285" }

  backgrounds:
    fields: { mark: icon, color: color, field: text }
    items:
      - { name: Brain, mark: brain, color: "#f9cfd6", field: behavioral science }
      - { name: Scales, mark: scales, color: "#c6def7", field: law, provenance: stand-in }
      - { name: Abacus, mark: abacus, color: "#cde9c2", field: finance, provenance: stand-in }
      - { name: Cog, mark: cog, color: "#fbdcae", field: technology, provenance: stand-in }

  actions:
    fields: { mark: icon, points: { type: integer, minimum: 1 }, brief: text }
    items:
      - { name: Hire, mark: hire, points: 1, brief: Take the bottom tile of a column. Pay row × rank. }
      - { name: Train, mark: train, points: 1, brief: "Pay $`= training_rate` × the new rank; enter the university." }
      - { name: Ask for funds, mark: funds, points: 1, brief: "Take $`= funding`." }
      - { name: Reassign, mark: reassign, points: 1, brief: Move a professional to another pillar. }
      - { name: Terminate, mark: terminate, points: 1, brief: Return one to the pool; take row × rank. }
      - { name: Promote, mark: promote, points: 2, brief: "Pay $`= promotion_rate` × the new rank, gained at once." }
      - { name: Poach, mark: poach, points: 2, brief: "Offer rank + $`= poaching_premium` or more. The rival may counter." }

  phases:
    fields: { letter: text, mark: icon, sort: { enum: [routine, play, review] }, brief: text }
    items:
      - { letter: A, name: Graduation, mark: graduate, sort: routine, brief: Graduates return to the pillars. }
      - { letter: B, name: Actions, mark: act, sort: play, brief: "Spend `= action_points` {point}, in slot order." }
      - { letter: C, name: Ranking, mark: podium, sort: review, brief: "Each pillar pays its top three totals. Ties: fewer tiles, then lower slot." }
      - { letter: D, name: Implementation, mark: implemented, sort: review, brief: Collect for your number of implemented pillars. }
      - { letter: E, name: Diversity, mark: diversity, sort: review, brief: Collect for your number of backgrounds. }
      - { letter: F, name: Executive bonus, mark: bonus, sort: review, brief: "Pay $`= executive.bonus` for each rank `= executive.rank`, $`= executive.senior_bonus` for each higher. Lose `= executive.fine` VP for each $1 short." }
      - { letter: G, name: Reveal challenges, mark: reveal, sort: routine, brief: "Turn up `= challenges_shown` cards." }
      - { letter: H, name: Score challenges, mark: target, sort: review, brief: "Pick one. Score your two totals − its target." }
      - { letter: I, name: Classes, mark: advance, sort: routine, brief: Trainees move one stage on. }
      - { letter: J, name: New order, mark: order, sort: routine, brief: "Pick slots, last company first." }
      - { letter: K, name: Efficiency, mark: efficiency, sort: review, brief: "`= efficiency_award` VP: most pillars, then fewest staff." }
      - { letter: L, name: Savings, mark: savings, sort: review, brief: "1 VP for each full $`= dollars_per_vp`." }

  quarters:
    fields: { number: integer, agenda: { list: { ref: phases }, uniqueItems: true, maxItems: 7 } }
    items: quarters.yaml

  slots:
    name: Turn order slots
    fields:
      number: integer
      money: *money
      vp: *vp
      training_price: { type: integer, optional: true }
      training_discount: { type: integer, optional: true }
      repeatable: { type: boolean, default: true }
    items:
      - { name: Slot 1, number: 1, training_price: 3 }
      - { name: Slot 2, number: 2, money: 2 }
      - { name: Slot 3, number: 3, vp: 1 }
      - { name: Slot 4, number: 4, money: 4 }
      - { name: Slot 5, number: 5, money: 2 }
      - { name: Slot 6, number: 6, training_discount: 2, repeatable: false }

  powers:
    name: Booster powers
    fields: { color: color, text: text }
    items:
      - { name: Waiver, color: "#1d7a5f", text: One action costs you no money. It still takes its action points. }
      - { name: Overtime, color: "#c2571a", text: You have one more action point this quarter. }
      - { name: Headhunter, color: "#27659f", text: "One Hire may take any tile in the pool, at the price of its row." }

  implementation_pay:
    name: Payouts for implemented pillars
    fields: { number: integer, money: *money, vp: *vp }
    items:
      - { name: 1 pillar, number: 1, money: 4, vp: 2, provenance: stand-in }
      - { name: 2 pillars, number: 2, money: 7, vp: 5, provenance: stand-in }
      - { name: 3 pillars, number: 3, money: 10, vp: 8, provenance: stand-in }
      - { name: 4 pillars, number: 4, money: 12, vp: 11, provenance: stand-in }
      - { name: 5 pillars, number: 5, money: 14, vp: 14, provenance: stand-in }
      - { name: 6 pillars, number: 6, money: 15, vp: 17, provenance: stand-in }
      - { name: 7 pillars, number: 7, money: 15, vp: 21, provenance: stand-in }
      - { name: 8 pillars, number: 8, money: 15, vp: 25, provenance: stand-in }

  diversity_pay:
    name: Payouts for diversity
    fields: { number: integer, money: *money, vp: *vp }
    items:
      - { name: 1 background, number: 1, money: 2, provenance: stand-in }
      - { name: 2 backgrounds, number: 2, money: 3, vp: 1, provenance: stand-in }
      - { name: 3 backgrounds, number: 3, money: 5, vp: 2, provenance: stand-in }
      - { name: 4 backgrounds, number: 4, money: 7, vp: 4, provenance: stand-in }

  terms:
    fields: { meaning: text }
    items:
      - { name: Desk, meaning: "A space for one professional, in your row of a pillar." }
      - { name: Implemented, meaning: Said of a pillar while your total there has a tick on its track. }
      - { name: Slot, meaning: "Your place in this quarter’s order of play, with its benefit." }
      - { name: Staff, meaning: "Everyone you employ, at a desk or in training." }
      - { name: Total, meaning: The sum of the ranks at your desks in one pillar. }
      - { name: Year, meaning: Four quarters. Each ends with a full review. }

  sample_order:
    name: The turn order example
    fields: { company: { ref: companies }, rolled: { type: integer, minimum: 1, maximum: 6 }, slot: integer }
    items:
      - { company: Robotics, rolled: 6, slot: 4 }
      - { company: Telecom, rolled: 4, slot: 2 }
      - { company: Electric Cars, rolled: 3, slot: 3 }
      - { company: Nuclear Energy, rolled: 1, slot: 6 }

  sample_ranking:
    name: The ranking example
    fields: { place: integer, company: { ref: companies }, total: integer, staff: integer, slot: integer }
    items:
      - { name: First, place: 1, company: Construction, total: 3, staff: 2, slot: 4 }
      - { name: Second, place: 2, company: Telecom, total: 2, staff: 1, slot: 2 }
      - { name: Third, place: 3, company: Pharma, total: 2, staff: 1, slot: 5 }

  sample_program:
    name: Telecom’s totals in the challenge example
    fields: { pillar: { ref: pillars }, total: integer }
    items:
      - { id: management, pillar: management, total: 3 }
      - { id: investigations, pillar: investigations, total: 5 }
      - { id: monitoring, pillar: monitoring, total: 2 }
      - { id: risk, pillar: risk, total: 2 }

checks:
  # Enough of everything
  - rule: count(companies) >= players.max and count(slots) >= players.max
    message: every player needs a company and a turn order slot
  - rule: sum(boosters.copies) >= players.max * count(rockets)
    message: the boosters would run out if `= players.max` companies each bought one at every rocket
  - rule: sum(money, copies * dollars) >= players.max * (starting_money + 2 * action_points * funding + max(slots.money))
    message: the bank cannot pay the starting money and two quarters of funding
  - rule: item(money, "one").copies >= players.max * (item(money, "five").dollars - 1)
    message: too few $1 notes for every company to hold small change
  - rule: sum(rank_tokens, copies * ranks) >= last_useful_training * open_lanes(players.max)
    message: too few rank tokens for a university that is always full
  - rule: implementation_pay.number = range(1, count(pillars)) and diversity_pay.number = range(1, count(backgrounds))
    message: every number of implemented pillars, and of backgrounds, needs a payout

  # The pillars and the pool
  - each: pillars
    rule: all(milestones.total > implemented_at) and max(milestones.total) <= pillar_track
    message: milestones must lie past `= implemented_at`, on a track that ends at `= pillar_track`
  - each: pillars
    rule: all(range(2, count(places)), at(places, it).vp <= at(places, it - 1).vp)
    message: a lower place earns more VP than a higher one
  - each: pillars
    rule: desks * max(professionals.rank) >= implemented_at and least_rank <= max(professionals.rank)
    message: this pillar cannot be implemented by hiring from the pool
  - rule: count(pillars where blank(admits) and least_rank <= starting_rank) >= 2
    message: a Generalist needs a choice of pillars to start in
  - each: backgrounds
    rule: count(pillars where this in admits) * count(backgrounds) = count(pillars.admits)
    message: every background should open the same number of pillars
  - rule: market_price(min(multipliers), max(professionals.rank)) <= starting_money
    message: a company might be unable to afford anyone in the first quarter
  - rule: >-
      market_price(max(multipliers), max(professionals.rank)) - market_price(min(multipliers), max(professionals.rank))
      <= 2 * funding
    message: hiring cheap and terminating dear would pay better than asking for funds twice

  - rule: >-
      all(range(2, count(pillars)), at(implementation_pay, it).vp - at(implementation_pay, it - 1).vp
      > savings_score(action_points * funding))
    message: one more implemented pillar should be worth more than a quarter spent asking for funds

  # Challenges, the calendar and the victory track
  - each: pillars
    rule: count(challenges where this in pair) * count(pillars) = count(challenges.pair)
    base_only: true
    message: every pillar should appear on the same number of challenges
  - each: challenges
    rule: count(challenges where all(pair, it in this.pair)) = 1
    base_only: true
    message: two challenges name the same pair of pillars
  - each: phases
    rule: this in quarters.agenda
    message: no quarter has this phase
  - each: actions
    rule: points <= action_points
    message: no company has the points for this action
  - rule: all(rockets > 0) and max(rockets) < score_track.to
    message: a rocket lies off the victory track
  - rule: score_track.from <= challenge_score(0, at(sort(challenges.target), -challenges_shown))
    message: the victory track cannot show a failed challenge

  # The examples
  - each: sample_ranking
    rule: count(sample_ranking where company = this.company and place < this.place) = 0
    message: the ranking names `= company.name` twice, in places `= join((sample_ranking where company = this.company).place, ", ", " and ")`
    hint: a company takes one place only, so name the company that earned this one
  - each: sample_ranking
    rule: at(sort(sample_ranking, -total, staff, slot), place) = this
    message: the totals and tie-breaks do not put `= company.name` in place `= place`
  - each: sample_program
    rule: total >= pillar.least_rank
    message: nobody of so low a rank may work in `= pillar.name`

rulings:
  - id: booster-count
    title: How many boosters
    text: The original gives two different totals. We follow its itemized list, which comes to `= sum(boosters.copies)`.
  - id: year-end
    title: The year’s end
    text: >-
      Executive bonuses fall due at the end of each year, after that quarter’s income. The last quarter has no Classes
      and no New order. The calendar leaves out Graduation until someone could graduate.
  - id: slot-benefits
    title: Slot benefits
    text: >-
      Money and VP arrive as the quarter opens. A training benefit cheapens one Train action, which still takes its
      point and a free lane. In a tie, the better slot is the one that plays earlier.
  - id: trainees
    title: Trainees
    text: >-
      They count as staff for diversity, bonuses and efficiency, but add to no pillar. They can be terminated, but not
      promoted, reassigned or poached.
  - id: no-desk
    title: No desk free
    text: >-
      You may hire or poach only someone you can seat, though a new hire may go straight into training. A graduate with
      no legal desk waits on your tracker, as a trainee, for the next Graduation.
  - id: static-pool
    title: The pool never refills
    text: Tiles do not slide down, and only a termination adds one. A terminated professional keeps every rank.
  - id: offers
    title: Offers
    text: >-
      Poaching is one offer and one answer. You must hold all the money that you offer, even with a Waiver. A refused
      offer costs its action points and no money.
  - id: booster-timing
    title: Booster timing
    text: >-
      Play boosters in your own turn of the Actions phase, as many as you like. An Overtime point may go toward a
      Promote or a Poach. A Waiver never covers a counter-offer or a bonus.
  - id: once-only
    title: Once only
    text: >-
      Reaching a milestone is enough, and it pays once in the game. Each rocket works once for each company, even if
      its score falls and climbs again. When several companies gain at once, go in slot order.
  - id: efficient
    title: The most efficient
    text: Compare implemented pillars first, and staff only among those tied. It takes at least one implemented pillar.
  - id: generalist
    title: The Generalist
    text: >-
      Your first professional’s background is lost. Ours has none, so it adds nothing to Diversity and works only where
      anyone is admitted.
  - id: who-is-ranked
    title: Who is ranked
    text: >-
      Only companies with someone in the pillar. The original’s example gives one company two places; we give the
      second to Telecom.
  - id: terminating
    title: Terminating needs a space
    text: It must be empty and in an open column. While the pool is full, nobody can be terminated.
  - id: fewer-pieces
    title: Fewer pieces
    text: >-
      The original marks every total, implemented pillar, background and closed space with a token, and bags the rank
      tokens. Here you read them off the table, and count money on your tracker. It is wordless; our pieces are not.
  - id: limits
    title: No limits
    text: >-
      Ranks have no ceiling and scores no floor. You may leave action points unspent. If tokens run short, or a figure
      leaves its track, keep count on paper. Companies that tie for the most VP share the win.

rulebooks:
  rules:
    source: rules.md
    cover: cover.hbs
    subtitle: Rules of play
    page: a5
    stylesheet: book.css
    fonts: { body: Zilla Slab, heading: Cinzel }
    colors: { text: "#1b2427", heading: "#0f5560", accent: "#a82a22", tint: "#f3f7f7" }
