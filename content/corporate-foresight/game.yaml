# yaml-language-server: $schema=schemas/game.schema.json
format: 1
name: Corporate Foresight
version: 1.1.0
tagline: The Foresight Saga
players: 2
play: play.yaml
credits:
  - Corporate Foresight is also titled The Foresight Saga. Its original rules name no designer.
  - This is an unofficial edition with its own text and art. The designer has not reviewed or endorsed it.
  - The game belongs to its designer, whose consent you need to share this kit.

icons:
  foresight: game-icons:crystal-ball
  king: game-icons:chess-king
  knight: game-icons:chess-knight
  dollar: art/dollar.svg

values:
  files: [a, b, c, d, e, f, g, h]
  board_size: = count(files)
  starting_dollars: 8
  role_limit: 2
  picks: = board_size - sum((roles where rank = "leader").limit)
  event_interval: 5
  longest_delay: 12
  pitch_roll: 4
  repetitions: 3
  # What the bots play. From Level 2 they take these line-ups, Ivory's first, or choose their own.
  playtest_level: 1
  playtest_lineups: [establishment, disruptors]
  playtest_free_choice: false

formulas:
  half(number): ceil(number / 2)
  # Places and rows are counted from the company's own seat: from its left, and from its back row.
  square(company, place, row): >-
    if(company.sits_south, text(at(files, place), row), text(at(files, -place), board_size + 1 - row))
  starting_squares(piece, lineup): >-
    if(piece.role.rank = "capital",
    each(range(1, starting_dollars), square(piece.company, it, 2)),
    each(range(1, board_size) where at(lineup.back_row, it) = piece.role, square(piece.company, it, 1)))
  headcount(lineup, role): sum(range(1, count(lineup.back_row)), if(at(lineup.back_row, it) = role, 1, 0))
  in_lineup(role, lineup): role.rank = "capital" or role in lineup.back_row
  # Its diagram needs more room than the others.
  goes_far(role): not blank(role.moves.path) or role.range = "6"
  dice_words(number): if(number = 1, "d6", text(number, "d6"))

x-move: &move
  directions: { type: text, optional: true }
  range: { type: text, optional: true }
  leap: { list: integer }
  path: { type: text, optional: true }
  mimic: { type: boolean, default: false }
  over: { enum: [nothing, friends, enemies, all], default: nothing }
  capture: { enum: [land, stop, sweep, none, only], default: land }
  removes_friends: { type: boolean, default: false }
  leash: { type: boolean, default: false }
  near: { ref: roles, optional: true }
  within: { type: integer, optional: true }

