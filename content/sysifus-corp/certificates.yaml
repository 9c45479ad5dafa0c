# yaml-language-server: $schema=schemas/certificates.schema.json

- name: Rising Star
  provenance: stand-in
  boss: square
  emblem: game-icons:star-medal
  amount: 3
  text: Gain `= amount` {influence}.
  citation: For being seen near results
  play: add amount to influence

- name: Go-Getter
  provenance: stand-in
  boss: square
  emblem: game-icons:running-shoe
  amount: 1
  text: Take `= amount` extra {move} Move today.
  citation: For walking fast with a folder
  play: add amount to move_hours

- name: Agile Mindset
  provenance: stand-in
  boss: square
  emblem: game-icons:clockwise-rotation
  amount: 1
  text: Turn any `= amount` Project on the board.
  citation: For agreeing with both sides
  play:
    if: not blank(desks)
    do:
      - repeat amount times:
          - choose cell from desks
          - choose quarters from range(0, 3) where it != cell.top.facing
          - turn_around(cell.top, quarters)

- name: Hot Desker
  provenance: stand-in
  boss: square
  emblem: game-icons:office-chair
  amount: 1
  text: Place `= amount` Project from your hand on any empty cell.
  citation: For never being found
  play:
    if: not blank(folder) and any(cells.empty)
    do:
      - repeat min(amount, count(folder), count(cells where empty)) times:
          - choose project from folder
          - choose cell from cells where empty
          - choose quarters from range(0, 3)
          - lay(project, cell, quarters)

- name: Perfect Attendance
  provenance: stand-in
  boss: triangle
  emblem: game-icons:alarm-clock
  amount: 1
  text: If you have no {influence}, gain `= amount`.
  citation: For coming in contagious
  play:
    if: influence = 0
    do: add amount to influence

- name: Inbox Zero
  provenance: stand-in
  boss: triangle
  emblem: game-icons:envelope
  amount: 1
  text: Discard `= amount` {card}, then draw `= amount`.
  citation: For deleting everything
  play:
    cost: amount chosen from hand to discards
    do: move amount from deck to hand

- name: Quick Pivot
  provenance: stand-in
  boss: triangle
  emblem: game-icons:cycle
  amount: 1
  text: Discard `= amount` Project from your hand, then draw `= amount`.
  citation: For calling it a learning
  play:
    cost: amount chosen from folder to project_discards
    do: move amount from project_deck to folder

- name: Well Connected
  provenance: stand-in
  boss: triangle
  emblem: game-icons:rotary-phone
  amount: 1
  text: Add `= amount` to the range of a {card} as you play it.
  citation: For knowing the assistants
  play:
    # It is used as a card is paid for: see `reach`, in play.yaml.
    if: false

- name: Thought Leader
  provenance: stand-in
  boss: circle
  emblem: game-icons:light-bulb
  amount: 3
  text: Draw `= amount` {card}.
  citation: For repeating it louder
  play: move amount from deck to hand

- name: Long Memory
  provenance: stand-in
  boss: circle
  emblem: game-icons:elephant
  amount: 1
  text: Take any `= amount` {card} from the discard pile.
  citation: For keeping the receipts
  play:
    if: not blank(discards)
    do: move amount chosen from discards to hand

- name: Expense Account
  provenance: stand-in
  boss: circle
  emblem: game-icons:wallet
  amount: 3
  text: A {card} that you play costs `= amount` {influence} less.
  citation: For services to lunch
  play:
    # It is used as a card is paid for: see `charge`, in play.yaml.
    if: false

- name: Paper Trail
  provenance: stand-in
  boss: circle
  emblem: game-icons:paper-clip
  amount: 1
  text: Place `= amount` Memo from the supply, using no Workhour.
  citation: For copying everyone in
  play:
    if: not blank(memo_supply) and not blank(here.neighbors.top)
    do:
      - repeat min(amount, count(memo_supply)) times:
          - choose cell from here.neighbors where not empty and top not in standing.memo_links
          - join(first(memo_supply), cell.top) when not blank(cell)
