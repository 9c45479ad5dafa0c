import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { parseDocument } from '../../src/markup/document.ts';
import { parseInline } from '../../src/markup/inline.ts';
import { liveText } from '../../src/markup/live.ts';
import { plainText } from '../../src/markup/plain.ts';
import type { Block, Inline } from '../../src/markup/tree.ts';
import { office } from '../formula/office.ts';
import { examplesIn } from '../support/docs.ts';

const START = { file: 'cards.yaml', line: 1, column: 1 };

function sketch(inlines: readonly Inline[]): string {
  return inlines
    .map((inline) => {
      if (inline.kind === 'text') return inline.text;
      if (inline.kind === 'live')
        return `‹live ${inline.formula.value}${inline.stated ? ` ⇒ ${inline.stated.value}` : ''}›`;
      if (inline.kind === 'reference')
        return `‹reference ${inline.target}${inline.label ? ` as ${inline.label}` : ''}›`;
      return `‹${inline.kind} ${'children' in inline ? sketch(inline.children) : plainText([inline])}›`;
    })
    .join('');
}

function outline(blocks: readonly Block[]): unknown[] {
  return blocks.map((block) => {
    if (block.kind === 'paragraph') return sketch(block.content);
    if (block.kind === 'heading') return `# ${sketch(block.content)}`;
    if (block.kind === 'list') return { list: block.items.map(outline) };
    if (block.kind === 'quote') return { quote: outline(block.blocks) };
    if (block.kind === 'table') return block.rows.map((row) => row.map(sketch));
    if (block.kind === 'directive')
      return { [block.name]: block.body ? outline(block.body.blocks) : block.label?.value };
    return block.kind === 'code' ? { code: block.text } : block.kind;
  });
}

function book(text: string) {
  const problems = new Problems();
  const blocks = parseDocument(text, 'rules.md', problems);
  return { blocks, outline: outline(blocks), faults: problems.list };
}

const card = (text: string) => parseInline(text, START, new Problems());

it.each([
  ['**a** and *b*', '‹bold a› and ‹italic b›'],
  ['**a *b* c**', '‹bold a ‹italic b› c›'],
  ['*a**b**c*', '‹italic a‹bold b›c›'],
  ['**a *b***', '‹bold a ‹italic b››'],
  ['**+1** {coin}{game-icons:two-coins}', '‹bold +1› ‹icon coin›‹icon game-icons:two-coins›'],
  ['*{coin}*', '‹italic ‹icon coin››'],
  ['[[Intern]]s, [[A *b* | some]]', '‹reference Intern›s, ‹reference A *b* as some›'],
  ['`= a * b * c` `= "->" -> "->"`', '‹live a * b * c› ‹live "->" ⇒ "->"›'],
  ['\\*a\\* \\{coin} \\[[x]] \\`= 1\\`', '*a* {coin} [[x]] `= 1`'],
  ...['2*3*4', 'a * b * c', '*open', 'a <b>c</b> & {{name}}', '{ x } {} [[ ]] [x]', '3:1 at 10:30', 'C:\\dir'].map(
    (text) => [text, text],
  ),
  ...[
    'Deal X*2 damage and gain X*3 gold.',
    '2*X or 3*X',
    'a*b + c*d, a*b*c',
    '(n+1)*2 and (n+2)*(n+3) and 2*(n+4)',
    'power*level plus cost*rank',
    'width*height*depth, ATK*DEF*HP',
    'X*-1 or Y*-2, 50%*2 or 25%*4',
    'Fly*/Swim* and Dig*-Climb*',
    'Gain 2*, or 3*. *Once a turn',
    '*Once a turn, deal X*2',
    '*/* or 1+*/2+*',
    '攻击*2，防御*3',
  ].map((text) => [text, text]),
  ['{coin}*2 or {coin}*X', '‹icon coin›*2 or ‹icon coin›*X'],
  ['*Deal X*2 damage*, **or a*b**', '‹italic Deal X*2 damage›, ‹bold or a*b›'],
  ['*Ogre*s and the *n*th *a*/*b*', '‹italic Ogre›s and the ‹italic n›th ‹italic a›/‹italic b›'],
  ['un*believ*able counter*attack*', 'un‹italic believ›able counter‹italic attack›'],
  ['(*a*) "*b*" +*2*', '(‹italic a›) "‹italic b›" +‹italic 2›'],
  ['[Burn]{color=red} [**a** {coin}]{.fire .big}s', '‹styled Burn› ‹styled ‹bold a› ‹icon coin››s'],
  ['*[a [b]{.x} [c]]{colour="rgb(1, 2, 3)"}*', '‹italic ‹styled a ‹styled b› [c]››'],
  ['[[Intern]]{.x} [[[Intern]]s]{.x}', '‹styled ‹reference Intern›› ‹styled ‹reference Intern›s›'],
  ['[`= "]"`\\]]{.x}', '‹styled ‹live "]"›]›'],
  ['[x]{coin} [x]{n=3} [x]{.5} \\[x]{.y} [x] {.y}', '[x]‹icon coin› [x]{n=3} [x]{.5} [x]{.y} [x] {.y}'],
  ['{漢字|かんじ}と**{手番｜て｜ばん}**', '‹ruby 漢字›と‹bold ‹ruby 手番››'],
  ['{W|U} {2|B} {{漢|かん}} \\{漢|かん}', '{W|U} {2|B} {{漢|かん}} {漢|かん}'],
  ['这是*重点*内容', '这是‹italic 重点›内容'],
])('reads %s alike on cards and in books', (text, expected) => {
  expect(sketch(card(text))).toBe(expected);
  expect(book(text).outline).toEqual([expected]);
});

