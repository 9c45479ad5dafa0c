# yaml-language-server: $schema=schemas/game.schema.json
format: 1
name: Sysifus Corp
version: 1.1.0
designer: Wonmin Lee
tagline: It’s uphill all the way.
language: en
players: { min: 2, max: 4 }
minutes: { min: 60, max: 120 }
credits:
  - Game design by Wonmin Lee. This is an unofficial edition with its own text and art. The designer has not reviewed or endorsed it.
  - Sysifus Corp belongs to Wonmin Lee, whose consent you need to share this kit.

icons:
  influence: art/icons/influence.svg
  card: art/icons/card.svg
  project: art/icons/project.svg
  hour: art/icons/hour.svg
  memo: art/icons/memo.svg
  place: art/icons/place.svg
  move: art/icons/move.svg
  research: art/icons/research.svg
  square: art/icons/square.svg
  triangle: art/icons/triangle.svg
  circle: art/icons/circle.svg
  logo: art/icons/logo.svg
  project_type: game-icons:open-folder
  politics_type: game-icons:chess-knight
  employee_type: game-icons:tie
  reactive_type: game-icons:power-lightning

values:
  influence_cap: 5
  starting_influence: 0
  daily_hours: 3
  hand_size: 3
  empty_hand_size: 4
  project_hand_size: 2
  starting_memos: 1
  memo_limit: 1
  research: { draw: 3, put_back: 2, bonus: 1 }
  deck_kinds: 10
  deck_copies: 4
  deck_size: = deck_kinds * deck_copies
  # For `cutsheet playtest`. Try `--set with_certificates=false`.
  with_certificates: true
  # The same, for the ruling on stranded employees.
  with_rescue: true
  office: { columns: 5, rows: 5 }

formulas:
  refill_politics(held): if(held = 0, empty_hand_size, max(hand_size - held, 0))
  refill_projects(held): max(project_hand_size - held, 0)
  # A cost in words and icons, such as "3 {influence} and 1 {card}" or "X {influence}".
  times(number, variable): if(variable, if(number = 1, "X", text(number, "X")), text(number))
  price_tag(influence, cards, variable): >-
    text(if(influence > 0 or cards = 0, text(times(influence, variable), " {influence}"), ""),
    if(influence > 0 and cards > 0, " and ", ""),
    if(cards > 0, text(times(cards, variable), " {card}"), ""))
  # What a card with a range add-on costs in influence at a given distance.
  cost_at_range(card, distance): sum(card.cost.influence) + (distance - card.range) * at(card.addons, 1).influence

