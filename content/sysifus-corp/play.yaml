# yaml-language-server: $schema=schemas/play.schema.json
# The rules as steps, for `cutsheet playtest`. Each card's own effect is on its row, in politics.yaml and certificates.yaml.

deck: recommended.card

zones:
  cells: { holds: [projects, bosses, start], grid: board }
  project_deck: { holds: projects, seen: nobody, refill: project_discards }
  project_discards: { holds: projects }
  folder: { holds: projects, per: player, seen: owner }
  deck: { holds: politics, seen: nobody, refill: discards }
  discards: { holds: politics }
  hand: { holds: politics, per: player, seen: owner }
  played: { holds: politics, per: player }
  # Cards that have been paid, while the card that they paid for can still be canceled.
  spent: { holds: politics, per: player }
  memo_supply: { holds: memos }
  memo_pad: { holds: memos, per: player }
  laid_memos: { holds: memos }
  on_offer: { holds: certificates }
  awards: { holds: certificates, per: player }

counters:
  influence: { per: player, start: starting_influence, max: influence_cap }
  # An employee stands on a card, and so rides along with it.
  standing: { per: player, holds: projects, marker: employees }
  home: { holds: start, start: first(pieces(start)) }
  unvisited: { per: player, holds: bosses, many: true, start: pieces(bosses) }
  promoted: { per: player, start: false }
  hours: { per: player, start: daily_hours, lasts: turn, tokens: 'item(workhours, "black")' }
  place_hours: { per: player, lasts: turn, tokens: 'item(workhours, "place")' }
  research_hours: { per: player, lasts: turn, tokens: 'item(workhours, "research")' }
  move_hours: { per: player, lasts: turn, tokens: 'item(workhours, "move")' }

  notes: { per: projects, holds: text, many: true, start: 'if(blank(priority), compass(), priority.notes)' }
  is_project: { per: projects, holds: flag, start: not blank(priority) }
  memo_links: { per: projects, holds: projects, many: true }
  ends: { per: memos, holds: projects, many: true }
  reactive: { per: politics, holds: flag, start: 'type = "Reactive"' }
  worth: { per: politics, start: 'if(name = "Stand In for Someone", amount, 1)' }
  used: { per: certificates, start: false }

  # What was paid for a card, in case it is canceled.
  influence_paid: { per: politics }
  cards_paid: { per: politics, holds: politics, many: true }
  projects_paid: { per: politics, holds: projects, many: true }
  awards_paid: { per: politics, holds: certificates, many: true }
  pays_blind: false

  days_stranded: 0

  # What cards have changed for the rest of today.
  relations: { holds: text, lasts: turn }
  relations_amount: { lasts: turn }
  favorites: { per: player, lasts: turn }
  free_moves: { per: player, lasts: turn }
  keeps: { per: player, lasts: turn }
  doubled: { per: player, holds: projects, many: true, lasts: turn }
  postponed: { per: player, holds: projects, many: true, lasts: turn }

  # For the bots: the corner to head for.
  target: { per: player, holds: cells }

values:
  here: standing.space
  # The cells that hold a Project.
  desks: cells where top.is_project

  # The most that could be paid, so that no time goes on cards and cells that are far too dear.
  purse: influence + relations_amount + if(blank(awards), 0, sum((awards where name in discounts() and not used).amount))
  # Nothing to pay with, no Memo to lay, no way off this card, and no gap that one of its notes points at.
  stranded: >-
    influence = 0 and blank(memo_pad) and blank(memo_supply) and blank(exits(here))
    and not any(here.neighbors, empty and direction(here, it) in standing.notes)
  # The ruling's way out: a Memo off the board, and a card to lay it to.
  can_be_rescued: with_rescue and not blank(laid_memos) and not blank([folder, here.neighbors.top])

formulas:
  discounts(): '["Expense Account", "Well Connected"]'
  within(card): desks_within(here, card.range + purse - card.base_influence)
  desks_within(cell, steps): if(steps <= 1, [cell, cell.neighbors], cells where distance(it, cell) <= steps) where top.is_project
  compass(): '["N", "NE", "E", "SE", "S", "SW", "W", "NW"]'
  connected(from, to): >-
    (direction(from, to) in from.top.notes and direction(to, from) in to.top.notes) or to.top in from.top.memo_links
  exits(from): from.neighbors where not empty and connected(from, it)
  # For the bots: the steps towards a cell that are ready to take, or nearly.
  road(from, goal): >-
    max(0, each(from.neighbors where not empty and distance(it, goal) < distance(from, goal),
    if(connected(from, it), 3 + if(it = goal, 2, onward(it, goal)), 0.5)))
  onward(from, goal): >-
    max(0, each(from.neighbors where distance(it, goal) < distance(from, goal),
    if(not empty and connected(from, it), 2, if(direction(from, it) in from.top.notes, 1, 0))))

