# yaml-language-server: $schema=schemas/play.schema.json
zones:
  applicants: { holds: professionals, seen: nobody }
  # The pool, as wide as open_columns(players.max). Row 1 is the cheapest.
  market: { holds: &people [professionals, generalists], grid: 20x3 }
  # A company's desks in each pillar, and its trainees at each stage.
  offices: { holds: *people, per: player, spaces: pillars }
  classes: { holds: *people, per: player, spaces: 3 }
  # The best total that anyone has had in each pillar decides its milestones.
  tracks: { holds: markers, spaces: pillars }
  challenge_deck: { holds: challenges, seen: nobody }
  revealed: { holds: challenges }
  bag: { holds: boosters, seen: nobody }
  hand: { holds: boosters, per: player }

counters:
  cash: { per: player, start: starting_money }
  approval: { per: player }
  best_approval: { per: player }
  slot: { per: player, holds: slots }
  points_left: { per: player }
  benefit_used: { per: player, start: false, lasts: round }
  gained: { per: professionals }
  total: { per: offices }
  record: { per: tracks }
  # The rest are for the bots and the report.
  years_left: { start: count(quarters where "Implementation" in agenda) }
  rankings_left: { start: count(quarters where "Ranking" in agenda) }
  dollar: 0
  pillar_worth: 0
  promise: { per: offices }
  outlook: { per: player }
  points_lost: { per: player }
  bad_bets: { per: player }
  taken: { per: player }
  asked: { per: player }
  late_taken: { per: player }
  late_asked: { per: player }
  pool_at_half: 0
  pool_at_last: 0

values:
  order: sort(everyone, slot.number)
  open_spaces: market where column <= open_columns(player_count)
  candidates: if("Headhunter" in hand.power, market.pieces, market.pieces where is_lowest(it))
  staff: '[offices.pieces, classes.pieces]'
  implemented: count(offices where total >= implemented_at)
  diversity: count(unique(staff.background))
  has_free_lane: count((everyone.classes where number = 1).pieces) < open_lanes(player_count)
  bonuses: sum(staff, bonus_due(level(it)))
  best_challenge: max(revealed, challenge_result(it))
  quarters_left: count(quarters) - round

formulas:
  level(worker): worker.rank + worker.gained
  is_lowest(worker): all(beyond(worker.market_space, "S"), empty)
  due(title): title in at(quarters, round).agenda.name
  desks_for(worker): >-
    offices where count(pieces) < desks and level(worker) >= least_rank and (blank(admits) or worker.background in admits)
  same_pillar(office): everyone.offices where number = office.number
  price_at(place, worker): market_price(at(multipliers, place.row), level(worker))
  challenge_result(card): challenge_score(sum((offices where id in card.pair.id).total), card.target)
  worth(prize): prize.vp + dollar * prize.money
  # What the bots expect of a pillar, in VP: for implementing it, and from the Rankings.
  promise_of(office): >-
    if(office.total = 0, 0,
    pillar_worth * if(office.total >= office.implemented_at, 1, min(quarters_left, 3) / 6 * office.total / office.implemented_at)
    + rankings_left * worth(at(office.places, if(office.total >= at(tracks, office.number).record, 1, 2))))

routines:
  use(title):
    - let needed be item(game.actions, title).points
    - need points_left >= needed
    - take needed from points_left
    - add 1 to taken
    - add 1 to late_taken when round > count(quarters) / 2
  spend(dollars):
    - may choose waiver from hand where power = "Waiver"
    - if blank(waiver):
        - need cash >= dollars
        - take dollars from cash
    - else: tally waiver; move waiver to box
  pay_tuition(worker):
    - let fee be training_cost(level(worker))
    - if not benefit_used and not (blank(slot.training_price) and blank(slot.training_discount)):
        - may:
            - set fee to if(blank(slot.training_price), fee - slot.training_discount, slot.training_price)
            - set benefit_used to true
    - spend(fee)
  pay_for_hire(worker):
    - if not is_lowest(worker):
        - let headhunter be first(hand where power = "Headhunter")
        - need not blank(headhunter)
        - tally headhunter
        - move headhunter to box
    - spend(price_at(worker.market_space, worker))

  gain(points):
    - add points to approval
    - let reached be count(rockets where it > best_approval and it <= approval)
    - set best_approval to max(best_approval, approval)
    - repeat reached times:
        - choose card from bag at random
        - show card to me
        - may: { cost: card.price from cash, do: move card to hand }
  collect(prize):
    - add prize.money to cash
    - gain(prize.vp)
  recount(office):
    - if not blank(office):
        - set office.total to sum(office.pieces, level(it))
        - let track be at(tracks, office.number)
        - if office.total > track.record:
            - for each milestone in office.milestones where total > track.record and total <= office.total:
                - collect(milestone)
            - set track.record to office.total
        - set office.promise to promise_of(office)
  # What the bots expect of their staff, in VP.
  take_stock():
    - let team be staff
    - let variety be count(unique(team.background))
    - set outlook to sum(offices.promise) - years_left * dollar * count(team where level(it) >= executive.rank)
    - add years_left * worth(at(diversity_pay, variety)) to outlook when variety > 0
    - add sum(classes.pieces, (level(it) + 1) * pillar_worth / 3 + rankings_left) to outlook when round <= last_useful_training
    - add best_challenge to outlook when not blank(revealed)
  transfer(worker, place):
    - let old_office be worker.offices_space
    - move worker to place
    - recount(old_office)
    - recount(worker.offices_space)
    - take_stock()
  pick_slot(barred):
    - choose picked from slots where it not in everyone.slot and it != barred
    - set slot to picked

