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
    ['`= price(hand_size) -> 5`', '8', { code: 'example-mismatch', column: 24, notes: ['with hand_size = 3'] }],
    ['`= 2 / 3 -> 0.67`', '0.666666666667', { hint: expect.stringContaining('round(..., 2)') }],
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
    ['``= 1`` [a][b]\n\n[b]: c', ['‹code = 1› ‹link a›']],
    ['[Note]: not a link at all', ['[Note]: not a link at all']],
    ['| {漢|かん} | {W|U} |\n|-|-|-|', [[['‹ruby 漢›', '{W', 'U}']]]],
    ['[a\nb]{.x} [c\n\nd]{.x}', ['‹styled a b› [c', 'd]{.x}']],
    ['手番に\n引く。\nOK\nです', ['手番に引く。OK です']],
    ['**太字**\n続く。\n**次**\n{coin}\nを\n3枚、\nOK', ['‹bold 太字›続く。‹bold 次›‹icon coin›を3枚、OK']],
    ['は**「太字」**と~~「線」~~です\n𠮷 한\n글', ['は‹bold 「太字」›と‹struck 「線」›です𠮷 한 글']],
    ['~~a~~ 2~4 or 1~3', ['‹struck a› 2~4 or 1~3']],
    [
      'www.a.org, b@c.org https://d.org/を**見る**',
      ['‹link www.a.org›, ‹link b@c.org› ‹link https://d.org/›を‹bold 見る›'],
    ],
    ['a<br>b<BR />c </br> <your name> \\<b>', ['a‹break \n›b‹break \n›c ‹break \n› <your name> <b>']],
    ['Win![^A] Go![[Intern]]\n\n[^a]: b', ['Win!‹footnote › Go!‹reference Intern›', 'footnote']],
    ['Pay ![a](a.png) or ![b](b.png){width=3mm}{coin}', ['Pay ‹image a› or ‹image b›‹icon coin›']],
    ['Like so: ![a](a.png) ![b](b.png)', ['Like so: ', 'image', 'image']],
    ['a ![b](b.png) {float=left} c', ['image', 'a  c']],
    ['# A {.b span}\n\nc {coin}\n{.d}', ['# A', 'c ‹icon coin›']],
    [
      '`<!-- a -->` \\<!-- b --> 5%% or 6%%\n```\n<!-- c\n```',
      ['‹code <!-- a -->› <!-- b --> 5%% or 6%%', { code: '<!-- c' }],
    ],
    ['1. a\n\n<!-- x -->\n\n1. b\n\n<!-- x -->\n\n2. c', [{ list: [['a']] }, { list: [['b'], ['c']] }]],
    ['---\n# A\n---', ['rule', '# A', 'rule']],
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
    ['a\n\nb <!-- c\n\nd', 'comment-unclosed', 3, 3],
    ['---\ntitle: a\n\n# B\n\nText.\n\n---', 'comment-unclosed', 1, 1],
    ['| a | b | c |\n|-|-|-|\n| ` | <!-- d --> | ` |', 'markup-invalid', 3, 7],
    ['<!-- a\nb --> <b>c</b>', 'book-html', 2, 7],
    ['<div class="pagebreak"/>', 'book-html', 1, 1],
    ['a[^b]', 'footnote-unmatched', 1, 2],
    ['![a](b.png){width: 20mm}', 'directive-syntax', 1, 18],
    ['> '.repeat(9000), 'limit-exceeded', 1, 1],
    ['- a\n'.repeat(20_000), 'limit-exceeded', 10_001, 1],
    ['*a '.repeat(9000), 'limit-exceeded', 1, 1],
  ])('locates fault %#', (text, code, line, column) => {
    expect(book(text).faults).toMatchObject([{ code, line, column }]);
  });

  it.each([
    '<!-- secret -->',
    '<!--secret--><!-- `secret -->',
    '<!--- secret | *secret* --->',
    '<!--\nsecret\n\n# secret\n:::note\n```\n-->',
    '<!— secret —>',
    '{{!-- secret }} --}}',
    '{{! secret }}',
    '{/* secret */}',
    '%% secret\n\nsecret %%',
  ])('reads as if %j had never been typed', (comment) => {
    const inLines = '# A@\n\nb@ **c@** [d@](e) ![f@](g.png) h\n\n- i@\n- j\n\n| k@ |\n|-|\n| l@ |\n\n::m[n@]@\n';
    const onLines =
      '@\n# A\n@\nb\n@\nc\n\n1. d\n2. @\n@\n3. e\n\n> f\n> @\n> g\n\n| h |\n@\n|-|\n@\n| i |\n\n:::j\n@\nk\n:::\n@\n';
    for (const newline of ['\n', '\r\n']) {
      const read = (text: string) => book(text.replaceAll('@', comment).replaceAll('\n', newline));
      expect(read(inLines)).toMatchObject({ outline: book(inLines.replaceAll('@', '')).outline, faults: [] });
      expect(read(onLines)).toMatchObject({ outline: book(onLines.replace(/.*@\n/g, '')).outline, faults: [] });
      expect(JSON.stringify([read(inLines).blocks, read(onLines).blocks])).not.toContain('secret');
    }
  });

  it.each([
    '---\ntitle: secret\ntags:\n  - secret\n---\na\nb',
    '\uFEFF\r\n<!-- secret -->\r\n--- \r\n# secret\r\n\r\nタイトル: secret\r\n...\r\na\r\nb',
    '+++\ntitle = "secret"\n+++\na\nb',
    'a\n[//]: # (secret (very))\n[comment]: <> (secret\nsecret)\n[note]: # "secret"\n[//]: # secret\nb',
  ])('leaves out the front matter or remarks of %j', (text) => {
    expect(book(text)).toMatchObject({ outline: ['a b'], faults: [] });
  });

  it('keeps places after a comment', () => {
    const [paragraph, directive] = book('<!-- a\nb -->\nc <!-- d --> {coin}\n:::e\n<!-- f -->\ng: 1\n:::').blocks;
    expect(paragraph).toMatchObject({ content: [{}, { span: { line: 3, column: 14, length: 6 } }] });
    expect(directive).toMatchObject({ body: { raw: { value: `${' '.repeat(10)}\ng: 1\n`, span: { line: 5 } } } });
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
    '<!--',
    '-->',
    '[^a]',
    '~~',
    '{.',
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
