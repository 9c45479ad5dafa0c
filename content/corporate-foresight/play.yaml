# yaml-language-server: $schema=schemas/play.schema.json
# The rules as steps, for `cutsheet playtest`. Moves, options and events take their facts from their rows.

zones:
  squares: { holds: pieces, grid: board }
  reserve: { holds: pieces, per: player }
  losses: { holds: pieces, per: player }
  on_offer: { holds: options }

counters:
  level: { start: playtest_level }
  # A company's pieces on the board. Every step that adds or removes one ends with `call_roll`.
  staff: { per: player, holds: pieces, many: true }
  taken: { per: player, holds: pieces, many: true }
  calendar: { per: player }
  delay: { per: player, max: longest_delay }
  stalled: { per: player, start: false }
  retreating: { holds: pieces, many: true }
  # Each position so far, with how many times it had then come up.
  history: { holds: text, many: true }

  # What a role's moves come to, worked out once.
  side: { per: pieces, holds: player }
  ways: { per: pieces, holds: text, many: true, start: "compass(at(role.moves, 1).directions)" }
  reach: { per: pieces, start: 'first([range(1, board_size) where text(it) = role.range, if(role.range = "any", board_size, 1)])' }
  posts: { per: pieces, holds: text, many: true, start: "[role.id, role.counts_as.id] where not blank(it)" }
  leaps: { per: pieces, start: false }
  winds: { per: pieces, start: false }
  mimics: { per: pieces, start: false }
  leashed: { per: pieces, start: false }
  anchor: { per: pieces, holds: roles, start: first(role.moves.near) }
  over_friends: { per: pieces, start: false }
  over_enemies: { per: pieces, start: false }
  climbs: { per: pieces, start: false }
  stops_short: { per: pieces, start: false }
  sweeps: { per: pieces, start: false }
  is_dollar: { per: pieces, start: false }
  # For the bots.
  worth: { per: pieces, start: 'if(role.rank = "capital", 1, if(role.rank = "leader", 8, 4))' }

values:
  dollars: staff where is_dollar
  chair: first(staff where "chairperson" in posts)
  front: max(staff, advance(space))
  vacancies: squares where empty and advance(it) = 1
  lineup: item(lineups, if(level = 1, "level-1", at(playtest_lineups, seat)))
  has_free_rein: is_staffed(item(options, "Free Rein"))
  has_zero_defects: is_staffed(item(options, "Zero Defects"))
  cfos: if(level = 1, 1, serving("cfo"))
  sms: if(level = 1, 1, serving("sm"))
  rds: if(level = 1, 0, serving("rd"))
  is_held_up: delay > 0 or stalled
  has_heir: is_staffed(item(options, "Succession")) and serving("board-member") > 0 and not is_held_up
  layout: join([me.name, each(squares.top, text(name, space.name))])
  # For the bots. Only pieces that could be in line are asked.
  threatens: >-
    not blank(next.chair) and
    any(staff where might_reach(it, next.chair.space), next.chair.space in targets(it) or sweeps_up(it, next.chair.space))

