import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { rename } from '../../../src/index.ts';
import { xlsxOf } from '../../source/workbook/writing.ts';
import { commandsIn, examplesIn } from '../../support/docs.ts';
import { contentsOf, folderWith } from '../../support/folder.ts';

/** `«tag:text»` marks each place that renaming `tag` must change. Every other character must stay. */
const MARKED = {
  'game.yaml': `# Stoker, cost and coin in a remark stay.
icons: { «icon:coin»: game-icons:two-coins, gem: game-icons:gems }
values:
  «value:limit»: 9
  coin: "Take {«icon:coin»} for \`= «field:cost»\`."
  favourite: «row:Stoker»
  start: { «part:purse»: 2 }
formulas:
  «formula:twice»(cost): 2 * cost + 0 * «value:limit»
  cost_of(who): item(«home:crew», who).«field:cost»
keywords:
  - { name: «word:Burn», icon: «icon:coin», reminder: "Deal \`= n\` to a [[«row:Stoker»]]." }
components:
  «home:crew»:
    front: crew.hbs
    fields:
      «field:cost»: { type: integer, maximum: 9 }
      text: { type: text, optional: true }
      mate: { ref: «home:crew», optional: true }
      perks: { list: { record: { «inner:price»: integer } } }
      double: { type: integer, formula: «formula:twice»(«field:cost») }
    items:
      - crew.yaml
      - more.csv
      - { file: old.json, columns: { Kosten: «field:cost» } }
  ships:
    items: [{ name: Tug, cost: 1, limit: 2, text: "\`= cost + limit + game.«value:limit»\` [[«home:crew»/«id:stoker»]]" }]
  pins:
    kind: tokens
    items: [{ for: { owner: «home:crew» where «field:cost» < 3, size: [1] }, name: "Pin of \`= owner.name\`" }]
  tin: { kind: box, holds: [«home:crew», ships] }
checks:
  - each: «home:crew» where name != "«row:Stoker»" and mate != "«id:stoker»"
    rule: «field:Cost» <= «value:limit» and all(ships, cost < 5) and sum(perks.«inner:price») < 9
    message: costs \`= «field:cost»\`
  - rule: cost_of("«row:Stoker»") = item(«home:crew», favourite).«field:cost» + start.«part:purse» - 2
decks:
  team: { from: «home:crew», report: [{ title: cost, chart: «field:cost» }] }
rulebooks: { rules: rules.md }
`,
  'crew.yaml': `- name: "«row:Stoker»"   # the first
  «field:cost»: 2
  text: "[[«word:Burn» 2]] Gain {«icon:coin»}, \\\\{coin} and \\"\`= coin\`\\"."
- name: Captain
  «field:Cost»: = «value:limit» - 4
  mate: "«row:Stoker»"
  perks: [{ «inner:price»: 1 }]
  text: >
    Hire a [[«row:Stoker»]]
    or two [[«row:Stoker»|Stokers]]. A Stoker rests. [[«word:Burn»|Burning]]
`,
  'more.csv':
    '\uFEFFName;«field:Cost»;Text;Mate;perks.1.«inner:price»;_Note\r\nCook;=«value:limit» - «value:limit» + 4;"Feed ""a"" [[«ROW:STOKER»]];\r\n{«icon:coin»}{«icon:coin»} `= «field:cost» + «field:cost»`";«id:stoker»;1;[[Stoker]]\r\n',
  'old.json': '[{ "name": "Mate", "Kosten": 4, "text": "\\u00e9 [[«row:Stoker»]]" }]\n',
  'crew.hbs': `<style>
  .cost { color: red } .is-«id:stoker» { color: blue } /* .is-stoker */
  ref[data-to="«home:crew»/«id:stoker»"], ref[data-component=«home:crew»] { color: teal }
</style>
<div class="is-{{id}}" data-part="{{id}}">
  {{name}} {{«field:cost»}} {{[«field:Cost»]}} {{mate.«field:cost»}} {{calc "«field:cost» + «value:limit» + count(«home:crew» where name = \\"«row:Stoker»\\")"}}
  {{#each (list "«row:Stoker»") as |wanted|}}{{calc "item(«home:crew», wanted).copies"}}{{/each}}
  {{#let cost=1}}{{cost}}{{/let}} {{#each game.ships}}{{cost}}{{../«field:cost»}}{{/each}} {{game.«value:limit»}}
  {{#«field:cost»}}!{{/«field:cost»}} {{#each perks}}{{«inner:price»}}{{/each}} {{lookup this "«field:cost»"}}
  {{#if (eq id "«id:stoker»")}}{{> badge mark=(if mate "«icon:coin»" "gem")}}{{/if}} {{rich text}} {{rich "{«icon:coin»}"}} {{eq text "coin"}}
</div>
`,
  'badge.hbs': '{{icon mark}} {{«field:cost»}}',
  'rules.md': `# Play

A [[«row:Stoker»]] earns {«icon:coin»}, \`{coin}\` or \`= «formula:twice»(«value:limit») -> 18\`. [[pins/«id:stoker»-1]] and [[«word:Burn» 3?]].

::components[«home:crew», ships]

::table[«home:crew»]{columns="name, «field:cost»"}

::table[ships]{columns="name, cost"}

:::figure[«home:crew»/«id:stoker»]
caption: "A [[«row:Stoker»]] earns {«icon:coin»}"
callouts: { «id:stoker»: All of it }
:::

:::if[«value:limit» > 100]
Never: \`= item(«home:crew», "«row:Stoker»").«field:cost»\`.
:::

:::each[«home:crew» where «field:cost» > 100]
None costs \`= «field:cost»\`.
:::
`,
  'decks/a.yaml':
    'cards:\n  "«row:Stoker»": 2  # Stoker\ncustom:\n  - { name: Stowaway, «field:cost»: 1, text: "{«icon:coin»}" }\n',
  'decks/b.txt': '# Stoker\n- 2x «row:Stoker» # mine\n',
  'decks/c.csv': 'name,copies\n«row:Stoker»,2\n',
  'frost.yaml': `extends: game.yaml
values: { «value:limit»: 9 }
components:
  «home:crew»:
    items: [{ name: Icebreaker, «field:cost»: 3, text: "[[«row:Stoker»]] [[«word:Burn» 1]]" }]
`,
};