describe('card text', () => {
  it.each(['1. one', '# _a_ __b__', '&amp; `code` [a](b)', '  spaced  ', '- a\n\n- b', '5* or 6*', '***'])(
    'keeps %j',
    (text) => {
      expect(plainText(card(text))).toBe(text);
    },
  );

  it('refuses styles nested without end', () => {
    const problems = new Problems();
    parseInline(`${'['.repeat(20_000)}a${']{.x}'.repeat(20_000)}`, START, problems);
    expect(problems.list).toMatchObject([{ code: 'limit-exceeded' }]);
  });

  it('keeps line breaks and places', () => {
    expect(card('a\r\nb {coin}')).toMatchObject([
      { text: 'a' },
      { kind: 'break' },
      { text: 'b ' },
      { span: { line: 2, column: 3, length: 6 } },
    ]);
  });

  it.each([
    ['`= price(2)`', '6', undefined],
    ['`= 2 + 2 -> +4`', '+4', undefined],
    ['`= at(staff, 1) -> "Intern"`', 'Intern', undefined],
    ['`= staff.power -> [1, 2, 5]`', '1, 2, 5', undefined],
    ['`= price(hand_size) -> 5`', undefined, { code: 'example-mismatch', column: 24, notes: ['with hand_size = 3'] }],
    ['`= 2 / 3 -> 0.67`', undefined, { hint: expect.stringContaining('round(..., 2)') }],
    ['`= 3 -> hand_size`', undefined, { code: 'example-invalid', column: 9 }],
    ['`= 3 ->`', undefined, { code: 'example-invalid' }],
    ['`=  1 + powr`', undefined, { code: 'formula-name-unknown', column: 9 }],
    ['`= 2d6`', undefined, { code: 'formula-type' }],
  ])('works out %s', (text, printed, fault) => {
    const { scope, problems } = office();
    const [live] = card(text);
    expect(live.kind === 'live' && liveText(live, scope, problems)).toBe(printed);
    expect(problems.list).toMatchObject(fault ? [fault] : []);
  });
});