setup:
  - for each corner in [pieces(bosses), pieces(start)]:
      - move corner to item(cells, corner.cell)
  - as everyone: set standing to home; head_on
  - move politics to deck; shuffle deck
  - move projects to project_deck; shuffle project_deck
  - move memos to memo_supply
  - move certificates to on_offer when with_certificates
  - move hand_size from deck to everyone.hand
  - move project_hand_size from project_deck to everyone.folder
  - move starting_memos from memo_supply to everyone.memo_pad

turn:
  - keep acting
  - add 1 to days_stranded when stranded
  - while keeps > 0:
      - may choose kept from played where name != "Fan the Flames"
      - move kept to hand
      - take 1 from keeps
  - move everyone.played to discards
  - move refill_projects(count(folder)) from project_deck to folder
  - if with_rescue and blank(folder) and all(here.neighbors.empty):
      - choose lender from rivals where not blank(folder)
      - move 1 random from lender.folder to folder when not blank(lender)
  - move refill_politics(count(hand)) from deck to hand
  - for each award in awards:
      - reset award.used when award.boss.daily_award
  # Passing is always legal, so a dead end has to be named.
  - get stuck when stranded and not can_be_rescued

actions:
  Place:
    if: hours + place_hours > 0 and not blank(folder)
    choose:
      - project from folder
      - cell from here.neighbors where empty
      - quarters from range(0, 3)
    cost:
      - if place_hours > 0: 1 from place_hours
      - else: 1 from hours
    do: lay(project, cell, quarters)

  Move:
    if: hours + move_hours > 0
    choose: cell from if(free_moves > 0, here.neighbors where not empty, exits(here))
    cost:
      - if move_hours > 0: 1 from move_hours
      - else: 1 from hours
    do:
      - take 1 from free_moves
      - step(cell)

  Research:
    if: hours + research_hours > 0
    choose: discarded from range(0, count(hand))
    cost:
      - if research_hours > 0: 1 from research_hours
      - else: 1 from hours
    do:
      - if discarded = 0:
          - move research.draw from deck to hand
          - move research.put_back chosen from hand to deck
      - else:
          - move discarded chosen from hand to discards
          - move discarded + research.bonus from deck to hand

  Lay a Memo:
    if: hours > 0 and not blank(memo_pad)
    choose: cell from here.neighbors where not empty and top not in standing.memo_links
    cost: 1 from hours
    do: join(first(memo_pad), cell.top)

  Take a Memo:
    if: hours > 0 and count(memo_pad) < memo_limit
    cost: [1 from memo_supply to memo_pad, 1 from hours]

  Reclaim a Memo:
    if: with_rescue and hours > 0 and count(memo_pad) < memo_limit and blank(memo_supply)
    choose: memo from laid_memos
    cost: 1 from hours
    do:
      - take memo.ends from memo.ends.memo_links
      - move memo to memo_pad

  Play:
    choose: card from hand where not reactive and base_influence <= purse
    cost: card to played
    do:
      - announce playing(card):
          - move spent to discards
          - move card to discards when card.discarded_at_once
          - play card

  Use a Certificate:
    choose: award from awards where not used
    do:
      - set award.used to true
      - play award

reactions:
  React:
    on: [playing, entering]
    choose: card from hand where reactive
    cost: card to discards
    do:
      - announce playing(card):
          - play card

win: promoted

