# yaml-language-server: $schema=schemas/politics.schema.json

- name: Belittle the Competition
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  range: 1
  text: Swap a Project at **range `= range`** with one next to it. You may not be on either.
  addons:
    - { influence: 1, variable: true, text: Add X to the range. }
    - { cards: 2, text: You may be on one. }
  details: Employees ride along, and neither Project turns. The two may touch at a side or a corner.
  flavor: “It’s very good, for them.”
  art: art/politics/belittle-the-competition.svg
  prop: { icon: "game-icons:snail", x: 129, y: 35, size: 28 }
  play:
    choose:
      - cell from within(this)
      - other from cell.neighbors where top.is_project
    cost: reach(this, cell, here in [cell, other])
    do:
      - let project be cell.top
      - shift(other.top, cell)
      - shift(project, other)

- name: Call in a Favor
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  range: 1
  text: Take an unoccupied Project at **range `= range`** into your hand.
  addons:
    - { influence: 1, variable: true, text: Add X to the range. }
  details: Its cell is left empty. Putting the Project back on the board is an ordinary Place task.
  flavor: You held the elevator once. It is time.
  art: art/politics/call-in-a-favor.svg
  prop: { icon: "game-icons:rotary-phone", x: 86, y: 50, size: 30 }
  play:
    choose: cell from within(this) where top not in everyone.standing
    cost: reach(this, cell, false)
    do: lift(cell.top)

- name: Develop Relationships
  copies: = deck_copies
  type: Politics
  amount: 1
  text: "**Choose one.** For the rest of today, everyone’s {card} are cheaper to play."
  cost:
    - { influence: 3, text: "Each costs `= amount` {card} less." }
    - { cards: 1, text: "Each costs `= amount` {influence} less." }
  details: No cost falls below zero, and rivals enjoy the discount too. It comes off each card’s total, and copies do not stack.
  needs: [influence cost, card cost]
  flavor: Ask about their weekend. Endure it.
  art: art/politics/develop-relationships.svg
  prop: { icon: "game-icons:shaking-hands", x: 88, y: 10, size: 24 }
  play:
    choose: cheaper from ["cards", "influence"]
    cost: order(this, if(cheaper = "cards", 1, 2))
    do:
      - if blank(relations): set relations to cheaper; set relations_amount to amount

- name: Establish a Clique
  copies: = deck_copies
  type: Project
  cost: { influence: 2 }
  amount: 2
  text: Rearrange **`= amount` Projects** next to you, each into another’s cell.
  addons:
    - { influence: 1, variable: true, text: Include X more Projects next to you. }
    - { cards: 1, text: You may also turn them. }
  details: Employees ride along. The Projects must be next to you, but need not touch each other.
  flavor: The lunch table is at capacity.
  art: art/politics/establish-a-clique.svg
  prop: { icon: "game-icons:padlock", x: 132, y: 12, size: 20 }
  play:
    choose:
      - let clique be (here.neighbors where top.is_project).top
      - size from range(amount, count(clique))
      - turning from [false, true] where not it or size = amount
    cost:
      - buy(this, if(turning, 2, 1), if(turning, 1, size - amount))
      # The arranging comes last, since there are far too many ways to try before finding the card too dear.
      - let group be clique where false
      - repeat size times:
          - choose member from clique where it not in group
          - add member to group
      - let seats be group.space where false
      - for each member in group:
          - choose cell from group.space where it != member.space and it not in seats
          - add cell to seats
    do:
      - for each member in group:
          - shift(member, at(seats, position(member, group)))
          - if turning:
              - choose quarters from range(0, 3)
              - face(member, quarters)

- name: Extend a Deadline
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  amount: 1
  text: Choose a Project next to you. Today it pays you **double** {influence} when you move onto it.
  addons:
    - { influence: 1, text: "You draw `= amount` {card} instead of gaining any {influence}." }
  details: Memos stay where they are. The effect follows the Project around the board, and ends if it leaves the board.
  alters_nothing: true
  flavor: Friday is more of a mindset.
  art: art/politics/extend-a-deadline.svg
  prop: { icon: "game-icons:hourglass", x: 158, y: 78, size: 30 }
  play:
    choose:
      - cell from here.neighbors where top.is_project
      - reward from ["influence", "card"]
    cost: buy(this, 1, if(reward = "card", 1, 0))
    do:
      - if reward = "card": add cell.top to postponed
      - else: add cell.top to doubled