components:
  board:
    name: Board
    kind: board
    size: 356x356mm
    grid: { columns: 8, rows: 8, cell: 40x40mm }
    front: board.hbs

  pieces:
    name: Pieces
    kind: tiles
    size: 32x32mm
    front: piece.hbs
    piles: name
    count: 106
    items:
      - for: { company: companies, role: roles }
        name: "`= company.name` `= role.name`"
        copies: = role.limit

  roles:
    name: Role cards
    kind: cards
    size: poker
    front: role.hbs
    back: card-back.hbs
    secret: false
    count: 20
    fields:
      short: { type: text, optional: true, description: "For the piece, where the name is too long." }
      label: { type: text, maxLength: 8, formula: "if(blank(short), name, short)" }
      title: text
      rank: { ref: ranks }
      emblem: icon
      limit: { type: integer, minimum: 1, default: = role_limit, description: The most that a company may have on the board. }
      exempt: { type: boolean, default: false, description: A ruling frees this role from the limit on officers. }
      counts_as: { ref: roles, optional: true, description: A role that this one also fills for options and events. }
      moves: { minItems: 1, list: { record: *move } }
      text: { type: text, description: Where it goes. }
      restriction: { type: text, optional: true }
      range: { type: text, optional: true, formula: "at(moves, 1).range" }
      jumps:
        type: text
        formula: >-
          if(any(moves.removes_friends), "Friends, who are lost.",
          if(any(moves.over = "all"), "Any piece.",
          if(any(moves.over = "friends"), "Friends only.",
          if(any(moves.over = "enemies"), "Enemies only.", "Nothing."))))
      takes:
        type: text
        formula: >-
          if(any(moves.capture = "sweep"), "Every enemy on its route.",
          if(any(moves.capture = "stop") and not blank(moves.leap), "Where it lands. It may stop short to land on an enemy.",
          if(any(moves.capture = "only"), "Diagonally. At Level 1, only forward.", "Where it lands.")))
    items: roles.yaml

  options:
    name: Strategic Option cards
    kind: cards
    size: poker
    front: option.hbs
    back: card-back.hbs
    secret: false
    count: 9
    fields:
      needs:
        description: The officers that must be on the board.
        minItems: 1
        list:
          record:
            role: { ref: roles }
            number: { type: integer, minimum: 1, default: 1 }
      needs_text:
        type: text
        formula: join(each(needs, if(number > 1, text(number, " ", role.name), role.name)), " and ")
      standing: { type: boolean, default: false, description: "It is always in force, and costs no turn." }
      from: { ref: roles, optional: true }
      to: { ref: roles, optional: true }
      emblem: icon
      text: text
      flavor: text
    items: options.yaml

  aids:
    name: Player aids
    kind: cards
    size: poker
    front: aid.hbs
    back: card-back.hbs
    piles: name
    secret: false
    count: 6
    items:
      - { id: turn, name: Order of Business, copies: = count(companies) }
      - { id: marks, name: Reading a Move, copies: = count(companies) }
      - { id: funding, name: Funding, copies: = count(companies) }

  ledgers:
    name: Company ledgers
    kind: sheet
    size: 190x126mm
    front: ledger.hbs
    count: 2
    items:
      - { for: { company: companies }, name: "`= company.name` ledger" }

  markers:
    name: Ledger markers
    kind: tokens
    size: 16mm
    front: marker.hbs
    count: 4
    fields: { emblem: icon }
    items:
      - { name: Calendar marker, emblem: foresight, copies: = count(companies) }
      - { name: Delay marker, emblem: "game-icons:hourglass", copies: = count(companies) }

  forecast:
    name: Event table
    kind: sheet
    size: 190x254mm
    front: events.hbs

  dice:
    name: Dice
    kind: supply
    fields: { sides: integer, emblem: icon }
    items:
      - { id: d12, name: Twelve-sided die, sides: 12, emblem: "game-icons:d12", provenance: inferred }
      - { id: d6, name: Six-sided dice, sides: 6, copies: 2, emblem: "game-icons:rolling-dices" }

first_game:
  pieces: { copies: 'if(role.rank = "capital", starting_dollars, headcount(item(lineups, "level-1"), role))' }
  roles: roles where in_lineup(it, item(lineups, "level-1"))
  aids: { rows: 'aids where id != "funding"', copies: 'if(id = "turn", copies, 1)' }
  options: 0
  ledgers: 0
  markers: 0
  forecast: 0
  dice: 0

