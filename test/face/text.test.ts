import { describe, expect, test } from 'vitest';
import { fitText } from '../../src/face/layout/fit.ts';
import { card, MM, render, runsOf, stampsOf } from './render.ts';

const LONG = 'Draw two cards, then discard one of them and gain a coin for each boss that you control. ';
const withTexts = (...texts: string[]) => ({ rows: texts.map((text, index) => ({ name: `Card ${index + 1}`, text })) });

describe('text', () => {
  test('is one run to a line, and reads back from the PDF with its spaces', async () => {
    const { pieces, printed } = await render(card('{{rich text}}'), withTexts(`${LONG}It’s **very** good & <cheap>.`));
    expect(runsOf(pieces[0].front.drawing).length).toBeLessThan(7);
    expect((await printed()).text).toBe(`${LONG}It’s very good & <cheap>.`);
  });

  test('has the same size and line breaks in a taller box', async () => {
    const lines = async (height: number) => {
      const { pieces } = await render(
        card(`<p data-fit="6pt" style="height: ${height}mm">{{rich text}}</p>`),
        withTexts(LONG),
      );
      return runsOf(pieces[0].front.drawing);
    };
    expect(await lines(70)).toEqual(await lines(20));
  });

  test('keeps a line break from the data, and an unclosed star spoils no other card', async () => {
    const { texts, pieces } = await render(card('{{text}}<br>{{rich text}}'), withTexts('*open', 'one\ntwo'));
    expect(texts).toEqual(['*open\n*open', 'one\ntwo\none\ntwo']);
    expect(runsOf(pieces[1].front.drawing).filter(({ font }) => font.includes('i/'))).toEqual([]);
  });

  test('stays one paragraph in a flex box', async () => {
    const { texts } = await render(
      card('{{rich text}}', 'display: flex; flex-direction: column'),
      withTexts('a **b** c'),
    );
    expect(texts).toEqual(['a b c']);
  });

  test('falls back to another font, and names a character that none has', async () => {
    const { pieces, problems } = await render(card('{{text}}', 'font-family: Oswald'), withTexts('A♞', 'Smile 猫'));
    expect(runsOf(pieces[0].front.drawing).map(({ font }) => font.split('/')[0])).toEqual(['Oswald', 'DejaVu Sans']);
    expect(problems).toMatchObject([
      { code: 'glyph-missing', file: 'rows.yaml', line: 2, message: expect.stringContaining('U+732B') },
    ]);
  });

  test('runs right to left through bold, icons, numbers and brackets', async () => {
    const { pieces, found } = await render(card('{{rich text}}'), withTexts('אחת **שתיים** {coin} (שלוש) 50% ab cd'));
    expect(found).toEqual([]);
    const { drawing } = pieces[0].front;
    const all = [...runsOf(drawing), ...stampsOf(drawing.nodes).map((icon) => ({ ...icon, text: '@' }))].sort(
      (a, b) => a.x - b.x,
    );
    // Each run holds its characters as typed: a bracket's glyph is the mirrored one.
    expect(all.map(({ text }) => text.trim()).filter(Boolean)).toEqual([
      'ab cd',
      '50%',
      ')',
      'שלוש',
      '(',
      '@',
      'שתיים',
      'אחת',
    ]);
    expect(all.at(-1).x + all.at(-1).width).toBeCloseTo(58.5 * MM, 0);
  });
});

describe('an icon', () => {
  test('wraps like a word, at one height above the baseline, and never leaves its number', async () => {
    const texts = Array.from({ length: 14 }, (_, count) => `${'ii '.repeat(count + 14)}take 1 {coin}. End`);
    const { pieces } = await render(card('{{rich text}}', 'text-align: center; color: navy'), withTexts(...texts));
    const places = pieces.map(({ front: { drawing } }) => {
      const [icon] = stampsOf(drawing.nodes);
      const [number, stop] = [/1 $/, /^\./].map((pattern) => runsOf(drawing).find(({ text }) => pattern.test(text)));
      expect(icon).toMatchObject({
        color: '#000080',
        height: expect.closeTo(9),
        x: expect.closeTo(number.x + number.width, 0),
      });
      expect(stop.y).toBe(number.y);
      return { line: Math.round(number.y), drop: (icon.y - number.y).toFixed(2) };
    });
    expect(new Set(places.map(({ line }) => line)).size).toBe(2);
    expect(new Set(places.map(({ drop }) => drop)).size).toBe(1);
  });

  test('alone in its box lies where it would among words', async () => {
    const { pieces } = await render(card('{{rich text}}'), withTexts('{coin}', '{coin} word'));
    expect(stampsOf(pieces[0].front.drawing.nodes)).toEqual(stampsOf(pieces[1].front.drawing.nodes));
  });
});

