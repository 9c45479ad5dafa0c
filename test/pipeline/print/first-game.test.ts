import { expect, it } from 'vitest';
import { loadAssets } from '../../../src/assets/load.ts';
import { howToPrint } from '../../../src/pipeline/print/how-to-print.ts';
import { allWanted } from '../../../src/pipeline/print/selection.ts';
import { faceOf, impose, pdfOf } from '../../impose/fakes.ts';
import { gameFrom } from '../../support/games.ts';
import { readPdf } from '../../support/pdf.ts';

const gameWith = (firstGame) =>
  gameFrom({
    'back.hbs': '<div></div>',
    'game.yaml': `name: Trial
players: 2-5
components:
  spells: { back: back.hbs, items: [{ for: { n: 1..27 }, copies: 2 }] }
  mats: { kind: sheet, size: 180x130mm, count: 5 }
  box: { kind: box, holds: spells }
  cubes: { kind: supply, count: 50 }
first_game: ${firstGame}
`,
  });

async function kitWith(firstGame) {
  const { game, problems } = await gameWith(firstGame);
  const pieces = allWanted(game).map((each) => {
    const face = faceOf('F:', each.component.size);
    return { ...each, front: face, back: each.component.back && face };
  });
  const { settings, ...sheets } = impose(pieces, { firstGame: game.firstGame }, game);
  const job = { game, settings, sheets, discards: [], isPartial: false, booklets: [] };
  const { text } = await readPdf(await pdfOf(howToPrint(job, await loadAssets(game, problems), problems)));
  expect(problems.list).toEqual([]);
  return { sheets, text };
}

it('gathers a first game on few sheets, and says which for each number of players', async () => {
  const { sheets, text } = await kitWith(
    '{ spells: { rows: "spells where mod(n, 3) = 0", copies: 1 }, mats: players, box: false, cubes: "min(40, 10 * players)" }',
  );
  expect(sheets.firstGames.map(({ players, sheets }) => [players, sheets])).toEqual([
    [2, 2],
    [3, 3],
    [4, 3],
    [5, 4],
  ]);
  const numbers = sheets.pages[0].placements.map(({ piece }) => piece.row.get('n'));
  expect(numbers).toEqual([3, 6, 9, 12, 15, 18, 21, 24, 27]);
  for (const said of [
    'These can wait: Box.',
    '2 1–2, 13–14 2 20 × Cubes',
    '5 1–2, 13–18 4 40 × Cubes',
    'From page 13 on',
  ])
    expect(text.replaceAll('\u00a0', ' ')).toContain(said);
  expect(text).not.toMatch(/calibrate|game\.yaml/);
});

it('has no column of things to bring where a first game needs none', async () => {
  expect((await kitWith('{ cubes: 0 }')).text).toMatch(/Players Pages Sheets\s+2–5/);
});

it.each([
  ['component-unknown', '{ matts: 1 }'],
  ['first-game-short', '{ mats: players + 1 }'],
  ['first-game-short', '{ spells: { copies: 3 } }'],
  ['first-game-invalid', '{ mats: players / 2 }'],
  ['first-game-invalid', '{ mats: spells }'],
])('reports %s for %s', async (code, firstGame) => {
  expect((await gameWith(firstGame)).problems.list.map((each) => each.code)).toEqual([code]);
});