setup:
  - move professionals to applicants
  - shuffle applicants
  - for each place in open_spaces:
      - move 1 from applicants to place
  - move applicants to box
  - move challenges to challenge_deck
  - shuffle challenge_deck
  - move boosters to bag
  - as everyone:
      - let generalist be first(pieces(generalists) where blank(owner))
      - choose office from desks_for(generalist)
      - transfer(generalist, office)
  # The dice put the companies in a random order.
  - repeat player_count times:
      - choose roller from everyone where blank(slot) at random
      - as roller: pick_slot(slot)

phases:
  Slot benefits:
    - set pool_at_half to count(market.pieces) when round = count(quarters) / 2 + 1
    - set pool_at_last to count(market.pieces)
    - set dollar to 1 / dollars_per_vp + 0.03 * quarters_left
    - set pillar_worth to years_left * worth(at(implementation_pay, 5)) / 5
    - as order: collect(slot)
  Reveal challenges: move challenges_shown from challenge_deck to revealed when due("Reveal challenges")
  Graduation:
    - if due("Graduation"):
        - as order:
            - for each graduate in at(classes, stages).pieces:
                - choose office from desks_for(graduate)
                - transfer(graduate, office) when not blank(office)
  Actions:
    - take turns in order:
        - set points_left to action_points
        - for each office in offices:
            - set office.promise to promise_of(office)
        - take_stock()
        - keep acting
        - take points_left from points_left to points_lost
  Ranking:
    - if due("Ranking"):
        - take 1 from rankings_left
        - for each pillar in offices:
            - let leaders be sort(same_pillar(pillar) where total > 0, -total, count(pieces), owner.slot.number)
            - for each place in range(1, count(pillar.places)) where it <= count(leaders):
                - as at(leaders, place).owner: collect(at(pillar.places, place))
  Implementation:
    - if due("Implementation"):
        - take 1 from years_left
        - as order where implemented > 0: collect(at(implementation_pay, implemented))
  Diversity:
    - if due("Diversity"):
        - as order where diversity > 0: collect(at(diversity_pay, diversity))
  Executive bonus:
    - if due("Executive bonus"):
        - as order:
            - gain(-bonus_fine(max(bonuses - cash, 0)))
            - take bonuses from cash
  Score challenges:
    - if due("Score challenges"):
        - as order: gain(best_challenge)
        - move revealed to box
  Classes:
    - if due("Classes"):
        - as everyone:
            - move at(classes, 2).pieces to at(classes, 3)
            - add 1 to at(classes, 1).pieces.gained
            - move at(classes, 1).pieces to at(classes, 2)
  New order:
    - if due("New order"):
        - let pickers be sort(everyone, -slot.number)
        - let last_slot be first(pickers).slot
        - reset everyone.slot
        - for each picker in pickers:
            - as picker: pick_slot(first([last_slot] where not repeatable and picker = first(pickers)))
  Efficiency:
    - if due("Efficiency"):
        - let finalists be everyone where implemented > 0 and implemented = max(everyone.implemented)
        - as finalists where count(staff) = min(finalists, count(staff)): gain(efficiency_award)
  Savings:
    - if due("Savings"):
        - as order: add savings_score(cash) to approval

