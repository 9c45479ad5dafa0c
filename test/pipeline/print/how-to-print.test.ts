import { expect, it } from 'vitest';
import { loadAssets } from '../../../src/assets/load.ts';
import { howToPrint } from '../../../src/pipeline/print/how-to-print.ts';
import { allWanted } from '../../../src/pipeline/print/selection.ts';
import { parsePaper } from '../../../src/units/print-settings.ts';
import { faceOf, impose, pdfOf } from '../../impose/fakes.ts';
import { gameFrom } from '../../support/games.ts';
import { readPdf } from '../../support/pdf.ts';

const GAME = `format: 1
name: Tiny Office
version: 0.1.0
credits:
  - Made for **rainy** days.
icons:
  coin: game-icons:two-coins
values:
  hand: 3
components:
  staff:
    kind: cards
    two_sided: true
    back: back.hbs
    note: "Deal \`= hand\` each, with a {coin}."
    items:
      - { name: Intern, copies: 16 }
      - { name: Boss, copies: 2, provenance: stand-in }
  office: { kind: board, size: 330x330mm }
  coins: { kind: tokens, size: 20x20mm, shape: round, count: 12 }
  pawns: { kind: standees, size: 20x30mm, count: 4 }
  box: { kind: box, holds: staff }
  dice: { kind: supply, count: 2, note: Six-sided. }
`;

async function guide(files: Record<string, string>, changes = {}, job = {}) {
  const { game, problems } = await gameFrom(files);
  const pieces = allWanted(game).map((each) => {
    const face = faceOf('F:', each.component.size);
    return { ...each, front: face, back: each.component.back && face };
  });
  const { settings, ...sheets } = impose(pieces, changes, game);
  const all = { game, settings, sheets, discards: [], isPartial: false, booklets: [], ...job };
  const document = howToPrint(all, await loadAssets(game, problems), problems);
  expect(problems.list).toEqual([]);
  return readPdf(await pdfOf(document));
}
const WHOLE = { 'game.yaml': GAME, 'back.hbs': '<div></div>' };

it('tells how to print, finish and complete a whole kit, in two pages of its paper', async () => {
  const booklets = [{ key: 'rules', title: 'The Rules', pages: 10, sheets: 3 }];
  const { pages, text } = await guide(WHOLE, { paper: parsePaper('letter'), backs: 'duplex-short' }, { booklets });
  expect([pages.length, pages[0].width]).toEqual([2, 612]);
  for (const expected of [
    '8 sheets of Letter',
    'flipping on the short edge. By hand',
    '18 63.5 × 88.9 mm 1–6',
    '2 rows of 2',
    'Coins: cut around each outline',
    'Pawns: cut out each strip',
    'thumb notch',
    'Deal 3 each',
    'rules-booklet.pdf 10 pages on 3 sheets',
    'staple twice',
    '12 20 mm across',
    '65.5 × 90.9 × 7.76 mm',
    'Dice: 2. Six-sided.',
    'stand-in (2 pieces here)',
    'Made for rainy days.',
    'CC BY 3.0',
  ]) {
    expect(text).toContain(expected);
  }
});

it('explains folding and loose backs only where they are used', async () => {
  const said = async (backs) =>
    (await guide(WHOLE, { backs })).text.match(/Fold first|piece of its own|one side only|Box depth/g);
  expect(await said('fold')).toEqual(['one side only', 'Fold first', 'Box depth']);
  expect(await said('none')).toEqual(['one side only', 'piece of its own']);
});

it('asks for no staples in a booklet of one sheet', async () => {
  const { text } = await guide(WHOLE, {}, { booklets: [{ key: 'rules', title: 'The Rules', pages: 4, sheets: 1 }] });
  expect(text.match(/Fold the sheet in half|staple/g)).toEqual(['Fold the sheet in half']);
});

it('lists what to throw away after a reprint, and nothing that a plain deck does not need', async () => {
  const discards = [{ component: 'cards', id: 'ogre', name: 'Ogre 鬼', copies: 4, reason: 'changed' }];
  const { pages, text } = await guide({ 'cards.csv': 'name\nOgre\n' }, {}, { discards, isPartial: true });
  expect(pages).toHaveLength(1);
  expect(text).toContain('Ogre ? Cards 4 changed');
  expect(text).not.toMatch(/glue|booklet|Bring|stand-in|Credits/i);
});

it('shrinks its type to stay on one sheet', async () => {
  const tokens = Array.from({ length: 26 }, (_, index) => `  t${index}: { kind: tokens, size: 20x20mm, count: 1 }\n`);
  const { pages, text } = await guide({ ...WHOLE, 'game.yaml': GAME + tokens.join('') });
  expect(pages.map(({ width }) => Math.round(width))).toEqual([595, 595]);
  expect(pages[0].texts.find((run) => run.text.includes('Fit to page')).size).toBeLessThan(11.5);
  expect(text).toContain('CC BY 3.0');
});

it.each([
  ['Keep [[Intern]] apart.', 'Keep Intern apart.'],
  ['Ask [[Intern|the new hire]].', 'Ask the new hire.'],
  ['Some **[[Intern]]** *and* [red]{color=red} words.', 'Some Intern and red words.'],
  ['They have [[Burn]] and `= 1 + 2` more.', 'They have Burn and 3 more.'],
])('prints every word of the note and the credit %s', async (typed, printed) => {
  const { text } = await guide({
    'game.yaml': `credits: ["${typed}"]\nkeywords: [{ name: Burn }]
components:\n  staff: { note: "${typed}", items: [{ name: Intern }] }\n`,
  });
  expect(text.replace(/\s+/g, ' ').split(printed)).toHaveLength(3);
});