components:
  politics:
    name: Office Politics cards
    kind: cards
    size: poker
    front: politics.hbs
    back: politics-back.hbs
    piles: pile
    count: 100
    fields:
      type: { ref: types, description: "Project, Politics, Employee or Reactive." }
      cost:
        description: What the card costs. Leave it out for a free card, or list several, each with its text, for a choice.
        maxItems: 4
        list:
          record:
            influence: { type: integer, minimum: 0, default: 0 }
            cards: { type: integer, minimum: 0, default: 0 }
            text: { type: text, optional: true }
            tag: { type: text, formula: "price_tag(influence, cards, false)" }
      text: { type: text, description: "What the card does. {influence} and {card} print as icons." }
      range: { type: integer, minimum: 1, optional: true, description: How far the card reaches. }
      amount: { type: integer, minimum: 1, optional: true, description: The number that the text quotes. }
      addons:
        description: Extras bought on top of the cost. A variable one is paid X times.
        maxItems: 2
        list:
          record:
            influence: { type: integer, minimum: 0, default: 0 }
            cards: { type: integer, minimum: 0, default: 0 }
            variable: { type: boolean, default: false }
            text: text
            tag: { type: text, formula: "price_tag(influence, cards, variable)" }
      details: { type: text, optional: true, description: "The small print, for the reference." }
      flavor: { type: text, optional: true }
      art: { type: image, default: art/politics/blank.svg, description: A picture 5 wide to 3 high. }
      prop:
        description: An icon set into the picture, which is 200 units wide and 120 high.
        optional: true
        record:
          icon: icon
          x: { type: number, default: 102 }
          y: { type: number, default: 23 }
          size: { type: number, default: 54 }
      needs:
        description: What some other card in the deck must offer for this one to be of use.
        list: { enum: [card cost, large card cost, influence cost, card to answer, card to keep] }
      pile:
        type: text
        description: Its stack on a virtual table.
        formula: if(id in recommended.card.id, "Recommended deck", "Other Politics cards")
      alters_nothing: { type: boolean, default: false, description: A Project card that leaves the board as it is. }
      discarded_at_once: { type: boolean, default: false, description: It does not wait for the end of the day. }
      base_influence:
        type: integer
        description: The least influence that plays the card.
        formula: if(count(cost) = 0, 0, min(cost.influence))
      takes_influence: { type: boolean, formula: sum(cost.influence) + sum(addons.influence) > 0 }
      takes_cards: { type: boolean, formula: sum(cost.cards) + sum(addons.cards) > 0 }
      takes_several_cards:
        type: boolean
        formula: >-
          any(cost.cards > 1)
          or count(addons where cards > 0 and (variable or cards > 1 or any(cost.cards > 0))) > 0
    items: politics.yaml

  projects:
    name: Project cards
    kind: cards
    size: square
    front: project.hbs
    back: project-back.hbs
    count: 25
    fields:
      priority: { ref: priorities }
      influence: { type: integer, formula: priority.influence }
      sender: text
      email: text
      attachment: icon
    items: projects.yaml

  bosses:
    name: Boss cards
    kind: cards
    size: square
    front: boss.hbs
    piles: name
    count: 3
    fields: { title: text, mark: icon, color: color, cell: text, corner: text, daily_award: boolean, art: image }
    items:
      - id: square
        name: Square Boss
        title: Head of Process
        mark: square
        color: "#c23a2b"
        cell: a1
        corner: bottom left
        daily_award: false
        art: art/bosses/square.svg
      - id: triangle
        name: Triangle Boss
        title: Head of Growth
        mark: triangle
        color: "#237a49"
        cell: a5
        corner: top left
        daily_award: true
        art: art/bosses/triangle.svg
      - id: circle
        name: Circle Boss
        title: Head of Round Tables
        mark: circle
        color: "#2563b0"
        cell: e5
        corner: top right
        daily_award: false
        art: art/bosses/circle.svg

  start:
    name: Start card
    note: Two-sided.
    kind: cards
    size: square
    front: start.hbs
    back: start.hbs
    two_sided: true
    count: 1
    fields: { cell: text, corner: text }
    items:
      - { name: New Hire Orientation, aliases: [Performance Review], cell: e1, corner: bottom right }

  certificates:
    name: Certificates of Achievement
    note: Optional.
    kind: cards
    size: square
    front: certificate.hbs
    back: certificate-back.hbs
    secret: false
    piles: boss
    count: 12
    fields: { boss: { ref: bosses }, emblem: icon, amount: integer, text: text, citation: text }
    items: certificates.yaml

  datasheets:
    name: Employee Datasheets
    kind: sheet
    size: 190x128mm
    front: datasheet.hbs
    count: 4
    items:
      - { for: { employee: staff }, name: "`= employee.name` Datasheet" }

  employees:
    name: Employee tokens
    kind: tokens
    size: 20mm
    front: employee.hbs
    count: 4
    items:
      - { for: { employee: staff }, name: "`= employee.name` token" }

  trackers:
    name: Influence trackers
    kind: tokens
    size: 20mm
    front: tracker.hbs
    count: 4
    items:
      - { for: { employee: staff }, name: "`= employee.name` tracker" }

  workhours:
    name: Workhour tokens
    kind: tokens
    size: 20mm
    front: workhour.hbs
    count: 20
    fields: { label: text, mark: icon, color: color }
    items:
      - { id: black, name: Black Workhour, copies: 14, label: Any task, mark: hour, color: "#1f2a3c" }
      - { id: place, name: Place Workhour, copies: 2, label: Place, mark: place, color: "#c23a2b" }
      - { id: research, name: Research Workhour, copies: 2, label: Research, mark: research, color: "#237a49" }
      - { id: move, name: Move Workhour, copies: 2, label: Move, mark: move, color: "#2563b0" }

  memos:
    name: Memo tokens
    kind: tokens
    size: 20mm
    front: memo.hbs
    count: 5

  standees:
    name: Employee standees
    note: Optional.
    kind: standees
    size: 24x38mm
    front: standee.hbs
    back: standee.hbs
    count: 4
    items:
      - { for: { employee: staff }, name: "`= employee.name` standee" }

  board:
    name: Office board
    note: Or draw 5 × 5 cells of 66 mm.
    kind: board
    size: 350x376mm
    grid: { columns: 5, rows: 5, cell: 66x66mm, left: 10mm, top: 36mm }
    front: board.hbs

  box:
    name: Tuck box
    note: Holds the Office Politics cards.
    kind: box
    holds: politics
    front: box.hbs
    back: box-back.hbs
    side: box-side.hbs

