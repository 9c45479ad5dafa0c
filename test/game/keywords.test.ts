import { expect, it } from 'vitest';
import { allInlines, everyBlockOf, textsOf, wordsOf } from '../../src/rulebook/book.ts';
import { renderGame, runsOf } from '../face/render.ts';
import { bookFrom } from '../rulebook/support.ts';
import { examplesIn } from '../support/docs.ts';
import { gameFrom } from '../support/games.ts';

const FILES = Object.fromEntries(examplesIn('docs/keywords.md').map(({ title, text }) => [title, text]));
const plain = (text: string) => text.replace(/\s+/g, ' ').trim();

function gameWith(texts: string[], css = '') {
  return {
    'game.yaml': 'keywords: words.csv\ncomponents: { a: { front: a.hbs, items: a.json } }',
    'words.csv': `name,reminder,color,look
Draw,"Take \`= n\` \`= if(n = 1, ""card"", ""cards"")\`, as with [[Swift]].",#ff0000,
Swift,Act now.,,capitals`,
    'a.json': JSON.stringify(texts.map((text, index) => ({ name: `n${index}`, text }))),
    'a.hbs': `<style>${css}</style><div style="font-size: 6pt; padding: 4mm">{{rich text}}</div>`,
  };
}

it('prints a keyword with its look, and its reminder once', async () => {
  const cases = {
    '[[Draw 1]]': 'Draw 1 (Take 1 card, as with SWIFT.)',
    '[[draw 2]] [[Draw 3]]': 'Draw 2 (Take 2 cards, as with SWIFT.) Draw 3',
    '[[Draw X]]': 'Draw X (Take X cards, as with SWIFT.)',
    '[[Draw]] [[Swift!]] [[Swift|fast]]': 'Draw SWIFT FAST',
    '[[Swift]] [[keywords/swift?]]': 'SWIFT (Act now.) SWIFT (Act now.)',
  };
  const { texts, found, pieces } = await renderGame(gameWith(Object.keys(cases)));
  expect(found).toEqual([]);
  expect(texts.map((text) => text.replace(/\s/g, ''))).toEqual(
    Object.values(cases).map((text) => text.replace(/\s/g, '')),
  );
  expect(JSON.stringify(runsOf(pieces[0].front.drawing)[0])).toContain('#ff0000');
});

it('lets a template leave reminders out', async () => {
  const { texts } = await renderGame(gameWith(['[[Draw 1]]'], '.reminder { display: none }'));
  expect(texts.map(plain)).toEqual(['Draw 1']);
});

it('points out plain bold, and a number that is not taken', async () => {
  const { problems } = await gameFrom(
    gameWith(['**Draw 2:** go', '**Swift, Draw 1**', '**Draw near**', '[[Swift 2]]']),
  );
  expect(
    problems.list.map(({ severity, code, hint }) => `${severity} ${code} ${hint.match(/\[\[.*\]\]|$/)[0]}`),
  ).toEqual([
    'note keyword-plain [[Draw 2]]',
    'note keyword-plain [[Swift]]',
    'note keyword-plain [[Draw 1]]',
    'error keyword-number ',
  ]);
});

it('prints the example of docs/keywords.md, on cards and in the book', async () => {
  const { texts, found } = await renderGame(FILES);
  expect(found).toEqual([]);
  expect(plain(texts[0])).toMatch(/Burn 2 ?\(Deal 2 damage at the start of each turn\.\)/);
  const rules = `${FILES['rules.md']}\n::cards[spells]\n\nNot **Swift**.\n`;
  const { book, diagnostics } = await bookFrom(rules, { 'game.yaml': FILES['game.yaml'] });
  const words = plain([...everyBlockOf(book)].flatMap(textsOf).map(wordsOf).join(' '));
  expect(words).toContain('Burn wears its target down.');
  expect(words).toMatch(/Burn X Deal X damage .* SWIFT It may act at once/);
  expect(words).toContain('Burn 2 (Deal 2 damage');
  const links = [...everyBlockOf(book)].flatMap(textsOf).flatMap((text) => [...allInlines(text)]);
  expect(links.find(({ kind }) => kind === 'reference').anchor).toBe('burn');
  expect(diagnostics.map(({ code, file }) => `${code} ${file}`)).toEqual(['keyword-plain rules.md']);
});
