import { expect, test } from 'vitest';
import { loadAssets } from '../../src/assets/load.ts';
import { Problems } from '../../src/diagnostics/problems.ts';
import { InvalidValue } from '../../src/face/css/invalid-value.ts';
import { PROPERTIES } from '../../src/face/css/properties.ts';
import { settingsOf } from '../../src/face/css/settings.ts';
import { arrange, layOut, paint } from '../../src/face/lay-out.ts';
import { ComponentSides } from '../../src/face/sides.ts';
import { Templates } from '../../src/face/templates.ts';
import { writePdf } from '../../src/output/pdf/write.ts';
import { seededRandom } from '../bench/deck.mjs';
import { gameFrom } from '../support/games.ts';
import { card, render } from './render.ts';

const FIRST = Number(process.env.FUZZ_SEED ?? 0);
const COUNT = Number(process.env.FUZZ_RUNS ?? 50);

const AMOUNTS = {
  length: ['0', '-3mm', '0.001px', '2mm', '1em', '9999in', '-9999em', 'calc(1mm / 0)', 'calc(0mm / 0)'],
  percent: ['0%', '-50%', '50%', '10000%', 'calc(100% - 999mm)'],
  number: ['0', '-1', '0.00001', '1', '2.5', '400', '10000'],
  angle: ['0deg', '90deg', '-9999turn'],
  fraction: ['0fr', '-1fr', '1fr', '10000fr'],
  color: ['red', 'transparent', 'currentColor'],
  image: [
    'url(a.svg)',
    'linear-gradient(red 0, blue 0)',
    'repeating-linear-gradient(red 0, blue 0.001px)',
    'radial-gradient(0 0 at -9999in 0, red, blue)',
    'repeating-radial-gradient(closest-side at 0 0, red -9%, blue 9deg)',
    'repeating-radial-gradient(closest-side at 0 0, red -9%, blue 9%)',
    'repeating-conic-gradient(red 0deg, blue 0deg)',
  ],
  name: ['a', 'span', "'a a'", "''"],
  string: ["''", "'x'", "'\\0'", "'\\d800'"],
};
const SETTINGS = [
  '',
  'display: flex',
  'display: grid',
  'display: inline',
  'display: table',
  'float: left',
  'position: absolute',
  'writing-mode: vertical-rl',
  'border: 1mm dashed; background: url(a.svg)',
  'border: 1mm solid; border-image: url(a.svg) 9 round',
  'text-decoration: underline dotted; text-align: justify',
];
const CONTENTS = ['', ' ', 'Two words', '<b></b>', '<img src="a.svg">', '<ol><li>a</li></ol>', '<br>', 'אב <b>c</b>'];

function isTaken(declaration) {
  const context = { width: 100, height: 100, picture: () => 'art:a' };
  try {
    return !/^font(-family)?:/.test(declaration) && settingsOf(...declaration.split(': '), context);
  } catch (error) {
    if (error instanceof InvalidValue) return false;
    throw new Error(declaration, { cause: error });
  }
}

function oddTemplate(seed) {
  const random = seededRandom(seed * 7919 + 13);
  random(2);
  const pick = (choices) => choices[random(choices.length)];
  const several = (most, make) => Array.from({ length: 1 + random(most) }, make);
  function declaration() {
    const [name, { kinds, words, functions, most }] = pick([...PROPERTIES]);
    const amount = () => pick(AMOUNTS[pick(kinds)]);
    const call = () => `${pick(functions)}(${several(2, amount).join(pick([' ', ', ']))})`;
    const makers = [words[0] && (() => pick(words)), kinds[0] && amount, functions[0] && call].filter(Boolean);
    return `${name}: ${several(Math.min(most, pick([1, 1, 2, 4])), () => pick(makers)()).join(' ')}`;
  }
  const style = () => [pick(SETTINGS), ...several(12, declaration).filter(isTaken)].join('; ');
  return `<style>p::before { content: ''; ${style()} }</style>
    <div style="${style()}"><div style="${style()}">${pick(CONTENTS)}<p style="${style()}">${pick(CONTENTS)}</p></div></div>`;
}

test('odd values give a message or a drawing, and never a crash or a number that is none', async () => {
  const templates = Array.from({ length: COUNT }, (_, index) => oddTemplate(FIRST + index));
  templates.push(card('<u>No size</u>', 'font-size: 0; letter-spacing: 1mm'));
  let drawn = 0;
  for (const template of templates) {
    const { game, problems } = await gameFrom({
      'game.yaml': 'name: Odd\ncomponents: { cards: { front: odd.hbs, items: [{ name: One }] } }',
      'odd.hbs': template,
      'a.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30"><circle r="20"/></svg>',
    });
    const assets = await loadAssets(game, problems);
    const [component] = game.components;
    const [row] = component.rows;
    const sides = new ComponentSides(component, new Templates(game, assets, problems));
    const { design, trim } = sides.byName.get('front');
    const face = design?.style({ record: row, row, facts: sides.factsOf('front', row) }, {});
    if (!face) continue;
    // It is painted even where its text overflows, as most of it does.
    const job = { face, trim, bleed: 9 };
    const { findings } = await layOut(job, assets);
    const { nodes } = await paint(arrange(job, assets).root, job);
    const json = JSON.stringify([findings, nodes], (_, value) => (typeof value === 'number' ? `${value}` : value));
    expect(/.{0,60}(NaN|Infinity)/.exec(json)?.[0], template).toBeUndefined();
    await writePdf({ title: 'Odd', pages: [{ ...trim, nodes }] }, assets, new Problems());
    drawn += 1;
  }
  expect(drawn).toBeGreaterThan(COUNT / 2);
});

test('what shows inside a hidden element stays on its own face', async () => {
  const content = '<b style="visibility: visible">{{name}}</b>';
  const rows = [{ name: 'One' }, { name: 'Two' }];
  for (const template of [
    card(content, 'visibility: hidden'),
    card(`<p style="visibility: hidden; opacity: 0.9">${content}</p>`),
  ])
    expect((await render(template, { rows })).texts).toEqual(['One', 'Two']);
});
