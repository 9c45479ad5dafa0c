# yaml-language-server: $schema=schemas/certificates.schema.json

- name: Rising Star
  provenance: stand-in
  boss: square
  emblem: game-icons:star-medal
  amount: 3
  text: Gain `= amount` {influence}.
  citation: For being seen near results

- name: Go-Getter
  provenance: stand-in
  boss: square
  emblem: game-icons:running-shoe
  amount: 1
  text: Take `= amount` extra {move} Move today.
  citation: For walking fast with a folder

- name: Agile Mindset
  provenance: stand-in
  boss: square
  emblem: game-icons:clockwise-rotation
  amount: 1
  text: Turn any `= amount` Project on the board.
  citation: For agreeing with both sides

- name: Hot Desker
  provenance: stand-in
  boss: square
  emblem: game-icons:office-chair
  amount: 1
  text: Place `= amount` Project from your hand on any empty cell.
  citation: For never being found

- name: Perfect Attendance
  provenance: stand-in
  boss: triangle
  emblem: game-icons:alarm-clock
  amount: 1
  text: If you have no {influence}, gain `= amount`.
  citation: For coming in contagious

- name: Inbox Zero
  provenance: stand-in
  boss: triangle
  emblem: game-icons:envelope
  amount: 1
  text: Discard `= amount` {card}, then draw `= amount`.
  citation: For deleting everything

- name: Quick Pivot
  provenance: stand-in
  boss: triangle
  emblem: game-icons:cycle
  amount: 1
  text: Discard `= amount` Project from your hand, then draw `= amount`.
  citation: For calling it a learning

- name: Well Connected
  provenance: stand-in
  boss: triangle
  emblem: game-icons:rotary-phone
  amount: 1
  text: Add `= amount` to the range of a {card} as you play it.
  citation: For knowing the assistants

- name: Thought Leader
  provenance: stand-in
  boss: circle
  emblem: game-icons:light-bulb
  amount: 3
  text: Draw `= amount` {card}.
  citation: For repeating it louder

- name: Long Memory
  provenance: stand-in
  boss: circle
  emblem: game-icons:elephant
  amount: 1
  text: Take any `= amount` {card} from the discard pile.
  citation: For keeping the receipts

- name: Expense Account
  provenance: stand-in
  boss: circle
  emblem: game-icons:wallet
  amount: 3
  text: A {card} that you play costs `= amount` {influence} less.
  citation: For services to lunch

- name: Paper Trail
  provenance: stand-in
  boss: circle
  emblem: game-icons:paper-clip
  amount: 1
  text: Place `= amount` Memo from the supply, using no Workhour.
  citation: For copying everyone in