- name: Fan the Flames
  copies: = deck_copies
  type: Politics
  cost: { influence: 0 }
  amount: 1
  text: When today ends, **keep `= amount` {card}** that you played, other than this one. Then refill.
  addons:
    - { influence: 1, variable: true, text: Keep X more. }
  details: It cannot save a card that is already on the discard pile, such as one spent on a cost, nor another copy of itself.
  needs: [card to keep]
  flavor: “I’m just saying what I heard.”
  art: art/politics/fan-the-flames.svg
  prop: { icon: "game-icons:full-folder", x: 126, y: 58, size: 26 }
  play:
    choose: more from range(0, influence_cap)
    cost: buy(this, 1, more)
    do: add amount + more to keeps

- name: Go Through Old Notes
  copies: = deck_copies
  type: Politics
  cost: { influence: 1 }
  amount: 1
  text: Take **`= amount` {card}** from the top of the discard pile.
  addons:
    - { influence: 1, text: "Take `= amount` more." }
    - { cards: 1, text: Choose from the whole pile instead. }
  details: Cards that you played earlier today are still in front of you, so they are out of reach.
  flavor: “As per my e-mail of nine years ago…”
  art: art/politics/go-through-old-notes.svg
  prop: { icon: "game-icons:spider-web", x: 120, y: 14, size: 27 }
  play:
    if: not blank(discards)
    choose:
      - way from ["top", "more", "any"]
      - if way = "any": wanted from discards
      - else: let found be discards where position(it, discards) <= this.amount * if(way = "more", 2, 1)
    cost: buy(this, position(way, ["more", "any"]), 1)
    do: move [wanted, found] where zone = "discards" to hand

- name: Insert Your Own Opinion
  copies: = deck_copies
  type: Reactive
  amount: 1
  text: "**When a non-Reactive {card} is played:** cancel it. Its owner takes back the card and its costs. You may then play `= amount` {card} as if it were your workday."
  details: You pay for your own card as usual. Once it has resolved, discard it, and the interrupted workday goes on.
  needs: [card to answer]
  discarded_at_once: true
  flavor: Less a question, more a comment.
  art: art/politics/insert-your-own-opinion.svg
  prop: { icon: "game-icons:light-bulb", x: 107, y: 28, size: 26 }
  play:
    on: playing(card)
    if: not card.reactive and card.zone = "played"
    do:
      - cancel
      - as actor: refund(card); move card to hand
      - repeat amount times:
          - may act with Play
      - move played to discards when me != active

- name: Move Up a Deadline
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  range: 1
  text: Bring an unoccupied Project at **range `= range`** to an empty cell next to you.
  addons:
    - { influence: 1, variable: true, text: Add X to the range. }
    - { cards: 2, text: It may be occupied. }
  details: The Project does not turn. Any employees on it ride along.
  flavor: Good news! It was due yesterday.
  art: art/politics/move-up-a-deadline.svg
  prop: { icon: "game-icons:alarm-clock", x: 146, y: 16, size: 32 }
  play:
    choose:
      - cell from within(this) where it != here
      - gap from here.neighbors where empty
    cost: reach(this, cell, cell.top in everyone.standing)
    do: shift(cell.top, gap)

- name: Pass the Blame
  copies: = deck_copies
  type: Reactive
  text: "**When a non-Reactive {card} is played:** name another employee to make all its choices. Its owner still pays, with any {card} taken at random."
  details: Name anyone but yourself and, by this edition’s ruling, the card’s owner. If there is nobody else, you make the choices.
  needs: [card to answer]
  discarded_at_once: true
  flavor: Mistakes were made. Over there.
  art: art/politics/pass-the-blame.svg
  prop: { icon: "game-icons:unlit-bomb", x: 126, y: 13, size: 23 }
  play:
    on: playing(card)
    if: not card.reactive and card.zone = "played"
    choose:
      - let others be everyone where it != me and it != actor
      - scapegoat from if(blank(others), [me], others)
    do:
      - cancel
      - as actor:
          - refund(card)
          - set pays_blind to true
          - decided by scapegoat: play card
          - reset pays_blind
          - move spent to discards
          - move card to discards when card.discarded_at_once

