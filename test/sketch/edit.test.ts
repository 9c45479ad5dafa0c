import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadAssets } from '../../src/assets/load.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import { editLayout } from '../../src/index.ts';
import { hardRowsOf } from '../../src/sketch/columns.ts';
import { drawSketch } from '../../src/sketch/draw.ts';
import { editStudy } from '../../src/sketch/edit.ts';
import type { LayoutEdit } from '../../src/sketch/sketch.ts';
import { type Sitter, Study } from '../../src/sketch/study.ts';
import { thingsOf } from '../../src/sketch/things.ts';
import { gameFrom } from '../support/games.ts';

const CARD = `<link rel="stylesheet" href="theme.css">
<style>
  /* Mine. */
  .title { position: absolute; left: 5mm; top: 5mm; width: 30mm; height: 8mm; font: 700 12pt Oswald }
  .cost { position: absolute; right: 5mm; top: 5mm; width: 8mm; height: 8mm; background: gold; }
  .pip { position: absolute; top: 70mm; width: 2mm; height: 2mm; background: red; }
</style>
<div class="card">
  <div class="title">{{ name }}</div>
  <div class='cost'>{{cost}}</div>
  <p class="soft">{{rich text}}</p>
  {{#if text}}<p class="soft">Hint</p>{{else}}<hr>{{/if}}
  {{#each (range 1 3) as |n|}}<div class="pip" style="left: {{calc "n * 5"}}mm"></div>{{/each}}
  {{> badge}}
</div>
`;
const FILES = {
  'game.yaml': `name: Tiny
icons: { coin: coin.svg }
components:
  cards:
    front: card.hbs
    fields: { cost: integer, type: text, tint: color, text: { type: text, optional: true } }
    items:
      - { name: Imp, cost: 1, type: 'Fire "hot"', tint: red, text: "Gain {coin}{coin}." }
      - { name: An Imp Of Some Length, cost: 12, type: Ice, tint: blue }
`,
  'card.hbs': CARD,
  'theme.css': '.card { padding: 20mm 5mm; }\n.card .soft { color: gray; }\n',
  'badge.hbs': '<div class="badge">New</div>\n',
  'coin.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
};

let sitter: Sitter;
let folder: string;
beforeAll(async () => {
  const made = await gameFrom(FILES);
  const [component] = made.game.components;
  const assets = await loadAssets(made.game, new Problems());
  [sitter, folder] = [{ game: made.game, assets, component, row: component.rows[0], side: 'front' }, made.folder];
});

/** Each step is given the ids of the things as they then are, by name. */
function edited(...steps: ((id: (name: string) => string) => LayoutEdit)[]) {
  const texts = new Map<string, string>();
  const problems = new Problems();
  const studyOf = (row = 0) => Study.of({ ...sitter, row: sitter.component.rows[row] }, texts, problems);
  const thing = (name: string, row = 0) => thingsOf(studyOf(row)).find((each) => each.name === name);
  for (const step of steps) {
    const made = editStudy(studyOf(), [step((name) => thing(name).id)], problems);
    for (const [file, text] of made?.texts ?? []) texts.set(file, text);
  }
  return { texts, card: texts.get('card.hbs'), thing, studyOf, errors: problems.list.map(({ message }) => message) };
}

