# yaml-language-server: $schema=schemas/options.schema.json
- name: Poaching
  needs: [{ role: HR, number: 2 }]
  emblem: game-icons:fishing-hook
  text: If you took a piece on your last turn, hire one of the same role. It cannot be a Leader.
  flavor: We have always admired your work.

- name: Retraining
  needs: [{ role: td, number: 2 }]
  from: Dollar Spend
  emblem: game-icons:upgrade
  text: If you took a Dollar Spend on your last turn, hire any piece but a Leader.
  flavor: Their budget, our graduate scheme.

- name: Free Rein
  needs: [{ role: R&D }, { role: IT }]
  standing: true
  to: CEO
  emblem: game-icons:liberty-wing
  text: Your CEO may jump friends, and may go past your front piece.
  flavor: Working remotely, from your side of the board.

- name: Succession
  needs: [{ role: HR, number: 2 }]
  from: Board Member
  to: Chairperson
  emblem: game-icons:stone-throne
  text: If your Chairperson has just been taken, promote a Board Member to Chairperson.
  flavor: The seat was still warm.

- name: Acting Chief
  needs: [{ role: HR }, { role: td }]
  from: SEO
  to: CEO
  emblem: game-icons:stairs-goal
  text: If your CEO is in your Losses, promote an SEO to CEO.
  flavor: After a worldwide search of the next office.

- name: Open Seat
  needs: [{ role: EEO }]
  from: SEO
  to: Board Member
  emblem: game-icons:round-table
  text: If a Board Member is in your Losses, promote an SEO to Board Member.
  flavor: Four meetings a year, lunch included.

- name: Fast Track
  needs: [{ role: td }, { role: EEO }]
  from: Dollar Spend
  to: SEO
  emblem: game-icons:ladder
  text: If an SEO is in your Losses, promote a Dollar Spend to SEO.
  flavor: Money talks. Now it has a parking space.

- name: New Position
  needs: [{ role: OHS }]
  from: Dollar Spend
  emblem: game-icons:desk
  text: Promote a Dollar Spend to any Middle Manager.
  flavor: The risk assessment found a shortage of managers.

- name: Zero Defects
  needs: [{ role: Quality Manager }]
  standing: true
  to: Dollar Spend
  emblem: game-icons:bullseye
  text: While you have a CFO, your Dollar Spends may also take one square straight ahead.
  flavor: The defect was standing in the way.
