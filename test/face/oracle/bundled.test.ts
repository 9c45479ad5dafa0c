import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Problems } from '../../../src/diagnostics/problems.ts';
import { openGame } from '../../../src/pipeline/open.ts';
import { gameFrom } from '../../support/games.ts';
import { differencesIn, facesOf, HAS_BROWSER, useChromium } from './compare.ts';

const GAMES = readdirSync('content').filter((name) => !name.includes('.'));
/** Each template's first and last rows, or with ORACLE_ALL every row. */
const someOf = (rows) => (process.env.ORACLE_ALL ? rows : [...new Set([rows[0], rows.at(-1)])]);

describe.skipIf(!HAS_BROWSER)('beside Chromium', () => {
  useChromium();

  async function differencesOf(faces) {
    const differences = [];
    const pictured = new Set();
    for (const face of faces) {
      const { file } = face.job.face.root.element.span;
      // Only on a rectangle is the outermost border a browser's.
      const isPictured = face.job.trim.shape === 'rectangle' && (process.env.ORACLE_ALL || !pictured.has(file));
      if (isPictured) pictured.add(file);
      differences.push(...(await differencesIn(face, { mostUnlike: isPictured ? 0.005 : undefined })));
    }
    expect(faces.length).toBeGreaterThan(5);
    return differences;
  }

  it.each(GAMES)('the templates of %s lay out and paint alike', async (name) => {
    const problems = new Problems();
    const { game } = await openGame(name, {}, problems);
    expect(await differencesOf(await facesOf(game, problems, someOf))).toEqual([]);
  });

  it('the built-in faces lay out and paint alike', async () => {
    const items = [
      {
        name: 'Ogre Chief',
        cost: 5,
        type: 'Monster',
        power: 3,
        text: 'Smash a **wall**, then gain 2 {coin}.',
        flavor: 'Mind your head.',
      },
      { name: 'Imp', cost: 1, type: 'Demon', text: 'Steal a coin from each rival who has more than you. '.repeat(5) },
    ];
    const names = [{ name: 'Gold' }, { name: 'A rather long name' }];
    const components = {
      cards: { items },
      words: { items: names },
      hexes: { kind: 'tiles', shape: 'hex', size: '50mm', items: names },
      tokens: { kind: 'tokens', items: names },
      standees: { kind: 'standees', items: names },
      board: { kind: 'board', grid: { columns: 4, rows: 3, cell: '30x30mm' } },
      box: { kind: 'box', holds: 'cards' },
    };
    const { game, problems } = await gameFrom({
      'game.yaml': JSON.stringify({ name: 'Plain', icons: { coin: 'game-icons:two-coins' }, components }),
    });
    expect(await differencesOf(await facesOf(game, problems))).toEqual([]);
  });
});
