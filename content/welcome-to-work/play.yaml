# yaml-language-server: $schema=schemas/play.schema.json
# The actions are the rules. Bots cannot bargain or suspect, so each has a habit that narrows its choices: see `trial` in game.yaml.
zones:
  event_deck: { holds: events, seen: nobody }
  past: { holds: events }
  role: { holds: roles, per: player, seen: owner }
  badge: { holds: personalities, per: player }
  plan: { holds: blocks, spaces: areas }
  # These two hold no pieces: their spaces carry counters.
  timesheet: { holds: blocks, per: player, spaces: areas }
  day_sizes: { holds: blocks, per: player, spaces: daily_cubes }

counters:
  lead: { holds: player }
  bosses: { holds: player, many: true }
  staff: { holds: player, many: true }
  opening: 0
  balance: { min: 0 }
  drawn: { lasts: round }
  late: { start: false, lasts: round }
  shift: { holds: shifts, lasts: round }
  outbreak: 0
  done: { per: plan }
  logged: { per: timesheet }
  times: { per: day_sizes }
  sick: { per: player, start: false }
  fired: { per: player, start: false }
  suing: { per: player, start: false }
  temp: { per: player, start: false }
  earned: { per: player }
  total: { per: player }
  best_day: { per: player }
  goal_met: { per: player, start: false }
  payer: { per: player, holds: player, lasts: round }
  paid_for: { per: player, lasts: round }
  today: { per: player, lasts: round }
  task: { per: player, holds: plan, lasts: round }
  shifts_worked: { per: player, lasts: round }
  # The rest are for the bots and the report.
  habit: { per: player, holds: text }
  days_worked: { per: player }
  shortfall: { per: player }
  wages_lost: 0

values:
  at_work: not sick and (temp or not fired)
  is_saboteur: any(role.wants = "failure")
  own_cubes: sum(timesheet.logged)
  cap: if(outbreak = 0, daily_cubes, if(round < outbreak + lockdown.days, lockdown.cap, lockdown.later_cap))
  succeeded: all(plan, missing(it) <= 0)
  gap: sum(plan, abs(missing(it)))
  # Anyone can work this out from the Time Cards: far fewer cubes than the die should have given.
  is_suspect: not fired and days_worked >= 3 and shortfall > 0 and shortfall * shortfall > trial.patience * days_worked
  is_shunned: trial.response = "unpaid" and is_suspect

formulas:
  missing(place): block_cubes * count(place.pieces) - place.done
  badge_fit(person, place): sum(person.badge, if(strength.number = place.number, 1, 0) - if(weakness.number = place.number, 1, 0))
  bonus_in(place): badge_fit(me, place) + if(blank(payer), 0, badge_fit(payer, place))
  appeal(place): if(missing(place) >= daily_cubes, missing(place) + 1000 * (bonus_in(place) + 3), missing(place))
  by_habit(least, most): >-
    if(habit = "free", range(least, most),
    [if(habit = "idle", least, if(habit = "sly", max(min(1, most), most - 1), most))])
  cubes_in(wanted): sum((timesheet where number in wanted.number).logged)
  keeps_to(wanted): own_cubes > 0 and cubes_in(wanted) = own_cubes

routines:
  draw(wages): take wages from balance to drawn
  hand_over(wages):
    - draw(wages - drawn) when wages > drawn
    - if temp: take wages from drawn
    - else: take wages from drawn to earned
  buy(cubes, rate):
    - set paid_for to min(cubes, floor((balance + drawn) / rate))
    - hand_over(paid_for * rate)
  tick(cubes):
    - add cubes to task.done
    - add cubes to today
    - add cubes to total
    - let line be at(timesheet, task.number)
    - add cubes to line.logged when not temp
  fall_sick(people):
    - if not blank(people):
        - choose patient from people at random
        - set patient.sick to true
  change_budget(percent):
    - add share(opening, percent) to balance when percent > 0
    - take share(opening, -percent) from balance when percent < 0
  change_scope(area, by):
    - let place be at(plan, area.number)
    - if not trial.variant or round <= variant.freeze_day:
        - move 1 from place.pieces to box when by < 0
        - move 1 from blocks to place when by > 0 and (not trial.variant or count(plan.pieces) < variant_blocks(count(staff)) + variant.creep)
  hire(person, kinds): move 1 random from kinds to person.role

setup:
  - move events to event_deck
  - shuffle event_deck
  - for each person in everyone:
      - let wants_office be if(trial.managers > 0, count(bosses) < trial.managers, mod(d6, 2) = 1)
      - if count(bosses) < manager_limit(player_count) and (wants_office or (blank(bosses) and person.seat = player_count)):
          - add person to bosses
      - else: add person to staff
      - move 1 random from personalities to person.badge
  - choose chief from bosses at random
  - set lead to chief
  - let open_roles be roles where least_employees <= count(staff)
  - for each person in staff:
      - if trial.dealt: hire(person, open_roles)
      - else if position(person, staff) <= trial.saboteurs: hire(person, open_roles where wants = "failure")
      - else: hire(person, open_roles where wants = "success")
      - set person.habit to if(person.is_saboteur, trial.sabotage, trial.loyalty)
  - set opening to if(trial.variant, variant.budget * count(staff), most_budget)
  - set balance to opening
  - for each n in range(1, if(trial.variant, variant_blocks(count(staff)), blocks_each * count(staff))):
      - let strong be first(at(staff, mod(n, count(staff)) + 1).badge).strength.number
      - let place be at(plan, if(trial.fitted_plan, strong, mod(n, count(areas)) + 1))
      - set place to first(sort(plan, count(pieces))) when count(place.pieces) >= opening_row_limit
      - move 1 from blocks to place

