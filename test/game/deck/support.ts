import { Problems } from '../../../src/diagnostics/problems.ts';
import { checkDeck, chooseRules } from '../../../src/game/deck/check.ts';
import { readDeck } from '../../../src/game/deck/source.ts';
import type { Game } from '../../../src/game/game.ts';
import { openFiles } from '../../../src/source/open-files.ts';

export const OFFICE = `
name: Office
icons: { coin: "game-icons:two-coins" }
components:
  staff:
    count: 12
    fields:
      copies: { type: integer, default: 2 }
      power: integer
      role: { enum: [clerk, boss, robot], default: clerk }
      cost: { type: integer, formula: power * 2 }
      text: { type: text, optional: true }
      art: { type: image, optional: true }
    items:
      - { name: Intern, aliases: The New Kid, power: 0 }
      - { name: Director, role: boss, power: 3 }
      - { name: 3 Wishes, power: 1 }
      - { name: "Room #2", power: 1 }
      - { name: Budget +1, power: 1 }
      - { name: Budget -1, power: 1 }
checks:
  - rule: count(staff) = 6
  - { each: staff, rule: role != "boss" or power >= 3, message: a boss needs power }
  - { each: staff, rule: "copies = 2 and count(staff where name = this.name) = 1" }
decks:
  team:
    from: staff
    checks:
      - rule: 3 = count(deck)
      - { rule: sum(deck.copies) < 8 + 1, message: a team is small }
      - { each: deck, rule: copies = 2 }
      - each: deck where name = "Budget +1"
        rule: count(deck where role = "boss") > 0
        level: warning
        message: "\`= name\` needs a boss"
    report:
      - { title: Roles, chart: role }
      - { title: Power, chart: power }
      - { title: Hand, odds: role, draw: 2 }
      - { title: Total, value: "sum(deck, power * copies)" }
`;

/** Checks a deck's text against a game that is already loaded. */
export function check(game: Game, file: string, text: string) {
  const problems = new Problems();
  const files = openFiles(game.files.folder, { overlay: new Map([[file, Buffer.from(text)]]) });
  const source = readDeck(files, file, problems);
  const rules = source && chooseRules(game, source.deck?.value, source.deck?.span, problems);
  return { deck: rules && checkDeck(game, rules, source, problems), problems };
}
