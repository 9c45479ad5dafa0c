import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Problems } from '../../src/diagnostics/problems.ts';
import { parsePo, writePo } from '../../src/game/translation/po-file.ts';
import { translate } from '../../src/index.ts';
import { folderWith } from '../support/folder.ts';
import { readPdf } from '../support/pdf.ts';

export const GAME = {
  'game.yaml': `name: Tiny Office
language: en
players: { min: 2, max: 4 }
icons: { coin: coin.svg }
values: { cap: 5 }
components:
  staff:
    front: card.hbs
    fields: { cost: number, rank: { enum: [Junior, Senior] }, text: text, secret: { type: text, optional: true } }
    items: staff.yaml
checks:
  - { each: staff, rule: 'name != "Intern" or rank = "Junior"' }
decks:
  team: { from: staff, checks: [{ rule: count(deck where name = "Intern") = 1 }] }
rulebooks: { rules: rules.md }
`,
  'staff.yaml': `- { name: Intern, cost: 1.5, rank: Junior, text: "Fetch 2 {coin}." }
- { name: Boss, cost: 5, rank: Senior, text: "Pay \`= cap\` {coin} to dismiss an [[Intern]].", secret: Too strong }
`,
  'card.hbs': `<div style="padding: 6mm; font-size: 11pt">
  <h1 style="font-size: 14pt">{{name}}</h1>
  <p>Costs <b>{{cost}}</b> coins</p>
  <p>{{#if (eq rank "Senior")}}Leads{{else}}{{rank}}{{/if}}</p>
  <div style="height: 25mm">{{rich text}}</div>
</div>`,
  'coin.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
  'rules.md': `::contents

# Hiring

Hire the [[Boss]] for \`= cap\` coins,
then see [[Winning]].

# Winning

You need the \`= join(staff.name, ", ", " and ")\`.
`,
};

export const GERMAN = {
  'Tiny Office': 'Kleines Büro',
  Staff: 'Personal',
  Intern: 'Praktikant',
  Boss: 'Chefin',
  Team: 'Mannschaft',
  Junior: 'Neuling',
  Senior: 'Erfahren',
  Leads: 'Leitet',
  'Costs <b>{1}</b> coins': '<b>{1}</b> {1|Münze|Münzen} zahlen',
  'Fetch 2 {coin}.': 'Hole "sofort" 2 {coin}.',
  'Pay `= cap` {coin} to dismiss an [[Intern]].': 'Zahle `= cap` {coin}: Entlasse 1 [[Intern|Praktikanten]].',
  Hiring: 'Einstellen',
  Winning: 'Der Sieg',
  'Hire the [[Boss]] for `= cap` coins, then see [[Winning]].':
    'Die [[Boss]] kostet `= cap` `= plural(cap, "Taler", "Dukaten")`. Siehe [[Winning]].',
  'You need the `= join(staff.name, ", ", " and ")`.': 'Du brauchst `= join(staff.name, ", ", " and ")`.',
  '{1} and {2}': '{1} und {2}',
};

/** A game with `words` filled in, and any other empty entry given what `otherwise` makes of it. */
export async function translatedGame(language = 'de', words = GERMAN, files = GAME, otherwise = (source) => source) {
  const folder = folderWith(files);
  const path = join(folder, `lang/${language}.po`);
  const read = (name = `lang/${language}.po`) => readFileSync(join(folder, name), 'utf8');
  const entries = () => parsePo(read(), path, new Problems()).entries;
  const update = () => translate(folder, language, {});
  const { diagnostics } = await update();
  if (diagnostics.length > 0) throw new Error(diagnostics[0].message);
  const po = parsePo(read(), path, new Problems());
  const filled = po.entries.map((entry) => ({
    ...entry,
    text: entry.text || (words[entry.source] ?? otherwise(entry.source)),
  }));
  writeFileSync(path, writePo({ ...po, entries: filled }));
  return {
    ...{ folder, path, read, entries, update },
    entry: (context: string) => entries().find((each) => each.context === context && !each.isObsolete),
    change(name: string, from: string | RegExp, to: string) {
      const changed = read(name).replace(from, () => to);
      if (changed === read(name)) throw new Error(`${name} has no ${from}`);
      writeFileSync(join(folder, name), changed);
    },
  };
}

export async function pdfAt(...path: string[]) {
  return readPdf(readFileSync(join(...path)));
}