phases:
  Event:
    - let card be first(event_deck)
    - move card to past
    - as lead: play card
    - as staff where suing: take damages from balance to earned
  Lineup:
    - let present be bosses where not sick
    - draw(count(present) * least_draw(count(staff), count(bosses)))
    - as staff where sick: hand_over(daily_wage)
    - as staff where at_work and (blank(present) or not is_shunned):
        - buy(daily_cubes, cube_wage)
        - set payer to at(present, mod(seat, count(present)) + 1) when not blank(present)
  Work:
    - take turns in lead.rivals where it in staff and at_work:
        - act with Work
  Firing:
    - if any(bosses, not sick) and not all(staff.fired):
        - as first(bosses where not sick):
            - if trial.response = "free" or habit = "free": keep acting with Fire
            - else if trial.response = "fire":
                - repeat count(staff where is_suspect) times: act with Fire
  Overtime:
    - if late and any(bosses, not sick):
        - for each hours in shifts:
            - set shift to hours
            - as staff where at_work and not blank(task) and shifts_worked = position(hours, shifts) - 1 and not is_shunned:
                - if habit = "free": may act with Stay late
                - else if habit != "idle" and total < round * daily_cubes and missing(task) > 0 and balance + drawn >= hours.pay:
                    - act with Stay late
  Closing time:
    - add drawn to wages_lost
    - as everyone where sick: set sick to not (d6 in recovery_rolls)
    - as staff where today > 0 and not temp:
        - set best_day to max(best_day, today)
        - if today <= daily_cubes:
            - let size be at(day_sizes, today)
            - add 1 to size.times
    - if round = days:
        - as staff: play first(role)
        - win for everyone where if(it in bosses, succeeded, goal_met and succeeded != is_saboteur and (not fired or any(role.wins_if_fired)))
        - end game

actions:
  Work:
    choose: place from if(habit = "free", plan, [first(sort(plan, -appeal(it)))])
    do:
      - set task to place
      - let bonus be bonus_in(place)
      - let roll be d6
      - let most be min(paid_for, cap, allowance(roll, bonus))
      - choose cubes from by_habit(if(roll = forced_roll, min(1, most), 0), most)
      - tick(cubes)
      - if paid_for > 0:
          - add 1 to days_worked
          - let limit be min(paid_for, cap)
          - add mean(efficiency, max(0, min(limit, it + bonus))) - cubes to shortfall
  Fire:
    choose: person from staff where not fired and (trial.response = "free" or me.habit = "free" or is_suspect)
    do:
      - show person.role to everyone
      - set person.fired to true
      - set person.suing to not person.is_saboteur
      - set person.temp to trial.variant and person.is_saboteur
      - set person.habit to "honest"
      - set person.sick to false
      - reset person.task
  Stay late:
    if: balance + drawn >= shift.pay and total < round * daily_cubes
    do:
      - buy(min(shift_cubes, round * daily_cubes - total), shift.pay)
      - add 1 to shifts_worked
      - let roll be d6
      - let most be min(paid_for, at(if(outbreak = 0, shift.cubes, shift.pandemic_cubes), roll))
      - choose cubes from by_habit(0, most)
      - tick(cubes)

playtest:
  games: 200
  aim: if(me in bosses or not is_saboteur, -1, 1) * sum(plan, max(0, missing(it)))

measures:
  success: if(succeeded, 100, 0)
  cubes_each: sum(plan.done) / count(staff)
  spare_blocks: -sum(plan, missing(it)) / block_cubes
  fair_firings: count(staff where fired and not suing)
  lawsuits: count(staff where suing)
  wages_unspent: wages_lost
  money_left: balance

expect:
  - stuck = 0 and unfinished = 0
  - rule: measures.success.mean >= 45 and measures.success.mean <= 80
    when: games >= 200 and trial.variant and trial.dealt and trial.response = "fire" and trial.sabotage = "sly" and bots = "random"
    message: with roles dealt at random, managers who fire suspects win 45 to 80% of months
  - rule: measures.success.mean <= 30
    when: games >= 100 and not trial.dealt and trial.saboteurs > 0 and trial.sabotage = "idle" and trial.response in ["ignore", "unpaid"]
    message: an idle saboteur who is not fired sinks at least 70% of projects
  - rule: measures.success.mean >= 45
    when: games >= 100 and trial.variant and not trial.dealt and trial.saboteurs = 1 and trial.sabotage = "idle" and trial.response = "fire"
    message: firing an idle saboteur saves at least 45% of projects

left_out:
  - Bargaining. Managers pay the least rate for every cube, and draw no more than they need.
  - Bluffing, table talk and the Manager Styles. Managers suspect by the Time Cards alone, and always agree.
  - Planning. Blocks go to the employees' strengths, or evenly, and the published rules get the largest budget.
  - Employees do not steer for their own goals, though the review judges them.
  - Bills and paydays. Wages are counted as numbers.