tables:
  companies:
    fields: { sits_south: boolean, dark: boolean }
    items:
      - { name: Ivory, sits_south: true, dark: false }
      - { name: Oxblood, sits_south: false, dark: true }

  ranks:
    fields: { officer: { type: boolean, default: true }, color: color }
    items:
      - { id: capital, name: Capital, officer: false, color: "#6b5316" }
      - { id: leader, name: Leader, officer: false, color: "#641a24" }
      - { id: senior, name: Senior Executive, color: "#14402f" }
      - { id: director, name: Director, color: "#3d2547" }
      - { id: middle, name: Middle Manager, color: "#1f3a54" }

  lineups:
    name: Line-ups
    fields:
      back_row: { description: From its owner’s left to right., list: { ref: roles } }
    items:
      - { id: level-1, name: Level 1 line-up, back_row: [hr, sm, cfo, ceo, chairperson, cfo, sm, hr] }
      - id: establishment
        name: The Establishment
        back_row: [hr, sm, cfo, ceo, chairperson, board-member, coo, hr]
        provenance: stand-in
      - id: disruptors
        name: The Disruptors
        back_row: [eq-td, sm, cfo, chairperson, ceo, seo, eeo, quality-manager]
        provenance: stand-in

  budgets:
    name: Funded Dollar Spends
    fields:
      cfos: { type: integer, default: 0 }
      sms: { type: integer, default: 0 }
      rds: { type: integer, default: 0 }
      quality: { type: boolean, default: false }
      emblem: { type: icon, formula: 'item(roles, "Dollar Spend").emblem' }
      moves: { list: { record: { directions: text, range: integer, capture: { type: text, default: land } } } }
    items:
      - id: unfunded
        name: No funding
        moves: &funded
          - { directions: sideways, range: 1, capture: none }
          - { directions: forward, range: = cfos, capture: none }
          - { directions: forward, range: "= if(quality and cfos > 0, 1, 0)", capture: only }
          - { directions: forward-diagonal, range: = sms }
          - { directions: back, range: = rds, capture: none }
          - { directions: back-diagonal, range: "= if(sms > 0, rds, 0)" }
      - { id: growth, name: "2 CFO, 1 S&M", cfos: 2, sms: 1, moves: *funded }
      - { id: balanced, name: "1 CFO, 2 S&M, 1 R&D", cfos: 1, sms: 2, rds: 1, moves: *funded }
      - { id: quality, name: "1 CFO, 1 Quality Manager", cfos: 1, quality: true, moves: *funded }

  marks:
    name: Marks in a diagram
    fields: { moves: { list: { record: *move } } }
    items:
      - { name: Needs a clear way, moves: [{ directions: forward }] }
      - { name: Jumps any piece, moves: [{ directions: forward, over: all }] }
      - { name: Jumps friends, moves: [{ directions: forward, over: friends }] }
      - { name: Jumps enemies, moves: [{ directions: forward, over: enemies }] }
      - { name: Cannot take here, moves: [{ directions: forward, capture: none }] }
      - { name: Goes here only to take, moves: [{ directions: forward, capture: only }] }
      - { name: Jumped friends are lost, moves: [{ directions: forward, over: friends, removes_friends: true }] }
      - { name: Takes all on its route, moves: [{ directions: forward, path: "forward, right", over: all, capture: sweep }] }
      - { name: Any distance, moves: [{ directions: forward, range: any }] }

  events:
    name: Future Foresight events
    roll: d12
    fields:
      emblem: icon
      dice: { type: integer, default: 0, description: How many six-sided dice it rolls. }
      delays: { type: boolean, default: false, description: The dice count turns to miss. }
      amount: { type: integer, optional: true }
      text: text
      helpers: { description: The officers that its fix calls for., list: { ref: roles } }
      fix: { type: text, default: 'Halved by `= join(helpers.name, " together with ")`.' }
    items: events.yaml

checks:
  - each: roles where rank.officer and not exempt
    rule: limit <= role_limit
    message: a company gets `= limit` of the `= name`, but may never have more than `= role_limit` officers in one role
    hint: "lower its `limit`, or make a ruling and write `exempt: true`"
  - each: roles
    rule: count(roles where label = this.label) = 1
    message: more than one role is called `= label`, so players could not tell which move is meant
    hint: give each role a name of its own
  - each: roles
    rule: count(roles where emblem = this.emblem) = 1
    message: the `= name` shares its emblem with another role, so their pieces look alike
  - rule: starting_dollars = board_size
    message: the Dollar Spends must fill one row of the board
  - each: lineups
    rule: count(back_row) = board_size
    message: a back row has `= board_size` squares to fill
  - each: lineups
    rule: count(roles where headcount(this, it) > limit) = 0
    message: this line-up has too many of the `= join((roles where headcount(this, it) > limit).name)`
  - each: lineups
    rule: all(roles where rank = "leader", headcount(this, it) = limit)
    message: every line-up needs its Chairperson and its CEO
  - rule: item(roles, "Dollar Spend").limit >= starting_dollars * count(companies)
    message: a company that poaches every enemy Dollar Spend would run out of pieces
  - each: options
    rule: all(needs, number <= role.limit) and sum(needs.number) <= picks
    message: no company can have the `= needs_text` that this option needs
  - each: events
    rule: this.dice <= item(game.dice, "d6").copies
    message: this event rolls more dice than the game has
  - each: events where delays
    rule: max(rolls(this.dice, d6)) <= longest_delay
    message: the Delay track is too short for this event
  - rule: count(events) = item(dice, "d12").sides
    message: the event die needs one side for each event

