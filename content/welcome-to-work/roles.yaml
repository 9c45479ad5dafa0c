# yaml-language-server: $schema=schemas/roles.schema.json
# Loyal roles and saboteurs alternate, so that a sheet fed askew shifts the backs of both kinds alike.
- name: Builder
  wants: success
  goal: No employee has earned more {wage} than you.
  play: set goal_met to earned >= max(staff.earned)
  art: game-icons:money-stack
  flavor: Passionate about the mission, by the hour.
- name: Daydream Believer
  wants: failure
  amount: 100
  goal: A single area holds more than `= amount` of your {cube}.
  play: set goal_met to max(timesheet.logged) > amount
  art: game-icons:unicorn
  flavor: Hard at work on something nobody ordered.
- name: Creator
  wants: success
  only: [Design, Problem Solving, Technology]
  goal: &specialist Your {cube} lie only in `= join(only.name, ", ", " or ")`.
  play: set goal_met to keeps_to(only)
  art: game-icons:light-bulb
  flavor: Asked for a memo. Delivered a prototype.
- name: Flatliner
  wants: failure
  amount: 3
  goal: On `= floor(days / 2) + 1` or more days you placed the same number of {cube}, from 1 to `= amount`.
  play: set goal_met to any(day_sizes, number <= amount and 2 * times > days)
  art: game-icons:snail
  flavor: Retired years ago. Still comes in.
- name: Defender
  wants: success
  amount: 150
  goal: The gap between work and requirements is at most `= amount` {cube}.
  play: set goal_met to gap <= amount
  art: game-icons:shield
  flavor: Laminated the plan so it cannot change.
- name: Rebel
  wants: failure
  amount: 150
  goal: The gap between work and requirements is over `= amount` {cube}.
  wins_if_fired: true
  play: set goal_met to gap > amount
  art: game-icons:fist
  flavor: Replies to all, on principle.
- name: Director
  wants: success
  only: [Internal Communication, Presentation]
  goal: Over half of your {cube} are in `= join(only.name, ", ", " and ")` combined.
  play: set goal_met to 2 * cubes_in(only) > own_cubes
  art: game-icons:director-chair
  flavor: Has already measured the corner office.
- name: Technology Dinosaur
  wants: failure
  amount: 10
  team_amount: 50
  only: [Technology]
  goal: "[[areas/technology]] holds under `= amount` {cube} placed by you, and under `= team_amount` placed by all employees."
  play: set goal_met to cubes_in(only) < amount and sum((plan where number in only.number).done) < team_amount
  art: game-icons:dinosaur-rex
  flavor: Prints each e-mail, then faxes the reply.
- name: Expert
  wants: success
  goal: No employee has more {cube} in a single area than you have in your best one.
  play: set goal_met to max(timesheet.logged) >= max(staff.timesheet.logged)
  art: game-icons:graduate-cap
  flavor: Knows one thing. You will hear about it.
- name: Virus
  wants: failure
  goal: At least half of the starting employees have been fired.
  least_employees: 2
  play: set goal_met to 2 * count(staff where fired) >= count(staff)
  art: game-icons:virus
  flavor: Hates gossip. Has some for you.
- name: Friend
  wants: success
  goal: Every employee still has a job.
  play: set goal_met to not any(staff.fired)
  art: game-icons:shaking-hands
  flavor: Counted heads before cutting the cake.
- name: Wallflower
  wants: failure
  amount: 3
  goal: You never placed more than `= amount` {cube} in a day.
  play: set goal_met to best_day <= amount
  art: game-icons:flower-pot
  flavor: Was once watered by mistake.
- name: Searcher
  wants: success
  only: [Design, External Communication, Presentation]
  goal: *specialist
  play: set goal_met to keeps_to(only)
  art: game-icons:spyglass
  flavor: Still hoping that the job means something.
- name: Weakest Link
  wants: failure
  goal: No employee has placed fewer {cube} than you.
  play: set goal_met to own_cubes <= min(staff.own_cubes)
  art: game-icons:breaking-chain
  flavor: Will get right on that after lunch.
- name: Spirit
  wants: success
  only: [Design, Research, Documentation]
  goal: *specialist
  play: set goal_met to keeps_to(only)
  art: game-icons:kite
  flavor: Last seen working from a canoe.
- name: Star
  wants: success
  goal: No employee has placed more {cube} than you.
  play: set goal_met to own_cubes >= max(staff.own_cubes)
  art: game-icons:star-medal
  flavor: Brought a frame for Employee of the Month.
