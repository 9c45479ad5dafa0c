// Exact odds of a hand of 7, from 100 cards of 40 designs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cutsheet, sideBySide } from './measure.mjs';
import { printTargets, target } from './report.mjs';

const QUESTIONS = {
  'a total': 'sum(h.coins) >= 20',
  'both halves of a combo': '"C1" in h.name and "C2" in h.name',
  'three totals at once': 'sum(h.coins) >= 15 and sum(h.cost) <= 25 and count(h where cost > 5) >= 2',
  'any pair': 'count(repeated(h.name)) > 0',
  'the median cost': 'at(sort(h.cost), 4) > 3',
};
const TOO_LARGE = 'join(sort(h.name)) = ""';

export function measure(work) {
  const folder = join(work, 'odds');
  const items = Array.from({ length: 40 }, (_, n) => ({
    name: `C${n}`,
    copies: 2 + (n % 2),
    coins: n % 7,
    cost: (n * 5) % 9,
  }));
  const asked = [...Object.entries(QUESTIONS), ['refusing one too large to count', TOO_LARGE]];
  const formulas = Object.fromEntries(asked.map(([, body], index) => [`ask${index}(h)`, body]));
  mkdirSync(folder);
  writeFileSync(join(folder, 'game.yaml'), JSON.stringify({ formulas, components: { deck: { items } } }));
  const commands = asked.map(([label, body], index) => [
    label,
    { ...cutsheet(folder, 'eval', '.', `chance(ask${index}(hand(deck, 7)))`), status: body === TOO_LARGE ? 1 : 0 },
  ]);
  const results = sideBySide(Object.fromEntries(commands));
  printTargets(
    'Odds of a hand',
    asked.map(([label]) => target(`\`eval\`, ${label}`, results[label].seconds, 's', { most: 1 })),
  );
}