actions:
  Hire:
    choose:
      - use("Hire")
      - worker from candidates
      - pay_for_hire(worker)
      - office from desks_for(worker)
    do: transfer(worker, office)
  Hire and train:
    if: has_free_lane
    choose:
      - use("Hire")
      - use("Train")
      - worker from candidates
      - pay_for_hire(worker)
      - pay_tuition(worker)
    do: transfer(worker, first(classes))
  Train:
    if: has_free_lane
    choose:
      - use("Train")
      - worker from offices.pieces
      - pay_tuition(worker)
    do: transfer(worker, first(classes))
  Ask for funds:
    cost: use("Ask for funds")
    do:
      - add funding to cash
      - add 1 to asked
      - add 1 to late_asked when round > count(quarters) / 2
  Reassign:
    choose:
      - use("Reassign")
      - worker from offices.pieces
      - office from desks_for(worker) where it != worker.offices_space
    do: transfer(worker, office)
  Terminate:
    choose:
      - use("Terminate")
      - worker from staff
      - place from open_spaces where empty
    do:
      - add price_at(place, worker) to cash
      - transfer(worker, place)
  Promote:
    choose:
      - use("Promote")
      - worker from offices.pieces
      - spend(promotion_cost(level(worker)))
    do:
      - add 1 to worker.gained
      - recount(worker.offices_space)
      - take_stock()
  Poach:
    if: points_left >= item(game.actions, "Poach").points
    choose:
      - use("Poach")
      - worker from rivals.offices.pieces
      - office from desks_for(worker)
      - need cash >= least_offer(level(worker))
      - bid from range(least_offer(level(worker)), cash)
    do:
      # The greedy bot expects no answer, so its aim counts an offer that the rival can match as a loss.
      - add 1 to bad_bets when worker.owner.cash >= counter_cost(bid, level(worker))
      - announce offer(worker, bid):
          - if "Waiver" in hand.power:
              - may: { cost: spend(bid), do: set bid to 0 }
          - take bid from cash
          - transfer(worker, office)
  Overtime:
    choose: card from hand where power = "Overtime"
    do: tally card; move card to box; add 1 to points_left

reactions:
  Counter-offer:
    on: offer(worker, bid)
    if: worker.owner = me
    cost: counter_cost(bid, level(worker)) from cash
    do:
      # To the bots, keeping someone is worth this much.
      - add 2 * level(worker) to outlook
      - cancel

rounds: count(quarters)
score: approval

playtest:
  games: 50
  bots: greedy
  aim: >-
    score + outlook + dollar * (cash - max(cash - 12, 0) / 3 + funding * (0.9 * points_left + 0.8 * count(hand)))
    - 100 * points_lost - 10 * bad_bets

measures:
  pool_in_quarter_5: pool_at_half
  pool_in_quarter_8: pool_at_last
  percent_asking: 100 * sum(everyone.asked) / max(sum(everyone.taken), 1)
  percent_asking_in_year_2: 100 * sum(everyone.late_asked) / max(sum(everyone.late_taken), 1)
  pillars_implemented: mean(everyone.implemented)
  most_pillars: max(everyone.implemented)
  percent_with_every_pillar: if(max(everyone.implemented) = count(pillars), 100, 0)
  percent_with_every_background: if(max(everyone.diversity) = count(backgrounds), 100, 0)
  milestones_reached: sum(tracks, count(milestones where total <= record))
  top_milestones_reached: count(tracks where record >= max(milestones.total))
  ranks_gained: sum(pieces(professionals).gained)
  top_score: max(everyone.approval)

expect:
  - stuck = 0 and unfinished = 0
  - rule: measures.pool_in_quarter_5.min >= 3 * player_count and measures.pool_in_quarter_8.p10 >= player_count
    when: &skilled bots = "greedy"
    message: there is someone to hire until the last quarter
  - rule: measures.percent_asking.mean < 30 and measures.percent_asking_in_year_2.mean < 30
    when: *skilled
    message: under 30% of actions are Ask for funds
  - rule: measures.pillars_implemented.mean >= 5 and measures.percent_with_every_pillar.mean < 50
    when: *skilled
    message: a company implements most pillars, but seldom all
  - rule: measures.most_pillars.max = count(pillars) and measures.top_milestones_reached.mean >= 2
    when: bots = "greedy" and games >= 40
    message: the top payouts can be reached
  - rule: measures.top_score.median <= score_track.to and measures.ranks_gained.p90 <= sum(rank_tokens, copies * ranks)
    message: the victory track and the rank tokens are enough
  - rule: max(seats.low) <= 1.3 / player_count
    message: no seat clearly wins too often

left_out:
  - Poaching is always allowed.
  - Generalists are seated one after another, and not all at once.
  - Hiring someone straight into training is one move, Hire and train, which takes both points.
  - In Score challenges, each company picks its best card.
