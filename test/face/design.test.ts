// What has no like in a browser, and so cannot be held to one.
import { describe, expect, test } from 'vitest';
import { card, MM, render, runsOf } from './render.ts';

const withText = (text, more = {}) => ({ rows: [{ name: 'One', text }], ...more });
const [GOLD, RED] = ['#ffd700', '#ff0000'];

describe('the outermost border follows the piece', () => {
  test.each([
    // Points just inside a slanted or curved edge, and just past the border there.
    ['hex', '50mm', [8.2, 13], [10, 14.1]],
    ['hex', '50x57.7mm', [13, 8.2], [14.1, 10]],
    ['round', '30mm', [5.1, 5.1], [6.5, 6.5]],
  ])('%s %s', async (shape, size, inBorder, pastBorder) => {
    const face = await render('<div style="background: red; border: 2mm solid gold"></div>', {
      component: { shape, size },
    });
    const { colorAt } = await face.printed();
    expect([inBorder, pastBorder, [-2, -2], [1, 3]].map(([x, y]) => colorAt(x, y))).toEqual([GOLD, RED, GOLD, GOLD]);
  });

  test('and so does an outline, which makes an inner frame', async () => {
    const template = '<div style="background: red; outline: 2mm solid gold; outline-offset: -5mm"></div>';
    const { colorAt } = await (await render(template, { component: { shape: 'hex', size: '50mm' } })).printed();
    expect(
      [
        [8.2, 13],
        [10.7, 14.5],
        [13, 16],
      ].map(([x, y]) => colorAt(x, y)),
    ).toEqual([RED, GOLD, RED]);
  });
});

describe('hyphens', () => {
  const narrow = (attributes) => card(`<p ${attributes}>{{rich text}}</p>`, 'font-size: 11pt; padding-right: 33mm');

  test('a soft one prints only at the end of a line', async () => {
    const { texts, found } = await render(narrow(''), withText('Schadens\u00adverhinderungs\u00adkar\u00adte'));
    expect({ texts, found }).toEqual({ texts: ['Schadens-\nverhinderungs-\nkarte'], found: [] });
  });

  test.each([
    ['lang="de" style="hyphens: auto"', {}],
    ['style="hyphens: auto"', { game: { language: 'de-AT' } }],
  ])('are found by language: %s', async (attributes, more) => {
    const { texts, found } = await render(narrow(attributes), withText('Schadensverhinderungskarte', more));
    expect({ texts, found }).toEqual({ texts: ['Schadensver-\nhinderungs-\nkarte'], found: [] });
  });

  test.each(['', 'lang="tlh"', 'lang="../../x"'])('with no patterns there is a warning: %s', async (language) => {
    expect((await render(narrow(`${language} style="hyphens: auto"`), withText('Word'))).found).toEqual([
      'hyphens-unavailable card.hbs:1',
    ]);
  });
});

describe('card text', () => {
  test.each(['-', '*', '•'])('has bullets, typed as `%s`, whose lines hang', async (sign) => {
    const text = `Choose one:\n${sign} Draw two cards, then discard one of them at random.\n${sign} **Gain** 1.\nThen rest.`;
    const { pieces, texts } = await render(card('{{rich text}}'), withText(text));
    expect(texts[0].split('\n')).toEqual([
      'Choose one:',
      expect.stringMatching(/^• Draw/),
      expect.any(String),
      '• Gain 1.',
      'Then rest.',
    ]);
    const [plain, bullet, first, second] = runsOf(pieces[0].front.drawing);
    expect(bullet.x).toBeGreaterThanOrEqual(plain.x);
    expect(first.x).toBeGreaterThan(bullet.x);
    expect(second.x).toBe(first.x);
  });

  test.each(['- 1 Attack\n- 2 Defence', 'Be bold.\n- The Mayor', '* Once a turn', '- {coin} each\n- {coin} more'])(
    'keeps a minus, a name or a footnote: %j',
    async (text) => {
      expect((await render(card('{{rich text}}'), withText(text))).texts[0]).not.toContain('•');
    },
  );

  test('has references that CSS can style', async () => {
    const css =
      '<style>ref { font-weight: bold } ref[data-to="cards/two"] { color: red } [data-component=cards] { font-style: italic }</style>';
    const rows = [{ name: 'One', text: 'Fire [[Two|twos]] or [[One]].' }, { name: 'Two' }];
    const { pieces } = await render(css + card('{{rich text}}'), { rows });
    expect(runsOf(pieces[0].front.drawing).map(({ text, fill, font }) => [text, fill, font.split('/')[1]])).toEqual([
      ['Fire ', '#000000', '400'],
      ['twos', RED, '700i'],
      [' or ', '#000000', '400'],
      ['One', '#000000', '700i'],
      ['.', '#000000', '400'],
    ]);
  });
});

test('a point on a face leads to what was typed there', async () => {
  const template = `<div style="padding: 5mm">
    <h1 style="rotate: 180deg">Fixed</h1>
    <p style="height: 20mm">{{text}}</p>
  </div>`;
  for (const cache of [true, true, false]) {
    const { front } = (await render(template, withText('Draw two', { cache }))).pieces[0];
    const [text] = runsOf(front.drawing);
    expect(front.sourceAt([text.x + text.width - 1, text.y - 2])).toMatchObject({
      span: { file: 'card.hbs', line: 3 },
      field: { path: ['text'], span: { file: 'rows.yaml', line: 1 } },
      offset: 7,
    });
    expect(front.sourceAt([57.5 * MM, 8 * MM])).toMatchObject({ span: { line: 2 }, field: undefined, offset: 0 });
    expect(front.sourceAt([30 * MM, 25 * MM])).toMatchObject({ span: { line: 3, column: 6 }, offset: undefined });
    expect(front.sourceAt([-9, -9])).toBeUndefined();
  }
});