first_game:
  politics: recommended.card
  certificates: 0
  datasheets: players
  employees: players
  trackers: players
  workhours:
    copies: if(id = "black", daily_hours * players + item(politics, "Work Overtime").amount, copies)
  standees: 0
  box: 0

tables:
  types:
    name: Types of Office Politics card
    fields: { cards: integer, mark: icon, color: color, purpose: text }
    items:
      - { name: Project, cards: 9, mark: project_type, color: "#11727b", purpose: Meddles with Projects on the board. }
      - { name: Politics, cards: 6, mark: politics_type, color: "#71398c", purpose: "Gains, keeps or cheapens cards." }
      - { name: Employee, cards: 6, mark: employee_type, color: "#b35a0b", purpose: "Helps you, or happens to a rival." }
      - { name: Reactive, cards: 4, mark: reactive_type, color: "#b32644", purpose: "Interrupts, on anyone’s workday." }

  priorities:
    name: Project priorities
    fields:
      influence: { type: integer, minimum: 0 }
      cards: integer
      notes: { list: { enum: [N, NE, E, SE, S, SW, W, NW] }, uniqueItems: true }
      color: color
    items:
      - { name: Routine, influence: 0, cards: 6, notes: [W, SW, S, SE, E], color: "#5b6779" }
      - { name: Standard, influence: 1, cards: 10, notes: [SW, S, SE], color: "#11727b" }
      - { name: Urgent, influence: 2, cards: 5, notes: [W, SW, S], color: "#b35a0b" }
      - { name: Critical, influence: 3, cards: 4, notes: [SW, S], color: "#b32644" }

  staff:
    name: The new hires
    fields: { color: color, figure: image, portrait: image }
    items:
      - { name: Sales, color: "#ee8a22", figure: art/employees/orange.svg, portrait: art/employees/orange-head.svg }
      - { name: Finance, color: "#2fa79b", figure: art/employees/teal.svg, portrait: art/employees/teal-head.svg }
      - { name: Legal, color: "#a06cc0", figure: art/employees/purple.svg, portrait: art/employees/purple-head.svg }
      - { name: Design, color: "#ec7fa4", figure: art/employees/pink.svg, portrait: art/employees/pink-head.svg }

  recommended:
    name: The recommended deck
    fields: { card: { ref: politics } }
    items:
      - { card: Call in a Favor }
      - { card: Spread a Rumor }
      - { card: Restructure Priorities }
      - { card: Belittle the Competition }
      - { card: Reschedule the Meeting }
      - { card: Work Overtime }
      - { card: Suck Up to Seniors }
      - { card: Steal the Credit }
      - { card: Stand In for Someone }
      - { card: Report to HR }

  sample_day:
    name: The sample workday
    fields:
      step: integer
      hours: { type: integer, default: 0 }
      influence: { type: integer, default: 0 }
      cards: { type: integer, default: 0 }
      tiles: { type: integer, default: 0 }
      hours_left: { type: integer, formula: sum((sample_day where step <= this.step).hours) }
      influence_held: { type: integer, formula: sum((sample_day where step <= this.step).influence) }
      cards_held: { type: integer, formula: sum((sample_day where step <= this.step).cards) }
      projects_held: { type: integer, formula: sum((sample_day where step <= this.step).tiles) }
    items: sample-day.yaml

