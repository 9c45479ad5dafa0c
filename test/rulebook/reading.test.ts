import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { allBlocks, allInlines, contentsOf, textsOf, wordsOf } from '../../src/rulebook/book.ts';
import { bookFrom } from './support.ts';

const WIDE = PNG.sync.write(new PNG({ width: 1200, height: 600 }));
const MM = 72 / 25.4;

async function read(rules: string) {
  const { book, diagnostics } = await bookFrom(rules, { 'my pic.png': WIDE, '50%25.png': WIDE });
  const blocks = [...allBlocks(book.blocks)];
  const inlines = blocks.flatMap(textsOf).flatMap((text) => [...allInlines(text)]);
  return { book, blocks, inlines, diagnostics };
}

describe('a book as it is read', () => {
  it('sizes, floats and describes pictures', async () => {
    const { blocks, inlines, diagnostics } = await read(`
![A](my%20pic.png){width=20mm float=right .map}

![](<my pic.png> "B"){height=96px alt="A long map"}

![](50%25.png){width=50% span}

Pay ![a coin](my%20pic.png) or ![](my%20pic.png){width=4mm}.

| Look |
|---|
| ![](my%20pic.png) |`);
    const wide = (points: number) => ({
      drawing: { width: expect.closeTo(points), height: expect.closeTo(points / 2) },
    });
    expect(diagnostics).toEqual([]);
    expect(blocks.slice(0, 3)).toMatchObject([
      { picture: { ...wide(20 * MM), description: 'A' }, float: 'right', classes: ['map'] },
      { picture: { ...wide(144), description: 'A long map' }, caption: [{ text: 'B' }] },
      { picture: { share: 0.5 }, spansColumns: true },
    ]);
    expect(inlines.filter(({ kind }) => kind === 'picture')).toMatchObject([
      { isLetterHigh: true, picture: { description: 'a coin' } },
      { picture: { ...wide(4 * MM), description: 'my pic' } },
      { picture: wide(18 * MM) },
    ]);
  });

  it('numbers footnotes by their calls, and works one out for each row', async () => {
    const { book, inlines, diagnostics } = await read(`
[^late]: Late, and see[^inner].
[^inner]: Inner[^inner]

# A[^first]

B[^LATE] c[^first]

:::each[staff]
\`= name\`[^row]

[^row]: Power \`= power\`.
:::

# D

[^first]: First.

    More.`);
    expect(diagnostics).toEqual([]);
    const words = book.footnotes.map(({ blocks }) => blocks.flatMap(textsOf).map(wordsOf).join(' '));
    expect(words).toEqual(['First. More.', 'Late, and see.', 'Power 1.', 'Power 3.', 'Inner']);
    const calls = inlines.flatMap((inline) =>
      inline.kind === 'footnote' ? [[inline.note.number, inline.isRepeat]] : [],
    );
    expect(calls).toEqual([
      [1, false],
      [2, false],
      [1, true],
      [3, false],
      [4, false],
    ]);
    expect(contentsOf(book)[0].title).toMatchObject([{ text: 'A' }]);
  });

  it('sorts a glossary and an index, and keeps chapters inside columns', async () => {
    const { book, blocks, diagnostics } = await read(`
:::columns{count=3}
## Zones {#where span}

[Émigrés]{index} and [he]{index="ace"} hire an [[Intern]]; see [[where]].

::column

- [x] done
- [ ] [Ace]{index .big}
:::

::glossary[sort(staff, -power)]{text="= power"}

::index`);
    expect(diagnostics).toEqual([]);
    expect(contentsOf(book)).toMatchObject([{ level: 1, anchor: 'where' }]);
    expect(blocks.slice(0, 5)).toMatchObject([
      { count: 3 },
      { spansColumns: true },
      {},
      { kind: 'column-break' },
      { ticks: [true, false] },
    ]);
    expect(wordsOf(textsOf(blocks[2])[0])).toContain('see Zones.');
    expect(textsOf(blocks.at(-2)).map(wordsOf)).toEqual(['Intern', '1', 'Manager', '3']);
    const index = blocks.find((block) => block.kind === 'index');
    expect(index.terms.map(({ initial, term, anchors }) => `${initial} ${term} ${anchors.length}`)).toEqual([
      'A Ace 2',
      'E Émigrés 1',
      'I Intern 2',
      'M Manager 1',
      'Z Zones 1',
    ]);
  });

  it('reports each fault at its line', async () => {
    const faults = [
      ['![](my%20pic.png){widht=2cm}', 'directive-option-unknown'],
      ['![](my%20pic.png){width=20}', 'directive-option-invalid'],
      ['![](my%20pic.png){width=120%}', 'directive-option-invalid'],
      ['![](my%20pic.png){float=top}', 'directive-option-invalid'],
      ['![](no%20pic.png)', 'file-not-found'],
      ['[^a]: Never called.', 'footnote-unmatched'],
      ['::glossary[dice]', 'directive-invalid'],
      ['::index{of=cards}', 'directive-option-invalid'],
      [':::columns[9]\n:::', 'directive-option-invalid'],
    ];
    const { diagnostics } = await read(faults.map(([text]) => text).join('\n\n'));
    expect(diagnostics).toEqual(
      expect.arrayContaining(faults.map(([, code], index) => expect.objectContaining({ code, line: 2 * index + 1 }))),
    );
  });
});