routines:
  # The office

  lay(project, cell, quarters):
    - move project to cell
    - face(project, quarters)
  face(project, quarters):
    - set project.facing to quarters
    - set project.notes to turned(project.priority.notes, quarters)
  join(memo, other):
    - move memo to laid_memos
    - set memo.ends to [standing, other]
    - add other to standing.memo_links
    - add standing to other.memo_links
  alter(project):
    - if not blank(project.memo_links):
        - move laid_memos where project in ends to memo_supply
        - take project from project.memo_links.memo_links
        - reset project.memo_links
  turn_around(project, quarters):
    - alter(project)
    - face(project, quarters)
  shift(project, cell):
    - alter(project)
    - move project to cell
  lift(project):
    - alter(project)
    - move project to folder
    - take project from everyone.doubled
    - take project from everyone.postponed

  # Getting around

  step(cell):
    - let project be cell.top
    - set standing to project
    - if not project.is_project: arrive
    - else if project in postponed: move item(politics, "Extend a Deadline").amount from deck to hand
    - else:
        - announce entering(project):
            - add project.influence * if(project in doubled, 2, 1) to influence
  arrive:
    - set promoted to true when standing = home and blank(unvisited)
    - if standing in unvisited:
        - take standing from unvisited
        - head_on
        - choose award from on_offer where boss = standing
        - move award to awards
  head_on: set target to first([sort(unvisited, distance(space, here), direction(here, space) in ["NE", "NW", "SE", "SW"]), home]).space

  # Paying for Office Politics

  charge(card, influence_due, cards_due):
    - let price be max(0, influence_due - if(relations = "influence", relations_amount, 0))
    - let owed be cards_due - if(relations = "cards", relations_amount, 0)
    - if price > 0 and purse > influence:
        - may choose award from awards where name = "Expense Account" and not used
        - if not blank(award): cash_in(award, card); take award.amount from price
    - pay price from influence
    - need owed <= 0 or sum(hand.worth) + if(pays_blind, 0, favorites * count(folder)) >= owed
    - set card.influence_paid to price
    - while owed > 0:
        - if favorites > 0 and not pays_blind: may choose project from folder
        - if not blank(project):
            - move project to project_discards
            - add project to card.projects_paid
            - take favorites from owed
        - else:
            - if pays_blind: choose other from hand at random
            - else: choose other from hand
            - move other to spent
            - add other to card.cards_paid
            - tally other when other.worth > 1 and owed > 1
            - take other.worth from owed
  cash_in(award, card):
    - set award.used to true
    - add award to card.awards_paid
    - tally award
  # Forgets what was paid for this copy the last time.
  open_account(card):
    - reset card.influence_paid; reset card.cards_paid; reset card.projects_paid; reset card.awards_paid
  # The card's own cost, and one of its add-ons so many times. Add-on 0 is none.
  buy(card, addon, times):
    - open_account(card)
    - add_on(card, addon, times)
  add_on(card, addon, times):
    - if addon = 0 or times <= 0: charge(card, sum(card.cost.influence), sum(card.cost.cards))
    - else:
        - let extra be at(card.addons, addon)
        - charge(card, sum(card.cost.influence) + times * extra.influence, sum(card.cost.cards) + times * extra.cards)
  # The same for a card with a range. Its first add-on reaches farther, and with `special` it needs its second.
  reach(card, cell, special):
    - open_account(card)
    - let short be distance(here, cell) - card.range
    - if short > 0 and purse > influence:
        - may choose award from awards where name = "Well Connected" and not used
        - if not blank(award): cash_in(award, card); take award.amount from short
    - need short <= 0 or not special
    - add_on(card, if(special, 2, 1), if(special, 1, short))
  # One line of a menu.
  order(card, line):
    - open_account(card)
    - charge(card, at(card.cost, line).influence, at(card.cost, line).cards)
  refund(card):
    - add card.influence_paid to influence
    - move card.cards_paid to hand
    - move card.projects_paid to folder
    - reset card.awards_paid.used
    - open_account(card)

playtest:
  games: 200
  bots: greedy
  turns: 200
  effort: 1500
  aim: >-
    road(here, target) - 60 * count(unvisited) - 10 * distance(here, target) + 0.3 * influence + 0.1 * min(count(hand), hand_size + 1)
    + 0.2 * count(memo_pad) + 0.1 * (hours + move_hours) + 0.2 * min(1, free_moves)

measures:
  bosses_visited: count(bosses) - mean(everyone, count(unvisited))
  days_stranded: days_stranded
  projects_on_board: count(desks)

expect:
  - rule: stuck = 0
    message: no employee is ever stranded without a way out
  - rule: finished >= 0.9 * games
    when: bots != "random"
    message: nine games in ten finish, if the players try
  - rule: max(seats.low) <= 1 / player_count + 0.15
    message: no seat clearly wins over 15 points more than its share

left_out:
  - Seat 1 goes first, whatever its inbox.
  - The start card is never flipped, since by the ruling on stragglers that changes nothing.
  - Cards that are discarded together go on the pile in a fixed order, and not in one that their owner picks.
  - Nobody pays for more range than they use, or lays a second Memo between the same two cards.
  - A player answers each card or move at most once.