checks:
  - rule: sum(politics.copies) = count(politics) * deck_copies
    message: every Office Politics card needs `= deck_copies` copies
  - each: types
    rule: count(politics where type = this) = this.cards
    base_only: true
    message: there should be `= cards` different `= name` cards
  - each: politics
    rule: all(cost.influence <= influence_cap) and all(addons.influence <= influence_cap - base_influence)
    message: nobody can pay for this card, because influence stops at `= influence_cap`
    hint: lower its cost, or the cost of its add-on
  - each: politics
    rule: type.name != "Reactive" or count(cost) + count(addons) = 0
    message: Reactive cards cost nothing
    hint: remove its `cost` and `addons`, or give it another type
  - each: politics
    rule: count(addons where influence + cards = 0) = 0
    message: an add-on must cost something
    hint: give it `influence` or `cards`
  - each: politics
    rule: count(cost) < 2 or count(cost where blank(text)) = 0
    message: each cost to choose from must say what it buys
    hint: give each entry of `cost` a `text`
  - each: priorities
    rule: count(projects where priority = this) = this.cards
    base_only: true
    message: there should be `= cards` Projects that pay `= influence` influence
  - each: bosses
    rule: count(certificates where boss = this) >= players.max
    message: the last employee to visit would find no Certificate
  - rule: item(workhours, "black").copies >= daily_hours * players.max + item(politics, "Work Overtime").amount
    message: too few black Workhours for `= players.max` employees and a day of overtime
  - rule: sum(memos.copies) >= starting_memos * players.max and starting_memos <= memo_limit
    message: the starting Memos cannot be handed out
  - rule: count(staff) >= players.max
    message: every employee needs a Datasheet, a token and a tracker
  - rule: deck_size >= empty_hand_size * players.max + research.draw
    message: the deck is too small to fill every hand and leave cards to Research
  - rule: sum(projects.copies) >= office.columns * office.rows - count(bosses) - count(start)
    message: too few Projects to fill the office
  - rule: count(unique(recommended.card.name)) = deck_kinds
    message: the recommended deck needs `= deck_kinds` different cards
  - each: sample_day
    rule: >-
      min(hours_left, influence_held, cards_held, projects_held) >= 0 and influence_held <= influence_cap
    message: the sample workday spends more than the employee has

decks:
  politics:
    name: Office Politics deck
    from: politics
    checks:
      - rule: count(deck) = deck_kinds
        message: a deck has exactly `= deck_kinds` different cards
      - each: deck
        rule: copies = deck_copies
        message: a deck has exactly `= deck_copies` copies of each card
      - level: warning
        rule: count(deck where type.name = "Project" and not alters_nothing) > 0
        message: no card can alter a Project, so a badly placed one blocks its cell for good
        hint: swap in a card such as Spread a Rumor or Call in a Favor
      - each: deck where "card cost" in needs
        level: warning
        rule: count(deck where takes_cards and id != this.id) > 0
        message: "`= name` helps to pay card costs, but no other card in this deck has one"
        hint: swap it out, or add a card such as Steal the Credit
      - each: deck where "large card cost" in needs
        level: warning
        rule: count(deck where takes_several_cards and id != this.id) > 0
        message: "`= name` pays for several cards at once, but nothing in this deck costs more than one"
        hint: swap it out, or add a card such as Steal the Credit
      - each: deck where "influence cost" in needs
        level: warning
        rule: count(deck where takes_influence and id != this.id) > 0
        message: "`= name` is about influence, but no other card in this deck costs any"
        hint: swap it out, or add a card such as Work Overtime
      - each: deck where "card to answer" in needs
        level: warning
        rule: count(deck where type.name != "Reactive") > 0
        message: "`= name` cannot answer Reactive cards, and this deck has no others"
        hint: add a card of another type
      - each: deck where "card to keep" in needs
        level: warning
        rule: count(deck where type.name != "Reactive" and not discarded_at_once and id != this.id) > 0
        message: "`= name` has nothing to keep, because every other card in this deck is discarded at once"
        hint: swap it out, or add a card such as Spread a Rumor
    report:
      - { title: Type mix, chart: type.name }
      - { title: Cost curve (least influence to play), chart: base_influence }
      - { title: Opening hand, odds: type.name, draw: hand_size }