- name: Pick Favorites
  copies: = deck_copies
  type: Politics
  amount: 1
  text: Discard this card. For the rest of today, each **Project** you discard from your hand pays `= amount` {card} of a cost.
  details: Spent Projects go to a discard pile of their own.
  needs: [card cost]
  discarded_at_once: true
  flavor: We value you all equally, in this order.
  art: art/politics/pick-favorites.svg
  prop: { icon: "game-icons:queen-crown", x: 141, y: 12, size: 20 }
  play:
    cost: open_account(this)
    do: set favorites to amount

- name: Raise Criticisms
  copies: = deck_copies
  type: Reactive
  text: "**When an employee moves onto a Project:** they gain no {influence} from it."
  details: The move itself stands, and the Project pays as usual on later visits.
  needs: [influence cost]
  discarded_at_once: true
  flavor: “Love it. Could it be different?”
  art: art/politics/raise-criticisms.svg
  prop: { icon: "game-icons:thumb-down", x: 17, y: 16, size: 24 }
  play:
    on: entering
    do: cancel

- name: Reorganize the Checklist
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  amount: 1
  text: Slide every Project in a row or column **`= amount` cell** along it, wrapping at the edge. All must be unoccupied.
  addons:
    - { influence: 1, variable: true, text: Slide X cells farther. }
    - { cards: 2, text: They may be occupied. }
  details: Choose any row or column, and one direction. Gaps slide too, nothing turns, and employees ride along. Skip over the Bosses and the start card as if their cells were not there.
  flavor: "Step one: move step one."
  art: art/politics/reorganize-the-checklist.svg
  prop: { icon: "game-icons:check-mark", x: 103, y: 46, size: 14 }
  play:
    choose:
      - way from ["E", "W", "N", "S"]
      - edge from cells where if(way in ["E", "W"], column, row) = 1
      - let line be [edge, beyond(edge, if(way in ["E", "W"], "E", "N"))] where empty or top.is_project
      - let sliding be line.top
      - need not blank(sliding)
      - let occupied be any(sliding in everyone.standing)
      - steps from range(amount, if(occupied, amount, count(line) - 1))
    cost: buy(this, if(occupied, 2, 1), if(occupied, 1, steps - amount))
    do:
      - let offset be if(way in ["E", "N"], steps, 0 - steps)
      - let gaps be each(sliding, at(line, 1 + mod(position(space, line) - 1 + offset, count(line))))
      - for each project in sliding:
          - shift(project, at(gaps, position(project, sliding)))

- name: Report to HR
  copies: = deck_copies
  type: Reactive
  text: "**When any {card} is played:** cancel it, even if it is Reactive. It is discarded, and its owner takes back its costs."
  details: One report can cancel another, in which case the original card goes ahead.
  discarded_at_once: true
  flavor: Your anonymous form needs a signature.
  art: art/politics/report-to-hr.svg
  prop: { icon: "game-icons:scales", x: 133, y: 25, size: 28 }
  play:
    on: playing(card)
    do:
      - cancel
      - as actor: refund(card)
      - move card to discards when card.zone = "played"

- name: Reschedule the Meeting
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  range: 1
  text: Trade a Project at **range `= range`** for one from your hand, turned any way.
  addons:
    - { influence: 1, variable: true, text: Add X to the range. }
    - { cards: 1, text: Trade the Project you are on instead. }
  details: The old Project goes to your hand. Employees stay in the cell, and gain nothing from the new one.
  flavor: Does never work for everyone?
  art: art/politics/reschedule-the-meeting.svg
  prop: { icon: "game-icons:briefcase", x: 24, y: 72, size: 24 }
  play:
    choose:
      - project from folder
      - cell from within(this)
      - quarters from range(0, 3)
    cost: reach(this, cell, cell = here); need project in folder
    do:
      - let old be cell.top
      - lift(old)
      - lay(project, cell, quarters)
      - set (everyone where standing = old).standing to project