rulings:
  - id: dollar-captures
    title: Dollar Spend captures
    text: >-
      The original both lets a Dollar Spend take wherever it moves and limits it to diagonals. Here it takes
      diagonally: forward at Level 1, and later along any diagonal that is funded. The spares are ours.
  - id: funding
    title: Whose funding
    text: >-
      Only your own officers count. A sideways step needs none, every diagonal needs an [[S&M]], and
      [[Zero Defects]] still needs a [[CFO]].
  - id: training
    title: Two trainers
    text: >-
      The original gives T&D two unrelated moves. We made them two roles, and named one [[senior-td]]. It counts as a
      [[td]], but each has its own limit.
  - id: board-members
    title: A larger board
    text: >-
      The original lists `= item(roles, "Board Member").limit` [[Board Member|Board Members]], yet allows only
      `= role_limit` of any officer. They are the one exception.
  - id: union
    title: The missing representative
    text: One event calls for a Union Representative, who has no piece or move. The [[IR Officer]] does that job.
  - id: distances
    title: Distances
    text: >-
      A number of squares is the most that a piece may go, in one straight line. “Down the board” includes coming
      back. The [[COO]] counts its distance from the [[CEO]] in king’s steps, and only when the COO moves.
      A piece that is already past the front piece may still move, but not forward.
  - id: jumps
    title: Taking friends
    text: >-
      Where the original takes “any piece”, we read an enemy. It lets some officers remove every friend that they jump.
      We bar them from jumping their own [[Chairperson]].
  - id: shapes
    title: L, Z and U
    text: >-
      Every L, even HR’s “2 by 3”, is a chess knight’s, with either leg first. An L cut short need not have had room
      to finish. The last leg of a Z repeats the first, that of a U reverses it, and both stay on the board.
  - id: ceo
    title: The CEO’s reach
    text: >-
      It goes any distance, and a copied route must be clear. [[Free Rein]] does not set it down anywhere it likes,
      which would win on the first turn.
  - id: options
    title: Timing of options
    text: >-
      The original has options replace a move, yet some need a capture and some are moves. The former take your next
      turn, and the latter are always in force. Only [[Succession]] makes a Chairperson, and it cannot wait.
  - id: hiring
    title: The hiring square
    text: >-
      The original “converts” pieces, and does not say where. Hiring onto your back row, promoting in place, the
      reserve, the Losses and the options’ names are ours.
  - id: ranks
    title: Directors
    text: >-
      The original lists the [[SEO]], [[EQ-SEO]] and [[Board Member]] under Middle Management, but its events treat
      them apart. We call them Directors. An EQ officer also counts as the plain one.
  - id: event-die
    title: The event die
    text: >-
      The events run from 1 to `= count(events)`, which neither one six-sided die nor two can cover. Use a
      twelve-sided die.
  - id: event-timing
    title: When events strike
    text: >-
      The original never says when to roll, or who suffers. Rolling for yourself every `= event_interval` turns is
      our invention, and has not been play-tested.
  - id: rounding
    title: Halves and retreats
    text: >-
      Rounding halves up, retreating the rearmost first whatever your Funding, and losing no more than you have on the
      board are ours.
  - id: pitches
    title: Judging a pitch
    text: >-
      In a [[Global Downturn]] or a [[Board Reshuffle]], the original has your own team agree the plan. We add that you
      say it aloud, and that it brings back no pieces. For a [[Local Downturn]] it names no judge, so the rival and the
      die are ours. Success there spares you a turn, so failure costs one.
  - id: draws
    title: Draws and missed turns
    text: >-
      The original has no draw. Ours by repetition counts no position while a company is missing turns, so that an
      event cannot force one.
  - id: chess
    title: Gaps in the rules
    text: >-
      Who starts, the order of placing, passing and the two companies’ names are ours. Line-ups are read from each
      owner’s seat.

rulebooks:
  rules:
    source: rules.md
    cover: cover.hbs
    subtitle: Rules of Play
    page: a5
    stylesheet: book.css
    fonts: { body: Alegreya, heading: Cinzel }
    colors: { text: "#221d18", heading: "#14402f", accent: "#641a24", tint: "#faf6ea" }