play: play.yaml

rulings:
  - id: review
    title: Stragglers
    text: >-
      An employee who never leaves Orientation cannot hold up your career. Flipped or not, the start card is the
      Performance Review for anyone who has visited every Boss.
  - id: arrivals
    title: Arrivals
    text: >-
      Any number of employees may share a card. Any arrival counts as a visit or a return, even by a swap or on a
      rival’s workday. If one effect brings several winners home, they share the Promotion.
  - id: visits
    title: Recording visits
    text: Tick the Boss’s box on your Datasheet in pencil. A visit is never lost.
  - id: fixed-cards
    title: Corner cards
    text: The Bosses and the start card are not Projects. They pay no influence, and nothing moves, turns or removes them.
  - id: range
    title: Measuring range
    text: >-
      Count steps as a chess king moves, over cards and empty cells alike. A longer range also reaches anything
      nearer, but your own cell is in range only where the card says so.
  - id: riders
    title: Riding along
    text: An employee carried by a moving Project has not moved onto it, and gains no influence.
  - id: memos
    title: Memo supply
    text: >-
      A Memo needs a card at both ends, and goes back to the supply only if one of those two is altered. A diagonal
      Memo ignores the other two cards at its corner. Extra Workhours are not limited: use coins if the tokens run out.
  - id: stranded
    title: Stranded employees
    text: >-
      While the supply has no Memo, the task that takes one may take any Memo off the board instead. If you end your
      day with no Project in hand and no card next to you, take a Project at random from a rival of your choice.
  - id: reactions
    title: Reaction timing
    text: >-
      Play Reactive cards on anyone’s workday, after the choices and costs are announced and before the effect. The
      last one played resolves first. A card played on a rival’s day is discarded once it resolves, and you refill
      only when your own day ends.
  - id: certificates
    title: Tenure
    text: A Certificate is free to use, and is not an Office Politics card, so no Reactive card can cancel it.
  - id: blame
    title: Acting for someone else
    text: >-
      [[Pass the Blame]] cannot name the card’s owner. It undoes the card’s choices and payment. The new chooser must
      use it legally, and only in a way that its owner can afford.
  - id: volunteers
    title: Volunteers
    text: Whoever plays [[Volunteer Coworkers]] picks each rival’s way. A rival who has nowhere to go stays put.
  - id: cliques
    title: Larger cliques
    text: "[[Establish a Clique]] may rearrange its Projects in any way that leaves none where it was."
  - id: payments
    title: Payments
    text: >-
      Cards spent on a cost are discarded at once. [[Fan the Flames]] cannot keep them, nor another copy of itself.
      [[Stand In for Someone]] gives no change, and counts extra only in a cost.
  - id: discounts
    title: Discounts
    text: >-
      [[Develop Relationships]] takes one discount off each card’s total, add-on included. A second copy on the same
      day does nothing more.
  - id: slacking
    title: Slacking
    text: >-
      [[Slack Off]] may be played with no extra cards. Rivals lose only what they have, and you keep only what fits
      under your cap.
  - id: checklist
    title: Rows and columns
    text: "[[Reorganize the Checklist]] works on columns as well as rows, however far from you."
  - id: empty-decks
    title: Empty decks
    text: >-
      Spent Projects have their own discard pile. When either deck runs out, shuffle its discards to make a new one. If
      there are none, draw nothing.

x-book: &book
  page: a5
  columns: 2
  stylesheet: handbook.css
  fonts: { body: Source Sans 3, heading: Oswald }
  colors: { text: "#1f2a3c", heading: "#1f2a3c", accent: "#c23a2b", tint: "#fff5d1" }

rulebooks:
  rules:
    <<: *book
    source: rules.md
    cover: rules-cover.hbs
    subtitle: Employee Handbook
  reference:
    <<: *book
    source: reference.md
    cover: reference-cover.hbs
    subtitle: Office Politics Reference

translations:
  de:
    file: lang/de.po
    credit: Die deutsche Fassung wurde von einem Sprachmodell übersetzt und nicht muttersprachlich geprüft.