- name: Restructure Priorities
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  range: 1
  text: Shift a Project at **range `= range`** into an empty cell next to it.
  addons:
    - { influence: 1, variable: true, text: Add X to the range. }
    - { cards: 2, text: Shift the Project you are on instead. }
  details: It may go straight or diagonally, and does not turn. Employees ride along, you included.
  flavor: Everything is now priority one.
  art: art/politics/restructure-priorities.svg
  prop: { icon: "game-icons:gears", x: 10, y: 12, size: 24 }
  play:
    choose:
      - cell from within(this)
      - gap from cell.neighbors where empty
    cost: reach(this, cell, cell = here)
    do: shift(cell.top, gap)

- name: Slack Off
  copies: = deck_copies
  type: Employee
  amount: 1
  text: Discard this card and any number of other {card}. For each card discarded, this one too, **take `= amount` {influence}** from every rival.
  details: You choose the order of the discards. Rivals lose only what they have, and your cap still applies.
  needs: [influence cost]
  discarded_at_once: true
  flavor: The calendar says “Focus time.”
  art: art/politics/slack-off.svg
  prop: { icon: "game-icons:night-sleep", x: 62, y: 10, size: 26 }
  play:
    choose: more from range(0, count(hand))
    cost: open_account(this)
    do:
      - move more chosen from hand to discards
      - take amount * (1 + more) from rivals.influence to me.influence

- name: Spread a Rumor
  copies: = deck_copies
  type: Project
  cost: { influence: 1 }
  range: 1
  text: Turn a Project at **range `= range`** to face any way you like.
  addons:
    - { influence: 1, variable: true, text: Add X to the range. }
    - { cards: 1, text: Turn the Project you are on instead. }
  details: The Project may be occupied. It always ends square in its cell.
  flavor: You didn’t hear it from this card.
  art: art/politics/spread-a-rumor.svg
  prop: { icon: "game-icons:lips", x: 140, y: 10, size: 20 }
  play:
    choose:
      - cell from within(this)
      - quarters from range(0, 3) where it != cell.top.facing
    cost: reach(this, cell, cell = here)
    do: turn_around(cell.top, quarters)

- name: Stand In for Someone
  copies: = deck_copies
  type: Politics
  amount: 2
  text: Show this card as you pay a cost with it. It counts as **`= amount` {card}**.
  details: It is never played for an effect, only spent, and no change is given.
  needs: [large card cost]
  discarded_at_once: true
  flavor: Their best quarter so far.
  art: art/politics/stand-in-for-someone.svg
  prop: { icon: "game-icons:domino-mask", x: 78, y: 16, size: 26 }
  play:
    # It is never played. `charge`, in play.yaml, counts it in a cost.
    if: false

- name: Steal the Credit
  aliases: [Steal credit for the work]
  copies: = deck_copies
  type: Employee
  cost: { influence: 2, cards: 2 }
  range: 1
  text: Trade places with a rival at **range `= range`**. Neither of you gains any {influence} from it.
  addons:
    - { influence: 1, cards: 1, variable: true, text: Add X to the range. }
  details: Your two cards need not be connected. Landing on a Boss this way is a visit, for either of you.
  flavor: There is no “I” in team. There is in “mine.”
  art: art/politics/steal-the-credit.svg
  prop: { icon: "game-icons:trophy-cup", x: 151, y: 17, size: 26 }
  play:
    choose: rival from rivals where here != me.here
    cost: reach(this, rival.here, false)
    do:
      - let mine be standing
      - set standing to rival.standing
      - set rival.standing to mine
      - as [me, rival]: arrive

- name: Suck Up to Seniors
  aliases: [Suck up to your seniors]
  copies: = deck_copies
  type: Employee
  cost: { influence: 3, cards: 1 }
  text: Your next Move today needs **no connection**.
  addons:
    - { influence: 1, cards: 1, variable: true, text: The same goes for X more Moves today. }
  details: Each Move still costs a Workhour, and must end on a card next to you.
  flavor: “Have you been reading? It shows.”
  art: art/politics/suck-up-to-seniors.svg
  prop: { icon: "game-icons:shiny-apple", x: 94, y: 38, size: 24 }
  play:
    choose: more from range(0, influence_cap - base_influence)
    cost: buy(this, 1, more)
    do: add 1 + more to free_moves