formulas:
  compass(words): >-
    if(words = "all", ["N", "NE", "E", "SE", "S", "SW", "W", "NW"],
    if(words = "orthogonal", ["N", "E", "S", "W"],
    if(words = "diagonal", ["NE", "SE", "SW", "NW"],
    if(words = "forward, back, diagonal", ["N", "NE", "SE", "S", "SW", "NW"], ["N"] where false))))
  facing_rival(points): turned(points, 2 * (seat - 1))
  advance(spot): if(seat = 1, spot.row, board_size + 1 - spot.row)
  serving(post): count(staff where post in posts)
  is_staffed(option): level > 1 and all(option.needs, serving(role.id) >= number)
  is_enemy(spot): not spot.empty and spot.top.side != me
  blocks(piece, other): >-
    if(other.side != me, not piece.over_enemies,
    if(piece.climbs, other = chair, not piece.over_friends and not (piece.mimics and has_free_rein)))

  # Straight lines. Each ends at the first piece that blocks it.
  within(piece, spots, most): spots where distance(piece.space, it) <= most
  unblocked(piece, spots, most): >-
    within(piece, spots, min(most, each(spots where not empty and blocks(piece, top), distance(piece.space, it))))
  lines(piece, points, most): '[each(points, unblocked(piece, beyond(piece.space, it), most))]'
  dollar_targets(piece): >-
    [piece.space.sides where empty and row = piece.space.row,
    lines(piece, facing_rival(["N"]), cfos) where empty or has_zero_defects and distance(piece.space, it) = 1,
    lines(piece, facing_rival(["NE", "NW"]), sms) where level > 1 or not empty,
    if(rds = 0, piece.space.sides where false,
    [lines(piece, facing_rival(["S"]), rds) where empty, lines(piece, facing_rival(["SE", "SW"]), min(sms, 1) * rds)])]

  # An L has 16 routes, and so have the Z and the U together: four headings, two hands and two shapes.
  heading(n): turned("N", n)
  handed(n): if(mod(n, 8) < 4, 1, -1)
  onward(spot, second, third): '[spot, toward(spot, second), toward(toward(spot, second), third)] where not blank(it)'
  ell(spot, n): onward(toward(spot, heading(n)), heading(n + if(n < 8, 0, handed(n))), heading(n + handed(n)))
  leg(spot, point): '[toward(spot, point), leg_end(spot, point)] where not blank(it)'
  leg_end(spot, point): toward(toward(spot, point), point)
  three_legs(spot, out, slant, last): >-
    [leg(spot, out), leg(leg_end(spot, out), slant), leg(leg_end(leg_end(spot, out), slant), last)]
  zed(spot, n): three_legs(spot, heading(n), turned(if(handed(n) = 1, "NE", "NW"), n), heading(n + if(n < 8, 0, 2)))
  route(piece, n): if(piece.leaps, ell(piece.space, n), zed(piece.space, n))
  before(spots, spot): spots where position(it, spots) < position(spot, spots)
  ends(piece, spots, steps): >-
    (spots where count(spots) = steps and it = at(spots, -1) or piece.stops_short and is_enemy(it))
    where not any(before(spots, it).top, blocks(piece, it))
  bent_targets(piece, with_ell, with_zed): >-
    [each(range(0, if(with_ell, 15, -1)), ends(piece, ell(piece.space, it), 3)),
    each(range(0, if(with_zed, 15, -1)), ends(piece, zed(piece.space, it), 6))]
  routes_to(piece, spot): range(0, 15) where spot in ends(piece, route(piece, it), if(piece.leaps, 3, 6))

  # The CEO's own lines include every line that it could copy.
  officer_targets(piece): >-
    unique([lines(piece, piece.ways, piece.reach),
    bent_targets(piece, piece.leaps or piece.mimics and any(staff.leaps), piece.winds or piece.mimics and any(staff.winds))])
  may_end(piece, spot): >-
    (not piece.leashed or advance(spot) <= front or piece.mimics and has_free_rein) and
    (blank(piece.anchor) or all(staff where role = piece.anchor, distance(space, spot) <= max(piece.role.moves.within)))
  targets(piece): >-
    if(piece.is_dollar, dollar_targets(piece), officer_targets(piece)) where (empty or top.side != me) and may_end(piece, it)

  spare(wanted): first([reserve, losses] where role = wanted)

  might_reach(piece, spot): >-
    (distance(piece.space, spot) <= if(piece.is_dollar, role_limit, piece.reach) and not blank(direction(piece.space, spot)))
    or (piece.leaps or piece.mimics) and distance(piece.space, spot) <= 2
    or min(abs(piece.space.row - spot.row), abs(piece.space.column - spot.column)) <= 2 and
    (piece.winds or piece.mimics and mod(distance(piece.space, spot), 4) = 2 and any(staff.winds))
  sweeps_up(piece, spot): >-
    piece.sweeps and (piece.leaps or piece.winds) and
    any(range(0, 15), spot in route(piece, it) and any(ends(piece, route(piece, it), if(piece.leaps, 3, 6)), empty or top.side != me))

setup:
  - move options to on_offer
  - as everyone:
      - move game.pieces where company = at(companies, seat) to reserve
      - for each piece in reserve: learn(piece)
      - for each spot in squares where advance(it) = 2:
          - move spare("Dollar Spend") to spot
      - if level = 1 or not playtest_free_choice: line_up(lineup)
  - call_roll

turn:
  - if not blank(vacancies) and level > 1 and playtest_free_choice and round <= board_size:
      - act with Place
  - else if delay > 0: take 1 from delay
  - else if stalled: set stalled to d6 < item(events, "Staff Dispute").amount
  - else:
      - note_position when not next.is_held_up
      - act with Move, Use an option, Pass
      - if level = 3:
          - add 1 to calendar
          - if calendar = event_interval:
              - reset calendar
              - let rolled be d12
              - suffer(first(events where roll = text(rolled)))
              - call_roll