describe('a rulebook', () => {
  it.each([
    [
      '| a | b |\n|---|---|\n| [[x|y]] | `= join(z, "|")` |\n| [[x\\|y]] |\n::contents',
      [
        [
          ['a', 'b'],
          ['‹reference x as y›', '‹live join(z, "|")›'],
          ['‹reference x as y›', ''],
        ],
        { contents: undefined },
      ],
    ],
    [
      'text\n::cards[staff where role in ["a]", "b"]]{wide}\nmore',
      ['text', { cards: 'staff where role in ["a]", "b"]' }, 'more'],
    ],
    [':::a\n:::b\n- x\n:::\ny\n:::', [{ a: [{ b: [{ list: [['x']] }] }, 'y'] }]],
    ['- one\n  :::a\n  two\n  :::\n- ::b[c]', [{ list: [['one', { a: ['two'] }], [{ b: 'c' }]] }]],
    ['```\n::a [[b|c]]\n```', [{ code: '::a [[b|c]]' }]],
    ['> see [[Long\n> Name]] and `= 1 +\n> 2`', [{ quote: ['see ‹reference Long Name› and ‹live 1 +\n  2›'] }]],
    ['<script>\nalert(1)\n</script>', ['<script> alert(1) </script>']],
    ['``= 1`` [a][b]\n\n[b]: c', ['‹code = 1› ‹link a›']],
    ['[Note]: not a link at all', ['[Note]: not a link at all']],
    ['| {漢|かん} | {W|U} |\n|-|-|-|', [[['‹ruby 漢›', '{W', 'U}']]]],
    ['[a\nb]{.x} [c\n\nd]{.x}', ['‹styled a b› [c', 'd]{.x}']],
    ['手番に\n引く。\nOK\nです', ['手番に引く。 OK です']],
    ['before\n![Map](map.png)', ['before ', 'image']],
  ])('reads %j', (text, expected) => {
    expect(book(text)).toMatchObject({ outline: expected, faults: [] });
  });

  it.each(['\n', '\r\n'])('places labels, options and bodies', (newline) => {
    const [directive] = book('\uFEFF\n:::table[ rows ]{a=1, b="x y" c}\nkey: 1\n:::'.replaceAll('\n', newline)).blocks;
    expect(directive).toMatchObject({
      label: { value: 'rows', span: { line: 2, column: 11 } },
      options: [
        { value: { value: '1' } },
        { key: { span: { column: 23 } }, value: { value: 'x y', span: { column: 26 } } },
        { value: { value: '' } },
      ],
      body: { raw: { value: `key: 1${newline}`, span: { line: 3, column: 1 } } },
    });
  });

  it.each([
    ['a\n\n:::example\nb', 'directive-unclosed', 3, 1],
    ['::example\nb\n:::', 'directive-unclosed', 3, 1],
    ['::::a\n:::b\n::::', 'directive-unclosed', 2, 1],
    ['::a[b', 'directive-syntax', 1, 4],
    ['::a{b=1', 'directive-syntax', 1, 4],
    ['::a{b="1}', 'directive-syntax', 1, 7],
    ['::a{b b}', 'directive-syntax', 1, 7],
    ['::a words', 'directive-syntax', 1, 5],
    ['| a |\n|---|\n| b | c |', 'markup-invalid', 3, 5],
    ['# ![a](b.png)', 'markup-invalid', 1, 3],
    ['> '.repeat(9000), 'limit-exceeded', 1, 1],
    ['- a\n'.repeat(20_000), 'limit-exceeded', 10_001, 1],
    ['*a '.repeat(9000), 'limit-exceeded', 1, 1],
  ])('locates fault %#', (text, code, line, column) => {
    expect(book(text).faults).toMatchObject([{ code, line, column }]);
  });

  it('reads a long book as it reads each of its chapters', () => {
    const chapter =
      '# A {coin}\n\n- a\n\n- b\n\n```\nx\n\n# y\n\nz\n```\n\n:::example\n\n[[Intern]] [map][m]\n\nEnd.\n:::\n\n';
    const ending = '[m]: map.html\n';
    const long = book(chapter.repeat(300) + ending);
    expect(long.outline).toEqual(
      Array(300)
        .fill(book(chapter + ending).outline)
        .flat(),
    );
    expect(long.blocks.at(-4)?.span.line).toBe(299 * (chapter.split('\n').length - 1) + 1);
    expect(JSON.stringify(long.blocks[3])).toContain('map.html');
  });

  it('reads the example in the docs', () => {
    expect(book(examplesIn('docs/markup.md')[0].text).outline).toEqual([
      { cards: 'staff where role = "boss"' },
      { example: ['An ‹reference Intern› costs ‹live price(1) ⇒ 4› ‹icon coin›.'] },
    ]);
  });
});

describe('any text gives a result or a located fault', () => {
  const pieces = [
    ...'*`{}[]|\\\n\r\t >:="_!()\0a1',
    '**',
    '[[',
    ']]',
    '`=',
    '->',
    '\n:::',
    '\n::a',
    '\n- ',
    '\n|-|\n',
    '{a}',
    '[[a]]',
    '😀',
  ];
  const texts = fc.oneof(
    fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join('')),
    fc.string({ unit: 'binary' }),
  );

  it('on a card, where no letter is lost', () => {
    fc.assert(
      fc.property(texts, (text) => {
        expect(plainText(card(text)).match(/[a-z]/g)?.length ?? 0).toBeGreaterThanOrEqual(
          text.replace(/\[\[[^\]]*\|/g, '').match(/[a-z]/g)?.length ?? 0,
        );
      }),
    );
  });

  it('in a book', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const { blocks, faults } = book(text);
        for (const { line } of [...faults, ...blocks.map(({ span }) => span)])
          expect(line).toBeLessThanOrEqual(text.split(/[\r\n]/).length);
      }),
    );
  });
});