- name: Throw Under the Bus
  copies: = deck_copies
  type: Employee
  cost: { influence: 0 }
  amount: 1
  text: Every rival **loses `= amount` {influence}**.
  addons:
    - { influence: 1, variable: true, text: They each lose X more. }
    - { cards: 1, variable: true, text: "Instead, they each discard X {card} at random." }
  details: A rival who has too little loses whatever they have.
  flavor: The company supports public transit.
  art: art/politics/throw-under-the-bus.svg
  prop: { icon: "game-icons:tie", x: 156, y: 37, size: 18 }
  play:
    choose:
      - loss from ["influence", "cards"]
      - more from if(loss = "cards", range(1, count(hand) + count(folder) + 1), range(0, influence_cap))
    cost: buy(this, if(loss = "cards", 2, 1), more)
    do:
      - if loss = "influence": take amount + more from rivals.influence
      - else:
          - as rivals: move more random from hand to discards

- name: Trade Meeting Notes
  copies: = deck_copies
  type: Politics
  cost: { influence: 1 }
  amount: 1
  text: Take **`= amount` {card}** at random from a rival, then give them any `= amount` of yours.
  addons:
    - { influence: 1, variable: true, text: Take and give X more. }
    - { influence: 1, text: See their hand and choose what you take. }
  details: You may hand back the very card you took.
  flavor: Yours are mostly drawings of the exit.
  art: art/politics/trade-meeting-notes.svg
  prop: { icon: "game-icons:notebook", x: 166, y: 10, size: 20 }
  play:
    choose:
      - rival from rivals where not blank(hand)
      - looking from [false, true]
      - more from if(looking, [0], range(0, max(0, count(rival.hand) - amount)))
    cost: buy(this, if(looking, 2, 1), if(looking, 1, more))
    do:
      - let traded be min(amount + more, count(rival.hand))
      - if looking: move traded chosen from rival.hand to hand
      - else: move traded random from rival.hand to hand
      - move traded chosen from hand to rival.hand

- name: Volunteer Coworkers
  copies: = deck_copies
  type: Employee
  cost: { influence: 2 }
  amount: 1
  text: Move every rival **`= amount` step** to a connected card. They gain the {influence} it shows.
  addons:
    - { influence: 2, text: "Move them `= amount` more step." }
    - { cards: 2, text: The step needs no connection. }
  details: You choose where each rival goes, and they gain influence at every step. One who has nowhere to go stays put.
  flavor: “They would be thrilled to.”
  art: art/politics/volunteer-coworkers.svg
  prop: { icon: "game-icons:whistle", x: 15, y: 13, size: 22 }
  play:
    choose: way from ["as printed", "farther", "unconnected"]
    cost: buy(this, position(way, ["farther", "unconnected"]), 1)
    do:
      - for each rival in rivals:
          - repeat amount * if(way = "farther", 2, 1) times:
              - choose cell from if(way = "unconnected", rival.here.neighbors where not empty, exits(rival.here))
              - if not blank(cell):
                  - as rival: step(cell)

- name: Work Overtime
  copies: = deck_copies
  type: Employee
  amount: 2
  text: "**Choose one.** Today you get:"
  cost:
    - { influence: 1, text: "An extra {place} Place." }
    - { influence: 2, text: "An extra {research} Research." }
    - { influence: 3, cards: 1, text: "An extra {move} Move." }
    - { influence: 5, cards: 1, text: "`= amount` extra tasks, any kind." }
  details: Take the matching Workhour token from the supply, or “Any task” ones for the last choice. They go back when the day ends, used or not.
  flavor: Home is where the laptop is.
  art: art/politics/work-overtime.svg
  prop: { icon: "game-icons:pie-chart", x: 105, y: 54, size: 15 }
  play:
    choose: task from ["Place", "Research", "Move", "any"]
    cost: order(this, position(task, ["Place", "Research", "Move", "any"]))
    do:
      - add 1 to place_hours when task = "Place"
      - add 1 to research_hours when task = "Research"
      - add 1 to move_hours when task = "Move"
      - add amount to hours when task = "any"