describe('overflow is an error at the row and field', () => {
  test.each([
    ['a box of fixed height', '<p style="height: 8mm">{{rich text}}</p>', LONG.repeat(2), 'too tall'],
    ['a box that hides it', '<p style="height: 8mm; overflow: hidden">{{text}}</p>', LONG.repeat(2), 'too tall'],
    ['a flex row', '<div style="display: flex; height: 8mm"><p>{{text}}</p></div>', LONG.repeat(2), 'too tall'],
    [
      'a centred box',
      '<div style="display: flex; align-items: center; height: 8mm">{{text}}</div>',
      LONG.repeat(2),
      'too tall',
    ],
    ['the whole card', '{{text}}', LONG.repeat(60), 'too tall'],
    ['a footer pushed off', '<p>{{text}}</p><p style="margin-top: 60mm">{{name}}</p>', LONG.repeat(3), 'too tall'],
    ['one long word', '<p>{{text}}</p>', 'W'.repeat(40), 'too wide'],
    ['a line that may not wrap', '<p style="white-space: nowrap">{{text}}</p>', LONG, 'too wide'],
    [
      'a squeezed flex item',
      '<div style="display: flex"><p style="min-width: 0">{{text}}</p><p style="flex: 0 0 45mm"></p></div>',
      'Administration',
      'too wide',
    ],
    ['a row of icons', '<p style="height: 5mm">{{rich text}}</p>', '{coin} '.repeat(40), 'too tall'],
    [
      'placed text',
      '<p style="position: absolute; left: 50mm; white-space: nowrap">{{text}}</p>',
      'Administration',
      'off the piece',
    ],
    ['turned text', '<p style="transform: rotate(90deg)">{{text}}</p>', 'iii '.repeat(19), 'off the piece'],
  ])('%s', async (name, content, text, fault) => {
    const short = name === 'turned text' ? '' : 'ok';
    const { problems, pieces } = await render(card(content), withTexts(short, text));
    expect(problems).toMatchObject([
      { code: 'text-overflow', file: 'rows.yaml', line: 2, message: expect.stringContaining(fault) },
    ]);
    expect(problems[0].message).toMatch(/^`text` of `Card 2`.* [\d.]+ mm/);
    expect(pieces).toHaveLength(1);
  });

  test('by the true amount, however far off the card', async () => {
    const { problems } = await render(
      card('<p style="height: 10mm; line-height: 5mm">{{text}}</p>'),
      withTexts(Array(100).fill('y').join('\n')),
    );
    expect(Number(/([\d.]+) mm/.exec(problems[0].message)[1])).toBeCloseTo(489, -0.5);
  });

  test('but not for a badge that overhangs, a tight line, or kerned text in a box made to fit it', async () => {
    const { found } = await render(
      card(`<div style="position: relative; height: 9mm"><b style="position: absolute; right: 0; bottom: -4mm">7</b></div>
        <h1 style="font: 20pt/0.9 Oswald">gypsy</h1>
        <div style="display: flex"><p style="font: italic 20pt Zilla Slab">It’s “V, A” way.</p></div>`),
    );
    expect(found).toEqual([]);
  });
});

test('a card is styled the same in a deck as alone', async () => {
  const template = `<style>.big { font-size: 2em } p { color: var(--tint); width: 40mm } .a b { font-weight: 400 }</style>
    <div class="{{kind}}" style="--tint: {{tint}}; padding: 5mm"><p dir="{{way}}" {{#if gone}}hidden{{/if}}>x <b>y</b>{{icon "coin" size=wide}}</p></div>`;
  const first = { name: 'Same', kind: 'a', tint: 'red', way: 'ltr', gone: false, wide: 10 };
  const changes = [{}, { kind: 'big' }, { kind: 'b' }, { tint: 'blue' }, { way: 'rtl' }, { gone: true }, { wide: 20 }];
  const rows = changes.map((change, index) => ({ ...first, ...change, id: `r${index}` }));
  const hashes = async (rows: object[]) =>
    (await render(template, { rows })).pieces.map(({ front }) => front.contentHash);
  const together = await hashes(rows);
  expect(new Set(together).size).toBe(rows.length);
  for (const [index, row] of rows.entries()) expect(await hashes([row])).toEqual([together[index]]);
});