function filesWith(spellings: Record<string, (typed: string) => string> = {}) {
  const fill = (text: string) => text.replace(/«(\w+):(.*?)»/g, (_, tag, typed) => spellings[tag]?.(typed) ?? typed);
  return Object.fromEntries(Object.entries(MARKED).map(([name, text]) => [name, fill(text)]));
}

const told = ({ diagnostics }, severity = 'error') =>
  diagnostics.filter((each) => each.severity === severity).map(({ code, file, line }) => `${code} ${file}:${line}`);

describe('rename', () => {
  it.each([
    ['crew/stoker', 'Coal Man', { row: () => 'Coal Man', ROW: () => 'COAL MAN', id: () => 'coal-man' }],
    ['crew.cost', 'fee', { field: (typed) => (typed === 'Cost' ? 'Fee' : 'fee') }],
    ['crew.perks.price', 'toll', { inner: () => 'toll' }],
    ['crew', 'hands', { home: () => 'hands' }],
    ['limit', 'cap', { value: () => 'cap' }],
    ['start.purse', 'bag', { part: () => 'bag' }],
    ['icons.coin', 'gold', { icon: () => 'gold' }],
    ['twice', 'doubled', { formula: () => 'doubled' }],
    ['Burn', 'Deep Sear', { word: () => 'Deep Sear' }],
  ])('changes each use of %s, and nothing else', async (what, to, spellings) => {
    const folder = folderWith(filesWith());
    const result = await rename(folder, what, to, { dataOnly: true });
    expect([...told(result), ...told(result, 'warning')], JSON.stringify(result.diagnostics)).toEqual([]);
    expect(contentsOf(folder)).toEqual(filesWith(spellings));
  });

  it('lists what needs a person, and saves nothing on a dry run', async () => {
    const folder = folderWith(filesWith());
    const result = await rename(folder, 'crew/stoker', 'Oiler', { dryRun: true, dataOnly: true });
    const notes = result.diagnostics.flatMap((each) => [each, ...(each.repeats ?? [])]);
    expect(notes.map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual(
      expect.arrayContaining([
        'crew.yaml:9 `a` now stands before `Oiler`',
        'crew.yaml:10 this reference prints `Stokers`',
        'crew.yaml:10 `Stoker` stands here as plain words',
      ]),
    );
    expect(result.renamed).toEqual([
      { before: 'crew/stoker', after: 'crew/oiler' },
      { before: 'pins/stoker-1', after: 'pins/oiler-1' },
    ]);
    expect({ files: result.files, contents: contentsOf(folder) }).toEqual({ files: [], contents: filesWith() });
  });

  it('says that the sheet of a pulled file still has the old name', async () => {
    const from = 'https://docs.google.com/spreadsheets/d/KEY/edit';
    const folder = folderWith({
      'game.yaml': `values: { limit: 1 }\ncomponents: { crew: { items: { file: a.csv, from: "${from}" } } }\n`,
      'a.csv': 'name\nImp\n',
    });
    const said = async (what) => (await rename(folder, what, 'other', { dataOnly: true })).diagnostics;
    expect(await said('limit')).toEqual([]);
    expect(await said('crew/imp')).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('`a.csv` is pulled') },
    ]);
  });

  it('quotes a name wherever its signs would mean something', async () => {
    const folder = folderWith({
      'game.yaml': `components: { crew: { items: [{ name: Imp }, a.csv, a.yaml] } }\nchecks: [{ rule: 'item(crew, ''Imp'').copies = 1' }]\n`,
      'a.csv': 'name,text\nOgre,Eat [[Imp]].\n',
      'a.yaml': '- name: Elf\n  text: Hit [[Imp]] now # why\n',
    });
    expect(told(await rename(folder, 'crew/imp', `Jo's "Imp", #1: yes`, { dataOnly: true }))).toEqual([]);
    expect(contentsOf(folder)).toMatchObject({
      'a.csv': `name,text\nOgre,"Eat [[Jo's ""Imp"", #1: yes]]."\n`,
      'a.yaml': `- name: Elf\n  text: "Hit [[Jo's \\"Imp\\", #1: yes]] now" # why\n`,
    });
  });

  it('keeps an id by which a picture is found', async () => {
    const folder = folderWith({
      'game.yaml': 'components:\n  crew:\n    front: a.hbs\n    items:\n      - { name: Imp }\n',
      'a.hbs': '<div><img src="{{id}}.svg"></div>',
      'imp.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>',
    });
    const { renamed } = await rename(folder, 'crew/imp', 'Elf', { dataOnly: true });
    expect(renamed).toEqual([{ before: 'crew/imp', after: 'crew/imp' }]);
    expect(contentsOf(folder)['game.yaml']).toContain('{ name: Elf, id: imp }');
  });

  const SMALL = {
    'game.yaml': `values: { bonus: 1 }
icons: { bonus: game-icons:gems }
formulas: { worth(n): n + bonus }
components:
  a: { front: a.hbs, items: [{ name: Imp, cost: 1, text: "\`= bonus\`" }, { name: Elf, cost: 1 }] }
  b: { front: a.hbs, items: [{ name: Orc, cost: 2 }] }
  c: { items: c.xlsx }
`,
    'a.hbs': '<div><p style="width: 20mm; height: 5mm">{{name}}</p>{{cost}}</div>',
    'c.xlsx': xlsxOf({
      rows: [
        ['Name', 'Text'],
        ['Rat', 'Bite [[Elf]].'],
      ],
    }),
  };

  it.each([
    ['a/imp', 'elf', 'rename-invalid'],
    ['a/imps', 'Rat', 'rename-unknown'],
    ['bonus', 'extra', 'rename-unknown'],
    ['a.copies', 'many', 'rename-invalid'],
    ['a.text', 'two words', 'rename-invalid'],
    ['values.bonus', 'n', 'rename-clash game.yaml:3'],
    ['values.bonus', 'cost', 'rename-clash game.yaml:5'],
    ['a.cost,b.cost', 'bonus', 'rename-clash game.yaml:5'],
    ['a.cost', 'fee', 'rename-shared a.hbs:1'],
    ['a/elf', 'Pixie', 'rename-unwritable c.xlsx:2'],
    ['c.text', 'rule', 'rename-unwritable c.xlsx:1'],
    ['a/imp', 'An imp with a name that is far too long', 'text-overflow'],
  ])('refuses to call %s %s', async (what, to, fault) => {
    const folder = folderWith(SMALL);
    const before = contentsOf(folder, 'hex');
    const result = await rename(folder, what, to, { cache: false });
    expect(told(result).join(), JSON.stringify(result.diagnostics)).toMatch(fault);
    expect(contentsOf(folder, 'hex')).toEqual(before);
  });

  it('renames shared fields together, and with force leaves a workbook to its owner', async () => {
    const folder = folderWith(SMALL);
    expect(told(await rename(folder, 'a.cost,b.cost', 'fee'))).toEqual([]);
    const forced = await rename(folder, 'a/elf', 'Pixie', { force: true, dataOnly: true });
    expect(told(forced, 'warning')).toContain('rename-unwritable c.xlsx:2');
    expect(contentsOf(folder)['game.yaml']).toContain('{ name: Pixie, fee: 1 }');
  });

  it('renames a column of a lone file', async () => {
    const folder = folderWith({ 'a.csv': 'Name,Card Cost,Text\nImp,1,`= card_cost`\n' });
    await rename(join(folder, 'a.csv'), 'cards.card_cost', 'card_price');
    expect(contentsOf(folder)).toEqual({ 'a.csv': 'Name,Card Price,Text\nImp,1,`= card_price`\n' });
  });

  it('runs the example of docs/renaming.md', async () => {
    const [{ title, text }] = examplesIn('docs/renaming.md');
    const folder = folderWith({ [title]: text });
    for (const [, game, what, to, flag] of commandsIn('docs/renaming.md'))
      expect(
        told(await rename(join(folder, game), what, to, { dryRun: flag === '--dry-run', dataOnly: true })),
      ).toEqual([]);
    const wanted = text
      .replace(/Stoker(?!s)/g, 'Fireman')
      .replaceAll('cost', 'price')
      .replace(/coin(?!s)/g, 'gold');
    expect(contentsOf(folder)[title]).toBe(wanted);
  });
});
