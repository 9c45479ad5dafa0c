import { describe, expect, it } from 'vitest';
import { Problems } from '../../src/diagnostics/problems.ts';
import { checkBook } from '../../src/rulebook/compile/book.ts';
import { examplesIn } from '../support/docs.ts';
import { gameFrom } from '../support/games.ts';

const examples = examplesIn('docs/rulebooks.md');
const { game } = await gameFrom({ 'game.yaml': examples[0].text, 'rules.md': '' });

function check(text: string) {
  const problems = new Problems();
  checkBook(
    {
      ...game,
      files: Object.assign(Object.create(game.files), {
        text: () => text,
        find: () => undefined,
        resolve: game.files.resolve.bind(game.files),
      }),
    },
    game.rulebooks[0],
    problems,
  );
  return problems.list;
}

const body = (opening: string, ...lines: string[]) => [`:::${opening}`, ...lines, ':::'].join('\n');

describe('a mistake in a rulebook', () => {
  it.each([
    ['::tabel[staff]', 'directive-unknown', 1, '`table`'],
    ['::cards[staff]{galery}', 'directive-option-unknown', 1, '`gallery`'],
    ['::cards[staff]{width=30}', 'directive-option-invalid', 1, '`30mm`'],
    ['::cards[staff]{side=frnt}', 'directive-option-invalid', 1, '`front`'],
    ['::cards[staff]{side=back}', 'directive-option-invalid', 1, '`back:`'],
    ['::cards[staff]{fields="powr"}', 'field-unknown', 1, '`power`'],
    ['::cards[staff.power]', 'directive-invalid', 1, 'where'],
    ['::cards[staff where power > 9]', 'directive-empty', 1, 'formula'],
    ['::figure', 'directive-invalid', 1, '::figure['],
    ['::contents[Index]', 'directive-invalid', 1, 'heading'],
    ['::example', 'directive-invalid', 1, 'three colons'],
    ['::components[staf]', 'component-unknown', 1, '`staff`'],
    ['::table', 'directive-invalid', 1, 'down:'],
    ['::table[staff]{columns="name, pwer"}', 'field-unknown', 1, '`power`'],
    ['::figure[Intren]', 'reference-unknown', 1, '`Intern`'],
    ['::figure[Six-sided die]', 'directive-option-invalid', 1, '`icon`'],
    ['::moves[staff]', 'field-unknown', 1, 'field='],
    ['# Setup\n\n# Play\n\nSee [[Setpu]].', 'reference-unknown', 5, '`Setup`'],
    ['See [[Manger]].', 'reference-unknown', 1, '`Manager`'],
    ['## Cost\n\n## Cost\n\n[[Cost]]', 'reference-ambiguous', 5, 'reword'],
    ['Deal {{hand_size}} cards.', 'book-markup-stray', 1, '`= hand_size`'],
    ['One.\n\n#Winning', 'book-markup-stray', 3, '`# Winning`'],
    ['Pay {coim}.', 'icon-unknown', 1, '`coin`'],
    ['[x](javascript:alert(1))', 'book-link-unsafe', 1, 'https://'],
    [body('table[staff]', 'caption: x', 'colums: [name]'), 'directive-option-unknown', 3, '`columns`'],
    [body('table[staff]{caption=x}', 'caption: y'), 'directive-option-invalid', 2, 'keep one'],
    [body('table', 'down: { a: 1..2 }', 'across: { b: 1..2 }'), 'directive-invalid', 1, 'cell:'],
    [body('table', 'down: { a: 1..2.5 }', 'columns: { A: = a }'), 'directive-option-invalid', 2, 'whole'],
    [body('figure[Intern]', 'Just some words.'), 'directive-option-invalid', 2, 'caption:'],
    [body('board', 'grid: 2x2', 'pieces:', '  - { piece: Intern, at: c1 }'), 'directive-option-invalid', 4, '`b2`'],
    [body('board', 'grid: 2x2', 'arrows:', '  - { from: a1 }'), 'directive-invalid', 4, 'to:'],
    [body('board', 'grid: 2x2', 'highlight: [[900, 1]]'), 'directive-option-invalid', 3, 'near'],
    [body('board', 'grid: big'), 'directive-option-invalid', 2, '`5x5`'],
    [body('note', '::page'), 'directive-invalid', 2, 'main text'],
  ])('%j gets its line and a remedy', (text, code, line, hint) => {
    expect(check(text)).toMatchObject([{ code, file: 'rules.md', line, hint: expect.stringContaining(hint) }]);
  });

  it('is reported with all the others, each once', () => {
    const text = [
      '`= price(2) -> 7`',
      '::nope',
      '![a](missing.png)',
      body('cards[staff]', '`= powr`'),
      '[[Nobody]]',
    ].join('\n\n');
    expect(check(text).map(({ line }) => line)).toEqual([1, 3, 5, 8, 11]);
  });

  it('is a limit where directives multiply without end', () => {
    const nested = `${':::each[range(1, 100)]\n'.repeat(5)}x\n${':::\n'.repeat(5)}`;
    const grid = body('table', 'down: { a: 1..9000 }', 'across: { b: 1..9000 }', 'cell: = a');
    for (const text of [nested, grid]) expect(check(text)).toMatchObject([{ code: 'limit-exceeded' }]);
  });

  it.each([
    ['numbers', body('each[range(1, 60)]', '`= range(1000000000, 1000005000)`')],
    ['worked examples', body('each[range(1, 2000)]', `\`= "${'x'.repeat(2000)}" -> "${'x'.repeat(2000)}"\``)],
    ['icons', body('each[range(1, 900)]', '{coin}'.repeat(300))],
    ['contents', body('each[range(1, 300)]', '## Again', '', '::contents')],
    ['pictures', body('each[range(1, 100)]', `::figure[${'Intern, '.repeat(100)}]`)],
  ])('is a limit where %s multiply', (_, text) => {
    expect(check(text)).toMatchObject([{ code: 'limit-exceeded' }]);
  });
});