describe('data-fit', () => {
  const template = (box: string) =>
    card(`<h1>{{name}}</h1>${box}<p>footer</p>`, 'display: flex; flex-direction: column');

  test.each([
    '<p data-fit="6pt" style="height: 40mm">{{rich text}}</p>',
    '<p data-fit="6pt" style="flex: 1; margin-bottom: 25mm">{{rich text}}</p>',
    '<div style="margin-bottom: 25mm"><p data-fit="6pt">{{rich text}}</p></div>',
  ])('shrinks text and icons no more than it must: %s', async (box) => {
    const text = `{coin} ${LONG.repeat(7)}`;
    const { pieces, problems } = await render(template(box), withTexts('Short.', text, LONG.repeat(30)));
    const [short, long] = pieces.map(({ front }) => runsOf(front.drawing)[1].size);
    expect(short).toBeCloseTo(9);
    expect(long).toBeLessThan(9);
    expect(stampsOf(pieces[1].front.drawing.nodes)[0].height).toBeCloseTo(long);
    expect(problems).toMatchObject([
      { code: 'text-overflow', line: 3, notes: expect.arrayContaining(['it has already been shrunk to 6 pt']) },
    ]);
    const larger = await render(template(box.replace('6pt', `${long + 0.25}pt`)), withTexts(text));
    expect(larger.found).toEqual(['text-overflow rows.yaml:1']);
  });

  test.each([
    [4000, 4, 8],
    [40, 480, 14],
    [1, 20_000, 14],
  ])('settles after few passes on a huge face: %i boxes of %i characters', (count, length, mostPasses) => {
    const boxOf = (id, fit, children) => ({ id, fit, element: {}, inherited: { fontSize: 9000 }, children });
    const children = Array.from({ length: count }, (_, index) =>
      boxOf(2 * index + 1, 1, [{ text: 'x'.repeat(length) }]),
    );
    const sources = [
      { lastId: 2 * count },
      ...children.flatMap(({ id }) => [{ lastId: id + 1, fit: 1 }, { lastId: id + 1 }]),
    ];
    let passes = 0;
    const sizes = fitText({ root: boxOf(0, undefined, children), sources }, () => {
      passes += 1;
      return children.map(({ id }) => ({ kind: 'wide', node: id, container: id }));
    });
    expect(passes).toBeLessThanOrEqual(mostPasses);
    expect([...sizes.values()]).toEqual(children.map(() => 1));
  });

  test('shrinks each box by itself', async () => {
    const content =
      '<h1 data-fit="6pt" style="white-space: nowrap">{{text}}</h1><p data-fit="6pt" style="height: 30mm">{{text}}</p>';
    const { pieces } = await render(card(content), withTexts('The Department of Redundancy'));
    const [title, body] = runsOf(pieces[0].front.drawing);
    expect(title.width / MM).toBeGreaterThan(51);
    expect(title.width / MM).toBeLessThan(55);
    expect(body.size).toBeCloseTo(9);
  });
});

describe('warnings', () => {
  const corner = (inset: number) => `<div style="padding: ${inset}mm">Word</div>`;

  test.each([
    [corner(1), { size: 'poker' }, true],
    [corner(3), { size: 'poker' }, false],
    [corner(1), { size: '15x15mm' }, false],
    [corner(0), { size: '15x15mm' }, true],
    [corner(7.5), { size: '50x50mm', shape: 'round' }, true],
    [corner(12), { size: '50x50mm', shape: 'round' }, false],
    ['<div style="padding: 4mm 11mm">Word</div>', { size: '50x44mm', shape: 'hex' }, true],
    ['<div style="padding: 4mm 16mm">Word</div>', { size: '50x44mm', shape: 'hex' }, false],
  ])('text near the cut: %s %o', async (template, component, warns) => {
    const { found, pieces } = await render(template, { component, ...withTexts('a', 'b') });
    expect(found).toEqual(warns ? ['text-near-cut card.hbs:1'] : []);
    expect(pieces).toHaveLength(2);
  });

  test('text under 6 pt, as printed', async () => {
    const { found } = await render(
      card('<p style="font-size: 6pt">a</p>\n<p style="font-size: 5pt">{{name}}</p>\n<p style="scale: 0.5">c</p>'),
      withTexts('a', 'b'),
    );
    expect(found).toEqual(['text-small card.hbs:2', 'text-small card.hbs:3']);
  });
});