describe('an edit of a template', () => {
  it('changes the colour under a pattern, and leaves the pattern', () => {
    const ground = 'linear-gradient(#0001, #fff1), ';
    const { card } = edited(
      (id) => ({ action: 'style', thing: id('Cost'), set: { background: `${ground}#123456` } }),
      (id) => ({ action: 'style', thing: id('Cost'), set: { 'background-color': '#654321' } }),
    );
    expect(card).toBe(CARD.replace('gold', `${ground}#654321`));
  });

  it('changes a value where it is typed, by the side that the box is held by', () => {
    const { card } = edited(
      (id) => ({ action: 'place', thing: id('Name'), box: { x: 7.5 } }),
      (id) => ({ action: 'place', thing: id('Cost'), box: { x: 48.5, width: 9 } }),
      (id) => ({ action: 'style', thing: id('Name'), set: { 'font-size': '14pt', color: 'navy' } }),
    );
    expect(card).toBe(
      CARD.replace('left: 5mm', 'left: 7.5mm')
        .replace('12pt Oswald }', '14pt Oswald; color: navy }')
        .replace('right: 5mm; top: 5mm; width: 8mm', 'right: 6mm; top: 5mm; width: 9mm'),
    );
  });

  it('gives a thing a rule of its own where its rule is shared', () => {
    const { texts, card, thing } = edited((id) => ({ action: 'style', thing: id('Text'), set: { color: 'navy' } }));
    expect([...texts.keys()]).toEqual(['card.hbs']);
    expect(card).toBe(
      CARD.replace('</style>', '  .card .text { color: navy; }\n</style>').replace(
        '"soft">{{rich',
        '"soft text">{{rich',
      ),
    );
    expect(thing('“Hint”').style.color).toBe('#808080');
  });

  it.each(['text', 'icon', 'pips', 'shape'] as const)('leaves no trace once a new %s is removed', (kind) => {
    const added = edited(() => ({ action: 'add', kind }));
    const { id, ...thing } = thingsOf(added.studyOf()).at(-1);
    expect(thing).toMatchObject({ kind, isFree: true });
    expect(editStudy(added.studyOf(), [{ action: 'remove', things: [id] }], new Problems()).texts.get('card.hbs')).toBe(
      CARD,
    );
  });

  it('stacks things so that a long name pushes its neighbour, and frees them where they lie', () => {
    const stacking = (id) => ({ action: 'stack', things: [id('Cost'), id('Name')], direction: 'row' }) as const;
    const { thing } = edited(stacking);
    expect(thing('Row').frame).toMatchObject({ x: expect.closeTo(5), width: expect.closeTo(53.5) });
    expect(thing('Cost', 1).frame.x).toBeGreaterThan(thing('Cost').frame.x + 20);
    const freed = edited(stacking, (id) => ({ action: 'unstack', thing: id('Row') }));
    expect(freed.thing('Cost', 1).frame.x).toBeCloseTo(thing('Cost').frame.x, 1);
    expect(freed.card).not.toContain('row');
  });

  it('colours by a colour field, or by each value of another', () => {
    const { thing, card } = edited(
      (id) => ({ action: 'color-by', thing: id('Name'), property: 'color', field: 'tint' }),
      (id) => ({ action: 'color-by', thing: id('Cost'), property: 'background-color', field: 'type' }),
      () => ({ action: 'recolor', variable: '--type-color', value: 'Fire "hot"', color: '#112233' }),
    );
    expect([0, 1].map((row) => [thing('Name', row).style.color, thing('Cost', row).style['background-color']])).toEqual(
      [
        ['#ff0000', '#112233'],
        ['#0000ff', '#1f6391'],
      ],
    );
    expect(card).toContain('<div class="card" style="--tint: {{tint}}" data-by-type="{{type}}">');
  });

  it('writes words and conditions as tags, and lists what a row hides', () => {
    const showing = (id) =>
      ({ action: 'condition', thing: id('Cost'), condition: { test: 'gt', field: 'cost', value: '5' } }) as const;
    const { card, thing } = edited(showing, (id) => ({
      action: 'write',
      thing: id('Name'),
      words: '{name} <{cost}{coin}>',
    }));
    expect(card).toContain(
      `<div class="title">{{ name }} &lt;{{cost}}{{icon "coin"}}&gt;</div>\n  {{#if (gt cost 5)}}<div class='cost'>`,
    );
    expect([thing('Cost').frame, thing('Cost', 1).frame.width]).toEqual([undefined, expect.closeTo(8)]);
    expect(edited(showing, (id) => ({ action: 'condition', thing: id('Cost'), condition: null })).card).toBe(CARD);
  });

  it('styles a partial in its own file, and moves or removes only its use', () => {
    expect([...edited((id) => ({ action: 'style', thing: id('“New”'), set: { color: 'red' } })).texts]).toEqual([
      ['badge.hbs', '<style>\n  .badge { color: red; }\n</style>\n<div class="badge">New</div>\n'],
    ]);
    const without = CARD.replace('  {{> badge}}\n', '');
    expect([...edited((id) => ({ action: 'remove', things: [id('“New”')] })).texts]).toEqual([['card.hbs', without]]);
    const { card } = edited((id) => ({ action: 'put', thing: id('“New”'), into: id('Face'), before: id('Text') }));
    expect(card).toBe(without.replace('  <p class="soft">{{rich', '  {{> badge}}\n$&'));
  });

  it('says what only the code can change, and changes nothing for a bad value', () => {
    const { thing } = edited();
    expect(thing('Pip')).toMatchObject({
      outlines: { length: 3 },
      locks: { box: { place: { file: 'card.hbs', line: 13 } } },
    });
    expect(thing('“Hint”').locks.condition.place.line).toBe(12);
    for (const step of [
      (id) => ({ action: 'place', thing: id('Pip'), box: { x: 1 } }),
      (id) => ({ action: 'style', thing: id('Name'), set: { color: 'red; } .card { color: red' } }),
      (id) => ({ action: 'style', thing: id('Name'), set: { color: 'reddish' } }),
      (id) => ({
        action: 'condition',
        thing: id('Name'),
        condition: { test: 'formula', field: '', value: 'cots > 1' },
      }),
      (id) => ({ action: 'remove', things: [id('Face')] }),
    ])
      expect(edited(step as never)).toMatchObject({ texts: { size: 0 }, errors: { length: 1 } });
  });
});

it('draws a face that does not fit, and marks the things at fault', async () => {
  const { studyOf, thing } = edited((id) => ({ action: 'place', thing: id('Text'), box: { x: 5, y: 6.5 } }));
  const { sketch, drawing } = await drawSketch(studyOf(), new Problems());
  expect(drawing.nodes.length).toBeGreaterThan(0);
  expect(sketch.faults.flatMap((fault) => [fault.thing, fault.other]).sort()).toEqual([
    thing('Name').id,
    thing('Text').id,
  ]);
  const overflowing = await drawSketch(studyOf(1), new Problems());
  expect(overflowing.sketch.faults).toMatchObject([
    { thing: thing('Name').id, words: expect.stringMatching(/too tall/) },
  ]);
});

it('finds the hardest rows among the fields that are printed', () => {
  const hardest = (template: string) =>
    hardRowsOf(sitter.game, sitter.component, template).map(({ row, why }) => `${why}: ${row.id}`);
  expect(hardest(CARD)).toEqual(['Longest name: an-imp-of-some-length', 'Longest text: imp']);
  expect(hardest('{{text}}')).toEqual(['Longest text: imp', 'Most empty fields: an-imp-of-some-length']);
});

it('is offered by the library, which saves it', async () => {
  const { sketch } = await editLayout(folder, [], { component: 'cards' });
  const thing = sketch.things.find(({ name }) => name === 'Name').id;
  const { ok, files } = await editLayout(folder, [{ action: 'rotate', thing, angle: -5 }], { component: 'cards' });
  expect([ok, files]).toEqual([true, [join(folder, 'card.hbs')]]);
  expect(readFileSync(files[0], 'utf8')).toBe(CARD.replace('Oswald }', 'Oswald; rotate: -5deg }'));
});
