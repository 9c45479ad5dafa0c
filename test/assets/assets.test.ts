import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { bundledIconNames, bundledIconSvg } from '../../src/assets/icon-set.ts';
import { loadAssets } from '../../src/assets/load.ts';
import { gameFrom } from '../support/games.ts';

async function assetsOf(yaml, files = {}) {
  const components = 'components: { cards: { items: [{ name: A }] } }';
  const { game, problems } = await gameFrom({ 'game.yaml': `${yaml}\n${components}\n`, ...files });
  return { assets: await loadAssets(game, problems), problems, at: game.span };
}

describe('icons', () => {
  it('owes a credit only once the bundled set is used', async () => {
    const { assets, problems, at } = await assetsOf('name: Plain');
    expect(assets.credits()).toEqual([]);
    expect(assets.icon('game-icons:two-coins', at, problems).nodes.length).toBeGreaterThan(0);
    expect(assets.credits()[0]).toContain('CC BY 3.0');
  });

  it('finds icons throughout the set, and nothing that is not one', () => {
    const { icons, width } = createRequire(import.meta.url)('@iconify-json/game-icons/icons.json');
    for (const name of bundledIconNames().filter((_, index, all) => index % 40 === 0 || index === all.length - 1)) {
      expect(bundledIconSvg(name)).toContain(`0 0 ${width} ${width}">${icons[name].body}</svg>`);
    }
    for (const name of ['body', 'icons', 'constructor', 'coins"', '']) expect(bundledIconSvg(name)).toBeUndefined();
  });

  it('reports a wrong name once, where it is declared', async () => {
    const { assets, problems, at } = await assetsOf('icons:\n  coin: game-icons:two-coin');
    expect(assets.icon('coin', at, problems)).toBeUndefined();
    expect(problems.list).toMatchObject([{ line: 2, hint: expect.stringContaining('game-icons:two-coins') }]);
  });
});
