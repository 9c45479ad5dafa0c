import { expect, test } from 'vitest';
import { visitLeaves } from '../../src/drawing/walk.ts';
import { gameJson } from '../../src/game/json.ts';
import { SCRIPT_FONTS } from '../text/support.ts';
import { card, render, runsOf, textOf } from './render.ts';

const JAPANESE = { game: { fonts: { Japanese: 'ja.ttf' } }, files: { 'ja.ttf': SCRIPT_FONTS.Japanese[400] } };
const SVG = (content: string) => `<svg viewBox="0 0 200 40"><text y="30" font-size="12">${content}</text></svg>`;

function runsInArt(drawing) {
  const runs = runsOf(drawing);
  visitLeaves(drawing.nodes, (node) => void (node.kind === 'stamp' && runs.push(...runsInArt(node.drawing))));
  return runs;
}

test('colours words, and gives named ones to the CSS, within one line of a flex box', async () => {
  const template = `<style>.fire { color: #00f; font-weight: bold }</style>${card('{{rich text}}', 'display: flex; flex-direction: column')}`;
  const { pieces, texts, found } = await render(template, {
    rows: [{ name: 'A', text: 'a [b]{color=red} [c]{.fire} [d]{.fire color=lime}' }],
  });
  const run = (text: string) => runsOf(pieces[0].front.drawing).find((each) => each.text === text);
  expect([texts, found]).toEqual([['a b c d'], []]);
  expect([...'bcd'].map((text) => run(text).fill)).toEqual(['#ff0000', '#0000ff', '#00ff00']);
  expect(run('c').font).toContain('/700/');
});

test.each([
  ['.fire b, .ice', ['did you mean `.fire`?']],
  ['h1', [expect.stringContaining('add a rule for `.fier`')]],
  ['p > .fier::after', []],
  ['[class^="fi"]', []],
])('says where card text names a style that `%s` lacks', async (selector, hints) => {
  const { problems } = await render(`<style>${selector} { color: red }</style>${card('{{rich text}}')}`, {
    rows: [{ name: 'A' }, { name: 'B', text: '[Burn]{.fier}' }],
  });
  expect(problems).toMatchObject(
    hints.map((hint) => ({ code: 'css-class-unknown', file: 'rows.yaml', line: 2, hint })),
  );
});

test('sets ruby above its base', async () => {
  const { pieces, found } = await render(card('{{rich text}}'), {
    ...JAPANESE,
    rows: [{ name: 'A', text: '{手番|て|ばん}です' }],
  });
  const [base, reading] = ['番', 'ばん'].map((text) =>
    runsOf(pieces[0].front.drawing).find((run) => run.text === text),
  );
  expect(found).toEqual([]);
  expect(reading.size).toBeCloseTo(base.size / 2);
  expect(reading.y).toBeLessThan(base.y - base.size * 0.8);
});

test('colours words in an SVG, and prints the base of ruby there', async () => {
  const { pieces } = await render(card(SVG('{{rich text}}')), {
    ...JAPANESE,
    rows: [{ name: 'A', text: '[b]{color=red}{手|て}' }],
  });
  expect(runsInArt(pieces[0].front.drawing)).toMatchObject([{ text: 'b', fill: '#ff0000' }, { text: '手' }]);
});

test('prints a true minus for numbers, and keeps the hyphen in text, CSS and data', async () => {
  const content = '{{cost}} {{rich cost}} {{calc "cost - 1"}} {{rich text}} {{code}}';
  const rows = [{ name: 'A', cost: -2, text: '`= cost * 2` x-1', code: 'a-1' }];
  const { pieces, game, found } = await render(card(content + SVG('{{cost}}'), 'margin-top: {{cost}}mm'), { rows });
  expect([textOf(pieces[0].front.drawing), found]).toEqual([expect.stringContaining('−2 −2 −3 −4 x-1 a-1'), []]);
  expect(runsInArt(pieces[0].front.drawing).at(-1).text).toBe('−2');
  expect(JSON.stringify(gameJson(game))).toContain('-4 x-1');
});

test('prints a true minus on the built-in face, and in a font that has none', async () => {
  const rows = [{ name: 'A', cost: -2 }];
  expect((await render('', { rows, component: { front: undefined } })).texts[0]).toContain('−2');
  const { texts, found } = await render(card('{{cost}}', 'font-family: Japanese'), { ...JAPANESE, rows });
  expect([texts, found]).toEqual([['−2'], []]);
});

test.each(['{{cost}}', SVG('{{cost}} {{cost}}')])('has nothing reprinted for the minus in %s', async (content) => {
  const hashOf = async (template: string) =>
    (await render(card(template), { rows: [{ name: 'A', cost: -2 }] })).pieces[0].front.contentHash;
  expect(await hashOf(content)).toBe(await hashOf(content.replaceAll('{{cost}}', '-2')));
  expect(await hashOf(content)).not.toBe(await hashOf(content.replaceAll('{{cost}}', '−2')));
});
