# yaml-language-server: $schema=schemas/roles.schema.json
- name: Builder
  wants: success
  goal: No employee has earned more {wage} than you.
  art: game-icons:money-stack
  flavor: Passionate about the mission, by the hour.
- name: Creator
  wants: success
  only: [Design, Problem Solving, Technology]
  goal: &specialist Your {cube} lie only in `= join(only.name, ", ", " or ")`.
  art: game-icons:light-bulb
  flavor: Asked for a memo. Delivered a prototype.
- name: Defender
  wants: success
  amount: 150
  goal: The gap between work and requirements is at most `= amount` {cube}.
  art: game-icons:shield
  flavor: Laminated the plan so it cannot change.
- name: Director
  wants: success
  only: [Internal Communication, Presentation]
  goal: Over half of your {cube} are in `= join(only.name, ", ", " and ")` combined.
  art: game-icons:director-chair
  flavor: Has already measured the corner office.
- name: Expert
  wants: success
  goal: No employee has more {cube} in a single area than you have in your best one.
  art: game-icons:graduate-cap
  flavor: Knows one thing. You will hear about it.
- name: Friend
  wants: success
  goal: Every employee still has a job.
  art: game-icons:shaking-hands
  flavor: Counted heads before cutting the cake.
- name: Searcher
  wants: success
  only: [Design, External Communication, Presentation]
  goal: *specialist
  art: game-icons:spyglass
  flavor: Still hoping that the job means something.
- name: Spirit
  wants: success
  only: [Design, Research, Documentation]
  goal: *specialist
  art: game-icons:kite
  flavor: Last seen working from a canoe.
- name: Star
  wants: success
  goal: No employee has placed more {cube} than you.
  art: game-icons:star-medal
  flavor: Brought a frame for Employee of the Month.
- name: Daydream Believer
  wants: failure
  amount: 100
  goal: A single area holds more than `= amount` of your {cube}.
  art: game-icons:unicorn
  flavor: Hard at work on something nobody ordered.
- name: Flatliner
  wants: failure
  amount: 3
  goal: On `= floor(days / 2) + 1` or more days you placed the same number of {cube}, from 1 to `= amount`.
  art: game-icons:snail
  flavor: Retired years ago. Still comes in.
- name: Rebel
  wants: failure
  amount: 150
  goal: The gap between work and requirements is over `= amount` {cube}.
  wins_if_fired: true
  art: game-icons:fist
  flavor: Replies to all, on principle.
- name: Technology Dinosaur
  wants: failure
  amount: 10
  team_amount: 50
  goal: "[[areas/technology]] holds fewer than `= amount` of your {cube}, and fewer than `= team_amount` in all."
  art: game-icons:dinosaur-rex
  flavor: Prints each e-mail, then faxes the reply.
- name: Virus
  wants: failure
  goal: At least half of the starting employees have been fired.
  least_employees: 2
  art: game-icons:virus
  flavor: Hates gossip. Has some for you.
- name: Wallflower
  wants: failure
  amount: 3
  goal: You never placed more than `= amount` {cube} in a day.
  art: game-icons:flower-pot
  flavor: Was once watered by mistake.
- name: Weakest Link
  wants: failure
  goal: No employee has placed fewer {cube} than you.
  art: game-icons:breaking-chain
  flavor: Will get right on that after lunch.