actions:
  Place:
    choose:
      # The last places are kept for the Leaders.
      - wanted from unique(reserve.role) where rank = "leader" or rank.officer and count(staff where role.rank.officer) < picks
      - spot from vacancies
    do: move spare(wanted) to spot; call_roll

  Move:
    if: not blank(chair)
    choose:
      - origin from staff.space
      - let piece be origin.top
      - target from targets(piece)
      - if (piece.sweeps or piece.climbs) and (piece.leaps or piece.winds):
          - via from unique(each(routes_to(piece, target), first(route(piece, it))))
    do:
      - set taken to target.pieces
      - if piece.sweeps or piece.climbs:
          - let passed be before(if(blank(via), beyond(origin, direction(origin, target)), route(piece, first(routes_to(piece, target) where first(route(piece, it)) = via))), target).top
          - add passed where side != me to taken when piece.sweeps
          - move passed where side = me to losses when piece.climbs
      - move taken to next.losses
      - move piece to target
      - call_roll when not blank(taken) or piece.climbs

  Use an option:
    if: level > 1
    choose:
      - option from on_offer where not standing and is_staffed(it) and (name = "Succession" or not blank(chair))
      - if option = "Poaching": hire(taken.role)
      - else if option = "Retraining": hire(roles where any(taken.is_dollar))
      - else if option = "New Position":
          - wanted from roles where rank = "middle" and not blank(spare(it))
          - promote(option, spare(wanted))
      - else: bring_back(option)
    do:
      - tally option
      - call_roll
      - reset taken

  Pass:
    if: not blank(chair) and all(staff, blank(targets(it)))
    do: reset taken

win: '"chairperson" in next.losses.posts and not next.has_heir'

routines:
  learn(piece):
    - set piece.side to me
    - set piece.leaps to not blank(piece.role.moves.leap)
    - set piece.winds to not blank(piece.role.moves.path)
    - set piece.mimics to any(piece.role.moves.mimic)
    - set piece.leashed to any(piece.role.moves.leash)
    - set piece.over_friends to any(piece.role.moves.over in ["friends", "all"])
    - set piece.over_enemies to any(piece.role.moves.over in ["enemies", "all"])
    - set piece.climbs to any(piece.role.moves.removes_friends)
    - set piece.stops_short to any(piece.role.moves.capture = "stop")
    - set piece.sweeps to any(piece.role.moves.capture = "sweep")
    - set piece.is_dollar to piece.role.rank = "capital"
  call_roll:
    - as everyone: set staff to squares.top where side = me
  put(player, wanted, cell):
    - move first(player.reserve where role = wanted) to item(squares, cell)
    - call_roll
  line_up(chosen):
    - for each place in range(1, board_size):
        - put(me, at(chosen.back_row, place), square(at(companies, seat), place, 1))
  note_position:
    - let times be 1 + count(range(1, repetitions) where text(it, layout) in history)
    - end game when times = repetitions
    - add text(times, layout) to history

  # Strategic Options

  hire(choices):
    - choose wanted from unique(choices) where rank != "leader" and not blank(spare(it))
    - choose spot from vacancies
    - move spare(wanted) to spot
  promote(option, piece):
    - choose spot from (staff where option.from.id in posts).space
    - move spot.top to reserve
    - move piece to spot
  bring_back(option):
    - choose wanted from unique((losses where option.to.id in posts).role)
    - promote(option, first(losses where role = wanted))

  # Events

  suffer(event):
    - say event.name
    - let is_fixed be not blank(event.helpers) and all(event.helpers, serving(id) > 0)
    - let size be if(event.dice = 0, if(blank(event.amount), 0, event.amount), if(event.dice = 1, d6, 2d6))
    - set size to half(size) when is_fixed
    - if event.delays: set delay to size
    - else if event = "Global Downturn": retreat(dollars)
    - else if event = "Staff Dispute":
        - if any(event.helpers, serving(id) > 0): set delay to 1
        - else: set stalled to true
    - else if event = "Local Downturn":
        - if d6 < pitch_roll:
            - repeat half(count(dollars)) times:
                - choose spot from (dollars where it not in retreating).space
                - add spot.top to retreating
            - retreat(retreating)
            - reset retreating
            - set delay to 1
    - else if event = "Skills Shortage": lose(size, staff where role.rank = "middle")
    - else if event = "Failure to Adapt": lose(size, staff where role.rank = "middle" or if(is_fixed, is_dollar, "seo" in posts))
    - else if event = "Poor Quality": lose(size, dollars)
    - else if event = "Board Reshuffle": lose(size, staff where role = "Board Member")
  retreat(movers):
    - for each piece in sort(movers, advance(space)):
        - let behind be toward(piece.space, facing_rival("S"))
        - if blank(behind) or not behind.empty: move piece to losses
        - else: move piece to behind
  lose(size, among):
    - repeat size times:
        - choose spot from among.space
        - move spot.top to losses

playtest:
  games: 200
  turns: 400
  aim: >-
    sum(staff.worth) - if(next.threatens, 100, 0)
    + if(blank(next.chair), 0, 0.02 * sum(staff, board_size - distance(space, next.chair.space)))

measures:
  pieces_left: count(squares.top)

expect:
  - stuck = 0
  - rule: max(seats.low) <= 0.6
    message: neither company clearly wins more than 60% of games

left_out:
  - A plan is agreed at once, so a Global Downturn or a Board Reshuffle stalls nobody.
  - Every pitch is disputed, and goes to the die.
  - Nobody agrees a draw.
  - Options that are always in force work, but never count as played.
  - A company with no move may pass, even if it could use an option.
